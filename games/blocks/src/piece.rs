//! The seven shapes, and how they turn.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

/// A column and a row. The rows above the well are below 0.
pub type Place = (i8, i8);

/// Where a piece tries to go if it can't turn on the spot, for a turn to the right from each of its
/// four positions. These are the kicks of the Super Rotation System, with rows that count downward.
const KICKS: [[Place; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
];
const KICKS_OF_I: [[Place; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub shape: Shape,
    /// Quarter turns to the right, from 0 to 3.
    turns: usize,
    /// The top left of the square in which it turns.
    corner: Place,
}

impl Shape {
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::J,
        Self::L,
        Self::O,
        Self::S,
        Self::T,
        Self::Z,
    ];

    pub fn letter(self) -> char {
        char::from(b"IJLOSTZ"[self as usize])
    }

    /// Its blocks as it lies flat, and the side of the square in which it turns.
    pub fn blocks(self) -> ([Place; 4], i8) {
        match self {
            Self::I => ([(0, 1), (1, 1), (2, 1), (3, 1)], 4),
            Self::J => ([(0, 0), (0, 1), (1, 1), (2, 1)], 3),
            Self::L => ([(2, 0), (0, 1), (1, 1), (2, 1)], 3),
            Self::O => ([(0, 0), (1, 0), (0, 1), (1, 1)], 2),
            Self::S => ([(1, 0), (2, 0), (0, 1), (1, 1)], 3),
            Self::T => ([(1, 0), (0, 1), (1, 1), (2, 1)], 3),
            Self::Z => ([(0, 0), (1, 0), (1, 1), (2, 1)], 3),
        }
    }
}

impl Piece {
    /// In the middle of the top rows.
    pub fn entering(shape: Shape) -> Self {
        let corner = match shape {
            Shape::I => (3, -1),
            Shape::O => (4, 0),
            _ => (3, 0),
        };
        Self {
            shape,
            turns: 0,
            corner,
        }
    }

    pub fn blocks(self) -> [Place; 4] {
        let (blocks, side) = self.shape.blocks();
        blocks.map(|block| {
            let (x, y) = (0..self.turns).fold(block, |(x, y), _| (side - 1 - y, x));
            (self.corner.0 + x, self.corner.1 + y)
        })
    }

    pub fn shifted(self, (across, down): Place) -> Self {
        Self {
            corner: (self.corner.0 + across, self.corner.1 + down),
            ..self
        }
    }

    /// The places that a quarter turn tries, in order. A turn to the left undoes one to the right.
    pub fn turned(self, to_the_right: bool) -> [Self; 5] {
        let kicks = if self.shape == Shape::I {
            KICKS_OF_I
        } else {
            KICKS
        };
        let turned = Self {
            turns: (self.turns + if to_the_right { 1 } else { 3 }) % 4,
            ..self
        };
        match to_the_right {
            true => kicks[self.turns].map(|kick| turned.shifted(kick)),
            false => kicks[turned.turns].map(|(across, down)| turned.shifted((-across, -down))),
        }
    }
}
