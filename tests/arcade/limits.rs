//! What a server refuses.

use std::io::Read;

use arcade_store::secret;
use serde_json::{Value, json};

use crate::home::assert_refused;
use crate::site::{Site, play};

#[test]
fn names_saves_files_and_seeds_are_out_of_a_strangers_reach() {
    let site = Site::new(|config| (config.limits.max_names, config.limits.max_saves) = (2, 1));
    site.home
        .json("play battleship --name Tim", &["random", "!save tims"]);
    let mut ada = site.player("Ada", play("battleship", &[]));
    assert!(ada.play("!save one")["error"].is_null());
    assert_refused(&ada.play("!save two"), "may keep 1 saves");
    assert_refused(&ada.play("!save tims"), "another player's");
    for (wish, cause) in [
        (json!({"kind": "load", "save": "tims"}), "no save"),
        (json!({"kind": "load", "save": "../rating.txt"}), "no save"),
        (
            play("hangman", &["--dictionary=rating.txt", "--length=3"]),
            "can't be read",
        ),
        (play("xtreme", &["--seed=1"]), "--seed"),
    ] {
        ada.ticket = secret();
        ada.enter(wish);
        ada.is_told(cause);
    }
    ada.send(json!({"type": "delete", "save": "tims"}));
    ada.is_told("no save");
    site.sign_in("Bo", &Value::Null);
    for (name, cause) in [
        ("tim", "taken"),
        ("ADA", "taken"),
        ("Cy", "2 names"),
        ("\u{1b}[2J", "control"),
    ] {
        let mut stranger = site.connect();
        stranger.send(json!({"type": "hello", "name": name, "key": "guess"}));
        stranger.is_told(cause);
    }
    let mut tim = site.sign_in("Tim", &json!(site.server.owner_key()));
    tim.enter(json!({"kind": "load", "save": "tims"}));
    assert!(tim.play("ready")["error"].is_null());
    assert!(
        tim.wire
            .iter()
            .all(|message| !message.to_string().contains("\"seed\""))
    );
}

#[test]
fn a_foreign_host_or_origin_is_refused_unless_it_is_allowed() {
    let site = Site::new(|config| config.origins.push("https://Arcade.example/".into()));
    let own = format!("Host: {}", site.host());
    for (headers, status) in [
        (own.clone(), "200"),
        (format!("{own}\r\nOrigin: http://{}", site.host()), "200"),
        (
            "Host: arcade.example\r\nOrigin: https://arcade.example".into(),
            "200",
        ),
        ("Host: other.example".into(), "403"),
        (format!("{own}\r\nOrigin: http://other.example"), "403"),
        (format!("{own}\r\nOrigin: null"), "403"),
    ] {
        assert!(
            site.get("/", &headers)
                .starts_with(&format!("HTTP/1.1 {status}")),
            "{headers}"
        );
    }
    assert!(site.get("/ws", "Host: other.example").contains("--origin"));
}

#[test]
fn connections_rooms_and_tournaments_are_limited() {
    for (most, per_address, cause) in [(1, 9, "in all"), (9, 1, "one address")] {
        let site = Site::new(|it| {
            it.limits.max_connections = most;
            it.limits.max_per_address = per_address;
        });
        let _first = site.connect();
        assert!(site.get("/", "Host: localhost").contains(cause));
    }
    let site = Site::new(|it| {
        it.limits.max_rooms = 2;
        it.limits.max_tournaments = 1;
        it.limits.max_lines = 1;
    });
    let tournament = json!({"kind": "play", "game": "xtreme", "tournament": "knockout"});
    let mut ada = site.player("Ada", tournament.clone());
    ada.hear("room");
    let mut again = site.sign_in("Ada", &ada.key);
    again.enter(tournament);
    again.is_told("1 tournaments");
    let mut bo = site.player("Bo", play("xtreme", &[]));
    bo.play("!show");
    site.player("Cy", play("xtreme", &[])).is_told("2 rooms");
    bo.send(json!({"type": "line", "line": "!show"}));
    bo.is_told("at most 1 lines");
}

#[test]
fn long_fast_silent_and_garbled_clients_are_told_and_the_server_goes_on() {
    let site = Site::new(|config| {
        let limits = &mut config.limits;
        (
            limits.max_message,
            limits.max_rate,
            limits.max_burst,
            limits.max_silence,
        ) = (1, 20, 2, 1);
    });
    let mut client = site.connect();
    client.send(json!("x".repeat(2000)));
    client.is_told("1 KiB");

    let mut client = site.connect();
    for _ in 0..9 {
        client.send(json!({"type": "leave"}));
    }
    client.is_told("20 messages a second");
    client.send(json!([1, 2]));
    client.is_told("not a message");

    // Reading beneath the WebSocket leaves its pings unanswered.
    let mut bytes = Vec::new();
    site.connect()
        .socket
        .get_mut()
        .read_to_end(&mut bytes)
        .unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("Nothing has come from you"));
    assert_eq!(
        site.stream().read(&mut [0]).unwrap(),
        0,
        "a connection that never asks is closed"
    );
}

#[test]
fn a_client_that_does_not_read_is_dropped() {
    let site = Site::new(|config| config.limits.max_unsent = 512);
    let ([mut ada, mut bo], _) =
        site.friends(["Ada", "Bo"], play("battleship", &["--size=256x256"]));
    // Each move sends Bo a large frame. Once Ada is through, those are more than any socket holds.
    for _ in 0..160 {
        ada.play("place patrol a1");
    }
    bo.is_told("512 KiB unread");
}
