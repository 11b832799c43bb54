//! What a folder and a server can both do.

use anyhow::Result;
use arcade_server::wire::{Answer, Destination, Query};

use crate::front::Exit;

pub trait Source {
    fn ask(&mut self, query: Query) -> Result<Answer>;

    /// Goes there, and runs the front end until the player leaves.
    fn enter(&mut self, wish: &Destination) -> Result<Exit>;

    /// Whether it is this machine's own folder, whose files the player may have.
    fn is_here(&self) -> bool;
}
