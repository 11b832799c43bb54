use serde::{Deserialize, Serialize};

use super::Tone;
use crate::Square;

/// A board: rows of symbols, with a legend that says what each means.
///
/// Front ends add the column letters and row numbers, the cursor and scrolling.
///
/// ```
/// # use arcade_game::screen::{Brush, Grid, Mark, Tone};
/// let board = Grid::new(2, 1, |square| ['X', '.'][square.x])
///     .mark(Mark::new('X', Tone::Mine))
///     .mark(Mark::new('.', Tone::Faint).open())
///     .brush(Brush::new("take {}"));
/// assert_eq!(board.lines(), ["take b1"]);
///
/// let rack = Grid::new(3, 2, |square| ['.', 'X', '.'][square.x])
///     .mark(Mark::new('.', Tone::Faint).open())
///     .brush(Brush::column("{}"));
/// assert_eq!(rack.lines(), ["a", "c"]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grid {
    /// The heading.
    pub title: String,
    /// One character for each square. Each must be one column wide in a terminal.
    pub rows: Vec<String>,
    /// What the symbols mean.
    pub legend: Vec<Mark>,
    /// The square of the latest move.
    pub last: Option<Square>,
    /// A square to draw attention to. The cursor jumps there when it changes.
    pub focus: Option<Square>,
    /// What a click does. The player cycles through them. Without any, the grid is only shown.
    pub brushes: Vec<Brush>,
    /// Pieces that span several squares, for front ends that can draw them.
    pub outlines: Vec<Outline>,
}

impl Grid {
    /// A board that shows `symbol(square)` on each square.
    pub fn new(columns: usize, rows: usize, symbol: impl Fn(Square) -> char) -> Self {
        let row = |y| (0..columns).map(|x| symbol(Square::new(x, y))).collect();
        Self {
            title: String::new(),
            rows: (0..rows).map(row).collect(),
            legend: Vec::new(),
            last: None,
            focus: None,
            brushes: Vec::new(),
            outlines: Vec::new(),
        }
    }

    /// Sets the heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// Adds a symbol to the legend.
    pub fn mark(mut self, mark: Mark) -> Self {
        self.legend.push(mark);
        self
    }

    /// Marks the latest move.
    pub fn last(self, last: Option<Square>) -> Self {
        Self { last, ..self }
    }

    /// Sends the cursor to a square.
    pub fn focus(self, focus: Option<Square>) -> Self {
        Self { focus, ..self }
    }

    /// Adds something that a click can do.
    pub fn brush(mut self, brush: Brush) -> Self {
        self.brushes.push(brush);
        self
    }

    /// Outlines a piece whose top-left square is `at`.
    pub fn outline(mut self, at: Square, width: usize, height: usize, tone: Tone) -> Self {
        self.outlines.push(Outline {
            at,
            width,
            height,
            tone,
        });
        self
    }

    /// The place nearest to `square` at which `brush` stays on the board.
    pub fn nearest_place(&self, brush: &Brush, square: Square) -> Square {
        let x = square.x.min(self.columns().saturating_sub(brush.width));
        let y = square.y.min(self.rows.len().saturating_sub(brush.height));
        Square::new(x, if brush.picks_column { 0 } else { y })
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| row.chars().count())
    }

    /// The legend's entry for `symbol`.
    pub fn mark_of(&self, symbol: char) -> Option<&Mark> {
        self.legend.iter().find(|mark| mark.symbol == symbol)
    }

    /// Whether `brush`, with its top-left square on `at`, covers open squares only.
    pub fn accepts(&self, brush: &Brush, at: Square) -> bool {
        if brush.picks_column && at.y > 0 {
            return false;
        }
        let is_open = |symbol| self.mark_of(symbol).is_some_and(|mark| mark.open);
        let has_room = |row: &String| {
            let covered = row.chars().skip(at.x).take(brush.width);
            covered.take_while(|&symbol| is_open(symbol)).count() == brush.width
        };
        let rows = self.rows.iter().skip(at.y).take(brush.height);
        rows.take_while(|row| has_room(row)).count() == brush.height
    }

    /// Every line that a click could send.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for brush in &self.brushes {
            for y in 0..self.rows.len() {
                let squares = (0..self.columns()).map(|x| Square::new(x, y));
                let accepted = squares.filter(|&at| self.accepts(brush, at));
                lines.extend(accepted.map(|at| brush.line_at(at)));
            }
        }
        lines
    }
}

/// What one symbol of a [`Grid`] means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// The character in the grid's rows.
    pub symbol: char,
    /// How it should look.
    pub tone: Tone,
    /// A word or two for screen readers and the legend.
    pub meaning: String,
    /// Whether the legend below the boards explains it.
    pub explained: bool,
    /// Whether a brush may cover it.
    pub open: bool,
}

impl Mark {
    /// A symbol that needs no explaining and can't be played on.
    pub fn new(symbol: char, tone: Tone) -> Self {
        Self {
            symbol,
            tone,
            meaning: String::new(),
            explained: false,
            open: false,
        }
    }

    /// Names it for screen readers.
    pub fn named(self, meaning: impl Into<String>) -> Self {
        Self {
            meaning: meaning.into(),
            ..self
        }
    }

    /// Names it, and explains it below the boards.
    pub fn meaning(self, meaning: impl Into<String>) -> Self {
        Self {
            explained: true,
            ..self.named(meaning)
        }
    }

    /// Lets a brush cover it.
    pub fn open(self) -> Self {
        Self { open: true, ..self }
    }
}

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

/// A piece that spans several squares of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outline {
    /// Its top-left square.
    pub at: Square,
    /// How many columns it covers.
    pub width: usize,
    /// How many rows it covers.
    pub height: usize,
    /// What it means.
    pub tone: Tone,
}
