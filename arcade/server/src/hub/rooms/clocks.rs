//! The time that a seat may be awaited.

use std::time::{Duration, Instant};

use arcade_game::Seat;

use super::{Room, Sitter};
use crate::hub::Hub;

/// How long a tournament's players look at the end of their match.
const LAST_LOOK: Duration = Duration::from_secs(2);

impl Room {
    /// Runs the clock of each awaited person. That of `mover` starts afresh.
    pub(super) fn set_clocks(&mut self, mover: Option<Seat>, now: Instant) {
        let Some(game) = &self.game else { return };
        let fresh = self.offer.clock().map(|it| now + it * game.clock_factor());
        for (seat, sitter) in Seat::BOTH.into_iter().zip(&mut self.sitters) {
            let running = sitter.deadline.filter(|_| mover != Some(seat));
            let is_timed = game.status().awaits(seat) && !sitter.player.is_bot();
            sitter.deadline = running.or(fresh).filter(|_| is_timed);
        }
        if game.is_over()
            && let Some(fixture) = &mut self.fixture
        {
            let is_seen = self.sitters.iter().any(|sitter| sitter.visitor.is_some());
            fixture.closes_at = Some(if is_seen { now + LAST_LOOK } else { now });
        }
    }
}

impl Hub {
    pub(crate) fn tick_rooms(&mut self) {
        let (mut late, mut closing) = (Vec::new(), Vec::new());
        for (id, room) in self.rooms.iter().filter(|(_, room)| !room.is_busy) {
            if let Some(seat) = self.late_seat(room) {
                late.push((id.clone(), seat));
            }
            let closes_at = room.fixture.as_ref().and_then(|fixture| fixture.closes_at);
            if closes_at.is_some_and(|at| at <= self.now) {
                closing.push(id.clone());
            }
        }
        for (room, seat) in late {
            self.forfeit(&room, seat);
        }
        for room in closing {
            self.close_fixture(&room);
        }
    }

    /// Of two who are late, it is the one who isn't even there.
    fn late_seat(&self, room: &Room) -> Option<Seat> {
        let lateness = |(seat, sitter): (Seat, &Sitter)| {
            let deadline = self.deadline_of(room, seat).filter(|&it| it <= self.now)?;
            Some(((self.is_present(sitter.visitor), deadline), seat))
        };
        let first = room.seats().filter_map(lateness).min_by_key(|it| it.0);
        first.map(|(_, seat)| seat)
    }

    /// When a seat forfeits. In a tournament, the time that a player has been away counts too.
    pub(super) fn deadline_of(&self, room: &Room, seat: Seat) -> Option<Instant> {
        let deadline = room.sitters.get(seat.index())?.deadline?;
        let fixture = room.fixture.as_ref();
        let absence = fixture.and_then(|it| self.given_up_at(&it.tournament, it.entrants[seat]));
        Some(absence.map_or(deadline, |absence| absence.min(deadline)))
    }
}
