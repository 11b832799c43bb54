//! A room: one referee, and the people around it.
//!
//! A line goes to a job with the referee, the change that it makes is stored, and only then is anyone
//! shown a frame. Whatever else needs the referee waits among the [`Steps`].
//!
//! A room of friends outlives its visitors. It leaves memory with the last of them, and its row stays.

mod alone;
mod audience;
mod purpose;
mod rematch;
mod row;
mod steps;
mod waiting;

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{FollowUp, NO_OFFER, Presence, Referee};
use arcade_game::engine::{Cabinet, Command, Frame, Match, Notice};
use arcade_game::{Info, Player, Refusal, Rng, Seat};
use arcade_store::matches::{Open, Write};
use arcade_store::{MatchResult, Name};
use arcade_tournament::Score;

use super::checked_request::CheckedRequest;
use super::deadlines::earliest;
use super::effect::{Arrangement, Effect, Effects, Member, Message, WRITE_FAILED, WRITE_LOST};
use super::ids::{Intent, RoomId, VisitorId, fresh_key};
use super::jobs::job::{Lane, Opening, Refereed, Task};
use super::jobs::worker::{GAME_FAILED, TIME_TO_RETURN, guarded};
use super::jobs::writer::Receipt;
use super::uptime::Uptime;
use crate::wire::{Destination, MatchRequest, Posting};
pub use alone::Alone;
use audience::Audience;
use purpose::Purpose;
use rematch::{Rematch, Sequel};
use row::RoomState;
pub use row::StoredRoom;
pub use steps::Step;
use steps::Steps;
use waiting::{Role, Waiting, Wanted};

/// How long the players of an arranged match look at its end.
const LAST_LOOK: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Room {
    id: RoomId,
    purpose: Purpose,
    audience: Audience,
    rematch: Rematch,
    phase: Phase,
    steps: Steps,
    /// What the database has of it.
    row: Option<RoomState>,
    match_id: Option<String>,
    /// When the end of its match was stored.
    ended_at: Option<Instant>,
    /// The friends who were away at the end, and haven't been back.
    unseen_by: Vec<Seat>,
    /// The invited player, while they look at the invitation.
    invited: Option<VisitorId>,
    rng: Rng,
    uptime: Uptime,
    effects: Effects,
}

pub enum Input {
    /// Someone takes their own seat back or a free one, by their name. Anyone else watches.
    Enter(VisitorId, Option<Name>, Intent),
    /// The second player has been found.
    Join(Member),
    Presence(VisitorId, Presence),
    Wake,
    Step(Step),
    Refereed(Refereed),
    Stored(Receipt),
    Tick,
}

enum Phase {
    /// For a second player, at a game with these facts.
    Waiting(Info),
    /// Since a restart. The match stays in the database until it is needed, or this time has come.
    Asleep(Option<Instant>),
    /// A job has the referee, or is making it.
    Working(Work),
    /// Frames wait for the receipt, after which the room goes on in the inner phase.
    Storing(Box<Phase>, Option<Score>),
    Ready(Box<Referee>),
    Closed,
}

#[derive(Clone, Copy)]
enum Work {
    Start,
    Load,
    Wake,
    Line(VisitorId),
}

impl Room {
    /// A room for one person.
    pub fn alone(id: RoomId, visitor: VisitorId, alone: Alone, rng: Rng, uptime: Uptime) -> Self {
        let member = Member::new(alone.person, Some(visitor));
        let mut room = Self::new(id, alone.purpose, vec![member], Phase::Closed, rng, uptime);
        room.open(alone.what, alone.otherwise);
        room
    }

    /// A room in which one person waits for another.
    pub fn waiting(
        id: RoomId,
        request: Arc<CheckedRequest>,
        info: Info,
        member: Member,
        rng: Rng,
        uptime: Uptime,
    ) -> Self {
        let purpose = Purpose::Pair(request);
        let mut room = Self::new(id, purpose, vec![member], Phase::Waiting(info), rng, uptime);
        if room.purpose.is_for_friends() {
            room.effects
                .extend(room.audience.seated().map(Effect::Invite));
        }
        let row = room.write_row(RoomState::default());
        room.store(vec![row], None);
        room
    }

    /// A room whose match starts at once.
    pub fn arranged(
        id: RoomId,
        arrangement: Arrangement,
        by: RoomId,
        rng: Rng,
        uptime: Uptime,
    ) -> Self {
        let Arrangement {
            options,
            members,
            round,
        } = arrangement;
        let round = Some(round);
        let purpose = Purpose::Arranged { options, by, round };
        let mut room = Self::new(id, purpose, members.into(), Phase::Closed, rng, uptime);
        room.start();
        room
    }

    /// A room from the text of its row, as it was before a restart.
    pub fn restored(
        id: RoomId,
        text: &str,
        cabinets: &[Cabinet],
        rng: Rng,
        uptime: Uptime,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let stored = StoredRoom::parse(text)?;
        let mut phase = Phase::Asleep(None);
        if let (Purpose::Pair(request), [_]) = (&stored.purpose, &stored.members[..]) {
            phase = Phase::Waiting(Cabinet::find(cabinets, &request.order.game)?.info());
        }
        let mut room = Self::new(id, stored.purpose, stored.members, phase, rng, uptime);
        let state = stored.state;
        room.match_id.clone_from(&state.match_id);
        room.ended_at = state.is_over.then_some(now);
        room.unseen_by.clone_from(&state.unseen_by);
        if let Some(by) = state.rematch {
            room.rematch = Rematch::Offered(by, now);
        }
        room.row = Some(state);
        Ok(room)
    }

    /// A panic in the game's code, as in drawing a frame, ends this room's match alone.
    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        if !matches!(self.phase, Phase::Closed) && guarded(|| self.take(input, now)).is_err() {
            self.fail(GAME_FAILED.into());
        }
        self.effects.take()
    }

    /// When it needs an [`Input::Tick`], unless another input comes first.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        match &self.phase {
            Phase::Asleep(retry_at) => *retry_at,
            Phase::Ready(referee) => {
                let lapse = self.rematch.lapse(&self.purpose, &self.audience, now);
                let lapses_at = lapse.map(|lapse| lapse.at);
                earliest([referee.next_tick(now), lapses_at, self.last_look_ends()])
            }
            _ => None,
        }
    }

    /// For seating those who have yet to come back after a restart.
    pub fn members_mut(&mut self) -> &mut [Member] {
        &mut self.audience.members
    }

    pub fn purpose(&self) -> &Purpose {
        &self.purpose
    }

    pub fn match_id(&self) -> Option<&String> {
        self.match_id.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.ended_at.is_some()
    }

    /// Whether someone else is here and waits for a stranger with the same options.
    pub fn awaits(&self, stranger: &Member, request: &CheckedRequest) -> bool {
        let [first] = &self.audience.members[..] else {
            return false;
        };
        first.presence == Presence::Here
            && first.player != stranger.player
            && self.purpose.suits(request)
    }

    /// How the lobby lists a room in which a stranger waits, or else one in which two play.
    pub fn posting(&self, is_waiting: bool) -> Option<Posting> {
        let is_listed = !self.is_over() && is_waiting != self.audience.is_a_pair();
        is_listed.then(|| self.purpose.posting(&self.id, &self.audience))?
    }

    /// Whether a visitor who dropped out of this room, and asks for the same again, belongs here.
    pub fn has_kept_seat(&self, visitor: VisitorId, request: &CheckedRequest) -> bool {
        self.purpose.suits(request) && self.needs(visitor)
    }

    /// Whether the visitor has something to lose with their place. A friend's seat is kept anyway.
    pub fn needs(&self, visitor: VisitorId) -> bool {
        let is_playing = self.audience.is_a_pair() && !self.is_over();
        let is_at_stake = match &self.purpose {
            Purpose::Alone { is_anonymous, .. } => !is_anonymous,
            Purpose::Pair(request) => is_playing && !request.is_for_friends(),
            Purpose::Arranged { options, .. } => !options.has_long_clock(),
        };
        is_at_stake && self.audience.seat_of(visitor).is_some()
    }

    fn new(
        id: RoomId,
        purpose: Purpose,
        members: Vec<Member>,
        phase: Phase,
        rng: Rng,
        uptime: Uptime,
    ) -> Self {
        let watchers = Vec::new();
        let audience = Audience { members, watchers };
        let mut effects = Effects::default();
        effects.extend(audience.seated().map(Effect::Admit));
        Self {
            id,
            purpose,
            audience,
            rematch: Rematch::default(),
            phase,
            steps: Steps::default(),
            row: None,
            unseen_by: Vec::new(),
            invited: None,
            uptime,
            match_id: None,
            ended_at: None,
            rng,
            effects,
        }
    }

    fn take(&mut self, input: Input, now: Instant) {
        match input {
            Input::Enter(visitor, name, intent) => self.enter(visitor, name, intent),
            Input::Join(member) => self.join(member),
            Input::Presence(visitor, presence) => self.set_presence(visitor, presence),
            Input::Wake => self.wake(now),
            Input::Step(step) => self.steps.add(step),
            Input::Refereed(refereed) => self.take_back(refereed, now),
            Input::Stored(receipt) => self.stored(receipt, now),
            Input::Tick => self.tick(now),
        }
        if matches!(self.phase, Phase::Asleep(None)) && !self.steps.is_empty() {
            self.wake(now);
        }
        while matches!(self.phase, Phase::Waiting(_) | Phase::Ready(_)) {
            if let Phase::Ready(referee) = &mut self.phase {
                referee.set_presence(self.audience.presence());
            }
            match self.steps.take() {
                Some(step) => self.step(step, now),
                None => break,
            }
        }
        let row = self.changed_row(now);
        self.effects.extend(row.into_iter().map(Effect::Write));
        if self.purpose.is_league() && self.can_wait(now) && !self.is_over() {
            // Its league has to reach it, so it stays, without its match.
            self.phase = Phase::Asleep(None);
        }
        if !self.is_done(now) {
            return;
        }
        let is_settled =
            self.is_over() && self.unseen_by.is_empty() && self.rematch.offered_by().is_none();
        if self.purpose.is_for_friends() && !is_settled {
            self.phase = Phase::Closed;
            self.effects.pass(Message::Closed);
        } else {
            self.close("The room has closed.".into());
        }
    }

    fn tick(&mut self, now: Instant) {
        match &mut self.phase {
            Phase::Asleep(Some(retry_at)) if now >= *retry_at => self.wake(now),
            Phase::Ready(referee) => match referee.tick(now) {
                true => self.publish(Vec::new(), now),
                false => self.let_offer_lapse(now),
            },
            _ => {}
        }
    }

    fn is_done(&self, now: Instant) -> bool {
        let is_empty = self.audience.is_empty();
        match (&self.phase, self.last_look_ends()) {
            (Phase::Asleep(_), _) => is_empty && (self.is_over() || self.purpose.is_for_friends()),
            (Phase::Ready(_), _) if self.purpose.is_for_friends() => self.can_wait(now),
            (Phase::Waiting(_) | Phase::Ready(_), Some(end)) => is_empty || now >= end,
            (Phase::Waiting(_) | Phase::Ready(_), None) => {
                is_empty && self.purpose.arranged_by().is_none()
            }
            (Phase::Working(_) | Phase::Storing(..) | Phase::Closed, _) => false,
        }
    }

    /// Whether nobody is here, and its match can wait on the disk. A short clock runs on in memory.
    fn can_wait(&self, now: Instant) -> bool {
        let Phase::Ready(referee) = &self.phase else {
            return false;
        };
        let is_stored = |deadline| self.purpose.has_long_clock() && deadline > now;
        self.purpose.waits() && self.audience.is_empty() && referee.deadline().is_none_or(is_stored)
    }

    fn last_look_ends(&self) -> Option<Instant> {
        self.purpose.arranged_by()?;
        Some(self.ended_at? + LAST_LOOK)
    }

    // Coming and going.

    fn enter(&mut self, visitor: VisitorId, name: Option<Name>, intent: Intent) {
        let name = name.filter(|_| intent != Intent::Watch);
        let invited = self.purpose.invited();
        let has_free_seat = !self.audience.is_a_pair();
        let own_seat = name
            .as_ref()
            .and_then(|name| self.audience.seat_named(name));
        match (own_seat, name) {
            (Some(seat), _) => {
                self.effects.push(Effect::Admit(visitor));
                let old = self.audience.members[seat.index()].visitor.replace(visitor);
                let eviction = old.map(|old| Effect::Evict(old, Referee::TAKEN.into()));
                self.effects.extend(eviction);
                if has_free_seat && self.purpose.is_for_friends() {
                    self.effects.push(Effect::Invite(visitor));
                }
                self.set_presence(visitor, Presence::Here);
            }
            (None, Some(name))
                if has_free_seat && invited.as_ref().is_none_or(|it| *it == name) =>
            {
                if invited.is_none() || intent == Intent::Play {
                    return self.join(Member::new(Player::person(name), Some(visitor)));
                }
                self.effects.push(Effect::Admit(visitor));
                self.audience.watchers.push(visitor);
                self.invited = Some(visitor);
            }
            (None, _) => {
                self.effects.push(Effect::Admit(visitor));
                self.audience.watchers.push(visitor);
            }
        }
        self.steps.add(Step::Introduce(visitor));
    }

    fn join(&mut self, member: Member) {
        let visitor = member.visitor;
        self.audience.members.push(member);
        // Strangers who play over days come and go as friends do.
        if let Purpose::Pair(request) = &mut self.purpose
            && request.has_long_clock()
        {
            Arc::make_mut(request).order.vs = Some(MatchRequest::FRIEND.to_owned());
        }
        // The room that they come from may be gone before the match is stored.
        let row = self.write_row(RoomState::default());
        self.effects.extend(visitor.map(Effect::Admit));
        self.effects.push(Effect::Write(row));
        self.effects.extend(visitor.map(Effect::StorePlace));
        self.steps.add(Step::Start);
    }

    fn set_presence(&mut self, visitor: VisitorId, presence: Presence) {
        let Some((seat, before)) = self.audience.set_presence(visitor, presence) else {
            return;
        };
        let is_for_friends = self.purpose.is_for_friends();
        match presence {
            Presence::Here => self.unseen_by.retain(|&other| other != seat),
            Presence::Left if !is_for_friends => self.rematch.forget_offer_of(seat),
            _ => {}
        }
        let is_waiting = !self.audience.is_a_pair();
        match (&self.purpose, presence) {
            _ if presence == before => {}
            // A room that has slept since a restart has to wake before it can let go of its match.
            (Purpose::Alone { .. }, Presence::Left) => self.steps.add(Step::Show(visitor)),
            (Purpose::Alone { .. }, _) => {}
            (_, Presence::Left) if self.purpose.waits() && before != Presence::Here => {}
            (_, Presence::Left) if self.purpose.waits() && !self.is_over() => {
                self.tell_others(seat, "away", "is away")
            }
            (_, Presence::Left) if is_waiting => {
                self.close("The player who opened this room has left.".into());
            }
            // Two strangers who each were away when the other came are paired on a return.
            (Purpose::Pair(request), Presence::Here) if is_waiting && !request.is_for_friends() => {
                let seek = |member| Effect::Seek(member, Arc::clone(request));
                self.effects.extend(self.audience.members.pop().map(seek));
                self.close("You are still waiting for an opponent.".into());
            }
            (_, Presence::Here) => self.tell_others(seat, "back", "is back"),
            (_, Presence::Away(_)) => self.tell_others(seat, "away", "is away"),
            (_, Presence::Left) if self.is_over() => self.tell_others(seat, "left", "has left"),
            // Its clocks see to that, and wait for an opponent who is away too.
            (Purpose::Arranged { .. }, Presence::Left) => {}
            (_, Presence::Left) => {
                // A place that has expired gives no win to someone who is away too.
                let has_expired = before != Presence::Here;
                let all = self.audience.presence();
                let is_out = |other| other == seat || has_expired && all[other] != Presence::Here;
                self.steps.add(Step::Forfeit(Seat::BOTH.map(is_out)));
            }
        }
    }

    fn tell_others(&mut self, seat: Seat, kind: &str, what: &str) {
        let member = &self.audience.members[seat.index()];
        let notice = Notice::new(kind, format!("{} {what}.", member.player.name));
        let notice = notice.with("seat", seat.index());
        for other in self.audience.everyone() {
            if Some(other) != member.visitor {
                self.effects.notify(other, notice.clone());
                self.steps.add(Step::Show(other));
            }
        }
    }

    // Steps.

    fn step(&mut self, step: Step, now: Instant) {
        match (step, &mut self.phase) {
            (Step::Start, _) => self.start(),
            (Step::Line(visitor, _), _) if !self.audience.has(visitor) => {
                self.effects.refuse(visitor, "You have left that match.");
            }
            (Step::Line(visitor, Err(refusal)), _) => {
                self.effects.refuse(visitor, refusal);
                self.show(visitor, now);
            }
            (Step::Line(visitor, Ok(command)), Phase::Ready(_)) => self.lend(visitor, command),
            (Step::Line(visitor, Ok(command)), _) => self.obey_while_waiting(visitor, command),
            (Step::Introduce(visitor), Phase::Ready(referee)) => {
                self.effects.notify(visitor, referee.introduction());
                self.show(visitor, now);
            }
            (Step::Show(visitor) | Step::Introduce(visitor), _) => self.show(visitor, now),
            (Step::SetPoints(visitor, points), Phase::Ready(referee)) => {
                if let Some(seat) = self.audience.seat_at(referee, visitor) {
                    referee.set_points(seat, points);
                }
            }
            (Step::Forfeit(out), Phase::Ready(referee)) if !referee.is_over() => {
                referee.forfeit(out, now);
                self.publish(Vec::new(), now);
            }
            (Step::CallOff, Phase::Ready(referee)) => {
                referee.call_off();
                self.publish(Vec::new(), now);
            }
            (Step::GiveWay, Phase::Ready(referee)) if !referee.is_over() => {
                self.close(Referee::TAKEN.into());
            }
            (Step::SetPoints(..) | Step::Forfeit(_) | Step::CallOff | Step::GiveWay, _) => {}
        }
    }

    fn waiting_as(&self, visitor: VisitorId) -> Option<Waiting<'_>> {
        let Phase::Waiting(info) = self.phase else {
            return None;
        };
        Some(Waiting {
            info,
            request: self.purpose.request()?,
            host: &self.audience.members.first()?.player.name,
            role: match self.audience.seat_of(visitor) {
                Some(_) => Role::Host,
                None if self.invited == Some(visitor) => Role::Invited,
                None => Role::Spectator,
            },
        })
    }

    fn obey_while_waiting(&mut self, visitor: VisitorId, command: Command) {
        let Some(waiting) = self.waiting_as(visitor) else {
            return;
        };
        match waiting.obey(command) {
            Ok(Wanted::Points) => return self.effects.push(Effect::TellPoints(visitor)),
            Ok(Wanted::Bot) => {
                let mut request = waiting.request.order.clone();
                request.vs = None;
                request.invite.clear();
                request.clock = None;
                self.audience.members.clear();
                self.effects.accept(visitor);
                self.close("The player has taken the computer as an opponent.".into());
                return self.effects.push(Effect::PlayAlone(visitor, request));
            }
            Ok(Wanted::Accept) => {
                self.effects.accept(visitor);
                self.audience.watchers.retain(|&watcher| watcher != visitor);
                if let Some(name) = self.purpose.invited() {
                    return self.join(Member::new(Player::person(name), Some(visitor)));
                }
            }
            Ok(Wanted::Decline) => {
                let (cause, message) = waiting.declined();
                self.effects.extend(message.map(Effect::Write));
                self.effects.push(Effect::Dismiss(visitor));
                self.effects.accept(visitor);
                self.effects.notify(visitor, Notice::new("refused", &cause));
                // The frame ends their stay, so they are not sent away as the others are.
                if let Some(frame) = self.waiting_as(visitor).map(|it| it.frame()) {
                    self.effects
                        .push(Effect::Show(visitor, Box::new(frame), None));
                }
                return self.close(cause.into());
            }
            Ok(Wanted::Exit) => {
                self.effects.push(Effect::Dismiss(visitor));
                self.effects.accept(visitor);
            }
            Ok(Wanted::Tell(notice)) => {
                self.effects.notify(visitor, notice);
                self.effects.accept(visitor);
            }
            Err(refusal) => self.effects.refuse(visitor, refusal),
        }
        self.steps.add(Step::Show(visitor));
    }

    // Jobs.

    fn start(&mut self) {
        let Some(request) = self.purpose.request() else {
            return;
        };
        let mut new = alone::new_match(&request.order, self.audience.players(), &mut self.rng);
        new.carried = self.audience.carried();
        self.match_id = Some(new.terms.id.clone());
        self.open(Open::New(new), None);
    }

    fn wake(&mut self, now: Instant) {
        let Phase::Asleep(_) = self.phase else {
            return;
        };
        self.audience.excuse_until(now + TIME_TO_RETURN);
        match self.match_id.clone() {
            Some(id) => self.open(Open::Stored(id), None),
            None => self.start(),
        }
    }

    /// Has a job make the referee.
    fn open(&mut self, what: Open, otherwise: Option<Open>) {
        self.phase = Phase::Working(match what {
            Open::New(_) => Work::Start,
            Open::Save(_) | Open::Daily { .. } | Open::Replay(_) => Work::Load,
            Open::Stored(_) => Work::Wake,
        });
        let opening = Opening {
            what,
            otherwise,
            placement: self.purpose.placement(),
            key: fresh_key(&mut self.rng),
        };
        let task = Task::Open(self.id.clone(), Box::new(opening));
        let asker = self.audience.seated().next();
        self.effects.push(Effect::Work(asker, Lane::Quick, task));
    }

    /// Has a job play a line.
    fn lend(&mut self, visitor: VisitorId, command: Command) {
        let working = Phase::Working(Work::Line(visitor));
        let Phase::Ready(referee) = mem::replace(&mut self.phase, working) else {
            unreachable!("only a room that is ready lends its referee");
        };
        let lane = Lane::for_a_line(&referee);
        let seat = self.audience.seat_at(&referee, visitor);
        let task = Task::Play(self.id.clone(), referee, seat, command);
        self.effects.push(Effect::Work(Some(visitor), lane, task));
    }

    fn take_back(&mut self, refereed: Refereed, now: Instant) {
        let Phase::Working(work) = self.phase else {
            return;
        };
        let (mut referee, played) = match refereed {
            Refereed::Back(referee, _) if referee.is_taken() => {
                return self.close(Referee::TAKEN.into());
            }
            Refereed::Back(referee, played) => (referee, played),
            Refereed::Lost(cause) => return self.fail(cause),
            Refereed::Unread => return self.phase = Phase::Asleep(Some(now + RETRY_AFTER)),
        };
        if let (Work::Wake, Some(row)) = (work, &self.row) {
            let deadline = row.deadline.map(|at| now + self.uptime.until(at, now));
            referee.restore(deadline, row.offer);
        }
        if let Purpose::Arranged {
            round: Some(round), ..
        } = &self.purpose
        {
            referee.set_occasion(round.clone());
        }
        let is_over = referee.is_over();
        self.match_id = referee.game().map(Match::id).map(str::to_owned);
        self.phase = Phase::Ready(referee);
        if let (Work::Load, Some(id)) = (work, &self.match_id) {
            self.effects.pass(Message::Opened(id.clone()));
        }
        match (work, played) {
            (Work::Wake, _) if is_over => self.ended_at = Some(now),
            (Work::Wake, _) => {}
            (Work::Start | Work::Load, _) => self.publish(self.audience.everyone(), now),
            (Work::Line(visitor), Ok(Some(FollowUp::Rating))) => {
                self.effects.push(Effect::TellPoints(visitor));
            }
            (Work::Line(visitor), Ok(Some(FollowUp::Rematch(is_wanted)))) => {
                self.answer_rematch(visitor, is_wanted, now);
            }
            (Work::Line(visitor), played) => {
                if matches!(played, Ok(Some(FollowUp::Exit))) {
                    self.effects.push(Effect::Dismiss(visitor));
                }
                self.effects.push(Effect::Answer(visitor, played.map(drop)));
                self.publish(vec![visitor], now);
            }
        }
    }

    // Storing and showing.

    /// Hands the referee's news out, and stores its change. Without one, those who are `due` a frame
    /// get it at once.
    fn publish(&mut self, mut due: Vec<VisitorId>, now: Instant) {
        let Phase::Ready(referee) = &mut self.phase else {
            return;
        };
        let news = self.audience.share_out(referee, &due);
        if due.is_empty() && !news.is_empty() {
            due = self.audience.everyone();
        }
        self.effects.extend(news);

        let change = referee.take_change();
        let end = change.as_ref().and_then(|change| change.end.as_deref());
        let score = end.map(Score::of_end);
        let title = referee.cabinet().info().title;
        let mut writes = Vec::from_iter(change.map(|change| Write::Match(change, None)));
        if !self.purpose.is_for_one()
            && let Some(score) = &score
        {
            self.audience.carry_on(score.carried.clone());
        }
        if score.is_some() && self.purpose.is_for_friends() {
            self.unseen_by = self.audience.absent();
        }
        writes.extend(self.changed_row(now));
        if let Some(verdicts) = score.as_ref().and_then(|score| score.verdicts) {
            let missed = self
                .audience
                .missed_results(verdicts, title, self.purpose.is_league());
            match self.purpose.is_league() {
                // They may be in the lobby, and are then told at once.
                true => self.effects.extend(missed.into_iter().map(Effect::Write)),
                false => writes.extend(missed),
            }
        }
        if !writes.is_empty() {
            return self.store(writes, score);
        }
        for visitor in due {
            self.show(visitor, now);
        }
    }

    /// The writes that bring its row up to date. A match between bots is simply played again.
    fn changed_row(&mut self, now: Instant) -> Vec<Write> {
        let Phase::Ready(referee) = &self.phase else {
            return Vec::new();
        };
        let deadline = referee.deadline().filter(|_| self.purpose.has_long_clock());
        let state = RoomState {
            match_id: referee.stored_game().map(|game| game.id().to_owned()),
            is_over: referee.is_over() && !self.purpose.is_for_one(),
            deadline: deadline.map(|at| self.uptime.at(at)),
            rematch: self
                .rematch
                .offered_by()
                .filter(|_| self.purpose.is_for_friends()),
            offer: referee.offer(),
            unseen_by: self.unseen_by.clone(),
        };
        let has_people = !referee.players().iter().all(Player::is_bot);
        if state.match_id.is_none() || !has_people || self.row.as_ref() == Some(&state) {
            return Vec::new();
        }
        // The stored uptime must be as new as the deadline that counts on it.
        let uptime = state.deadline.map(|_| Write::Uptime(self.uptime.at(now)));
        let mut writes = vec![self.write_row(state)];
        writes.extend(uptime);
        writes
    }

    fn write_row(&mut self, state: RoomState) -> Write {
        self.row = Some(state.clone());
        let stored = StoredRoom {
            purpose: self.purpose.clone(),
            members: self.audience.members.clone(),
            state,
        };
        stored.write(&self.id)
    }

    /// Stores the writes with the players' places. Everyone is shown a frame after that.
    fn store(&mut self, writes: Vec<Write>, score: Option<Score>) {
        let seated = self.audience.seated().collect();
        self.effects.push(Effect::Store(writes, seated));
        let next = mem::replace(&mut self.phase, Phase::Closed);
        self.phase = Phase::Storing(Box::new(next), score);
    }

    fn stored(&mut self, receipt: Receipt, now: Instant) {
        let Phase::Storing(next, score) = &mut self.phase else {
            return;
        };
        let score = score.take();
        self.phase = mem::replace(next, Phase::Closed);
        match (receipt, &mut self.phase) {
            (Receipt::Stored(receipt, _), _) if receipt.is_taken => {
                return self.close(Referee::TAKEN.into());
            }
            (Receipt::Stored(receipt, points), Phase::Ready(referee)) => {
                if let Some(points) = points {
                    points.hand_to(referee);
                }
                referee.stored(receipt);
                self.effects.extend(self.audience.share_out(referee, &[]));
            }
            (Receipt::Stored(..), _) => {}
            (Receipt::Failed, _) => {
                for visitor in self.audience.seated() {
                    self.effects.notify(visitor, Notice::warning(WRITE_FAILED));
                }
            }
            (Receipt::Lost, _) => return self.fail(WRITE_LOST.into()),
        }
        // The stored places count on these frames being the next ones.
        self.steps.show_first(&self.audience.everyone());
        if let Some(score) = score {
            self.ended_at = Some(now);
            self.effects.pass(Message::Ended(score));
        }
    }

    fn show(&mut self, visitor: VisitorId, now: Instant) {
        let Some(mut frame) = self.frame_for(visitor, now) else {
            return;
        };
        let seat = self.audience.seat_of(visitor);
        let referee = match &self.phase {
            Phase::Ready(referee) => Some(&**referee),
            _ => None,
        };
        let back = match seat.is_none() && referee.is_none() && self.invited == Some(visitor) {
            true => Destination::Visit {
                id: self.id.clone(),
            },
            false => self.purpose.way_back(&self.id, referee, seat.is_none()),
        };
        if let Destination::Room { id, .. } = &back {
            frame.scene.link = Some(id.clone());
        }
        if frame.update.over
            && let Some(seat) = seat
        {
            frame.scene.decision = self.rematch.decision(seat, &self.purpose, &self.audience);
        }
        // A tournament's spectator may be one of its entrants, whose way back stays theirs.
        let is_visiting = seat.is_none() && self.purpose.arranged_by().is_some();
        let back = (!is_visiting).then_some(back);
        self.effects
            .push(Effect::Show(visitor, Box::new(frame), back));
    }

    fn frame_for(&mut self, visitor: VisitorId, now: Instant) -> Option<Frame> {
        match &mut self.phase {
            _ if !self.audience.has(visitor) => None,
            Phase::Ready(referee) => {
                referee.set_presence(self.audience.presence());
                let seat = self.audience.seat_at(referee, visitor);
                Some(referee.frame(seat, now))
            }
            _ => Some(self.waiting_as(visitor)?.frame()),
        }
    }

    // After a match.

    fn answer_rematch(&mut self, visitor: VisitorId, is_wanted: bool, now: Instant) {
        // The player may have left since.
        let Some(seat) = self.audience.seat_of(visitor) else {
            return;
        };
        let other = &self.audience.members[seat.other().index()];
        let offered = format!("You have offered {} a rematch.", other.player.name);
        let stranger = self.purpose.is_for_strangers().then_some(other);
        let sequel = match is_wanted {
            true => Some(self.rematch.want(seat, stranger, now)),
            false => self.rematch.turn_down(seat),
        };
        let reply = sequel.map(drop).ok_or_else(|| NO_OFFER.into());
        self.effects.push(Effect::Answer(visitor, reply));
        match sequel {
            Some(Sequel::Agreed) => {
                self.ended_at = None;
                self.unseen_by.clear();
                if matches!(&self.phase, Phase::Ready(referee) if referee.cabinet().info().takes_turns)
                {
                    self.audience.members.reverse();
                }
                return self.steps.add(Step::Start);
            }
            Some(Sequel::SeekAnother) => return self.seek_another(seat),
            Some(Sequel::Offered) => {
                self.effects.notify(visitor, Notice::new("again", offered));
                self.tell_others(seat, "again", "offers a rematch");
            }
            Some(Sequel::Withdrawn) => {
                self.tell_others(seat, "declined", "has withdrawn the offer")
            }
            Some(Sequel::Declined) => self.tell_others(seat, "declined", "has declined a rematch"),
            Some(Sequel::Unchanged) | None => {}
        }
        self.steps.add(Step::Show(visitor));
    }

    /// Whoever has asked a stranger for another match gets one, if not with them.
    fn let_offer_lapse(&mut self, now: Instant) {
        let lapse = self.rematch.lapse(&self.purpose, &self.audience, now);
        if let Some(lapse) = lapse.filter(|lapse| now >= lapse.at) {
            self.effects
                .notify(lapse.visitor, Notice::new("seeking", lapse.why));
            self.seek_another(lapse.seat);
        }
    }

    /// What a player holds stays behind: it carries only between the same two.
    fn seek_another(&mut self, seat: Seat) {
        let member = &self.audience.members[seat.index()];
        if let (Some(visitor), Some(request)) = (member.visitor, self.purpose.request()) {
            let seeker = Member::new(member.player.clone(), Some(visitor));
            self.effects.push(Effect::Seek(seeker, Arc::clone(request)));
            self.set_presence(visitor, Presence::Left);
        }
    }

    /// Ends a match that can't go on. One between people counts for nobody.
    fn fail(&mut self, cause: Refusal) {
        if !self.is_over()
            && let Some(request) = self.purpose.request()
            && let Some(id) = &self.match_id
        {
            let result = MatchResult::void(id, &request.order.game, self.audience.players());
            let score = Score::new(&[], &[], self.audience.carried());
            self.effects
                .push(Effect::Log(format!("A match has ended early. {cause}")));
            self.effects.push(Effect::Write(Write::Result(result)));
            self.effects.pass(Message::Ended(score));
        }
        for visitor in self.audience.everyone() {
            self.effects.notify(visitor, Notice::warning(&cause));
        }
        self.close(cause);
    }

    /// Lets go of the match, refuses the open lines, and sends away all who have no hall to go to.
    fn close(&mut self, cause: Refusal) {
        match mem::replace(&mut self.phase, Phase::Closed) {
            Phase::Ready(referee) if self.purpose.is_for_one() => {
                self.effects
                    .extend(Write::leave(&referee).map(Effect::Write));
            }
            Phase::Working(Work::Line(visitor)) => self.effects.refuse(visitor, cause.clone()),
            _ => {}
        }
        while let Some(step) = self.steps.take() {
            if let Step::Line(visitor, _) = step {
                self.effects.refuse(visitor, cause.clone());
            }
        }
        if self.purpose.arranged_by().is_none() {
            for visitor in self.audience.everyone() {
                self.effects.push(Effect::Evict(visitor, cause.clone()));
            }
        }
        if self.row.take().is_some() {
            self.effects
                .push(Effect::Write(Write::Room(self.id.clone(), None)));
        }
        self.effects.pass(Message::Closed);
    }
}
