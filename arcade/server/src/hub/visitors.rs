//! A client's place, from entering to leaving. It is kept for a while when the client is away.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_store::Name;

use super::mailbox::Mailbox;
use super::{ConnectionId, Hub, RoomId, VisitorId, seconds};
use crate::limits::Allowance;
use crate::wire::{Response, Wish};

/// How long a place is kept where nothing is at stake.
const BRIEF_STAY: Duration = Duration::from_secs(60);

const BACK_ELSEWHERE: &str = "You have come back to this match elsewhere.";

pub struct Visitor {
    /// A spectator may have none.
    pub name: Option<Name>,
    pub rating: i64,
    pub address: IpAddr,
    pub url: String,
    pub place: Place,
    pub away_since: Option<Instant>,
    /// How to come back after a restart.
    pub back: Option<Wish>,
    pub work: Allowance,
    pub connection: Option<ConnectionId>,
    pub mailbox: Mailbox,
    ticket: String,
}

#[derive(Clone, PartialEq)]
pub enum Place {
    /// The options are being checked.
    Entering,
    Solo,
    Room(RoomId),
    Hall(RoomId),
}

impl Visitor {
    pub fn link(&self, room: &str) -> String {
        format!("{}/r/{room}", self.url)
    }
}

impl Hub {
    pub(crate) fn add_visitor(
        &mut self,
        id: ConnectionId,
        ticket: String,
    ) -> Result<VisitorId, Refusal> {
        let address = self.door.connection(id)?.address;
        let most = self.limits.max_per_address;
        let places = &mut self.door.address(address, self.now).visitors;
        if *places >= most {
            return Err(format!("One address may hold {most} places here.").into());
        }
        *places += 1;
        self.last_visitor += 1;
        let connection = self.door.connection(id)?;
        connection.visitor = Some(self.last_visitor);
        let (name, rating) = connection.player.clone().unzip();
        let visitor = Visitor {
            name,
            rating: rating.unwrap_or(0),
            address,
            url: connection.url.clone(),
            place: Place::Entering,
            away_since: None,
            back: None,
            work: Allowance::new(self.now),
            connection: Some(id),
            mailbox: Mailbox::default(),
            ticket: ticket.clone(),
        };
        self.visitors.insert(self.last_visitor, Box::new(visitor));
        self.tickets.insert(ticket, self.last_visitor);
        let entered = Response::Entered {
            resumed: false,
            lines: 0,
        };
        self.send(id, &entered);
        Ok(self.last_visitor)
    }

    pub(crate) fn resume(
        &mut self,
        id: VisitorId,
        to: ConnectionId,
        seen: Option<u64>,
    ) -> Result<(), Refusal> {
        let visitor = self.visitors.get_mut(&id).ok_or("The place has gone.")?;
        let connection = self.door.connection(to)?;
        let player = connection.player.as_ref().map(|(name, _)| name);
        if visitor.name.is_some() && visitor.name.as_ref() != player {
            return Err("That ticket is another player's.".into());
        }
        connection.visitor = Some(id);
        visitor.mailbox.resend_after(seen);
        let entered = Response::Entered {
            resumed: true,
            lines: visitor.mailbox.lines_taken(),
        };
        let was_away = visitor.away_since.take().is_some();
        if let Some(old) = visitor.connection.replace(to).filter(|&old| old != to) {
            self.detach(old);
            self.refuse(old, BACK_ELSEWHERE);
        }
        self.away.remove(&id);
        self.send(to, &entered);
        if was_away {
            self.presence_changed(id);
        }
        let tournament = match self.place_of(id) {
            Some(Place::Hall(tournament)) => Some(tournament),
            Some(Place::Room(room)) => self.rooms.get(&room).and_then(|it| it.tournament()),
            _ => None,
        };
        match tournament {
            Some(tournament) => self.send_standings(id, &tournament),
            None => self.refresh(id),
        }
        Ok(())
    }

    fn detach(&mut self, connection: ConnectionId) {
        if let Ok(connection) = self.door.connection(connection) {
            connection.visitor = None;
        }
    }

    pub(crate) fn place_of(&self, id: VisitorId) -> Option<Place> {
        Some(self.visitors.get(&id)?.place.clone())
    }

    pub(crate) fn name_of(&self, id: VisitorId) -> Option<Name> {
        self.visitors.get(&id)?.name.clone()
    }

    pub(crate) fn rating_of(&self, id: VisitorId) -> Option<i64> {
        Some(self.visitors.get(&id)?.rating)
    }

    pub(crate) fn go_away(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        visitor.connection = None;
        visitor.away_since = Some(self.now);
        self.away.insert(id);
        self.presence_changed(id);
    }

    pub(crate) fn is_present(&self, visitor: Option<VisitorId>) -> bool {
        visitor
            .and_then(|id| self.visitors.get(&id))
            .is_some_and(|it| it.away_since.is_none())
    }

    pub(crate) fn expire_visitors(&mut self) {
        let longest = seconds(self.limits.max_away);
        let has_expired = |id: &VisitorId| {
            let Some(visitor) = self.visitors.get(id) else {
                return true;
            };
            let is_at_stake = match &visitor.place {
                Place::Room(room) => self.rooms.get(room).is_some_and(|room| room.needs(*id)),
                Place::Entering => false,
                Place::Solo | Place::Hall(_) => visitor.name.is_some(),
            };
            let stay = if is_at_stake {
                longest
            } else {
                longest.min(BRIEF_STAY)
            };
            visitor
                .away_since
                .is_some_and(|since| self.now >= since + stay)
        };
        let expired: Vec<VisitorId> = self.away.iter().copied().filter(has_expired).collect();
        for id in expired {
            self.remove_visitor(id);
        }
        let now = self.now;
        self.door
            .addresses
            .retain(|_, it| it.visitors > 0 || !it.budget.is_whole(now));
    }

    /// Ends a visitor's stay, and tells them why.
    pub(crate) fn evict(&mut self, id: VisitorId, cause: impl ToString) {
        if let Some(connection) = self.visitors.get(&id).and_then(|it| it.connection) {
            self.refuse(connection, cause);
        }
        self.remove_visitor(id);
    }

    /// Ends the stay of a visitor whose player has come back as another. Nothing is forfeited.
    pub(crate) fn displace(&mut self, old: VisitorId) {
        if let Some(visitor) = self.visitors.get_mut(&old) {
            visitor.place = Place::Entering;
        }
        self.evict(old, BACK_ELSEWHERE);
    }

    /// Gives up the visitor's place, which forfeits a match against a person.
    pub(crate) fn remove_visitor(&mut self, id: VisitorId) {
        self.away.remove(&id);
        let Some(visitor) = self.visitors.remove(&id) else {
            return;
        };
        self.tickets.remove(&visitor.ticket);
        self.door.address(visitor.address, self.now).visitors -= 1;
        if let Some(connection) = visitor.connection {
            self.detach(connection);
        }
        match visitor.place {
            Place::Entering => {}
            Place::Solo => self.close_solo(id),
            Place::Room(room) => self.leave_room(id, &room),
            Place::Hall(tournament) => self.leave_tournament(id, &tournament),
        }
    }

    pub(crate) fn move_to(&mut self, id: VisitorId, place: Place, back: Wish) {
        if let Some(visitor) = self.visitors.get_mut(&id) {
            visitor.place = place;
            visitor.back = Some(back);
            self.ready.push_back(id);
        }
    }

    /// Sends the visitor the present state of their place.
    pub(crate) fn refresh(&mut self, id: VisitorId) {
        match self.place_of(id) {
            Some(Place::Solo) => self.refresh_solo(id),
            Some(Place::Room(room)) => self.refresh_room(id, &room),
            Some(Place::Hall(tournament)) => self.show_hall(id, &tournament, None),
            Some(Place::Entering) | None => {}
        }
    }

    fn presence_changed(&mut self, id: VisitorId) {
        match self.place_of(id) {
            Some(Place::Solo) => self.autosave_solo(id),
            Some(Place::Room(room)) => self.presence_in_room(id, &room),
            Some(Place::Hall(tournament)) => self.hall_changed(&tournament),
            Some(Place::Entering) | None => {}
        }
    }
}
