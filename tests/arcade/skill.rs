//! Skill is between people. Against the computer a player has a record, and a next opponent.

use serde_json::{Value, json};

use crate::history::duel;
use crate::home::{Home, event};
use crate::site::{Site, play};

fn skill(home: &Home, game: &str) -> Value {
    let rows = home.json("ratings", &[]);
    rows.iter().find(|row| row["name"] == "Ada").unwrap()["skill"][game].clone()
}

fn pass_days(home: &Home, days: u32) {
    let earlier = "UPDATE skills SET played = played - ? * 86400000";
    home.database().execute(earlier, [days]).unwrap();
}

/// The bot that the menu starts from.
fn next_opponent(home: &Home) -> String {
    home.write("player.txt", "Ada");
    let menu = home.run("", "battleship\n").out;
    let (_, rest) = menu.split_once("Next opponent: ").expect(&menu);
    rest.lines().next().unwrap().to_owned()
}

/// Ada reads the computer's fleet from a rehearsal with the same seed, and sinks it.
fn beat(home: &Home, flags: &str, first: &[&str]) -> Value {
    let start = format!("play battleship --name Ada --seed 1 {flags}");
    let rehearsal = Home::new().json(&start, &["random", "ready", "!resign"]);
    let ships = rehearsal[3]["view"]["waters"][1]["ships"]
        .as_array()
        .unwrap();
    let mut shots = Vec::new();
    for berth in ships.iter().map(|ship| &ship["berth"]) {
        let corner: arcade_game::Square = berth["at"].as_str().unwrap().parse().unwrap();
        let [width, height] =
            ["width", "height"].map(|side| berth[side].as_u64().unwrap() as usize);
        let square =
            |cell| arcade_game::Square::new(corner.x + cell % width, corner.y + cell / width);
        shots.extend((0..width * height).map(|cell| square(cell).to_string()));
    }
    let shots: Vec<&str> = shots.iter().map(String::as_str).collect();
    let end = home
        .json(&start, &[&["random", "ready"], first, &shots].concat())
        .pop()
        .unwrap();
    assert_eq!(end["outcome"], "won");
    end
}

fn lose(home: &Home, bot: &str) {
    home.json(
        &format!("play battleship --name Ada --vs {bot}"),
        &["!resign"],
    );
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
    assert_eq!(
        skill(&home, "rps"),
        json!({"rating": 1662.3, "deviation": 290.3})
    );
    assert_eq!(
        home.json("player Ada", &[])[0]["games"][0]["chart"],
        json!([1500, 1662])
    );
    duel(&home, "", "paper");
    let chart = &home.json("player Ada", &[])[0]["games"][0]["chart"];
    assert_eq!(
        json!([chart[0], chart[1], chart[3]]),
        json!([1500, 1662, null])
    );
    assert!(home.run("ratings --game rps", "").out.contains("?"));
}

#[test]
fn nothing_against_the_computer_touches_skill() {
    let home = Home::new();
    home.json("play battleship --name Ada --name Bo", &["!resign"]);
    let before = skill(&home, "battleship");
    assert_eq!(before["rating"], 1337.7);
    assert!(event(&beat(&home, "--vs easy", &[]), "skill").is_none());
    lose(&home, "hard");
    home.json("play battleship --name Ada", &["random", "ready", "a1"]);
    let store = arcade_store::Store::new(home.path(""));
    store
        .saves()
        .delete(&store.saves().all().next().unwrap())
        .unwrap();
    let tournament = "play battleship --name Ada --tournament knockout --bots 1";
    home.json(tournament, &["random", "ready", "!cancel"]);
    assert_eq!(skill(&home, "battleship"), before);
}

#[test]
fn a_match_between_people_counts_from_its_latest_save_and_not_from_an_earlier_one() {
    for (after_the_save, expected) in [(&[][..], json!(1337.7)), (&["c", "c"], Value::Null)] {
        let home = Home::new();
        let start = "play four-in-a-row --name Ada --name Bo";
        home.json(start, &[&["a", "a", "!save mine"], after_the_save].concat());
        home.json("load mine", &["!resign"]);
        assert_eq!(skill(&home, "four-in-a-row")["rating"], expected);
    }
}

#[test]
fn a_bot_is_beaten_only_unaided_and_under_standard_rules() {
    let home = Home::new();
    let beaten = || {
        let rival = &home.json("player Ada", &[])[0]["rivals"][0];
        json!([rival["name"], rival["tally"]["wins"], rival["beaten"]])
    };
    beat(&home, "--vs easy --size 1x1 --fleet 1", &[]);
    beat(&home, "--vs easy", &["!hint"]);
    assert_eq!(beaten(), json!(["easy", 1, false]));
    assert_eq!(next_opponent(&home), "easy");

    let end = beat(&home, "--vs easy --size 10x10", &[]);
    assert_eq!(
        event(&end, "beaten").unwrap()["text"],
        "That is your first win against easy. Next opponent: normal."
    );
    assert_eq!(beaten(), json!(["easy", 2, true]));
    assert!(
        home.run("player Ada", "")
            .out
            .contains("2W 0L, beaten unaided")
    );
    assert!(event(&beat(&home, "--vs easy --preset classic", &[]), "beaten").is_none());
}

#[test]
fn the_next_opponent_is_one_up_after_a_win_and_one_down_after_three_losses() {
    let home = Home::new();
    beat(&home, "--vs normal", &[]);
    beat(&home, "--vs easy", &[]);
    for (bot, expected) in [
        ("hard", "hard"),
        ("hard", "hard"),
        ("hard", "normal"),
        ("normal", "normal"),
        ("normal", "normal"),
        ("normal", "easy"),
    ] {
        lose(&home, bot);
        assert_eq!(next_opponent(&home), expected);
    }
    beat(&home, "--vs easy", &[]);
    assert_eq!(next_opponent(&home), "normal");
}

#[test]
fn idle_time_makes_a_skill_provisional_and_that_ranks_below_the_established() {
    let home = Home::new();
    duel(&home, "", "scissors");
    let settle = "UPDATE skills SET deviation = 60, volatility = 0.06 WHERE player = 'bo'";
    home.database().execute(settle, []).unwrap();
    let ranking = || {
        let rows = home.json("ratings --game rps", &[]);
        let row = |row: &Value| json!([row["rank"], row["name"], row["skill"]["rps"]["deviation"]]);
        rows.iter().map(row).collect::<Value>()
    };
    assert_eq!(ranking(), json!([[1, "Bo", 60.0], [2, "Ada", 290.3]]));
    pass_days(&home, 400);
    assert_eq!(ranking(), json!([[1, "Ada", 305.9], [2, "Bo", 113.6]]));
    pass_days(&home, 40_000);
    assert_eq!(
        skill(&home, "rps"),
        json!({"rating": 1662.3, "deviation": 350.0})
    );
}

#[test]
fn each_seat_of_a_room_is_told_its_own_change() {
    let site = Site::new(|_| {});
    let ([mut ada, mut bo], _) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let changes = |update: Value| {
        let events = update["events"].as_array().unwrap().iter();
        let skills = events.filter(|event| event["kind"] == "skill");
        skills
            .map(|event| event["change"].clone())
            .collect::<Value>()
    };
    assert_eq!(changes(bo.play("!resign")), json!([-162]));
    assert_eq!(changes(ada.hear("skill")), json!([162]));
}
