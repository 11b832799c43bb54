//! One WebSocket to a server, and signing in on it.

use std::time::Duration;

use arcade_game::engine::{Notice, Scene, Update};
use arcade_server::wire::{PROTOCOL, Request, Response, Room, Save, Wish};
use arcade_store::{Name, Store, secret};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::address::Address;

/// After this much silence the server is pinged, and after as much again it counts as gone.
const QUIET: Duration = Duration::from_secs(12);
/// How long a menu waits for a list.
const LISTING: Duration = Duration::from_secs(3);

pub enum Trouble {
    /// Connecting again may help.
    Network(String),
    Refused(String),
}

pub struct Connection(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        let Error::Http(response) = error else {
            return Self::Network(error.to_string());
        };
        let body = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
        let cause = format!(
            "{}. {}",
            response.status(),
            body.chars().take(200).collect::<String>()
        );
        if response.status().is_client_error() {
            Self::Refused(cause)
        } else {
            Self::Network(cause)
        }
    }
}

impl Connection {
    /// Connects, and signs in if there is a name. Also gives the longest message that may be sent.
    pub async fn open(
        store: &Store,
        address: &mut Address,
        name: Option<&Name>,
    ) -> Result<(Self, usize), Trouble> {
        let connecting =
            tokio_tungstenite::connect_async_with_config(&address.socket_url, None, true);
        let (socket, _) = timeout(QUIET, connecting).await.map_err(|_| silence())??;
        let mut connection = Self(socket);
        let Response::Greeting {
            protocol: PROTOCOL,
            server,
            longest,
        } = connection.receive().await?
        else {
            return Err(Trouble::Refused(
                "That server speaks another protocol. Update the arcade.".into(),
            ));
        };
        let Some(name) = name else {
            return Ok((connection, longest));
        };
        // The host is part of a key's label, so that no other server can ask for it by its id.
        let label = format!("{server}@{}", address.host);
        let is_own = || store.is_served_by(&server) && connection.is_to_this_machine();
        let kept = store.key_for(&label, name);
        let shown = address.key.clone().or(kept.clone());
        let key = shown
            .or_else(|| is_own().then(|| store.invite(name).ok())?)
            .unwrap_or_else(secret);
        let keep = |key: &str| {
            if let Err(refusal) = store.keep_key(&label, name, key) {
                crate::terminal::remark(&format!(
                    "{refusal} To play as {name} again, add --key {key}"
                ));
            }
        };
        // A first key is kept before it is shown, in case the answer is lost.
        let kept = kept.unwrap_or_else(|| {
            keep(&key);
            key.clone()
        });
        connection
            .send(&Request::Hello {
                name: name.to_string(),
                key: Some(key.clone()),
            })
            .await?;
        let Response::Welcome { key: new_key, .. } = connection.receive().await? else {
            return Err(Trouble::Refused(
                "The server didn't answer the sign-in.".into(),
            ));
        };
        let key = address.key.insert(new_key.unwrap_or(key));
        if *key != kept {
            keep(key);
        }
        Ok((connection, longest))
    }

    pub async fn send(&mut self, request: &Request) -> Result<(), Trouble> {
        let message = Message::text(serde_json::to_string(request).unwrap_or_default());
        Ok(timeout(QUIET, self.0.send(message))
            .await
            .map_err(|_| silence())??)
    }

    /// The next message that this client understands. A refusal comes as trouble.
    pub async fn receive(&mut self) -> Result<Response, Trouble> {
        let mut is_pinged = false;
        loop {
            match timeout(QUIET, self.0.next()).await {
                Err(_) if is_pinged => return Err(silence()),
                Err(_) => self
                    .0
                    .send(Message::Ping(Default::default()))
                    .await
                    .map(|()| is_pinged = true)?,
                Ok(None | Some(Ok(Message::Close(_)))) => {
                    return Err(Trouble::Network("the server hung up".into()));
                }
                Ok(Some(Err(error))) => return Err(error.into()),
                Ok(Some(Ok(Message::Text(text)))) => match decode(&text)? {
                    Some(Response::Refused { error }) => return Err(Trouble::Refused(error)),
                    Some(response) => return Ok(response),
                    None => is_pinged = false,
                },
                Ok(Some(Ok(_))) => is_pinged = false,
            }
        }
    }

    /// Says goodbye, and waits a moment so that what was sent arrives.
    pub async fn close(mut self) {
        let farewell = async {
            self.0.close(None).await.ok();
            while let Some(Ok(_)) = self.0.next().await {}
        };
        timeout(Duration::from_secs(1), farewell).await.ok();
    }

    fn is_to_this_machine(&self) -> bool {
        let MaybeTlsStream::Plain(stream) = self.0.get_ref() else {
            return false;
        };
        let ends = (stream.peer_addr(), stream.local_addr());
        matches!(ends, (Ok(peer), Ok(own)) if peer.ip() == own.ip())
    }
}

/// A player's unfinished matches on a server: against people, and against the computer.
pub fn unfinished_matches(
    store: &Store,
    address: &Address,
    name: &Name,
) -> Option<(Vec<Room>, Vec<Save>)> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .ok()?;
    let ask = async {
        let (mut connection, _) = Connection::open(store, &mut address.clone(), Some(name))
            .await
            .ok()?;
        let (mut rooms, mut saves) = (Vec::new(), Vec::new());
        for request in [Request::Rooms, Request::Saves] {
            connection.send(&request).await.ok()?;
            match connection.receive().await {
                Ok(Response::Rooms { rooms: listed }) => rooms = listed,
                Ok(Response::Saves { saves: listed }) => saves = listed,
                // A server of release 1 refuses to list rooms.
                _ => {}
            }
        }
        saves.retain(|save| !save.over);
        Some((rooms, saves))
    };
    runtime.block_on(async { timeout(LISTING, ask).await.ok()? })
}

/// `None` for a kind of message that a later release has added. A frame is never passed over: it
/// may be the answer that the player waits for.
fn decode(text: &str) -> Result<Option<Response>, Trouble> {
    let cause = match serde_json::from_str(text) {
        Ok(response) => return Ok(Some(response)),
        Err(cause) => cause,
    };
    let message: Value = serde_json::from_str(text).unwrap_or_default();
    if message["type"].as_str().is_some_and(|kind| kind != "frame") {
        return Ok(None);
    }
    let (Some(number), Ok(mut update)) = (
        message["number"].as_u64(),
        Update::deserialize(&message["update"]),
    ) else {
        return Err(Trouble::Refused(format!(
            "The server has sent what this arcade can't read: {cause}. Update the arcade."
        )));
    };
    let scene = Scene::deserialize(&message["scene"]).unwrap_or_else(|cause| {
        update.events.push(Notice::warning(format!(
            "This screen can't be drawn: {cause}. Update the arcade."
        )));
        let mut scene = Scene::default();
        scene.screen.prompt = message["scene"]["screen"]["prompt"]
            .as_str()
            .unwrap_or_default()
            .to_owned();
        scene
    });
    Ok(Some(Response::Frame {
        number,
        update: update.into(),
        scene: scene.into(),
        back: Wish::deserialize(&message["back"]).ok(),
    }))
}

fn silence() -> Trouble {
    Trouble::Network("the server doesn't answer".into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_frame_that_cannot_be_read_is_never_passed_over() {
        let mut update = Update::default();
        update.reply = true;
        let scene = json!({"screen": {"prompt": "Move.", "widgets": [{"kind": "hologram"}]}});
        let mut frame = json!({"type": "frame", "number": 7, "update": update, "scene": scene, "back": {"kind": "warp"}});
        let Ok(Some(Response::Frame {
            number: 7,
            update,
            scene,
            back: None,
        })) = decode(&frame.to_string())
        else {
            panic!("the answer is lost");
        };
        assert!(update.reply && update.events[0].text.contains("can't be drawn"));
        assert_eq!(scene.screen.prompt, "Move.");

        frame["update"] = json!(1);
        for text in [&frame.to_string(), "not JSON"] {
            assert!(
                matches!(decode(text), Err(Trouble::Refused(cause)) if cause.contains("can't read"))
            );
        }
        assert!(matches!(decode(r#"{"type":"novelty"}"#), Ok(None)));
    }
}
