//! Runs any [`Game`](crate::Game), with its type erased.
//!
//! A [`Cabinet`] stands for a game and starts a [`Match`]. A match takes lines and gives
//! [`Frame`]s, and turns into a [`Record`] for saving. A [`Replay`] steps through a record.
//!
//! Two rules hold throughout. The event log is the truth: loading, undo, redo and replay only
//! apply events, so no bot, search or random draw runs. And a refused line changes nothing.

mod cabinet;
mod command;
mod form;
// Reachable for the workspace's own crates alone. It may change in any release.
mod inspection;
mod leavers;
mod play;
mod position;
mod protocol;
mod record;
#[doc(hidden)]
pub mod referee;
mod replay;
mod review;
mod timeline;

pub use cabinet::{Cabinet, Checked, OpponentInfo, Terms};
pub use command::{Command, MAX_LINE_BYTES};
pub use form::{ARCADE_FLAGS, Field, FieldKind};
pub use play::Match;
pub use protocol::{
    Action, Badge, Beat, Decision, Frame, Notice, ReplayPosition, Review, Scene, Time, Update,
};
pub use record::{Concession, Record, Summary};
pub use replay::Replay;
pub use timeline::News;
