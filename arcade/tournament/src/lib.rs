//! A tournament, with no I/O: who is in it, who plays whom, what it obeys and how it stands.
//!
//! It asks for matches, and is told their results. A server's hall and a tournament at a keyboard
//! only schedule those matches. What is [`Stored`] and the results give its whole state back.

mod bracket;
pub mod commands;
mod pairing;
mod ranking;
mod request;
mod rules;
mod score;
mod screen;
mod sheet;
mod standings;
mod stored;
mod swiss;
mod totals;

pub use request::{Format, MatchRequest};
pub use rules::Tournament;
pub use score::Score;
pub use screen::{csv, frame, notice};
pub use sheet::{Meeting, Part, Phase, Progress, Row, Sheet};
pub use standings::{ending, part, sheet};
pub use stored::Stored;

#[cfg(test)]
mod tests;
