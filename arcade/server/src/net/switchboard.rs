//! Carries the hub's outputs to the sockets and to the threads that run its jobs.

use std::collections::{HashMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

use tokio::sync::Notify;

use super::clock::Clock;
use super::config::Config;
use super::sync::locked;
use crate::hub::{ConnectionId, Hub, Input, Job, Lane, Output, SEARCHES, Worker};

/// The threads of each lane. Matches against the computer wait for bots and files, so they get more.
const LANES: [(Lane, usize); 7] = [
    (Lane::Moves, 2),
    (Lane::Solo, 4),
    (Lane::Starts, 2),
    (Lane::Searches, SEARCHES),
    (Lane::Bots, 1),
    (Lane::Commits, 1),
    (Lane::Disk, 1),
];

pub struct Switchboard {
    state: Mutex<State>,
    worker: Worker,
    clock: Clock,
    most_unsent: usize,
    log: fn(&str),
}

struct State {
    hub: Hub,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    last_connection: ConnectionId,
    lanes: Vec<(Lane, mpsc::Sender<Job>)>,
}

impl State {
    fn queue(&self, job: Job) {
        if let Some((_, jobs)) = self.lanes.iter().find(|(lane, _)| *lane == job.lane) {
            jobs.send(job).ok();
        }
    }
}

/// What one client has yet to be sent.
#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    pub has_mail: Notify,
}

#[derive(Default)]
struct Queue {
    texts: VecDeque<String>,
    bytes: usize,
    ending: Option<Mail>,
}

#[derive(Clone)]
pub enum Mail {
    Text(String),
    Close,
    /// The client reads too slowly, and what it had yet to read is dropped.
    Overflow,
}

impl Outbox {
    pub fn take(&self) -> Option<Mail> {
        let mut queue = locked(&self.queue);
        let Some(text) = queue.texts.pop_front() else {
            return queue.ending.clone();
        };
        queue.bytes -= text.len();
        Some(Mail::Text(text))
    }

    fn put(&self, mail: Mail, most_bytes: usize) {
        let mut queue = locked(&self.queue);
        match mail {
            _ if queue.ending.is_some() => {}
            Mail::Text(_) if queue.bytes > most_bytes => {
                *queue = Queue {
                    ending: Some(Mail::Overflow),
                    ..Queue::default()
                }
            }
            Mail::Text(text) => {
                queue.bytes += text.len();
                queue.texts.push_back(text);
            }
            ending => queue.ending = Some(ending),
        }
    }
}

impl Switchboard {
    pub fn start(hub: Hub, worker: Worker, config: &Config) -> io::Result<Arc<Self>> {
        let state = State {
            hub,
            outboxes: HashMap::new(),
            last_connection: 0,
            lanes: Vec::new(),
        };
        let most_unsent = config.limits.max_unsent.saturating_mul(1024);
        let board = Arc::new(Self {
            state: Mutex::new(state),
            worker,
            clock: Clock::default(),
            most_unsent,
            log: config.log,
        });
        for (lane, threads) in LANES {
            let (sender, jobs) = mpsc::channel::<Job>();
            locked(&board.state).lanes.push((lane, sender));
            let jobs = Arc::new(Mutex::new(jobs));
            for _ in 0..threads {
                let (board, jobs) = (Arc::clone(&board), Arc::clone(&jobs));
                let next = move || locked(&jobs).recv().ok();
                let work = move || {
                    std::iter::from_fn(next).for_each(|job| board.handle(board.run(job)));
                };
                thread::Builder::new()
                    .name(format!("{lane:?}"))
                    .spawn(work)?;
            }
        }
        Ok(board)
    }

    fn run(&self, job: Job) -> Input {
        Input::Done(self.worker.run(job, self.clock.now()).into())
    }

    pub fn open(&self) -> (ConnectionId, Arc<Outbox>) {
        let (mut state, outbox) = (locked(&self.state), Arc::default());
        state.last_connection += 1;
        let id = state.last_connection;
        state.outboxes.insert(id, Arc::clone(&outbox));
        (id, outbox)
    }

    pub fn close(&self, id: ConnectionId) {
        locked(&self.state).outboxes.remove(&id);
        self.handle(Input::Disconnected(id));
    }

    pub fn handle(&self, input: Input) {
        let mut instant_jobs = self.dispatch(input);
        while let Some(job) = instant_jobs.pop() {
            // A commit takes less time than a change of thread, unless it has to wait for another.
            let done = match job.lane {
                Lane::Commits => self
                    .worker
                    .commit_at_once(job)
                    .map(|done| Input::Done(done.into())),
                _ => Ok(self.run(job)),
            };
            match done {
                Ok(done) => instant_jobs.extend(self.dispatch(done)),
                Err(job) => locked(&self.state).queue(*job),
            }
        }
    }

    /// Gives the jobs that this thread is to run. Mail is queued under the hub's lock, so
    /// each client gets it in the hub's order.
    fn dispatch(&self, input: Input) -> Vec<Job> {
        let mut state = locked(&self.state);
        let handle = AssertUnwindSafe(|| state.hub.handle(input, self.clock.now()));
        let outputs = panic::catch_unwind(handle).unwrap_or_default();
        let (mut to_run, mut to_wake, mut to_log) = (Vec::new(), Vec::new(), Vec::new());
        let mut post = |id, mail| {
            if let Some(outbox) = state.outboxes.get(&id) {
                outbox.put(mail, self.most_unsent);
                to_wake.push(Arc::clone(outbox));
            }
        };
        for output in outputs {
            match output {
                Output::Send(id, text) => post(id, Mail::Text(text)),
                Output::Close(id) => post(id, Mail::Close),
                Output::Work(job) => match job.lane {
                    Lane::Instant | Lane::Commits => to_run.push(job),
                    _ => state.queue(job),
                },
                Output::Log(text) => to_log.push(text),
            }
        }
        drop(state);
        for outbox in to_wake {
            outbox.has_mail.notify_one();
        }
        for text in to_log {
            (self.log)(&text);
        }
        to_run
    }

    /// Nobody can move while the folder is gone, so nobody's time runs either.
    pub fn set_folder_gone(&self, is_gone: bool) {
        self.clock.set_stopped(is_gone);
        self.handle(Input::FolderGone(is_gone));
    }

    pub fn unwritten_moves(&self) -> usize {
        locked(&self.state).hub.unwritten_moves()
    }

    pub fn is_idle(&self) -> bool {
        locked(&self.state).hub.is_idle()
    }

    /// Lets the job threads end.
    pub fn shut_down(&self) {
        locked(&self.state).lanes.clear();
    }
}
