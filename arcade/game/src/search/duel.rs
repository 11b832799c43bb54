//! Choosing a move by looking ahead: ever deeper, and to the very end where that can be done.

use std::cmp::Reverse;

use super::lookahead::{Lookahead, PROVEN, TO_THE_END, UNIT, WIN, Window};
use super::mover::Mover;
use super::moves::Search;
use super::payoff::chance_of;
use super::prospect::Prospect;
use crate::Seat;

const DEEPEST: i32 = 60;
const LEAST_FOR_ANSWERS: u64 = 100_000;
/// Each move gets a bonus of up to this much at random, so that no two matches are alike.
const WHIM: usize = 20;
/// The first look takes one part in so many of the budget. It tells which move to prove first.
const FIRST_LOOK: u64 = 3;

pub struct Duel<'a, 'b, G: Search> {
    lookahead: Lookahead<'a, 'b, G>,
    seat: Seat,
    /// The best comes first.
    choices: Vec<Choice<G>>,
    depth: i32,
}

/// How many moves it may make.
#[derive(Clone, Copy)]
pub struct Budget {
    pub usual: u64,
    /// While it looks to the end of the match.
    pub for_proof: u64,
}

struct Choice<G: Search> {
    chosen: G::Move,
    next: G,
    whim: i32,
    /// Of any but the best, it may only be the most that the move is worth.
    value: i32,
    is_proven: bool,
}

impl<'a, 'b, G: Search> Duel<'a, 'b, G> {
    pub fn search(
        game: &G,
        seat: Seat,
        moves: Vec<G::Move>,
        has_estimate: bool,
        budget: Budget,
        mover: &'a mut Mover<'b, G>,
    ) -> Self {
        let start = mover.made;
        let mut lookahead = Lookahead::new(mover, has_estimate, budget.for_proof);
        let choice = |chosen| Choice {
            next: lookahead.after(game, seat, &chosen),
            whim: lookahead.mover.dice.below(WHIM) as i32,
            chosen,
            value: 0,
            is_proven: false,
        };
        let choices = moves.into_iter().map(choice).collect();
        let mut duel = Self {
            lookahead,
            seat,
            choices,
            depth: 0,
        };
        duel.deepen_until(start + budget.usual / FIRST_LOOK);
        duel.lookahead.limit = start + budget.for_proof;
        if !duel.is_decided() && duel.prove().is_none() {
            duel.deepen_until(start + budget.usual);
        }
        duel
    }

    /// Whether the best move's result is known.
    pub fn is_decided(&self) -> bool {
        self.choices.first().is_none_or(|best| best.is_proven)
    }

    /// The best move, and the others whose results are known.
    pub fn prospects(&self) -> Vec<Prospect> {
        let known = self
            .choices
            .iter()
            .enumerate()
            .filter(|(place, choice)| *place == 0 || choice.is_proven);
        let prospect = |(_, choice): (_, &Choice<G>)| Prospect {
            line: G::line(&choice.chosen),
            chance: match choice.is_proven {
                true => f64::from(1 + choice.value.signum()) / 2.0,
                false => chance_of(choice.value as f32 / UNIT),
            },
            is_proven: choice.is_proven && self.lookahead.is_sound,
            is_rating: false,
        };
        known.map(prospect).collect()
    }

    /// The moves that aren't known to lose.
    pub fn open_moves(self) -> Vec<G::Move> {
        let open = self
            .choices
            .into_iter()
            .filter(|choice| choice.value >= -PROVEN);
        open.map(|choice| choice.chosen).collect()
    }

    fn deepen_until(&mut self, limit: u64) {
        while !self.is_decided() && self.depth < DEEPEST {
            // However small the budget, it sees each move and the answers to it.
            self.lookahead.limit = if self.depth < 2 {
                limit + LEAST_FOR_ANSWERS
            } else {
                limit
            };
            let is_complete = self.look_once().is_some();
            self.put_losses_last();
            if !is_complete {
                return;
            }
            self.depth += 1;
        }
    }

    /// Judges each move at the present depth. What it finds counts even if it has to give up.
    fn look_once(&mut self) -> Option<()> {
        let mut best = None;
        for place in 0..self.choices.len() {
            let choice = &mut self.choices[place];
            if choice.is_proven {
                continue;
            }
            let mut look = |window| {
                self.lookahead
                    .value(&choice.next, self.seat, self.depth, window, 1)
            };
            let value = match best.map(|best: i32| {
                if best.abs() > PROVEN {
                    best
                } else {
                    best - choice.whim
                }
            }) {
                None => look(Window(-WIN, WIN))?,
                Some(floor) => match look(Window::above(floor))? {
                    value if value > floor => look(Window(floor, WIN))?,
                    value => value,
                },
            };
            choice.value = value;
            let liked = if value.abs() > PROVEN {
                value
            } else {
                value + choice.whim
            };
            let is_best = best.is_none_or(|best| liked > best);
            choice.is_proven = value < -PROVEN || is_best && value > PROVEN;
            if is_best {
                best = Some(liked);
                self.choices[..=place].rotate_right(1);
            }
        }
        Some(())
    }

    /// Looks to the end of the match after each move, from the most promising, until one wins.
    fn prove(&mut self) -> Option<()> {
        let is_complete = self.prove_each();
        // A sure tie is better than a move of which nothing is known.
        self.choices.sort_by_key(|choice| {
            Reverse((choice.is_proven && choice.value >= 0).then_some(choice.value))
        });
        self.put_losses_last();
        is_complete
    }

    fn prove_each(&mut self) -> Option<()> {
        let mut has_tie = false;
        for choice in self.choices.iter_mut().filter(|choice| !choice.is_proven) {
            let before = self.lookahead.mover.made;
            let mut look = |value| {
                self.lookahead
                    .value(&choice.next, self.seat, TO_THE_END, Window::above(value), 1)
            };
            let mut value = look(0)?;
            if value == 0 && has_tie {
                choice.value = choice.value.min(0);
                continue;
            } else if value == 0 {
                value = look(-1)?.min(0);
            }
            if value < 0 {
                // The longer it took to refute, the likelier an opponent is to go wrong.
                let effort = (self.lookahead.mover.made - before + 1).ilog2();
                value = -PROVEN - u64::BITS as i32 + effort as i32;
            }
            (choice.value, choice.is_proven) = (value, true);
            has_tie |= value == 0;
            if value > 0 {
                break;
            }
        }
        Some(())
    }

    /// Of those, the one that holds out longest comes first.
    fn put_losses_last(&mut self) {
        self.choices
            .sort_by_key(|choice| Reverse(choice.value.min(-PROVEN)));
    }
}
