//! `serve`, `owner-link` and `invite`.

use std::net::Ipv4Addr;

use anyhow::{Context as _, Result};
use arcade_server::wire::invitation;
use arcade_server::{Config, Server};

use crate::cli::Serve;
use crate::context::Context;
use crate::front::qr::qr_code;
use crate::output::{aside, say};
use crate::players::parse_name;
use crate::{serving, terminal};

pub fn serve(context: &Context, asked: Serve) -> Result<()> {
    let mut config = Config::default();
    config.bind = asked.bind.unwrap_or(config.bind);
    if asked.lan {
        config.bind.set_ip(Ipv4Addr::UNSPECIFIED.into());
    }
    config.origins = asked.origin;
    config.advertise = asked.advertise;
    config.limits = asked.limits;
    config.log = aside;
    let wait_for_stop = terminal::stop_signal()?;
    let server = serving::start(context, config)?;
    // The server goes on when whoever read its URL has closed the pipe.
    say(&greeting(&server, asked.lan).join("\n")).ok();
    context.points();
    wait_for_stop();
    Ok(server.stop()?)
}

fn greeting(server: &Server, is_on_lan: bool) -> Vec<String> {
    let url = if is_on_lan {
        server.url().to_owned()
    } else {
        server.local_url()
    };
    let mut lines = vec![format!("The arcade is open at {url}")];
    if is_on_lan {
        lines.extend(qr_code(&url));
        for (network, url) in server.other_urls() {
            lines.push(format!(
                "It is also at {url}. --advertise {network} puts that in its links."
            ));
        }
    }
    lines.push(serving::owner_advice(server));
    lines.push("Ctrl-C stops the server.".to_owned());
    lines
}

pub fn make_owner_link(context: &Context) -> Result<()> {
    context.check_folder()?;
    let url = context.store.server().running_at();
    let url = url.context("No server is running on this data folder. Start it first.")?;
    let key = context.store.accounts().make_owner_key()?;
    Ok(say(&serving::owner_link(&url, &key))?)
}

pub fn invite(context: &Context, name: &str) -> Result<()> {
    let given = parse_name(name)?;
    let name = context.points().spelling(&given);
    let key = context.store.accounts().invite(&given)?;
    let url = context.store.server().address();
    let url = url.unwrap_or_else(|| format!("http://{}", Config::default().bind));
    let link = invitation(&url, name.as_str(), &key);
    Ok(say(&format!(
        "A new key for {name}: {key}\nOpen {link}\nor add --key {key} to `arcade join`."
    ))?)
}
