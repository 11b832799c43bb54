//! Each client's place, from entering to leaving. It is kept for a while when the client is away.

use std::collections::{BTreeMap, HashMap};
use std::net::{IpAddr, Ipv4Addr};
use std::time::Instant;

use arcade_game::Refusal;
use arcade_game::engine::referee::{Presence, Referee};
use arcade_game::engine::{Frame, Notice};
use arcade_store::TextTable;
use arcade_store::matches::Write;
use arcade_store::{Name, secret};
use serde::{Deserialize, Serialize};

use super::connections::Connections;
use super::mailbox::{Mailbox, StoredMailbox};
use crate::hub::deadlines::Deadlines;
use crate::hub::ids::{ConnectionId, Place, RoomId, VisitorId};
use crate::refusals::PLACE_GONE;
use crate::wire::{Destination, Response};

#[derive(Default)]
pub struct Visitors {
    all: BTreeMap<VisitorId, Box<Visitor>>,
    tickets: HashMap<String, VisitorId>,
    /// Those without a connection, and since when.
    away: BTreeMap<VisitorId, Instant>,
    /// When to see whether each of those has been away for too long.
    reviews: Deadlines<VisitorId>,
    by_address: HashMap<IpAddr, usize>,
    last: VisitorId,
}

pub struct Visitor {
    /// A spectator may have none.
    pub name: Option<Name>,
    pub points: i64,
    pub address: IpAddr,
    pub place: Place,
    pub mailbox: Mailbox,
    /// Whether its next frame is its last.
    pub is_leaving: bool,
    /// What the wish that leads back to its seat names.
    seat_at: Option<String>,
    url: String,
    ticket: String,
    connection: Option<ConnectionId>,
    is_stored: bool,
}

/// A row of `places`.
#[derive(Serialize, Deserialize)]
pub struct StoredPlace {
    pub name: Option<Name>,
    /// The visitor's tournament, or else their room.
    pub at: RoomId,
    address: IpAddr,
    mailbox: StoredMailbox,
}

impl Visitor {
    pub fn is_placed(&self) -> bool {
        self.place != Place::default()
    }

    /// Refuses anyone else who shows this place's ticket.
    pub fn check_holder(&self, name: Option<&Name>) -> Result<(), Refusal> {
        if self.name.is_some() && self.name.as_ref() != name {
            return Err("That ticket is another player's.".into());
        }
        Ok(())
    }

    fn link(&self, room: &str) -> String {
        format!("{}/r/{room}", self.url)
    }

    pub fn invite_to(&mut self, room: &str) {
        let link = self.link(room);
        let notice = Notice::new("room", format!("Others join with this link: {link}"));
        self.mailbox.notify([notice.with("link", link)]);
    }

    /// The write that lets this place outlast a restart, where it has changed.
    pub fn store(&mut self) -> Option<Write> {
        if self.is_stored && !self.mailbox.has_mail() {
            return None;
        }
        let place = StoredPlace {
            name: self.name.clone(),
            at: self
                .place
                .tournament
                .clone()
                .or_else(|| self.place.room.clone())?,
            address: self.address,
            mailbox: self.mailbox.to_store(),
        };
        self.is_stored = true;
        let text = serde_json::to_string(&place).ok();
        Some(Write::Row(TextTable::Places, self.ticket.clone(), text))
    }

    /// The write that takes this place out of the database, where it is there.
    pub fn forget(&mut self) -> Option<Write> {
        let was_stored = std::mem::take(&mut self.is_stored);
        was_stored.then(|| Write::Row(TextTable::Places, self.ticket.clone(), None))
    }
}

impl Visitors {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&mut self, id: VisitorId) -> Option<&mut Visitor> {
        self.all.get_mut(&id).map(Box::as_mut)
    }

    /// Changes a visitor, unless they have left.
    pub fn with(&mut self, id: VisitorId, change: impl FnOnce(&mut Visitor)) {
        if let Some(visitor) = self.get(id) {
            change(visitor);
        }
    }

    pub fn name_of(&self, id: VisitorId) -> Option<Name> {
        self.all.get(&id)?.name.clone()
    }

    pub fn connection_of(&self, id: VisitorId) -> Option<ConnectionId> {
        self.all.get(&id)?.connection
    }

    pub fn with_ticket(&self, ticket: &str) -> Option<VisitorId> {
        self.tickets.get(ticket).copied()
    }

    /// The visitors of this player who are away.
    pub fn away_as(&self, name: &Name) -> impl Iterator<Item = (VisitorId, &Place)> {
        self.away.keys().filter_map(move |id| {
            let visitor = self.all.get(id)?;
            (visitor.name.as_ref() == Some(name)).then_some((*id, &visitor.place))
        })
    }

    /// Whether a player is here, in the seat that this wish leads to.
    pub fn is_in_use(&self, name: &Name, wish: &Destination) -> bool {
        let has_it = |id, visitor: &Visitor| {
            visitor.name.as_ref() == Some(name)
                && visitor.seat_at.as_deref() == wish.seat_at()
                && !self.away.contains_key(id)
        };
        wish.seat_at().is_some() && self.all.iter().any(|(id, visitor)| has_it(id, visitor))
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.reviews.first()
    }

    /// The visitors whose absence is to be looked at, and since when they are away.
    pub fn take_due(&mut self, now: Instant) -> Vec<(VisitorId, Instant)> {
        let due = self.reviews.take_due(now).into_iter();
        due.filter_map(|id| Some((id, *self.away.get(&id)?)))
            .collect()
    }

    pub fn look_again(&mut self, id: VisitorId, at: Instant) {
        self.reviews.add(&id, at);
    }

    pub fn presence(&self, id: VisitorId) -> Presence {
        match self.away.get(&id) {
            Some(&since) => Presence::Away(since),
            None if self.all.contains_key(&id) => Presence::Here,
            None => Presence::Left,
        }
    }

    /// Makes a place that is entering on a connection. One address may hold `most`.
    pub fn add(
        &mut self,
        connections: &mut Connections,
        id: ConnectionId,
        ticket: String,
        most: usize,
    ) -> Result<VisitorId, Refusal> {
        let connection = connections.get(id)?;
        let held = self
            .by_address
            .get(&connection.address)
            .copied()
            .unwrap_or(0);
        if held.saturating_sub(connection.visitor.iter().count()) >= most {
            return Err(format!("One address may hold {most} places here.").into());
        }
        let visitor = self.insert(connection.name().cloned(), connection.address, ticket);
        visitor.points = connection.points;
        visitor.url.clone_from(&connection.url);
        visitor.connection = Some(id);
        connection.entering = Some(self.last);
        Ok(self.last)
    }

    /// Makes the place of a player who has yet to come back after a restart. Without a stored one,
    /// they can still come back by their name.
    pub fn restore(
        &mut self,
        name: Option<Name>,
        stored: Option<(String, StoredPlace)>,
        now: Instant,
    ) -> VisitorId {
        if let Some((ticket, place)) = stored {
            let visitor = self.insert(name, place.address, ticket);
            visitor.mailbox = Mailbox::restored(place.mailbox);
            visitor.is_stored = true;
        } else {
            self.insert(name, Ipv4Addr::UNSPECIFIED.into(), secret());
        }
        self.set_stalled(self.last, true, now);
        self.last
    }

    /// Gives a connection the place that its ticket names, and the place that it had before.
    pub fn resume(
        &mut self,
        connections: &mut Connections,
        (id, to): (VisitorId, ConnectionId),
        seen: Option<u64>,
    ) -> Result<Option<VisitorId>, Refusal> {
        let visitor = self.all.get_mut(&id).ok_or(PLACE_GONE)?;
        let connection = connections.get(to)?;
        visitor.check_holder(connection.name())?;
        let before = connection
            .visitor
            .replace(id)
            .filter(|&before| before != id);
        connection.entering.take_if(|entering| *entering == id);
        visitor.url.clone_from(&connection.url);
        if visitor.connection != Some(to) {
            visitor.points = connection.points;
        }
        visitor.mailbox.resume(seen);
        if let Some(old) = visitor.connection.replace(to).filter(|&old| old != to) {
            detach(connections, old, id);
            connections.refuse(old, &Referee::TAKEN.into());
        }
        self.away.remove(&id);
        let (resumed, lines) = (true, visitor.mailbox.lines_taken());
        connections.send(to, &Response::Entered { resumed, lines });
        Ok(before)
    }

    pub fn go_away(&mut self, id: VisitorId, now: Instant) {
        if let Some(visitor) = self.get(id) {
            visitor.connection = None;
            self.set_stalled(id, true, now);
        }
    }

    /// A visitor whose connection has fallen silent counts as away, until it speaks again.
    pub fn set_stalled(&mut self, id: VisitorId, is_stalled: bool, now: Instant) {
        if is_stalled {
            self.away.entry(id).or_insert(now);
            self.look_again(id, now);
        } else {
            self.away.remove(&id);
        }
    }

    /// Ends a stay. A `cause` is told, unless the client is on its way to another place.
    pub fn remove(
        &mut self,
        connections: &mut Connections,
        id: VisitorId,
        cause: Option<&Refusal>,
    ) -> Option<Box<Visitor>> {
        let visitor = self.all.remove(&id)?;
        self.away.remove(&id);
        self.reviews.remove(&id);
        self.tickets.remove(&visitor.ticket);
        if let Some(held) = self
            .by_address
            .remove(&visitor.address)
            .filter(|&held| held > 1)
        {
            self.by_address.insert(visitor.address, held - 1);
        }
        if let Some(connection) = visitor.connection {
            detach(connections, connection, id);
            let is_moving_on = connections
                .get(connection)
                .is_ok_and(|open| open.entering.is_some());
            if let (Some(cause), false) = (cause, is_moving_on) {
                connections.refuse(connection, cause);
            }
        }
        Some(visitor)
    }

    /// Sends a frame, with the visitor's news and after whatever they have missed. Gives the visitors
    /// whose stay it ends: this one after `!exit`, and the one that this replaces on its connection.
    pub fn deliver(
        &mut self,
        connections: &mut Connections,
        id: VisitorId,
        mut frame: Frame,
        back: Option<&Destination>,
    ) -> Vec<VisitorId> {
        let Some(visitor) = self.get(id) else {
            return Vec::new();
        };
        match frame.update.seat {
            Some(_) => visitor.points = frame.update.rating,
            None => frame.update.rating = visitor.points,
        }
        if let Some(back) = back
            && back.seat_at() != visitor.seat_at.as_deref()
        {
            visitor.seat_at = back.seat_at().map(str::to_owned);
        }
        frame.scene.link = frame.scene.link.map(|room| visitor.link(&room));
        frame.scene.replay_link = frame
            .scene
            .replay_link
            .map(|id| format!("{}/m/{id}", visitor.url));
        let mut gone = Vec::new();
        if visitor.is_leaving {
            visitor.mailbox.notify([Notice::bye()]);
            gone.push(id);
        }
        let frames = visitor.mailbox.send(frame);
        let Some(to) = visitor.connection else {
            return gone;
        };
        if let Ok(connection) = connections.get(to) {
            // The connection's next visitor starts with these points.
            connection.points = visitor.points;
            if connection
                .entering
                .take_if(|entering| *entering == id)
                .is_some()
            {
                gone.extend(connection.visitor.replace(id));
                let (resumed, lines) = (false, 0);
                connections.send(to, &Response::Entered { resumed, lines });
            }
        }
        for (number, frame) in frames {
            let (update, scene) = (frame.update.into(), frame.scene.into());
            let back = back.cloned();
            connections.send(
                to,
                &Response::Frame {
                    number,
                    update,
                    scene,
                    back,
                },
            );
        }
        gone
    }

    fn insert(&mut self, name: Option<Name>, address: IpAddr, ticket: String) -> &mut Visitor {
        self.last += 1;
        *self.by_address.entry(address).or_default() += 1;
        self.tickets.insert(ticket.clone(), self.last);
        self.all.entry(self.last).or_insert(Box::new(Visitor {
            name,
            points: 0,
            address,
            place: Place::default(),
            mailbox: Mailbox::default(),
            is_leaving: false,
            seat_at: None,
            url: String::new(),
            ticket,
            connection: None,
            is_stored: false,
        }))
    }
}

fn detach(connections: &mut Connections, connection: ConnectionId, visitor: VisitorId) {
    if let Ok(connection) = connections.get(connection) {
        for place in [&mut connection.visitor, &mut connection.entering] {
            place.take_if(|held| *held == visitor);
        }
    }
}
