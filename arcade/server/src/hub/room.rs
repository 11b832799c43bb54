//! A room: one host, the people around it, and the order in which things happen to it.
//!
//! It does one thing at a time. A line goes to a job with the host, the change that it makes is
//! stored, and only then is anyone shown a frame.

use std::collections::VecDeque;
use std::mem;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::host::{Errand, Host, Presence, fresh_id};
use arcade_game::engine::{Action, Cabinet, Command, Frame, Notice, Terms};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::{Info, Player, Refusal, Rng, Seat, Venue};
use arcade_store::hosting::{self, TextTable, Write, autosave_name_of};
use arcade_store::{MatchResult, Name};
use serde::{Deserialize, Serialize};

use super::effect::{Effect, Member, Reply, Score, WRITE_FAILED};
use super::ids::{RoomId, VisitorId, fresh_key};
use super::job::{Hosted, Job, Lane, NewMatch, Opening, Payer, Source, Task};
use super::options::Options;
use super::worker::{TIME_TO_RETURN, guarded};
use super::writer::Receipt;
use crate::wire::{Order, Wish};

/// The line with which someone who waits for an opponent takes the computer.
const TAKE_A_BOT: &str = "bot";
/// How long the players of an arranged match look at its end.
const LAST_LOOK: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Room {
    id: RoomId,
    purpose: Purpose,
    /// By seat. A room against the computer has only its person.
    members: Vec<Member>,
    watchers: Vec<VisitorId>,
    phase: Phase,
    queue: VecDeque<Step>,
    /// The id of the match that the host has, and of the one that the room is stored with.
    playing: Option<String>,
    stored_match: Option<String>,
    is_stored: bool,
    ending: Option<Ending>,
    rng: Rng,
    effects: Vec<Effect>,
}

/// Who plays in a room, and how its matches come about.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// One person, who came with this wish.
    Alone { wish: Wish, is_anonymous: bool },
    /// Two people, who have found each other by a link or by their options.
    Pair(Arc<Options>),
    /// Two whom someone else has sent here for one match. Links lead there.
    Arranged { options: Arc<Options>, by: RoomId },
}

enum Phase {
    /// For a second player, at a game with these facts.
    Waiting(Info),
    /// Since a restart. The match stays in the database until it is needed, or this time has come.
    Asleep(Option<Instant>),
    /// A job has the host, or is making it.
    Working(Work),
    /// Frames wait for the receipt, after which the room goes on in the inner phase.
    Storing(Box<Phase>, Option<Score>),
    Ready(Box<Host>),
    Closed,
}

#[derive(Clone, Copy)]
enum Work {
    Open,
    Wake,
    Line(VisitorId),
    Autosave,
}

/// A match that has ended, and has been told so.
struct Ending {
    at: Instant,
    wants_again: [bool; 2],
}

pub enum Input {
    /// Someone takes their own seat back or a free one, by their name. Anyone else watches.
    Enter(VisitorId, Option<Name>),
    /// The second player has been found.
    Join(Member),
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    /// The visitor's rating has been looked up.
    Rated(VisitorId, i64),
    Presence(VisitorId, Presence),
    /// Writes the autosave, unless another window turns out to have the match.
    Autosave,
    Wake,
    Hosted(Hosted),
    Stored(Receipt),
    Tick,
}

/// What waits for the room to be free.
enum Step {
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    Introduce(VisitorId),
    Rate(Seat, i64),
    /// These seats have left the match.
    Forfeit([bool; 2]),
    Autosave,
    Start,
}

/// A row of `rooms`.
#[derive(Serialize, Deserialize)]
pub struct StoredRoom {
    purpose: Purpose,
    members: Vec<Member>,
    /// `None` while it waits for a friend.
    #[serde(rename = "match")]
    match_id: Option<String>,
}

impl StoredRoom {
    /// The game that a room waits to play.
    pub fn awaited_game(&self) -> Option<&str> {
        match (&self.purpose, &self.match_id) {
            (Purpose::Pair(options), None) => Some(&options.order.game),
            _ => None,
        }
    }
}

/// What one person has asked to play.
pub struct Alone {
    wish: Wish,
    name: Option<Name>,
    /// The match to start, unless a save is found.
    new: Option<(Order, Vec<Player>)>,
}

impl Alone {
    pub fn new(wish: Wish, name: Option<Name>, cabinets: &[Cabinet]) -> Result<Self, Refusal> {
        let (order, mut needs_name) = match &wish {
            Wish::Play(order) => (Some(order), false),
            Wish::Load { otherwise, .. } => (otherwise.as_ref(), true),
            Wish::Room { .. } => (None, true),
        };
        let mut new = None;
        if let Some(order) = order {
            let cabinet = Cabinet::find(cabinets, &order.game)?;
            let players = [person(name.as_ref())]
                .into_iter()
                .chain(cabinet.computer(order.vs.as_deref())?);
            new = Some((order.clone(), players.collect()));
            needs_name |= cabinet.info().rated;
        }
        if needs_name && name.is_none() {
            return Err("Sign in with a name first.".into());
        }
        Ok(Self { wish, name, new })
    }
}

/// A game that pays no points asks for no name.
fn person(name: Option<&Name>) -> Player {
    Player::person(name.map_or("Guest", Name::as_str))
}

impl Room {
    /// A room for one person, whose address pays for opening it.
    pub fn alone(
        id: RoomId,
        visitor: VisitorId,
        address: IpAddr,
        alone: Alone,
        rng: Rng,
    ) -> (Self, Vec<Effect>) {
        let member = Member::new(person(alone.name.as_ref()), Some(visitor));
        let (wish, is_anonymous) = (alone.wish.clone(), alone.name.is_none());
        let mut room = Self::new(id, Purpose::Alone { wish, is_anonymous }, vec![member], rng);
        let new = alone
            .new
            .map(|(order, players)| room.new_match(&order, players));
        let payer = Some(Payer::Address(address));
        match (alone.wish, alone.name, new) {
            (
                Wish::Load {
                    save: name, replay, ..
                },
                Some(player),
                otherwise,
            ) => {
                room.open(
                    Source::Save {
                        name,
                        player,
                        replay,
                        otherwise,
                    },
                    Lane::Solo,
                    payer,
                    Work::Open,
                );
            }
            (.., Some(new)) => room.open(Source::New(new), Lane::Starts, payer, Work::Open),
            (.., None) => room.close("There is nothing to play.".into()),
        }
        room.with_effects()
    }

    /// A room in which one person waits for another.
    pub fn waiting(
        id: RoomId,
        options: Arc<Options>,
        info: Info,
        member: Member,
        rng: Rng,
        now: Instant,
    ) -> (Self, Vec<Effect>) {
        let (visitors, is_for_friends) = (Vec::from_iter(member.visitor), options.is_for_friends());
        let mut room = Self::new(id, Purpose::Pair(options), vec![member], rng);
        room.phase = Phase::Waiting(info);
        if is_for_friends {
            room.effects
                .extend(visitors.iter().copied().map(Effect::Invite));
            let row = room.row();
            room.store(vec![row], None);
        } else {
            room.show(&visitors, now);
        }
        room.with_effects()
    }

    /// A room whose match starts at once.
    pub fn arranged(
        id: RoomId,
        options: Arc<Options>,
        by: RoomId,
        members: [Member; 2],
        rng: Rng,
    ) -> (Self, Vec<Effect>) {
        let mut room = Self::new(id, Purpose::Arranged { options, by }, members.into(), rng);
        room.start();
        room.with_effects()
    }

    /// A room as it was before a restart. `info` is that of its [awaited game](StoredRoom::awaited_game).
    pub fn restored(id: RoomId, stored: StoredRoom, info: Option<Info>, rng: Rng) -> Self {
        Self {
            phase: info.map_or(Phase::Asleep(None), Phase::Waiting),
            playing: stored.match_id.clone(),
            stored_match: stored.match_id,
            is_stored: true,
            ..Self::new(id, stored.purpose, stored.members, rng)
        }
    }

    /// For seating those who have yet to come back after a restart.
    pub fn members_mut(&mut self) -> &mut [Member] {
        &mut self.members
    }

    pub fn arranged_by(&self) -> Option<&RoomId> {
        match &self.purpose {
            Purpose::Arranged { by, .. } => Some(by),
            Purpose::Alone { .. } | Purpose::Pair(_) => None,
        }
    }

    pub fn is_for_one(&self) -> bool {
        matches!(self.purpose, Purpose::Alone { .. })
    }

    pub fn is_awake(&self) -> bool {
        !matches!(self.phase, Phase::Asleep(_))
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(
            self.purpose,
            Purpose::Alone {
                is_anonymous: true,
                ..
            }
        )
    }

    pub fn match_id(&self) -> Option<&String> {
        self.playing.as_ref()
    }

    /// Whether someone else is here and waits for a stranger with the same options.
    pub fn awaits(&self, stranger: &Member, options: &Options) -> bool {
        let is_other = |member: &Member| member.player != stranger.player;
        matches!(&self.members[..], [first] if first.presence == Presence::Here && is_other(first))
            && !options.is_for_friends()
            && self.is_for(options)
    }

    /// Whether a visitor who dropped out of this room, and asks for the same again, belongs here.
    pub fn has_kept_seat(&self, visitor: VisitorId, options: &Options) -> bool {
        self.is_for(options) && self.ending.is_none() && self.needs(visitor)
    }

    /// Whether the visitor has something to come back to.
    pub fn needs(&self, visitor: VisitorId) -> bool {
        let is_at_stake = match &self.purpose {
            Purpose::Alone { is_anonymous, .. } => !is_anonymous,
            Purpose::Pair(options) if options.is_for_friends() => true,
            Purpose::Pair(_) => self.members.len() == 2 && self.ending.is_none(),
            Purpose::Arranged { .. } => true,
        };
        is_at_stake && self.seat_of(visitor).is_some()
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        match input {
            _ if matches!(self.phase, Phase::Closed) => {}
            Input::Enter(visitor, name) => self.enter(visitor, name),
            Input::Join(member) => self.join(member),
            Input::Line(visitor, command) => self.queue.push_back(Step::Line(visitor, command)),
            Input::Show(visitor) => self.show_later(visitor),
            Input::Rated(visitor, rating) => {
                self.queue
                    .extend(self.seat_of(visitor).map(|seat| Step::Rate(seat, rating)));
            }
            Input::Presence(visitor, presence) => self.set_presence(visitor, presence),
            Input::Autosave => self.queue.push_back(Step::Autosave),
            Input::Wake => self.wake(now),
            Input::Hosted(hosted) => self.take_back(hosted, now),
            Input::Stored(receipt) => self.stored(receipt, now),
            Input::Tick => self.tick(now),
        }
        self.go_on(now);
        mem::take(&mut self.effects)
    }

    fn new(id: RoomId, purpose: Purpose, members: Vec<Member>, rng: Rng) -> Self {
        Self {
            effects: members
                .iter()
                .filter_map(|member| member.visitor)
                .map(Effect::Admit)
                .collect(),
            id,
            purpose,
            members,
            watchers: Vec::new(),
            phase: Phase::Working(Work::Open),
            queue: VecDeque::new(),
            playing: None,
            stored_match: None,
            is_stored: false,
            ending: None,
            rng,
        }
    }

    fn with_effects(mut self) -> (Self, Vec<Effect>) {
        let effects = mem::take(&mut self.effects);
        (self, effects)
    }

    // Coming and going.

    fn enter(&mut self, visitor: VisitorId, name: Option<Name>) {
        let own = |name: &Name| self.seats().find(|(_, member)| member.is_called(name));
        let is_open =
            self.members.len() == 1 && self.options().is_some_and(|it| it.is_for_friends());
        match (name.as_ref().and_then(own).map(|(seat, _)| seat), name) {
            (None, Some(name)) if is_open => {
                return self.join(Member::new(Player::person(name), Some(visitor)));
            }
            (Some(seat), _) => {
                self.effects.push(Effect::Admit(visitor));
                let old = self.members[seat.index()].visitor.replace(visitor);
                self.effects
                    .extend(old.map(|old| Effect::Evict(old, Host::TAKEN.into())));
                if is_open {
                    self.effects.push(Effect::Invite(visitor));
                }
                self.set_presence(visitor, Presence::Here);
            }
            (None, _) => {
                self.effects.push(Effect::Admit(visitor));
                self.watchers.push(visitor);
            }
        }
        self.queue.push_back(Step::Introduce(visitor));
    }

    fn join(&mut self, member: Member) {
        self.effects.extend(member.visitor.map(Effect::Admit));
        self.members.push(member);
        self.queue.push_front(Step::Start);
    }

    fn set_presence(&mut self, visitor: VisitorId, presence: Presence) {
        if presence == Presence::Left {
            self.watchers.retain(|&watcher| watcher != visitor);
        }
        let Some(seat) = self.seat_of(visitor) else {
            return;
        };
        let before = self.members[seat.index()].presence;
        self.members[seat.index()].set_presence(presence);
        match (&self.purpose, presence) {
            _ if presence == before => {}
            (Purpose::Alone { .. }, Presence::Here) => {}
            (Purpose::Alone { .. }, _) => self.queue.push_back(Step::Autosave),
            (_, Presence::Left) if self.members.len() == 1 => {
                self.close("The player who opened this room has left.".into());
            }
            // Two strangers who each were away when the other came are paired on a return.
            (Purpose::Pair(options), Presence::Here)
                if self.members.len() == 1 && !options.is_for_friends() =>
            {
                self.effects.extend(
                    self.members
                        .pop()
                        .map(|member| Effect::Seek(member, Arc::clone(options))),
                );
                self.close("The player has found an opponent.".into());
            }
            (_, Presence::Here) => self.tell_others(seat, "back", "is back"),
            (_, Presence::Away(_)) => self.tell_others(seat, "away", "is away"),
            (_, Presence::Left) if self.ending.is_some() => {
                self.tell_others(seat, "left", "has left")
            }
            (_, Presence::Left) => {
                // A place that has expired gives no win to someone who is away too.
                let has_expired = before != Presence::Here;
                let is_out = |other: Seat| {
                    other == seat
                        || has_expired && self.members[other.index()].presence != Presence::Here
                };
                self.queue.push_back(Step::Forfeit(Seat::BOTH.map(is_out)));
            }
        }
    }

    fn tell_others(&mut self, seat: Seat, kind: &str, what: &str) {
        let member = &self.members[seat.index()];
        let notice = Notice::new(kind, format!("{} {what}.", member.player.name));
        let (notice, own) = (notice.with("seat", seat.index()), member.visitor);
        for other in self
            .audience()
            .into_iter()
            .filter(|&other| Some(other) != own)
        {
            self.effects
                .push(Effect::Notify(other, vec![notice.clone()]));
            self.show_later(other);
        }
    }

    /// Ends the stay of everyone here, unless they have somewhere to go back to.
    fn close(&mut self, cause: Refusal) {
        match mem::replace(&mut self.phase, Phase::Closed) {
            Phase::Ready(host) if host.is_private() => self
                .effects
                .extend(hosting::leave(&host).map(Effect::Write)),
            Phase::Working(Work::Line(visitor)) => self
                .effects
                .push(Effect::Answer(visitor, Err(cause.clone()))),
            _ => {}
        }
        for step in self.queue.drain(..) {
            if let Step::Line(visitor, _) = step {
                self.effects
                    .push(Effect::Answer(visitor, Err(cause.clone())));
            }
        }
        if self.arranged_by().is_none() {
            let evictions = self
                .audience()
                .into_iter()
                .map(|visitor| Effect::Evict(visitor, cause.clone()));
            self.effects.extend(evictions);
        }
        if self.is_stored {
            self.effects.push(Effect::Write(Write::Row(
                TextTable::Rooms,
                self.id.clone(),
                None,
            )));
        }
        self.effects.push(Effect::Close);
    }

    // One step at a time.

    fn go_on(&mut self, now: Instant) {
        if matches!(self.phase, Phase::Asleep(None)) && !self.queue.is_empty() {
            self.wake(now);
        }
        while matches!(self.phase, Phase::Waiting(_) | Phase::Ready(_)) {
            let Some(step) = self.queue.pop_front() else {
                let is_done = match &self.ending {
                    _ if self.arranged_by().is_none() => !self.has_audience(),
                    Some(ending) => !self.has_audience() || now >= ending.at + LAST_LOOK,
                    None => false,
                };
                if is_done {
                    self.close("The room has closed.".into());
                }
                return;
            };
            if let Err(panic) = guarded(|| self.take_step(step, now)) {
                self.fail(panic);
            }
        }
    }

    fn take_step(&mut self, step: Step, now: Instant) {
        if matches!(&step, Step::Line(visitor, _) if !self.audience().contains(visitor)) {
            return;
        }
        let presence = self.presence();
        if let Phase::Ready(host) = &mut self.phase {
            host.set_presence(presence);
        }
        match (step, &mut self.phase) {
            (Step::Start, _) => self.start(),
            (Step::Line(visitor, Err(refusal)), _) => self.answer(visitor, Err(refusal), now),
            (Step::Line(visitor, Ok(command)), &mut Phase::Waiting(info)) => {
                self.obey_while_waiting(visitor, command, info, now);
            }
            (Step::Line(visitor, Ok(command)), _) => {
                let seat = self.seat_of(visitor);
                self.lend(Work::Line(visitor), |room, host| {
                    Task::Play(room, host, seat, command)
                });
            }
            (Step::Introduce(visitor), Phase::Ready(host)) => {
                self.effects
                    .push(Effect::Notify(visitor, vec![host.introduction()]));
                self.show(&[visitor], now);
            }
            (Step::Show(visitor) | Step::Introduce(visitor), _) => self.show(&[visitor], now),
            (Step::Rate(seat, rating), Phase::Ready(host)) => host.set_rating(seat, rating),
            (Step::Forfeit(out), Phase::Ready(host)) => {
                host.forfeit(out, now);
                self.publish(None, now);
            }
            (Step::Autosave, Phase::Ready(host)) if host.is_private() => {
                self.lend(Work::Autosave, Task::Autosave)
            }
            (Step::Rate(..) | Step::Forfeit(_) | Step::Autosave, _) => {}
        }
    }

    fn obey_while_waiting(
        &mut self,
        visitor: VisitorId,
        command: Command,
        info: Info,
        now: Instant,
    ) {
        let notice = match (command, self.options()) {
            (Command::Rating, _) => return self.effects.push(Effect::TellRating(visitor)),
            (Command::Exit, _) => {
                self.effects.push(Effect::Dismiss(visitor));
                return self.answer(visitor, Ok(()), now);
            }
            (Command::Help, _) => Notice::help(info.description, &[Action::Resign, Action::Again]),
            (Command::Show, _) => Notice::show(&self.waiting_screen(visitor)),
            _ if self.seat_of(visitor).is_none() => {
                return self.answer(visitor, Err("You are watching.".into()), now);
            }
            (Command::Move(line), Some(options)) if line.eq_ignore_ascii_case(TAKE_A_BOT) => {
                let mut order = options.order.clone();
                order.vs = None;
                self.members.clear();
                self.effects.push(Effect::Answer(visitor, Ok(())));
                self.close("The player has taken the computer as an opponent.".into());
                return self.effects.push(Effect::PlayAlone(visitor, order));
            }
            _ => {
                let refusal = "The match hasn't started. You are waiting for an opponent.";
                return self.answer(visitor, Err(refusal.into()), now);
            }
        };
        self.effects.push(Effect::Notify(visitor, vec![notice]));
        self.answer(visitor, Ok(()), now);
    }

    fn tick(&mut self, now: Instant) {
        let presence = self.presence();
        match &mut self.phase {
            Phase::Ready(host) => {
                host.set_presence(presence);
                self.queue.extend(host.late(now).map(Step::Forfeit));
            }
            Phase::Asleep(Some(retry_at)) if now >= *retry_at => self.wake(now),
            _ => {}
        }
    }

    fn rematch(&mut self, visitor: VisitorId, seat: Seat, now: Instant) {
        let (Some(options), Some(ending)) = (self.options().cloned(), &mut self.ending) else {
            return self.answer(visitor, Err("The match hasn't ended.".into()), now);
        };
        ending.wants_again[seat] = true;
        let other = &self.members[seat.other().index()];
        if !options.is_for_friends() {
            let member = self.members[seat.index()].clone();
            self.set_presence(visitor, Presence::Left);
            self.effects.extend([
                Effect::Answer(visitor, Ok(())),
                Effect::Seek(member, options),
            ]);
        } else if ending.wants_again == [true; 2] && other.presence != Presence::Left {
            self.effects.push(Effect::Answer(visitor, Ok(())));
            self.start();
        } else {
            let notice = Notice::new(
                "again",
                format!("Waiting for {} to play again.", other.player.name),
            );
            self.effects.push(Effect::Notify(visitor, vec![notice]));
            self.answer(visitor, Ok(()), now);
            self.tell_others(seat, "again", "would like another match");
        }
    }

    // Lending the host to jobs.

    fn start(&mut self) {
        let Some(options) = self.options().cloned() else {
            return;
        };
        let players: Vec<Player> = self
            .members
            .iter()
            .map(|member| member.player.clone())
            .collect();
        let lane = if players.iter().all(Player::is_bot) {
            Lane::Bots
        } else {
            Lane::Starts
        };
        let new = self.new_match(&options.order, players);
        self.playing = Some(new.terms.id.clone());
        self.ending = None;
        let payer = self.members.iter().find_map(|member| member.visitor);
        self.open(
            Source::New(new),
            lane,
            payer.map(Payer::Visitor),
            Work::Open,
        );
    }

    fn new_match(&mut self, order: &Order, players: Vec<Player>) -> NewMatch {
        let mut terms = Terms::new(
            fresh_id(&mut self.rng),
            self.rng.seed(),
            order.flags.clone(),
        );
        terms.practice = order.practice;
        NewMatch {
            game: order.game.clone(),
            players,
            carried: [0, 1].map(|seat| self.members.get(seat)?.carried.clone()),
            terms,
        }
    }

    fn wake(&mut self, now: Instant) {
        let (Phase::Asleep(_), Some(id)) = (&self.phase, self.stored_match.clone()) else {
            return;
        };
        for member in &mut self.members {
            if let Presence::Away(since) = &mut member.presence {
                *since = now + TIME_TO_RETURN;
            }
        }
        let lane = if self.is_for_one() {
            Lane::Solo
        } else {
            Lane::Moves
        };
        self.open(Source::Stored(id), lane, None, Work::Wake);
    }

    fn open(&mut self, source: Source, lane: Lane, payer: Option<Payer>, work: Work) {
        let opening = Opening {
            source,
            key: fresh_key(&mut self.rng),
            venue: self
                .options()
                .map_or(Venue::Server, |options| options.venue()),
            clock: self.options().and_then(|options| options.clock()),
            is_anonymous: self.is_anonymous(),
        };
        let task = Task::Open(self.id.clone(), Box::new(opening));
        self.effects.push(Effect::Work(Job { lane, payer, task }));
        self.phase = Phase::Working(work);
    }

    fn lend(&mut self, work: Work, task: impl FnOnce(RoomId, Box<Host>) -> Task) {
        let Phase::Ready(host) = mem::replace(&mut self.phase, Phase::Working(work)) else {
            unreachable!("only a room that is ready takes a step with its host");
        };
        let has_bot = host.players().iter().any(Player::is_bot);
        let lane = match host.is_private() {
            true => Lane::Solo,
            false if host.cabinet().info().instant_moves && !has_bot => Lane::Instant,
            false => Lane::Moves,
        };
        let payer = match work {
            Work::Line(visitor) => Some(Payer::Visitor(visitor)),
            Work::Open | Work::Wake | Work::Autosave => None,
        };
        let task = task(self.id.clone(), host);
        self.effects.push(Effect::Work(Job { lane, payer, task }));
    }

    fn take_back(&mut self, hosted: Hosted, now: Instant) {
        let Phase::Working(work) = self.phase else {
            return;
        };
        match hosted {
            Hosted::Unread => self.phase = Phase::Asleep(Some(now + RETRY_AFTER)),
            Hosted::Lost(cause) => self.fail(cause),
            Hosted::Back(host, _) if host.is_taken() => self.close(Host::TAKEN.into()),
            Hosted::Back(host, played) => {
                if let Err(panic) = guarded(|| self.resume(host, work, played, now)) {
                    self.fail(panic);
                }
            }
        }
    }

    fn resume(
        &mut self,
        host: Box<Host>,
        work: Work,
        played: Result<Option<Errand>, Refusal>,
        now: Instant,
    ) {
        let id = host.game().map(arcade_game::engine::Match::id);
        if self.playing.as_deref() != id {
            self.playing = id.map(str::to_owned);
            self.effects.extend(
                self.playing
                    .clone()
                    .filter(|_| host.may_hold())
                    .map(Effect::Opened),
            );
        }
        if matches!(work, Work::Wake) && host.is_over() {
            self.end(now);
        }
        self.phase = Phase::Ready(host);
        let Work::Line(visitor) = work else {
            self.publish(None, now);
            if matches!(work, Work::Open) && matches!(self.phase, Phase::Ready(_)) {
                self.show_everyone_later();
            }
            return;
        };
        match (played, self.seat_of(visitor)) {
            (Ok(Some(Errand::Rating)), _) => self.effects.push(Effect::TellRating(visitor)),
            (Ok(Some(Errand::Rematch)), Some(seat)) => self.rematch(visitor, seat, now),
            (played, _) => {
                let is_exit = matches!(played, Ok(Some(Errand::Exit)));
                self.publish(Some((visitor, played.map(drop), is_exit)), now);
            }
        }
    }

    /// Ends a match whose game has failed. One between people counts for nobody.
    fn fail(&mut self, cause: Refusal) {
        let is_on = self.ending.is_none();
        if let (Some(options), Some(id), true) = (self.options(), &self.playing, is_on) {
            let players = self
                .members
                .iter()
                .map(|member| member.player.clone())
                .collect();
            let result = MatchResult::void(id, &options.order.game, players);
            let carried = [0, 1].map(|seat| self.members.get(seat)?.carried.clone());
            self.effects.extend([
                Effect::Log(format!("A match has ended early. {cause}")),
                Effect::Write(Write::Void(result)),
                Effect::Ended(Score {
                    carried,
                    ..Score::default()
                }),
            ]);
        }
        for visitor in self.audience() {
            self.effects
                .push(Effect::Notify(visitor, vec![Notice::warning(&cause)]));
        }
        self.close(cause);
    }

    // Storing, and then telling.

    /// Hands the host's news out, and stores its change. Without one, an answer is shown at once.
    fn publish(&mut self, answer: Option<(VisitorId, Reply, bool)>, now: Instant) {
        let asker = answer.as_ref().map(|answer| answer.0);
        let has_news = self.hand_out_news(asker);
        if let Some((visitor, reply, is_exit)) = answer {
            self.effects
                .extend(is_exit.then_some(Effect::Dismiss(visitor)));
            self.effects.push(Effect::Answer(visitor, reply));
        }
        let Phase::Ready(host) = &mut self.phase else {
            return;
        };
        let change = host.take_change();
        let stored_match = host.stored_game().map(|game| game.id().to_owned());
        let end = change
            .as_ref()
            .and_then(|change| Some((change.end.as_ref()?, &change.points)));
        let score = end.map(|(end, points)| Score::new(&end.verdicts, points, end.carried.clone()));
        if let (Some(score), false) = (&score, host.is_private()) {
            for (member, carried) in self.members.iter_mut().zip(score.carried.clone()) {
                member.carried = carried;
            }
        }
        let mut writes = Vec::from_iter(change.map(|change| Write::Match(change, None)));
        let has_person = self.members.iter().any(|member| !member.player.is_bot());
        let is_new = stored_match.is_some() && stored_match != self.stored_match;
        if has_person && (is_new || score.is_some() && !self.is_for_one()) {
            self.stored_match = stored_match;
            writes.push(self.row());
        }
        match asker {
            _ if !writes.is_empty() => self.store(writes, score),
            Some(asker) => self.show(&[asker], now),
            None if has_news => self.show_everyone_later(),
            None => {}
        }
    }

    /// What the host tells the spectators is for the `asker` alone, if that is one of them.
    fn hand_out_news(&mut self, asker: Option<VisitorId>) -> bool {
        let Phase::Ready(host) = &mut self.phase else {
            return false;
        };
        let (mut news, before) = (host.take_news(), self.effects.len());
        let public = news.take(None);
        let mut notify = |visitor, notices: Vec<Notice>| {
            if !notices.is_empty() {
                self.effects.push(Effect::Notify(visitor, notices));
            }
        };
        for (seat, member) in Seat::BOTH.into_iter().zip(&self.members) {
            if let Some(visitor) = member.visitor {
                notify(visitor, news.take(Some(seat)));
            }
        }
        let asking_watcher = asker.filter(|asker| self.watchers.contains(asker));
        for &watcher in &self.watchers {
            if asking_watcher.is_none_or(|asker| asker == watcher) {
                notify(watcher, public.clone());
            }
        }
        self.effects.len() > before
    }

    fn row(&mut self) -> Write {
        self.is_stored = true;
        let stored = StoredRoom {
            purpose: self.purpose.clone(),
            members: self.members.clone(),
            match_id: self.stored_match.clone(),
        };
        Write::Row(
            TextTable::Rooms,
            self.id.clone(),
            serde_json::to_string(&stored).ok(),
        )
    }

    fn store(&mut self, writes: Vec<Write>, score: Option<Score>) {
        let players = self.members.iter().filter_map(|member| member.visitor);
        self.effects.push(Effect::Store(writes, players.collect()));
        let next = mem::replace(&mut self.phase, Phase::Closed);
        self.phase = Phase::Storing(Box::new(next), score);
    }

    fn stored(&mut self, receipt: Receipt, now: Instant) {
        let score = match mem::replace(&mut self.phase, Phase::Closed) {
            Phase::Storing(next, score) => {
                self.phase = *next;
                score
            }
            other => return self.phase = other,
        };
        if let Some(score) = score {
            self.end(now);
            self.effects.push(Effect::Ended(score));
        }
        let told = guarded(|| {
            match (receipt, &mut self.phase) {
                (Receipt::Taken, _) => return self.close(Host::TAKEN.into()),
                (
                    Receipt::Stored {
                        is_practice,
                        ratings,
                    },
                    Phase::Ready(host),
                ) => {
                    if let Some(ratings) = ratings {
                        hosting::rate(host, &ratings);
                    }
                    host.stored(is_practice);
                    self.hand_out_news(None);
                }
                (Receipt::Stored { .. }, _) => {}
                (Receipt::Failed, _) => {
                    let warn =
                        |visitor| Effect::Notify(visitor, vec![Notice::warning(WRITE_FAILED)]);
                    self.effects.extend(
                        self.members
                            .iter()
                            .filter_map(|member| member.visitor)
                            .map(warn),
                    );
                }
            }
            self.show(&self.audience(), now);
        });
        if let Err(panic) = told {
            self.fail(panic);
        }
    }

    fn end(&mut self, now: Instant) {
        self.ending = Some(Ending {
            at: now,
            wants_again: [false; 2],
        });
    }

    fn answer(&mut self, visitor: VisitorId, reply: Reply, now: Instant) {
        self.effects.push(Effect::Answer(visitor, reply));
        self.show(&[visitor], now);
    }

    fn show_later(&mut self, visitor: VisitorId) {
        if !self
            .queue
            .iter()
            .any(|step| matches!(step, Step::Show(other) if *other == visitor))
        {
            self.queue.push_back(Step::Show(visitor));
        }
    }

    fn show_everyone_later(&mut self) {
        for visitor in self.audience() {
            self.show_later(visitor);
        }
    }

    fn show(&mut self, visitors: &[VisitorId], now: Instant) {
        let presence = self.presence();
        for &visitor in visitors {
            let seat = self.seat_of(visitor);
            let mut frame = match &mut self.phase {
                _ if seat.is_none() && !self.watchers.contains(&visitor) => continue,
                Phase::Ready(host) => {
                    host.set_presence(presence);
                    host.frame(seat, now)
                }
                &mut Phase::Waiting(info) => Frame::lobby(&info, self.waiting_screen(visitor)),
                _ => continue,
            };
            let back = self.way_back(seat.is_none());
            if let Wish::Room { id, .. } = &back {
                frame.scene.link = Some(id.clone());
            }
            frame.update.practice |= self.options().is_some_and(|options| options.order.practice);
            self.effects
                .push(Effect::Show(visitor, Box::new(frame), back));
        }
    }

    /// The wish that leads here without a ticket.
    fn way_back(&self, watch: bool) -> Wish {
        match (&self.purpose, &self.phase) {
            (
                Purpose::Alone {
                    wish,
                    is_anonymous: false,
                },
                Phase::Ready(host),
            ) => {
                let Some(Ok(save)) = host.stored_game().map(autosave_name_of) else {
                    return wish.clone();
                };
                let otherwise = match wish {
                    Wish::Play(order) => Some(order.clone()),
                    Wish::Load { otherwise, .. } => otherwise.clone(),
                    Wish::Room { .. } => None,
                };
                Wish::Load {
                    save,
                    replay: false,
                    otherwise,
                }
            }
            (Purpose::Alone { wish, .. }, _) => wish.clone(),
            (Purpose::Pair(options), Phase::Waiting(_)) if !options.is_for_friends() => {
                Wish::Play(options.order.clone())
            }
            (Purpose::Pair(_), _) => Wish::room(&self.id, watch),
            (Purpose::Arranged { by, .. }, _) => Wish::room(by, watch),
        }
    }

    fn waiting_screen(&self, visitor: VisitorId) -> Screen {
        if self.seat_of(visitor).is_none() {
            return Screen::new("Waiting for the match to start.");
        }
        let (prompt, note) = if self
            .options()
            .is_some_and(|options| options.is_for_friends())
        {
            (
                "Waiting for your friend.",
                "Send them the link. Whoever comes later watches.",
            )
        } else {
            (
                "Waiting for an opponent.",
                "You will play the next person who asks for the same options.",
            )
        };
        let bot = Choice::new(TAKE_A_BOT).label("Play the computer instead");
        Screen::new(prompt)
            .with(Tone::Plain.on(note))
            .with(Choices::numbered([bot]))
    }

    // Who is here.

    fn options(&self) -> Option<&Arc<Options>> {
        match &self.purpose {
            Purpose::Pair(options) | Purpose::Arranged { options, .. } => Some(options),
            Purpose::Alone { .. } => None,
        }
    }

    fn is_for(&self, options: &Options) -> bool {
        matches!(&self.purpose, Purpose::Pair(own) if own.suit(options))
    }

    fn seats(&self) -> impl Iterator<Item = (Seat, &Member)> {
        Seat::BOTH.into_iter().zip(&self.members)
    }

    fn seat_of(&self, visitor: VisitorId) -> Option<Seat> {
        let (seat, _) = self
            .seats()
            .find(|(_, member)| member.visitor == Some(visitor))?;
        Some(seat)
    }

    fn presence(&self) -> [Presence; 2] {
        match &self.members[..] {
            [first, second] => [first.presence, second.presence],
            _ => [Presence::Here; 2],
        }
    }

    fn audience(&self) -> Vec<VisitorId> {
        let players = self.members.iter().filter_map(|member| member.visitor);
        players.chain(self.watchers.iter().copied()).collect()
    }

    fn has_audience(&self) -> bool {
        self.members.iter().any(|member| member.visitor.is_some()) || !self.watchers.is_empty()
    }
}
