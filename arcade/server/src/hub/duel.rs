//! The match in a room. Its tasks run one at a time, and points are written before they are told.

use std::sync::Arc;
use std::time::Duration;

use arcade_game::engine::{Command, Concession, Match, Notice};
use arcade_game::{Refusal, Seat, Table, Venue};
use arcade_store::{Entry, MatchResult, Receipt};

use super::ledger::WRITE_FAILED;
use super::room_frames::{Reply, match_notice};
use super::rooms::Sitter;
use super::visitors::Place;
use super::{Hub, Lane, Output, RoomId, VisitorId, guarded};

/// The line with which someone who waits for a stranger takes the computer.
pub const TAKE_A_BOT: &str = "bot";
/// How long a tournament's players look at the end of their match.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub enum Task {
    Line(VisitorId, Result<Command, Refusal>),
    Refresh(VisitorId),
    Left(Seat),
}

/// What set a change off.
#[derive(Clone, Copy)]
enum Cause {
    Start,
    Line(VisitorId, Seat),
    Forfeit,
}

impl Hub {
    pub(super) fn room_line(
        &mut self,
        id: VisitorId,
        room: &str,
        command: Result<Command, Refusal>,
    ) {
        self.queue_task(room, Task::Line(id, command));
    }

    pub(super) fn refresh_room(&mut self, id: VisitorId, room: &str) {
        let is_queued = |task: &Task| matches!(task, Task::Refresh(other) if *other == id);
        if self
            .rooms
            .get(room)
            .is_some_and(|room| !room.tasks.iter().any(is_queued))
        {
            self.queue_task(room, Task::Refresh(id));
        }
    }

    fn queue_task(&mut self, room_id: &str, task: Task) {
        if let Some(room) = self.rooms.get_mut(room_id) {
            room.tasks.push_back(task);
        }
        self.run_room(room_id);
    }

    pub(super) fn run_room(&mut self, room_id: &str) {
        while let Some(room) = self.rooms.get_mut(room_id).filter(|room| !room.is_busy) {
            match room.tasks.pop_front() {
                Some(Task::Line(id, command)) => {
                    match command.and_then(|it| self.obey(id, room_id, it)) {
                        Ok(true) => {}
                        Ok(false) => self.show_room(id, room_id, Vec::new(), Some(Ok(()))),
                        Err(refusal) => self.show_room(id, room_id, Vec::new(), Some(Err(refusal))),
                    }
                }
                Some(Task::Refresh(id)) => self.show_room(id, room_id, Vec::new(), None),
                Some(Task::Left(seat)) if room.is_over => {
                    self.tell_others(room_id, seat, "left", "has left")
                }
                Some(Task::Left(seat)) => self.forfeit(room_id, seat),
                None if room.fixture.is_none() && room.audience().is_empty() => {
                    drop(self.rooms.remove(room_id))
                }
                None => break,
            }
        }
    }

    /// Returns whether the answer comes from elsewhere.
    fn obey(&mut self, id: VisitorId, room_id: &str, command: Command) -> Result<bool, Refusal> {
        let room = self.rooms.get(room_id).ok_or("The room has closed.")?;
        let seat = room
            .seat_of(id)
            .ok_or_else(|| Refusal::from("You are watching."));
        let is_waiting = room.sitters.len() == 1;
        let notice = match command {
            Command::Exit => Notice::bye(),
            Command::Rating => Notice::rating(self.visitors.get(&id).map_or(0, |it| it.rating)),
            Command::Help => guarded(|| room.help())?,
            Command::Show => Notice::show(&guarded(|| room.screen(id))?),
            Command::Move(line) if is_waiting && line.eq_ignore_ascii_case(TAKE_A_BOT) => {
                return seat
                    .and_then(|_| self.take_a_bot(id, room_id))
                    .map(|()| true);
            }
            _ if is_waiting => {
                return Err("The match hasn't started. You are waiting for an opponent.".into());
            }
            Command::Move(line) => {
                let seat = seat?;
                self.change(room_id, Cause::Line(id, seat), move |game| {
                    game.play(seat, &line)
                });
                return Ok(true);
            }
            Command::Resign => {
                let seat = seat?;
                self.change(room_id, Cause::Line(id, seat), move |game| {
                    game.concede(seat, Concession::Resigned)
                });
                return Ok(true);
            }
            Command::Again => return self.again(id, room_id, seat?),
            Command::Start => return Err("There is nothing to start here.".into()),
            _ => {
                return Err(
                    "Between two people there are no hints, undo, replays or saves.".into(),
                );
            }
        };
        self.notify(id, notice);
        Ok(false)
    }

    fn take_a_bot(&mut self, id: VisitorId, room_id: &str) -> Result<(), Refusal> {
        let Some(offer) = self.rooms.get(room_id).map(|room| Arc::clone(&room.offer)) else {
            return Ok(());
        };
        let mut order = offer.order.clone();
        order.vs = None;
        self.start_solo(id, order)?;
        self.rooms
            .entry(room_id.to_owned())
            .and_modify(|room| room.sitters.clear());
        self.close_room(room_id, "The player has taken the computer as an opponent.");
        self.answer_by_next_frame(id);
        Ok(())
    }

    fn again(&mut self, id: VisitorId, room_id: &str, seat: Seat) -> Result<bool, Refusal> {
        let room = self.rooms.get_mut(room_id).ok_or("The room has closed.")?;
        if room.fixture.is_some() {
            return Err("The tournament starts your next match by itself.".into());
        }
        if !room.is_over {
            return Err("This match is still on. Finish it, or !resign.".into());
        }
        let sitter = &mut room.sitters[seat.index()];
        sitter.wants_again = true;
        if !room.offer.is_private() {
            let (next, offer) = (
                Sitter::new(sitter.player.clone(), Some(id), sitter.carried.clone()),
                Arc::clone(&room.offer),
            );
            self.leave_room(id, room_id);
            self.answer_by_next_frame(id);
            return self.seek_opponent(id, next, offer).map(|()| true);
        }
        if room.sitters.iter().all(|sitter| sitter.wants_again) {
            self.answer_by_next_frame(id);
            self.start_match(room_id);
            return Ok(true);
        }
        let text = format!(
            "Waiting for {} to play again.",
            room.sitters[seat.other().index()].player.name
        );
        self.tell_others(room_id, seat, "again", "would like another match");
        self.notify(id, Notice::new("again", text));
        Ok(false)
    }

    pub(super) fn start_match(&mut self, room_id: &str) {
        let Some(offer) = self.rooms.get(room_id).map(|room| Arc::clone(&room.offer)) else {
            return;
        };
        let terms = self.terms_for(&offer.order);
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        (room.game, room.is_busy) = (None, true);
        (room.has_begun, room.is_counted, room.is_over) = (false, false, false);
        for sitter in &mut room.sitters {
            (sitter.wants_again, sitter.paid, sitter.deadline) = (false, 0, None);
        }
        let venue = if room.fixture.is_some() {
            Venue::Tournament
        } else {
            Venue::Server
        };
        let players = room
            .sitters
            .iter()
            .map(|sitter| sitter.player.clone())
            .collect();
        let table = Table::new(players, venue)
            .carrying([0, 1].map(|seat| room.sitters[seat].carried.clone()));
        let (id, starters) = (room_id.to_owned(), room.audience());
        let lane = if room.sitters.iter().all(|it| it.player.is_bot()) {
            Lane::Bots
        } else {
            Lane::Starts
        };
        self.spawn(
            lane,
            move || Ok((Box::new(offer.cabinet.start(&table, terms)?), Ok(()))),
            move |hub, result| {
                starters
                    .into_iter()
                    .for_each(|visitor| hub.charge_visitor(visitor));
                hub.changed(id, Cause::Start, result);
            },
        );
    }

    fn forfeit(&mut self, room_id: &str, seat: Seat) {
        self.change(room_id, Cause::Forfeit, move |game| {
            game.concede(seat, Concession::Forfeited)
        });
    }

    /// Lends the match to a job.
    fn change(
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
        let work = move || {
            let outcome = act(&mut game);
            Ok((game, outcome))
        };
        let id = room_id.to_owned();
        self.spawn(Lane::Moves, work, move |hub, result| {
            hub.changed(id, cause, result)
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
                    result
                        .into_iter()
                        .for_each(|result| hub.record_in_tournament(&result));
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
        for (index, sitter) in people.enumerate() {
            let Some(visitor) = sitter.visitor.and_then(|id| self.visitors.get_mut(&id)) else {
                continue;
            };
            let Some(&rating) = receipt
                .as_ref()
                .and_then(|receipt| receipt.ratings.get(index))
            else {
                visitor.notices.push(Notice::warning(WRITE_FAILED));
                continue;
            };
            visitor.rating = rating;
            visitor
                .notices
                .extend((is_over && sitter.paid > 0).then(|| Notice::points(sitter.paid, rating)));
        }
    }

    /// Tells everyone in the room what has happened.
    fn publish(&mut self, room_id: &str, cause: Cause) {
        let Some(room) = self.rooms.get_mut(room_id) else {
            return;
        };
        let Some(game) = &mut room.game else { return };
        let mut news = game.take_news();
        // A clock runs on through moves that the opponent can't see, such as placing ships.
        let restarts =
            |seat| matches!(cause, Cause::Line(_, mover) if mover == seat) && !news.is_empty(None);
        let allowed = room
            .offer
            .clock()
            .map(|clock| self.now + clock * game.clock_factor());
        for (seat, sitter) in Seat::BOTH.into_iter().zip(&mut room.sitters) {
            let running = sitter.deadline.filter(|_| !restarts(seat));
            sitter.deadline = running
                .or(allowed)
                .filter(|_| game.status().awaits(seat) && !sitter.player.is_bot());
        }
        (room.has_begun, room.is_over) = (true, game.is_over());
        if let Some(fixture) = room.fixture.as_mut().filter(|_| room.is_over) {
            let is_seen = room.sitters.iter().any(|sitter| sitter.visitor.is_some());
            fixture.closes_at = Some(self.now + if is_seen { LAST_LOOK } else { Duration::ZERO });
        }
        let names: Vec<&str> = room
            .sitters
            .iter()
            .map(|sitter| sitter.player.name.as_str())
            .collect();
        let opening = matches!(cause, Cause::Start).then(|| match_notice(&names));
        let public = news.take(None);
        let audience: Vec<_> = room
            .audience()
            .into_iter()
            .map(|id| (id, room.seat_of(id)))
            .collect();
        for (id, seat) in audience {
            let told = if seat.is_some() {
                news.take(seat)
            } else {
                public.clone()
            };
            let reply = matches!(cause, Cause::Line(mover, _) if mover == id).then_some(Ok(()));
            self.show_room(
                id,
                room_id,
                opening.iter().cloned().chain(told).collect(),
                reply,
            );
        }
        if let Some(room) = self.rooms.get_mut(room_id) {
            room.is_busy = false;
        }
        self.run_room(room_id);
    }

    /// Ends a match whose game has failed. A tournament goes on without its result.
    pub(super) fn abort(&mut self, room_id: &str, fault: &Refusal) {
        self.outputs
            .push(Output::Log(format!("A match has ended early. {fault}")));
        match self
            .rooms
            .get(room_id)
            .and_then(|room| room.fixture.as_ref())
        {
            Some(_) => self.void_fixture(room_id, fault),
            None => self.close_room(room_id, fault),
        }
    }

    pub(super) fn tick_rooms(&mut self) {
        let (mut late, mut closing) = (Vec::new(), Vec::new());
        for (id, room) in self.rooms.iter().filter(|(_, room)| !room.is_busy) {
            let deadlines = room
                .seats()
                .filter_map(|(seat, sitter)| Some((self.deadline_of(room, seat, sitter)?, seat)));
            // Of two who are late, the one who isn't even there forfeits.
            let overdue = deadlines.filter(|&(deadline, _)| deadline <= self.now);
            let first = overdue.min_by_key(|&(deadline, seat)| {
                (
                    self.is_present(room.sitters[seat.index()].visitor),
                    deadline,
                )
            });
            late.extend(first.map(|(_, seat)| (id.clone(), seat)));
            let closes_at = room.fixture.as_ref().and_then(|fixture| fixture.closes_at);
            closing.extend(closes_at.filter(|&at| at <= self.now).map(|_| id.clone()));
        }
        late.into_iter()
            .for_each(|(room, seat)| self.forfeit(&room, seat));
        closing
            .into_iter()
            .for_each(|room| self.close_fixture(&room));
    }

    /// Tells the others that a player has gone, or has come back.
    pub(super) fn presence_in_room(&mut self, id: VisitorId, room_id: &str) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let tournament = room
            .fixture
            .as_ref()
            .map(|fixture| fixture.tournament.clone());
        match (room.seat_of(id), self.is_present(Some(id))) {
            (Some(_), true) if room.sitters.len() == 1 => self.seek_again(id, room_id),
            (Some(seat), true) => self.tell_others(room_id, seat, "back", "is back"),
            (Some(seat), false) => self.tell_others(room_id, seat, "away", "is away"),
            (None, _) => {}
        }
        tournament
            .into_iter()
            .for_each(|tournament| self.hall_changed(&tournament));
    }

    fn tell_others(&mut self, room_id: &str, seat: Seat, kind: &str, what: &str) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let sitter = &room.sitters[seat.index()];
        let notice =
            Notice::new(kind, format!("{} {what}.", sitter.player.name)).with("seat", seat.index());
        let others: Vec<VisitorId> = room
            .audience()
            .into_iter()
            .filter(|&id| Some(id) != sitter.visitor)
            .collect();
        for id in others {
            self.notify(id, notice.clone());
            self.refresh_room(id, room_id);
        }
    }

    /// Whether the visitor is still in this room. A task can outlast their stay.
    pub(super) fn is_in(&self, id: VisitorId, room_id: &str) -> bool {
        self.visitors
            .get(&id)
            .is_some_and(|it| matches!(&it.place, Place::Room(room) if room == room_id))
    }
}

impl super::rooms::Room {
    /// What has to be written before the latest change is told.
    fn account(&mut self) -> Option<Entry> {
        let game = self.game.as_ref()?;
        let mut entry = Entry::default();
        entry.result = MatchResult::of(game);
        for (seat, sitter) in Seat::BOTH.into_iter().zip(&mut self.sitters) {
            let total = if game.is_practice() {
                0
            } else {
                game.points(seat).max(sitter.paid)
            };
            entry
                .points
                .extend(sitter.name.clone().map(|name| (name, total - sitter.paid)));
            sitter.paid = total;
        }
        if let Some(result) = &mut entry.result {
            let carried = game.carry();
            self.is_counted = true;
            result.tournament = self
                .fixture
                .as_ref()
                .map(|it| super::tournaments::Leg::json(it, carried.clone()));
            self.sitters
                .iter_mut()
                .zip(carried)
                .for_each(|(sitter, carried)| sitter.carried = carried);
        }
        (entry.result.is_some() || entry.points.iter().any(|&(_, points)| points > 0))
            .then_some(entry)
    }
}
