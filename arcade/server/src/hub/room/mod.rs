//! A room: one referee, and the people around it.
//!
//! This half sees to who comes, goes and plays again. The `runner` drives the referee.

mod audience;
mod context;
mod purpose;
mod rematch;
mod runner;

use std::mem;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{NO_OFFER, Presence, Referee};
use arcade_game::engine::{Action, Cabinet, Command, Notice};
use arcade_game::{Info, Player, Refusal, Rng, Seat};
use arcade_store::TextTable;
use arcade_store::matches::{Open, SaveAt, Shown, Write};
use arcade_store::{MatchResult, Name};

use super::checked_request::CheckedRequest;
use super::effect::{Effect, Member, Message};
use super::ids::{RoomId, VisitorId};
use super::job::{Payer, Refereed};
use super::worker::guarded;
use super::writer::Receipt;
use crate::tournament::Score;
use crate::wire::{Destination, Posting};
use context::{Context, StoredRoom};
pub use purpose::Alone;
use purpose::{Purpose, TAKE_A_BOT};
use rematch::Rematch;
use runner::{Event, Phase, Runner, Step};

/// How long the players of an arranged match look at its end.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub struct Room {
    context: Context,
    runner: Runner,
    /// When the end of its match was stored.
    ended_at: Option<Instant>,
}

pub enum Input {
    /// The first input of a new room.
    Open,
    /// Someone takes their own seat back or a free one, by their name. Anyone else watches.
    Enter(VisitorId, Option<Name>),
    /// The second player has been found.
    Join(Member),
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    /// The visitor's rating has been looked up.
    Rated(VisitorId, i64),
    Presence(VisitorId, Presence),
    /// Another room has taken this one's match over.
    GiveWay,
    Wake,
    Unseat(Seat),
    CallOff,
    Refereed(Refereed),
    Stored(Receipt),
    Tick,
}

impl Room {
    /// A room for one person, whose address pays for opening it.
    pub fn alone(id: RoomId, visitor: VisitorId, address: IpAddr, alone: Alone, rng: Rng) -> Self {
        let member = Member::new(alone.person(), Some(visitor));
        let (wish, is_anonymous) = (alone.wish.clone(), alone.name.is_none());
        let mut context = Context::new(id, Purpose::Alone { wish, is_anonymous }, vec![member]);
        let mut runner = Runner::new(Phase::Closed, None, rng);
        let new = alone
            .new
            .map(|(order, players)| runner.new_match(&context, &order, players));
        let mut otherwise = new.map(Open::New);
        let what = match (alone.wish, alone.name) {
            (Destination::Replay { id }, viewer) => {
                Some(Open::Replay(Shown::Finished { id, viewer }))
            }
            (Destination::Play(order), Some(player)) if order.daily => Some(Open::Daily {
                game: order.game,
                player,
            }),
            (
                Destination::Load {
                    save, replay: true, ..
                },
                Some(player),
            ) => Some(Open::Replay(Shown::Save(SaveAt::Own(player, save)))),
            (Destination::Load { save, .. }, Some(player)) => {
                Some(Open::Save(SaveAt::Own(player, save)))
            }
            _ => otherwise.take(),
        };
        if let Some(what) = what {
            runner.open(&mut context, what, otherwise, Some(Payer::Address(address)));
        }
        Self::new(context, runner)
    }

    /// A room in which one person waits for another.
    pub fn waiting(
        id: RoomId,
        options: Arc<CheckedRequest>,
        info: Info,
        member: Member,
        rng: Rng,
    ) -> Self {
        let mut context = Context::new(id, Purpose::Pair(options), vec![member]);
        let mut runner = Runner::new(Phase::Waiting(info), None, rng);
        if context.purpose.is_for_friends() {
            context
                .effects
                .extend(context.audience.seated().map(Effect::Invite));
        }
        let row = context.row(None, false);
        runner.store(&mut context, vec![row], None);
        Self::new(context, runner)
    }

    /// A room whose match starts at once.
    pub fn arranged(
        id: RoomId,
        options: Arc<CheckedRequest>,
        info: Info,
        by: RoomId,
        members: [Member; 2],
        rng: Rng,
    ) -> Self {
        let mut runner = Runner::new(Phase::Waiting(info), None, rng);
        runner.queue(Step::Start);
        Self::new(
            Context::new(id, Purpose::Arranged { options, by }, members.into()),
            runner,
        )
    }

    /// A room from the text of its row, as it was before a restart.
    pub fn restored(
        id: RoomId,
        text: &str,
        cabinets: &[Cabinet],
        rng: Rng,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let stored: StoredRoom = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let phase = match (&stored.purpose, stored.members.len()) {
            (Purpose::Pair(options), 1) => {
                Phase::Waiting(Cabinet::find(cabinets, &options.order.game)?.info())
            }
            (Purpose::Alone { .. }, 1) | (Purpose::Pair(_) | Purpose::Arranged { .. }, 2) => {
                Phase::Asleep(None)
            }
            _ => return Err("it is damaged.".into()),
        };
        let mut context = Context::new(id, stored.purpose, stored.members);
        context.stored_with = Some(stored.match_id.clone());
        let mut room = Self::new(context, Runner::new(phase, stored.match_id, rng));
        if stored.is_over {
            room.end(None, now);
        }
        Ok(room)
    }

    /// For seating those who have yet to come back after a restart.
    pub fn members_mut(&mut self) -> &mut [Member] {
        &mut self.context.audience.members
    }

    pub fn purpose(&self) -> &Purpose {
        &self.context.purpose
    }

    pub fn match_id(&self) -> Option<&String> {
        self.runner.match_id()
    }

    pub fn is_over(&self) -> bool {
        self.ended_at.is_some()
    }

    pub fn is_awake(&self) -> bool {
        !matches!(self.runner.phase(), Phase::Asleep(_))
    }

    /// Whether someone else is here and waits for a stranger with the same options.
    pub fn awaits(&self, stranger: &Member, options: &CheckedRequest) -> bool {
        let [first] = &self.context.audience.members[..] else {
            return false;
        };
        first.presence == Presence::Here
            && first.player != stranger.player
            && self.purpose().suits(options)
    }

    /// How the lobby lists a room in which a stranger waits, or else one in which two play.
    pub fn posting(&self, is_waiting: bool) -> Option<Posting> {
        let (Purpose::Pair(options), members) = (self.purpose(), &self.context.audience.members)
        else {
            return None;
        };
        let is_attended = members
            .iter()
            .any(|member| member.presence == Presence::Here);
        if options.is_for_friends()
            || self.is_over()
            || !is_attended
            || is_waiting != (members.len() == 1)
        {
            return None;
        }
        let names: Vec<&str> = members.iter().map(|member| &*member.player.name).collect();
        Some(Posting {
            id: self.context.id.clone(),
            game: options.order.game.clone(),
            title: names.join(" vs "),
            remark: options.summary(),
            is_due: false,
        })
    }

    /// Whether a visitor who dropped out of this room, and asks for the same again, belongs here.
    pub fn has_kept_seat(&self, visitor: VisitorId, options: &CheckedRequest) -> bool {
        self.purpose().suits(options) && !self.is_over() && self.needs(visitor)
    }

    /// Whether the visitor has something to come back to.
    pub fn needs(&self, visitor: VisitorId) -> bool {
        let Context {
            purpose, audience, ..
        } = &self.context;
        let is_at_stake = match purpose {
            Purpose::Alone { is_anonymous, .. } => !is_anonymous,
            Purpose::Pair(options) => {
                options.is_for_friends() || audience.is_a_pair() && !self.is_over()
            }
            Purpose::Arranged { .. } => true,
        };
        is_at_stake && audience.seat_of(visitor).is_some()
    }

    /// A panic in the game's code, as in drawing a frame, ends this room's match alone.
    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        if !matches!(self.runner.phase(), Phase::Closed)
            && let Err(panic) = guarded(|| self.take(input, now))
        {
            self.fail(panic);
        }
        mem::take(&mut self.context.effects)
    }

    fn new(context: Context, runner: Runner) -> Self {
        Self {
            context,
            runner,
            ended_at: None,
        }
    }

    fn take(&mut self, input: Input, now: Instant) {
        let (room, runner) = (&mut self.context, &mut self.runner);
        let mut event = None;
        match input {
            Input::Open => {}
            Input::Enter(visitor, name) => self.enter(visitor, name),
            Input::Join(member) => self.join(member),
            Input::Line(visitor, command) => runner.queue(Step::Line(visitor, command)),
            Input::Show(visitor) => runner.queue(Step::Show(visitor)),
            Input::Rated(visitor, rating) => runner.queue(Step::Rate(visitor, rating)),
            Input::Presence(visitor, presence) => self.set_presence(visitor, presence),
            Input::GiveWay => runner.queue(Step::GiveWay),
            Input::Unseat(seat) => room.audience.members[seat.index()].set_presence(Presence::Left),
            Input::CallOff => runner.queue(Step::CallOff),
            Input::Wake => runner.wake(room, now),
            Input::Refereed(refereed) => event = runner.take_back(room, refereed, now),
            Input::Stored(receipt) => event = runner.stored(room, receipt),
            Input::Tick => {
                runner.tick(room, now);
                self.let_offer_lapse(now);
            }
        }
        while let Some(next) = event
            .take()
            .or_else(|| self.runner.go_on(&mut self.context, now))
        {
            match next {
                Event::EarlyLine(visitor, command, info) => {
                    self.obey_while_waiting(visitor, command, &info)
                }
                Event::Rematch(visitor, is_wanted) => self.rematch(visitor, is_wanted, now),
                Event::Ended(score) => self.end(score, now),
                Event::Failed(cause) => self.fail(cause),
                Event::Taken => self.close(Referee::TAKEN.into()),
            }
        }
        let is_forgotten = !self.is_awake() && self.is_over() && self.context.audience.is_empty();
        if is_forgotten || self.runner.is_idle() && self.is_done(now) {
            self.close("The room has closed.".into());
        }
    }

    fn is_done(&self, now: Instant) -> bool {
        let is_empty = self.context.audience.is_empty();
        match (self.purpose().arranged_by(), self.ended_at) {
            (None, _) => is_empty,
            (Some(_), Some(ended_at)) => is_empty || now >= ended_at + LAST_LOOK,
            (Some(_), None) => false,
        }
    }

    fn enter(&mut self, visitor: VisitorId, name: Option<Name>) {
        let room = &mut self.context;
        let is_open = !room.audience.is_a_pair();
        let own_seat = name
            .as_ref()
            .and_then(|name| room.audience.seat_named(name));
        if let (None, Some(name), true) = (own_seat, name, is_open) {
            return self.join(Member::new(Player::person(name), Some(visitor)));
        }
        room.effects.push(Effect::Admit(visitor));
        if let Some(seat) = own_seat {
            let old = room.audience.members[seat.index()].visitor.replace(visitor);
            room.effects
                .extend(old.map(|old| Effect::Evict(old, Referee::TAKEN.into())));
            if is_open && room.purpose.is_for_friends() {
                room.effects.push(Effect::Invite(visitor));
            }
            self.set_presence(visitor, Presence::Here);
        } else {
            room.audience.watchers.push(visitor);
        }
        self.runner.queue(Step::Introduce(visitor));
    }

    fn join(&mut self, member: Member) {
        let (room, visitor) = (&mut self.context, member.visitor);
        room.audience.members.push(member);
        // The room that they come from may be gone before the match is stored.
        let row = Effect::Write(room.row(None, false));
        room.effects
            .extend(visitor.map(Effect::Admit).into_iter().chain([row]));
        room.effects.extend(visitor.map(Effect::StorePlace));
        self.runner.queue(Step::Start);
    }

    fn set_presence(&mut self, visitor: VisitorId, presence: Presence) {
        let Context {
            audience,
            purpose,
            effects,
            rematch,
            ..
        } = &mut self.context;
        let Some((seat, before)) = audience.set_presence(visitor, presence) else {
            return;
        };
        if presence == Presence::Left && rematch.offered_by() == Some(seat) {
            *rematch = Rematch::Open;
        }
        match (&*purpose, presence) {
            _ if presence == before => {}
            // A room that has slept since a restart has to wake before it can let go of its match.
            (Purpose::Alone { .. }, Presence::Left) => self.runner.queue(Step::Show(visitor)),
            (Purpose::Alone { .. }, _) => {}
            (_, Presence::Left) if !audience.is_a_pair() => {
                self.close("The player who opened this room has left.".into());
            }
            // Two strangers who each were away when the other came are paired on a return.
            (Purpose::Pair(options), Presence::Here)
                if !audience.is_a_pair() && !options.is_for_friends() =>
            {
                effects.extend(
                    audience
                        .members
                        .pop()
                        .map(|member| Effect::Seek(member, options.clone())),
                );
                self.close("You are still waiting for an opponent.".into());
            }
            (_, Presence::Here) => self.tell_others(seat, "back", "is back"),
            (_, Presence::Away(_)) => self.tell_others(seat, "away", "is away"),
            (_, Presence::Left) if self.ended_at.is_some() => {
                self.tell_others(seat, "left", "has left")
            }
            // Its clocks see to that, and wait for an opponent who is away too.
            (Purpose::Arranged { .. }, Presence::Left) => {}
            (_, Presence::Left) => {
                // A place that has expired gives no win to someone who is away too.
                let (has_expired, all) = (before != Presence::Here, audience.presence());
                let is_out =
                    |other: Seat| other == seat || has_expired && all[other] != Presence::Here;
                self.runner.queue(Step::Forfeit(Seat::BOTH.map(is_out)));
            }
        }
    }

    fn tell_others(&mut self, seat: Seat, kind: &str, what: &str) {
        let member = &self.context.audience.members[seat.index()];
        let notice = Notice::new(kind, format!("{} {what}.", member.player.name));
        let (notice, own) = (notice.with("seat", seat.index()), member.visitor);
        for other in self.context.audience.everyone() {
            if Some(other) != own {
                self.context.notify(other, notice.clone());
                self.runner.queue(Step::Show(other));
            }
        }
    }

    fn obey_while_waiting(&mut self, visitor: VisitorId, command: Command, info: &Info) {
        let room = &mut self.context;
        let is_watching = room.audience.seat_of(visitor).is_none();
        let mut reply = Ok(());
        match (command, room.purpose.options()) {
            (Command::Rating, _) => return room.effects.push(Effect::TellRating(visitor)),
            (Command::Exit, _) => room.effects.push(Effect::Dismiss(visitor)),
            (Command::Help, _) => room.notify(
                visitor,
                Notice::help(info.description, &[Action::Resign, Action::Again]),
            ),
            (Command::Show, _) => room.notify(
                visitor,
                Notice::show(&room.purpose.waiting_screen(is_watching)),
            ),
            _ if is_watching => reply = Err("You are watching.".into()),
            (Command::Move(line), Some(options)) if line.eq_ignore_ascii_case(TAKE_A_BOT) => {
                let mut order = options.order.clone();
                order.vs = None;
                room.audience.members.clear();
                room.accept(visitor);
                self.close("The player has taken the computer as an opponent.".into());
                return self.context.effects.push(Effect::PlayAlone(visitor, order));
            }
            _ => reply = Err("The match hasn't started. You are waiting for an opponent.".into()),
        }
        room.effects.push(Effect::Answer(visitor, reply));
        self.runner.queue(Step::Show(visitor));
    }

    fn rematch(&mut self, visitor: VisitorId, is_wanted: bool, now: Instant) {
        let room = &mut self.context;
        // The player may have left since.
        let Some(seat) = room.audience.seat_of(visitor) else {
            return;
        };
        let (other, offerer) = (
            &room.audience.members[seat.other().index()],
            room.rematch.offered_by(),
        );
        let is_off = room.purpose.is_for_strangers() && room.rematch.is_off_with(other);
        let offered = Notice::new(
            "again",
            format!("You have offered {} a rematch.", other.player.name),
        );
        if !is_wanted && offerer.is_none() {
            room.refuse(visitor, NO_OFFER);
        } else {
            room.accept(visitor);
        }
        match (is_wanted, offerer) {
            (true, Some(offerer)) if offerer != seat => {
                room.rematch = Rematch::Open;
                self.ended_at = None;
                return self.runner.queue(Step::Start);
            }
            (true, _) if is_off => return self.seek_another(seat),
            (true, None) => {
                room.rematch = Rematch::Offered(seat, now);
                room.notify(visitor, offered);
                self.tell_others(seat, "again", "offers a rematch");
            }
            (false, Some(offerer)) if offerer == seat => {
                room.rematch = Rematch::Withdrawn(seat);
                self.tell_others(seat, "declined", "has withdrawn the offer");
            }
            (false, Some(_)) => {
                room.rematch = Rematch::Declined(seat);
                self.tell_others(seat, "declined", "has declined a rematch");
            }
            (true, Some(_)) | (false, None) => {}
        }
        self.runner.queue(Step::Show(visitor));
    }

    /// Whoever has asked a stranger for another match gets one, if not with them.
    fn let_offer_lapse(&mut self, now: Instant) {
        let room = &mut self.context;
        if let Some((seat, why)) = room.rematch.lapsed(&room.audience.members, now)
            && room.purpose.is_for_strangers()
            && self.runner.is_idle()
            && let Some(visitor) = room.audience.members[seat.index()].visitor
        {
            room.notify(visitor, Notice::new("seeking", why));
            self.seek_another(seat);
        }
    }

    /// What a player holds stays behind: it carries only between the same two.
    fn seek_another(&mut self, seat: Seat) {
        let room = &mut self.context;
        let Member {
            player, visitor, ..
        } = &room.audience.members[seat.index()];
        if let (&Some(visitor), Some(options)) = (visitor, room.purpose.options()) {
            let seeker = Member::new(player.clone(), Some(visitor));
            room.effects.push(Effect::Seek(seeker, Arc::clone(options)));
            self.set_presence(visitor, Presence::Left);
        }
    }

    fn end(&mut self, score: Option<Score>, now: Instant) {
        self.ended_at = Some(now);
        if let Some(score) = score {
            self.context.pass(Message::Ended(score));
        }
    }

    /// Ends a match whose game has failed. One between people counts for nobody.
    fn fail(&mut self, cause: Refusal) {
        let room = &mut self.context;
        if let (Some(options), Some(id), None) = (
            room.purpose.options(),
            self.runner.match_id(),
            self.ended_at,
        ) {
            let result = MatchResult::void(id, &options.order.game, room.audience.players());
            room.effects
                .push(Effect::Log(format!("A match has ended early. {cause}")));
            room.effects.push(Effect::Write(Write::Result(result)));
            room.pass(Message::Ended(Score::new(
                &[],
                &[],
                room.audience.carried(),
            )));
        }
        for visitor in room.audience.everyone() {
            room.notify(visitor, Notice::warning(&cause));
        }
        self.close(cause);
    }

    /// Ends the stay of everyone here, unless they have somewhere to go back to.
    fn close(&mut self, cause: Refusal) {
        let room = &mut self.context;
        self.runner.close(room, &cause);
        if room.purpose.arranged_by().is_none() {
            let evict = |visitor| Effect::Evict(visitor, cause.clone());
            room.effects
                .extend(room.audience.everyone().into_iter().map(evict));
        }
        if room.stored_with.is_some() {
            room.effects.push(Effect::Write(Write::Row(
                TextTable::Rooms,
                room.id.clone(),
                None,
            )));
        }
        room.pass(Message::Closed);
    }
}
