//! The `arcade` binary, driven as people and scripts drive it.

mod commands;
mod home;
mod saves;
#[cfg(unix)]
mod terminal;
