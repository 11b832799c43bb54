//! A tournament on a server: it seats its people, and asks for a room for each match that is due.

mod attendance;
mod board;
mod pace;

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{End, Presence, Referee};
use arcade_game::engine::{Command, Notice};
use arcade_game::{Player, Refusal, Rng, Seat, Seats, Verdict};
use arcade_store::matches::Write;
use arcade_store::{Name, TextTable};
use arcade_tournament::commands::{self, Role};
use arcade_tournament::{Format, Part, Phase, Score, Sheet, Tournament};
use serde_json::Value;

use super::checked_request::CheckedRequest;
use super::deadlines::earliest;
use super::effect::{Arrangement, Effect, Effects, Member, Message, WRITE_FAILED};
use super::ids::{Intent, RoomId, VisitorId, fresh_room_id};
use super::jobs::worker::TIME_TO_RETURN;
use super::jobs::writer::Receipt;
use crate::refusals::NO_NAME;
use crate::wire::{Destination, Posting};
use attendance::{Attendance, Guest};
use board::{Board, Change};
use pace::Pace;

/// How long the lobby lists a tournament to which nobody comes.
const TIME_LISTED: Duration = Duration::from_secs(7 * 86_400);
/// What happens within this time is dealt with together.
const GATHERING: Duration = Duration::from_millis(100);

pub struct Hall {
    tournament: Tournament,
    request: Arc<CheckedRequest>,
    attendance: Attendance,
    board: Board,
    life: Life,
    last_visit: Instant,
    pace: Pace,
    /// When something first happened that the next tick may have to act on.
    stirred_at: Option<Instant>,
    rng: Rng,
    effects: Effects,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    Open,
    /// Since a restart. Play waits for the first entrant, or the organiser, to come back.
    AwaitingReturn,
    /// It has ended, and stays only while someone looks at it.
    Past,
}

pub enum Input {
    Enter(VisitorId, Option<Name>, Intent),
    Line(VisitorId, Result<Command, Refusal>),
    Show(VisitorId),
    Presence(VisitorId, Presence),
    Stored(Receipt),
    Ended(RoomId, Score),
    RoomClosed(RoomId),
    /// Someone has been sent the standings to look at.
    Read,
    Tick,
}

/// What an accepted line has done.
enum Obeyed {
    /// It has changed what is stored.
    Changed,
    Told(Notice),
    Done,
}

impl Hall {
    pub fn new(tournament: Tournament, life: Life, rng: Rng, now: Instant) -> Self {
        let member = |player: &Player| {
            let mut member = Member::new(player.clone(), None);
            if !player.is_bot() {
                member.set_presence(Presence::Away(now));
            }
            member
        };
        let entrants = tournament.facts().entrants.iter().map(member).collect();
        let request = Arc::new(CheckedRequest::trusted(tournament.facts().order.clone()));
        // A league goes on whoever is there.
        let life = match life {
            Life::AwaitingReturn if request.has_long_clock() => Life::Open,
            life => life,
        };
        Self {
            request,
            tournament,
            attendance: Attendance {
                entrants,
                ..Attendance::default()
            },
            board: Board::new(now),
            life,
            last_visit: now,
            pace: Pace::default(),
            rng,
            stirred_at: Some(now),
            effects: Effects::default(),
        }
    }

    /// The first input of a new tournament.
    pub fn open(&mut self, visitor: VisitorId, organiser: Name, now: Instant) -> Vec<Effect> {
        self.board.unstored += 1;
        self.enter(visitor, Some(organiser), Intent::Look, now);
        self.board.unstored -= 1;
        self.store(Some(visitor));
        self.effects.take()
    }

    /// Takes back a room of before the restart. Gives its players their visitors, and returns
    /// whether they are entrants.
    pub fn restore_room(&mut self, room: &RoomId, members: &mut [Member], is_over: bool) -> bool {
        let index = |member: &Member| {
            self.tournament
                .entrant_named(&member.player.name.parse().ok()?)
        };
        let &[Some(first), Some(second)] = &members.iter().map(index).collect::<Vec<_>>()[..]
        else {
            return false;
        };
        if !is_over {
            self.tournament.catch_up_with([first, second]);
        }
        for (member, entrant) in members.iter_mut().zip([first, second]) {
            let Member {
                visitor, presence, ..
            } = self.attendance.entrants[entrant];
            member.visitor = visitor;
            member.set_presence(presence);
            if self.tournament.is_out(entrant) {
                member.set_presence(Presence::Left);
            }
        }
        self.attendance.rooms.insert(room.clone(), [first, second]);
        true
    }

    /// For placing those who have yet to come back after a restart.
    pub fn entrants_mut(&mut self) -> &mut [Member] {
        &mut self.attendance.entrants
    }

    pub fn is_open_for(&self, organiser: &Name) -> bool {
        !self.tournament.has_ended() && organiser.matches(&self.tournament.facts().organiser)
    }

    pub fn is_lively(&self, now: Instant) -> bool {
        now < self.last_visit + TIME_LISTED || self.attendance.is_anyone_here()
    }

    /// How the lobby lists it: for anyone, or else for a player who has a part in it.
    pub fn posting(&self, player: Option<&Name>) -> Option<Posting> {
        let entrant = player.and_then(|name| self.tournament.entrant_named(name));
        let entrant = entrant.filter(|&entrant| !self.tournament.is_out(entrant));
        let has_part = player.is_none_or(|name| entrant.is_some() || self.is_open_for(name));
        // It leaves this list once it is in that of the finished ones.
        let is_filed = self.life == Life::Past && self.board.unstored == 0;
        (has_part && !is_filed).then(|| Posting {
            id: self.tournament.id().to_owned(),
            game: self.tournament.info().id.to_owned(),
            title: self.tournament.facts().title(),
            remark: self.tournament.status(),
            // A league's match stands in its players' lists by itself.
            is_due: !self.is_league()
                && entrant.is_some_and(|it| self.attendance.match_of(it).is_some()),
        })
    }

    /// What has to be stored with the result of the match in `room`. One without an `end` is void.
    pub fn part_of_result(&self, room: &str, end: Option<&End>) -> Option<Value> {
        let entrants = *self.attendance.rooms.get(room)?;
        let void = || Score::new(&[], &[], self.tournament.carried(entrants));
        end.map_or_else(void, Score::of_end)
            .part_of_result(self.tournament.id(), entrants)
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        if !matches!(input, Input::Read) {
            self.stirred_at.get_or_insert(now);
        }
        match input {
            Input::Read => self.pace.has_readers = true,
            Input::Enter(visitor, name, intent) => self.enter(visitor, name, intent, now),
            Input::Line(visitor, Ok(Command::Rating)) => {
                self.effects.push(Effect::TellPoints(visitor))
            }
            Input::Line(visitor, command) => {
                let obeyed = command.and_then(|command| self.obey(visitor, command, now));
                self.answer(visitor, obeyed);
            }
            Input::Show(visitor) => self.catch_up(visitor),
            Input::Presence(visitor, presence) => self.set_presence(visitor, presence, now),
            Input::Stored(receipt) => self.stored(&receipt),
            Input::Ended(room, score) => self.record(&room, score),
            Input::RoomClosed(room) => self.call_back(&room, now),
            Input::Tick => self.tick(now),
        }
        self.effects.take()
    }

    /// When it needs an [`Input::Tick`], unless another input comes first.
    pub fn next_tick(&self) -> Option<Instant> {
        // The receipt of a write stirs it again.
        if self.board.unstored > 0 {
            return None;
        }
        if let Some(stirred_at) = self.stirred_at {
            return Some(stirred_at + GATHERING);
        }
        let update = self
            .board
            .next_update()
            .filter(|_| self.attendance.is_anyone_here());
        earliest([self.pace.break_ends(), update])
    }

    // Coming and going.

    fn enter(&mut self, visitor: VisitorId, name: Option<Name>, intent: Intent, now: Instant) {
        let only_watches = intent == Intent::Watch;
        let guest = Guest {
            name: name.clone(),
            presence: Presence::Here,
            only_watches,
        };
        self.attendance.guests.insert(visitor, guest);
        self.effects.push(Effect::Admit(visitor));
        let Some(name) = name.filter(|_| !only_watches) else {
            return self.catch_up(visitor);
        };
        let is_organiser = self.is_organiser(visitor);
        if is_organiser && self.tournament.phase() == Phase::Open {
            self.effects.push(Effect::Invite(visitor));
        }
        if intent == Intent::Look && self.is_league() {
            self.attendance.strolling.insert(visitor);
        }
        if self.tournament.entrant_named(&name).is_some() || intent == Intent::Play && !is_organiser
        {
            match self.take_part(visitor, now) {
                Ok(Obeyed::Changed) => return self.store(Some(visitor)),
                Ok(_) => {}
                Err(_) if self.tournament.has_ended() => {}
                Err(cause) => self.effects.notify(
                    visitor,
                    Notice::new("watching", format!("{cause} You are watching.")),
                ),
            }
        }
        self.set_presence(visitor, Presence::Here, now);
        self.catch_up(visitor);
    }

    /// Makes a guest an entrant, or gives them their own place back.
    fn take_part(&mut self, visitor: VisitorId, now: Instant) -> Result<Obeyed, Refusal> {
        let guest = self
            .attendance
            .guests
            .get(&visitor)
            .ok_or("You have entered already.")?;
        let name = guest.name.clone().ok_or(NO_NAME)?;
        let Some(entrant) = self.tournament.entrant_named(&name) else {
            self.tournament.enter(&name)?;
            self.attendance.guests.remove(&visitor);
            self.attendance
                .entrants
                .push(Member::new(Player::person(name), Some(visitor)));
            return Ok(Obeyed::Changed);
        };
        if self.attendance.entrants[entrant].player.is_bot() {
            return Err("A bot in this tournament has your name.".into());
        }
        self.stop_watching(visitor);
        self.attendance.guests.remove(&visitor);
        let old = self.attendance.entrants[entrant].visitor.replace(visitor);
        if let Some(room) = self.room_of(visitor) {
            self.effects.pass(Message::Seat(visitor, Some(name), room));
        }
        self.effects
            .extend(old.map(|old| Effect::Evict(old, Referee::TAKEN.into())));
        self.set_presence(visitor, Presence::Here, now);
        Ok(Obeyed::Done)
    }

    fn set_presence(&mut self, visitor: VisitorId, presence: Presence, now: Instant) {
        if self.attendance.is_anyone_here() {
            self.last_visit = now;
        }
        let is_entrant = self.attendance.set_presence(visitor, presence, now);
        if is_entrant {
            self.board.mark(Change::Picture);
        }
        if presence == Presence::Here && (is_entrant || self.is_organiser(visitor)) {
            self.wake(now);
        }
    }

    /// Starts the clocks again after a restart, once enough players are back.
    fn wake(&mut self, now: Instant) {
        if self.life == Life::AwaitingReturn && !self.is_deserted() {
            self.life = Life::Open;
            for entrant in &mut self.attendance.entrants {
                entrant.excuse_until(now + TIME_TO_RETURN);
            }
            self.tell_rooms(Message::Wake);
        }
    }

    /// Whether it has paused by itself.
    fn is_deserted(&self) -> bool {
        let is_held_up = self.life == Life::AwaitingReturn || self.attendance.rooms.is_empty();
        is_held_up && !self.is_league() && !self.pace.is_urged_on && self.are_most_away()
    }

    /// Only those count who are due to play, so the knocked-out may go home.
    fn are_most_away(&self) -> bool {
        let due = self.tournament.due().into_iter().flatten();
        let due = due.filter(|&entrant| !self.tournament.is_out(entrant));
        self.attendance.are_mostly_away(due)
    }

    // Lines.

    fn obey(
        &mut self,
        visitor: VisitorId,
        command: Command,
        now: Instant,
    ) -> Result<Obeyed, Refusal> {
        match command {
            Command::Help => return Ok(Obeyed::Told(commands::help_on_a_server(self.is_league()))),
            Command::Show => {
                let (sheet, you) = self.view(visitor);
                let frame = arcade_tournament::frame(&self.tournament, &sheet, &you);
                return Ok(Obeyed::Told(Notice::show(&frame.scene.screen)));
            }
            Command::Exit => self.effects.push(Effect::Dismiss(visitor)),
            Command::Resume if self.is_deserted() && self.is_organiser(visitor) => {
                self.pace.is_urged_on = true;
                self.wake(now);
                self.board.mark(Change::Picture);
                if self.tournament.phase() == Phase::Paused {
                    return self.pass_command_on(visitor, &Command::Resume);
                }
            }
            Command::Enter => return self.take_part(visitor, now),
            Command::Play => self.return_to_match(visitor)?,
            Command::Watch(name) => self.watch(visitor, name.as_deref())?,
            command => return self.pass_command_on(visitor, &command),
        }
        Ok(Obeyed::Done)
    }

    /// The tournament obeys, and the hall sees to the people and the rooms.
    fn pass_command_on(
        &mut self,
        visitor: VisitorId,
        command: &Command,
    ) -> Result<Obeyed, Refusal> {
        let role = self.role_of(visitor);
        match commands::obey(&mut self.tournament, &role, command)? {
            commands::Effect::Asked(question) => return Ok(Obeyed::Told(question)),
            commands::Effect::Started(notice) => self.effects.notify(visitor, notice),
            commands::Effect::Paced => self.effects.notify(visitor, self.pace_notice()),
            commands::Effect::Corrected(notice) => {
                for (told, _) in self.attendance.audience() {
                    self.effects.notify(told, notice.clone());
                }
            }
            commands::Effect::Cancelled => self.tell_rooms(Message::CallOff),
            commands::Effect::Withdrew(entrant) => self.unseat(entrant),
            commands::Effect::Removed(entrant) => {
                let removed = self.attendance.entrants[entrant].visitor;
                self.unseat(entrant);
                if let Some(removed) = removed {
                    let text = "The organiser has removed you from the tournament.";
                    self.effects.notify(removed, Notice::new("removed", text));
                }
            }
        }
        Ok(Obeyed::Changed)
    }

    fn pace_notice(&self) -> Notice {
        match self.tournament.phase() {
            Phase::Paused => Notice::new(
                "paused",
                "The tournament is paused. Matches in play go on, and no new round starts.",
            ),
            _ => Notice::new("resumed", "The tournament goes on."),
        }
    }

    /// The next tick has them forfeit the match that they are in.
    fn unseat(&mut self, entrant: usize) {
        let visitor = self.attendance.entrants[entrant].visitor;
        if let (Some((room, _)), Some(visitor)) = (self.attendance.match_of(entrant), visitor) {
            self.effects.pass(Message::Release(visitor, room.clone()));
            self.effects.push(Effect::Admit(visitor));
        }
        if !self.tournament.facts().started {
            self.attendance.make_a_guest_of(entrant);
        }
    }

    fn watch(&mut self, visitor: VisitorId, name: Option<&str>) -> Result<(), Refusal> {
        let own_room = self
            .room_of(visitor)
            .filter(|_| !self.attendance.watching.contains_key(&visitor));
        if own_room.is_some() && !self.is_league() {
            return Err("You are in a match of your own.".into());
        }
        let mut room = None;
        if let Some(name) = name {
            let entrant = commands::entrant_called(&self.tournament, name)?;
            let found = self.attendance.match_of(entrant);
            room = Some(found.ok_or("They are not in a match now.")?.0.clone());
        }
        if room.is_some() && room == self.own_match(visitor) {
            return self.return_to_match(visitor);
        }
        if let Some(own_room) = own_room {
            self.attendance.strolling.insert(visitor);
            self.effects.pass(Message::Release(visitor, own_room));
            self.effects.push(Effect::Admit(visitor));
        }
        self.stop_watching(visitor);
        if let Some(room) = room {
            self.attendance.watching.insert(visitor, room.clone());
            self.effects.pass(Message::Seat(visitor, None, room));
        }
        Ok(())
    }

    fn return_to_match(&mut self, visitor: VisitorId) -> Result<(), Refusal> {
        let room = self.own_match(visitor).ok_or("You have no match now.")?;
        if self.attendance.strolling.remove(&visitor) {
            self.stop_watching(visitor);
            let name = self.attendance.acting_name(visitor);
            self.effects.pass(Message::Seat(visitor, name, room));
        }
        Ok(())
    }

    fn stop_watching(&mut self, visitor: VisitorId) {
        if let Some(room) = self.attendance.watching.remove(&visitor) {
            self.effects.pass(Message::Release(visitor, room));
            self.effects.push(Effect::Admit(visitor));
        }
    }

    fn answer(&mut self, visitor: VisitorId, obeyed: Result<Obeyed, Refusal>) {
        let reply = obeyed.as_ref().map(drop).map_err(Refusal::clone);
        self.effects.push(Effect::Answer(visitor, reply));
        match obeyed {
            Ok(Obeyed::Changed) => return self.store(Some(visitor)),
            Ok(Obeyed::Told(notice)) => self.effects.notify(visitor, notice),
            Ok(Obeyed::Done) | Err(_) => {}
        }
        self.show(visitor);
    }

    // Storing.

    fn store(&mut self, by: Option<VisitorId>) {
        let row = self.tournament.row(match self.life {
            Life::Past => TextTable::PastTournaments,
            Life::Open | Life::AwaitingReturn => TextTable::Tournaments,
        });
        self.write(vec![row], by);
    }

    fn write(&mut self, writes: Vec<Write>, by: Option<VisitorId>) {
        self.effects
            .push(Effect::Store(writes, by.into_iter().collect()));
        self.board.unstored += 1;
        self.board.waiting.extend(by);
        self.board.mark(Change::Standings);
    }

    fn stored(&mut self, receipt: &Receipt) {
        self.board.unstored -= 1;
        if !matches!(receipt, Receipt::Stored(..)) {
            let warn = |&visitor| Effect::Notify(visitor, vec![Notice::warning(WRITE_FAILED)]);
            self.effects.extend(self.board.waiting.iter().map(warn));
        }
        if self.board.unstored == 0 {
            for visitor in mem::take(&mut self.board.waiting) {
                self.catch_up(visitor);
            }
        }
    }

    // Matches.

    fn record(&mut self, room: &RoomId, score: Score) {
        let Some(&entrants) = self.attendance.rooms.get(room) else {
            return;
        };
        for (entrant, verdict) in entrants
            .into_iter()
            .zip(score.verdicts.into_iter().flatten())
        {
            if verdict == Verdict::Lost
                && self.attendance.entrants[entrant].presence != Presence::Here
            {
                self.attendance.absentees.insert(entrant);
            }
        }
        self.tournament.record(entrants, score);
        self.board.mark(Change::Standings);
    }

    /// Brings a room's people back to the hall.
    fn call_back(&mut self, room: &RoomId, now: Instant) {
        let visitors = self
            .attendance
            .audience()
            .into_iter()
            .map(|(visitor, _)| visitor);
        let inside: Vec<VisitorId> = visitors
            .filter(|&visitor| self.room_of(visitor).as_ref() == Some(room))
            .collect();
        let mut entrants = self.attendance.rooms.remove(room).into_iter().flatten();
        if entrants.any(|entrant| !self.attendance.entrants[entrant].player.is_bot()) {
            self.pace.start_break(now);
        }
        self.board.mark(Change::Picture);
        for visitor in inside {
            self.attendance.watching.remove(&visitor);
            self.effects.push(Effect::Admit(visitor));
            self.show(visitor);
        }
    }

    fn tick(&mut self, now: Instant) {
        self.stirred_at = None;
        let audience = self.attendance.audience();
        let is_watched = self.attendance.is_anyone_here();
        let is_quiet = self.attendance.rooms.is_empty();
        let is_resting = self.pace.is_resting(now);
        if is_watched {
            self.last_visit = now;
        }
        let removal = || {
            Write::Row(
                TextTable::Tournaments,
                self.tournament.id().to_owned(),
                None,
            )
        };
        match self.life {
            _ if self.board.unstored > 0 => return,
            Life::Past if audience.is_empty() => return self.effects.pass(Message::Closed),
            Life::Past => {}
            _ if self.tournament.has_ended() && is_quiet => {
                self.life = Life::Past;
                return self.write(
                    vec![self.tournament.row(TextTable::PastTournaments), removal()],
                    None,
                );
            }
            // After a restart its rooms may not have heard.
            _ if self.tournament.phase() == Phase::Cancelled => self.tell_rooms(Message::CallOff),
            Life::Open if !is_resting && (is_watched || self.is_league()) => {
                self.arrange_due_matches(now);
            }
            Life::Open | Life::AwaitingReturn => {}
        }
        self.forfeit_for_those_who_are_out();
        if is_watched && self.board.unstored == 0 {
            self.update_board(&audience, now);
        }
    }

    fn forfeit_for_those_who_are_out(&mut self) {
        for (room, entrants) in &self.attendance.rooms {
            let out: Seats = Seat::all(2)
                .filter(|&seat| self.tournament.is_out(entrants[seat]))
                .collect();
            if !out.is_empty() {
                self.effects.pass(Message::Unseat(out, room.clone()));
            }
        }
    }

    fn arrange_due_matches(&mut self, now: Instant) {
        if self.attendance.rooms.is_empty() && self.tournament.advance() {
            // The new round may be the end, or have nothing but byes.
            self.stirred_at = Some(now);
            if self.request.order.tournament == Some(Format::Swiss) {
                return self.store(None);
            }
            self.board.mark(if self.tournament.has_ended() {
                Change::Standings
            } else {
                Change::Picture
            });
        }
        if self.attendance.rooms.is_empty() && !self.are_most_away() {
            self.pace.is_urged_on = false;
        }
        if self.is_deserted() {
            return;
        }
        let busy: Vec<usize> = self.attendance.rooms.values().flatten().copied().collect();
        for entrants in self.tournament.due() {
            if entrants.iter().any(|entrant| busy.contains(entrant)) {
                continue;
            }
            let mut members = entrants.map(|entrant| self.attendance.player(entrant, now));
            for ((member, entrant), carried) in members
                .iter_mut()
                .zip(entrants)
                .zip(self.tournament.carried(entrants))
            {
                member.carried = carried;
                if self.tournament.is_out(entrant) {
                    member.set_presence(Presence::Left);
                }
                if let Some(visitor) = member.visitor {
                    self.attendance.strolling.remove(&visitor);
                    self.stop_watching(visitor);
                }
            }
            let room = fresh_room_id(&mut self.rng);
            self.attendance.rooms.insert(room.clone(), entrants);
            let arrangement = Arrangement {
                options: Arc::clone(&self.request),
                members,
                round: self.tournament.round_name(),
            };
            self.effects
                .pass(Message::Arrange(room, arrangement.into()));
            self.board.mark(Change::Picture);
        }
    }

    // What the hall shows.

    fn update_board(&mut self, audience: &[(VisitorId, Presence)], now: Instant) {
        let Some(change) = self
            .board
            .take_change(self.attendance.entrants.len() * audience.len(), now)
        else {
            return;
        };
        let notice =
            (change == Change::Standings).then(|| arcade_tournament::notice(&self.sheet()));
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
            } else {
                self.brief_organiser(visitor);
            }
        }
    }

    /// Shows the standings to a visitor who has just come, or come back.
    fn catch_up(&mut self, visitor: VisitorId) {
        if self.board.unstored == 0 {
            let notice = arcade_tournament::notice(&self.sheet());
            self.effects.push(Effect::Standings(visitor, notice));
        }
        self.show(visitor);
    }

    fn show(&mut self, visitor: VisitorId) {
        if let Some(room) = self.room_of(visitor) {
            self.brief_organiser(visitor);
            return self.effects.pass(Message::Refresh(visitor, room));
        }
        if self.board.unstored > 0 {
            if !self.board.waiting.contains(&visitor) {
                self.board.waiting.push(visitor);
            }
            return;
        }
        let (sheet, you) = self.view(visitor);
        let mut frame = arcade_tournament::frame(&self.tournament, &sheet, &you);
        frame.scene.link = (sheet.phase == Phase::Open).then(|| sheet.id.clone());
        let back = Destination::room(&sheet.id, you.name.is_none() && !self.is_organiser(visitor));
        self.effects.push(Effect::Sheet(visitor, sheet, you));
        self.effects
            .push(Effect::Show(visitor, Box::new(frame), Some(back)));
    }

    /// The organiser's commands are in reach during a match too.
    fn brief_organiser(&mut self, visitor: VisitorId) {
        if self.is_organiser(visitor) {
            let (sheet, you) = self.view(visitor);
            self.effects.push(Effect::Sheet(visitor, sheet, you));
        }
    }

    fn view(&mut self, visitor: VisitorId) -> (Arc<Sheet>, Part) {
        let sheet = self.sheet();
        let role = self.role_of(visitor);
        let is_any_match_on = !self.attendance.rooms.is_empty();
        let mut commands = commands::offered(&self.tournament, &role, is_any_match_on);
        commands.extend(self.own_match(visitor).map(|_| "!play".to_owned()));
        let mut you = arcade_tournament::part(&self.tournament, &sheet, role.entrant, commands);
        if self.is_deserted() {
            you.brief[0] = "Paused, since more than half of its players are away.".to_owned();
            you.commands
                .retain(|command| command != "!pause" && command != "!resume");
            you.commands
                .extend(role.is_organiser.then(|| "!resume".to_owned()));
        }
        if self.tournament.phase() == Phase::Open {
            let options = CheckedRequest::trusted(self.tournament.facts().order.clone());
            you.brief.push(format!(
                "It is {}, with {}.",
                self.tournament.info().title,
                options.summary()
            ));
        }
        (sheet, you)
    }

    fn sheet(&mut self) -> Arc<Sheet> {
        let is_away = |entrant: usize| {
            !self.tournament.has_ended()
                && !self.request.has_long_clock()
                && self.attendance.entrants[entrant].presence != Presence::Here
        };
        Arc::clone(
            self.board
                .sheet
                .get_or_insert_with(|| arcade_tournament::sheet(&self.tournament, is_away).into()),
        )
    }

    // Who is who.

    /// Where a visitor plays or watches.
    fn room_of(&self, visitor: VisitorId) -> Option<RoomId> {
        let is_strolling = self.attendance.strolling.contains(&visitor);
        let own = || self.own_match(visitor).filter(|_| !is_strolling);
        self.attendance.watching.get(&visitor).cloned().or_else(own)
    }

    fn own_match(&self, visitor: VisitorId) -> Option<RoomId> {
        let entrant = self.attendance.entrant_of(visitor)?;
        let (room, _) = self.attendance.match_of(entrant)?;
        (!self.tournament.is_out(entrant)).then(|| room.clone())
    }

    /// Whether it runs over days, so that it makes no difference who is there.
    fn is_league(&self) -> bool {
        self.request.has_long_clock()
    }

    fn role_of(&self, visitor: VisitorId) -> Role {
        let guest = self.attendance.guests.get(&visitor);
        Role {
            entrant: self.attendance.entrant_of(visitor),
            is_organiser: self.is_organiser(visitor),
            guest: guest.and_then(|guest| guest.name.clone()),
        }
    }

    fn is_organiser(&self, visitor: VisitorId) -> bool {
        self.attendance
            .acting_name(visitor)
            .is_some_and(|name| name.matches(&self.tournament.facts().organiser))
    }

    fn tell_rooms(&mut self, message: fn(RoomId) -> Message) {
        let rooms = self.attendance.rooms.keys().cloned();
        self.effects.extend(rooms.map(message).map(Effect::Pass));
    }
}
