//! The client of a server.

mod address;
mod connection;
mod remote;

pub use address::{Address, invitation};
pub use connection::unfinished_matches;
pub use remote::Remote;
