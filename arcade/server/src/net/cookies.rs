//! A browser's keys. Each name has a cookie of its own, which no script can read and no other site
//! can send.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use arcade_game::text::fold;
use arcade_store::Name;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::AppendHeaders;
use axum::{Extension, Json};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::site::{IsSecure, Site};

/// The most that browsers allow. Each visit starts it anew.
const LIFE: Duration = Duration::days(400);

type SetCookie = (HeaderName, String);

#[derive(Deserialize)]
pub struct Holder {
    pub name: Name,
    /// The default is the one in the name's cookie.
    key: Option<String>,
    /// The name whose cookie has the key, where the player has been renamed since.
    formerly: Option<Name>,
}

impl Holder {
    pub fn key(&self, site: &Site, headers: &HeaderMap) -> Result<String, (StatusCode, String)> {
        let holder = self.formerly.as_ref().unwrap_or(&self.name);
        let kept = || {
            keys(site, headers)
                .into_iter()
                .find(|(name, _)| name == holder)
        };
        let key = self.key.clone().or_else(|| kept().map(|(_, key)| key));
        key.ok_or_else(|| {
            (
                StatusCode::FORBIDDEN,
                format!("This browser has no key for {}.", self.name),
            )
        })
    }
}

/// The names and keys that a request brings, with the one that was used last first.
pub fn keys(site: &Site, headers: &HeaderMap) -> Vec<(Name, String)> {
    let lines = headers
        .get_all(header::COOKIE)
        .iter()
        .flat_map(|line| line.to_str());
    let cookies = lines.flat_map(Cookie::split_parse).flatten();
    let own = cookies.filter(|cookie| cookie.name().starts_with(&start_of_labels(site)));
    let mut found: Vec<_> = own.filter_map(|cookie| read(cookie.value())).collect();
    found.sort();
    found
        .into_iter()
        .rev()
        .map(|(_, name, key)| (name, key))
        .collect()
}

/// The names that this browser has keys for.
pub async fn list(State(site): State<Arc<Site>>, headers: HeaderMap) -> Json<Vec<Name>> {
    Json(
        keys(&site, &headers)
            .into_iter()
            .map(|(name, _)| name)
            .collect(),
    )
}

/// Has the browser keep a key. It tells nothing about whether the key is good.
pub async fn keep(
    State(site): State<Arc<Site>>,
    Extension(is_secure): Extension<IsSecure>,
    headers: HeaderMap,
    Json(holder): Json<Holder>,
) -> Result<AppendHeaders<Vec<SetCookie>>, (StatusCode, String)> {
    let used = UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis()
        .to_string();
    let key = holder.key(&site, &headers)?;
    let fields = [
        ("name", holder.name.as_str()),
        ("key", &key),
        ("used", &used),
    ];
    let value = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(fields)
        .finish();
    let removal = |old| set(&site, old, String::new(), Duration::ZERO, is_secure);
    let mut cookies = Vec::from_iter(holder.formerly.as_ref().map(removal));
    cookies.push(set(&site, &holder.name, value, LIFE, is_secure));
    Ok(AppendHeaders(cookies))
}

/// Has the browser drop a key.
pub async fn forget(
    State(site): State<Arc<Site>>,
    Extension(is_secure): Extension<IsSecure>,
    Json(holder): Json<Holder>,
) -> [SetCookie; 1] {
    [set(
        &site,
        &holder.name,
        String::new(),
        Duration::ZERO,
        is_secure,
    )]
}

fn set(
    site: &Site,
    name: &Name,
    value: String,
    life: Duration,
    IsSecure(is_secure): IsSecure,
) -> SetCookie {
    let hash = Sha256::digest(fold(name.as_str()));
    let hash: String = hash
        .iter()
        .take(8)
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let cookie = Cookie::build((start_of_labels(site) + &hash, value))
        .path("/")
        .max_age(life)
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(is_secure);
    (header::SET_COOKIE, cookie.to_string())
}

/// A browser sends a host's cookies to all of its ports, where there may be another arcade.
fn start_of_labels(site: &Site) -> String {
    format!("arcade-{:.8}-", site.id)
}

/// When it was used, the name, and the key.
fn read(value: &str) -> Option<(u64, Name, String)> {
    let field = |wanted| {
        let mut fields = form_urlencoded::parse(value.as_bytes());
        fields
            .find(|(name, _)| name == wanted)
            .map(|(_, value)| value)
    };
    Some((
        field("used")?.parse().ok()?,
        field("name")?.parse().ok()?,
        field("key")?.into(),
    ))
}
