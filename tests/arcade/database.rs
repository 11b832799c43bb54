//! `arcade.db`: its formats, its faults, and who may read it.

use std::{fs, thread};

use serde_json::json;

use crate::home::{Home, event};
use crate::process::Process;
use crate::site::Site;

const ONE_TURN: &str = "play xtreme --name Tim --name Jane --turns 1";
const RESULT: &str = r#"{"id":"ID","game":"rps","players":[{"name":"tim"}],"verdicts":["won"],"points":[5],"practice":false}"#;

fn old_results(count: usize) -> String {
    (0..count)
        .map(|id| RESULT.replace("ID", &id.to_string()) + "\n")
        .collect()
}

#[test]
fn release_1s_files_are_imported_once_beside_other_processes_and_left_alone() {
    let (home, results) = (Home::new(), old_results(3000) + "{\"id\":\"torn");
    home.write("results.jsonl", &results);
    home.write("server/id.txt", "0123abcd\n");
    // A kill in an earlier import has left this.
    home.write(".arcade.db.tmp", "half a database");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(home.json("ratings", &[])[0]["games"]["rps"]["wins"], 3000));
        }
    });
    assert_eq!(home.read("results.jsonl"), results);
    let store = arcade_store::Store::new(home.path(""));
    assert_eq!(store.server().id().unwrap(), "0123abcd");
    let row = &home.json("history", &[])[0];
    assert_eq!(
        json!([
            row["id"],
            row["game"],
            row["players"],
            row["verdicts"],
            row["practice"]
        ]),
        json!(["2999", "rps", ["tim"], ["won"], false])
    );
}

#[test]
fn a_result_that_release_1_never_paid_is_not_imported() {
    let home = Home::new();
    home.write("results.jsonl", old_results(3));
    home.write(
        &format!(".rating-{}.tmp", old_results(2).len()),
        "Tim 355\n",
    );
    assert_eq!(home.json("ratings", &[])[0]["games"]["rps"]["wins"], 2);
}

/// This file must never be made again: it stands for what servers have stored.
#[test]
fn a_database_of_format_1_opens_whole() {
    const KEY: &str = "--key example-key-of-ada-for-the-tests";
    let (home, device) = (Home::new(), Home::new());
    home.write("arcade.db", include_bytes!("../database-1/arcade.db"));
    home.write("rating.txt", include_str!("../database-1/rating.txt"));
    let rows = home.json("ratings", &[]);
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    assert_eq!(row("Eve")["skill"]["rps"]["rating"], 1662.3);
    let profile = &home.json("player Eve", &[])[0];
    assert_eq!(profile["rivals"][0]["name"], "Fay");
    let replay = format!("replay {}", profile["matches"][1]["id"].as_str().unwrap());
    assert!(home.run(&replay, "").out.contains("Eve won the round"));
    let leader = row("Ada");
    assert_eq!(
        json!([
            leader["name"],
            leader["rating"],
            leader["games"]["xtreme"]["wins"]
        ]),
        json!(["Ada", 12, 1])
    );
    let name = home.json("saves", &[])[0]["name"].clone();
    let solo = &home.json(&format!("load {}", name.as_str().unwrap()), &[])[0];
    assert_eq!(solo["view"]["waters"][1]["last_shot"], "b2");

    let (_server, url) = Process::serve(&home, "127.0.0.1:0");
    let join = |table: &str, condition: &str| {
        let id: String = home.query(&format!("SELECT id FROM {table} WHERE {condition}"));
        Process::start(
            &device,
            &format!("join {url}/r/{id} --name Ada {KEY} --json"),
        )
    };
    let room = join("rooms", "value LIKE '%friend%'").until(|_| true);
    assert_eq!(
        json!([room["view"]["played"], room["view"]["thrown"]]),
        json!([1, "paper"])
    );
    let tournament =
        join("tournaments", "true").until(|update| event(update, "standings").is_some());
    assert_eq!(
        event(&tournament, "standings").unwrap()["rows"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_eq!(tournament["your_turn"], true);
}

#[test]
fn a_folder_from_a_newer_release_is_refused_by_name() {
    let home = Home::new();
    home.json(ONE_TURN, &["rock", "!save slot"]);
    home.database()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let before = fs::read(home.path("arcade.db")).unwrap();
    for args in [
        "",
        ONE_TURN,
        "load slot",
        "replay slot",
        "saves",
        "ratings",
        "invite Ada",
        "serve --bind 127.0.0.1:0",
    ] {
        let done = home.run(args, "");
        assert!(
            done.status == 1 && done.err.contains("arcade.db is from a newer release"),
            "{args}: {}",
            done.err
        );
    }
    assert_eq!(fs::read(home.path("arcade.db")).unwrap(), before);
}

#[test]
fn a_damaged_database_is_named_and_left_alone_and_local_play_goes_on() {
    for (content, cause) in [
        (
            "no database at all, but some text",
            "file is not a database",
        ),
        ("", "it is empty"),
    ] {
        let home = Home::new();
        home.write("arcade.db", content);
        let is_named = |text: &str| text.contains("arcade.db") && text.contains(cause);
        let updates = home.json(ONE_TURN, &["rock", "!save slot", "scissors"]);
        assert!(is_named(
            &event(&updates[0], "warning").unwrap().to_string()
        ));
        assert_eq!(
            json!([updates[3]["winner"], updates[3]["rating"]]),
            json!([0, 200])
        );
        assert_eq!(home.json("load slot", &["paper"])[1]["winner"], 1);
        for (args, status, shown) in [
            ("ratings", 0, "Tim"),
            ("saves", 0, "slot"),
            ("serve --bind 127.0.0.1:0", 1, ""),
        ] {
            let done = home.run(args, "");
            assert!(
                done.status == status && done.out.contains(shown) && is_named(&done.err),
                "{args}: {}",
                done.err
            );
        }
        assert_eq!(
            [home.read("arcade.db"), home.read("rating.txt")],
            [content, "Tim 350\nJane 200\n"]
        );
    }
}

#[test]
fn equal_setups_are_stored_once() {
    let home = Home::new();
    for length in [5, 5, 6, 5] {
        home.json(
            &format!("play hangman --name Tim --length {length} --cheat none"),
            &["e"],
        );
    }
    assert_eq!(home.query::<u32>("SELECT count(*) FROM setups"), 2);
}

#[cfg(unix)]
#[test]
fn only_those_who_may_write_to_the_folder_can_open_the_database() {
    use std::os::unix::fs::PermissionsExt;
    for (folder, shared) in [(0o755, 0), (0o2770, 0o060), (0o777, 0o066)] {
        let home = Home::new();
        fs::set_permissions(home.path(""), fs::Permissions::from_mode(folder)).unwrap();
        let mut window = Process::start(&home, &format!("{ONE_TURN} --json"));
        window.play("rock");
        window.play("!save slot");
        let mode = |file| fs::metadata(home.path(file)).unwrap().permissions().mode() & 0o777;
        assert_eq!(
            ["arcade.db", "arcade.db-wal", "arcade.db-shm"].map(mode),
            [0o600 | shared; 3]
        );
        assert_eq!(
            [".arcade.lock", "saves"].map(|file| mode(file) & shared),
            [shared; 2]
        );
    }
}

/// This file must never be made again: it stands for what release 2's servers have stored.
#[test]
fn release_2s_rooms_places_and_tournaments_go_on() {
    let (home, device) = (Home::new(), Home::new());
    home.write("arcade.db", include_bytes!("../rooms-1/arcade.db"));
    home.write("rating.txt", include_str!("../rooms-1/rating.txt"));
    assert_eq!(home.json("player Ivy", &[])[0]["rivals"][0]["beaten"], true);
    let served = "SELECT group_concat(served) FROM matches WHERE finished NOTNULL";
    assert_eq!(home.query::<String>(served), "0,1");

    let site = Site::on(home, |_| {});
    let come_back = |name: &str| {
        let key = format!(
            "example-key-of-{}-for-the-tests-of-rooms",
            name.to_lowercase()
        );
        let mut client = match name {
            "" => site.connect(),
            name => site.sign_in(name, &json!(key)),
        };
        let place = format!("SELECT id FROM places WHERE ifnull(value ->> 'name', '') = '{name}'");
        client.ticket = site.home.query(&place);
        client.enter(json!({"kind": "room", "id": "nowhere"}));
        assert_eq!(client.next("entered")["resumed"], true, "{name}");
        (client.next("frame"), client)
    };
    for (name, pointer, expected) in [
        ("Ada", "/update/view/waters/1/last_shot", json!("c3")),
        ("", "/update/view/value", json!("42")),
        (
            "Cy",
            "/scene/screen/prompt",
            json!("Waiting for your friend."),
        ),
        ("Eve", "/update/your_turn", json!(true)),
        ("Di", "/update/view/rows/5", json!("...X...")),
        ("Fay", "/update/view/played", json!(1)),
    ] {
        assert_eq!(
            come_back(name).0.pointer(pointer),
            Some(&expected),
            "{name}"
        );
    }
    // A newcomer with the same options meets the one who has been waiting.
    let (_, mut bo) = come_back("Bo");
    let url = site.server.local_url();
    let _kim = Process::start(
        &device,
        &format!("join {url} xtreme --vs human --turns 3 --name Kim --json"),
    );
    assert_eq!(
        event(&bo.hear("match"), "match").unwrap()["players"],
        json!(["Bo", "Kim"])
    );
}
