//! What the people in a room see.

use std::time::Instant;

use arcade_game::engine::{Action, Frame, Notice};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::{Refusal, Seat};

use super::duel::TAKE_A_BOT;
use super::rooms::{Room, Sitter};
use super::{Hub, VisitorId, guarded};

/// Whether a line was accepted.
pub type Reply = Result<(), Refusal>;

pub fn match_notice(names: &[&str]) -> Notice {
    Notice::new(
        "match",
        format!("The match starts: {}.", names.join(" against ")),
    )
    .with("players", names)
}

impl Room {
    pub fn help(&self) -> Notice {
        let description = || self.offer.cabinet.info().description.to_owned();
        let rules = self
            .game
            .as_ref()
            .map_or_else(description, |game| game.rules());
        Notice::help(
            &rules,
            &[Action::Resign, Action::Again][..if self.fixture.is_some() { 1 } else { 2 }],
        )
    }

    pub fn screen(&self, visitor: VisitorId) -> Screen {
        if let Some(game) = &self.game {
            return game.screen(self.seat_of(visitor));
        }
        let (prompt, note) = match self.offer.is_private() {
            true => (
                "Waiting for your friend.",
                "Send them the link. Whoever comes later watches.",
            ),
            false => (
                "Waiting for an opponent.",
                "You will play the next person who asks for the same options.",
            ),
        };
        let bot = Choice::new(TAKE_A_BOT).label("Play the computer instead");
        match self.seat_of(visitor) {
            Some(_) => Screen::new(prompt)
                .with(Tone::Plain.on(note))
                .with(Choices::numbered([bot])),
            None => Screen::new("Waiting for the match to start."),
        }
    }
}

impl Hub {
    /// When a seat forfeits. In a tournament, the time that a player has been away counts too.
    pub(super) fn deadline_of(&self, room: &Room, seat: Seat, sitter: &Sitter) -> Option<Instant> {
        let deadline = sitter.deadline?;
        let fixture = room.fixture.as_ref();
        let absence = fixture.and_then(|it| self.given_up_at(&it.tournament, it.entrants[seat]));
        Some(absence.map_or(deadline, |absence| absence.min(deadline)))
    }

    /// Shows a newcomer who is playing, and the position.
    pub(super) fn introduce(&mut self, id: VisitorId, room_id: &str) {
        if let Some(room) = self
            .rooms
            .get(room_id)
            .filter(|it| it.sitters.len() == 2 && it.has_begun)
        {
            let names: Vec<&str> = room
                .sitters
                .iter()
                .map(|sitter| sitter.player.name.as_str())
                .collect();
            self.notify(id, match_notice(&names));
        }
        self.refresh_room(id, room_id);
    }

    pub(super) fn show_room(
        &mut self,
        id: VisitorId,
        room_id: &str,
        events: Vec<Notice>,
        reply: Option<Reply>,
    ) {
        let (Some(room), Some(visitor)) = (self.rooms.get(room_id), self.visitors.get(&id)) else {
            return;
        };
        if !self.is_in(id, room_id) {
            return;
        }
        let seat = room.seat_of(id);
        let frame = guarded(|| match &room.game {
            Some(game) => game.frame(seat, events),
            None => Frame::lobby(&room.offer.cabinet.info(), room.screen(id)),
        });
        let mut frame = match frame {
            Ok(frame) => frame,
            Err(fault) => return self.abort(room_id, &fault),
        };
        frame.update.rating = visitor.rating;
        frame.update.practice |= room.offer.order.practice;
        for (badge, (seat, sitter)) in frame.scene.players.iter_mut().zip(room.seats()) {
            badge.rating = sitter
                .visitor
                .and_then(|id| self.visitors.get(&id))
                .map(|it| it.rating);
            badge.away = sitter.name.is_some() && !self.is_present(sitter.visitor);
            let left = self
                .deadline_of(room, seat, sitter)
                .map(|it| it.saturating_duration_since(self.now));
            badge.clock = left.map(|left| left.as_millis() as u64);
        }
        let is_shareable = room.game.is_some() || room.offer.is_private();
        let linked = room
            .fixture
            .as_ref()
            .map_or(room_id, |fixture| &fixture.tournament);
        frame.scene.link = is_shareable.then(|| visitor.link(linked));
        frame.scene.actions = match (seat.and(room.game.as_ref()), room.is_over) {
            (Some(_), false) => vec![Action::Resign],
            (Some(_), true) if room.fixture.is_none() => vec![Action::Again],
            _ => Vec::new(),
        };
        self.deliver(
            id,
            reply
                .into_iter()
                .fold(frame, |frame, reply| frame.answering(reply.err())),
        );
    }
}
