//! Deleting replays. Results always stay, and a match's moves go once nobody keeps its replay.

use rusqlite::{Connection, Result, params};

use crate::db::values::integer;
use crate::matches::{records, seats};

pub fn count(db: &Connection, player: &str) -> Result<usize> {
    db.prepare_cached("SELECT count(*) FROM history WHERE player = ? AND has_replay")?
        .query_row([player], |row| Ok(row.get::<_, u32>(0)? as usize))
}

/// Gives up all of a player's replays, or only that of the match with this id. Returns how many.
pub fn delete(db: &Connection, player: &str, id: Option<&str>) -> Result<usize> {
    let dropped: Vec<i64> = db
        .prepare_cached(
            "UPDATE history SET has_replay = 0 WHERE player = ?1 AND has_replay
                 AND (?2 ISNULL OR match = (SELECT number FROM matches WHERE id = ?2))
             RETURNING match",
        )?
        .query_map(params![player, id], |row| row.get(0))?
        .collect::<Result<_>>()?;
    drop_moves_unless_kept(db, &dropped).map(|()| dropped.len())
}

/// After a server's match, leaves each of its people only their `kept` latest of such replays, and
/// those of their high scores.
pub fn limit(db: &Connection, number: i64, kept: usize) -> Result<()> {
    let seats = seats::of(db, number)?;
    if seats.iter().all(|seated| seated.person.is_none()) {
        return records::drop_moves(db, number);
    }
    for person in seats.into_iter().filter_map(|seated| seated.person) {
        let dropped: Vec<i64> = db
            .prepare_cached(
                "UPDATE history SET has_replay = 0 WHERE player = ?1 AND finished IN (
                     SELECT h.finished FROM history h INDEXED BY replays JOIN matches ON number = match
                     WHERE player = ?1 AND has_replay AND served
                       AND NOT EXISTS (SELECT 1 FROM scores WHERE scores.match = number)
                     ORDER BY h.finished DESC LIMIT -1 OFFSET ?2)
                 RETURNING match",
            )?
            .query_map(params![person, integer(kept)], |row| row.get(0))?
            .collect::<Result<_>>()?;
        drop_moves_unless_kept(db, &dropped)?;
    }
    Ok(())
}

fn drop_moves_unless_kept(db: &Connection, numbers: &[i64]) -> Result<()> {
    let mut is_kept = db.prepare_cached(
        "SELECT 1 FROM matches JOIN seats ON seats.match = number JOIN history USING (player, finished)
         WHERE number = ? AND has_replay",
    )?;
    for &number in numbers {
        if !is_kept.exists([number])? {
            records::drop_moves(db, number)?;
        }
    }
    Ok(())
}
