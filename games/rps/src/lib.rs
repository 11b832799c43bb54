//! Rock-paper-scissors with any odd list of options.
//!
//! [`Circle`] is the rule of who beats whom, and [`Rps`] is the game for the arcade.

mod circle;
mod draw;
mod game;
mod smart;
mod view;

pub use circle::Circle;
pub use game::Rps;
