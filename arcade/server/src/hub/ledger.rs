//! Writing points, results and tournaments in batches, before anyone is told of them.

use std::collections::BTreeMap;
use std::mem;
use std::time::{Duration, Instant};

use arcade_store::{Entry, Name, Receipt};

use super::{Hub, Lane, RoomId};

/// A busy server rests this many times as long as a write took, so writing stays a small part of
/// its work.
const REST_FACTOR: u32 = 150;
const LONGEST_REST: Duration = Duration::from_millis(250);
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub const WRITE_FAILED: &str =
    "The server can't write to its disk. It keeps trying, and play goes on.";

/// Runs after the write, with `None` if it failed.
type Then = Box<dyn FnOnce(&mut Hub, Option<Receipt>) + Send>;

type ThenIfWritten = Box<dyn FnOnce(&mut Hub, bool) + Send>;

pub struct Ledger {
    batch: Batch,
    is_writing: bool,
    /// The server is stopping, so what has failed gets one more try.
    pub is_last_call: bool,
    next_write: Instant,
    /// Whom the last write paid first.
    last_paid: Option<Name>,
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
            is_last_call: false,
            next_write: now,
            last_paid: None,
        }
    }

    /// One match alone is never kept waiting, however fast it is played.
    fn rest_after(&mut self, written: &Batch, took: Duration, now: Instant) {
        let points = written.entries.first().map(|(entry, _)| &entry.points);
        let paid = points.and_then(|points| Some(points.first()?.0.clone()));
        let follows_another = now < self.next_write + LONGEST_REST && paid != self.last_paid;
        let is_busy = follows_another || written.entries.len() + self.batch.entries.len() > 1;
        self.last_paid = paid;
        self.next_write = now;
        if is_busy {
            self.next_write += LONGEST_REST.min(took * REST_FACTOR);
        }
    }

    /// What a failed write has left is tried again with the next new entry, or after a while.
    fn is_due(&self, now: Instant, is_stopping: bool) -> bool {
        let Batch {
            entries,
            tournaments,
            after_tournaments,
        } = &self.batch;
        if self.is_writing || entries.is_empty() && tournaments.is_empty() {
            return false;
        }
        let is_awaited =
            !after_tournaments.is_empty() || entries.last().is_some_and(|it| it.1.is_some());
        match is_awaited {
            true => is_stopping || now >= self.next_write,
            false => self.is_last_call || now >= self.next_write + RETRY_AFTER,
        }
    }
}

impl Hub {
    pub(crate) fn write_entry(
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
    pub(crate) fn write_tournament(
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

    pub(crate) fn write_if_due(&mut self) {
        if !self.ledger.is_due(self.now, self.is_stopping) {
            return;
        }
        self.ledger.is_writing = true;
        self.ledger.is_last_call = false;
        let (batch, store) = (mem::take(&mut self.ledger.batch), self.store.clone());
        let entries: Vec<Entry> = batch
            .entries
            .iter()
            .map(|(entry, _)| entry.clone())
            .collect();
        let tournaments = batch.tournaments.clone();
        let write = move || {
            let files = tournaments
                .iter()
                .try_for_each(|(id, text)| store.write_tournament(id, text.as_deref()));
            if entries.is_empty() {
                return Ok((files, Ok(Vec::new())));
            }
            Ok((files, store.settle_all(&entries)))
        };
        self.spawn(Lane::Disk, write, |hub, written| {
            hub.ledger.is_writing = false;
            hub.ledger.rest_after(&batch, hub.job_time, hub.now);
            let (files, receipts) =
                written.unwrap_or_else(|fault| (Err(fault.clone()), Err(fault)));
            for failure in [files.as_ref().err(), receipts.as_ref().err()]
                .into_iter()
                .flatten()
            {
                hub.log(failure);
            }
            hub.finish_batch(batch, files.is_ok(), receipts.ok());
        });
    }

    /// What has failed goes back to the head of the queue.
    fn finish_batch(&mut self, batch: Batch, has_files: bool, receipts: Option<Vec<Receipt>>) {
        let (entries, waiting): (Vec<Entry>, Vec<Option<Then>>) = batch.entries.into_iter().unzip();
        let next = &mut self.ledger.batch;
        if receipts.is_none() {
            next.entries
                .splice(..0, entries.into_iter().map(|entry| (entry, None)));
        }
        for (id, text) in batch.tournaments.into_iter().filter(|_| !has_files) {
            next.tournaments.entry(id).or_insert(text);
        }
        for then in batch.after_tournaments {
            then(self, has_files);
        }
        let mut receipts = receipts.into_iter().flatten();
        for then in waiting {
            let receipt = receipts.next();
            if let Some(then) = then {
                then(self, receipt);
            }
        }
    }
}
