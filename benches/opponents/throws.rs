//! Rock-paper-scissors and rpsXtreme.

use std::time::Instant;

use arcade_game::{Rng, Seat};
use arcade_rps::Rps;
use arcade_xtreme::Xtreme;

use crate::{Stopwatch, start};

/// The next throw, from the last round's throws.
type Habit = fn([usize; 2], &mut Rng) -> usize;

const HABITS: [(&str, Habit); 4] = [
    ("random", |_, rng| rng.below(3)),
    ("half rock", |_, rng| rng.below(4) % 3),
    ("never twice", |[mine, _], rng| mine + 1 + rng.below(2)),
    ("often beats the last", |[_, theirs], rng| {
        if rng.chance(0.5) {
            theirs + 1
        } else {
            rng.below(3)
        }
    }),
];

pub fn rps() {
    println!("wins less losses in 1,000 rounds, mean of 10 matches");
    for bot in ["random", "smart"] {
        let mut watch = Stopwatch::default();
        for (name, habit) in HABITS {
            let total: i64 = (0..10)
                .map(|seed| margin(bot, habit, seed, 1000, &mut watch))
                .sum();
            println!("  {bot:7} against {name:21} {:5}", total / 10);
        }
        println!("  {bot:7} {watch}");
    }
    let [mut usual, mut long] = [(); 2].map(|()| Stopwatch::default());
    for seed in 0..10 {
        margin("smart", HABITS[0].1, seed, 10_000, &mut usual);
    }
    margin("smart", HABITS[0].1, 0, 100_000, &mut long);
    println!(
        "100,000 rounds: {long}; {:.2} times a round of 10,000",
        long.mean() / usual.mean()
    );
}

fn margin(bot: &str, habit: Habit, seed: u64, rounds: usize, watch: &mut Stopwatch) -> i64 {
    let (mut game, mut rng) = (
        start::<Rps>(Some(bot), "--options 0,1,2", seed),
        Rng::new(seed),
    );
    let mut last = [0; 2];
    for _ in 0..rounds {
        let round = watch.play(&mut game, &(habit(last, &mut rng) % 3).to_string());
        let throw = |seat: usize| round[0].details["throws"][seat].as_str()?.parse().ok();
        last = [0, 1].map(|seat| throw(seat).expect("a throw"));
    }
    if rounds >= 100_000 {
        let started = Instant::now();
        game.undo().expect("a move to undo");
        println!("an undo after 100,000 rounds: {:.1?}", started.elapsed());
    }
    (game.points(Seat::Second) as i64 - game.points(Seat::First) as i64) / 100
}

pub fn xtreme() {
    println!("wins less losses for each match against random throws");
    for (flags, matches) in [
        ("", 2000),
        ("--bonus turn --nuke", 2000),
        ("--turns 1000 --nuke", 3),
    ] {
        for bot in ["random", "perfect"] {
            let (mut watch, mut score) = (Stopwatch::default(), 0.0);
            for seed in 0..matches {
                let (mut game, mut rng) = (start::<Xtreme>(Some(bot), flags, seed), Rng::new(seed));
                while let Some(line) = rng.pick(&game.screen(Some(Seat::First)).lines()) {
                    watch.play(&mut game, line);
                }
                let winner = game.status().outcome().and_then(|outcome| outcome.winner());
                score += winner.map_or(0.0, |winner| [-1.0, 1.0][winner]);
            }
            println!(
                "  {bot:8}{flags:20} {:+.2}  {watch}",
                score / matches as f64
            );
        }
    }
}
