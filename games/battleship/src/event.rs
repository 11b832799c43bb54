use arcade_game::{Seat, Square};
use serde::{Deserialize, Serialize};

use crate::Berth;

/// A ship is its index in the fleet.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// The ships are lifted together, and then laid down.
    Place(Seat, Vec<(usize, Berth)>),
    Remove(Seat, usize),
    Ready(Seat),
    Shot(Seat, Square),
}
