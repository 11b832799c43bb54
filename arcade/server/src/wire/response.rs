//! What the server sends.

use std::sync::Arc;

use arcade_game::engine::{Scene, Update};
use arcade_tournament::{Part, Sheet};
use serde::{Deserialize, Serialize};

use super::query::Answer;
use super::request::Destination;

/// From the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Response {
    /// The first message on every connection.
    Greeting {
        /// See [`PROTOCOL`](super::PROTOCOL).
        protocol: u32,
        /// The id of the server's data folder.
        server: String,
        /// The longest message that it takes, in bytes.
        longest: usize,
    },
    /// The answer to [`Hello`](super::Request::Hello).
    Welcome {
        /// The name, as the server spells it.
        name: String,
        /// The player's points.
        rating: i64,
        /// The key, where one was made: keep it, and show it next time.
        key: Option<String>,
    },
    /// The answer to a [`Enter`](super::Request::Enter) that is granted. Frames follow.
    Entered {
        /// Whether the ticket was known.
        resumed: bool,
        /// How many lines the place has taken.
        lines: u64,
    },
    /// One for each line, and more when something else happens.
    Frame {
        /// It rises from 1. A frame that is sent again keeps its number.
        number: u64,
        /// What `--json` prints.
        update: Box<Update>,
        /// What to draw.
        scene: Box<Scene>,
        /// The wish that leads back here if the ticket is forgotten.
        back: Option<Destination>,
    },
    /// A tournament as data. The frame that follows shows the same as a screen.
    Sheet {
        /// What everyone sees.
        sheet: Arc<Sheet>,
        /// The client's own part in it.
        you: Part,
    },
    /// The answer to [`Alike`](super::Request::Alike).
    Alike {
        /// Those that are the same.
        names: Vec<String>,
    },
    /// A sign of life, for a client that has connected to `/ws?pulse`.
    Pulse,
    /// Something is amiss, and play goes on.
    Warning {
        /// What it is.
        text: String,
    },
    /// A request was refused, or the place is gone.
    Refused {
        /// Why.
        error: String,
    },
    /// The answer to a query, which has a `type` of its own.
    #[serde(untagged)]
    Answer(Answer),
}
