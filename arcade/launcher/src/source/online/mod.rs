//! The client of a server.

mod address;
mod connection;
mod desk;
mod keys;
mod remote;
mod sign_in;
mod trouble;

pub use address::Address;
pub use desk::Desk;
pub use remote::Remote;
pub use sign_in::{Ask, signed_in};
