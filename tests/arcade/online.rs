//! `serve`, `join` and `invite`, as processes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;

use crate::home::{Home, PATIENCE, event};

struct Process(Child, Receiver<String>);

impl Process {
    fn start(home: &Home, args: &str) -> Self {
        let mut command = home.command(args);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (output, (sender, lines)) = (
            BufReader::new(child.stdout.take().unwrap()),
            mpsc::channel(),
        );
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    fn serve(home: &Home, url: &str) -> (Self, String) {
        let server = Self::start(
            home,
            &format!("serve --bind {}", url.replace("http://", "")),
        );
        let url = server
            .1
            .recv_timeout(PATIENCE)
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
            .to_owned();
        (server, url)
    }

    fn send(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let updates = std::iter::repeat_with(|| {
            serde_json::from_str(&self.1.recv_timeout(PATIENCE).unwrap()).unwrap()
        });
        updates.into_iter().find(wanted).unwrap()
    }

    fn hear(&self, kind: &str) -> Value {
        event(&self.until(|update| event(update, kind).is_some()), kind)
            .unwrap()
            .clone()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn a_known_name_needs_an_invitation_except_on_the_servers_own_folder() {
    let (home, device) = (Home::new(), Home::new());
    let (_server, url) = Process::serve(&home, "127.0.0.1:0");
    let join = format!("join {url} xtreme --name tim");
    let refused = device.run(&join, "");
    assert!(
        refused.status == 1 && refused.err.contains("arcade invite"),
        "{}",
        refused.err
    );
    assert_eq!(device.run(&format!("{join} --seed 1"), "").status, 2);
    assert_eq!(device.run(&format!("{join} --name Bo"), "").status, 2);
    assert_eq!(home.json(&join, &[])[0]["rating"], 350);

    let invitation = home.run("invite tim", "").out;
    let link = invitation
        .split_whitespace()
        .find(|word| word.starts_with(&url))
        .unwrap();
    assert_eq!(
        device.json(&format!("join {link} xtreme"), &[])[0]["rating"],
        350
    );
    assert!(
        event(&device.json(&join, &["rock"])[1], "turn").is_some(),
        "the device keeps its key"
    );
    assert!(
        event(
            &device.json(&format!("join {url} calc"), &["1+1"])[1],
            "value"
        )
        .is_some()
    );
}

#[test]
fn a_tournament_and_its_clients_come_back_after_a_kill() {
    let (home, device) = (Home::new(), Home::new());
    let (server, url) = Process::serve(&home, "127.0.0.1:0");
    let mut ada = Process::start(
        &device,
        &format!("join {url} xtreme --turns 1 --tournament round-robin --bots 2 --name Ada --json"),
    );
    ada.hear("standings");
    ada.send("!start");
    ada.hear("match");
    ada.send("!resign");
    ada.hear("result");
    ada.hear("match");
    drop(server);
    let _server = Process::serve(&home, &url);
    ada.hear("match");
    ada.send("!resign");
    let end = ada.until(|update| event(update, "standings").is_some_and(|it| it["final"] == true));
    assert_eq!(event(&end, "standings").unwrap()["rows"][2]["losses"], 2);
    assert_eq!(home.read("results.jsonl").lines().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_stop_autosaves_matches_against_the_computer_and_they_go_on_afterwards() {
    let (home, device) = (Home::new(), Home::new());
    let (mut server, url) = Process::serve(&home, "127.0.0.1:0");
    let mut ada = Process::start(&device, &format!("join {url} battleship --name Ada --json"));
    ada.send("random");
    let view = ada.until(|update| update["reply"] == true)["view"].clone();
    std::process::Command::new("sh")
        .args(["-c", "kill $0", &server.0.id().to_string()])
        .status()
        .unwrap();
    assert!(server.0.wait().unwrap().success());
    let _server = Process::serve(&home, &url);
    assert_eq!(ada.until(|_| true)["view"], view);
}

#[test]
fn a_server_folder_of_format_1_keeps_its_keys_and_resumes_its_tournament() {
    let (home, device) = (Home::new(), Home::new());
    home.write("results.jsonl", include_str!("../server-1/results.jsonl"));
    home.write("server/keys.jsonl", include_str!("../server-1/keys.jsonl"));
    home.write(
        "server/tournaments/z9wb3iyx52.json",
        include_str!("../server-1/tournament.json"),
    );
    let (_server, url) = Process::serve(&home, "127.0.0.1:0");
    let join = format!("join {url}/r/z9wb3iyx52 --name Ada --json");
    assert_eq!(device.run(&join, "").status, 1);
    let ada = Process::start(
        &device,
        &format!("{join} --key example-key-of-ada-for-the-tests"),
    );
    let leader = &ada.hear("standings")["rows"][0];
    assert!(
        leader["name"] == "Bot 1" && leader["points"] == 10,
        "{leader}"
    );
    assert!(ada.hear("match")["text"].to_string().contains("Bot 2"));
}
