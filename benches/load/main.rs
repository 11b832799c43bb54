//! The server under load: `cargo bench --bench load [-- PART ...]`.
//!
//! This process plays on an `arcade serve` at 127.0.0.1, and reads that process's memory and CPU
//! time from `/proc`, so it needs Linux. Each part stops by itself.
//! `ARCADE_BEFORE` may name an earlier build, with which `memory`, `cpu` and `idle` compare this one.

#[path = "../history/mod.rs"]
mod history;
mod players;
mod relay;
mod server;
#[path = "../ticks/mod.rs"]
mod ticks;

use std::cell::Cell;
use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::{join, join_all};
use serde_json::json;

use players::{Pair, Player, pacer};
use server::Server;

const LONGEST_PART: Duration = Duration::from_secs(900);
const MOVES_A_SECOND: u32 = 250;
const TURNS: usize = 5;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut wanted: Vec<String> = std::env::args().skip(1).collect();
    wanted.retain(|arg| !arg.starts_with('-'));
    if wanted == ["relay"] {
        return relay::relay().await;
    }
    for part in [
        "memory", "cpu", "idle", "crowd", "restart", "rush", "class", "waiting", "snakes", "leak",
    ] {
        let scratch = tempfile::tempdir().expect("a scratch folder");
        let folder = scratch.path();
        let run = async {
            match part {
                "memory" => memory(folder).await,
                "idle" => idle(folder).await,
                "cpu" => cpu(folder).await,
                "crowd" => crowd(folder).await,
                "restart" => restart(folder).await,
                "rush" => rush(folder).await,
                "class" => class(folder).await,
                "waiting" => waiting(folder).await,
                "snakes" => snakes(folder).await,
                _ => leak(folder).await,
            }
        };
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == part) {
            let ended = tokio::time::timeout(LONGEST_PART, run).await;
            ended.expect("the part ends in time");
        }
    }
}

async fn memory(folder: &Path) {
    for (name, start) in [
        ("this build", Server::arcade as fn(&Path) -> Server),
        ("ARCADE_BEFORE", Server::before),
    ] {
        let server = start(folder);
        let idle = server.memory();
        let mut pairs = Pair::many(&server, 1000).await;
        join_all(pairs.iter_mut().map(|pair| pair.turns(2, None))).await;
        let busy = server.memory();
        println!(
            "{name}: {idle:.1} MiB when idle, and {busy:.1} MiB with 2,000 players in matches"
        );
    }
}

/// The players stay connected, and their clocks run.
async fn idle(folder: &Path) {
    const WHILE: Duration = Duration::from_secs(10);
    let share = async |server: &Server| {
        tokio::time::sleep(Duration::from_secs(2)).await;
        let before = server.cpu_seconds();
        tokio::time::sleep(WHILE).await;
        100.0 * (server.cpu_seconds() - before) / WHILE.as_secs_f64()
    };
    for (name, start) in [
        ("this build", Server::arcade as fn(&Path) -> Server),
        ("ARCADE_BEFORE", Server::before),
    ] {
        let server = start(folder);
        let empty = share(&server).await;
        let _pairs = Pair::many(&server, 5000).await;
        let full = share(&server).await;
        println!(
            "{name}: {full:.2}% of a core with 5,000 rooms in which nobody moves, and {empty:.2}% with none"
        );
    }
}

async fn crowd(folder: &Path) {
    let server = Server::arcade(folder);
    let players = 10_000;
    let mut pairs = Pair::many(&server, players / 2).await;
    join_all(pairs.iter_mut().map(|pair| pair.turns(2, None))).await;
    println!("{players} players in matches: {:.1} MiB", server.memory());
    join_all(pairs.iter_mut().map(|pair| pair.turns(TURNS - 2, None))).await;
    let updates = || {
        pairs
            .iter()
            .flat_map(|pair| &pair.0)
            .map(|player| &player.last["update"])
    };
    let ended = updates().filter(|update| update["over"] == true).count();
    let told: u64 = updates()
        .filter_map(|update| update["rating"].as_u64())
        .sum();
    let file = std::fs::read_to_string(folder.join("rating.txt")).expect("ratings");
    let score = |line: &str| line.rsplit(' ').next()?.parse::<u64>().ok();
    let written: u64 = file.lines().filter_map(score).sum();
    println!("{ended} have seen the end; {told} points told, {written} in rating.txt");
}

/// The three servers take turns, so that all meet the same machine.
async fn cpu(folder: &Path) {
    const PAIRS: usize = 500;
    const AT_ONCE: usize = 50;
    let arcades = [Server::arcade(folder), Server::before(folder)];
    let relay = Server::relay();
    let pace = pacer(MOVES_A_SECOND);
    let mut seconds = [0.0; 3];
    for round in 0..PAIRS / AT_ONCE {
        for (server, seconds) in arcades.iter().zip(&mut seconds) {
            let mut pairs = Pair::numbered(server, round * AT_ONCE..(round + 1) * AT_ONCE).await;
            let before = server.cpu_seconds();
            join_all(pairs.iter_mut().map(|pair| pair.turns(TURNS, Some(&pace)))).await;
            *seconds += server.cpu_seconds() - before;
        }
        let mut relayed = Vec::new();
        for _ in 0..AT_ONCE {
            relayed.push([Player::connect(&relay).await, Player::connect(&relay).await]);
        }
        let before = relay.cpu_seconds();
        let pass_on = async |[first, second]: &mut [Player; 2]| {
            for _ in 0..2 * TURNS {
                pace.lock().await.tick().await;
                first.line("rock").await;
                join(first.receive(), second.receive()).await;
            }
        };
        join_all(relayed.iter_mut().map(&pass_on)).await;
        seconds[2] += relay.cpu_seconds() - before;
    }
    let [own, before, bare] = seconds.map(|seconds| seconds * 1e6 / (2 * PAIRS * TURNS) as f64);
    println!(
        "CPU for a move at {MOVES_A_SECOND} a second: {own:.0} µs, {:.2} times ARCADE_BEFORE's \
         {before:.0} µs and {:.2} times a bare relay's {bare:.0} µs",
        own / before,
        own / bare
    );
}

/// The times run from the start of the process, after `kill -9`.
async fn restart(folder: &Path) {
    let mut baseline = None;
    for matches in [1, 5000] {
        let folder = &folder.join(matches.to_string());
        let server = Server::arcade(folder);
        let mut pairs = Pair::many(&server, matches).await;
        join_all(pairs.iter_mut().map(|pair| pair.turns(2, None))).await;
        drop(server);

        let started = Instant::now();
        let server = Server::arcade(folder);
        let (first, others) = pairs.split_at_mut(1);
        first[0].come_back(&server).await;
        first[0].turns(1, None).await;
        let took = started.elapsed();
        join_all(others.iter_mut().map(|pair| pair.come_back(&server))).await;
        let Some(baseline) = baseline.replace(took) else {
            continue;
        };
        println!(
            "a restart with {matches} matches: a turn is played after {took:.0?} ({baseline:.0?} \
             with one), and everyone is back after {:.1?}",
            started.elapsed()
        );
    }
}

/// A bystander adds up numbers, each of which is stored, while 200 players finish and are paid.
async fn rush(folder: &Path) {
    history::write(folder, 100_000, 10_000);
    let server = Server::arcade(folder);
    let mut bystander = Player::named(&server, "Bystander".into()).await;
    bystander
        .enter(json!({"kind": "play", "game": "calc"}))
        .await;
    let mut pairs = Pair::many(&server, 100).await;
    join_all(pairs.iter_mut().map(|pair| pair.turns(TURNS - 1, None))).await;

    let quiet = waits(
        &mut bystander,
        tokio::time::sleep(Duration::from_millis(500)),
    )
    .await;
    let finish = join_all(pairs.iter_mut().map(|pair| pair.turns(1, None)));
    let busy = waits(&mut bystander, finish).await;
    println!("a bystander's moves while 200 players finish: {busy}\non the quiet server: {quiet}");
}

/// How long a player's moves take to be answered for as long as `work` goes on.
async fn waits(player: &mut Player, work: impl Future) -> String {
    let (started, is_done, mut waits) = (Instant::now(), Cell::new(false), Vec::new());
    let play = async {
        while !is_done.get() {
            let asked = Instant::now();
            player.line("+1").await;
            player.until(|frame| frame["update"]["reply"] == true).await;
            waits.push(asked.elapsed());
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    let work = async {
        work.await;
        is_done.set(true);
    };
    join(play, work).await;
    waits.sort();
    let (median, longest) = (waits[waits.len() / 2], waits[waits.len() - 1]);
    format!(
        "{median:.1?} at the median and {longest:.1?} at most, over {:.0?}",
        started.elapsed()
    )
}

/// A bystander adds up numbers while 100 pupils each wait for the first move of `hard`.
async fn class(folder: &Path) {
    const PUPILS: usize = 100;
    let server = Server::arcade(folder);
    let mut bystander = Player::named(&server, "Bystander".into()).await;
    bystander
        .enter(json!({"kind": "play", "game": "calc"}))
        .await;
    let pupil = |number| Player::named(&server, format!("Pupil {number}"));
    let mut pupils = join_all((0..PUPILS).map(pupil)).await;
    for game in ["four-in-a-row", "draughts", "whist"] {
        let wish = json!({"kind": "play", "game": game, "vs": "hard", "second": true});
        let before = server.cpu_seconds();
        let starts = join_all(pupils.iter_mut().map(|pupil| pupil.enter(wish.clone())));
        let waits = waits(&mut bystander, starts).await;
        let each = (server.cpu_seconds() - before) / PUPILS as f64;
        println!(
            "{game}: {each:.2} s of CPU for a move of `hard`; a bystander's moves take {waits}"
        );
    }
}

/// One pair leaves a match with a long clock, and its room is copied for many other players.
async fn waiting(folder: &Path) {
    let mut figures = Vec::new();
    for count in [1000, 100_000] {
        let folder = &folder.join(count.to_string());
        let server = Server::arcade(folder);
        let mut ada = Player::named(&server, "Ada".into()).await;
        let mut bo = Player::named(&server, "Bo".into()).await;
        ada.enter(json!({"kind": "play", "game": "draughts", "vs": "friend", "clock": 259_200}))
            .await;
        bo.enter(ada.last["back"].clone()).await;
        for player in [&mut ada, &mut bo] {
            player.send(json!({"type": "leave"})).await;
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
        drop(server);
        copy_the_room(folder, count);

        let mut starts = Vec::new();
        for _ in 0..11 {
            let started = Instant::now();
            let _server = Server::arcade(folder);
            starts.push(started.elapsed());
        }
        starts.sort();
        let server = Server::arcade(folder);
        ada.sign_in_at(&server).await;
        let before = server.cpu_seconds();
        for _ in 0..400 {
            ada.send(json!({"type": "rooms"})).await;
            ada.until(|answer| answer["rooms"][0]["vs"] == "Bo").await;
        }
        let lists = server.cpu_seconds() - before;
        figures.push([server.memory(), starts[5].as_secs_f64(), lists]);
    }
    let [memory, start, list] = [0, 1, 2].map(|figure| figures[1][figure] / figures[0][figure]);
    println!(
        "100,000 waiting matches against 1,000: {memory:.2} times the memory, {start:.2} times the \
         start-up, and {list:.2} times the CPU for a player's list"
    );
}

fn copy_the_room(folder: &Path, count: u32) {
    let db = rusqlite::Connection::open(folder.join("arcade.db")).expect("a database");
    let copies = format!(
        "CREATE TEMP TABLE copies AS WITH RECURSIVE numbers(n) AS
             (SELECT 2 UNION SELECT n + 1 FROM numbers WHERE n < {count}) SELECT 'copy' || n AS id FROM numbers;
         INSERT INTO matches (id, game, holder, setup, awaited, updated)
             SELECT copies.id, game, copies.id, setup, awaited, updated FROM copies, (SELECT * FROM matches LIMIT 1);
         INSERT INTO rooms SELECT copies.id, json_set(value, '$.match', copies.id)
             FROM copies, (SELECT value FROM rooms LIMIT 1);
         INSERT INTO room_players SELECT 'first ' || id, id, 0 FROM copies
             UNION SELECT 'second ' || id, id, 0 FROM copies;"
    );
    db.execute_batch(&copies).expect("room");
}

/// 200 pairs steer their snakes round and round, with a key every four ticks.
async fn snakes(folder: &Path) {
    const TEMPO: Duration = Duration::from_millis(100);
    // Any longer, and the snakes would outgrow their circles.
    const TICKS: u32 = 90;
    let server = Server::arcade(folder);
    let pair = async |number: u32| {
        tokio::time::sleep(TEMPO * number / 200).await;
        let mut host = Player::named(&server, format!("Host {number}")).await;
        let mut guest = Player::named(&server, format!("Guest {number}")).await;
        host.enter(json!({"kind": "play", "game": "snake", "vs": "friend", "seats": 2}))
            .await;
        guest.enter(host.last["back"].clone()).await;
        join(host.circle(TICKS), guest.circle(TICKS)).await.0
    };
    let load = async {
        tokio::time::sleep(Duration::from_secs(5)).await;
        let before = server.cpu_seconds();
        tokio::time::sleep(Duration::from_secs(5)).await;
        (server.cpu_seconds() - before) / 5.0
    };
    let (matches, load) = join(join_all((0..200).map(pair)), load).await;
    let late = matches
        .iter()
        .flat_map(|ticks| ticks::lateness(ticks, TEMPO));
    let late = ticks::percentile_99(late.collect());
    println!(
        "200 matches of snake take {load:.2} of a core, and a tick is {late:.1?} late at the 99th percentile"
    );
}

async fn leak(folder: &Path) {
    const PAIRS: usize = 1000;
    let server = Server::arcade(folder);
    let mut pairs = Pair::many(&server, PAIRS).await;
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
