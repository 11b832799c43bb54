//! The levels, which `cargo bench --bench opponents -- levels` measures.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// You will nearly always win
    Easy,
    /// You will win about two times in three
    Fair,
    /// You will win about one time in six
    Evil,
}

/// For 3 to 12 letters, at each level: the misses that lose, and how many words the computer knows.
/// Misses alone are too coarse a step for long words.
const TERMS: [[(usize, usize); 3]; 10] = [
    [(18, 23), (15, 47), (12, 47)],
    [(17, 37), (15, 371), (12, 185)],
    [(16, 68), (13, 342), (10, 342)],
    [(15, 104), (12, 523), (9, 523)],
    [(14, 133), (10, 333), (8, 666)],
    [(11, 129), (8, 647), (6, 647)],
    [(9, 107), (6, 268), (5, 536)],
    [(8, 80), (5, 200), (4, 401)],
    [(8, 51), (4, 129), (3, 258)],
    [(8, 29), (4, 290), (3, 484)],
];

impl Level {
    pub fn misses(self, length: usize) -> usize {
        self.terms(length).0
    }

    /// The size of the computer's secret part of the list. It is drawn anew for each match, so one
    /// match's guesses don't win the next.
    pub fn words_known(self, length: usize) -> usize {
        self.terms(length).1
    }

    pub fn prize(self) -> u64 {
        [100, 250, 500][self as usize]
    }

    fn terms(self, length: usize) -> (usize, usize) {
        TERMS[length.clamp(3, 12) - 3][self as usize]
    }
}
