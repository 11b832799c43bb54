//! A tournament: its entrants and its hall. It asks for matches, and is told their results.
//!
//! Its row holds the options, the entrants and the seed of the draw. Each result is stored with its
//! match. The two give the whole state back after a restart.

mod bracket;
mod standings;
mod stored;

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::host::{Host, Presence};
use arcade_game::engine::{Action, Cabinet, Command, Frame, Notice};
use arcade_game::{Carried, Info, Player, Refusal, Rng};
use arcade_store::hosting::{TextTable, Write};
use arcade_store::{MatchResult, Name};
use serde::Deserialize;
use serde_json::Value;

use super::effect::{Effect, Member, Message, Reply, Score, WRITE_FAILED};
use super::ids::{RoomId, VisitorId, fresh_room_id};
use super::options::Options;
use super::worker::TIME_TO_RETURN;
use super::writer::Receipt;
use crate::wire::{Format, Posting, Wish};
use bracket::Bracket;
use standings::Standings;
pub use stored::Stored;
use stored::{MOST_ENTRANTS, StoredPairing};

const TOO_LATE: &str = "The tournament takes no more entrants, so you are watching.";
const RULES: &str = "Your matches start by themselves, and what you hold carries from one to the \
    next. Running out of time, or leaving, forfeits a match.\n\
    The standings go by the game's points, then by wins, then by the matches between those who are \
    level. A bye pays nothing. A tied knockout match is replayed up to three times, and then drawn \
    by lot.";

pub struct Tournament {
    id: RoomId,
    options: Arc<Options>,
    info: Info,
    format: Format,
    seed: u64,
    /// The first person among them may start it.
    entrants: Vec<Member>,
    watchers: BTreeMap<VisitorId, Presence>,
    /// `None` before the start.
    bracket: Option<Bracket>,
    /// The entrants in each room that it has asked for, by seat.
    rooms: BTreeMap<RoomId, [usize; 2]>,
    /// After a restart, play waits for the first entrant to come back.
    awaits_return: bool,
    board: Board,
    /// When anyone last had a place here, and how long it stays open after that.
    last_visit: Instant,
    patience: Duration,
    rng: Rng,
    effects: Vec<Effect>,
}

/// What the hall has yet to show.
struct Board {
    change: Option<BoardChange>,
    next_update: Instant,
    /// Changes to the roster that aren't stored yet. Until they are, nobody is shown anything.
    unstored: usize,
    /// Those who are due a frame then.
    waiting: Vec<VisitorId>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum BoardChange {
    Picture,
    /// The entrants or the results.
    Standings,
}

pub enum Input {
    /// Enrols a newcomer, or gives an entrant their place back. Anyone else watches.
    Enter(VisitorId, Option<Name>),
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    Presence(VisitorId, Presence),
    Stored(Receipt),
    Ended(RoomId, Score),
    RoomClosed(RoomId),
    Tick,
}

impl Tournament {
    /// One that has been read back has yet to be given its results.
    pub fn new(
        stored: Stored,
        cabinets: &[Cabinet],
        rng: Rng,
        patience: Duration,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let format = stored.order.tournament.ok_or("it has no format.")?;
        Ok(Self {
            id: stored.id,
            info: Cabinet::find(cabinets, &stored.order.game)?.info(),
            options: Arc::new(Options::trusted(stored.order)),
            format,
            seed: stored.seed,
            bracket: stored
                .started
                .then(|| Bracket::new(format, stored.entrants.len(), stored.seed)),
            entrants: stored
                .entrants
                .into_iter()
                .map(|player| Member::new(player, None))
                .collect(),
            watchers: BTreeMap::new(),
            rooms: BTreeMap::new(),
            awaits_return: stored.started,
            board: Board {
                change: None,
                next_update: now,
                unstored: 0,
                waiting: Vec::new(),
            },
            last_visit: now,
            patience,
            rng,
            effects: Vec::new(),
        })
    }

    /// Counts a stored result again. They have to come in their order.
    pub fn restore_result(&mut self, result: &MatchResult) {
        let pairing = result.tournament.as_ref().map(StoredPairing::deserialize);
        if let (Some(Ok(pairing)), Some(bracket)) = (pairing, &mut self.bracket) {
            bracket.advance();
            self.record(
                pairing.entrants,
                Score::new(&result.verdicts, &result.points, pairing.carried),
            );
        }
    }

    /// Takes back a room of before the restart, once the results are in. Gives its players their
    /// visitors, and returns whether they are entrants.
    pub fn restore_room(&mut self, room: &RoomId, members: &mut [Member], is_over: bool) -> bool {
        let index = |member: &Member| {
            self.entrants
                .iter()
                .position(|own| own.player == member.player)
        };
        let (Ok([Some(first), Some(second)]), Some(bracket)) = (
            <[_; 2]>::try_from(members.iter().map(index).collect::<Vec<_>>()),
            &mut self.bracket,
        ) else {
            return false;
        };
        if !is_over {
            bracket.advance();
        }
        for (member, entrant) in members.iter_mut().zip([first, second]) {
            let entrant = &self.entrants[entrant];
            member.visitor = entrant.visitor;
            member.set_presence(entrant.presence);
        }
        self.rooms.insert(room.clone(), [first, second]);
        true
    }

    /// For placing those who have yet to come back after a restart.
    pub fn entrants_mut(&mut self) -> &mut [Member] {
        &mut self.entrants
    }

    pub fn id(&self) -> &RoomId {
        &self.id
    }

    pub fn is_open_for(&self, opener: &Name) -> bool {
        !self.is_finished() && self.opener().is_some_and(|own| own.is_called(opener))
    }

    pub fn posting(&self) -> Option<Posting> {
        if self.is_finished() {
            return None;
        }
        Some(Posting {
            id: self.id.clone(),
            game: self.info.id.to_owned(),
            title: format!("{}'s tournament", self.opener()?.player.name),
            remark: self.standings().screen(0).status,
        })
    }

    /// What has to be stored with the result of the match in `room`.
    pub fn part_of_result(
        &self,
        room: &str,
        carried: Option<&[Option<Carried>; 2]>,
    ) -> Option<Value> {
        let entrants = *self.rooms.get(room)?;
        let as_before = || entrants.map(|entrant| self.entrants[entrant].carried.clone());
        let (id, carried) = (self.id.clone(), carried.cloned().unwrap_or_else(as_before));
        serde_json::to_value(StoredPairing {
            id,
            entrants,
            carried,
        })
        .ok()
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        match input {
            Input::Enter(visitor, name) => self.enter(visitor, name, now),
            Input::Line(visitor, command) => self.obey(visitor, command),
            Input::Show(visitor) => self.catch_up(visitor),
            Input::Presence(visitor, presence) => self.set_presence(visitor, presence, now),
            Input::Stored(receipt) => self.stored(&receipt),
            Input::Ended(room, score) => {
                if let Some(&entrants) = self.rooms.get(&room) {
                    self.record(entrants, score);
                    self.mark(BoardChange::Standings);
                }
            }
            Input::RoomClosed(room) => self.call_back(&room),
            Input::Tick => self.tick(now),
        }
        mem::take(&mut self.effects)
    }

    fn enter(&mut self, visitor: VisitorId, name: Option<Name>, now: Instant) {
        let own = |name: &Name| {
            self.entrants
                .iter()
                .position(|entrant| entrant.is_called(name))
        };
        let has_room = self.bracket.is_none() && self.entrants.len() < MOST_ENTRANTS;
        match (name.as_ref().and_then(own), name) {
            (Some(index), _) if self.entrants[index].player.is_bot() => {
                let refusal = "A bot in this tournament has your name.";
                self.effects.push(Effect::Evict(visitor, refusal.into()));
            }
            (Some(index), name) => {
                let old = self.entrants[index].visitor.replace(visitor);
                self.effects.push(Effect::Admit(visitor));
                self.effects.extend(
                    self.room_of(visitor)
                        .map(|room| Effect::Pass(Message::Seat(visitor, name, room))),
                );
                self.effects
                    .extend(old.map(|old| Effect::Evict(old, Host::TAKEN.into())));
                self.set_presence(visitor, Presence::Here, now);
                self.catch_up(visitor);
            }
            (None, Some(name)) if has_room => {
                let is_opener = self.opener().is_none();
                let place = if is_opener { 0 } else { self.entrants.len() };
                self.entrants
                    .insert(place, Member::new(Player::person(name), Some(visitor)));
                self.effects.push(Effect::Admit(visitor));
                self.effects
                    .extend(is_opener.then_some(Effect::Invite(visitor)));
                self.store_roster(Some(visitor));
            }
            (None, name) => {
                self.watchers.insert(visitor, Presence::Here);
                self.effects.push(Effect::Admit(visitor));
                if name.is_some() {
                    self.effects.push(Effect::Notify(
                        visitor,
                        vec![Notice::new("watching", TOO_LATE)],
                    ));
                }
                self.catch_up(visitor);
            }
        }
    }

    fn set_presence(&mut self, visitor: VisitorId, presence: Presence, now: Instant) {
        let Some(index) = self.entrant_of(visitor) else {
            match (presence, self.watchers.get_mut(&visitor)) {
                (Presence::Left, _) => drop(self.watchers.remove(&visitor)),
                (_, Some(watcher)) => *watcher = presence,
                (_, None) => {}
            }
            return;
        };
        self.entrants[index].set_presence(presence);
        self.mark(BoardChange::Picture);
        if presence == Presence::Here && mem::take(&mut self.awaits_return) {
            for entrant in &mut self.entrants {
                if let Presence::Away(since) = &mut entrant.presence {
                    *since = now + TIME_TO_RETURN;
                }
            }
            self.effects.extend(
                self.rooms
                    .keys()
                    .cloned()
                    .map(Message::Wake)
                    .map(Effect::Pass),
            );
        }
        if presence == Presence::Left && self.bracket.is_none() {
            self.entrants.remove(index);
            match self.opener() {
                Some(_) => self.store_roster(None),
                None => self.close(),
            }
        }
    }

    fn obey(&mut self, visitor: VisitorId, command: Result<Command, Refusal>) {
        let notify = |notice| Effect::Notify(visitor, vec![notice]);
        let effect = match command {
            Ok(Command::Rating) => return self.effects.push(Effect::TellRating(visitor)),
            Ok(Command::Start) => return self.start(visitor),
            Ok(Command::Exit) => Effect::Dismiss(visitor),
            Ok(Command::Help) => notify(Notice::help(RULES, &[Action::Start])),
            Ok(Command::Show) => notify(Notice::show(&self.standings().screen(visitor))),
            Ok(_) => return self.answer(visitor, Err("You are not in a match now.".into())),
            Err(refusal) => return self.answer(visitor, Err(refusal)),
        };
        self.effects.push(effect);
        self.answer(visitor, Ok(()));
    }

    fn start(&mut self, visitor: VisitorId) {
        let refusal = if self.bracket.is_some() {
            "The tournament has started."
        } else if !self.may_start(visitor) {
            "Only the player who opened the tournament can start it."
        } else if self.entrants.len() < 2 {
            "A tournament needs two entrants. Send someone the link."
        } else {
            self.bracket = Some(Bracket::new(self.format, self.entrants.len(), self.seed));
            let notice = Notice::new("start", "The tournament starts.");
            self.effects.extend([
                Effect::Notify(visitor, vec![notice]),
                Effect::Answer(visitor, Ok(())),
            ]);
            return self.store_roster(Some(visitor));
        };
        self.answer(visitor, Err(refusal.into()));
    }

    fn store_roster(&mut self, by: Option<VisitorId>) {
        let entrants = self
            .entrants
            .iter()
            .map(|entrant| entrant.player.clone())
            .collect();
        let (id, order) = (self.id.clone(), self.options.order.clone());
        let stored = Stored::new(id, order, self.seed, entrants, self.bracket.is_some());
        let row = Write::Row(
            TextTable::Tournaments,
            self.id.clone(),
            serde_json::to_string(&stored).ok(),
        );
        self.effects
            .push(Effect::Store(vec![row], by.into_iter().collect()));
        self.board.unstored += 1;
        self.board.waiting.extend(by);
        self.mark(BoardChange::Standings);
    }

    fn stored(&mut self, receipt: &Receipt) {
        self.board.unstored -= 1;
        if matches!(receipt, Receipt::Failed) {
            let warn = |&visitor| Effect::Notify(visitor, vec![Notice::warning(WRITE_FAILED)]);
            self.effects.extend(self.board.waiting.iter().map(warn));
        }
        if self.board.unstored == 0 {
            for visitor in mem::take(&mut self.board.waiting) {
                self.catch_up(visitor);
            }
        }
    }

    fn record(&mut self, entrants: [usize; 2], score: Score) {
        if let Some(bracket) = &mut self.bracket {
            bracket.record(entrants, score.verdicts, score.points);
        }
        for (entrant, carried) in entrants.into_iter().zip(score.carried) {
            if let Some(entrant) = self.entrants.get_mut(entrant) {
                entrant.carried = carried;
            }
        }
    }

    /// Brings a room's players back to the hall.
    fn call_back(&mut self, room: &RoomId) {
        let entrants = self.rooms.remove(room).into_iter().flatten();
        for visitor in entrants
            .filter_map(|entrant| self.entrants[entrant].visitor)
            .collect::<Vec<_>>()
        {
            self.effects.push(Effect::Admit(visitor));
            self.show(visitor);
        }
        self.mark(BoardChange::Picture);
    }

    fn tick(&mut self, now: Instant) {
        let audience = self.audience();
        if !audience.is_empty() || !self.rooms.is_empty() {
            self.last_visit = now;
        } else if now > self.last_visit + self.patience {
            return self.close();
        }
        let is_watched = audience
            .iter()
            .any(|&(_, presence)| presence == Presence::Here);
        if self.board.unstored == 0 && is_watched {
            if !self.awaits_return {
                self.arrange_due_matches();
            }
            self.update_board(&audience, now);
        }
    }

    fn arrange_due_matches(&mut self) {
        let Some(bracket) = &mut self.bracket else {
            return;
        };
        if self.rooms.is_empty() && bracket.advance() {
            self.board.change = self.board.change.max(Some(BoardChange::Picture));
        }
        let busy: Vec<usize> = self.rooms.values().flatten().copied().collect();
        for entrants in bracket
            .pairings()
            .iter()
            .filter_map(|pairing| pairing.due())
        {
            if !entrants.iter().any(|entrant| busy.contains(entrant)) {
                let room = fresh_room_id(&mut self.rng);
                let members = entrants.map(|entrant| self.entrants[entrant].clone());
                self.rooms.insert(room.clone(), entrants);
                self.effects.push(Effect::Pass(Message::Arrange(
                    room,
                    Arc::clone(&self.options),
                    self.info,
                    members.into(),
                )));
            }
        }
    }

    fn close(&mut self) {
        for (visitor, _) in self.audience() {
            self.effects.push(Effect::Evict(
                visitor,
                "The tournament's players have left.".into(),
            ));
        }
        self.watchers.clear();
        self.effects.push(Effect::Write(Write::Row(
            TextTable::Tournaments,
            self.id.clone(),
            None,
        )));
        self.effects.push(Effect::Pass(Message::Closed));
    }

    // What the hall shows.

    fn mark(&mut self, change: BoardChange) {
        self.board.change = self.board.change.max(Some(change));
    }

    /// Everyone gets every row, so a large field is updated less often.
    fn update_board(&mut self, audience: &[(VisitorId, Presence)], now: Instant) {
        let Some(change) = self.board.change.take_if(|_| now >= self.board.next_update) else {
            return;
        };
        let rows = (self.entrants.len() * audience.len()) as u32;
        self.board.next_update = now + Duration::from_micros(30) * rows;
        let notice = (change == BoardChange::Standings).then(|| self.standings().notice());
        for &(visitor, _) in audience
            .iter()
            .filter(|(_, presence)| *presence == Presence::Here)
        {
            self.effects.extend(
                notice
                    .clone()
                    .map(|notice| Effect::Standings(visitor, notice)),
            );
            if notice.is_some() || self.room_of(visitor).is_none() {
                self.show(visitor);
            }
        }
    }

    /// Shows the standings to a visitor who has just come, or come back.
    fn catch_up(&mut self, visitor: VisitorId) {
        if self.board.unstored == 0 {
            self.effects
                .push(Effect::Standings(visitor, self.standings().notice()));
        }
        self.show(visitor);
    }

    fn answer(&mut self, visitor: VisitorId, reply: Reply) {
        self.effects.push(Effect::Answer(visitor, reply));
        self.show(visitor);
    }

    fn show(&mut self, visitor: VisitorId) {
        if let Some(room) = self.room_of(visitor) {
            return self
                .effects
                .push(Effect::Pass(Message::Refresh(visitor, room)));
        }
        if self.board.unstored > 0 {
            return self.board.waiting.push(visitor);
        }
        let mut frame = Frame::lobby(&self.info, self.standings().screen(visitor));
        frame.update.practice = self.options.order.practice;
        frame.update.over = self.is_finished();
        frame.scene.link = self.bracket.is_none().then(|| self.id.clone());
        frame
            .scene
            .actions
            .extend(self.may_start(visitor).then_some(Action::Start));
        frame.scene.bare = false;
        let back = Wish::room(&self.id, self.watchers.contains_key(&visitor));
        self.effects
            .push(Effect::Show(visitor, Box::new(frame), back));
    }

    fn standings(&self) -> Standings<'_> {
        Standings {
            format: self.format,
            entrants: &self.entrants,
            opener: self.opener(),
            bracket: self.bracket.as_ref(),
        }
    }

    // Who is here.

    fn audience(&self) -> Vec<(VisitorId, Presence)> {
        let entrants = self
            .entrants
            .iter()
            .filter_map(|entrant| Some((entrant.visitor?, entrant.presence)));
        entrants
            .chain(
                self.watchers
                    .iter()
                    .map(|(&visitor, &presence)| (visitor, presence)),
            )
            .collect()
    }

    fn entrant_of(&self, visitor: VisitorId) -> Option<usize> {
        self.entrants
            .iter()
            .position(|entrant| entrant.visitor == Some(visitor))
    }

    fn room_of(&self, visitor: VisitorId) -> Option<RoomId> {
        let entrant = self.entrant_of(visitor)?;
        let (room, _) = self
            .rooms
            .iter()
            .find(|(_, seated)| seated.contains(&entrant))?;
        Some(room.clone())
    }

    fn opener(&self) -> Option<&Member> {
        self.entrants
            .iter()
            .find(|entrant| !entrant.player.is_bot())
    }

    fn may_start(&self, visitor: VisitorId) -> bool {
        self.bracket.is_none()
            && self
                .opener()
                .is_some_and(|opener| opener.visitor == Some(visitor))
    }

    fn is_finished(&self) -> bool {
        self.bracket.as_ref().is_some_and(Bracket::is_finished)
    }
}
