//! Organising a tournament, on a server and at one keyboard.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused, event};
use crate::process::Process;
use crate::site::{Client, Site};

/// Boss opens it without playing, and the others enter.
fn gather<const N: usize>(
    site: &Site,
    format: &str,
    names: [&str; N],
) -> (Client, [Client; N], Value) {
    let wish = json!({"kind": "play", "game": "rps", "flags": ["--rounds=1"], "tournament": format, "no_play": true, "title": "Cup"});
    let mut boss = site.player("Boss", wish);
    let link = boss.next("frame")["back"].clone();
    let entrants = names.map(|name| {
        let mut entrant = site.player(name, link.clone());
        entrant.next("frame");
        entrant
    });
    (boss, entrants, link)
}

fn shown(client: &mut Client) -> String {
    event(&client.play("!show"), "show").unwrap()["text"].to_string()
}

#[test]
fn the_orders_are_the_organisers_on_any_device() {
    let site = Site::new(|_| {});
    let (mut boss, [mut ada, mut bo, mut troll], link) =
        gather(&site, "round-robin", ["Ada", "Bo", "Troll"]);
    for order in ["!start", "!remove Ada", "!pause", "!resume", "!cancel"] {
        assert_refused(&troll.play(order), "Only its organiser, Boss");
    }
    boss.send(json!({"type": "leave"}));
    let mut boss = site.sign_in("Boss", &boss.key);
    boss.enter(link);
    assert_refused(&boss.play("!remove Nobody"), "No entrant is called");
    boss.play("!remove troll");
    troll.hear("removed");
    assert_refused(&troll.play("!enter"), "has removed you");
    boss.play("!start");
    for client in [&mut ada, &mut bo] {
        client.hear("match");
    }
    boss.play("!remove Bo");
    assert_eq!(ada.hear("forfeited")["outcome"], "won");
    assert!(shown(&mut bo).contains("Ada has won the tournament."));
}

#[test]
fn a_pause_holds_the_next_round_while_an_entrant_watches_and_a_latecomer_enters() {
    let site = Site::new(|_| {});
    let (mut boss, mut entrants, link) = gather(&site, "swiss", ["Ada", "Bo", "Cy"]);
    boss.send(json!({"type": "sheets"}));
    boss.send(json!({"type": "line", "line": "!start"}));
    let round =
        boss.until(|message| message["sheet"]["round"] == 1)["sheet"]["meetings"][0].clone();
    boss.play("!pause");
    let idle = ["Ada", "Bo", "Cy"]
        .iter()
        .position(|name| round[1]["players"][0] == *name)
        .unwrap();
    entrants.swap(idle, 2);
    let [mut first, mut second, mut idle] = entrants;
    first.hear("match");
    second.hear("match");
    assert!(shown(&mut idle).contains("You are in place 1 of 3."));
    let watching = idle.play(&format!(
        "!watch {}",
        round[0]["players"][0].as_str().unwrap()
    ));
    assert!(watching["seat"].is_null() && !watching["view"].is_null());
    assert_refused(&first.play("!watch Ada"), "a match of your own");
    let mut late = site.player("Di", link);
    late.next("frame");
    first.play("rock");
    second.play("rock");
    idle.hear("round");
    idle.until(|frame| frame["scene"]["screen"]["prompt"] == "Paused, until Boss resumes.");
    boss.play("!resume");
    late.hear("match");
    boss.play("!cancel");
    assert!(late.hear("over")["outcome"].is_null());
    late.until(|frame| frame["scene"]["screen"]["prompt"] == "The tournament was cancelled.");
}

#[test]
fn leaving_is_no_withdrawal_and_withdrawing_asks_first() {
    let site = Site::new(|config| config.limits.max_away = 0);
    let (mut boss, [mut ada, mut bo, mut cy], link) =
        gather(&site, "knockout", ["Ada", "Bo", "Cy"]);
    assert!(event(&cy.play("!withdraw"), "confirm").is_some());
    assert!(shown(&mut boss).contains("3 entrants"));
    cy.play("!withdraw yes");
    ada.send(json!({"type": "leave"}));
    boss.play("!start");
    bo.hear("match");
    ada.send(json!({"type": "tournaments"}));
    assert_eq!(ada.next("tournaments")["own"][0]["is_due"], true);
    ada.enter(link);
    assert_eq!(ada.hear("match")["your_turn"], true);
}

#[test]
fn a_finished_tournament_stays_at_its_link_through_a_restart() {
    let (home, device) = (Home::new(), Home::new());
    let (server, url) = Process::serve(&home, "127.0.0.1:0");
    let flags =
        "--rounds 1 --tournament swiss --swiss-rounds 2 --bots 5 --no-play --name Boss --json";
    let mut boss = Process::start(&device, &format!("join {url} rps {flags}"));
    let link = boss.hear("room")["link"].as_str().unwrap().to_owned();
    boss.send("!start");
    let is_final = |update: &Value| {
        event(update, "standings").is_some_and(|standings| standings["final"] == true)
    };
    let end = boss.until(is_final);
    drop((boss, server));
    let _server = Process::serve(&home, &url);
    let later = Process::start(&device, &format!("join {link} --watch --json"));
    assert_eq!(later.hear("standings"), *event(&end, "standings").unwrap());
    assert_eq!(home.query::<u32>("SELECT count(*) FROM matches"), 4);
}

/// This file must never be made again: it stands for what servers have stored.
#[test]
fn tournaments_of_format_2_open_whole() {
    let home = Home::new();
    home.write("arcade.db", include_bytes!("../tournaments-2/arcade.db"));
    home.write("rating.txt", include_str!("../tournaments-2/rating.txt"));
    let local = home.json("load tournament-6b30139e861", &["rock"]);
    assert_eq!(event(&local[1], "standings").unwrap()["champion"], "Bot 2");

    let (_server, url) = Process::serve(&home, "127.0.0.1:0");
    let join =
        |id: &str, who: &str| Process::start(&home, &format!("join {url}/r/{id} {who} --json"));
    let finished = join("q9wuw8wxxq", "--watch").hear("standings");
    assert_eq!(finished["champion"], "Bot 3");

    // A paused Swiss, from which Troll was removed and Di has withdrawn.
    let [mut boss, mut troll, mut cy] =
        ["Boss", "Troll", "Cy"].map(|name| join("kqxz8s6ach", &format!("--name {name}")));
    assert_refused(&troll.play("!enter"), "has removed you");
    assert_refused(&cy.play("!resume"), "Only its organiser, Boss");
    let text = event(&boss.play("!show"), "show").unwrap()["text"].to_string();
    for part in ["Office cup", "round 1 of 2, paused", "Di (out)"] {
        assert!(text.contains(part), "{text}");
    }
    boss.play("!resume");
    assert!(cy.hear("match")["text"].to_string().contains("Ada"));
}

#[test]
fn the_standings_are_a_table() {
    let site = Site::new(|_| {});
    let (_boss, _entrants, link) = gather(&site, "swiss", ["=1+1"]);
    let get = |id: &str| {
        site.get(
            &format!("/r/{id}/standings.csv"),
            &format!("Host: {}", site.host()),
        )
    };
    assert!(get(link["id"].as_str().unwrap()).ends_with(
        "place,name,points,wins,ties,losses,score,byes,tiebreak,removed\n1,'=1+1,0,0,0,0,0,0,,\n"
    ));
    assert!(get("nowhere").starts_with("HTTP/1.1 404"));
}

#[test]
fn one_at_a_keyboard_is_the_same_whether_or_not_it_is_left_and_continued() {
    for format in ["round-robin", "knockout", "swiss"] {
        let start = format!(
            "play rps --rounds 2 --tournament {format} --bots 3 --name Tim --name Jane --seed 4"
        );
        let throws: Vec<&str> = ["rock", "paper", "paper"]
            .into_iter()
            .cycle()
            .take(60)
            .collect();
        let last_standings = |updates: &[Value]| {
            updates
                .iter()
                .rev()
                .find_map(|update| event(update, "standings"))
                .cloned()
        };
        let (whole, broken) = (Home::new(), Home::new());
        let expected = last_standings(&whole.json(&start, &throws)).unwrap();
        assert_eq!(expected["final"], true);

        assert_refused(
            &broken.json(&start, &[throws[0], "!undo"])[2],
            "in a tournament",
        );
        let name = broken.json("saves", &[])[0]["name"]
            .as_str()
            .unwrap()
            .to_owned();
        broken.json(&format!("load {name}"), &throws[1..3]);
        assert_eq!(
            last_standings(&broken.json(&format!("load {name}"), &throws[3..])),
            Some(expected.clone())
        );
        assert_eq!(broken.json("saves", &[]), [] as [Value; 0]);
        let tim = expected["rows"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["name"] == "Tim")
            .unwrap();
        assert!(
            broken
                .read("rating.txt")
                .starts_with(&format!("Tim {}\n", 350 + tim["points"].as_u64().unwrap()))
        );
        assert_eq!(
            broken.query::<u32>("SELECT count(DISTINCT bot) FROM seats"),
            2
        );
    }
}

/// This file must never be made again either. It is a league in its second round.
#[test]
fn a_tournament_of_format_3_opens_with_its_correction() {
    let home = Home::new();
    home.write("arcade.db", include_bytes!("../tournaments-3/arcade.db"));
    home.write("rating.txt", include_str!("../tournaments-3/rating.txt"));
    let id = home.json("tournaments", &[])[0]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let (_server, url) = Process::serve(&home, "127.0.0.1:0");
    let boss = Process::start(&home, &format!("join {url}/r/{id} --name Boss --json"));
    let rows = boss.hear("standings")["rows"].as_array().unwrap().clone();
    let ada = rows.iter().find(|row| row["name"] == "Ada").unwrap();
    assert_eq!(
        json!([ada["losses"], rows[3]["name"], rows[3]["removed"]]),
        json!([0, "Di", true])
    );
    let waiting =
        ["Ada", "Bo", "Cy"].map(|name| home.json(&format!("matches {url} --name {name}"), &[]));
    assert_eq!(
        waiting
            .iter()
            .flatten()
            .filter(|row| row["deadline"].is_string())
            .count(),
        2
    );
}
