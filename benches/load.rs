//! The server under load: `cargo bench --bench load [-- memory cpu crowd leak]`.
//!
//! This process plays real rpsXtreme matches on an `arcade serve` at 127.0.0.1, and reads that
//! process's memory and CPU time from `/proc`, so it needs Linux. Each part stops by itself.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::ws::{self, WebSocketUpgrade};
use futures_util::future::{join, join_all};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Interval, MissedTickBehavior};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

const LONGEST_PART: Duration = Duration::from_secs(900);
const MOVES_A_SECOND: u32 = 250;
const TURNS: usize = 5;
/// Connections that are being made at once.
static DOOR: Semaphore = Semaphore::const_new(400);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    if wanted == ["relay"] {
        return relay().await;
    }
    for part in ["memory", "cpu", "crowd", "leak"] {
        let run = async {
            match part {
                "memory" => crowd(2000).await,
                "cpu" => cpu().await,
                "crowd" => crowd(10_000).await,
                _ => leak().await,
            }
        };
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == part) {
            tokio::time::timeout(LONGEST_PART, run)
                .await
                .expect("the part ends in time");
        }
    }
}

async fn crowd(players: usize) {
    let server = Server::arcade();
    println!("idle: {:.1} MiB", server.memory());
    let mut pairs = join_all((0..players / 2).map(|number| Pair::seated(&server, number))).await;
    join_all(pairs.iter_mut().map(|pair| pair.turns(2, None))).await;
    println!("{players} players in matches: {:.1} MiB", server.memory());
    join_all(pairs.iter_mut().map(|pair| pair.turns(TURNS - 2, None))).await;
    let ended = pairs.iter().filter(|pair| {
        pair.0
            .iter()
            .all(|player| player.last["update"]["over"] == true)
    });
    let file = std::fs::read_to_string(server.folder.path().join("rating.txt")).expect("ratings");
    let written: u64 = file
        .lines()
        .filter_map(|line| line.rsplit(' ').next()?.parse::<u64>().ok())
        .sum();
    let told: u64 = pairs
        .iter()
        .flat_map(|pair| &pair.0)
        .filter_map(|it| it.last["update"]["rating"].as_u64())
        .sum();
    println!(
        "{} of {} matches ended; {told} points told, {written} in rating.txt",
        ended.count(),
        pairs.len()
    );
}

async fn cpu() {
    const PAIRS: usize = 500;
    let (arcade, moves) = (Server::arcade(), (2 * PAIRS * TURNS) as f64);
    let mut pairs = join_all((0..PAIRS).map(|number| Pair::seated(&arcade, number))).await;
    let (pace, before) = (pacer(), arcade.cpu_seconds());
    for batch in pairs.chunks_mut(100) {
        join_all(batch.iter_mut().map(|pair| pair.turns(TURNS, Some(&pace)))).await;
    }
    let own = (arcade.cpu_seconds() - before) / moves;

    let relay =
        Server::start(Command::new(std::env::current_exe().expect("this program")).arg("relay"));
    let mut pairs = Vec::new();
    for _ in 0..PAIRS {
        pairs.push([Player::connect(&relay).await, Player::connect(&relay).await]);
    }
    let (pace, before) = (pacer(), relay.cpu_seconds());
    for [first, second] in &mut pairs {
        for _ in 0..2 * TURNS {
            pace.lock().await.tick().await;
            first.send(json!({"type": "line", "line": "rock"})).await;
            join(first.until(|_| true), second.until(|_| true)).await;
        }
    }
    let bare = (relay.cpu_seconds() - before) / moves;
    println!(
        "CPU for a move at {MOVES_A_SECOND} a second: {:.0} µs, {:.2} times a bare relay's {:.0} µs",
        own * 1e6,
        own / bare,
        bare * 1e6
    );
}

async fn leak() {
    const PAIRS: usize = 1000;
    let server = Server::arcade();
    let mut pairs = join_all((0..PAIRS).map(|number| Pair::seated(&server, number))).await;
    for round in 1..=100 {
        join_all(pairs.iter_mut().map(Pair::resign_and_meet_anew)).await;
        if round % 20 == 0 {
            println!(
                "after {:6} matches: {:.1} MiB",
                round * PAIRS,
                server.memory()
            );
        }
    }
}

type Pacer = tokio::sync::Mutex<Interval>;

fn pacer() -> Pacer {
    let mut interval = tokio::time::interval(Duration::from_secs(1) / MOVES_A_SECOND);
    interval.set_missed_tick_behavior(MissedTickBehavior::Burst);
    interval.into()
}

/// The least that a server can do: it passes each message to both members of a pair.
async fn relay() {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a port");
    println!("http://{}", listener.local_addr().expect("an address"));
    let members: Arc<Mutex<Vec<mpsc::UnboundedSender<ws::Message>>>> = Arc::default();
    let converse = |mut socket: ws::WebSocket| async move {
        let (sender, mut inbox) = mpsc::unbounded_channel();
        let index = {
            let mut all = members.lock().expect("a lock");
            all.push(sender);
            all.len() - 1
        };
        loop {
            tokio::select! {
                Some(message) = inbox.recv() => drop(socket.send(message).await),
                received = socket.recv() => {
                    let (Some(Ok(message)), Ok(all)) = (received, members.lock()) else { break };
                    for member in [index, index ^ 1] {
                        all[member].send(message.clone()).ok();
                    }
                }
            }
        }
    };
    let upgrade =
        |upgrade: WebSocketUpgrade| async { upgrade.read_buffer_size(4096).on_upgrade(converse) };
    let listener =
        axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    axum::serve(
        listener,
        axum::Router::new().route("/ws", axum::routing::get(upgrade)),
    )
    .await
    .ok();
}

struct Server {
    child: Child,
    url: String,
    folder: tempfile::TempDir,
}

impl Server {
    /// All the players share one address, and a paced one isn't answering pings.
    fn arcade() -> Self {
        let flags =
            "serve --bind 127.0.0.1:0 --max-per-address 12000 --max-names 12000 --max-silence 120";
        Self::start(Command::new(env!("CARGO_BIN_EXE_arcade")).args(flags.split(' ')))
    }

    fn start(command: &mut Command) -> Self {
        let folder = tempfile::tempdir().expect("a scratch folder");
        let mut child = command
            .env("ARCADE_HOME", folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("a server");
        let line = BufReader::new(child.stdout.as_mut().expect("a pipe"))
            .lines()
            .next();
        let url = line.and_then(|line| Some(format!("ws{}/ws", line.ok()?.split_once("http")?.1)));
        Self {
            child,
            url: url.expect("a URL"),
            folder,
        }
    }

    fn memory(&self) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).expect("Linux");
        let kib = status.lines().find_map(|line| {
            line.strip_prefix("VmRSS:")?
                .split_whitespace()
                .next()?
                .parse::<f64>()
                .ok()
        });
        kib.expect("a size") / 1024.0
    }

    fn cpu_seconds(&self) -> f64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id()))
            .expect("Linux")
            .flatten();
        let statistics = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        statistics
            .filter_map(|text| text.split(' ').next()?.parse::<f64>().ok())
            .sum::<f64>()
            / 1e9
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    last: Value,
}

impl Player {
    async fn connect(server: &Server) -> Self {
        let config = Some(WebSocketConfig::default().read_buffer_size(4096));
        let connected =
            tokio_tungstenite::connect_async_with_config(&server.url, config, true).await;
        Self {
            socket: connected
                .expect("a connection; raise `ulimit -n` past 10,000")
                .0,
            last: Value::Null,
        }
    }

    async fn send(&mut self, message: Value) {
        self.socket
            .send(Message::text(message.to_string()))
            .await
            .expect("an open socket");
    }

    async fn until(&mut self, wanted: impl Fn(&Value) -> bool) {
        loop {
            if let Message::Text(text) = self
                .socket
                .next()
                .await
                .and_then(Result::ok)
                .expect("a message")
            {
                let mut message: Value = serde_json::from_str(&text).expect("JSON");
                assert!(
                    message["type"] != "refused" && message["update"]["error"].is_null(),
                    "{message}"
                );
                message["scene"] = Value::Null;
                self.last = message;
                if wanted(&self.last) {
                    return;
                }
            }
        }
    }

    async fn enter(&mut self, wish: Value) {
        self.send(json!({"type": "enter", "ticket": arcade_store::secret(), "wish": wish}))
            .await;
        self.until(|message| message["type"] == "entered").await;
        self.until(|message| message["type"] == "frame").await;
    }

    async fn line(&mut self, line: &str) {
        self.send(json!({"type": "line", "line": line, "seen": self.last["number"]}))
            .await;
    }
}

struct Pair([Player; 2]);

impl Pair {
    async fn seated(server: &Server, number: usize) -> Self {
        let _turn = DOOR.acquire().await;
        let mut pair = Self([Player::connect(server).await, Player::connect(server).await]);
        for (seat, player) in pair.0.iter_mut().enumerate() {
            player
                .send(json!({"type": "hello", "name": format!("Player {number}-{seat}")}))
                .await;
            player.until(|message| message["type"] == "welcome").await;
        }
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
    async fn turns(&mut self, count: usize, pace: Option<&Pacer>) {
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

    async fn resign_and_meet_anew(&mut self) {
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
