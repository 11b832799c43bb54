//! The slow work that the hub hands out, and what comes back.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade_game::engine::Command;
use arcade_game::engine::referee::{FollowUp, Placement, Referee};
use arcade_game::{Refusal, Seat};
use arcade_store::matches::{Autosave, Committed, Open, Write};
use arcade_store::{Admission, Claim, Name, Ratings};

use super::checked_request::CheckedRequest;
use super::ids::{ConnectionId, RoomId, VisitorId};
use crate::tournament::Tournament;
use crate::wire::{MatchRequest, Response};

/// Jobs in one lane never wait for those in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Moves that are too quick to be worth a change of thread.
    Instant,
    /// The other moves between people.
    Moves,
    /// Matches against the computer, and whatever reads a save.
    Solo,
    /// Checking options and starting matches, as long as that takes no search.
    Starts,
    /// The starts that do.
    Searches,
    /// Whole matches between two bots.
    Bots,
    /// Storing moves, which needs a thread of its own only while the database is busy.
    Commits,
    /// What has to outlast a power cut: payments and keys.
    Disk,
}

pub struct Job {
    pub lane: Lane,
    /// Whose allowance of slow work it comes out of.
    pub payer: Option<Payer>,
    pub task: Task,
}

/// A new connection shakes neither off.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Payer {
    /// Pays for what is opened, and for the lines of a visitor who has no name.
    Address(IpAddr),
    Player(Name),
}

pub enum Task {
    /// Checks the flags of an order for more than one person.
    Check(VisitorId, Box<MatchRequest>),
    Open(RoomId, Box<Opening>),
    Play(RoomId, Box<Referee>, Option<Seat>, Command),
    /// Brings the autosaves' files into line with a commit.
    Files(Vec<Autosave>),
    /// Reads a tournament that has ended, for a visitor who has its link.
    Recall(VisitorId, RoomId),
    Rating(VisitorId, Name),
    List(ConnectionId, Option<Name>, Listing),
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

pub enum Listing {
    Saves,
    /// The saves that are left once this one is deleted.
    SavesWithout(String),
    Rooms,
    Today,
    /// One page of a player's history.
    Profile(Name, usize),
    /// The player's own page, once a match's replay is deleted, or all are.
    ProfileWithout(Option<String>),
}

/// A job that has been run.
pub struct Done {
    pub lane: Lane,
    pub payer: Option<Payer>,
    pub took: Duration,
    /// What the server's owner has to know. Unlike an outcome, it may hold paths.
    pub log: Vec<String>,
    pub outcome: Outcome,
}

pub enum Outcome {
    /// The task takes a search, and has to wait its turn for that.
    Postponed(Task),
    Checked(VisitorId, Result<Box<CheckedRequest>, Refusal>),
    Refereed(RoomId, Refereed),
    Recalled(VisitorId, Result<Box<Tournament>, Refusal>),
    Rated(VisitorId, Option<i64>),
    Listed(ConnectionId, Response),
    /// Where it has failed, the writes come back.
    Committed(Result<Committed, Vec<Write>>),
    /// Nobody waits for it.
    Nothing,
    /// `None` for the part that has failed.
    Paid(
        Option<Vec<Result<Admission, Refusal>>>,
        Option<Arc<Ratings>>,
    ),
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

impl Job {
    pub fn unpaid(lane: Lane, task: Task) -> Self {
        Self {
            lane,
            payer: None,
            task,
        }
    }
}
