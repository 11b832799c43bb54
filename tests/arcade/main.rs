//! The `arcade` binary, driven as people and scripts drive it.

mod commands;
mod docs;
mod home;
mod limits;
mod new_game;
mod online;
mod saves;
mod simulation;
mod site;
#[cfg(unix)]
mod terminal;
mod wire;
