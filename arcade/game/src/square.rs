use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::text::quoted;

/// What people put between a square's column and its row.
const SEPARATORS: [char; 7] = [' ', ',', ';', ':', '.', '-', '/'];

/// A square of a grid, written `b7`: column letters from the left, then the row from the top.
///
/// ```
/// # use arcade_game::Square;
/// assert_eq!("aa10".parse(), Ok(Square::new(26, 9)));
/// assert!(["B,9", "9b", "9 - b"].iter().all(|it| it.parse() == Ok(Square::new(1, 8))));
/// assert_eq!(Square::new(1, 6).to_string(), "b7");
/// assert_eq!(Square::parse_column("c", 7), Ok(2));
/// assert!(Square::parse_column("h", 7).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Square {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0.
    pub y: usize,
}

impl Square {
    /// The square in column `x` and row `y`, both counted from 0.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The letters of column `x`: `a` to `z`, then `aa`, `ab` and so on.
    pub fn column_name(x: usize) -> String {
        let mut name = if x < 26 {
            String::new()
        } else {
            Self::column_name(x / 26 - 1)
        };
        name.push(char::from(b'a' + (x % 26) as u8));
        name
    }

    /// Reads a column's letters or its number from 1, and refuses a column that a board `columns` wide lacks.
    pub fn parse_column(text: &str, columns: usize) -> Result<usize, Refusal> {
        let is_named = |&x: &usize| {
            Self::column_name(x).eq_ignore_ascii_case(text) || (x + 1).to_string() == text
        };
        (0..columns).find(is_named).ok_or_else(|| {
            let last = Self::column_name(columns.saturating_sub(1));
            Refusal::invalid(format_args!(
                "{} is not a column. Type a to {last}.",
                quoted(text)
            ))
        })
    }

    /// The square's index in a board that is stored row by row. Refuses one that is off it.
    pub fn index_in(self, columns: usize, rows: usize) -> Result<usize, Refusal> {
        if self.x < columns && self.y < rows {
            return Ok(self.y * columns + self.x);
        }
        let corner = Self::new(columns.saturating_sub(1), rows.saturating_sub(1));
        Err(format!("{self} is off the board, which runs from a1 to {corner}.").into())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.x), self.y + 1)
    }
}

impl FromStr for Square {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let (letters, digits) = match text.trim_start_matches(is_letter) {
            digits if digits.len() < text.len() => (
                &text[..text.len() - digits.len()],
                digits.trim_start_matches(SEPARATORS),
            ),
            _ => {
                let digits = text.trim_end_matches(is_letter);
                (&text[digits.len()..], digits.trim_end_matches(SEPARATORS))
            }
        };
        let letters = letters.to_ascii_lowercase();
        let column = letters.bytes().try_fold(0_u16, |column, letter| {
            column
                .checked_mul(26)?
                .checked_add(u16::from(letter - b'a') + 1)
        });
        match (column, digits.parse::<u16>()) {
            (Some(x @ 1..), Ok(y @ 1..)) if !digits.starts_with('+') => {
                Ok(Self::new(usize::from(x - 1), usize::from(y - 1)))
            }
            _ => Err(Refusal::invalid(format_args!(
                "{} is not a square. Type a column and a row, such as b2.",
                quoted(text)
            ))),
        }
    }
}

impl From<Square> for String {
    fn from(square: Square) -> Self {
        square.to_string()
    }
}

impl TryFrom<String> for Square {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}
