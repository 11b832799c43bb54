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
/// Whoever is playing at midnight may still finish.
const GRACE: i64 = DAY / 24;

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
            salt = TextTable::Server.get(db, "daily")?.unwrap_or_default();
        }
        let hash = Sha256::digest(format!("{} {} {salt}", self.game, self.day));
        // JavaScript reads this many bits of a save's number.
        Ok(hash[..6]
            .iter()
            .fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
    }

    /// Whether the replay of the match with this id would give the challenge away to `viewer`.
    pub fn is_spoilt_by(self, db: &Connection, id: &str, viewer: Option<&Name>) -> Result<bool> {
        let is_this_challenge = db
            .prepare_cached("SELECT 1 FROM matches WHERE id = ? AND seed = ?")?
            .exists(params![id, self.seed(db)?.cast_signed()])?;
        Ok(is_this_challenge && self.state(db, viewer)?.attempt != Attempt::Over)
    }

    /// The id of a player's first attempt, which is `fresh` if they have none. `None` once it has
    /// ended or become practice.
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
        if self.is_served && TextTable::Server.get(db, "daily")?.is_none() {
            TextTable::Server.set(db, "daily", Some(&secret()))?;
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
            "SELECT id, finished NOTNULL OR practice, setup NOTNULL FROM dailies d JOIN matches ON number = match
             WHERE player = ? AND d.game = ? AND day = ? AND is_served = ?",
        )?
        .query_row(params![player.key(), self.game, self.day, self.is_served], |row| {
            let attempt = match (row.get(1)?, row.get(2)?) {
                (true, _) => Attempt::Over,
                (false, true) => Attempt::Begun,
                (false, false) => Attempt::Open,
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

/// An attempt that is dropped after a move is spent, though a save of it may be left.
pub fn give_up(db: &Connection, number: i64) -> Result<()> {
    db.prepare_cached(
        "UPDATE matches SET practice = 1 WHERE position > 0
         AND number = (SELECT match FROM dailies WHERE match = ?)",
    )?
    .execute([number])
    .map(drop)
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
        .prepare_cached("UPDATE dailies SET verdict = ?, tries = ?, demerit = ? WHERE match = ? AND day >= ? RETURNING player, game, day, is_served")?
        .query_row(params![word(verdict), tries, demerit, number, (now() - GRACE) / DAY], |row| row.try_into())
        .optional()?;
    let Some((player, game, day, is_served)) = found else {
        let late = "That day's challenge has closed, so this adds nothing to your streak.";
        return Ok(is_attempt(db, number)?.then(|| Notice::new("challenge", late)));
    };
    let challenge = Challenge {
        game: &game,
        day,
        is_served,
    };
    let notice = Notice::new("daily", challenge.summary(db, &player)?.unwrap_or_default());
    Ok(Some(notice.with("streak", challenge.streak(db, &player)?)))
}
