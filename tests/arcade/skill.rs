//! Which matches change a player's skill, and by how much.

use serde_json::{Value, json};

use crate::history::duel;
use crate::home::{Home, event};

const BATTLE: &str = "play battleship --name Ada --seed 1";
const ONE_LOSS: &str = r#"{"deviation":290.3,"rating":1337.7}"#;

fn skill(home: &Home, game: &str) -> Value {
    let rows = home.json("ratings", &[]);
    rows.iter().find(|row| row["name"] == "Ada").unwrap()["skill"][game].clone()
}

fn autosave(home: &Home) -> String {
    home.query("SELECT autosave FROM matches ORDER BY number DESC")
}

#[test]
fn a_win_is_one_period_of_glicko_2_and_practice_is_none() {
    let home = Home::new();
    let end = duel(&home, "", "scissors");
    assert_eq!(
        event(&end, "skill").unwrap()["text"],
        "Ada's skill: 1662 (+162), still provisional."
    );
    assert!(event(&duel(&home, "--practice", "scissors"), "skill").is_none());
    home.json(
        "play rps --name Ada --options rock,paper,scissors",
        &["rock", "rock", "!resign"],
    );
    assert_eq!(
        skill(&home, "rps"),
        json!({"rating": 1662.3, "deviation": 290.3})
    );

    let ranking = home.json("ratings --game rps", &[]);
    let ranks: Vec<Value> = ranking
        .iter()
        .map(|row| json!([row["rank"], row["name"]]))
        .collect();
    assert_eq!(ranks, [json!([1, "Ada"]), json!([2, "Bo"])]);
    assert!(home.run("ratings --game rps", "").out.contains("1662?"));
}

#[test]
fn a_bot_is_rated_too_so_farming_it_stops_paying() {
    let home = Home::new();
    let win = || {
        let end = home.json(
            "play battleship --name Ada --size 2x1 --fleet 2 --vs easy",
            &["random", "ready", "a1", "b1"],
        );
        event(&end[4], "skill").unwrap()["change"].as_i64().unwrap()
    };
    let gains: Vec<i64> = (0..12).map(|_| win()).collect();
    assert!(gains[0] == 162 && gains[11] < 10, "{gains:?}");
    let menu = home.run("", "4\n1\nAda\n!exit\n").out + &home.run("", "4\n").out;
    assert!(menu.contains("and hard is nearest to that"), "{menu}");

    let home = Home::new();
    home.write("player.txt", "Ada");
    home.json(&format!("{BATTLE} --vs easy"), &["!resign"]);
    assert!(
        home.run("", "4\n")
            .out
            .contains("Your skill is 1338?, and easy is nearest")
    );
}

#[test]
fn a_match_counts_from_its_latest_save_and_not_from_an_earlier_one() {
    for (after_the_save, expected) in [(&[][..], ONE_LOSS), (&["b1"], "null")] {
        let home = Home::new();
        home.json(
            BATTLE,
            &[&["random", "ready", "a1", "!save mine"], after_the_save].concat(),
        );
        home.json("load mine", &["b1", "!resign"]);
        home.json("load mine", &["!resign"]);
        assert_eq!(skill(&home, "battleship").to_string(), expected);
    }
}

#[test]
fn a_match_that_is_dropped_after_the_second_move_is_a_loss_for_skill_alone() {
    for (moves, expected) in [(&["random"][..], "null"), (&["random", "ready"], ONE_LOSS)] {
        let home = Home::new();
        home.json(BATTLE, moves);
        let store = arcade_store::Store::new(home.path(""));
        store
            .delete_save(&store.save_named(&autosave(&home)).unwrap())
            .unwrap();
        assert_eq!(skill(&home, "battleship").to_string(), expected);
        assert!(home.json("history", &[]).is_empty());
    }
}

#[test]
fn a_match_that_is_left_for_a_week_is_a_loss_once() {
    let home = Home::new();
    home.json(BATTLE, &["random", "ready"]);
    for (days, expected) in [(6, "null"), (2, ONE_LOSS)] {
        home.database()
            .execute(
                "UPDATE matches SET updated = updated - ? * 86400000",
                [days],
            )
            .unwrap();
        assert_eq!(skill(&home, "battleship").to_string(), expected);
    }
    home.json(&format!("load {}", autosave(&home)), &["!resign"]);
    assert_eq!(skill(&home, "battleship").to_string(), ONE_LOSS);
}

#[test]
fn a_tournament_is_no_way_out_of_a_loss() {
    let start = "play battleship --name Ada --tournament knockout --bots 1";
    let (cancelled, left) = (Home::new(), Home::new());
    cancelled.json(start, &["random", "ready", "!cancel"]);
    left.json(start, &["random", "ready"]);
    assert!(skill(&left, "battleship").is_null());
    let week = "UPDATE matches SET updated = updated - 8 * 86400000";
    left.database().execute(week, []).unwrap();
    for home in [cancelled, left] {
        assert_eq!(skill(&home, "battleship").to_string(), ONE_LOSS);
    }
}
