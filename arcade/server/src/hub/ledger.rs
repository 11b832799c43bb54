//! Writing points, results and tournaments in batches, before anyone is told of them.

use std::collections::BTreeMap;
use std::mem;
use std::time::{Duration, Instant};

use arcade_store::{Entry, Receipt};

use super::{Hub, Lane, Output, RoomId};

/// A busy server rests this many times as long as a write took, so writing stays a small part of
/// its work.
const REST_FACTOR: u32 = 150;
const LONGEST_REST: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub const WRITE_FAILED: &str =
    "The server can't write to its disk. It keeps trying, and play goes on.";

/// Runs after the write, with `None` if it failed.
type Then = Box<dyn FnOnce(&mut Hub, Option<Receipt>) + Send>;

type ThenIfWritten = Box<dyn FnOnce(&mut Hub, bool) + Send>;

pub struct Ledger {
    batch: Batch,
    is_writing: bool,
    next_write: Instant,
}

#[derive(Default)]
struct Batch {
    entries: Vec<(Entry, Option<Then>)>,
    /// Each tournament's latest text, or `None` to remove its file.
    tournaments: BTreeMap<RoomId, Option<String>>,
    after_tournaments: Vec<ThenIfWritten>,
}

impl Ledger {
    pub fn new(now: Instant) -> Self {
        Self {
            batch: Batch::default(),
            is_writing: false,
            next_write: now,
        }
    }
}

impl Hub {
    pub(super) fn write_entry(
        &mut self,
        entry: Entry,
        then: impl FnOnce(&mut Self, Option<Receipt>) + Send + 'static,
    ) {
        self.ledger
            .batch
            .entries
            .push((entry, Some(Box::new(then))));
    }

    /// `then` learns whether the write succeeded.
    pub(super) fn write_tournament(
        &mut self,
        id: &str,
        then: impl FnOnce(&mut Self, bool) + Send + 'static,
    ) {
        let charter = self
            .tournaments
            .get(id)
            .map(|tournament| &tournament.charter);
        let text = charter.and_then(|charter| serde_json::to_string_pretty(charter).ok());
        self.ledger.batch.tournaments.insert(id.to_owned(), text);
        self.ledger.batch.after_tournaments.push(Box::new(then));
    }

    pub(super) fn write_if_due(&mut self) {
        let Ledger {
            batch,
            is_writing,
            next_write,
        } = &mut self.ledger;
        let is_awaited =
            || !batch.after_tournaments.is_empty() || batch.entries.iter().any(|it| it.1.is_some());
        let is_empty = batch.entries.is_empty() && batch.tournaments.is_empty();
        let is_early = self.now < *next_write && !self.is_stopping;
        // What a failed write has left is tried again with the next new entry, or after a while.
        if *is_writing
            || is_empty
            || is_early
            || self.now < *next_write + RETRY_AFTER && !is_awaited()
        {
            return;
        }
        *is_writing = true;
        let (batch, store) = (mem::take(batch), self.store.clone());
        let entries: Vec<Entry> = batch
            .entries
            .iter()
            .map(|(entry, _)| entry.clone())
            .collect();
        let tournaments = batch.tournaments.clone();
        let write = move || {
            tournaments
                .iter()
                .try_for_each(|(id, text)| store.write_tournament(id, text.as_deref()))?;
            if entries.is_empty() {
                Ok(Vec::new())
            } else {
                store.settle_all(&entries)
            }
        };
        self.spawn(Lane::Disk, write, |hub, receipts| {
            let is_busy = batch.entries.len() + hub.ledger.batch.entries.len() > 1;
            let rest = if is_busy {
                LONGEST_REST.min(hub.job_time * REST_FACTOR)
            } else {
                Duration::ZERO
            };
            (hub.ledger.is_writing, hub.ledger.next_write) = (false, hub.now + rest);
            let receipts = receipts.inspect_err(|it| hub.outputs.push(Output::Log(it.to_string())));
            hub.finish_batch(batch, receipts.ok());
        });
    }

    fn finish_batch(&mut self, batch: Batch, receipts: Option<Vec<Receipt>>) {
        let (entries, waiting): (Vec<Entry>, Vec<Option<Then>>) = batch.entries.into_iter().unzip();
        let is_written = receipts.is_some();
        if !is_written {
            let next = &mut self.ledger.batch;
            next.entries
                .splice(..0, entries.into_iter().map(|entry| (entry, None)));
            for (id, text) in batch.tournaments {
                next.tournaments.entry(id).or_insert(text);
            }
        }
        batch
            .after_tournaments
            .into_iter()
            .for_each(|then| then(self, is_written));
        let mut receipts = receipts.into_iter().flatten();
        for then in waiting {
            let receipt = receipts.next();
            then.into_iter()
                .for_each(|then| then(self, receipt.clone()));
        }
    }
}
