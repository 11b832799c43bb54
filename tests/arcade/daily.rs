//! The daily challenge.

use serde_json::{Value, json};

use crate::home::{Home, event};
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
        .delete_save(&store.unfinished_match(&"Bo".parse().unwrap()).unwrap())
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
