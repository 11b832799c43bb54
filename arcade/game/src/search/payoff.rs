//! What the end of a simulation is worth to each seat.

use super::moves::Search;
use crate::{Outcome, Seat};

/// By seat, from 0 to 1.
pub type Payoff = [f32; Seat::MOST];

/// Each seat gets the share of the others that it has beaten, and half of those that it has tied with.
#[inline]
pub fn of_outcome(outcome: Outcome, seats: usize) -> Payoff {
    let mut payoff = [0.0; Seat::MOST];
    match outcome {
        Outcome::Tied | Outcome::Scored => payoff = [0.5; Seat::MOST],
        Outcome::Lost => {}
        Outcome::Won(winner) if seats <= 2 => payoff[winner] = 1.0,
        _ => {
            for seat in Seat::all(seats) {
                let halves = |other| 1 + outcome.place(other).cmp(&outcome.place(seat)) as i32;
                let against_others = Seat::all(seats).map(halves).sum::<i32>() - 1;
                payoff[seat] = against_others as f32 / (2 * (seats - 1)) as f32;
            }
        }
    }
    payoff
}

/// `None` unless the game plays for a margin, and that is settled.
#[inline]
pub fn of_margin<G: Search>(game: &G, start: &G) -> Option<Payoff> {
    game.margin(start, Seat::First)?;
    let mut payoff = [0.0; Seat::MOST];
    for seat in Seat::all(game.seats()) {
        payoff[seat] = game.margin(start, seat)?.clamp(0.0, 1.0);
    }
    Some(payoff)
}

/// What an [estimate](Search::estimate) means as a chance to win. It uses no function that may differ between machines.
#[inline]
pub fn chance_of(estimate: f32) -> f64 {
    let lead = if estimate.is_nan() {
        0.0
    } else {
        f64::from(estimate).clamp(-1e9, 1e9)
    };
    0.5 + 0.5 * lead / (1.0 + lead.abs())
}

/// `None` unless the game gives an estimate here.
pub fn of_estimate<G: Search>(game: &G) -> Option<Payoff> {
    let mut payoff = [0.0; Seat::MOST];
    for seat in Seat::all(game.seats()) {
        payoff[seat] = chance_of(game.estimate(seat)?) as f32;
    }
    Some(payoff)
}
