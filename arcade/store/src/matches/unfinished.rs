//! The unfinished matches that a player can load again.
//!
//! Every match in which a person has moved is kept until it ends or they delete it. An endless one
//! never ends, so a player keeps only the one of each game that they played last.

use std::time::SystemTime;

use arcade_game::engine::Summary;
use rusqlite::{Connection, OptionalExtension, Result};

use super::records;
use crate::db::values::time;
use crate::history::dailies;
use crate::name::Name;

/// A stored match that has a name to be loaded by.
pub struct UnfinishedMatch {
    pub number: i64,
    pub name: String,
    pub updated: SystemTime,
    pub summary: Summary,
    pub is_daily: bool,
}

/// One player's, or everyone's.
pub fn kept(db: &Connection, owner: Option<&Name>) -> Result<Vec<UnfinishedMatch>> {
    let whose = if owner.is_some() { "=" } else { "IS NOT" };
    select(
        db,
        &format!("owner {whose} ? AND {}", is_kept()),
        owner.map(Name::key),
    )
}

/// The match with this id, if it is kept.
pub fn kept_with_id(db: &Connection, id: &str) -> Result<Option<UnfinishedMatch>> {
    Ok(select(db, &format!("id = ? AND {}", is_kept()), Some(id))?.pop())
}

/// The match that has this name. A window that has lost its connection comes back by it, even
/// before the first move or after the last.
pub fn named(db: &Connection, name: &str) -> Result<Option<UnfinishedMatch>> {
    Ok(select(db, "autosave = ?", Some(name))?.pop())
}

/// How many a player has that can end.
pub fn count(db: &Connection, owner: &Name) -> Result<usize> {
    let played = is_played("m");
    let query =
        format!("SELECT count(*) FROM matches m WHERE owner = ? AND NOT endless AND {played}");
    db.prepare_cached(&query)?
        .query_row([owner.key()], |row| Ok(row.get::<_, u32>(0)? as usize))
}

/// Makes an endless match the one that its player has played last.
pub fn put_first(db: &Connection, number: i64) -> Result<()> {
    db.prepare_cached(
        "UPDATE matches SET recency = 1 + ifnull((SELECT max(recency) FROM matches other
             WHERE other.owner = matches.owner AND finished IS NULL AND setup IS NOT NULL), 0)
         WHERE number = ?",
    )?
    .execute([number])
    .map(drop)
}

/// Lets go of a match that this window holds. Returns whether it is kept.
pub fn leave(db: &Connection, id: &str, window: &str) -> Result<bool> {
    let released: Option<(i64, bool)> = db
        .prepare_cached(
            "UPDATE matches SET holder = NULL WHERE id = ? AND holder = ? AND finished IS NULL
             RETURNING number, endless",
        )?
        .query_row([id, window], |row| row.try_into())
        .optional()?;
    let Some((number, is_endless)) = released else {
        return Ok(false);
    };
    if kept_with_id(db, id)?.is_none() {
        return discard(db, number).map(|()| false);
    }
    if is_endless {
        let earlier = "SELECT old.number FROM matches new JOIN matches old USING (owner, game)
            WHERE new.number = ?1 AND old.number != ?1 AND old.endless AND old.holder ISNULL
                AND old.finished IS NULL AND old.setup IS NOT NULL";
        drop_moves_of(db, earlier, number)?;
    }
    Ok(true)
}

/// Forgets an unfinished match's moves. What it has paid is remembered, since it may have a save.
pub fn discard(db: &Connection, number: i64) -> Result<()> {
    dailies::give_up(db, number)?;
    records::drop_moves(db, number)
}

/// No history lists an endless match that has been ended, so its moves go when its player's next
/// one is.
pub fn drop_spent(db: &Connection, next: i64) -> Result<()> {
    let spent = "SELECT old.number FROM matches new JOIN matches old INDEXED BY spent ON old.owner IS new.owner
        WHERE new.number = ? AND old.endless AND old.finished NOTNULL AND old.setup NOTNULL";
    drop_moves_of(db, spent, next)
}

/// The condition that a person has moved in the unfinished match of this row. The index
/// `unfinished` has exactly the rows that pass its first line.
fn is_played(row: &str) -> String {
    format!(
        "{row}.finished IS NULL AND {row}.setup IS NOT NULL
         AND +{row}.autosave NOTNULL AND EXISTS (SELECT 1 FROM moves JOIN seats USING (match)
             WHERE match = {row}.number AND json ->> 'seat' = seat AND player NOTNULL)"
    )
}

/// The condition that the match of the row `m` is kept.
fn is_kept() -> String {
    format!(
        "{} AND NOT (m.endless AND EXISTS (SELECT 1 FROM matches later
             WHERE later.owner = m.owner AND later.game = m.game AND later.recency > m.recency AND {}))",
        is_played("m"),
        is_played("later")
    )
}

fn drop_moves_of(db: &Connection, query: &str, number: i64) -> Result<()> {
    let found: Vec<i64> = db
        .prepare_cached(query)?
        .query_map([number], |row| row.get(0))?
        .collect::<Result<_>>()?;
    found
        .into_iter()
        .try_for_each(|old| records::drop_moves(db, old))
}

fn select(db: &Connection, condition: &str, value: Option<&str>) -> Result<Vec<UnfinishedMatch>> {
    db.prepare_cached(&format!("SELECT * FROM matches m WHERE {condition}"))?
        .query_map([value], |row| {
            Ok(UnfinishedMatch {
                number: row.get("number")?,
                name: row.get("autosave")?,
                updated: time(row.get("updated")?),
                summary: records::summary(db, row)?,
                is_daily: !row.get::<_, bool>("practice")?
                    && dailies::is_open_attempt(db, row.get("number")?)?,
            })
        })?
        .collect()
}
