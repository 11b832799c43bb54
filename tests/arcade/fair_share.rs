//! Whose work a server does next, and what a panic in that work costs.

use std::time::Duration;

use arcade_server::hub::Input;
use serde_json::{Value, json};

use crate::bench::{Bench, CORES, PAUSE};
use crate::site::play;

const HARD_FIT: [&str; 3] = ["--size=14x14", "--fleet=2x2:8,3:16,5:4", "--touch=corners"];

/// Its first move takes a search.
fn against_hard() -> Value {
    json!({"kind": "play", "game": "four-in-a-row", "vs": "hard", "second": true})
}

#[test]
fn nobody_is_refused_and_nothing_quick_waits_for_a_search() {
    let mut bench = Bench::new();
    for pupil in 0..100 {
        let wish = [against_hard(), play("battleship", &HARD_FIT)][pupil % 2].clone();
        bench.join(&format!("Pupil {pupil}"), wish);
    }
    assert_eq!(bench.searches.len(), CORES);
    assert!(
        (0..100).all(|pupil| !bench.has_frame(pupil) && !bench.told[pupil].contains("refused"))
    );

    let fleet = bench.join("Bo", play("battleship", &["--preset=russian"]));
    assert!(bench.has_frame(fleet));
    // She waits for a search herself, in another window.
    let ada = bench.join("Pupil 50", play("four-in-a-row", &[]));
    assert!(bench.type_line(ada, "d") && bench.type_line(ada, "!rating"));
    bench.send(ada, json!({"type": "saves"}));
    assert!(bench.told[ada].contains(r#"{"type":"saves""#));
    assert!(!bench.type_line(ada, "!hint"));
}

#[test]
fn searches_take_turns_by_player() {
    let mut bench = Bench::new();
    for _ in 0..20 {
        bench.join("Ada", against_hard());
    }
    assert_eq!(bench.searches.len(), 1, "one player has one core");
    let others = ["Bo", "Cy"].map(|name| bench.join(name, against_hard()));
    for _ in 0..3 {
        bench.search(Duration::from_millis(300));
    }
    assert!(others.iter().all(|&other| bench.has_frame(other)));
    assert_eq!((0..20).filter(|&window| bench.has_frame(window)).count(), 1);
}

#[test]
fn whoever_floods_is_slowed_even_on_a_new_connection() {
    let mut bench = Bench::new();
    bench.join("Ada", against_hard());
    bench.search(Duration::from_secs(30));
    let started = bench.now;
    let again = bench.join("Ada", against_hard());
    assert!(bench.searches.is_empty() && bench.told[again].contains("waits for 29 s"));

    let bo = bench.join("Bo", against_hard());
    assert!(bench.searches.pop_front().is_some() && !bench.told[bo].contains("slow work"));
    while bench.searches.is_empty() {
        bench.wait_for_the_hub();
    }
    assert_eq!(bench.now - started, Duration::from_secs(30));
}

#[test]
fn a_small_tournament_ends_beside_a_large_one() {
    let mut bench = Bench::new();
    let small = [("Ada", 256), ("Bo", 4)].map(|(organiser, bots)| {
        let wish = json!({
            "kind": "play", "game": "xtreme", "tournament": "knockout", "bots": bots, "no_play": true
        });
        let id = bench.join(organiser, wish);
        bench.type_line(id, "!start");
        id
    })[1];
    for _ in 0..40 {
        bench.now += Duration::from_millis(100);
        bench.feed(Input::Tick);
        bench.search(Duration::from_millis(100));
    }
    assert!(bench.told[small].contains(r#""final":true"#));
}

#[test]
fn a_write_that_panics_ends_only_its_own_match() {
    let mut bench = Bench::new();
    let ada = bench.join("Ada", play("xtreme", &[]));
    let bo = bench.join("Bo", play("four-in-a-row", &[]));
    bench.is_poison = |write| write.is_a_move();
    bench.type_line(ada, "rock");
    assert!(bench.told[ada].contains("fault in its own code"));

    bench.is_poison = |_| false;
    assert!(bench.type_line(bo, "d"));
    assert_eq!(bench.hub.unwritten_moves(), 0);
    assert_eq!(bench.home.query::<i64>("SELECT count(*) FROM moves"), 2);
}

#[test]
fn rooms_in_which_nobody_moves_ask_for_no_time() {
    let mut bench = Bench::new();
    for player in 0..5 {
        bench.join(&format!("Player {player}"), play("xtreme", &[]));
    }
    assert!(bench.hub.next_tick().unwrap() > bench.now + Duration::from_secs(25));
}

#[test]
fn moves_of_several_matches_share_a_commit_and_one_match_never_waits() {
    let mut bench = Bench::new();
    let players = ["Ada", "Bo", "Cy"].map(|name| bench.join(name, play("four-in-a-row", &[])));
    let mut is_answered_at_once = |player: usize| {
        bench.told[player].clear();
        let line = json!({"type": "line", "line": "d"});
        bench.feed(Input::Message(player as u64, line.to_string()));
        bench.has_frame(player)
    };
    let answered = [0, 0, 1, 2].map(&mut is_answered_at_once);
    assert_eq!(answered, [true, true, false, false]);
    let asked = bench.now;
    bench.wait_for_the_hub();
    assert!(players.iter().all(|&player| bench.has_frame(player)));
    assert_eq!(bench.now - asked, PAUSE);
}
