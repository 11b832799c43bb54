//! The match server, and the web page that plays on it.
//!
//! [`Server`] listens on one port. All that it decides is in the [`hub`], a state machine without
//! sockets, threads or a clock. [`wire`] has the messages.

pub mod hub;
mod limits;
mod net;
pub mod wire;

pub use limits::Limits;
pub use net::{Config, Server};
