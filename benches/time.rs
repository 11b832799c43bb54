//! Games in real time, on a pseudo-terminal: `cargo bench --bench time`.

#[path = "ticks/mod.rs"]
mod ticks;

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use arcade_blocks::Blocks;
use arcade_game::engine::{Cabinet, Match, Terms};
use arcade_game::{Game, Player, Seat, Table, Venue};
use arcade_mines::Mines;
use arcade_snake::Snakes;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use serde_json::Value;

use ticks::{lateness, percentile_99};

const COUNTDOWN: Duration = Duration::from_millis(2300);
const ARROWS: [&str; 4] = ["\x1b[B", "\x1b[D", "\x1b[A", "\x1b[C"];

type Cells = Vec<(i64, i64)>;

fn main() {
    let made = (0..300).map(|seed| {
        let (mut game, started) = (start::<Mines>("--level=expert", seed), Instant::now());
        game.play(Seat::First, "o8").expect("a first dig");
        started.elapsed()
    });
    println!(
        "an expert board of mines: {:.1?} at the 99th percentile",
        percentile_99(made.collect())
    );

    for (name, length) in [("early", 5), ("after ten minutes", 600)] {
        let home = tempfile::tempdir().expect("a scratch folder");
        let save = home.path().join("run.json");
        let run = stack_blocks(Duration::from_secs(length));
        fs::write(&save, run.record().to_json().expect("a save")).expect("room");
        let mut terminal = Terminal::open(home.path(), &["load", &save.to_string_lossy()]);
        let wait = terminal.time_keys();
        terminal.close();
        let db = rusqlite::Connection::open(home.path().join("arcade.db")).expect("a database");
        let size = "SELECT page_count * page_size / 1000 FROM pragma_page_count, pragma_page_size";
        let size: i64 = db.query_row(size, [], |row| row.get(0)).expect("a size");
        println!(
            "blocks, {name}: {wait:.1?} from a key to its frame at the 99th percentile; the database has {size} kB"
        );
    }

    let home = tempfile::tempdir().expect("a scratch folder");
    let mut terminal = Terminal::open(home.path(), &["play", "snake", "--name=Ada", "--seed=1"]);
    let tempo = start::<Snakes>("", 1).tempo().expect("a tempo");
    let late = lateness(&terminal.circle(150), tempo);
    terminal.close();
    let last = late[late.len() - 1];
    println!(
        "a tick of snake is {:.1?} late at the 99th percentile, and the last {last:.1?}",
        percentile_99(late)
    );
}

fn start<G: Game>(flag: &str, seed: u64) -> Match {
    let table = Table::new(vec![Player::person("Ada")], Venue::Local);
    let terms = Terms::new(
        format!("{seed:032}"),
        seed,
        flag.split_whitespace().map(Into::into).collect(),
    );
    Cabinet::of::<G>().start(&table, terms).expect("a match")
}

/// Plays as a good player does, with a piece every two seconds.
fn stack_blocks(length: Duration) -> Match {
    let (mut game, mut passed) = (start::<Blocks>("", 1), Duration::ZERO);
    let view = |game: &Match| game.frame(Some(Seat::First), Vec::new()).update.view;
    let piece = |game: &Match| -> Cells {
        serde_json::from_value(view(game)["piece"].take()).expect("a piece")
    };
    let left_edge = |game: &Match| piece(game).iter().map(|cell| cell.0).min().unwrap_or(0);
    while passed < length {
        let (turns, column) = best_place(&view(&game)["well"], piece(&game));
        for _ in 0..turns {
            game.play(Seat::First, "turn").ok();
        }
        let way = column - left_edge(&game);
        for _ in 0..way.abs() {
            game.play(Seat::First, if way < 0 { "left" } else { "right" })
                .ok();
        }
        let until = passed + Duration::from_secs(2);
        while passed < until && view(&game)["piece"] != view(&game)["shadow"] {
            passed += game.tempo().expect("the run goes on");
            game.tick().expect("a tick");
        }
        game.play(Seat::First, "drop").expect("the run goes on");
    }
    game
}

/// How often to turn the piece, and where its left edge goes: as low as it can, and over no hole.
fn best_place(well: &Value, mut piece: Cells) -> (usize, i64) {
    let rows: Vec<String> = serde_json::from_value(well.clone()).expect("rows");
    let floor = |x: i64| {
        rows.iter()
            .take_while(|row| row.as_bytes()[x as usize] == b'.')
            .count() as i64
    };
    let mut places = Vec::new();
    for turns in 0..4 {
        let left = piece.iter().map(|cell| cell.0).min().unwrap_or(0);
        for column in 0..10 {
            let cells: Cells = piece.iter().map(|&(x, y)| (x - left + column, y)).collect();
            if cells.iter().all(|cell| cell.0 < 10) {
                let fall = cells
                    .iter()
                    .map(|&(x, y)| floor(x) - 1 - y)
                    .min()
                    .unwrap_or(0);
                let is_over_hole = |&&(x, y): &&(i64, i64)| {
                    y + fall + 1 < floor(x) && !cells.contains(&(x, y + 1))
                };
                let depth: i64 = cells.iter().map(|cell| cell.1 + fall).sum();
                places.push((
                    depth - 14 * cells.iter().filter(is_over_hole).count() as i64,
                    turns,
                    column,
                ));
            }
        }
        piece = piece.iter().map(|&(x, y)| (-y, x)).collect();
    }
    let (_, turns, column) = places.into_iter().max().expect("a place");
    (turns, column)
}

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    /// When each piece of output came.
    output: Receiver<Instant>,
    _pty: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn open(home: &Path, args: &[&str]) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize::default())
            .expect("a terminal");
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_arcade"));
        command.args(args);
        command.env("ARCADE_HOME", home);
        command.env("TERM", "xterm-256color");
        let mut screen = pair.master.try_clone_reader().expect("its output");
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            while matches!(screen.read(&mut [0; 1 << 16]), Ok(1..))
                && sender.send(Instant::now()).is_ok()
            {}
        });
        let child = pair.slave.spawn_command(command).expect("the arcade");
        thread::sleep(COUNTDOWN);
        Self {
            child,
            keyboard: pair.master.take_writer().expect("its input"),
            output,
            _pty: pair.master,
        }
    }

    fn press(&mut self, key: &str) {
        self.keyboard
            .write_all(key.as_bytes())
            .expect("an open terminal");
    }

    fn next_frame(&mut self) -> Instant {
        thread::sleep(Duration::from_millis(10));
        self.output.try_iter().for_each(drop);
        self.output
            .recv_timeout(Duration::from_secs(2))
            .expect("a frame")
    }

    fn time_keys(&mut self) -> Duration {
        let waits = (0..200).map(|number| {
            thread::sleep(Duration::from_millis(10));
            self.output.try_iter().for_each(drop);
            let pressed = Instant::now();
            self.press(ARROWS[1 + number % 2 * 2]);
            self.output
                .recv_timeout(Duration::from_secs(2))
                .expect("a frame")
                - pressed
        });
        percentile_99(waits.collect())
    }

    /// Steers a snake round and round, and gives the time of each step.
    fn circle(&mut self, steps: usize) -> Vec<Instant> {
        let step = |number: usize| {
            let drawn = self.next_frame();
            self.press(ARROWS[number / 2 % 4]);
            thread::sleep(Duration::from_millis(30));
            drawn
        };
        (0..steps).map(step).collect()
    }

    fn close(mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
