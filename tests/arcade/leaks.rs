//! What must not reach other users, logs, strangers or a shell.

use serde_json::json;

use crate::home::{Home, event};
use crate::process::Process;
use crate::site::Site;

#[cfg(unix)]
#[test]
fn saves_and_backups_are_as_private_as_the_database() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let mode = |file: &str| fs::metadata(home.path(file)).unwrap().permissions().mode() & 0o777;
    home.json("play battleship --name Tim", &["random", "!save mine"]);
    let autosave: String = home.query("SELECT autosave FROM matches");
    home.run("backup copy", "");
    let files = ["saves/mine.json", &format!("saves/{autosave}.json"), "copy"];
    assert_eq!(files.map(mode), [0o600; 3]);
    // As release 2 left it.
    fs::set_permissions(home.path("saves"), fs::Permissions::from_mode(0o755)).unwrap();
    home.run("ratings", "");
    assert_eq!(mode("saves"), 0o700);
}

#[test]
fn the_owners_link_is_never_piped_and_a_command_makes_one_that_dies_with_the_server() {
    let (home, device) = (Home::new(), Home::new());
    assert!(
        home.run("owner-link", "")
            .err
            .contains("No server is running")
    );
    let (server, url) = Process::serve(&home, "127.0.0.1:0");
    assert!(!server.url().contains("key="));
    let link = home.run("owner-link", "").out;
    let (_, key) = link.trim().split_once(&format!("{url}/#key=")).unwrap();
    let join = |name: &str| device.run(&format!("join {url} xtreme --name {name} --key {key}"), "");
    assert_eq!(join("Tim").status, 0);
    drop(server);
    let _restarted = Process::serve(&home, &url);
    assert!(join("Jane").err.contains("is taken"));
}

#[cfg(unix)]
#[test]
fn a_terminal_is_shown_the_owners_link() {
    let home = Home::new();
    crate::terminal::Window::open(&home, "serve --bind 127.0.0.1:0").expect("for you alone");
}

#[test]
fn an_open_challenge_is_withheld_on_every_way_to_its_moves() {
    let site = Site::new(|_| {});
    let daily = json!({"kind": "play", "game": "battleship", "daily": true});
    let mut ada = site.player("Ada", daily.clone());
    // Her attempt, a branch of it, and a second go as practice all have the day's fleet.
    for line in ["random", "ready", "!resign", "!undo", "!resign"] {
        ada.play(line);
    }
    ada.ticket = arcade_store::secret();
    ada.enter(daily.clone());
    ada.hear("challenge");
    ada.play("!resign");
    let mut bo = site.player("Bo", daily);
    bo.play("random");

    let matches = site.home.json("history", &[]);
    assert_eq!(matches.len(), 3);
    for id in matches.iter().map(|row| row["id"].as_str().unwrap()) {
        let answer = site.get(
            &format!("/m/{id}/save.json"),
            &format!("Host: {}", site.host()),
        );
        assert!(
            answer.starts_with("HTTP/1.1 403") && answer.contains("still open"),
            "{answer}"
        );
        for viewer in [&mut bo, &mut site.connect()] {
            viewer.ticket = arcade_store::secret();
            viewer.enter(json!({"kind": "replay", "id": id}));
            viewer.is_told("Play it first");
        }
    }
}

#[test]
fn the_share_text_does_not_show_which_shots_hit() {
    let home = Home::new();
    let shots: Vec<String> = (1..=10)
        .flat_map(|row| ('a'..='j').map(move |column| format!("{column}{row}")))
        .collect();
    let mut lines = vec!["random", "ready"];
    lines.extend(shots.iter().map(String::as_str));
    let updates = home.json("play battleship --daily --name Ada", &lines);
    let text = updates
        .iter()
        .find_map(|update| event(update, "daily"))
        .unwrap()["text"]
        .to_string();
    let squares: String = text.chars().filter(|c| "🟩⬜".contains(*c)).collect();
    assert!(
        squares.contains('⬜') && !squares.contains("⬜🟩"),
        "{text}"
    );
}

#[cfg(unix)]
#[test]
fn the_advice_for_a_taken_name_keeps_the_name_text_in_a_shell() {
    let site = Site::new(|_| {});
    for name in ["A$(id)b", "A`id`b", "O'Neil \"Jr\" $HOME", "Tim; ls", "-x"] {
        site.sign_in(name, &serde_json::Value::Null);
        let mut late = site.connect();
        late.send(json!({"type": "hello", "name": name}));
        let advice = late.next("refused")["error"].as_str().unwrap().to_owned();
        let words = advice
            .split_once("`arcade invite ")
            .unwrap()
            .1
            .strip_suffix("`.")
            .unwrap();
        let script = format!("printf '%s\\n' {words} | tail -n 1");
        let echoed = std::process::Command::new("sh")
            .args(["-c", &script])
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8(echoed.stdout).unwrap(),
            format!("{name}\n")
        );
    }
}
