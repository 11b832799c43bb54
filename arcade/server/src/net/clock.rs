//! The hub's time, which can be stopped.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

#[derive(Default)]
pub struct Clock(Mutex<Stops>);

#[derive(Default)]
struct Stops {
    /// How long the earlier ones have lasted.
    total: Duration,
    present_since: Option<Instant>,
}

impl Clock {
    pub fn now(&self) -> Instant {
        let stops = self.0.lock();
        stops.present_since.unwrap_or_else(Instant::now) - stops.total
    }

    pub fn set_stopped(&self, is_stopped: bool) {
        let mut stops = self.0.lock();
        if let Some(since) = stops.present_since.take() {
            stops.total += since.elapsed();
        }
        stops.present_since = is_stopped.then(Instant::now);
    }
}
