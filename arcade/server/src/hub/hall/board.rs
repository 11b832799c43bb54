//! What a hall has yet to show, and when.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::hub::ids::VisitorId;
use crate::wire::Sheet;

/// Everyone gets every row, so a large field is updated less often.
const PAUSE_FOR_A_ROW: Duration = Duration::from_micros(30);

pub struct Board {
    /// Until something changes.
    pub sheet: Option<Arc<Sheet>>,
    /// Changes that aren't stored yet. Until they are, nobody is shown anything.
    pub unstored: usize,
    /// Those who are due a frame then.
    pub waiting: Vec<VisitorId>,
    change: Option<Change>,
    next_update: Instant,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Change {
    Picture,
    /// The entrants or the results.
    Standings,
}

impl Board {
    pub fn new(now: Instant) -> Self {
        Self {
            sheet: None,
            unstored: 0,
            waiting: Vec::new(),
            change: None,
            next_update: now,
        }
    }

    pub fn mark(&mut self, change: Change) {
        self.change = self.change.max(Some(change));
        self.sheet = None;
    }

    pub fn next_update(&self) -> Option<Instant> {
        self.change.map(|_| self.next_update)
    }

    /// What has changed, once it is time to send so many `rows` again.
    pub fn take_change(&mut self, rows: usize, now: Instant) -> Option<Change> {
        let change = self.change.take_if(|_| now >= self.next_update)?;
        self.next_update = now + PAUSE_FOR_A_ROW * rows as u32;
        Some(change)
    }
}
