//! Accepting connections, and speaking HTTP on them.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::Cabinet;
use arcade_store::Store;
use axum::Router;
use hyper::service::Service;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};

use super::gate::{self, Pass, Turnstile};
use super::switchboard::Switchboard;
use super::{Config, routes};

/// What every request shares.
pub struct Site {
    pub games: Value,
    pub store: Store,
    pub board: Arc<Switchboard>,
    pub config: Config,
    pub shared_url: String,
    pub turnstile: Turnstile,
    /// The latest one, and until when it serves.
    pub leaderboard: tokio::sync::Mutex<Option<(Instant, Value)>>,
}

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
        cabinets: &[Cabinet],
        store: Store,
        board: Arc<Switchboard>,
        config: Config,
        shared_url: String,
    ) -> Arc<Self> {
        Arc::new(Self {
            games: cabinets.iter().map(routes::described).collect(),
            store,
            board,
            config,
            shared_url,
            turnstile: Turnstile::default(),
            leaderboard: Default::default(),
        })
    }

    fn admit(&self, stream: &TcpStream, address: IpAddr) -> Result<Peer, String> {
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

pub async fn accept(listener: TcpListener, site: Arc<Site>) {
    let router = routes::router(&site);
    let patience = Duration::from_secs(site.config.limits.max_silence.into());
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // Mostly the limit on open files. Trying again at once would spin.
                (site.config.log)(&format!("Can't accept a connection: {error}."));
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        stream.set_nodelay(true).ok();
        match site.admit(&stream, from.ip()) {
            Ok(peer) => tokio::spawn(serve(stream, peer, router.clone(), patience)),
            Err(cause) => tokio::spawn(turn_away(stream, cause)),
        };
    }
}

async fn serve(stream: TcpStream, peer: Peer, router: Router, patience: Duration) {
    let routes = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(move |mut request| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(32 * 1024);
    let connection = http
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // This also ends a client that asks for files and never reads them. An upgrade ends it sooner.
    tokio::time::timeout(3 * patience, connection).await.ok();
}

async fn turn_away(stream: TcpStream, cause: String) {
    // Closing with the request unread would reset the connection, and lose the answer.
    if tokio::time::timeout(Duration::from_millis(500), stream.readable())
        .await
        .is_ok()
    {
        stream.try_read(&mut [0; 4096]).ok();
    }
    let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: text/plain";
    stream
        .try_write(format!("{head}\r\ncontent-length: {}\r\n\r\n{cause}", cause.len()).as_bytes())
        .ok();
}
