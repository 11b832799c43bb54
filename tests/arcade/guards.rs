//! What a server, and `join`, must refuse.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message};

use crate::home::Home;
use crate::site::{Site, play};

#[test]
fn each_guard_on_the_socket_names_its_cause() {
    let site = Site::new(|_| {});
    let mut ada = site.player("Ada", play("xtreme", &[]));
    ada.play("!save mine");
    let hello = |name: &str, key: &str| json!({"type": "hello", "name": name, "key": key});
    let enter = |ticket: &str, wish| json!({"type": "enter", "ticket": ticket, "wish": wish});
    let load = |save: &str| enter("a-ticket-of-my-own", json!({"kind": "load", "save": save}));
    let eve = site.sign_in("Eve", &Value::Null).key;
    for (is_signed_in, request, cause) in [
        (false, hello("Ada", &"0".repeat(32)), "Ada is taken"),
        (false, hello("Ada", eve.as_str().unwrap()), "Ada is taken"),
        (false, hello("\u{410}da", ""), "looks too much like"),
        (false, hello("T\u{456}m", ""), "looks too much like"),
        (false, hello("Computer", ""), "the computer"),
        (false, hello("\u{1b}[2J", ""), "control characters"),
        (false, json!({"type": "saves"}), "Sign in"),
        (
            false,
            json!({"type": "abandon", "ticket": ada.ticket}),
            "another player's",
        ),
        (
            true,
            json!({"type": "abandon", "ticket": ada.ticket}),
            "another player's",
        ),
        (
            true,
            enter(&ada.ticket, play("xtreme", &[])),
            "another player's",
        ),
        (true, load("mine"), "You have no save"),
        (true, load("../saves/mine"), "You have no save"),
        (
            true,
            json!({"type": "delete", "save": "mine"}),
            "You have no save",
        ),
    ] {
        let mut client = if is_signed_in {
            site.sign_in("Eve", &eve)
        } else {
            site.connect()
        };
        client.send(request);
        client.is_told(cause);
    }
    assert!(ada.play("rock")["error"].is_null());
}

#[test]
fn each_request_gets_the_status_that_its_host_origin_and_key_deserve() {
    let site = Site::new(|config| config.origins = vec!["https://arcade.example".into()]);
    let own = format!("Host: {}", site.host());
    let posting = format!("{own}\r\nContent-Type: application/json");
    let owner = format!("X-Arcade-Key: {}", site.server.owner_key());
    for (line, headers, status) in [
        ("GET /", "Host: arcade.example:443".to_owned(), 200),
        (
            "GET /",
            "Host: ARCADE.example\r\nOrigin: https://arcade.example:443".to_owned(),
            200,
        ),
        ("GET /", "Host: [::]:7878".to_owned(), 200),
        ("GET /", "Host: arcade.example:444".to_owned(), 403),
        ("GET /", "Host: evil.example".to_owned(), 403),
        (
            "GET /ws",
            format!("{own}\r\nOrigin: https://evil.example"),
            403,
        ),
        ("GET /ws", format!("{own}\r\nOrigin: null"), 403),
        ("GET /R/abc/).", own.clone(), 200),
        ("GET /robots.txt", own.clone(), 404),
        ("GET /api/names", own.clone(), 403),
        ("GET /api/names", format!("{own}\r\n{owner}"), 200),
        (
            "POST /api/names",
            format!("{posting}\r\nX-Arcade-Key: {}", "0".repeat(32)),
            403,
        ),
        (
            "POST /api/names",
            format!("{posting}\r\n{owner}\r\nOrigin: https://evil.example"),
            403,
        ),
        ("POST /api/names", format!("{posting}\r\n{owner}"), 200),
    ] {
        let body = if line.starts_with("POST") {
            r#"{"name":"Tim"}"#
        } else {
            ""
        };
        let answer = site.request(line, &headers, body);
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}")),
            "{line} {headers}: {answer:.200}"
        );
    }
}

#[test]
fn a_stored_name_keeps_working_whatever_it_looks_like() {
    let site = Site::new(|_| {});
    site.home
        .write("rating.txt", "Ada 1\n\u{410}da 2\nComputer 3\n");
    for name in ["\u{410}da", "Computer"] {
        let key = site.sign_in(name, &json!(site.server.owner_key())).key;
        assert!(site.sign_in(name, &key).key.is_null());
    }
}

/// A server for one connection, and the address at which it listens.
fn stand_in<T: Send + 'static>(
    serve: impl FnOnce(std::net::TcpStream) -> T + Send + 'static,
) -> (String, JoinHandle<T>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (
        address,
        thread::spawn(move || serve(listener.accept().unwrap().0)),
    )
}

#[test]
fn join_shows_no_key_to_a_server_that_claims_anothers_id() {
    let (site, device) = (Site::new(|_| {}), Home::new());
    for home in [&device, &site.home] {
        home.json(&format!("join {} xtreme --name Ada", site.host()), &[]);
        let greeting = site.connect().wire[0].to_string();
        let (address, impostor) = stand_in(move |stream| {
            let mut socket = tungstenite::accept(stream).unwrap();
            socket.send(Message::text(greeting)).unwrap();
            socket.read().ok()
        });
        let refused = home.run(&format!("join {address} xtreme --name Ada"), "y\n");
        assert!(
            refused.status == 1 && refused.err.contains("--key"),
            "{}",
            refused.err
        );
        assert!(refused.err.contains(&site.host()));
        assert_eq!(impostor.join().unwrap(), None);
    }
}

#[test]
fn join_explains_what_a_proxy_answers_and_sends_it_the_password() {
    for (answer, advice) in [
        (
            "301 Moved\r\nLocation: https://arcade.example/ws?pulse",
            "on to https://arcade.example. ",
        ),
        ("401 Unauthorized", "user:password@"),
        ("404 Not Found", "No arcade answers there."),
    ] {
        let (address, proxy) = stand_in(move |mut stream| {
            let mut request = [0; 2048];
            let length = stream.read(&mut request).unwrap();
            let answer = format!(
                "HTTP/1.1 {answer}\r\nContent-Type: text/html\r\nContent-Length: 6\r\n\r\n<html>"
            );
            stream.write_all(answer.as_bytes()).unwrap();
            String::from_utf8_lossy(&request[..length]).into_owned()
        });
        let refused = Home::new().run(&format!("join http://ada:s%40@{address} calc"), "");
        assert!(
            refused.err.contains(advice) && !refused.err.contains("<html>"),
            "{}",
            refused.err
        );
        assert!(proxy.join().unwrap().contains("Basic YWRhOnNA"));
    }
}
