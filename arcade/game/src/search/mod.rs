//! Opponents and hints for any game that lists its moves.
//!
//! [`level`] surveys the game, and then searches in the way that suits it:
//!
//! - [`duel`] looks ahead and proves results, where two take turns with nothing hidden or drawn.
//! - [`trials`] averages the game's estimate over chance and secrets.
//! - [`tree`] plays random matches, and needs to know nothing.

mod dice;
mod duel;
mod findings;
mod key;
mod level;
mod lookahead;
mod memory;
mod mover;
mod moves;
mod payoff;
mod prospect;
mod survey;
mod tactics;
mod tree;
mod trials;

pub use findings::Findings;
pub use key::key_of;
pub(crate) use level::{Aim, Level};
pub use moves::Search;
pub(crate) use moves::advance;
pub use prospect::Prospect;
