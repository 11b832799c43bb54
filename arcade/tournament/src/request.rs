//! A match or a tournament, as someone asks for it.

use serde::{Deserialize, Serialize};

/// A match or tournament, as `arcade join` describes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MatchRequest {
    /// The game's id.
    pub game: String,
    /// The game's own flags.
    pub flags: Vec<String>,
    /// A bot's name, [`MatchRequest::ANYONE`] or [`MatchRequest::FRIEND`]. The default is the game's default bot.
    pub vs: Option<String>,
    /// The size of the table. The default is the game's usual one, or else that of the people named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<usize>,
    /// The other people at the player's own device, whose keys its cookies must hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub company: Vec<String>,
    /// The players for whom seats of a private room are kept.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invite: Vec<String>,
    /// Whether it pays no points.
    pub practice: bool,
    /// The seconds for which a seat may be awaited.
    pub clock: Option<u32>,
    /// The format, for a tournament.
    pub tournament: Option<Format>,
    /// How many of a tournament's entrants are bots.
    pub bots: usize,
    /// How many rounds a Swiss tournament has. The default is log2 of the entrants, rounded up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swiss_rounds: Option<usize>,
    /// What a tournament is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Whether whoever opens a tournament stays out of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_play: bool,
    /// Whether the computer starts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub second: bool,
    /// Whether it is today's challenge, which takes nothing else but `game`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub daily: bool,
}

impl MatchRequest {
    /// Plays whoever waits with the same options.
    pub const ANYONE: &str = "human";
    /// Opens a private room.
    pub const FRIEND: &str = "friend";

    /// Why a daily challenge with any other option is refused.
    #[doc(hidden)]
    pub const DAILY_HAS_NO_OPTIONS: &str =
        "The daily challenge is the same for everyone, so it takes no options.";

    /// Whether it is for a private room.
    pub fn is_for_friends(&self) -> bool {
        self.tournament.is_none() && self.vs.as_deref() == Some(Self::FRIEND)
    }

    /// Today's challenge of a game.
    pub fn daily(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            daily: true,
            ..Self::default()
        }
    }
}

/// How a tournament pairs its entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone plays everyone once
    RoundRobin,
    /// The loser of a match is out
    Knockout,
    /// A few rounds, in which equal scores meet
    Swiss,
}

impl Format {
    /// Its name in a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::RoundRobin => "Round-robin",
            Self::Knockout => "Knockout",
            Self::Swiss => "Swiss",
        }
    }
}
