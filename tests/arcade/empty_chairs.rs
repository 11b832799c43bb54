//! Nobody earns from an opponent who isn't there.

use serde_json::{Value, json};

use crate::site::{Client, Site, play};

const UNPAID: &str = "Tim 350\nJane 200\nAda 0\nBo 0\n";

fn timed(game: &str) -> Value {
    json!({"kind": "play", "game": game, "clock": 1})
}

/// The winner and the player's outcome, as told, and how the database says that it ended.
fn end(site: &Site, client: &mut Client) -> Value {
    let update = client.hear("over");
    assert_eq!(
        (&update["over"], &update["your_turn"]),
        (&json!(true), &json!(false))
    );
    let ending: String = site
        .home
        .query("SELECT ending FROM matches ORDER BY finished LIMIT 1");
    json!([update["winner"], update["outcome"], ending])
}

#[test]
fn where_both_run_out_of_time_both_lose() {
    let site = Site::new(|_| {});
    let (mut pair, _) = site.friends(["Ada", "Bo"], timed("xtreme"));
    for client in &mut pair {
        client.send(json!({"type": "line", "line": "rock"}));
    }
    for client in &mut pair {
        assert_eq!(end(&site, client), json!([null, "lost", "abandoned"]));
    }
    assert_eq!(site.home.read("rating.txt"), UNPAID);

    let last = pair[0].wire.last().unwrap();
    let link = last["scene"]["replay_link"].as_str().unwrap();
    let replay = crate::home::Home::new().json(&format!("join {link}"), &["review"]);
    assert!(replay[1]["error"].is_null(), "{}", replay[1]);
}

#[test]
fn leaving_or_timing_out_before_a_first_move_calls_the_match_off() {
    for (wish, line, leaves) in [
        (play("battleship", &[]), "random", true),
        (timed("xtreme"), "rock", false),
    ] {
        let site = Site::new(|_| {});
        let [mut ada, mut bo] = site.strangers(["Ada", "Bo"], wish);
        ada.play(line);
        if leaves {
            bo.send(json!({"type": "leave"}));
        }
        assert_eq!(end(&site, &mut ada), json!([null, null, "called off"]));
        assert_eq!(site.home.read("rating.txt"), UNPAID);
        assert!(!site.home.run("ratings", "").out.contains("0L"));
        crate::home::assert_refused(&ada.play("!resign"), "The match is over.");
    }
}

#[test]
fn resigning_concedes_at_any_time_and_leaving_does_after_a_move() {
    for (line, ending) in [("!resign", "resigned"), ("random", "forfeited")] {
        let site = Site::new(|_| {});
        let [mut ada, mut bo] = site.strangers(["Ada", "Bo"], play("battleship", &[]));
        bo.play(line);
        bo.send(json!({"type": "leave"}));
        assert_eq!(end(&site, &mut ada), json!([0, "won", ending]));
        assert!(site.home.read("rating.txt").contains("Ada 1000\n"));
    }
}

#[test]
fn a_final_that_both_miss_pays_nobody() {
    let site = Site::new(|_| {});
    let wish = json!({"kind": "play", "game": "battleship", "tournament": "knockout", "clock": 1, "no_play": true});
    let mut boss = site.player("Boss", wish);
    let link = boss.next("frame")["back"].clone();
    let mut dozing = ["Ada", "Bo"].map(|name| site.player(name, link.clone()));
    for entrant in &mut dozing {
        entrant.next("frame");
    }
    boss.play("!start");
    let end = boss.until(|frame| frame["update"]["over"] == true);
    let standings = crate::home::event(&end["update"], "standings").unwrap();
    assert_eq!(
        json!([
            standings["champion"],
            standings["rows"][0]["losses"],
            standings["rows"][1]["losses"]
        ]),
        json!([null, 1, 1])
    );
    assert!(site.home.read("rating.txt").ends_with("Ada 0\nBo 0\n"));
}
