//! What each client of a server receives.

use arcade_server::{Config, Server};
use arcade_store::{Store, secret};
use serde_json::{Value, json};

use crate::home::event;
use crate::site::{Client, Site, play};

#[test]
fn what_an_opponent_and_a_spectator_receive_never_depends_on_a_secret() {
    for (game, secrets) in [
        (play("xtreme", &[]), [["rock", "!show"], ["paper", "!show"]]),
        (
            play("battleship", &["--fleet=Boat:2"]),
            [["place boat a1 h", "ready"], ["place boat e5 v", "ready"]],
        ),
    ] {
        let received = secrets.map(|lines| {
            let site = Site::new(|_| {});
            let ([mut first, second], room) = site.friends(["Ada", "Bo"], game.clone());
            let mut watcher = site.player("Cy", room.clone());
            assert!(watcher.play("rock")["error"].is_string());
            for line in lines {
                assert!(first.play(line)["error"].is_null());
            }
            [second, watcher].map(|mut client| {
                client.play("!show");
                let frames = client
                    .wire
                    .iter()
                    .filter(|message| message["type"] == "frame");
                json!(frames.collect::<Vec<_>>())
                    .to_string()
                    .replace(room["id"].as_str().unwrap(), "")
                    .replace(&site.host(), "")
            })
        });
        assert_eq!(received[0], received[1]);
    }
}

#[test]
fn a_returning_player_gets_the_seat_and_the_missed_news_and_no_line_is_played_twice() {
    let site = Site::new(|_| {});
    let ([mut ada, mut bo], room) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let (throw, seen) = (
        json!({"type": "line", "line": "rock", "number": 1}),
        ada.wire.last().unwrap()["number"].clone(),
    );
    ada.send(throw.clone());
    ada.next("frame");
    let Client { ticket, key, .. } = { ada };
    bo.hear("away");
    bo.play("rock");

    let mut thief = site.sign_in("Eve", &Value::Null);
    let resume = json!({"type": "enter", "ticket": ticket, "seen": seen, "wish": room});
    thief.send(resume.clone());
    thief.is_told("another player's");
    let mut ada = site.sign_in("ada", &key);
    ada.send(resume);
    ada.send(throw);
    assert_eq!(ada.next("frame")["update"]["reply"], true);
    ada.hear("turn");
    assert!(ada.play("!show")["your_turn"] == true && bo.hear("back")["your_turn"] == true);
}

#[test]
fn strangers_are_paired_by_their_options_and_the_clock_forfeits() {
    let site = Site::new(|_| {});
    let wish = |flags: &[&str]| {
        json!({
            "kind": "play", "game": "xtreme", "flags": flags, "vs": "human", "clock": 1,
        })
    };
    let mut other = site.player("Cy", wish(&["--nuke"]));
    other.next("frame");
    let [mut ada, mut bo] = [("Ada", &[][..]), ("Bo", &["--turns=5"])]
        .map(|(name, flags)| site.player(name, wish(flags)));
    ada.hear("match");
    assert!(ada.play("!undo")["error"].is_string());
    ada.play("rock");
    assert_eq!(
        (
            &bo.hear("forfeited")["outcome"],
            &ada.hear("result")["rating"]
        ),
        (&json!("lost"), &json!(10))
    );
    assert!(site.home.read("rating.txt").contains("Ada 10\n"));
    assert_eq!(other.play("bot")["your_turn"], true);
}

#[test]
fn a_tournaments_bot_waits_for_a_slow_person() {
    let site = Site::new(|_| {});
    let mut ada = site.player(
        "Ada",
        json!({"kind": "play", "game": "xtreme", "tournament": "knockout", "bots": 1, "clock": 1}),
    );
    ada.play("!start");
    assert_eq!(ada.hear("forfeited")["outcome"], "lost");
}

#[test]
fn a_match_of_a_thousand_turns_is_played_in_bursts() {
    let site = Site::new(|config| config.limits.max_rate = 100_000);
    let (mut pair, _) = site.friends(["Ada", "Bo"], play("xtreme", &["--turns=1000"]));
    let ends = (0..1000).map(|_| pair.each_mut().map(|client| client.play("rock")));
    assert_eq!(ends.last().unwrap()[1]["rating"], 1002);
    let mut solo = site.player("Cy", play("xtreme", &[]));
    for _ in 0..200 {
        solo.send(json!({"type": "line", "line": "!rating"}));
    }
    for _ in 0..200 {
        solo.hear("rating");
    }
}

#[test]
fn a_device_that_missed_its_welcome_still_has_its_name_and_a_folder_has_one_server() {
    let (site, key) = (Site::new(|_| {}), json!(secret()));
    assert_eq!(
        [(); 2].map(|()| site.sign_in("Ada", &key).key),
        [key, Value::Null]
    );
    let second = Server::start(
        Vec::new(),
        Store::new(site.home.path("")),
        Config::default(),
    );
    assert!(second.err().unwrap().to_string().contains("already"));
}

#[test]
fn a_panic_ends_one_match_and_a_failed_write_none() {
    let site = Site::new(|_| {});
    let (mut sound, _) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let ([first, _second], _) = site.friends(["Cy", "Di"], play("faulty", &[]));
    for mut client in [first, site.player("Eve", play("faulty", &[]))] {
        client.send(json!({"type": "line", "line": "anything"}));
        client.is_told("fault");
    }
    site.home.write("results.jsonl/obstacle", "");
    assert!(event(&sound[1].play("!resign"), "warning").is_some());
    std::fs::remove_dir_all(site.home.path("results.jsonl")).unwrap();
    drop(site.server);
    assert!(site.home.read("rating.txt").contains("Ada 10\n"));
}
