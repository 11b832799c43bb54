//! Carries the hub's outputs to the sockets and to the threads that run its jobs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use arcade_game::Refusal;
use crossbeam_channel::Sender;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::clock::Clock;
use super::config::Config;
use super::outbox::{Mail, Outbox};
use crate::hub::{ConnectionId, Hub, Input, Job, Lane, Output, Worker, guarded};

/// How long a restart waits for the jobs and the writes that are under way.
const LONGEST_WIND_DOWN: Duration = Duration::from_secs(30);

pub struct Switchboard {
    state: Mutex<State>,
    worker: Worker,
    clock: Clock,
    /// Wakes [`keep_time`](Self::keep_time) when the hub needs the time sooner than it had said.
    alarm_moved: Notify,
    most_unsent: usize,
    log: fn(&str),
}

struct State {
    hub: Hub,
    alarm: Option<Instant>,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    last_connection: ConnectionId,
    lanes: Vec<(Lane, Sender<Job>)>,
}

impl State {
    fn queue(&self, job: Job) {
        if let Some((_, jobs)) = self.lanes.iter().find(|(lane, _)| *lane == job.lane) {
            jobs.send(job).ok();
        }
    }
}

impl Switchboard {
    pub fn start(
        hub: Hub,
        worker: Worker,
        searches: usize,
        config: &Config,
    ) -> io::Result<Arc<Self>> {
        let state = State {
            hub,
            alarm: None,
            outboxes: HashMap::new(),
            last_connection: 0,
            lanes: Vec::new(),
        };
        let board = Arc::new(Self {
            state: Mutex::new(state),
            worker,
            clock: Clock::default(),
            alarm_moved: Notify::new(),
            most_unsent: config.limits.max_unsent.saturating_mul(1024),
            log: config.log,
        });
        let lanes = [
            (Lane::Quick, Lane::QUICK_THREADS),
            (Lane::Searches, searches),
            (Lane::Commits, 1),
            (Lane::Disk, 1),
        ];
        for (lane, threads) in lanes {
            let (sender, jobs) = crossbeam_channel::unbounded();
            board.state.lock().lanes.push((lane, sender));
            for _ in 0..threads {
                let (board, jobs) = (Arc::clone(&board), jobs.clone());
                let work = move || jobs.iter().for_each(|job| board.handle(board.run(job)));
                thread::Builder::new()
                    .name(format!("{lane:?}"))
                    .spawn(work)?;
            }
        }
        Ok(board)
    }

    /// Gives the hub the time whenever it has asked for it. It never returns.
    pub async fn keep_time(&self) {
        loop {
            self.handle(Input::Tick);
            let alarm = {
                let mut state = self.state.lock();
                state.alarm = state.hub.next_tick();
                state.alarm
            };
            let moved = self.alarm_moved.notified();
            match alarm {
                Some(alarm) => {
                    let wait = alarm.saturating_duration_since(self.clock.now());
                    tokio::time::timeout(wait, moved).await.ok();
                }
                None => moved.await,
            }
        }
    }

    fn run(&self, job: Job) -> Input {
        Input::Done(self.worker.run(job, self.clock.now()).into())
    }

    pub fn open(&self) -> (ConnectionId, Arc<Outbox>) {
        let (mut state, outbox) = (self.state.lock(), Arc::default());
        state.last_connection += 1;
        let id = state.last_connection;
        state.outboxes.insert(id, Arc::clone(&outbox));
        (id, outbox)
    }

    pub fn close(&self, id: ConnectionId) {
        self.state.lock().outboxes.remove(&id);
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
                Err(job) => self.state.lock().queue(*job),
            }
        }
    }

    /// Gives the jobs that this thread is to run. Mail is queued under the hub's lock, so
    /// each client gets it in the hub's order.
    fn dispatch(&self, input: Input) -> Vec<Job> {
        let mut state = self.state.lock();
        let outputs = guarded(|| state.hub.handle(input, self.clock.now()));
        let outputs = outputs.unwrap_or_else(|panic| vec![Output::Log(panic)]);
        if let Some(next) = state.hub.next_tick()
            && state.alarm.is_none_or(|alarm| next < alarm)
        {
            state.alarm = Some(next);
            self.alarm_moved.notify_one();
        }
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

    /// Stops the hub, has `work` change the data folder, and goes on with a hub that has read it
    /// anew. Everyone connects again, as after a restart.
    pub fn restart_around<T>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal>,
        make_hub: impl FnOnce(Instant) -> Result<Hub, Refusal>,
    ) -> Result<T, Refusal> {
        self.handle(Input::Stop);
        let deadline = Instant::now() + LONGEST_WIND_DOWN;
        while !self.state.lock().hub.is_stored() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
            self.handle(Input::Tick);
        }
        let mut state = self.state.lock();
        let done = match state.hub.is_stored() {
            true => {
                let done = work();
                make_hub(self.clock.now())
                    .map(|hub| state.hub = hub)
                    .and(done)
            }
            false => Err("The server can't write to its disk, so that has to wait.".into()),
        };
        for outbox in state.outboxes.values() {
            outbox.put(Mail::Close, self.most_unsent);
            outbox.has_mail.notify_one();
        }
        drop(state);
        self.handle(Input::GoOn);
        self.alarm_moved.notify_one();
        done
    }

    pub fn unwritten_moves(&self) -> usize {
        self.state.lock().hub.unwritten_moves()
    }

    pub fn is_idle(&self) -> bool {
        self.state.lock().hub.is_idle()
    }

    /// Lets the job threads end.
    pub fn shut_down(&self) {
        self.state.lock().lanes.clear();
    }
}
