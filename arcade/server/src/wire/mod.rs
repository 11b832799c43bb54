//! The messages on the WebSocket at `/ws`, each one JSON object with a `type`.

mod links;
mod query;
mod request;
mod response;

pub use arcade_store::Suggestion;
pub use arcade_tournament::{Format, MatchRequest, Meeting, Part, Phase, Progress, Row, Sheet};
pub use links::{invitation, match_in, room_in};
pub use query::{Answer, Posting, Query, Room, Save, Waits};
pub use request::{Destination, Request};
pub use response::Response;

/// The version of the protocol, which the server's greeting states.
pub const PROTOCOL: u32 = 1;
