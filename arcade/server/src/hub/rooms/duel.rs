//! The match in a room. Points are written before they are told.

use std::sync::Arc;

use arcade_game::engine::{Concession, Match, Notice};
use arcade_game::{Refusal, Seat, Table};
use arcade_store::{Entry, MatchResult, Receipt};

use super::{Offer, Room};
use crate::hub::ledger::WRITE_FAILED;
use crate::hub::mailbox::Reply;
use crate::hub::tournaments::Leg;
use crate::hub::{Hub, Lane, RoomId, VisitorId, guarded};

/// What set a change off.
#[derive(Clone, Copy)]
pub enum Cause {
    Start,
    Line(VisitorId, Seat),
    Forfeit,
}

impl Hub {
    pub(crate) fn start_match(&mut self, room_id: &str) {
        let Some(offer) = self.rooms.get(room_id).map(|room| Arc::clone(&room.offer)) else {
            return;
        };
        let terms = self.terms_for(&offer.order);
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        let table = room.lay_table();
        let has_bots_only = room.sitters.iter().all(|it| it.player.is_bot());
        let lane = if has_bots_only {
            Lane::Bots
        } else {
            Lane::Starts
        };
        let (id, starters) = (room_id.to_owned(), room.audience());
        let start = move || Ok((Box::new(offer.cabinet.start(&table, terms)?), Ok(())));
        self.spawn(lane, start, move |hub, result| {
            for visitor in starters {
                hub.charge_visitor(visitor);
            }
            hub.changed(id, Cause::Start, result);
        });
    }

    pub(super) fn forfeit(&mut self, room_id: &str, seat: Seat) {
        self.change(room_id, Cause::Forfeit, move |game| {
            game.concede(seat, Concession::Forfeited)
        });
    }

    /// Lends the match to a job.
    pub(super) fn change(
        &mut self,
        room_id: &str,
        cause: Cause,
        act: impl FnOnce(&mut Match) -> Result<(), Refusal> + Send + 'static,
    ) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        let Some(mut game) = room.game.take() else {
            return;
        };
        room.is_busy = true;
        let has_bot = room.sitters.iter().any(|sitter| sitter.player.is_bot());
        let is_instant = room.offer.cabinet.info().instant_moves && !has_bot;
        let lane = if is_instant {
            Lane::Instant
        } else {
            Lane::Moves
        };
        let work = move || {
            let outcome = act(&mut game);
            Ok((game, outcome))
        };
        let id = room_id.to_owned();
        self.spawn(lane, work, move |hub, result| {
            hub.changed(id, cause, result);
        });
    }

    fn changed(
        &mut self,
        room_id: RoomId,
        cause: Cause,
        result: Result<(Box<Match>, Reply), Refusal>,
    ) {
        let (game, outcome) = match result {
            Ok(done) => done,
            Err(fault) => return self.abort(&room_id, &fault),
        };
        if let Cause::Line(id, _) = cause {
            self.charge_visitor(id);
        }
        let Some(room) = self.rooms.get_mut(&room_id) else {
            return;
        };
        room.game = Some(game);
        if let Err(refusal) = outcome {
            room.is_busy = false;
            if let Cause::Line(id, _) = cause {
                self.show_room(id, &room_id, Vec::new(), Some(Err(refusal)));
            }
            return self.run_room(&room_id);
        }
        match guarded(|| room.account()) {
            Err(fault) => self.abort(&room_id, &fault),
            Ok(None) => self.publish(&room_id, cause),
            Ok(Some(entry)) => {
                let result = entry.result.clone();
                self.write_entry(entry, move |hub, receipt| {
                    hub.note_payment(&room_id, receipt, result.is_some());
                    if let Some(result) = result {
                        hub.record_in_tournament(&result);
                    }
                    hub.publish(&room_id, cause);
                });
            }
        }
    }

    fn note_payment(&mut self, room_id: &str, receipt: Option<Receipt>, is_over: bool) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let people = room.sitters.iter().filter(|sitter| sitter.name.is_some());
        let payments: Vec<_> = people.map(|it| (it.visitor, it.paid)).collect();
        let mut ratings = receipt.into_iter().flat_map(|receipt| receipt.ratings);
        for (visitor, paid) in payments {
            let (Some(id), rating) = (visitor, ratings.next()) else {
                continue;
            };
            let Some(rating) = rating else {
                self.notify(id, Notice::warning(WRITE_FAILED));
                continue;
            };
            if let Some(visitor) = self.visitors.get_mut(&id) {
                visitor.rating = rating;
            }
            if is_over && paid > 0 {
                self.notify(id, Notice::points(paid, rating));
            }
        }
    }

    /// Tells everyone in the room what has happened.
    fn publish(&mut self, room_id: &str, cause: Cause) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        let Some(game) = &mut room.game else { return };
        let mut news = game.take_news();
        room.has_begun = true;
        room.is_over = game.is_over();
        let public = news.take(None);
        // A clock runs on through moves that the opponent can't see, such as placing ships.
        let mover = match cause {
            Cause::Line(_, seat) if !public.is_empty() => Some(seat),
            _ => None,
        };
        room.set_clocks(mover, self.now);

        let opening = matches!(cause, Cause::Start).then(|| room.match_notice());
        let audience = room.audience().into_iter();
        let seated: Vec<_> = audience.map(|id| (id, room.seat_of(id))).collect();
        for (id, seat) in seated {
            let told = seat.map_or_else(|| public.clone(), |seat| news.take(Some(seat)));
            let events = opening.iter().cloned().chain(told).collect();
            let reply = matches!(cause, Cause::Line(mover, _) if mover == id).then_some(Ok(()));
            self.show_room(id, room_id, events, reply);
        }
        if let Some(room) = self.rooms.get_mut(room_id) {
            room.is_busy = false;
        }
        self.run_room(room_id);
    }

    /// Ends a match whose game has failed. A tournament goes on without its result.
    pub(super) fn abort(&mut self, room_id: &str, fault: &Refusal) {
        self.log(format!("A match has ended early. {fault}"));
        match self.rooms.get(room_id).and_then(|room| room.tournament()) {
            Some(_) => self.void_fixture(room_id, fault),
            None => self.close_room(room_id, fault),
        }
    }
}

impl Room {
    /// Clears the last match away. The room is busy until the next has started.
    fn lay_table(&mut self) -> Table {
        self.game = None;
        self.is_busy = true;
        self.has_begun = false;
        self.is_counted = false;
        self.is_over = false;
        for sitter in &mut self.sitters {
            sitter.wants_again = false;
            sitter.paid = 0;
            sitter.deadline = None;
        }
        let players = self.sitters.iter().map(|it| it.player.clone()).collect();
        Table::new(players, Offer::venue(&self.offer.order)).carrying(self.carried())
    }

    /// What has to be written before the latest change is told.
    fn account(&mut self) -> Option<Entry> {
        let game = self.game.as_ref()?;
        let mut entry = Entry::default();
        entry.result = MatchResult::of(game);
        for (seat, sitter) in Seat::BOTH.into_iter().zip(&mut self.sitters) {
            let earned = if game.is_practice() {
                0
            } else {
                game.points(seat)
            };
            let due = earned.saturating_sub(sitter.paid);
            entry
                .points
                .extend(sitter.name.clone().map(|name| (name, due)));
            sitter.paid += due;
        }
        if let Some(result) = &mut entry.result {
            for (sitter, carried) in self.sitters.iter_mut().zip(game.carry()) {
                sitter.carried = carried;
            }
            self.is_counted = true;
            result.tournament = Leg::json(self);
        }
        let pays = entry.points.iter().any(|&(_, points)| points > 0);
        (pays || entry.result.is_some()).then_some(entry)
    }
}
