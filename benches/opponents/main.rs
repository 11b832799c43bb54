//! How well and how fast each opponent plays: `cargo bench --bench opponents [-- GAME]`.

mod battleship;
mod hangman;
mod race;
mod search;
mod tables;
mod throws;

use std::time::{Duration, Instant};

use arcade_game::engine::{Cabinet, Match, Notice, Terms};
use arcade_game::{Game, Player, Seat, Table, Venue};

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    let parts: [(&str, fn()); 11] = [
        ("rps", throws::rps),
        ("xtreme", throws::xtreme),
        ("hangman", hangman::run),
        ("levels", hangman::levels),
        ("battleship", battleship::run),
        ("fit", battleship::fit),
        ("dice", search::dice),
        ("2048", search::tiles),
        ("whist", search::whist),
        ("hearts", tables::hearts),
        ("liars-dice", tables::liars_dice),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run();
        }
    }
}

fn start<G: Game>(bot: Option<&str>, flags: &str, seed: u64) -> Match {
    let players = [Player::person("Ada")]
        .into_iter()
        .chain(bot.map(Player::computer))
        .collect();
    let table = Table::new(players, Venue::Local).reading_with(|path| {
        std::fs::read_to_string(path).map_err(|error| error.to_string().into())
    });
    let terms = Terms::new(
        "bench".into(),
        seed,
        flags.split_whitespace().map(Into::into).collect(),
    );
    Cabinet::of::<G>()
        .start(&table, terms)
        .expect("the options are playable")
}

/// Plays lines, and keeps how long each reply took.
#[derive(Default)]
struct Stopwatch(Vec<Duration>);

impl Stopwatch {
    fn play(&mut self, game: &mut Match, line: &str) -> Vec<Notice> {
        let started = Instant::now();
        game.play(Seat::First, line).expect("the line is legal");
        self.0.push(started.elapsed());
        game.take_news().take(Some(Seat::First))
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<Duration>().as_secs_f64() / self.0.len() as f64
    }
}

impl std::fmt::Display for Stopwatch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let slowest = self
            .0
            .iter()
            .max()
            .copied()
            .unwrap_or_default()
            .as_secs_f64();
        write!(
            f,
            "reply {:.3} ms, slowest {:.1} ms",
            1e3 * self.mean(),
            1e3 * slowest
        )
    }
}
