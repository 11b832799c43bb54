//! The match server, and the web page that plays on it.
//!
//! [`Server`] listens on one port, and [`wire`] has its messages.

// Reachable for the workspace's simulation test alone. It may change in any release.
#[doc(hidden)]
pub mod hub;
mod invitations;
mod limits;
mod matches_list;
mod net;
// These three are reachable for the launcher alone. They may change too.
#[doc(hidden)]
pub mod orders;
#[doc(hidden)]
pub mod queries;
mod refusals;
mod renaming;
#[doc(hidden)]
pub mod tournaments;
pub mod wire;

pub use limits::Limits;
pub use net::{Config, Server};
