//! The question that the searches answer, and what they share.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use crate::{Berth, Rules, Shape, Size, Touch};

/// Rectangles to lay on a board.
///
/// Ships that may not touch fit exactly when ships that are one larger each way fit, touching, on
/// a board that is one larger each way. So `touch` here is never [`Touch::None`].
#[derive(Clone)]
pub(super) struct Problem {
    pub size: Size,
    /// Each shape with its count, largest first. Equal ships are never told apart.
    pub kinds: Vec<(Shape, usize)>,
    pub touch: Touch,
    pub fixed: Vec<Berth>,
}

pub(super) enum Answer {
    /// The berths, in any order. Single squares that may touch anything can be left out.
    Found(Vec<Berth>),
    Impossible,
    OutOfWork,
}

impl Problem {
    pub fn new(rules: &Rules, placed: &[Option<Berth>]) -> Self {
        let margin = margin(rules.touch);
        let mut counts = BTreeMap::new();
        for (ship, _) in rules
            .fleet
            .iter()
            .zip(placed)
            .filter(|(_, berth)| berth.is_none())
        {
            let shape = Shape::new(ship.shape.short() + margin, ship.shape.long() + margin);
            *counts.entry(shape).or_insert(0) += 1;
        }
        let touch = if rules.touch == Touch::Corners {
            Touch::Corners
        } else {
            Touch::Any
        };
        // Any free square takes one of these, so they only have to pass the count of squares.
        counts.retain(|shape, _| shape.area() > 1 || touch == Touch::Corners);
        let mut kinds: Vec<(Shape, usize)> = counts.into_iter().collect();
        kinds.sort_by_key(|(shape, _)| Reverse((shape.area(), shape.long())));
        let grown = |it: &Berth| Berth::new(it.at, it.width + margin, it.height + margin);
        Self {
            size: Size {
                columns: rules.size.columns + margin,
                rows: rules.size.rows + margin,
            },
            kinds,
            touch,
            fixed: placed.iter().flatten().map(grown).collect(),
        }
    }

    /// The squares that the ships to be laid cover.
    pub fn area(&self) -> usize {
        self.kinds
            .iter()
            .map(|(shape, count)| shape.area() * count)
            .sum()
    }

    pub fn transposed(&self) -> Self {
        let size = Size {
            columns: self.size.rows,
            rows: self.size.columns,
        };
        let fixed = self.fixed.iter().map(|berth| berth.transposed()).collect();
        Self {
            size,
            fixed,
            ..self.clone()
        }
    }

    /// Hands the `berths` that a search found to the ships of `rules`.
    pub fn layout(
        &self,
        rules: &Rules,
        placed: &[Option<Berth>],
        berths: Vec<Berth>,
    ) -> Option<Vec<Berth>> {
        let margin = margin(rules.touch);
        let mut taken = vec![false; self.size.area()];
        for square in berths
            .iter()
            .chain(&self.fixed)
            .flat_map(|berth| berth.squares())
        {
            taken[self.size.index(square)] = true;
        }
        let free = (0..taken.len()).filter(|&index| !taken[index]);
        let mut singles = free.map(|index| Berth::new(self.size.square(index), 1, 1));
        let mut by_shape: BTreeMap<Shape, Vec<Berth>> = BTreeMap::new();
        for berth in berths {
            let berth = Berth::new(berth.at, berth.width - margin, berth.height - margin);
            by_shape.entry(berth.shape()).or_default().push(berth);
        }
        let mut berth_for = |shape: Shape| match by_shape.get_mut(&shape) {
            Some(berths) => berths.pop(),
            None => singles.next(),
        };
        let ships = rules.fleet.iter().zip(placed);
        ships
            .map(|(ship, berth)| berth.or_else(|| berth_for(ship.shape)))
            .collect()
    }
}

/// The work that a search may still do.
pub(super) struct Budget(i64);

impl Budget {
    pub fn new(work: u64) -> Self {
        Self(work as i64)
    }

    pub fn spend(&mut self, work: usize) {
        self.0 -= work as i64;
    }

    pub fn is_spent(&self) -> bool {
        self.0 <= 0
    }

    pub fn half(&self) -> u64 {
        self.0.max(0) as u64 / 2
    }

    /// Lets `task` use about `share` of the work, and charges what it did use.
    pub fn lend<T>(&mut self, share: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let lent = self.0.min(share as i64);
        let mut budget = Self(lent);
        let result = task(&mut budget);
        self.0 -= (lent - budget.0).max(1);
        result
    }
}

/// Positions from which there is no way on, each by a 128-bit fingerprint.
#[derive(Default)]
pub(super) struct DeadEnds(HashSet<u128, BuildHasherDefault<LowBits>>);

impl DeadEnds {
    pub fn fingerprint(words: impl IntoIterator<Item = u64>) -> u128 {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        words.into_iter().fold(ODD, |hash, word| {
            let mixed = (hash ^ u128::from(word)).wrapping_mul(ODD);
            mixed ^ mixed >> 61
        })
    }

    pub fn contains(&self, fingerprint: u128) -> bool {
        self.0.contains(&fingerprint)
    }

    pub fn insert(&mut self, fingerprint: u128) {
        self.0.insert(fingerprint);
    }
}

/// A fingerprint is already well mixed.
#[derive(Default)]
struct LowBits(u64);

impl Hasher for LowBits {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().copied().map_or(0, u64::from_ne_bytes);
    }
}

/// A search that can prove that there is no layout, and remembers its dead ends between turns.
pub trait Complete {
    fn resume(&mut self, budget: &mut Budget) -> Answer;
}

/// Whether `touch` makes the searches work on ships and a board that are one larger each way.
fn margin(touch: Touch) -> usize {
    usize::from(touch == Touch::None)
}
