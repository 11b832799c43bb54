use serde::{Deserialize, Serialize};

use crate::Square;

/// A rectangle that follows the cursor, and the line that it sends when put down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Brush {
    /// The line, with `{}` where the top-left square goes.
    pub line: String,
    /// What it does, in a word: "fire", "place".
    pub verb: String,
    /// How many columns it covers.
    pub width: usize,
    /// How many rows it covers.
    pub height: usize,
    /// Whether it picks a column. See [`Brush::column`].
    pub picks_column: bool,
    /// Whether it is a square's second action. See [`Brush::second`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_second: bool,
}

impl Brush {
    /// A brush of one square.
    pub fn new(line: impl Into<String>) -> Self {
        Self {
            line: line.into(),
            verb: "play".to_owned(),
            width: 1,
            height: 1,
            picks_column: false,
            is_second: false,
        }
    }

    /// A brush that picks a column whose top square is open. `{}` stands for the column's letter,
    /// which [`Square::parse_column`] reads.
    pub fn column(line: impl Into<String>) -> Self {
        Self {
            picks_column: true,
            ..Self::new(line)
        }
    }

    /// A second action on one square, such as a flag. It has the right button, Space, a long press
    /// and a button of its own, and covers the marks that are [open to it](super::Mark::open_to_second).
    pub fn second(line: impl Into<String>, verb: impl Into<String>) -> Self {
        Self {
            is_second: true,
            ..Self::new(line).verb(verb)
        }
    }

    /// Says what it does, for the list of keys.
    pub fn verb(self, verb: impl Into<String>) -> Self {
        Self {
            verb: verb.into(),
            ..self
        }
    }

    /// Makes it cover several squares.
    pub fn sized(self, width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            ..self
        }
    }

    /// The line that it sends from `at`.
    pub fn line_at(&self, at: Square) -> String {
        let place = if self.picks_column {
            Square::column_name(at.x)
        } else {
            at.to_string()
        };
        self.line.replace("{}", &place)
    }
}
