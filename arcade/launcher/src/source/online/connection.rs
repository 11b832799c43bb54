//! One WebSocket to a server, and signing in on it.

use std::time::Duration;

use arcade_game::engine::{Notice, Scene, Update};
use arcade_server::wire::{Destination, PROTOCOL, Request, Response};
use arcade_store::{Name, Store};
use futures_util::{SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::header::AUTHORIZATION;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::address::Address;
use super::keys::Keys;
use super::trouble::Trouble;

/// After this much silence the server is pinged, and after as much again it counts as gone.
const QUIET: Duration = Duration::from_millis(2250);
/// For connecting, and for sending.
const PATIENCE: Duration = Duration::from_secs(12);

pub struct Connection(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Connection {
    /// Connects, and signs in if there is a name. Also gives the longest message that may be sent.
    pub async fn open(
        store: &Store,
        address: &mut Address,
        name: Option<&Name>,
        is_returning: bool,
    ) -> Result<(Self, usize), Trouble> {
        let mut request = address.socket_url.as_str().into_client_request()?;
        if let Some(credentials) = &address.credentials
            && let Ok(value) =
                format!("Basic {}", data_encoding::BASE64.encode(credentials)).parse()
        {
            request.headers_mut().insert(AUTHORIZATION, value);
        }
        let connecting = tokio_tungstenite::connect_async_with_config(request, None, true);
        let (socket, _) = timeout(PATIENCE, connecting)
            .await
            .map_err(|_| silence())??;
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
        let keys = Keys::new(store, name, server, address);
        let shown = keys.choose(address, connection.is_to_this_machine())?;
        let mut answer = connection.sign_in(name, &shown, is_returning).await;
        if let Err(Trouble::NameRefused(_)) = &answer {
            keys.refused(&shown, address);
            // The player may have had another name when this device got its key.
            for other in keys.under_other_names() {
                if let Ok(key) = connection.sign_in(name, &other, true).await {
                    answer = Ok(key);
                    break;
                }
            }
        }
        keys.accepted(address.key.insert(answer?));
        Ok((connection, longest))
    }

    /// Gives the key to keep.
    async fn sign_in(
        &mut self,
        name: &Name,
        shown: &str,
        returning: bool,
    ) -> Result<String, Trouble> {
        let (name, key) = (name.to_string(), Some(shown.to_owned()));
        self.send(&Request::Hello {
            name,
            key,
            returning,
        })
        .await?;
        match self.receive().await {
            Ok(Response::Welcome { key, .. }) => Ok(key.unwrap_or_else(|| shown.to_owned())),
            Ok(_) => Err(Trouble::Refused(
                "The server didn't answer the sign-in.".into(),
            )),
            Err(Trouble::Refused(cause)) => Err(Trouble::NameRefused(cause)),
            Err(trouble) => Err(trouble),
        }
    }

    pub async fn send(&mut self, request: &impl Serialize) -> Result<(), Trouble> {
        let message = Message::text(serde_json::to_string(request).unwrap_or_default());
        Ok(timeout(PATIENCE, self.0.send(message))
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
                    Some(Response::Pulse) | None => is_pinged = false,
                    Some(response) => return Ok(response),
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

pub fn runtime() -> Result<tokio::runtime::Runtime, Trouble> {
    let built = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    built.map_err(|error| Trouble::Network(error.to_string()))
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
        back: Destination::deserialize(&message["back"]).ok(),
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
