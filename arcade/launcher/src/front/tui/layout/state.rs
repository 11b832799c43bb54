//! What laying a screen out keeps track of.

use arcade_game::Square;
use arcade_game::screen::{Brush, Grid};

use crate::front::tui::picking::Picked;
use crate::front::tui::theme::Theme;

/// What the player is pointing at. It belongs to the front end, and not to the game.
#[derive(Clone, Default)]
pub struct Pointer {
    /// On the grid that can be played on.
    pub cursor: Square,
    /// Whether that grid's columns, and its rows, were last drawn in reverse order.
    pub flips: (bool, bool),
    /// The last zoom, with the room and the number of grids that it was for.
    pub zoom: ([usize; 3], usize),
    pub turns: usize,
    pub picked: Picked,
    /// Among all of the screen's choices.
    pub choice: Option<usize>,
    /// How many choices stand in a row, where that one is.
    pub choices_in_a_row: usize,
    /// The top-left square that each grid shows.
    pub origins: Vec<Square>,
    /// The squares to scroll to at the next drawing, by grid.
    pub follow: Vec<Option<Square>>,
}

impl Pointer {
    /// The one that Enter puts down.
    pub fn brush<'a>(&self, grid: &'a Grid) -> Option<&'a Brush> {
        let brushes = first_brushes(grid);
        brushes.get(self.turns % brushes.len().max(1)).copied()
    }

    /// Whether Enter would pick the square under the cursor, and not put a brush down.
    pub fn would_pick(&self, grid: &Grid) -> bool {
        !self.picked.is_empty() || self.picked.next(grid).contains(&self.cursor)
    }
}

pub fn first_brushes(grid: &Grid) -> Vec<&Brush> {
    grid.brushes
        .iter()
        .filter(|brush| !brush.is_second)
        .collect()
}

pub fn second_brush(grid: &Grid) -> Option<&Brush> {
    grid.brushes.iter().find(|brush| brush.is_second)
}

#[derive(Clone)]
pub struct Layout {
    pub theme: Theme,
    pub zoom: (usize, usize),
    /// The most rows that a grid or a set of choices may take.
    pub height: usize,
    pub pointer: Pointer,
    pub grids: usize,
    pub choices: usize,
    /// Whether anything had to scroll or move down a row.
    pub is_cramped: bool,
    /// Whether this drawing is kept even then.
    pub may_scroll: bool,
}

impl Layout {
    pub fn new(theme: Theme, zoom: (usize, usize), height: usize, pointer: Pointer) -> Self {
        Self {
            theme,
            zoom,
            height,
            pointer,
            grids: 0,
            choices: 0,
            is_cramped: false,
            may_scroll: false,
        }
    }
}
