use serde::{Deserialize, Serialize};

use super::{Drawing, Tone};

/// What one symbol of a [`Grid`](super::Grid) means.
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
    /// Whether a [second](super::Brush::second) brush may.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub open_to_second: bool,
    /// Whether its tone fills the whole square. See [`Mark::filled`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_filled: bool,
    /// What is shown in place of the symbol.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub face: Option<String>,
    /// Whether it is explained only for a client that shows the symbol, and not the face.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stands_in: bool,
    /// What the page shows in place of both, unless it is empty.
    #[serde(default, skip_serializing_if = "Drawing::is_empty")]
    pub drawing: Drawing,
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
            open_to_second: false,
            is_filled: false,
            face: None,
            stands_in: false,
            drawing: Drawing::default(),
        }
    }

    /// A few characters, such as `2048`, for a square of [`Grid::of`](super::Grid::of).
    pub fn text(face: impl Into<String>, tone: Tone) -> Self {
        Self {
            face: Some(face.into()),
            ..Self::new('?', tone)
        }
    }

    /// Gives the page a drawing to show in place of the characters.
    pub fn drawn(self, drawing: impl Into<Drawing>) -> Self {
        Self {
            drawing: drawing.into(),
            ..self
        }
    }

    /// Fills the square with its tone, as a tile or a block. A [text](Self::text) stands on that. A
    /// plain symbol shows only where there is no colour.
    pub fn filled(self) -> Self {
        Self {
            is_filled: true,
            ..self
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

    /// Lets a [second](super::Brush::second) brush cover it.
    pub fn open_to_second(self) -> Self {
        Self {
            open_to_second: true,
            ..self
        }
    }

    /// Its face, or else its symbol.
    pub fn shown(&self) -> String {
        self.face.clone().unwrap_or_else(|| self.symbol.into())
    }

    /// The same look, under another symbol.
    pub(super) fn under(mut self, symbol: char) -> Self {
        let shown = self.shown();
        if shown != symbol.to_string() {
            self.stands_in = !std::mem::replace(&mut self.explained, true);
            if self.meaning.is_empty() {
                self.meaning.clone_from(&shown);
            }
            self.face = Some(shown);
        }
        Self { symbol, ..self }
    }
}
