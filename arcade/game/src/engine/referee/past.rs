//! What the store knows of a match that its save can't tell.

use std::time::Duration;

use super::change::Ending;
use crate::Seat;

/// What has become of a match, apart from its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Past {
    /// Whether it has its result.
    pub is_finished: bool,
    /// What ended it. A result from release 1 doesn't say.
    pub ending: Option<Ending>,
    /// Whether it has become practice.
    pub is_practice: bool,
    /// Whether it is a player's attempt at a daily challenge.
    pub is_daily: bool,
    /// Whether it has been played beyond the save that is being loaded.
    pub has_later_play: bool,
    /// How long ago its last move was stored.
    pub idle: Duration,
    /// What each seat has been paid, where only older saves tell that.
    pub paid: [u64; Seat::MOST],
}

/// What a player gives up when a rated match becomes practice.
pub(super) fn stake(is_daily: bool) -> &'static str {
    match is_daily {
        true => "The match becomes practice, and your attempt at the daily challenge is lost.",
        false => "The match becomes practice, and pays no points.",
    }
}

/// The same for the match that a replay shows, since a branch of it could show its secrets.
pub(super) fn stake_of_original(is_daily: bool) -> &'static str {
    match is_daily {
        true => {
            "The original match becomes practice too, and your attempt at the daily challenge is lost."
        }
        false => "The original match becomes practice too, and pays no points.",
    }
}
