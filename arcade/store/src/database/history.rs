//! Finding finished matches again, and keeping their replays.

use arcade_game::{Seat, Verdict};
use rusqlite::{Connection, Result, ToSql, params};

use super::seats::{self, Seated};
use super::tables::{age, integer, time};
use crate::profile::Finished;

/// How many matches a page of history has.
pub const PAGE: usize = 20;
const POINTS_IN_A_CHART: u32 = 50;
/// A calculation has no verdict, and nor has a match that was called off.
const IS_LISTED: &str = "m.finished NOTNULL AND EXISTS (SELECT 1 FROM seats WHERE match = m.number AND verdict NOTNULL)";

/// Lists a match that has just ended for its people, with their skill where it `has_counted`.
pub fn add(db: &Connection, number: i64, seats: &[Seated], has_counted: bool) -> Result<()> {
    for person in seats.iter().filter_map(|seated| seated.person.as_ref()) {
        db.prepare_cached(
            "REPLACE INTO history SELECT ?1, finished, number, game, setup NOTNULL,
                 (SELECT rating FROM skills WHERE player = ?1 AND game = m.game AND ?3)
             FROM matches m WHERE number = ?2",
        )?
        .execute(params![person, number, has_counted])?;
    }
    Ok(())
}

pub fn remove(db: &Connection, number: i64) -> Result<()> {
    db.prepare_cached(
        "DELETE FROM history WHERE (player, finished) IN
             (SELECT player, finished FROM seats JOIN matches ON number = match WHERE match = ?)",
    )?
    .execute([number])
    .map(drop)
}

/// Newest first, from page 1. A row says whether `player`, or else anyone, keeps its replay.
pub fn page(
    db: &Connection,
    player: Option<&str>,
    game: Option<&str>,
    page: usize,
) -> Result<Vec<Finished>> {
    let (source, has_replay, order) = match player {
        Some(_) => (
            "history h JOIN matches m ON number = match WHERE player = ?1",
            "has_replay",
            "h",
        ),
        None => (
            &*format!("matches m WHERE {IS_LISTED}"),
            "setup NOTNULL",
            "m",
        ),
    };
    let of_game = game.map_or(String::new(), |_| format!("AND {order}.game = ?2"));
    let rest = format!(
        "{has_replay} FROM {source} {of_game} ORDER BY {order}.finished DESC LIMIT {PAGE} OFFSET ?3"
    );
    let skipped = integer(page.saturating_sub(1).saturating_mul(PAGE));
    rows(db, &rest, params![player, game, skipped])
}

/// The match with this id, or else a few whose ids start so.
pub fn starting_with(db: &Connection, start: &str) -> Result<Vec<Finished>> {
    let rest = format!(
        "setup NOTNULL FROM matches m WHERE id >= ?1 AND id < ?1 || char(1114111) AND {IS_LISTED} ORDER BY id LIMIT 2"
    );
    let mut found = rows(db, &rest, params![start])?;
    found.truncate(if found.first().is_some_and(|first| first.id == start) {
        1
    } else {
        2
    });
    Ok(found)
}

/// A player's rating after each of their latest matches of a game, oldest first.
pub fn chart(db: &Connection, player: &str, game: &str) -> Result<Vec<i32>> {
    let mut points: Vec<i32> = db
        .prepare_cached(
            "SELECT CAST(round(skill) AS INTEGER) FROM history INDEXED BY charts
             WHERE player = ? AND game = ? AND skill NOTNULL ORDER BY finished DESC LIMIT ?",
        )?
        .query_map(params![player, game, POINTS_IN_A_CHART], |row| row.get(0))?
        .collect::<Result<_>>()?;
    points.reverse();
    Ok(points)
}

/// Gives up all but a player's `kept` newest replays, or only the one of the match with this `id`.
/// Returns how many that were.
pub fn drop_replays(db: &Connection, player: &str, kept: usize, id: Option<&str>) -> Result<usize> {
    let dropped: Vec<i64> = db
        .prepare_cached(
            "UPDATE history SET has_replay = 0 WHERE player = ?1 AND finished IN (
                 SELECT finished FROM history INDEXED BY replays WHERE player = ?1 AND has_replay
                     AND (?3 ISNULL OR match = (SELECT number FROM matches WHERE id = ?3))
                 ORDER BY finished DESC LIMIT -1 OFFSET ?2)
             RETURNING match",
        )?
        .query_map(params![player, integer(kept), id], |row| row.get(0))?
        .collect::<Result<_>>()?;
    dropped
        .iter()
        .try_for_each(|&number| drop_moves_unless_kept(db, number))?;
    Ok(dropped.len())
}

fn drop_moves_unless_kept(db: &Connection, number: i64) -> Result<()> {
    let is_kept = db
        .prepare_cached(
            "SELECT 1 FROM matches JOIN seats ON seats.match = number JOIN history USING (player, finished)
             WHERE number = ? AND has_replay",
        )?
        .exists([number])?;
    if is_kept {
        Ok(())
    } else {
        drop_moves(db, number)
    }
}

/// The row stays, with its result and what it has paid.
pub fn drop_moves(db: &Connection, number: i64) -> Result<()> {
    let setup: Option<i64> = db
        .prepare_cached("SELECT setup FROM matches WHERE number = ?")?
        .query_row([number], |row| row.get(0))?;
    db.prepare_cached("DELETE FROM moves WHERE match = ?")?
        .execute([number])?;
    db.prepare_cached("UPDATE matches SET setup = NULL, opening = NULL, autosave = NULL, holder = NULL WHERE number = ?")?
        .execute([number])?;
    db.prepare_cached("DELETE FROM setups WHERE number = ?1 AND NOT EXISTS (SELECT 1 FROM matches WHERE setup = ?1)")?
        .execute([setup])
        .map(drop)
}

fn rows(db: &Connection, rest: &str, values: &[&dyn ToSql]) -> Result<Vec<Finished>> {
    db.prepare_cached(&format!(
        "SELECT number, id, m.game, practice, ended,
             strftime('%Y-%m-%dT%H:%M:%SZ', ended / 1000, 'unixepoch'), {rest}"
    ))?
    .query_map(values, |row| {
        let seats = seats::of(db, row.get(0)?)?;
        let winner = Seat::BOTH
            .into_iter()
            .zip(&seats)
            .find(|(_, seated)| seated.verdict == Some(Verdict::Won));
        Ok(Finished {
            id: row.get(1)?,
            game: row.get(2)?,
            players: seats
                .iter()
                .map(|seated| seated.player.name.clone())
                .collect(),
            bots: seats
                .iter()
                .map(|seated| seated.player.bot.clone())
                .collect(),
            winner: winner.map(|(seat, _)| seat),
            verdicts: seats.iter().filter_map(|seated| seated.verdict).collect(),
            practice: row.get(3)?,
            age: row.get::<_, Option<i64>>(4)?.map(time).map(age),
            ended: row.get(5)?,
            has_replay: row.get(6)?,
        })
    })?
    .collect()
}
