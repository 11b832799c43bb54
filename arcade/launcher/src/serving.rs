//! Starting a server, from `serve` or from the menu, and what its owner is told.

use std::io::{self, IsTerminal};

use anyhow::Result;
use arcade_server::{Config, Server};

use crate::context::Context;
use crate::terminal;

pub fn start(context: &Context, config: Config) -> Result<Server> {
    terminal::raise_open_file_limit();
    Ok(Server::start(
        context.cabinets.to_vec(),
        context.store.clone(),
        config,
    )?)
}

/// The link goes only to a terminal. Other output is kept in logs, which others may read.
pub fn owner_advice(server: &Server) -> String {
    match io::stdout().is_terminal() {
        true => owner_link(&server.local_url(), server.owner_key()),
        false => "`arcade owner-link` on this data folder makes the owner's link.".to_owned(),
    }
}

pub fn owner_link(url: &str, key: &str) -> String {
    format!(
        "This link is for you alone, and signs in under any name or hands one back: {url}/#key={key}"
    )
}
