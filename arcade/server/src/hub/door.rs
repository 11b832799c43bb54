//! Connections: signing in, and finding each request its place.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_store::{Admission, Claim, Name, secret};

use super::{ConnectionId, Hub, Lane, VisitorId, seconds};
use crate::limits::Allowance;
use crate::wire::{Order, PROTOCOL, Request, Response, Wish};

/// Quicker work is free, so that ordinary play is never counted.
const SLOW_WORK: Duration = Duration::from_millis(25);
const WORK_WINDOW: Duration = Duration::from_secs(60);
const LONGEST_CLOCK: u32 = 86_400;

pub struct Door {
    server_id: String,
    pub owner_key: String,
    pub connections: BTreeMap<ConnectionId, Connection>,
    pub addresses: BTreeMap<IpAddr, Address>,
    /// Claims wait here during a write, and go into the next one together.
    claims: Vec<(ConnectionId, Claim)>,
    is_admitting: bool,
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
    pub work: Allowance,
    /// Stops the starts that were queued before the allowance ran out.
    is_overdrawn: Arc<AtomicBool>,
}

impl Door {
    pub fn address(&mut self, address: IpAddr, now: Instant) -> &mut Address {
        let fresh = || Address {
            visitors: 0,
            work: Allowance::new(now),
            is_overdrawn: Arc::default(),
        };
        self.addresses.entry(address).or_insert_with(fresh)
    }

    pub fn new(server_id: String) -> Self {
        let (connections, addresses, claims) = Default::default();
        Self {
            server_id,
            owner_key: secret(),
            connections,
            addresses,
            claims,
            is_admitting: false,
        }
    }
}

impl Hub {
    pub(super) fn connect(&mut self, id: ConnectionId, address: IpAddr, url: String) {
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

    pub(super) fn disconnect(&mut self, id: ConnectionId) {
        if let Some(visitor) = self.door.connections.remove(&id).and_then(|it| it.visitor) {
            self.go_away(visitor);
        }
    }

    pub(super) fn receive(&mut self, id: ConnectionId, text: &str) {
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
                visitor
                    .into_iter()
                    .for_each(|visitor| self.remove_visitor(visitor));
                Ok(())
            }
            (Ok(Request::Saves), _) => self.list_saves(id, None),
            (Ok(Request::Delete { save }), _) => self.list_saves(id, Some(save)),
        };
        if let Err(refusal) = done {
            self.refuse(id, refusal);
        }
    }

    fn claim(&mut self, id: ConnectionId, name: &str, key: Option<String>) -> Result<(), Refusal> {
        let name = name.parse()?;
        let connection = self
            .door
            .connections
            .get_mut(&id)
            .ok_or("The connection has gone.")?;
        if connection.player.is_some() || std::mem::replace(&mut connection.is_waiting, true) {
            return Err("A connection signs in once.".into());
        }
        // Comparing every byte keeps the time from telling how many were right.
        let owner_key = self.door.owner_key.as_bytes();
        let differences = |key: &str| {
            key.bytes()
                .zip(owner_key)
                .fold(0, |all, (a, b)| all | a ^ b)
        };
        let is_owner = key
            .as_ref()
            .is_some_and(|it| it.len() == owner_key.len() && differences(it) == 0);
        self.door.claims.push((
            id,
            Claim {
                name,
                key,
                is_owner,
                address: Some(connection.address),
            },
        ));
        Ok(())
    }

    pub(super) fn admit_waiting(&mut self) {
        if self.door.claims.is_empty() || std::mem::replace(&mut self.door.is_admitting, true) {
            return;
        }
        let (ids, claims): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.door.claims).into_iter().unzip();
        let (store, most_names) = (self.store.clone(), self.limits.max_names);
        self.spawn(
            Lane::Disk,
            move || store.admit(&claims, most_names),
            |hub, answers| {
                hub.door.is_admitting = false;
                let answers = answers.unwrap_or_else(|refusal| {
                    hub.outputs.push(super::Output::Log(refusal.to_string()));
                    vec![
                        Err("The server can't write to its disk, so it can't sign you in.".into());
                        ids.len()
                    ]
                });
                ids.into_iter()
                    .zip(answers)
                    .for_each(|(id, answer)| hub.welcome(id, answer));
            },
        );
    }

    fn welcome(&mut self, id: ConnectionId, answer: Result<Admission, Refusal>) {
        let Some(connection) = self.door.connections.get_mut(&id) else {
            return;
        };
        connection.is_waiting = false;
        match answer {
            Ok(Admission {
                name, rating, key, ..
            }) => {
                connection.player = Some((name.clone(), rating));
                self.send(
                    id,
                    &Response::Welcome {
                        name: name.into(),
                        rating,
                        key,
                    },
                );
            }
            Err(refusal) => self.refuse(id, refusal),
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
        let present = self
            .door
            .connections
            .get(&id)
            .and_then(|connection| connection.visitor);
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

    /// The name of a visitor who may open something new.
    pub(super) fn opener(&self, visitor: VisitorId) -> Result<Name, Refusal> {
        self.check_opening(visitor)?;
        Ok(self
            .visitors
            .get(&visitor)
            .and_then(|it| it.name.clone())
            .ok_or("Sign in with a name first.")?)
    }

    pub(super) fn check_opening(&self, visitor: VisitorId) -> Result<(), Refusal> {
        let visitor = self.visitors.get(&visitor).ok_or("The place has gone.")?;
        if self.room_count() >= self.limits.max_rooms {
            return Err(format!(
                "The server is full: it has its {} rooms.",
                self.limits.max_rooms
            )
            .into());
        }
        self.door
            .addresses
            .get(&visitor.address)
            .map_or(Ok(()), |address| self.check_work(address.work))
    }

    pub(super) fn check_work(&self, work: Allowance) -> Result<(), Refusal> {
        match work.wait(WORK_WINDOW, self.now) {
            Duration::ZERO => Ok(()),
            wait => Err(format!(
                "That would be more slow work than this server's {} s a minute. Try again in {} s.",
                self.limits.max_work,
                wait.as_secs() + 1
            )
            .into()),
        }
    }

    /// What the job that has just ended costs whoever asked for it.
    pub(super) fn cost_of_job(&self) -> Duration {
        let budget = seconds(self.limits.max_work).max(Duration::from_millis(1));
        let share = self.job_time.div_duration_f64(budget).min(10.0);
        if self.job_time < SLOW_WORK {
            Duration::ZERO
        } else {
            WORK_WINDOW.mul_f64(share)
        }
    }

    /// Runs a start, and charges it to its address, which a new connection doesn't shake off.
    pub(super) fn spawn_start<T: Send + 'static>(
        &mut self,
        address: IpAddr,
        start: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<T, Refusal>) + Send + 'static,
    ) {
        let is_overdrawn = Arc::clone(&self.door.address(address, self.now).is_overdrawn);
        is_overdrawn.store(false, Ordering::Relaxed);
        let work = move || match is_overdrawn.load(Ordering::Relaxed) {
            true => {
                Err("That would be more slow work than this server allows. Try again soon.".into())
            }
            false => start(),
        };
        self.spawn(Lane::Starts, work, move |hub, result| {
            let (cost, now) = (hub.cost_of_job(), hub.now);
            let address = hub.door.address(address, now);
            address.work.spend(cost, now);
            address.is_overdrawn.store(
                !address.work.wait(WORK_WINDOW, now).is_zero(),
                Ordering::Relaxed,
            );
            then(hub, result);
        });
    }
}
