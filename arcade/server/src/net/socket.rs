//! One WebSocket, and the limits on it.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use arcade_store::Name;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::{sleep, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::frame::{CloseFrame, Frame};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::outbox::{Mail, Outbox};
use super::switchboard::Switchboard;
use crate::hub::{ConnectionId, Input};
use crate::limits::{Allowance, Limits};
use crate::wire::Response;

/// tungstenite's own 128 KiB would be most of a connection's memory.
const READ_BUFFER: usize = 256;
const PINGS_PER_SILENCE: u32 = 3;
/// With a pulse, either end knows within 5 s that the other has gone.
const PULSE: Duration = Duration::from_millis(1500);
const STALLED_AFTER: Duration = Duration::from_millis(4500);
const LAST_WORD: Duration = Duration::from_secs(1);

/// Who is on a socket.
pub struct Caller {
    pub address: IpAddr,
    /// What its links start with.
    pub url: String,
    /// Those in its cookies.
    pub keys: Vec<(Name, String)>,
    pub wants_pulse: bool,
}

pub struct Socket<'a, S> {
    stream: WebSocketStream<S>,
    limits: &'a Limits,
}

impl<'a, S: AsyncRead + AsyncWrite + Unpin> Socket<'a, S> {
    /// Takes a stream on which the handshake is done.
    pub async fn new(stream: S, limits: &'a Limits) -> Self {
        let longest = Some(limits.max_message.saturating_mul(1024));
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_message_size(longest)
            .max_frame_size(longest);
        let stream = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
        Self { stream, limits }
    }

    pub fn into_stream(self) -> WebSocketStream<S> {
        self.stream
    }

    pub async fn converse(&mut self, board: &Switchboard, caller: Caller) {
        let (id, outbox) = board.open();
        board.handle(Input::Connected(id, caller.address, caller.url));
        board.handle(Input::Keys(id, caller.keys));
        let cause = self.relay(id, &outbox, board, caller.wants_pulse).await;
        board.close(id);
        let farewell = async {
            if let Some(text) = cause {
                self.warn(text).await;
            }
            // This also answers a client's own Close.
            SinkExt::close(&mut self.stream).await
        };
        timeout(LAST_WORD, farewell).await.ok();
    }

    /// Runs until the connection ends. Gives the limit that ended it, if one did.
    async fn relay(
        &mut self,
        id: ConnectionId,
        outbox: &Outbox,
        board: &Switchboard,
        wants_pulse: bool,
    ) -> Option<String> {
        let limits = self.limits;
        let interval = Duration::from_secs(1) / limits.max_rate.max(1);
        let (mut allowance, mut was_slowed) = (Allowance::new(Instant::now()), false);
        let mut between_pings = self.silence() / PINGS_PER_SILENCE;
        if wants_pulse {
            between_pings = between_pings.min(PULSE);
        }
        let (mut last_heard, mut is_stalled) = (Instant::now(), false);
        let mut next_ping = last_heard + between_pings;
        loop {
            while let Some(mail) = outbox.take() {
                match mail {
                    Mail::Text(text) => self.send(text).await?,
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
                biased;
                () = outbox.has_mail.notified() => continue,
                message = self.stream.next() => message?,
                () = sleep_until(next_ping.into()) => {
                    if last_heard.elapsed() >= self.silence() {
                        let seconds = limits.max_silence;
                        return Some(format!("Nothing has come from you for {seconds} s."));
                    }
                    if wants_pulse && !is_stalled && last_heard.elapsed() >= STALLED_AFTER {
                        is_stalled = true;
                        board.handle(Input::Stalled(id, true));
                    }
                    next_ping = Instant::now() + between_pings;
                    self.ping(wants_pulse).await?;
                    continue;
                }
            };
            last_heard = Instant::now();
            next_ping = last_heard + between_pings;
            allowance.spend(interval, last_heard);
            let wait = allowance.wait(interval * limits.max_burst, last_heard);
            if !wait.is_zero() {
                if !std::mem::replace(&mut was_slowed, true) {
                    let rate = limits.max_rate;
                    self.warn(format!(
                        "This server takes {rate} messages a second, so yours are slowed down."
                    ))
                    .await?;
                }
                sleep(wait).await;
            }
            let text = match message {
                Ok(Message::Text(text)) => Some(text.as_str().to_owned()),
                Ok(Message::Ping(_) | Message::Pong(_)) => None,
                Ok(Message::Close(_)) => return None,
                Ok(Message::Binary(_) | Message::Frame(_)) | Err(_) => {
                    return Some(format!(
                        "A message is UTF-8 text of at most {} KiB.",
                        limits.max_message
                    ));
                }
            };
            if std::mem::take(&mut is_stalled) {
                board.handle(Input::Stalled(id, false));
            }
            if let Some(text) = text {
                board.handle(Input::Message(id, text));
            }
        }
    }

    /// A page can't see a ping, so it gets a message with it.
    async fn ping(&mut self, wants_pulse: bool) -> Option<()> {
        let pulse = wants_pulse.then(|| text_frame(json(&Response::Pulse)));
        self.write(pulse.into_iter().chain([Frame::ping("")])).await
    }

    /// Not a refusal, since the client's place is kept and it may connect again.
    async fn warn(&mut self, text: String) -> Option<()> {
        self.send(json(&Response::Warning { text })).await
    }

    async fn send(&mut self, text: String) -> Option<()> {
        self.write([text_frame(text)]).await
    }

    /// `None` means that the client has gone, or has stopped reading.
    ///
    /// It writes past tungstenite's buffer, which would stay as large as the longest message.
    async fn write(&mut self, frames: impl IntoIterator<Item = Frame>) -> Option<()> {
        let (patience, mut bytes) = (self.silence(), Vec::new());
        for frame in frames {
            bytes.reserve(frame.len());
            frame.format(&mut bytes).ok()?;
        }
        let write = async {
            // A pong may be half written.
            self.stream.flush().await.ok()?;
            self.stream.get_mut().write_all(&bytes).await.ok()
        };
        timeout(patience, write).await.ok()?
    }

    fn silence(&self) -> Duration {
        Duration::from_secs(self.limits.max_silence.into())
    }
}

/// Tells a page that the server is full. It can read the reason of a Close, but no HTTP answer.
pub async fn turn_away(
    mut socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    cause: String,
) {
    let (code, reason) = (CloseCode::Again, cause.into());
    let farewell = async {
        socket.close(Some(CloseFrame { code, reason })).await.ok();
        socket.next().await
    };
    timeout(LAST_WORD, farewell).await.ok();
}

fn text_frame(text: String) -> Frame {
    Frame::message(text, OpCode::Data(Data::Text), true)
}

fn json(response: &Response) -> String {
    serde_json::to_string(response).unwrap_or_default()
}
