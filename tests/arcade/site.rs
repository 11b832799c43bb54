//! A server in this process, and clients that speak to it over real sockets.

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
    const INFO: Info = Info::new("faulty", "Faulty", "Tells any line as its kind, or panics.");
    type Options = NoOptions;
    type Setup = ();
    type Event = String;
    type News = Value;
    type View = ();

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }
    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self)
    }
    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<String>, Refusal> {
        assert!(line != "panic", "as planned");
        Ok(vec![line.to_owned()])
    }
    fn apply(&mut self, _: &String) -> Result<(), Refusal> {
        Ok(())
    }
    fn status(&self) -> Status {
        Status::Both
    }
    fn tell(&self, kind: &String, _: &Viewer) -> Vec<(Value, String)> {
        vec![(json!({"kind": kind}), kind.clone())]
    }
    fn view(&self, _: &Viewer) {}
    fn draw(_: &(), _: &Viewer) -> Screen {
        Screen::new("Move.")
    }
}

pub struct Site {
    pub server: Server,
    pub home: Home,
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub ticket: String,
    pub key: Value,
    /// Everything that it has received.
    pub wire: Vec<Value>,
}

impl Site {
    pub fn new(adjust: impl FnOnce(&mut Config)) -> Self {
        Self::on(Home::new(), adjust)
    }

    pub fn on(home: Home, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        config.bind.set_port(0);
        adjust(&mut config);
        let cabinets = vec![
            Cabinet::of::<arcade_xtreme::Xtreme>(),
            Cabinet::of::<arcade_battleship::Battleship>(),
            Cabinet::of::<arcade_hangman::Hangman>(),
            Cabinet::of::<arcade_rps::Rps>(),
            Cabinet::of::<Faulty>(),
            Cabinet::of::<arcade_calc::Calc>(),
            Cabinet::of::<arcade_four_in_a_row::FourInARow>(),
            Cabinet::of::<arcade_whist::Whist>(),
        ];
        Self {
            server: Server::start(cabinets, Store::new(home.path("")), config).unwrap(),
            home,
        }
    }

    pub fn host(&self) -> String {
        self.server.local_url().replace("http://", "")
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(self.host()).unwrap();
        stream
            .set_read_timeout(Some(PATIENCE))
            .and(stream.set_nodelay(true))
            .unwrap();
        stream
    }

    pub fn get(&self, path: &str, headers: &str) -> String {
        self.request(&format!("GET {path}"), headers, "")
    }

    pub fn request(&self, line: &str, headers: &str, body: &str) -> String {
        let length = body.len();
        let (mut stream, mut answer) = (self.stream(), String::new());
        stream
            .write_all(
                format!("{line} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}").as_bytes(),
            )
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    pub fn connect(&self) -> Client {
        self.connect_at("/ws")
    }

    pub fn connect_at(&self, path: &str) -> Client {
        let (socket, _) =
            tungstenite::client(format!("ws://{}{path}", self.host()), self.stream()).unwrap();
        let mut client = Client {
            socket,
            ticket: secret(),
            key: Value::Null,
            wire: Vec::new(),
        };
        client.next("greeting");
        client
    }

    pub fn sign_in(&self, name: &str, key: &Value) -> Client {
        let mut client = self.connect();
        client.send(json!({"type": "hello", "name": name, "key": key}));
        client.key = client.next("welcome")["key"].clone();
        client
    }

    pub fn player(&self, name: &str, wish: Value) -> Client {
        let mut client = self.sign_in(name, &Value::Null);
        client.enter(wish);
        client
    }

    /// Two strangers in a match that has started.
    pub fn strangers(&self, names: [&str; 2], mut wish: Value) -> [Client; 2] {
        wish["vs"] = json!("human");
        let mut first = self.player(names[0], wish.clone());
        first.next("frame");
        let mut pair = [first, self.player(names[1], wish)];
        for client in &mut pair {
            client.hear("match");
        }
        pair
    }

    /// Two friends in a match that has started, and the wish that leads to their room.
    pub fn friends(&self, names: [&str; 2], mut wish: Value) -> ([Client; 2], Value) {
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
    pub fn send(&mut self, message: Value) {
        self.socket
            .send(Message::text(message.to_string()))
            .unwrap();
    }

    pub fn enter(&mut self, wish: Value) {
        self.send(json!({"type": "enter", "ticket": self.ticket, "wish": wish}));
    }

    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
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

    pub fn next(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    pub fn hear(&mut self, kind: &str) -> Value {
        self.until(|it| it["type"] == "frame" && event(&it["update"], kind).is_some())["update"]
            .clone()
    }

    /// The labels of the next decision whose text holds `words`.
    pub fn decision(&mut self, words: &str) -> Vec<Value> {
        let frame = self.until(|frame| {
            frame["scene"]["decision"]["text"]
                .as_str()
                .is_some_and(|text| text.contains(words))
        });
        let choices = frame["scene"]["decision"]["choices"].as_array().unwrap();
        choices
            .iter()
            .map(|choice| choice["label"].clone())
            .collect()
    }

    pub fn play(&mut self, line: &str) -> Value {
        self.send(json!({"type": "line", "line": line}));
        self.until(|message| message["update"]["reply"] == true)["update"].clone()
    }

    #[track_caller]
    pub fn is_told(&mut self, cause: &str) {
        let message =
            self.until(|message| message["type"] == "refused" || message["type"] == "warning");
        assert!(message.to_string().contains(cause), "{message}");
    }
}

pub fn play(game: &str, flags: &[&str]) -> Value {
    json!({"kind": "play", "game": game, "flags": flags})
}
