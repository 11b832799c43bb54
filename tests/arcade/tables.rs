//! Matches for more than two, and several people at one device.

use std::time::Duration;

use arcade_server::hub::Input;
use arcade_store::{Store, secret};
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::home::{Home, assert_refused, event};

fn table(seats: usize, invited: &[&str]) -> Value {
    json!({"kind": "play", "game": "liars-dice", "vs": "friend", "seats": seats, "invite": invited})
}

fn names(bench: &Bench, id: usize) -> Vec<Value> {
    let frame = bench.frame(id);
    frame["scene"]["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].clone())
        .collect()
}

/// Ada, Bo and Cy at a table for four, with one bot.
fn three_friends(bench: &mut Bench, order: Value) -> [usize; 3] {
    let ada = bench.join("Ada", order);
    let room = bench.frame(ada)["back"].clone();
    let [bo, cy] = ["Bo", "Cy"].map(|name| bench.join(name, room.clone()));
    assert_refused(&bench.reply(bo, "!start"), "when Ada says so");
    bench.reply(ada, "!start");
    [ada, bo, cy]
}

#[test]
fn leavers_come_last_and_each_place_counts_for_skill_and_records() {
    let mut bench = Bench::new();
    let [ada, bo, cy] = three_friends(&mut bench, table(4, &[]));
    assert_eq!(names(&bench, cy), ["Ada", "Bo", "Cy", "Computer"]);
    assert_eq!(bench.reply(ada, "!resign")["over"], false);
    assert_refused(&bench.reply(ada, "9x6"), "computer plays your seat");
    assert_eq!(bench.frame(bo)["update"]["your_turn"], true);
    assert!(bench.told[bo].contains("Ada's stand-in bid"));
    bench.reply(cy, "!resign");
    assert_eq!(bench.reply(bo, "!resign")["places"], json!([4, 2, 3, 1]));

    let store = Store::new(bench.home.path(""));
    let profile = |name: &str| store.history().profile(&name.parse().unwrap(), 1).unwrap();
    let skills = ["Ada", "Cy", "Bo"].map(|name| profile(name).games[0].skill.unwrap().rating);
    assert!(
        skills[0] < 1500.0 && skills[1] == 1500.0 && skills[2] > 1500.0,
        "{skills:?}"
    );
    let mut records: Vec<_> = profile("Cy")
        .rivals
        .iter()
        .map(|it| (it.name.clone(), it.tally.wins))
        .collect();
    records.sort();
    assert_eq!(
        json!(records),
        json!([["Ada", 1], ["Bo", 0], ["normal", 0]])
    );
    assert_eq!(profile("Cy").matches[0].places, [4, 2, 3, 1]);
}

#[test]
fn a_clock_hands_a_seat_to_the_computer_even_while_nobody_is_there() {
    let mut bench = Bench::new();
    let mut order = table(4, &[]);
    order["clock"] = json!(86_400);
    for player in three_friends(&mut bench, order) {
        bench.send(player, json!({"type": "leave"}));
    }
    bench.restart(Duration::ZERO);
    bench.pass(Duration::from_secs(25 * 3600));
    assert_eq!(
        ["Ada", "Bo"].map(|name| bench.rooms_of(name)[0]["waits"].clone()),
        ["opponent", "turn"]
    );
}

#[test]
fn seats_are_kept_for_the_invited_until_they_decline() {
    let mut bench = Bench::new();
    bench.sign_in("Bo");
    bench.sign_in("Cy");
    let ada = bench.join("Ada", table(3, &["Bo", "Cy"]));
    let room = bench.frame(ada)["back"].clone();
    let early = bench.join("Di", room.clone());
    assert_refused(&bench.reply(early, "!enter"), "watching");
    bench.join("Bo", room.clone());
    bench.restart(Duration::ZERO);
    assert_eq!(bench.rooms_of("Cy")[0]["waits"], "invitation");

    let cy = bench.join("Cy", json!({"kind": "visit", "id": room["id"]}));
    bench.reply(cy, "!decline");
    assert_eq!(bench.rooms_of("Cy"), json!([]));
    let di = bench.join("Di", room);
    assert_eq!(names(&bench, di), ["Ada", "Bo", "Di"]);
}

#[test]
fn a_rematch_waits_for_everyone_or_starts_with_bots_in_their_place() {
    let mut bench = Bench::new();
    let [ada, bo, cy] = three_friends(&mut bench, table(4, &[]));
    for player in [cy, bo, ada] {
        bench.reply(player, "!resign");
    }
    bench.reply(ada, "!again");
    bench.reply(bo, "!again");
    assert_eq!(
        bench.frame(bo)["scene"]["decision"]["text"],
        "The rematch waits for Cy."
    );
    assert_eq!(bench.rooms_of("Cy")[0]["waits"], "rematch");
    bench.reply(bo, "!start");
    assert_eq!(names(&bench, ada), ["Bo", "Bot 1", "Bot 2", "Ada"]);
    assert_eq!(bench.rooms_of("Cy"), json!([]));
    assert!(bench.told[cy].contains("The computer takes your seat in the rematch."));
}

#[test]
fn strangers_fill_a_table_and_one_who_leaves_frees_their_seat() {
    let mut bench = Bench::new();
    let order = json!({"kind": "play", "game": "liars-dice", "vs": "human", "seats": 3});
    let [ada, bo] = ["Ada", "Bo"].map(|name| bench.join(name, order.clone()));
    bench.send(ada, json!({"type": "leave"}));
    bench.join("Cy", order.clone());
    bench.join("Di", order);
    assert_eq!(names(&bench, bo), ["Bo", "Cy", "Di"]);
}

#[test]
fn people_share_a_device_only_with_their_keys_and_behind_a_cover() {
    let mut bench = Bench::new();
    let accounts = Store::new(bench.home.path(""));
    let key = |name: &str| {
        (
            name.parse().unwrap(),
            accounts.accounts().invite(&name.parse().unwrap()).unwrap(),
        )
    };
    let wish = json!({"kind": "play", "game": "liars-dice", "company": ["bo"]});
    let mut enter = |keys| {
        let id = bench.told.len();
        bench.told.push(String::new());
        bench.feed(Input::Connected(
            id as u64,
            [127, 0, 0, 1].into(),
            String::new(),
        ));
        bench.feed(Input::Keys(id as u64, keys));
        bench.send(id, json!({"type": "hello", "name": "Ada"}));
        bench.send(
            id,
            json!({"type": "enter", "ticket": secret(), "wish": wish}),
        );
        id
    };
    let without = enter(vec![key("Ada"), (key("Bo").0, secret())]);
    let phone = enter(vec![key("Ada"), key("Bo")]);
    assert!(bench.told[without].contains("not signed in as"));
    assert_eq!(bench.reply(phone, "2x3")["seat"], 1);
    assert_eq!(
        bench.frame(phone)["scene"]["cover"]["prompt"],
        "Pass the device to Bo."
    );

    bench.send(phone, json!({"type": "saves"}));
    assert!(bench.told[phone].contains(r#""people":["Ada","Bo"]"#));
    let elsewhere = bench.sign_in("Ada");
    bench.send(elsewhere, json!({"type": "saves"}));
    assert!(bench.told[elsewhere].contains(r#""saves":[]"#));
}

#[test]
fn the_flags_seat_people_and_bots_or_say_why_they_cannot() {
    let home = Home::new();
    let updates = home.json(
        "play liars-dice --seats 5 --name Ada --name Bo --vs easy",
        &["!moves", "!resign", "!resign"],
    );
    assert_eq!(
        event(&updates[1], "moves").unwrap()["lines"]
            .as_array()
            .unwrap()
            .len(),
        25 * 5
    );
    assert_eq!(
        json!([updates[3]["places"], updates[3]["winner"]]),
        json!([[5, 4, 1, 1, 1], null])
    );
    for (flags, cause) in [
        ("liars-dice --seats 7", "for 2 to 6, not for 7"),
        ("hearts --seats 3", "for 4, not for 3"),
        ("liars-dice --seats 2 --name Bo --name Cy", "seats for 2"),
        ("whist --name Bo --vs easy", "No seat is left"),
        ("hearts --tournament swiss --bots 3", "for 4, not for 2"),
    ] {
        let ran = home.run(&format!("play {flags} --name Ada"), "");
        assert!(
            ran.status != 0 && ran.err.contains(cause),
            "{flags}: {}",
            ran.err
        );
    }
}
