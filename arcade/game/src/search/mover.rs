//! Making moves and counting them, and playing a match out at random.

use super::dice::Dice;
use super::moves::{Search, advance};
use super::payoff::{self, Payoff};
use crate::{Better, Outcome, Rng, Seat, Status};

/// A play-out that lasts longer counts as a tie.
const LONGEST: usize = 2000;

pub struct Mover<'a, G: Search> {
    pub made: u64,
    /// The latest list. It is kept between moves, so that a move allocates nothing.
    pub moves: Vec<G::Move>,
    pub dice: Dice,
    pub rng: &'a mut Rng,
    /// What the first run to end in a score has added to it.
    usual_gain: Option<f32>,
}

impl<'a, G: Search> Mover<'a, G> {
    pub fn new(rng: &'a mut Rng) -> Self {
        Self {
            made: 0,
            moves: Vec::new(),
            usual_gain: None,
            dice: Dice::new(rng),
            rng,
        }
    }

    pub fn list(&mut self, game: &G, seat: Seat) {
        self.moves.clear();
        game.candidates(seat, &mut self.moves);
    }

    /// A score has no scale of its own, so a run is set beside the first that was played out.
    pub fn payoff_at_end(&mut self, game: &G, start: &G, outcome: Outcome) -> Payoff {
        if outcome != Outcome::Scored {
            return payoff::of_outcome(outcome, game.seats());
        }
        let [now, before] = [game, start].map(|game| game.score(Seat::First).unwrap_or(0) as f32);
        let gain = now - before;
        let usual = *self.usual_gain.get_or_insert(gain);
        let sign = if G::INFO.better == Some(Better::Lower) {
            -1.0
        } else {
            1.0
        };
        let lead = sign * (gain - usual) / usual.abs().max(1.0);
        payoff::of_estimate(game).unwrap_or([payoff::chance_of(lead) as f32; Seat::MOST])
    }

    /// Returns whether nothing was drawn.
    #[inline]
    pub fn make(&mut self, game: &mut G, seat: Seat, chosen: &G::Move) -> bool {
        self.made += 1;
        advance(game, seat, chosen, self.rng)
    }

    /// Plays on at random, until the match ends, the margin since `start` is settled, or there is an estimate.
    pub fn play_out(&mut self, mut game: G, start: &G) -> Payoff {
        let seats = game.seats();
        if game.can_win_at_once().is_some() {
            return payoff::of_outcome(self.play_out_warily(game), seats);
        }
        for _ in 0..LONGEST {
            if let Some(payoff) = payoff::of_margin(&game, start) {
                return payoff;
            }
            let seat = match next_seat(&game) {
                Ok(seat) => seat,
                Err(outcome) => return self.payoff_at_end(&game, start, outcome),
            };
            if let Some(payoff) = payoff::of_estimate(&game) {
                return payoff;
            }
            self.list(&game, seat);
            let Some(chosen) = self.moves.get(self.dice.below(self.moves.len())) else {
                break;
            };
            self.made += 1;
            advance(&mut game, seat, chosen, self.rng);
        }
        payoff::of_outcome(Outcome::Tied, seats)
    }

    /// Each seat wins where it can, and makes no move that lets another win where it needn't.
    fn play_out_warily(&mut self, mut game: G) -> Outcome {
        let mut turn = unless_decided(&game);
        for _ in 0..LONGEST {
            let seat = match turn {
                Ok(seat) => seat,
                Err(outcome) => return outcome,
            };
            self.list(&game, seat);
            while !self.moves.is_empty() {
                let chosen = self.moves.swap_remove(self.dice.below(self.moves.len()));
                let mut next = game.clone();
                self.make(&mut next, seat, &chosen);
                turn = unless_decided(&next);
                if !matches!(turn, Err(Outcome::Won(winner)) if winner != seat) {
                    game = next;
                    break;
                }
            }
        }
        Outcome::Tied
    }
}

/// The seat to move. Or else the outcome, if at most one move settles it.
#[inline]
fn unless_decided<G: Search>(game: &G) -> Result<Seat, Outcome> {
    let seat = next_seat(game)?;
    match game.can_win_at_once() {
        Some(true) => Err(Outcome::Won(seat)),
        _ => Ok(seat),
    }
}

#[inline]
pub fn next_seat<G: Search>(game: &G) -> Result<Seat, Outcome> {
    match game.status() {
        Status::Over(outcome) => Err(outcome),
        Status::Turn(seat) => Ok(seat),
        // With nobody awaited, chance has had its say, so the match is stuck.
        Status::Several(seats) => seats.first().ok_or(Outcome::Tied),
    }
}
