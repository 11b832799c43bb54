//! rpsXtreme: rock-paper-scissors in which the winner of a turn takes the loser's move.
//!
//! [`Duel`] is the rules, and [`Xtreme`] is the game for the arcade.

mod draw;
mod game;
mod matrix;
mod perfect;
mod rules;
mod view;

pub use game::Xtreme;
pub use rules::{Duel, Hand, Move, Throw};
