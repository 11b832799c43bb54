use std::time::Duration;

use crate::Rng;

/// How one window plays, besides who sits where.
pub struct Setting {
    /// Tells this window from every other that could open the same match.
    pub window: String,
    /// The source of new ids, and of the seeds that must not follow from a save.
    pub rng: Rng,
    /// Whether all the people share this one window.
    pub is_at_keyboard: bool,
    /// Whether a tournament has asked for the match, which then has its rules even at a keyboard.
    pub is_arranged: bool,
    /// How long a person may be awaited.
    pub clock: Option<Duration>,
    /// How long a person may be away before their opponent may end the match.
    pub claim_after: Duration,
    /// Whether to ask a [`Question`](crate::Question) even if it has a default answer.
    pub ask_everything: bool,
    /// Whether the player has given no name.
    pub is_anonymous: bool,
}
