//! The results of matches, and the tallies that they add up to.

use std::collections::BTreeMap;

use arcade_game::Verdict;
use arcade_game::engine::referee::{End, Ending};
use rusqlite::{Connection, Result, params};
use serde_json::Value;

use super::remark::Remark;
use super::standing::{MatchResult, Tally};
use super::{dailies, finished, ladders, rivals, scores, skills};
use crate::db::values::{integer, now, word};
use crate::matches::records::{count_moves, row_of};
use crate::matches::seats;

/// How a match has ended, by seat. One that counts for nobody has no verdicts.
pub struct Outcome<'a> {
    /// `None` for a result of which neither this nor the time is known.
    pub how: Option<Ending>,
    pub verdicts: &'a [Verdict],
    pub points: &'a [u64],
    pub tournament: Option<&'a Value>,
    /// What only the match itself can tell.
    pub end: Option<&'a End>,
}

/// Ends the match of a row, and counts it unless it is practice. Gives what its players are told.
pub fn finish(db: &Connection, number: i64, outcome: &Outcome) -> Result<Vec<Remark>> {
    let ended = outcome.how.map(|_| now());
    let tournament = outcome.tournament.map(Value::to_string);
    let (game, is_practice, is_rewound, finished): (String, bool, bool, i64) = db
        .prepare_cached(
            "UPDATE matches SET ended = ?, ending = ?, tournament = ?, finished =
                 1 + ifnull((SELECT max(finished) FROM matches WHERE finished IS NOT NULL), 0)
             WHERE number = ? RETURNING game, practice, rewound, finished",
        )?
        .query_row(
            params![ended, word(outcome.how), tournament, number],
            |row| row.try_into(),
        )?;
    let score = outcome.end.and_then(|end| end.score);
    if let Some(score) = score {
        db.prepare_cached("UPDATE seats SET score = ?, points = ? WHERE match = ?")?
            .execute(params![
                integer(score.value),
                outcome.points.first().copied().map(integer),
                number
            ])?;
    } else if outcome.verdicts.is_empty() {
        return Ok(Vec::new());
    }
    for (seat, &verdict) in outcome.verdicts.iter().enumerate() {
        let points = outcome.points.get(seat).copied().map(integer);
        let place = outcome.end.and_then(|end| end.places.get(seat));
        db.prepare_cached(
            "UPDATE seats SET verdict = ?, points = ?, place = ? WHERE match = ? AND seat = ?",
        )?
        .execute(params![word(verdict), points, place, number, integer(seat)])?;
    }
    let seats = seats::of(db, number)?;
    if is_practice {
        return finished::add(db, number, &seats, false).map(|()| Vec::new());
    }
    // Nobody knows whether a match of release 1 was rewound.
    let mut remarks = match outcome.how {
        // A walkover says nothing of skill. Its forfeit is stored as a move too.
        Some(Ending::Forfeited) if count_moves(db, number)? <= 2 => Vec::new(),
        Some(_) if !is_rewound => skills::count(db, &game, &seats)?,
        _ => Vec::new(),
    };
    finished::add(db, number, &seats, !remarks.is_empty())?;
    for seated in &seats {
        if let (Some(person), Some(verdict)) = (&seated.person, seated.verdict) {
            add_to_tally(db, person, &game, verdict)?;
        }
    }
    rivals::count(db, &game, finished, &seats)?;
    if let Some(end) = outcome.end {
        let players: Vec<_> = seats.iter().map(|seated| seated.player.clone()).collect();
        remarks.extend(rivals::score(db, &game, &players)?);
        remarks.extend(ladders::count(db, &game, &seats, end, is_rewound)?);
        if let Some((score, player)) = score.zip(seats[0].person.as_ref()).filter(|_| !is_rewound) {
            remarks.extend(scores::enter(db, &game, number, player, score)?);
        }
        remarks.extend(dailies::finish(db, number, end)?);
    }
    Ok(remarks)
}

/// Stores a result that comes without its moves.
pub fn add(db: &Connection, result: &MatchResult, how: Option<Ending>) -> Result<()> {
    let number = row_of(db, &result.id, &result.game)?;
    if result.practice {
        make_practice(db, number)?;
    }
    seats::fill(db, number, &result.players, &result.points)?;
    let outcome = Outcome {
        how,
        verdicts: &result.verdicts,
        points: &result.points,
        tournament: result.tournament.as_ref(),
        end: None,
    };
    finish(db, number, &outcome).map(drop)
}

/// Only a branch is played on after its end, and no tally has counted that.
pub fn take_back(db: &Connection, number: i64) -> Result<()> {
    finished::remove(db, number)?;
    let reopen = "UPDATE matches SET finished = NULL, ended = NULL, ending = NULL WHERE number = ?";
    db.execute(reopen, [number])?;
    db.execute(
        "UPDATE seats SET verdict = NULL, points = NULL, place = NULL, score = NULL WHERE match = ?",
        [number],
    )
    .map(drop)
}

/// A match that has its result stays as it is.
pub fn make_practice(db: &Connection, number: i64) -> Result<()> {
    db.prepare_cached("UPDATE matches SET practice = 1 WHERE number = ? AND finished IS NULL")?
        .execute([number])
        .map(drop)
}

pub fn exists(db: &Connection, id: &str) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM matches WHERE id = ? AND finished IS NOT NULL")?
        .exists([id])
}

/// A tournament's results, oldest first.
pub fn of_tournament(db: &Connection, id: &str) -> Result<Vec<MatchResult>> {
    let mut matches = db.prepare_cached(
        "SELECT number, id, game, practice, tournament FROM matches
         WHERE tournament IS NOT NULL AND json_extract(tournament, '$.id') = ? ORDER BY finished",
    )?;
    let results = matches.query_map([id], |row| {
        let (number, id, game, practice, part): (i64, String, String, bool, String) =
            row.try_into()?;
        let mut result = MatchResult::void(&id, &game, Vec::new());
        for seated in seats::of(db, number)? {
            result.players.push(seated.player);
            result.verdicts.extend(seated.verdict);
            result.points.extend(seated.points);
        }
        result.practice = practice || result.verdicts.is_empty();
        result.tournament = serde_json::from_str(&part).ok();
        Ok(result)
    })?;
    results.collect()
}

/// By game.
pub fn tallies(db: &Connection, player: &str) -> Result<BTreeMap<String, Tally>> {
    db.prepare_cached("SELECT * FROM tallies WHERE player = ?")?
        .query_map([player], |row| Ok((row.get("game")?, rivals::tally(row)?)))?
        .collect()
}

fn add_to_tally(db: &Connection, player: &str, game: &str, verdict: Verdict) -> Result<()> {
    let [won, tied, lost] =
        [Verdict::Won, Verdict::Tied, Verdict::Lost].map(|kind| kind == verdict);
    db.prepare_cached(
        "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET wins = wins + ?3, ties = ties + ?4, losses = losses + ?5",
    )?
    .execute(params![player, game, won, tied, lost])
    .map(drop)
}
