//! What each path answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::Cabinet;
use arcade_store::Error;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::site::{IsSecure, LinkBase, Peer, Site};
use super::socket::{self, Caller, Socket};
use super::{cookies, gate, names, page};
use crate::tournaments;
use crate::wire::{match_in, room_in};

/// The page loads nothing from elsewhere, and no text in it can run as a script.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
const LONGEST_BODY: usize = 1024;
const LEADERS: usize = 100;
/// The leaderboard sorts every player, so it is worked out at most once in so many times its cost.
const LEADERBOARD_REST: u32 = 50;

pub fn router(site: &Arc<Site>) -> Router {
    let page_file = |Path(name): Path<String>| async move { page::file(&name) };
    let games = |State(site): State<Arc<Site>>| async move { Json(site.games.clone()) };
    Router::new()
        .route("/r/{id}/qr.svg", get(qr_code))
        .route("/r/{id}/standings.csv", get(standings))
        .route("/m/{id}/save.json", get(export))
        .route("/page/{*path}", get(page_file))
        .route("/api/games", get(games))
        .route("/api/ratings", get(leaderboard))
        .route("/api/names", get(names::list).post(names::hand_back))
        .route("/api/orders", post(names::order))
        .route(
            "/api/keys",
            get(cookies::list)
                .post(cookies::keep)
                .delete(cookies::forget),
        )
        .route("/api/invitation", post(names::link))
        .route("/ws", get(upgrade))
        .fallback(get(front_page))
        .layer(DefaultBodyLimit::max(LONGEST_BODY))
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
    request
        .extensions_mut()
        .insert(IsSecure(url.starts_with("https:")));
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

/// Links come from chats with all sorts of things on their ends.
async fn front_page(uri: Uri) -> Response {
    let path = uri.path();
    let first = path.trim_start_matches('/').chars().next();
    if path == "/" || room_in(path).or(match_in(path)).is_some() || path.starts_with("/p/") {
        page::file("index.html")
    } else if first.is_some_and(|first| first.is_ascii_alphanumeric()) {
        (StatusCode::NOT_FOUND, "The arcade has no such page.").into_response()
    } else {
        Redirect::temporary("/").into_response()
    }
}

async fn qr_code(
    Path(id): Path<String>,
    Extension(LinkBase(base)): Extension<LinkBase>,
) -> Response {
    let is_id = id.len() <= 16 && id.chars().all(|c| c.is_ascii_alphanumeric());
    match is_id.then(|| page::qr_code(&format!("{base}/r/{id}"))) {
        Some(Some(image)) => ([(header::CONTENT_TYPE, "image/svg+xml")], image).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn standings(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Response {
    let _turn = site.reading.lock().await;
    let (store, cabinets) = (site.store.clone(), site.cabinets.clone());
    let read = tokio::task::spawn_blocking(move || {
        let found = tournaments::find(&id.to_ascii_lowercase(), &store, &cabinets).ok()?;
        found
            .map(|found| arcade_tournament::csv(&arcade_tournament::sheet(&found, |_| false)))
            .transpose()
            .ok()
    });
    match read.await.ok().flatten() {
        Some(Some(table)) => {
            ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], table).into_response()
        }
        Some(None) => (StatusCode::NOT_FOUND, "There is no such tournament.").into_response(),
        None => (
            StatusCode::INTERNAL_SERVER_ERROR,
            "The tournament can't be read.",
        )
            .into_response(),
    }
}

/// A download carries no name, so it gets what a stranger would.
async fn export(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Response {
    let _turn = site.reading.lock().await;
    let store = site.store.clone();
    let read = tokio::task::spawn_blocking(move || {
        let mut record = store.history().record_for(&id, None)?;
        record.forget_seed();
        Ok(record.to_json()?)
    });
    match read.await {
        Ok(Ok(save)) => ([(header::CONTENT_TYPE, "application/json")], save).into_response(),
        Ok(Err(Error::OpenChallenge { closes_in })) => {
            let cause = format!(
                "That match is a daily challenge that is still open. It can be downloaded in {closes_in}."
            );
            (StatusCode::FORBIDDEN, cause).into_response()
        }
        Ok(Err(Error::Refused(cause))) => {
            (StatusCode::NOT_FOUND, cause.to_string()).into_response()
        }
        _ => (
            StatusCode::INTERNAL_SERVER_ERROR,
            "The match can't be read.",
        )
            .into_response(),
    }
}

/// By points, or with `?game=ID` by skill at that game.
async fn leaderboard(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    let mut fields = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let game = fields.find(|(name, _)| name == "game");
    let game = match game
        .map(|(_, id)| Cabinet::find(&site.cabinets, &id))
        .transpose()
    {
        Ok(cabinet) => cabinet.map(|cabinet| cabinet.info().id),
        Err(cause) => return (StatusCode::NOT_FOUND, cause.to_string()).into_response(),
    };
    let mut boards = site.leaderboards.lock().await;
    let cached = boards.entry(game).or_default();
    if cached
        .as_ref()
        .is_none_or(|(good_until, _)| *good_until < Instant::now())
    {
        let store = site.store.clone();
        let read = tokio::task::spawn_blocking(move || {
            let started = Instant::now();
            let rows = match game {
                Some(game) => store.history().ranking(game, LEADERS).ok()?,
                None => store.history().leaderboard(LEADERS).ok()?,
            };
            let rest =
                (started.elapsed() * LEADERBOARD_REST).saturating_sub(Duration::from_secs(1));
            Some((started + rest, json!(rows)))
        });
        *cached = read.await.ok().flatten();
    }
    match cached.as_ref() {
        Some((_, rows)) => Json(rows).into_response(),
        None => (
            StatusCode::INTERNAL_SERVER_ERROR,
            "The points can't be read.",
        )
            .into_response(),
    }
}

async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Extension(LinkBase(url)): Extension<LinkBase>,
    request: Request,
) -> Response {
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(cause) => return (StatusCode::BAD_REQUEST, cause.to_string()).into_response(),
    };
    let (mut address, mut pass) = (peer.address, Ok(None));
    if peer.is_proxy {
        address = gate::forwarded_for(request.headers()).unwrap_or(address);
        pass = site
            .turnstile
            .admit(Some(address), site.config.limits.max_per_address)
            .map(Some);
    }
    if let (Err(cause), false) = (&pass, request.headers().contains_key(header::ORIGIN)) {
        return (StatusCode::SERVICE_UNAVAILABLE, cause.clone()).into_response();
    }
    let caller = Caller {
        address,
        url,
        keys: cookies::keys(&site, request.headers()),
        wants_pulse: request.uri().query() == Some("pulse"),
    };
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let Ok(stream) = upgrade.await else { return };
        let mut socket = Socket::new(TokioIo::new(stream), &site.config.limits).await;
        match pass {
            Ok(_pass) => socket.converse(&site.board, caller).await,
            Err(cause) => Box::pin(socket::turn_away(socket.into_stream(), cause)).await,
        }
        drop(peer.passes);
    });
    response
}
