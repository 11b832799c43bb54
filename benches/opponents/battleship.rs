//! The battleship bots, and the fit search.

use std::time::Instant;

use arcade_battleship::{Battleship, Berth, Board, Fit, Rules, Ship, Size, Touch};
use arcade_game::engine::Concession;
use arcade_game::{Rng, Seat, Square};

use crate::{Stopwatch, start};

pub fn run() {
    println!("shots to sink a random layout");
    for (label, size, fleet, touch, on_rim, matches) in [
        (
            "classic fleet",
            "10x10",
            "5,4,3,3,2",
            Touch::Any,
            false,
            2000,
        ),
        (
            "classic, on the rim",
            "10x10",
            "5,4,3,3,2",
            Touch::Any,
            true,
            1000,
        ),
        (
            "ten ships apart",
            "10x10",
            "4,3:2,2:3,1:4",
            Touch::None,
            false,
            500,
        ),
        ("100x100", "100x100", "5,4,3,3,2", Touch::Any, false, 1),
    ] {
        let touch_flag = if touch == Touch::None { "none" } else { "any" };
        let flags = format!("--size {size} --fleet {fleet} --touch {touch_flag}");
        let rules = rules(size, fleet, touch);
        for bot in ["normal", "hard"] {
            let mut watch = Stopwatch::default();
            let counts: Vec<f64> = (0..matches)
                .map(|seed| shots(bot, &flags, &rules, on_rim, seed, &mut watch))
                .collect();
            let mean = counts.iter().sum::<f64>() / matches as f64;
            let error = counts
                .iter()
                .map(|it| (it - mean).powi(2))
                .sum::<f64>()
                .sqrt()
                / matches as f64;
            println!("  {label:20}{bot:7}{mean:7.2} ± {error:.2} in {matches:4} matches; {watch}");
        }
    }
}

fn rules(size: &str, fleet: &str, touch: Touch) -> Rules {
    let rules = || Rules::new(size.parse()?, Ship::parse_fleet(fleet)?, touch, false);
    rules().expect("the rules are within the limits")
}

fn shots(
    bot: &str,
    flags: &str,
    rules: &Rules,
    on_rim: bool,
    seed: u64,
    watch: &mut Stopwatch,
) -> f64 {
    let (Size { columns, rows }, mut rng) = (rules.size(), Rng::new(seed));
    let is_on_rim = |it: &Berth| {
        it.at.x * it.at.y == 0 || it.at.x + it.width == columns || it.at.y + it.height == rows
    };
    let mut layouts =
        std::iter::repeat_with(|| Board::new(rules.clone()).random_layout(&mut rng)).flatten();
    let layout = layouts
        .find(|layout| !on_rim || layout.iter().all(is_on_rim))
        .unwrap_or_default();
    let [mut game, mut twin] = [(); 2].map(|()| {
        let mut game = start::<Battleship>(Some(bot), flags, seed);
        for (ship, berth) in rules.fleet().iter().zip(&layout) {
            let way = if berth.width > berth.height { 'h' } else { 'v' };
            game.play(
                Seat::First,
                &format!("place {} {} {way}", ship.name, berth.at),
            )
            .expect("a berth");
        }
        game.play(Seat::First, "ready").expect("a whole fleet");
        game
    });
    // The twin shows one of the bot's squares. Firing there last lets the bot finish first.
    twin.concede(Seat::First, Concession::Resigned)
        .expect("a match");
    let spared =
        twin.frame(None, Vec::new()).update.view["waters"][1]["ships"][0]["berth"]["at"].clone();
    let squares = Berth::new(Square::default(), columns, rows)
        .squares()
        .map(|it| it.to_string());
    let squares = squares.filter(|square| spared != *square);
    squares
        .take_while(|square| !game.is_over() && !watch.play(&mut game, square).is_empty())
        .count() as f64
}

/// Random fleets that leave the board almost no room to spare.
pub fn fit() {
    let mut rng = Rng::new(1);
    for touch in [Touch::Any, Touch::Corners, Touch::None] {
        let (mut counts, mut watch) = ([0; 3], Stopwatch::default());
        for _ in 0..60 {
            let (columns, rows) = (6 + rng.below(9), 6 + rng.below(9));
            let room = |a: usize, b: usize| match touch {
                Touch::Any => a * b,
                Touch::Corners => (a + 1) * (b + 1) - 1,
                Touch::None => (a + 1) * (b + 1),
            };
            let kinds = [(); 4].map(|()| (1 + rng.below(3), 2 + rng.below(5)));
            let (mut left, mut fleet) = (room(columns, rows), Vec::new());
            while let Some((a, b)) = rng
                .pick(&kinds)
                .copied()
                .filter(|&(a, b)| room(a, b) <= left)
            {
                left -= room(a, b);
                fleet.push(format!("{a}x{b}"));
            }
            let rules = rules(&format!("{columns}x{rows}"), &fleet.join(","), touch);
            let started = Instant::now();
            counts[match rules.fit() {
                Fit::Yes(_) => 0,
                Fit::No(_) => 1,
                Fit::Undecided => 2,
            }] += 1;
            watch.0.push(started.elapsed());
        }
        let [yes, no, undecided] = counts;
        println!("  touch {touch:?}: {yes} fit, {no} don't, {undecided} undecided; {watch}");
    }
}
