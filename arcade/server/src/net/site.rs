//! What every request shares, and counting the connections.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use arcade_game::engine::{Cabinet, FieldKind};
use arcade_game::screen::Drawing;
use arcade_store::Store;
use serde_json::{Value, json};
use tokio::net::TcpStream;

use super::config::Config;
use super::gate::{self, Pass, Turnstile};
use super::switchboard::Switchboard;

/// Connections never take these. They are for the database, the saves, and turning clients away.
const FILES_KEPT_FREE: usize = 96;

pub struct Site {
    /// That of the data folder.
    pub id: String,
    pub cabinets: Vec<Cabinet>,
    pub games: Value,
    pub store: Store,
    pub board: Arc<Switchboard>,
    pub config: Config,
    pub shared_url: String,
    pub turnstile: Turnstile,
    /// Held while a tournament or a match is read, so that a crowd of requests takes one thread.
    pub reading: tokio::sync::Mutex<()>,
    /// By the game whose skill they go by.
    pub leaderboards: tokio::sync::Mutex<HashMap<Option<&'static str>, Option<Leaderboard>>>,
}

/// Until when it serves, and its rows.
type Leaderboard = (Instant, Value);

/// What links for a request start with.
#[derive(Clone)]
pub struct LinkBase(pub String);

/// Whether a request has come over TLS.
#[derive(Clone, Copy)]
pub struct IsSecure(pub bool);

/// One TCP connection.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    pub local: IpAddr,
    /// A proxy's connections are counted by the clients that it names.
    pub is_proxy: bool,
    pub passes: Arc<Vec<Pass>>,
}

impl Site {
    pub fn new(
        id: String,
        cabinets: &[Cabinet],
        store: Store,
        board: Arc<Switchboard>,
        mut config: Config,
        shared_url: String,
    ) -> Arc<Self> {
        let most = &mut config.limits.max_connections;
        let open_files = open_file_limit();
        let room = open_files - FILES_KEPT_FREE.min(open_files / 2);
        if room < *most {
            *most = room;
            (config.log)(&format!(
                "This process may open {open_files} files, so it takes {room} connections. Raise `ulimit -n` for more."
            ));
        }
        Arc::new(Self {
            id,
            cabinets: cabinets.to_vec(),
            reading: Default::default(),
            games: cabinets.iter().map(described).collect(),
            store,
            board,
            config,
            shared_url,
            turnstile: Turnstile::default(),
            leaderboards: Default::default(),
        })
    }

    pub fn admit(&self, stream: &TcpStream, address: IpAddr) -> Result<Peer, String> {
        let (address, limits) = (gate::household(address), &self.config.limits);
        let is_proxy = address.is_loopback() && !self.config.origins.is_empty();
        let mut passes = vec![self.turnstile.admit(None, limits.max_connections)?];
        if !is_proxy {
            passes.push(
                self.turnstile
                    .admit(Some(address), limits.max_per_address)?,
            );
        }
        let local = stream
            .local_addr()
            .map_err(|error| error.to_string())?
            .ip()
            .to_canonical();
        Ok(Peer {
            address,
            local,
            is_proxy,
            passes: Arc::new(passes),
        })
    }
}

/// A game's entry in `/api/games`. A client can't name a file, so those flags are left out.
fn described(cabinet: &Cabinet) -> Value {
    let (info, mut form) = (cabinet.info(), cabinet.form());
    form.retain(|field| field.kind != FieldKind::File);
    json!({
        "id": info.id,
        "title": info.title,
        "description": info.description,
        "seats": info.seats,
        "fewest_seats": info.fewest_seats,
        "most_seats": info.most_seats,
        "rated": info.rated,
        "group": info.group,
        "scored": info.better.is_some(),
        "takes_turns": info.takes_turns,
        "suggestions": info.suggestions,
        "emblem": Drawing::from(info.emblem),
        "preferred": info.preferred,
        "opponents": cabinet.opponents(),
        "form": form,
    })
}

#[cfg(unix)]
fn open_file_limit() -> usize {
    use nix::sys::resource::{Resource, getrlimit};
    let soft = getrlimit(Resource::RLIMIT_NOFILE)
        .ok()
        .and_then(|(soft, _)| soft.try_into().ok());
    soft.unwrap_or(usize::MAX)
}

/// Sockets have no such limit here.
#[cfg(not(unix))]
fn open_file_limit() -> usize {
    usize::MAX
}
