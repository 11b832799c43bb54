//! A visitor's lines in and frames out. Both are numbered, so that a dropped connection loses
//! nothing and plays nothing twice.

use std::collections::VecDeque;
use std::mem;

use arcade_game::Refusal;
use arcade_game::engine::{Command, Frame, Notice};

use super::visitors::Place;
use super::{Hub, Output, VisitorId};
use crate::wire::Response;

/// The frame that follows a resume has the whole position, so older news can be let go.
const MOST_UNCONFIRMED: usize = 32;

/// Whether a line was accepted.
pub type Reply = Result<(), Refusal>;

#[derive(Default)]
pub struct Mailbox {
    lines_taken: u64,
    lines: VecDeque<String>,
    is_answering: bool,
    /// A reply for the next frame to carry.
    due_reply: Option<Reply>,
    /// The arcade's notices for the next frame.
    notices: Vec<Notice>,
    frames_sent: u64,
    unconfirmed: VecDeque<Told>,
    /// What an earlier connection lost. It goes out before the next frame.
    missed: Vec<Told>,
}

/// The part of a frame that the next one doesn't repeat.
struct Told {
    frame: u64,
    /// As JSON, which takes far less memory than notices do.
    events: Box<str>,
    is_reply: bool,
    error: Option<String>,
}

impl Mailbox {
    pub fn lines_taken(&self) -> u64 {
        self.lines_taken
    }

    /// Has everything after frame number `seen` sent again.
    pub fn resend_after(&mut self, seen: Option<u64>) {
        self.confirm(seen);
        self.missed.extend(self.unconfirmed.drain(..));
    }

    /// A client that doesn't count frames is taken to have seen them all.
    fn confirm(&mut self, seen: Option<u64>) {
        self.unconfirmed
            .retain(|told| seen.is_some_and(|seen| told.frame > seen));
    }

    /// Numbers a frame, and keeps its news until the client confirms it.
    fn register(&mut self, frame: &Frame) -> u64 {
        self.frames_sent += 1;
        let update = &frame.update;
        // Standings are long, and whoever returns gets the latest.
        let is_kept = |notice: &&Notice| notice.kind != "standings";
        let events: Vec<&Notice> = update.events.iter().filter(is_kept).collect();
        if update.reply || !events.is_empty() {
            if self.unconfirmed.len() == MOST_UNCONFIRMED {
                let oldest_news = self.unconfirmed.iter().position(|told| !told.is_reply);
                self.unconfirmed.remove(oldest_news.unwrap_or(0));
            }
            self.unconfirmed.push_back(Told {
                frame: self.frames_sent,
                events: serde_json::to_string(&events).unwrap_or_default().into(),
                is_reply: update.reply,
                error: update.error.clone(),
            });
        }
        self.frames_sent
    }
}

impl Hub {
    pub(crate) fn take_line(
        &mut self,
        id: VisitorId,
        line: String,
        number: Option<u64>,
        seen: Option<u64>,
    ) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        let mailbox = &mut visitor.mailbox;
        mailbox.confirm(seen);
        if number.is_some_and(|number| number <= mailbox.lines_taken) {
            return;
        }
        let most = self.limits.max_burst as usize;
        if mailbox.lines.len() >= most
            && let Some(connection) = visitor.connection
        {
            let cause = format!("At most {most} lines may await their answers.");
            self.refuse(connection, cause);
            self.outputs.push(Output::Close(connection));
            return self.disconnect(connection);
        }
        mailbox.lines_taken += 1;
        mailbox.lines.push_back(line);
        self.ready.push_back(id);
    }

    /// A visitor's lines are played one at a time, each after the answer to the one before.
    pub(crate) fn play_next_line(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        if visitor.mailbox.is_answering || visitor.place == Place::Entering {
            return;
        }
        let Some(line) = visitor.mailbox.lines.pop_front() else {
            return;
        };
        visitor.mailbox.is_answering = true;
        let (place, work) = (visitor.place.clone(), visitor.work);
        let command = match line.parse() {
            Ok(Command::Exit) => Ok(Command::Exit),
            command => self.check_work(work).and(command),
        };
        match place {
            Place::Entering => {}
            Place::Solo => self.solo_line(id, command.map(|_| line)),
            Place::Room(room) => self.room_line(id, &room, command),
            Place::Hall(tournament) => self.hall_line(id, &tournament, command),
        }
    }

    /// Adds a notice to the visitor's next frame.
    pub(crate) fn notify(&mut self, id: VisitorId, notice: Notice) {
        if let Some(mailbox) = self.mailbox(id) {
            mailbox.notices.push(notice);
        }
    }

    /// The visitor's next frame answers the line that is being played, wherever that has led.
    pub(crate) fn reply(&mut self, id: VisitorId, reply: Reply) {
        if let Some(mailbox) = self.mailbox(id).filter(|it| it.is_answering) {
            mailbox.due_reply.get_or_insert(reply);
        }
    }

    /// Sends a frame, after whatever the visitor has missed.
    pub(crate) fn deliver(&mut self, id: VisitorId, mut frame: Frame) {
        let Some(mailbox) = self.mailbox(id) else {
            return;
        };
        frame.update.events.extend(mem::take(&mut mailbox.notices));
        if let Some(reply) = mailbox.due_reply.take() {
            frame = frame.answering(reply.err());
        }
        let missed = mem::take(&mut mailbox.missed);
        if frame.update.reply {
            mailbox.is_answering = false;
            self.ready.push_back(id);
        }
        for told in missed {
            let mut again = frame.clone();
            again.update.events = serde_json::from_str(&told.events).unwrap_or_default();
            again.update.reply = told.is_reply;
            again.update.error = told.error;
            self.send_frame(id, again);
        }
        let is_leaving = frame.notice("bye").is_some();
        self.send_frame(id, frame);
        if is_leaving {
            self.remove_visitor(id);
        }
    }

    fn send_frame(&mut self, id: VisitorId, frame: Frame) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        let number = visitor.mailbox.register(&frame);
        let Some(connection) = visitor.connection else {
            return;
        };
        // The connection's next visitor starts with this rating.
        let signed_in = self.door.connections.get_mut(&connection);
        if let Some((_, rating)) = signed_in.and_then(|it| it.player.as_mut()) {
            *rating = frame.update.rating;
        }
        let response = Response::Frame {
            number,
            update: frame.update.into(),
            scene: frame.scene.into(),
            back: visitor.back.clone(),
        };
        self.send(connection, &response);
    }

    fn mailbox(&mut self, id: VisitorId) -> Option<&mut Mailbox> {
        Some(&mut self.visitors.get_mut(&id)?.mailbox)
    }
}
