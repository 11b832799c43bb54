use serde::{Deserialize, Serialize};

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

    pub(super) fn faces(&self) -> String {
        self.cards
            .iter()
            .map(Card::shown)
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub(super) fn description(&self) -> String {
        format!("{}: {}.", self.title, self.names())
    }

    pub(super) fn names(&self) -> String {
        let up = self.cards.iter().filter(|card| card.face.is_some());
        let mut names: Vec<String> = up.map(|card| card.name.clone()).collect();
        match self.cards.len() - names.len() {
            0 if names.is_empty() => names.push("none".to_owned()),
            0 => {}
            down if self.cards[0].is_die => names.push(format!("{down} hidden")),
            down => names.push(format!("{down} face down")),
        }
        names.join(", ")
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
    /// Whether it is one of some [`Dice`](super::Dice).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_die: bool,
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

    pub(super) fn shown(&self) -> &str {
        self.face
            .as_deref()
            .unwrap_or(if self.is_die { "?" } else { "##" })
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
