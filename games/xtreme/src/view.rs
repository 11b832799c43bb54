//! What a seat knows.

use arcade_game::Seat;
use serde::{Deserialize, Serialize};

use crate::{Duel, Hand, Move, Throw};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bonus {
    /// Never
    None,
    /// At the start of each match
    Match,
    /// At the start of each turn
    Turn,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum News {
    Bonus {
        moves: [Move; 2],
    },
    Turn {
        throws: [Throw; 2],
        winner: Option<Seat>,
        hands: [Hand; 2],
    },
    Result {
        winner: Option<Seat>,
        points: [u64; 2],
    },
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Turn {
    pub throws: [Throw; 2],
    pub winner: Option<Seat>,
}

#[derive(Serialize)]
pub struct View {
    /// Whom a bot or a hint plays for.
    #[serde(skip)]
    pub side: Seat,
    pub turns: u32,
    pub played: u32,
    pub bonus: Bonus,
    pub hands: [Hand; 2],
    /// Who still has a nuke. `None` in a match without them.
    pub nukes: Option<[bool; 2]>,
    pub wins: [u32; 2],
    pub ties: u32,
    /// The viewer's own throw, while the other is awaited.
    pub thrown: Option<Throw>,
    /// The latest turns, oldest first.
    pub recent: Vec<Turn>,
}

impl View {
    pub fn duel(&self) -> Duel {
        let (nukes, turns_left) = (self.nukes.unwrap_or_default(), self.turns - self.played);
        Duel {
            hands: self.hands,
            nukes,
            wins: self.wins,
            ties: self.ties,
            turns_left,
        }
    }
}
