//! Only a player's own order deletes something, and whatever has a cost says so first.

use std::fs;

use serde_json::{Value, json};

use crate::home::{Home, assert_refused, event};
use crate::site::{Client, Site, play};

const COLUMNS: &str = "play four-in-a-row --name Tim --vs easy";
const ENDLESS: &str = "play rps --name Tim --options a,b,c";

fn names(home: &Home, args: &str) -> Vec<String> {
    let rows = home.json(args, &[]);
    rows.iter()
        .map(|row| row["name"].as_str().unwrap().to_owned())
        .collect()
}

fn view_of(home: &Home, save: &str) -> Value {
    home.json(&format!("load {save}"), &[])[0]["view"].clone()
}

/// Makes all that is stored look as if it came from next year.
fn set_the_clock_back(home: &Home) {
    let later = "UPDATE matches SET updated = updated + 31536000000";
    home.database().execute(later, []).unwrap();
}

fn enter_anew(client: &mut Client, wish: Value) {
    client.ticket = arcade_store::secret();
    client.enter(wish);
}

#[test]
fn every_unfinished_match_is_kept_whatever_the_clock_says_and_the_lists_are_paged() {
    let home = Home::new();
    home.write("player.txt", "Tim");
    for _ in 0..22 {
        home.json(COLUMNS, &["a"]);
        set_the_clock_back(&home);
    }
    let all = names(&home, "saves");
    assert_eq!(all.len(), 22);
    assert_eq!(fs::read_dir(home.path("saves")).unwrap().count(), 22);
    assert_eq!(names(&home, "saves --page 2"), all[20..]);
    assert!(
        home.run("saves --page 1", "")
            .out
            .contains("page 1 of 2. --page 2 goes on.")
    );
    let menu = home.run("", "load\nolder\n").out;
    let (first, second) = menu.split_once("Load: 21 to 22 of 22").unwrap();
    let rows = [first, second].map(|page| page.matches(". Unfinished - ").count());
    assert_eq!(rows, [20, 2], "{menu}");
}

#[test]
fn a_match_in_which_the_person_never_moved_is_not_kept() {
    let home = Home::new();
    home.json(&format!("{COLUMNS} --second"), &["!hint", "!exit"]);
    assert!(names(&home, "saves").is_empty());
    assert_eq!(home.query::<u32>("SELECT count(*) FROM moves"), 0);
}

#[test]
fn the_endless_match_that_was_played_last_is_kept_whatever_the_clock_says() {
    let home = Home::new();
    home.json(ENDLESS, &["a"]);
    set_the_clock_back(&home);
    let last = home.json(ENDLESS, &["a", "b"]).remove(2);
    home.json(ENDLESS, &[]);
    let kept = names(&home, "saves");
    assert_eq!(
        json!([kept.len(), view_of(&home, &kept[0])]),
        json!([1, last["view"]])
    );
    assert_eq!(
        home.query::<u32>("SELECT count(DISTINCT match) FROM moves"),
        1
    );
}

#[test]
fn an_autosave_that_was_played_on_elsewhere_opens_there() {
    let (home, elsewhere) = (Home::new(), Home::new());
    home.json(COLUMNS, &["a"]);
    let name = names(&home, "saves").remove(0);
    let file = format!("saves/{name}.json");
    elsewhere.write(&file, home.read(&file));
    let further = elsewhere.json(&format!("load {name}"), &["b"]).remove(1);
    home.write(&file, elsewhere.read(&file));
    assert_eq!(
        [view_of(&home, &name), view_of(&home, &name)],
        [further["view"].clone(), further["view"].clone()]
    );
}

#[test]
fn a_server_refuses_one_unfinished_match_too_many_and_deletes_none() {
    let site = Site::new(|config| config.limits.max_unfinished = 2);
    let mut ada = site.sign_in("Ada", &Value::Null);
    for _ in 0..2 {
        enter_anew(&mut ada, play("battleship", &[]));
        ada.hear("match");
        ada.play("random");
    }
    for line in ["!replay", "last"] {
        ada.play(line);
    }
    assert_refused(&ada.play("continue"), "2 unfinished matches");
    for wish in [
        play("xtreme", &[]),
        json!({"kind": "play", "game": "hangman", "daily": true}),
    ] {
        enter_anew(&mut ada, wish);
        ada.is_told("A player may have 2 unfinished matches");
    }
    let kept = names(&site.home, "saves");
    assert_eq!(kept.len(), 2);

    enter_anew(&mut ada, play("rps", &[]));
    ada.hear("match");
    enter_anew(&mut ada, json!({"kind": "load", "save": kept[1]}));
    ada.hear("match");
    ada.play("!resign");
    assert!(ada.play("!again")["error"].is_null());
}

#[test]
fn a_server_keeps_every_replay_unless_it_is_told_otherwise_and_never_touches_the_keyboards() {
    for (limit, expected) in [
        (None, [true; 5]),
        (Some(1), [true, false, false, true, true]),
    ] {
        let site = Site::new(|config| config.limits.max_replays = limit);
        let mut ada = site.sign_in("Ada", &Value::Null);
        for _ in 0..2 {
            site.home.json("play battleship --name Ada", &["!resign"]);
        }
        for _ in 0..3 {
            enter_anew(&mut ada, play("battleship", &[]));
            ada.hear("match");
            ada.play("!resign");
        }
        let rows = site.home.json("history --name Ada", &[]);
        assert_eq!(
            rows.iter()
                .map(|row| &row["has_replay"])
                .collect::<Vec<_>>(),
            expected.each_ref().map(|kept| json!(kept)).each_ref()
        );
    }
}

#[test]
fn a_name_that_is_used_for_another_match_keeps_the_older_save() {
    let home = Home::new();
    let first = home
        .json(COLUMNS, &["a", "!save game", "b", "!save game"])
        .remove(4);
    assert_eq!(event(&first, "saved").unwrap()["text"], "Saved as game.");
    let second = home.json(COLUMNS, &["c", "!save GAME"]).remove(2);
    assert_eq!(
        event(&second, "saved").unwrap()["text"],
        "Saved as game. Another match had that name, and is kept as game-2."
    );
    let third = home.json(COLUMNS, &["d", "!save game"]).remove(2);
    assert_eq!(
        ["game-2", "game-3", "game"].map(|save| view_of(&home, save)),
        [first, second, third].map(|update| update["view"].clone())
    );
}

#[test]
fn the_first_change_after_an_earlier_save_keeps_the_later_play() {
    for change in ["g", "!undo", "!hint", "!resign"] {
        let home = Home::new();
        let later = home
            .json(COLUMNS, &["a", "!save early", "b", "c"])
            .remove(4);
        home.json("load early", &["no move", "!show"]);
        assert_eq!(names(&home, "saves").len(), 2);

        let updates = home.json("load early", &[change, "f"]);
        let kept = event(&updates[1], "kept").expect(change);
        assert_eq!(
            view_of(&home, kept["name"].as_str().unwrap()),
            later["view"]
        );
        assert!(event(&updates[2], "kept").is_none());
    }
}

#[test]
fn a_save_with_nothing_after_it_leaves_no_copy() {
    let home = Home::new();
    home.json(COLUMNS, &["a", "!save last"]);
    assert!(event(&home.json("load last", &["b"])[1], "kept").is_none());
}

#[test]
fn later_play_that_cannot_be_kept_is_not_replaced() {
    let site = Site::new(|config| config.limits.max_saves = 1);
    let mut ada = site.player("Ada", play("battleship", &[]));
    let later = ["random", "ready", "!save early", "a1"].map(|line| ada.play(line));
    enter_anew(&mut ada, json!({"kind": "load", "save": "early"}));
    ada.hear("match");
    assert_refused(
        &ada.play("b2"),
        "later moves have to be kept as a save first",
    );
    let autosave: String = site.home.query("SELECT autosave FROM matches");
    assert_eq!(view_of(&site.home, &autosave), later[3]["view"]);
}

#[test]
fn piped_lines_are_never_asked_and_are_told_what_they_have_cost() {
    let home = Home::new();
    let daily = "play hangman --daily --name Ada";
    home.json(daily, &["e", "!save early", "q"]);
    let updates = home.json("load early", &["z"]);
    let told = |update| {
        event(update, "challenge").unwrap()["text"]
            .as_str()
            .unwrap()
    };
    assert!(told(&updates[0]).contains("If you play on from here, your attempt is lost."));
    assert!(told(&updates[1]).contains("no longer counts") && updates[1]["practice"] == true);
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::terminal::Window;

    fn attempt(home: &Home) -> Value {
        home.json("daily --name Ada", &[])[0]["attempt"].clone()
    }

    #[test]
    fn playing_on_in_the_replay_of_an_unfinished_match_asks_first() {
        let home = Home::new();
        home.json(COLUMNS, &["a", "!save mine"]);
        let is_practice = || home.query::<bool>("SELECT practice FROM matches ORDER BY number");
        let mut window = Window::open(&home, "replay mine");
        window
            .expect("step 0")
            .press("c", "The original match becomes practice");
        window.press("\x1b[C", "step 1");
        assert!(!is_practice());
        window
            .press("c", "Press C again")
            .press("c", "You play on from here");
        assert!(is_practice());
    }

    #[test]
    fn a_hint_or_a_return_to_a_save_asks_before_it_costs_the_daily_attempt() {
        let home = Home::new();
        home.json(
            "play hangman --daily --name Ada",
            &["e", "!save early", "q"],
        );
        let mut window = Window::open(&home, "play hangman --daily --name Ada");
        window.expect("Esc menu").press("\t", "challenge is lost");
        window
            .press("n!hint\r", "Press Y")
            .press("n!rating\r", "Your rating");

        let mut plain = Window::open(&home, "load early --plain");
        plain
            .expect("Guess a letter")
            .press("z\r", "(y/N)")
            .press("\r!rating\r", "Your rating");

        let mut window = Window::open(&home, "load early");
        window
            .expect("Esc menu")
            .press("z", "Play on from this save?");
        assert_eq!(attempt(&home), "begun");
        window.press("y", "no longer counts");
        assert_eq!(attempt(&home), "over");
    }

    #[test]
    fn deleting_replays_asks_first() {
        let home = Home::new();
        home.json(COLUMNS, &["a", "!resign"]);
        for (answer, outcome, is_kept) in [
            ("\r", "Nothing was deleted", true),
            ("y\r", "Deleted 1 replay", false),
        ] {
            let mut window = Window::open(&home, "history --name Tim --delete-replays");
            window
                .expect("Delete Tim's 1 replay?")
                .press(answer, outcome);
            assert_eq!(home.json("history", &[])[0]["has_replay"], is_kept);
        }
    }
}
