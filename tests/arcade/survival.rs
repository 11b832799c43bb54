//! Every move that was answered outlasts a kill, and belongs to its players and not to a window.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused, event};
use crate::process::Process;
use crate::site::{Site, play};

const BATTLE: &str = "play battleship --name Tim --seed 1 --json";

fn only_save(home: &Home) -> String {
    let saves = home.json("saves", &[]);
    assert_eq!(saves.len(), 1, "{saves:?}");
    saves[0]["name"].as_str().unwrap().to_owned()
}

fn shots(update: &Value) -> &Value {
    &update["view"]["waters"][1]["shots"]
}

#[test]
fn a_killed_match_is_listed_and_goes_on_with_its_history_and_not_from_its_older_file() {
    let home = Home::new();
    home.json(&BATTLE.replace(" --json", ""), &["random", "ready", "a1"]);
    let name = only_save(&home);
    let mut window = Process::start(&home, &format!("load {name} --json"));
    let views = ["b2", "c3"].map(|line| window.play(line)["view"].clone());
    drop(window);

    let row = &home.json("saves", &[])[0];
    assert_eq!(
        json!([
            row["name"],
            row["game"],
            row["players"],
            row["over"],
            row["progress"]
        ]),
        json!([name, "battleship", ["Tim", "Computer"], false, "Shot 4"])
    );
    assert_eq!(
        *shots(home.json(&format!("replay {name}"), &[]).last().unwrap()),
        3
    );
    let updates = home.json(&format!("load saves/{name}.json"), &["!undo"]);
    assert_eq!(
        [&updates[0]["view"], &updates[1]["view"]],
        [&views[1], &views[0]]
    );
    assert_eq!(updates[0]["practice"], false);
}

#[test]
fn an_autosave_that_was_played_further_elsewhere_counts() {
    let (home, laptop) = (Home::new(), Home::new());
    home.json(&BATTLE.replace(" --json", ""), &["random", "ready", "a1"]);
    let name = only_save(&home);
    let file = format!("saves/{name}.json");
    laptop.write(&file, home.read(&file));
    laptop.json(&format!("load {name}"), &["b2"]);
    home.write(&file, laptop.read(&file));
    assert_eq!(*shots(&home.json(&format!("load {name}"), &[])[0]), 2);
}

#[test]
fn a_stale_window_says_so_and_overwrites_nothing() {
    let home = Home::new();
    let mut old = Process::start(&home, BATTLE);
    for line in ["random", "ready", "!save slot", "a1"] {
        old.play(line);
    }
    home.json("load slot", &["b2", "c3", "!save slot"]);
    for line in ["d4", "!save slot", "!undo", "!resign"] {
        let update = old.play(line);
        assert_refused(&update, "opened elsewhere");
        assert_eq!(update["events"], json!([]));
    }
    assert!(event(&old.play("!exit"), "autosaved").is_none());
    for save in home.json("saves", &[]) {
        let name = save["name"].as_str().unwrap();
        let last_shot = if name.ends_with("-later") { "a1" } else { "c3" };
        let first = &home.json(&format!("load {name}"), &[])[0];
        assert_eq!(first["view"]["waters"][1]["last_shot"], last_shot);
    }
}

#[test]
fn looking_at_an_old_save_loses_no_later_play() {
    let home = Home::new();
    home.json(
        &BATTLE.replace(" --json", ""),
        &["random", "ready", "!save early", "a1"],
    );
    home.json("load early", &[]);
    let name = home.json("saves", &[])[0]["name"].clone();
    assert_eq!(
        *shots(&home.json(&format!("load {}", name.as_str().unwrap()), &[])[0]),
        1
    );
}

#[test]
fn a_match_passes_between_tabs_and_a_terminal() {
    let site = Site::new(|_| {});
    let mut first = site.player("Ada", play("battleship", &[]));
    for line in ["random", "ready", "a1"] {
        first.play(line);
    }
    let mut second = site.sign_in("Ada", &first.key);
    second.send(json!({"type": "saves"}));
    let name = second.next("saves")["saves"][0]["name"].clone();
    second.enter(json!({"kind": "load", "save": name}));
    first.is_told("opened elsewhere");
    assert_eq!(*shots(&second.play("b2")), 2);

    let updates = site
        .home
        .json(&format!("load {}", name.as_str().unwrap()), &["c3"]);
    assert_eq!(*shots(&updates[1]), 3);
    second.send(json!({"type": "line", "line": "d4"}));
    second.is_told("opened elsewhere");
    assert_eq!(
        site.home
            .query::<u32>("SELECT count(*) FROM moves WHERE json ->> 'seat' = 0"),
        5
    );
}

#[test]
fn a_seat_is_listed_for_its_player_and_follows_them_to_another_device() {
    let site = Site::new(|_| {});
    let ([mut ada, mut bo], room) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    ada.play("rock");
    let mut phone = site.sign_in("Ada", &ada.key);
    phone.send(json!({"type": "rooms"}));
    let listed = json!([{"id": room["id"], "game": "xtreme", "vs": "Bo", "arranged": false, "age": "just now",
        "players": ["Ada", "Bo"], "your_turn": false, "waits": "opponent", "deadline": null, "time_left": null}]);
    assert_eq!(phone.next("rooms")["rooms"], listed);
    assert_eq!(site.home.json("saves", &[]), [Value::Null; 0]);

    phone.enter(room);
    ada.is_told("opened elsewhere");
    assert_eq!(phone.hear("match")["view"]["thrown"], "rock");
    assert!(event(&bo.play("paper"), "turn").is_some());

    site.home.write("player.txt", "Ada");
    let menu = site.home.run("", "return\n!exit\n").out;
    assert!(
        menu.contains("Return - rpsXtreme vs Bo") && menu.contains("The match goes on"),
        "{menu}"
    );
}

#[test]
fn the_menu_lists_the_unfinished_matches_on_a_server() {
    let (site, device) = (Site::new(|_| {}), Home::new());
    let url = site.server.url();
    device.json(
        &format!("join {url} battleship --name Ada"),
        &["random", "ready", "a1"],
    );
    device.write("player.txt", "Ada");
    let menu = device
        .run("", format!("join\n{url}\ncontinue\n1\nb2\n"))
        .out;
    assert!(
        menu.contains("Shot 2, just now") && menu.contains("You fired at b2"),
        "{menu}"
    );
}

#[test]
fn of_endless_matches_only_the_latest_for_each_game_is_kept() {
    let home = Home::new();
    for sum in ["1+1", "2+2"] {
        home.json("play calc --name Tim", &[sum]);
        home.json("play rps --name Tim --options a,b,c", &["a"]);
    }
    home.json("play calc --name Tim", &[]);
    let progress: Vec<Value> = home
        .json("saves", &[])
        .iter()
        .map(|row| row["progress"].clone())
        .collect();
    assert_eq!(progress, ["Round 2", "Value 4"]);
    assert_eq!(home.query::<u32>("SELECT count(*) FROM moves"), 3);
}

#[test]
fn a_tournaments_match_and_its_client_go_on_after_a_kill() {
    let (home, device) = (Home::new(), Home::new());
    let (server, url) = Process::serve(&home, "127.0.0.1:0");
    let flags = "--rounds 2 --tournament round-robin --bots 2 --name Ada --json";
    let mut ada = Process::start(&device, &format!("join {url} rps {flags}"));
    ada.play("!start");
    ada.hear("match");
    ada.play("rock");
    drop(server);
    let _server = Process::serve(&home, &url);
    let end = ada.play("rock");
    assert_eq!(
        (&end["over"], &end["view"]["played"]),
        (&json!(true), &json!(2))
    );
    ada.hear("match");
    ada.play("!resign");
    let end = ada.until(|update| {
        event(update, "standings").is_some_and(|standings| standings["final"] == true)
    });
    let rows = event(&end, "standings").unwrap()["rows"]
        .as_array()
        .unwrap();
    let own = rows.iter().find(|row| row["name"] == "Ada").unwrap();
    assert!(
        home.read("rating.txt")
            .contains(&format!("Ada {}\n", own["points"]))
    );
    assert_eq!(home.query::<u32>("SELECT count(*) FROM matches"), 3);
}
