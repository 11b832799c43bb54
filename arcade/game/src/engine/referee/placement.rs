//! Where a match is played, and what follows from that.

use std::time::Duration;

use crate::{Rng, Venue};

/// Where a match is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// At a keyboard, against the computer or between people who share it.
    Keyboard,
    /// At a keyboard, as part of a tournament.
    KeyboardTournament,
    /// On a server, by one person or by several who share a device.
    Solo,
    /// On a server, by one person who has given no name, and so can't come back to it.
    Guest,
    /// On a server, between friends. It waits for them, so only its clock can end it.
    Friends {
        /// How long a person may take over a move.
        clock: Option<Duration>,
    },
    /// On a server, between strangers.
    Pair {
        /// How long a person may take over a move.
        clock: Option<Duration>,
    },
    /// On a server, as part of a tournament.
    Tournament {
        /// How long a person may take over a move, or be away.
        clock: Option<Duration>,
    },
    /// On a server, as part of a tournament that runs over days. It waits, as one between friends does.
    League {
        /// How long a person may take over a move.
        clock: Option<Duration>,
    },
}

impl Placement {
    /// Whether all its people share one screen.
    pub fn is_at_keyboard(self) -> bool {
        matches!(self, Self::Keyboard | Self::KeyboardTournament)
    }

    /// Whether a tournament has asked for the match.
    pub fn is_in_tournament(self) -> bool {
        matches!(
            self,
            Self::KeyboardTournament | Self::Tournament { .. } | Self::League { .. }
        )
    }

    /// Whether the match is one window's own business, which allows undo, hints and saves.
    pub fn is_private(self) -> bool {
        matches!(self, Self::Keyboard | Self::Solo | Self::Guest)
    }

    /// Whether all its people are at one window, which another window can take it from.
    pub fn is_at_one_window(self) -> bool {
        self.is_private() || self.is_at_keyboard()
    }

    /// Whether people meet on a server by themselves, and so can agree on another match.
    pub fn is_a_pair(self) -> bool {
        matches!(self, Self::Friends { .. } | Self::Pair { .. })
    }

    /// Whether the match goes on when its players leave.
    pub fn waits(self) -> bool {
        matches!(self, Self::Friends { .. } | Self::League { .. })
    }

    /// Whether its players may agree to take a move back, or to call it off.
    pub fn is_between_friends(self) -> bool {
        matches!(self, Self::Friends { .. })
    }

    /// What a game is told of it.
    pub fn venue(self) -> Venue {
        match self {
            Self::Keyboard => Venue::Local,
            Self::Solo | Self::Guest | Self::Friends { .. } | Self::Pair { .. } => Venue::Server,
            Self::KeyboardTournament | Self::Tournament { .. } | Self::League { .. } => {
                Venue::Tournament
            }
        }
    }

    pub(super) fn clock(self) -> Option<Duration> {
        match self {
            Self::Friends { clock }
            | Self::Pair { clock }
            | Self::Tournament { clock }
            | Self::League { clock } => clock,
            _ => None,
        }
    }
}

/// A terminal or a room, through which matches are played.
pub struct Window {
    /// Tells this window from every other that could open the same match.
    pub id: String,
    /// The source of new ids, and of the seeds that must not follow from a save.
    pub rng: Rng,
    /// Where its matches are played.
    pub placement: Placement,
    /// How long one of a pair may be away before the other may end the match.
    pub claim_after: Duration,
    /// Whether to ask a [`Question`](crate::Question) even if it has a default answer.
    pub asks_everything: bool,
}

/// 128 bits, as text.
pub fn fresh_id(rng: &mut Rng) -> String {
    (0..8)
        .map(|_| format!("{:04x}", rng.below(1 << 16)))
        .collect()
}
