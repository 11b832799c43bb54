//! All the rooms and tournaments: opening them, finding them, and carrying their messages.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::Presence;
use arcade_game::engine::{Cabinet, Command};
use arcade_game::{Player, Refusal, Rng};
use arcade_store::matches::Write;
use arcade_store::{Company, Name};
use arcade_tournament::{Stored, Tournament};

use super::checked_request::CheckedRequest;
use super::deadlines::Deadlines;
use super::effect::{Effect, Member, Message};
use super::hall::{self, Hall, Life};
use super::ids::{Intent, Place, RoomId, VisitorId, fresh_key, fresh_room_id};
use super::jobs::job::Recalled;
use super::jobs::writer::Receipt;
use super::room::{self, Alone, Room, Step};
use super::uptime::Uptime;
use crate::refusals::NO_SUCH_ROOM;
use crate::wire::{Answer, Destination, MatchRequest, Posting, Response};

/// How many of each kind the lobby lists.
const MOST_POSTED: usize = 20;
/// The lobby is made no more often, so that a crowd in it costs no more than one guest.
const LOBBY_LIFE: Duration = Duration::from_millis(100);

pub struct Directory {
    cabinets: Vec<Cabinet>,
    rooms: BTreeMap<RoomId, Box<Room>>,
    /// The rooms in which someone waits for a stranger, oldest first.
    waiting: Vec<RoomId>,
    tournaments: BTreeMap<RoomId, Hall>,
    /// Each lot with the room or the tournament that it comes from.
    effects: VecDeque<(RoomId, Vec<Effect>)>,
    /// Each is passed on once the last one's effects are done, so their frames never pile up.
    receipts: VecDeque<(RoomId, Receipt)>,
    /// When each room and hall next needs the time.
    deadlines: Deadlines<RoomId>,
    /// With the time until which it is good.
    lobby: Option<(Response, Instant)>,
    rng: Rng,
    uptime: Uptime,
    now: Instant,
}

impl Directory {
    pub fn new(
        cabinets: Vec<Cabinet>,
        rooms: BTreeMap<RoomId, Box<Room>>,
        tournaments: BTreeMap<RoomId, Hall>,
        rng: Rng,
        uptime: Uptime,
        now: Instant,
    ) -> Self {
        let mut deadlines = Deadlines::default();
        for id in rooms.keys().chain(tournaments.keys()) {
            deadlines.add(id, now);
        }
        let waiting = rooms
            .iter()
            .filter(|(_, room)| room.is_waiting() && room.purpose().is_for_strangers());
        Self {
            waiting: waiting.map(|(id, _)| id.clone()).collect(),
            deadlines,
            cabinets,
            rooms,
            tournaments,
            effects: VecDeque::new(),
            receipts: VecDeque::new(),
            lobby: None,
            rng,
            uptime,
            now,
        }
    }

    pub fn set_time(&mut self, now: Instant) {
        self.now = now;
    }

    /// In milliseconds.
    pub fn uptime(&self) -> u64 {
        self.uptime.at(self.now)
    }

    pub fn next_effects(&mut self) -> Option<(RoomId, Vec<Effect>)> {
        while self.effects.is_empty() {
            let (id, receipt) = self.receipts.pop_front()?;
            if self.is_tournament(&id) {
                self.tell_tournament(&id, hall::Input::Stored(receipt));
            } else {
                self.tell_room(&id, room::Input::Stored(receipt));
            }
        }
        self.effects.pop_front()
    }

    pub fn len(&self) -> usize {
        self.rooms.len() + self.tournaments.len()
    }

    pub fn cabinet(&self, game: &str) -> Result<Cabinet, Refusal> {
        Cabinet::find(&self.cabinets, game)
    }

    pub fn room_at(&self, place: &Place) -> Option<&Room> {
        Some(self.rooms.get(place.room.as_ref()?)?)
    }

    pub fn is_alone_at(&self, place: &Place) -> bool {
        self.room_at(place)
            .is_some_and(|room| room.purpose().is_for_one())
    }

    pub fn is_tournament(&self, id: &RoomId) -> bool {
        self.tournaments.contains_key(id)
    }

    pub fn tournaments_of(&self, opener: &Name) -> usize {
        self.tournaments
            .values()
            .filter(|open| open.is_open_for(opener))
            .count()
    }

    pub fn lobby(&mut self) -> &Response {
        self.lobby.take_if(|(_, until)| self.now >= *until);
        let (lobby, _) = self.lobby.get_or_insert_with(|| {
            let posted = |is_waiting| {
                let rooms = self.rooms.values();
                let postings = rooms.filter_map(|room| room.posting(is_waiting));
                postings.take(MOST_POSTED).collect()
            };
            let tournaments = self
                .tournaments
                .values()
                .filter(|hall| hall.is_lively(self.now));
            let tournaments = tournaments.filter_map(|hall| hall.posting(None));
            let lobby = Answer::Lobby {
                waiting: posted(true),
                tournaments: tournaments.take(MOST_POSTED).collect(),
                matches: posted(false),
            };
            (Response::Answer(lobby), self.now + LOBBY_LIFE)
        });
        lobby
    }

    pub fn tournaments_with(&self, player: &Name) -> Vec<Posting> {
        let own = self
            .tournaments
            .values()
            .filter_map(|hall| hall.posting(Some(player)));
        own.take(MOST_POSTED).collect()
    }

    /// Returns whether anything that is open has this id.
    pub fn follow_link(
        &mut self,
        id: &RoomId,
        visitor: VisitorId,
        name: Option<Name>,
        intent: Intent,
    ) -> bool {
        let purpose = self.rooms.get(id).map(|room| room.purpose());
        let arranger = purpose.and_then(|purpose| purpose.arranged_by());
        // The link of a tournament's match leads through its hall, and on to the match.
        let intent = match intent {
            Intent::Look if arranger.is_some() => Intent::Return,
            intent => intent,
        };
        let id = arranger.unwrap_or(id).clone();
        if self.is_tournament(&id) {
            self.tell_tournament(&id, hall::Input::Enter(visitor, name, intent));
        } else if purpose.is_some_and(|purpose| !purpose.is_for_one()) {
            self.tell_room(&id, room::Input::Enter(visitor, name, intent));
        } else {
            return false;
        }
        true
    }

    /// Takes a visitor to what a job has read from the disk.
    pub fn recall(
        &mut self,
        found: Recalled,
        visitor: VisitorId,
        name: Option<Name>,
        intent: Intent,
    ) -> Result<(), Refusal> {
        let (id, intent) = match found {
            Recalled::Room(id, text) => {
                self.unpark(&id, &text)?;
                (id, intent)
            }
            Recalled::Tournament(tournament) => {
                let id = tournament.id().to_owned();
                let hall = Hall::new(*tournament, Life::Past, self.fresh_rng(), self.now);
                self.tournaments.entry(id.clone()).or_insert(hall);
                (id, Intent::Look)
            }
        };
        self.follow_link(&id, visitor, name, intent);
        Ok(())
    }

    /// Brings a room of friends into memory, unless it is there.
    pub fn unpark(&mut self, id: &RoomId, text: &str) -> Result<(), Refusal> {
        if self
            .rooms
            .get(id)
            .is_some_and(|room| !room.purpose().is_for_one())
        {
            return Ok(());
        }
        let rng = self.fresh_rng();
        let mut room =
            Room::restored(id.clone(), text, &self.cabinets, rng, self.uptime, self.now)?;
        if !room.purpose().is_for_friends() {
            return Err(NO_SUCH_ROOM.into());
        }
        for member in room.members_mut() {
            member.set_presence(Presence::Left);
        }
        self.rooms.insert(id.clone(), Box::new(room));
        Ok(())
    }

    pub fn open_alone(
        &mut self,
        wish: Destination,
        visitor: VisitorId,
        company: Option<Company>,
    ) -> Result<(), Refusal> {
        let mut rng = self.fresh_rng();
        let alone = Alone::new(wish, company, &self.cabinets, &mut rng)?;
        let id = fresh_room_id(&mut self.rng);
        self.add_room(
            id.clone(),
            Room::alone(id, visitor, alone, rng, self.uptime),
        );
        Ok(())
    }

    /// Joins a stranger who waits with the same options, or else opens a room.
    pub fn seek(&mut self, member: Member, options: Arc<CheckedRequest>) -> Result<(), Refusal> {
        let rooms = &self.rooms;
        self.waiting
            .retain(|id| rooms.get(id).is_some_and(|room| room.is_waiting()));
        let suits = |id: &&RoomId| {
            rooms
                .get(*id)
                .is_some_and(|room| room.awaits(&member, &options))
        };
        if let Some(room) = self.waiting.iter().find(suits).cloned() {
            self.tell_room(&room, room::Input::Join(member));
            return Ok(());
        }
        let cabinet = self.cabinet(&options.order.game)?;
        let (id, rng) = (fresh_room_id(&mut self.rng), self.fresh_rng());
        if !options.is_for_friends() {
            self.waiting.push(id.clone());
        }
        self.add_room(
            id.clone(),
            Room::waiting(id, options, cabinet, member, rng, self.uptime),
        );
        Ok(())
    }

    pub fn open_tournament(
        &mut self,
        order: MatchRequest,
        visitor: VisitorId,
        organiser: Name,
    ) -> Result<(), Refusal> {
        let bot = self
            .cabinet(&order.game)?
            .computer(None)?
            .and_then(|player| player.bot);
        let people = Vec::from_iter((!order.no_play).then(|| Player::person(organiser.as_str())));
        let (id, seed) = (fresh_room_id(&mut self.rng), self.rng.seed());
        let facts = Stored::fresh(
            id.clone(),
            seed,
            order,
            organiser.as_str(),
            people,
            bot.as_deref().as_slice(),
        )?;
        let mut hall = Hall::new(
            Tournament::new(facts, &self.cabinets)?,
            Life::Open,
            self.fresh_rng(),
            self.now,
        );
        self.effects
            .push_back((id.clone(), hall.open(visitor, organiser, self.now)));
        self.tournaments.insert(id, hall);
        Ok(())
    }

    pub fn pass(&mut self, source: &RoomId, message: Message) {
        match message {
            Message::Closed => {
                self.tell_arranger(source, hall::Input::RoomClosed(source.clone()));
                self.waiting.retain(|waiting| waiting != source);
                self.rooms.remove(source);
                self.tournaments.remove(source);
                self.deadlines.remove(source);
            }
            Message::Opened(id) => {
                let others = self.rooms.iter().filter(|(other, _)| *other != source);
                let had_it = others.filter(|(_, room)| room.match_id() == Some(&id));
                let had_it: Vec<RoomId> = had_it.map(|(other, _)| other.clone()).collect();
                for other in had_it {
                    self.step(&other, Step::GiveWay);
                }
            }
            Message::Ended(score) => {
                self.tell_arranger(source, hall::Input::Ended(source.clone(), score))
            }
            Message::Arrange(id, arrangement) => {
                let rng = self.fresh_rng();
                let room =
                    Room::arranged(id.clone(), *arrangement, source.clone(), rng, self.uptime);
                self.add_room(id, room);
            }
            Message::Seat(visitor, name, room) => {
                self.tell_room(&room, room::Input::Enter(visitor, name, Intent::Play))
            }
            Message::Refresh(visitor, room) => self.step(&room, Step::Show(visitor)),
            Message::Wake(room) => self.tell_room(&room, room::Input::Wake),
            Message::Release(visitor, room) => {
                self.tell_room(&room, room::Input::Presence(visitor, Presence::Left))
            }
            Message::Unseat(out, room) => self.step(&room, Step::Forfeit(out)),
            Message::CallOff(room) => self.step(&room, Step::CallOff),
        }
    }

    /// A room's result is stored with what its tournament needs to count it again.
    pub fn complete(&self, room: &RoomId, write: &mut Write) {
        match (
            self.arranger(room).and_then(|by| self.tournaments.get(by)),
            write,
        ) {
            (Some(tournament), Write::Match(change, part)) => {
                *part = change
                    .end
                    .as_ref()
                    .and_then(|end| tournament.part_of_result(room, Some(end)));
            }
            (Some(tournament), Write::Result(result)) => {
                result.tournament = tournament.part_of_result(room, None)
            }
            _ => {}
        }
    }

    pub fn line(&mut self, place: &Place, visitor: VisitorId, command: Result<Command, Refusal>) {
        let is_for_the_hall =
            place.tournament.is_some() && command.as_ref().is_ok_and(Command::is_for_tournament);
        if !is_for_the_hall && let Some(room) = &place.room {
            self.step(room, Step::Line(visitor, command));
        } else if let Some(tournament) = &place.tournament {
            self.tell_tournament(tournament, hall::Input::Line(visitor, command));
        }
    }

    /// Has a visitor sent the present state of their place.
    pub fn show(&mut self, place: &Place, visitor: VisitorId) {
        if let Some(tournament) = &place.tournament {
            self.tell_tournament(tournament, hall::Input::Show(visitor));
        } else if let Some(room) = &place.room {
            self.step(room, Step::Show(visitor));
        }
    }

    pub fn set_presence(&mut self, place: &Place, visitor: VisitorId, presence: Presence) {
        if let Some(tournament) = &place.tournament {
            self.tell_tournament(tournament, hall::Input::Presence(visitor, presence));
        }
        if let Some(room) = &place.room {
            self.tell_room(room, room::Input::Presence(visitor, presence));
        }
    }

    pub fn pass_on(&mut self, receipts: Vec<(RoomId, Receipt)>) {
        self.receipts.extend(receipts);
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.deadlines.first()
    }

    pub fn tick(&mut self) {
        for id in self.deadlines.take_due(self.now) {
            self.tell_room(&id, room::Input::Tick);
            self.tell_tournament(&id, hall::Input::Tick);
        }
    }

    pub fn step(&mut self, id: &RoomId, step: Step) {
        self.tell_room(id, room::Input::Step(step));
    }

    pub fn tell_room(&mut self, id: &RoomId, input: room::Input) {
        if let Some(room) = self.rooms.get_mut(id) {
            let effects = room.handle(input, self.now);
            let next_tick = room.next_tick(self.now);
            self.note(id, effects, next_tick);
        }
    }

    pub fn tell_tournament(&mut self, id: &RoomId, input: hall::Input) {
        if let Some(hall) = self.tournaments.get_mut(id) {
            let effects = hall.handle(input, self.now);
            let next_tick = hall.next_tick();
            self.note(id, effects, next_tick);
        }
    }

    fn note(&mut self, id: &RoomId, effects: Vec<Effect>, next_tick: Option<Instant>) {
        if !effects.is_empty() {
            self.effects.push_back((id.clone(), effects));
        }
        if let Some(at) = next_tick {
            self.deadlines.add(id, at);
        }
    }

    fn tell_arranger(&mut self, room: &RoomId, input: hall::Input) {
        if let Some(by) = self.arranger(room).cloned() {
            self.tell_tournament(&by, input);
        }
    }

    pub fn arranger(&self, room: &RoomId) -> Option<&RoomId> {
        self.rooms.get(room)?.purpose().arranged_by()
    }

    fn add_room(&mut self, id: RoomId, room: Room) {
        self.rooms.insert(id.clone(), Box::new(room));
        self.tell_room(&id, room::Input::Tick);
    }

    fn fresh_rng(&mut self) -> Rng {
        Rng::keyed(fresh_key(&mut self.rng))
    }
}
