//! The equilibrium for winning the match, by backward induction over one small game for each turn.

use std::collections::HashMap;

use arcade_game::{Hint, Rng, Seat, Viewer};

use crate::matrix::{Matrix, Mix, dot};
use crate::view::{Bonus, View};
use crate::{Duel, Hand, Move, Throw};

/// Two fresh hands hold this many moves. With no more in play, even 1,000 turns are solved whole.
const FRESH_MOVES: u64 = 6;
/// With a bonus each turn, so many turns are solved whole, whatever the hands.
const BONUS_TURNS: u32 = 5;
/// Otherwise the search goes a turn deeper until it has met this many positions.
const ENOUGH_POSITIONS: usize = 1200;

pub fn choose(view: &View, _: &Viewer, rng: &mut Rng) -> String {
    draw(view, rng).map_or_else(String::new, |(throw, _)| throw.name().to_owned())
}

pub fn hint(view: &View, rng: &mut Rng) -> Option<Hint> {
    let (throw, share) = draw(view, rng)?;
    let reason = match share > 0.995 {
        true => "best play always throws it here.".to_owned(),
        false => format!(
            "best play throws it {:.0}% of the time here.",
            100.0 * share
        ),
    };
    Some(Hint::new(throw.name(), reason))
}

fn draw(view: &View, rng: &mut Rng) -> Option<(Throw, f64)> {
    let shares = view.duel().best_play(view.side, view.bonus == Bonus::Turn);
    rng.weighted(&shares)
        .map(|index| (Throw::ALL[index], shares[index]))
}

impl Duel {
    /// How often `seat` should make each of [`Throw::ALL`] to win the match.
    ///
    /// Among the equilibria it is the one that scores best against random throws. It is exact for
    /// fresh hands without `turn_bonus`, and for the last five turns with it. Otherwise it looks as
    /// far ahead as a fixed effort allows.
    pub fn best_play(&self, seat: Seat, turn_bonus: bool) -> [f64; 4] {
        let moves = self
            .hands
            .iter()
            .flat_map(|hand| Move::ALL.map(|kind| u64::from(hand.count(kind))));
        let is_small = if turn_bonus {
            self.turns_left <= BONUS_TURNS
        } else {
            moves.sum::<u64>() <= FRESH_MOVES
        };
        let mut solver = Solver {
            seat,
            turn_bonus,
            known: HashMap::new(),
        };
        let mut depth = if is_small { self.turns_left } else { 1 };
        let mut mix = solver.solve(*self, depth).mix;
        while depth < self.turns_left && solver.known.len() < ENOUGH_POSITIONS {
            depth += 1;
            mix = solver.solve(*self, depth).mix;
        }
        let mut shares = [0.0; 4];
        for (throw, share) in self.throws(seat).zip(mix) {
            shares[throw as usize] = share;
        }
        shares
    }
}

/// Scores run from -1 for a sure loss to 1 for a sure win.
#[derive(Clone, Copy, Default)]
struct Worth {
    against_best: f64,
    against_random: f64,
    /// Over the throws that are held, in their order.
    mix: Mix,
}

struct Solver {
    seat: Seat,
    turn_bonus: bool,
    known: HashMap<(Duel, u32), Worth>,
}

impl Solver {
    fn solve(&mut self, mut duel: Duel, depth: u32) -> Worth {
        if duel.outcome().is_some() || depth == 0 {
            let score = self.estimate(&duel);
            return Worth {
                against_best: score,
                against_random: score,
                ..Worth::default()
            };
        }
        // Positions that differ only in what can't matter any more are one position.
        let both = duel.wins[0].min(duel.wins[1]);
        duel.wins = duel.wins.map(|wins| wins - both);
        duel.ties = 0;
        // So many of a move outlast the search. With bonuses they also keep a hand from emptying.
        let plenty = if self.turn_bonus && depth == duel.turns_left {
            depth.max(2)
        } else {
            depth + 2
        };
        for hand in &mut duel.hands {
            for kind in Move::ALL {
                *hand.count_mut(kind) = hand.count(kind).min(plenty);
            }
        }
        if let Some(&known) = self.known.get(&(duel, depth)) {
            return known;
        }

        let (me, them) = (self.seat, self.seat.other());
        let (rows, columns) = (duel.throws(me).count(), duel.throws(them).count());
        let mut matrix = Matrix {
            rows,
            columns,
            ..Matrix::default()
        };
        let mut against_random = Mix::default();
        for (row, mine) in duel.throws(me).enumerate() {
            for (column, theirs) in duel.throws(them).enumerate() {
                let mut throws = [mine; 2];
                throws[them] = theirs;
                let (best, random) = self.after(duel, throws, depth - 1);
                matrix.payoffs[row][column] = best;
                against_random[row] += random / columns as f64;
            }
        }
        let (against_best, mix) = matrix.solve(&against_random);
        let worth = Worth {
            against_best,
            against_random: dot(&mix, &against_random),
            mix,
        };
        self.known.insert((duel, depth), worth);
        worth
    }

    /// Both scores after a turn, averaged over the bonus moves that follow it.
    fn after(&mut self, mut duel: Duel, throws: [Throw; 2], depth: u32) -> (f64, f64) {
        if duel.play(throws).is_err() || !self.turn_bonus || depth == 0 || duel.outcome().is_some()
        {
            let worth = self.solve(duel, depth);
            return (worth.against_best, worth.against_random);
        }
        let mut sums = (0.0, 0.0);
        for bonuses in Move::ALL
            .into_iter()
            .flat_map(|first| Move::ALL.map(|second| [first, second]))
        {
            let mut dealt = duel;
            for seat in Seat::BOTH {
                dealt.give(seat, bonuses[seat]);
            }
            let worth = self.solve(turned(dealt), depth);
            sums = (sums.0 + worth.against_best, sums.1 + worth.against_random);
        }
        (sums.0 / 9.0, sums.1 / 9.0)
    }

    /// The outcome, or else a guess from the lead, the nukes and the kinds of move in hand.
    fn estimate(&self, duel: &Duel) -> f64 {
        if let Some(outcome) = duel.outcome() {
            return outcome
                .winner()
                .map_or(0.0, |winner| if winner == self.seat { 1.0 } else { -1.0 });
        }
        let strength = |seat: Seat| {
            let kinds = Move::ALL
                .into_iter()
                .filter(|&kind| duel.hands[seat].count(kind) > 0)
                .count();
            f64::from(duel.wins[seat]) + 0.8 * f64::from(duel.nukes[seat]) + 0.5 * kinds as f64
        };
        let lead = strength(self.seat) - strength(self.seat.other());
        lead / (lead * lead + f64::from(duel.turns_left)).sqrt()
    }
}

/// Turning rock into paper, paper into scissors and scissors into rock leaves a position's worth as
/// it is, so one of the three stands for them all.
fn turned(duel: Duel) -> Duel {
    let turn = |duel: Duel| Duel {
        hands: duel.hands.map(|hand| Hand {
            rock: hand.scissors,
            paper: hand.rock,
            scissors: hand.paper,
        }),
        ..duel
    };
    let counts = |duel: &Duel| {
        duel.hands
            .map(|hand| (hand.rock, hand.paper, hand.scissors))
    };
    [duel, turn(duel), turn(turn(duel))]
        .into_iter()
        .max_by_key(counts)
        .unwrap_or(duel)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn under_the_full_rules_it_risks_nothing_and_gains_what_is_safe_to_gain() {
        let mut solver = Solver {
            seat: Seat::First,
            turn_bonus: true,
            known: HashMap::new(),
        };
        let (mut against_best, mut against_random) = (0.0, 0.0);
        for bonuses in Move::ALL
            .map(|first| Move::ALL.map(|second| [first, second]))
            .concat()
        {
            let mut duel = Duel::new([Hand::FRESH; 2], [true; 2], 5);
            for seat in Seat::BOTH {
                duel.give(seat, bonuses[seat]);
            }
            let worth = solver.solve(duel, 5);
            against_best += worth.against_best / 9.0;
            against_random += worth.against_random / 9.0;
        }
        assert!(against_best.abs() < 1e-9, "{against_best}");
        assert_eq!(format!("{against_random:.3}"), "0.191");
    }
}
