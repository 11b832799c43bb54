//! A match's row and its moves: finding them, reading them back, and who holds them.

use arcade_game::engine::Summary;
use arcade_game::engine::referee::{Parts, Past};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::seats;
use crate::db::values::{time, variant};

/// The number of a match's row, which is made if there is none.
pub fn row_of(db: &Connection, id: &str, game: &str) -> Result<i64> {
    db.prepare_cached(
        "INSERT INTO matches (id, game) VALUES (?, ?) ON CONFLICT DO UPDATE SET game = game
         RETURNING number",
    )?
    .query_row([id, game], |row| row.get(0))
}

/// `None` for a match whose moves are not kept.
pub fn read(db: &Connection, id: &str) -> Result<Option<Parts>> {
    db.prepare_cached(
        "SELECT m.*, json FROM matches m JOIN setups ON setups.number = setup WHERE id = ?",
    )?
    .query_row([id], |row| {
        let mut moves =
            db.prepare_cached("SELECT json FROM moves WHERE match = ? ORDER BY number")?;
        let moves = moves.query_map([row.get::<_, i64>("number")?], |row| row.get(0))?;
        Ok(Parts {
            summary: summary(db, row)?,
            game_format: row.get("game_format")?,
            seed: row.get::<_, i64>("seed")?.cast_unsigned(),
            flags: row.get("flags")?,
            practice_asked: row.get("practice_asked")?,
            position: row.get::<_, u32>("position")? as usize,
            setup: row.get("json")?,
            opening: row.get("opening")?,
            moves: moves.collect::<Result<_>>()?,
        })
    })
    .optional()
}

/// With those that can be redone.
pub fn count_moves(db: &Connection, number: i64) -> Result<usize> {
    db.prepare_cached("SELECT ifnull(max(number) + 1, 0) FROM moves WHERE match = ?")?
        .query_row([number], |row| Ok(row.get::<_, u32>(0)? as usize))
}

/// From a whole row of `matches`.
pub fn summary(db: &Connection, row: &Row) -> Result<Summary> {
    let players = seats::players(db, row.get("number")?)?;
    let mut summary = Summary::new(row.get("game")?, row.get("id")?, players);
    summary.progress = row.get("progress")?;
    summary.practice = row.get("practice")?;
    summary.endless = row.get("endless")?;
    summary.over = row.get::<_, Option<i64>>("finished")?.is_some();
    Ok(summary)
}

/// A match without a row has no past.
pub fn past(db: &Connection, id: &str) -> Result<Past> {
    let mut query = db.prepare_cached(
        "SELECT finished NOTNULL, ending, practice, EXISTS (SELECT 1 FROM dailies WHERE match = number),
             updated
         FROM matches WHERE id = ?",
    )?;
    let past = query.query_row([id], |row| {
        Ok(Past {
            is_finished: row.get(0)?,
            ending: variant(row.get(1)?),
            is_practice: row.get(2)?,
            is_daily: row.get(3)?,
            idle: row
                .get::<_, Option<_>>(4)?
                .and_then(|at| time(at).elapsed().ok())
                .unwrap_or_default(),
            ..Past::default()
        })
    });
    Ok(past.optional()?.unwrap_or_default())
}

/// Makes `window` the holder of a match, unless that has its result.
pub fn take_over(db: &Connection, id: &str, game: &str, window: &str) -> Result<()> {
    db.prepare_cached("UPDATE matches SET holder = ? WHERE number = ? AND finished ISNULL")?
        .execute(params![window, row_of(db, id, game)?])
        .map(drop)
}

/// Whether a window other than this one has opened a match since.
pub fn is_taken(db: &Connection, id: &str, window: &str) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM matches WHERE id = ? AND holder IS NOT ?")?
        .exists([id, window])
}

/// The row stays, with its result and what it has paid.
pub fn drop_moves(db: &Connection, number: i64) -> Result<()> {
    let setup: Option<i64> = db
        .prepare_cached("SELECT setup FROM matches WHERE number = ?")?
        .query_row([number], |row| row.get(0))?;
    db.prepare_cached("DELETE FROM moves WHERE match = ?")?
        .execute([number])?;
    db.prepare_cached(
        "UPDATE matches SET setup = NULL, opening = NULL, autosave = NULL, holder = NULL WHERE number = ?",
    )?
    .execute([number])?;
    db.prepare_cached(
        "DELETE FROM setups WHERE number = ?1 AND NOT EXISTS (SELECT 1 FROM matches WHERE setup = ?1)",
    )?
    .execute([setup])
    .map(drop)
}
