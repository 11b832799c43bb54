//! What lets a room outlast a restart.

use arcade_game::Refusal;
use arcade_store::TextTable;
use arcade_store::matches::Write;
use serde::{Deserialize, Serialize};

use super::purpose::Purpose;
use crate::hub::effect::Member;

/// A row of `rooms`.
#[derive(Serialize, Deserialize)]
pub struct StoredRoom {
    pub purpose: Purpose,
    pub members: Vec<Member>,
    /// `None` until its first match has started.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    pub is_over: bool,
}

/// What the database has of a room.
#[derive(Default, PartialEq)]
pub enum Row {
    #[default]
    Missing,
    /// With the match that it names.
    Written(Option<String>),
}

impl StoredRoom {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let stored: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        match (&stored.purpose, stored.members.len()) {
            (Purpose::Alone { .. }, 1) | (Purpose::Pair(_), 1 | 2) => Ok(stored),
            (Purpose::Arranged { .. }, 2) => Ok(stored),
            _ => Err("it is damaged.".into()),
        }
    }
}

impl Row {
    pub fn names(&self, match_id: &str) -> bool {
        matches!(self, Self::Written(Some(own)) if own == match_id)
    }

    pub fn write(&mut self, id: &str, room: StoredRoom) -> Write {
        let text = serde_json::to_string(&room).ok();
        *self = Self::Written(room.match_id);
        Write::Row(TextTable::Rooms, id.to_owned(), text)
    }

    pub fn removal(&self, id: &str) -> Option<Write> {
        (*self != Self::Missing).then(|| Write::Row(TextTable::Rooms, id.to_owned(), None))
    }
}
