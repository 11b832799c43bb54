//! Connections, and finding each request its place.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Instant;

use arcade_game::Refusal;
use arcade_game::engine::{Cabinet, Terms};
use arcade_store::{Name, secret};

use super::slow_work::Budget;
use super::{ConnectionId, Hub, VisitorId};
use crate::wire::{Order, PROTOCOL, Request, Response, Wish};

const LONGEST_CLOCK: u32 = 86_400;

pub struct Door {
    server_id: String,
    pub connections: BTreeMap<ConnectionId, Connection>,
    pub addresses: BTreeMap<IpAddr, Address>,
}

pub struct Connection {
    pub address: IpAddr,
    pub url: String,
    pub player: Option<(Name, i64)>,
    pub visitor: Option<VisitorId>,
    /// Whether a request of its own is with the disk.
    pub is_waiting: bool,
}

pub struct Address {
    pub visitors: usize,
    pub budget: Budget,
}

impl Door {
    pub fn new(server_id: String) -> Self {
        Self {
            server_id,
            connections: BTreeMap::new(),
            addresses: BTreeMap::new(),
        }
    }

    pub fn connection(&mut self, id: ConnectionId) -> Result<&mut Connection, Refusal> {
        Ok(self
            .connections
            .get_mut(&id)
            .ok_or("The connection has gone.")?)
    }

    pub fn address(&mut self, address: IpAddr, now: Instant) -> &mut Address {
        let fresh = || Address {
            visitors: 0,
            budget: Budget::new(now),
        };
        self.addresses.entry(address).or_insert_with(fresh)
    }
}

impl Hub {
    pub(crate) fn connect(&mut self, id: ConnectionId, address: IpAddr, url: String) {
        let connection = Connection {
            address,
            url,
            player: None,
            visitor: None,
            is_waiting: false,
        };
        self.door.connections.insert(id, connection);
        self.send(
            id,
            &Response::Greeting {
                protocol: PROTOCOL,
                server: self.door.server_id.clone(),
                longest: self.limits.max_message.saturating_mul(1024),
            },
        );
    }

    pub(crate) fn disconnect(&mut self, id: ConnectionId) {
        if let Some(visitor) = self.door.connections.remove(&id).and_then(|it| it.visitor) {
            self.go_away(visitor);
        }
    }

    pub(crate) fn receive(&mut self, id: ConnectionId, text: &str) {
        let Some(visitor) = self.door.connections.get(&id).map(|it| it.visitor) else {
            return;
        };
        let request = serde_json::from_str(text);
        let done = match (request, visitor) {
            (Err(error), _) => {
                let cause: String = error.to_string().chars().take(200).collect();
                Err(format!("That is not a message of this protocol: {cause}.").into())
            }
            (Ok(Request::Hello { name, key }), _) => self.claim(id, &name, key),
            (Ok(Request::Enter { ticket, seen, wish }), _) => self.enter(id, ticket, seen, wish),
            (Ok(Request::Line { line, number, seen }), Some(visitor)) => {
                self.take_line(visitor, line, number, seen);
                Ok(())
            }
            (Ok(Request::Line { .. }), None) => Err("Enter a match first.".into()),
            (Ok(Request::Leave), visitor) => {
                if let Some(visitor) = visitor {
                    self.remove_visitor(visitor);
                }
                Ok(())
            }
            (Ok(Request::Saves), _) => self.list_saves(id, None),
            (Ok(Request::Delete { save }), _) => self.list_saves(id, Some(save)),
        };
        if let Err(refusal) = done {
            self.refuse(id, refusal);
        }
    }

    fn enter(
        &mut self,
        id: ConnectionId,
        ticket: String,
        seen: Option<u64>,
        wish: Wish,
    ) -> Result<(), Refusal> {
        if !(16..=64).contains(&ticket.len()) {
            return Err("A ticket is a random text of 16 to 64 characters.".into());
        }
        let known = self.tickets.get(&ticket).copied();
        let present = self.door.connection(id)?.visitor;
        if let Some(other) = present.filter(|&present| Some(present) != known) {
            self.remove_visitor(other);
        }
        if let Some(visitor) = known {
            return self.resume(visitor, id, seen);
        }
        let visitor = self.add_visitor(id, ticket)?;
        let placed = match wish {
            Wish::Play(order) => self.take_order(visitor, order),
            Wish::Room { id, watch } if self.tournaments.contains_key(&id) => {
                self.enter_hall(visitor, &id, watch)
            }
            Wish::Room { id, watch } => self.enter_room(visitor, &id, watch),
            Wish::Load {
                save,
                replay,
                otherwise,
            } => self.load_solo(visitor, save, replay, otherwise),
        };
        placed.inspect_err(|_| self.remove_visitor(visitor))
    }

    fn take_order(&mut self, visitor: VisitorId, order: Order) -> Result<(), Refusal> {
        let cabinet = Cabinet::find(&self.cabinets, &order.game)?;
        let is_for_two = order.tournament.is_some()
            || matches!(order.vs.as_deref(), Some(Order::ANYONE | Order::FRIEND));
        if order
            .clock
            .is_some_and(|clock| !(1..=LONGEST_CLOCK).contains(&clock))
        {
            return Err("The clock is 1 to 86,400 seconds.".into());
        }
        if order.bots > 0 && order.tournament.is_none() {
            return Err("Only a tournament has entrants that bots can play.".into());
        }
        match (is_for_two, cabinet.info()) {
            (true, info) if info.seats < 2 => {
                Err(format!("{} is a game for one.", info.title).into())
            }
            (true, _) => self.check_order(visitor, cabinet, order),
            (false, _) => self.start_solo(visitor, order),
        }
    }

    pub(crate) fn terms_for(&mut self, order: &Order) -> Terms {
        let mut terms = Terms::new(secret(), self.rng.seed(), order.flags.clone());
        terms.practice = order.practice;
        terms
    }

    /// The name of a visitor who may open something new.
    pub(crate) fn opener(&self, visitor: VisitorId) -> Result<Name, Refusal> {
        self.check_opening(visitor)?;
        Ok(self.name_of(visitor).ok_or("Sign in with a name first.")?)
    }

    pub(crate) fn check_opening(&self, visitor: VisitorId) -> Result<(), Refusal> {
        let visitor = self.visitors.get(&visitor).ok_or("The place has gone.")?;
        let most = self.limits.max_rooms;
        if self.room_count() >= most {
            return Err(format!("The server is full: it has its {most} rooms.").into());
        }
        let address = self.door.addresses.get(&visitor.address);
        address.map_or(Ok(()), |address| self.check_work(address.budget.allowance))
    }
}
