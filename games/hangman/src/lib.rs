//! Hangman against a computer that dodges, but never lies.
//!
//! [`Dictionary`] reads a word list, [`Words`] is the words that are still possible, and a
//! [`Cheat`] picks the computer's answer. [`Hangman`] is the game for the arcade.
//!
//! ```
//! use arcade_hangman::{Cheat, Dictionary};
//!
//! let words = Dictionary::parse("salt, slat, moon").of_length(4)?;
//! let kept = Cheat::Greedy.keep(&words, 's');
//! assert_eq!(kept.iter().collect::<Vec<_>>(), ["salt", "slat"]);
//! let kept = Cheat::Lookahead.keep(&words, 's');
//! assert_eq!(kept.iter().collect::<Vec<_>>(), ["moon"]);
//! # Ok::<(), arcade_game::Refusal>(())
//! ```

mod cheat;
mod dictionary;
mod draw;
mod game;
mod letters;
mod level;
mod lists;
mod lookahead;
mod options;
mod view;
mod words;

pub use cheat::Cheat;
pub use dictionary::Dictionary;
pub use game::Hangman;
pub use words::Words;
