//! Each person's record against each opponent.

use arcade_game::engine::Notice;
use arcade_game::text::counted;
use arcade_game::{Player, Verdict};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::seats::Seated;
use crate::name::Name;
use crate::profile::Rival;
use crate::results::Tally;

const MOST_LISTED: u32 = 12;

pub fn count(db: &Connection, game: &str, finished: i64, seats: &[Seated]) -> Result<()> {
    let [first, second] = seats else {
        return Ok(());
    };
    for (own, other) in [(first, second), (second, first)] {
        let (Some(person), Some(opponent)) = (&own.person, other.key()) else {
            continue;
        };
        let [won, tied, lost] =
            [Verdict::Won, Verdict::Tied, Verdict::Lost].map(|kind| own.verdict == Some(kind));
        db.prepare_cached(
            "INSERT INTO rivals VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
             SET name = ?4, latest = ?5, wins = wins + ?6, ties = ties + ?7, losses = losses + ?8",
        )?
        .execute(params![
            person,
            opponent,
            game,
            other.name(),
            finished,
            won,
            tied,
            lost
        ])?;
    }
    Ok(())
}

/// How two people stand in a game, where they have met.
pub fn score(db: &Connection, game: &str, players: &[Player]) -> Result<Option<Notice>> {
    let people = players.iter().filter(|player| !player.is_bot());
    let names: Vec<Name> = people.flat_map(|person| Name::tidy(&person.name)).collect();
    let [first, second] = &names[..] else {
        return Ok(None);
    };
    let found = db
        .prepare_cached(
            "SELECT wins, ties, losses FROM rivals WHERE player = ? AND opponent = ? AND game = ?",
        )?
        .query_row([first.key(), second.key(), game], tally)
        .optional()?;
    Ok(found.map(|Tally { wins, ties, losses }| {
        let tied = if ties == 0 {
            String::new()
        } else {
            format!(", and {}", counted(ties, "tie"))
        };
        let text = format!("Wins so far: {first} {wins}, {second} {losses}{tied}.");
        Notice::new("score", text)
            .with("wins", vec![wins, losses])
            .with("ties", ties)
    }))
}

/// Those whom a player has met last.
pub fn latest(db: &Connection, player: &Name) -> Result<Vec<Rival>> {
    db.prepare_cached(
        "SELECT name, unicode(opponent) = 9, game, wins, ties, losses FROM rivals INDEXED BY latest_rivals
         WHERE player = ? ORDER BY latest DESC LIMIT ?",
    )?
    .query_map(params![player.key(), MOST_LISTED], |row| {
        Ok(Rival { name: row.get(0)?, is_bot: row.get(1)?, game: row.get(2)?, tally: tally(row)? })
    })?
    .collect()
}

pub fn tally(row: &Row) -> Result<Tally> {
    let count = |column| row.get(column).map(i64::unsigned_abs);
    Ok(Tally {
        wins: count("wins")?,
        ties: count("ties")?,
        losses: count("losses")?,
    })
}
