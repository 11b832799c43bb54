//! The routes by which a name reaches another device, and the owner's routes for names.

use std::sync::Arc;

use arcade_store::{Error, Store};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use serde_json::{Value, json};

use super::cookies::Holder;
use super::page;
use super::site::{LinkBase, Site};
use crate::orders::Order;
use crate::wire::invitation;

/// Not `Authorization`, which a proxy with a password needs for itself.
const OWNER_HEADER: &str = "x-arcade-key";

type Answer = Result<Json<Value>, (StatusCode, String)>;

/// For the owner: every name, the best first.
pub async fn list(State(site): State<Arc<Site>>, headers: HeaderMap) -> Answer {
    as_owner(&site, &headers, |store| {
        let ratings = store.points().read()?;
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
        Ok(json!({"key": store.accounts().invite(&holder.name)?}))
    })
    .await
}

/// For the owner: renames or forgets a player, or revokes their keys. A merge gives its `question`
/// instead, until the order agrees to it.
pub async fn order(
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
    Json(order): Json<Value>,
) -> Answer {
    as_owner(&site, &headers, move |store| {
        let order: Order = serde_json::from_value(order).map_err(|cause| cause.to_string())?;
        Ok(match order.check(store)? {
            Some(question) => json!({"question": question}),
            None => json!({"done": order.give(store)?}),
        })
    })
    .await
}

/// Puts a key into a link and a QR code. It tells nothing about whether the key is good.
pub async fn link(
    State(site): State<Arc<Site>>,
    Extension(LinkBase(base)): Extension<LinkBase>,
    headers: HeaderMap,
    Json(holder): Json<Holder>,
) -> Answer {
    let link = invitation(&base, holder.name.as_str(), &holder.key(&site, &headers)?);
    let too_long = || (StatusCode::BAD_REQUEST, "That key is too long.".to_owned());
    let code = page::qr_code(&link).ok_or_else(too_long)?;
    Ok(Json(json!({"link": link, "qr": code})))
}

async fn as_owner(
    site: &Site,
    headers: &HeaderMap,
    work: impl FnOnce(&Store) -> Result<Value, Error> + Send + 'static,
) -> Answer {
    let shown = headers.get(OWNER_HEADER).and_then(|key| key.to_str().ok());
    let shown = shown.unwrap_or_default().to_owned();
    let store = site.store.clone();
    let _turn = site.reading.lock().await;
    let done = tokio::task::spawn_blocking(move || {
        let is_owner = store.accounts().is_owner_key(&shown) == Ok(true);
        is_owner.then(|| work(&store))
    });
    match done.await {
        Ok(Some(Ok(answer))) => Ok(Json(answer)),
        Ok(Some(Err(Error::Refused(cause)))) => Err((StatusCode::BAD_REQUEST, cause.to_string())),
        Ok(Some(Err(cause))) => Err((StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())),
        Ok(None) => {
            let cause = "That needs the owner's link, which `arcade owner-link` makes.";
            Err((StatusCode::FORBIDDEN, cause.to_owned()))
        }
        Err(panic) => Err((StatusCode::INTERNAL_SERVER_ERROR, panic.to_string())),
    }
}
