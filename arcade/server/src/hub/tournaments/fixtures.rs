//! A tournament's matches: opening their rooms, and taking their results.

use std::sync::Arc;
use std::time::Instant;

use arcade_game::Refusal;
use arcade_game::engine::Notice;
use arcade_store::{Entry, MatchResult};

use super::Leg;
use crate::hub::Hub;
use crate::hub::rooms::{Fixture, Room, Sitter};
use crate::hub::visitors::Place;
use crate::wire::Wish;

impl Hub {
    pub(super) fn start_due_matches(&mut self, id: &str) {
        let Some(tournament) = self.tournaments.get_mut(id) else {
            return;
        };
        let Some(bracket) = &mut tournament.bracket else {
            return;
        };
        if tournament
            .entrants
            .iter()
            .all(|entrant| entrant.room.is_none())
        {
            tournament.board.is_stale |= bracket.advance();
        }
        let is_free =
            |due: &[usize; 2]| due.iter().all(|&it| tournament.entrants[it].room.is_none());
        let due: Vec<[usize; 2]> = bracket
            .pairings()
            .iter()
            .filter_map(|it| it.due())
            .filter(is_free)
            .collect();
        for entrants in due {
            let room = self.fresh_room_id();
            let Some(tournament) = self.tournaments.get_mut(id) else {
                return;
            };
            let sitters = entrants.map(|index| {
                let entrant = &mut tournament.entrants[index];
                entrant.room = Some(room.clone());
                Sitter::new(
                    tournament.charter.entrants[index].clone(),
                    entrant.visitor,
                    entrant.carried.clone(),
                )
            });
            let fixture = Fixture {
                tournament: id.to_owned(),
                entrants,
                closes_at: None,
            };
            let opened = Room::new(Arc::clone(&tournament.offer), sitters.into(), Some(fixture));
            for visitor in opened.audience() {
                self.move_to(visitor, Place::Room(room.clone()), Wish::room(id, false));
            }
            self.rooms.insert(room.clone(), opened);
            self.start_match(&room);
        }
    }

    pub(crate) fn record_in_tournament(&mut self, result: &MatchResult) {
        let Some(leg) = Leg::of(result) else { return };
        if let Some(tournament) = self.tournaments.get_mut(&leg.id) {
            tournament.record(leg, result);
            tournament.board.has_news = true;
        }
    }

    /// Sends a match's players back to the hall.
    pub(crate) fn close_fixture(&mut self, room_id: &str) {
        let Some(room) = self.rooms.remove(room_id) else {
            return;
        };
        let Some(fixture) = &room.fixture else { return };
        let id = &fixture.tournament;
        if let Some(tournament) = self.tournaments.get_mut(id) {
            for entrant in fixture.entrants {
                tournament.entrants[entrant].room = None;
            }
            tournament.board.is_stale = true;
        }
        for visitor in room.audience() {
            self.move_to(visitor, Place::Hall(id.clone()), Wish::room(id, false));
            self.reply(visitor, Err("The match is over.".into()));
            self.show_hall(visitor, id, None);
        }
    }

    /// Ends a match whose game has failed. It counts for neither player.
    pub(crate) fn void_fixture(&mut self, room_id: &str, fault: &Refusal) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let mut entry = Entry::default();
        if !room.is_counted {
            let players = room.sitters.iter().map(|it| it.player.clone()).collect();
            let mut result = MatchResult::void(room_id, &room.offer.order.game, players);
            result.tournament = Leg::json(room);
            entry.result = Some(result);
        }
        for id in room.audience() {
            self.notify(id, Notice::warning(fault));
        }
        if let Some(result) = &entry.result {
            self.record_in_tournament(result);
            self.write_entry(entry, |_, _| {});
        }
        self.close_fixture(room_id);
    }

    /// When an absent entrant has used up a whole clock. From then on they forfeit at once.
    pub(crate) fn given_up_at(&self, room: &str, entrant: usize) -> Option<Instant> {
        let tournament = self.tournaments.get(room)?;
        let entrant = tournament.entrants.get(entrant)?;
        match entrant.visitor.and_then(|id| self.visitors.get(&id)) {
            Some(visitor) => Some(visitor.away_since? + tournament.offer.clock()?),
            None => Some(entrant.expected_until.unwrap_or(self.now)),
        }
    }
}
