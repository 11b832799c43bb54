//! Who sits where in a match.

use std::cmp::Ordering;

use arcade_game::{Player, Verdict};
use rusqlite::{Connection, Result, params};

use crate::db::values::{integer, variant};
use crate::name::Name;

pub struct Seated {
    pub player: Player,
    /// A person's folded name.
    pub person: Option<String>,
    pub verdict: Option<Verdict>,
    /// From 1, once it has a verdict.
    pub place: u8,
    pub points: Option<u64>,
    pub score: Option<u64>,
}

impl Seated {
    /// What a person or a bot goes by in `rivals`.
    pub fn key(&self) -> Option<String> {
        self.player
            .bot
            .as_deref()
            .map(bot_key)
            .or(self.person.clone())
    }

    /// How they have done against another seat.
    pub fn verdict_against(&self, other: &Self) -> Verdict {
        match self.place.cmp(&other.place) {
            Ordering::Less => Verdict::Won,
            Ordering::Equal => Verdict::Tied,
            Ordering::Greater => Verdict::Lost,
        }
    }

    /// A bot goes by its kind, and not by the name of its seat.
    pub fn name(&self) -> &str {
        self.player.bot.as_deref().unwrap_or(&self.player.name)
    }
}

pub fn bot_key(bot: &str) -> String {
    format!("\t{bot}")
}

/// Seats the players, each of whom has been `paid` at least so much.
pub fn fill(db: &Connection, number: i64, players: &[Player], paid: &[u64]) -> Result<()> {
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

pub fn of(db: &Connection, number: i64) -> Result<Vec<Seated>> {
    db.prepare_cached(
        "SELECT name, bot, player, verdict, points, place, score FROM seats WHERE match = ? ORDER BY seat",
    )?
    .query_map([number], |row| {
        let mut player = Player::person(row.get::<_, String>(0)?);
        player.bot = row.get(1)?;
        let verdict = variant(row.get(3)?);
        let place: Option<u8> = row.get(5)?;
        Ok(Seated {
            player,
            person: row.get(2)?,
            score: row.get::<_, Option<i64>>(6)?.map(i64::unsigned_abs),
            verdict,
            place: place.unwrap_or(1 + u8::from(verdict == Some(Verdict::Lost))),
            points: row.get::<_, Option<i64>>(4)?.map(i64::unsigned_abs),
        })
    })?
    .collect()
}

pub fn players(db: &Connection, number: i64) -> Result<Vec<Player>> {
    Ok(of(db, number)?
        .into_iter()
        .map(|seated| seated.player)
        .collect())
}

/// Whether nobody has come first, as when both of two have run out of time.
pub fn have_all_lost(seats: &[Seated]) -> bool {
    seats.iter().all(|seated| seated.place > 1)
}
