//! What a seat knows.

use std::sync::Arc;

use arcade_game::{Seat, Square};
use serde::Serialize;

use crate::{Berth, Board, Rules, Shot};

pub const UNTRIED: u8 = b'.';
pub const MISS: u8 = b'o';
pub const HIT: u8 = b'X';
pub const SUNK: u8 = b'#';

#[derive(Serialize)]
pub struct View {
    pub rules: Arc<Rules>,
    /// Whose shot it is. `None` while fleets are being placed.
    pub turn: Option<Seat>,
    /// How many hits that seat has made in a row, with an extra shot.
    pub streak: usize,
    /// Each seat's own waters.
    pub waters: [Waters; 2],
}

#[derive(Serialize)]
pub struct Waters {
    pub ready: bool,
    /// The shots at it, a row a string: `.` untried, `o` miss, `X` hit, `#` sunk.
    pub rows: Vec<String>,
    pub shots: usize,
    pub last_shot: Option<Square>,
    /// In the fleet's order.
    pub ships: Vec<ShipState>,
}

#[derive(Serialize)]
pub struct ShipState {
    /// Known to its owner, and to all once it is sunk.
    pub berth: Option<Berth>,
    pub hits: Option<usize>,
    pub sunk: bool,
}

impl Waters {
    pub fn of(board: &Board, ready: bool, last_shot: Option<Square>, sees_ships: bool) -> Self {
        let mut marks = board.results().map(|result| match result {
            None => UNTRIED,
            Some(Shot::Miss) => MISS,
            Some(Shot::Hit) => HIT,
            Some(Shot::Sunk(_)) => SUNK,
        });
        let size = board.rules().size;
        let rows =
            (0..size.rows).map(|_| marks.by_ref().take(size.columns).map(char::from).collect());
        let ships = board.berths().iter().enumerate().map(|(ship, berth)| {
            let (sunk, hits) = (board.is_sunk(ship), board.hits_on(ship));
            let is_known = sees_ships || sunk;
            ShipState {
                berth: berth.filter(|_| is_known),
                hits: is_known.then_some(hits),
                sunk,
            }
        });
        Self {
            ready,
            rows: rows.collect(),
            shots: board.shots(),
            last_shot,
            ships: ships.collect(),
        }
    }

    /// The marks of all squares, row by row.
    pub fn marks(&self) -> Vec<u8> {
        self.rows.concat().into_bytes()
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum News {
    Placed {
        ship: String,
        #[serde(flatten)]
        berth: Berth,
    },
    Removed {
        ship: String,
    },
    Ready {
        seat: Seat,
    },
    Shot {
        seat: Seat,
        at: Square,
        #[serde(flatten)]
        result: Damage,
    },
}

#[derive(Serialize)]
#[serde(tag = "result", rename_all = "lowercase")]
pub enum Damage {
    Miss,
    Hit,
    Sunk { ship: String, cells: Vec<Square> },
}
