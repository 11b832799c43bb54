//! Matches and their moves: storing a change, reading one back, and who holds it.

use std::collections::HashMap;
use std::time::{Duration, SystemTime};

use arcade_game::engine::referee::{Change, Ending, Start};
use arcade_game::engine::{Notice, Summary};
use rusqlite::{Connection, OptionalExtension, Result, params};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::results::{self, Outcome};
use super::tables::{integer, now, time, variant};
use super::{dailies, history, seats, skills};
use crate::name::Name;
use crate::save_names::{autosave_name, owner};

/// How many of a player's unfinished matches are kept, besides an endless one for each game.
pub const KEPT: usize = 10;
/// A window that has made no move for this long is taken to have been killed.
const LONGEST_PAUSE: Duration = Duration::from_secs(7 * 86_400);

/// What came of a write.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stored {
    /// Another window holds the match, so nothing was stored.
    pub is_taken: bool,
    /// The stored match is practice.
    pub is_practice: bool,
    /// It has earned points, which `rating.txt` is now owed.
    pub owes: bool,
    /// What its players are to be told, such as their new skill.
    pub remarks: Vec<Notice>,
}

/// Stores a change. The autosaves that it makes needless are added to `obsolete`.
pub fn store(
    db: &Connection,
    change: &Change,
    tournament: Option<&Value>,
    obsolete: &mut Vec<String>,
) -> Result<Stored> {
    let row: Option<(i64, Option<String>, bool, bool)> = db
        .prepare_cached(
            "SELECT number, holder, practice, finished NOTNULL FROM matches WHERE id = ?",
        )?
        .query_row([&change.id], |row| row.try_into())
        .optional()?;
    let (number, mut was_practice, was_finished) = match (row, &change.start) {
        (Some((number, Some(holder), practice, finished)), _) if holder == change.window => {
            (number, practice, finished)
        }
        (None, Some(start)) => (results::row_of(db, &change.id, start.game)?, false, false),
        _ => {
            return Ok(Stored {
                is_taken: true,
                ..Stored::default()
            });
        }
    };
    let mut remarks = Vec::new();
    if let Some(start) = &change.start {
        if goes_back(db, number, change, start)? {
            db.execute("UPDATE matches SET rewound = 1 WHERE number = ?", [number])?;
            if !was_practice && dailies::is_attempt(db, number)? {
                was_practice = true;
                remarks.push(Notice::warning(
                    "A daily challenge can't go back to a save.",
                ));
            }
        }
        begin(db, number, change, start)?;
    }
    if was_finished {
        reopen(db, number)?;
    }
    let is_practice = was_practice || change.practice;
    if change.drops_moves {
        db.prepare_cached("DELETE FROM moves WHERE match = ? AND number >= ?")?
            .execute([number, integer(change.kept)])?;
    }
    for (index, json) in (integer(change.kept)..).zip(&change.moves) {
        db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?)")?
            .execute(params![number, index, json])?;
    }
    db.prepare_cached(
        "UPDATE matches SET position = ?, practice = ?, progress = ?, updated = ? WHERE number = ?",
    )?
    .execute(params![
        integer(change.position),
        is_practice,
        change.progress,
        now(),
        number
    ])?;
    let owes = !is_practice && owe(db, number, &change.points)?;
    if let Some(end) = &change.end {
        let outcome = Outcome {
            how: Some(end.how),
            verdicts: &end.verdicts,
            points: &change.points,
            tournament,
        };
        skills::catch_up(db, number)?;
        if end.verdicts.is_empty() {
            drop_spent(db, number)?;
        }
        remarks.extend(results::finish(db, number, &outcome)?);
        if let (Some(&verdict), false) = (end.verdicts.first(), is_practice) {
            remarks.extend(dailies::finish(db, number, verdict, &end.tries)?);
        }
        obsolete.extend(autosave_of(db, number)?);
    }
    Ok(Stored {
        is_taken: false,
        is_practice,
        owes,
        remarks,
    })
}

/// Whether a match that starts anew from a save lacks any move that is stored.
fn goes_back(db: &Connection, number: i64, change: &Change, start: &Start) -> Result<bool> {
    let (position, format): (Option<u32>, Option<u32>) = db
        .prepare_cached("SELECT position, game_format FROM matches WHERE number = ?")?
        .query_row([number], |row| row.try_into())?;
    let Some(position) = position else {
        return Ok(false);
    };
    let stored: Vec<String> = db
        .prepare_cached("SELECT json FROM moves WHERE match = ? AND number < ? ORDER BY number")?
        .query_map(params![number, position], |row| row.get(0))?
        .collect::<Result<_>>()?;
    // An editor may have laid the save out anew, and an upgrade rewrites every event.
    let parsed = |json: &String| serde_json::from_str::<Value>(json).ok();
    let is_upgraded = format != Some(start.game_format);
    let differs = || {
        stored
            .iter()
            .zip(&change.moves)
            .any(|(old, new)| parsed(old) != parsed(new))
    };
    Ok(start.loaded_at < position as usize || !is_upgraded && differs())
}

fn begin(db: &Connection, number: i64, change: &Change, start: &Start) -> Result<()> {
    let has_owner = start.is_at_one_window && !start.is_anonymous;
    let owner = if has_owner {
        owner(&start.players).ok()
    } else {
        None
    };
    let autosave = match &owner {
        Some(owner) if start.is_private => Some(autosave_name(owner, start.game, &change.id)),
        _ => None,
    };
    db.prepare_cached(
        "UPDATE matches SET holder = ?, owner = ?, autosave = ?, game = ?, game_format = ?, seed = ?,
             flags = ?, practice_asked = ?, endless = ?, setup = ?, opening = ?,
             started = ifnull(started, ?)
         WHERE number = ?",
    )?
    .execute(params![
        change.window,
        owner.as_ref().map(Name::key),
        autosave,
        start.game,
        start.game_format,
        start.seed.cast_signed(),
        json!(start.flags).to_string(),
        start.practice_asked,
        start.is_endless,
        setup_number(db, &start.setup)?,
        start.opening,
        now(),
        number,
    ])?;
    seats::fill(db, number, &start.players, &start.paid)?;
    if let Some(parent) = &start.parent {
        results::make_practice(db, results::row_of(db, parent, start.game)?)?;
        release(db, parent, &change.window)?;
    }
    Ok(())
}

fn setup_number(db: &Connection, json: &str) -> Result<i64> {
    let hash = Sha256::digest(json);
    db.prepare_cached("INSERT OR IGNORE INTO setups (sha256, json) VALUES (?, ?)")?
        .execute(params![&hash[..], json])?;
    db.prepare_cached("SELECT number FROM setups WHERE sha256 = ?")?
        .query_row([&hash[..]], |row| row.get(0))
}

/// No history lists an endless match that has ended, so its moves go when its player's next one ends.
fn drop_spent(db: &Connection, next: i64) -> Result<()> {
    let spent: Vec<i64> = db
        .prepare_cached(
            "SELECT old.number FROM matches new JOIN matches old INDEXED BY spent ON old.owner IS new.owner
             WHERE new.number = ? AND new.endless AND old.endless AND old.finished NOTNULL AND old.setup NOTNULL",
        )?
        .query_map([next], |row| row.get(0))?
        .collect::<Result<_>>()?;
    spent
        .into_iter()
        .try_for_each(|number| history::drop_moves(db, number))
}

/// Only a branch is played on after its end, and no tally has counted that.
fn reopen(db: &Connection, number: i64) -> Result<()> {
    history::remove(db, number)?;
    db.execute(
        "UPDATE matches SET finished = NULL, ended = NULL, ending = NULL WHERE number = ?",
        [number],
    )?;
    db.execute(
        "UPDATE seats SET verdict = NULL, points = NULL WHERE match = ?",
        [number],
    )
    .map(drop)
}

/// Books whatever each person's running total exceeds their best by. Returns whether there was any.
fn owe(db: &Connection, number: i64, totals: &[u64]) -> Result<bool> {
    let mut owes = false;
    for (seat, &total) in (0..).zip(totals).filter(|&(_, &total)| total > 0) {
        let values = [number, seat, integer(total)];
        let booked = db
            .prepare_cached(
                "INSERT INTO payments (match, name, points) SELECT match, name, ?3 - paid FROM seats
                 WHERE match = ?1 AND seat = ?2 AND player IS NOT NULL AND paid < ?3",
            )?
            .execute(values)?;
        if booked > 0 {
            db.prepare_cached("UPDATE seats SET paid = ?3 WHERE match = ?1 AND seat = ?2")?
                .execute(values)?;
            owes = true;
        }
    }
    Ok(owes)
}

/// What is known of a match that a save belongs to.
#[derive(Default)]
pub struct Past {
    pub is_finished: bool,
    pub is_practice: bool,
    /// Release 1's saves of it, where nothing but them tells what it has paid.
    pub old_saves: Vec<String>,
}

/// Makes `window` the holder of a match, unless that has its result.
pub fn take_over(db: &Connection, id: &str, game: &str, window: &str) -> Result<Past> {
    let number = results::row_of(db, id, game)?;
    skills::catch_up(db, number)?;
    let (is_finished, is_practice, is_new): (bool, bool, bool) = db
        .prepare_cached(
            "UPDATE matches SET holder = iif(finished ISNULL, ?, holder) WHERE number = ?
             RETURNING finished NOTNULL, practice, started ISNULL",
        )?
        .query_row(params![window, number], |row| row.try_into())?;
    let old_saves = db
        .prepare_cached("SELECT name FROM old_saves WHERE match_id = ? AND ?")?
        .query_map(params![id, is_new], |row| row.get(0))?
        .collect::<Result<_>>()?;
    Ok(Past {
        is_finished,
        is_practice,
        old_saves,
    })
}

/// Whether a window other than this one has opened a match since.
pub fn is_taken(db: &Connection, id: &str, window: &str) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM matches WHERE id = ? AND holder IS NOT ?")?
        .exists([id, window])
}

/// Lets go of a match, and drops those of its player's that are no longer kept.
pub fn leave(db: &Connection, id: &str, window: &str, obsolete: &mut Vec<String>) -> Result<()> {
    match release(db, id, window)? {
        None => {}
        Some((number, None)) => discard(db, number)?,
        Some((_, Some(owner))) => {
            for old in all_unfinished(db, Some(&owner))? {
                let is_idle = old.updated.elapsed().is_ok_and(|idle| idle > LONGEST_PAUSE);
                if !old.is_kept && (!old.is_held || is_idle) {
                    discard(db, old.number)?;
                    obsolete.push(old.autosave);
                }
            }
        }
    }
    Ok(())
}

/// Gives the row, and whoever can load it again, where the window held an unfinished match.
fn release(db: &Connection, id: &str, window: &str) -> Result<Option<(i64, Option<String>)>> {
    db.prepare_cached(
        "UPDATE matches SET holder = NULL WHERE id = ? AND holder = ? AND finished IS NULL
         RETURNING number, iif(autosave NOTNULL, owner, NULL)",
    )?
    .query_row([id, window], |row| row.try_into())
    .optional()
}

/// Forgets an unfinished match's moves. What it has paid is remembered, since it may have a save.
pub fn discard(db: &Connection, number: i64) -> Result<()> {
    let query = "SELECT 1 FROM matches WHERE number = ? AND finished IS NULL";
    if db.prepare_cached(query)?.exists([number])? {
        skills::forfeit(db, number)?;
        dailies::give_up(db, number)?;
        history::drop_moves(db, number)?;
    }
    Ok(())
}

/// After a match's end, leaves each of its people their `kept` newest replays.
pub fn limit_replays(db: &Connection, id: &str, kept: usize) -> Result<()> {
    let number = db
        .prepare_cached("SELECT number FROM matches WHERE id = ?")?
        .query_row([id], |row| row.get(0))?;
    let people: Vec<String> = seats::of(db, number)?
        .into_iter()
        .filter_map(|seated| seated.person)
        .collect();
    if people.is_empty() {
        history::drop_moves(db, number)?;
    }
    people
        .iter()
        .try_for_each(|person| history::drop_replays(db, person, kept, None).map(drop))
}

/// A stored match that one window plays.
pub struct Private {
    pub number: i64,
    pub autosave: String,
    pub updated: SystemTime,
    pub moves: usize,
    pub summary: Summary,
    is_held: bool,
    is_kept: bool,
}

const PRIVATE: &str = "SELECT number, autosave, updated, holder NOTNULL, id, game, progress, practice,
        endless, finished NOTNULL, (SELECT ifnull(max(number) + 1, 0) FROM moves WHERE match = m.number)
    FROM matches m";

fn private(db: &Connection, condition: &str, value: Option<&str>) -> Result<Vec<Private>> {
    let order = "ORDER BY updated DESC, number DESC";
    let mut query = db.prepare_cached(&format!("{PRIVATE} WHERE {condition} {order}"))?;
    let rows = query.query_map([value], |row| {
        let number = row.get(0)?;
        let mut summary = Summary::new(row.get(5)?, row.get(4)?, seats::players(db, number)?);
        summary.progress = row.get(6)?;
        (summary.practice, summary.endless, summary.over) = (row.get(7)?, row.get(8)?, row.get(9)?);
        Ok(Private {
            number,
            autosave: row.get(1)?,
            updated: time(row.get(2)?),
            moves: row.get::<_, u32>(10)? as usize,
            summary,
            is_held: row.get(3)?,
            is_kept: false,
        })
    })?;
    rows.collect()
}

/// The match that has this name.
pub fn named(db: &Connection, autosave: &str) -> Result<Option<Private>> {
    Ok(private(db, "autosave = ?", Some(autosave))?
        .into_iter()
        .next())
}

/// The unfinished matches that are kept for one player, or for all, newest first.
pub fn unfinished(db: &Connection, owner: Option<&Name>) -> Result<Vec<Private>> {
    let mut matches = all_unfinished(db, owner.map(Name::key))?;
    matches.retain(|found| found.is_kept);
    Ok(matches)
}

fn all_unfinished(db: &Connection, owner: Option<&str>) -> Result<Vec<Private>> {
    let whose = match owner {
        Some(_) => "owner = ?",
        None => "owner IS NOT ?",
    };
    let condition =
        format!("{whose} AND finished IS NULL AND setup IS NOT NULL AND +autosave NOTNULL");
    let mut matches = private(db, &condition, owner)?;
    let mut counts: HashMap<(Option<Name>, Option<String>), usize> = HashMap::new();
    // One in which nobody has moved is not worth a place.
    for found in matches.iter_mut().filter(|found| found.moves > 0) {
        let Summary {
            game,
            players,
            endless,
            ..
        } = &found.summary;
        let endless_game = endless.then(|| game.clone());
        let count = counts
            .entry((self::owner(players).ok(), endless_game))
            .or_default();
        *count += 1;
        found.is_kept = *count <= if *endless { 1 } else { KEPT };
    }
    Ok(matches)
}

/// A player's unfinished match in a room of the folder's server.
#[derive(Clone, Debug)]
pub struct InRoom {
    /// The last part of the room's link.
    pub room: String,
    /// The game's id.
    pub game: String,
    /// Whom it is against.
    pub opponent: String,
    /// When its last move was made.
    pub updated: SystemTime,
    /// Whether a tournament has asked for it.
    pub is_arranged: bool,
}

pub fn in_rooms(db: &Connection, player: &Name) -> Result<Vec<InRoom>> {
    db.prepare_cached(
        "SELECT holder, game, other.name, updated, value -> '$.purpose.arranged' NOTNULL
         FROM matches INDEXED BY unfinished JOIN rooms ON rooms.id = holder
         JOIN seats own ON own.match = number AND own.player = ?
         JOIN seats other ON other.match = number AND other.seat != own.seat
         WHERE owner IS NULL AND finished IS NULL AND setup IS NOT NULL
         ORDER BY updated DESC",
    )?
    .query_map([player.key()], |row| {
        Ok(InRoom {
            room: row.get(0)?,
            game: row.get(1)?,
            opponent: row.get(2)?,
            updated: time(row.get(3)?),
            is_arranged: row.get(4)?,
        })
    })?
    .collect()
}

/// A match as the text of a save, and what has ended it.
pub fn read(db: &Connection, id: &str) -> Result<Option<(String, Option<Ending>)>> {
    let mut query = db.prepare_cached(
        "SELECT matches.number, ending, setups.json, opening, flags, game, game_format, seed,
             practice, practice_asked, endless, position, progress
         FROM matches JOIN setups ON setups.number = setup WHERE id = ?",
    )?;
    let mut rows = query.query([id])?;
    let Some(row) = rows.next()? else {
        return Ok(None);
    };
    let (number, ending): (i64, Option<Ending>) = (row.get(0)?, variant(row.get(1)?));
    let text = |column: &str| row.get::<_, String>(column);
    let flag = |column: &str| row.get::<_, bool>(column);
    let integer = |column: &str| row.get::<_, i64>(column);
    let head = json!({
        "format": 1,
        "id": id,
        "players": seats::players(db, number)?,
        "over": ending.is_some(),
        "game": text("game")?,
        "game_format": integer("game_format")?,
        "seed": integer("seed")?.cast_unsigned(),
        "practice": flag("practice")?,
        "practice_asked": flag("practice_asked")?,
        "endless": flag("endless")?,
        "position": integer("position")?,
        "progress": text("progress")?,
    });
    let moves: Vec<String> = db
        .prepare_cached("SELECT json FROM moves WHERE match = ? ORDER BY number")?
        .query_map([number], |row| row.get(0))?
        .collect::<Result<_>>()?;
    // The parts that are JSON already are spliced in, unparsed.
    let (flags, setup, opening) = (text("flags")?, text("json")?, text("opening")?);
    let (head, moves) = (head.to_string(), moves.join(","));
    let parts = format!(r#""flags":{flags},"setup":{setup},"opening":{opening},"moves":[{moves}]"#);
    Ok(Some((format!("{{{parts},{}", &head[1..]), ending)))
}

fn autosave_of(db: &Connection, number: i64) -> Result<Option<String>> {
    db.prepare_cached("SELECT autosave FROM matches WHERE number = ?")?
        .query_row([number], |row| row.get(0))
}
