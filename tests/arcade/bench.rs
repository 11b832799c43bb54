//! A hub without sockets, whose time and searches are in the test's hands.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use arcade_game::Rng;
use arcade_game::engine::Cabinet;
use arcade_server::Limits;
use arcade_server::hub::{Done, Hub, Input, Job, Lane, Outcome, Output, Task, Unwritten, Worker};
use arcade_store::matches::Write;
use arcade_store::{Store, secret};
use serde_json::{Value, json};

use crate::home::Home;

/// Long enough for the writer to have gathered its moves.
pub const PAUSE: Duration = Duration::from_millis(20);
pub const CORES: usize = 2;

pub struct Bench {
    pub hub: Hub,
    worker: Worker,
    key: String,
    pub now: Instant,
    pub searches: VecDeque<Job>,
    /// All that each connection has been sent.
    pub told: Vec<String>,
    /// A commit that holds such a write panics.
    pub is_poison: fn(&Write) -> bool,
    pub home: Home,
}

fn cabinets() -> Vec<Cabinet> {
    vec![
        Cabinet::of::<arcade_battleship::Battleship>(),
        Cabinet::of::<arcade_four_in_a_row::FourInARow>(),
        Cabinet::of::<arcade_xtreme::Xtreme>(),
        Cabinet::of::<arcade_liars_dice::LiarsDice>(),
        Cabinet::of::<arcade_snake::Snakes>(),
        Cabinet::of::<arcade_blocks::Blocks>(),
    ]
}

fn hub(store: &Store, seed: u64, now: Instant) -> Hub {
    Hub::new(
        cabinets(),
        store,
        Limits::default(),
        CORES,
        Rng::new(seed),
        now,
    )
    .unwrap()
}

impl Bench {
    pub fn new() -> Self {
        let (home, now) = (Home::new(), Instant::now());
        let (store, limits) = (Store::new(home.path("")), Limits::default());
        Self {
            hub: hub(&store, 0, now),
            key: store.accounts().make_owner_key().unwrap(),
            worker: Worker::new(cabinets(), store, limits),
            now,
            searches: VecDeque::new(),
            told: Vec::new(),
            is_poison: |_| false,
            home,
        }
    }

    /// Everyone comes from one address.
    pub fn sign_in(&mut self, name: &str) -> usize {
        let id = self.told.len();
        self.told.push(String::new());
        self.feed(Input::Connected(
            id as u64,
            [127, 0, 0, 1].into(),
            String::new(),
        ));
        self.send(id, json!({"type": "hello", "name": name, "key": self.key}));
        id
    }

    pub fn join(&mut self, name: &str, wish: Value) -> usize {
        let id = self.sign_in(name);
        self.send(
            id,
            json!({"type": "enter", "ticket": secret(), "wish": wish}),
        );
        id
    }

    /// As after `kill -9`, and so long a time without a server.
    pub fn restart(&mut self, down: Duration) {
        self.now += down;
        self.hub = hub(
            &Store::new(self.home.path("")),
            self.told.len() as u64,
            self.now,
        );
    }

    /// Each of the first deadlines is met exactly, and the rest of the time passes at once.
    pub fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        for _ in 0..100 {
            self.now = self.hub.next_tick().unwrap().clamp(self.now, end);
            self.feed(Input::Tick);
        }
        self.now = end;
        for _ in 0..5 {
            self.feed(Input::Tick);
            self.now += 5 * PAUSE;
        }
    }

    pub fn rooms_of(&mut self, name: &str) -> Value {
        let id = self.sign_in(name);
        self.send(id, json!({"type": "rooms"}));
        self.last(id, |message| message["type"] == "rooms")["rooms"].clone()
    }

    pub fn frame(&self, id: usize) -> Value {
        self.last(id, |message| message["type"] == "frame")
    }

    pub fn reply(&mut self, id: usize, line: &str) -> Value {
        self.type_line(id, line);
        self.last(id, |message| message["update"]["reply"] == true)["update"].clone()
    }

    fn last(&self, id: usize, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let messages = serde_json::Deserializer::from_str(&self.told[id]).into_iter();
        let wanted = messages.map(Result::unwrap).filter(is_wanted).last();
        wanted.unwrap_or_else(|| panic!("it is not among {}", self.told[id]))
    }

    pub fn send(&mut self, id: usize, message: Value) {
        self.now += PAUSE;
        self.feed(Input::Message(id as u64, message.to_string()));
        self.now += PAUSE;
        self.feed(Input::Tick);
    }

    /// Returns whether the line was answered without a search.
    pub fn type_line(&mut self, id: usize, line: &str) -> bool {
        self.told[id].clear();
        self.send(id, json!({"type": "line", "line": line}));
        self.told[id].contains(r#""reply":true"#)
    }

    pub fn has_frame(&self, id: usize) -> bool {
        self.told[id].contains(r#"{"type":"frame""#)
    }

    pub fn search(&mut self, took: Duration) {
        self.now += PAUSE;
        let job = self.searches.pop_front().unwrap();
        let done = self.worker.run(job, self.now);
        self.feed(Input::Done(Done { took, ..done }.into()));
        self.feed(Input::Tick);
    }

    pub fn wait_for_the_hub(&mut self) {
        self.now = self.hub.next_tick().unwrap();
        self.feed(Input::Tick);
    }

    pub fn feed(&mut self, input: Input) {
        for output in self.hub.handle(input, self.now) {
            match output {
                Output::Work(job) if job.lane == Lane::Searches => self.searches.push_back(job),
                Output::Work(job) => {
                    let done = self.run(job);
                    self.feed(Input::Done(done.into()));
                }
                Output::Send(id, text) => self.told[id as usize] += &text,
                _ => {}
            }
        }
    }

    pub fn run(&self, job: Job) -> Done {
        let (took, log) = (Duration::ZERO, Vec::new());
        match job.task {
            Task::Commit(writes) if writes.iter().any(self.is_poison) => Done {
                outcome: Outcome::Committed(Err(Unwritten::Panicked(writes))),
                lane: job.lane,
                payer: job.payer,
                took,
                log,
            },
            _ => Done {
                took,
                ..self.worker.run(job, self.now)
            },
        }
    }
}
