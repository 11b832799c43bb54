//! The time in which long clocks are stored. It runs only while the server does, so a restart puts
//! every deadline off by the time that the server was down, and rewrites none.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Uptime {
    started: Instant,
    /// That of all the earlier runs on this data folder.
    before: Duration,
}

impl Uptime {
    /// How often it is stored, and overdue matches are looked for. A kill loses at most this much.
    pub const BEAT: Duration = Duration::from_secs(30);

    pub fn new(milliseconds: u64, now: Instant) -> Self {
        Self {
            started: now,
            before: Duration::from_millis(milliseconds),
        }
    }

    /// In milliseconds.
    pub fn at(self, time: Instant) -> u64 {
        (self.before + time.saturating_duration_since(self.started)).as_millis() as u64
    }

    /// How long it is from `now` until it reaches these milliseconds.
    pub fn until(self, milliseconds: u64, now: Instant) -> Duration {
        Duration::from_millis(milliseconds.saturating_sub(self.at(now)))
    }
}
