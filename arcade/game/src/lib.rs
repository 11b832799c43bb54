//! The [`Game`] trait, and the match engine that runs whatever implements it.
//!
//! A game is only its rules. It reads a line, says what happened, and describes what each seat
//! sees as a [`Screen`]. The arcade supplies the menu entry, the flags, the front ends, undo,
//! saves, replay and ratings.
//!
//! - The items at this level and in [`screen`] and [`cards`] are for writing a game.
//! - [`Conformance`] tests one.
//! - [`engine`] is for programs that run games. A game never needs it.
//!
//! Nothing in this crate does I/O or reads a clock.

mod bot;
pub mod cards;
mod conformance;
pub mod engine;
mod foresee;
mod game;
mod hint;
mod info;
mod refusal;
mod rng;
pub mod screen;
mod search;
mod seat;
mod square;
mod status;
mod table;
pub mod text;
mod viewer;

pub use bot::{Bot, Opponent};
pub use conformance::Conformance;
pub use game::{Game, NoOptions, SavePart};
pub use hint::Hint;
pub use info::{Better, Info};
pub use refusal::{Question, Refusal};
pub use rng::Rng;
pub use screen::Screen;
pub use search::{Findings, Prospect, Search, key_of};
pub use seat::{Seat, Seats};
pub use square::Square;
pub use status::{Outcome, Places, Status, Verdict};
pub use table::{Carried, Player, Table, Venue};
pub use viewer::Viewer;
