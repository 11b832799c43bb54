//! When a match in real time gets its next tick.

use std::time::{Duration, Instant};

use crate::engine::Frame;
use crate::engine::protocol::{STOPWATCH, Time};

const COUNTDOWN: u32 = 3;
const COUNT: Duration = Duration::from_millis(700);
/// Ticks are stored in batches, and a kill loses no more than this of them.
const LONGEST_UNSTORED: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Metronome {
    /// Without this, time passes only by `!tick`.
    pub is_on: bool,
    state: State,
    /// How much of a tempo had passed when it stopped, so that a pause wins no time.
    spent: Duration,
    unstored_since: Option<Instant>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    /// Until there is a tempo, and everyone is here.
    #[default]
    Waiting,
    /// With the number that is shown, and since when.
    Counting(u32, Instant),
    /// Since the last tick.
    Running(Instant),
    Paused,
}

impl Metronome {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            ..Self::default()
        }
    }

    /// When it next needs a [beat](Self::beat).
    pub fn due(&self, tempo: Duration, is_everyone_here: bool, now: Instant) -> Option<Instant> {
        match self.state {
            State::Paused => None,
            State::Waiting => (self.is_on && is_everyone_here).then_some(now),
            _ if !is_everyone_here => Some(now),
            State::Counting(_, since) => Some(since + COUNT),
            State::Running(since) => Some(since + tempo),
        }
    }

    /// Returns whether the game gets a tick.
    pub fn beat(&mut self, tempo: Duration, is_everyone_here: bool, now: Instant) -> bool {
        match self.state {
            _ if !is_everyone_here => self.stop(State::Waiting, now),
            State::Waiting if tempo < STOPWATCH => self.state = State::Counting(COUNTDOWN, now),
            State::Counting(number @ 2.., _) => self.state = State::Counting(number - 1, now),
            State::Running(since) => {
                // Counting from when it was due avoids drift. After a hold-up it doesn't catch up.
                let due = since + tempo;
                self.state = State::Running(if now < due + tempo { due } else { now });
                return true;
            }
            _ => self.start(now),
        }
        false
    }

    /// Runs at once, without a countdown.
    pub fn start(&mut self, now: Instant) {
        if self.is_on && !self.is_running() {
            let spent = std::mem::take(&mut self.spent);
            self.state = State::Running(now.checked_sub(spent).unwrap_or(now));
        }
    }

    pub fn pause(&mut self, now: Instant) {
        if self.is_on {
            self.stop(State::Paused, now);
        }
    }

    pub fn resume(&mut self) {
        if self.state == State::Paused {
            self.state = State::Waiting;
        }
    }

    /// For a new match, or one whose time has ended.
    pub fn reset(&mut self) {
        *self = Self::new(self.is_on);
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_))
    }

    /// Says in a frame whether the time runs, and what the players are waiting for if it doesn't.
    pub fn show(&self, frame: &mut Frame, tempo: Duration, is_everyone_here: bool) {
        if !self.is_on {
            return;
        }
        let screen = &mut frame.scene.screen;
        match self.state {
            State::Paused => screen.prompt = "Paused.".to_owned(),
            State::Counting(number, _) => screen.prompt = format!("Get ready: {number}"),
            State::Waiting if !is_everyone_here => {
                screen.prompt = "It goes on once everyone is here.".to_owned();
            }
            State::Waiting | State::Running(_) => {}
        }
        // Where the time is the score, a pause must not be time to think.
        if self.state == State::Paused && tempo >= STOPWATCH {
            screen.widgets = vec!["The position is hidden while the time stands still.".into()];
            frame.update.view = serde_json::json!({});
        }
        frame.scene.time = Some(match self.state {
            State::Running(_) => Time::Running,
            State::Paused => Time::Paused,
            State::Waiting | State::Counting(..) => Time::Starting,
        });
    }

    pub fn note_change(&mut self, now: Instant) {
        self.unstored_since.get_or_insert(now);
    }

    /// Whether what has changed has to be stored now, since the next tick would be too late.
    pub fn take_batch(&mut self, tempo: Option<Duration>) -> bool {
        if let (State::Running(since), Some(tempo), Some(oldest)) =
            (self.state, tempo, self.unstored_since)
            && since + tempo < oldest + LONGEST_UNSTORED
        {
            return false;
        }
        self.unstored_since = None;
        true
    }

    fn stop(&mut self, state: State, now: Instant) {
        if let State::Running(since) = self.state {
            self.spent = now.saturating_duration_since(since);
        }
        self.state = state;
    }
}
