//! A scratch data folder, and the binary running in it.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_arcade");
/// Long enough for a loaded machine. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Home(TempDir);

pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("rating.txt", "Tim 350\nJane 200\n");
        home
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn command(&self, args: &str) -> std::process::Command {
        let mut command = std::process::Command::new(BINARY);
        command
            .args(args.split_whitespace())
            .env("ARCADE_HOME", self.path(""))
            .current_dir(self.path(""));
        command
    }

    pub fn run(&self, args: &str, input: impl Into<Vec<u8>>) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(args));
        let done = command
            .write_stdin(input)
            .timeout(PATIENCE)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: done.status.code().unwrap(),
            out: text(done.stdout),
            err: text(done.stderr),
        }
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("arcade.db")).unwrap()
    }

    /// The one value that a query gives.
    pub fn query<T: rusqlite::types::FromSql>(&self, query: &str) -> T {
        self.database()
            .query_row(query, [], |row| row.get(0))
            .unwrap()
    }

    /// The first update, then one for each line.
    pub fn json(&self, args: &str, lines: &[&str]) -> Vec<Value> {
        let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let done = self.run(&format!("{args} --json"), input);
        assert_eq!(done.status, 0, "{}", done.err);
        done.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub fn event<'a>(update: &'a Value, kind: &str) -> Option<&'a Value> {
    update["events"]
        .as_array()
        .unwrap()
        .iter()
        .find(|event| event["kind"] == kind)
}

#[track_caller]
pub fn assert_refused(update: &Value, cause: &str) {
    let error = update["error"].as_str();
    assert!(
        error.is_some_and(|error| error.contains(cause)),
        "{error:?} lacks {cause:?}"
    );
}
