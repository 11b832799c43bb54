//! The one piece of code that runs every match, at a keyboard or on a server.
//!
//! ```text
//! a line, a seat, the time ──> Host ──> what to store, and what to tell each seat
//! ```
//!
//! Its driver calls [`obey`](Host::obey), stores the [`Change`] that this leaves, reports back with
//! [`stored`](Host::stored), and only then hands the news and the frames out.

mod change;
mod clocks;
mod contest;

use std::mem;
use std::time::{Duration, Instant};

pub use super::inspection::read_save;
use super::timeline::AUDIENCES;
use super::{
    Action, Cabinet, Command, Concession, Frame, Match, News, Notice, Record, Replay, Terms,
};
use crate::screen::{Choice, Choices, Tone};
use crate::{Player, Question, Refusal, Rng, Screen, Seat, Table, Venue};
use change::First;
pub use change::{Change, End, Ending, Start};
use clocks::Clocks;
pub use clocks::Presence;
use contest::Contest;

const REPLAY_RULES: &str = "This is a replay. Type next, back, first, last or a step's number to \
     move through it, continue to play on from here as practice, and stop to leave it.";
const NOT_BETWEEN_PEOPLE: &str = "Between two people there are no hints, undo, replays or saves.";

/// How one window plays, besides who sits where.
pub struct Setting {
    /// Tells this window from every other that could open the same match.
    pub window: String,
    /// The source of new ids, and of the seeds that must not follow from a save.
    pub rng: Rng,
    /// Whether all the people share this one window, as they do at a keyboard.
    pub is_at_keyboard: bool,
    /// How long a person may be awaited.
    pub clock: Option<Duration>,
    /// Whether to ask a [`Question`] even if it has a default answer.
    pub ask_everything: bool,
    /// Whether the player has given no name.
    pub is_anonymous: bool,
}

/// What an accepted line leaves for the driver to do.
pub enum Errand {
    /// Save the match, under this name or its usual one.
    Save(Option<String>),
    /// Autosave this match, which the player has left for a branch of it.
    Autosave(Box<Match>),
    /// Look the rating up, and tell it.
    Rating,
    /// Find this player another match against a person.
    Rematch,
    /// Let the player go.
    Exit,
}

/// Runs a match, and the matches that follow it in the same window.
pub struct Host {
    cabinet: Cabinet,
    table: Table,
    setting: Setting,
    stage: Stage,
    /// Shown in place of the stage while it is there.
    replay: Option<Box<Replay>>,
    clocks: Clocks,
    ratings: [i64; 2],
    news: News,
    /// A hint's picture, for the next frame.
    illustration: Option<Screen>,
    /// The seat that a keyboard was shown last.
    typist: Option<Seat>,
    /// A save can be loaded again and again, so the match after it must not follow from its seed.
    is_loaded: bool,
}

enum Stage {
    Asking(Box<Question>, Terms),
    Playing(Box<Contest>),
    /// There is only a replay.
    Empty,
    /// Another window has taken the match over.
    Taken,
}

impl Host {
    /// What a window is told once another has taken its match over.
    pub const TAKEN: &str = "This match has been opened elsewhere, and goes on in that window.";

    /// Starts a match, or the question that has to be answered before it.
    pub fn start(
        cabinet: Cabinet,
        table: Table,
        mut terms: Terms,
        setting: Setting,
        now: Instant,
    ) -> Result<Self, Refusal> {
        terms.shared = setting.is_at_keyboard && table.is_between_people();
        let mut host = Self::new(cabinet, table, setting);
        let stage = host.stage_for(&host.table, terms)?;
        host.enter(stage, now);
        Ok(host)
    }

    /// Goes on with a match as it is stored. Its clocks start at `now`.
    pub fn resume(
        cabinet: Cabinet,
        table: Table,
        (record, ending): (Record, Option<Ending>),
        setting: Setting,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let is_upgraded = record.game_format < cabinet.info().format;
        let game = cabinet.resume(record, setting.is_at_keyboard)?;
        let contest = Contest::stored(game, ending, is_upgraded);
        Ok(Self::reopened(contest, table, setting, now))
    }

    /// Goes on from a save, for which the seats have been `paid` at least so much. The stored match
    /// goes back to that point with the first move.
    pub fn load(game: Match, table: Table, paid: [u64; 2], setting: Setting, now: Instant) -> Self {
        Self::reopened(Contest::saved(game, paid), table, setting, now)
    }

    /// Shows a record from its start.
    pub fn replay(
        cabinet: Cabinet,
        table: Table,
        record: Record,
        setting: Setting,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            replay: Some(Box::new(Replay::new(cabinet, record)?)),
            is_loaded: true,
            ..Self::new(cabinet, table, setting)
        })
    }

    /// Takes a line from a seat, or from a spectator. A refused one changes nothing.
    pub fn obey(
        &mut self,
        seat: Option<Seat>,
        command: Command,
        now: Instant,
    ) -> Result<Option<Errand>, Refusal> {
        match (command, seat) {
            (Command::Exit, _) => return Ok(Some(Errand::Exit)),
            (Command::Rating, _) => return Ok(Some(Errand::Rating)),
            _ if self.is_taken() => return Err(Self::TAKEN.into()),
            (Command::Help, _) => self.tell(seat, self.help()),
            (Command::Show, _) => {
                let screen = self.screen(seat);
                self.tell(seat, Notice::show(&screen));
            }
            (_, None) => return Err("You are watching.".into()),
            (command, Some(seat)) => return self.obey_player(seat, command, now),
        }
        Ok(None)
    }

    /// Ends a match between people against the seats that are `out`, by the clock or by leaving.
    pub fn forfeit(&mut self, out: [bool; 2], now: Instant) {
        let Stage::Playing(contest) = &mut self.stage else {
            return;
        };
        if contest.is_over() {
            return;
        }
        let out = Seat::BOTH.map(|seat| out[seat] || self.clocks.is_gone(seat, now));
        let never_moved = |seat: Seat| out[seat] && contest.game.timeline.moves_of(seat) == 0;
        let is_called_off =
            self.table.venue != Venue::Tournament && Seat::BOTH.into_iter().any(never_moved);
        contest.touch();
        self.clocks.stop();
        let halt = match out {
            _ if is_called_off => Ending::CalledOff,
            [true, true] => Ending::Abandoned,
            [is_first, _] => {
                let loser = if is_first { Seat::First } else { Seat::Second };
                if contest.game.concede(loser, Concession::Forfeited).is_ok() {
                    return self.news.append(contest.game.take_news());
                }
                Ending::CalledOff
            }
        };
        let over = Notice::new("over", contest.halt(halt));
        self.announce(&over);
    }

    /// The seats that have run out of time, once that ends the match.
    pub fn late(&self, now: Instant) -> Option<[bool; 2]> {
        self.clocks.late(now)
    }

    /// What has to be stored before anyone is told more.
    pub fn take_change(&mut self) -> Option<Change> {
        let (is_private, setting) = (self.is_private(), &self.setting);
        match &mut self.stage {
            Stage::Playing(contest) => {
                contest.take_change(&setting.window, is_private, setting.is_anonymous)
            }
            _ => None,
        }
    }

    /// Notes that the change is stored and paid, and whether the stored match is `practice`.
    /// Set the new ratings first.
    pub fn stored(&mut self, practice: bool) {
        if practice {
            self.make_practice("It has been played on as practice elsewhere");
        }
        let Some(game) = self
            .game()
            .filter(|game| game.is_over() && !game.is_practice())
        else {
            return;
        };
        let is_shared = self.is_private() && self.table.is_between_people();
        let statement = |(seat, player): (Seat, &Player)| {
            let (points, rating) = (game.points(seat), self.ratings[seat]);
            let mut notice = Notice::points(points, rating);
            if is_shared {
                notice.text = format!("{} earns {points}, and now has {rating}.", player.name);
            }
            (points > 0 && !player.is_bot()).then_some((seat, notice))
        };
        let seats = Seat::BOTH.into_iter().zip(game.players());
        for (seat, notice) in seats.filter_map(statement).collect::<Vec<_>>() {
            self.tell(Some(seat), notice);
        }
    }

    /// Gives the match up to another window. What was not stored is never told.
    pub fn give_way(&mut self) {
        self.stage = Stage::Taken;
        self.replay = None;
        self.illustration = None;
        self.news = News::default();
    }

    /// Stops the match from paying points. The players are told, with `reason`.
    pub fn make_practice(&mut self, reason: &str) {
        if let Stage::Playing(contest) = &mut self.stage {
            contest.game.make_practice(reason);
            self.news.append(contest.game.take_news());
        }
    }

    /// Goes on as a practice match of its own, since this one has its result.
    pub fn branch_off(&mut self) {
        self.make_practice("It has been played to its end before");
        if let Stage::Playing(contest) = &mut self.stage {
            contest.branch_off(fresh_id(&mut self.setting.rng));
        }
    }

    /// Adds a notice to the news of a seat, or of the spectators.
    pub fn tell(&mut self, seat: Option<Seat>, notice: Notice) {
        if self.setting.is_at_keyboard {
            // Whoever types next reads it.
            self.announce(&notice);
        } else {
            self.news.push(seat, notice);
        }
    }

    /// What everyone has to be told since the last call.
    pub fn take_news(&mut self) -> News {
        mem::take(&mut self.news)
    }

    /// The present state as a seat, or a spectator, sees it. The news is left to the caller.
    pub fn frame(&mut self, seat: Option<Seat>, now: Instant) -> Frame {
        let mut frame = match (&mut self.replay, &self.stage) {
            (Some(replay), _) => replay.frame(),
            (None, Stage::Playing(contest)) => contest.frame(seat),
            (None, _) => {
                let mut frame = Frame::lobby(&self.cabinet.info(), self.screen(seat));
                frame.update.seat = Some(Seat::First);
                if let Stage::Asking(_, terms) = &self.stage {
                    frame.update.your_turn = true;
                    frame.update.practice = terms.practice;
                }
                frame
            }
        };
        if let Some(screen) = self.illustration.take() {
            frame.scene.screen = screen;
        }
        frame.update.rating = self.rating(frame.update.seat.unwrap_or_default());
        for (badge, seat) in frame.scene.players.iter_mut().zip(Seat::BOTH) {
            let has_rating = frame.scene.rated && badge.bot.is_none();
            badge.rating = has_rating.then_some(self.ratings[seat]);
            badge.away = self.clocks.presence[seat] != Presence::Here;
            let left = self.clocks.time_left(seat, now);
            badge.clock = left.map(|left| left.as_millis() as u64);
        }
        if seat.is_some() {
            frame.scene.actions = self.known_actions();
            frame.scene.actions.retain(|&action| self.allows(action));
        }
        frame
    }

    /// The frame for one keyboard, with its news: that of whoever types next.
    pub fn keyboard_frame(&mut self, now: Instant) -> Frame {
        let awaited = self.game().and_then(Match::awaited_person);
        let seat = awaited.or(self.typist).unwrap_or_default();
        let changes_hands = self.typist.replace(seat) != Some(seat);
        let mut frame = self.frame(Some(seat), now);
        frame
            .update
            .events
            .extend(self.take_news().take(Some(seat)));
        if changes_hands
            && self.replay.is_none()
            && self.table.is_between_people()
            && let Some(game) = self.game()
        {
            cover_secrets(&mut frame, game, seat);
        }
        frame
    }

    /// The seat of the last [keyboard frame](Self::keyboard_frame).
    pub fn typist(&self) -> Seat {
        self.typist.unwrap_or_default()
    }

    /// Sets who is there.
    pub fn set_presence(&mut self, presence: [Presence; 2]) {
        self.clocks.presence = presence;
    }

    /// Sets a seat's rating.
    pub fn set_rating(&mut self, seat: Seat, rating: i64) {
        self.ratings[seat] = rating;
    }

    /// Sets whether the starts of further matches are [hurried](Table::is_hurried).
    pub fn set_hurried(&mut self, is_hurried: bool) {
        self.table.is_hurried = is_hurried;
    }

    /// Sets the name that a bare `!save` uses from now on.
    pub fn set_save_name(&mut self, name: String) {
        if let Stage::Playing(contest) = &mut self.stage {
            contest.save_name = Some(name);
        }
    }

    /// Notes that the match has been autosaved as it stands.
    pub fn autosaved(&mut self) {
        if let Stage::Playing(contest) = &mut self.stage {
            contest.needs_autosave = false;
        }
    }

    /// The match, where it has changed since it was loaded or autosaved.
    pub fn unsaved_game(&self) -> Option<&Match> {
        let contest = self.contest()?;
        contest.needs_autosave.then_some(&contest.game)
    }

    /// The match, once it has started.
    pub fn game(&self) -> Option<&Match> {
        Some(&self.contest()?.game)
    }

    /// The match, where a change of it has been handed over or it came from the store.
    pub fn stored_game(&self) -> Option<&Match> {
        let contest = self.contest()?;
        contest.is_stored().then_some(&contest.game)
    }

    /// Whether the store may know this window as the holder of its match.
    pub fn may_hold(&self) -> bool {
        self.is_loaded || self.stored_game().is_some()
    }

    /// The game.
    pub fn cabinet(&self) -> Cabinet {
        self.cabinet
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.table.players
    }

    /// A seat's rating.
    pub fn rating(&self, seat: Seat) -> i64 {
        self.ratings[seat]
    }

    /// How this window plays.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.contest().is_some_and(Contest::is_over)
    }

    /// Whether another window has taken the match over.
    pub fn is_taken(&self) -> bool {
        matches!(self.stage, Stage::Taken)
    }

    /// Whether one window plays the whole match, which allows undo, hints and saves.
    pub fn is_private(&self) -> bool {
        let is_solo = self.table.venue == Venue::Server && !self.table.is_between_people();
        self.setting.is_at_keyboard || is_solo
    }

    /// Says who plays.
    pub fn introduction(&self) -> Notice {
        let names: Vec<&str> = self.players().iter().map(|player| &*player.name).collect();
        let text = format!("The match starts: {}.", names.join(" against "));
        Notice::new("match", text).with("players", names)
    }

    fn new(cabinet: Cabinet, table: Table, setting: Setting) -> Self {
        Self {
            clocks: Clocks::new(setting.clock, table.venue == Venue::Tournament),
            cabinet,
            table,
            setting,
            stage: Stage::Empty,
            replay: None,
            ratings: [0; 2],
            news: News::default(),
            illustration: None,
            typist: None,
            is_loaded: false,
        }
    }

    fn reopened(contest: Contest, table: Table, setting: Setting, now: Instant) -> Self {
        let mut host = Self::new(contest.game.cabinet(), table, setting);
        if !contest.is_over() {
            host.clocks.run(&contest.game, None, now);
        }
        host.stage = Stage::Playing(Box::new(contest));
        host.is_loaded = true;
        host
    }

    fn obey_player(
        &mut self,
        seat: Seat,
        command: Command,
        now: Instant,
    ) -> Result<Option<Errand>, Refusal> {
        match command {
            Command::Move(line) if self.replay.is_some() => return self.steer_replay(&line),
            Command::Move(line) if matches!(self.stage, Stage::Asking(..)) => {
                self.answer(&line, now)?;
            }
            Command::Move(line) => {
                self.playing()?.ensure_on()?;
                self.change(seat, now, |game| game.play(seat, &line))?;
            }
            Command::Resign => {
                self.playing()?.ensure_on()?;
                self.change(seat, now, |game| game.concede(seat, Concession::Resigned))?;
            }
            Command::Again => return self.again(now),
            Command::Start => return Err("There is no tournament to start here.".into()),
            _ if !self.is_private() => return Err(NOT_BETWEEN_PEOPLE.into()),
            Command::Undo => self.change(seat, now, Match::undo)?,
            Command::Redo => self.change(seat, now, Match::redo)?,
            Command::Hint => {
                let hint = self.change(seat, now, |game| game.hint(seat))?;
                let notice = Notice::new("hint", format!("Try {}: {}", hint.line, hint.reason));
                let notice = notice.with("line", hint.line).with("reason", hint.reason);
                self.tell(Some(seat), notice);
                self.illustration = hint.screen;
            }
            Command::Save(_) if self.setting.is_anonymous => {
                return Err("Sign in with a name to save.".into());
            }
            Command::Save(name) => {
                let usual = self.playing()?.save_name.clone();
                return Ok(Some(Errand::Save(name.or(usual))));
            }
            Command::Replay => {
                let record = self.playing()?.game.record();
                self.replay = Some(Box::new(Replay::new(self.cabinet, record)?));
            }
            Command::Help | Command::Show | Command::Rating | Command::Exit => {
                return self.obey(Some(seat), command, now);
            }
        }
        Ok(None)
    }

    fn change<T>(
        &mut self,
        seat: Seat,
        now: Instant,
        act: impl FnOnce(&mut Match) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let contest = self.playing()?;
        let done = act(&mut contest.game)?;
        contest.touch();
        contest.needs_autosave = true;
        let (news, has_outlived) = (contest.game.take_news(), contest.has_outlived_its_result());
        if let Stage::Playing(contest) = &self.stage {
            // A clock runs on through moves that the opponent can't see, such as placing ships.
            let mover = news.is_public().then_some(seat);
            self.clocks.run(&contest.game, mover, now);
        }
        self.news.append(news);
        if has_outlived {
            self.branch_off();
        }
        Ok(done)
    }

    fn answer(&mut self, line: &str, now: Instant) -> Result<(), Refusal> {
        let Stage::Asking(question, terms) = &self.stage else {
            return Err("Nothing has been asked.".into());
        };
        let answer = if line.is_empty() {
            question.default
        } else {
            Some(line)
        };
        let answer = answer.ok_or_else(|| Refusal::invalid(&question.prompt))?;
        let mut terms = terms.clone();
        terms.flags.push(format!("--{}={answer}", question.flag));
        let thanks = question.thanks;
        let stage = self.stage_for(&self.table, terms)?;
        self.enter(stage, now);
        if let Some(thanks) = thanks {
            self.announce(&Notice::new("start", thanks));
        }
        Ok(())
    }

    fn again(&mut self, now: Instant) -> Result<Option<Errand>, Refusal> {
        if self.table.venue == Venue::Tournament && !self.is_private() {
            return Err("The tournament starts your next match by itself.".into());
        }
        if !self.playing()?.is_over() {
            return Err("This match is still on. Finish it, or !resign.".into());
        }
        if !self.is_private() {
            return Ok(Some(Errand::Rematch));
        }
        let (id, seed) = (fresh_id(&mut self.setting.rng), self.setting.rng.seed());
        let game = &self.playing()?.game;
        let (carried, mut terms) = (game.carry(), game.next_terms(id));
        if self.is_loaded {
            terms.seed = seed;
        }
        let stage = self.stage_for(&self.table.clone().carrying(carried), terms)?;
        self.enter(stage, now);
        self.announce(&Notice::new("again", "A new match starts."));
        Ok(None)
    }

    fn steer_replay(&mut self, line: &str) -> Result<Option<Errand>, Refusal> {
        let replay = self.replay.as_mut().ok_or("There is no replay.")?;
        if line.eq_ignore_ascii_case(Replay::STOP) {
            if matches!(self.stage, Stage::Empty) {
                return Ok(Some(Errand::Exit));
            }
            self.replay = None;
            self.typist = None;
            return Ok(None);
        }
        if !line.eq_ignore_ascii_case(Replay::CONTINUE) {
            return replay.go(line).map(|()| None);
        }
        let first = First {
            parent: Some(replay.match_id().to_owned()),
            ..First::default()
        };
        let mut branch = Contest::new(replay.branch(fresh_id(&mut self.setting.rng))?, first);
        branch.touch();
        self.replay = None;
        self.typist = None;
        self.announce(&Notice::new(
            "practice",
            "You play on from here, as practice.",
        ));
        match mem::replace(&mut self.stage, Stage::Playing(Box::new(branch))) {
            Stage::Playing(mut left) if left.needs_autosave => {
                left.game.make_practice("It has a branch");
                Ok(Some(Errand::Autosave(Box::new(left.game))))
            }
            _ => Ok(None),
        }
    }

    fn stage_for(&self, table: &Table, mut terms: Terms) -> Result<Stage, Refusal> {
        let refusal = match self.cabinet.start(table, terms.clone()) {
            Ok(game) => {
                return Ok(Stage::Playing(Box::new(Contest::new(
                    game,
                    First::default(),
                ))));
            }
            Err(refusal) => refusal,
        };
        let (Some(question), true) = (refusal.question(), self.is_private()) else {
            return Err(refusal);
        };
        let default = question
            .default
            .map(|answer| format!("--{}={answer}", question.flag));
        match default {
            Some(flag) if !self.setting.ask_everything && !terms.flags.contains(&flag) => {
                terms.flags.push(flag);
                self.stage_for(table, terms)
            }
            _ => Ok(Stage::Asking(Box::new(question.clone()), terms)),
        }
    }

    fn enter(&mut self, mut stage: Stage, now: Instant) {
        self.typist = None;
        if let Stage::Playing(contest) = &mut stage {
            let is_online = !self.setting.is_at_keyboard;
            if is_online {
                self.announce(&self.introduction());
            }
            // At a keyboard the first screen doesn't wait for the disk, unless chance alone has
            // ended the match, or it carries something on from the last.
            if is_online || contest.is_over() || self.contest().is_some() {
                contest.touch();
            }
            self.clocks.run(&contest.game, None, now);
            self.news.append(contest.game.take_news());
        }
        self.stage = stage;
    }

    fn contest(&self) -> Option<&Contest> {
        match &self.stage {
            Stage::Playing(contest) => Some(contest),
            _ => None,
        }
    }

    fn playing(&mut self) -> Result<&mut Contest, Refusal> {
        match &mut self.stage {
            Stage::Playing(contest) if self.replay.is_none() => Ok(contest),
            Stage::Asking(question, _) => {
                Err(format!("The match hasn't started. {}", question.prompt).into())
            }
            _ => Err(REPLAY_RULES.into()),
        }
    }

    fn announce(&mut self, notice: &Notice) {
        for seat in AUDIENCES {
            self.news.push(seat, notice.clone());
        }
    }

    fn help(&self) -> Notice {
        let rules = match &self.stage {
            Stage::Playing(contest) if self.replay.is_none() => contest.game.rules(),
            Stage::Asking(question, _) => {
                format!("{}\n{}", self.cabinet.info().description, question.prompt)
            }
            _ => REPLAY_RULES.to_owned(),
        };
        Notice::help(&rules, &self.known_actions())
    }

    fn screen(&mut self, seat: Option<Seat>) -> Screen {
        match (&mut self.replay, &self.stage) {
            (Some(replay), _) => replay.frame().scene.screen,
            (None, Stage::Playing(contest)) => contest.screen(seat),
            (None, Stage::Asking(question, _)) => Screen::new("Pick an answer, or type one.")
                .with(Tone::Faint.on(self.cabinet.info().description))
                .with(question.prompt.as_str())
                .with(Choices::new(question.answers.iter().map(Choice::new))),
            (None, Stage::Empty) => Screen::default(),
            (None, Stage::Taken) => Screen::new("Load it again to play on here."),
        }
    }

    /// The commands that this match has at all.
    fn known_actions(&self) -> Vec<Action> {
        use Action::{Again, Hint, Redo, Replay, Resign, Save, Undo};
        let (Some(game), None) = (self.game(), &self.replay) else {
            return Vec::new();
        };
        match (self.is_private(), self.table.venue) {
            (false, Venue::Tournament) => return vec![Resign],
            (false, _) => return vec![Resign, Again],
            (true, _) => {}
        }
        let mut actions = vec![Undo, Redo, Save];
        actions.extend(self.cabinet.info().hints.then_some(Hint));
        if !game.is_endless() || game.is_over() {
            actions.extend([Resign, Again, Replay]);
        }
        actions
    }

    fn allows(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.game().is_some_and(Match::can_undo),
            Action::Redo => self.game().is_some_and(Match::can_redo),
            Action::Hint | Action::Resign => !self.is_over(),
            Action::Again | Action::Replay => self.is_over(),
            _ => true,
        }
    }
}

/// 128 bits, as text.
pub fn fresh_id(rng: &mut Rng) -> String {
    (0..8)
        .map(|_| format!("{:04x}", rng.below(1 << 16)))
        .collect()
}

/// Hides the last player's side until the keyboard has changed hands.
fn cover_secrets(frame: &mut Frame, game: &Match, next: Seat) {
    if game.is_over() {
        return;
    }
    let public = game.frame(None, Vec::new());
    let has_secret = |seat| game.frame(Some(seat), Vec::new()).update.view != public.update.view;
    if Seat::BOTH.into_iter().any(has_secret) {
        let prompt = format!(
            "Pass the keyboard to {}.",
            game.players()[next.index()].name
        );
        frame.scene.cover = Some(public.scene.screen.frozen(prompt));
        frame.scene.log = public.scene.log;
    }
}
