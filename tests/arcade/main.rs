//! The `arcade` binary, driven as people and scripts drive it.

#[cfg(unix)]
mod arena;
mod bench;
mod commands;
mod daily;
mod database;
mod docs;
mod empty_chairs;
mod fair_share;
mod folder;
mod guards;
mod history;
mod home;
mod keeping;
mod layers;
mod leaks;
mod limits;
#[cfg(unix)]
mod manners;
mod names;
mod new_game;
mod online;
mod payments;
mod process;
mod rooms;
mod saves;
mod scores;
mod simulation;
mod site;
mod skill;
mod survival;
mod tables;
mod template;
#[cfg(unix)]
mod terminal;
mod time;
mod tournaments;
mod waiting;
mod wire;
