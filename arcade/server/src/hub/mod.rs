//! All that the server decides, as a state machine.
//!
//! An [`Input`] goes in, and [`Output`]s come out. The hub has no sockets, threads or clock of its
//! own, and does no slow work: bots, searches and the disk are [`Job`]s for its caller to run. So a
//! test can play a whole tournament through it, in any order of events.
//!
//! A *connection* comes and goes. A *visitor* is one client's place, which outlives its connections.
//! It is at a *solo* match against the computer, in a *room* for two, or in a tournament's *hall*.

mod door;
mod ledger;
mod mailbox;
mod rooms;
mod saves;
mod sign_in;
mod slow_work;
mod solo;
mod tournaments;
mod visitors;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use arcade_game::engine::Cabinet;
use arcade_game::{Refusal, Rng};
use arcade_store::Store;

use crate::Limits;
use crate::wire::Response;

/// Tells one connection from another. The caller picks them.
pub type ConnectionId = u64;
type VisitorId = u64;
/// The last part of a link.
type RoomId = String;

/// Something that has happened.
#[non_exhaustive]
pub enum Input {
    /// A client has connected from an address. Links for it start with the URL.
    Connected(ConnectionId, IpAddr, String),
    /// A client has sent a text.
    Message(ConnectionId, String),
    /// A connection has ended.
    Disconnected(ConnectionId),
    /// A job has been run.
    Done(Done),
    /// Time has passed. Send one every [`Hub::TICK`].
    Tick,
    /// The server is stopping. It may end once [`Hub::is_idle`].
    Stop,
}

/// Something for the caller to do.
#[non_exhaustive]
pub enum Output {
    /// Send a text.
    Send(ConnectionId, String),
    /// End a connection, once all that is before this has been sent.
    Close(ConnectionId),
    /// Run a job, and hand its result back.
    Work(Lane, Job),
    /// Tell the server's owner.
    Log(String),
}

/// Jobs in one lane never wait for those in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Moves that are too quick to be worth a change of thread.
    Instant,
    /// The other moves in rooms.
    Moves,
    /// Matches against the computer, and their saves.
    Solo,
    /// Checking options and starting matches, which may take a search.
    Starts,
    /// Whole matches between two bots.
    Bots,
    /// Ratings, results and keys.
    Disk,
}

/// Slow work.
pub struct Job(Box<dyn FnOnce() -> Done + Send>);

impl Job {
    /// Does the work. A panic in it is caught, and ends only the match that it was for.
    pub fn run(self) -> Done {
        (self.0)()
    }
}

/// The result of a [`Job`].
pub struct Done(Box<dyn FnOnce(&mut Hub) + Send>);

/// The state of a server.
pub struct Hub {
    cabinets: Vec<Cabinet>,
    store: Store,
    limits: Limits,
    rng: Rng,
    now: Instant,
    outputs: Vec<Output>,
    jobs_under_way: usize,
    /// How long the job took whose result is being handled.
    job_time: Duration,
    is_stopping: bool,
    door: door::Door,
    claims: sign_in::Claims,
    ledger: ledger::Ledger,
    visitors: BTreeMap<VisitorId, Box<visitors::Visitor>>,
    tickets: BTreeMap<String, VisitorId>,
    away: BTreeSet<VisitorId>,
    /// Visitors who may have a line to play.
    ready: VecDeque<VisitorId>,
    last_visitor: VisitorId,
    solos: BTreeMap<VisitorId, solo::Solo>,
    rooms: BTreeMap<RoomId, Box<rooms::Room>>,
    /// The rooms in which someone waits for a stranger, oldest first.
    waiting: Vec<RoomId>,
    tournaments: BTreeMap<RoomId, tournaments::Tournament>,
}

impl Hub {
    /// How often clocks are looked at.
    pub const TICK: Duration = Duration::from_millis(100);

    /// A hub on a data folder, with the tournaments that were open there.
    ///
    /// `rng` is the source of every seed and link, so outside a test nobody must be able to guess it.
    pub fn new(
        cabinets: Vec<Cabinet>,
        store: Store,
        limits: Limits,
        rng: Rng,
        now: Instant,
    ) -> Result<Self, Refusal> {
        store.recover()?;
        let mut hub = Self {
            door: door::Door::new(store.server_id()?),
            claims: sign_in::Claims::new(),
            ledger: ledger::Ledger::new(now),
            cabinets,
            store,
            limits,
            rng,
            now,
            outputs: Vec::new(),
            jobs_under_way: 0,
            job_time: Duration::ZERO,
            is_stopping: false,
            visitors: BTreeMap::new(),
            tickets: BTreeMap::new(),
            away: BTreeSet::new(),
            ready: VecDeque::new(),
            last_visitor: 0,
            solos: BTreeMap::new(),
            rooms: BTreeMap::new(),
            waiting: Vec::new(),
            tournaments: BTreeMap::new(),
        };
        hub.restore_tournaments()?;
        Ok(hub)
    }

    /// The key that signs in as anyone, until the server stops.
    pub fn owner_key(&self) -> &str {
        &self.claims.owner_key
    }

    /// Whether no job is under way.
    pub fn is_idle(&self) -> bool {
        self.jobs_under_way == 0
    }

    /// How many visitors, matches and tournaments it holds.
    pub fn population(&self) -> usize {
        self.visitors.len() + self.room_count()
    }

    /// Handles one input.
    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Output> {
        self.now = self.now.max(now);
        match input {
            Input::Done(Done(then)) => {
                self.jobs_under_way -= 1;
                then(self);
            }
            Input::Disconnected(connection) => self.disconnect(connection),
            _ if self.is_stopping => {}
            Input::Connected(connection, address, url) => self.connect(connection, address, url),
            Input::Message(connection, text) => self.receive(connection, &text),
            Input::Tick => {
                self.expire_visitors();
                self.tick_rooms();
                self.tick_tournaments();
            }
            Input::Stop => {
                self.is_stopping = true;
                self.ledger.is_last_call = true;
                self.autosave_solos();
            }
        }
        while let Some(visitor) = self.ready.pop_front() {
            self.play_next_line(visitor);
        }
        self.admit_waiting();
        self.write_if_due();
        std::mem::take(&mut self.outputs)
    }

    /// Has `work` done elsewhere, and then `then` here.
    fn spawn<T: Send + 'static>(
        &mut self,
        lane: Lane,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<T, Refusal>) + Send + 'static,
    ) {
        self.jobs_under_way += 1;
        let job = move || {
            let started = Instant::now();
            let result = guarded(work).flatten();
            let job_time = started.elapsed();
            Done(Box::new(move |hub| {
                hub.job_time = job_time;
                then(hub, result);
            }))
        };
        self.outputs.push(Output::Work(lane, Job(Box::new(job))));
    }

    fn send(&mut self, connection: ConnectionId, response: &Response) {
        if let Ok(text) = serde_json::to_string(response) {
            self.outputs.push(Output::Send(connection, text));
        }
    }

    fn refuse(&mut self, connection: ConnectionId, cause: impl ToString) {
        let error = cause.to_string();
        self.send(connection, &Response::Refused { error });
    }

    fn log(&mut self, text: impl ToString) {
        self.outputs.push(Output::Log(text.to_string()));
    }

    fn room_count(&self) -> usize {
        self.solos.len() + self.rooms.len() + self.tournaments.len()
    }

    /// 50 bits, without the letters that are easily misread.
    fn fresh_room_id(&mut self) -> RoomId {
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        (0..10)
            .map(|_| char::from(LETTERS[self.rng.below(LETTERS.len())]))
            .collect()
    }
}

/// Runs a game's code. Its panic becomes a refusal.
fn guarded<T>(code: impl FnOnce() -> T) -> Result<T, Refusal> {
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    result.map_err(|_| "The game has met a fault in its own code, and this match has ended.".into())
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}
