use serde::{Deserialize, Serialize};

use super::{Cards, Tone};
use crate::{Seat, Viewer};

/// The players around a table, with whose turn it is and what lies before each.
///
/// ```
/// # use arcade_game::screen::{Players, Screen};
/// # use arcade_game::{Player, Seat, Viewer};
/// let people = ["Ada", "Bo", "Cy"].map(Player::person);
/// let viewer = Viewer::new(Some(Seat::Second), &people);
/// let chips = [7, 3, 5];
/// let players = Players::around(&viewer, |seat, sitter| {
///     sitter.note(format!("{} chips", chips[seat])).due(seat == Seat::First)
/// });
/// let drawn = Screen::default().with(players).drawings();
/// assert_eq!(drawn, "  ○ Cy, 5 chips\n> ▲ Ada, 7 chips\n  ● You, 3 chips");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Players {
    /// From the viewer's left on, so that the viewer comes last.
    pub sitters: Vec<Sitter>,
}

/// One of the [`Players`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sitter {
    /// What the viewer calls them.
    pub name: String,
    /// That of their seat.
    pub tone: Tone,
    /// The sign that goes with it.
    pub sign: char,
    /// A few words, such as their score.
    pub note: String,
    /// Whether it is their turn.
    pub is_due: bool,
    /// The cards or dice that lie before them.
    pub cards: Option<Cards>,
}

impl Players {
    /// Everyone at the viewer's table. `describe` adds to what is said of each seat.
    pub fn around(viewer: &Viewer, describe: impl Fn(Seat, Sitter) -> Sitter) -> Self {
        let sitter = |seat: Seat| {
            let tone = viewer.tone(seat);
            let sitter = Sitter {
                name: viewer.name(seat).to_owned(),
                tone,
                sign: tone.sign().unwrap_or(' '),
                note: String::new(),
                is_due: false,
                cards: None,
            };
            describe(seat, sitter)
        };
        let seats = viewer.near().next(viewer.seats()).around(viewer.seats());
        Self {
            sitters: seats.map(sitter).collect(),
        }
    }

    /// What a client draws that knows no table, and what a screen reader says.
    pub(super) fn in_words(&self) -> (String, String) {
        let line = |sitter: &Sitter| {
            let pointer = if sitter.is_due { '>' } else { ' ' };
            format!(
                "{pointer} {} {}",
                sitter.sign,
                sitter.in_words(Cards::faces)
            )
        };
        let sentence = |sitter: &Sitter| sitter.in_words(Cards::names) + ".";
        let lines: Vec<String> = self.sitters.iter().map(line).collect();
        let sentences: Vec<String> = self.sitters.iter().map(sentence).collect();
        (lines.join("\n"), sentences.join(" "))
    }
}

impl Sitter {
    /// Says a few words of them, such as their score.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }

    /// Says whether it is their turn.
    pub fn due(self, is_due: bool) -> Self {
        Self { is_due, ..self }
    }

    /// Lays [`Cards`] or [`Dice`](super::Dice) before them. Their title is not shown, and they can't
    /// be pressed.
    pub fn showing(self, cards: impl Into<Cards>) -> Self {
        Self {
            cards: Some(cards.into()),
            ..self
        }
    }

    fn in_words(&self, cards: impl Fn(&Cards) -> String) -> String {
        let mut words = self.name.clone();
        if !self.note.is_empty() {
            words += &format!(", {}", self.note);
        }
        if let Some(shown) = self.cards.as_ref().filter(|shown| !shown.cards.is_empty()) {
            words += &format!(": {}", cards(shown));
        }
        words
    }
}
