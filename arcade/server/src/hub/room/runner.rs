//! The half of a room that drives its referee, one step at a time.
//!
//! A line goes to a job with the referee, the change that it makes is stored, and only then is anyone
//! shown a frame.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{FollowUp, Presence, Referee, fresh_id};
use arcade_game::engine::{Command, Decision, Frame, Match, Notice, Terms};
use arcade_game::{Info, Player, Refusal, Rng};
use arcade_store::matches::{NewMatch, Open, Write};

use super::context::Context;
use super::purpose::Purpose;
use crate::hub::effect::{Effect, Message, WRITE_FAILED};
use crate::hub::ids::{VisitorId, fresh_key};
use crate::hub::job::{Job, Lane, Opening, Payer, Refereed, Task};
use crate::hub::worker::TIME_TO_RETURN;
use crate::hub::writer::Receipt;
use crate::tournament::Score;
use crate::wire::{Destination, MatchRequest};

const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Runner {
    phase: Phase,
    queue: VecDeque<Step>,
    match_id: Option<String>,
    rng: Rng,
}

pub enum Phase {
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
pub enum Work {
    Start,
    Load,
    Wake,
    Line(VisitorId),
}

/// What waits for the referee to be free.
pub enum Step {
    Start,
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    Introduce(VisitorId),
    Rate(VisitorId, i64),
    /// These seats have left the match, or have run out of time.
    Forfeit([bool; 2]),
    CallOff,
    GiveWay,
}

/// What the other half has to deal with.
pub enum Event {
    /// A line while there is no referee, for this game.
    EarlyLine(VisitorId, Command, Info),
    /// A player wants another match, or doesn't.
    Rematch(VisitorId, bool),
    /// The match is over. With a score, that has only just been stored.
    Ended(Option<Score>),
    /// The game has refused to start, or has panicked.
    Failed(Refusal),
    Taken,
}

impl Runner {
    pub fn new(phase: Phase, match_id: Option<String>, rng: Rng) -> Self {
        let queue = VecDeque::new();
        Self {
            phase,
            queue,
            match_id,
            rng,
        }
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn match_id(&self) -> Option<&String> {
        self.match_id.as_ref()
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && matches!(self.phase, Phase::Waiting(_) | Phase::Ready(_))
    }

    pub fn queue(&mut self, step: Step) {
        let shows =
            |queued: &Step, visitor| matches!(queued, Step::Show(other) if *other == visitor);
        match step {
            Step::Start => self.queue.push_front(step),
            Step::Show(visitor) if self.queue.iter().any(|queued| shows(queued, visitor)) => {}
            step => self.queue.push_back(step),
        }
    }

    /// Takes steps until it is busy, has none left, or has met something.
    pub fn go_on(&mut self, room: &mut Context, now: Instant) -> Option<Event> {
        if matches!(self.phase, Phase::Asleep(None)) && !self.queue.is_empty() {
            self.wake(room, now);
        }
        while matches!(self.phase, Phase::Waiting(_) | Phase::Ready(_)) {
            if let Phase::Ready(referee) = &mut self.phase {
                referee.set_presence(room.audience.presence());
            }
            match (self.queue.pop_front()?, &mut self.phase) {
                (Step::Start, _) => self.start(room),
                (Step::Line(visitor, _), _) if !room.audience.has(visitor) => {
                    room.refuse(visitor, "You have left that match.")
                }
                (Step::Line(visitor, Err(refusal)), _) => {
                    room.refuse(visitor, refusal);
                    self.show(room, &[visitor], now);
                }
                (Step::Line(visitor, Ok(command)), Phase::Waiting(info)) => {
                    return Some(Event::EarlyLine(visitor, command, *info));
                }
                (Step::Line(visitor, Ok(command)), _) => self.lend(room, visitor, command),
                (Step::Introduce(visitor), Phase::Ready(referee)) => {
                    room.notify(visitor, referee.introduction());
                    self.show(room, &[visitor], now);
                }
                (Step::Show(visitor) | Step::Introduce(visitor), _) => {
                    self.show(room, &[visitor], now)
                }
                (Step::Rate(visitor, rating), Phase::Ready(referee)) => {
                    if let Some(seat) = room.audience.seat_at(referee, visitor) {
                        referee.set_points(seat, rating);
                    }
                }
                (Step::Forfeit(out), Phase::Ready(referee)) => {
                    referee.forfeit(out, now);
                    self.publish(room, Vec::new(), now);
                }
                (Step::CallOff, Phase::Ready(referee)) => {
                    referee.call_off();
                    self.publish(room, Vec::new(), now);
                }
                (Step::GiveWay, Phase::Ready(referee)) if !referee.is_over() => {
                    return Some(Event::Taken);
                }
                (Step::Rate(..) | Step::Forfeit(_) | Step::CallOff | Step::GiveWay, _) => {}
            }
        }
        None
    }

    pub fn tick(&mut self, room: &mut Context, now: Instant) {
        match &mut self.phase {
            Phase::Ready(referee) => {
                referee.set_presence(room.audience.presence());
                if referee.tick(now) {
                    self.publish(room, Vec::new(), now);
                }
            }
            Phase::Asleep(Some(retry_at)) if now >= *retry_at => self.wake(room, now),
            _ => {}
        }
    }

    pub fn wake(&mut self, room: &mut Context, now: Instant) {
        let Phase::Asleep(_) = self.phase else {
            return;
        };
        for member in &mut room.audience.members {
            if let Presence::Away(since) = &mut member.presence {
                *since = now + TIME_TO_RETURN;
            }
        }
        match self.match_id.clone() {
            Some(id) => self.open(room, Open::Stored(id), None, None),
            None => self.start(room),
        }
    }

    pub fn new_match(
        &mut self,
        room: &Context,
        order: &MatchRequest,
        players: Vec<Player>,
    ) -> NewMatch {
        let mut terms = Terms::new(
            fresh_id(&mut self.rng),
            self.rng.seed(),
            order.flags.clone(),
        );
        terms.practice = order.practice;
        let (game, carried) = (order.game.clone(), room.audience.carried());
        NewMatch {
            game,
            players,
            carried,
            terms,
            is_hurried: true,
        }
    }

    /// Has a job make the referee.
    pub fn open(
        &mut self,
        room: &mut Context,
        what: Open,
        otherwise: Option<Open>,
        payer: Option<Payer>,
    ) {
        let (work, lane) = match &what {
            Open::New(new) if new.players.iter().all(Player::is_bot) => (Work::Start, Lane::Bots),
            // Its first move may take a search.
            Open::New(new) if new.players[0].is_bot() => (Work::Start, Lane::Solo),
            Open::New(_) => (Work::Start, Lane::Starts),
            Open::Save(_) | Open::Daily { .. } | Open::Replay(_) => (Work::Load, Lane::Solo),
            Open::Stored(_) if room.purpose.is_for_one() => (Work::Wake, Lane::Solo),
            Open::Stored(_) => (Work::Wake, Lane::Moves),
        };
        let opening = Opening {
            what,
            otherwise,
            placement: room.purpose.placement(),
            key: fresh_key(&mut self.rng),
        };
        let task = Task::Open(room.id.clone(), Box::new(opening));
        room.effects.push(Effect::Work(Job { lane, payer, task }));
        self.phase = Phase::Working(work);
    }

    pub fn take_back(
        &mut self,
        room: &mut Context,
        refereed: Refereed,
        now: Instant,
    ) -> Option<Event> {
        let Phase::Working(work) = self.phase else {
            return None;
        };
        let (referee, played) = match refereed {
            Refereed::Lost(cause) => return Some(Event::Failed(cause)),
            Refereed::Back(referee, _) if referee.is_taken() => return Some(Event::Taken),
            Refereed::Back(referee, played) => (referee, played),
            Refereed::Unread => {
                self.phase = Phase::Asleep(Some(now + RETRY_AFTER));
                return None;
            }
        };
        let is_over = referee.is_over();
        self.match_id = referee.game().map(Match::id).map(str::to_owned);
        self.phase = Phase::Ready(referee);
        if let (Work::Load, Some(id)) = (work, &self.match_id) {
            room.pass(Message::Opened(id.clone()));
        }
        match (work, played) {
            (Work::Wake, _) => return is_over.then_some(Event::Ended(None)),
            (Work::Start | Work::Load, _) => self.publish(room, room.audience.everyone(), now),
            (Work::Line(visitor), Ok(Some(FollowUp::Rating))) => {
                room.effects.push(Effect::TellRating(visitor))
            }
            (Work::Line(visitor), Ok(Some(FollowUp::Rematch(is_wanted)))) => {
                return Some(Event::Rematch(visitor, is_wanted));
            }
            (Work::Line(visitor), played) => {
                if matches!(played, Ok(Some(FollowUp::Exit))) {
                    room.effects.push(Effect::Dismiss(visitor));
                }
                room.effects.push(Effect::Answer(visitor, played.map(drop)));
                self.publish(room, vec![visitor], now);
            }
        }
        None
    }

    /// Stores the writes with the players' places. Everyone is shown a frame after that.
    pub fn store(&mut self, room: &mut Context, writes: Vec<Write>, score: Option<Score>) {
        room.effects
            .push(Effect::Store(writes, room.audience.seated().collect()));
        let next = mem::replace(&mut self.phase, Phase::Closed);
        self.phase = Phase::Storing(Box::new(next), score);
    }

    pub fn stored(&mut self, room: &mut Context, receipt: Receipt) -> Option<Event> {
        let Phase::Storing(next, score) = &mut self.phase else {
            return None;
        };
        let score = score.take();
        self.phase = mem::replace(next, Phase::Closed);
        match (receipt, &mut self.phase) {
            (Receipt::Stored(receipt, _), _) if receipt.is_taken => return Some(Event::Taken),
            (Receipt::Stored(receipt, ratings), Phase::Ready(referee)) => {
                if let Some(ratings) = ratings {
                    ratings.hand_to(referee);
                }
                referee.stored(receipt);
                room.effects.extend(room.audience.share_out(referee, &[]));
            }
            (Receipt::Stored(..), _) => {}
            (Receipt::Failed, _) => {
                let warn = |visitor| Effect::Notify(visitor, vec![Notice::warning(WRITE_FAILED)]);
                room.effects.extend(room.audience.seated().map(warn));
            }
        }
        // These come before any other step, since the stored places count on them.
        let everyone = room.audience.everyone();
        self.queue.retain(|step| !matches!(step, Step::Show(_)));
        for &visitor in everyone.iter().rev() {
            self.queue.push_front(Step::Show(visitor));
        }
        score.map(|score| Event::Ended(Some(score)))
    }

    /// Lets go of the match, and refuses the lines that are still to be answered.
    pub fn close(&mut self, room: &mut Context, cause: &Refusal) {
        match mem::replace(&mut self.phase, Phase::Closed) {
            Phase::Ready(referee) if referee.placement().is_private() => room
                .effects
                .extend(Write::leave(&referee).map(Effect::Write)),
            Phase::Working(Work::Line(visitor)) => room.refuse(visitor, cause.clone()),
            _ => {}
        }
        for step in self.queue.drain(..) {
            if let Step::Line(visitor, _) = step {
                room.refuse(visitor, cause.clone());
            }
        }
    }

    fn start(&mut self, room: &mut Context) {
        if let Some(options) = room.purpose.options() {
            let new = self.new_match(room, &options.order, room.audience.players());
            self.match_id = Some(new.terms.id.clone());
            let person = new.players.iter().find(|player| !player.is_bot());
            let payer = person
                .and_then(|person| person.name.parse().ok())
                .map(Payer::Player);
            self.open(room, Open::New(new), None, payer);
        }
    }

    /// Has a job play a line.
    fn lend(&mut self, room: &mut Context, visitor: VisitorId, command: Command) {
        let work = Phase::Working(Work::Line(visitor));
        let Phase::Ready(referee) = mem::replace(&mut self.phase, work) else {
            unreachable!("only a room that is ready takes a step with its referee");
        };
        let has_bot = referee.players().iter().any(Player::is_bot);
        let lane = match referee.placement().is_private() {
            true => Lane::Solo,
            false if referee.cabinet().info().instant_moves && !has_bot => Lane::Instant,
            false => Lane::Moves,
        };
        let seat = room.audience.seat_at(&referee, visitor);
        let task = Task::Play(room.id.clone(), referee, seat, command);
        room.effects.push(Effect::WorkFor(visitor, lane, task));
    }

    /// Hands the referee's news out, and stores its change. Without one, those who are `due` a frame
    /// get it at once.
    fn publish(&mut self, room: &mut Context, due: Vec<VisitorId>, now: Instant) {
        let Phase::Ready(referee) = &mut self.phase else {
            return;
        };
        let news = room.audience.share_out(referee, &due);
        let due = if due.is_empty() && !news.is_empty() {
            room.audience.everyone()
        } else {
            due
        };
        room.effects.extend(news);

        let change = referee.take_change();
        let end = change
            .as_ref()
            .and_then(|change| Some((change.end.as_ref()?, &change.points)));
        let score = end.map(|(end, points)| Score::new(&end.verdicts, points, end.carried.clone()));
        let ends_a_pairs_match = score.is_some() && !referee.placement().is_private();
        if let (Some(score), true) = (&score, ends_a_pairs_match) {
            room.audience.carry_on(score.carried.clone());
        }
        let mut writes = Vec::from_iter(change.map(|change| Write::Match(change, None)));
        let stored = referee.stored_game().map(|game| game.id().to_owned());
        let is_new = stored.is_some() && room.stored_with.as_ref() != Some(&stored);
        if (is_new || ends_a_pairs_match) && !referee.players().iter().all(Player::is_bot) {
            writes.push(room.row(stored, ends_a_pairs_match));
        }
        if let Some(verdicts) = score.as_ref().and_then(|score| score.verdicts) {
            writes.extend(
                room.audience
                    .missed_losses(verdicts, referee.cabinet().info().title),
            );
        }
        if writes.is_empty() {
            self.show(room, &due, now);
        } else {
            self.store(room, writes, score);
        }
    }

    fn show(&mut self, room: &mut Context, visitors: &[VisitorId], now: Instant) {
        for &visitor in visitors
            .iter()
            .filter(|&&visitor| room.audience.has(visitor))
        {
            let seat = room.audience.seat_of(visitor);
            let (mut frame, referee) = match &mut self.phase {
                Phase::Ready(referee) => {
                    referee.set_presence(room.audience.presence());
                    let seat = room.audience.seat_at(referee, visitor);
                    (referee.frame(seat, now), Some(&**referee))
                }
                Phase::Waiting(info) => (
                    Frame::lobby(info, room.purpose.waiting_screen(seat.is_none())),
                    None,
                ),
                _ => return,
            };
            let back = room.purpose.way_back(&room.id, referee, seat.is_none());
            if let Destination::Room { id, .. } = &back {
                frame.scene.link = Some(id.clone());
            }
            if let (Some(seat), Purpose::Pair(options), true) =
                (seat, &room.purpose, frame.update.over)
            {
                let other = &room.audience.members[seat.other().index()];
                frame.scene.decision = room.rematch.decision(seat, other, options.is_for_friends());
            }
            frame.update.practice |= room
                .purpose
                .options()
                .is_some_and(|options| options.order.practice);
            // A tournament's spectator may be one of its entrants, whose way back stays theirs.
            let is_visiting = seat.is_none() && room.purpose.arranged_by().is_some();
            if is_visiting {
                let back_to_the_hall = [("!watch", "Back to the standings")];
                frame.scene.decision =
                    Some(Decision::new("You are watching.".into(), &back_to_the_hall));
            }
            let back = (!is_visiting).then_some(back);
            room.effects
                .push(Effect::Show(visitor, Box::new(frame), back));
        }
    }
}
