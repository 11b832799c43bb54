//! The server over real sockets: what each client receives, and every limit.

use std::io::{Read, Write};
use std::net::TcpStream;

use arcade_game::engine::Cabinet;
use arcade_game::{Game, Info, NoOptions, Refusal, Rng, Screen, Seat, Status, Table, Viewer};
use arcade_server::{Config, Server};
use arcade_store::{Store, secret};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::home::{Home, PATIENCE, event};

#[derive(Clone)]
struct Faulty;

impl Game for Faulty {
    const INFO: Info = Info::new("faulty", "Faulty", "Panics on any move.");
    type Options = NoOptions;
    type Setup = ();
    type Event = ();
    type News = ();
    type View = ();

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }
    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self)
    }
    fn decide(&self, _: Seat, _: &str, _: &mut Rng) -> Result<Vec<()>, Refusal> {
        panic!("as planned")
    }
    fn apply(&mut self, _: &()) -> Result<(), Refusal> {
        Ok(())
    }
    fn status(&self) -> Status {
        Status::Both
    }
    fn tell(&self, _: &(), _: &Viewer) -> Vec<((), String)> {
        Vec::new()
    }
    fn view(&self, _: &Viewer) {}
    fn draw(_: &(), _: &Viewer) -> Screen {
        Screen::new("Move.")
    }
}

struct Site {
    server: Server,
    home: Home,
}

struct Client {
    socket: WebSocket<TcpStream>,
    ticket: String,
    key: Value,
    /// Everything that it has received.
    wire: Vec<Value>,
}

impl Site {
    fn new(adjust: impl FnOnce(&mut Config)) -> Self {
        let (home, mut config) = (Home::new(), Config::default());
        config.bind.set_port(0);
        adjust(&mut config);
        let cabinets = vec![
            Cabinet::of::<arcade_xtreme::Xtreme>(),
            Cabinet::of::<arcade_battleship::Battleship>(),
            Cabinet::of::<arcade_hangman::Hangman>(),
            Cabinet::of::<Faulty>(),
        ];
        Self {
            server: Server::start(cabinets, Store::new(home.path("")), config).unwrap(),
            home,
        }
    }

    fn host(&self) -> String {
        self.server.local_url().replace("http://", "")
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(self.host()).unwrap();
        stream
            .set_read_timeout(Some(PATIENCE))
            .and(stream.set_nodelay(true))
            .unwrap();
        stream
    }

    fn get(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut answer) = (self.stream(), String::new());
        stream
            .write_all(
                format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").as_bytes(),
            )
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn connect(&self) -> Client {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/ws", self.host()), self.stream()).unwrap();
        let mut client = Client {
            socket,
            ticket: secret(),
            key: Value::Null,
            wire: Vec::new(),
        };
        client.next("greeting");
        client
    }

    fn sign_in(&self, name: &str, key: &Value) -> Client {
        let mut client = self.connect();
        client.send(json!({"type": "hello", "name": name, "key": key}));
        client.key = client.next("welcome")["key"].clone();
        client
    }

    fn player(&self, name: &str, wish: Value) -> Client {
        let mut client = self.sign_in(name, &Value::Null);
        client.enter(wish);
        client
    }

    /// Two friends in a match that has started, and the wish that leads to their room.
    fn friends(&self, names: [&str; 2], mut wish: Value) -> ([Client; 2], Value) {
        wish["vs"] = json!("friend");
        let mut first = self.player(names[0], wish);
        let room = first.next("frame")["back"].clone();
        let mut pair = [first, self.player(names[1], room.clone())];
        for client in &mut pair {
            client.hear("match");
        }
        (pair, room)
    }
}

impl Client {
    fn send(&mut self, message: Value) {
        self.socket
            .send(Message::text(message.to_string()))
            .unwrap();
    }

    fn enter(&mut self, wish: Value) {
        self.send(json!({"type": "enter", "ticket": self.ticket, "wish": wish}));
    }

    fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let started = std::time::Instant::now();
        loop {
            assert!(
                started.elapsed() < PATIENCE / 2,
                "nothing more after {:?}",
                self.wire.last()
            );
            let read = self
                .socket
                .read()
                .unwrap_or_else(|error| panic!("{error} after {:?}", self.wire.last()));
            if let Message::Text(text) = read {
                let message: Value = serde_json::from_str(&text).unwrap();
                self.wire.push(message.clone());
                if wanted(&message) {
                    return message;
                }
            }
        }
    }

    fn next(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    fn hear(&mut self, kind: &str) -> Value {
        self.until(|it| it["type"] == "frame" && event(&it["update"], kind).is_some())["update"]
            .clone()
    }

    fn play(&mut self, line: &str) -> Value {
        self.send(json!({"type": "line", "line": line}));
        self.until(|message| message["update"]["reply"] == true)["update"].clone()
    }

    #[track_caller]
    fn is_told(&mut self, cause: &str) {
        let message =
            self.until(|message| message["type"] == "refused" || message["type"] == "warning");
        assert!(message.to_string().contains(cause), "{message}");
    }
}

fn play(game: &str, flags: &[&str]) -> Value {
    json!({"kind": "play", "game": game, "flags": flags})
}

#[test]
fn what_an_opponent_and_a_spectator_receive_never_depends_on_a_secret() {
    for (game, secrets) in [
        (play("xtreme", &[]), [["rock", "!show"], ["paper", "!show"]]),
        (
            play("battleship", &["--fleet=Boat:2"]),
            [["place boat a1 h", "ready"], ["place boat e5 v", "ready"]],
        ),
    ] {
        let received = secrets.map(|lines| {
            let site = Site::new(|_| {});
            let ([mut first, second], room) = site.friends(["Ada", "Bo"], game.clone());
            let mut watcher = site.player("Cy", room.clone());
            assert!(watcher.play("rock")["error"].is_string());
            for line in lines {
                assert!(first.play(line)["error"].is_null());
            }
            [second, watcher].map(|mut client| {
                client.play("!show");
                let frames = client
                    .wire
                    .iter()
                    .filter(|message| message["type"] == "frame");
                json!(frames.collect::<Vec<_>>())
                    .to_string()
                    .replace(room["id"].as_str().unwrap(), "")
                    .replace(&site.host(), "")
            })
        });
        assert_eq!(received[0], received[1]);
    }
}

#[test]
fn a_returning_player_gets_the_seat_and_the_missed_news_and_no_line_is_played_twice() {
    let site = Site::new(|_| {});
    let ([mut ada, mut bo], room) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let (throw, seen) = (
        json!({"type": "line", "line": "rock", "number": 1}),
        ada.wire.last().unwrap()["number"].clone(),
    );
    ada.send(throw.clone());
    ada.next("frame");
    let Client { ticket, key, .. } = { ada };
    bo.hear("away");
    bo.play("rock");

    let mut thief = site.sign_in("Eve", &Value::Null);
    let resume = json!({"type": "enter", "ticket": ticket, "seen": seen, "wish": room});
    thief.send(resume.clone());
    thief.is_told("another player's");
    let mut ada = site.sign_in("ada", &key);
    ada.send(resume);
    ada.send(throw);
    assert_eq!(ada.next("frame")["update"]["reply"], true);
    ada.hear("turn");
    assert!(ada.play("!show")["your_turn"] == true && bo.hear("back")["your_turn"] == true);
}

#[test]
fn strangers_are_paired_by_their_options_and_the_clock_forfeits() {
    let site = Site::new(|_| {});
    let wish = |flags: &[&str]| {
        json!({
            "kind": "play", "game": "xtreme", "flags": flags, "vs": "human", "clock": 1,
        })
    };
    let mut other = site.player("Cy", wish(&["--nuke"]));
    other.next("frame");
    let [mut ada, mut bo] = [("Ada", &[][..]), ("Bo", &["--turns=5"])]
        .map(|(name, flags)| site.player(name, wish(flags)));
    ada.hear("match");
    assert!(ada.play("!undo")["error"].is_string());
    ada.play("rock");
    assert_eq!(
        (
            &bo.hear("forfeited")["outcome"],
            &ada.hear("result")["rating"]
        ),
        (&json!("lost"), &json!(10))
    );
    assert!(site.home.read("rating.txt").contains("Ada 10\n"));
    assert_eq!(other.play("bot")["your_turn"], true);
}

#[test]
fn a_tournaments_bot_waits_for_a_slow_person() {
    let site = Site::new(|_| {});
    let mut ada = site.player(
        "Ada",
        json!({"kind": "play", "game": "xtreme", "tournament": "knockout", "bots": 1, "clock": 1}),
    );
    ada.play("!start");
    assert_eq!(ada.hear("forfeited")["outcome"], "lost");
}

#[test]
fn a_match_of_a_thousand_turns_is_played_in_bursts() {
    let site = Site::new(|config| config.limits.max_rate = 100_000);
    let (mut pair, _) = site.friends(["Ada", "Bo"], play("xtreme", &["--turns=1000"]));
    let ends = (0..1000).map(|_| pair.each_mut().map(|client| client.play("rock")));
    assert_eq!(ends.last().unwrap()[1]["rating"], 1002);
    let mut solo = site.player("Cy", play("xtreme", &[]));
    for _ in 0..200 {
        solo.send(json!({"type": "line", "line": "!rating"}));
    }
    for _ in 0..200 {
        solo.hear("rating");
    }
}

#[test]
fn names_saves_files_and_seeds_are_out_of_a_strangers_reach() {
    let site = Site::new(|config| (config.limits.max_names, config.limits.max_saves) = (2, 1));
    site.home
        .json("play battleship --name Tim", &["random", "!save tims"]);
    let mut ada = site.player("Ada", play("battleship", &[]));
    assert!(ada.play("!save one")["error"].is_null());
    assert!(
        ["!save two", "!save tims"]
            .iter()
            .all(|line| ada.play(line)["error"].is_string())
    );
    for (wish, cause) in [
        (json!({"kind": "load", "save": "tims"}), "no save"),
        (json!({"kind": "load", "save": "../rating.txt"}), "no save"),
        (
            play("hangman", &["--dictionary=rating.txt", "--length=3"]),
            "can't be read",
        ),
        (play("xtreme", &["--seed=1"]), "--seed"),
    ] {
        ada.ticket = secret();
        ada.enter(wish);
        ada.is_told(cause);
    }
    ada.send(json!({"type": "delete", "save": "tims"}));
    ada.is_told("no save");
    site.sign_in("Bo", &Value::Null);
    for (name, cause) in [
        ("tim", "taken"),
        ("ADA", "taken"),
        ("Cy", "2 names"),
        ("\u{1b}[2J", "control"),
    ] {
        let mut stranger = site.connect();
        stranger.send(json!({"type": "hello", "name": name, "key": "guess"}));
        stranger.is_told(cause);
    }
    let mut tim = site.sign_in("Tim", &json!(site.server.owner_key()));
    tim.enter(json!({"kind": "load", "save": "tims"}));
    assert!(tim.play("ready")["error"].is_null());
    assert!(
        tim.wire
            .iter()
            .all(|message| !message.to_string().contains("\"seed\""))
    );
}

#[test]
fn a_device_that_missed_its_welcome_still_has_its_name_and_a_folder_has_one_server() {
    let (site, key) = (Site::new(|_| {}), json!(secret()));
    assert_eq!(
        [(); 2].map(|()| site.sign_in("Ada", &key).key),
        [key, Value::Null]
    );
    let second = Server::start(
        Vec::new(),
        Store::new(site.home.path("")),
        Config::default(),
    );
    assert!(second.err().unwrap().to_string().contains("already"));
}

#[test]
fn a_foreign_host_or_origin_is_refused_unless_it_is_allowed() {
    let site = Site::new(|config| config.origins.push("https://Arcade.example/".into()));
    let own = format!("Host: {}", site.host());
    for (headers, status) in [
        (own.clone(), "200"),
        (format!("{own}\r\nOrigin: http://{}", site.host()), "200"),
        (
            "Host: arcade.example\r\nOrigin: https://arcade.example".into(),
            "200",
        ),
        ("Host: other.example".into(), "403"),
        (format!("{own}\r\nOrigin: http://other.example"), "403"),
        (format!("{own}\r\nOrigin: null"), "403"),
    ] {
        assert!(
            site.get("/", &headers)
                .starts_with(&format!("HTTP/1.1 {status}")),
            "{headers}"
        );
    }
    assert!(site.get("/ws", "Host: other.example").contains("--origin"));
}

#[test]
fn connections_rooms_and_tournaments_are_limited() {
    for (most, per_address, cause) in [(1, 9, "in all"), (9, 1, "one address")] {
        let site = Site::new(|it| {
            it.limits.max_connections = most;
            it.limits.max_per_address = per_address;
        });
        let _first = site.connect();
        assert!(site.get("/", "Host: localhost").contains(cause));
    }
    let site = Site::new(|it| {
        it.limits.max_rooms = 2;
        it.limits.max_tournaments = 1;
        it.limits.max_lines = 1;
    });
    let tournament = json!({"kind": "play", "game": "xtreme", "tournament": "knockout"});
    let mut ada = site.player("Ada", tournament.clone());
    ada.hear("room");
    let mut again = site.sign_in("Ada", &ada.key);
    again.enter(tournament);
    again.is_told("1 tournaments");
    let mut bo = site.player("Bo", play("xtreme", &[]));
    bo.play("!show");
    site.player("Cy", play("xtreme", &[])).is_told("2 rooms");
    bo.send(json!({"type": "line", "line": "!show"}));
    bo.is_told("at most 1 lines");
}

#[test]
fn long_fast_silent_and_garbled_clients_are_told_and_the_server_goes_on() {
    let site = Site::new(|config| {
        let limits = &mut config.limits;
        (
            limits.max_message,
            limits.max_rate,
            limits.max_burst,
            limits.max_silence,
        ) = (1, 20, 2, 1);
    });
    let mut client = site.connect();
    client.send(json!("x".repeat(2000)));
    client.is_told("1 KiB");

    let mut client = site.connect();
    for _ in 0..9 {
        client.send(json!({"type": "leave"}));
    }
    client.is_told("20 messages a second");
    client.send(json!([1, 2]));
    client.is_told("not a message");

    // Reading beneath the WebSocket leaves its pings unanswered.
    let mut bytes = Vec::new();
    site.connect()
        .socket
        .get_mut()
        .read_to_end(&mut bytes)
        .unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("Nothing has come from you"));
    assert_eq!(
        site.stream().read(&mut [0]).unwrap(),
        0,
        "a connection that never asks is closed"
    );
}

#[test]
fn a_client_that_does_not_read_is_dropped() {
    let site = Site::new(|config| config.limits.max_unsent = 512);
    let ([mut ada, mut bo], _) =
        site.friends(["Ada", "Bo"], play("battleship", &["--size=256x256"]));
    // Each move sends Bo a large frame. Once Ada is through, those are more than any socket holds.
    for _ in 0..160 {
        ada.play("place patrol a1");
    }
    bo.is_told("512 KiB unread");
}

#[test]
fn hard_searches_use_up_an_address_allowance() {
    let site = Site::new(|config| config.limits.max_work = 0);
    let costly = play(
        "battleship",
        &["--size=14x14", "--fleet=2x2:8,3:16,5:4", "--touch=corners"],
    );
    let mut ada = site.player("Ada", costly);
    ada.until(|message| message["type"] == "frame" || message["type"] == "refused");
    site.player("Bo", play("xtreme", &[])).is_told("slow work");
}

#[test]
fn a_panic_ends_one_match_and_a_failed_write_none() {
    let site = Site::new(|_| {});
    let (mut sound, _) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let ([first, _second], _) = site.friends(["Cy", "Di"], play("faulty", &[]));
    for mut client in [first, site.player("Eve", play("faulty", &[]))] {
        client.send(json!({"type": "line", "line": "anything"}));
        client.is_told("fault");
    }
    site.home.write("results.jsonl/obstacle", "");
    assert!(event(&sound[1].play("!resign"), "warning").is_some());
    std::fs::remove_dir_all(site.home.path("results.jsonl")).unwrap();
    drop(site.server);
    assert!(site.home.read("rating.txt").contains("Ada 10\n"));
}
