//! What laying a screen out keeps track of.

use arcade_game::Square;

use crate::tui::theme::Theme;

/// What the player is pointing at. It belongs to the front end, and not to the game.
#[derive(Clone, Default)]
pub struct Pointer {
    /// On the grid that has brushes.
    pub cursor: Square,
    pub brush: usize,
    /// Among all of the screen's choices.
    pub choice: Option<usize>,
    /// How many choices stand in a row, where that one is.
    pub choices_in_a_row: usize,
    /// The top-left square that each grid shows.
    pub origins: Vec<Square>,
    /// The squares to scroll to at the next drawing, by grid.
    pub follow: Vec<Option<Square>>,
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
}
