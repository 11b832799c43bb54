//! The slow work that the hub hands out, and what comes back.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade_game::engine::Command;
use arcade_game::engine::referee::{FollowUp, Placement, Referee};
use arcade_game::{Player, Refusal, Seat, Seats};
use arcade_store::matches::{Autosave, Committed, Open, Write};
use arcade_store::{Admission, Claim, Company, Name, Ratings};
use arcade_tournament::Tournament;

use crate::hub::checked_request::CheckedRequest;
use crate::hub::ids::{ConnectionId, Intent, RoomId, VisitorId};
use crate::wire::{Answer, MatchRequest, Query};

/// Each lane has its own threads, so a job never waits for one in another lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Moves that are too quick to be worth a change of thread.
    Instant,
    /// Every other move, start and query. One that takes a search is sent on to `Searches`.
    Quick,
    /// The moves of `hard`, hints, reviews, hard fits, and whole matches between bots.
    Searches,
    /// Storing moves, which needs a thread of its own only while the database is busy.
    Commits,
    /// What has to outlast a power cut: payments and keys.
    Disk,
}

pub struct Job {
    pub lane: Lane,
    pub payer: Payer,
    pub asker: Option<Asker>,
    pub task: Task,
}

/// Whom work is charged to. Reconnecting doesn't reset it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Payer {
    Player(Name),
    /// For all who have given no name there.
    Address(IpAddr),
    /// For the matches between its bots.
    Tournament(RoomId),
    Server,
}

/// The visitor who waits for a job.
#[derive(Clone, Copy)]
pub struct Asker {
    pub visitor: VisitorId,
    pub address: IpAddr,
}

pub enum Task {
    /// Checks the flags of an order for more than one person.
    Check(VisitorId, Name, Box<MatchRequest>),
    Open(RoomId, Box<Opening>),
    Play(RoomId, Box<Referee>, Option<Seat>, Command),
    /// These seats come last. At a table, bots then move.
    Forfeit(RoomId, Box<Referee>, Seats),
    /// The time of a match in real time has come.
    Beat(RoomId, Box<Referee>),
    /// Brings the autosaves' files into line with a commit.
    Files(Vec<Autosave>),
    /// Reads what a link leads to, where that is not in memory.
    Recall(VisitorId, RoomId, Intent),
    /// Finds the rooms whose long clocks have run out by this uptime.
    FindOverdue(u64),
    Points(VisitorId, Name),
    /// With the server's uptime.
    Ask(ConnectionId, Option<Company>, Query, u64),
    Commit(Vec<Write>),
    /// Answers these claims, and pays all that is owed.
    Pay(Vec<Claim>),
}

/// How a room gets its referee.
pub struct Opening {
    pub what: Open,
    /// What to open if that is a save which isn't there.
    pub otherwise: Option<Open>,
    pub placement: Placement,
    /// For the referee's generator.
    pub key: [u64; 4],
}

/// A job that has been run.
pub struct Done {
    pub lane: Lane,
    pub payer: Payer,
    /// The time for which its thread has had a core.
    pub took: Duration,
    /// What the server's owner has to know. Unlike an outcome, it may hold paths.
    pub log: Vec<String>,
    pub outcome: Outcome,
}

pub enum Outcome {
    /// The job takes a search, and has to wait its turn for that.
    Postponed(Box<Job>),
    Checked(VisitorId, Result<Box<CheckedRequest>, Refusal>),
    Refereed(RoomId, Refereed),
    Recalled(VisitorId, Intent, Result<Recalled, Refusal>),
    /// Each room with its text. `None` where no room has a long clock.
    Overdue(Option<Vec<(RoomId, String)>>),
    Points(VisitorId, Option<i64>),
    Answered(ConnectionId, Result<Answer, Refusal>),
    Committed(Result<Committed, Unwritten>),
    /// Nobody waits for it.
    Nothing,
    /// `None` for the part that has failed.
    Paid(
        Option<Vec<Result<Admission, Refusal>>>,
        Option<Arc<Ratings>>,
    ),
}

pub enum Recalled {
    /// With the text of its row.
    Room(RoomId, String),
    Tournament(Box<Tournament>),
}

/// What a room gets back for the referee that it has lent, or asked for.
pub enum Refereed {
    /// With what came of the line, if there was one.
    Back(Box<Referee>, Result<Option<FollowUp>, Refusal>),
    /// The game has refused to start, or has panicked.
    Lost(Refusal),
    /// The stored match can't be read now, and may be later.
    Unread,
}

/// The writes of a commit that has stored nothing.
pub enum Unwritten {
    /// The disk may take them later.
    Failed(Vec<Write>),
    /// One of them may be the cause.
    Panicked(Vec<Write>),
}

impl Lane {
    /// Quick jobs wait for files and for bots of middling speed, so they have more threads than cores.
    pub const QUICK_THREADS: usize = 4;

    pub fn for_a_beat(referee: &Referee) -> Self {
        if referee.cabinet().info().instant_moves {
            Self::Instant
        } else {
            Self::Quick
        }
    }

    pub fn for_a_line(referee: &Referee) -> Self {
        // At a table, a bot takes over from whoever leaves.
        let has_bot = referee.players().len() > 2 || referee.players().iter().any(Player::is_bot);
        // A private match has commands that write files.
        let may_be_slow = has_bot || referee.placement().is_private();
        match referee.cabinet().info().instant_moves && !may_be_slow {
            true => Self::Instant,
            false => Self::Quick,
        }
    }
}

impl Job {
    pub fn new(lane: Lane, payer: Payer, task: Task) -> Self {
        Self {
            lane,
            payer,
            asker: None,
            task,
        }
    }
}

impl Payer {
    pub fn of(name: Option<&Name>, address: IpAddr) -> Self {
        name.cloned().map_or(Self::Address(address), Self::Player)
    }
}
