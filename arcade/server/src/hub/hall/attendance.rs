//! Who is at a tournament, and in which room.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use arcade_game::engine::referee::Presence;
use arcade_store::Name;

use crate::hub::effect::Member;
use crate::hub::ids::{RoomId, VisitorId};

#[derive(Default)]
pub struct Attendance {
    /// In the tournament's order. One who has no place here is away, and still an entrant.
    pub entrants: Vec<Member>,
    pub guests: BTreeMap<VisitorId, Guest>,
    /// The entrants in each room that has been asked for, by seat.
    pub rooms: BTreeMap<RoomId, [usize; 2]>,
    /// Who has gone to watch a match.
    pub watching: BTreeMap<VisitorId, RoomId>,
    /// In a league, those who have left their own match to wait, and look around.
    pub strolling: BTreeSet<VisitorId>,
    /// Those who have lost a match while away, and haven't been back. Nobody waits for them again.
    pub absentees: BTreeSet<usize>,
}

pub struct Guest {
    pub name: Option<Name>,
    pub presence: Presence,
    /// Whether they came only to watch, as a projector does, even if the name has a part to play.
    pub only_watches: bool,
}

impl Attendance {
    pub fn audience(&self) -> Vec<(VisitorId, Presence)> {
        let entrants = self
            .entrants
            .iter()
            .filter_map(|entrant| Some((entrant.visitor?, entrant.presence)));
        let guests = self
            .guests
            .iter()
            .map(|(&visitor, guest)| (visitor, guest.presence));
        entrants.chain(guests).collect()
    }

    pub fn is_anyone_here(&self) -> bool {
        let entrants = self
            .entrants
            .iter()
            .filter(|entrant| entrant.visitor.is_some());
        let mut all = entrants
            .map(|entrant| entrant.presence)
            .chain(self.guests.values().map(|guest| guest.presence));
        all.any(|presence| presence == Presence::Here)
    }

    /// Whether more than half of the people among these entrants are away.
    pub fn are_mostly_away(&self, entrants: impl Iterator<Item = usize>) -> bool {
        let members = entrants.map(|entrant| &self.entrants[entrant]);
        let people = members.filter(|member| !member.player.is_bot());
        let (here, away): (Vec<_>, Vec<_>) = people.partition(|it| it.presence == Presence::Here);
        away.len() > here.len()
    }

    /// The entrants after this one move up.
    pub fn make_a_guest_of(&mut self, entrant: usize) {
        let member = self.entrants.remove(entrant);
        let guest = Guest {
            name: member.player.name.parse().ok(),
            presence: member.presence,
            only_watches: false,
        };
        self.guests
            .extend(member.visitor.map(|visitor| (visitor, guest)));
    }

    pub fn entrant_of(&self, visitor: VisitorId) -> Option<usize> {
        self.entrants
            .iter()
            .position(|entrant| entrant.visitor == Some(visitor))
    }

    /// The name under which a visitor may give orders.
    pub fn acting_name(&self, visitor: VisitorId) -> Option<Name> {
        match self.guests.get(&visitor) {
            Some(guest) if guest.only_watches => None,
            Some(guest) => guest.name.clone(),
            None => self.entrants[self.entrant_of(visitor)?]
                .player
                .name
                .parse()
                .ok(),
        }
    }

    /// The room of an entrant's match, and their seat in it.
    pub fn match_of(&self, entrant: usize) -> Option<(&RoomId, usize)> {
        let seat = |seated: &[usize; 2]| seated.iter().position(|&own| own == entrant);
        self.rooms
            .iter()
            .find_map(|(room, seated)| Some((room, seat(seated)?)))
    }

    /// Gives whether the visitor is an entrant.
    pub fn set_presence(&mut self, visitor: VisitorId, presence: Presence, now: Instant) -> bool {
        if presence == Presence::Left {
            self.guests.remove(&visitor);
            self.watching.remove(&visitor);
            self.strolling.remove(&visitor);
        } else if let Some(guest) = self.guests.get_mut(&visitor) {
            guest.presence = presence;
        }
        let Some(index) = self.entrant_of(visitor) else {
            return false;
        };
        let entrant = &mut self.entrants[index];
        match (presence, entrant.presence) {
            (Presence::Left, Presence::Here) => entrant.set_presence(Presence::Away(now)),
            (Presence::Left, _) => {}
            _ => entrant.set_presence(presence),
        }
        if presence == Presence::Left {
            entrant.visitor = None;
        } else if presence == Presence::Here {
            self.absentees.remove(&index);
        }
        true
    }

    /// An entrant, as they sit down to a match. Their time away until now costs nothing.
    pub fn player(&self, entrant: usize, now: Instant) -> Member {
        let mut member = self.entrants[entrant].clone();
        if let (Presence::Away(since), false) =
            (&mut member.presence, self.absentees.contains(&entrant))
        {
            *since = now.max(*since);
        }
        member
    }
}
