//! Accepting connections, and the routes.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::{Cabinet, FieldKind};
use arcade_store::Store;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use hyper::service::Service;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};

use super::gate::{self, Pass, Turnstile};
use super::switchboard::Switchboard;
use super::{Config, socket};

macro_rules! page_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: [(&str, &str); 11] = page_files![
    "index.html",
    "style.css",
    "icon.svg",
    "main.js",
    "connection.js",
    "dom.js",
    "grid.js",
    "lobby.js",
    "play.js",
    "screen.js",
    "types.js"
];
/// The page loads nothing from elsewhere, and no text in it can run as a script.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// tungstenite's own 128 KiB would be most of a connection's memory.
const READ_BUFFER: usize = 1024;
const LEADERS: usize = 100;
/// The leaderboard reads every result, so it is worked out at most once in so many times its cost.
const LEADERBOARD_REST: u32 = 50;

pub struct Site {
    games: Value,
    store: Store,
    board: Arc<Switchboard>,
    config: Config,
    shared_url: String,
    turnstile: Turnstile,
    leaderboard: tokio::sync::Mutex<Option<(Instant, Value)>>,
}

/// One TCP connection.
#[derive(Clone)]
struct Peer {
    address: IpAddr,
    local: IpAddr,
    /// A proxy's connections are counted by the clients that it names.
    is_proxy: bool,
    passes: Arc<Vec<Pass>>,
}

/// What links for a request start with.
#[derive(Clone)]
struct LinkBase(String);

impl Site {
    pub fn new(
        cabinets: &[Cabinet],
        store: Store,
        board: Arc<Switchboard>,
        config: Config,
        shared_url: String,
    ) -> Arc<Self> {
        let described = |cabinet: &Cabinet| {
            let (info, mut form) = (cabinet.info(), cabinet.form());
            form.retain(|field| field.kind != FieldKind::File);
            json!({
                "id": info.id, "title": info.title, "description": info.description, "seats": info.seats,
                "rated": info.rated, "suggestions": info.suggestions, "opponents": cabinet.opponents(), "form": form,
            })
        };
        let games = cabinets.iter().map(described).collect();
        let (turnstile, leaderboard) = Default::default();
        Arc::new(Self {
            games,
            store,
            board,
            config,
            shared_url,
            turnstile,
            leaderboard,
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
    let page = || get(|| async { file("index.html") });
    let router = Router::new()
        .route("/", page())
        .route("/r/{id}", page())
        .route("/r/{id}/qr.svg", get(qr_code))
        .route(
            "/page/{name}",
            get(|Path(name): Path<String>| async move { file(&name) }),
        )
        .route(
            "/api/games",
            get(|State(site): State<Arc<Site>>| async move { Json(site.games.clone()) }),
        )
        .route("/api/ratings", get(leaderboard))
        .route("/ws", get(upgrade))
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guard))
        .with_state(Arc::clone(&site));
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

async fn guard(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let url = match gate::own_url(request.headers(), peer.local, &site.config.origins) {
        Ok(url) => url,
        Err(cause) => return (StatusCode::FORBIDDEN, cause).into_response(),
    };
    // A link that is made on the server's own machine has to work for others.
    let is_private = peer.local.is_loopback() && !site.config.origins.contains(&url);
    request.extensions_mut().insert(LinkBase(if is_private {
        site.shared_url.clone()
    } else {
        url
    }));
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (
            header::CONTENT_SECURITY_POLICY,
            HeaderValue::from_static(POLICY),
        ),
        (
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
    response
}

fn file(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match FILES.iter().find(|(known, _)| *known == name) {
        Some(&(_, content)) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn qr_code(
    Path(id): Path<String>,
    Extension(LinkBase(base)): Extension<LinkBase>,
) -> Response {
    let is_id = id.len() <= 16 && id.chars().all(|c| c.is_ascii_alphanumeric());
    match is_id
        .then(|| qrcode::QrCode::new(format!("{base}/r/{id}")).ok())
        .flatten()
    {
        Some(code) => {
            let image = code.render::<qrcode::render::svg::Color>().build();
            ([(header::CONTENT_TYPE, "image/svg+xml")], image).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn leaderboard(State(site): State<Arc<Site>>) -> Response {
    let mut cached = site.leaderboard.lock().await;
    if cached
        .as_ref()
        .is_none_or(|(good_until, _)| *good_until < Instant::now())
    {
        let store = site.store.clone();
        let read = tokio::task::spawn_blocking(move || {
            let started = Instant::now();
            let rows = store.leaderboard().ok()?;
            let rest =
                (started.elapsed() * LEADERBOARD_REST).saturating_sub(Duration::from_secs(1));
            Some((started + rest, json!(rows[..rows.len().min(LEADERS)])))
        });
        *cached = read.await.ok().flatten();
    }
    match cached.as_ref() {
        Some((_, rows)) => Json(rows).into_response(),
        None => (
            StatusCode::INTERNAL_SERVER_ERROR,
            "The ratings can't be read.",
        )
            .into_response(),
    }
}

async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Extension(LinkBase(url)): Extension<LinkBase>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let limits = &site.config.limits;
    let address = gate::forwarded_for(&headers)
        .filter(|_| peer.is_proxy)
        .unwrap_or(peer.address);
    let pass = match peer
        .is_proxy
        .then(|| site.turnstile.admit(Some(address), limits.max_per_address))
        .transpose()
    {
        Ok(pass) => pass,
        Err(cause) => return (StatusCode::SERVICE_UNAVAILABLE, cause).into_response(),
    };
    let longest = limits.max_message.saturating_mul(1024);
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(longest)
        .max_frame_size(longest);
    upgrade.on_upgrade(move |socket| async move {
        socket::converse(socket, &site.board, &site.config.limits, address, url).await;
        drop((pass, peer.passes));
    })
}
