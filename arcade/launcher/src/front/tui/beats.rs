//! Showing the computer's moves one at a time.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use arcade_game::engine::{Beat, Frame};

const PACE: Duration = Duration::from_millis(700);
const LINGERING: Duration = Duration::from_secs(2);
/// Someone who has fallen further behind skips the oldest.
const MOST: usize = 16;

/// The positions that are still to be shown before the latest frame's.
pub struct Beats {
    queue: VecDeque<Beat>,
    /// When what is on the screen came there.
    since: Instant,
}

impl Beats {
    pub fn new() -> Self {
        Self {
            queue: VecDeque::new(),
            since: Instant::now(),
        }
    }

    pub fn current(&self) -> Option<&Beat> {
        self.queue.front()
    }

    /// Takes what lies between two frames.
    pub fn add(&mut self, old: &Frame, new: &Frame) {
        if new.scene.moves == old.scene.moves
            && new.scene.game == old.scene.game
            && new.notice("again").is_none()
        {
            return;
        }
        if new.update.reply {
            self.skip();
        } else if self.current().is_some()
            || old.scene.screen.lingers && self.since.elapsed() < LINGERING
        {
            self.queue.push_back(old.scene.beat());
        } else {
            self.since = Instant::now();
        }
        self.queue.extend(new.scene.beats.iter().cloned());
        self.queue.drain(..self.queue.len().saturating_sub(MOST));
    }

    /// When the next is due.
    pub fn due(&self) -> Option<Instant> {
        Some(
            self.since
                + if self.current()?.screen.lingers {
                    LINGERING
                } else {
                    PACE
                },
        )
    }

    pub fn tick(&mut self) {
        if self.due().is_some_and(|due| due <= Instant::now()) {
            self.queue.pop_front();
            self.since = Instant::now();
        }
    }

    pub fn skip(&mut self) {
        self.queue.clear();
        self.since = Instant::now();
    }
}
