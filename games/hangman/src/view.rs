//! What the guesser knows.

use serde::Serialize;

use crate::Cheat;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum News {
    Dictionary {
        words: usize,
        skipped: usize,
    },
    Guess {
        #[serde(skip_serializing_if = "Option::is_none")]
        letter: Option<char>,
        #[serde(skip_serializing_if = "Option::is_none")]
        word: Option<String>,
        pattern: String,
        misses: usize,
    },
    Reveal {
        word: String,
    },
    Levels,
}

/// A guess, and what it did to the words.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub guess: String,
    pub hit: bool,
    pub left: usize,
    /// A few of the words that the answer ruled out.
    pub gave_up: Vec<String>,
}

#[derive(Serialize)]
pub struct View {
    pub pattern: String,
    pub misses: usize,
    pub guesses: usize,
    pub cheat: Cheat,
    pub alphabet: String,
    /// The wrong letters and words, in order.
    pub wrong: Vec<String>,
    /// With `--show-count`.
    pub words_left: Option<usize>,
    /// With `--show-word`, and at the end.
    pub word: Option<String>,
    pub revealed: bool,
    /// How the computer dodged. It is empty until the match is over.
    pub trail: Vec<Step>,
    /// The letters that were found, as they were guessed.
    #[serde(skip)]
    pub found: String,
}
