//! A hub with its clients, jobs and clock, and the things that go wrong.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use arcade_game::Rng;
use arcade_game::engine::Cabinet;
use arcade_server::Limits;
use arcade_server::hub::{Done, Hub, Input, Job, Outcome, Output, Task, Unwritten, Worker};
use arcade_store::Store;
use serde_json::{Value, json};

use super::client::Client;

/// Enough for an endless match.
const MOST_MOVES: usize = 6;
const HOUR: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    None,
    /// The server is killed after this many steps.
    Crash(usize),
    /// The write with this number fails.
    FailedWrite(usize),
    /// Kills, drops, nonsense, and players who doze or leave, all at random.
    Chaos,
    /// The same, while hours pass at a time, the server is down for days, and ties are offered.
    Days,
}

pub struct World {
    pub store: Store,
    pub clients: Vec<Client>,
    /// What the first client asks for.
    pub order: Value,
    /// The inputs that have led to anything, and the writes among the jobs.
    pub steps: usize,
    pub writes: usize,
    trouble: Trouble,
    hub: Hub,
    worker: Worker,
    jobs: Vec<Job>,
    now: Instant,
    /// For how long a server has been running, and what that was when each match was first stored.
    uptime: Duration,
    beginnings: HashMap<String, Duration>,
    rng: Rng,
    connections: u64,
    _folder: tempfile::TempDir,
}

fn cabinets() -> Vec<Cabinet> {
    vec![
        Cabinet::of::<arcade_rps::Rps>(),
        Cabinet::of::<arcade_xtreme::Xtreme>(),
        Cabinet::of::<arcade_hangman::Hangman>(),
        Cabinet::of::<arcade_battleship::Battleship>(),
        Cabinet::of::<arcade_calc::Calc>(),
        Cabinet::of::<arcade_liars_dice::LiarsDice>(),
        Cabinet::of::<arcade_snake::Snakes>(),
    ]
}

fn hub(store: &Store, rng: &mut Rng, now: Instant) -> Hub {
    Hub::new(
        cabinets(),
        store,
        Limits::default(),
        2,
        Rng::new(rng.seed()),
        now,
    )
    .unwrap()
}

impl World {
    pub fn new(order: &Value, people: usize, trouble: Trouble, seed: u64) -> Self {
        // The files are real, and memory spares them the wait for a disk.
        let folder = tempfile::tempdir_in("/dev/shm")
            .or_else(|_| tempfile::tempdir())
            .unwrap();
        let (store, mut rng, now) = (Store::new(folder.path()), Rng::new(seed), Instant::now());
        let client = |number| {
            let mut client = Client::default();
            client.name = format!("Player {number}");
            client.key = format!("{number:032}");
            if number == 0 || order["vs"] == "human" {
                client.wish = order.clone();
            }
            client
        };
        Self {
            clients: (0..people).map(client).collect(),
            order: order.clone(),
            steps: 0,
            writes: 0,
            trouble,
            hub: hub(&store, &mut rng, now),
            worker: Worker::new(cabinets(), store.clone(), Limits::default()),
            store,
            jobs: Vec::new(),
            now,
            uptime: Duration::ZERO,
            beginnings: HashMap::new(),
            rng,
            connections: 0,
            _folder: folder,
        }
    }

    /// Plays until the first client has seen the end, and every line has its answer.
    pub fn play(&mut self) {
        for round in 0.. {
            let is_answered = |client: &Client| client.has_left || client.awaits_answers() == 0;
            if self.has_ended() && self.clients.iter().all(is_answered) {
                return;
            }
            assert!(
                round < 20_000,
                "it never ends: {:?} {}",
                self.clients[0].refusals,
                self.clients[0].frame
            );
            for who in 0..self.clients.len() {
                self.deliver(who);
                self.act(who);
            }
            self.work(if self.is_chaos() { 0.85 } else { 1.0 });
            self.pass(Duration::from_millis(250));
            let has_link = self.clients[0].wish["kind"] == "room";
            if self.trouble == Trouble::Days && has_link && self.rng.chance(0.3) {
                self.work(1.0);
                self.check_deadlines();
                self.pass(HOUR);
            }
            if self.is_chaos() && self.rng.chance(0.01) {
                self.crash();
            }
        }
    }

    /// Lets the writes end, and gives what is left once everyone has long been gone.
    pub fn wind_down(&mut self, audit: impl FnOnce(&Self)) -> usize {
        self.trouble = Trouble::None;
        for who in 0..self.clients.len() {
            self.hang_up(who);
        }
        for _ in 0..2 {
            self.work(1.0);
            self.pass(Duration::from_secs(1));
        }
        self.work(1.0);
        audit(self);
        for _ in 0..9 {
            self.pass(Duration::from_secs(1000));
            self.work(1.0);
        }
        self.hub.population()
    }

    fn is_chaos(&self) -> bool {
        matches!(self.trouble, Trouble::Chaos | Trouble::Days)
    }

    /// Nobody may lose by the clock before the server has run for that long since their match began.
    fn check_deadlines(&mut self) {
        let db = rusqlite::Connection::open(self.store.folder().join("arcade.db")).unwrap();
        let mut query = db
            .prepare("SELECT id, ending IN ('forfeited', 'abandoned', 'called off') FROM matches")
            .unwrap();
        let clock = Duration::from_secs(self.order["clock"].as_u64().unwrap());
        for row in query.query_map([], |row| row.try_into()).unwrap() {
            let (id, is_late): (String, Option<bool>) = row.unwrap();
            let began = *self.beginnings.entry(id).or_insert(self.uptime);
            // A match may begin an hour before it is stored.
            assert!(
                is_late != Some(true) || self.uptime + HOUR >= began + clock,
                "it ended before its deadline"
            );
        }
    }

    fn has_ended(&self) -> bool {
        let first = &self.clients[0];
        if !self.order["tournament"].is_null() {
            return first.standings["final"] == true;
        }
        let is_endless = first.frame["update"]["seat"] == 0
            && !first.is_offered("resign")
            && first.is_offered("save");
        let is_over = first.frame["update"]["over"] == true;
        match self.trouble {
            _ if is_endless && !is_over => first.played.len() >= MOST_MOVES,
            Trouble::Chaos => is_over,
            Trouble::Days => is_over || first.has_left,
            _ => first.ends.len() == 2,
        }
    }

    fn act(&mut self, who: usize) {
        let is_chaos = self.is_chaos();
        let luck = if is_chaos { self.rng.below(1000) } else { 999 };
        let (has_ended, link) = (self.has_ended(), self.clients[0].wish.clone());
        let (bots, people) = (self.order["bots"].as_u64().unwrap_or(0), self.clients.len());
        // A host who starts alone takes the computer, and leaves their friends no room to come to.
        let is_alone = self.order["vs"] == "friend" && self.clients[1].frame.is_null();
        let client = &mut self.clients[who];
        if client.wish.is_null() && link["kind"] == "room" {
            client.wish = link;
        }
        let entrants = client.standings["rows"].as_array().map_or(0, Vec::len);
        let is_free = client.is_entered && client.awaits_answers() == 0;
        let has_begun = !client.frame["update"]["view"].is_null();
        let moves = client.moves();
        match luck {
            _ if client.has_left || client.wish.is_null() => {}
            _ if client.connection.is_none() => {
                // Now and then it is a new process, which knows only its name, its key and a link.
                if luck < 20 && client.awaits_answers() == 0 && has_begun {
                    client.ticket += 1;
                }
                if luck < 100 || !is_chaos {
                    self.connections += 1;
                    client.connection = Some(self.connections);
                    self.feed(Input::Connected(
                        self.connections,
                        Ipv4Addr::LOCALHOST.into(),
                        String::new(),
                    ));
                }
            }
            0..6 => self.hang_up(who),
            6..12 => client.is_asleep = !client.is_asleep && who > 0,
            // The first client only ever loses its connection, so that someone sees the end.
            12 if who > 0 && is_free && has_begun => {
                client.has_left = true;
                self.say(who, &json!({"type": "leave"}));
            }
            13..20 => self.say(who, &json!({"type": ["nonsense"]})),
            _ if !client.is_entered || client.is_asleep || has_ended => {}
            20..25 if client.is_offered("resign") => self.type_line(who, "!resign"),
            // These are sent without waiting for the answers to earlier lines.
            20..50 => self.type_line(
                who,
                ["no move", "!rating", "!show", "!help", "!start"]
                    [luck % if is_alone { 4 } else { 5 }],
            ),
            50..150 if self.trouble == Trouble::Days && has_begun => {
                self.type_line(who, ["!draw", "!draw", "!decline", "!takeback"][luck % 4])
            }
            _ if !is_free => {}
            _ if client.is_offered("start") && entrants == people + bots as usize => {
                self.type_line(who, "!start")
            }
            _ if client.frame["scene"]["screen"]
                .to_string()
                .contains("!resume") =>
            {
                self.type_line(who, "!resume")
            }
            _ if client.is_offered("again") && !is_chaos => self.type_line(who, "!again"),
            _ if moves.iter().any(|line| line == "ready") => self.type_line(who, "ready"),
            _ if moves.iter().any(|line| line == "call") => self.type_line(who, "call"),
            _ if !moves.is_empty() => {
                let line = moves[self.rng.below(moves.len())].clone();
                self.type_line(who, &line);
            }
            _ => {}
        }
    }

    fn type_line(&mut self, who: usize, line: &str) {
        let message = self.clients[who].type_line(line);
        if self.is_chaos() && self.rng.chance(0.02) {
            return self.hang_up(who);
        }
        self.say(who, &message);
    }

    fn deliver(&mut self, who: usize) {
        let pace = if self.is_chaos() { 0.9 } else { 1.0 };
        while let Some(message) = self.clients[who]
            .inbox
            .pop_front_if(|_| self.rng.chance(pace))
        {
            for answer in self.clients[who].read(&message) {
                self.say(who, &answer);
            }
            let client = &self.clients[who];
            let written = self
                .store
                .points()
                .read()
                .unwrap()
                .score(&client.name.parse().unwrap());
            assert!(
                client.rating <= written.unwrap_or(0),
                "a rating was told before it was written"
            );
        }
    }

    fn say(&mut self, who: usize, message: &Value) {
        if let Some(id) = self.clients[who].connection {
            self.feed(Input::Message(id, message.to_string()));
        }
    }

    fn hang_up(&mut self, who: usize) {
        if let Some(id) = self.cut_off(who) {
            self.feed(Input::Disconnected(id));
        }
    }

    fn cut_off(&mut self, who: usize) -> Option<u64> {
        let client = &mut self.clients[who];
        client.inbox.clear();
        client.is_entered = false;
        client.connection.take()
    }

    /// As after `kill -9`: a job may have run without the hub hearing of it.
    fn crash(&mut self) {
        for job in self.jobs.drain(..) {
            if self.rng.chance(0.5) {
                self.worker.run(job, self.now);
            }
        }
        // No clock may count the time for which it is down.
        self.now += if self.trouble == Trouble::Days {
            100 * HOUR
        } else {
            HOUR / 6
        };
        self.hub = hub(&self.store, &mut self.rng, self.now);
        for who in 0..self.clients.len() {
            self.cut_off(who);
        }
    }

    fn pass(&mut self, time: Duration) {
        self.now += time;
        self.uptime += time;
        self.feed(Input::Tick);
    }

    fn work(&mut self, diligence: f64) {
        while !self.jobs.is_empty() && self.rng.chance(diligence) {
            let job = self.jobs.swap_remove(self.rng.below(self.jobs.len()));
            let done = self.run(job);
            self.feed(Input::Done(done.into()));
        }
    }

    fn run(&mut self, job: Job) -> Done {
        let is_write = matches!(job.task, Task::Commit(_))
            || matches!(&job.task, Task::Pay(claims) if claims.is_empty());
        self.writes += usize::from(is_write);
        if !is_write || self.trouble != Trouble::FailedWrite(self.writes) {
            // How long it took on this machine mustn't change what happens.
            let done = self.worker.run(job, self.now);
            return Done {
                took: Duration::ZERO,
                ..done
            };
        }
        let outcome = match job.task {
            Task::Commit(writes) => Outcome::Committed(Err(Unwritten::Failed(writes))),
            _ => Outcome::Paid(Some(Vec::new()), None),
        };
        Done {
            lane: job.lane,
            payer: job.payer,
            took: Duration::ZERO,
            log: Vec::new(),
            outcome,
        }
    }

    fn feed(&mut self, input: Input) {
        let outputs = self.hub.handle(input, self.now);
        let is_step = !outputs.is_empty();
        for output in outputs {
            match output {
                Output::Send(id, text) => {
                    if let Some(client) = self
                        .clients
                        .iter_mut()
                        .find(|client| client.connection == Some(id))
                    {
                        client.inbox.push_back(serde_json::from_str(&text).unwrap());
                    }
                }
                Output::Work(job) => self.jobs.push(job),
                Output::Log(text) => panic!("{text}"),
                Output::Close(_) => panic!("a connection was closed"),
            }
        }
        self.steps += usize::from(is_step);
        if is_step && self.trouble == Trouble::Crash(self.steps) {
            self.crash();
        }
    }
}
