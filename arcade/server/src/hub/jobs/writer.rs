//! The one writer. It commits whatever is waiting, and then pays whatever that has earned.
//!
//! Paying waits for the disk, so it runs beside the commits: a move that earns nothing is answered
//! while others are being paid.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::referee;
use arcade_store::matches::{Stored, Write};
use arcade_store::{Admission, Claim, Ratings};

use super::job::{Job, Lane, Payer, Task, Unwritten};
use crate::hub::deadlines::earliest;
use crate::hub::ids::{ConnectionId, RoomId};

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// After a failure, so few writes are tried again with each new one. More wait for the next retry.
const SHORT_BACKLOG: usize = 100;
/// With this many writes that the disk won't take, play stops.
const LONGEST_BACKLOG: usize = 200_000;
/// A commit of several moves costs little more than one of a single move. So on a busy server a move
/// waits for others for up to this time, which is too short to be noticed.
const BETWEEN_COMMITS: Duration = Duration::from_millis(20);
/// The frames of all the rooms in one commit are made at once, and take memory until they are sent.
const MOST_ASKERS: usize = 16;
/// Each payment rewrites `rating.txt`, so a busy server makes no more than one in this time.
const BETWEEN_PAYMENTS: Duration = Duration::from_millis(100);

/// What came of the writes of a room or a tournament.
#[derive(Clone)]
pub enum Receipt {
    /// With `rating.txt`, where points were paid.
    Stored(referee::Receipt, Option<Arc<Ratings>>),
    /// The writer keeps trying.
    Failed,
    /// Storing it panics, so the writer has dropped it.
    Lost,
}

pub type SignIn = (ConnectionId, Result<Admission, Refusal>);

#[derive(Default)]
pub struct Writer {
    writes: Vec<Write>,
    /// Who waits for them, each with the place of its first.
    askers: Vec<(RoomId, usize)>,
    committing: Option<Vec<(RoomId, usize)>>,
    moves_in_commit: usize,
    commit_failed_at: Option<Instant>,
    /// Until when moves are gathered, and who has asked for the last commit.
    gathering: Option<(Instant, RoomId)>,
    /// After a panic, so many writes are tried in small parts, to find the one that causes it.
    suspects: usize,
    /// Whether those parts are single writes, and not each room's writes together.
    splits_rooms: bool,
    payments: Payments,
}

#[derive(Default)]
struct Payments {
    is_owed: bool,
    waiting: Vec<RoomId>,
    /// What the store has said to those who wait.
    receipts: HashMap<RoomId, referee::Receipt>,
    claims: Vec<(ConnectionId, Claim)>,
    under_way: Option<(Vec<RoomId>, Vec<ConnectionId>)>,
    /// When the last one ended, and whom it paid.
    last: Option<(Instant, Vec<RoomId>)>,
}

impl Writer {
    /// A kill may have left points owed.
    pub fn new() -> Self {
        let mut writer = Self::default();
        writer.payments.is_owed = true;
        writer
    }

    /// Queues writes that go in together. The `asker` gets the receipt of the first.
    pub fn write(&mut self, writes: impl IntoIterator<Item = Write>, asker: Option<RoomId>) {
        let first = self.writes.len();
        self.writes.extend(writes);
        // One match alone is never kept waiting, however fast it is played. Neither is a write that
        // has no receipt, since whoever has asked for it goes on at once.
        let is_others = |(_, last): &(Instant, RoomId)| asker.as_ref().is_some_and(|it| it != last);
        if self.writes.len() > first {
            self.gathering = self.gathering.take().filter(is_others);
        }
        self.askers.extend(asker.map(|asker| (asker, first)));
    }

    pub fn claim(&mut self, connection: ConnectionId, claim: Claim) {
        self.payments.claims.push((connection, claim));
    }

    /// Whether the database lags behind what players have been told.
    pub fn is_behind(&self) -> bool {
        self.commit_failed_at.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.is_behind() && self.writes.len() >= LONGEST_BACKLOG
    }

    /// How many of the moves that have been played the database doesn't have yet.
    pub fn unwritten_moves(&self) -> usize {
        self.moves_in_commit + moves_among(&self.writes)
    }

    /// Has what has failed tried once more, at once.
    pub fn hurry(&mut self, now: Instant) {
        let long_ago = now.checked_sub(RETRY_AFTER);
        self.commit_failed_at = self.commit_failed_at.and(long_ago);
        self.gathering = None;
        self.payments.last = None;
    }

    /// Whether nobody waits for it.
    pub fn is_idle(&self) -> bool {
        self.askers.is_empty() && self.payments.waiting.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    /// The commit or the payment that is due.
    pub fn next(&mut self, now: Instant) -> Option<Job> {
        self.next_commit(now).or_else(|| self.next_payment(now))
    }

    /// When a commit or a payment that has been put off is due.
    pub fn next_tick(&self) -> Option<Instant> {
        let may_commit = self.committing.is_none() && !self.writes.is_empty();
        let commit = self.commit_put_off_until().filter(|_| may_commit);
        let may_pay = self.payments.under_way.is_none() && self.payments.is_owed;
        let payment = self.payments.put_off_until().filter(|_| may_pay);
        earliest([commit, payment])
    }

    fn commit_put_off_until(&self) -> Option<Instant> {
        let is_awaited = !self.askers.is_empty() && self.writes.len() < SHORT_BACKLOG;
        match self.commit_failed_at {
            Some(failed_at) => (!is_awaited).then(|| failed_at + RETRY_AFTER),
            None if self.askers.len() >= MOST_ASKERS => None,
            None => self.gathering.as_ref().map(|&(until, _)| until),
        }
    }

    fn next_commit(&mut self, now: Instant) -> Option<Job> {
        let is_due = self.commit_put_off_until().is_none_or(|at| now >= at);
        if self.committing.is_some() || self.writes.is_empty() || !is_due {
            return None;
        }
        let count = match self.askers.get(MOST_ASKERS) {
            _ if self.suspects > 0 && self.splits_rooms => 1,
            _ if self.suspects > 0 => {
                let mut starts = self.askers.iter().map(|&(_, place)| place);
                starts.find(|&place| place > 0).unwrap_or(self.writes.len())
            }
            Some(&(_, place)) => place,
            None => self.writes.len(),
        };
        let last = self.askers.last().filter(|_| self.suspects == 0);
        self.gathering = last.map(|(asker, _)| (now + BETWEEN_COMMITS, asker.clone()));
        let writes: Vec<Write> = self.writes.drain(..count).collect();
        self.suspects = self.suspects.saturating_sub(count);
        let served = self.askers.partition_point(|&(_, place)| place < count);
        self.committing = Some(self.askers.drain(..served).collect());
        for (_, place) in &mut self.askers {
            *place -= count;
        }
        self.moves_in_commit = moves_among(&writes);
        Some(Job::new(Lane::Commits, Payer::Server, Task::Commit(writes)))
    }

    /// Those whose writes have joined a backlog that is not being tried now.
    pub fn turned_down(&mut self) -> Vec<(RoomId, Receipt)> {
        if self.committing.is_some() || !self.is_behind() {
            return Vec::new();
        }
        self.askers
            .drain(..)
            .map(|(asker, _)| (asker, Receipt::Failed))
            .collect()
    }

    pub fn committed(
        &mut self,
        outcome: Result<Vec<Stored>, Unwritten>,
        now: Instant,
    ) -> Vec<(RoomId, Receipt)> {
        let askers = self.committing.take().unwrap_or_default();
        let tell_all = |askers: Vec<(RoomId, usize)>, receipt: Receipt| {
            let told = askers
                .into_iter()
                .map(|(asker, _)| (asker, receipt.clone()));
            told.collect()
        };
        self.moves_in_commit = 0;
        self.commit_failed_at = None;
        let mut stored = match outcome {
            Ok(stored) => stored,
            Err(Unwritten::Failed(writes)) => {
                self.commit_failed_at = Some(now);
                self.put_back(writes);
                return tell_all(askers, Receipt::Failed);
            }
            Err(Unwritten::Panicked(writes)) if writes.len() == 1 => {
                return tell_all(askers, Receipt::Lost);
            }
            Err(Unwritten::Panicked(writes)) => {
                self.suspects = writes.len();
                self.splits_rooms = askers.iter().all(|&(_, place)| place == 0);
                self.put_back(writes);
                self.askers.splice(..0, askers);
                return Vec::new();
            }
        };
        self.payments.is_owed |= stored.iter().any(|write| write.owes);
        let mut receipts = Vec::new();
        for (asker, place) in askers {
            let Stored { receipt, owes } = mem::take(&mut stored[place]);
            if owes {
                self.payments.receipts.insert(asker.clone(), receipt);
                self.payments.waiting.push(asker);
            } else {
                receipts.push((asker, Receipt::Stored(receipt, None)));
            }
        }
        receipts
    }

    fn put_back(&mut self, writes: Vec<Write>) {
        for (_, place) in &mut self.askers {
            *place += writes.len();
        }
        self.writes.splice(..0, writes);
    }

    fn next_payment(&mut self, now: Instant) -> Option<Job> {
        let payments = &mut self.payments;
        let is_due = payments.put_off_until().is_none_or(|at| now >= at);
        if payments.under_way.is_some()
            || payments.claims.is_empty() && !(payments.is_owed && is_due)
        {
            return None;
        }
        let (connections, claims) = payments.claims.drain(..).unzip();
        payments.is_owed = false;
        payments.under_way = Some((mem::take(&mut payments.waiting), connections));
        Some(Job::new(Lane::Disk, Payer::Server, Task::Pay(claims)))
    }

    pub fn paid(
        &mut self,
        admissions: Option<Vec<Result<Admission, Refusal>>>,
        ratings: Option<Arc<Ratings>>,
        now: Instant,
    ) -> (Vec<(RoomId, Receipt)>, Vec<SignIn>) {
        let (rooms, connections) = self.payments.under_way.take().unwrap_or_default();
        if !rooms.is_empty() || ratings.is_none() {
            self.payments.last = Some((now, rooms.clone()));
        }
        self.payments.is_owed |= ratings.is_none();
        let mut receipt = |room: &RoomId| {
            let receipt = self.payments.receipts.remove(room).unwrap_or_default();
            match &ratings {
                Some(_) => Receipt::Stored(receipt, ratings.clone()),
                None => Receipt::Failed,
            }
        };
        let no_disk = Err("The server can't write to its disk, so it can't sign you in.".into());
        let admissions = admissions.unwrap_or_else(|| vec![no_disk; connections.len()]);
        let receipts = rooms.into_iter().map(|room| (room.clone(), receipt(&room)));
        (
            receipts.collect(),
            connections.into_iter().zip(admissions).collect(),
        )
    }
}

impl Payments {
    fn put_off_until(&self) -> Option<Instant> {
        let (last_at, paid) = self.last.as_ref()?;
        if self.waiting.is_empty() {
            Some(*last_at + RETRY_AFTER)
        } else {
            // One match alone is never kept waiting, however fast it is played.
            (*paid != self.waiting).then(|| *last_at + BETWEEN_PAYMENTS)
        }
    }
}

fn moves_among(writes: &[Write]) -> usize {
    writes.iter().filter(|write| write.is_a_move()).count()
}
