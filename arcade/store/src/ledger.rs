//! Paying points and recording results, as one step.
//!
//! The two go to different files, and a kill between the writes must not pay twice or lose a
//! payment. So the new ratings are first written to a draft whose name holds the length of the
//! results file. Then the results are appended, and the draft is renamed. A draft that is still
//! there marks a step that didn't finish, and the next writer cuts the results back.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError, mpsc};

use arcade_game::Refusal;

use crate::disk::{Draft, failure, followed};
use crate::folder::{RATINGS, RESULTS};
use crate::{MatchResult, Name, Ratings, Store};

const DRAFT_START: &str = ".rating-";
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

type Waiting = (Entry, mpsc::Sender<Result<Receipt, Refusal>>);

/// Entries that arrive during a write go into the next one together.
#[derive(Default)]
pub(crate) struct Queue {
    waiting: Mutex<Vec<Waiting>>,
    writing: Mutex<()>,
}

impl Store {
    /// Reads `rating.txt`.
    pub fn ratings(&self) -> Result<Ratings, Refusal> {
        Ok(Ratings::parse(&self.read(RATINGS)?))
    }

    /// Writes one entry. It is on disk when this returns, or else nothing has changed.
    pub fn settle(&self, entry: Entry) -> Result<Receipt, Refusal> {
        let waiting = || {
            self.queue
                .waiting
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let (sender, receiver) = mpsc::channel();
        waiting().push((entry, sender));

        let _turn = self
            .queue
            .writing
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Ok(settled_by_another) = receiver.try_recv() {
            return settled_by_another;
        }
        let (entries, senders): (Vec<_>, Vec<_>) = waiting().drain(..).unzip();
        let receipts = self.settle_all(&entries);
        for (index, sender) in senders.into_iter().enumerate() {
            let receipt = receipts.as_ref().map(|receipts| receipts[index].clone());
            sender.send(receipt.map_err(Refusal::clone)).ok();
        }
        receiver
            .try_recv()
            .map_err(|_| "The ratings were not written.")?
    }

    /// Writes several entries in one step, and gives a receipt for each.
    pub fn settle_all(&self, entries: &[Entry]) -> Result<Vec<Receipt>, Refusal> {
        let _lock = self.lock()?;
        self.roll_back()?;
        let mut ratings = self.ratings()?;
        let mut results: Vec<&MatchResult> = Vec::new();
        let mut receipts = Vec::new();
        for entry in entries {
            let repeated = match &entry.result {
                Some(result) if entry.may_repeat => {
                    results.iter().any(|it| it.id == result.id) || self.has_result(&result.id)?
                }
                _ => false,
            };
            results.extend(entry.result.iter().filter(|_| !repeated));
            let pay = |(name, points): &(Name, u64)| {
                ratings.add(name, if repeated { 0 } else { *points })
            };
            receipts.push(Receipt {
                ratings: entry.points.iter().map(pay).collect(),
                repeated,
            });
        }
        self.commit(&ratings, &results)?;
        Ok(receipts)
    }

    /// Finishes the clean-up after a kill. Call it before relying on the results file.
    pub fn recover(&self) -> Result<(), Refusal> {
        let _lock = self.lock()?;
        self.roll_back()
    }

    fn commit(&self, ratings: &Ratings, results: &[&MatchResult]) -> Result<(), Refusal> {
        let text = ratings.file_text();
        if results.is_empty() {
            return self.write(RATINGS, &text);
        }
        let (ratings_path, path) = (self.folder().join(RATINGS), self.folder().join(RESULTS));
        let on_ratings = |error| failure("write", &ratings_path, error);
        let on_results = |error| failure("write", &path, error);

        let opened = File::options()
            .create(true)
            .truncate(false)
            .read(true)
            .write(true)
            .open(&path);
        let mut file = opened.map_err(on_results)?;
        let length = file.seek(SeekFrom::End(0)).map_err(on_results)?;
        let name = format!("{DRAFT_START}{length}{DRAFT_END}");
        let draft = Draft::write(&ratings_path, &name, &text).map_err(on_ratings)?;
        let written = match append(&mut file, length, results) {
            Ok(()) => draft.commit().map_err(on_ratings),
            Err(error) => Err(on_results(error)),
        };
        written.inspect_err(|_| drop(file.set_len(length)))
    }

    fn roll_back(&self) -> Result<(), Refusal> {
        let ratings = followed(&self.folder().join(RATINGS));
        let files = ratings
            .parent()
            .and_then(|folder| fs::read_dir(folder).ok());
        for draft in files.into_iter().flatten().flatten() {
            let name = draft.file_name();
            let length = name.to_str().and_then(|name| {
                name.strip_prefix(DRAFT_START)?
                    .strip_suffix(DRAFT_END)?
                    .parse::<u64>()
                    .ok()
            });
            let Some(length) = length else { continue };
            let path = self.folder().join(RESULTS);
            let cut = || {
                if fs::metadata(&path).is_ok_and(|results| results.len() > length) {
                    File::options().write(true).open(&path)?.set_len(length)?;
                }
                fs::remove_file(draft.path())
            };
            cut().map_err(|error| failure("repair", &path, error))?;
        }
        Ok(())
    }
}

fn append(file: &mut File, length: u64, results: &[&MatchResult]) -> io::Result<()> {
    let mut last = [b'\n'];
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // An editor may have dropped the final line end.
    let mut lines = if last == [b'\n'] {
        Vec::new()
    } else {
        vec![b'\n']
    };
    for result in results {
        serde_json::to_writer(&mut lines, result)?;
        lines.push(b'\n');
    }
    file.write_all(&lines)?;
    file.sync_all()
}
