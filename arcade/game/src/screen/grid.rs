use serde::{Deserialize, Serialize};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Brush, Mark, Tone};
use crate::{Seat, Square, Viewer};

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
    /// What a click does. The player cycles through them.
    pub brushes: Vec<Brush>,
    /// Pieces that span several squares, for front ends that can draw them.
    pub outlines: Vec<Outline>,
    /// The moves that are a piece and its target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub routes: Vec<Route>,
    /// Whether its squares are light and dark in turn, from a light one at the top left.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_chequered: bool,
    /// Whether it is best shown from the other side, with `a1` at the bottom right.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_turned: bool,
    /// Whether its rows count upward, so that `a1` is at the bottom left.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_upward: bool,
    /// What stands above the columns and beside the rows, in place of letters and numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<[Vec<String>; 2]>,
    /// Where each piece of the latest move has come from, and where it is now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slides: Vec<[Square; 2]>,
    /// The squares of the move that a review would have played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggested: Vec<Square>,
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
            routes: Vec::new(),
            is_chequered: false,
            is_turned: false,
            is_upward: false,
            labels: None,
            slides: Vec::new(),
            suggested: Vec::new(),
        }
    }

    /// A board on which each square has a mark of its own. So one letter can have two tones, be
    /// open here and not there, or be a [whole number](Mark::text).
    ///
    /// ```
    /// # use arcade_game::screen::{Grid, Mark, Tone};
    /// let tiles = Grid::of(2, 1, |square| Mark::text(["2048", "2"][square.x], Tone::Mine));
    /// let shown = |x| tiles.mark_at(arcade_game::Square::new(x, 0)).unwrap().shown();
    /// assert_eq!([shown(0), shown(1)], ["2048", "2"]);
    /// ```
    pub fn of(columns: usize, rows: usize, mark: impl Fn(Square) -> Mark) -> Self {
        // Each kind of square still gets a symbol, which is all that release 1's clients draw.
        let (mut grid, mut kinds) = (Self::new(0, rows, |_| ' '), Vec::new());
        for (y, row) in grid.rows.iter_mut().enumerate() {
            for mark in (0..columns).map(|x| mark(Square::new(x, y))) {
                let kind = kinds
                    .iter()
                    .position(|kind| *kind == mark)
                    .unwrap_or(kinds.len());
                if kind == kinds.len() {
                    let symbol = free_symbol(&mark.shown(), &grid.legend);
                    grid.legend.push(mark.clone().under(symbol));
                    kinds.push(mark);
                }
                row.push(grid.legend[kind].symbol);
            }
        }
        grid
    }

    /// Makes its squares light and dark in turn.
    pub fn chequered(self) -> Self {
        Self {
            is_chequered: true,
            ..self
        }
    }

    /// Shows it from the viewer's side, where the first seat sits at the bottom. Squares keep their names.
    pub fn facing(self, viewer: &Viewer) -> Self {
        Self {
            is_turned: viewer.tone(Seat::Second) == Tone::Mine,
            ..self
        }
    }

    /// Puts the first row at the bottom, so that `a1` is at the bottom left, as in chess.
    pub fn upward(self) -> Self {
        Self {
            is_upward: true,
            ..self
        }
    }

    /// Shows these beside the board, in place of the letters and the numbers. A click still sends a
    /// square's usual name.
    pub fn labelled(
        self,
        columns: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let columns = columns.into_iter().map(|label| label.to_string()).collect();
        let rows = rows.into_iter().map(|label| label.to_string()).collect();
        Self {
            labels: Some([columns, rows]),
            ..self
        }
    }

    /// Shows no letters and no numbers, for a board whose squares nobody types.
    pub fn unlabelled(self) -> Self {
        Self {
            labels: Some(Default::default()),
            ..self
        }
    }

    /// Has the page slide the piece on `to` there. One that stays where it is pops up.
    pub fn slide(mut self, from: Square, to: Square) -> Self {
        self.slides.push([from, to]);
        self
    }

    /// What stands above column `x`.
    pub fn column_label(&self, x: usize) -> String {
        self.label(0, x).unwrap_or_else(|| Square::column_name(x))
    }

    /// What stands beside row `y`.
    pub fn row_label(&self, y: usize) -> String {
        self.label(1, y).unwrap_or_else(|| (y + 1).to_string())
    }

    /// Whether anything stands above its columns.
    pub fn has_column_labels(&self) -> bool {
        self.labels
            .as_ref()
            .is_none_or(|[columns, _]| !columns.is_empty())
    }

    /// Whether the columns, and whether the rows, are drawn in reverse order.
    pub fn flips(&self) -> (bool, bool) {
        (self.is_turned, self.is_turned != self.is_upward)
    }

    /// On the full screen: the columns that the rows' labels take, and the fewest for one square.
    #[doc(hidden)]
    pub fn least_widths(&self) -> (usize, usize) {
        let widest =
            |labels: Vec<String>| labels.iter().map(|label| label.width()).max().unwrap_or(0);
        let margin = match widest((0..self.rows.len()).map(|y| self.row_label(y)).collect()) {
            0 => 0,
            label => label.max(2),
        };
        // Of the usual letters, which anyone can fill in, some may be left out.
        let heading = self
            .labels
            .clone()
            .map_or(1, |[columns, _]| widest(columns));
        // A wide face needs room for the cursor's brackets, and each label a space before it.
        let face = match self.widest_face() {
            1 => 2,
            face => face + 2,
        };
        (margin, face.max(heading + 1))
    }

    fn label(&self, axis: usize, index: usize) -> Option<String> {
        Some(
            self.labels.as_ref()?[axis]
                .get(index)
                .cloned()
                .unwrap_or_default(),
        )
    }

    /// Offers a move that is a piece and then its target, or several targets in a row. The front
    /// end keeps the selection, and sends `line` once the squares that are picked leave no doubt.
    /// Where several routes have the same squares, as in a promotion, it asks which line is meant.
    pub fn route(
        mut self,
        squares: impl IntoIterator<Item = Square>,
        line: impl Into<String>,
    ) -> Self {
        self.routes.push(Route {
            squares: squares.into_iter().collect(),
            line: line.into(),
        });
        self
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

    /// The legend's entry for a square.
    pub fn mark_at(&self, square: Square) -> Option<&Mark> {
        self.mark_of(self.rows.get(square.y)?.chars().nth(square.x)?)
    }

    /// How many columns of a terminal the widest square's face takes.
    pub fn widest_face(&self) -> usize {
        let faces = self.legend.iter().filter_map(|mark| mark.face.as_deref());
        faces.map(UnicodeWidthStr::width).fold(1, usize::max)
    }

    /// Whether a click can do anything.
    pub fn is_playable(&self) -> bool {
        !self.brushes.is_empty() || !self.routes.is_empty()
    }

    /// Whether `brush`, with its top-left square on `at`, covers open squares only.
    pub fn accepts(&self, brush: &Brush, at: Square) -> bool {
        if brush.picks_column && at.y > 0 {
            return false;
        }
        let takes = |mark: &Mark| {
            if brush.is_second {
                mark.open_to_second
            } else {
                mark.open
            }
        };
        let is_open = |symbol| self.mark_of(symbol).is_some_and(takes);
        let has_room = |row: &String| {
            let covered = row.chars().skip(at.x).take(brush.width);
            covered.take_while(|&symbol| is_open(symbol)).count() == brush.width
        };
        let rows = self.rows.iter().skip(at.y).take(brush.height);
        rows.take_while(|row| has_room(row)).count() == brush.height
    }

    /// The squares that a player picks to send `line`.
    pub(crate) fn squares_of(&self, line: &str) -> Vec<Square> {
        if let Some(route) = self.routes.iter().find(|route| route.line == line) {
            return route.squares.clone();
        }
        let squares =
            (0..self.rows.len()).flat_map(|y| (0..self.columns()).map(move |x| Square::new(x, y)));
        let sends = |&at: &Square| {
            let is_open = self
                .mark_at(at)
                .is_some_and(|mark| mark.open || mark.open_to_second);
            is_open && self.brushes.iter().any(|brush| brush.line_at(at) == line)
        };
        squares.filter(sends).collect()
    }

    /// Every line that a click could send.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.routes.iter().map(|route| route.line.clone()).collect();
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

/// A move that is picked square by square. See [`Grid::route`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// The piece, and then each square that it goes to.
    pub squares: Vec<Square>,
    /// What it sends.
    pub line: String,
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

/// A character of one column that no mark has yet, as like `shown` as there is one.
fn free_symbol(shown: &str, legend: &[Mark]) -> char {
    let initial = shown.trim().chars().next().unwrap_or(' ');
    let alike = [initial]
        .into_iter()
        .chain(initial.to_uppercase())
        .chain(initial.to_lowercase());
    let is_free = |&symbol: &char| {
        symbol.width() == Some(1) && legend.iter().all(|mark| mark.symbol != symbol)
    };
    let others = ('a'..='z').chain('A'..='Z').chain('À'..=char::MAX);
    alike.chain(others).find(is_free).unwrap_or('?')
}
