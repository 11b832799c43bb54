//! A tournament's rules, with no I/O: who is in it, who plays whom, and how it stands.
//!
//! It asks for matches, and is told their results. A server's hall drives it, and so does a
//! [`LocalTournament`](crate::local_tournament::LocalTournament) at one keyboard. What is [`Stored`] and the results of its
//! matches give its whole state back.

mod bracket;
mod ranking;
mod rules;
mod screen;
mod sheet;
mod stored;
mod swiss;

pub use rules::{Score, Tournament};
pub use screen::{csv, help, notice, screen};
pub use sheet::{brief, sheet};
pub use stored::Stored;

#[cfg(test)]
mod tests;
