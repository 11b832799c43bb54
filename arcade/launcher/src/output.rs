//! Printing that can't panic, and the exit status of a failure.

use std::io::{self, Write};
use std::process::ExitCode;

use arcade_game::Refusal;
use arcade_game::text::{is_control, printable};

/// A failure with an exit status other than 1.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Undecided(Refusal),
}

pub fn usage(cause: impl ToString) -> anyhow::Error {
    Failure::Usage(cause.to_string()).into()
}

/// Prints to standard output at once, with control characters made harmless.
pub fn show(text: &str) -> io::Result<()> {
    write(printable(text).as_bytes())
}

/// As [`show`], with a line end.
pub fn say(text: &str) -> io::Result<()> {
    show(&format!("{text}\n"))
}

/// Prints each item as a line of JSON, which holds no control character that a terminal acts on.
pub fn json_lines(items: impl IntoIterator<Item = impl serde::Serialize>) -> io::Result<()> {
    let mut text = String::new();
    for item in items {
        for character in serde_json::to_string(&item)?.chars() {
            match is_control(character) {
                true => text += &format!("\\u{:04x}", u32::from(character)),
                false => text.push(character),
            }
        }
        text.push('\n');
    }
    write(text.as_bytes())
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

/// Prints a line to standard error. If that is closed, there is nobody left to tell.
pub fn aside(text: &str) {
    ask_aside(&format!("{text}\n"));
}

/// As [`aside`], without a line end.
pub fn ask_aside(text: &str) {
    io::stderr().write_all(printable(text).as_bytes()).ok();
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    aside(&format!("arcade: {error:#}"));
    match error.downcast_ref() {
        Some(Failure::Usage(_)) => ExitCode::from(2),
        Some(Failure::Undecided(_)) => ExitCode::from(3),
        None => ExitCode::FAILURE,
    }
}
