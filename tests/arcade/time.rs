//! Games in real time.

use std::time::Duration;

use arcade_server::hub::Input;
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::home::{Home, assert_refused};

const COUNTDOWN: Duration = Duration::from_millis(2200);
const SECOND: Duration = Duration::from_secs(1);

fn view(bench: &Bench, id: usize) -> Value {
    bench.frame(id)["update"]["view"].clone()
}

/// Meets every deadline exactly, and gives the views that `id` is sent meanwhile.
fn run(bench: &mut Bench, id: usize, time: Duration) -> Vec<Value> {
    let end = bench.now + time;
    let mut views = vec![view(bench, id)];
    while bench.now < end {
        bench.now = bench.hub.next_tick().unwrap().clamp(bench.now, end);
        bench.feed(Input::Tick);
        views.push(view(bench, id));
    }
    views.dedup();
    views
}

#[test]
fn a_run_starts_after_a_countdown_and_stands_still_while_paused() {
    let mut bench = Bench::new();
    let ada = bench.join("Ada", json!({"kind": "play", "game": "snake"}));
    assert_eq!(run(&mut bench, ada, 2 * SECOND).len(), 1);
    assert!(run(&mut bench, ada, SECOND / 2).len() > 2);
    assert_refused(&bench.reply(ada, "!tick"), "by itself");
    assert_refused(&bench.reply(ada, "!undo"), "no undo");
    bench.reply(ada, "!pause");
    assert_eq!(run(&mut bench, ada, 60 * SECOND).len(), 1);
    bench.reply(ada, "!resume");
    assert!(run(&mut bench, ada, COUNTDOWN + SECOND / 2).len() > 2);
}

#[test]
fn a_kill_loses_at_most_a_second_of_a_run() {
    let mut bench = Bench::new();
    let ada = bench.join("Ada", json!({"kind": "play", "game": "blocks"}));
    let back = bench.frame(ada)["back"].clone();
    run(&mut bench, ada, 9 * SECOND);
    let last_second = run(&mut bench, ada, SECOND);
    bench.restart(60 * SECOND);
    let ada = bench.join("Ada", back);
    assert!(last_second.contains(&view(&bench, ada)));
}

#[test]
fn a_run_waits_while_its_player_is_away() {
    let mut bench = Bench::new();
    let ada = bench.join("Ada", json!({"kind": "play", "game": "snake"}));
    run(&mut bench, ada, COUNTDOWN + SECOND / 2);
    let (left_at, back) = (view(&bench, ada), bench.frame(ada)["back"].clone());
    bench.feed(Input::Disconnected(ada as u64));
    bench.pass(20 * SECOND);
    let ada = bench.join("Ada", back);
    assert_eq!(view(&bench, ada), left_at);
}

#[test]
fn two_quick_turns_are_both_played() {
    let home = Home::new();
    let play = |lines: &[&str]| {
        home.json("play snake --name Ada --seed 1", lines)
            .pop()
            .unwrap()
    };
    let quick = play(&["up", "left", "!tick", "!tick"]);
    let slow = play(&["up", "!tick", "left", "!tick"]);
    assert_eq!(quick["view"], slow["view"]);
    assert_ne!(quick["view"], play(&["up", "!tick", "!tick"])["view"]);
    assert_eq!(quick["practice"], true);
}

/// These files must never be made again: they stand for what players have stored.
#[test]
fn saves_of_runs_open_whole() {
    for (game, pointer, expected) in [
        ("2048", "/view/board/1", json!([2, 8, 2, 0])),
        ("mines", "/view/flags", json!(["a1"])),
        ("snake", "/view/snakes/0/body", json!(["f6", "e6", "e5"])),
        ("blocks", "/score", json!(66)),
    ] {
        let file = format!("{}/tests/saves/{game}-1.json", env!("CARGO_MANIFEST_DIR"));
        let home = Home::new();
        home.write("old.json", std::fs::read(file).unwrap());
        let first = &home.json("load old.json", &[])[0];
        assert_eq!(first.pointer(pointer), Some(&expected), "{game}");
    }
}
