//! Whether a fleet fits on its board.
//!
//! Cheap [`bounds`] refute most fleets that don't fit, and a [`greedy`] packer lays out most that
//! do. The rest go to two complete searches, [`cells`] and [`sweep`], which take turns with growing
//! budgets. All work is counted, never timed, so every machine gives the same answer.

mod bounds;
mod cells;
mod corners;
mod greedy;
mod problem;
mod sweep;

use arcade_game::Rng;

use crate::rules::LONGEST_SIDE;
use crate::{Berth, Rules, Size};
use problem::{Answer, Budget, Complete, Problem};

/// A step of work takes about a nanosecond.
const DECIDING_WORK: u64 = 700_000_000;
const COMPLETING_WORK: u64 = 40_000_000;
const ENLARGING_WORK: u64 = 60_000_000;
const QUICK_WORK: u64 = 2_000_000;
const FIRST_ROUND_WORK: u64 = 300_000;

/// Whether a fleet fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It does, with a berth for each ship to show it.
    Yes(Vec<Berth>),
    /// It can't, for a reason that is given in a player's words.
    No(String),
    /// The search ran out of work with neither a layout nor a proof.
    Undecided,
}

impl Rules {
    /// Decides whether the fleet fits, by a search that takes under a second.
    pub fn fit(&self) -> Fit {
        self.fit_within(DECIDING_WORK)
    }

    /// As [`fit`](Self::fit), for the fleets that its first rounds decide.
    pub(crate) fn quick_fit(&self) -> Fit {
        self.fit_within(QUICK_WORK)
    }

    fn fit_within(&self, work: u64) -> Fit {
        if let Some(reason) = bounds::evident(self) {
            return Fit::No(reason);
        }
        let placed = vec![None; self.fleet.len()];
        let problem = Problem::new(self, &placed);
        if let Some(reason) = bounds::refute(&problem) {
            return Fit::No(reason.to_owned());
        }
        match solve(&problem, work, &mut Rng::new(0)) {
            Answer::Found(berths) => problem
                .layout(self, &placed, berths)
                .map_or(Fit::Undecided, Fit::Yes),
            Answer::Impossible => {
                Fit::No("every way of laying the ships out leaves one over".to_owned())
            }
            Answer::OutOfWork => Fit::Undecided,
        }
    }

    /// A larger board on which a quick search lays the fleet out.
    pub fn roomier_size(&self) -> Option<Size> {
        let (mut rules, mut rng) = (self.clone(), Rng::new(0));
        let mut budget = Budget::new(ENLARGING_WORK);
        let placed = vec![None; self.fleet.len()];
        while rules.size.columns.min(rules.size.rows) < LONGEST_SIDE && !budget.is_spent() {
            let Size { columns, rows } = &mut rules.size;
            let side = if columns <= rows { columns } else { rows };
            *side = LONGEST_SIDE.min(*side + 1 + *side / 32);
            if bounds::evident(&rules).is_none() {
                let problem = Problem::new(&rules, &placed);
                let found = budget.lend(FIRST_ROUND_WORK, |it| {
                    greedy::search(&problem, it, &mut rng)
                });
                if found.is_some() {
                    return Some(rules.size);
                }
            }
        }
        None
    }
}

/// A berth for every ship, which keeps those that are `placed`.
pub(crate) fn complete(
    rules: &Rules,
    placed: &[Option<Berth>],
    rng: &mut Rng,
) -> Option<Vec<Berth>> {
    let problem = Problem::new(rules, placed);
    match solve(&problem, COMPLETING_WORK, rng) {
        Answer::Found(berths) => problem.layout(rules, placed, berths),
        Answer::Impossible | Answer::OutOfWork => None,
    }
}

fn solve(problem: &Problem, work: u64, rng: &mut Rng) -> Answer {
    let mut budget = Budget::new(work);
    let mut cells = cells::Search::new(problem);
    let mut sweeps = sweep::Sweeps::new(problem);
    let mut share = FIRST_ROUND_WORK;
    while !budget.is_spent() {
        if let Some(berths) = budget.lend(share / 2, |it| greedy::search(problem, it, rng)) {
            return Answer::Found(berths);
        }
        for search in [&mut cells as &mut dyn Complete, &mut sweeps] {
            match budget.lend(share, |budget| search.resume(budget)) {
                Answer::OutOfWork => {}
                answer => return answer,
            }
        }
        share *= 2;
    }
    Answer::OutOfWork
}
