//! The daily challenge, as players are shown it.

use arcade_game::Verdict;
use arcade_game::text::counted;
use serde::{Deserialize, Serialize};

const SQUARES_IN_A_ROW: usize = 10;

/// One game's challenge of today.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Daily {
    /// The game's id.
    pub game: String,
    /// How far the player's first attempt has come.
    pub attempt: Attempt,
    /// The days in a row on which the player has finished it, up to today or yesterday.
    pub streak: u32,
    /// The lines to paste to a friend, once the player has finished it.
    pub summary: Option<String>,
    /// The best of those who have.
    pub table: Vec<Entrant>,
}

/// How far a first attempt has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Attempt {
    /// It is still to be made.
    #[default]
    Open,
    /// It can be continued.
    Begun,
    /// It has ended, or no longer counts. Any other is practice.
    Over,
}

/// A row of the day's table. Winners go by the fewest misses, and losers by the most hits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// From 1. Equal results share one.
    pub place: u32,
    /// The player.
    pub name: String,
    /// How it ended.
    pub verdict: Verdict,
    /// The tries that went well.
    pub hits: usize,
    /// The others.
    pub misses: usize,
}

/// It has no move in it, so it spoils nothing.
pub(crate) fn summary(heading: &str, verdict: Option<Verdict>, tries: &str, streak: u32) -> String {
    let verdict = match verdict {
        Some(Verdict::Won) => "Won",
        Some(Verdict::Tied) => "Tied",
        _ => "Lost",
    };
    let misses = match tries.matches('0').count() {
        _ if tries.is_empty() => String::new(),
        1 => " with 1 miss".to_owned(),
        misses => format!(" with {misses} misses"),
    };
    let squares: Vec<char> = tries
        .chars()
        .map(|digit| if digit == '1' { '🟩' } else { '⬜' })
        .collect();
    let rows: String = squares
        .chunks(SQUARES_IN_A_ROW)
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect();
    format!(
        "{heading}\n{rows}{verdict}{misses}. Streak: {}.",
        counted(streak, "day")
    )
}
