//! The binary, running while a test talks to it. Dropping it kills it outright.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;

use crate::home::{Home, PATIENCE, event};

pub struct Process(pub Child, Receiver<String>);

impl Process {
    pub fn start(home: &Home, args: &str) -> Self {
        Self::spawn(home.command(args))
    }

    pub fn spawn(mut command: Command) -> Self {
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

    pub fn serve(home: &Home, url: &str) -> (Self, String) {
        let server = Self::start(
            home,
            &format!("serve --bind {}", url.replace("http://", "")),
        );
        let url = server.url();
        (server, url)
    }

    /// From a server's first line.
    pub fn url(&self) -> String {
        let line = self.1.recv_timeout(PATIENCE).unwrap();
        line.rsplit(' ').next().unwrap().to_owned()
    }

    pub fn signal(&self, name: &str) {
        let script = ["-c", "kill -s $0 $1", name, &self.0.id().to_string()];
        assert!(Command::new("sh").args(script).status().unwrap().success());
    }

    /// Sends a line, and gives its answer.
    pub fn play(&mut self, line: &str) -> Value {
        self.send(line);
        self.until(|update| update["reply"] == true)
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let updates = std::iter::repeat_with(|| {
            serde_json::from_str(&self.1.recv_timeout(PATIENCE).unwrap()).unwrap()
        });
        updates.into_iter().find(wanted).unwrap()
    }

    pub fn hear(&self, kind: &str) -> Value {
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
