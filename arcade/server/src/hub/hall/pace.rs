//! When a tournament's next matches may start.

use std::time::{Duration, Instant};

/// Between two rounds, for people who look at the standings.
const TIME_TO_READ: Duration = Duration::from_secs(5);
const TIME_FOR_A_PROGRAM: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Pace {
    /// Whether the organiser has told it to go on without those who are away.
    pub is_urged_on: bool,
    /// Whether anyone has been sent the standings to look at.
    pub has_readers: bool,
    /// When a person's match last ended.
    rests_from: Option<Instant>,
}

impl Pace {
    pub fn start_break(&mut self, now: Instant) {
        self.rests_from = Some(now);
    }

    /// When the break ends, if there is one.
    pub fn break_ends(&self) -> Option<Instant> {
        let length = if self.has_readers {
            TIME_TO_READ
        } else {
            TIME_FOR_A_PROGRAM
        };
        Some(self.rests_from? + length)
    }

    pub fn is_resting(&mut self, now: Instant) -> bool {
        if self.break_ends().is_some_and(|end| now >= end) {
            self.rests_from = None;
        }
        self.rests_from.is_some()
    }
}
