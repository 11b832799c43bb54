//! The list of finished matches: everyone's in `matches`, and each player's in `history`.

use arcade_game::{Seat, Seats, Verdict};
use rusqlite::{Connection, OptionalExtension, Result, Row, ToSql, params};

use super::profile::Finished;
use crate::calendar::{age, rfc_3339};
use crate::db::values::{integer, time, timestamp};
use crate::matches::seats::{self, Seated};

/// How many matches a page of history has.
pub const PAGE: usize = 20;
/// A calculation has no verdict and no score, and nor has a match that was called off.
const IS_LISTED: &str = "m.finished NOTNULL AND EXISTS (SELECT 1 FROM seats WHERE match = m.number AND ifnull(verdict, score) NOTNULL)";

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

pub fn is_listed(db: &Connection, id: &str) -> Result<bool> {
    db.prepare_cached(&format!(
        "SELECT 1 FROM matches m WHERE id = ? AND {IS_LISTED}"
    ))?
    .exists([id])
}

/// Newest first, from page 1. A row says whether `player`, or else anyone, keeps its replay.
pub fn page(
    db: &Connection,
    player: Option<&str>,
    game: Option<&str>,
    page: usize,
) -> Result<Vec<Finished>> {
    let (source, list) = match player {
        Some(_) => (
            "has_replay FROM history h JOIN matches m ON number = match WHERE player = ?1",
            "h",
        ),
        None => (
            &*format!("setup NOTNULL FROM matches m WHERE {IS_LISTED}"),
            "m",
        ),
    };
    let of_game = game.map_or(String::new(), |_| format!("AND {list}.game = ?2"));
    let rest = format!("{source} {of_game} ORDER BY {list}.finished DESC LIMIT {PAGE} OFFSET ?3");
    let skipped = integer(page.saturating_sub(1).saturating_mul(PAGE));
    rows(db, &rest, params![player, game, skipped])
}

/// The match with this id, or else up to two whose ids start so.
pub fn starting_with(db: &Connection, start: &str) -> Result<Vec<Finished>> {
    let rest = format!(
        "setup NOTNULL FROM matches m WHERE id >= ?1 AND id < ?1 || char(1114111) AND {IS_LISTED}
         ORDER BY id LIMIT 2"
    );
    let mut found = rows(db, &rest, params![start])?;
    if found.first().is_some_and(|first| first.id == start) {
        found.truncate(1);
    }
    Ok(found)
}

/// `rest` goes on with the column that says whether a row has a replay.
fn rows(db: &Connection, rest: &str, values: &[&dyn ToSql]) -> Result<Vec<Finished>> {
    db.prepare_cached(&format!(
        "SELECT number, id, m.game, practice, ended, tournament ->> '$.id', {rest}"
    ))?
    .query_map(values, |row| read(db, row))?
    .collect()
}

/// The title of the tournament that a finished match was part of.
pub fn tournament_of(db: &Connection, id: &str) -> Result<Option<String>> {
    Ok(starting_with(db, id)?
        .pop()
        .and_then(|found| found.tournament))
}

/// As `arcade_tournament::Stored::title` has it.
fn tournament_title(db: &Connection, id: &str) -> Result<Option<String>> {
    db.prepare_cached(
        "SELECT coalesce(value ->> '$.order.title', (value ->> '$.organiser') || '''s tournament', 'a tournament')
         FROM (SELECT * FROM tournaments UNION ALL SELECT * FROM past_tournaments UNION ALL SELECT * FROM local_tournaments)
         WHERE id = ? AND json_valid(value)",
    )?
    .query_row([id], |row| row.get(0))
    .optional()
}

fn read(db: &Connection, row: &Row) -> Result<Finished> {
    let seats = seats::of(db, row.get("number")?)?;
    let ended: Option<i64> = row.get("ended")?;
    let winners = Seat::all(seats.len()).filter(|&seat| seats[seat].verdict == Some(Verdict::Won));
    let winners: Seats = winners.collect();
    Ok(Finished {
        id: row.get("id")?,
        game: row.get("game")?,
        players: seats
            .iter()
            .map(|seated| seated.player.name.clone())
            .collect(),
        bots: seats
            .iter()
            .map(|seated| seated.player.bot.clone())
            .collect(),
        winner: winners.first().filter(|_| winners.len() == 1),
        places: seats.iter().map(|seated| seated.place).collect(),
        verdicts: seats.iter().filter_map(|seated| seated.verdict).collect(),
        score: seats.first().and_then(|seated| seated.score),
        practice: row.get("practice")?,
        age: ended.map(time).map(age),
        ended: ended.map(timestamp).map(rfc_3339),
        tournament: row
            .get::<_, Option<String>>(5)?
            .map(|id| tournament_title(db, &id))
            .transpose()?
            .flatten(),
        has_replay: row.get(6)?,
    })
}
