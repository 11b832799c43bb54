//! What waits for a room's referee to be free.

use std::collections::VecDeque;

use arcade_game::engine::Command;
use arcade_game::{Refusal, Seats};

use crate::hub::ids::VisitorId;

pub enum Step {
    Start,
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    Introduce(VisitorId),
    /// The visitor's points have been looked up.
    SetPoints(VisitorId, i64),
    /// These seats have left the match.
    Forfeit(Seats),
    Beat,
    CallOff,
    /// Another room has taken this one's match over.
    GiveWay,
}

#[derive(Default)]
pub struct Steps(VecDeque<Step>);

impl Steps {
    /// A start goes first, and one frame answers any number of wishes for one.
    pub fn add(&mut self, step: Step) {
        match step {
            Step::Start => self.0.push_front(step),
            Step::Show(visitor) if self.will_show(visitor) => {}
            step => self.0.push_back(step),
        }
    }

    /// Puts a frame for everyone before all else.
    pub fn show_first(&mut self, everyone: &[VisitorId]) {
        self.0.retain(|step| !matches!(step, Step::Show(_)));
        for &visitor in everyone.iter().rev() {
            self.0.push_front(Step::Show(visitor));
        }
    }

    pub fn take(&mut self) -> Option<Step> {
        self.0.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn will_show(&self, visitor: VisitorId) -> bool {
        let shows = |step: &Step| matches!(step, Step::Show(other) if *other == visitor);
        self.0.iter().any(shows)
    }
}
