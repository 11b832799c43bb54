//! The referee itself: it takes each line and the time, and says what to store and to tell.

use std::mem;
use std::time::{Duration, Instant};

use super::absence::Absence;
use super::change::{Change, End, Ending, Receipt};
use super::clocks::{Clocks, Presence};
use super::cover::cover_secrets;
use super::live_match::LiveMatch;
use super::metronome::Metronome;
use super::offer::{Deal, Offer};
use super::past::Past;
use super::placement::{Placement, Window, fresh_id};
use super::shared_keys;
use super::stage::Stage;
use crate::engine::timeline::audiences;
use crate::engine::{
    Cabinet, Command, Concession, Decision, Frame, Match, News, Notice, Record, Replay, Terms,
};
use crate::text::listed;
use crate::{Player, Refusal, Screen, Seat, Seats, Table};

const NOT_BETWEEN_PEOPLE: &str =
    "Between people online, and in a tournament, there are no hints, undo, replays or saves.";
/// Why there is nothing to `!decline`.
pub const NO_OFFER: &str = "No rematch is on offer.";

/// After this long without a move, the friend who waits may call the match off.
const WEEK: Duration = Duration::from_secs(7 * 86_400);

/// Runs a match, and the matches that follow it in the same window.
pub struct Referee {
    cabinet: Cabinet,
    table: Table,
    window: Window,
    stage: Stage,
    clocks: Clocks,
    metronome: Metronome,
    /// From when the match has gone for a week without a move.
    stale_from: Option<Instant>,
    /// Each seat's points in `rating.txt`.
    points: Vec<i64>,
    /// Where people share a screen, whose line was the last in this match.
    last_at_hand: Option<Seat>,
    news: News,
    /// The round or the tournament that the match is part of.
    occasion: Option<String>,
    /// A hint's picture, for the next frame.
    illustration: Option<Screen>,
    /// A save or a daily challenge can be opened again and again, so the match after it must not
    /// follow from its seed.
    is_repeatable: bool,
}

/// What an accepted line leaves for the driver to do.
pub enum FollowUp {
    /// Save the match, under this name or its default one.
    Save(Option<String>),
    /// Look the player's points up, and tell them.
    Rating,
    /// Offer or accept another match against a person, or else turn one down.
    Rematch(bool),
    /// Let the player go.
    Exit,
}

impl Referee {
    /// What a window is told once another has taken its match over.
    pub const TAKEN: &str = "This match has been opened elsewhere, and goes on in that window.";

    /// Starts a match, or the question that has to be answered before it.
    pub fn start(
        cabinet: Cabinet,
        table: Table,
        mut terms: Terms,
        window: Window,
        now: Instant,
    ) -> Result<Self, Refusal> {
        terms.shared = window.placement.is_at_one_window() && table.people() > 1;
        let mut referee = Self::new(cabinet, table, window, Stage::Taken);
        referee.is_repeatable = false;
        referee.begin(&referee.table.clone(), terms, now)?;
        Ok(referee)
    }

    /// Goes on with a match as it is stored. Its clocks start at `now`.
    pub fn resume(
        cabinet: Cabinet,
        table: Table,
        record: Record,
        past: Past,
        window: Window,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let is_upgraded = record.game_format < cabinet.info().format;
        let game = cabinet.resume(record, window.placement.is_at_one_window())?;
        let live = LiveMatch::stored(game, past, is_upgraded);
        let mut referee = Self::new(cabinet, table, window, Stage::Playing(live.into()));
        referee.run_clocks(None, now);
        referee.stale_from = Some(now + WEEK.saturating_sub(past.idle));
        Ok(referee)
    }

    /// Shows the position of a save. The stored match changes only with the first move.
    pub fn load(game: Match, table: Table, past: Past, window: Window) -> Self {
        let cabinet = game.cabinet();
        let live = LiveMatch::saved(game, past);
        let mut referee = Self::new(cabinet, table, window, Stage::Playing(live.into()));
        if past.is_finished {
            referee.branch_off();
        } else if past.is_practice {
            referee.make_practice("It has had a hint, an undo or a branch since this save");
        } else if past.is_daily && past.has_later_play {
            let warning = "This save is from earlier in the daily challenge. If you play on from \
                           here, your attempt is lost.";
            referee.announce(&Notice::new("challenge", warning));
        }
        referee
    }

    /// Shows a replay from its start.
    pub fn replay(replay: Replay, table: Table, past: Past, window: Window) -> Self {
        let cabinet = replay.cabinet();
        Self::new(
            cabinet,
            table,
            window,
            Stage::Replaying(replay.into(), past),
        )
    }

    /// Notes that the match is a daily challenge, and tells its player whether it `counts`.
    pub fn mark_as_daily(&mut self, counts: bool) {
        self.is_repeatable = true;
        if let Some(live) = self.stage.live_mut() {
            live.is_daily = counts;
        }
        let text = match counts {
            true => "This is today's challenge, and this attempt counts.",
            false => "You have had your attempt at today's challenge, so this one is practice.",
        };
        self.announce(&Notice::new("challenge", text));
    }

    /// Takes a line from a seat, or from a spectator. A refused one changes nothing.
    pub fn obey(
        &mut self,
        seat: Option<Seat>,
        command: Command,
        now: Instant,
    ) -> Result<Option<FollowUp>, Refusal> {
        let info = self.cabinet.info();
        let placement = self.placement();
        // After a replay, nobody knows who has the screen.
        self.last_at_hand = seat.filter(|_| !self.is_looking_back());
        let may_pause = placement.is_private() && self.tempo().is_some();
        if may_pause
            && matches!(
                command,
                Command::Pause | Command::Help | Command::Replay | Command::Exit
            )
        {
            self.metronome.pause(now);
        }
        match (command, seat) {
            (Command::Pause, _) if may_pause => {}
            (Command::Resume, _) if may_pause => self.metronome.resume(),
            (Command::Exit, _) => return Ok(Some(FollowUp::Exit)),
            (Command::Rating, _) => return Ok(Some(FollowUp::Rating)),
            _ if self.is_taken() => return Err(Self::TAKEN.into()),
            (Command::Help, _) => self.tell(seat, self.stage.help(&info, placement)),
            (Command::Show, _) => {
                let screen = self.stage.frame(&info, placement, seat).scene.screen;
                self.tell(seat, Notice::show(&screen));
            }
            (_, None) => return Err("You are watching.".into()),
            (Command::Moves, Some(seat)) => {
                self.tell(Some(seat), Notice::moves(self.stage.moves(seat)))
            }
            (Command::Move(line), Some(seat)) => {
                let follow_up = self.take_line(seat, &line, now)?;
                // Everyone leans in to read a showdown, so it must not show the mover's secrets.
                if self.is_shared() && self.game().is_some_and(|game| game.screen(None).lingers) {
                    self.last_at_hand = None;
                }
                return Ok(follow_up);
            }
            (Command::Tick, _) if self.metronome.is_on => {
                return Err("Time passes by itself here.".into());
            }
            (Command::Tick, Some(seat)) => self.change(seat, now, Match::tick)?,
            (Command::Resign, Some(seat)) => {
                self.change(seat, now, |game| game.concede(seat, Concession::Resigned))?;
            }
            (Command::Again, _) => return self.again(now),
            (Command::Decline, _) if self.is_over() && placement.is_a_pair() => {
                return Ok(Some(FollowUp::Rematch(false)));
            }
            (Command::Decline, Some(seat)) => self.decline(seat)?,
            (Command::Draw, Some(seat)) => self.propose(seat, Deal::Tie, now)?,
            (Command::Takeback, Some(seat)) => self.propose(seat, Deal::Takeback, now)?,
            (Command::Cancel, Some(seat)) if placement.is_between_friends() => {
                let wait = "You can call the match off once a friend hasn't moved for a week.";
                self.absence(seat, now)
                    .and_then(|it| it.call_off())
                    .ok_or(wait)?;
                self.call_off();
            }
            (Command::Claim, Some(seat)) => self.claim(seat, now)?,
            (command, _) if command.is_for_tournament() => {
                return Err("There is no tournament here.".into());
            }
            _ if !placement.is_private() => return Err(NOT_BETWEEN_PEOPLE.into()),
            (Command::Undo, Some(seat)) => self.change(seat, now, Match::undo)?,
            (Command::Redo, Some(seat)) => self.change(seat, now, Match::redo)?,
            (Command::Hint, Some(seat)) => self.give_hint(seat, now)?,
            (Command::Save(_), _) if placement == Placement::Guest => {
                return Err("Sign in with a name to save.".into());
            }
            (Command::Save(name), _) => {
                let usual = self.stage.playing()?.save_name.clone();
                return Ok(Some(FollowUp::Save(name.or(usual))));
            }
            (Command::Replay, _) => self.stage.start_replay()?,
            _ => return Err("That command means nothing here.".into()),
        }
        Ok(None)
    }

    /// Whether this command, if it is accepted, replaces stored moves that the loaded save lacks.
    pub fn would_replace_later_play(&self, command: &Command) -> bool {
        matches!(&self.stage, Stage::Playing(live) if live.goes_back() && command.changes_match())
    }

    /// Whether this command, if it is accepted, leads from an ended match or a replay to one more
    /// unfinished match.
    pub fn would_add_a_match(&self, command: &Command) -> bool {
        self.stage.would_add_a_match(command)
    }

    /// Whether this command, if it is accepted, may take a long search.
    pub fn may_search(&self, command: &Command) -> bool {
        let is_slow = |player| self.cabinet.is_slow(player);
        match (command, &self.stage) {
            (Command::Move(line), Stage::Replaying(replay, _) | Stage::LookingBack(replay, _)) => {
                replay.may_search(line)
            }
            (Command::Move(_), _) => self.has_slow_bot(),
            (Command::Resign | Command::Claim | Command::Again, _) if self.table.seats() > 2 => {
                self.has_slow_bot()
            }
            (Command::Again, _) => self.players().first().is_some_and(is_slow),
            (command, _) => *command == Command::Hint && self.placement().is_private(),
        }
    }

    /// Whether each move of one of its bots takes a long search.
    pub fn has_slow_bot(&self) -> bool {
        self.players()
            .iter()
            .any(|player| self.cabinet.is_slow(player))
    }

    /// Has a match in real time run by the clock. Its driver must then call [`beat`](Self::beat).
    pub fn keep_time(&mut self) {
        self.metronome.is_on = true;
    }

    /// When a match in real time next needs a [`beat`](Self::beat).
    pub fn next_beat(&self, now: Instant) -> Option<Instant> {
        self.metronome
            .due(self.tempo()?, self.is_everyone_here(), now)
    }

    /// Counts down, ticks, or stops the time for someone who is away. It does nothing before it is due.
    pub fn beat(&mut self, now: Instant) {
        let Some(tempo) = self
            .tempo()
            .filter(|_| self.next_beat(now).is_some_and(|due| due <= now))
        else {
            return;
        };
        if self.metronome.beat(tempo, self.is_everyone_here(), now)
            && let Err(fault) = self.change(Seat::First, now, Match::tick)
        {
            self.announce(&Notice::warning(fault));
            self.call_off();
        }
    }

    /// Stops the time of a match that is being left, so that all of it is stored.
    pub fn pause(&mut self, now: Instant) {
        if self.tempo().is_some() {
            self.metronome.pause(now);
        }
    }

    /// Whether the time is running, so that nobody can wait for a change to be stored.
    pub fn is_running(&self) -> bool {
        self.metronome.is_running() && self.tempo().is_some()
    }

    /// The seats that have run out of time, and have to [forfeit](Self::forfeit).
    pub fn late(&self, now: Instant) -> Option<Seats> {
        self.clocks.late(now)
    }

    /// When anyone could next be [late](Self::late), unless a line or a change of presence comes first.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.clocks.next_deadline(now)
    }

    /// When the first of its running clocks runs out.
    pub fn deadline(&self) -> Option<Instant> {
        self.clocks.deadline()
    }

    /// The proposal that waits for an answer.
    pub fn offer(&self) -> Option<Offer> {
        self.stage.live().filter(|live| !live.is_over())?.offer
    }

    /// Gives a resumed match back what its moves don't tell.
    pub fn restore(&mut self, deadline: Option<Instant>, offer: Option<Offer>) {
        if let Some(deadline) = deadline {
            self.clocks.set_deadline(deadline);
        }
        self.with_live(|live| live.offer = offer);
    }

    /// Has the seats that are `out` come last, by the clock or by leaving. At a table, bots then move.
    pub fn forfeit(&mut self, out: Seats, now: Instant) {
        let is_out = |&seat: &Seat| out.contains(seat) || self.clocks.is_gone(seat, now);
        let out = Seat::all(self.table.seats()).filter(is_out).collect();
        let may_call_off = !self.placement().is_in_tournament();
        self.with_live(|live| live.forfeit(out, may_call_off));
        self.run_clocks(None, now);
    }

    /// Ends the match so that it counts for nobody.
    pub fn call_off(&mut self) {
        self.with_live(|live| live.halt(Ending::CalledOff));
        self.clocks.stop();
    }

    /// What has to be stored before anyone is told more.
    pub fn take_change(&mut self) -> Option<Change> {
        let tempo = self.tempo().filter(|_| self.stored_game().is_some());
        self.metronome
            .take_batch(tempo)
            .then(|| self.stage.live_mut()?.take_change(&self.window))?
    }

    /// Takes the store's answer to a change. Where points were paid, set those first.
    pub fn stored(&mut self, receipt: Receipt) {
        if receipt.is_taken {
            return self.give_way();
        }
        if receipt.is_practice {
            self.make_practice("It has been played on as practice elsewhere");
        }
        let live = self.stage.live();
        let earnings = live.map(|live| live.earnings(&self.points, self.is_shared()));
        for (seat, notice) in earnings.into_iter().flatten().chain(receipt.remarks) {
            match seat {
                Some(_) => self.tell(seat, notice),
                None => self.announce(&notice),
            }
        }
    }

    /// Gives the match up to another window. What was not stored is never told.
    pub fn give_way(&mut self) {
        self.stage = Stage::Taken;
        self.illustration = None;
        self.news = News::default();
    }

    /// Adds a notice to the news of a seat, or of the spectators. Where people share a screen, it is
    /// for whoever types next.
    pub fn tell(&mut self, seat: Option<Seat>, notice: Notice) {
        if self.placement().is_at_one_window() {
            self.announce(&notice);
        } else {
            self.news.push(seat, notice);
        }
    }

    /// Tells everyone.
    pub fn announce(&mut self, notice: &Notice) {
        for seat in audiences(self.table.seats()) {
            self.news.push(seat, notice.clone());
        }
    }

    /// What everyone has to be told since the last call.
    pub fn take_news(&mut self) -> News {
        mem::take(&mut self.news)
    }

    /// The present state as a seat, or a spectator, sees it. The news is left to the caller.
    pub fn frame(&mut self, seat: Option<Seat>, now: Instant) -> Frame {
        let placement = self.placement();
        let mut frame = self.stage.frame(&self.cabinet.info(), placement, seat);
        if let Some(screen) = self.illustration.take() {
            frame.scene.screen = screen;
        }
        if let Some(occasion) = &self.occasion {
            let status = &mut frame.scene.screen.status;
            *status = format!("{occasion} · {status}")
                .trim_end_matches([' ', '·'])
                .to_owned();
        }
        frame.update.rating = self.points[frame.update.seat.unwrap_or_default()];
        for (badge, seat) in frame
            .scene
            .players
            .iter_mut()
            .zip(Seat::all(self.table.seats()))
        {
            let has_points = frame.scene.rated && badge.bot.is_none();
            let time_left = self.clocks.time_left(seat, now);
            badge.rating = has_points.then_some(self.points[seat]);
            badge.away = self.clocks.presence[seat] != Presence::Here;
            badge.clock = time_left.map(|left| left.as_millis() as u64);
        }
        if !placement.is_at_keyboard() {
            frame.scene.replay_link = self.stage.finished_id(seat).map(str::to_owned);
        }
        if let (Stage::Playing(live), Some(seat)) = (&self.stage, seat)
            && self.is_shared()
            && !live.is_over()
            && !live.game.is_timed()
            && self.last_at_hand != Some(seat)
        {
            cover_secrets(&mut frame, &live.game, seat, placement);
        }
        self.show_time(&mut frame);
        frame.scene.decision = match (seat, placement) {
            (Some(seat), _) => self.decision(seat, now),
            (None, Placement::Tournament { .. } | Placement::League { .. }) => {
                let back = [("!watch", "Back to the standings")];
                Some(Decision::new("You are watching.".into(), &back))
            }
            (None, _) => None,
        };
        frame
    }

    /// Says who plays.
    pub fn introduction(&self) -> Notice {
        let names: Vec<&str> = self.players().iter().map(|player| &*player.name).collect();
        let has_begun = self
            .game()
            .is_some_and(|game| game.can_undo() || game.timeline.ticks() > 0);
        let verb = match (has_begun, self.is_over()) {
            (false, _) => "starts",
            (true, false) => "goes on",
            (true, true) => "has ended",
        };
        let players = if names.len() > 2 {
            listed(&names, "and")
        } else {
            names.join(" against ")
        };
        let text = format!("The match {verb}: {players}.");
        Notice::new("match", text).with("players", names)
    }

    /// Names the round or the tournament that the match is part of, in every frame.
    pub fn set_occasion(&mut self, occasion: String) {
        self.occasion = Some(occasion);
    }

    /// The match's result, once it has one.
    pub fn end(&self) -> Option<End> {
        self.stage.live()?.end()
    }

    /// Sets whether a seat's player is there.
    pub fn set_presence(&mut self, seat: Seat, presence: Presence) {
        self.clocks.presence[seat] = presence;
    }

    /// Sets the points that a seat has in `rating.txt`.
    pub fn set_points(&mut self, seat: Seat, points: i64) {
        self.points[seat] = points;
    }

    /// Sets whether the starts of further matches are [hurried](Table::is_hurried).
    pub fn set_hurried(&mut self, is_hurried: bool) {
        self.table.is_hurried = is_hurried;
    }

    /// Sets the name that a bare `!save` uses from now on.
    pub fn set_save_name(&mut self, name: String) {
        if let Some(live) = self.stage.live_mut() {
            live.save_name = Some(name);
        }
    }

    /// The match, once it has started.
    pub fn game(&self) -> Option<&Match> {
        Some(&self.stage.live()?.game)
    }

    /// The match, where a change of it has been handed over or it came from the store.
    pub fn stored_game(&self) -> Option<&Match> {
        let live = self.stage.live()?;
        live.is_stored().then_some(&live.game)
    }

    /// The unfinished match, where the store may know this window as its holder.
    pub fn held_game(&self) -> Option<&Match> {
        let live = self.stage.live()?;
        let may_be_held = self.is_repeatable || live.is_stored();
        (may_be_held && !live.is_over()).then_some(&live.game)
    }

    /// What the store knows this window by.
    pub fn window(&self) -> &str {
        &self.window.id
    }

    /// Where its matches are played.
    pub fn placement(&self) -> Placement {
        self.window.placement
    }

    /// The game.
    pub fn cabinet(&self) -> Cabinet {
        self.cabinet
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.table.players
    }

    /// Where all its people are at one window, the seat whose line comes next.
    pub fn seat_at_hand(&self) -> Seat {
        let first_person = self.players().iter().position(|player| !player.is_bot());
        // In real time the others have keys of their own.
        let awaited = self
            .game()
            .filter(|game| !game.is_timed())
            .and_then(Match::awaited_person);
        awaited
            .or(self.last_at_hand)
            .or(first_person.and_then(Seat::new))
            .unwrap_or_default()
    }

    /// The points that a seat has in `rating.txt`.
    pub fn points(&self, seat: Seat) -> i64 {
        self.points[seat]
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.stage.live().is_some_and(LiveMatch::is_over)
    }

    /// Whether it shows a replay, with no match to go back to.
    pub fn is_only_a_replay(&self) -> bool {
        matches!(self.stage, Stage::Replaying(..))
    }

    /// Whether it shows the replay of the match that is being played.
    pub fn is_looking_back(&self) -> bool {
        matches!(self.stage, Stage::LookingBack(..))
    }

    /// Whether another window has taken the match over.
    pub fn is_taken(&self) -> bool {
        matches!(self.stage, Stage::Taken)
    }

    fn new(cabinet: Cabinet, table: Table, window: Window, stage: Stage) -> Self {
        let placement = window.placement;
        Self {
            clocks: Clocks::new(placement, table.seats()),
            metronome: Metronome::new(!placement.is_at_keyboard()),
            points: vec![0; table.seats()],
            last_at_hand: None,
            stale_from: None,
            is_repeatable: true,
            cabinet,
            table,
            window,
            stage,
            news: News::default(),
            occasion: None,
            illustration: None,
        }
    }

    /// That of the match on the stage, while its time passes.
    fn tempo(&self) -> Option<Duration> {
        match &self.stage {
            Stage::Playing(live) if !live.is_over() => live.game.tempo(),
            _ => None,
        }
    }

    /// Between strangers and in a quick tournament, time waits for nobody.
    fn is_everyone_here(&self) -> bool {
        let waits = self.placement().waits() || self.placement().is_private();
        !waits
            || !self
                .game()
                .is_some_and(|game| self.clocks.misses_a_player(game))
    }

    fn show_time(&self, frame: &mut Frame) {
        let (Some(game), Some(tempo)) = (self.game(), self.tempo()) else {
            return;
        };
        if self.is_shared() {
            let screen = mem::take(&mut frame.scene.screen);
            frame.scene.screen = shared_keys::with_the_others(screen, game);
        }
        self.metronome.show(frame, tempo, self.is_everyone_here());
    }

    /// Whether several people share its screen.
    fn is_shared(&self) -> bool {
        self.placement().is_at_one_window() && self.table.people() > 1
    }

    /// A line without a `!`: a move, an answer, or a step through a replay.
    fn take_line(
        &mut self,
        seat: Seat,
        line: &str,
        now: Instant,
    ) -> Result<Option<FollowUp>, Refusal> {
        let is = |word: &str| line.eq_ignore_ascii_case(word);
        match &mut self.stage {
            Stage::Asking(question, terms) => {
                let typed = Some(line).filter(|line| !line.is_empty());
                let answer = typed.or(question.default);
                let answer = answer.ok_or_else(|| Refusal::invalid(&question.prompt))?;
                let thanks = question.thanks;
                let mut terms = terms.clone();
                terms.flags.push(format!("--{}={answer}", question.flag));
                self.begin(&self.table.clone(), terms, now)?;
                if let Some(thanks) = thanks {
                    self.announce(&Notice::new("start", thanks));
                }
            }
            Stage::Replaying(..) if is(Replay::STOP) => return Ok(Some(FollowUp::Exit)),
            Stage::LookingBack(..) if is(Replay::STOP) => self.stage.stop_replay(),
            Stage::Replaying(replay, _) | Stage::LookingBack(replay, _) if is(Replay::CONTINUE) => {
                let game = replay.branch(fresh_id(&mut self.window.rng))?;
                self.metronome.reset();
                self.stage = Stage::Playing(LiveMatch::branch(game, replay.match_id()).into());
                let text = "You play on from here, as practice.";
                self.announce(&Notice::new("practice", text));
            }
            Stage::Replaying(replay, _) | Stage::LookingBack(replay, _) => replay.go(line)?,
            Stage::Playing(_) | Stage::Taken => {
                let named = shared_keys::addressee(line)
                    .filter(|_| self.is_shared() && self.tempo().is_some());
                let is_person = |&(seat, _): &(Seat, &str)| {
                    self.players()
                        .get(seat.index())
                        .is_some_and(|it| !it.is_bot())
                };
                let (seat, line) = named.filter(is_person).unwrap_or((seat, line));
                self.change(seat, now, |game| game.play(seat, line))?;
                // Nobody gets to move while their own time stands still.
                if self.placement().is_private() && self.tempo().is_some() {
                    match self.is_shared() {
                        true => self.metronome.resume(),
                        false => self.metronome.start(now),
                    }
                }
            }
        }
        Ok(None)
    }

    fn give_hint(&mut self, seat: Seat, now: Instant) -> Result<(), Refusal> {
        let hint = self.change(seat, now, |game| game.hint(seat))?;
        let notice = Notice::new("hint", format!("Try {}: {}", hint.line, hint.reason));
        let notice = notice.with("line", hint.line).with("reason", hint.reason);
        self.tell(Some(seat), notice);
        self.illustration = hint.screen;
        Ok(())
    }

    fn change<T>(
        &mut self,
        seat: Seat,
        now: Instant,
        act: impl FnOnce(&mut Match) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let live = self.stage.playing()?;
        let done = live.change(act)?;
        if live.game.is_timed() && !self.metronome.is_on {
            live.game
                .make_practice("Only the full screen keeps the time");
        }
        live.offer = live.offer.filter(|offer| offer.outlasts_a_move_of(seat));
        let news = live.game.take_news();
        let has_outlived_its_result = live.has_outlived_its_result();
        // A clock runs on through moves that the opponent can't see, such as placing ships.
        self.run_clocks((news.count_public() > 0).then_some(seat), now);
        self.stale_from = Some(now + WEEK);
        match self.tempo() {
            Some(_) => self.metronome.note_change(now),
            None => self.metronome.reset(),
        }
        self.news.append(news);
        if has_outlived_its_result {
            self.branch_off();
        }
        Ok(done)
    }

    /// Changes the match, if there is one, and passes its news on.
    fn with_live(&mut self, change: impl FnOnce(&mut LiveMatch)) {
        if let Some(live) = self.stage.live_mut() {
            change(live);
            self.news.append(live.game.take_news());
        }
    }

    fn make_practice(&mut self, reason: &str) {
        self.with_live(|live| live.game.make_practice(reason));
    }

    /// Goes on as a practice match of its own, since this one has its result.
    fn branch_off(&mut self) {
        self.make_practice("It has been played to its end before");
        let id = fresh_id(&mut self.window.rng);
        self.with_live(|live| live.branch_off(id));
    }

    /// Makes an offer, or accepts the same one. At one keyboard, whoever types speaks for both.
    fn propose(&mut self, seat: Seat, deal: Deal, now: Instant) -> Result<(), Refusal> {
        let placement = self.placement();
        deal.check(&self.table, placement)?;
        let live = self.stage.playing()?;
        if live.is_over() || live.game.is_endless() {
            return Err("Only a match that is still to be decided takes an offer.".into());
        }
        let is_others = |offer: &Offer| offer.by != seat || placement.is_at_one_window();
        match live
            .offer
            .filter(|offer| offer.of == deal && is_others(offer))
        {
            Some(_) if deal == Deal::Tie => {
                self.with_live(|live| live.halt(Ending::Agreed));
                self.clocks.stop();
            }
            Some(offer) => {
                let point = live.game.takeback_point(offer.by)?;
                self.change(seat, now, |game| game.timeline.seek(point))?;
                self.announce(&Notice::new("takeback", "The move is taken back."));
            }
            None => {
                if deal == Deal::Takeback {
                    live.game.takeback_point(seat)?;
                }
                let offer = Offer { by: seat, of: deal };
                live.offer = Some(offer);
                let text = offer.text(&self.players()[seat.index()].name);
                self.announce(&Notice::new("offer", text).with("seat", seat.index()));
            }
        }
        Ok(())
    }

    fn decline(&mut self, seat: Seat) -> Result<(), Refusal> {
        let offer = self.offer().ok_or("Nothing is on offer.")?;
        self.with_live(|live| live.offer = None);
        let text = match offer.by == seat && !self.is_shared() {
            true => "The offer is withdrawn.",
            false => "The offer is declined.",
        };
        self.announce(&Notice::new("refused", text));
        Ok(())
    }

    /// What a player can decide besides their move.
    fn decision(&self, seat: Seat, now: Instant) -> Option<Decision> {
        let offered = self.offer().map(|offer| {
            let may_accept = offer.by != seat || self.is_shared();
            offer.decision(&self.players()[offer.by.index()].name, may_accept)
        });
        let absence = self.absence(seat, now)?;
        let claim = absence.claim().map(|(_, decision)| decision);
        claim.or_else(|| absence.call_off()).or(offered)
    }

    fn absence(&self, seat: Seat, now: Instant) -> Option<Absence<'_>> {
        Some(Absence {
            game: self.game().filter(|_| !self.is_over())?,
            seat,
            window: &self.window,
            clocks: &self.clocks,
            stale_from: self.stale_from,
            now,
        })
    }

    fn claim(&mut self, seat: Seat, now: Instant) -> Result<(), Refusal> {
        let claim = self.absence(seat, now).and_then(|absence| absence.claim());
        let (absent, offer) = claim.ok_or("There is nothing to claim.")?;
        if offer.wait > 0 {
            let seconds = offer.wait.div_ceil(1000);
            return Err(format!("{} They have {seconds} s to come back.", offer.text).into());
        }
        self.forfeit(absent.into(), now);
        Ok(())
    }

    fn again(&mut self, now: Instant) -> Result<Option<FollowUp>, Refusal> {
        let placement = self.placement();
        let live = self.stage.playing()?;
        if placement.is_in_tournament() {
            return Err("The tournament starts your next match by itself.".into());
        } else if !live.is_over() {
            return Err("This match is still on. Finish it, or !resign.".into());
        } else if !placement.is_private() {
            return Ok(Some(FollowUp::Rematch(true)));
        }
        let mut terms = live.game.next_terms(fresh_id(&mut self.window.rng));
        if self.is_repeatable {
            terms.seed = self.window.rng.seed();
        }
        let mut carried = live.game.carry();
        let mut table = self.table.clone();
        let changes_sides = table.people() > 1 && self.cabinet.info().takes_turns;
        if changes_sides {
            table.players.rotate_left(1);
            carried.rotate_left(1);
        }
        self.begin(&table.clone().carrying(carried), terms, now)?;
        if changes_sides {
            self.table = table;
            self.points.rotate_left(1);
        }
        let opening = self.take_news();
        self.announce(&Notice::new("again", "A new match starts."));
        self.news.append(opening);
        Ok(None)
    }

    /// Puts a new match on the stage, or the question that comes before it.
    fn begin(&mut self, table: &Table, terms: Terms, now: Instant) -> Result<(), Refusal> {
        let mut live = match self.cabinet.start(table, terms.clone()) {
            Ok(game) => LiveMatch::new(game),
            Err(refusal) => return self.ask(refusal, table, terms, now),
        };
        let is_formal = self.placement() != Placement::Keyboard;
        if is_formal {
            self.announce(&self.introduction());
        }
        // At a keyboard the first screen doesn't wait for the disk, unless chance alone has ended
        // the match, or it carries something on from the last.
        if is_formal || live.is_over() || self.game().is_some() {
            live.touch();
        }
        self.news.append(live.game.take_news());
        self.stage = Stage::Playing(live.into());
        self.last_at_hand = None;
        self.metronome.reset();
        self.stale_from = Some(now + WEEK);
        self.run_clocks(None, now);
        Ok(())
    }

    /// A game may refuse to start because it has a question, which a private match can ask.
    fn ask(
        &mut self,
        refusal: Refusal,
        table: &Table,
        mut terms: Terms,
        now: Instant,
    ) -> Result<(), Refusal> {
        let Some(question) = refusal.question().filter(|_| self.placement().is_private()) else {
            return Err(refusal);
        };
        let as_flag = |answer| format!("--{}={answer}", question.flag);
        if let Some(flag) = question.default.map(as_flag)
            && !self.window.asks_everything
            && !terms.flags.contains(&flag)
        {
            terms.flags.push(flag);
            return self.begin(table, terms, now);
        }
        self.stage = Stage::Asking(question.clone().into(), terms);
        Ok(())
    }

    fn run_clocks(&mut self, mover: Option<Seat>, now: Instant) {
        match self.stage.live() {
            Some(live) if !live.is_over() => self.clocks.run(&live.game, mover, now),
            _ => self.clocks.stop(),
        }
    }
}
