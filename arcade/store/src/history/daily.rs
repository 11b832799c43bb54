//! The daily challenge, as players are shown it.

use std::{fmt, iter};

use arcade_game::Verdict;
use arcade_game::text::counted;
use serde::{Deserialize, Serialize};

use crate::calendar::{Day, rfc_3339, time_until};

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
    /// When the next day's comes, by RFC 3339.
    #[serde(default)]
    pub next: String,
    /// How long that is from now, in words, such as "3 hours and 5 minutes".
    #[serde(default)]
    pub next_in: String,
}

impl Daily {
    pub(crate) fn of(self, game: &str, day: Day) -> Self {
        Self {
            game: game.to_owned(),
            next: rfc_3339(day.end()),
            next_in: time_until(day.end()),
            ..self
        }
    }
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
    /// How it ended, unless that was with a score alone.
    pub verdict: Option<Verdict>,
    /// Where the game has scores, they decide the order.
    #[serde(default)]
    pub score: Option<u64>,
    /// The tries that went well.
    pub hits: usize,
    /// The others.
    pub misses: usize,
}

/// The lines to paste to a friend. They count the hits and misses and don't show their order: for
/// someone who fires row by row, or guesses from A to Z, that would be the solution.
pub struct Share {
    pub title: String,
    pub day: Day,
    /// It stands in place of the hits and misses.
    pub own_text: Option<String>,
    pub verdict: Verdict,
    pub hits: usize,
    pub misses: usize,
    pub streak: u32,
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}, {}", self.title, self.day.date())?;
        if let Some(text) = &self.own_text {
            return write!(f, "{text} Streak: {}.", counted(self.streak, "day"));
        }
        let squares = iter::repeat_n('🟩', self.hits).chain(iter::repeat_n('⬜', self.misses));
        for row in squares.collect::<Vec<_>>().chunks(SQUARES_IN_A_ROW) {
            writeln!(f, "{}", String::from_iter(row))?;
        }
        f.write_str(match self.verdict {
            Verdict::Won => "Won",
            Verdict::Tied => "Tied",
            Verdict::Lost => "Lost",
        })?;
        match self.misses {
            0 if self.hits == 0 => {}
            1 => f.write_str(" with 1 miss")?,
            misses => write!(f, " with {misses} misses")?,
        }
        write!(f, ". Streak: {}.", counted(self.streak, "day"))
    }
}
