//! What the people in a room see.

use arcade_game::engine::{Action, Frame, Notice};
use arcade_game::screen::{Choice, Choices, Screen, Tone};

use super::Room;
use super::tasks::TAKE_A_BOT;
use crate::hub::mailbox::Reply;
use crate::hub::visitors::Place;
use crate::hub::{Hub, VisitorId, guarded};

pub fn match_notice(names: &[&str]) -> Notice {
    let text = format!("The match starts: {}.", names.join(" against "));
    Notice::new("match", text).with("players", names)
}

impl Room {
    pub fn match_notice(&self) -> Notice {
        let names: Vec<&str> = self.sitters.iter().map(|it| &*it.player.name).collect();
        match_notice(&names)
    }

    pub fn help(&self) -> Notice {
        let description = || self.offer.cabinet.info().description.to_owned();
        let rules = self
            .game
            .as_ref()
            .map_or_else(description, |game| game.rules());
        match self.fixture {
            Some(_) => Notice::help(&rules, &[Action::Resign]),
            None => Notice::help(&rules, &[Action::Resign, Action::Again]),
        }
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
    /// Shows a newcomer who is playing, and the position.
    pub(super) fn introduce(&mut self, id: VisitorId, room_id: &str) {
        if let Some(room) = self.rooms.get(room_id).filter(|room| room.has_begun) {
            self.notify(id, room.match_notice());
        }
        self.refresh_room(id, room_id);
    }

    pub(crate) fn show_room(
        &mut self,
        id: VisitorId,
        room_id: &str,
        events: Vec<Notice>,
        reply: Option<Reply>,
    ) {
        let (Some(room), Some(visitor)) = (self.rooms.get(room_id), self.visitors.get(&id)) else {
            return;
        };
        // A task can outlast its visitor's stay in the room.
        if !matches!(&visitor.place, Place::Room(room) if room == room_id) {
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
            badge.rating = sitter.visitor.and_then(|id| self.rating_of(id));
            badge.away = sitter.name.is_some() && !self.is_present(sitter.visitor);
            let left = self
                .deadline_of(room, seat)
                .map(|it| it.saturating_duration_since(self.now));
            badge.clock = left.map(|left| left.as_millis() as u64);
        }
        let is_shareable = room.game.is_some() || room.offer.is_private();

        frame.scene.link = is_shareable.then(|| visitor.link(room.link_id(room_id)));
        frame.scene.actions = match (seat.and(room.game.as_ref()), room.is_over) {
            (Some(_), false) => vec![Action::Resign],
            (Some(_), true) if room.fixture.is_none() => vec![Action::Again],
            _ => Vec::new(),
        };
        if let Some(reply) = reply {
            frame = frame.answering(reply.err());
        }
        self.deliver(id, frame);
    }
}
