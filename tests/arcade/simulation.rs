//! Hundreds of tournaments through the hub alone, with no sockets and no real time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use arcade_game::engine::Cabinet;
use arcade_game::{Rng, Verdict};
use arcade_server::Limits;
use arcade_server::hub::{Hub, Input, Job, Output};
use arcade_store::{MatchResult, Store};
use serde_json::{Value, json};

const TOURNAMENTS: u64 = 300;

#[derive(Default)]
struct Client {
    name: String,
    key: String,
    connection: Option<u64>,
    /// What the network has yet to deliver. A drop loses it.
    inbox: VecDeque<Value>,
    ticket: u64,
    is_entered: bool,
    seen: u64,
    lines: u64,
    unanswered: Option<String>,
    has_left: bool,
    is_asleep: bool,
    frame: Value,
    standings: Value,
    results_told: usize,
    rating_told: i64,
}

struct World {
    store: Store,
    hub: Hub,
    jobs: Vec<Job>,
    clients: Vec<Client>,
    order: Value,
    room: Option<Value>,
    now: Instant,
    rng: Rng,
    connections: u64,
}

fn hub(store: &Store, rng: &mut Rng, now: Instant) -> Hub {
    let cabinets = vec![Cabinet::of::<arcade_xtreme::Xtreme>()];
    Hub::new(
        cabinets,
        store.clone(),
        Limits::default(),
        Rng::new(rng.seed()),
        now,
    )
    .unwrap()
}

impl World {
    fn feed(&mut self, input: Input) {
        for output in self.hub.handle(input, self.now) {
            match output {
                Output::Send(id, text) => {
                    let client = self
                        .clients
                        .iter_mut()
                        .find(|client| client.connection == Some(id));
                    if let Some(client) = client {
                        client.inbox.push_back(serde_json::from_str(&text).unwrap());
                    }
                }
                Output::Work(_, job) => self.jobs.push(job),
                Output::Log(text) => panic!("{text}"),
                _ => panic!("a connection was closed"),
            }
        }
    }

    fn say(&mut self, who: usize, message: Value) {
        if let Some(id) = self.clients[who].connection {
            self.feed(Input::Message(id, message.to_string()));
        }
    }

    fn type_line(&mut self, who: usize, line: &str) {
        let client = &mut self.clients[who];
        client.lines += 1;
        client.unanswered = Some(line.to_owned());
        let message =
            json!({"type": "line", "line": line, "number": client.lines, "seen": client.seen});
        match self.rng.chance(0.02) {
            true => self.hang_up(who),
            false => self.say(who, message),
        }
    }

    fn hang_up(&mut self, who: usize) {
        let client = &mut self.clients[who];
        client.inbox = VecDeque::new();
        client.is_entered = false;
        if let Some(id) = client.connection.take() {
            self.feed(Input::Disconnected(id));
        }
    }

    /// As after `kill -9`: a job may have run without the hub hearing of it.
    fn restart(&mut self) {
        for job in self.jobs.drain(..).filter(|_| self.rng.chance(0.5)) {
            job.run();
        }
        self.hub = hub(&self.store, &mut self.rng, self.now);
        for who in 0..self.clients.len() {
            self.hang_up(who);
        }
    }

    fn read(&mut self, who: usize, message: &Value) {
        let client = &mut self.clients[who];
        match message["type"].as_str().unwrap() {
            "greeting" => {
                let hello = json!({"type": "hello", "name": client.name, "key": client.key});
                self.say(who, hello);
            }
            "welcome" => {
                let wish = self.room.clone().unwrap_or(self.order.clone());
                let ticket = format!("{who:08}{:08}", client.ticket);
                let enter =
                    json!({"type": "enter", "ticket": ticket, "seen": client.seen, "wish": wish});
                self.say(who, enter);
            }
            "entered" => {
                client.is_entered = true;
                if message["resumed"] == false {
                    (client.seen, client.lines, client.unanswered, client.frame) =
                        Default::default();
                } else if let Some(line) = client.unanswered.clone() {
                    let again = json!({
                        "type": "line", "line": line, "number": client.lines, "seen": client.seen,
                    });
                    self.say(who, again);
                }
            }
            "frame" => {
                let update = &message["update"];
                assert!(
                    update["reply"] == false || client.unanswered.take().is_some(),
                    "a line was answered twice"
                );
                client.seen = message["number"].as_u64().unwrap();
                client.frame = message.clone();
                client.rating_told = client.rating_told.max(update["rating"].as_i64().unwrap());
                for event in update["events"].as_array().unwrap() {
                    match event["kind"].as_str().unwrap() {
                        "room" => self.room = Some(message["back"].clone()),
                        "result" => client.results_told += 1,
                        "standings" => client.standings = event.clone(),
                        _ => {}
                    }
                }
            }
            _ => assert!(
                message["error"].as_str().unwrap().contains("not a message"),
                "{message}"
            ),
        }
    }

    /// The opener only ever loses its connection, so that someone sees the end.
    fn act(&mut self, who: usize) {
        let (luck, client) = (self.rng.below(1000), &mut self.clients[who]);
        let has_begun = client.standings["text"]
            .as_str()
            .is_some_and(|text| !text.starts_with("Entrants"));
        let is_out = client.connection.is_none();
        let may_come = !client.has_left && (who == 0 || self.room.is_some());
        match luck {
            0..100 if is_out && may_come => {
                // Now and then it is a new process, which knows only its name and key.
                client.ticket += u64::from(luck < 20 && self.room.is_some());
                self.connections += 1;
                client.connection = Some(self.connections);
                let address = Ipv4Addr::LOCALHOST.into();
                self.feed(Input::Connected(self.connections, address, String::new()));
            }
            _ if is_out => {}
            0..6 => self.hang_up(who),
            6..12 => client.is_asleep = !client.is_asleep && who > 0,
            12 if who > 0 && has_begun => {
                client.has_left = self.rng.chance(0.5);
                self.say(who, json!({"type": "leave"}));
                self.hang_up(who);
            }
            13..20 => self.say(who, json!({"type": ["nonsense"]})),
            _ if !client.is_entered || client.unanswered.is_some() || client.is_asleep => {}
            20..40 => self.type_line(
                who,
                ["lizard", "!undo", "!again", "!show", "bot", "!resign"][luck % 6],
            ),
            40..70 if client.frame["scene"]["actions"][0] == "start" => {
                self.type_line(who, "!start");
            }
            _ if client.frame["update"]["your_turn"] == true => {
                self.type_line(who, ["rock", "rock", "paper", "scissors", "nuke"][luck % 5]);
            }
            _ => {}
        }
    }

    fn step(&mut self) {
        for who in 0..self.clients.len() {
            while let Some(message) = self.clients[who]
                .inbox
                .pop_front_if(|_| self.rng.chance(0.9))
            {
                self.read(who, &message);
            }
            self.act(who);
        }
        self.work(0.85);
        self.now += Duration::from_millis(250);
        self.feed(Input::Tick);
    }

    fn work(&mut self, diligence: f64) {
        while !self.jobs.is_empty() && self.rng.chance(diligence) {
            let job = self.jobs.swap_remove(self.rng.below(self.jobs.len()));
            self.feed(Input::Done(job.run()));
        }
    }
}

fn simulate(seed: u64) {
    // The files are real, and memory spares them the wait for a disk.
    let folder = tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .unwrap();
    let (store, mut rng, now) = (Store::new(folder.path()), Rng::new(seed), Instant::now());
    let client = |number| {
        let name = format!("Player {number}");
        Client {
            key: store.invite(&name.parse().unwrap()).unwrap(),
            name,
            ..Client::default()
        }
    };
    let clients: Vec<Client> = (0..2 + rng.below(4)).map(client).collect();
    let format = ["round-robin", "knockout"][rng.below(2)];
    let flags = [
        ["--turns=2", "--nuke"],
        ["--turns=3", "--bonus=none"],
        ["--turns=1", "--bonus=turn"],
    ][rng.below(3)];
    let order = json!({
        "kind": "play", "game": "xtreme", "flags": flags,
        "tournament": format, "bots": rng.below(3), "clock": 5,
    });
    let hub = hub(&store, &mut rng, now);
    let mut world = World {
        store,
        hub,
        jobs: Vec::new(),
        clients,
        order,
        room: None,
        now,
        rng,
        connections: 0,
    };

    for steps in 0.. {
        assert!(
            steps < 20_000,
            "seed {seed} never ends: {}",
            world.clients[0].frame
        );
        if world.clients[0].standings["final"] == true {
            break;
        }
        if world.room.is_some() && world.rng.chance(0.01) {
            world.restart();
        }
        world.step();
    }
    check(&world, format, seed);

    (0..world.clients.len()).for_each(|who| world.hang_up(who));
    for _ in 0..9 {
        world.work(1.0);
        world.now += Duration::from_secs(1000);
        world.feed(Input::Tick);
    }
    assert_eq!(world.hub.population(), 0, "seed {seed}");
}

fn check(world: &World, format: &str, seed: u64) {
    let mut results: Vec<MatchResult> = Vec::new();
    world
        .store
        .each_result("", |result| results.push(result))
        .unwrap();
    let (rows, ratings) = (
        world.clients[0].standings["rows"].as_array().unwrap(),
        world.store.ratings().unwrap(),
    );
    let mut meetings: BTreeMap<BTreeSet<&str>, Vec<Verdict>> = BTreeMap::new();
    for result in &results {
        meetings
            .entry(result.players.iter().map(|it| it.name.as_str()).collect())
            .or_default()
            .push(result.verdicts[0]);
    }
    let (pairs, longest) = if format == "knockout" {
        (rows.len() - 1, 4)
    } else {
        (rows.len() * (rows.len() - 1) / 2, 1)
    };
    assert_eq!(meetings.len(), pairs, "seed {seed}");
    for verdicts in meetings.values() {
        let ties = verdicts
            .iter()
            .take_while(|&&verdict| verdict == Verdict::Tied)
            .count();
        assert_eq!(verdicts.len(), longest.min(ties + 1), "seed {seed}");
    }
    assert!(
        rows.is_sorted_by_key(|row| std::cmp::Reverse((
            row["points"].as_u64(),
            row["wins"].as_u64()
        )))
    );
    for row in rows {
        let seats = results
            .iter()
            .filter_map(|it| Some((it, it.players.iter().position(|it| it.name == row["name"])?)));
        let own: Vec<(u64, Verdict)> = seats
            .map(|(it, seat)| (it.points[seat], it.verdicts[seat]))
            .collect();
        let count = |verdict| own.iter().filter(|it| it.1 == verdict).count();
        let points: u64 = own.iter().map(|it| it.0).sum();
        let sum = json!({
            "name": row["name"], "points": points, "wins": count(Verdict::Won),
            "ties": count(Verdict::Tied), "losses": count(Verdict::Lost),
        });
        assert_eq!(*row, sum, "seed {seed}");
        if let Some(client) = world
            .clients
            .iter()
            .find(|client| client.name == row["name"])
        {
            assert_eq!(
                ratings.score(&client.name.parse().unwrap()),
                Some(points as i64),
                "seed {seed}"
            );
            assert!(
                client.results_told <= own.len() && client.rating_told <= points as i64,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_tournament_ends_pairs_rightly_and_adds_up() {
    (0..TOURNAMENTS).for_each(simulate);
}
