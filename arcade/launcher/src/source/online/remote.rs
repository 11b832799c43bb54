//! A match on a server. It connects again by itself, and neither loses a line nor plays one twice.

use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use arcade_game::engine::{Command, Frame, Notice};
use arcade_server::wire::{Destination, Request, Response};
use arcade_store::{Name, Store, secret};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::address::Address;
use super::connection::{Connection, runtime};
use super::trouble::Trouble;
use crate::front::link::{Link, Message};
use crate::front::plain;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);
const GIVE_UP_AFTER: Duration = Duration::from_secs(600);

const AFRESH: &str = "The server had given your place up, so you have entered anew.";

pub struct Remote {
    /// Until the front end opens the link.
    parked: Option<(Runtime, Client, Connection)>,
    /// Dropping it hangs up, and the server keeps the place.
    lines: Option<UnboundedSender<String>>,
    thread: Option<JoinHandle<()>>,
}

struct Client {
    store: Store,
    address: Address,
    name: Option<Name>,
    ticket: String,
    wish: Destination,
    lines: UnboundedReceiver<String>,
    /// The latest frame, and its number.
    frame: Frame,
    seen: u64,
    lines_sent: u64,
    longest_message: usize,
    /// The lines that await their answers, with their numbers.
    unanswered: Vec<(u64, String)>,
    /// What the front end is to be told next.
    mail: Vec<Message>,
}

impl Remote {
    /// Waits for the first frame, so that a refusal comes before any front end has started.
    pub fn connect(
        store: &Store,
        address: &Address,
        name: Option<&Name>,
        wish: &Destination,
    ) -> Result<Self, Trouble> {
        let runtime = runtime()?;
        let (sender, lines) = unbounded_channel();
        let (frame, unanswered, mail) = Default::default();
        let mut client = Client {
            store: store.clone(),
            address: address.clone(),
            name: name.cloned(),
            ticket: secret(),
            wish: wish.clone(),
            lines,
            frame,
            seen: 0,
            lines_sent: 0,
            longest_message: 0,
            unanswered,
            mail,
        };
        let connection = runtime.block_on(client.enter())?;
        Ok(Self {
            parked: Some((runtime, client, connection)),
            lines: Some(sender),
            thread: None,
        })
    }
}

impl Link for Remote {
    fn open(&mut self, inbox: Sender<Message>) {
        if let Some((runtime, client, connection)) = self.parked.take() {
            self.thread = Some(thread::spawn(move || {
                runtime.block_on(client.run(connection, &inbox));
            }));
        }
    }

    fn send(&mut self, line: &str) {
        if let Some(lines) = &self.lines {
            lines.send(line.to_owned()).ok();
        }
    }

    fn give_up(&mut self) {
        self.send("!exit");
    }

    fn close(&mut self) -> Vec<Notice> {
        self.lines = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
        Vec::new()
    }
}

impl Client {
    async fn run(mut self, first: Connection, inbox: &Sender<Message>) {
        let mut connection = Some(first);
        while let Some(open) = connection {
            connection = match self.converse(open, inbox).await {
                Ok(()) => None,
                Err(Trouble::Network(_)) => self.reconnect(inbox).await,
                Err(trouble) => {
                    self.mail.push(Message::Lost(trouble.to_string()));
                    None
                }
            };
            self.post(inbox);
        }
    }

    async fn converse(
        &mut self,
        mut connection: Connection,
        inbox: &Sender<Message>,
    ) -> Result<(), Trouble> {
        loop {
            self.post(inbox);
            tokio::select! {
                response = connection.receive() => self.take(response?),
                line = self.lines.recv() => match line {
                    Some(line) if line.parse() != Ok(Command::Exit) => {
                        if self.queue(line) {
                            self.send_from(self.lines_sent, &mut connection).await?;
                        }
                    }
                    exit => {
                        if exit.is_some() {
                            connection.send(&Request::Leave).await.ok();
                            self.answer_locally(None, Some(Notice::bye()));
                        }
                        connection.close().await;
                        return Ok(());
                    }
                },
            }
        }
    }

    /// `None` if the player leaves, or the place is lost.
    async fn reconnect(&mut self, inbox: &Sender<Message>) -> Option<Connection> {
        self.mail.push(Message::Connected(false));
        let (started, mut pause) = (Instant::now(), FIRST_RETRY);
        // The lines are watched while a try is under way, so that leaving never has to wait.
        let mut lines = std::mem::replace(&mut self.lines, unbounded_channel().1);
        loop {
            self.post(inbox);
            let attempt = async {
                tokio::time::sleep(pause).await;
                self.enter().await
            };
            let attempt = tokio::select! {
                attempt = attempt => attempt,
                line = lines.recv() => match line? {
                    line if line.parse() == Ok(Command::Exit) => {
                        self.answer_locally(None, Some(Notice::bye()));
                        return None;
                    }
                    line => {
                        self.queue(line);
                        continue;
                    }
                },
            };
            match attempt {
                Ok(connection) => {
                    self.mail.insert(0, Message::Connected(true));
                    self.lines = lines;
                    return Some(connection);
                }
                Err(Trouble::Network(_)) if started.elapsed() < GIVE_UP_AFTER => {
                    pause = SLOWEST_RETRY.min(2 * pause);
                }
                Err(trouble) => {
                    self.mail
                        .push(Message::Lost(format!("The connection was lost. {trouble}")));
                    return None;
                }
            }
        }
    }

    /// Connects, takes the place or takes it back, and waits for a frame.
    async fn enter(&mut self) -> Result<Connection, Trouble> {
        let (mut connection, longest) = Connection::open(
            &self.store,
            &mut self.address,
            self.name.as_ref(),
            self.seen > 0,
        )
        .await?;
        self.longest_message = longest;
        // A server pauses between a tournament's rounds for those who read its standings.
        if plain::is_interactive() {
            connection.send(&Request::Sheets).await?;
        }
        let (ticket, wish) = (self.ticket.clone(), self.wish.clone());
        connection
            .send(&Request::Enter {
                ticket,
                seen: Some(self.seen),
                wish,
            })
            .await?;
        loop {
            match connection.receive().await? {
                Response::Entered {
                    resumed: true,
                    lines,
                } => self.send_from(lines + 1, &mut connection).await?,
                Response::Entered { resumed: false, .. } => {
                    // A spectator had nothing to lose.
                    if self.seen > 0
                        && !matches!(self.wish, Destination::Room { watch: true, .. })
                        && !self.frame.update.over
                    {
                        self.mail.push(Message::Warning(AFRESH.to_owned()));
                    }
                    self.seen = 0;
                    self.lines_sent = 0;
                    for _ in std::mem::take(&mut self.unanswered) {
                        self.answer_locally(
                            Some("That line may not have been played. Look at the position first."),
                            None,
                        );
                    }
                }
                frame @ Response::Frame { .. } => {
                    self.take(frame);
                    // Warnings come after the frame, which would clear them off the screen.
                    self.mail
                        .sort_by_key(|message| matches!(message, Message::Warning(_)));
                    return Ok(connection);
                }
                other => self.take(other),
            }
        }
    }

    /// Returns false for a line that the server would hang up on, which is refused here.
    fn queue(&mut self, line: String) -> bool {
        const ENVELOPE_BYTES: usize = 100;
        if serde_json::Value::from(&*line).to_string().len() + ENVELOPE_BYTES > self.longest_message
        {
            self.answer_locally(Some("That line is longer than this server takes."), None);
            return false;
        }
        self.lines_sent += 1;
        self.unanswered.push((self.lines_sent, line));
        true
    }

    async fn send_from(&self, first: u64, connection: &mut Connection) -> Result<(), Trouble> {
        for (number, line) in self
            .unanswered
            .iter()
            .filter(|(number, _)| *number >= first)
        {
            connection
                .send(&Request::Line {
                    line: line.clone(),
                    number: Some(*number),
                    seen: Some(self.seen),
                })
                .await?;
        }
        Ok(())
    }

    fn take(&mut self, response: Response) {
        match response {
            Response::Frame {
                number,
                update,
                scene,
                back,
            } => {
                if update.reply && !self.unanswered.is_empty() {
                    self.unanswered.remove(0);
                }
                self.frame.update = *update;
                self.frame.scene = *scene;
                self.seen = number;
                self.wish = back.unwrap_or_else(|| self.wish.clone());
                self.mail.push(Message::Frame(Box::new(self.frame.clone())));
            }
            Response::Warning { text } => self.mail.push(Message::Warning(text)),
            _ => {}
        }
    }

    fn answer_locally(&mut self, refusal: Option<&str>, notice: Option<Notice>) {
        let mut frame = self.frame.clone().answering(refusal.map(Into::into));
        frame.update.events = notice.into_iter().collect();
        self.mail.push(Message::Frame(Box::new(frame)));
    }

    fn post(&mut self, inbox: &Sender<Message>) {
        for message in self.mail.drain(..) {
            inbox.send(message).ok();
        }
    }
}
