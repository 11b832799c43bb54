//! High scores.

use serde_json::{Value, json};

use crate::home::{Home, event};

/// Slides around for a while, gives up, and returns the last update.
fn run(home: &Home, flags: &str, rounds: usize) -> Value {
    // With fewer directions a run can jam early, and score less than a short one.
    let mut lines = ["left", "down", "right", "up"].repeat(rounds);
    lines.push("!resign");
    let updates = home.json(&format!("play 2048 {flags}"), &lines);
    updates
        .into_iter()
        .find(|update| update["over"] == true)
        .unwrap()
}

fn table(home: &Home) -> Vec<Value> {
    let out = home.run("scores 2048 --json", "").out;
    out.lines()
        .map(|row| serde_json::from_str(row).unwrap())
        .collect()
}

#[test]
fn the_table_has_each_players_best_with_its_replay() {
    let home = Home::new();
    let best = run(&home, "--name Ada", 15);
    assert_eq!(event(&best, "best").unwrap()["is_best"], true);
    assert_eq!(best["winner"], Value::Null);
    let worse = run(&home, "--name ada", 2);
    assert_eq!(event(&worse, "best").unwrap()["is_best"], false);
    let other = run(&home, "--name Bo", 3);
    assert_eq!(event(&other, "best").unwrap()["place"], 2);

    let rows = table(&home);
    let shown: Vec<_> = rows
        .iter()
        .map(|row| [&row["place"], &row["name"], &row["score"]])
        .collect();
    assert_eq!(
        json!(shown),
        json!([[1, "Ada", best["score"]], [2, "Bo", other["score"]]])
    );
    let replay = format!("replay {}", rows[0]["id"].as_str().unwrap());
    assert_eq!(home.json(&replay, &["last"])[1]["view"], best["view"]);
}

#[test]
fn practice_and_seeded_runs_stay_out_of_the_table() {
    let home = Home::new();
    run(&home, "--name Ada --practice", 5);
    run(&home, "--name Ada --seed 1", 5);
    assert_eq!(table(&home), Vec::<Value>::new());
}
