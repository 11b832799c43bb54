//! The `dailies` table: first attempts at the daily challenge, streaks and the day's table.

use arcade_game::Verdict;
use arcade_game::engine::referee::End;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, Result, params};
use sha2::{Digest, Sha256};

use super::daily::{Attempt, Daily, Entrant, Share};
use super::remark::Remark;
use crate::accounts::keys::secret;
use crate::calendar::Day;
use crate::db::texts::TextTable;
use crate::db::values::{integer, variant, word};
use crate::matches::records::row_of;
use crate::name::Name;

const MOST_LISTED: u32 = 20;
const A_LOSS: i64 = 1 << 32;
/// Whoever is playing at midnight may still finish.
const GRACE: SignedDuration = SignedDuration::from_hours(1);

/// One game's challenge on one day.
#[derive(Clone, Copy)]
pub struct Challenge<'a> {
    pub game: &'a str,
    pub day: Day,
    pub is_served: bool,
}

impl<'a> Challenge<'a> {
    pub fn today(game: &'a str, is_served: bool) -> Self {
        let day = Day::today();
        Self {
            game,
            day,
            is_served,
        }
    }

    /// A server mixes a secret in, so that its match can't be rehearsed at home.
    pub fn seed(self, db: &Connection) -> Result<u64> {
        let mut salt = String::new();
        if self.is_served {
            salt = TextTable::Server.get(db, "daily")?.unwrap_or_default();
        }
        let hash = Sha256::digest(format!("{} {} {salt}", self.game, self.day.0));
        // JavaScript reads this many bits of a save's number.
        Ok(hash[..6]
            .iter()
            .fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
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
        let number = row_of(db, fresh, self.game)?;
        db.prepare_cached(
            "INSERT INTO dailies (player, game, day, is_served, match, title) VALUES (?, ?, ?, ?, ?, ?)",
        )?
        .execute(params![player.key(), self.game, self.day.0, self.is_served, number, title])?;
        Ok(Some(fresh.to_owned()))
    }

    /// How it stands, and how `player` stands in it.
    pub fn state(self, db: &Connection, player: Option<&Name>) -> Result<Daily> {
        let mut daily = Daily {
            table: self.table(db)?,
            ..Daily::default()
        };
        if let Some(player) = player {
            let attempt = self.attempt(db, player)?;
            daily.attempt = attempt.map_or(Attempt::Open, |(_, attempt)| attempt);
            daily.streak = self.streak(db, player.key())?;
            daily.summary = self.share(db, player.key())?.map(|share| share.to_string());
        }
        Ok(daily)
    }

    fn attempt(self, db: &Connection, player: &Name) -> Result<Option<(String, Attempt)>> {
        db.prepare_cached(
            "SELECT id, finished NOTNULL OR practice, setup NOTNULL
             FROM dailies d JOIN matches ON number = match
             WHERE player = ? AND d.game = ? AND day = ? AND is_served = ?",
        )?
        .query_row(
            params![player.key(), self.game, self.day.0, self.is_served],
            |row| {
                let attempt = match (row.get(1)?, row.get(2)?) {
                    (true, _) => Attempt::Over,
                    (false, true) => Attempt::Begun,
                    (false, false) => Attempt::Open,
                };
                Ok((row.get(0)?, attempt))
            },
        )
        .optional()
    }

    fn table(self, db: &Connection) -> Result<Vec<Entrant>> {
        db.prepare_cached(
            "SELECT rank() OVER (ORDER BY demerit), name, d.verdict, tries, score FROM dailies d INDEXED BY days
             JOIN seats ON seats.match = d.match AND seat = 0
             WHERE game = ? AND day = ? AND is_served = ? AND demerit NOTNULL
             ORDER BY demerit, d.match LIMIT ?",
        )?
        .query_map(params![self.game, self.day.0, self.is_served, MOST_LISTED], |row| {
            let tries: String = row.get(3)?;
            Ok(Entrant {
                place: row.get(0)?,
                name: row.get(1)?,
                verdict: variant(row.get(2)?),
                score: row.get::<_, Option<i64>>(4)?.map(i64::unsigned_abs),
                hits: tries.matches('1').count(),
                misses: tries.matches('0').count(),
            })
        })?
        .collect()
    }

    /// The days in a row on which a player has finished it. Today's may still come.
    fn streak(self, db: &Connection, player: &str) -> Result<u32> {
        let mut query = db.prepare_cached(
            "SELECT DISTINCT day FROM dailies
             WHERE player = ? AND game = ? AND day <= ? AND demerit NOTNULL ORDER BY day DESC",
        )?;
        let mut streak = 0;
        let mut last = self.day.0;
        for day in query.query_map(params![player, self.game, self.day.0], |row| row.get(0))? {
            let day: i64 = day?;
            if day < last - 1 {
                break;
            }
            streak += 1;
            last = day;
        }
        Ok(streak)
    }

    fn share(self, db: &Connection, player: &str) -> Result<Option<Share>> {
        db.prepare_cached(
            "SELECT title, verdict, tries, share FROM dailies
             WHERE player = ? AND game = ? AND day = ? AND is_served = ? AND demerit NOTNULL",
        )?
        .query_row(
            params![player, self.game, self.day.0, self.is_served],
            |row| {
                let tries: String = row.get("tries")?;
                Ok(Share {
                    title: row.get("title")?,
                    day: self.day,
                    own_text: row.get("share")?,
                    verdict: variant(row.get("verdict")?).unwrap_or(Verdict::Lost),
                    hits: tries.matches('1').count(),
                    misses: tries.matches('0').count(),
                    streak: self.streak(db, player)?,
                })
            },
        )
        .optional()
    }
}

/// If a match with this seed would give an open challenge away to `viewer`, when that closes. The
/// seed also finds a practice attempt, and a branch of either.
pub fn spoilt_until(
    db: &Connection,
    game: &str,
    seed: u64,
    viewer: Option<&Name>,
) -> Result<Option<Timestamp>> {
    for day in [Day::today(), first_open_day()] {
        for is_served in [true, false] {
            let challenge = Challenge {
                game,
                day,
                is_served,
            };
            if challenge.seed(db)? == seed {
                let attempt = viewer
                    .map(|viewer| challenge.attempt(db, viewer))
                    .transpose()?;
                let has_played = matches!(attempt, Some(Some((_, Attempt::Over))));
                let close = day.end().saturating_add(GRACE).unwrap_or(Timestamp::MAX);
                return Ok((!has_played).then_some(close));
            }
        }
    }
    Ok(None)
}

/// Whether a match is a first attempt at a challenge that hasn't closed.
pub fn is_open_attempt(db: &Connection, number: i64) -> Result<bool> {
    let mut query = db.prepare_cached("SELECT day FROM dailies WHERE match = ?")?;
    let day = query.query_row([number], |row| row.get(0)).optional()?;
    Ok(day.is_some_and(|day| Day(day) >= first_open_day()))
}

/// An attempt that is deleted after a move is spent, though a save of it may be left.
pub fn give_up(db: &Connection, number: i64) -> Result<()> {
    db.prepare_cached(
        "UPDATE matches SET practice = 1 WHERE position > 0
         AND number = (SELECT match FROM dailies WHERE match = ?)",
    )?
    .execute([number])
    .map(drop)
}

/// Enters a rated match's result, where that is a first attempt, and gives the lines to pass on.
pub fn finish(db: &Connection, number: i64, end: &End) -> Result<Option<Remark>> {
    let (verdict, tries) = (end.verdicts.first().copied(), &end.tries);
    let attempt: Option<(String, String, i64, bool)> = db
        .prepare_cached("SELECT player, game, day, is_served FROM dailies WHERE match = ?")?
        .query_row([number], |row| row.try_into())
        .optional()?;
    let Some((player, ref game, day, is_served)) = attempt else {
        return Ok(None);
    };
    let day = Day(day);
    if day < first_open_day() {
        return Ok(Some(Remark::DailyClosed));
    }
    let hits = tries.iter().filter(|&&went_well| went_well).count();
    let demerit = match (end.score, verdict) {
        (Some(score), _) => score.demerit,
        (_, Some(Verdict::Won)) => integer(tries.len() - hits),
        (_, Some(Verdict::Tied)) => A_LOSS / 2,
        _ => A_LOSS - integer(hits),
    };
    let score = end
        .score
        .map(|score| format!("Scored {}{}.", score.value, score.unit));
    let share = end.share_text.clone().or(score);
    let digit = |&went_well: &bool| if went_well { '1' } else { '0' };
    let tries: String = tries.iter().map(digit).collect();
    db.prepare_cached(
        "UPDATE dailies SET verdict = ?, tries = ?, demerit = ?, share = ? WHERE match = ?",
    )?
    .execute(params![word(verdict), tries, demerit, share, number])?;
    let challenge = Challenge {
        game,
        day,
        is_served,
    };
    Ok(challenge.share(db, &player)?.map(Remark::Daily))
}

fn first_open_day() -> Day {
    Day::at(Timestamp::now() - GRACE)
}
