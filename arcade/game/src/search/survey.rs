//! Finding out what kind of game it is, by playing it a little at random.

use super::mover::{Mover, next_seat};
use super::moves::Search;
use crate::Status;
use crate::foresee::follow_chance;

const MATCHES: usize = 2;
const MOVES: usize = 40;

/// What was seen on the way from one position.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    pub has_estimate: bool,
    pub has_margin: bool,
    pub has_chance: bool,
    /// Whether an estimate can depend on what has just been drawn. After a roll for the next turn it doesn't.
    pub has_chance_in_estimate: bool,
    pub has_simultaneous_moves: bool,
}

impl Survey {
    pub fn of<G: Search>(start: &G, mover: &mut Mover<G>) -> Self {
        let mut survey = Self::default();
        for _ in 0..MATCHES {
            let mut game = start.clone();
            for _ in 0..MOVES {
                if survey.take_step(&mut game, start, mover).is_none() {
                    break;
                }
            }
        }
        survey
    }

    fn take_step<G: Search>(
        &mut self,
        game: &mut G,
        start: &G,
        mover: &mut Mover<G>,
    ) -> Option<()> {
        let seat = next_seat(game).ok()?;
        self.has_simultaneous_moves |= matches!(game.status(), Status::Several(_));
        self.has_estimate |= game.estimate(seat).is_some();
        mover.list(game, seat);
        let chosen = mover.moves.get(mover.dice.below(mover.moves.len()))?;

        let draws = mover.rng.draws();
        game.make(seat, chosen, mover.rng);
        self.has_chance_in_estimate |= mover.rng.draws() != draws;
        let before_chance = game.estimate(seat);
        follow_chance(game, mover.rng, drop).ok()?;
        self.has_chance_in_estimate |= game.estimate(seat) != before_chance;
        self.has_chance |= mover.rng.draws() != draws;
        self.has_margin |= game.margin(start, seat).is_some();
        Some(())
    }
}
