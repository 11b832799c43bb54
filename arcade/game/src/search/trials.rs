//! Choosing a move by an estimate, where chance or secrets decide what follows.
//!
//! A trial makes the move, lets every seat go on by its estimate for a few turns, and estimates
//! where that leads. All moves meet the same luck in their trials, so fewer are needed to part them.

use super::mover::{Mover, next_seat};
use super::moves::{Search, advance};
use super::payoff::{self, chance_of};
use super::prospect::Prospect;
use super::survey::Survey;
use crate::{Outcome, Rng, Seat, Status, Viewer};

/// How many moves get a trial. They are those that look best at once.
const MOST_TRIED: usize = 8;
/// How many draws a move is averaged over, within a trial and at the start.
const DRAWS_WITHIN: u32 = 3;
const DRAWS_AT_START: u32 = 12;
/// A trial has this many moves for each of its draws, in case that nothing is drawn.
const MOVES_A_DRAW: u32 = 4;
const LONGEST: u32 = 200;

pub struct Trials<'a, 'b, G: Search> {
    pub view: &'a G::View,
    pub viewer: &'a Viewer<'a>,
    pub start: &'a G,
    pub survey: Survey,
    pub mover: &'a mut Mover<'b, G>,
}

struct Choice<M> {
    chosen: M,
    total: f64,
    trials: u32,
}

impl<G: Search> Trials<'_, '_, G> {
    /// After each round the worse half of the moves is dropped.
    pub fn search(mut self, moves: Vec<G::Move>, budget: u64) -> Vec<Prospect> {
        let mut choices: Vec<_> = moves
            .into_iter()
            .map(|chosen| self.first_look(chosen))
            .collect();
        choices.sort_by(|one, other| other.total.total_cmp(&one.total));
        choices.truncate(MOST_TRIED);
        // The further a trial goes, the more of them it takes for luck to even out.
        let horizon = budget.max(1).ilog10().saturating_sub(2).pow(2).div_ceil(2);
        let rounds = choices.len().max(2).next_power_of_two().ilog2();
        let mut left = choices.len();
        for round in (1..=u64::from(rounds)).filter(|_| horizon > 0) {
            if round == 1 {
                choices
                    .iter_mut()
                    .for_each(|choice| (choice.total, choice.trials) = (0.0, 0));
            }
            while left > 0
                && (choices[0].trials == 0 || self.mover.made < budget * round / u64::from(rounds))
            {
                let luck = self.mover.rng.seed();
                for choice in &mut choices[..left] {
                    choice.total += self.trial(&choice.chosen, horizon, &mut Rng::new(luck));
                    choice.trials += 1;
                }
            }
            choices[..left].sort_by(|one, other| other.total.total_cmp(&one.total));
            left = left.div_ceil(2);
        }
        let prospect = |choice: Choice<G::Move>| Prospect {
            line: G::line(&choice.chosen),
            chance: choice.total / f64::from(choice.trials),
            is_proven: false,
            is_rating: self.survey.has_margin || self.start.seats() != 2,
        };
        choices.into_iter().map(prospect).collect()
    }

    fn first_look(&mut self, chosen: G::Move) -> Choice<G::Move> {
        let mut rng = Rng::new(self.mover.rng.seed());
        let trials = if self.survey.has_chance_in_estimate {
            DRAWS_AT_START
        } else {
            2
        };
        let total = (0..trials).map(|_| self.trial(&chosen, 0, &mut rng)).sum();
        Choice {
            chosen,
            total,
            trials,
        }
    }

    /// How the searching seat stands once chance has had its say `horizon` more times.
    fn trial(&mut self, chosen: &G::Move, horizon: u32, luck: &mut Rng) -> f64 {
        let own = self.viewer.near();
        let mut game = G::imagine(self.view, self.viewer, luck);
        self.mover.made += 1;
        advance(&mut game, own, chosen, luck);
        let mut draws = 0;
        for made in 0..LONGEST {
            let is_far = draws >= horizon || made >= MOVES_A_DRAW * horizon;
            if let Some(worth) = self
                .result(&game, own)
                .or_else(|| game.estimate(own).filter(|_| is_far).map(chance_of))
            {
                return worth;
            }
            let Some((seat, chosen)) = self.greedy_move(&game) else {
                break;
            };
            self.mover.made += 1;
            draws += u32::from(!advance(&mut game, seat, &chosen, luck));
        }
        0.5
    }

    /// The awaited seat, and the move that looks best to it.
    fn greedy_move(&mut self, game: &G) -> Option<(Seat, G::Move)> {
        let seat = next_seat(game).ok()?;
        self.mover.list(game, seat);
        let moves = std::mem::take(&mut self.mover.moves);
        let best = match &moves[..] {
            [only] => Some(only.clone()),
            _ => {
                let looks = moves
                    .iter()
                    .map(|chosen| (self.look(game, seat, chosen), chosen));
                looks
                    .max_by(|one, other| one.0.total_cmp(&other.0))
                    .map(|best| best.1.clone())
            }
        };
        self.mover.moves = moves;
        Some((seat, best?))
    }

    /// It draws from another stream than the trial, or the seat would know its luck beforehand.
    fn look(&mut self, game: &G, seat: Seat, chosen: &G::Move) -> f64 {
        let draws = if self.survey.has_chance_in_estimate {
            DRAWS_WITHIN
        } else {
            1
        };
        let mut total = 0.0;
        for drawn in 1..=draws {
            let mut next = game.clone();
            let is_certain = self.mover.make(&mut next, seat, chosen);
            total += self
                .result(&next, seat)
                .or_else(|| next.estimate(seat).map(chance_of))
                .unwrap_or(0.5);
            if is_certain {
                return total / f64::from(drawn);
            }
        }
        total / f64::from(draws)
    }

    fn result(&self, game: &G, seat: Seat) -> Option<f64> {
        match game.status() {
            _ if let Some(margin) = game.margin(self.start, seat) => {
                Some(margin.clamp(0.0, 1.0).into())
            }
            Status::Over(Outcome::Scored) => Some(game.estimate(seat).map_or(0.0, chance_of)),
            Status::Over(outcome) => Some(payoff::of_outcome(outcome, game.seats())[seat].into()),
            _ => None,
        }
    }
}
