//! All that the server decides, as a state machine.
//!
//! An [`Input`] goes in, and [`Output`]s come out. The hub has no sockets, threads or clock of its
//! own, and does no slow work: bots, searches and the disk are [`Job`]s for a [`Worker`]. So a test
//! can play whole tournaments through it, in any order of events.
//!
//! A *connection* comes and goes. A *visitor* is one client's place, which outlives its connections.
//! It is in a *room*, or in a *tournament's* hall. Those two own their state, and answer each input
//! with effects. The hub only routes.

mod bracket;
mod connections;
mod effect;
mod ids;
mod job;
mod mailbox;
mod options;
mod restart;
mod room;
mod slow_work;
mod standings;
mod tournament;
mod visitors;
mod worker;
mod writer;

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::host::Presence;
use arcade_game::engine::{Cabinet, Notice};
use arcade_game::{Player, Refusal, Rng};
use arcade_store::hosting::{Storage, Write};
use arcade_store::{Name, Store};

use crate::limits::Limits;
use crate::wire::{Order, Request, Wish};
use connections::Connections;
use effect::{Effect, Member};
pub use ids::ConnectionId;
use ids::{RoomId, VisitorId, fresh_key, fresh_room_id};
pub use job::{Done, Job, Lane, Outcome, Task};
use job::{Hosted, Listing, Payer};
use options::Options;
use room::{Alone, Room};
pub use slow_work::SEARCHES;
use slow_work::SlowWork;
use tournament::Tournament;
use visitors::Visitors;
pub use worker::Worker;
use writer::{Receipt, Writer};

/// How long a place is kept where nothing is at stake.
const BRIEF_STAY: Duration = Duration::from_secs(60);
const NO_DISK: &str = "The server can't write to its disk, so that has to wait.";

/// Something that has happened.
pub enum Input {
    /// A client has connected from an address. Links for it start with the URL.
    Connected(ConnectionId, IpAddr, String),
    Message(ConnectionId, String),
    Disconnected(ConnectionId),
    Done(Done),
    /// Time has passed. Send one every [`Hub::TICK`].
    Tick,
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
    cabinets: Vec<Cabinet>,
    limits: Limits,
    rng: Rng,
    now: Instant,
    connections: Connections,
    visitors: Visitors,
    rooms: BTreeMap<RoomId, Box<Room>>,
    /// The rooms in which someone waits for a stranger, oldest first.
    waiting: Vec<RoomId>,
    tournaments: BTreeMap<RoomId, Tournament>,
    writer: Writer,
    slow_work: SlowWork,
    agenda: Agenda,
}

/// What is left to do.
#[derive(Default)]
struct Agenda {
    /// Each lot with the room or the tournament that it comes from.
    effects: VecDeque<(RoomId, Vec<Effect>)>,
    /// Visitors who may have a line to play.
    ready: VecDeque<VisitorId>,
    outputs: Vec<Output>,
    jobs_under_way: usize,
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
        let connections = Connections::new(store.server_id()?, longest);
        let storage = Storage::new(store.clone());
        let restored =
            restart::restore(&storage, &cabinets, &mut rng, limits.longest_absence(), now)?;
        let mut writer = Writer::new();
        writer.write(restored.writes, None);
        Ok(Self {
            slow_work: SlowWork::new(limits.max_work),
            agenda: Agenda {
                outputs: restored.log.into_iter().map(Output::Log).collect(),
                ..Agenda::default()
            },
            visitors: restored.visitors,
            rooms: restored.rooms,
            waiting: Vec::new(),
            tournaments: restored.tournaments,
            cabinets,
            limits,
            rng,
            now,
            connections,
            writer,
        })
    }

    /// The key that signs in as anyone, until the server stops.
    pub fn owner_key(&self) -> &str {
        self.connections.owner_key()
    }

    /// Whether no job is under way or waited for.
    pub fn is_idle(&self) -> bool {
        self.agenda.jobs_under_way == 0 && self.writer.is_idle()
    }

    /// How many visitors, rooms and tournaments it holds.
    pub fn population(&self) -> usize {
        self.visitors.len() + self.rooms.len() + self.tournaments.len()
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Output> {
        self.now = self.now.max(now);
        match input {
            Input::Done(done) => self.take_back(done),
            Input::Disconnected(connection) => self.disconnect(connection),
            _ if self.agenda.is_stopping => {}
            Input::Connected(connection, address, url) => {
                self.connections.open(connection, address, url)
            }
            Input::Message(connection, text) => {
                if let Err(refusal) = self.receive(connection, &text) {
                    self.connections.refuse(connection, &refusal);
                }
            }
            Input::Tick => self.tick(),
            Input::Stop => self.stop(),
        }
        self.work_off_agenda();
        let mail = self.connections.take_mail().map(|(id, text)| match text {
            Some(text) => Output::Send(id, text),
            None => Output::Close(id),
        });
        mail.chain(self.agenda.outputs.drain(..)).collect()
    }

    fn work_off_agenda(&mut self) {
        loop {
            if let Some((source, effects)) = self.agenda.effects.pop_front() {
                for effect in effects {
                    self.apply(&source, effect);
                }
            } else if let Some(visitor) = self.agenda.ready.pop_front() {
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
                self.pass_on(receipts);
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
                    self.agenda.ready.push_back(visitor);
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
        }
        Ok(())
    }

    fn list(&mut self, id: ConnectionId, listing: Listing) -> Result<(), Refusal> {
        let name = self.connections.ask_for_list(id)?;
        self.hand_out(Job::unpaid(Lane::Solo, Task::List(id, name, listing)));
        Ok(())
    }

    /// The connection's present place is given up only with the first frame of the new one.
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
            self.set_presence(visitor, Presence::Here);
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
            Wish::Room { id, watch } => self.follow_link(visitor, &id, watch),
            Wish::Play(order) => self.take_order(visitor, order),
            load @ Wish::Load { .. } => self.open_alone(visitor, load),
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
            self.set_presence(visitor, Presence::Away(self.now));
        }
    }

    fn play_next_line(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get(id).filter(|visitor| visitor.is_placed()) else {
            return;
        };
        let Some(line) = visitor.mailbox.next_line() else {
            return;
        };
        let (room, tournament) = (visitor.room.clone(), visitor.tournament.clone());
        let is_alone = room
            .as_ref()
            .and_then(|room| self.rooms.get(room))
            .is_some_and(|room| room.is_for_one());
        let most = self.limits.max_lines;
        if is_alone && visitor.mailbox.lines_taken() > most {
            let cause = format!("A sitting has at most {most} lines here. Start another.");
            return self.remove_visitor(id, Some(cause.into()));
        }
        let command = match line.parse() {
            Ok(arcade_game::engine::Command::Exit) => line.parse(),
            _ if self.writer.is_full() => Err(NO_DISK.into()),
            command => self
                .slow_work
                .check(Payer::Visitor(id), self.now)
                .and(command),
        };
        match (room, tournament) {
            (Some(room), _) => self.tell_room(&room, room::Input::Line(id, command)),
            (None, Some(tournament)) => {
                self.tell_tournament(&tournament, tournament::Input::Line(id, command))
            }
            (None, None) => {}
        }
    }

    // Finding each wish its place.

    fn follow_link(&mut self, visitor: VisitorId, id: &RoomId, watch: bool) -> Result<(), Refusal> {
        let name = if watch { None } else { self.name_of(visitor) };
        let room = self.rooms.get(id).filter(|room| !room.is_for_one());
        let id = room
            .and_then(|room| room.arranged_by())
            .unwrap_or(id)
            .clone();
        if self.tournaments.contains_key(&id) {
            self.tell_tournament(&id, tournament::Input::Enter(visitor, name));
        } else if room.is_some() {
            self.tell_room(&id, room::Input::Enter(visitor, name));
        } else {
            return Err("There is no such room. A room closes when its players leave.".into());
        }
        Ok(())
    }

    fn take_order(&mut self, visitor: VisitorId, order: Order) -> Result<(), Refusal> {
        if !options::is_for_people(&order, Cabinet::find(&self.cabinets, &order.game)?)? {
            return self.open_alone(visitor, Wish::Play(order));
        }
        let payer = Some(Payer::Address(self.check_opening(visitor)?));
        self.name_of(visitor).ok_or("Sign in with a name first.")?;
        let (lane, task) = (Lane::Starts, Task::Check(visitor, order));
        self.hand_out(Job { lane, payer, task });
        Ok(())
    }

    fn open_alone(&mut self, visitor: VisitorId, wish: Wish) -> Result<(), Refusal> {
        let (address, name) = (self.check_opening(visitor)?, self.name_of(visitor));
        // A load reads the database, which has to have every move.
        if matches!(wish, Wish::Load { .. }) && self.writer.is_behind() {
            return Err(NO_DISK.into());
        }
        let alone = Alone::new(wish, name.clone(), &self.cabinets)?;
        // What the player has left behind is stored, and mustn't pile up.
        for left in self.away_as(name.as_ref(), |room, _| room.is_for_one()) {
            self.remove_visitor(left.0, None);
        }
        let (id, rng) = (fresh_room_id(&mut self.rng), self.fresh_rng());
        self.add_room(id.clone(), Room::alone(id, visitor, address, alone, rng));
        Ok(())
    }

    fn open_for_people(&mut self, visitor: VisitorId, options: Options) -> Result<(), Refusal> {
        let name = self.name_of(visitor).ok_or("The place has gone.")?;
        let Some(format) = options.order.tournament else {
            let kept = self.away_as(Some(&name), |room, away| room.has_kept_seat(away, &options));
            match kept.first() {
                Some((_, room)) => self.tell_room(room, room::Input::Enter(visitor, Some(name))),
                None => self.seek(
                    Member::new(Player::person(name), Some(visitor)),
                    Arc::new(options),
                )?,
            }
            return Ok(());
        };
        let most = self.limits.max_tournaments;
        if self
            .tournaments
            .values()
            .filter(|open| open.is_open_for(&name))
            .count()
            >= most
        {
            return Err(format!("A player may have {most} tournaments open.").into());
        }
        let what = (
            Cabinet::find(&self.cabinets, &options.order.game)?,
            options,
            format,
        );
        let (rng, patience) = (self.fresh_rng(), self.limits.longest_absence());
        let tournament = Tournament::new(what, &name, rng, patience, self.now)?;
        let id = tournament.id().clone();
        self.tournaments.insert(id.clone(), tournament);
        self.tell_tournament(&id, tournament::Input::Enter(visitor, Some(name)));
        Ok(())
    }

    /// Joins a stranger who waits with the same options, or else opens a room.
    fn seek(&mut self, mut member: Member, options: Arc<Options>) -> Result<(), Refusal> {
        let away_since = member
            .visitor
            .and_then(|visitor| self.visitors.away_since(visitor));
        member.presence = away_since.map_or(Presence::Here, Presence::Away);
        let suits = |id: &RoomId| {
            self.rooms
                .get(id)
                .is_some_and(|room| room.awaits(&member, &options))
        };
        if let Some(index) = self.waiting.iter().position(suits) {
            let room = self.waiting.remove(index);
            self.tell_room(&room, room::Input::Join(member));
            return Ok(());
        }
        let info = Cabinet::find(&self.cabinets, &options.order.game)?.info();
        let (id, rng) = (fresh_room_id(&mut self.rng), self.fresh_rng());
        if !options.is_for_friends() {
            self.waiting.push(id.clone());
        }
        self.add_room(
            id.clone(),
            Room::waiting(id, options, info, member, rng, self.now),
        );
        Ok(())
    }

    /// Gives the address of a visitor who may open something new.
    fn check_opening(&mut self, visitor: VisitorId) -> Result<IpAddr, Refusal> {
        let address = self
            .visitors
            .get(visitor)
            .ok_or("The place has gone.")?
            .address;
        let most = self.limits.max_rooms;
        if self.rooms.len() + self.tournaments.len() >= most {
            return Err(format!("The server is full: it has its {most} rooms.").into());
        }
        self.slow_work
            .check(Payer::Address(address), self.now)
            .map(|()| address)
    }

    /// The places of this player that are away, in the rooms that are `wanted`.
    fn away_as(
        &self,
        name: Option<&Name>,
        wanted: impl Fn(&Room, VisitorId) -> bool,
    ) -> Vec<(VisitorId, RoomId)> {
        let own = self
            .visitors
            .away()
            .filter(|(_, visitor, _)| name.is_some() && visitor.name.as_ref() == name);
        let in_rooms = own.filter_map(|(id, visitor, _)| Some((id, visitor.room.clone()?)));
        in_rooms
            .filter(|(id, room)| self.rooms.get(room).is_some_and(|room| wanted(room, *id)))
            .collect()
    }

    // From rooms and tournaments.

    fn apply(&mut self, source: &RoomId, effect: Effect) {
        match effect {
            Effect::Admit(id) => self.admit(id, source),
            Effect::Notify(id, notices) => self
                .visitors
                .with(id, |visitor| visitor.mailbox.notify(notices)),
            Effect::Invite(id) => self.visitors.with(id, |visitor| visitor.invite_to(source)),
            Effect::Standings(id, notice) => self
                .visitors
                .with(id, |visitor| visitor.mailbox.set_standings(notice)),
            Effect::Answer(id, reply) => self
                .visitors
                .with(id, |visitor| visitor.mailbox.answer(reply)),
            Effect::Dismiss(id) => self.visitors.with(id, |visitor| visitor.is_leaving = true),
            Effect::Show(id, frame, back) => {
                for gone in self
                    .visitors
                    .deliver(&mut self.connections, id, *frame, &back)
                {
                    self.remove_visitor(gone, None);
                }
                self.agenda.ready.push_back(id);
            }
            Effect::TellRating(id) => match self.name_of(id) {
                Some(name) => self.hand_out(Job::unpaid(Lane::Solo, Task::Rating(id, name))),
                None => self.tell_rating(id, None),
            },
            Effect::Evict(id, cause) => self.remove_visitor(id, Some(cause)),
            Effect::Work(job) => self.hand_out(job),
            Effect::Store(mut writes, visitors) => {
                writes
                    .iter_mut()
                    .for_each(|write| self.add_tournament(source, write));
                writes.extend(
                    visitors
                        .into_iter()
                        .filter_map(|id| self.visitors.get(id)?.store()),
                );
                self.writer.write(writes, Some(source.clone()));
            }
            Effect::Write(mut write) => {
                self.add_tournament(source, &mut write);
                self.writer.write([write], None);
            }
            Effect::Log(text) => self.agenda.outputs.push(Output::Log(text)),
            Effect::Close => {
                self.tell_arranger(source, tournament::Input::RoomClosed(source.clone()));
                self.waiting.retain(|waiting| waiting != source);
                self.rooms.remove(source);
                self.tournaments.remove(source);
            }
            Effect::Opened(id) => {
                self.tell_rooms(
                    |other, room| other != source && room.match_id() == Some(&id),
                    || room::Input::Autosave,
                );
            }
            Effect::Ended(score) => {
                self.tell_arranger(source, tournament::Input::Ended(source.clone(), score))
            }
            Effect::Seek(member, options) => {
                if let (Some(visitor), Err(refusal)) = (member.visitor, self.seek(member, options))
                {
                    self.remove_visitor(visitor, Some(refusal));
                }
            }
            Effect::PlayAlone(visitor, order) => {
                if let Err(refusal) = self.open_alone(visitor, Wish::Play(order)) {
                    self.remove_visitor(visitor, Some(refusal));
                }
            }
            Effect::Arrange(id, options, members) => {
                let rng = self.fresh_rng();
                self.add_room(
                    id.clone(),
                    Room::arranged(id, options, source.clone(), members, rng),
                );
            }
            Effect::Seat(visitor, room) => {
                let name = self.name_of(visitor);
                self.tell_room(&room, room::Input::Enter(visitor, name));
            }
            Effect::Refresh(visitor, room) => self.tell_room(&room, room::Input::Show(visitor)),
            Effect::Wake(room) => self.tell_room(&room, room::Input::Wake),
        }
    }

    fn admit(&mut self, id: VisitorId, to: &RoomId) {
        let Some(visitor) = self.visitors.get(id) else {
            // It has left while it was on its way.
            self.tell_room(to, room::Input::Presence(id, Presence::Left));
            return self.tell_tournament(to, tournament::Input::Presence(id, Presence::Left));
        };
        if self.tournaments.contains_key(to) {
            (visitor.tournament, visitor.room) = (Some(to.clone()), None);
        } else if visitor.room.replace(to.clone()).is_some() && visitor.tournament.is_none() {
            self.writer.write(visitor.forget(), None);
        }
        self.agenda.ready.push_back(id);
        if let Some(since) = self.visitors.away_since(id) {
            self.set_presence(id, Presence::Away(since));
        }
    }

    /// A result is stored with what its tournament needs to count it again.
    fn add_tournament(&self, room: &RoomId, write: &mut Write) {
        let by = self.rooms.get(room).and_then(|room| room.arranged_by());
        match (by.and_then(|by| self.tournaments.get(by)), write) {
            (Some(tournament), Write::Match(change, part)) => {
                *part = change
                    .end
                    .as_ref()
                    .and_then(|end| tournament.part_of_result(room, Some(&end.carried)));
            }
            (Some(tournament), Write::Void(result)) => {
                result.tournament = tournament.part_of_result(room, None)
            }
            _ => {}
        }
    }

    // From jobs.

    fn take_back(&mut self, done: Done) {
        self.agenda.jobs_under_way -= 1;
        self.slow_work.charge(&done, self.now);
        self.agenda
            .outputs
            .extend(done.log.into_iter().map(Output::Log));
        match done.outcome {
            Outcome::Postponed(task) => {
                let (lane, payer) = (Lane::Searches, done.payer);
                self.slow_work.queue_search(Job { lane, payer, task });
            }
            Outcome::Checked(visitor, options) => {
                if let Err(refusal) =
                    options.and_then(|options| self.open_for_people(visitor, options))
                {
                    self.remove_visitor(visitor, Some(refusal));
                }
            }
            Outcome::Hosted(room, hosted) => self.tell_room(&room, room::Input::Hosted(hosted)),
            Outcome::Rated(visitor, rating) => self.tell_rating(visitor, rating),
            Outcome::Listed(connection, list) => self.connections.send_list(connection, &list),
            Outcome::Committed(stored) => {
                let receipts = self.writer.committed(stored, self.now);
                self.pass_on(receipts);
            }
            Outcome::Paid(admissions, ratings) => {
                let (receipts, sign_ins) = self.writer.paid(admissions, ratings, self.now);
                self.pass_on(receipts);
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
                self.tell_room(room, room::Input::Hosted(Hosted::Lost(refusal)))
            }
            _ => self.hand_out(search),
        }
    }

    fn pass_on(&mut self, receipts: Vec<(RoomId, Receipt)>) {
        for (id, receipt) in receipts {
            if self.tournaments.contains_key(&id) {
                self.tell_tournament(&id, tournament::Input::Stored(receipt));
            } else {
                self.tell_room(&id, room::Input::Stored(receipt));
            }
        }
    }

    fn tell_rating(&mut self, id: VisitorId, rating: Option<i64>) {
        let Some(visitor) = self.visitors.get(id) else {
            return;
        };
        visitor.rating = rating.unwrap_or(visitor.rating);
        visitor.mailbox.notify([Notice::rating(visitor.rating)]);
        visitor.mailbox.answer(Ok(()));
        if let (Some(room), rating) = (visitor.room.clone(), visitor.rating) {
            self.tell_room(&room, room::Input::Rated(id, rating));
        }
        self.show(id);
    }

    // Time.

    fn tick(&mut self) {
        let (longest, now) = (self.limits.longest_absence(), self.now);
        let has_expired = |(id, visitor, since): &(VisitorId, &visitors::Visitor, Instant)| {
            let is_at_stake = || match visitor.room.as_ref().and_then(|room| self.rooms.get(room)) {
                Some(room) => room.needs(*id),
                None => visitor.tournament.is_some() && visitor.name.is_some(),
            };
            now >= *since + longest || now >= *since + BRIEF_STAY && !is_at_stake()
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
        self.tell_rooms(|_, _| true, || room::Input::Tick);
        self.work_off_agenda();
        for id in self.tournaments.keys().cloned().collect::<Vec<_>>() {
            self.tell_tournament(&id, tournament::Input::Tick);
        }
    }

    fn stop(&mut self) {
        self.agenda.is_stopping = true;
        self.writer.hurry(self.now);
        self.tell_rooms(
            |_, room| room.is_for_one() && room.is_awake(),
            || room::Input::Autosave,
        );
    }

    // To rooms, tournaments and visitors.

    fn tell_room(&mut self, id: &RoomId, input: room::Input) {
        if let Some(room) = self.rooms.get_mut(id) {
            self.agenda
                .effects
                .push_back((id.clone(), room.handle(input, self.now)));
        }
    }

    fn tell_rooms(
        &mut self,
        wanted: impl Fn(&RoomId, &Room) -> bool,
        input: impl Fn() -> room::Input,
    ) {
        for (id, room) in self.rooms.iter_mut().filter(|(id, room)| wanted(id, room)) {
            let effects = room.handle(input(), self.now);
            if !effects.is_empty() {
                self.agenda.effects.push_back((id.clone(), effects));
            }
        }
    }

    fn tell_tournament(&mut self, id: &RoomId, input: tournament::Input) {
        if let Some(tournament) = self.tournaments.get_mut(id) {
            self.agenda
                .effects
                .push_back((id.clone(), tournament.handle(input, self.now)));
        }
    }

    fn tell_arranger(&mut self, room: &RoomId, input: tournament::Input) {
        if let Some(by) = self
            .rooms
            .get(room)
            .and_then(|room| room.arranged_by())
            .cloned()
        {
            self.tell_tournament(&by, input);
        }
    }

    fn add_room(&mut self, id: RoomId, (room, effects): (Room, Vec<Effect>)) {
        self.rooms.insert(id.clone(), Box::new(room));
        self.agenda.effects.push_back((id, effects));
    }

    /// Sends the visitor the present state of their place.
    fn show(&mut self, id: VisitorId) {
        match self
            .visitors
            .get(id)
            .map(|visitor| (visitor.tournament.clone(), visitor.room.clone()))
        {
            Some((Some(tournament), _)) => {
                self.tell_tournament(&tournament, tournament::Input::Show(id))
            }
            Some((None, Some(room))) => self.tell_room(&room, room::Input::Show(id)),
            _ => {}
        }
    }

    fn set_presence(&mut self, id: VisitorId, presence: Presence) {
        if let Some(place) = self
            .visitors
            .get(id)
            .map(|visitor| (visitor.room.clone(), visitor.tournament.clone()))
        {
            self.tell_presence(id, place, presence);
        }
    }

    fn tell_presence(
        &mut self,
        id: VisitorId,
        (room, tournament): (Option<RoomId>, Option<RoomId>),
        presence: Presence,
    ) {
        if let Some(tournament) = tournament {
            self.tell_tournament(&tournament, tournament::Input::Presence(id, presence));
        }
        if let Some(room) = room {
            self.tell_room(&room, room::Input::Presence(id, presence));
        }
    }

    /// Gives the visitor's place up, which forfeits a match against a person.
    fn remove_visitor(&mut self, id: VisitorId, cause: Option<Refusal>) {
        if let Some(mut visitor) = self
            .visitors
            .remove(&mut self.connections, id, cause.as_ref())
        {
            self.writer.write(visitor.forget(), None);
            self.tell_presence(id, (visitor.room, visitor.tournament), Presence::Left);
        }
    }

    fn name_of(&mut self, visitor: VisitorId) -> Option<Name> {
        self.visitors.get(visitor)?.name.clone()
    }

    fn hand_out(&mut self, job: Job) {
        self.agenda.jobs_under_way += 1;
        self.agenda.outputs.push(Output::Work(job));
    }

    fn fresh_rng(&mut self) -> Rng {
        Rng::keyed(fresh_key(&mut self.rng))
    }
}
