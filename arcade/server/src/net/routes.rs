//! What each path answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use serde_json::json;

use super::site::{Peer, Site};
use super::{gate, socket};

macro_rules! page_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: [(&str, &str); 15] = page_files![
    "index.html",
    "style.css",
    "lobby.css",
    "play.css",
    "board.css",
    "devices.css",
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
/// The leaderboard sorts every player, so it is worked out at most once in so many times its cost.
const LEADERBOARD_REST: u32 = 50;

/// What links for a request start with.
#[derive(Clone)]
struct LinkBase(String);

pub fn router(site: &Arc<Site>) -> Router {
    let page = || get(|| async { file("index.html") });
    let page_file = |Path(name): Path<String>| async move { file(&name) };
    let games = |State(site): State<Arc<Site>>| async move { Json(site.games.clone()) };
    Router::new()
        .route("/", page())
        .route("/r/{id}", page())
        .route("/r/{id}/qr.svg", get(qr_code))
        .route("/page/{name}", get(page_file))
        .route("/api/games", get(games))
        .route("/api/ratings", get(leaderboard))
        .route("/ws", get(upgrade))
        .layer(middleware::from_fn_with_state(Arc::clone(site), guard))
        .with_state(Arc::clone(site))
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
