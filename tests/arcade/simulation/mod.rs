//! Every game, alone, in rooms and in tournaments, through the hub with no sockets and no real time.

mod audit;
mod client;
mod world;

use std::panic::{self, AssertUnwindSafe};

use serde_json::{Value, json};
use world::{Trouble, World};

/// The games for two, each with flags for a short match.
const FOR_TWO: [(&str, &[&str]); 4] = [
    ("rps", &["--rounds=2"]),
    ("xtreme", &["--turns=2", "--nuke"]),
    ("xtreme", &["--turns=1", "--bonus=turn"]),
    ("battleship", &["--size=2x1", "--fleet=1"]),
];
const FOR_ONE: [(&str, &[&str]); 3] = [
    ("rps", &[]),
    ("hangman", &["--length=12", "--guesses=2", "--cheat=greedy"]),
    ("calc", &[]),
];

/// Each order with the number of people who play it.
fn orders() -> Vec<(Value, usize)> {
    let play = |(game, flags)| json!({"kind": "play", "game": game, "flags": flags, "clock": 5});
    let mut orders: Vec<_> = FOR_ONE
        .into_iter()
        .chain(FOR_TWO)
        .map(|game| (play(game), 1))
        .collect();
    for game in FOR_TWO {
        for (field, value) in [
            ("vs", "friend"),
            ("vs", "human"),
            ("tournament", "round-robin"),
            ("tournament", "knockout"),
            ("tournament", "swiss"),
        ] {
            let mut order = play(game);
            order[field] = json!(value);
            order["bots"] = json!(u8::from(field == "tournament"));
            orders.push((order, 2));
        }
    }
    orders
}

fn simulate(order: &Value, people: usize, trouble: Trouble, seed: u64) -> World {
    let mut world = World::new(order, people, trouble, seed);
    let checked = panic::catch_unwind(AssertUnwindSafe(|| {
        world.play();
        let (steps, writes) = (world.steps, world.writes);
        assert_eq!(
            world.wind_down(audit::audit),
            0,
            "something outlives its players"
        );
        assert_eq!(audit::leftovers(&world), 0, "a row outlives its players");
        (world.steps, world.writes) = (steps, writes);
        for client in &world.clients {
            // A room may close while its last frame is lost on the way, and its player gone for hours.
            let has_missed_the_end =
                |cause: &String| trouble == Trouble::Days && cause.contains("no such room");
            assert!(
                client.refusals.iter().all(has_missed_the_end),
                "{:?}",
                client.refusals
            );
            assert!(client.warnings == 0 || matches!(trouble, Trouble::FailedWrite(_)));
        }
    }));
    assert!(
        checked.is_ok(),
        "{order} with {people} people, {trouble:?} and seed {seed}"
    );
    world
}

/// Every order for one, and each way to meet with one of the games for two.
fn sample() -> impl Iterator<Item = (Value, usize)> {
    let alone = FOR_ONE.len() + FOR_TWO.len();
    let is_picked = move |index: usize| index < alone || (index - alone).is_multiple_of(4);
    let picked = orders()
        .into_iter()
        .enumerate()
        .filter(move |(index, _)| is_picked(*index));
    picked.map(|(_, order)| order)
}

#[test]
fn a_crash_between_any_two_steps_loses_nothing_and_plays_nothing_twice() {
    for (order, people) in sample() {
        let calm = simulate(&order, people, Trouble::None, 1);
        for step in 1..=calm.steps {
            let world = simulate(&order, people, Trouble::Crash(step), 1);
            assert!(!world.clients[0].played.is_empty());
        }
    }
}

#[test]
fn each_write_may_fail_and_is_made_up_for() {
    for (order, people) in sample() {
        let calm = simulate(&order, people, Trouble::None, 2);
        let warnings = |write| {
            let world = simulate(&order, people, Trouble::FailedWrite(write), 2);
            world
                .clients
                .iter()
                .map(|client| client.warnings)
                .sum::<usize>()
        };
        assert!(
            (1..=calm.writes).map(warnings).sum::<usize>() > 0,
            "{order}"
        );
    }
}

#[test]
fn every_match_and_tournament_ends_and_adds_up_whatever_goes_wrong() {
    for (seed, (mut order, mut people)) in (0..400).zip(orders().into_iter().cycle()) {
        if !order["tournament"].is_null() {
            people += seed % 4;
            order["bots"] = json!(seed % 3);
        }
        simulate(&order, people, Trouble::Chaos, seed as u64);
    }
}

#[test]
fn days_pass_over_matches_and_leagues_while_offers_cross_and_the_server_is_killed() {
    let meetings = orders().into_iter().filter(|&(_, people)| people > 1);
    for (seed, (mut order, mut people)) in
        (0..100).zip(meetings.collect::<Vec<_>>().into_iter().cycle())
    {
        order["clock"] = json!(2 * 86_400);
        if !order["tournament"].is_null() {
            people += seed % 3;
        }
        simulate(&order, people, Trouble::Days, seed as u64);
    }
}

#[test]
fn tables_of_every_size_end_and_add_up_through_kills_and_leavers() {
    for seed in 0..30 {
        let seats = 2 + seed % 5;
        let (vs, clock, trouble) = [
            ("friend", 5, Trouble::Chaos),
            ("human", 5, Trouble::Chaos),
            ("friend", 2 * 86_400, Trouble::Days),
        ][seed % 3];
        let order =
            json!({"kind": "play", "game": "liars-dice", "seats": seats, "vs": vs, "clock": clock});
        simulate(&order, seats, trouble, seed as u64);
    }
}

#[test]
fn matches_in_real_time_end_and_add_up_through_kills_and_leavers() {
    for seed in 0..16 {
        let seats = 1 + seed % 4;
        let mut order = json!({"kind": "play", "game": "snake", "seats": seats});
        if seats > 1 {
            order["vs"] = json!(["human", "friend"][seed / 8]);
        }
        simulate(&order, seats, Trouble::Chaos, seed as u64);
    }
}
