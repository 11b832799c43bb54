//! The tables that hold one text for each id.

use rusqlite::{Connection, OptionalExtension, Result};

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
    /// What the owner has asked a running server to do, by a random id.
    Orders,
}

impl TextTable {
    pub(crate) fn get(self, db: &Connection, id: &str) -> Result<Option<String>> {
        let query = format!("SELECT value FROM {} WHERE id = ?", self.name());
        db.query_row(&query, [id], |row| row.get(0)).optional()
    }

    pub(crate) fn all(self, db: &Connection) -> Result<Vec<(String, String)>> {
        let mut query = db.prepare_cached(&format!(
            "SELECT id, value FROM {} ORDER BY id",
            self.name()
        ))?;
        query.query_map([], |row| row.try_into())?.collect()
    }

    /// Reads rows from the newest on, until `pick` has given the `most` that are wanted.
    pub(crate) fn newest<T>(
        self,
        db: &Connection,
        most: usize,
        pick: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut query = db.prepare(&format!(
            "SELECT value FROM {} ORDER BY rowid DESC",
            self.name()
        ))?;
        let picked = query.query_map([], |row| Ok(pick(row.get_ref(0)?.as_str()?)))?;
        picked.filter_map(Result::transpose).take(most).collect()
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
            Self::Orders => "orders",
        }
    }
}
