//! `serve`, `join` and `invite`.

mod address;
mod connection;
mod remote;

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context as _, Result};
use arcade_server::wire::{Order, Wish};
use arcade_server::{Config, Limits, Server};
use arcade_store::Name;
use clap::{ArgMatches, FromArgMatches};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::cli::Flags;
use crate::commands::Context;
use crate::output::{aside, say, usage};
use crate::terminal;
pub use address::Address;
pub use remote::Remote;

/// A QR code in half blocks, for light text on a dark screen.
pub fn qr_code(link: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return Vec::new();
    };
    let mut renderer = code.render::<Dense1x2>();
    let image = renderer
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    // The usual margin is four squares. Two are enough for a phone, and fit a terminal.
    let lines: Vec<String> = image
        .lines()
        .map(|it| it.chars().skip(2).take(code.width() + 4).collect())
        .collect();
    lines[1..lines.len() - 1].to_vec()
}

impl Context<'_> {
    pub fn start_server(&self, config: Config) -> Result<Server> {
        terminal::raise_open_file_limit();
        Ok(Server::start(
            self.cabinets.to_vec(),
            self.store.clone(),
            config,
        )?)
    }

    pub fn serve(&self, matches: &ArgMatches) -> Result<()> {
        let (flags, mut config) = (Flags(matches), Config::default());
        config.bind = flags.get::<SocketAddr>("bind").unwrap_or(config.bind);
        if flags.is_on("lan") {
            config.bind.set_ip(Ipv4Addr::UNSPECIFIED.into());
        }
        config.origins = flags.all("origin");
        config.limits = Limits::from_arg_matches(matches)?;
        config.log = aside;
        let stop = terminal::stop_signal()?;
        let server = self.start_server(config)?;
        // The server goes on when whoever read its URL has closed the pipe.
        say(&format!(
            "The arcade is open at {}",
            if flags.is_on("lan") {
                server.url().into()
            } else {
                server.local_url()
            }
        ))
        .ok();
        if flags.is_on("lan") {
            say(&qr_code(server.url()).join("\n")).ok();
        }
        let owner = format!("{}/#key={}", server.local_url(), server.owner_key());
        say(&format!(
            "This link is for you alone, and signs in under any name: {owner}\n\
             Ctrl-C stops the server."
        ))
        .ok();
        self.ratings();
        stop();
        Ok(())
    }

    pub fn invite(&self, matches: &ArgMatches) -> Result<()> {
        let name: Name = matches
            .get_one::<String>("name")
            .context("Give a name.")?
            .parse()
            .map_err(usage)?;
        let (name, key) = (self.ratings().spelling(&name), self.store.invite(&name)?);
        let url = self
            .store
            .server_address()
            .unwrap_or_else(|| format!("http://{}", Config::default().bind));
        let link = address::invitation(&url, &name, &key);
        Ok(say(&format!(
            "A new key for {name}: {key}\nOpen {link}\nor add --key {key} to `arcade join`."
        ))?)
    }

    pub fn join(&self, matches: &ArgMatches) -> Result<()> {
        let url = matches.get_one::<String>("url").context("Give a URL.")?;
        let mut address: Address = url.parse().map_err(usage)?;
        let flags = Flags(matches);
        let (wish, needs_name) = match (address.room.clone(), matches.subcommand()) {
            (Some(id), None) => (
                Wish::Room {
                    id,
                    watch: flags.is_on("watch"),
                },
                !flags.is_on("watch"),
            ),
            (None, Some(_)) if !flags.is_on("watch") => {
                let (cabinet, matches) = self.game(matches)?;
                (
                    Wish::Play(order(
                        cabinet.info().id,
                        cabinet.flags_in(matches),
                        Flags(matches),
                    )?),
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
        if flags.all::<String>("name").len() > 1 {
            return Err(usage(
                "On a server each player joins alone. Give --name once.",
            ));
        }
        address.key = flags.get("key").or(address.key);
        let given = flags.get::<String>("name").or(address.name.clone());
        let name = match given
            .map(|name| name.parse::<Name>())
            .transpose()
            .map_err(usage)?
        {
            None if needs_name => {
                let Some(name) = self.ask_name(&[])? else {
                    return Ok(());
                };
                say(&format!("Hello, {}", name.capitalized()))?;
                Some(name)
            }
            name => name,
        };
        self.attend_then_menu(&mut Remote::connect(&self.store, address, name, wish)?)
    }
}

fn order(game: &str, game_flags: Vec<String>, flags: Flags) -> Result<Order> {
    if flags.get::<u64>("seed").is_some() {
        return Err(usage(
            "--seed can't be used on a server: it would give hidden moves away.",
        ));
    }
    let mut order = Order::default();
    order.game = game.to_owned();
    order.flags = game_flags;
    order.practice = flags.is_on("practice");
    order.vs = flags.get("vs");
    order.clock = flags.get("clock");
    order.tournament = flags.get("tournament");
    order.bots = flags.get("bots").unwrap_or(0);
    Ok(order)
}
