//! Storing one change of a match: its moves, its points, and at the end its result.

use arcade_game::engine::referee::{Change, Placement, Receipt, Start};
use rusqlite::{Connection, OptionalExtension, Result, params};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::records::row_of;
use super::writes::{Autosave, Stored};
use super::{seats, unfinished};
use crate::db::values::{integer, now};
use crate::history::remark::Remark;
use crate::history::replays;
use crate::history::results::{self, Outcome};
use crate::name::Name;
use crate::points::payments;
use crate::saves::names::{autosave_name, owner};

/// The match's row, before the change.
struct Before {
    number: i64,
    holder: Option<String>,
    is_practice: bool,
    is_finished: bool,
    is_endless: bool,
    autosave: Option<String>,
}

/// Stores a change, unless another window holds its match. Each of its people keeps `most_replays`
/// of a server's matches. What has to happen to autosave files is added to `files`.
pub fn store(
    db: &Connection,
    change: &Change,
    tournament: Option<&Value>,
    most_replays: Option<usize>,
    files: &mut Vec<Autosave>,
) -> Result<Stored> {
    let before = match (before(db, &change.id)?, &change.start) {
        (Some(row), _) if row.holder.as_ref() == Some(&change.window) => row,
        (None, Some(start)) => Before::of_new_row(row_of(db, &change.id, start.game)?),
        _ => return Ok(Stored::taken()),
    };
    let number = before.number;
    if let Some(start) = &change.start {
        begin(db, number, change, start, files)?;
    }
    if before.is_finished {
        results::take_back(db, number)?;
    }
    let is_practice = before.is_practice || change.practice;
    add_moves(db, number, change, is_practice)?;
    let is_endless = change
        .start
        .as_ref()
        .map_or(before.is_endless, |start| start.is_endless);
    if is_endless {
        unfinished::put_first(db, number)?;
    }
    // A file never has a move that its row has dropped, so one with more moves is from elsewhere.
    if change.drops_moves || change.end.is_some() {
        files.extend(before.autosave.map(Autosave::Remove));
    }
    let owes = !is_practice && payments::book(db, number, &change.points)?;
    let mut remarks = Vec::new();
    if let Some(end) = &change.end {
        if is_endless {
            unfinished::drop_spent(db, number)?;
        }
        let outcome = Outcome {
            how: Some(end.how),
            verdicts: &end.verdicts,
            points: &change.points,
            tournament,
            end: Some(end),
        };
        remarks = results::finish(db, number, &outcome)?;
        if let Some(most) = most_replays {
            replays::limit(db, number, most)?;
        }
    }
    let receipt = Receipt {
        is_taken: false,
        is_practice,
        remarks: remarks.into_iter().map(Remark::notice).collect(),
    };
    Ok(Stored { receipt, owes })
}

impl Before {
    fn of_new_row(number: i64) -> Self {
        Self {
            number,
            holder: None,
            is_practice: false,
            is_finished: false,
            is_endless: false,
            autosave: None,
        }
    }
}

fn before(db: &Connection, id: &str) -> Result<Option<Before>> {
    db.prepare_cached(
        "SELECT number, holder, practice, finished NOTNULL, endless, autosave FROM matches WHERE id = ?",
    )?
    .query_row([id], |row| {
        Ok(Before {
            number: row.get(0)?,
            holder: row.get(1)?,
            is_practice: row.get(2)?,
            is_finished: row.get(3)?,
            is_endless: row.get(4)?,
            autosave: row.get(5)?,
        })
    })
    .optional()
}

fn add_moves(db: &Connection, number: i64, change: &Change, is_practice: bool) -> Result<()> {
    if change.drops_moves {
        db.prepare_cached("DELETE FROM moves WHERE match = ? AND number >= ?")?
            .execute([number, integer(change.kept)])?;
    }
    for (index, json) in (integer(change.kept)..).zip(&change.moves) {
        db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?)")?
            .execute(params![number, index, json])?;
    }
    let is_served = !change.placement.is_at_keyboard();
    db.prepare_cached(
        "UPDATE matches SET position = ?, practice = ?, progress = ?, awaited = ?, updated = ?,
             served = ifnull(served, 1) AND ?
         WHERE number = ?",
    )?
    .execute(params![
        integer(change.position),
        is_practice,
        change.progress,
        change.awaited,
        now(),
        is_served,
        number
    ])
    .map(drop)
}

fn begin(
    db: &Connection,
    number: i64,
    change: &Change,
    start: &Start,
    files: &mut Vec<Autosave>,
) -> Result<()> {
    let placement = change.placement;
    let has_owner = placement.is_at_one_window() && placement != Placement::Guest;
    let owner = owner(&start.players).ok().filter(|_| has_owner);
    let loadable_by = owner.as_ref().filter(|_| placement.is_private());
    let autosave = loadable_by.map(|owner| autosave_name(owner, start.game, &change.id));
    db.prepare_cached(
        "UPDATE matches SET holder = ?, owner = ?, autosave = ?, game = ?, game_format = ?, seed = ?,
             flags = ?, practice_asked = ?, endless = ?, setup = ?, opening = ?,
             rewound = rewound OR ?, started = ifnull(started, ?)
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
        start.goes_back,
        now(),
        number,
    ])?;
    seats::fill(db, number, &start.players, &start.paid)?;
    if let Some(parent) = &start.parent {
        results::make_practice(db, row_of(db, parent, start.game)?)?;
        if unfinished::leave(db, parent, &change.window)? {
            files.push(Autosave::Write(parent.clone()));
        }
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
