//! All that the server decides, as a state machine.
//!
//! An [`Input`] goes in, and [`Output`]s come out. The hub has no sockets, threads or clock of its
//! own, and does no slow work: bots, searches and the disk are [`Job`]s for a [`Worker`]. So a test
//! can play whole tournaments through it, in any order of events.
//!
//! A *connection* comes and goes. A *visitor* is one client's place, which outlives its connections.
//! It is in a *room*, or in a tournament's *hall*. Those two own their state, and answer each input
//! with effects. The hub only routes.

mod checked_request;
mod connections;
mod directory;
mod effect;
mod hall;
mod ids;
mod job;
mod lists;
mod mailbox;
mod restart;
mod room;
mod slow_work;
mod visitors;
mod worker;
mod writer;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::Presence;
use arcade_game::engine::{Cabinet, Command, Notice};
use arcade_game::{Player, Refusal, Rng};
use arcade_store::{Name, Store};

use crate::limits::Limits;
use crate::wire::{Destination, MatchRequest, Request, Response};
use checked_request::CheckedRequest;
use connections::Connections;
use directory::Directory;
use effect::{Effect, FOLDER_GONE, Member};
use hall::Intent;
pub use ids::ConnectionId;
use ids::{Place, RoomId, VisitorId};
pub use job::{Done, Job, Lane, Outcome, Task};
use job::{Listing, Payer, Refereed};
use room::Room;
pub use slow_work::SEARCHES;
use slow_work::SlowWork;
use visitors::{Visitor, Visitors};
pub use worker::Worker;
use writer::Writer;

/// How long a place is kept where nothing is at stake.
const BRIEF_STAY: Duration = Duration::from_secs(60);
const NO_DISK: &str = "The server can't write to its disk, so that has to wait.";

/// Something that has happened.
pub enum Input {
    /// A client has connected from an address. Links for it start with the URL.
    Connected(ConnectionId, IpAddr, String),
    Message(ConnectionId, String),
    /// A connection has fallen silent, or has spoken again.
    Stalled(ConnectionId, bool),
    Disconnected(ConnectionId),
    Done(Box<Done>),
    /// Time has passed. Send one every [`Hub::TICK`].
    Tick,
    /// The data folder has been moved or deleted, or else is back.
    FolderGone(bool),
    /// The server is stopping. It may end once [`Hub::is_idle`].
    Stop,
}

/// Something for the caller to do.
pub enum Output {
    Send(ConnectionId, String),
    /// End a connection, once all that is before this has been sent.
    Close(ConnectionId),
    /// Have a job run, and hand its result back.
    Work(Job),
    /// Tell the server's owner.
    Log(String),
}

pub struct Hub {
    limits: Limits,
    now: Instant,
    connections: Connections,
    visitors: Visitors,
    directory: Directory,
    writer: Writer,
    slow_work: SlowWork,
    /// Visitors who may have a line to play.
    ready: VecDeque<VisitorId>,
    outputs: Vec<Output>,
    jobs_under_way: usize,
    is_folder_gone: bool,
    is_stopping: bool,
}

impl Hub {
    /// How often clocks are looked at.
    pub const TICK: Duration = Duration::from_millis(100);

    /// A hub on a data folder, with the rooms and tournaments that were open there.
    ///
    /// `rng` is the source of every seed and link, so outside a test nobody must be able to guess it.
    pub fn new(
        cabinets: Vec<Cabinet>,
        store: &Store,
        limits: Limits,
        mut rng: Rng,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let longest = limits.max_message.saturating_mul(1024);
        let connections = Connections::new(store.server().id()?, longest);
        let restored = restart::restore(store, &cabinets, &mut rng, now)?;
        let mut writer = Writer::new();
        writer.write(restored.writes, None);
        Ok(Self {
            slow_work: SlowWork::new(limits.max_work),
            limits,
            now,
            connections,
            visitors: restored.visitors,
            directory: Directory::new(cabinets, restored.rooms, restored.tournaments, rng, now),
            writer,
            ready: VecDeque::new(),
            outputs: restored.log.into_iter().map(Output::Log).collect(),
            jobs_under_way: 0,
            is_folder_gone: false,
            is_stopping: false,
        })
    }

    /// How many of the moves that have been played the database doesn't have yet.
    pub fn unwritten_moves(&self) -> usize {
        self.writer.unwritten_moves()
    }

    /// Whether no job is under way or waited for.
    pub fn is_idle(&self) -> bool {
        self.jobs_under_way == 0 && self.writer.is_idle()
    }

    /// How many visitors, rooms and tournaments it holds.
    pub fn population(&self) -> usize {
        self.visitors.len() + self.directory.len()
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Output> {
        self.now = self.now.max(now);
        self.directory.set_time(self.now);
        match input {
            Input::Done(done) => self.take_back(*done),
            Input::Disconnected(connection) => self.disconnect(connection),
            _ if self.is_stopping => {}
            Input::Connected(connection, address, url) => {
                self.connections.open(connection, address, url);
                if self.is_folder_gone {
                    self.connections.warn(connection, FOLDER_GONE);
                }
            }
            Input::Message(connection, text) => {
                if let Err(refusal) = self.receive(connection, &text) {
                    self.connections.refuse(connection, &refusal);
                }
            }
            Input::Stalled(connection, is_stalled) => {
                if let Ok(Some(visitor)) = self.connections.get(connection).map(|open| open.visitor)
                {
                    self.visitors.set_stalled(visitor, is_stalled, self.now);
                    self.tell_presence(visitor);
                }
            }
            Input::Tick => self.tick(),
            Input::FolderGone(is_gone) => {
                self.is_folder_gone = is_gone;
                let is_back = "The server has its data folder back, and play goes on.";
                self.connections
                    .warn_all(if is_gone { FOLDER_GONE } else { is_back });
            }
            Input::Stop => {
                self.is_stopping = true;
                self.writer.hurry(self.now);
            }
        }
        self.work_off();
        let mail = self.connections.take_mail().map(|(id, text)| match text {
            Some(text) => Output::Send(id, text),
            None => Output::Close(id),
        });
        mail.chain(self.outputs.drain(..)).collect()
    }

    fn work_off(&mut self) {
        loop {
            if let Some((source, effects)) = self.directory.next_effects() {
                for effect in effects {
                    self.apply(&source, effect);
                }
            } else if let Some(visitor) = self.ready.pop_front() {
                self.play_next_line(visitor);
            } else if let Some((search, leave)) = self.slow_work.next_search(self.now) {
                self.search(search, leave);
            } else if let Some(job) = self
                .writer
                .next_commit(self.now)
                .or_else(|| self.writer.next_payment(self.now))
            {
                self.hand_out(job);
            } else {
                let receipts = self.writer.turned_down();
                if receipts.is_empty() {
                    return;
                }
                self.directory.pass_on(receipts);
            }
        }
    }

    // From clients.

    fn receive(&mut self, id: ConnectionId, text: &str) -> Result<(), Refusal> {
        let connection = self.connections.get(id)?;
        let (present, entering) = (connection.visitor, connection.entering);
        let request = serde_json::from_str(text).map_err(|error| {
            let cause: String = error.to_string().chars().take(200).collect();
            format!("That is not a message of this protocol: {cause}.")
        })?;
        match request {
            Request::Hello { name, key } => self
                .writer
                .claim(id, self.connections.claim(id, &name, key)?),
            Request::Enter { ticket, seen, wish } => self.enter(id, ticket, seen, wish)?,
            Request::Line { line, number, seen } => {
                let visitor = entering.or(present).ok_or("Enter a match first.")?;
                let mailbox = &mut self
                    .visitors
                    .get(visitor)
                    .ok_or("The place has gone.")?
                    .mailbox;
                let most = self.limits.max_burst as usize;
                if mailbox.lines_waiting() >= most {
                    let cause = format!("At most {most} lines may await their answers.");
                    self.connections.refuse(id, &cause.into());
                    self.connections.hang_up(id);
                    self.disconnect(id);
                } else {
                    mailbox.take_line(line, number, seen);
                    self.ready.push_back(visitor);
                }
            }
            Request::Leave => {
                for visitor in [entering, present].into_iter().flatten() {
                    self.remove_visitor(visitor, None);
                }
            }
            Request::Saves => self.list(id, Listing::Saves)?,
            Request::Delete { save } => self.list(id, Listing::SavesWithout(save))?,
            Request::Rooms => self.list(id, Listing::Rooms)?,
            Request::Today => self.list(id, Listing::Today)?,
            Request::Profile { name, page } => {
                self.list(id, Listing::Profile(name.parse()?, page))?
            }
            Request::Forget { id: one } => self.list(id, Listing::ProfileWithout(one))?,
            Request::Lobby => self.connections.send(id, self.directory.lobby()),
            Request::Tournaments => {
                let own = self
                    .directory
                    .tournaments_with(connection.name().ok_or("Sign in with a name first.")?);
                self.connections.send(id, &Response::Tournaments { own });
            }
            Request::Sheets => connection.wants_sheets = true,
            Request::Abandon { ticket } => {
                if let Some(left) = self.visitors.with_ticket(&ticket) {
                    let visitor = self.visitors.get(left).ok_or("The place has gone.")?;
                    visitor.check_holder(connection.name())?;
                    self.remove_visitor(left, None);
                }
            }
            Request::Alike { name, mut among } => {
                let name: Name = name.parse()?;
                among.retain(|other| other.parse().as_ref() == Ok(&name));
                self.connections.send(id, &Response::Alike { names: among });
            }
        }
        Ok(())
    }

    fn list(&mut self, id: ConnectionId, listing: Listing) -> Result<(), Refusal> {
        let is_public = matches!(listing, Listing::Today | Listing::Profile(..));
        let name = self.connections.ask_for_list(id, is_public)?;
        self.hand_out(Job::unpaid(Lane::Solo, Task::List(id, name, listing)));
        Ok(())
    }

    /// The connection's present place is given up only with the first frame of the new one.
    fn enter(
        &mut self,
        id: ConnectionId,
        ticket: String,
        seen: Option<u64>,
        wish: Destination,
    ) -> Result<(), Refusal> {
        if !(16..=64).contains(&ticket.len()) {
            return Err("A ticket is a random text of 16 to 64 characters.".into());
        }
        let known = self.visitors.with_ticket(&ticket);
        if let Some(overtaken) = self
            .connections
            .get(id)?
            .entering
            .filter(|&entering| Some(entering) != known)
        {
            self.remove_visitor(overtaken, None);
        }
        if let Some(visitor) = known {
            if let Some(before) =
                self.visitors
                    .resume(&mut self.connections, (visitor, id), seen)?
            {
                self.remove_visitor(before, None);
            }
            self.tell_presence(visitor);
            self.show(visitor);
            return Ok(());
        }
        let visitor = self.visitors.add(
            &mut self.connections,
            id,
            ticket,
            self.limits.max_per_address,
        )?;
        let placed = match wish {
            Destination::Room { id, watch: true } => self.follow_link(id, visitor, Intent::Watch),
            Destination::Room { id, .. } => self.follow_link(id, visitor, Intent::Play),
            Destination::Visit { id } => self.follow_link(id, visitor, Intent::Look),
            Destination::Play(order) => self.take_order(visitor, order),
            stored @ (Destination::Load { .. } | Destination::Replay { .. }) => {
                self.open_alone(visitor, stored)
            }
        };
        placed.inspect_err(|_| self.remove_visitor(visitor, None))
    }

    fn disconnect(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.remove(id) else {
            return;
        };
        for visitor in [connection.entering, connection.visitor]
            .into_iter()
            .flatten()
        {
            self.visitors.go_away(visitor, self.now);
            self.tell_presence(visitor);
        }
    }

    fn play_next_line(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get(id).filter(|visitor| visitor.is_placed()) else {
            return;
        };
        let Some(line) = visitor.mailbox.next_line() else {
            return;
        };
        let (place, most) = (visitor.place.clone(), self.limits.max_lines);
        if visitor.mailbox.lines_taken() > most
            && self.directory.room_at(&place).is_some_and(is_for_one)
        {
            let cause = format!("A sitting has at most {most} lines here. Start another.");
            return self.remove_visitor(id, Some(cause.into()));
        }
        let command = match line.parse() {
            Ok(Command::Exit) => Ok(Command::Exit),
            _ if self.is_folder_gone => Err(FOLDER_GONE.into()),
            _ if self.writer.is_full() => Err(NO_DISK.into()),
            command => self
                .slow_work
                .check(&visitor.payer(), self.now)
                .and(command),
        };
        self.directory.line(&place, id, command);
    }

    // Finding each wish its place.

    fn follow_link(
        &mut self,
        id: RoomId,
        visitor: VisitorId,
        intent: Intent,
    ) -> Result<(), Refusal> {
        if !self
            .directory
            .follow_link(&id, visitor, self.visitors.name_of(visitor), intent)
        {
            let payer = Some(Payer::Address(self.check_opening(visitor)?));
            let (lane, task) = (Lane::Solo, Task::Recall(visitor, id));
            self.hand_out(Job { lane, payer, task });
        }
        Ok(())
    }

    fn take_order(&mut self, visitor: VisitorId, order: MatchRequest) -> Result<(), Refusal> {
        if !checked_request::is_for_people(&order, self.directory.cabinet(&order.game)?)? {
            return self.open_alone(visitor, Destination::Play(order));
        }
        let payer = Some(Payer::Address(self.check_opening(visitor)?));
        self.visitors
            .name_of(visitor)
            .ok_or("Sign in with a name first.")?;
        let (lane, task) = (Lane::Starts, Task::Check(visitor, order.into()));
        self.hand_out(Job { lane, payer, task });
        Ok(())
    }

    fn open_alone(&mut self, visitor: VisitorId, wish: Destination) -> Result<(), Refusal> {
        let (address, name) = (self.check_opening(visitor)?, self.visitors.name_of(visitor));
        // A load reads the database, which has to have every move.
        if matches!(
            wish,
            Destination::Load { .. } | Destination::Play(MatchRequest { daily: true, .. })
        ) && self.writer.is_behind()
        {
            return Err(NO_DISK.into());
        }
        // What the player has left behind is stored, and mustn't pile up.
        let away = name.iter().flat_map(|name| self.visitors.away_as(name));
        let left = away.filter(|(_, place)| self.directory.room_at(place).is_some_and(is_for_one));
        for left in left.map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove_visitor(left, None);
        }
        self.directory.open_alone(wish, visitor, name, address)
    }

    fn open_for_people(
        &mut self,
        visitor: VisitorId,
        options: CheckedRequest,
    ) -> Result<(), Refusal> {
        let name = self
            .visitors
            .name_of(visitor)
            .ok_or("The place has gone.")?;
        if options.order.tournament.is_some() {
            let most = self.limits.max_tournaments;
            if self.directory.tournaments_of(&name) >= most {
                return Err(format!(
                    "A player may have {most} tournaments open. Finish or cancel one."
                )
                .into());
            }
            return self.directory.open_tournament(options.order, visitor, name);
        }
        let has_kept_seat = |&(away, place): &(VisitorId, &Place)| {
            self.directory
                .room_at(place)
                .is_some_and(|room| room.has_kept_seat(away, &options))
        };
        let kept = self.visitors.away_as(&name).find(has_kept_seat);
        match kept.and_then(|(_, place)| place.room.clone()) {
            Some(room) => self.follow_link(room, visitor, Intent::Play),
            None => self.directory.seek(
                Member::new(Player::person(name), Some(visitor)),
                Arc::new(options),
            ),
        }
    }

    /// Gives the address of a visitor who may open something new.
    fn check_opening(&mut self, visitor: VisitorId) -> Result<IpAddr, Refusal> {
        let address = self
            .visitors
            .get(visitor)
            .ok_or("The place has gone.")?
            .address;
        if self.is_folder_gone {
            return Err(FOLDER_GONE.into());
        }
        let most = self.limits.max_rooms;
        if self.directory.len() >= most {
            return Err(format!("The server is full: it has its {most} rooms.").into());
        }
        self.slow_work
            .check(&Payer::Address(address), self.now)
            .map(|()| address)
    }

    // From rooms and tournaments.

    fn apply(&mut self, source: &RoomId, effect: Effect) {
        let visitors = &mut self.visitors;
        match effect {
            Effect::Admit(id) => self.admit(id, source),
            Effect::Notify(id, notices) => visitors.with(id, |to| to.mailbox.notify(notices)),
            Effect::Invite(id) => visitors.with(id, |to| to.invite_to(source)),
            Effect::Standings(id, rows) => visitors.with(id, |to| to.mailbox.set_standings(rows)),
            Effect::Answer(id, reply) => visitors.with(id, |to| to.mailbox.answer(reply)),
            Effect::Dismiss(id) => visitors.with(id, |visitor| visitor.is_leaving = true),
            Effect::Show(id, frame, back) => {
                for gone in visitors.deliver(&mut self.connections, id, *frame, back.as_ref()) {
                    self.remove_visitor(gone, None);
                }
                self.ready.push_back(id);
            }
            Effect::Sheet(id, sheet, you) => {
                if let Some(to) = visitors.connection_of(id)
                    && self.connections.get(to).is_ok_and(|open| open.wants_sheets)
                {
                    self.connections.send(to, &Response::Sheet { sheet, you });
                }
            }
            Effect::TellRating(id) => match visitors.name_of(id) {
                Some(name) => self.hand_out(Job::unpaid(Lane::Solo, Task::Rating(id, name))),
                None => self.tell_rating(id, None),
            },
            Effect::Evict(id, cause) => self.remove_visitor(id, Some(cause)),
            Effect::Work(job) => self.hand_out(job),
            Effect::WorkFor(id, lane, task) => {
                let payer = visitors.get(id).map(|visitor| visitor.payer());
                self.hand_out(Job { lane, payer, task });
            }
            Effect::Store(mut writes, ids) => {
                writes
                    .iter_mut()
                    .for_each(|write| self.directory.complete(source, write));
                writes.extend(ids.into_iter().filter_map(|id| visitors.get(id)?.store()));
                self.writer.write(writes, Some(source.clone()));
            }
            Effect::Write(mut write) => {
                self.directory.complete(source, &mut write);
                self.writer.write([write], None);
            }
            Effect::StorePlace(id) => self
                .writer
                .write(visitors.get(id).and_then(Visitor::store), None),
            Effect::Log(text) => self.outputs.push(Output::Log(text)),
            Effect::Seek(member, options) => {
                if let (Some(id), Err(refusal)) =
                    (member.visitor, self.directory.seek(member, options))
                {
                    self.remove_visitor(id, Some(refusal));
                }
            }
            Effect::PlayAlone(id, order) => {
                if let Err(refusal) = self.open_alone(id, Destination::Play(order)) {
                    self.remove_visitor(id, Some(refusal));
                }
            }
            Effect::Pass(message) => self.directory.pass(source, message),
        }
    }

    fn admit(&mut self, id: VisitorId, to: &RoomId) {
        let mut place = self
            .visitors
            .get(id)
            .map(|visitor| visitor.place.clone())
            .unwrap_or_default();
        // Outside a tournament, what is stored leads to the room that the visitor has left.
        let has_moved = place.room.is_some() && place.tournament.is_none();
        if self.directory.is_tournament(to) {
            (place.tournament, place.room) = (Some(to.clone()), None);
        } else {
            place.room = Some(to.clone());
        }
        // It may have gone while it was on its way.
        match self.visitors.presence(id) {
            Presence::Here => {}
            presence => self.directory.set_presence(&place, id, presence),
        }
        if let Some(visitor) = self.visitors.get(id) {
            visitor.place = place;
            if has_moved {
                self.writer.write(visitor.forget(), None);
            }
            self.ready.push_back(id);
        }
    }

    // From jobs.

    fn take_back(&mut self, done: Done) {
        self.jobs_under_way -= 1;
        self.slow_work.charge(&done, self.now);
        self.outputs.extend(done.log.into_iter().map(Output::Log));
        match done.outcome {
            Outcome::Postponed(task) => {
                let (lane, payer) = (Lane::Searches, done.payer);
                self.slow_work.queue_search(Job { lane, payer, task });
            }
            Outcome::Checked(visitor, options) => {
                if let Err(refusal) =
                    options.and_then(|options| self.open_for_people(visitor, *options))
                {
                    self.remove_visitor(visitor, Some(refusal));
                }
            }
            Outcome::Refereed(room, refereed) => self
                .directory
                .tell_room(&room, room::Input::Refereed(refereed)),
            Outcome::Recalled(visitor, Ok(tournament)) => {
                self.directory
                    .recall(*tournament, visitor, self.visitors.name_of(visitor))
            }
            Outcome::Recalled(visitor, Err(refusal)) => self.remove_visitor(visitor, Some(refusal)),
            Outcome::Rated(visitor, rating) => self.tell_rating(visitor, rating),
            Outcome::Listed(connection, list) => self.connections.send_list(connection, &list),
            Outcome::Committed(Ok(committed)) => {
                if !committed.files.is_empty() {
                    self.hand_out(Job::unpaid(Lane::Solo, Task::Files(committed.files)));
                }
                let receipts = self.writer.committed(Ok(committed.stored), self.now);
                self.directory.pass_on(receipts);
            }
            Outcome::Committed(Err(writes)) => {
                let receipts = self.writer.committed(Err(writes), self.now);
                self.directory.pass_on(receipts);
            }
            Outcome::Nothing => {}
            Outcome::Paid(admissions, ratings) => {
                let (receipts, sign_ins) = self.writer.paid(admissions, ratings, self.now);
                self.directory.pass_on(receipts);
                for (connection, answer) in sign_ins {
                    self.connections.welcome(connection, answer);
                }
            }
        }
    }

    fn search(&mut self, search: Job, leave: Result<(), Refusal>) {
        match (leave, &search.task) {
            (Err(refusal), &Task::Check(visitor, _)) => self.remove_visitor(visitor, Some(refusal)),
            (Err(refusal), Task::Open(room, _)) => {
                self.directory
                    .tell_room(room, room::Input::Refereed(Refereed::Lost(refusal)));
            }
            _ => self.hand_out(search),
        }
    }

    fn tell_rating(&mut self, id: VisitorId, rating: Option<i64>) {
        let Some(visitor) = self.visitors.get(id) else {
            return;
        };
        visitor.rating = rating.unwrap_or(visitor.rating);
        visitor.mailbox.notify([Notice::rating(visitor.rating)]);
        visitor.mailbox.answer(Ok(()));
        if let Some(room) = &visitor.place.room {
            self.directory
                .tell_room(room, room::Input::Rated(id, visitor.rating));
        }
        self.show(id);
    }

    fn hand_out(&mut self, job: Job) {
        self.jobs_under_way += 1;
        self.outputs.push(Output::Work(job));
    }

    // Time, and visitors who come and go.

    fn tick(&mut self) {
        let (longest, now) = (self.limits.longest_absence(), self.now);
        let has_expired = |&(id, visitor, since): &(VisitorId, &Visitor, Instant)| {
            let is_at_stake = || match self.directory.room_at(&visitor.place) {
                Some(room) => room.needs(id),
                None => visitor.place.tournament.is_some() && visitor.name.is_some(),
            };
            now >= since + longest || now >= since + BRIEF_STAY && !is_at_stake()
        };
        let expired: Vec<VisitorId> = self
            .visitors
            .away()
            .filter(has_expired)
            .map(|(id, ..)| id)
            .collect();
        for visitor in expired {
            self.remove_visitor(visitor, None);
        }
        self.slow_work.tick(now);
        self.directory.tick_rooms();
        // The rooms that have closed now free their players for the next round.
        self.work_off();
        self.directory.tick_tournaments();
    }

    fn show(&mut self, id: VisitorId) {
        self.visitors
            .with(id, |visitor| self.directory.show(&visitor.place, id));
    }

    fn tell_presence(&mut self, id: VisitorId) {
        let presence = self.visitors.presence(id);
        self.visitors.with(id, |visitor| {
            self.directory.set_presence(&visitor.place, id, presence)
        });
    }

    /// Gives the visitor's place up, which forfeits a match against a person.
    fn remove_visitor(&mut self, id: VisitorId, cause: Option<Refusal>) {
        if let Some(mut visitor) = self
            .visitors
            .remove(&mut self.connections, id, cause.as_ref())
        {
            self.writer.write(visitor.forget(), None);
            self.directory
                .set_presence(&visitor.place, id, Presence::Left);
        }
    }
}

fn is_for_one(room: &Room) -> bool {
    room.purpose().is_for_one()
}
