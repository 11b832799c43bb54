//! Checking an order for two, and finding its player an opponent.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use arcade_game::engine::Cabinet;
use arcade_game::{Player, Refusal, Table};
use arcade_store::Name;

use super::{Offer, Room, Sitter};
use crate::hub::visitors::Place;
use crate::hub::{Hub, RoomId, VisitorId};
use crate::wire::{Order, Wish};

const ENDLESS: &str = "With these options the match has no end, so it can't be played here.";

impl Offer {
    /// Tries the options on a match between stand-ins.
    fn checked(cabinet: Cabinet, order: Order) -> Result<Self, Refusal> {
        let stand_ins = vec![Player::person("One"), Player::person("Two")];
        let checked = cabinet.check(&order.flags, &Table::new(stand_ins, Self::venue(&order)))?;
        if checked.is_endless {
            return Err(ENDLESS.into());
        }
        let mut hasher = DefaultHasher::new();
        checked.setup.hash(&mut hasher);
        Ok(Self {
            cabinet,
            order,
            setup: hasher.finish(),
        })
    }
}

impl Hub {
    pub(crate) fn check_order(
        &mut self,
        id: VisitorId,
        cabinet: Cabinet,
        order: Order,
    ) -> Result<(), Refusal> {
        let name = self.opener(id)?;
        let address = self.visitors.get(&id).ok_or("The place has gone.")?.address;
        let check = move || Offer::checked(cabinet, order).map(Arc::new);
        self.spawn_start(address, check, move |hub, offer| {
            if let Err(refusal) = offer.and_then(|offer| hub.fill_order(id, name, offer)) {
                hub.evict(id, refusal);
            }
        });
        Ok(())
    }

    fn fill_order(&mut self, id: VisitorId, name: Name, offer: Arc<Offer>) -> Result<(), Refusal> {
        if !self.visitors.contains_key(&id) {
            return Ok(());
        }
        if let Some(format) = offer.order.tournament {
            return self.open_tournament(id, name, offer, format);
        }
        if let Some(room) = self.abandoned_seat(&name, &offer) {
            return self.enter_room(id, &room, false);
        }
        self.seek_opponent(id, Sitter::new(Player::person(name), Some(id), None), offer);
        Ok(())
    }

    /// The room of a match that this player dropped out of, if they now ask for the same again.
    fn abandoned_seat(&self, name: &Name, offer: &Offer) -> Option<RoomId> {
        self.away.iter().find_map(|id| {
            let visitor = self
                .visitors
                .get(id)
                .filter(|it| it.name.as_ref() == Some(name))?;
            let Place::Room(room_id) = &visitor.place else {
                return None;
            };
            let room = self
                .rooms
                .get(room_id)
                .filter(|it| it.fixture.is_none() && !it.is_over)?;
            (room.needs(*id) && room.offer.suits(offer)).then(|| room_id.clone())
        })
    }

    /// Joins a stranger who waits with the same options, or else opens a room.
    pub(crate) fn seek_opponent(&mut self, id: VisitorId, sitter: Sitter, offer: Arc<Offer>) {
        let suits = |room_id: &RoomId| {
            let room = self
                .rooms
                .get(room_id)
                .filter(|room| room.offer.suits(&offer));
            let waiter = room.and_then(|room| room.sitters.first());
            waiter.is_some_and(|it| it.name != sitter.name && self.is_present(it.visitor))
        };
        if let Some(index) = self.waiting.iter().position(suits) {
            let room = self.waiting.remove(index);
            return self.take_second_seat(id, &room, sitter);
        }
        let room = self.fresh_room_id();
        let back = if offer.is_private() {
            self.announce_link(id, &room);
            Wish::room(&room, false)
        } else {
            self.waiting.push(room.clone());
            Wish::Play(offer.order.clone())
        };
        self.move_to(id, Place::Room(room.clone()), back);
        self.rooms
            .insert(room.clone(), Room::new(offer, vec![sitter], None));
        self.refresh_room(id, &room);
    }

    /// Two strangers who both were away when the other came are paired on a return.
    pub(crate) fn seek_again(&mut self, id: VisitorId, room_id: &str) {
        let is_waiting = self.waiting.iter().any(|waiting| waiting == room_id);
        let is_free =
            |room: &Room| is_waiting && room.watchers.is_empty() && room.seat_of(id).is_some();
        if self.rooms.get(room_id).is_some_and(|room| is_free(room))
            && let Some(mut room) = self.rooms.remove(room_id)
            && let Some(sitter) = room.sitters.pop()
        {
            self.waiting.retain(|waiting| waiting != room_id);
            self.seek_opponent(id, sitter, room.offer);
        }
    }
}
