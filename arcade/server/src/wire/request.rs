//! What a client sends.

use arcade_tournament::MatchRequest;
use serde::{Deserialize, Serialize};

/// From a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "only one is alive at a time")]
pub enum Request {
    /// Signs in. Only a spectator can do without.
    Hello {
        /// The player's name.
        name: String,
        /// The name's key. For a new name, 32 or more random characters become its key.
        #[serde(default)]
        key: Option<String>,
        /// Whether the client only comes back, so that a name which is free mustn't become its own.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        returning: bool,
    },
    /// Takes a place, and leaves any other. Where it is refused, the client stays where it was.
    Enter {
        /// A random text of 16 to 64 characters. Showing it again resumes the same place.
        ticket: String,
        /// On a resume, the number of the last frame that arrived.
        #[serde(default)]
        seen: Option<u64>,
        /// Where to go, unless the ticket resumes a place.
        wish: Destination,
    },
    /// A typed line.
    Line {
        /// The line.
        line: String,
        /// It counts the place's lines from 1, so that one which is sent twice is played once.
        #[serde(default)]
        number: Option<u64>,
        /// The number of the last frame that arrived.
        #[serde(default)]
        seen: Option<u64>,
    },
    /// Gives the place up. An unfinished match against a stranger is forfeited, or called off.
    Leave,
    /// Asks for a [`Sheet`](super::Sheet) before each frame that shows a tournament.
    Sheets,
    /// Gives up a place that the player left while they had no connection.
    Abandon {
        /// The place's ticket.
        ticket: String,
    },
    /// Asks which of the names that a device has keys for are the same as the one that was typed.
    Alike {
        /// The one that was typed.
        name: String,
        /// The others.
        among: Vec<String>,
    },
    /// Any other message, which is then read as a [`Query`](super::Query).
    #[doc(hidden)]
    #[serde(other, skip_serializing)]
    Query,
}

/// Where a client wants to go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Destination {
    /// To a new match or tournament.
    Play(MatchRequest),
    /// To the room or tournament that a link names.
    Room {
        /// The link's last part.
        id: String,
        /// Whether to watch, even where a seat is free.
        #[serde(default)]
        watch: bool,
    },
    /// As [`Destination::Room`], but a tournament is only looked at, until `!enter`.
    Visit {
        /// The link's last part.
        id: String,
    },
    /// To the replay of a finished match. It needs no name.
    Replay {
        /// The match's id, which is the last part of its link.
        id: String,
    },
    /// To one of the player's saves.
    Load {
        /// Its name.
        save: String,
        /// Whether to replay it, and not to play on.
        #[serde(default)]
        replay: bool,
        /// What to start if there is no such save, as when a match was left before its first move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        otherwise: Option<MatchRequest>,
    },
}

impl Destination {
    /// The room, the tournament or the save in which it would take a seat over.
    pub(crate) fn seat_at(&self) -> Option<&str> {
        match self {
            Self::Room { id, watch: false } => Some(id),
            Self::Load {
                save,
                replay: false,
                ..
            } => Some(save),
            _ => None,
        }
    }

    pub(crate) fn room(id: &str, watch: bool) -> Self {
        let id = id.to_owned();
        Self::Room { id, watch }
    }
}
