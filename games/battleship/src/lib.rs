//! Battleship on any board, with any fleet.
//!
//! [`Rules`] describes a game, [`Rules::fit`] decides whether its fleet fits, and a [`Board`] is
//! one player's waters. [`Battleship`] is the game for the arcade.
//!
//! ```
//! use arcade_battleship::{Berth, Board, Preset, Shot};
//!
//! let rules = Preset::Standard.rules();
//! let cruiser = rules.ship_named("cruiser").unwrap();
//! let mut board = Board::new(rules);
//! board.place(cruiser, Berth::new("b7".parse()?, 1, 2))?;
//! assert_eq!(board.fire("a1".parse()?)?, Shot::Miss);
//! assert_eq!(board.fire("b7".parse()?)?, Shot::Hit);
//! assert_eq!(board.fire("b8".parse()?)?, Shot::Sunk(cruiser));
//! # Ok::<(), arcade_game::Refusal>(())
//! ```

mod board;
mod bots;
mod deal;
mod draw;
mod event;
mod fit;
mod fleet;
mod game;
mod geometry;
mod lines;
mod options;
mod rules;
mod view;

pub use board::{Board, Shot};
pub use fit::Fit;
pub use fleet::Ship;
pub use game::Battleship;
pub use geometry::{Berth, Shape, Size, Touch};
pub use rules::{Preset, Rules};
