//! A board's squares, by their index, and what is known of each.

use arcade_game::Square;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// 9 by 9, with 10 mines
    Beginner,
    /// 16 by 16, with 40 mines
    Intermediate,
    /// 30 by 16, with 99 mines
    Expert,
}

/// All that a player knows.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Field {
    pub columns: usize,
    pub rows: usize,
    pub mines: usize,
    /// Row by row. A square that has been dug has the number of mines around it.
    pub numbers: Vec<Option<u8>>,
}

impl Field {
    pub fn of(level: Level) -> Self {
        let (columns, rows, mines) = [(9, 9, 10), (16, 16, 40), (30, 16, 99)][level as usize];
        Self {
            columns,
            rows,
            mines,
            numbers: vec![None; columns * rows],
        }
    }

    pub fn square(&self, index: usize) -> Square {
        Square::new(index % self.columns, index / self.columns)
    }

    pub fn middle(&self) -> usize {
        self.rows / 2 * self.columns + self.columns / 2
    }

    /// The other squares that are at most `reach` steps away, across or slantwise.
    pub fn around(&self, index: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
        let (Square { x, y }, columns) = (self.square(index), self.columns);
        let across = x.saturating_sub(reach)..(x + reach + 1).min(columns);
        let down = y.saturating_sub(reach)..(y + reach + 1).min(self.rows);
        down.flat_map(move |y| across.clone().map(move |x| y * columns + x))
            .filter(move |&other| other != index)
    }

    /// Digs a safe square, and on from each square that has no mine around it.
    pub fn dig(&mut self, index: usize, is_mine: &[bool]) {
        let mut due = vec![index];
        while let Some(index) = due.pop() {
            if self.numbers[index].is_none() {
                let number = self
                    .around(index, 1)
                    .filter(|&other| is_mine[other])
                    .count();
                self.numbers[index] = Some(number as u8);
                due.extend(self.around(index, 1).filter(|_| number == 0));
            }
        }
    }

    pub fn count_hidden(&self) -> usize {
        self.numbers
            .iter()
            .filter(|number| number.is_none())
            .count()
    }

    pub fn is_clear(&self) -> bool {
        self.count_hidden() == self.mines
    }
}
