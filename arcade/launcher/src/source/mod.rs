//! Where matches come from: the data folder, or a server.

mod folder;
mod local_tournament;
mod online;
mod server;
mod shared;

pub use folder::Folder;
pub use local_tournament::unfinished as unfinished_tournaments;
pub use online::Address;
pub use server::Server;
pub use shared::Source;
