//! What is known of the enemy's waters.

use std::collections::BTreeMap;

use arcade_game::{Seat, Square};

use crate::view::{HIT, MISS, UNTRIED, View};
use crate::{Berth, Shape, Size, Touch};

/// Squares are indices, row by row.
pub struct Chart {
    pub size: Size,
    pub touch: Touch,
    pub marks: Vec<u8>,
    /// Where no floating ship can be: misses, wrecks, and the water that wrecks keep clear.
    pub is_blocked: Vec<bool>,
    /// The hits on ships that still float.
    pub hits: Vec<usize>,
    /// Each shape that still floats, with its count.
    pub afloat: Vec<(Shape, usize)>,
    pub wrecks: Vec<Berth>,
    /// Which colour of the checkerboard has had more of the shots.
    colour: usize,
    blocked_sums: Sums,
    hit_sums: Sums,
}

impl Chart {
    pub fn new(view: &View, enemy: Seat) -> Self {
        let (size, touch, waters) = (view.rules.size, view.rules.touch, &view.waters[enemy]);
        let marks = waters.marks();
        let mut is_blocked: Vec<bool> = marks.iter().map(|&mark| mark == MISS).collect();
        let (mut afloat, mut wrecks) = (BTreeMap::new(), Vec::new());
        for (ship, state) in view.rules.fleet.iter().zip(&waters.ships) {
            match state.berth.filter(|_| state.sunk) {
                Some(wreck) => wrecks.push(wreck),
                None => *afloat.entry(ship.shape).or_insert(0) += 1,
            }
        }
        for square in wrecks
            .iter()
            .flat_map(|it| it.zones(touch, size))
            .flat_map(Berth::squares)
        {
            is_blocked[size.index(square)] = true;
        }
        let mut tried = [0_usize; 2];
        for index in (0..marks.len()).filter(|&index| marks[index] != UNTRIED) {
            tried[colour_of(size.square(index))] += 1;
        }
        Self {
            size,
            touch,
            hits: (0..marks.len())
                .filter(|&index| marks[index] == HIT)
                .collect(),
            afloat: afloat.into_iter().collect(),
            wrecks,
            colour: usize::from(tried[1] > tried[0]),
            blocked_sums: Sums::new(size, |index| is_blocked[index]),
            hit_sums: Sums::new(size, |index| marks[index] == HIT),
            marks,
            is_blocked,
        }
    }

    /// How many hits a floating ship would cover in `berth`. `None` where it can't lie there.
    pub fn hits_under(&self, berth: Berth) -> Option<usize> {
        if self.blocked_sums.within(berth) > 0 {
            return None;
        }
        if self.hits.is_empty() {
            return Some(0);
        }
        let hits = self.hit_sums.within(berth);
        let is_clear = berth
            .zones(self.touch, self.size)
            .all(|zone| self.hit_sums.within(zone) == hits);
        (is_clear && hits < berth.width * berth.height).then_some(hits)
    }

    /// Every berth of a shape on the empty board.
    pub fn berths(&self, shape: Shape) -> impl Iterator<Item = Berth> + use<> {
        let size = self.size;
        shape.turns().flat_map(move |turn| {
            let across = (size.columns + 1).saturating_sub(turn.0);
            let down = (size.rows + 1).saturating_sub(turn.1);
            (0..down).flat_map(move |y| (0..across).map(move |x| Berth::xy(x, y, turn)))
        })
    }

    pub fn is_on_checkerboard(&self, index: usize) -> bool {
        colour_of(self.size.square(index)) == self.colour
    }

    /// The squares beside one, each with the square on the opposite side.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = (usize, Option<usize>)> + use<> {
        let (Square { x, y }, Size { columns, rows }) = (self.size.square(index), self.size);
        let (left, right) = (
            (x > 0).then(|| index - 1),
            (x + 1 < columns).then_some(index + 1),
        );
        let (up, down) = (
            (y > 0).then(|| index - columns),
            (y + 1 < rows).then_some(index + columns),
        );
        let pairs = [(left, right), (right, left), (up, down), (down, up)];
        pairs
            .into_iter()
            .filter_map(|(next, opposite)| Some((next?, opposite)))
    }
}

fn colour_of(square: Square) -> usize {
    (square.x + square.y) % 2
}

/// Counts marked squares in any rectangle at once, from the counts above and left of each corner.
struct Sums {
    stride: usize,
    counts: Vec<u32>,
}

impl Sums {
    fn new(size: Size, is_marked: impl Fn(usize) -> bool) -> Self {
        let stride = size.columns + 1;
        let mut counts = vec![0; stride * (size.rows + 1)];
        for y in 0..size.rows {
            let mut in_row = 0;
            for x in 0..size.columns {
                in_row += u32::from(is_marked(y * size.columns + x));
                counts[(y + 1) * stride + x + 1] = counts[y * stride + x + 1] + in_row;
            }
        }
        Self { stride, counts }
    }

    fn within(&self, area: Berth) -> usize {
        let at = |x, y: usize| self.counts[y * self.stride + x];
        let (left, top, right, bottom) = (area.at.x, area.at.y, area.right(), area.bottom());
        (at(right, bottom) + at(left, top) - at(left, bottom) - at(right, top)) as usize
    }
}
