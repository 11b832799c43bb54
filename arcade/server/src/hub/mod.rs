//! All that the server decides, as a state machine.
//!
//! An [`Input`] goes in, and [`Output`]s come out. The hub has no sockets, threads or clock of its
//! own, and does no slow work: bots, searches and the disk are [`Job`]s for a [`Worker`]. So a test
//! can play whole tournaments through it, in any order of events.
//!
//! A visitor is in a *room*, or in a tournament's *hall*. Those two own their state, and answer each
//! input with effects. This file only routes those effects, and what comes back from jobs.

mod checked_request;
mod clients;
mod deadlines;
mod directory;
mod effect;
mod floor;
mod hall;
mod ids;
mod jobs;
mod requests;
mod restart;
mod room;
mod uptime;
mod usher;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use arcade_game::engine::Cabinet;
use arcade_game::{Refusal, Rng};
use arcade_store::matches::Write;
use arcade_store::{Name, Store};

use crate::limits::Limits;
use crate::wire::{Destination, Response};
use clients::connections::Connections;
pub(crate) use clients::visitors::StoredPlace;
use clients::visitors::Visitor;
use deadlines::earliest;
use directory::Directory;
use effect::{Effect, FOLDER_GONE};
use floor::Floor;
pub use ids::ConnectionId;
use ids::{RoomId, VisitorId};
use jobs::job::Payer;
pub use jobs::job::{Done, Job, Lane, Outcome, Task, Unwritten};
use jobs::scheduler::Scheduler;
pub use jobs::worker::{Worker, guarded};
use jobs::writer::Writer;
pub(crate) use room::StoredRoom;
use uptime::Uptime;
use usher::Usher;

/// Something that has happened.
pub enum Input {
    /// A client has connected from an address. Links for it start with the URL.
    Connected(ConnectionId, IpAddr, String),
    /// A browser has brought the keys of these names, in its cookies.
    Keys(ConnectionId, Vec<(Name, String)>),
    Message(ConnectionId, String),
    /// A connection has fallen silent, or has spoken again.
    Stalled(ConnectionId, bool),
    Disconnected(ConnectionId),
    Done(Box<Done>),
    /// The time of [`Hub::next_tick`] has come.
    Tick,
    /// The data folder has been moved or deleted, or else is back.
    FolderGone(bool),
    /// The server is stopping. It may end once [`Hub::is_idle`].
    Stop,
    /// It is not stopping after all. What has come since was dropped.
    GoOn,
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
    floor: Floor,
    outputs: Vec<Output>,
    jobs_under_way: usize,
    /// When it next looks for long clocks that have run out.
    next_beat: Instant,
    is_stopping: bool,
}

impl Hub {
    /// A hub on a data folder, with the rooms and tournaments that were open there. It has at most
    /// so many `searches` run at once.
    ///
    /// `rng` is the source of every seed and link, so outside a test nobody must be able to guess it.
    pub fn new(
        cabinets: Vec<Cabinet>,
        store: &Store,
        limits: Limits,
        searches: usize,
        mut rng: Rng,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let longest = limits.max_message.saturating_mul(1024);
        let connections = Connections::new(store.server().id()?, longest);
        let uptime = Uptime::new(store.server().uptime(), now);
        let restored = restart::restore(store, &cabinets, &mut rng, uptime, now)?;
        let mut writer = Writer::new();
        writer.write(restored.writes, None);
        let floor = Floor {
            scheduler: Scheduler::new(searches, Duration::from_secs(limits.max_work.into())),
            limits,
            now,
            connections,
            visitors: restored.visitors,
            directory: Directory::new(
                cabinets,
                restored.rooms,
                restored.tournaments,
                rng,
                uptime,
                now,
            ),
            writer,
            ready: VecDeque::new(),
            is_folder_gone: false,
        };
        Ok(Self {
            floor,
            outputs: restored.log.into_iter().map(Output::Log).collect(),
            jobs_under_way: 0,
            next_beat: now + Uptime::BEAT,
            is_stopping: false,
        })
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Output> {
        let floor = &mut self.floor;
        floor.now = floor.now.max(now);
        floor.directory.set_time(floor.now);
        match input {
            Input::Done(done) => self.take_back(*done),
            Input::Disconnected(connection) => floor.disconnect(connection),
            Input::GoOn => self.is_stopping = false,
            _ if self.is_stopping => {}
            Input::Keys(connection, keys) => {
                if let Ok(connection) = floor.connections.get(connection) {
                    connection.keys = keys;
                }
            }
            Input::Connected(connection, address, url) => {
                floor.connections.open(connection, address, url);
                if floor.is_folder_gone {
                    floor.connections.warn(connection, FOLDER_GONE);
                }
            }
            Input::Message(connection, text) => {
                if let Err(refusal) = requests::receive(floor, connection, &text) {
                    floor.connections.refuse(connection, &refusal);
                }
            }
            Input::Stalled(connection, is_stalled) => {
                let open = floor.connections.get(connection);
                if let Ok(Some(visitor)) = open.map(|open| open.visitor) {
                    floor.visitors.set_stalled(visitor, is_stalled, floor.now);
                    floor.tell_presence(visitor);
                }
            }
            Input::Tick => {
                floor.expire_places();
                floor.directory.tick();
                if floor.now >= self.next_beat {
                    self.next_beat = floor.now + Uptime::BEAT;
                    let task = Task::FindOverdue(floor.directory.uptime());
                    floor.queue(Job::new(Lane::Quick, Payer::Server, task));
                }
            }
            Input::FolderGone(is_gone) => {
                floor.is_folder_gone = is_gone;
                floor.connections.warn_all(match is_gone {
                    true => FOLDER_GONE,
                    false => "The server has its data folder back, and play goes on.",
                });
            }
            Input::Stop => {
                self.is_stopping = true;
                floor
                    .writer
                    .write([Write::Uptime(floor.directory.uptime())], None);
                floor.writer.hurry(floor.now);
            }
        }
        self.work_off();
        let mail = self.floor.connections.take_mail();
        let mail = mail.map(|(id, text)| match text {
            Some(text) => Output::Send(id, text),
            None => Output::Close(id),
        });
        mail.chain(self.outputs.drain(..)).collect()
    }

    /// When it needs an [`Input::Tick`]. Any other input may bring that forward.
    pub fn next_tick(&self) -> Option<Instant> {
        earliest([
            Some(self.next_beat),
            self.floor.directory.next_tick(),
            self.floor.visitors.next_tick(),
            self.floor.scheduler.next_tick(),
            self.floor.writer.next_tick(),
        ])
    }

    /// How many of the moves that have been played the database doesn't have yet.
    pub fn unwritten_moves(&self) -> usize {
        self.floor.writer.unwritten_moves()
    }

    /// Whether no job is under way, and nobody waits for the disk.
    pub fn is_idle(&self) -> bool {
        self.jobs_under_way == 0 && self.floor.writer.is_idle()
    }

    /// Whether it is idle, and the database has all that it knows.
    pub fn is_stored(&self) -> bool {
        self.is_idle() && self.floor.writer.is_empty()
    }

    /// How many visitors, rooms and tournaments it holds.
    pub fn population(&self) -> usize {
        self.floor.visitors.len() + self.floor.directory.len()
    }

    fn work_off(&mut self) {
        loop {
            let floor = &mut self.floor;
            if let Some((source, effects)) = floor.directory.next_effects() {
                for effect in effects {
                    self.apply(&source, effect);
                }
            } else if let Some(visitor) = floor.ready.pop_front() {
                floor.play_next_line(visitor);
            } else if let Some(job) = floor.scheduler.next(floor.now) {
                self.hand_out(job);
            } else if let Some(job) = floor.writer.next(floor.now) {
                self.hand_out(job);
            } else {
                let receipts = floor.writer.turned_down();
                if receipts.is_empty() {
                    return;
                }
                floor.directory.pass_on(receipts);
            }
        }
    }

    fn hand_out(&mut self, job: Job) {
        self.jobs_under_way += 1;
        self.outputs.push(Output::Work(job));
    }

    /// Does what the room or hall `source` has asked for.
    fn apply(&mut self, source: &RoomId, effect: Effect) {
        let floor = &mut self.floor;
        let visitors = &mut floor.visitors;
        match effect {
            Effect::Admit(id) => floor.admit(id, source),
            Effect::Notify(id, notices) => visitors.with(id, |to| to.mailbox.notify(notices)),
            Effect::Invite(id) => visitors.with(id, |to| to.invite_to(source)),
            Effect::Standings(id, rows) => visitors.with(id, |to| to.mailbox.set_standings(rows)),
            Effect::Answer(id, reply) => visitors.with(id, |to| to.mailbox.answer(reply)),
            Effect::Dismiss(id) => visitors.with(id, |visitor| visitor.is_leaving = true),
            Effect::Show(id, frame, back) => {
                for gone in visitors.deliver(&mut floor.connections, id, *frame, back.as_ref()) {
                    floor.remove(gone, None);
                }
                floor.ready.push_back(id);
            }
            Effect::Sheet(id, sheet, you) => {
                if let Some(to) = visitors.connection_of(id)
                    && floor
                        .connections
                        .get(to)
                        .is_ok_and(|open| open.wants_sheets)
                {
                    floor.connections.send(to, &Response::Sheet { sheet, you });
                    floor.directory.tell_tournament(source, hall::Input::Read);
                }
            }
            Effect::TellPoints(id) => match visitors.name_of(id) {
                Some(name) => floor.queue_for(id, Task::Points(id, name)),
                None => floor.tell_points(id, None),
            },
            Effect::Evict(id, cause) => floor.remove(id, Some(cause)),
            Effect::Work(_, Lane::Instant, task) => {
                self.hand_out(Job::new(Lane::Instant, Payer::Server, task));
            }
            Effect::Work(Some(id), _, task) => floor.queue_for(id, task),
            Effect::Work(None, lane, task) => {
                let hall = floor.directory.arranger(source).cloned();
                let payer = hall.map_or(Payer::Server, Payer::Tournament);
                floor.queue(Job::new(lane, payer, task));
            }
            Effect::Store(mut writes, ids) => {
                for write in &mut writes {
                    floor.directory.complete(source, write);
                }
                writes.extend(ids.into_iter().filter_map(|id| visitors.get(id)?.store()));
                floor.writer.write(writes, Some(source.clone()));
            }
            Effect::Write(Write::Message(to, text)) if floor.connections.has(&to) => {
                floor.connections.warn_player(&to, &text);
            }
            Effect::Write(mut write) => {
                floor.directory.complete(source, &mut write);
                floor.writer.write([write], None);
            }
            Effect::StorePlace(id) => {
                let place = visitors.get(id).and_then(Visitor::store);
                floor.writer.write(place, None);
            }
            Effect::Log(text) => self.outputs.push(Output::Log(text)),
            Effect::Seek(member, request) => {
                let visitor = member.visitor;
                let placed = floor.directory.seek(member, request);
                if let Some(visitor) = visitor {
                    self.unless_placed(visitor, placed);
                }
            }
            Effect::PlayAlone(id, request) => {
                let placed = Usher(floor).open_alone(id, Destination::Play(request));
                self.unless_placed(id, placed);
            }
            Effect::Pass(message) => floor.directory.pass(source, message),
        }
    }

    fn take_back(&mut self, done: Done) {
        let floor = &mut self.floor;
        self.jobs_under_way -= 1;
        floor.scheduler.charge(&done, floor.now);
        self.outputs.extend(done.log.into_iter().map(Output::Log));
        match done.outcome {
            Outcome::Postponed(search) => floor.queue(*search),
            Outcome::Checked(visitor, request) => {
                let placed = request.and_then(|it| Usher(floor).open_for_people(visitor, *it));
                self.unless_placed(visitor, placed);
            }
            Outcome::Refereed(room, refereed) => {
                floor
                    .directory
                    .tell_room(&room, room::Input::Refereed(refereed));
            }
            Outcome::Recalled(visitor, intent, found) => {
                let name = floor.visitors.name_of(visitor);
                let placed =
                    found.and_then(|found| floor.directory.recall(found, visitor, name, intent));
                self.unless_placed(visitor, placed);
            }
            Outcome::Overdue(Some(rooms)) => {
                floor
                    .writer
                    .write([Write::Uptime(floor.directory.uptime())], None);
                for (id, text) in rooms {
                    if floor.directory.unpark(&id, &text).is_ok() {
                        floor.directory.tell_room(&id, room::Input::Wake);
                    }
                }
            }
            Outcome::Points(visitor, points) => floor.tell_points(visitor, points),
            Outcome::Answered(connection, answer) => floor.connections.answer(connection, answer),
            Outcome::Committed(mut outcome) => {
                if let Ok(committed) = &mut outcome
                    && !committed.files.is_empty()
                {
                    let task = Task::Files(std::mem::take(&mut committed.files));
                    floor.queue(Job::new(Lane::Quick, Payer::Server, task));
                }
                let stored = outcome.map(|committed| committed.stored);
                let receipts = floor.writer.committed(stored, floor.now);
                floor.directory.pass_on(receipts);
            }
            Outcome::Paid(admissions, points) => {
                let (receipts, sign_ins) = floor.writer.paid(admissions, points, floor.now);
                floor.directory.pass_on(receipts);
                for (connection, answer) in sign_ins {
                    floor.connections.welcome(connection, answer);
                }
            }
            Outcome::Overdue(None) | Outcome::Nothing => {}
        }
    }

    /// Sends a visitor away for whom no place was found.
    fn unless_placed(&mut self, visitor: VisitorId, placed: Result<(), Refusal>) {
        if let Err(refusal) = placed {
            self.floor.remove(visitor, Some(refusal));
        }
    }
}
