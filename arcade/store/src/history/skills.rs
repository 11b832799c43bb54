//! The `skills` table. Only a finished, rated match between two people changes it, and each such
//! match is a rating period of its own.

use std::collections::{BTreeMap, HashMap};

use arcade_game::{Seat, Verdict};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::remark::Remark;
use super::skill::Skill;
use crate::db::values::now;
use crate::matches::seats::Seated;

const POINTS_IN_A_CHART: usize = 50;
/// Lichess's rate. A deviation of 60 grows to the provisional 110 in an idle year.
const IDLE_PERIODS_A_DAY: f64 = 0.21436;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
/// Between the method's own scale, which the volatility is in, and that of the ratings.
const SCALE: f64 = 173.7178;

/// Counts a match by its verdicts, where it was between two people, and says what has changed.
pub fn count(db: &Connection, game: &str, seats: &[Seated]) -> Result<Vec<Remark>> {
    let [first, second] = seats else {
        return Ok(Vec::new());
    };
    let outcome = match (first.verdict, second.verdict) {
        (Some(Verdict::Won), _) => Outcomes::WIN,
        (_, Some(Verdict::Won)) => Outcomes::LOSS,
        (Some(Verdict::Tied), _) => Outcomes::DRAW,
        _ => return Ok(Vec::new()),
    };
    let people = match (&first.person, &second.person) {
        (Some(one), Some(other)) if one != other => [one, other],
        _ => return Ok(Vec::new()),
    };
    let before = [exact(db, people[0], game)?, exact(db, people[1], game)?];
    let config = Glicko2Config {
        tau: 0.5,
        ..Glicko2Config::new()
    };
    let after: [Glicko2Rating; 2] = glicko2(&before[0], &before[1], &outcome, &config).into();
    let keep = |seat: Seat| {
        let new = after[seat];
        db.prepare_cached("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(params![
                people[seat],
                game,
                new.rating,
                new.deviation,
                new.volatility,
                now()
            ])?;
        Ok(Remark::Skill {
            seat,
            name: seats[seat.index()].player.name.clone(),
            before: Skill::of(before[seat]),
            after: Skill::of(new),
        })
    };
    Seat::BOTH.into_iter().map(keep).collect()
}

/// By game.
pub fn of_player(db: &Connection, player: &str) -> Result<BTreeMap<String, Skill>> {
    db.prepare_cached("SELECT * FROM skills WHERE player = ?")?
        .query_map([player], |row| {
            Ok((row.get("game")?, Skill::of(read(row)?)))
        })?
        .collect()
}

/// By player.
pub fn at_game(db: &Connection, game: &str) -> Result<HashMap<String, Skill>> {
    db.prepare_cached("SELECT * FROM skills WHERE game = ?")?
        .query_map([game], |row| {
            Ok((row.get("player")?, Skill::of(read(row)?)))
        })?
        .collect()
}

/// A player's rating before and after each of their latest matches of a game, oldest first.
pub fn chart(db: &Connection, player: &str, game: &str, present: Skill) -> Result<Vec<i32>> {
    let most = POINTS_IN_A_CHART as u32;
    let mut ratings: Vec<f64> = db
        .prepare_cached(
            "SELECT skill FROM history INDEXED BY charts
             WHERE player = ? AND game = ? AND skill NOTNULL ORDER BY finished DESC LIMIT ?",
        )?
        .query_map(params![player, game, most], |row| row.get(0))?
        .collect::<Result<_>>()?;
    if ratings.len() < POINTS_IN_A_CHART {
        ratings.push(Glicko2Rating::new().rating);
    }
    ratings.reverse();
    // Release 2 took skill off for a match that was dropped, and no history lists those.
    if ratings
        .last()
        .is_some_and(|last| (last - present.rating).abs() > 0.1)
    {
        ratings.push(present.rating);
    }
    Ok(ratings
        .into_iter()
        .map(|rating| rating.round() as i32)
        .collect())
}

/// Someone new has 1500, 350 and 0.06.
fn exact(db: &Connection, player: &str, game: &str) -> Result<Glicko2Rating> {
    let mut query = db.prepare_cached("SELECT * FROM skills WHERE player = ? AND game = ?")?;
    let found = query.query_row([player, game], read).optional()?;
    Ok(found.unwrap_or_default())
}

/// A row as of now: its deviation has grown with the time since the player's last match.
fn read(row: &Row) -> Result<Glicko2Rating> {
    let played: Option<i64> = row.get("played")?;
    let idle = played.map_or(0, |played| now().saturating_sub(played).max(0));
    let periods = idle as f64 / MILLISECONDS_A_DAY * IDLE_PERIODS_A_DAY;
    let volatility: f64 = row.get("volatility")?;
    let growth = SCALE * volatility * periods.sqrt();
    let deviation: f64 = row.get("deviation")?;
    Ok(Glicko2Rating {
        rating: row.get("rating")?,
        deviation: deviation.hypot(growth).min(Glicko2Rating::new().deviation),
        volatility,
    })
}
