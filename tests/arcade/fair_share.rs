//! Whose work a server does next, and what a panic in that work costs.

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
use crate::site::play;

const HARD_FIT: [&str; 3] = ["--size=14x14", "--fleet=2x2:8,3:16,5:4", "--touch=corners"];
/// Long enough for the writer to have gathered its moves.
const PAUSE: Duration = Duration::from_millis(20);
const CORES: usize = 2;

/// A hub whose searches run only when the test says so.
struct Bench {
    hub: Hub,
    worker: Worker,
    key: String,
    now: Instant,
    searches: VecDeque<Job>,
    /// All that each connection has been sent.
    told: Vec<String>,
    /// A commit that holds such a write panics.
    is_poison: fn(&Write) -> bool,
    home: Home,
}

impl Bench {
    fn new() -> Self {
        let (home, now) = (Home::new(), Instant::now());
        let (store, limits) = (Store::new(home.path("")), Limits::default());
        let cabinets = vec![
            Cabinet::of::<arcade_battleship::Battleship>(),
            Cabinet::of::<arcade_four_in_a_row::FourInARow>(),
            Cabinet::of::<arcade_xtreme::Xtreme>(),
        ];
        let rng = Rng::new(1);
        Self {
            hub: Hub::new(cabinets.clone(), &store, limits.clone(), CORES, rng, now).unwrap(),
            key: store.accounts().make_owner_key().unwrap(),
            worker: Worker::new(cabinets, store, limits),
            now,
            searches: VecDeque::new(),
            told: Vec::new(),
            is_poison: |_| false,
            home,
        }
    }

    /// Everyone comes from one address.
    fn join(&mut self, name: &str, wish: Value) -> usize {
        let id = self.told.len();
        self.told.push(String::new());
        self.feed(Input::Connected(
            id as u64,
            [127, 0, 0, 1].into(),
            String::new(),
        ));
        self.send(id, json!({"type": "hello", "name": name, "key": self.key}));
        self.send(
            id,
            json!({"type": "enter", "ticket": secret(), "wish": wish}),
        );
        id
    }

    fn send(&mut self, id: usize, message: Value) {
        self.now += PAUSE;
        self.feed(Input::Message(id as u64, message.to_string()));
        self.now += PAUSE;
        self.feed(Input::Tick);
    }

    /// Returns whether the line was answered without a search.
    fn type_line(&mut self, id: usize, line: &str) -> bool {
        self.told[id].clear();
        self.send(id, json!({"type": "line", "line": line}));
        self.told[id].contains(r#""reply":true"#)
    }

    fn has_frame(&self, id: usize) -> bool {
        self.told[id].contains(r#"{"type":"frame""#)
    }

    fn search(&mut self, took: Duration) {
        self.now += PAUSE;
        let job = self.searches.pop_front().unwrap();
        let done = self.worker.run(job, self.now);
        self.feed(Input::Done(Done { took, ..done }.into()));
        self.feed(Input::Tick);
    }

    fn wait_for_the_hub(&mut self) {
        self.now = self.hub.next_tick().unwrap();
        self.feed(Input::Tick);
    }

    fn feed(&mut self, input: Input) {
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

    fn run(&self, job: Job) -> Done {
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

/// Its first move takes a search.
fn against_hard() -> Value {
    json!({"kind": "play", "game": "four-in-a-row", "vs": "hard", "second": true})
}

#[test]
fn nobody_is_refused_and_nothing_quick_waits_for_a_search() {
    let mut bench = Bench::new();
    for pupil in 0..100 {
        let wish = [against_hard(), play("battleship", &HARD_FIT)][pupil % 2].clone();
        bench.join(&format!("Pupil {pupil}"), wish);
    }
    assert_eq!(bench.searches.len(), CORES);
    assert!(
        (0..100).all(|pupil| !bench.has_frame(pupil) && !bench.told[pupil].contains("refused"))
    );

    let fleet = bench.join("Bo", play("battleship", &["--preset=russian"]));
    assert!(bench.has_frame(fleet));
    // She waits for a search herself, in another window.
    let ada = bench.join("Pupil 50", play("four-in-a-row", &[]));
    assert!(bench.type_line(ada, "d") && bench.type_line(ada, "!rating"));
    bench.send(ada, json!({"type": "saves"}));
    assert!(bench.told[ada].contains(r#"{"type":"saves""#));
    assert!(!bench.type_line(ada, "!hint"));
}

#[test]
fn searches_take_turns_by_player() {
    let mut bench = Bench::new();
    for _ in 0..20 {
        bench.join("Ada", against_hard());
    }
    assert_eq!(bench.searches.len(), 1, "one player has one core");
    let others = ["Bo", "Cy"].map(|name| bench.join(name, against_hard()));
    for _ in 0..3 {
        bench.search(Duration::from_millis(300));
    }
    assert!(others.iter().all(|&other| bench.has_frame(other)));
    assert_eq!((0..20).filter(|&window| bench.has_frame(window)).count(), 1);
}

#[test]
fn whoever_floods_is_slowed_even_on_a_new_connection() {
    let mut bench = Bench::new();
    bench.join("Ada", against_hard());
    bench.search(Duration::from_secs(30));
    let started = bench.now;
    let again = bench.join("Ada", against_hard());
    assert!(bench.searches.is_empty() && bench.told[again].contains("waits for 29 s"));

    let bo = bench.join("Bo", against_hard());
    assert!(bench.searches.pop_front().is_some() && !bench.told[bo].contains("slow work"));
    while bench.searches.is_empty() {
        bench.wait_for_the_hub();
    }
    assert_eq!(bench.now - started, Duration::from_secs(30));
}

#[test]
fn a_small_tournament_ends_beside_a_large_one() {
    let mut bench = Bench::new();
    let small = [("Ada", 256), ("Bo", 4)].map(|(organiser, bots)| {
        let wish = json!({
            "kind": "play", "game": "xtreme", "tournament": "knockout", "bots": bots, "no_play": true
        });
        let id = bench.join(organiser, wish);
        bench.type_line(id, "!start");
        id
    })[1];
    for _ in 0..40 {
        bench.now += Duration::from_millis(100);
        bench.feed(Input::Tick);
        bench.search(Duration::from_millis(100));
    }
    assert!(bench.told[small].contains(r#""final":true"#));
}

#[test]
fn a_write_that_panics_ends_only_its_own_match() {
    let mut bench = Bench::new();
    let ada = bench.join("Ada", play("xtreme", &[]));
    let bo = bench.join("Bo", play("four-in-a-row", &[]));
    bench.is_poison = |write| write.is_a_move();
    bench.type_line(ada, "rock");
    assert!(bench.told[ada].contains("fault in its own code"));

    bench.is_poison = |_| false;
    assert!(bench.type_line(bo, "d"));
    assert_eq!(bench.hub.unwritten_moves(), 0);
    assert_eq!(bench.home.query::<i64>("SELECT count(*) FROM moves"), 2);
}

#[test]
fn rooms_in_which_nobody_moves_ask_for_no_time() {
    let mut bench = Bench::new();
    for player in 0..5 {
        bench.join(&format!("Player {player}"), play("xtreme", &[]));
    }
    assert_eq!(bench.hub.next_tick(), None);
}

#[test]
fn moves_of_several_matches_share_a_commit_and_one_match_never_waits() {
    let mut bench = Bench::new();
    let players = ["Ada", "Bo", "Cy"].map(|name| bench.join(name, play("four-in-a-row", &[])));
    let mut is_answered_at_once = |player: usize| {
        bench.told[player].clear();
        let line = json!({"type": "line", "line": "d"});
        bench.feed(Input::Message(player as u64, line.to_string()));
        bench.has_frame(player)
    };
    let answered = [0, 0, 1, 2].map(&mut is_answered_at_once);
    assert_eq!(answered, [true, true, false, false]);
    let asked = bench.now;
    bench.wait_for_the_hub();
    assert!(players.iter().all(|&player| bench.has_frame(player)));
    assert_eq!(bench.now - asked, PAUSE);
}
