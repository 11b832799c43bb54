//! Absent opponents, rematches and the lobby.

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::home::{assert_refused, event};
use crate::site::{Client, Site, play};

fn seek(site: &Site, name: &str) -> Client {
    site.player(
        name,
        json!({"kind": "play", "game": "xtreme", "flags": ["--turns=1"], "vs": "human"}),
    )
}

/// Ada takes Bo's scissors, and wins.
fn finish(pair: &mut [Client; 2]) {
    pair[0].play("rock");
    pair[1].play("scissors");
    pair[0].hear("over");
}

fn has_fresh_hands(client: &mut Client) -> bool {
    let hands = client.hear("match")["view"]["hands"].clone();
    hands[0] == hands[1]
}

#[test]
fn the_win_can_be_claimed_after_the_countdown_and_the_loser_is_told_once() {
    for (claim_after, has_moved) in [(600, true), (0, true), (0, false)] {
        let site = Site::new(|config| config.limits.claim_after = claim_after);
        let [mut ada, mut bo] = site.strangers(["Ada", "Bo"], play("xtreme", &[]));
        assert_refused(&ada.play("!claim"), "nothing to claim");
        if has_moved {
            ada.play("rock");
            bo.play("rock");
        }
        let Client { key, .. } = { bo };
        let label = if has_moved {
            "Claim the win"
        } else {
            "Call the match off"
        };
        assert_eq!(ada.decision("Bo is away."), [label]);
        let end = ada.play("!claim");
        if claim_after > 0 {
            assert_refused(&end, "s to come back");
            continue;
        }
        assert_eq!(
            (&end["over"], end["outcome"] == "won"),
            (&json!(true), has_moved)
        );
        let told = [(); 2].map(|()| {
            let mut bo = site.sign_in("Bo", &key);
            bo.send(json!({"type": "rooms"}));
            bo.next("rooms");
            json!(bo.wire)
                .to_string()
                .contains("While you were away, you lost at rpsXtreme against Ada.")
        });
        assert_eq!(told, [has_moved, false]);
    }
}

#[test]
fn a_client_with_a_pulse_is_away_while_it_is_silent() {
    let site = Site::new(|_| {});
    let mut ada = site.player(
        "Ada",
        json!({"kind": "play", "game": "xtreme", "vs": "friend"}),
    );
    let mut bo = site.connect_at("/ws?pulse");
    bo.send(json!({"type": "hello", "name": "Bo"}));
    bo.next("welcome");
    bo.enter(ada.next("frame")["back"].clone());
    ada.hear("away");
    bo.next("pulse");
    assert!(bo.play("rock")["error"].is_null());
    ada.hear("back");
}

#[test]
fn friends_are_told_how_an_offer_stands() {
    let site = Site::new(|_| {});
    let (mut pair, _) = site.friends(["Ada", "Bo"], play("xtreme", &["--turns=1"]));
    finish(&mut pair);
    let [mut ada, mut bo] = pair;
    assert_refused(&bo.play("!decline"), "No rematch is on offer.");
    ada.play("!again");
    assert_eq!(bo.decision("Ada offers a rematch."), ["Accept", "Decline"]);
    ada.play("!decline");
    bo.decision("Ada has withdrawn");
    bo.play("!again");
    bo.send(json!({"type": "leave"}));
    ada.hear("left");
    ada.send(json!({"type": "line", "line": "!again"}));
    assert!(!has_fresh_hands(&mut ada));
}

#[test]
fn hands_carry_between_the_same_two_strangers_and_to_no_other() {
    for answer in ["!again", "!decline", "!exit"] {
        let site = Site::new(|_| {});
        let mut pair = ["Ada", "Bo"].map(|name| seek(&site, name));
        for client in &mut pair {
            client.hear("match");
        }
        finish(&mut pair);
        let _cy = seek(&site, "Cy").next("frame");
        let mut di = seek(&site, "Di");
        di.next("frame");
        pair[0].play("!again");
        pair[1].play(answer);
        assert_eq!(has_fresh_hands(&mut pair[0]), answer != "!again");
        let told = json!(pair[0].wire).to_string();
        assert_eq!(
            told.contains("so you wait for another opponent"),
            answer != "!again"
        );
    }
}

#[test]
fn the_lobby_lists_strangers_and_no_private_room() {
    let site = Site::new(|_| {});
    let _friends = site.friends(["Eve", "Fay"], play("xtreme", &[]));
    let mut waiting = [
        site.player(
            "Gus",
            json!({"kind": "play", "game": "xtreme", "vs": "friend"}),
        ),
        seek(&site, "Ada"),
    ];
    for client in &mut waiting {
        client.next("frame");
    }
    let mut bo = site.sign_in("Bo", &Value::Null);
    let lobby_with = |client: &mut Client, list: &str| loop {
        client.send(json!({"type": "lobby"}));
        let lobby = client.next("lobby");
        if !lobby[list][0].is_null() {
            break lobby;
        }
    };
    let lobby = lobby_with(&mut bo, "waiting");
    let id = &lobby["waiting"][0]["id"];
    let mut posting =
        json!({"id": id, "game": "xtreme", "title": "Ada", "remark": "turns 1, 60 s a move"});
    assert_eq!(
        (&lobby["waiting"], &lobby["matches"]),
        (&json!([posting]), &json!([]))
    );
    bo.enter(json!({"kind": "room", "id": id}));
    assert!(event(&bo.hear("match"), "match").is_some());
    posting["title"] = json!("Ada vs Bo");
    let lobby = lobby_with(&mut site.connect(), "matches");
    assert_eq!(
        (&lobby["waiting"], &lobby["matches"]),
        (&json!([]), &json!([posting]))
    );
}

#[test]
fn a_close_is_answered() {
    let site = Site::new(|_| {});
    let mut client = site.connect();
    client.socket.close(None).unwrap();
    assert!(matches!(client.socket.read(), Ok(Message::Close(_))));
    assert!(matches!(client.socket.read(), Err(Error::ConnectionClosed)));
}
