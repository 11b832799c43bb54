//! `serve`, `join` and `invite`, as processes.

use crate::home::{Home, event};
use crate::process::Process;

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

#[cfg(unix)]
#[tokio::test]
async fn each_signal_stops_a_server_in_order_and_its_matches_go_on_afterwards() {
    // Under `nohup` a child would ignore the signal too. A handler is not inherited.
    let _handler = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()).unwrap();
    for signal in ["TERM", "HUP"] {
        let (home, device) = (Home::new(), Home::new());
        let (mut server, url) = Process::serve(&home, "127.0.0.1:0");
        let mut ada = Process::start(&device, &format!("join {url} battleship --name Ada --json"));
        let view = ada.play("random")["view"].clone();
        server.signal(signal);
        assert!(server.0.wait().unwrap().success(), "{signal}");
        assert!(!home.path("arcade.db-wal").exists());
        assert_eq!(home.json("saves", &[]).len(), 1);
        let _server = Process::serve(&home, &url);
        assert_eq!(ada.until(|_| true)["view"], view);
    }
}

/// Runs `serve` after a line of shell.
#[cfg(target_os = "linux")]
fn serve_after(home: &Home, line: &str) -> (Process, String) {
    let mut shell = std::process::Command::new("sh");
    let script = format!("{line}; exec $0 serve --bind 127.0.0.1:0");
    shell
        .args(["-c", &script, crate::home::BINARY])
        .env("ARCADE_HOME", home.path(""));
    let server = Process::spawn(shell);
    let url = server.url();
    (server, url)
}

#[cfg(target_os = "linux")]
#[test]
fn a_server_under_nohup_outlives_a_hang_up() {
    let home = Home::new();
    let (server, url) = serve_after(&home, "trap '' HUP");
    server.signal("HUP");
    for _ in 0..2 {
        assert!(
            event(
                &home.json(&format!("join {url} calc"), &["1+1"])[1],
                "value"
            )
            .is_some()
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_crowd_of_connections_leaves_the_files_that_saving_needs() {
    let (home, device) = (Home::new(), Home::new());
    let (_server, url) = serve_after(&home, "ulimit -n 80");
    let mut ada = Process::start(
        &device,
        &format!("join {url} xtreme --turns 1 --name Ada --json"),
    );
    ada.hear("match");
    let connect = |_| std::net::TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    let _crowd: Vec<_> = (0..120).map(connect).collect();
    assert!(event(&ada.play("!save mine"), "saved").is_some());
    let end = ada.play("rock");
    assert_eq!((&end["over"], event(&end, "warning")), (&true.into(), None));
}
