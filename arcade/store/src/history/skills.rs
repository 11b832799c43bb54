//! The `skills` table. Only a finished, rated match between people changes it. Each such match is a
//! rating period of its own, in which each person's place counts against each other person's.

use std::collections::{BTreeMap, HashMap};

use arcade_game::{Seat, Verdict};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::remark::Remark;
use super::skill::Skill;
use crate::db::values::now;
use crate::matches::seats::{Seated, have_all_lost};

const POINTS_IN_A_CHART: usize = 50;
/// Lichess's rate. A deviation of 60 grows to the provisional 110 in an idle year.
const IDLE_PERIODS_A_DAY: f64 = 0.21436;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
/// Between the method's own scale, which the volatility is in, and that of the ratings.
const SCALE: f64 = 173.7178;

/// Counts a match, where it was between people, and says what has changed.
pub fn count(db: &Connection, game: &str, seats: &[Seated]) -> Result<Vec<Remark>> {
    let mut people = Vec::new();
    for (seat, seated) in Seat::all(seats.len()).zip(seats) {
        if let Some(person) = &seated.person {
            people.push((seat, person, exact(db, person, game)?));
        }
    }
    let config = Glicko2Config {
        tau: 0.5,
        ..Glicko2Config::new()
    };
    let mut remarks = Vec::new();
    for &(seat, person, before) in &people {
        let others = people.iter().filter(|(_, other, _)| *other != person);
        let results =
            others.map(
                |&(other, _, rating)| match seats[seat].verdict_against(&seats[other]) {
                    Verdict::Won => (rating, Outcomes::WIN),
                    Verdict::Tied => (rating, Outcomes::DRAW),
                    Verdict::Lost => (rating, Outcomes::LOSS),
                },
            );
        let results: Vec<_> = results.collect();
        if results.is_empty() || have_all_lost(seats) {
            continue;
        }
        let after = glicko2_rating_period(&before, &results, &config);
        db.prepare_cached("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(params![
                person,
                game,
                after.rating,
                after.deviation,
                after.volatility,
                now()
            ])?;
        remarks.push(Remark::Skill {
            seat,
            name: seats[seat].player.name.clone(),
            before: Skill::of(before),
            after: Skill::of(after),
        });
    }
    Ok(remarks)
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
