//! Renaming a player, merging two, and forgetting one.

use serde_json::{Value, json};

use crate::home::Home;
use crate::process::Process;

const FIRST_WINS: [&str; 7] = ["a", "b", "a", "b", "a", "b", "a"];

fn beat(home: &Home, winner: &str, loser: &str) {
    home.json(
        &format!("play four-in-a-row --name {winner} --name {loser}"),
        &FIRST_WINS,
    );
}

fn page(home: &Home, name: &str) -> Value {
    home.json(&format!("player {name}"), &[]).remove(0)
}

/// Every file of the folder, and every row of its database that has text.
fn mentions(home: &Home, name: &str) -> bool {
    let db = rusqlite::Connection::open(home.path("arcade.db")).unwrap();
    let copy = home.path("copy");
    std::fs::remove_file(&copy).ok();
    db.execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
    let saves = std::fs::read_dir(home.path("saves")).into_iter().flatten();
    let files = saves
        .map(|file| file.unwrap().path())
        .chain([copy, home.path("rating.txt")]);
    let texts = files.map(|path| {
        format!(
            "{path:?} {}",
            String::from_utf8_lossy(&std::fs::read(&path).unwrap())
        )
    });
    texts.collect::<String>().to_lowercase().contains(name)
}

#[test]
fn a_new_name_takes_everything_along() {
    let home = Home::new();
    home.write("rating.txt", "# Office\r\nAdalbert;5\r\nBo 1\r\n");
    beat(&home, "Adalbert", "Bo");
    home.json(
        "play four-in-a-row --name Adalbert",
        &["d", "!save mine", "d"],
    );
    home.json(
        "play rps --rounds 1 --tournament knockout --bots 1 --name Adalbert",
        &["rock"; 4],
    );
    let (before, saves) = (page(&home, "Adalbert"), home.json("saves", &[]));

    assert_eq!(home.run("rename adalbert Zoë", "").status, 0);
    let renamed = |value: &Value| {
        value
            .to_string()
            .replace("Adalbert", "Zoë")
            .replace("adalbert", "zoë")
    };
    assert_eq!(page(&home, "Zoë").to_string(), renamed(&before));
    assert_eq!(
        json!(home.json("saves", &[])).to_string(),
        renamed(&json!(saves))
    );
    assert_eq!(page(&home, "Bo")["rivals"][0]["name"], "Zoë");
    assert!(home.read("rating.txt").starts_with("# Office\r\nZoë;"));
    for save in home.json("saves", &[]) {
        let name = save["name"].as_str().unwrap();
        assert!(home.json(&format!("load {name}"), &["a"])[1]["error"].is_null());
    }
    assert!(!home.read("rating.txt").contains("Adalbert"));

    assert_eq!(home.run("rename zoë ZOË", "").status, 0);
    assert_eq!(page(&home, "zoë")["games"], before["games"]);
    for order in ["rename Nobody Ada", "rename Bo Computer", "forget Nobody"] {
        assert_eq!(home.run(order, "").status, 1);
    }
}

#[test]
fn two_players_are_merged_only_after_a_yes() {
    let home = Home::new();
    for (winner, loser) in [
        ("Ada", "Bo"),
        ("Adele", "Bo"),
        ("Bo", "Adele"),
        ("Ada", "Adele"),
    ] {
        beat(&home, winner, loser);
    }
    let before = home.read("rating.txt");
    for answer in ["", "n\n"] {
        assert_eq!(home.run("rename Ada Adele", answer).status, 1);
    }
    assert_eq!(home.read("rating.txt"), before);
    assert_eq!(home.run("rename Ada adele", "y\n").status, 0);
    let merged = page(&home, "Adele");
    let tally = |wins, losses| json!({"wins": wins, "ties": 0, "losses": losses});
    assert_eq!(
        json!([merged["rating"], merged["games"][0]["tally"]]),
        json!([300, tally(3, 2)])
    );
    assert_eq!(merged["rivals"].as_array().unwrap().len(), 1);
    assert_eq!(page(&home, "Bo")["rivals"][0]["tally"], tally(1, 2));
    assert_eq!(merged["matches"].as_array().unwrap().len(), 4);
}

#[test]
fn a_forgotten_player_leaves_only_their_opponents_results() {
    let home = Home::new();
    beat(&home, "Quentin", "Bo");
    home.json(
        "play four-in-a-row --name Quentin",
        &["d", "!save mine", "!resign"],
    );
    home.json("play four-in-a-row --name Quentin", &["d"]);
    let before = page(&home, "Bo");
    assert!(mentions(&home, "quentin"));
    assert_eq!(home.run("forget quentin", "").status, 0);
    assert!(!mentions(&home, "quentin"));
    let expected = before.to_string().replace("Quentin", "Former player 1");
    assert_eq!(page(&home, "Bo").to_string(), expected);
    assert_eq!(
        (
            home.json("history", &[]).len(),
            home.json("saves", &[]).len()
        ),
        (1, 0)
    );
    let id = before["matches"][0]["id"].as_str().unwrap();
    assert_eq!(
        home.json(&format!("replay {id}"), &["last"])[1]["winner"],
        0
    );
}

#[test]
fn a_running_server_renames_revokes_and_forgets_while_people_play() {
    let (home, laptop, phone) = (Home::new(), Home::new(), Home::new());
    let (_server, url) = Process::serve(&home, "127.0.0.1:0");
    let mut ada = Process::start(
        &laptop,
        &format!("join {url} four-in-a-row --vs friend --name Ada --json"),
    );
    let link = ada.hear("room")["link"].as_str().unwrap().to_owned();
    let mut bo = Process::start(&phone, &format!("join {link} --name Bo --json"));
    bo.hear("match");
    ada.play("d");
    assert!(
        home.run("rename Ada Bo --yes", "")
            .err
            .contains("End that first")
    );
    assert_eq!(home.run("rename Ada Adele", "").status, 0);
    assert!(bo.play("c")["error"].is_null());
    assert!(ada.play("d")["error"].is_null());
    drop(ada);
    let list = |device: &Home, name| device.run(&format!("matches {url} --name {name} --json"), "");
    assert!(list(&laptop, "Adele").out.contains(r#"["Adele","Bo"]"#));

    assert_eq!(home.run("revoke Adele", "").status, 0);
    assert!(list(&laptop, "Adele").err.contains("is taken"));
    assert_eq!(home.run("forget Bo", "").status, 0);
    drop(bo);
    assert_eq!(home.read("rating.txt"), "Tim 350\nJane 200\nAdele 0\n");
    assert_eq!(home.query::<i64>("SELECT count(*) FROM rooms"), 0);
}
