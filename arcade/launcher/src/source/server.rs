//! Playing on a server.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_server::wire::{Answer, Destination, Query};
use arcade_store::Name;

use super::online::{Address, Ask, Desk, Remote, signed_in};
use super::shared::Source;
use crate::context::Context;
use crate::front::Exit;

pub struct Server<'a> {
    context: &'a Context<'a>,
    address: Address,
    /// It is another once the first has been refused.
    pub name: Option<Name>,
    ask_player: Box<Ask<'a>>,
    desk: Desk,
}

impl<'a> Server<'a> {
    /// Connects with the first query, or with the first match.
    pub fn new(
        context: &'a Context<'a>,
        address: Address,
        name: Option<Name>,
        ask_player: Box<Ask<'a>>,
    ) -> Self {
        Self {
            context,
            address,
            name,
            ask_player,
            desk: Desk::default(),
        }
    }

    /// Refuses a name that the server doesn't know.
    pub fn check_known(&mut self, player: &Name) -> Result<()> {
        let name = player.to_string();
        match self.ask(Query::Profile { name, page: 1 })? {
            Answer::Profile { unknown: true, .. } => {
                Err(Refusal::from(format!("Nobody there is called {player}.")).into())
            }
            _ => Ok(()),
        }
    }

    /// What has happened while the player was away.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.desk.messages)
    }
}

impl Source for Server<'_> {
    fn ask(&mut self, query: Query) -> Result<Answer> {
        let attempt = |address: &Address, name: Option<&Name>| {
            self.desk.ask(&self.context.store, address, name, &query)
        };
        signed_in(&mut self.address, &mut self.name, &self.ask_player, attempt)
    }

    fn enter(&mut self, wish: &Destination) -> Result<Exit> {
        let attempt = |address: &Address, name: Option<&Name>| {
            Remote::connect(&self.context.store, address, name, wish)
        };
        let mut remote = signed_in(&mut self.address, &mut self.name, &self.ask_player, attempt)?;
        // A match has a connection of its own, and outlasts one that answers no pings.
        self.desk.hang_up();
        self.context.front_end.attend(&mut remote)
    }

    fn is_here(&self) -> bool {
        false
    }
}
