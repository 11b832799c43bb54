//! The tables that hold one text for each id, and what all queries share.

use std::time::{Duration, SystemTime};

use arcade_game::text::counted;
use rusqlite::{Connection, OptionalExtension, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A table of texts by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextTable {
    /// A server's `id`, `address` and `port`.
    Server,
    /// By the last part of their links.
    Tournaments,
    /// The same, once they have ended.
    PastTournaments,
    /// Those at one keyboard, by the name that `load` takes.
    LocalTournaments,
    /// By the last part of their links.
    Rooms,
    /// By ticket.
    Places,
}

impl TextTable {
    pub(crate) fn get(self, db: &Connection, id: &str) -> Result<Option<String>> {
        let query = format!("SELECT value FROM {} WHERE id = ?", self.name());
        db.query_row(&query, [id], |row| row.get(0)).optional()
    }

    pub(crate) fn all(self, db: &Connection) -> Result<Vec<(String, String)>> {
        let mut query = db.prepare(&format!(
            "SELECT id, value FROM {} ORDER BY id",
            self.name()
        ))?;
        query.query_map([], |row| row.try_into())?.collect()
    }

    /// `None` removes the row.
    pub(crate) fn set(self, db: &Connection, id: &str, value: Option<&str>) -> Result<()> {
        let table = self.name();
        match value {
            Some(value) => db
                .prepare_cached(&format!(
                    "INSERT INTO {table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2"
                ))?
                .execute([id, value]),
            None => db
                .prepare_cached(&format!("DELETE FROM {table} WHERE id = ?"))?
                .execute([id]),
        }
        .map(drop)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Server => "server",
            Self::Tournaments => "tournaments",
            Self::PastTournaments => "past_tournaments",
            Self::LocalTournaments => "local_tournaments",
            Self::Rooms => "rooms",
            Self::Places => "places",
        }
    }
}

/// SQLite's integers are signed. A rating saturates at the same value.
pub fn integer(count: impl TryInto<i64>) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// In the milliseconds of [`now`].
pub const DAY: i64 = 86_400_000;

pub fn now() -> i64 {
    integer(
        SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_millis(),
    )
}

pub fn time(milliseconds: i64) -> SystemTime {
    let since = Duration::from_millis(milliseconds.unsigned_abs());
    SystemTime::UNIX_EPOCH
        .checked_add(since)
        .unwrap_or(SystemTime::UNIX_EPOCH)
}

/// The word that JSON has for an enum's variant.
pub fn word(variant: impl Serialize) -> Option<String> {
    serde_json::to_value(variant)
        .ok()?
        .as_str()
        .map(str::to_owned)
}

pub fn variant<T: DeserializeOwned>(word: Option<String>) -> Option<T> {
    serde_json::from_value(Value::String(word?)).ok()
}

/// How long ago something happened, in words.
pub fn age(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => counted(seconds / length, unit) + " ago",
        None => "just now".to_owned(),
    }
}
