//! A complete search that is at its best with a few large ships, on a board of any size.
//!
//! It first gives each ship its columns, so that no column holds more than the board's height, and
//! only then looks for their rows. It solves the largest ships alone first, and adds one kind at a
//! time, since a fleet that doesn't fit mostly fails without its small ships.

use super::problem::{Answer, Budget, Complete, DeadEnds, Problem};
use crate::{Berth, Shape, Size, Touch};

/// It recurses for each ship and each column, and gains nothing on a large fleet.
const MOST_SHIPS: usize = 64;

/// One sweep from the left and one from the top: either may be the easy one.
pub(super) struct Sweeps {
    problem: Problem,
    /// How many of the largest kinds are being tried.
    kinds: usize,
    dead_ends: [DeadEnds; 2],
}

impl Sweeps {
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.clone(),
            kinds: 1,
            dead_ends: Default::default(),
        }
    }

    fn sweep(&mut self, turned: bool, budget: &mut Budget) -> Answer {
        let mut problem = if turned {
            self.problem.transposed()
        } else {
            self.problem.clone()
        };
        problem.kinds.truncate(self.kinds);
        let Some(slack) = problem.size.area().checked_sub(problem.area()) else {
            return Answer::Impossible;
        };
        let mut sweep = Sweep {
            size: problem.size,
            touch: problem.touch,
            left: problem.kinds,
            begun: Vec::new(),
            dead_ends: &mut self.dead_ends[usize::from(turned)],
            row_searches: 0,
            budget,
        };
        match sweep.begin_ships(0, 0, problem.size.rows, slack) {
            Answer::Found(berths) if turned => {
                Answer::Found(berths.into_iter().map(Berth::transposed).collect())
            }
            answer => answer,
        }
    }
}

impl Complete for Sweeps {
    fn resume(&mut self, budget: &mut Budget) -> Answer {
        let mut turned = false;
        let mut halves = [budget.half(), budget.half()].into_iter().peekable();
        while let Some(share) = halves.peek().copied().filter(|_| !budget.is_spent()) {
            let ships: usize = self
                .problem
                .kinds
                .iter()
                .take(self.kinds)
                .map(|kind| kind.1)
                .sum();
            if ships > MOST_SHIPS || !self.problem.fixed.is_empty() {
                break;
            }
            match budget.lend(share, |budget| self.sweep(turned, budget)) {
                Answer::Found(_) if self.kinds < self.problem.kinds.len() => {
                    self.kinds += 1;
                    self.dead_ends = Default::default();
                }
                Answer::OutOfWork => turned = halves.next().is_some(),
                answer => return answer,
            }
        }
        Answer::OutOfWork
    }
}

struct Sweep<'a> {
    size: Size,
    touch: Touch,
    left: Vec<(Shape, usize)>,
    /// The ships that have their columns. Their rows mean nothing yet.
    begun: Vec<Berth>,
    dead_ends: &'a mut DeadEnds,
    row_searches: u64,
    budget: &'a mut Budget,
}

impl Sweep<'_> {
    /// Begins more ships in column `x`, which has `room` squares free, from option `first` on.
    /// `slack` is how many squares may still stay empty.
    fn begin_ships(&mut self, x: usize, first: usize, room: usize, slack: usize) -> Answer {
        self.budget.spend(20 + 8 * self.left.len());
        if self.budget.is_spent() {
            return Answer::OutOfWork;
        }
        if self.left.iter().all(|&(_, count)| count == 0) {
            self.row_searches += 1;
            return Rows::search(self.size, self.touch, &self.begun, self.budget);
        }
        for option in first..2 * self.left.len() {
            let (shape, count) = self.left[option / 2];
            let turn = shape.turns().nth(option % 2).filter(|_| count > 0);
            let Some((width, height)) =
                turn.filter(|it| x + it.0 <= self.size.columns && it.1 <= room)
            else {
                continue;
            };
            self.left[option / 2].1 -= 1;
            self.begun.push(Berth::xy(x, 0, (width, height)));
            let answer = self.begin_ships(x, option, room - height, slack);
            self.begun.pop();
            self.left[option / 2].1 += 1;
            if !matches!(answer, Answer::Impossible) {
                return answer;
            }
        }
        self.move_on(x, room, slack)
    }

    /// Any layout can be pushed left until each ship begins at the edge or where another ends.
    fn move_on(&mut self, x: usize, room: usize, slack: usize) -> Answer {
        let gaps = if self.touch == Touch::Corners {
            0..=1
        } else {
            0..=0
        };
        let ends = self
            .begun
            .iter()
            .flat_map(|it| gaps.clone().map(|gap| it.right() + gap));
        let Some(next) = ends.filter(|&end| end > x).min() else {
            return Answer::Impossible;
        };
        let Some(slack) = slack.checked_sub(room * (next - x)) else {
            return Answer::Impossible;
        };
        if next >= self.size.columns {
            return Answer::Impossible;
        }
        let mut reaching: Vec<(usize, usize)> = Vec::new();
        reaching.extend(
            self.begun
                .iter()
                .filter(|it| it.right() >= next)
                .map(|it| (it.right(), it.height)),
        );
        reaching.sort_unstable();
        self.budget.spend(150 + 20 * self.left.len());
        if !self.has_room(next, &reaching) {
            return Answer::Impossible;
        }

        let counts = self.left.iter().map(|&(_, count)| count as u64);
        let ends = reaching
            .iter()
            .map(|&(end, height)| (end << 16 | height) as u64);
        let fingerprint = DeadEnds::fingerprint(counts.chain(ends).chain([next as u64]));
        if self.dead_ends.contains(fingerprint) {
            return Answer::Impossible;
        }
        let row_searches = self.row_searches;
        let load: usize = reaching
            .iter()
            .filter(|it| it.0 > next)
            .map(|it| it.1)
            .sum();
        let answer = self.begin_ships(next, 0, self.size.rows - load, slack);
        // A failure to find rows depends on the earlier columns too, which the fingerprint lacks.
        if matches!(answer, Answer::Impossible) && row_searches == self.row_searches {
            self.dead_ends.insert(fingerprint);
        }
        answer
    }

    /// Whether the ships that are left, largest first, have enough columns that are free enough.
    fn has_room(&self, x: usize, reaching: &[(usize, usize)]) -> bool {
        let load: usize = reaching.iter().map(|&(_, height)| height).sum();
        // The first column with `height` squares free, and the free squares from there on.
        let room_for = |height: usize| {
            let (mut from, mut load, mut ends) = (x, load, reaching.iter());
            while load + height > self.size.rows {
                let &(end, ending) = ends.next()?;
                (from, load) = (end, load - ending);
            }
            let taken: usize = ends.map(|&(end, height)| (end - from) * height).sum();
            Some((from, (self.size.columns - from) * self.size.rows - taken))
        };
        let (mut needed, mut room) = (0, 0);
        self.left
            .iter()
            .filter(|kind| kind.1 > 0)
            .all(|&(shape, count)| {
                let rooms = shape.turns().filter_map(|(width, height)| {
                    room_for(height).filter(|(from, _)| from + width <= self.size.columns)
                });
                let own = rooms.map(|(_, squares)| squares).max().unwrap_or(0);
                (needed, room) = (needed + count * shape.area(), room.max(own));
                count * shape.area() <= own && needed <= room
            })
    }
}

/// Finds rows for ships that have their columns, by dropping them toward the top one by one.
struct Rows<'a> {
    size: Size,
    touch: Touch,
    ships: &'a [Berth],
    is_laid: Vec<bool>,
    laid: Vec<Berth>,
    budget: &'a mut Budget,
}

impl Rows<'_> {
    fn search(size: Size, touch: Touch, ships: &[Berth], budget: &mut Budget) -> Answer {
        let is_laid = vec![false; ships.len()];
        Rows {
            size,
            touch,
            ships,
            is_laid,
            laid: Vec::new(),
            budget,
        }
        .lay_from((0, 0))
    }

    /// Ships are laid in the order of their rows, then of their indices, from `(row, index)` on.
    fn lay_from(&mut self, (row, first): (usize, usize)) -> Answer {
        self.budget
            .spend(60 + 4 * self.ships.len() * self.ships.len());
        if self.budget.is_spent() {
            return Answer::OutOfWork;
        }
        let waiting = (0..self.ships.len()).filter(|&ship| !self.is_laid[ship]);
        let mut waiting: Vec<(usize, usize)> = waiting
            .map(|it| (self.rest_of(self.ships[it]), it))
            .collect();
        if waiting.is_empty() {
            return Answer::Found(self.laid.clone());
        }
        waiting.sort_unstable();
        if !self.columns_hold(&waiting, row) {
            return Answer::Impossible;
        }
        let mut lowest_gap = usize::MAX;
        for &(y, ship) in &waiting {
            let berth = Berth::xy(
                self.ships[ship].at.x,
                y,
                (self.ships[ship].width, self.ships[ship].height),
            );
            // A ship that would fit wholly above this one should have been laid first.
            if y > lowest_gap {
                break;
            }
            lowest_gap = lowest_gap.min(berth.bottom());
            let follows_a_twin =
                ship > 0 && !self.is_laid[ship - 1] && self.ships[ship - 1] == self.ships[ship];
            if (y, ship) < (row, first) || follows_a_twin {
                continue;
            }
            self.is_laid[ship] = true;
            self.laid.push(berth);
            let answer = self.lay_from((y, ship));
            self.laid.pop();
            self.is_laid[ship] = false;
            if !matches!(answer, Answer::Impossible) {
                return answer;
            }
        }
        Answer::Impossible
    }

    /// The first row that is clear of all the laid ships in these columns.
    fn rest_of(&self, ship: Berth) -> usize {
        let corners = usize::from(self.touch == Touch::Corners);
        let below = self.laid.iter().map(|other| {
            let (left, right) = (ship.at.x.max(other.at.x), ship.right().min(other.right()));
            match left.cmp(&right) {
                std::cmp::Ordering::Less => other.bottom() + corners,
                std::cmp::Ordering::Equal => other.bottom() * corners,
                std::cmp::Ordering::Greater => 0,
            }
        });
        below.max().unwrap_or(0)
    }

    /// Whether each column has room for the `waiting` ships that cross it, from `row` down.
    fn columns_hold(&self, waiting: &[(usize, usize)], row: usize) -> bool {
        let gap = usize::from(self.touch == Touch::Corners);
        waiting.iter().all(|&(_, ship)| {
            let x = self.ships[ship].at.x;
            let crossing = waiting.iter().map(|&(y, other)| (y, self.ships[other]));
            let crossing = crossing.filter(|(_, other)| (other.at.x..other.right()).contains(&x));
            let end = crossing.fold(row, |end, (y, other)| end.max(y) + other.height + gap);
            end <= self.size.rows + gap
        })
    }
}
