//! `join`.

use anyhow::Result;
use arcade_server::wire::{Answer, Destination, Query};
use clap::ArgMatches;

use super::play::{ask_name, game, request};
use crate::cli::{Flags, Join};
use crate::context::Context;
use crate::front::plain;
use crate::menu;
use crate::output::{say, show, usage};
use crate::players::parse_name;
use crate::source::{Address, Server, Source};

pub fn join(context: &Context, asked: Join, matches: &ArgMatches) -> Result<()> {
    let mut address: Address = asked.url.parse().map_err(usage)?;
    address.watch |= asked.watch;
    address.key = asked.key.or(address.key);
    let (wish, needs_name) = match (address.wish(), matches.subcommand()) {
        (Some(wish), None) => (wish, address.room.is_some() && !address.watch),
        (None, Some(_)) if !asked.watch => {
            let (cabinet, matches) = game(context, matches)?;
            if Flags(matches).get::<u64>("seed").is_some() {
                return Err(usage(
                    "--seed can't be used on a server: it would give hidden moves away.",
                ));
            }
            (
                Destination::Play(request(cabinet, matches)),
                cabinet.info().rated,
            )
        }
        (Some(_), Some(_)) => {
            return Err(usage(
                "A room's link says what is played there. Leave the game out.",
            ));
        }
        (None, _) => {
            return Err(usage(
                "Name a game to play, or give a room's link to join or watch.",
            ));
        }
    };
    if asked.names.len() > 1 {
        return Err(usage(
            "On a server each player joins alone. Give --name once.",
        ));
    }
    let name = match asked.names.first().or(address.name.as_ref()) {
        Some(name) => Some(parse_name(name)?),
        None if needs_name => {
            if let Some(id) = address.room.clone().filter(|_| plain::is_interactive()) {
                let mut server = Server::new(context, address.clone(), None, Box::new(ask_player));
                if let Answer::About { text } = server.ask(Query::About { id })? {
                    say(&text)?;
                }
            }
            let Some(name) = ask_name(context, &[])? else {
                return Ok(());
            };
            say(&format!("Hello, {}", name.capitalized()))?;
            Some(name)
        }
        None => None,
    };
    let exit = Server::new(context, address, name, Box::new(ask_player)).enter(&wish)?;
    menu::run_after(exit, context, None)
}

pub fn ask_player(cause: &str, question: &str) -> Result<Option<String>> {
    if !plain::is_interactive() {
        return Ok(None);
    }
    show(&format!("{cause}\n{question}: "))?;
    Ok(plain::read_line())
}
