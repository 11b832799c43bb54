//! One WebSocket, and the limits on it.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use tokio::time::{sleep, timeout};

use super::switchboard::{Mail, Outbox, Switchboard};
use crate::hub::{ConnectionId, Input};
use crate::limits::{Allowance, Limits};
use crate::wire::Response;

const PINGS_PER_SILENCE: u32 = 3;
const LAST_WORD: Duration = Duration::from_secs(1);

pub async fn converse(
    mut socket: WebSocket,
    board: &Switchboard,
    limits: &Limits,
    address: IpAddr,
    url: String,
) {
    let (id, outbox) = board.open();
    board.handle(Input::Connected(id, address, url));
    let cause = relay(&mut socket, id, &outbox, board, limits).await;
    board.close(id);
    let farewell = async {
        if let Some(text) = cause {
            socket.send(warning(text)).await?;
        }
        socket.send(Message::Close(None)).await
    };
    timeout(LAST_WORD, farewell).await.ok();
}

/// Runs until the connection ends. Gives the limit that ended it, if one did.
async fn relay(
    socket: &mut WebSocket,
    id: ConnectionId,
    outbox: &Outbox,
    board: &Switchboard,
    limits: &Limits,
) -> Option<String> {
    let silence = Duration::from_secs(limits.max_silence.into());
    let interval = Duration::from_secs(1) / limits.max_rate.max(1);
    let (mut allowance, mut was_slowed) = (Allowance::new(Instant::now()), false);
    let mut pings = tokio::time::interval_at(
        (Instant::now() + silence / PINGS_PER_SILENCE).into(),
        silence / PINGS_PER_SILENCE,
    );
    let mut last_heard = Instant::now();
    loop {
        while let Some(mail) = outbox.take() {
            match mail {
                Mail::Text(text) => send(socket, Message::text(text), silence).await?,
                Mail::Close => return None,
                Mail::Overflow => {
                    return Some(format!(
                        "You have left more than {} KiB unread.",
                        limits.max_unsent
                    ));
                }
            }
        }
        let message = tokio::select! {
            () = outbox.has_mail.notified() => continue,
            message = socket.recv() => message?,
            _ = pings.tick() => {
                if last_heard.elapsed() >= silence {
                    let seconds = limits.max_silence;
                    return Some(format!("Nothing has come from you for {seconds} s."));
                }
                send(socket, Message::Ping(Default::default()), silence).await?;
                continue;
            }
        };
        last_heard = Instant::now();
        allowance.spend(interval, last_heard);
        let wait = allowance.wait(interval * limits.max_burst, last_heard);
        if !wait.is_zero() {
            if !std::mem::replace(&mut was_slowed, true) {
                let text = format!(
                    "This server takes {} messages a second, so yours are slowed down.",
                    limits.max_rate
                );
                send(socket, warning(text), silence).await?;
            }
            sleep(wait).await;
        }
        match message {
            Ok(Message::Text(text)) => board.handle(Input::Message(id, text.as_str().to_owned())),
            Ok(Message::Ping(_) | Message::Pong(_)) => {}
            Ok(Message::Close(_)) => return None,
            Ok(Message::Binary(_)) | Err(_) => {
                return Some(format!(
                    "A message is UTF-8 text of at most {} KiB.",
                    limits.max_message
                ));
            }
        }
    }
}

/// `None` means that the client has gone, or has stopped reading.
async fn send(socket: &mut WebSocket, message: Message, patience: Duration) -> Option<()> {
    timeout(patience, socket.send(message)).await.ok()?.ok()
}

/// Not a refusal, since the client's place is kept and it may connect again.
fn warning(text: String) -> Message {
    Message::text(serde_json::to_string(&Response::Warning { text }).unwrap_or_default())
}
