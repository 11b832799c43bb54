//! A tournament, as data.

use serde::{Deserialize, Serialize};

/// How a tournament stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sheet {
    /// The last part of its link.
    pub id: String,
    /// What it is called.
    pub title: String,
    /// Its format and its round, in words.
    pub status: String,
    /// Whether its pairings form a bracket.
    pub is_knockout: bool,
    /// Whether the standings go by `points`, and not by `score`.
    pub by_points: bool,
    /// How far it has come.
    pub phase: Phase,
    /// The present round, from 1. It is 0 before the start.
    pub round: usize,
    /// How many rounds it has.
    pub rounds: usize,
    /// The entrants, best first.
    pub rows: Vec<Row>,
    /// The pairings of the rounds up to the present one. A large field has only the latest.
    pub meetings: Vec<Vec<Meeting>>,
    /// Who has won it alone.
    pub champion: Option<String>,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// It takes entrants.
    Open,
    /// Its rounds follow each other.
    Playing,
    /// No new round starts.
    Paused,
    /// All its rounds have been played.
    Finished,
    /// It has ended early.
    Cancelled,
}

/// An entrant's line in the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// From 1. Those who can't be parted share one.
    pub place: usize,
    /// The entrant.
    pub name: String,
    /// The bot that plays for it.
    pub bot: Option<String>,
    /// 1 for a win, and a half for a tie.
    pub score: f64,
    /// The game's points. Where the standings go by them, a walkover counts as the best win.
    pub points: u64,
    /// Matches won. In a Swiss tournament, a bye is one.
    pub wins: u64,
    /// Matches tied.
    pub ties: u64,
    /// Matches lost.
    pub losses: u64,
    /// A letter for each round: `W`on, `T`ied, `L`ost, `B`ye, `?` in play, `-` for no match.
    pub results: String,
    /// Whether they have no connection.
    pub away: bool,
    /// Whether they have withdrawn, or were removed.
    pub out: bool,
    /// Whether the organiser has removed them.
    #[serde(default)]
    pub removed: bool,
    /// Rounds without an opponent.
    #[serde(default)]
    pub byes: u64,
    /// What has parted them from others with the same score, in words.
    #[serde(default)]
    pub tiebreak: Option<String>,
}

/// One pairing of a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Meeting {
    /// By name. A bye has one, and a knockout's pairing none where nobody got that far.
    pub players: Vec<String>,
    /// Who won, or goes on.
    pub winner: Option<String>,
    /// How it stands.
    pub progress: Progress,
}

/// How a pairing stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Progress {
    /// Its match is on, or about to start.
    Playing,
    /// It has a winner, or is a bye.
    Won,
    /// It was tied too often, and the winner was drawn.
    Drawn,
    /// It ended level.
    Tied,
    /// Both lost, or it counts for nobody.
    Void,
}

/// One client's part in a tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// The name under which they have entered.
    pub name: Option<String>,
    /// Their place, what is being waited for and their next opponent, a sentence each.
    pub brief: Vec<String>,
    /// The commands that they can give now.
    pub commands: Vec<String>,
}
