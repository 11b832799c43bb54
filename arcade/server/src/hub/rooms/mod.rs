//! Rooms for two, with their spectators.

mod clocks;
mod duel;
mod frames;
mod pairing;
mod seats;
mod tasks;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::{Cabinet, Match};
use arcade_game::{Carried, Player, Seat, Venue};
use arcade_store::Name;

use super::{RoomId, VisitorId, seconds};
use crate::wire::Order;
pub use frames::match_notice;
use tasks::Task;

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

    fn venue(order: &Order) -> Venue {
        order
            .tournament
            .map_or(Venue::Server, |_| Venue::Tournament)
    }

    fn suits(&self, other: &Self) -> bool {
        self.order.game == other.order.game
            && self.setup == other.setup
            && self.order.practice == other.order.practice
            && self.clock() == other.clock()
            && self.is_private() == other.is_private()
    }
}

pub struct Room {
    pub offer: Arc<Offer>,
    /// In the order of the seats. A room with one is waiting.
    pub sitters: Vec<Sitter>,
    pub watchers: Vec<VisitorId>,
    pub game: Option<Box<Match>>,
    /// Whether a job or a write has to end before the next task.
    is_busy: bool,
    tasks: VecDeque<Task>,
    /// Whether the match's start has been told, its result handed to the ledger, and its end told.
    has_begun: bool,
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
        Box::new(Self {
            offer,
            sitters,
            watchers: Vec::new(),
            game: None,
            is_busy: false,
            tasks: VecDeque::new(),
            has_begun: false,
            is_counted: false,
            is_over: false,
            fixture,
        })
    }

    pub fn tournament(&self) -> Option<RoomId> {
        Some(self.fixture.as_ref()?.tournament.clone())
    }

    /// The last part of the link that leads here: the room's own id, or its tournament's.
    fn link_id<'a>(&'a self, own_id: &'a str) -> &'a str {
        self.fixture.as_ref().map_or(own_id, |it| &it.tournament)
    }

    fn is_waiting(&self) -> bool {
        self.sitters.len() == 1
    }

    pub fn seat_of(&self, visitor: VisitorId) -> Option<Seat> {
        self.seats()
            .find(|(_, sitter)| sitter.visitor == Some(visitor))
            .map(|(seat, _)| seat)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Sitter)> {
        Seat::BOTH.into_iter().zip(&self.sitters)
    }

    /// What each seat takes into its next match.
    pub fn carried(&self) -> [Option<Carried>; 2] {
        [0, 1].map(|seat| self.sitters.get(seat)?.carried.clone())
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
