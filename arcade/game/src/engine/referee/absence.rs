//! What a player can do about another who doesn't move.

use std::time::{Duration, Instant};

use super::clocks::Clocks;
use super::placement::{Placement, Window};
use crate::Seat;
use crate::engine::{Decision, Match};

/// A match that is still on, as one of its players sees it.
pub(super) struct Absence<'a> {
    pub game: &'a Match,
    pub seat: Seat,
    pub window: &'a Window,
    pub clocks: &'a Clocks,
    /// From when the match has gone for a week without a move.
    pub stale_from: Option<Instant>,
    pub now: Instant,
}

impl Absence<'_> {
    /// Between friends without a clock, the offer to call the match off.
    pub fn call_off(&self) -> Option<Decision> {
        let has_no_clock = self.window.placement == Placement::Friends { clock: None };
        let idler = self.awaited_others().next()?;
        (has_no_clock && self.now >= self.stale_from?).then(|| {
            let text = format!(
                "{} hasn't moved for a week.",
                self.game.players()[idler].name
            );
            Decision::new(text, &[("!cancel", "Call the match off")])
        })
    }

    /// A stranger who is away and whose move it is, with the offer to have them forfeit.
    pub fn claim(&self) -> Option<(Seat, Decision)> {
        let Placement::Pair { .. } = self.window.placement else {
            return None;
        };
        let wait = |seat| {
            Some((
                self.clocks
                    .until_claim(seat, self.window.claim_after, self.now)?,
                seat,
            ))
        };
        let (wait, absent): (Duration, Seat) = self.awaited_others().filter_map(wait).min()?;
        let label = match self.game.timeline.moves_of(absent) {
            _ if self.game.players().len() > 2 => "Play on without them",
            0 => "Call the match off",
            _ => "Claim the win",
        };
        let text = format!("{} is away.", self.game.players()[absent].name);
        let mut decision = Decision::new(text, &[("!claim", label)]);
        decision.wait = wait.as_micros().div_ceil(1000) as u64;
        Some((absent, decision))
    }

    /// Someone who has left the match has no say in it.
    fn awaited_others(&self) -> impl Iterator<Item = Seat> {
        let is_other = |&other: &Seat| other != self.seat && !self.game.is_bot(other);
        self.game
            .awaited()
            .filter(is_other)
            .filter(|_| !self.game.has_left(self.seat))
    }
}
