//! The rulebook.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::piece::{Piece, Shape};

pub const COLUMNS: usize = 10;
pub const ROWS: usize = 20;
/// How many of the next pieces are shown.
pub const PREVIEW: usize = 3;
/// The milliseconds that a piece takes to fall by a row, at each level.
pub const GRAVITY: [u64; 15] = [
    800, 650, 520, 410, 320, 250, 190, 145, 110, 85, 65, 50, 40, 32, 25,
];
const LINES_A_LEVEL: u32 = 10;
/// For one to four lines at once, times the level.
const LINE_SCORES: [u64; 5] = [0, 100, 300, 500, 800];
/// A piece that has landed locks after a whole such time without a move.
const LOCK_DELAY: Duration = Duration::from_millis(250);
/// So that nobody can put that off for good.
const MOST_REPRIEVES: u8 = 12;

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    Left,
    Right,
    Turn,
    Back,
    Down,
    Drop,
    Hold,
}

/// A position.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Blocks {
    /// The rows from the top.
    pub well: [[Option<Shape>; COLUMNS]; ROWS],
    /// There is none before the first bag.
    pub piece: Option<Piece>,
    pub queue: VecDeque<Shape>,
    pub held: Option<Shape>,
    pub first_level: u32,
    pub lines: u32,
    pub score: u64,
    /// How many lines the last event has cleared.
    pub cleared: usize,
    pub is_full: bool,
    /// These three are about the present piece.
    pub has_held: bool,
    has_moved: bool,
    reprieves: u8,
}

impl Blocks {
    pub fn at_level(first_level: u32) -> Self {
        Self {
            first_level,
            ..Self::default()
        }
    }

    pub fn level(&self) -> u32 {
        self.first_level.max(1 + self.lines / LINES_A_LEVEL)
    }

    pub fn time_to_fall(&self) -> Duration {
        match self.piece {
            Some(piece) if piece == self.landed(piece) => LOCK_DELAY,
            _ => Duration::from_millis(GRAVITY[(self.level() as usize).min(GRAVITY.len()) - 1]),
        }
    }

    pub fn add_bag(&mut self, bag: &[Shape]) {
        self.queue.extend(bag);
        if self.piece.is_none() {
            self.enter(None);
        }
    }

    /// Where a piece would come to rest.
    pub fn landed(&self, piece: Piece) -> Piece {
        let falling = std::iter::successors(Some(piece), |piece| Some(piece.shifted((0, 1))));
        falling
            .take_while(|&piece| self.fits(piece))
            .last()
            .unwrap_or(piece)
    }

    /// Returns whether the key has done anything.
    pub fn press(&mut self, key: Key) -> bool {
        let Some(piece) = self.piece else {
            return false;
        };
        self.cleared = 0;
        match key {
            Key::Left => self.move_to([piece.shifted((-1, 0))]),
            Key::Right => self.move_to([piece.shifted((1, 0))]),
            Key::Turn | Key::Back => self.move_to(piece.turned(key == Key::Turn)),
            Key::Down => {
                let has_fallen = self.move_to([piece.shifted((0, 1))]);
                self.score += u64::from(has_fallen);
                has_fallen
            }
            Key::Drop => {
                while self
                    .piece
                    .is_some_and(|piece| self.move_to([piece.shifted((0, 1))]))
                {
                    self.score += 2;
                }
                self.lock();
                true
            }
            Key::Hold if self.has_held => false,
            Key::Hold => {
                let shape = self.held.replace(piece.shape);
                self.enter(shape);
                self.has_held = true;
                true
            }
        }
    }

    pub fn fall(&mut self) {
        self.cleared = 0;
        if self
            .piece
            .is_some_and(|piece| self.move_to([piece.shifted((0, 1))]))
        {
            return;
        }
        if std::mem::take(&mut self.has_moved) && self.reprieves < MOST_REPRIEVES {
            self.reprieves += 1;
        } else {
            self.lock();
        }
    }

    fn fits(&self, piece: Piece) -> bool {
        piece.blocks().into_iter().all(|(x, y)| {
            let is_inside = (0..COLUMNS as i8).contains(&x) && y < ROWS as i8;
            is_inside && (y < 0 || self.well[y as usize][x as usize].is_none())
        })
    }

    /// Takes the first place that fits. Returns whether there was one.
    fn move_to(&mut self, places: impl IntoIterator<Item = Piece>) -> bool {
        let place = places.into_iter().find(|&place| self.fits(place));
        self.piece = place.or(self.piece);
        self.has_moved |= place.is_some();
        place.is_some()
    }

    fn lock(&mut self) {
        let Some(piece) = self.piece.take() else {
            return;
        };
        for (x, y) in piece.blocks() {
            match usize::try_from(y) {
                Ok(y) => self.well[y][x as usize] = Some(piece.shape),
                Err(_) => self.is_full = true,
            }
        }
        for y in 0..ROWS {
            if self.well[y].iter().all(Option::is_some) {
                self.well[y] = Default::default();
                self.well[..=y].rotate_right(1);
                self.cleared += 1;
            }
        }
        self.score += LINE_SCORES[self.cleared] * u64::from(self.level());
        self.lines += self.cleared as u32;
        self.has_held = false;
        self.enter(None);
    }

    /// Brings this shape in, or else the next one.
    fn enter(&mut self, shape: Option<Shape>) {
        self.piece = shape
            .or_else(|| self.queue.pop_front())
            .map(Piece::entering);
        self.is_full |= self.piece.is_some_and(|piece| !self.fits(piece));
        self.has_moved = false;
        self.reprieves = 0;
    }
}
