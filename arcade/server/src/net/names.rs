//! The routes by which a name reaches another device.

use std::sync::Arc;

use arcade_game::Refusal;
use arcade_store::{Name, Store};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::page;
use super::site::{LinkBase, Site};
use crate::hub::is_same_key;
use crate::wire::invitation;

/// Not `Authorization`, which a proxy with a password needs for itself.
const OWNER_HEADER: &str = "x-arcade-key";

type Answer = Result<Json<Value>, (StatusCode, String)>;

#[derive(Deserialize)]
pub struct Holder {
    name: Name,
    #[serde(default)]
    key: String,
}

/// For the owner: every name, the best first.
pub async fn list(State(site): State<Arc<Site>>, headers: HeaderMap) -> Answer {
    as_owner(&site, &headers, |store| {
        let ratings = store.ratings()?;
        Ok(ratings
            .ranked()
            .iter()
            .map(|(name, _)| name.as_str())
            .collect())
    })
    .await
}

/// For the owner: a new key for a name.
pub async fn hand_back(
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
    Json(holder): Json<Holder>,
) -> Answer {
    as_owner(&site, &headers, move |store| {
        Ok(json!({"key": store.invite(&holder.name)?}))
    })
    .await
}

/// Puts a key into a link and a QR code. It tells nothing about whether the key is good.
pub async fn link(
    Extension(LinkBase(base)): Extension<LinkBase>,
    Json(holder): Json<Holder>,
) -> Answer {
    let link = invitation(&base, holder.name.as_str(), &holder.key);
    let too_long = || (StatusCode::BAD_REQUEST, "That key is too long.".to_owned());
    let code = page::qr_code(&link).ok_or_else(too_long)?;
    Ok(Json(json!({"link": link, "qr": code})))
}

async fn as_owner(
    site: &Site,
    headers: &HeaderMap,
    work: impl FnOnce(&Store) -> Result<Value, Refusal> + Send + 'static,
) -> Answer {
    let shown = headers.get(OWNER_HEADER).and_then(|key| key.to_str().ok());
    if !shown.is_some_and(|key| is_same_key(key, &site.owner_key)) {
        let cause = "That needs the owner's link, which is new each time the server starts.";
        return Err((StatusCode::FORBIDDEN, cause.to_owned()));
    }
    let store = site.store.clone();
    match tokio::task::spawn_blocking(move || work(&store)).await {
        Ok(Ok(answer)) => Ok(Json(answer)),
        Ok(Err(cause)) => Err((StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())),
        Err(panic) => Err((StatusCode::INTERNAL_SERVER_ERROR, panic.to_string())),
    }
}
