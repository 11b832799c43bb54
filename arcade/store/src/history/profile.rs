//! A player's past, as it is shown.

use arcade_game::{Seat, Verdict};
use serde::{Deserialize, Serialize};

use super::skill::Skill;
use super::standing::Tally;

/// A row of a history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finished {
    /// The match's id.
    pub id: String,
    /// The game's id.
    pub game: String,
    /// The names, by seat.
    pub players: Vec<String>,
    /// The bot that played each seat.
    pub bots: Vec<Option<String>>,
    /// The seat that won alone.
    pub winner: Option<Seat>,
    /// Each seat's place, from 1.
    #[serde(default)]
    pub places: Vec<u8>,
    /// How it ended, by seat.
    pub verdicts: Vec<Verdict>,
    /// What a run for one has ended with. Where that is all, there is no verdict.
    #[serde(default)]
    pub score: Option<u64>,
    /// When it ended, by RFC 3339. Release 1 didn't note that.
    pub ended: Option<String>,
    /// The same in words, such as "3 days ago".
    pub age: Option<String>,
    /// Whether it was practice.
    pub practice: bool,
    /// The title of the tournament that it was part of.
    #[serde(default)]
    pub tournament: Option<String>,
    /// Whether its moves are kept.
    pub has_replay: bool,
}

/// A player's page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// As `rating.txt` spells it.
    pub name: String,
    /// Their points there.
    pub rating: i64,
    /// Each game in which they have a rated result.
    pub games: Vec<GameRecord>,
    /// Everyone whom they have met: the people, and then the bots.
    pub rivals: Vec<Rival>,
    /// A page of their history.
    pub matches: Vec<Finished>,
}

/// How a player does at one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The game's id.
    pub game: String,
    /// Their rated results.
    pub tally: Tally,
    /// Only matches between people give one.
    pub skill: Option<Skill>,
    /// Their skill over their latest matches, oldest first.
    pub chart: Vec<i32>,
}

/// How a player does against one opponent at one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rival {
    /// A person's name, or a bot's.
    pub name: String,
    /// Which of the two.
    pub is_bot: bool,
    /// The game's id.
    pub game: String,
    /// The player's rated results against them.
    pub tally: Tally,
    /// Whether the player has beaten this bot unaided, under standard rules.
    #[serde(default)]
    pub beaten: bool,
}

/// The bot that a player is offered next at one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The game's id.
    pub game: String,
    /// The bot's name.
    pub bot: String,
    /// The player's record against each of the game's bots that they have met, from the weakest.
    #[serde(default)]
    pub records: Vec<Rival>,
}
