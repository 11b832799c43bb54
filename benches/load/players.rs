//! Clients that play real rpsXtreme matches.

use std::ops::Range;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::{Interval, MissedTickBehavior};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::server::Server;

/// Pairs that are connecting at once.
static CONNECTING: Semaphore = Semaphore::const_new(400);

pub type Pacer = tokio::sync::Mutex<Interval>;

pub fn pacer(moves_a_second: u32) -> Pacer {
    let mut interval = tokio::time::interval(Duration::from_secs(1) / moves_a_second);
    interval.set_missed_tick_behavior(MissedTickBehavior::Burst);
    interval.into()
}

pub struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    hello: Value,
    ticket: String,
    pub last: Value,
}

impl Player {
    pub async fn connect(server: &Server) -> Self {
        let config = Some(WebSocketConfig::default().read_buffer_size(4096));
        let connected =
            tokio_tungstenite::connect_async_with_config(&server.url, config, true).await;
        let (socket, _) = connected.expect("a connection; raise `ulimit -n` past 10,000");
        Self {
            socket,
            hello: Value::Null,
            ticket: String::new(),
            last: Value::Null,
        }
    }

    pub async fn named(server: &Server, name: String) -> Self {
        let mut player = Self::connect(server).await;
        player.hello = json!({"type": "hello", "name": name, "key": arcade_store::secret()});
        player.sign_in().await;
        player
    }

    pub async fn send(&mut self, message: Value) {
        let text = Message::text(message.to_string());
        self.socket.send(text).await.expect("an open socket");
    }

    pub async fn receive(&mut self) -> Value {
        loop {
            let message = self.socket.next().await.and_then(Result::ok);
            if let Message::Text(text) = message.expect("a message") {
                return serde_json::from_str(&text).expect("JSON");
            }
        }
    }

    pub async fn until(&mut self, wanted: impl Fn(&Value) -> bool) {
        loop {
            self.last = self.receive().await;
            let is_refusal =
                self.last["type"] == "refused" || !self.last["update"]["error"].is_null();
            assert!(!is_refusal, "{}", self.last);
            self.last["scene"] = Value::Null;
            if wanted(&self.last) {
                return;
            }
        }
    }

    pub async fn ask_for(&mut self, wish: Value) {
        self.ticket = arcade_store::secret();
        self.send(json!({"type": "enter", "ticket": self.ticket, "wish": wish}))
            .await;
    }

    pub async fn enter(&mut self, wish: Value) {
        self.ask_for(wish).await;
        self.until(|message| message["type"] == "entered").await;
        self.until(|message| message["type"] == "frame").await;
    }

    pub async fn line(&mut self, line: &str) {
        self.send(json!({"type": "line", "line": line, "seen": self.last["number"]}))
            .await;
    }

    /// Turns its snake right every four ticks, and gives the time of each tick.
    pub async fn circle(&mut self, ticks: u32) -> Vec<Instant> {
        const WAYS: [&str; 5] = ["up", "right", "down", "left", "up"];
        let mut times = Vec::new();
        for step in 1..=ticks {
            // Reading every frame whole would take longer than the server does to make it.
            let wanted = format!("\"steps\":{step}}}");
            let text = loop {
                let message = self.socket.next().await.and_then(Result::ok);
                if let Message::Text(text) = message.expect("a message")
                    && text.contains(&wanted)
                {
                    break text;
                }
            };
            times.push(Instant::now());
            if step % 4 == 0 {
                self.last = serde_json::from_str(&text).expect("JSON");
                let update = &self.last["update"];
                let own =
                    &update["view"]["snakes"][update["seat"].as_u64().expect("a seat") as usize];
                let heading = WAYS
                    .iter()
                    .position(|&way| own["heading"] == way)
                    .expect("a heading");
                self.line(WAYS[heading + 1]).await;
            }
        }
        times
    }

    async fn sign_in(&mut self) {
        self.send(self.hello.clone()).await;
        self.until(|message| message["type"] == "welcome").await;
    }

    pub async fn sign_in_at(&mut self, server: &Server) {
        self.socket = Self::connect(server).await.socket;
        self.sign_in().await;
    }

    /// Takes the same place on a server that has been started again.
    async fn come_back(&mut self, server: &Server) {
        let before = self.last.clone();
        self.sign_in_at(server).await;
        let (seen, wish) = (&before["number"], &before["back"]);
        self.send(json!({"type": "enter", "ticket": self.ticket, "seen": seen, "wish": wish}))
            .await;
        self.until(|message| message["type"] == "frame").await;
        assert_eq!(self.last["update"]["view"], before["update"]["view"]);
    }
}

pub struct Pair(pub [Player; 2]);

impl Pair {
    pub async fn many(server: &Server, count: usize) -> Vec<Self> {
        Self::numbered(server, 0..count).await
    }

    pub async fn numbered(server: &Server, numbers: Range<usize>) -> Vec<Self> {
        join_all(numbers.map(|number| Self::seated(server, number))).await
    }

    pub async fn come_back(&mut self, server: &Server) {
        let _turn = CONNECTING.acquire().await;
        for player in &mut self.0 {
            player.come_back(server).await;
        }
    }

    async fn seated(server: &Server, number: usize) -> Self {
        let _turn = CONNECTING.acquire().await;
        let player = |seat| Player::named(server, format!("Player {number}-{seat}"));
        let mut pair = Self([player(0).await, player(1).await]);
        pair.meet().await;
        pair
    }

    async fn meet(&mut self) {
        let [first, second] = &mut self.0;
        let wish = json!({
            "kind": "play", "game": "xtreme", "flags": ["--bonus=turn"],
            "vs": "friend", "clock": 600,
        });
        first.enter(wish).await;
        second.enter(first.last["back"].clone()).await;
        first
            .until(|message| message["update"]["your_turn"] == true)
            .await;
    }

    /// Each throws a move that it holds, chosen so that turns are won, lost and tied.
    pub async fn turns(&mut self, count: usize, pace: Option<&Pacer>) {
        for _ in 0..count {
            let played = self.0[0].last["update"]["view"]["played"]
                .as_u64()
                .expect("a view");
            for (seat, player) in self.0.iter_mut().enumerate() {
                let hand = &player.last["update"]["view"]["hands"][seat];
                let moves = ["rock", "paper", "scissors"]
                    .into_iter()
                    .cycle()
                    .skip(seat * played as usize);
                let throw = moves.take(3).find(|&kind| hand[kind] != 0).expect("a move");
                if let Some(pace) = pace {
                    pace.lock().await.tick().await;
                }
                player.line(throw).await;
            }
            for player in &mut self.0 {
                player
                    .until(|message| message["update"]["view"]["played"] == played + 1)
                    .await;
            }
        }
    }

    pub async fn resign_and_meet_anew(&mut self) {
        self.turns(1, None).await;
        self.0[0].line("!resign").await;
        for player in &mut self.0 {
            player
                .until(|message| message["update"]["over"] == true)
                .await;
        }
        self.meet().await;
    }
}
