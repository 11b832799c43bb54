//! Matches between friends wait for them, over days and restarts.

use std::time::Duration;

use serde_json::{Value, json};

use crate::bench::Bench;
use crate::home::{Home, assert_refused, event};
use crate::site::{Site, play};

const HOUR: Duration = Duration::from_secs(3600);

fn invitation(name: &str, clock: Option<u32>) -> Value {
    json!({"kind": "play", "game": "four-in-a-row", "invite": [name], "clock": clock})
}

/// Ada and Bo have each made a move, and have left. Gives the wish that leads back.
fn left_after_two_moves(bench: &mut Bench, clock: Option<u32>) -> Value {
    bench.sign_in("Bo");
    let ada = bench.join("Ada", invitation("bo", clock));
    let room = bench.frame(ada)["back"].clone();
    let bo = bench.join("Bo", room.clone());
    for (player, line) in [(ada, "d"), (bo, "c")] {
        assert!(bench.type_line(player, line));
        bench.send(player, json!({"type": "leave"}));
    }
    room
}

fn waits(bench: &mut Bench) -> [Value; 2] {
    ["Ada", "Bo"].map(|name| bench.rooms_of(name)[0]["waits"].clone())
}

#[test]
fn a_match_without_a_clock_leaves_memory_and_waits_for_good() {
    let mut bench = Bench::new();
    let room = left_after_two_moves(&mut bench, None);
    bench.pass(24 * 30 * HOUR);
    assert_eq!(bench.hub.population(), 0);
    bench.restart(HOUR);
    assert_eq!(bench.hub.population(), 0);
    assert_eq!(waits(&mut bench), ["turn", "opponent"]);

    let ada = bench.join("Ada", room);
    assert!(bench.type_line(ada, "e"));
    assert_refused(&bench.reply(ada, "!claim"), "nothing to claim");
    assert_eq!(waits(&mut bench), ["opponent", "turn"]);

    assert_refused(&bench.reply(ada, "!cancel"), "for a week");
    bench.pass(24 * 7 * HOUR);
    let end = bench.reply(ada, "!cancel");
    assert_eq!(json!([end["over"], end["winner"]]), json!([true, null]));
}

#[test]
fn a_long_clock_runs_while_nobody_is_there_and_not_while_the_server_is_down() {
    let mut bench = Bench::new();
    let room = left_after_two_moves(&mut bench, Some(3 * 86_400));
    bench.pass(48 * HOUR);
    bench.restart(1000 * HOUR);
    assert_eq!(bench.rooms_of("Ada")[0]["time_left"], "24 hours");
    bench.pass(23 * HOUR);
    assert_eq!(waits(&mut bench), ["turn", "opponent"]);

    bench.pass(2 * HOUR);
    assert_eq!(waits(&mut bench), ["result", "result"]);
    assert_eq!(bench.hub.population(), 0);
    for (name, outcome) in [("Ada", "lost"), ("Bo", "won")] {
        let player = bench.join(name, room.clone());
        assert_eq!(bench.frame(player)["update"]["outcome"], outcome);
        bench.send(player, json!({"type": "leave"}));
        assert_eq!(bench.rooms_of(name), json!([]));
    }
    assert_eq!(bench.home.query::<i64>("SELECT count(*) FROM rooms"), 0);
}

#[test]
fn offers_wait_too_and_a_rematch_changes_sides() {
    let mut bench = Bench::new();
    let room = left_after_two_moves(&mut bench, None);
    let mut visit = |name, line| {
        let player = bench.join(name, room.clone());
        bench.reply(player, line);
        let update = bench.frame(player)["update"].clone();
        bench.send(player, json!({"type": "leave"}));
        bench.restart(HOUR);
        update
    };
    assert_eq!(visit("Bo", "!takeback")["your_turn"], false);
    assert_eq!(visit("Ada", "!takeback")["your_turn"], false);
    visit("Ada", "!draw");
    // A move declines it, so Bo's line is an offer of his own.
    visit("Bo", "a");
    assert_eq!(visit("Bo", "!draw")["over"], false);
    assert_eq!(visit("Ada", "!draw")["outcome"], "tied");
    visit("Ada", "!again");
    let rematch = visit("Bo", "!again");
    assert_eq!(
        json!([rematch["seat"], rematch["your_turn"]]),
        json!([0, true])
    );
    assert_eq!(waits(&mut bench), ["opponent", "turn"]);
}

#[test]
fn an_invitation_is_for_one_known_player_who_may_decline() {
    let mut bench = Bench::new();
    bench.sign_in("Bo");
    for (name, cause) in [
        ("Nobody", "Nobody here is called"),
        ("ADA", "invite yourself"),
    ] {
        let ada = bench.join("Ada", invitation(name, None));
        assert!(bench.told[ada].contains(cause));
    }
    let ids = [(); 2].map(|()| {
        let ada = bench.join("Ada", invitation("Bo", None));
        let id = bench.frame(ada)["back"]["id"].clone();
        bench.send(ada, json!({"type": "leave"}));
        id
    });
    assert_ne!(ids[0], ids[1]);
    assert_eq!(waits(&mut bench), ["guest", "invitation"]);

    let cy = bench.join("Cy", json!({"kind": "room", "id": ids[0]}));
    assert_refused(&bench.reply(cy, "!decline"), "You are watching.");
    let ada = bench.sign_in("Ada");
    for (id, line) in ids.iter().zip(["!decline", "!enter"]) {
        let bo = bench.join("Bo", json!({"kind": "visit", "id": id}));
        assert!(bench.reply(bo, line)["error"].is_null());
    }
    assert!(bench.told[ada].contains("Bo has declined the invitation"));
    assert_eq!(bench.rooms_of("Ada").as_array().unwrap().len(), 1);
    assert_eq!(waits(&mut bench), ["turn", "opponent"]);
}

#[test]
fn no_move_is_taken_back_where_that_could_tell_something() {
    let site = Site::new(|_| {});
    for (names, game) in [(["Ada", "Bo"], "xtreme"), (["Cy", "Di"], "battleship")] {
        let ([mut first, _second], _) = site.friends(names, play(game, &[]));
        first.play(if game == "xtreme" { "rock" } else { "random" });
        assert_refused(&first.play("!takeback"), "without secrets or chance");
    }
}

#[test]
fn two_at_one_keyboard_agree_on_a_tie_and_change_sides() {
    let lines = ["d", "!draw", "!draw", "!again", "!resign"];
    let home = Home::new();
    let updates = home.json("play four-in-a-row --name Ada --name Bo", &lines);
    assert_eq!(
        json!([updates[2]["over"], updates[3]["outcome"]]),
        json!([false, "tied"])
    );
    let history = home.json("history", &[]);
    assert_eq!(
        json!([history[0]["players"], history[0]["winner"]]),
        json!([["Bo", "Ada"], 1])
    );
    assert_eq!(history[1]["verdicts"], json!(["tied", "tied"]));
}

#[test]
fn a_tournament_pauses_while_most_are_away_and_a_removed_entrant_comes_last() {
    let mut bench = Bench::new();
    let wish = json!({"kind": "play", "game": "xtreme", "flags": ["--turns=1"], "tournament": "round-robin", "clock": 5});
    let ada = bench.join("Ada", wish);
    let link = bench.frame(ada)["back"].clone();
    let others = ["Bo", "Cy", "Di"].map(|name| bench.join(name, link.clone()));
    for other in others {
        bench.send(other, json!({"type": "leave"}));
    }
    bench.reply(ada, "!start");
    bench.pass(HOUR);
    assert_eq!(bench.home.query::<i64>("SELECT count(*) FROM matches"), 0);
    assert!(bench.told[ada].contains("more than half of its players are away"));

    assert!(bench.reply(ada, "!resume")["error"].is_null());
    bench.pass(Duration::from_secs(1));
    bench.reply(ada, "rock");
    bench.pass(Duration::from_secs(6));
    bench.reply(ada, "!remove Ada");
    bench.pass(Duration::from_secs(60));
    let listed = bench.home.json("tournaments", &[]).remove(0);
    assert!(
        listed["final"] == true && listed["champion"] != "Ada",
        "{listed}"
    );
}

#[test]
fn matches_lists_a_players_own_and_claims_no_mistyped_name() {
    let (site, device) = (Site::new(|_| {}), Home::new());
    let url = site.server.local_url();
    device.json(&format!("join {url} xtreme --name Bo"), &[]);
    site.player("Ada", invitation("Bo", None)).next("frame");
    let row = device
        .json(&format!("matches {url} --name bo"), &[])
        .remove(0);
    assert_eq!(
        json!([row["players"], row["waits"]]),
        json!([["Ada", "Bo"], "invitation"])
    );
    let link = row["link"].as_str().unwrap();
    assert_eq!(
        device.json(&format!("join {link} --name Bo"), &[])[0]["seat"],
        1
    );

    assert_eq!(
        device.run(&format!("matches {url} --name Boo"), "").status,
        1
    );
    assert!(!site.home.read("rating.txt").contains("Boo"));
}

#[test]
fn a_league_runs_on_its_clock_alone_while_nobody_is_there() {
    let mut bench = Bench::new();
    let wish = json!({"kind": "play", "game": "four-in-a-row", "tournament": "round-robin", "clock": 86_400, "title": "Winter"});
    let ada = bench.join("Ada", wish);
    let link = bench.frame(ada)["back"].clone();
    for name in ["Bo", "Cy", "Di"] {
        let other = bench.join(name, link.clone());
        bench.send(other, json!({"type": "leave"}));
    }
    bench.reply(ada, "!start");
    bench.send(ada, json!({"type": "leave"}));
    bench.pass(20 * HOUR);
    bench.restart(1000 * HOUR);
    bench.pass(HOUR);
    let rooms = ["Ada", "Bo", "Cy", "Di"].map(|name| (name, bench.rooms_of(name)[0].clone()));
    assert!(rooms.iter().all(|(_, room)| room["time_left"] == "3 hours"));

    let (name, room) = rooms
        .iter()
        .find(|(_, room)| room["your_turn"] == true)
        .unwrap();
    let player = bench.join(name, json!({"kind": "visit", "id": room["id"]}));
    assert_refused(&bench.reply(player, "!takeback"), "Only friends");
    assert!(bench.reply(player, "d")["error"].is_null());
    let status = bench.frame(player)["scene"]["screen"]["status"].to_string();
    assert!(status.contains("Round 1 of 3"), "{status}");
    bench.send(player, json!({"type": "leave"}));
    let ended = |bench: &Bench| {
        bench
            .home
            .query::<i64>("SELECT count(finished) FROM matches")
    };
    bench.pass(4 * HOUR);
    assert_eq!(ended(&bench), 1);
    for _ in 0..12 {
        bench.pass(12 * HOUR);
    }
    assert_eq!(ended(&bench), 6);
    let history = bench.home.json("history", &[]);
    assert!(history.iter().all(|row| row["tournament"] == "Winter"));
    assert_eq!(bench.home.json("tournaments", &[])[0]["final"], true);
}

#[test]
fn strangers_with_a_long_clock_come_and_go_as_friends_do() {
    let mut bench = Bench::new();
    let wish = json!({"kind": "play", "game": "four-in-a-row", "vs": "human", "clock": 3 * 86_400});
    for player in ["Ada", "Bo"].map(|name| bench.join(name, wish.clone())) {
        bench.type_line(player, "d");
        bench.send(player, json!({"type": "leave"}));
    }
    bench.pass(48 * HOUR);
    assert_eq!(waits(&mut bench), ["turn", "opponent"]);
}

#[test]
fn a_device_that_comes_back_leaves_the_seat_to_the_one_in_use() {
    let mut bench = Bench::new();
    let room = left_after_two_moves(&mut bench, None);
    let laptop = bench.join("Ada", room.clone());
    let phone = bench.sign_in("Ada");
    let again =
        json!({"type": "enter", "ticket": "one that is forgotten", "seen": 7, "wish": room});
    bench.send(phone, again.clone());
    assert!(bench.told[phone].contains("opened elsewhere"));
    assert!(bench.reply(laptop, "e")["error"].is_null());
    bench.send(laptop, json!({"type": "leave"}));
    bench.send(phone, again);
    assert_eq!(bench.frame(phone)["update"]["seat"], 0);
}

#[test]
fn an_agreed_tie_counts_in_a_tournament_at_one_keyboard() {
    let start = "play four-in-a-row --tournament round-robin --name Ada --name Bo";
    let last = Home::new().json(start, &["!draw", "!draw"]).pop().unwrap();
    assert_eq!(event(&last, "standings").unwrap()["rows"][0]["ties"], 1);
}
