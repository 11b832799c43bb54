//! What a seat knows.

use std::sync::Arc;

use arcade_game::Seat;
use serde::Serialize;

use crate::Circle;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum News {
    Round(Round),
}

#[derive(Serialize)]
pub struct Round {
    pub throws: [String; 2],
    pub winner: Option<Seat>,
    /// For a bot: the throws as places in the circle, its own first, and the circle's size.
    #[serde(skip)]
    pub near_first: [usize; 2],
    #[serde(skip)]
    pub options: usize,
}

#[derive(Serialize)]
pub struct View {
    pub options: Arc<Circle>,
    pub rounds: Option<u64>,
    pub unfair: bool,
    pub played: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    /// The viewer's own throw, while the other is awaited.
    pub thrown: Option<String>,
    /// The latest rounds, oldest first.
    pub recent: Vec<Round>,
}

impl Serialize for Circle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.names().serialize(serializer)
    }
}
