//! Points are paid once, for play that was unaided.

use serde_json::{Value, json};

use crate::home::Home;
use crate::process::Process;

const BATTLE: &str = "play battleship --name Tim --seed 1";
const ROUNDS: &str = "play rps --name Tim --options a,b,c --seed 1";
const WINNABLE: &str = "play battleship --name Tim --size 2x1 --fleet 2";

fn rating(updates: &[Value]) -> i64 {
    updates.last().unwrap()["rating"].as_i64().unwrap()
}

#[test]
fn a_match_pays_at_most_its_best_running_total() {
    for flags in ["", "--rounds 40"] {
        let (home, whole) = (Home::new(), format!("{ROUNDS} {flags}"));
        let paid = rating(&home.json(&whole, &[&["a", "!save early"], &["a"; 10][..]].concat()));
        // Newer matches push this one out, and what it has paid is still known.
        for _ in 0..10 {
            home.json(&format!("{whole} --practice"), &["a"]);
        }
        assert_eq!(rating(&home.json("load early", &["a"; 10])), paid);
        let unbroken = rating(&Home::new().json(&whole, &["a"; 21]));
        assert_eq!(rating(&home.json("load early", &["a"; 20])), unbroken);
        assert!(350 < paid && paid < unbroken);
    }
}

#[test]
fn what_release_1_paid_for_a_later_save_is_not_paid_again() {
    let (old, home) = (Home::new(), Home::new());
    old.json(
        ROUNDS,
        &[&["a", "!save early"], &["a"; 10][..], &["!save late"]].concat(),
    );
    old.json(
        BATTLE,
        &["random", "ready", "!save before", "!hint", "!save after"],
    );
    for name in ["early", "late", "before", "after"] {
        let file = format!("saves/{name}.json");
        home.write(&file, old.read(&file));
    }
    assert_eq!(rating(&home.json("load early", &["a"; 10])), 350);
    assert_eq!(home.json("load before", &[])[0]["practice"], true);
}

#[test]
fn any_practice_branch_makes_its_match_practice() {
    let in_a_replay = ("replay real", &["last", "continue"][..]);
    for (args, lines) in [
        in_a_replay,
        ("load real", &["!replay", "continue"]),
        ("load real", &["!undo"]),
    ] {
        let home = Home::new();
        home.json(BATTLE, &["random", "ready", "a1", "!save real"]);
        home.json("replay real", &["last", "stop"]);
        assert_eq!(home.json("load real", &[])[0]["practice"], false);
        home.json(args, lines);
        assert_eq!(
            home.json("load real", &[])[0]["practice"],
            true,
            "{lines:?}"
        );
    }
}

#[test]
fn a_branch_spoils_a_match_that_is_open_in_another_window() {
    let home = Home::new();
    let mut window = Process::start(&home, &format!("{WINNABLE} --json"));
    for line in ["random", "ready", "a1", "!save real"] {
        window.play(line);
    }
    home.json("replay real", &["last", "continue", "!resign"]);
    let end = window.play("b1");
    assert_eq!(
        json!([end["outcome"], end["practice"], end["rating"]]),
        json!(["won", true, 350])
    );
}

#[test]
fn the_match_after_a_loaded_one_cannot_be_rehearsed() {
    let home = Home::new();
    home.json(BATTLE, &["!resign", "!save over"]);
    let fleets = [(); 2].map(|()| home.json("load over", &["!again", "random"])[2]["view"].clone());
    assert_ne!(fleets[0], fleets[1]);
}

#[test]
fn a_result_stands_whatever_is_undone_after_it() {
    let home = Home::new();
    let updates = home.json(
        WINNABLE,
        &[
            "random", "ready", "a1", "b1", "!undo", "!redo", "!undo", "!resign",
        ],
    );
    assert_eq!(rating(&updates), 450);
    let results =
        "SELECT group_concat(ending || ' ' || practice, ', ' ORDER BY number) FROM matches";
    assert_eq!(home.query::<String>(results), "played 0, resigned 1");
    assert_eq!(
        home.json("ratings", &[])[0]["games"],
        json!({"battleship": {"wins": 1, "ties": 0, "losses": 0}})
    );
}

#[test]
fn a_payment_that_a_kill_cut_short_is_made_once_and_keeps_an_edit() {
    let home = Home::new();
    home.json(WINNABLE, &["random", "ready", "a1", "b1"]);
    // This is what a kill leaves just before the rename.
    let draft = format!(
        ".payment-{}.tmp",
        home.query::<i64>("SELECT draft FROM payments")
    );
    home.write(&draft, home.read("rating.txt"));
    home.write("rating.txt", "Tim 350\nJane 999\n");
    for _ in 0..2 {
        assert_eq!(rating(&home.json(BATTLE, &[])), 450);
    }
    assert_eq!(home.read("rating.txt"), "Tim 450\nJane 999\n");
    assert!(!home.path(&draft).exists());
}
