//! The one piece of code that runs every match, at a keyboard or on a server.
//!
//! ```text
//! a line, or the time ──> Referee ──> what to store, and what to tell each seat
//! ```
//!
//! Its driver gives it a line with [`obey`](Referee::obey), or has those who
//! are [`late`](Referee::late) forfeit. If that leaves a [`Change`], the driver stores it and hands the
//! [`Receipt`] back. Only then does it hand out the news and the frames.

mod absence;
mod change;
mod clocks;
mod cover;
mod live_match;
mod metronome;
mod offer;
mod past;
mod placement;
mod rulings;
mod shared_keys;
mod stage;

pub use super::inspection::read_save;
pub use super::record::Parts;
pub use change::{Change, End, Ending, FinalScore, Receipt, Start};
pub use clocks::Presence;
pub use offer::Offer;
pub use past::Past;
pub use placement::{Placement, Window, fresh_id};
pub use rulings::{FollowUp, NO_OFFER, Referee};
