//! A server in a process of its own, and what `/proc` says of it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// All the players share one address, and a paced one isn't answering pings.
const FLAGS: &str = "serve --bind 127.0.0.1:0 --max-per-address 12000 --max-names 12000 \
                     --max-silence 120";
const BINARY: &str = env!("CARGO_BIN_EXE_arcade");

/// Dropping it kills it outright.
pub struct Server {
    child: Child,
    pub url: String,
}

impl Server {
    pub fn arcade(folder: &Path) -> Self {
        Self::serve(BINARY, folder)
    }

    /// The build that `ARCADE_BEFORE` names, or else this one again, in a folder of its own.
    pub fn before(folder: &Path) -> Self {
        let binary = std::env::var("ARCADE_BEFORE").unwrap_or(BINARY.into());
        Self::serve(&binary, &folder.join("before"))
    }

    pub fn relay() -> Self {
        Self::start(Command::new(std::env::current_exe().expect("this program")).arg("relay"))
    }

    /// In MiB, without the pages of the program itself, which depend on the file cache.
    pub fn memory(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()));
        let kib = |line: &str| {
            let size = line.strip_prefix("RssAnon:")?.split_whitespace().next()?;
            size.parse::<f64>().ok()
        };
        status
            .expect("Linux")
            .lines()
            .find_map(kib)
            .expect("a size")
            / 1024.0
    }

    pub fn cpu_seconds(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).expect("Linux");
        let nanoseconds = threads.flatten().filter_map(|thread| {
            let statistics = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            statistics.split(' ').next()?.parse::<f64>().ok()
        });
        nanoseconds.sum::<f64>() / 1e9
    }

    fn serve(binary: &str, folder: &Path) -> Self {
        let mut command = Command::new(binary);
        Self::start(command.args(FLAGS.split(' ')).env("ARCADE_HOME", folder))
    }

    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().expect("a server");
        let output = BufReader::new(child.stdout.as_mut().expect("a pipe"));
        let line = output.lines().next().and_then(Result::ok).expect("a line");
        let url = format!("ws{}/ws", line.split_once("http").expect("a URL").1);
        Self { child, url }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
