//! Coming into a room and leaving it.

use arcade_game::engine::Notice;
use arcade_game::{Player, Refusal, Seat};

use super::{Sitter, Task};
use crate::hub::visitors::Place;
use crate::hub::{Hub, VisitorId};
use crate::wire::Wish;

impl Hub {
    /// Gives the visitor their own seat back, or a free one in a private room. Others watch.
    pub(crate) fn enter_room(
        &mut self,
        id: VisitorId,
        room_id: &str,
        watch: bool,
    ) -> Result<(), Refusal> {
        let name = self.name_of(id).filter(|_| !watch);
        let room = self.rooms.get_mut(room_id).ok_or(
            "There is no such room. A room closes when its players leave, or the server stops.",
        )?;

        if let Some(tournament) = room.tournament() {
            return self.enter_hall(id, &tournament, watch);
        }
        let own = room
            .sitters
            .iter()
            .position(|sitter| name.is_some() && sitter.name == name);
        match (own, name) {
            (Some(seat), _) => self.give_seat(id, room_id, seat),
            (None, Some(name)) if room.is_waiting() && room.offer.is_private() => {
                let sitter = Sitter::new(Player::person(name), Some(id), None);
                self.take_second_seat(id, room_id, sitter);
            }
            (None, _) => {
                room.watchers.push(id);
                self.move_to(
                    id,
                    Place::Room(room_id.to_owned()),
                    Wish::room(room_id, true),
                );
                self.introduce(id, room_id);
            }
        }
        Ok(())
    }

    /// Hands a seat to a new visitor of the same player.
    pub(crate) fn give_seat(&mut self, id: VisitorId, room_id: &str, seat: usize) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        let back = Wish::room(room.link_id(room_id), false);
        let awaits_a_friend = room.is_waiting() && room.offer.is_private();
        if let Some(old) = room.sitters[seat].visitor.replace(id) {
            self.displace(old);
        }
        if awaits_a_friend {
            self.announce_link(id, room_id);
        }
        self.move_to(id, Place::Room(room_id.to_owned()), back);
        self.introduce(id, room_id);
        self.presence_in_room(id, room_id);
    }

    pub(super) fn take_second_seat(&mut self, id: VisitorId, room_id: &str, sitter: Sitter) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        room.sitters.push(sitter);
        for visitor in [room.sitters[0].visitor, Some(id)].into_iter().flatten() {
            self.move_to(
                visitor,
                Place::Room(room_id.to_owned()),
                Wish::room(room_id, false),
            );
        }
        self.start_match(room_id);
    }

    pub(crate) fn leave_room(&mut self, id: VisitorId, room_id: &str) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        room.watchers.retain(|&watcher| watcher != id);
        let Some(seat) = room.seat_of(id) else {
            return self.run_room(room_id);
        };
        let sitter = &mut room.sitters[seat.index()];
        sitter.visitor = None;
        sitter.wants_again = false;
        let tournament = room.tournament();
        if room.is_waiting() {
            return self.close_room(room_id, "The player who opened this room has left.");
        }
        room.tasks.push_back(Task::Left(seat));
        self.run_room(room_id);
        if let Some(tournament) = tournament {
            self.leave_tournament(id, &tournament);
        }
    }

    /// Removes a room, and ends the stay of everyone in it.
    pub(crate) fn close_room(&mut self, room_id: &str, cause: impl ToString) {
        self.waiting.retain(|waiting| waiting != room_id);
        let audience = self.rooms.remove(room_id).map(|room| room.audience());
        for visitor in audience.unwrap_or_default() {
            self.evict(visitor, cause.to_string());
        }
    }

    pub(crate) fn announce_link(&mut self, id: VisitorId, room: &str) {
        if let Some(link) = self.visitors.get(&id).map(|visitor| visitor.link(room)) {
            let text = format!("Others join with this link: {link}");
            self.notify(id, Notice::new("room", text).with("link", link));
        }
    }

    /// Tells the others that a player has gone, or has come back.
    pub(crate) fn presence_in_room(&mut self, id: VisitorId, room_id: &str) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let tournament = room.tournament();
        match (room.seat_of(id), self.is_present(Some(id))) {
            (Some(_), true) if room.is_waiting() => self.seek_again(id, room_id),
            (Some(seat), true) => self.tell_others(room_id, seat, "back", "is back"),
            (Some(seat), false) => self.tell_others(room_id, seat, "away", "is away"),
            (None, _) => {}
        }
        if let Some(tournament) = tournament {
            self.hall_changed(&tournament);
        }
    }

    pub(super) fn tell_others(&mut self, room_id: &str, seat: Seat, kind: &str, what: &str) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let sitter = &room.sitters[seat.index()];
        let notice =
            Notice::new(kind, format!("{} {what}.", sitter.player.name)).with("seat", seat.index());
        let others: Vec<VisitorId> = room
            .audience()
            .into_iter()
            .filter(|&id| Some(id) != sitter.visitor)
            .collect();
        for id in others {
            self.notify(id, notice.clone());
            self.refresh_room(id, room_id);
        }
    }
}
