//! The results of matches, and the tallies that they add up to.

use std::collections::{BTreeMap, HashMap};

use arcade_game::engine::host::Ending;
use arcade_game::{Player, Verdict};
use rusqlite::{Connection, Params, Result, Row, params};
use serde_json::Value;

use super::tables::{integer, now, variant, word};
use crate::name::Name;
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

/// Seats the players, each of whom has been `paid` at least so much.
pub fn seat(db: &Connection, number: i64, players: &[Player], paid: &[u64]) -> Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT INTO seats (match, seat, name, bot, player, paid) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET name = ?3, bot = ?4, player = ?5, paid = max(paid, ?6)",
    )?;
    for (seat, player) in players.iter().enumerate() {
        let name = Name::tidy(&player.name).ok();
        let key = name.as_ref().map(Name::key);
        let key = if player.is_bot() { None } else { key };
        let paid = integer(paid.get(seat).copied().unwrap_or(0));
        insert.execute(params![
            number,
            integer(seat),
            player.name,
            player.bot,
            key,
            paid
        ])?;
    }
    Ok(())
}

pub fn players(db: &Connection, number: i64) -> Result<Vec<Player>> {
    db.prepare_cached("SELECT name, bot FROM seats WHERE match = ? ORDER BY seat")?
        .query_map([number], player)?
        .collect()
}

/// Ends the match of a row, and counts it unless it is practice.
pub fn finish(db: &Connection, number: i64, outcome: &Outcome) -> Result<()> {
    let (ended, tournament) = (
        outcome.how.map(|_| now()),
        outcome.tournament.map(Value::to_string),
    );
    let (game, is_practice): (String, bool) = db
        .prepare_cached(
            "UPDATE matches SET ended = ?, ending = ?, tournament = ?, finished =
                 1 + ifnull((SELECT max(finished) FROM matches WHERE finished IS NOT NULL), 0)
             WHERE number = ? RETURNING game, practice",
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
    Ok(())
}

/// Stores a result that comes without its moves, and gives its row's number.
pub fn add(db: &Connection, result: &MatchResult, how: Option<Ending>) -> Result<i64> {
    let number = row_of(db, &result.id, &result.game)?;
    if result.practice {
        make_practice(db, number)?;
    }
    seat(db, number, &result.players, &result.points)?;
    let outcome = Outcome {
        how,
        verdicts: &result.verdicts,
        points: &result.points,
        tournament: result.tournament.as_ref(),
    };
    finish(db, number, &outcome).map(|()| number)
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

/// By player, and then by game.
pub fn tallies(db: &Connection) -> Result<HashMap<String, BTreeMap<String, Tally>>> {
    let mut tallies: HashMap<String, BTreeMap<String, Tally>> = HashMap::new();
    let mut query = db.prepare("SELECT player, game, wins, ties, losses FROM tallies")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let count = |column: usize| row.get(column).map(i64::unsigned_abs);
        let (wins, ties, losses) = (count(2)?, count(3)?, count(4)?);
        let games = tallies.entry(row.get(0)?).or_default();
        games.insert(row.get(1)?, Tally { wins, ties, losses });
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
    let mut seats = db.prepare_cached(
        "SELECT name, bot, verdict, points FROM seats WHERE match = ? ORDER BY seat",
    )?;
    let mut rows = matches.query(values)?;
    while let Some(row) = rows.next()? {
        let (number, id, game, practice, tournament): (i64, String, String, bool, Option<String>) =
            row.try_into()?;
        let mut result = MatchResult::void(&id, &game, Vec::new());
        let mut seats = seats.query([number])?;
        while let Some(seat) = seats.next()? {
            result.players.push(player(seat)?);
            result.verdicts.extend(variant::<Verdict>(seat.get(2)?));
            result
                .points
                .extend(seat.get::<_, Option<i64>>(3)?.map(i64::unsigned_abs));
        }
        result.practice = practice || result.verdicts.is_empty();
        result.tournament = tournament.and_then(|json| serde_json::from_str(&json).ok());
        visit(result);
    }
    Ok(())
}

fn player(row: &Row) -> Result<Player> {
    let mut player = Player::person(row.get::<_, String>(0)?);
    player.bot = row.get(1)?;
    Ok(player)
}
