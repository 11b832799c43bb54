//! What a game shows, described once for every front end.
//!
//! Widgets carry meaning, not looks: a [`Tone`] says that something is a hit or belongs to the
//! opponent, and the terminal and the web page each choose how that appears. A [`Choice`] or a
//! [`Brush`] holds the line that it sends, so a click and a typed line are the same move.
//!
//! Aim for 78 columns and 14 rows. The arcade adds the header, a log of recent news and the keys.

mod brush;
mod cards;
mod dice;
mod drawing;
mod grid;
mod keypad;
mod mark;
mod plain;
mod players;
mod text;
mod widgets;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Square;

pub use brush::Brush;
pub use cards::{Card, Cards};
pub use dice::Dice;
pub use drawing::Drawing;
pub use grid::{Grid, Outline, Route};
pub use keypad::{Key, Keypad, Press, Role};
pub use mark::Mark;
pub use players::{Players, Sitter};
pub use text::{Text, Tone};
pub use widgets::{Banner, Choice, Choices, Group, List, Meter, Picture, Widget};

/// A position, as widgets from top to bottom.
///
/// ```
/// # use arcade_game::screen::{Choice, Choices, Screen};
/// let screen = Screen::new("Heads or tails?")
///     .status("Toss 3")
///     .with("You have called 2 right.")
///     .with(Choices::new(["heads", "tails"].map(Choice::new)));
/// assert_eq!(screen.lines(), ["heads", "tails"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Screen {
    /// What the player should do now.
    pub prompt: String,
    /// The match's progress in a few words, for the header and the list of saves.
    pub status: String,
    /// The body.
    pub widgets: Vec<Widget>,
    /// Whether it has to stay for a while. See [`Screen::lingering`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lingers: bool,
}

/// The whole body, as `!show` prints it.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&plain::text_of(&self.widgets, &self.legend(), |_| true))
    }
}

impl Screen {
    /// An empty screen with a prompt, which an awaited player sees.
    pub fn new(prompt: impl Into<String>) -> Self {
        Self {
            prompt: prompt.into(),
            ..Self::default()
        }
    }

    /// Sets the progress, such as "Turn 9".
    pub fn status(self, status: impl Into<String>) -> Self {
        Self {
            status: status.into(),
            ..self
        }
    }

    /// Says whether it shows something that has to be read before the next move takes it away, such
    /// as a finished trick. At a table it then stays for two seconds.
    pub fn lingering(self, lingers: bool) -> Self {
        Self { lingers, ..self }
    }

    /// Adds a widget below the others.
    pub fn with(mut self, widget: impl Into<Widget>) -> Self {
        self.widgets.push(widget.into());
        self
    }

    /// Every widget but the groups, in reading order.
    pub fn leaves(&self) -> Vec<&Widget> {
        fn collect<'a>(widgets: &'a [Widget], leaves: &mut Vec<&'a Widget>) {
            for widget in widgets {
                match widget {
                    Widget::Group(group) => collect(&group.widgets, leaves),
                    leaf => leaves.push(leaf),
                }
            }
        }
        let mut leaves = Vec::new();
        collect(&self.widgets, &mut leaves);
        leaves
    }

    /// Every choice that isn't frozen, in reading order.
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.leaves().into_iter().flat_map(|widget| match widget {
            Widget::Choices(choices) if !choices.frozen => choices.items.as_slice(),
            _ => &[],
        })
    }

    /// Every grid, in reading order.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.leaves().into_iter().filter_map(|widget| match widget {
            Widget::Grid(grid) => Some(grid),
            _ => None,
        })
    }

    /// The grids and pictures alone, as plain mode prints them after a move.
    pub fn drawings(&self) -> String {
        let is_drawing = |widget: &Widget| matches!(widget, Widget::Grid(_) | Widget::Picture(_));
        plain::text_of(&self.widgets, &self.legend(), is_drawing)
    }

    /// The symbols that the grids explain, each once.
    pub fn legend(&self) -> Vec<&Mark> {
        let mut marks: Vec<&Mark> = Vec::new();
        for mark in self.grids().flat_map(|grid| &grid.legend) {
            let is_same = |known: &&Mark| match (&known.face, &mark.face) {
                (None, None) => known.symbol == mark.symbol,
                _ => (known.shown(), &known.meaning) == (mark.shown(), &mark.meaning),
            };
            if mark.explained && !mark.stands_in && !marks.iter().any(is_same) {
                marks.push(mark);
            }
        }
        marks
    }

    /// Every whole line that a key or a click could send.
    pub fn lines(&self) -> Vec<String> {
        let whole = self
            .choices()
            .filter(|choice| choice.enabled && !choice.partial);
        let chosen = whole.map(|choice| choice.line.clone());
        chosen.chain(self.grids().flat_map(Grid::lines)).collect()
    }

    /// Points the squares out on its first board.
    pub(crate) fn suggesting(mut self, squares: &[Square]) -> Self {
        fn first_grid(widgets: &mut [Widget]) -> Option<&mut Grid> {
            widgets.iter_mut().find_map(|widget| match widget {
                Widget::Grid(grid) => Some(grid),
                Widget::Group(group) => first_grid(&mut group.widgets),
                _ => None,
            })
        }
        if let Some(grid) = first_grid(&mut self.widgets) {
            grid.suggested = squares.to_vec();
        }
        self
    }

    /// The same picture with nothing to press, under another prompt.
    pub fn frozen(mut self, prompt: impl Into<String>) -> Self {
        fn freeze(widget: &mut Widget) {
            match widget {
                Widget::Group(group) => group.widgets.iter_mut().for_each(freeze),
                Widget::Grid(grid) => {
                    grid.brushes.clear();
                    grid.routes.clear();
                }
                Widget::Choices(choices) => choices.frozen = true,
                _ => {}
            }
        }
        self.widgets.iter_mut().for_each(freeze);
        Self {
            prompt: prompt.into(),
            ..self
        }
    }
}
