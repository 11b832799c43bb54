//! How hard each level searches, and which kind of search suits a position.

use super::duel::{Budget, Duel};
use super::mover::Mover;
use super::moves::Search;
use super::prospect::Prospect;
use super::survey::Survey;
use super::tactics;
use super::tree::Tree;
use super::trials::Trials;
use crate::{Rng, Viewer};

/// The moves that `hard` makes for one answer, where a move has a [`Search::COST`] of 1.
const HARD: u64 = 24_000_000;
const NORMAL: u64 = 20_000;
const EASY: u64 = 400;
/// Whoever asks for advice will wait so many times as long for a proof as for a reply.
const PATIENCE: u64 = 10;
/// How many imagined positions have to agree on a win or a loss in one.
const WITNESSES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Level {
    Easy,
    Normal,
    /// For a first look at each move of a match.
    Glance,
    /// For a second look. It is `Hard`, but no more patient than in a reply.
    Study,
    Hard,
}

/// What a search is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim<'a> {
    /// A move to play. Where there is no choice, it needn't think.
    Play,
    /// The best move, with what it is worth.
    Advise,
    /// What the move with this line is worth.
    Judge(&'a str),
}

impl Level {
    /// The moves whose worth it knows, best first, and how much work it has done.
    pub(super) fn prospects<G: Search>(
        self,
        aim: Aim,
        view: &G::View,
        viewer: &Viewer,
        rng: &mut Rng,
    ) -> (Vec<Prospect>, u64) {
        let (seat, draws) = (viewer.near(), rng.draws());
        let mut positions = vec![G::imagine(view, viewer, rng)];
        let is_known = rng.draws() == draws;
        positions.extend((1..WITNESSES).map(|_| G::imagine(view, viewer, rng)));
        let start = &positions[0];
        let mut moves = tactics::worth_trying(&positions, seat, rng);
        // An opponent who moves at the same time would learn to answer a lone move.
        if let Aim::Judge(line) = aim
            && start.status().awaited().len() == 1
        {
            moves.clear();
            start.moves(seat, &mut moves);
            moves.retain(|chosen| G::line(chosen) == line);
        }
        let budget = if aim == Aim::Play && moves.len() == 1 {
            1
        } else {
            self.budget::<G>()
        };

        let mut mover = Mover::new(rng);
        let survey = Survey::of(start, &mut mover);
        let is_certain = is_known && !survey.has_chance;
        let takes_turns = !survey.has_simultaneous_moves;
        let mut losses = Vec::new();
        if is_certain && takes_turns && start.seats() == 2 && !survey.has_margin {
            // Without an estimate, what it can't prove is left to random matches.
            let share = if survey.has_estimate {
                budget
            } else {
                budget / 3
            };
            let for_proof = match (self, aim) {
                (Self::Hard, Aim::Advise) => PATIENCE * budget,
                (Self::Study, _) => budget,
                _ => share,
            };
            let limits = Budget {
                usual: share,
                for_proof,
            };
            let duel = Duel::search(start, seat, moves, survey.has_estimate, limits, &mut mover);
            let (prospects, is_decided) = (duel.prospects(), duel.is_decided());
            moves = duel.open_moves();
            if survey.has_estimate || is_decided {
                return (prospects, mover.made);
            }
            losses = prospects.into_iter().filter(Prospect::is_lost).collect();
        } else if survey.has_estimate && takes_turns && !is_certain {
            let trials = Trials {
                view,
                viewer,
                start,
                survey,
                mover: &mut mover,
            };
            let prospects = trials.search(moves, budget);
            return (prospects, mover.made);
        }
        mover.made = 0;
        mover.moves = moves;
        let tree = Tree::new(start.clone(), seat, mover);
        let imagine = |rng: &mut Rng| G::imagine(view, viewer, rng);
        let may_stop_early = !matches!(aim, Aim::Judge(_));
        let (mut prospects, simulations) =
            tree.search((!is_known).then_some(imagine), budget, may_stop_early);
        prospects.extend(losses);
        (prospects, simulations)
    }

    /// It counts moves and not time, so a seed gives the same match on any machine.
    fn budget<G: Search>(self) -> u64 {
        let hard = HARD / u64::from(G::COST.max(1));
        match self {
            Self::Easy => EASY.min(hard / 100),
            Self::Normal => NORMAL.min(hard / 10),
            Self::Glance => hard / 20,
            Self::Study | Self::Hard => hard,
        }
    }
}
