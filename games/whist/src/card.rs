//! The pack.

use arcade_game::text::quoted;
use arcade_game::{Refusal, screen};
use serde::{Deserialize, Serialize};

const RANKS: &str = "2 3 4 5 6 7 8 9 10 jack queen king ace";
/// Black and red take turns, so that a hand is easy to read.
pub const SUITS: [&str; 4] = ["clubs", "diamonds", "spades", "hearts"];
pub const SIGNS: [&str; 4] = ["♣", "♦", "♠", "♥"];

/// One of the 52, written `qh` or `10s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub struct Card {
    /// 0 to 3: clubs, diamonds, spades and hearts.
    pub suit: u8,
    /// From 0 for a two to 12 for an ace.
    pub rank: u8,
}

pub fn pack() -> impl Iterator<Item = Card> {
    (0..4).flat_map(|suit| (0..13).map(move |rank| Card { suit, rank }))
}

impl Card {
    /// What it is called in a line, on the table and aloud.
    pub(crate) fn names(self) -> [String; 3] {
        let rank = RANKS.split(' ').nth(self.rank.into()).unwrap_or_default();
        let (suit, sign) = (SUITS[usize::from(self.suit)], SIGNS[usize::from(self.suit)]);
        let short = if rank == "10" { rank } else { &rank[..1] };
        let (line, face) = (short.to_owned() + &suit[..1], short.to_uppercase() + sign);
        [line, face, format!("{rank} of {suit}")]
    }

    pub(crate) fn shown(self) -> screen::Card {
        let [_, face, name] = self.names();
        let card = screen::Card::up(face).named(name);
        if self.suit % 2 == 1 { card.red() } else { card }
    }
}

impl std::fmt::Display for Card {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.names()[1])
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.names()[0].clone()
    }
}

impl TryFrom<String> for Card {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        let bare = |name: &str| name.to_lowercase().replace(' ', "");
        let card = pack().find(|card| card.names().iter().any(|name| bare(name) == bare(&text)));
        card.ok_or_else(|| Refusal::invalid(quoted(&text) + " is no card. Type one as qh or 10s."))
    }
}
