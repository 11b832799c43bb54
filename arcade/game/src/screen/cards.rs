use serde::{Deserialize, Serialize};

pub(super) const BACK: &str = "##";

/// A row of cards: a hand, a trick or a pile.
///
/// ```
/// # use arcade_game::screen::{Card, Cards, Screen};
/// let hand = [Card::up("Q♥").red().playing("qh", true), Card::up("2♣").playing("2c", false)];
/// let screen = Screen::new("Follow suit.")
///     .with(Cards::new("Bo", [Card::down(), Card::down()]))
///     .with(Cards::new("You", hand));
/// assert_eq!(screen.lines(), ["qh"]);
/// assert_eq!(screen.drawings(), "Bo: ## ##\nYou: Q♥ 2♣");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cards {
    /// Whose they are, or what.
    pub title: String,
    /// From left to right.
    pub cards: Vec<Card>,
}

impl Cards {
    /// Cards under a title.
    pub fn new(title: impl Into<String>, cards: impl IntoIterator<Item = Card>) -> Self {
        Self {
            title: title.into(),
            cards: cards.into_iter().collect(),
        }
    }

    pub(super) fn description(&self) -> String {
        let up = self.cards.iter().filter(|card| card.face.is_some());
        let mut names: Vec<String> = up.map(|card| card.name.clone()).collect();
        match self.cards.len() - names.len() {
            0 if names.is_empty() => names.push("none".to_owned()),
            0 => {}
            down => names.push(format!("{down} face down")),
        }
        format!("{}: {}.", self.title, names.join(", "))
    }
}

/// One of a row of [`Cards`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// A few characters, such as `Q♥`. One that lies face down has none.
    pub face: Option<String>,
    /// What a screen reader calls it.
    pub name: String,
    /// Whether its face is red.
    pub is_red: bool,
    /// What a click on it sends.
    pub line: Option<String>,
    /// Whether that line is legal now.
    pub enabled: bool,
}

impl Card {
    /// A card that shows its face.
    pub fn up(face: impl Into<String>) -> Self {
        let name = face.into();
        Self {
            face: Some(name.clone()),
            name,
            ..Self::default()
        }
    }

    /// A card that shows its back.
    pub fn down() -> Self {
        Self::default()
    }

    /// Makes its face red.
    pub fn red(self) -> Self {
        Self {
            is_red: true,
            ..self
        }
    }

    /// Names it for screen readers.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Makes a click on it send `line`. It is greyed out unless `enabled`.
    pub fn playing(self, line: impl Into<String>, enabled: bool) -> Self {
        Self {
            line: Some(line.into()),
            enabled,
            ..self
        }
    }
}
