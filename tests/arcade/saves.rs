//! Saving, loading and replaying.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::home::{Home, event};

const BATTLE: &str = "play battleship --name Tim --seed 1";
const WINNABLE: &str = "play battleship --name Tim --size 2x1 --fleet 2";

fn tracked(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap()
}

/// These files must never be made again: they stand for what players have stored.
#[test]
fn saves_of_every_format_open_whole() {
    let home = Home::new();
    for (file, pointer, expected) in [
        ("tests/saves/rps-1.json", "/played", json!(3)),
        (
            "tests/saves/four-in-a-row-1.json",
            "/rows/5",
            json!("O.XX..."),
        ),
        ("tests/saves/draughts-1.json", "/board/4/1", json!("x")),
        ("tests/saves/draughts-2.json", "/lull", json!(0)),
        ("tests/saves/whist-1.json", "/seen/turned/0", json!("4c")),
        ("tests/saves/hearts-1.json", "/totals", json!([9, 13, 1, 3])),
        (
            "tests/saves/liars-dice-1.json",
            "/lasted",
            json!([3, 3, 3, 3]),
        ),
        ("tests/saves/xtreme-1.json", "/played", json!(2)),
        ("tests/saves/hangman-1.json", "/wrong", json!(["q", "zzz"])),
        (
            "tests/saves/battleship-1.json",
            "/waters/1/last_shot",
            json!("b2"),
        ),
        (
            "tests/saves/calc-1.json",
            "/value",
            json!("0.3333333333333333"),
        ),
    ] {
        home.write("old.json", tracked(file));
        let updates = home.json("load old.json", &["!redo", "!undo", "!undo"]);
        assert_eq!(
            updates[0]["view"].pointer(pointer),
            Some(&expected),
            "{file}"
        );
        assert!(
            updates.iter().all(|update| update["error"].is_null()),
            "{file}"
        );
        assert_eq!(updates[0]["view"], updates[2]["view"], "{file}");
    }
}

#[test]
fn a_save_opens_as_editors_write_it_and_a_cut_one_is_left_alone() {
    let home = Home::new();
    let view = home.json(BATTLE, &["random", "ready", "a1", "!save Mine"])[4]["view"].clone();
    let text = home.read("saves/Mine.json");
    let indented =
        serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
    let windows = format!("\u{feff}{}", indented.replace('\n', "\r\n"));
    for bytes in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        home.write("saves/Mine.json", bytes);
        assert_eq!(home.json("load mine", &[])[0]["view"], view);
    }
    for (damaged, cause) in [
        (text[..text.len() / 2].to_owned(), "cut short"),
        (text.replace("\"battleship\"", "\"chess\""), "chess"),
        (text.replace("[0,\"a1\"]", "[0,\"z99\"]"), "off the board"),
    ] {
        home.write("saves/Mine.json", &damaged);
        let done = home.run("load mine", "");
        assert!(done.status == 1 && done.err.contains(cause), "{}", done.err);
        assert_eq!(home.read("saves/Mine.json"), damaged);
    }
}

#[test]
fn a_save_replaces_only_its_own_players_and_stays_in_its_folder() {
    let home = Home::new();
    let updates = home.json(
        BATTLE,
        &[
            "!save slot",
            "!save SLOT",
            "!save ../x",
            "!save /x",
            "!save ..",
            "!save nul",
        ],
    );
    let refused: Vec<bool> = updates
        .iter()
        .map(|update| update["error"].is_string())
        .collect();
    assert_eq!(refused, [false, false, false, true, true, true, true]);
    let error = &home.json("play battleship --name Jane", &["!save slot"])[1]["error"];
    assert!(error.as_str().unwrap().contains("another player's"));
    assert_eq!(fs::read_dir(home.path("saves")).unwrap().count(), 1);
}

#[test]
fn a_match_that_was_saved_before_its_end_pays_once() {
    let home = Home::new();
    home.json(WINNABLE, &["random", "ready", "a1", "!save near"]);
    let ends = [(); 2].map(|()| home.json("load near", &["b1"]).remove(1));
    assert_eq!(
        ends.map(|end| json!([end["outcome"], end["rating"], end["practice"]])),
        [json!(["won", 450, false]), json!(["won", 450, true])]
    );
    assert!(home.run("ratings", "").out.contains("1W 0L"));
    assert!(!home.run("saves", "").out.contains("auto-"));
}

#[test]
fn a_save_from_before_a_hint_is_practice_too() {
    let home = Home::new();
    home.json(BATTLE, &["random", "ready", "!save before", "!hint"]);
    assert_eq!(home.json("load before", &[])[0]["practice"], true);
}

#[test]
fn a_replay_shows_the_enemy_fleet_only_once_the_match_is_over() {
    let home = Home::new();
    home.json(
        BATTLE,
        &[
            "random",
            "ready",
            "a1",
            "!save open",
            "!resign",
            "!save over",
        ],
    );
    for (save, is_shown) in [("open", false), ("over", true)] {
        let steps = home.json(&format!("replay {save}"), &[]);
        assert_eq!(
            steps
                .iter()
                .filter(|step| event(step, "shot").is_some())
                .count(),
            2
        );
        assert_eq!(
            steps[4]["view"]["waters"][1]["ships"][0]["berth"].is_object(),
            is_shown
        );
    }
}

#[test]
fn a_kill_loses_no_point_that_was_told() {
    let home = Home::new();
    for lines in 2..10 {
        let mut command = home.command("play rps --name Tim --options a,b,c --json");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all("a\n".repeat(500).as_bytes())
            .unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let told: Value = serde_json::from_str(&output.nth(lines).unwrap().unwrap()).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        let file = home.read("rating.txt");
        let rating = file
            .strip_prefix("Tim ")
            .unwrap()
            .strip_suffix("\nJane 200\n")
            .unwrap();
        assert!(rating.parse().ok() >= told["rating"].as_i64());
    }
}

#[test]
fn a_json_replay_answers_each_line_or_else_prints_every_step() {
    let home = Home::new();
    home.json(BATTLE, &["random", "ready", "a1", "!save steered"]);
    let steered = home.run("replay steered --json", "last\nback\n").out;
    assert_eq!(steered.lines().count(), 3);
    assert_eq!(steered.matches("\"reply\":true").count(), 2);
    let whole = home.run("replay steered --json", "").out;
    assert!(whole.lines().count() > 3 && whole.contains("\"shot\""));
}

#[test]
fn damage_is_named_with_its_line_in_the_file() {
    let home = Home::new();
    home.json(BATTLE, &["random", "ready", "a1", "b2", "!save mine"]);
    let text = home.read("saves/mine.json");
    let many = format!("\"opening\": [{}1]", "1,".repeat(200_000));
    for (sound, damaged, cause) in [
        ("[0,\"b2\"]", "[0,\"z99\"]", "off the board"),
        (
            "{\"shot\":[0,\"b2\"]}",
            "{\"torpedo\":1}",
            "unknown variant `torpedo`",
        ),
        (
            "\"seat\":0,\"line\":\"b2\"",
            "\"seat\":1,\"line\":\"b2\"",
            "out of turn",
        ),
        ("\"line\":\"b2\"", "\"line\":2", "expected a string"),
        ("\"prize\":", "\"price\":", "missing field `prize`"),
        ("\"position\": ", "\"position\": 9", "it stands at move"),
        ("\"opening\": []", &many, "expected value"),
    ] {
        let line = 1 + text[..text.find(sound).unwrap()].matches('\n').count();
        home.write("saves/mine.json", text.replace(sound, damaged));
        let error = home.run("load mine", "").err;
        assert!(
            error.contains(&format!(": line {line}: ")) && error.contains(cause),
            "{error}"
        );
        assert!(!error.contains("column"), "{error}");
    }
}

#[test]
fn the_example_opens_in_an_empty_folder_which_the_menu_names() {
    for command in ["load", "replay"] {
        let home = Home::new();
        let updates = home.json(&format!("{command} example-battleship"), &[]);
        let last = updates.last().unwrap();
        assert!(last["view"]["waters"][1]["shots"].as_u64() > Some(5));
        let menu = home.run("", "").out;
        assert!(
            menu.contains(&format!("Folder: {}", home.path("").display())),
            "{menu}"
        );
    }
}
