//! A room: one referee, and the people around it.
//!
//! A line goes to a job with the referee, the change that it makes is stored, and only then is anyone
//! shown a frame. Whatever else needs the referee waits among the [`Steps`].
//!
//! A room of friends outlives its visitors. It leaves memory with the last of them, and its row stays.

mod alone;
mod audience;
mod comings;
mod purpose;
mod rematch;
mod row;
mod seating;
mod steps;
mod waiting;

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{FollowUp, NO_OFFER, Presence, Referee};
use arcade_game::engine::{Cabinet, Command, Frame, Match, Notice};
use arcade_game::{Player, Refusal, Rng, Seat, Seats};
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
use crate::wire::{Destination, Posting};
pub use alone::Alone;
use audience::Audience;
use comings::{Coming, Consequence};
use purpose::Purpose;
use rematch::{Rematch, Sequel};
use row::RoomState;
pub use row::StoredRoom;
use seating::{Next, Seating};
pub use steps::Step;
use steps::Steps;
use waiting::Waiting;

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
    rng: Rng,
    uptime: Uptime,
    effects: Effects,
}

pub enum Input {
    /// Someone takes their own seat back or a free one, by their name. Anyone else watches.
    Enter(VisitorId, Option<Name>, Intent),
    /// Another player has been found.
    Join(Member),
    Presence(VisitorId, Presence),
    Wake,
    Step(Step),
    Refereed(Refereed),
    Stored(Receipt),
    Tick,
}

enum Phase {
    /// For its seats to fill.
    Waiting(Cabinet),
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
    Forfeit,
    Beat,
}

impl Room {
    /// A room for one person.
    pub fn alone(id: RoomId, visitor: VisitorId, alone: Alone, rng: Rng, uptime: Uptime) -> Self {
        let member = Member::new(alone.person, Some(visitor));
        let mut room = Self::new(id, alone.purpose, vec![member], Phase::Closed, rng, uptime);
        room.open(alone.what, alone.otherwise);
        room
    }

    /// A room in which one person waits for others.
    pub fn waiting(
        id: RoomId,
        request: Arc<CheckedRequest>,
        cabinet: Cabinet,
        member: Member,
        rng: Rng,
        uptime: Uptime,
    ) -> Self {
        let purpose = Purpose::Pair(request);
        let mut room = Self::new(
            id,
            purpose,
            vec![member],
            Phase::Waiting(cabinet),
            rng,
            uptime,
        );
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
        if let Some(request) = stored.purpose.request().filter(|_| stored.is_waiting()) {
            phase = Phase::Waiting(Cabinet::find(cabinets, &request.order.game)?);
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
                earliest([
                    referee.next_tick(now),
                    referee.next_beat(now),
                    lapses_at,
                    self.last_look_ends(),
                ])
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

    /// Whether it has a seat to fill before its match starts.
    pub fn is_waiting(&self) -> bool {
        self.audience.members.len() < self.purpose.seats()
    }

    /// Whether someone else is here and waits for a stranger with the same options.
    pub fn awaits(&self, stranger: &Member, request: &CheckedRequest) -> bool {
        let members = &self.audience.members;
        members
            .iter()
            .any(|member| member.presence == Presence::Here)
            && members
                .iter()
                .all(|member| member.player != stranger.player)
            && self.purpose.suits(request)
    }

    /// How the lobby lists a room in which a stranger waits, or else one in which they play.
    pub fn posting(&self, is_waiting: bool) -> Option<Posting> {
        let is_listed = !self.is_over() && is_waiting == self.is_waiting();
        is_listed.then(|| self.purpose.posting(&self.id, &self.audience))?
    }

    /// Whether a visitor who dropped out of this room, and asks for the same again, belongs here.
    pub fn has_kept_seat(&self, visitor: VisitorId, request: &CheckedRequest) -> bool {
        let is_at_a_table =
            self.is_waiting() && self.purpose.is_for_strangers() && self.audience.members.len() > 1;
        self.purpose.suits(request) && (is_at_a_table || self.needs(visitor))
    }

    /// Whether the visitor has something to lose with their place. A friend's seat is kept anyway.
    pub fn needs(&self, visitor: VisitorId) -> bool {
        let is_playing = !self.is_waiting() && !self.is_over();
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
        let audience = Audience {
            members,
            watchers: Vec::new(),
            invited: Vec::new(),
        };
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
                self.audience.report_to(referee);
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
            self.is_over() && self.unseen_by.is_empty() && self.rematch.wanted_by().is_empty();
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
            Phase::Ready(referee) if referee.next_beat(now).is_some_and(|due| due <= now) => {
                self.steps.add(Step::Beat)
            }
            Phase::Ready(referee) => match referee.late(now) {
                Some(out) => self.steps.add(Step::Forfeit(out)),
                None => self.let_offer_lapse(now),
            },
            _ => {}
        }
    }

    fn is_done(&self, now: Instant) -> bool {
        let is_empty = self.audience.is_empty();
        match (&self.phase, self.last_look_ends()) {
            (Phase::Asleep(_), _) => is_empty && (self.is_over() || self.purpose.is_for_friends()),
            // Its last ticks have yet to be stored.
            (Phase::Ready(referee), _) if referee.next_beat(now).is_some() => false,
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
        self.purpose.waits()
            && self.audience.is_empty()
            && referee.next_beat(now).is_none()
            && referee.deadline().is_none_or(is_stored)
    }

    fn last_look_ends(&self) -> Option<Instant> {
        self.purpose.arranged_by()?;
        Some(self.ended_at? + LAST_LOOK)
    }

    // Coming and going.

    fn enter(&mut self, visitor: VisitorId, name: Option<Name>, intent: Intent) {
        let name = name.filter(|_| intent != Intent::Watch);
        let invited = self.purpose.invited(&self.audience.members);
        let has_open_seat = self.audience.members.len() + invited.len() < self.purpose.seats();
        let own_seat = name
            .as_ref()
            .and_then(|name| self.audience.seat_named(name));
        match (own_seat, name) {
            (Some(seat), _) => {
                self.effects.push(Effect::Admit(visitor));
                let old = self.audience.members[seat].visitor.replace(visitor);
                let eviction = old.map(|old| Effect::Evict(old, Referee::TAKEN.into()));
                self.effects.extend(eviction);
                if self.is_waiting() && self.purpose.is_for_friends() {
                    self.effects.push(Effect::Invite(visitor));
                }
                self.set_presence(visitor, Presence::Here);
            }
            (None, Some(name)) if invited.contains(&name) && intent != Intent::Play => {
                self.effects.push(Effect::Admit(visitor));
                self.audience.watchers.push(visitor);
                self.audience.invited.push((visitor, name));
            }
            (None, Some(name)) if invited.contains(&name) || has_open_seat => {
                return self.join(Member::new(Player::person(name), Some(visitor)));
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
        let notice = Notice::new("joined", format!("{} has sat down.", member.player.name));
        self.audience.members.push(member);
        self.effects.extend(visitor.map(Effect::Admit));
        self.reseat(notice);
        // The room that they come from may be gone before the match is stored.
        self.effects.extend(visitor.map(Effect::StorePlace));
    }

    /// Stores who sits where before the start. A full table starts, and any other gets the `notice`.
    fn reseat(&mut self, notice: Notice) {
        if self.is_waiting() {
            for visitor in self.audience.everyone() {
                self.effects.notify(visitor, notice.clone());
                self.steps.add(Step::Show(visitor));
            }
        } else {
            self.purpose.befriend_if_slow();
            self.steps.add(Step::Start);
        }
        let row = self.write_row(RoomState::default());
        self.effects.push(Effect::Write(row));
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
        let coming = Coming {
            seat,
            before,
            after: presence,
        };
        match coming.consequence(&self.purpose, &self.audience, self.is_over()) {
            None => {}
            Some(Consequence::Wake) => self.steps.add(Step::Show(visitor)),
            Some(Consequence::Tell(kind, what)) => self.tell_others(seat, kind, what),
            Some(Consequence::Close) => {
                self.close("The player who opened this room has left.".into());
            }
            Some(Consequence::FreeSeat) => {
                let name = self.audience.members.remove(seat.index()).player.name;
                self.reseat(Notice::new("left", format!("{name} has left.")));
            }
            Some(Consequence::SeekAgain(request)) => {
                let seek = |member| Effect::Seek(member, request);
                self.effects.extend(self.audience.members.pop().map(seek));
                self.close("You are still waiting for an opponent.".into());
            }
            Some(Consequence::Forfeit(out)) => self.steps.add(Step::Forfeit(out)),
        }
    }

    fn tell_others(&mut self, seat: Seat, kind: &str, what: &str) {
        let member = &self.audience.members[seat];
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
            (Step::Line(visitor, Ok(Command::Start)), Phase::Ready(_))
                if self.purpose.seats() > 2
                    && self
                        .audience
                        .seat_of(visitor)
                        .is_some_and(|seat| self.rematch.wanted_by().contains(seat)) =>
            {
                self.effects.accept(visitor);
                self.keep_for_rematch(self.rematch.wanted_by());
            }
            (Step::Line(visitor, Ok(command)), Phase::Ready(_)) => self.lend(visitor, command),
            (Step::Line(visitor, Ok(command)), _) => self.obey_while_waiting(visitor, command),
            (Step::Introduce(visitor), Phase::Ready(referee)) => {
                self.effects.notify(visitor, referee.introduction());
                self.show(visitor, now);
            }
            (Step::Show(visitor) | Step::Introduce(visitor), _) => self.show(visitor, now),
            (Step::SetPoints(visitor, points), Phase::Ready(referee)) => {
                let own = self
                    .audience
                    .seat_of(visitor)
                    .map(|seat| &self.audience.members[seat].player);
                let seat = referee
                    .players()
                    .iter()
                    .position(|player| Some(player) == own);
                if let Some(seat) = seat.and_then(Seat::new) {
                    referee.set_points(seat, points);
                }
            }
            (Step::Forfeit(out), Phase::Ready(referee)) if !referee.is_over() => {
                let (lane, referee) = self.give_referee(Work::Forfeit);
                let task = Task::Forfeit(self.id.clone(), referee, out);
                self.effects.push(Effect::Work(None, lane, task));
            }
            (Step::Beat, Phase::Ready(_)) => {
                let (_, referee) = self.give_referee(Work::Beat);
                let lane = Lane::for_a_beat(&referee);
                self.effects.push(Effect::Work(
                    None,
                    lane,
                    Task::Beat(self.id.clone(), referee),
                ));
            }
            (Step::CallOff, Phase::Ready(referee)) => {
                referee.call_off();
                self.publish(Vec::new(), now);
            }
            (Step::GiveWay, Phase::Ready(referee)) if !referee.is_over() => {
                self.close(Referee::TAKEN.into());
            }
            (
                Step::SetPoints(..) | Step::Forfeit(_) | Step::Beat | Step::CallOff | Step::GiveWay,
                _,
            ) => {}
        }
    }

    fn obey_while_waiting(&mut self, visitor: VisitorId, command: Command) {
        let Phase::Waiting(cabinet) = self.phase else {
            return;
        };
        let mut seating = Seating {
            cabinet,
            purpose: &mut self.purpose,
            audience: &mut self.audience,
            effects: &mut self.effects,
        };
        match seating.obey(visitor, command) {
            Next::Nothing => {}
            Next::Show => self.steps.add(Step::Show(visitor)),
            Next::Join(member) => self.join(member),
            Next::Reseat(notice) => self.reseat(notice),
            Next::Close(cause) => self.close(cause),
            Next::PlayAlone(request) => {
                self.close("The player has taken the computer as an opponent.".into());
                self.effects.push(Effect::PlayAlone(visitor, *request));
            }
        }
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
        let (lane, referee) = self.give_referee(Work::Line(visitor));
        let seat = self.audience.seat_at(&referee, visitor);
        let task = Task::Play(self.id.clone(), referee, seat, command);
        self.effects.push(Effect::Work(Some(visitor), lane, task));
    }

    fn give_referee(&mut self, work: Work) -> (Lane, Box<Referee>) {
        let Phase::Ready(referee) = mem::replace(&mut self.phase, Phase::Working(work)) else {
            unreachable!("only a room that is ready lends its referee");
        };
        (Lane::for_a_line(&referee), referee)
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
            (Work::Forfeit, _) => self.publish(Vec::new(), now),
            (Work::Start | Work::Load | Work::Beat, _) => {
                self.publish(self.audience.everyone(), now)
            }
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
        let is_running =
            referee.is_running() && change.as_ref().is_none_or(|change| change.start.is_none());
        let mut missed = Vec::new();
        if let Some(end) = end.filter(|_| !self.purpose.is_for_one()) {
            self.audience.carry_on(&end.carried);
            missed = self
                .audience
                .missed_results(&end.verdicts, title, self.purpose.is_league());
            if self.purpose.is_for_friends() {
                self.unseen_by = self.audience.absent().iter().collect();
            }
        }
        let mut writes = Vec::from_iter(change.map(|change| Write::Match(change, None)));
        writes.extend(self.changed_row(now));
        match self.purpose.is_league() {
            // They may be in the lobby, and are then told at once.
            true => self.effects.extend(missed.into_iter().map(Effect::Write)),
            false => writes.extend(missed),
        }
        if is_running {
            self.effects.extend(writes.into_iter().map(Effect::Write));
        } else if !writes.is_empty() {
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
            rematch: Some(self.rematch.wanted_by())
                .filter(|by| !by.is_empty() && self.purpose.is_for_friends()),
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
        let back = match referee.is_none() && self.audience.invited_as(visitor).is_some() {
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
                self.audience.report_to(referee);
                let seat = self.audience.seat_at(referee, visitor);
                Some(referee.frame(seat, now))
            }
            Phase::Waiting(cabinet) => {
                Some(Waiting::seen_by(visitor, *cabinet, &self.purpose, &self.audience)?.frame())
            }
            _ => None,
        }
    }

    // After a match.

    fn answer_rematch(&mut self, visitor: VisitorId, is_wanted: bool, now: Instant) {
        // The player may have left since.
        let Some(seat) = self.audience.seat_of(visitor) else {
            return;
        };
        let others = self.audience.names(self.audience.people().without(seat));
        let offered = format!("You have offered {others} a rematch.");
        let sequel = match is_wanted {
            true => Some(self.rematch.want(seat, &self.purpose, &self.audience, now)),
            false => self.rematch.turn_down(seat, &self.audience),
        };
        let reply = sequel.map(drop).ok_or_else(|| NO_OFFER.into());
        self.effects.push(Effect::Answer(visitor, reply));
        match sequel {
            Some(Sequel::Agreed) => return self.start_rematch(),
            Some(Sequel::LeftOut) => {
                self.tell_others(seat, "declined", "has declined a rematch");
                self.keep_for_rematch(self.audience.people().without(seat));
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

    /// Gives bots the seats of all but those who `stay`. Once all of these want it, the rematch starts.
    fn keep_for_rematch(&mut self, stay: Seats) {
        let Phase::Ready(referee) = &self.phase else {
            return;
        };
        let is_left_out = |&visitor: &VisitorId| {
            let seat = self.audience.seat_of(visitor);
            seat.is_some_and(|seat| !stay.contains(seat))
        };
        for visitor in self.audience.seated().filter(is_left_out) {
            let text = "The computer takes your seat in the rematch. You can stay and watch.";
            self.effects.notify(visitor, Notice::new("watching", text));
        }
        let bot = referee
            .players()
            .iter()
            .find_map(|player| player.bot.as_deref());
        if let Err(cause) = self
            .audience
            .fill(referee.cabinet(), self.purpose.seats(), stay, bot)
        {
            return self.fail(cause);
        }
        self.unseen_by.retain(|&seat| stay.contains(seat));
        // Its members have changed, so it has to be written again.
        self.row = Some(RoomState::default());
        if stay == self.rematch.wanted_by() {
            self.start_rematch();
        }
    }

    /// The next seat in order starts.
    fn start_rematch(&mut self) {
        self.rematch = Rematch::Open;
        self.ended_at = None;
        self.unseen_by.clear();
        if matches!(&self.phase, Phase::Ready(referee) if referee.cabinet().info().takes_turns) {
            self.audience.members.rotate_left(1);
        }
        self.steps.add(Step::Start);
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
        let member = &self.audience.members[seat];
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
            let score = Score::new(
                &[],
                &[],
                self.audience.carried().try_into().unwrap_or_default(),
            );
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
