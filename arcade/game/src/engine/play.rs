//! A match: making moves, taking them back, and showing the position.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::value::RawValue;

use super::position::Position;
use super::record::{Json, Move};
use super::timeline::{ByAudience, Timeline};
use super::{Badge, Beat, Cabinet, Concession, Frame, News, Notice, Record, Terms};
use crate::foresee::Cause;
use crate::search::{Aim, Level};
use crate::text::{counted, listed, ordinal};
use crate::{Carried, Findings, Hint, Outcome, Player, Refusal, Rng, Screen, Seat, Status, Viewer};

/// Bots that play on for this long without a person's move will never stop.
const MOST_BOT_MOVES: usize = 200_000;

/// Nobody wants to sit through more of the computer's moves than these last ones.
const MOST_BEATS: usize = 16;

/// Each use of chance has a stream of its own, keyed by the move's number. So a save needs no
/// generator state, and the order in which simultaneous moves arrive doesn't matter.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Chance = 1,
    Decision = 2,
    Bot = 3,
    Hint = 4,
    NextMatch = 5,
    Tick = 6,
}

pub(super) fn stream(seed: u64, purpose: Purpose, seat: Seat, moves: usize) -> Rng {
    Rng::keyed([seed, purpose as u64, seat.index() as u64, moves as u64])
}

/// A match in progress. Bots move as soon as no person is awaited.
pub struct Match {
    pub(super) cabinet: Cabinet,
    pub(super) timeline: Timeline,
    /// The positions that bots have moved on from since the last move of a person.
    beats: ByAudience<Vec<Beat>>,
    /// The latest slip of a bot. Play goes on, and the conformance test reports it.
    bot_fault: Option<String>,
}

impl Match {
    pub(super) fn new(cabinet: Cabinet, timeline: Timeline) -> Self {
        Self {
            cabinet,
            timeline,
            beats: ByAudience::default(),
            bot_fault: None,
        }
    }

    /// Plays a person's line, and the bots' replies.
    pub fn play(&mut self, seat: Seat, line: &str) -> Result<(), Refusal> {
        self.ensure_awaited(seat)?;
        let told = self.timeline.count_public_news();
        self.make_move(seat, line)?;
        self.carry_on_after(told);
        Ok(())
    }

    /// Lets one tempo pass, in a game that runs in real time. Each awaited bot moves first.
    pub fn tick(&mut self) -> Result<(), Refusal> {
        if self.is_over() {
            return Err("The match is over.".into());
        }
        self.tempo().ok_or("No time passes in this position.")?;
        self.make_tick()?;
        self.carry_on();
        Ok(())
    }

    /// The time until the next [tick](Self::tick), while time passes.
    pub fn tempo(&self) -> Option<Duration> {
        self.position().tempo().filter(|_| !self.is_over())
    }

    /// Whether time passes in it, or has passed. Such a match has no undo.
    pub fn is_timed(&self) -> bool {
        self.timeline.ticks() > 0 || self.position().tempo().is_some()
    }

    /// A seat's score so far, in a game that has one.
    pub fn score(&self, seat: Seat) -> Option<u64> {
        self.position().score(seat)
    }

    /// Has `seat` come last, whoever's turn it is. That ends the match, unless two others can play
    /// on with the computer in that seat.
    pub fn concede(&mut self, seat: Seat, how: Concession) -> Result<(), Refusal> {
        self.ensure_in(seat)?;
        self.make_concession(seat, how)?;
        self.carry_on();
        Ok(())
    }

    /// Takes back the latest move of a person, with the bots' replies.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if self.is_timed() {
            return Err("There is no undo once the time runs.".into());
        }
        let target = self
            .latest_move_of_a_person()
            .ok_or("There is nothing to undo.")?;
        let revealed = self.undo_reveals();
        self.timeline.seek(target)?;
        self.beats = ByAudience::default();
        self.timeline
            .announce(|_| Notice::new("undo", "Took back a move."));
        if revealed {
            self.make_practice("That move had revealed something");
        }
        Ok(())
    }

    /// Whether the player has learnt something from the moves that an undo would take back.
    pub(super) fn undo_reveals(&self) -> bool {
        let is_free = |step: &Move| step.events.iter().all(|e| self.position().free_to_undo(e));
        // The end of a match shows everything.
        self.latest_move_of_a_person().is_some_and(|target| {
            let undone = &self.timeline.record.moves[target..self.timeline.at()];
            self.is_over() || !undone.iter().all(is_free)
        })
    }

    /// Where a takeback for `seat` leads. It must tell nobody anything, so the game may have no
    /// secrets, and the moves no chance.
    pub(super) fn takeback_point(&mut self, seat: Seat) -> Result<usize, Refusal> {
        let at = self.timeline.at();
        let moves = &self.timeline.record.moves[..at];
        let target = moves.iter().rposition(|step| step.seat == Some(seat));
        let target = target.ok_or("You have no move to take back.")?;
        let undone: Vec<(Seat, String)> = moves[target..]
            .iter()
            .filter_map(|step| Some((step.seat?, step.line.clone())))
            .collect();
        let mut is_open = self.cabinet.info().takes_turns && !self.is_timed();
        for (number, (mover, line)) in (target..).zip(undone) {
            self.timeline.seek(number)?;
            is_open &= !self.has_secrets() && !self.takes_chance(mover, &line);
        }
        self.timeline.seek(at)?;
        match is_open && !self.has_secrets() {
            true => Ok(target),
            false => {
                Err("A move can be taken back only in a game without secrets or chance.".into())
            }
        }
    }

    fn has_secrets(&self) -> bool {
        self.seats().any(|seat| {
            let viewer = self.timeline.viewer(Some(seat));
            let all_seeing = Viewer {
                hindsight: true,
                ..viewer
            };
            self.position().show(&viewer).0 != self.position().show(&all_seeing).0
        })
    }

    fn takes_chance(&self, seat: Seat, line: &str) -> bool {
        let mut rngs = [Rng::new(0), Rng::new(0)];
        let before = rngs.each_ref().map(Rng::draws);
        let [decision, chance] = &mut rngs;
        let events = self
            .position()
            .propose(Cause::Line(seat, line), decision, chance);
        events.is_err() || rngs.each_ref().map(Rng::draws) != before
    }

    /// Plays the move that was taken back last, with the same replies.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        if !self.can_redo() {
            return Err("There is nothing to redo.".into());
        }
        self.timeline
            .announce(|_| Notice::new("redo", "Played the move again."));
        self.timeline.advance(true)?;
        while self
            .redoable()
            .is_some_and(|step| step.seat.is_none_or(|seat| self.is_bot(seat)))
        {
            self.timeline.advance(true)?;
        }
        self.carry_on();
        Ok(())
    }

    /// A good move for `seat`. The match becomes practice.
    pub fn hint(&mut self, seat: Seat) -> Result<Hint, Refusal> {
        let info = self.cabinet.info();
        if !info.hints {
            return Err(format!("{} has no hints.", info.title).into());
        }
        self.ensure_awaited(seat)?;
        let hint = self
            .peek_at_hint(seat)
            .ok_or("There is no hint for this position.")?;
        self.make_practice("You took a hint");
        Ok(hint)
    }

    pub(crate) fn peek_at_hint(&self, seat: Seat) -> Option<Hint> {
        let viewer = self.viewer_at_the_time(seat);
        self.position()
            .hint(&viewer, &mut self.rng(Purpose::Hint, seat))
    }

    pub(super) fn search(&self, level: Level, aim: Aim, seat: Seat) -> Option<Findings> {
        let viewer = self.viewer_at_the_time(seat);
        self.position()
            .search(level, aim, &viewer, &mut self.rng(Purpose::Hint, seat))
    }

    /// Whether `line` would do what the log's next move does.
    pub(super) fn is_next_move(&self, line: &str) -> bool {
        self.redoable().is_some_and(|next| {
            let seat = next.seat.unwrap_or_default();
            let events = self.propose(seat, Cause::Line(seat, line));
            events.is_ok_and(|events| {
                events
                    .iter()
                    .map(|event| event.get())
                    .eq(next.events.iter().map(|event| event.get()))
            })
        })
    }

    /// A replay knows how the match ends, and the seat didn't.
    fn viewer_at_the_time(&self, seat: Seat) -> Viewer<'_> {
        Viewer {
            hindsight: false,
            ..self.timeline.viewer(Some(seat))
        }
    }

    /// Stops the match from paying points, for good. The players are told, with `reason`.
    pub fn make_practice(&mut self, reason: &str) {
        if !std::mem::replace(&mut self.timeline.record.practice, true) {
            let text = format!("{reason}, so this match is now practice and pays no points.");
            self.timeline.announce(|_| Notice::new("practice", &text));
        }
    }

    /// What everyone has been told since the last call.
    pub fn take_news(&mut self) -> News {
        self.timeline.take_news()
    }

    /// The match as it is saved.
    pub fn record(&self) -> Record {
        let mut record = self.timeline.record.clone();
        record.progress = self.progress();
        record.over = self.is_over();
        record.endless = self.is_endless();
        record
    }

    /// The match as `seat`, or a spectator, sees it, with the `events` that they are to be told.
    ///
    /// The ratings and the actions are left for the caller to fill in.
    pub fn frame(&self, seat: Option<Seat>, events: Vec<Notice>) -> Frame {
        let (view, screen) = self.position().show(&self.timeline.viewer(seat));
        let info = self.cabinet.info();
        let mut frame = Frame::lobby(&info, self.addressed(screen, seat));
        let outcome = self.status().outcome();

        let update = &mut frame.update;
        update.events = events;
        update.seat = seat;
        update.your_turn = seat.is_some_and(|seat| self.is_due(seat));
        update.over = outcome.is_some();
        update.winner = outcome.and_then(Outcome::winner);
        update.places = outcome.map(|outcome| outcome.places(self.players().len()));
        update.outcome = outcome
            .zip(seat)
            .and_then(|(outcome, seat)| outcome.result(seat));
        update.score = self.score(seat.unwrap_or_default());
        update.practice = self.is_practice();
        update.view = view;

        let badge = |seat: Seat| Badge {
            name: self.players()[seat].name.clone(),
            bot: self.players()[seat].bot.clone(),
            has_left: self.has_left(seat) && outcome.is_none(),
            ..Badge::default()
        };
        frame.scene.players = self.seats().map(badge).collect();
        frame.scene.beats = self.beats.get(seat).cloned().unwrap_or_default();
        frame.scene.moves = self.timeline.at();
        frame.scene.log = self.timeline.log(seat);
        frame.scene.rated = info.rated;
        frame
    }

    /// The screen of `seat`, or of a spectator.
    pub fn screen(&self, seat: Option<Seat>) -> Screen {
        self.addressed(self.position().screen(&self.timeline.viewer(seat)), seat)
    }

    /// How far the match has come, in a few words that give no secret away.
    pub fn progress(&self) -> String {
        let spectator = self.timeline.viewer(None);
        match self.status().outcome() {
            Some(outcome) => self
                .outcome_text(outcome, &spectator)
                .trim_end_matches('.')
                .to_owned(),
            None => match self.position().screen(&spectator).status {
                status if status.is_empty() => counted(self.timeline.at(), "move"),
                status => status,
            },
        }
    }

    /// The terms of the match after this one: the same flags, and a seed that follows from this.
    pub fn next_terms(&self, id: String) -> Terms {
        let record = &self.timeline.record;
        let seed = stream(record.seed, Purpose::NextMatch, Seat::First, 0).seed();
        let terms = Terms::new(id, seed, record.flags.clone());
        Terms {
            practice: record.practice_asked,
            shared: self.timeline.shared,
            ..terms
        }
    }

    /// What each seat takes into its next match.
    pub fn carry(&self) -> Vec<Option<Carried>> {
        self.seats()
            .map(|seat| self.position().carry(seat))
            .collect()
    }

    /// Its seats, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players().len())
    }

    /// The lines of the moves that `seat` can make now, as far as the game lists or offers them.
    pub fn moves(&self, seat: Seat) -> Vec<String> {
        if !self.is_due(seat) {
            return Vec::new();
        }
        let offered = || {
            let mut seen = HashSet::new();
            let mut lines = self.screen(Some(seat)).lines();
            lines.retain(|line| !line.starts_with('!') && seen.insert(line.clone()));
            lines
        };
        self.position().listed_moves(seat).unwrap_or_else(offered)
    }

    /// Whether the player of a seat has resigned or forfeited.
    pub fn has_left(&self, seat: Seat) -> bool {
        self.timeline.leavers().has(seat)
    }

    /// The points that `seat` has earned so far, whether or not the match pays them.
    pub fn points(&self, seat: Seat) -> u64 {
        let verdict = self.status().outcome().map(|outcome| outcome.verdict(seat));
        match self.timeline.leavers().points_of(seat) {
            _ if seat.index() >= self.players().len() => 0,
            // What the computer has earned in that seat since is nobody's.
            Some(points) if self.players().len() > 2 => points,
            _ => self.position().points(seat, verdict),
        }
    }

    /// The game.
    pub fn cabinet(&self) -> Cabinet {
        self.cabinet
    }

    /// The match's id.
    pub fn id(&self) -> &str {
        &self.timeline.record.id
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.timeline.record.players
    }

    /// The seats that are awaited, or the outcome.
    pub fn status(&self) -> Status {
        self.timeline.status()
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.status().outcome().is_some()
    }

    /// Whether the match pays no points.
    pub fn is_practice(&self) -> bool {
        self.timeline.record.practice
    }

    /// Whether play goes on until the player leaves.
    pub fn is_endless(&self) -> bool {
        self.position().is_endless()
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        self.latest_move_of_a_person().is_some()
    }

    /// Whether a move has been taken back, and no other made since.
    pub fn can_redo(&self) -> bool {
        self.redoable().is_some()
    }

    /// The rules of this match.
    pub fn rules(&self) -> String {
        self.position().rules()
    }

    /// How many times the usual clock this phase deserves.
    pub fn clock_factor(&self) -> u32 {
        self.position().clock_factor().max(1)
    }

    /// The first person that the match waits for.
    pub fn awaited_person(&self) -> Option<Seat> {
        self.awaited().find(|&seat| !self.is_bot(seat))
    }

    /// Lets the bots move, and announces the end if it has come.
    pub(super) fn carry_on(&mut self) {
        self.carry_on_after(0);
    }

    /// The same, where the spectators had been `told` so much before the last move.
    fn carry_on_after(&mut self, mut told: usize) {
        self.beats = ByAudience::default();
        let mut moves = 0;
        while self.awaited_person().is_none() {
            if self.tempo().is_some() {
                // Time waits for the clock, unless there is nobody to see it pass.
                moves += 1;
                let has_people = self.seats().any(|seat| !self.is_bot(seat));
                if has_people || moves > MOST_BOT_MOVES || self.make_tick().is_err() {
                    break;
                }
                continue;
            }
            let Some(seat) = self.awaited().next() else {
                break;
            };
            // A move that is made in secret gives nothing to look at.
            if told < self.timeline.count_public_news() {
                told = self.timeline.count_public_news();
                self.add_beat();
            }
            moves += 1;
            let stuck = moves > MOST_BOT_MOVES || !self.move_bot(seat);
            if stuck && self.make_concession(seat, Concession::Forfeited).is_err() {
                break;
            }
        }
        if let Some(outcome) = self.status().outcome() {
            let score = self.score_in_words();
            self.timeline.announce(|viewer| {
                Notice::new("over", outcome_text(outcome, score.as_deref(), viewer))
            });
        }
    }

    fn make_tick(&mut self) -> Result<(), Refusal> {
        for seat in self.seats() {
            if self.is_bot(seat) && self.status().awaits(seat) {
                self.move_bot(seat);
            }
        }
        if self.tempo().is_none() {
            return Ok(());
        }
        let mut rng = stream(
            self.timeline.record.seed,
            Purpose::Tick,
            Seat::First,
            self.timeline.at(),
        );
        let events = self
            .position()
            .propose(Cause::Tick, &mut rng, &mut self.chance())?;
        self.timeline.push(Move {
            seat: None,
            line: String::new(),
            concession: None,
            events,
        })
    }

    /// The score of a run for one, with its unit.
    pub(super) fn score_in_words(&self) -> Option<String> {
        let score = self
            .score(Seat::First)
            .filter(|_| self.players().len() == 1)?;
        Some(format!("{score}{}", self.cabinet.info().unit))
    }

    fn outcome_text(&self, outcome: Outcome, viewer: &Viewer) -> String {
        outcome_text(outcome, self.score_in_words().as_deref(), viewer)
    }

    /// Notes the position for the people to see. Between two, the position after a reply says it all.
    fn add_beat(&mut self) {
        if self.cabinet.info().most_seats < 3 || self.players().iter().all(Player::is_bot) {
            return;
        }
        for seat in self.timeline.audiences() {
            if seat.is_some_and(|seat| self.players()[seat].is_bot()) {
                continue;
            }
            let beat = Beat {
                screen: self.screen(seat),
                log: self.timeline.log(seat),
            };
            let beats = self.beats.of(seat);
            beats.drain(..beats.len().saturating_sub(MOST_BEATS - 1));
            beats.push(beat);
        }
    }

    /// Returns whether the bot found a move.
    fn move_bot(&mut self, seat: Seat) -> bool {
        let mut rng = self.rng(Purpose::Bot, seat);
        if let Some(line) = self.position().bot_line(seat, self.players(), &mut rng) {
            let Err(refusal) = self.make_move(seat, &line) else {
                return true;
            };
            self.bot_fault = Some(format!("its line {line:?} was refused: {refusal}"));
        }
        let mut lines = self
            .position()
            .screen(&self.timeline.viewer(Some(seat)))
            .lines();
        rng.shuffle(&mut lines);
        let moved = lines.iter().any(|line| self.make_move(seat, line).is_ok());
        if !moved {
            let fault = "its screen offers none. Offer them in `draw`, or write a `Bot`.";
            self.bot_fault.get_or_insert_with(|| fault.to_owned());
        }
        moved
    }

    /// The setup, and the events from the opening on.
    pub(crate) fn log(&self) -> (&RawValue, impl Iterator<Item = &Json>) {
        let record = &self.timeline.record;
        let moves = record.moves.iter().flat_map(|step| &step.events);
        (&record.setup, record.opening.iter().chain(moves))
    }

    pub(crate) fn bot_fault(&self) -> Option<&str> {
        self.bot_fault.as_deref()
    }

    /// Freezes the screen of anyone who can't move, and tells them why.
    fn addressed(&self, screen: Screen, seat: Option<Seat>) -> Screen {
        let viewer = self.timeline.viewer(seat);
        match self.status().outcome() {
            Some(outcome) => screen.frozen(self.outcome_text(outcome, &viewer)),
            None if seat.is_some_and(|seat| self.is_due(seat)) => screen,
            None if self.tempo().is_some() => screen.frozen(""),
            None => {
                // A bot moves once no person is awaited, so nobody waits for it before then.
                let is_behind =
                    |seat: &Seat| !self.is_bot(*seat) || self.awaited_person().is_none();
                let name = |seat| {
                    if self.has_left(seat) {
                        "the computer"
                    } else {
                        viewer.name(seat)
                    }
                };
                let names = listed(self.awaited().filter(is_behind).map(name), "and");
                screen.frozen(format!("Waiting for {names}."))
            }
        }
    }

    fn make_move(&mut self, seat: Seat, line: &str) -> Result<(), Refusal> {
        let line = match self.cabinet.info().keeps_case {
            true => line.trim().to_owned(),
            false => line.trim().to_lowercase(),
        };
        let events = self.propose(seat, Cause::Line(seat, &line))?;
        let is_timed = self.tempo().is_some();
        if is_timed && events.is_empty() {
            return Ok(());
        }
        self.timeline.push(Move {
            seat: Some(seat),
            line: if is_timed && !self.cabinet.info().hints {
                String::new()
            } else {
                line
            },
            concession: None,
            events,
        })
    }

    fn make_concession(&mut self, seat: Seat, how: Concession) -> Result<(), Refusal> {
        let mut leavers = self.timeline.leavers().clone();
        leavers.add(seat, 0);
        // A fault in a game's closing events must not keep the match from ending.
        let events = match leavers.are_too_many(self.players()) {
            true => self
                .propose(seat, Cause::Concession(seat))
                .unwrap_or_default(),
            false => Vec::new(),
        };
        self.timeline.push(Move {
            seat: Some(seat),
            line: String::new(),
            concession: Some(how),
            events,
        })
    }

    fn propose(&self, seat: Seat, cause: Cause) -> Result<Vec<Json>, Refusal> {
        self.position().propose(
            cause,
            &mut self.rng(Purpose::Decision, seat),
            &mut self.chance(),
        )
    }

    fn chance(&self) -> Rng {
        stream(
            self.timeline.record.seed,
            Purpose::Chance,
            Seat::First,
            self.timeline.at() + 1,
        )
    }

    fn rng(&self, purpose: Purpose, seat: Seat) -> Rng {
        stream(
            self.timeline.record.seed,
            purpose,
            seat,
            self.timeline.moves_of(seat) + self.timeline.ticks(),
        )
    }

    fn is_due(&self, seat: Seat) -> bool {
        self.status().awaits(seat) && !self.has_left(seat)
    }

    fn ensure_in(&self, seat: Seat) -> Result<(), Refusal> {
        if self.is_over() {
            Err("The match is over.".into())
        } else if self.has_left(seat) {
            Err("You are out of this match, and the computer plays your seat.".into())
        } else {
            Ok(())
        }
    }

    fn ensure_awaited(&self, seat: Seat) -> Result<(), Refusal> {
        self.ensure_in(seat)?;
        match self.status().awaits(seat) {
            true => Ok(()),
            false => Err("It is not your turn.".into()),
        }
    }

    pub(super) fn position(&self) -> &dyn Position {
        self.timeline.position()
    }

    pub(super) fn awaited(&self) -> impl Iterator<Item = Seat> + use<> {
        let status = self.status();
        self.seats().filter(move |&seat| status.awaits(seat))
    }

    /// Whether the computer plays a seat now.
    pub(super) fn is_bot(&self, seat: Seat) -> bool {
        self.players().get(seat.index()).is_some_and(Player::is_bot) || self.has_left(seat)
    }

    pub(super) fn redoable(&self) -> Option<&Move> {
        self.timeline.record.moves.get(self.timeline.at())
    }

    fn latest_move_of_a_person(&self) -> Option<usize> {
        let made = &self.timeline.record.moves[..self.timeline.at()];
        // A leaver's last move is their concession.
        let is_by_a_person = |step: &Move| {
            step.seat.is_some_and(|seat| {
                !self.players()[seat].is_bot()
                    && (step.concession.is_some() || !self.has_left(seat))
            })
        };
        (!self.is_timed()).then(|| made.iter().rposition(is_by_a_person))?
    }
}

fn outcome_text(outcome: Outcome, score: Option<&str>, viewer: &Viewer) -> String {
    let winners = Seat::all(viewer.seats()).filter(|&seat| outcome.place(seat) == 1);
    let winners = listed(winners.map(|seat| viewer.name(seat)), "and");
    let own = viewer
        .seat()
        .filter(|&seat| viewer.is_you(seat) && outcome.place(seat) > 1);
    match (outcome, own) {
        (Outcome::Tied, _) => "The match is a tie.".to_owned(),
        (Outcome::Scored, _) => format!(
            "{} scored {}.",
            viewer.name(Seat::First),
            score.unwrap_or("nothing")
        ),
        (Outcome::Won(_), _) if let Some(score) = score => format!("{winners} won, with {score}."),
        (Outcome::Lost, _) => format!("{} lost.", viewer.name(Seat::First)),
        (Outcome::Ranked(_), Some(own)) => format!(
            "{winners} won. You came {}.",
            ordinal(outcome.place(own).into())
        ),
        _ => format!("{winners} won."),
    }
}
