//! Making moves and counting them, and playing a match out at random.

use super::dice::Dice;
use super::{Search, advance};
use crate::{Outcome, Rng, Seat, Status};

/// A play-out that lasts longer counts as a tie.
const LONGEST: usize = 2000;

pub struct Mover<'a, G: Search> {
    pub made: u64,
    /// The latest list. Both are kept between moves, so that a move allocates nothing.
    pub moves: Vec<G::Move>,
    earlier: Vec<G::Move>,
    pub dice: Dice,
    pub rng: &'a mut Rng,
}

impl<'a, G: Search> Mover<'a, G> {
    pub fn new(moves: Vec<G::Move>, rng: &'a mut Rng) -> Self {
        Self {
            made: 0,
            moves,
            earlier: Vec::new(),
            dice: Dice::new(rng),
            rng,
        }
    }

    pub fn list(&mut self, game: &G, seat: Seat) {
        self.moves.clear();
        game.moves(seat, &mut self.moves);
    }

    /// Returns whether nothing was drawn.
    pub fn make(&mut self, game: &mut G, seat: Seat, chosen: &G::Move) -> bool {
        self.made += 1;
        advance(game, seat, chosen, self.rng)
    }

    pub fn play_out(&mut self, mut game: G) -> Outcome {
        if G::ENDS_SUDDENLY {
            return self.play_out_warily(game);
        }
        for _ in 0..LONGEST {
            let seat = match next_seat(&game) {
                Ok(seat) => seat,
                Err(outcome) => return outcome,
            };
            self.list(&game, seat);
            let Some(chosen) = self.moves.get(self.dice.below(self.moves.len())) else {
                break;
            };
            self.made += 1;
            advance(&mut game, seat, chosen, self.rng);
        }
        Outcome::Tied
    }

    /// Each seat wins where it can, and makes no move that lets the other win where it needn't.
    fn play_out_warily(&mut self, mut game: G) -> Outcome {
        let mut turn = self.unless_decided(&game);
        for _ in 0..LONGEST {
            let seat = match turn {
                Ok(seat) => seat,
                Err(outcome) => return outcome,
            };
            std::mem::swap(&mut self.moves, &mut self.earlier);
            while !self.earlier.is_empty() {
                let chosen = self
                    .earlier
                    .swap_remove(self.dice.below(self.earlier.len()));
                let mut next = game.clone();
                self.make(&mut next, seat, &chosen);
                turn = self.unless_decided(&next);
                if turn != Err(Outcome::Won(seat.other())) {
                    game = next;
                    break;
                }
            }
        }
        Outcome::Tied
    }

    /// The seat to move, whose moves are then listed. Or else the outcome, if one move settles it.
    #[inline]
    fn unless_decided(&mut self, game: &G) -> Result<Seat, Outcome> {
        let seat = next_seat(game)?;
        self.list(game, seat);
        for chosen in &self.moves {
            let mut next = game.clone();
            self.made += 1;
            advance(&mut next, seat, chosen, self.rng);
            if next.status() == Status::Over(Outcome::Won(seat)) {
                return Err(Outcome::Won(seat));
            }
        }
        Ok(seat)
    }
}

#[inline]
fn next_seat<G: Search>(game: &G) -> Result<Seat, Outcome> {
    match game.status() {
        Status::Over(outcome) => Err(outcome),
        Status::Turn(seat) => Ok(seat),
        Status::Both => Ok(Seat::First),
    }
}
