//! What players are to be told when they next sign in.

use rusqlite::{Connection, Result};

use crate::name::Name;

/// Of a whole tournament's worth, the latest say enough.
const MOST_TOLD: usize = 3;

pub fn add(db: &Connection, player: &Name, text: &str) -> Result<()> {
    db.prepare_cached("INSERT INTO messages (player, text) VALUES (?, ?)")?
        .execute([player.key(), text])
        .map(drop)
}

/// Oldest first.
pub fn take(db: &Connection, player: &Name) -> Result<Vec<String>> {
    let mut messages: Vec<(i64, String)> = db
        .prepare_cached("DELETE FROM messages WHERE player = ? RETURNING number, text")?
        .query_map([player.key()], |row| row.try_into())?
        .collect::<Result<_>>()?;
    messages.sort();
    let latest = messages.drain(messages.len().saturating_sub(MOST_TOLD)..);
    Ok(latest.map(|(_, text)| text).collect())
}
