//! The results of matches, and the tallies that they add up to.

use std::collections::{BTreeMap, HashMap};

use arcade_game::Verdict;
use arcade_game::engine::Notice;
use arcade_game::engine::referee::Ending;
use rusqlite::{Connection, Params, Result, params};
use serde_json::Value;

use super::tables::{integer, now, word};
use super::{history, rivals, seats, skills};
use crate::results::{MatchResult, Tally};

/// How a match has ended, by seat. One that counts for nobody has no verdicts.
pub struct Outcome<'a> {
    /// `None` for a result of which neither this nor the time is known.
    pub how: Option<Ending>,
    pub verdicts: &'a [Verdict],
    pub points: &'a [u64],
    pub tournament: Option<&'a Value>,
}

/// The number of a match's row, which is made if there is none.
pub fn row_of(db: &Connection, id: &str, game: &str) -> Result<i64> {
    db.prepare_cached(
        "INSERT INTO matches (id, game) VALUES (?, ?) ON CONFLICT DO UPDATE SET game = game
         RETURNING number",
    )?
    .query_row([id, game], |row| row.get(0))
}

/// Ends the match of a row, and counts it unless it is practice. Gives what its players are told.
pub fn finish(db: &Connection, number: i64, outcome: &Outcome) -> Result<Vec<Notice>> {
    let (ended, tournament) = (
        outcome.how.map(|_| now()),
        outcome.tournament.map(Value::to_string),
    );
    let (game, is_practice, finished): (String, bool, i64) = db
        .prepare_cached(
            "UPDATE matches SET ended = ?, ending = ?, tournament = ?, finished =
                 1 + ifnull((SELECT max(finished) FROM matches WHERE finished IS NOT NULL), 0)
             WHERE number = ? RETURNING game, practice, finished",
        )?
        .query_row(
            params![ended, word(outcome.how), tournament, number],
            |row| row.try_into(),
        )?;
    for (seat, &verdict) in outcome.verdicts.iter().enumerate() {
        let (points, seat) = (
            outcome.points.get(seat).copied().map(integer),
            integer(seat),
        );
        db.prepare_cached("UPDATE seats SET verdict = ?, points = ? WHERE match = ? AND seat = ?")?
            .execute(params![word(verdict), points, number, seat])?;
        if !is_practice {
            let [won, tied, lost] =
                [Verdict::Won, Verdict::Tied, Verdict::Lost].map(|kind| kind == verdict);
            db.prepare_cached(
                "INSERT INTO tallies SELECT player, ?1, ?2, ?3, ?4 FROM seats
                 WHERE match = ?5 AND seat = ?6 AND player IS NOT NULL
                 ON CONFLICT DO UPDATE SET wins = wins + ?2, ties = ties + ?3, losses = losses + ?4",
            )?
            .execute(params![game, won, tied, lost, number, seat])?;
        }
    }
    let (seats, mut remarks) = (seats::of(db, number)?, Vec::new());
    if outcome.verdicts.is_empty() {
        return Ok(remarks);
    }
    // Nobody knows whether a match of release 1 was rewound.
    if outcome.how.is_some() {
        remarks = skills::count(db, number, &game, &seats)?;
    }
    history::add(db, number, &seats, !remarks.is_empty())?;
    if !is_practice {
        rivals::count(db, &game, finished, &seats)?;
        remarks.extend(rivals::score(db, &game, &seats::players(db, number)?)?);
    }
    Ok(remarks)
}

/// Stores a result that comes without its moves, and gives its row's number.
pub fn add(db: &Connection, result: &MatchResult, how: Option<Ending>) -> Result<i64> {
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
    };
    finish(db, number, &outcome).map(|_| number)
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

/// Visits every result, oldest first.
pub fn each(db: &Connection, visit: impl FnMut(MatchResult)) -> Result<()> {
    each_where(db, "finished IS NOT NULL AND NOT endless", [], visit)
}

/// A tournament's results, oldest first.
pub fn of_tournament(db: &Connection, id: &str) -> Result<Vec<MatchResult>> {
    let mut results = Vec::new();
    let condition = "tournament IS NOT NULL AND json_extract(tournament, '$.id') = ?";
    each_where(db, condition, [id], |result| results.push(result)).map(|()| results)
}

/// By player, and then by game. With a `player`, only theirs.
pub fn tallies(
    db: &Connection,
    player: Option<&str>,
) -> Result<HashMap<String, BTreeMap<String, Tally>>> {
    let mut tallies: HashMap<String, BTreeMap<String, Tally>> = HashMap::new();
    let whose = if player.is_some() { "=" } else { "IS NOT" };
    let mut query = db.prepare_cached(&format!(
        "SELECT player, game, wins, ties, losses FROM tallies WHERE player {whose} ?"
    ))?;
    let mut rows = query.query([player])?;
    while let Some(row) = rows.next()? {
        let games = tallies.entry(row.get(0)?).or_default();
        games.insert(row.get(1)?, rivals::tally(row)?);
    }
    Ok(tallies)
}

fn each_where(
    db: &Connection,
    condition: &str,
    values: impl Params,
    mut visit: impl FnMut(MatchResult),
) -> Result<()> {
    let mut matches = db.prepare_cached(&format!(
        "SELECT number, id, game, practice, tournament FROM matches WHERE {condition}
         ORDER BY finished"
    ))?;
    let mut rows = matches.query(values)?;
    while let Some(row) = rows.next()? {
        let (number, id, game, practice, tournament): (i64, String, String, bool, Option<String>) =
            row.try_into()?;
        let mut result = MatchResult::void(&id, &game, Vec::new());
        for seated in seats::of(db, number)? {
            result.players.push(seated.player);
            result.verdicts.extend(seated.verdict);
            result.points.extend(seated.points);
        }
        result.practice = practice || result.verdicts.is_empty();
        result.tournament = tournament.and_then(|json| serde_json::from_str(&json).ok());
        visit(result);
    }
    Ok(())
}
