//! A client's place: its lines in, its frames out, and what it missed while it was away.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::{Command, Frame, Notice};
use arcade_store::Name;

use super::{ConnectionId, Hub, Output, RoomId, VisitorId, seconds};
use crate::limits::Allowance;
use crate::wire::{Response, Wish};

/// The frame that follows a resume has the whole position, so older news can be let go.
const MOST_UNCONFIRMED: usize = 32;
/// How long a place is kept where nothing is at stake.
const BRIEF_STAY: Duration = Duration::from_secs(60);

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
    /// The arcade's notices for the next frame.
    pub notices: Vec<Notice>,
    pub work: Allowance,
    ticket: String,
    connection: Option<ConnectionId>,
    lines_taken: u64,
    lines: VecDeque<String>,
    is_answering: bool,
    /// An answer for the next frame to carry.
    due_answer: Option<Option<String>>,
    frames_sent: u64,
    unconfirmed: VecDeque<Told>,
    /// What an earlier connection lost. It goes out before the next frame.
    missed: Vec<Told>,
}

#[derive(Clone, PartialEq)]
pub enum Place {
    /// The options are being checked.
    Entering,
    Solo,
    Room(RoomId),
    Hall(RoomId),
}

/// The part of a frame that the next one doesn't repeat.
struct Told {
    frame: u64,
    events: Vec<Notice>,
    /// For a reply, its error or lack of one.
    answer: Option<Option<String>>,
}

impl Visitor {
    pub fn link(&self, room: &str) -> String {
        format!("{}/r/{room}", self.url)
    }

    pub fn lines_taken(&self) -> u64 {
        self.lines_taken
    }
}

impl Hub {
    pub(super) fn add_visitor(
        &mut self,
        id: ConnectionId,
        ticket: String,
    ) -> Result<VisitorId, Refusal> {
        let address = self
            .door
            .connections
            .get(&id)
            .ok_or("The connection has gone.")?
            .address;
        let (address, most) = (
            self.door.address(address, self.now),
            self.limits.max_per_address,
        );
        if address.visitors >= most {
            return Err(format!("One address may hold {most} places here.").into());
        }
        address.visitors += 1;
        self.last_visitor += 1;
        let connection = self
            .door
            .connections
            .get_mut(&id)
            .ok_or("The connection has gone.")?;
        connection.visitor = Some(self.last_visitor);
        let (name, rating) = connection.player.clone().unzip();
        let visitor = Visitor {
            name,
            rating: rating.unwrap_or(0),
            address: connection.address,
            url: connection.url.clone(),
            place: Place::Entering,
            away_since: None,
            back: None,
            notices: Vec::new(),
            work: Allowance::new(self.now),
            ticket: ticket.clone(),
            connection: Some(id),
            lines_taken: 0,
            lines: VecDeque::new(),
            is_answering: false,
            due_answer: None,
            frames_sent: 0,
            unconfirmed: VecDeque::new(),
            missed: Vec::new(),
        };
        self.visitors.insert(self.last_visitor, Box::new(visitor));
        self.tickets.insert(ticket, self.last_visitor);
        self.send(
            id,
            &Response::Entered {
                resumed: false,
                lines: 0,
            },
        );
        Ok(self.last_visitor)
    }

    pub(super) fn resume(
        &mut self,
        id: VisitorId,
        to: ConnectionId,
        seen: Option<u64>,
    ) -> Result<(), Refusal> {
        let (Some(visitor), Some(connection)) = (
            self.visitors.get_mut(&id),
            self.door.connections.get_mut(&to),
        ) else {
            return Ok(());
        };
        if visitor.name.is_some()
            && visitor.name.as_ref() != connection.player.as_ref().map(|it| &it.0)
        {
            return Err("That ticket is another player's.".into());
        }
        connection.visitor = Some(id);
        let unseen = visitor
            .unconfirmed
            .drain(..)
            .filter(|told| seen.is_some_and(|it| told.frame > it));
        visitor.missed.extend(unseen);
        let (lines, was_away) = (visitor.lines_taken, visitor.away_since.take().is_some());
        if let Some(old) = visitor.connection.replace(to).filter(|&old| old != to) {
            self.door
                .connections
                .entry(old)
                .and_modify(|old| old.visitor = None);
            self.refuse(old, "You have come back to this match elsewhere.");
        }
        self.away.remove(&id);
        self.send(
            to,
            &Response::Entered {
                resumed: true,
                lines,
            },
        );
        if was_away {
            self.presence_changed(id);
        }
        let tournament = match self.visitors.get(&id).map(|visitor| &visitor.place) {
            Some(Place::Hall(tournament)) => Some(tournament.clone()),
            Some(Place::Room(room)) => self
                .rooms
                .get(room)
                .and_then(|it| Some(it.fixture.as_ref()?.tournament.clone())),
            _ => None,
        };
        match tournament {
            Some(tournament) => self.send_standings(id, &tournament),
            None => self.refresh(id),
        }
        Ok(())
    }

    pub(super) fn go_away(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        (visitor.connection, visitor.away_since) = (None, Some(self.now));
        self.away.insert(id);
        self.presence_changed(id);
    }

    pub(super) fn is_present(&self, visitor: Option<VisitorId>) -> bool {
        visitor
            .and_then(|id| self.visitors.get(&id))
            .is_some_and(|it| it.away_since.is_none())
    }

    pub(super) fn expire_visitors(&mut self) {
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
        expired.into_iter().for_each(|id| self.remove_visitor(id));
        let now = self.now;
        self.door
            .addresses
            .retain(|_, it| it.visitors > 0 || !it.work.wait(Duration::ZERO, now).is_zero());
    }

    /// Ends a visitor's stay, and tells them why.
    pub(super) fn evict(&mut self, id: VisitorId, cause: impl ToString) {
        if let Some(connection) = self
            .visitors
            .get(&id)
            .and_then(|visitor| visitor.connection)
        {
            self.refuse(connection, cause);
        }
        self.remove_visitor(id);
    }

    /// Gives up the visitor's place, which forfeits a match against a person.
    pub(super) fn remove_visitor(&mut self, id: VisitorId) {
        self.away.remove(&id);
        let Some(visitor) = self.visitors.remove(&id) else {
            return;
        };
        self.tickets.remove(&visitor.ticket);
        self.door
            .addresses
            .entry(visitor.address)
            .and_modify(|address| address.visitors -= 1);
        if let Some(connection) = visitor.connection {
            self.door
                .connections
                .entry(connection)
                .and_modify(|it| it.visitor = None);
        }
        match visitor.place {
            Place::Entering => {}
            Place::Solo => self.close_solo(id),
            Place::Room(room) => self.leave_room(id, &room),
            Place::Hall(tournament) => self.leave_tournament(id, &tournament),
        }
    }

    pub(super) fn move_to(&mut self, id: VisitorId, place: Place, back: Wish) {
        if let Some(visitor) = self.visitors.get_mut(&id) {
            (visitor.place, visitor.back) = (place, Some(back));
            self.ready.push_back(id);
        }
    }

    pub(super) fn notify(&mut self, id: VisitorId, notice: Notice) {
        if let Some(visitor) = self.visitors.get_mut(&id) {
            visitor.notices.push(notice);
        }
    }

    pub(super) fn take_line(
        &mut self,
        id: VisitorId,
        line: String,
        number: Option<u64>,
        seen: Option<u64>,
    ) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        visitor
            .unconfirmed
            .retain(|told| seen.is_some_and(|seen| told.frame > seen));
        if number.is_some_and(|number| number <= visitor.lines_taken) {
            return;
        }
        let most = self.limits.max_burst;
        if let Some(connection) = visitor
            .connection
            .filter(|_| visitor.lines.len() >= most as usize)
        {
            self.refuse(
                connection,
                format!("At most {most} lines may await their answers."),
            );
            self.outputs.push(Output::Close(connection));
            return self.disconnect(connection);
        }
        visitor.lines_taken += 1;
        visitor.lines.push_back(line);
        self.ready.push_back(id);
    }

    /// A visitor's lines are played one at a time, each after the answer to the one before.
    pub(super) fn play_next_line(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        if visitor.is_answering || visitor.place == Place::Entering {
            return;
        }
        let Some(line) = visitor.lines.pop_front() else {
            return;
        };
        visitor.is_answering = true;
        let (place, work) = (visitor.place.clone(), visitor.work);
        let command = match line.parse() {
            Ok(Command::Exit) => Ok(Command::Exit),
            command => self.check_work(work).and(command),
        };
        match place {
            Place::Entering => {}
            Place::Solo => self.solo_line(id, command.map(|_| line)),
            Place::Room(room) => self.room_line(id, &room, command),
            Place::Hall(tournament) => self.hall_line(id, &tournament, command),
        }
    }

    /// The line that is being played has led elsewhere, and the first frame from there answers it.
    pub(super) fn answer_by_next_frame(&mut self, id: VisitorId) {
        self.visitors
            .entry(id)
            .and_modify(|visitor| visitor.due_answer = Some(None));
    }

    /// Refuses the line that is being played, if there is one, since its room has gone.
    pub(super) fn abandon_line(&mut self, id: VisitorId) {
        if let Some(visitor) = self
            .visitors
            .get_mut(&id)
            .filter(|visitor| visitor.is_answering)
        {
            visitor
                .due_answer
                .get_or_insert_with(|| Some("The match is over.".to_owned()));
        }
    }

    /// Charges the job that has just ended to the visitor whose line it played.
    pub(super) fn charge_visitor(&mut self, id: VisitorId) {
        let (cost, now) = (self.cost_of_job(), self.now);
        self.visitors
            .entry(id)
            .and_modify(|visitor| visitor.work.spend(cost, now));
    }

    /// Sends the visitor the present state of their place.
    pub(super) fn refresh(&mut self, id: VisitorId) {
        match self.visitors.get(&id).map(|visitor| visitor.place.clone()) {
            Some(Place::Solo) => self.refresh_solo(id),
            Some(Place::Room(room)) => self.refresh_room(id, &room),
            Some(Place::Hall(tournament)) => self.show_hall(id, &tournament, None),
            Some(Place::Entering) | None => {}
        }
    }

    fn presence_changed(&mut self, id: VisitorId) {
        match self.visitors.get(&id).map(|visitor| visitor.place.clone()) {
            Some(Place::Solo) => self.autosave_solo(id),
            Some(Place::Room(room)) => self.presence_in_room(id, &room),
            Some(Place::Hall(tournament)) => self.hall_changed(&tournament),
            Some(Place::Entering) | None => {}
        }
    }

    /// Sends a frame, after whatever the visitor has missed.
    pub(super) fn deliver(&mut self, id: VisitorId, mut frame: Frame) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        frame.update.events.append(&mut visitor.notices);
        if let Some(error) = visitor.due_answer.take() {
            (frame.update.reply, frame.update.error) = (true, error);
        }
        if frame.update.reply {
            visitor.is_answering = false;
            self.ready.push_back(id);
        }
        for Told { events, answer, .. } in std::mem::take(&mut visitor.missed) {
            let mut missed = frame.clone();
            let update = &mut missed.update;
            (update.events, update.reply, update.error) =
                (events, answer.is_some(), answer.flatten());
            self.send_frame(id, missed);
        }
        let is_leaving = frame.notice("bye").is_some();
        self.send_frame(id, frame);
        if is_leaving {
            self.remove_visitor(id);
        }
    }

    /// Its news is kept until the client confirms it.
    fn send_frame(&mut self, id: VisitorId, Frame { update, scene, .. }: Frame) {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return;
        };
        visitor.frames_sent += 1;
        // Standings are long, and whoever returns gets the latest.
        let kept = update
            .events
            .iter()
            .filter(|notice| notice.kind != "standings")
            .cloned();
        let answer = update.reply.then(|| update.error.clone());
        let told = Told {
            frame: visitor.frames_sent,
            events: kept.collect(),
            answer,
        };
        if told.answer.is_some() || !told.events.is_empty() {
            if visitor.unconfirmed.len() == MOST_UNCONFIRMED {
                let oldest_news = visitor
                    .unconfirmed
                    .iter()
                    .position(|told| told.answer.is_none());
                visitor.unconfirmed.remove(oldest_news.unwrap_or(0));
            }
            visitor.unconfirmed.push_back(told);
        }
        let Some(connection) = visitor.connection else {
            return;
        };
        if let Some((_, rating)) = self
            .door
            .connections
            .get_mut(&connection)
            .and_then(|it| it.player.as_mut())
        {
            *rating = update.rating;
        }
        let (number, back) = (visitor.frames_sent, visitor.back.clone());
        self.send(
            connection,
            &Response::Frame {
                number,
                update: update.into(),
                scene: scene.into(),
                back,
            },
        );
    }
}
