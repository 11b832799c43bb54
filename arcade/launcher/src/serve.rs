//! `serve`, `owner-link` and `invite`.

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context as _, Result};
use arcade_server::wire::invitation;
use arcade_server::{Config, Limits, Server};
use arcade_store::Name;
use clap::{ArgMatches, FromArgMatches};

use crate::cli::Flags;
use crate::context::Context;
use crate::output::{aside, say, usage};
use crate::qr::qr_code;
use crate::terminal;

pub fn serve(context: &Context, matches: &ArgMatches) -> Result<()> {
    let (flags, mut config) = (Flags(matches), Config::default());
    config.bind = flags.get::<SocketAddr>("bind").unwrap_or(config.bind);
    if flags.is_on("lan") {
        config.bind.set_ip(Ipv4Addr::UNSPECIFIED.into());
    }
    config.origins = flags.all("origin");
    config.advertise = flags.get("advertise");
    config.limits = Limits::from_arg_matches(matches)?;
    config.log = aside;
    let stop = terminal::stop_signal()?;
    let server = context.start_server(config)?;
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
        for (network, url) in server.other_urls() {
            say(&format!(
                "It is also at {url}. --advertise {network} puts that in its links."
            ))
            .ok();
        }
    }
    say(&format!(
        "{}\nCtrl-C stops the server.",
        owner_advice(&server)
    ))
    .ok();
    context.ratings();
    stop();
    Ok(server.stop()?)
}

/// The link goes only to a terminal. Other output is kept in logs, which others may read.
pub fn owner_advice(server: &Server) -> String {
    match io::stdout().is_terminal() {
        true => owner_link(&server.local_url(), server.owner_key()),
        false => "`arcade owner-link` on this data folder makes the owner's link.".to_owned(),
    }
}

pub fn make_owner_link(context: &Context) -> Result<()> {
    context.check_folder()?;
    let url = context.store.server().running_at();
    let url = url.context("No server is running on this data folder. Start it first.")?;
    let key = context.store.accounts().make_owner_key()?;
    Ok(say(&owner_link(&url, &key))?)
}

fn owner_link(url: &str, key: &str) -> String {
    format!(
        "This link is for you alone, and signs in under any name or hands one back: {url}/#key={key}"
    )
}

pub fn invite(context: &Context, matches: &ArgMatches) -> Result<()> {
    let name: Name = matches
        .get_one::<String>("name")
        .context("Give a name.")?
        .parse()
        .map_err(usage)?;
    let (name, key) = (
        context.ratings().spelling(&name),
        context.store.accounts().invite(&name)?,
    );
    let url = context
        .store
        .server()
        .address()
        .unwrap_or_else(|| format!("http://{}", Config::default().bind));
    let link = invitation(&url, name.as_str(), &key);
    Ok(say(&format!(
        "A new key for {name}: {key}\nOpen {link}\nor add --key {key} to `arcade join`."
    ))?)
}
