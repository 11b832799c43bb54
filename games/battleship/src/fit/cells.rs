//! A complete search for boards with a side of up to 63, on which a row is a word of bits.
//!
//! It takes the first square that some ship could still cover. Either a ship has its top-left
//! square there, or the square stays water. It is at its best with many small ships.

use super::corners::Corners;
use super::problem::{Answer, Budget, Complete, DeadEnds, Problem};
use crate::{Berth, Touch};

const WIDEST: usize = 63;

pub(super) struct Search {
    /// Turned, if need be, so that its rows are the short way.
    problem: Problem,
    is_turned: bool,
    left: Vec<usize>,
    berths: Vec<Berth>,
    dead_ends: DeadEnds,
    /// Scratch rows, kept to spare an allocation at every step.
    reach: Vec<u64>,
    spots: Vec<u64>,
}

impl Complete for Search {
    fn resume(&mut self, budget: &mut Budget) -> Answer {
        let size = self.problem.size;
        if size.columns > WIDEST {
            return Answer::OutOfWork;
        }
        let mut free = vec![bits(0, size.columns); size.rows];
        for &berth in &self.problem.fixed {
            self.block(&mut free, berth);
        }
        match self.fill(free, budget) {
            Answer::Found(berths) if self.is_turned => {
                Answer::Found(berths.into_iter().map(Berth::transposed).collect())
            }
            answer => answer,
        }
    }
}

impl Search {
    pub fn new(problem: &Problem) -> Self {
        let is_turned = problem.size.columns > problem.size.rows;
        let problem = if is_turned {
            problem.transposed()
        } else {
            problem.clone()
        };
        let left = problem.kinds.iter().map(|&(_, count)| count).collect();
        let (berths, dead_ends, reach, spots) = Default::default();
        Self {
            problem,
            is_turned,
            left,
            berths,
            dead_ends,
            reach,
            spots,
        }
    }

    /// Recurses once for each ship, and loops for each square of water.
    fn fill(&mut self, mut free: Vec<u64>, budget: &mut Budget) -> Answer {
        if self.left.iter().all(|&count| count == 0) {
            return Answer::Found(self.berths.clone());
        }
        let mut visited = Vec::new();
        while self.narrow(&mut free, budget) {
            let Some(y) = free.iter().position(|&row| row != 0) else {
                break;
            };
            let state = free[y..]
                .iter()
                .copied()
                .chain(self.left.iter().map(|&it| it as u64));
            let fingerprint = DeadEnds::fingerprint(state);
            if self.dead_ends.contains(fingerprint) {
                break;
            }
            if budget.is_spent() {
                return Answer::OutOfWork;
            }
            visited.push(fingerprint);
            let x = free[y].trailing_zeros() as usize;
            for kind in 0..self.left.len() {
                for turn in self.problem.kinds[kind].0.turns() {
                    match self.try_ship(kind, Berth::xy(x, y, turn), &free, budget) {
                        Answer::Impossible => {}
                        answer => return answer,
                    }
                }
            }
            free[y] &= !(1 << x);
        }
        for fingerprint in visited {
            self.dead_ends.insert(fingerprint);
        }
        Answer::Impossible
    }

    fn try_ship(&mut self, kind: usize, berth: Berth, free: &[u64], budget: &mut Budget) -> Answer {
        if self.left[kind] == 0 || !self.problem.size.holds(berth) {
            return Answer::Impossible;
        }
        let wanted = bits(berth.at.x, berth.width);
        if free[berth.at.y..berth.bottom()]
            .iter()
            .any(|row| row & wanted != wanted)
        {
            return Answer::Impossible;
        }
        let mut free = free.to_vec();
        self.block(&mut free, berth);
        self.left[kind] -= 1;
        self.berths.push(berth);
        let answer = self.fill(free, budget);
        self.berths.pop();
        self.left[kind] += 1;
        answer
    }

    fn block(&self, free: &mut [u64], berth: Berth) {
        for zone in berth.zones(self.problem.touch, self.problem.size) {
            for row in &mut free[zone.at.y..zone.bottom()] {
                *row &= !bits(zone.at.x, zone.width);
            }
        }
    }

    /// Drops the squares that no ship can cover. Returns false if the largest ships, however many
    /// of them are taken, need more room than they can reach.
    fn narrow(&mut self, free: &mut [u64], budget: &mut Budget) -> bool {
        let top = free.iter().position(|&row| row != 0).unwrap_or(free.len());
        let free = &mut free[top..];
        self.reach.clear();
        self.reach.resize(free.len(), 0);
        budget.spend(120 + 4 * self.left.len());
        let (mut squares, mut corners) = (0, Corners::default());
        for (&(shape, _), &count) in self
            .problem
            .kinds
            .iter()
            .zip(&self.left)
            .filter(|it| *it.1 > 0)
        {
            budget.spend(30 + 12 * free.len());
            let mut has_a_berth = false;
            for turn in shape.turns() {
                has_a_berth |= add_reach(free, turn, &mut self.spots, &mut self.reach);
            }
            squares += count * shape.area();

            let room: u32 = self.reach.iter().map(|row| row.count_ones()).sum();
            let is_crowded = self.problem.touch == Touch::Corners && {
                corners.add(shape, count);
                !corners.fit_in(&self.reach)
            };
            if !has_a_berth || squares > room as usize || is_crowded {
                return false;
            }
        }
        free.copy_from_slice(&self.reach);
        true
    }
}

fn bits(from: usize, count: usize) -> u64 {
    ((1 << count) - 1) << from
}

/// Adds the squares that a rectangle could cover to `reach`, and says whether there are any.
fn add_reach(
    free: &[u64],
    (width, height): (usize, usize),
    spots: &mut Vec<u64>,
    reach: &mut [u64],
) -> bool {
    if width > WIDEST || height > free.len() {
        return false;
    }
    // Each pass nearly doubles the length that has been checked.
    let steps = |length: usize| {
        let covered = std::iter::successors(Some(1), |covered| Some(covered * 2));
        covered
            .take_while(move |&it| it < length)
            .map(move |it: usize| it.min(length - it))
    };
    spots.clear();
    spots.extend_from_slice(free);
    for step in steps(width) {
        for row in spots.iter_mut() {
            *row &= *row >> step;
        }
    }
    for step in steps(height) {
        for y in 0..spots.len() {
            spots[y] &= spots.get(y + step).copied().unwrap_or(0);
        }
    }
    for step in steps(width) {
        for row in spots.iter_mut() {
            *row |= *row << step;
        }
    }
    for step in steps(height) {
        for y in (step..spots.len()).rev() {
            spots[y] |= spots[y - step];
        }
    }
    for (reach, spots) in reach.iter_mut().zip(&*spots) {
        *reach |= spots;
    }
    spots.iter().any(|&row| row != 0)
}
