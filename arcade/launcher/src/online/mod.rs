//! The client of a server.

mod address;
mod connection;
mod keys;
mod remote;
mod sign_in;
mod trouble;

pub use address::Address;
pub use connection::{Lists, lists, profile};
pub use remote::Remote;
pub use sign_in::signed_in;
