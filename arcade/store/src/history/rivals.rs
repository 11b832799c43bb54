//! The `rivals` table: each person's record against each opponent, a bot or another person.

use arcade_game::{Player, Verdict};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::profile::Rival;
use super::remark::Remark;
use super::standing::Tally;
use crate::matches::seats::{Seated, bot_key, have_all_lost};
use crate::name::Name;

/// Several bots of one kind count as the best placed of them.
pub fn count(db: &Connection, game: &str, finished: i64, seats: &[Seated]) -> Result<()> {
    let mut opponents: Vec<&Seated> = seats.iter().collect();
    opponents.sort_by_key(|seated| (seated.key(), seated.place));
    opponents.dedup_by_key(|seated| seated.key());
    let pairs = seats
        .iter()
        .flat_map(|own| opponents.iter().map(move |other| (own, other)));
    for (own, other) in pairs.filter(|(own, other)| own.key() != other.key()) {
        let (Some(person), Some(opponent)) = (&own.person, other.key()) else {
            continue;
        };
        let verdict = if have_all_lost(seats) {
            Verdict::Lost
        } else {
            own.verdict_against(other)
        };
        let [won, tied, lost] =
            [Verdict::Won, Verdict::Tied, Verdict::Lost].map(|kind| verdict == kind);
        db.prepare_cached(
            "INSERT INTO rivals (player, opponent, game, name, latest, wins, ties, losses)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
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

/// Notes that a player has beaten a bot unaided, under standard rules. Returns whether that is new.
pub fn mark_beaten(db: &Connection, player: &str, game: &str, bot: &str) -> Result<bool> {
    let mark = "UPDATE rivals SET beaten = 1 WHERE player = ? AND opponent = ? AND game = ? AND NOT beaten";
    Ok(db
        .prepare_cached(mark)?
        .execute([player, &bot_key(bot), game])?
        > 0)
}

/// How two people stand in a game, where they have met.
pub fn score(db: &Connection, game: &str, players: &[Player]) -> Result<Option<Remark>> {
    let people = players.iter().filter(|player| !player.is_bot());
    let names: Vec<Name> = people.flat_map(|person| Name::tidy(&person.name)).collect();
    // At a larger table, finishing ahead of someone is not what people call a win.
    let (Ok([first, second]), 2) = (<[Name; 2]>::try_from(names), players.len()) else {
        return Ok(None);
    };
    // One's losses are not the other's wins: both may have run out of time.
    let own = against(db, first.key(), second.key(), game)?;
    let other = against(db, second.key(), first.key(), game)?;
    Ok(own.zip(other).map(|(own, other)| Remark::Score {
        names: [first, second],
        wins: [own.tally.wins, other.tally.wins],
        ties: own.tally.ties,
    }))
}

pub fn against_bot(db: &Connection, player: &str, game: &str, bot: &str) -> Result<Option<Rival>> {
    against(db, player, &bot_key(bot), game)
}

/// Everyone whom a player has met: the people first, and each kind from the latest.
pub fn all(db: &Connection, player: &str) -> Result<Vec<Rival>> {
    let mut rivals: Vec<Rival> = db
        .prepare_cached(
            "SELECT * FROM rivals INDEXED BY latest_rivals WHERE player = ? ORDER BY latest DESC",
        )?
        .query_map([player], read)?
        .collect::<Result<_>>()?;
    rivals.sort_by_key(|rival| rival.is_bot);
    Ok(rivals)
}

pub fn tally(row: &Row) -> Result<Tally> {
    let count = |column| row.get(column).map(i64::unsigned_abs);
    Ok(Tally {
        wins: count("wins")?,
        ties: count("ties")?,
        losses: count("losses")?,
    })
}

fn against(db: &Connection, player: &str, opponent: &str, game: &str) -> Result<Option<Rival>> {
    db.prepare_cached("SELECT * FROM rivals WHERE player = ? AND opponent = ? AND game = ?")?
        .query_row([player, opponent, game], read)
        .optional()
}

fn read(row: &Row) -> Result<Rival> {
    let name: String = row.get("name")?;
    Ok(Rival {
        is_bot: row.get::<_, String>("opponent")? == bot_key(&name),
        name,
        game: row.get("game")?,
        tally: tally(row)?,
        beaten: row.get("beaten")?,
    })
}
