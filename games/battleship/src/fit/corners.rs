//! A bound for ships that may touch only corner to corner.
//!
//! A crossing point of the grid has room for two ships' corners, or for one ship's side or inside.
//! So room is counted in corners. It has to suffice among all points, and in each of the four
//! lattices of every second point both ways.

use crate::Shape;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// The room that some ships need.
#[derive(Default)]
pub(super) struct Corners {
    in_all: usize,
    /// At the least, however they lie.
    in_a_lattice: usize,
}

impl Corners {
    pub fn add(&mut self, shape: Shape, count: usize) {
        // How many of a side's points lie in a lattice, and how many of those are its ends.
        let ways = |side: usize| match side % 2 {
            0 => [(side / 2 + 1, 2), (side / 2, 0)],
            _ => [(side / 2 + 1, 1); 2],
        };
        let needs = ways(shape.short()).map(|(across, left_or_right)| {
            ways(shape.long())
                .map(|(down, top_or_bottom)| 2 * across * down - left_or_right * top_or_bottom)
        });
        self.in_all += count * needs.as_flattened().iter().sum::<usize>();
        self.in_a_lattice += count * needs.as_flattened().iter().min().unwrap_or(&0);
    }

    /// `rows` has a bit for each free square.
    pub fn fit_in(&self, rows: &[u64]) -> bool {
        let (mut lattices, mut above) = ([0; 4], 0_u64);
        for (y, &below) in rows.iter().chain(&[0]).enumerate() {
            let (either, both) = (above | below, above & below);
            let at_least_one = either | either << 1;
            let at_least_two = both | both << 1 | either & either << 1;
            for (x, mask) in [EVEN_COLUMNS, !EVEN_COLUMNS].into_iter().enumerate() {
                let room = (at_least_one & mask).count_ones() + (at_least_two & mask).count_ones();
                lattices[2 * (y % 2) + x] += room as usize;
            }
            above = below;
        }
        self.in_all <= lattices.iter().sum()
            && lattices.iter().all(|&room| self.in_a_lattice <= room)
    }
}
