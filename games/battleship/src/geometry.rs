use std::fmt;
use std::str::FromStr;

use arcade_game::text::quoted;
use arcade_game::{Refusal, Square};
use serde::{Deserialize, Serialize};

/// A board's size, written `10x12`: columns, then rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// How wide it is.
    pub columns: usize,
    /// How high it is.
    pub rows: usize,
}

impl Size {
    /// How many squares it has.
    pub fn area(self) -> usize {
        self.columns * self.rows
    }

    /// Whether all of `berth` is on the board.
    pub fn holds(self, berth: Berth) -> bool {
        berth.right() <= self.columns && berth.bottom() <= self.rows
    }

    pub(crate) fn index(self, square: Square) -> usize {
        square.y * self.columns + square.x
    }

    pub(crate) fn square(self, index: usize) -> Square {
        Square::new(index % self.columns, index / self.columns)
    }

    /// In how many places a rectangle can lie, without turning.
    pub(crate) fn places_for(self, (width, height): (usize, usize)) -> usize {
        (self.columns + 1).saturating_sub(width) * (self.rows + 1).saturating_sub(height)
    }

    pub(crate) fn is_on_rim(self, berth: Berth) -> bool {
        let Square { x, y } = berth.at;
        x == 0 || y == 0 || berth.right() == self.columns || berth.bottom() == self.rows
    }
}

impl FromStr for Size {
    type Err = Refusal;

    /// One number gives a square board.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (number(columns), number(rows)) {
            (Some(columns), Some(rows)) => Ok(Self { columns, rows }),
            _ => Err(format!(
                "{} is not a size. Write columns x rows, as in 10x10.",
                quoted(text)
            )
            .into()),
        }
    }
}

/// Digits as a number. One that is too long to hold is simply very large.
pub(crate) fn number(text: &str) -> Option<usize> {
    let text = text.trim();
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

/// A ship's rectangle, whichever way it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Shape {
    short: usize,
    long: usize,
}

impl Shape {
    /// The shape with these sides, in either order.
    pub fn new(a: usize, b: usize) -> Self {
        Self {
            short: a.min(b),
            long: a.max(b),
        }
    }

    /// The shorter side.
    pub fn short(self) -> usize {
        self.short
    }

    /// The longer side.
    pub fn long(self) -> usize {
        self.long
    }

    /// How many squares it covers.
    pub fn area(self) -> usize {
        self.short.saturating_mul(self.long)
    }

    /// Its width and height lying across, then upright. A square has only the one.
    pub fn turns(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let Self { short, long } = self;
        [(long, short), (short, long)]
            .into_iter()
            .take(if short == long { 1 } else { 2 })
    }
}

impl From<[usize; 2]> for Shape {
    fn from([a, b]: [usize; 2]) -> Self {
        Self::new(a, b)
    }
}

impl From<Shape> for [usize; 2] {
    fn from(shape: Shape) -> Self {
        [shape.short, shape.long]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.short {
            1 => write!(f, "{}", self.long),
            short => write!(f, "{short}x{}", self.long),
        }
    }
}

/// Where a ship lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Berth {
    /// Its top-left square.
    pub at: Square,
    /// How many columns it covers.
    pub width: usize,
    /// How many rows it covers.
    pub height: usize,
}

impl Berth {
    /// The rectangle whose top-left square is `at`.
    pub fn new(at: Square, width: usize, height: usize) -> Self {
        Self { at, width, height }
    }

    pub(crate) fn xy(x: usize, y: usize, (width, height): (usize, usize)) -> Self {
        Self::new(Square::new(x, y), width, height)
    }

    /// Its shape.
    pub fn shape(self) -> Shape {
        Shape::new(self.width, self.height)
    }

    /// Its squares, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let row = move |y| (self.at.x..self.right()).map(move |x| Square::new(x, y));
        (self.at.y..self.bottom()).flat_map(row)
    }

    /// Whether two ships overlap, or touch in a way that `touch` forbids.
    pub fn clashes(self, other: Self, touch: Touch) -> bool {
        let meets = |across: usize, down: usize| {
            self.at.x < other.right() + across
                && other.at.x < self.right() + across
                && self.at.y < other.bottom() + down
                && other.at.y < self.bottom() + down
        };
        match touch {
            Touch::Any => meets(0, 0),
            Touch::Corners => meets(1, 0) || meets(0, 1),
            Touch::None => meets(1, 1),
        }
    }

    /// Rectangles that together cover the ship, and the water that it keeps others out of.
    pub(crate) fn zones(self, touch: Touch, size: Size) -> impl Iterator<Item = Self> {
        let margins: &[(usize, usize)] = match touch {
            Touch::Any => &[(0, 0)],
            Touch::Corners => &[(1, 0), (0, 1)],
            Touch::None => &[(1, 1)],
        };
        margins.iter().map(move |&(across, down)| {
            let (x, y) = (
                self.at.x.saturating_sub(across),
                self.at.y.saturating_sub(down),
            );
            let right = size.columns.min(self.right() + across);
            let bottom = size.rows.min(self.bottom() + down);
            Self::xy(x, y, (right - x, bottom - y))
        })
    }

    /// The first column past it.
    pub(crate) fn right(self) -> usize {
        self.at.x.saturating_add(self.width)
    }

    /// The first row past it.
    pub(crate) fn bottom(self) -> usize {
        self.at.y.saturating_add(self.height)
    }

    /// Its mirror image in the board's diagonal.
    pub(crate) fn transposed(self) -> Self {
        Self::xy(self.at.y, self.at.x, (self.height, self.width))
    }
}

/// How close two ships may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Touch {
    /// Ships may touch anywhere
    Any,
    /// Ships may touch only corner to corner
    Corners,
    /// Ships may not touch at all
    None,
}

impl Touch {
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Any => "Ships may touch.",
            Self::Corners => "Ships may touch only corner to corner.",
            Self::None => "Ships may not touch.",
        }
    }
}
