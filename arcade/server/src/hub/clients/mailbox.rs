//! A visitor's lines in and frames out. Both are numbered, so that neither a dropped connection nor
//! a restart loses a line or plays one twice.

use std::collections::VecDeque;
use std::mem;

use arcade_game::engine::{Frame, Notice};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::hub::effect::Reply;

/// The frame that follows a resume has the whole position, so older news can be let go.
const MOST_UNCONFIRMED: usize = 32;

#[derive(Default)]
pub struct Mailbox {
    /// The number of the last line that has come, and of the last that has been played.
    lines_taken: u64,
    lines_played: u64,
    lines: VecDeque<(u64, String)>,
    turn: Turn,
    /// For the next frame.
    news: Vec<Notice>,
    standings: Option<Notice>,
    frames_sent: u64,
    unconfirmed: VecDeque<UnackedFrame>,
    /// Whether the client has come back, and has yet to get the unconfirmed frames.
    must_resend: bool,
    /// After a restart, the last frame that is known. The client may have had later ones.
    restored_at: Option<u64>,
}

/// A visitor's lines are played one at a time, each after the answer to the one before.
#[derive(Default)]
enum Turn {
    #[default]
    Idle,
    Playing(u64),
    /// The next frame carries the reply.
    Played(Reply),
}

/// The part of a frame that the next one doesn't repeat.
#[derive(Clone, Serialize, Deserialize)]
struct UnackedFrame {
    frame: u64,
    /// As JSON, which takes far less memory than notices do.
    events: Box<RawValue>,
    reply: Option<Result<(), String>>,
}

/// What a mailbox needs to go on after a restart.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredMailbox {
    lines: u64,
    frames: u64,
    told: VecDeque<UnackedFrame>,
}

impl Mailbox {
    pub fn restored(stored: StoredMailbox) -> Self {
        Self {
            lines_taken: stored.lines,
            lines_played: stored.lines,
            frames_sent: stored.frames,
            unconfirmed: stored.told,
            restored_at: Some(stored.frames),
            ..Self::default()
        }
    }

    /// The mailbox as it will be after the next frame. Stored with a move, it can answer for that
    /// move even if the server is killed before it has.
    pub fn to_store(&self) -> StoredMailbox {
        let mut told = self.unconfirmed.clone();
        told.extend(self.told(&self.news));
        StoredMailbox {
            lines: self.lines_played,
            frames: self.frames_sent + 1,
            told,
        }
    }

    pub fn has_mail(&self) -> bool {
        !self.news.is_empty() || matches!(self.turn, Turn::Played(_))
    }

    pub fn lines_taken(&self) -> u64 {
        self.lines_taken
    }

    pub fn lines_waiting(&self) -> usize {
        self.lines.len()
    }

    /// Takes a line, unless it has come before.
    pub fn take_line(&mut self, line: String, number: Option<u64>, seen: Option<u64>) {
        self.confirm(seen);
        // A restart forgets the lines that changed nothing, so a number may skip some.
        let number = number.unwrap_or(self.lines_taken.saturating_add(1));
        if number > self.lines_taken {
            self.lines_taken = number;
            self.lines.push_back((number, line));
        }
    }

    pub fn next_line(&mut self) -> Option<String> {
        let (number, line) = self
            .lines
            .pop_front_if(|_| matches!(self.turn, Turn::Idle))?;
        self.turn = Turn::Playing(number);
        Some(line)
    }

    /// Does nothing where no line is being played.
    pub fn answer(&mut self, reply: Reply) {
        if let Turn::Playing(number) = self.turn {
            self.lines_played = number;
            self.turn = Turn::Played(reply);
        }
    }

    pub fn notify(&mut self, notices: impl IntoIterator<Item = Notice>) {
        self.news.extend(notices);
    }

    pub fn set_standings(&mut self, standings: Notice) {
        self.standings = Some(standings);
    }

    /// Has everything after frame number `seen` sent again.
    pub fn resume(&mut self, seen: Option<u64>) {
        // A client that has missed the start of this place still counts the frames of its last one.
        let is_ahead = seen.is_some_and(|seen| seen > self.frames_sent);
        if let Some(known) = self.restored_at.take().or(is_ahead.then_some(0)) {
            // The frames since then have numbers that the client may have had before.
            let shift = seen.unwrap_or(0).saturating_sub(known).min(u32::MAX.into());
            for told in self
                .unconfirmed
                .iter_mut()
                .filter(|told| told.frame > known)
            {
                told.frame += shift;
            }
            self.frames_sent += shift;
        }
        self.confirm(seen);
        self.must_resend = true;
    }

    /// Completes a frame, and gives it with its number, after any that the client has missed.
    pub fn send(&mut self, mut frame: Frame) -> Vec<(u64, Frame)> {
        let missed = |told: &UnackedFrame| {
            let mut again = frame.clone();
            again.update.events = serde_json::from_str(told.events.get()).unwrap_or_default();
            again.update.reply = told.reply.is_some();
            again.update.error = told.reply.clone().and_then(Result::err);
            (told.frame, again)
        };
        let mut frames = Vec::new();
        if mem::take(&mut self.must_resend) {
            frames.extend(self.unconfirmed.iter().map(missed));
        }
        frame.update.events.extend(mem::take(&mut self.news));
        if let Some(told) = self.told(&frame.update.events) {
            self.remember(told);
        }
        frame.update.events.extend(self.standings.take());
        match mem::take(&mut self.turn) {
            Turn::Played(reply) => frame = frame.answering(reply.err()),
            unanswered => self.turn = unanswered,
        }
        self.frames_sent += 1;
        frames.push((self.frames_sent, frame));
        frames
    }

    /// What to remember of the next frame, if anything.
    fn told(&self, events: &[Notice]) -> Option<UnackedFrame> {
        let reply = match &self.turn {
            Turn::Played(reply) => Some(reply.clone().map_err(|refusal| refusal.to_string())),
            _ if events.is_empty() => return None,
            _ => None,
        };
        Some(UnackedFrame {
            frame: self.frames_sent + 1,
            events: to_raw_value(events).ok()?,
            reply,
        })
    }

    fn remember(&mut self, told: UnackedFrame) {
        if self.unconfirmed.len() >= MOST_UNCONFIRMED {
            let oldest_news = self
                .unconfirmed
                .iter()
                .position(|told| told.reply.is_none());
            self.unconfirmed.remove(oldest_news.unwrap_or(0));
        }
        self.unconfirmed.push_back(told);
    }

    /// A client that doesn't count frames is taken to have seen them all.
    fn confirm(&mut self, seen: Option<u64>) {
        self.unconfirmed
            .retain(|told| seen.is_some_and(|seen| told.frame > seen));
    }
}
