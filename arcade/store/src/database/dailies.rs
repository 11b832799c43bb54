//! The daily challenge: first attempts, streaks and the day's table.

use arcade_game::Verdict;
use arcade_game::engine::Notice;
use rusqlite::{Connection, OptionalExtension, Result, params};
use sha2::{Digest, Sha256};

use super::results;
use super::tables::{DAY, TextTable, integer, now, variant, word};
use crate::daily::{Attempt, Daily, Entrant, summary};
use crate::keys::secret;
use crate::name::Name;

const MOST_LISTED: u32 = 20;
const A_LOSS: i64 = 1 << 32;

/// One game's challenge on one day.
#[derive(Clone, Copy)]
pub struct Challenge<'a> {
    pub game: &'a str,
    pub day: i64,
    pub is_served: bool,
}

impl<'a> Challenge<'a> {
    pub fn today(game: &'a str, is_served: bool) -> Self {
        Self {
            game,
            day: now() / DAY,
            is_served,
        }
    }

    /// A server mixes a secret in, so that its match can't be rehearsed at home.
    pub fn seed(self, db: &Connection) -> Result<u64> {
        let mut salt = String::new();
        if self.is_served {
            salt = TextTable::Server.get(db, "daily")?.unwrap_or_else(secret);
            TextTable::Server.set(db, "daily", Some(&salt))?;
        }
        let hash = Sha256::digest(format!("{} {} {salt}", self.game, self.day));
        // JavaScript reads this many bits of a save's number.
        Ok(hash[..6]
            .iter()
            .fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
    }

    /// The id of a player's first attempt, which is `fresh` if they have none. `None` once it has
    /// ended or been dropped.
    pub fn claim(
        self,
        db: &Connection,
        player: &Name,
        title: &str,
        fresh: &str,
    ) -> Result<Option<String>> {
        match self.attempt(db, player)? {
            Some((_, Attempt::Over)) => return Ok(None),
            Some((id, _)) => return Ok(Some(id)),
            None => {}
        }
        let number = results::row_of(db, fresh, self.game)?;
        db.prepare_cached("INSERT INTO dailies (player, game, day, is_served, match, title) VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(params![player.key(), self.game, self.day, self.is_served, number, title])?;
        Ok(Some(fresh.to_owned()))
    }

    /// How it stands, and how `player` stands in it.
    pub fn state(self, db: &Connection, player: Option<&Name>) -> Result<Daily> {
        let mut daily = Daily {
            table: self.table(db)?,
            ..Daily::default()
        };
        if let Some(player) = player {
            daily.attempt = self
                .attempt(db, player)?
                .map_or(Attempt::Open, |(_, attempt)| attempt);
            daily.streak = self.streak(db, player.key())?;
            daily.summary = self.summary(db, player.key())?;
        }
        Ok(daily)
    }

    fn attempt(self, db: &Connection, player: &Name) -> Result<Option<(String, Attempt)>> {
        db.prepare_cached(
            "SELECT id, started NOTNULL, finished NOTNULL OR setup ISNULL FROM dailies d JOIN matches ON number = match
             WHERE player = ? AND d.game = ? AND day = ? AND is_served = ?",
        )?
        .query_row(params![player.key(), self.game, self.day, self.is_served], |row| {
            let attempt = match (row.get(1)?, row.get(2)?) {
                (false, _) => Attempt::Open,
                (true, false) => Attempt::Begun,
                (true, true) => Attempt::Over,
            };
            Ok((row.get(0)?, attempt))
        })
        .optional()
    }

    fn table(self, db: &Connection) -> Result<Vec<Entrant>> {
        db.prepare_cached(
            "SELECT rank() OVER (ORDER BY demerit), name, d.verdict, tries FROM dailies d INDEXED BY days
             JOIN seats ON seats.match = d.match AND seat = 0
             WHERE game = ? AND day = ? AND is_served = ? AND demerit NOTNULL ORDER BY demerit, d.match LIMIT ?",
        )?
        .query_map(params![self.game, self.day, self.is_served, MOST_LISTED], |row| {
            let tries: String = row.get(3)?;
            Ok(Entrant {
                place: row.get(0)?,
                name: row.get(1)?,
                verdict: variant(row.get(2)?).unwrap_or(Verdict::Lost),
                hits: tries.matches('1').count(),
                misses: tries.matches('0').count(),
            })
        })?
        .collect()
    }

    /// The days in a row on which a player has finished it. Today's may still come.
    fn streak(self, db: &Connection, player: &str) -> Result<u32> {
        let mut query = db.prepare_cached(
            "SELECT DISTINCT day FROM dailies WHERE player = ? AND game = ? AND day <= ? AND verdict NOTNULL ORDER BY day DESC",
        )?;
        let (mut streak, mut last) = (0, self.day);
        for day in query.query_map(params![player, self.game, self.day], |row| {
            row.get::<_, i64>(0)
        })? {
            let day = day?;
            if day < last - 1 {
                break;
            }
            (streak, last) = (streak + 1, day);
        }
        Ok(streak)
    }

    fn summary(self, db: &Connection, player: &str) -> Result<Option<String>> {
        db.prepare_cached(
            "SELECT title || ', ' || date(day * 86400, 'unixepoch'), verdict, tries FROM dailies
             WHERE player = ? AND game = ? AND day = ? AND is_served = ? AND verdict NOTNULL",
        )?
        .query_row(
            params![player, self.game, self.day, self.is_served],
            |row| {
                let (heading, verdict, tries): (String, _, String) = row.try_into()?;
                Ok(summary(
                    &heading,
                    variant(verdict),
                    &tries,
                    self.streak(db, player)?,
                ))
            },
        )
        .optional()
    }
}

pub fn is_attempt(db: &Connection, number: i64) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM dailies WHERE match = ?")?
        .exists([number])
}

/// Enters a rated match's result, where that is a first attempt, and gives the lines to pass on.
pub fn finish(
    db: &Connection,
    number: i64,
    verdict: Verdict,
    tries: &[bool],
) -> Result<Option<Notice>> {
    let count = |wanted| {
        integer(
            tries
                .iter()
                .filter(|&&went_well| went_well == wanted)
                .count(),
        )
    };
    let demerit = match verdict {
        Verdict::Won => count(false),
        Verdict::Tied => A_LOSS / 2,
        Verdict::Lost => A_LOSS - count(true),
    };
    let tries: String = tries
        .iter()
        .map(|&went_well| if went_well { '1' } else { '0' })
        .collect();
    let found: Option<(String, String, i64, bool)> = db
        .prepare_cached("UPDATE dailies SET verdict = ?, tries = ?, demerit = ? WHERE match = ? RETURNING player, game, day, is_served")?
        .query_row(params![word(verdict), tries, demerit, number], |row| row.try_into())
        .optional()?;
    let Some((player, game, day, is_served)) = found else {
        return Ok(None);
    };
    let challenge = Challenge {
        game: &game,
        day,
        is_served,
    };
    let notice = Notice::new("daily", challenge.summary(db, &player)?.unwrap_or_default());
    Ok(Some(notice.with("streak", challenge.streak(db, &player)?)))
}
