//! Paying points into `rating.txt`.
//!
//! A payment is booked in the database with the move that earns it, and is owed from then on. To pay
//! what is owed, the new ratings are written to a draft with a number in its name. A synced commit
//! marks the payments with that number, and the draft is renamed. So a draft that is still there
//! was never paid: the next writer takes its marks back, drops it, and pays into the file as it is
//! by then.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcade_game::engine::referee::Ending;
use rusqlite::{Connection, params};

use crate::database::tables::integer;
use crate::database::{Database, Outlast, results};
use crate::disk::{self, file_names, followed};
use crate::encoding::{WESTERN, decode};
use crate::fault::Fault;
use crate::folder::Folder;
use crate::name::Name;
use crate::ratings::Ratings;
use crate::results::MatchResult;

pub(crate) const RATINGS: &str = "rating.txt";
const DRAFT_START: &str = ".payment-";
const DRAFT_END: &str = ".tmp";

/// Points to pay, and the result that earned them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entry {
    /// Who gets how much. 0 points enrol a new player.
    pub points: Vec<(Name, u64)>,
    /// The result, where the match has ended.
    pub result: Option<MatchResult>,
    /// Whether the match may have ended before, as a saved one can. If it has, nothing is paid.
    pub may_repeat: bool,
}

/// What an [`Entry`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Receipt {
    /// The new rating of each player in the entry, in its order.
    pub ratings: Vec<i64>,
    /// Whether the match had ended before, so that nothing was paid.
    pub repeated: bool,
}

pub(crate) struct Ledger {
    folder: Folder,
    latest: Mutex<Parsed>,
    /// What the folder's owner has yet to be told.
    remarks: Mutex<Vec<String>>,
}

/// The file as it was last read or written. Comparing its bytes is far quicker than parsing.
#[derive(Default)]
struct Parsed {
    bytes: Vec<u8>,
    ratings: Arc<Ratings>,
}

impl Ledger {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            latest: Mutex::default(),
            remarks: Mutex::default(),
        }
    }

    pub fn ratings(&self) -> Result<Arc<Ratings>, Fault> {
        Ok(Arc::clone(&self.current()?.ratings))
    }

    pub fn take_remarks(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.remarks))
    }

    /// Adds the players who are new, with no points.
    pub fn enrol(&self, names: &[Name]) -> Result<(), Fault> {
        let known = self.ratings()?;
        if names.iter().all(|name| known.score(name).is_some()) {
            return Ok(());
        }
        drop(known);
        let _lock = self.folder.lock()?;
        let (text, ()) = self.edit(|ratings| {
            for name in names {
                ratings.add(name, 0);
            }
        })?;
        self.folder.write(RATINGS, text)
    }

    /// Whether a kill or a failed write has left a payment undone.
    pub fn is_behind(&self, db: &Database) -> bool {
        let has_draft = || {
            drafts(&followed(&self.folder.join(RATINGS)))
                .next()
                .is_some()
        };
        db.read(owed)
            .is_ok_and(|owed| !owed.is_empty() || has_draft())
    }

    /// Pays all that is owed, and the `entries` with it. Those are booked only if they are paid.
    pub fn pay(&self, db: &Database, entries: &[Entry]) -> Result<Vec<Receipt>, Fault> {
        db.prepare()?;
        let _lock = self.folder.lock()?;
        let target = followed(&self.folder.join(RATINGS));
        take_back_drafts(db, &target)?;
        let (owed, repeats) = db.read(|db| Ok((owed(db)?, repeats(db, entries)?)))?;
        let last_owed = match owed.last() {
            None if entries.is_empty() => return Ok(Vec::new()),
            last => last.map_or(0, |payment| payment.0),
        };
        let (text, receipts) = self.edit(|ratings| {
            for (_, name, points) in &owed {
                if let Ok(name) = Name::tidy(name) {
                    ratings.add(&name, points.unsigned_abs());
                }
            }
            let receipt = |(entry, &repeated): (&Entry, &bool)| {
                let pay = |(name, points): &(Name, u64)| {
                    ratings.add(name, if repeated { 0 } else { *points })
                };
                let ratings = entry.points.iter().map(pay).collect();
                Receipt { ratings, repeated }
            };
            entries.iter().zip(&repeats).map(receipt).collect()
        })?;

        let number = rand::random::<u64>().cast_signed() & i64::MAX;
        let draft = draft_path(&target, number);
        let failed = |error| Fault::disk("write", &target, error);
        disk::write_draft(&draft, &target, text.as_bytes()).map_err(failed)?;
        // Were the marks to outlast a power cut and the draft not, it would pass for renamed.
        disk::sync_folder_of(&draft);
        db.write(Outlast::PowerCut, |db| {
            db.prepare_cached("UPDATE payments SET draft = ? WHERE draft IS NULL AND number <= ?")?
                .execute([number, last_owed])?;
            let fresh = entries
                .iter()
                .zip(&repeats)
                .filter(|&(_, &repeated)| !repeated);
            fresh
                .into_iter()
                .try_for_each(|(entry, _)| book(db, entry, number))
        })?;
        match fs::rename(&draft, &target) {
            Err(error) if entries.is_empty() => Err(failed(error)),
            // The entries are booked, so a caller who sent them again would pay twice.
            _ => Ok(receipts),
        }
    }

    /// The file's next text. The caller holds the lock.
    fn edit<T>(&self, change: impl FnOnce(&mut Ratings) -> T) -> Result<(String, T), Fault> {
        let mut current = self.current()?;
        let Parsed { bytes, ratings } = &mut *current;
        if str::from_utf8(bytes).is_err() {
            self.keep_copy(bytes)?;
        }
        let done = change(Arc::make_mut(ratings));
        let text = ratings.to_string();
        *bytes = text.clone().into_bytes();
        Ok((text, done))
    }

    fn current(&self) -> Result<MutexGuard<'_, Parsed>, Fault> {
        let bytes = self.folder.bytes(RATINGS)?;
        let mut latest = locked(&self.latest);
        if latest.bytes != bytes {
            let ratings = Ratings::parse(&decode(bytes.clone(), WESTERN));
            *latest = Parsed {
                bytes,
                ratings: Arc::new(ratings),
            };
        }
        Ok(latest)
    }

    /// A code page is only ever guessed, so the bytes are kept in case the guess was wrong.
    fn keep_copy(&self, bytes: &[u8]) -> Result<(), Fault> {
        let mut name = "rating-original.txt".to_owned();
        for number in 2.. {
            match self.folder.bytes(&name)? {
                copy if copy == bytes => return Ok(()),
                copy if copy.is_empty() => break,
                _ => name = format!("rating-original-{number}.txt"),
            }
        }
        self.folder.write(&name, bytes)?;
        let remark =
            format!("{RATINGS} was not UTF-8, and is now. The old file is kept as {name}.");
        locked(&self.remarks).push(remark);
        Ok(())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn draft_path(target: &Path, number: i64) -> PathBuf {
    target.with_file_name(format!("{DRAFT_START}{number}{DRAFT_END}"))
}

fn drafts(target: &Path) -> impl Iterator<Item = i64> {
    let number = |name: String| {
        name.strip_prefix(DRAFT_START)?
            .strip_suffix(DRAFT_END)?
            .parse()
            .ok()
    };
    target
        .parent()
        .into_iter()
        .flat_map(file_names)
        .filter_map(number)
}

fn take_back_drafts(db: &Database, target: &Path) -> Result<(), Fault> {
    for number in drafts(target) {
        let take_back = "UPDATE payments SET draft = NULL WHERE draft = ?";
        db.write(Outlast::PowerCut, |db| db.execute(take_back, [number]))?;
        let draft = draft_path(target, number);
        fs::remove_file(&draft).map_err(|error| Fault::disk("remove", &draft, error))?;
    }
    Ok(())
}

/// Each payment's number, name and points, oldest first.
fn owed(db: &Connection) -> rusqlite::Result<Vec<(i64, String, i64)>> {
    db.prepare_cached(
        "SELECT number, name, points FROM payments WHERE draft IS NULL ORDER BY number",
    )?
    .query_map([], |row| row.try_into())?
    .collect()
}

/// For each entry, whether its match has ended before.
fn repeats(db: &Connection, entries: &[Entry]) -> rusqlite::Result<Vec<bool>> {
    let id = |entry: &Entry| entry.result.as_ref().map(|result| result.id.clone());
    let repeats = |(index, entry): (usize, &Entry)| match id(entry) {
        Some(own) if entry.may_repeat => {
            let is_twin = entries[..index]
                .iter()
                .any(|earlier| id(earlier).as_ref() == Some(&own));
            Ok(is_twin || results::exists(db, &own)?)
        }
        _ => Ok(false),
    };
    entries.iter().enumerate().map(repeats).collect()
}

fn book(db: &Connection, entry: &Entry, draft: i64) -> rusqlite::Result<()> {
    let add = |result| results::add(db, result, Some(Ending::Played));
    let number = entry.result.as_ref().map(add).transpose()?;
    for (name, points) in &entry.points {
        db.prepare_cached("INSERT INTO payments (match, name, points, draft) VALUES (?, ?, ?, ?)")?
            .execute(params![number, name.as_str(), integer(*points), draft])?;
    }
    Ok(())
}
