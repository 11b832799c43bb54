//! How a front end reaches a match, here or on a server.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::{Decision, Frame, Notice};
use arcade_store::Session;
use ratatui::crossterm::event::Event;

/// Anything that wakes a front end.
pub enum Message {
    Frame(Box<Frame>),
    /// The connection to a server has been lost, or is back.
    Connected(bool),
    Warning(String),
    /// The place on a server is gone for good, and why.
    Lost(String),
    /// A line of standard input, or its end.
    Line(Option<String>),
    Terminal(io::Result<Event>),
}

/// Takes lines, and answers each with one frame whose `reply` is set.
pub trait Link {
    /// Sends the first frame, and all later ones, to `inbox`.
    fn open(&mut self, inbox: Sender<Message>);
    fn send(&mut self, line: &str);
    /// Lets a match in real time on this machine go on. Gives when to call it again.
    fn keep_time(&mut self) -> Option<Instant> {
        None
    }
    /// Says that the player means to leave, and not to come back.
    fn give_up(&mut self) {}
    /// Leaves the match, and gives what there is to say about that.
    fn close(&mut self) -> Vec<Notice>;
    /// After that, fails if moves were played that are stored nowhere.
    fn check_nothing_dropped(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

/// A match on this machine, or a tournament of them. It answers each line at once.
pub trait AtHand {
    fn frame(&mut self) -> Frame;
    fn send(&mut self, line: &str) -> Frame;
    fn keep_time(&mut self) -> Option<Frame>;
    fn next_beat(&self) -> Option<Instant>;
    fn close(&mut self) -> Vec<Notice>;
    fn check_nothing_dropped(&self) -> Result<(), Refusal>;
}

impl AtHand for Session {
    fn frame(&mut self) -> Frame {
        Session::frame(self)
    }

    fn send(&mut self, line: &str) -> Frame {
        Session::send(self, line)
    }

    fn keep_time(&mut self) -> Option<Frame> {
        Session::keep_time(self)
    }

    fn next_beat(&self) -> Option<Instant> {
        Session::next_beat(self)
    }

    fn close(&mut self) -> Vec<Notice> {
        Session::close(self)
    }

    fn check_nothing_dropped(&self) -> Result<(), Refusal> {
        Session::check_nothing_dropped(self)
    }
}

pub struct Local<P> {
    play: P,
    inbox: Option<Sender<Message>>,
}

impl<P: AtHand> Local<P> {
    pub fn new(play: P) -> Self {
        Self { play, inbox: None }
    }

    fn post(&self, frame: Frame) {
        if let Some(inbox) = &self.inbox {
            inbox.send(Message::Frame(Box::new(frame))).ok();
        }
    }
}

impl<P: AtHand> Link for Local<P> {
    fn open(&mut self, inbox: Sender<Message>) {
        self.inbox = Some(inbox);
        let frame = self.play.frame();
        self.post(frame);
    }

    fn send(&mut self, line: &str) {
        let frame = self.play.send(line);
        self.post(frame);
    }

    fn keep_time(&mut self) -> Option<Instant> {
        if let Some(frame) = self.play.keep_time() {
            self.post(frame);
        }
        self.play.next_beat()
    }

    fn close(&mut self) -> Vec<Notice> {
        self.play.close()
    }

    fn check_nothing_dropped(&self) -> Result<(), Refusal> {
        self.play.check_nothing_dropped()
    }
}

/// Reads input on a thread, one item for each request. It never reads ahead, so what is typed after
/// a match belongs to the menu.
pub struct Reader {
    requests: Sender<()>,
    is_pending: bool,
}

impl Reader {
    pub fn spawn(inbox: Sender<Message>, read: fn() -> Message) -> io::Result<Self> {
        let (requests, requested) = mpsc::channel();
        let serve = move || requested.iter().try_for_each(|()| inbox.send(read()).ok());
        thread::Builder::new().spawn(serve)?;
        Ok(Self {
            requests,
            is_pending: false,
        })
    }

    /// Asks for the next item, unless that has been done.
    pub fn request(&mut self) {
        if !std::mem::replace(&mut self.is_pending, true) {
            self.requests.send(()).ok();
        }
    }

    /// Notes that the item has come.
    pub fn received(&mut self) {
        self.is_pending = false;
    }
}

/// Who is to type, where people share the keyboard.
pub fn typist(frame: &Frame) -> Option<&str> {
    let players = &frame.scene.players;
    let people = players.iter().filter(|player| player.bot.is_none());
    let is_shared = frame.scene.link.is_none() && frame.scene.time.is_none() && people.count() > 1;
    let seat = frame
        .update
        .seat
        .filter(|_| is_shared && frame.update.your_turn)?;
    Some(&players.get(seat.index())?.name)
}

/// A decision with the commands that make it, which work once the `wait` is over.
pub fn decision_text(decision: &Decision, wait: Duration) -> String {
    let when = match wait.as_millis().div_ceil(1000) {
        0 => String::new(),
        seconds => format!(" In {seconds} s:"),
    };
    let choices = decision.choices.iter();
    let choices: String = choices
        .map(|choice| format!(" {} with {}.", choice.label, choice.line))
        .collect();
    format!("{}{when}{choices}", decision.text)
}

/// What follows the lines of a finished daily challenge. It is no part of what is passed on.
pub fn next_daily(notice: &Notice) -> Option<String> {
    let wait = notice.details.get("next_in")?.as_str()?;
    Some(format!("The next challenge comes in {wait}."))
}
