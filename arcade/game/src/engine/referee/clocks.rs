//! How long each player has left for their move.

use std::time::{Duration, Instant};

use super::placement::Placement;
use crate::engine::Match;
use crate::{Seat, Seats};

/// Whether a seat's player is there. A bot always is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    /// Connected.
    #[default]
    Here,
    /// Without a connection since then.
    Away(Instant),
    /// Gone, and not expected back.
    Left,
}

#[derive(Default)]
pub(super) struct Clocks {
    pub limit: Option<Duration>,
    /// Whether time away counts as well, so that an absent player can't stall a tournament.
    pub counts_absence: bool,
    /// Whether it makes no difference who is there.
    waits: bool,
    /// These two are by seat.
    pub presence: Vec<Presence>,
    deadlines: Vec<Option<Instant>>,
    /// The people who are still in the match.
    playing: Seats,
}

impl Clocks {
    pub fn new(placement: Placement, seats: usize) -> Self {
        Self {
            presence: vec![Presence::Here; seats],
            deadlines: vec![None; seats],
            limit: placement.clock(),
            counts_absence: placement.is_in_tournament() && !placement.waits(),
            waits: placement.waits(),
            ..Self::default()
        }
    }

    /// When the first of the running clocks runs out.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadlines.iter().copied().flatten().min()
    }

    pub fn set_deadline(&mut self, at: Instant) {
        self.deadlines
            .iter_mut()
            .flatten()
            .for_each(|deadline| *deadline = at);
    }

    /// Runs the clock of each awaited person. That of `mover` starts afresh.
    pub fn run(&mut self, game: &Match, mover: Option<Seat>, now: Instant) {
        let fresh = self.limit.map(|limit| now + limit * game.clock_factor());
        self.playing = game.seats().filter(|&seat| !game.is_bot(seat)).collect();
        for seat in game.seats() {
            let deadline = &mut self.deadlines[seat];
            // In real time nobody can keep the others waiting.
            if !game.status().awaits(seat) || game.is_bot(seat) || game.tempo().is_some() {
                *deadline = None;
            } else if deadline.is_none() || mover == Some(seat) {
                *deadline = fresh;
            }
        }
    }

    pub fn stop(&mut self) {
        self.deadlines.fill(None);
    }

    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let left = self.deadlines[seat]?.saturating_duration_since(now);
        Some(
            self.absence_left(seat, now)
                .map_or(left, |away| away.min(left)),
        )
    }

    /// Whether a seat's player has left, or has stayed away for too long.
    pub fn is_gone(&self, seat: Seat, now: Instant) -> bool {
        self.absence_left(seat, now) == Some(Duration::ZERO)
    }

    /// Whether a person who is still playing in real time is not there.
    pub fn misses_a_player(&self, game: &Match) -> bool {
        let awaited = game.status().awaited();
        let is_playing = |&seat: &Seat| awaited.contains(seat) || awaited.is_empty();
        let mut playing = game.seats().filter(is_playing);
        playing.any(|seat| !game.is_bot(seat) && self.presence[seat] != Presence::Here)
    }

    /// The seats that have run out of time, once that is to be acted on.
    pub fn late(&self, now: Instant) -> Option<Seats> {
        self.deadline()?;
        let is_late =
            |seat| self.time_left(seat, now) == Some(Duration::ZERO) || self.has_left(seat);
        // Of two, someone who is away, with time of their own running out, has to come back to win.
        let may_return = |seat: Seat| {
            let left = self.time_left(seat, now).or(self.absence_left(seat, now));
            !self.waits
                && self.presence[seat] != Presence::Here
                && left.is_some_and(|left| !left.is_zero())
        };
        let playing = self.playing.iter();
        if !playing.clone().any(is_late)
            || self.presence.len() == 2 && playing.clone().any(may_return)
        {
            return None;
        }
        Some(
            playing
                .filter(|&seat| is_late(seat) || self.is_gone(seat, now))
                .collect(),
        )
    }

    /// The first time at which anyone could be [late](Self::late).
    pub fn next_deadline(&self, now: Instant) -> Option<Instant> {
        if self.late(now).is_some() {
            return Some(now);
        }
        let limits = |seat| [self.time_left(seat, now), self.absence_left(seat, now)];
        let waits = self.playing.iter().flat_map(limits).flatten();
        waits
            .filter(|wait| !wait.is_zero())
            .min()
            .map(|wait| now + wait)
    }

    /// How long until an absence has lasted for `patience`. `None` unless the seat is away.
    pub fn until_claim(&self, absent: Seat, patience: Duration, now: Instant) -> Option<Duration> {
        match self.presence[absent] {
            Presence::Away(since) => Some((since + patience).saturating_duration_since(now)),
            Presence::Here | Presence::Left => None,
        }
    }

    fn has_left(&self, seat: Seat) -> bool {
        !self.waits && self.presence[seat] == Presence::Left
    }

    fn absence_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        match self.presence[seat] {
            Presence::Away(since) if self.counts_absence => {
                Some((since + self.limit?).saturating_duration_since(now))
            }
            _ => self.has_left(seat).then_some(Duration::ZERO),
        }
    }
}
