//! Finding finished matches again: at a keyboard, and on a server.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused, event};
use crate::site::{Client, Site};

const DUEL: &str = "play rps --name Ada --name Bo --rounds 1 --options rock,paper,scissors";

/// Ada throws rock. Gives the last update.
pub fn duel(home: &Home, flags: &str, throw: &str) -> Value {
    home.json(&format!("{DUEL} {flags}"), &["rock", throw])
        .remove(2)
}

fn newest_id(home: &Home) -> String {
    home.json("history", &[])[0]["id"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn finished_matches_are_listed_newest_first_a_page_at_a_time() {
    let home = Home::new();
    home.write("results.jsonl", include_str!("../server-1/results.jsonl"));
    for throw in ["scissors", "rock", "paper"].repeat(7) {
        duel(&home, "", throw);
    }
    duel(&home, "--practice", "scissors");
    home.json("play calc --name Ada", &["1+1", "!resign"]);
    home.json(
        "play rps --name Ada --options rock,paper,scissors",
        &["rock"],
    );
    home.json("play battleship --name Ada", &["random"]);

    let rows = home.json("history --name BO --game rps", &[]);
    let facts = |row: &Value| json!([row["game"], row["players"], row["winner"], row["practice"]]);
    assert_eq!(rows.len(), 20);
    assert_eq!(facts(&rows[0]), json!(["rps", ["Ada", "Bo"], 0, true]));
    assert_eq!(
        json!([rows[1]["winner"], rows[2]["winner"]]),
        json!([1, null])
    );
    let ended = rows[0]["ended"].as_str().unwrap();
    assert!(
        ended.len() == 20 && ended.ends_with('Z') && &ended[10..11] == "T",
        "{ended}"
    );
    assert_eq!(home.json("history", &[])[0]["id"], rows[0]["id"]);

    let oldest = home.json("history --page 2", &[]);
    assert_eq!(
        json!([oldest.len(), oldest[2]["ended"], oldest[2]["has_replay"]]),
        json!([3, null, false])
    );
    let replay = home.run(&format!("replay {}", oldest[2]["id"].as_str().unwrap()), "");
    assert!(replay.err.contains("moves are not kept"), "{}", replay.err);
    assert!(home.json("history --name Tim --game rps", &[]).is_empty());
    assert!(
        home.run("history --game chess", "")
            .err
            .contains("has no game")
    );
}

#[test]
fn a_match_is_replayed_by_the_start_of_its_id_unless_a_save_has_that_name() {
    let home = Home::new();
    duel(&home, "", "paper");
    let start = &newest_id(&home)[..8];
    assert!(
        home.run(&format!("replay {start}"), "")
            .out
            .contains("Bo won the round")
    );
    assert!(home.run(&format!("export {start} kept.json"), "").status == 0);
    assert!(
        home.run(&format!("export {start} kept.json"), "")
            .err
            .contains("Can't write")
    );
    assert_eq!(home.json("load kept.json", &[])[0]["winner"], 1);

    home.json("play calc --name Ada", &["6*7", &format!("!save {start}")]);
    assert!(home.run(&format!("replay {start}"), "").out.contains("42"));
}

#[test]
fn an_unfinished_match_has_no_replay_by_its_id() {
    let home = Home::new();
    home.json("play battleship --name Ada", &["random", "ready"]);
    let id: String = home.query("SELECT id FROM matches");
    assert!(
        home.run(&format!("replay {id}"), "")
            .err
            .contains("There is no save called")
    );
    assert!(
        home.run(&format!("export {id}"), "")
            .err
            .contains("No finished match")
    );
}

#[test]
fn moves_go_once_both_players_have_deleted_their_replay() {
    let home = Home::new();
    duel(&home, "", "paper");
    for (name, moves) in [("Ada", 2), ("Bo", 0)] {
        let said = home
            .run(&format!("history --name {name} --delete-replays"), "")
            .out;
        assert!(said.contains("Deleted 1 replay"), "{said}");
        assert_eq!(home.query::<u32>("SELECT count(*) FROM moves"), moves);
        let row = &home.json(&format!("history --name {name}"), &[])[0];
        assert_eq!(json!([row["has_replay"], row["winner"]]), json!([false, 1]));
    }
}

#[test]
fn two_players_see_their_score_before_and_after() {
    let home = Home::new();
    duel(&home, "", "scissors");
    let updates = home.json(DUEL, &["rock", "rock"]);
    assert_eq!(
        event(&updates[0], "score").unwrap()["text"],
        "Wins so far: Ada 1, Bo 0."
    );
    assert_eq!(
        event(&updates[2], "score").unwrap()["text"],
        "Wins so far: Ada 1, Bo 0, and 1 tie."
    );
    let rival = &home.json("player bo", &[])[0]["rivals"][0];
    assert_eq!(
        json!([rival["name"], rival["tally"]]),
        json!(["Ada", {"wins": 0, "ties": 1, "losses": 1}])
    );
}

#[test]
fn a_review_marks_the_move_that_lost_and_changes_nothing() {
    let home = Home::new();
    // Ada's third disc lets Bo's row of two become three, with both ends open.
    home.json(
        "play four-in-a-row --name Ada --name Bo",
        &["a", "d", "a", "e", "g", "c", "b", "f"],
    );
    let before = home.json("ratings", &[]);
    let steps = home.json(&format!("replay {} --review", newest_id(&home)), &[]);
    assert!(event(&steps[5], "mistake").unwrap()["loss"].as_f64() > Some(0.15));
    assert_eq!(event(&steps[5], "review").unwrap()["agrees"], false);
    assert_eq!(
        event(&steps[8], "review").unwrap()["text"],
        "Bo played f, as the hint would: it wins by force."
    );
    assert!(event(&steps[8], "mistake").is_none());
    assert_eq!(home.json("ratings", &[]), before);
    assert_eq!(home.json("history", &[])[0]["practice"], false);
}

#[test]
fn either_of_two_winning_moves_is_no_mistake_and_a_win_passed_up_is_a_whole_loss() {
    let home = Home::new();
    let mistakes = |columns: &str| {
        let lines: Vec<&str> = columns.split(' ').collect();
        home.json("play four-in-a-row --name Ada --name Bo", &lines);
        let steps = home.json(&format!("replay {} --review", newest_id(&home)), &[]);
        steps
            .iter()
            .map(|step| event(step, "mistake").cloned())
            .collect::<Vec<_>>()
    };
    // The hint names only one of two winning moves, so both are tried.
    for last in ["a", "e"] {
        assert_eq!(mistakes(&format!("b b c c d g {last}"))[7], None);
    }
    assert_eq!(
        mistakes("d c d c d g d")[6].as_ref().unwrap()["better"],
        "d"
    );
    let passed_up = mistakes("a b a b a b g b")[7].clone().unwrap();
    assert_eq!(
        json!([passed_up["loss"], passed_up["better"]]),
        json!([1.0, "a"])
    );
}

#[test]
fn a_review_knows_only_what_the_player_knew() {
    let home = Home::new();
    for (game, opening, line) in [
        ("battleship", &["random", "ready"][..], "a1"),
        ("hangman", &[], "q"),
    ] {
        let play = format!(
            "play {game} --name Ada --seed 4 {}",
            if game == "hangman" { "--length 6" } else { "" }
        );
        let hinted = home
            .json(&play, &[opening, &["!hint"]].concat())
            .pop()
            .unwrap();
        home.json(&play, &[opening, &[line, "!resign"]].concat());
        let steps = home.json(&format!("replay {} --review", newest_id(&home)), &[]);
        let mut remarks = steps.iter().filter_map(|step| event(step, "review"));
        let (remark, hint) = (
            remarks.next_back().unwrap(),
            event(&hinted, "hint").unwrap(),
        );
        assert_eq!(
            json!([remark["played"], remark["line"], remark["reason"]]),
            json!([line, hint["line"], hint["reason"]])
        );
    }
    home.json("play battleship --name Ada", &["random", "!save half"]);
    assert_refused(
        &home.json("replay half", &["review"])[1],
        "Only a finished match",
    );
}

fn profile(client: &mut Client, name: &str) -> Value {
    client.send(json!({"type": "profile", "name": name}));
    client.next("profile")["profile"].clone()
}

fn lose_at_battleship(player: &mut Client) -> String {
    player.ticket = arcade_store::secret();
    player.enter(json!({"kind": "play", "game": "battleship"}));
    let mut frame = Value::Null;
    for line in ["random", "ready", "!resign"] {
        player.send(json!({"type": "line", "line": line}));
        frame = std::iter::repeat_with(|| player.next("frame"))
            .find(|frame| frame["update"]["reply"] == true)
            .unwrap();
        assert_eq!(frame["scene"]["replay_link"].is_string(), line == "!resign");
    }
    frame["scene"]["replay_link"].as_str().unwrap().to_owned()
}

#[test]
fn a_link_replays_for_anyone_and_only_the_players_get_it() {
    let site = Site::new(|config| config.limits.max_replays = Some(2));
    let mut ada = site.sign_in("Ada", &Value::Null);
    let links = [(); 3].map(|()| lose_at_battleship(&mut ada));
    let ids = links
        .each_ref()
        .map(|link| link.rsplit('/').next().unwrap());

    let own = profile(&mut ada, "ada");
    assert_eq!(own["matches"][0]["id"], ids[2]);
    assert_eq!(
        json!([
            own["matches"][1]["has_replay"],
            own["matches"][2]["has_replay"]
        ]),
        json!([true, false])
    );
    assert_eq!(own["games"][0]["tally"]["losses"], 3);
    let seen = profile(&mut site.connect(), "Ada");
    assert_eq!(
        json!([seen["matches"][0]["id"], seen["games"]]),
        json!(["", own["games"]])
    );

    let shown = Home::new().json(
        &format!("join {}", links[2]),
        &["last", "first", "continue"],
    );
    assert!(
        shown[1]["view"]["waters"][1].to_string().contains("\"at\""),
        "{}",
        shown[1]
    );
    assert_refused(&shown[3], "Only your own match");
    let host = format!("Host: {}", site.host());
    let save = site.get(&format!("/m/{}/save.json", ids[2]), &host);
    assert!(
        save.contains("\"seed\": 0,") && save.contains("resigned"),
        "{save}"
    );
    assert!(
        site.get(&format!("/m/{}/save.json", ids[0]), &host)
            .contains("not kept")
    );
    assert!(
        site.get(&format!("/m/{}/save.json", &ids[2][..8]), &host)
            .contains("no such finished match")
    );

    ada.send(json!({"type": "forget", "id": ids[2]}));
    let left = ada.next("profile")["profile"]["matches"].clone();
    assert_eq!(
        json!([left[0]["has_replay"], left[1]["has_replay"]]),
        json!([false, true])
    );
}

#[test]
fn a_tournament_match_from_the_keyboard_has_a_link_too() {
    let site = Site::new(|_| {});
    let start = "play battleship --name Ada --tournament knockout --bots 1";
    site.home.json(start, &["!resign"]);
    let link = format!("{}/m/{}-).", site.server.local_url(), newest_id(&site.home));
    let shown = Home::new().json(&format!("join {link}"), &["last"]);
    assert_eq!(shown[1]["over"], true);
}

#[test]
fn only_the_last_endless_match_that_has_ended_keeps_its_moves() {
    let home = Home::new();
    for name in ["Ada", "Ada", "Bo", "Ada"] {
        let play = format!("play rps --name {name} --options rock,paper,scissors");
        home.json(&play, &["rock", "!resign"]);
    }
    assert_eq!(
        home.query::<u32>("SELECT count(DISTINCT match) FROM moves"),
        2
    );
}

#[test]
fn a_match_that_both_lost_is_nobodys_win() {
    let home = Home::new();
    duel(&home, "", "scissors");
    let both_ran_out_of_time = "UPDATE rivals SET losses = losses + 1";
    home.database().execute(both_ran_out_of_time, []).unwrap();
    assert_eq!(
        event(&home.json(DUEL, &[])[0], "score").unwrap()["text"],
        "Wins so far: Ada 1, Bo 0."
    );
}

#[test]
fn a_friend_stays_on_the_page_after_many_newer_opponents() {
    let home = Home::new();
    duel(&home, "", "scissors");
    for number in 0..13 {
        home.json(
            &format!("play xtreme --name Ada --name Guest{number}x"),
            &["!resign"],
        );
    }
    assert_eq!(home.json("player Ada", &[])[0]["rivals"][13]["name"], "Bo");
}

#[test]
fn a_shared_replay_shows_a_stranger_the_players_points() {
    let site = Site::new(|_| {});
    site.home.json("play xtreme --name Tim", &["!resign"]);
    let mut stranger = site.connect();
    stranger.enter(json!({"kind": "replay", "id": newest_id(&site.home)}));
    assert_eq!(stranger.next("frame")["scene"]["players"][0]["rating"], 350);
}
