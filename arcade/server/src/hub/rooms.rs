//! Rooms for two: pairing, seats and spectators.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::{Cabinet, Match, Notice, Terms};
use arcade_game::{Carried, Player, Refusal, Seat, Table, Venue};
use arcade_store::{Name, secret};

use super::duel::Task;
use super::visitors::Place;
use super::{Hub, RoomId, VisitorId, seconds};
use crate::wire::{Order, Wish};

const USUAL_CLOCK: u32 = 60;

/// An order whose options have been checked.
pub struct Offer {
    pub cabinet: Cabinet,
    pub order: Order,
    /// Equal for orders whose flags come to the same match.
    pub setup: u64,
}

impl Offer {
    /// Private rooms have no clock unless one is asked for.
    pub fn clock(&self) -> Option<Duration> {
        self.order
            .clock
            .or((!self.is_private()).then_some(USUAL_CLOCK))
            .map(seconds)
    }

    pub fn is_private(&self) -> bool {
        self.order.tournament.is_none() && self.order.vs.as_deref() == Some(Order::FRIEND)
    }

    fn suits(&self, other: &Self) -> bool {
        let terms = |it: &Self| {
            (
                it.cabinet.info().id,
                it.setup,
                it.order.practice,
                it.clock(),
                it.is_private(),
            )
        };
        terms(self) == terms(other)
    }
}

pub struct Room {
    pub offer: Arc<Offer>,
    /// In the order of the seats. A room with one is waiting.
    pub sitters: Vec<Sitter>,
    pub watchers: Vec<VisitorId>,
    pub game: Option<Box<Match>>,
    /// Whether a job or a write has to end before the next task.
    pub is_busy: bool,
    pub tasks: VecDeque<Task>,
    /// Whether the match's start has been told, its result handed to the ledger, and its end told.
    pub has_begun: bool,
    pub is_counted: bool,
    pub is_over: bool,
    pub fixture: Option<Fixture>,
}

/// A room's part in a tournament.
pub struct Fixture {
    pub tournament: RoomId,
    /// The entrants, by seat.
    pub entrants: [usize; 2],
    /// When its players go back to the hall.
    pub closes_at: Option<Instant>,
}

pub struct Sitter {
    pub player: Player,
    /// `None` for a bot.
    pub name: Option<Name>,
    /// `None` for a bot, and for someone who has left.
    pub visitor: Option<VisitorId>,
    pub carried: Option<Carried>,
    pub wants_again: bool,
    /// The points of this match that have been paid.
    pub paid: u64,
    pub deadline: Option<Instant>,
}

impl Sitter {
    pub fn new(player: Player, visitor: Option<VisitorId>, carried: Option<Carried>) -> Self {
        let name = player.name.parse().ok().filter(|_| !player.is_bot());
        Self {
            player,
            name,
            visitor,
            carried,
            wants_again: false,
            paid: 0,
            deadline: None,
        }
    }
}

impl Room {
    pub fn new(offer: Arc<Offer>, sitters: Vec<Sitter>, fixture: Option<Fixture>) -> Box<Self> {
        let (watchers, tasks) = Default::default();
        Box::new(Self {
            offer,
            sitters,
            watchers,
            game: None,
            is_busy: false,
            tasks,
            has_begun: false,
            is_counted: false,
            is_over: false,
            fixture,
        })
    }

    pub fn seat_of(&self, visitor: VisitorId) -> Option<Seat> {
        self.seats()
            .find(|(_, sitter)| sitter.visitor == Some(visitor))
            .map(|(seat, _)| seat)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Sitter)> {
        Seat::BOTH.into_iter().zip(&self.sitters)
    }

    pub fn audience(&self) -> Vec<VisitorId> {
        self.sitters
            .iter()
            .filter_map(|it| it.visitor)
            .chain(self.watchers.iter().copied())
            .collect()
    }

    /// Whether the visitor has something to come back to.
    pub fn needs(&self, visitor: VisitorId) -> bool {
        let is_on = self.sitters.len() == 2 && !self.is_over;
        self.seat_of(visitor).is_some()
            && (is_on || self.offer.is_private() || self.fixture.is_some())
    }
}

impl Hub {
    pub(super) fn terms_for(&mut self, order: &Order) -> Terms {
        let mut terms = Terms::new(secret(), self.rng.seed(), order.flags.clone());
        terms.practice = order.practice;
        terms
    }

    /// Tries the options on a match between stand-ins, and then seats the visitor.
    pub(super) fn check_order(
        &mut self,
        id: VisitorId,
        cabinet: Cabinet,
        order: Order,
    ) -> Result<(), Refusal> {
        let name = self.opener(id)?;
        let Some(address) = self.visitors.get(&id).map(|visitor| visitor.address) else {
            return Ok(());
        };
        let venue = if order.tournament.is_some() {
            Venue::Tournament
        } else {
            Venue::Server
        };
        let check = move || {
            let table = Table::new(vec![Player::person("One"), Player::person("Two")], venue);
            let mut setup = DefaultHasher::new();
            let checked = cabinet.check(&order.flags, &table)?;
            if checked.is_endless {
                return Err(
                    "With these options the match has no end, so it can't be played here.".into(),
                );
            }
            checked.setup.hash(&mut setup);
            Ok(Arc::new(Offer {
                cabinet,
                order,
                setup: setup.finish(),
            }))
        };
        self.spawn_start(address, check, move |hub, offer| {
            let placed = offer.and_then(|offer| match offer.order.tournament {
                _ if !hub.visitors.contains_key(&id) => Ok(()),
                Some(format) => hub.open_tournament(id, name, offer, format),
                None => match hub.abandoned_seat(&name, &offer) {
                    Some(room) => hub.enter_room(id, &room, false),
                    None => hub.seek_opponent(
                        id,
                        Sitter::new(Player::person(name), Some(id), None),
                        offer,
                    ),
                },
            });
            if let Err(refusal) = placed {
                hub.evict(id, refusal);
            }
        });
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
    pub(super) fn seek_opponent(
        &mut self,
        id: VisitorId,
        sitter: Sitter,
        offer: Arc<Offer>,
    ) -> Result<(), Refusal> {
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
            self.take_second_seat(id, &room, sitter);
            return Ok(());
        }
        let room = self.fresh_room_id();
        if offer.is_private() {
            self.announce_link(id, &room);
            self.move_to(
                id,
                Place::Room(room.clone()),
                Wish::Room {
                    id: room.clone(),
                    watch: false,
                },
            );
        } else {
            self.waiting.push(room.clone());
            self.move_to(
                id,
                Place::Room(room.clone()),
                Wish::Play(offer.order.clone()),
            );
        }
        self.rooms
            .insert(room.clone(), Room::new(offer, vec![sitter], None));
        self.refresh_room(id, &room);
        Ok(())
    }

    pub(super) fn announce_link(&mut self, id: VisitorId, room: &str) {
        if let Some(link) = self.visitors.get(&id).map(|visitor| visitor.link(room)) {
            self.notify(
                id,
                Notice::new("room", format!("Others join with this link: {link}"))
                    .with("link", link),
            );
        }
    }

    /// Gives the visitor their own seat back, or a free one in a private room. Others watch.
    pub(super) fn enter_room(
        &mut self,
        id: VisitorId,
        room_id: &str,
        watch: bool,
    ) -> Result<(), Refusal> {
        let room = self
            .rooms
            .get_mut(room_id)
            .ok_or("That room has closed, or the link is mistyped.")?;
        let name = self
            .visitors
            .get(&id)
            .and_then(|visitor| visitor.name.clone())
            .filter(|_| !watch);
        if let Some(tournament) = room
            .fixture
            .as_ref()
            .map(|fixture| fixture.tournament.clone())
        {
            return self.enter_hall(id, &tournament, watch);
        }
        let own = room
            .sitters
            .iter()
            .position(|sitter| name.is_some() && sitter.name == name);
        match (own, name) {
            (Some(seat), _) => self.give_seat(id, room_id, seat),
            (None, Some(name)) if room.sitters.len() == 1 && room.offer.is_private() => {
                self.take_second_seat(
                    id,
                    room_id,
                    Sitter::new(Player::person(name), Some(id), None),
                );
            }
            (None, _) => {
                room.watchers.push(id);
                self.move_to(
                    id,
                    Place::Room(room_id.to_owned()),
                    Wish::Room {
                        id: room_id.to_owned(),
                        watch: true,
                    },
                );
                self.introduce(id, room_id);
            }
        }
        Ok(())
    }

    /// Hands a seat to a new visitor of the same player.
    pub(super) fn give_seat(&mut self, id: VisitorId, room_id: &str, seat: usize) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        let link = room
            .fixture
            .as_ref()
            .map_or(room_id, |fixture| &fixture.tournament)
            .to_owned();
        let awaits_a_friend = room.sitters.len() == 1 && room.offer.is_private();
        if let Some(old) = room.sitters[seat].visitor.replace(id) {
            self.displace(old);
        }
        if awaits_a_friend {
            self.announce_link(id, room_id);
        }
        self.move_to(
            id,
            Place::Room(room_id.to_owned()),
            Wish::Room {
                id: link,
                watch: false,
            },
        );
        self.introduce(id, room_id);
        self.presence_in_room(id, room_id);
    }

    /// Ends the stay of a visitor whose player has come back as another. Nothing is forfeited.
    pub(super) fn displace(&mut self, old: VisitorId) {
        self.visitors
            .entry(old)
            .and_modify(|visitor| visitor.place = Place::Entering);
        self.evict(old, "You have come back to this match elsewhere.");
    }

    fn take_second_seat(&mut self, id: VisitorId, room_id: &str, sitter: Sitter) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        room.sitters.push(sitter);
        for visitor in [room.sitters[0].visitor, Some(id)].into_iter().flatten() {
            self.move_to(
                visitor,
                Place::Room(room_id.to_owned()),
                Wish::Room {
                    id: room_id.to_owned(),
                    watch: false,
                },
            );
        }
        self.start_match(room_id);
    }

    pub(super) fn leave_room(&mut self, id: VisitorId, room_id: &str) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        room.watchers.retain(|&watcher| watcher != id);
        let Some(seat) = room.seat_of(id) else {
            return self.run_room(room_id);
        };
        let sitter = &mut room.sitters[seat.index()];
        (sitter.visitor, sitter.wants_again) = (None, false);
        let tournament = room
            .fixture
            .as_ref()
            .map(|fixture| fixture.tournament.clone());
        if room.sitters.len() == 1 {
            return self.close_room(room_id, "The player who opened this room has left.");
        }
        room.tasks.push_back(Task::Left(seat));
        self.run_room(room_id);
        tournament
            .into_iter()
            .for_each(|tournament| self.leave_tournament(id, &tournament));
    }

    /// Removes a room, and ends the stay of everyone in it.
    pub(super) fn close_room(&mut self, room_id: &str, cause: impl ToString) {
        self.waiting.retain(|waiting| waiting != room_id);
        for visitor in self
            .rooms
            .remove(room_id)
            .map(|room| room.audience())
            .unwrap_or_default()
        {
            self.evict(visitor, cause.to_string());
        }
    }

    /// Two strangers who both were away when the other came are paired on a return.
    pub(super) fn seek_again(&mut self, id: VisitorId, room_id: &str) {
        let is_waiting = self.waiting.iter().any(|waiting| waiting == room_id);
        let is_free =
            |room: &Room| is_waiting && room.watchers.is_empty() && room.seat_of(id).is_some();
        if self.rooms.get(room_id).is_some_and(|room| is_free(room))
            && let Some(mut room) = self.rooms.remove(room_id)
            && let Some(sitter) = room.sitters.pop()
        {
            self.waiting.retain(|waiting| waiting != room_id);
            self.seek_opponent(id, sitter, room.offer).ok();
        }
    }
}
