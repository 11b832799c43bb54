//! The daily challenge.

use serde_json::{Value, json};

use crate::home::{Home, event};
use crate::process::Process;
use crate::site::Site;

const DAILY: &str = "play hangman --daily --name Ada";

fn guess_to_the_end(home: &Home, command: &str) -> Value {
    let letters: Vec<String> = "eaisrntolcdugpmhbyfvkwzxjq"
        .chars()
        .map(String::from)
        .collect();
    let updates = home.json(
        command,
        &letters.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    updates
        .into_iter()
        .find(|update| update["over"] == true)
        .unwrap()
}

fn go_back(home: &Home, days: u32) {
    home.database()
        .execute("UPDATE dailies SET day = day - ?", [days])
        .unwrap();
}

#[test]
fn the_first_attempt_is_continued_and_counts_and_later_ones_are_practice() {
    let (home, elsewhere) = (Home::new(), Home::new());
    let begun = home.json(DAILY, &["e"]).remove(1);
    let continued = &home.json(DAILY, &[])[0];
    assert_eq!(
        json!([continued["view"], continued["practice"]]),
        json!([begun["view"], false])
    );

    let (first, second) = (
        guess_to_the_end(&home, DAILY),
        guess_to_the_end(&home, DAILY),
    );
    assert_eq!(
        json!([first["practice"], second["practice"]]),
        json!([false, true])
    );
    assert_eq!(
        first["view"],
        guess_to_the_end(&elsewhere, "play hangman --daily --name Bo")["view"]
    );
    assert!(event(&second, "daily").is_none());

    let lines = event(&first, "daily").unwrap()["text"].as_str().unwrap();
    assert!(
        lines.starts_with("Evil hangman, 2") && lines.ends_with("Streak: 1 day."),
        "{lines}"
    );
    assert_eq!(json!(lines.matches('⬜').count()), first["view"]["misses"]);
    assert_eq!(home.json("daily --name Ada", &[])[0]["summary"], lines);
}

#[test]
fn it_takes_no_options_and_cannot_be_restarted() {
    let home = Home::new();
    for flags in ["--practice", "--seed 1", "--level easy"] {
        assert!(
            home.run(&format!("{DAILY} {flags}"), "")
                .err
                .contains("takes no options")
        );
    }
    home.json(DAILY, &["!save start", "q"]);
    assert_eq!(home.json("load start", &["e"])[1]["practice"], true);

    home.json("play battleship --daily --name Bo", &["random"]);
    let store = arcade_store::Store::new(home.path(""));
    store
        .saves()
        .delete(
            &store
                .saves()
                .newest_unfinished(&"Bo".parse().unwrap())
                .unwrap(),
        )
        .unwrap();
    assert_eq!(
        home.json("play battleship --daily --name Bo", &[])[0]["practice"],
        true
    );
}

#[test]
fn a_streak_counts_the_days_in_a_row() {
    let home = Home::new();
    for (days_since, streak) in [(0, 1), (1, 2), (2, 1)] {
        if days_since > 0 {
            go_back(&home, days_since);
        }
        assert_eq!(
            event(&guess_to_the_end(&home, DAILY), "daily").unwrap()["streak"],
            streak
        );
    }
}

#[test]
fn a_server_has_a_match_of_its_own_and_a_table() {
    let (site, device) = (Site::new(|_| {}), Home::new());
    for name in ["Ada", "Bo"] {
        let end = guess_to_the_end(
            &device,
            &format!(
                "join {} hangman --daily --name {name}",
                site.server.local_url()
            ),
        );
        assert!(event(&end, "daily").is_some(), "{end}");
    }
    guess_to_the_end(&site.home, DAILY);
    assert_eq!(
        site.home
            .query::<u32>("SELECT count(DISTINCT seed) FROM matches WHERE NOT practice"),
        2
    );

    let mut client = site.connect();
    client.send(json!({"type": "today"}));
    let table = client.next("today")["dailies"][1]["table"].clone();
    let rows: Vec<Value> = table
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["place"], row["name"]]))
        .collect();
    assert_eq!(rows, [json!([1, "Ada"]), json!([1, "Bo"])]);
}

#[test]
fn a_look_without_a_move_does_not_spend_the_attempt() {
    let (site, device) = (Site::new(|_| {}), Home::new());
    let served = format!(
        "join {} hangman --daily --name Ada",
        site.server.local_url()
    );
    for (home, command) in [(&device, &*served), (&Home::new(), DAILY)] {
        home.json(command, &["!exit"]);
        assert!(event(&guess_to_the_end(home, command), "daily").is_some());
    }
}

#[test]
fn an_attempt_cannot_be_rehearsed_and_then_finished_from_a_save() {
    let home = Home::new();
    home.json(DAILY, &["e", "!save kept"]);
    let store = arcade_store::Store::new(home.path(""));
    let autosave = store.saves().all().find(|save| save.is_autosave());
    store.saves().delete(&autosave.unwrap()).unwrap();
    for command in [DAILY, "load kept"] {
        let end = guess_to_the_end(&home, command);
        assert!(end["practice"] == true && event(&end, "daily").is_none());
    }
}

#[test]
fn an_attempt_is_over_once_it_is_practice() {
    let home = Home::new();
    home.json(DAILY, &["!hint"]);
    assert_eq!(home.json("daily --name Ada", &[])[0]["attempt"], "over");
}

#[test]
fn a_day_that_has_passed_cannot_be_made_up_for() {
    let home = Home::new();
    home.json(DAILY, &["e", "!save kept"]);
    go_back(&home, 2);
    let end = guess_to_the_end(&home, "load kept");
    assert!(event(&end, "daily").is_none() && end.to_string().contains("has closed"));
}

#[test]
fn a_replay_of_the_day_is_for_those_who_have_played() {
    let site = Site::new(|_| {});
    let daily = json!({"kind": "play", "game": "battleship", "daily": true});
    site.player("Ada", daily.clone()).play("!resign");
    let replay =
        json!({"kind": "replay", "id": site.home.query::<String>("SELECT id FROM matches")});
    let mut bo = site.player("Bo", replay.clone());
    bo.is_told("Play it first");
    bo.enter(daily);
    bo.play("!resign");
    bo.ticket = arcade_store::secret();
    bo.enter(replay);
    bo.until(|frame| frame["scene"]["replay"].is_object());
}

#[test]
fn the_menu_shows_a_servers_table_and_history() {
    let (site, device) = (Site::new(|_| {}), Home::new());
    let url = site.server.local_url();
    device.write("player.txt", "Ada");
    guess_to_the_end(&device, &format!("join {url} hangman --daily --name Ada"));
    let visit = |picks: &[&str]| {
        let mut input = String::new();
        for (index, label) in ["Join"].iter().chain(picks).enumerate() {
            let shown = device.run("", &*input).out;
            let line = shown
                .lines()
                .rfind(|line| line.contains(label))
                .expect(label);
            input += line
                .trim_start()
                .split(|c: char| !c.is_numeric())
                .next()
                .unwrap();
            input += &if index == 0 {
                format!("\n{url}\n")
            } else {
                "\n".to_owned()
            };
        }
        device.run("", input).out
    };
    let shown = visit(&["Evil hangman", "Today's challenge", "Results"]);
    assert!(shown.contains("⬜") && shown.contains("MISSES"), "{shown}");
    let shown = visit(&["on this server", "just now", "Watch it"]);
    assert!(shown.contains("Misses: 0 of"), "{shown}");
    visit(&["on this server", "Delete all", "can't be undone"]);
    assert_eq!(site.home.query::<u32>("SELECT count(*) FROM moves"), 0);
}

/// A time zone in which it is now this many minutes past midnight, on the date that it is in UTC or
/// on the next.
fn zone_at(minutes: i64, is_tomorrow: bool) -> String {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 / 60 % 1440;
    let ahead = minutes - now + if is_tomorrow { 1440 } else { 0 };
    let sign = if ahead > 0 { '-' } else { '+' };
    format!("LOC{sign}{}:{:02}", ahead.abs() / 60, ahead.abs() % 60)
}

fn in_zone(home: &Home, zone: &str, args: &str) -> Process {
    let mut command = home.command(args);
    command.env("TZ", zone);
    Process::spawn(command)
}

#[test]
fn the_challenge_follows_the_local_date_and_says_when_the_next_comes() {
    let home = Home::new();
    let finish = |zone: String| {
        let end = in_zone(&home, &zone, &format!("{DAILY} --json")).play("!resign");
        event(&end, "daily").unwrap().clone()
    };
    let evening = finish(zone_at(23 * 60 + 30, false));
    let night = finish(zone_at(10, true));
    assert_eq!(json!([evening["streak"], night["streak"]]), json!([1, 2]));
    assert!(
        ["30 minutes", "29 minutes"].contains(&evening["next_in"].as_str().unwrap()),
        "{evening}"
    );
    assert!(
        night["next_in"]
            .as_str()
            .unwrap()
            .starts_with("23 hours and "),
        "{night}"
    );
    assert!(
        home.run("daily", "")
            .out
            .contains("The next challenge comes in")
    );
}

#[test]
fn yesterdays_replay_is_withheld_for_as_long_as_it_can_be_finished() {
    let (home, device) = (Home::new(), Home::new());
    let serve = |zone: String| {
        let server = in_zone(&home, &zone, "serve --bind 127.0.0.1:0");
        (server.url(), server)
    };
    let (url, server) = serve(zone_at(12 * 60, false));
    device.json(
        &format!("join {url} hangman --daily --name Ada"),
        &["!resign"],
    );
    drop(server);
    let id: String = home.query("SELECT id FROM matches");
    let is_withheld = |zone| {
        let (url, _server) = serve(zone);
        device
            .run(&format!("join {url}/m/{id}"), "")
            .err
            .contains("still open")
    };
    assert!(is_withheld(zone_at(30, true)));
    // A zone is at most 25 hours from UTC, so this one can't be had in UTC's first minutes.
    let later = zone_at(61, true);
    assert!(later.starts_with("LOC-25") || !is_withheld(later));
}
