//! The one piece of code that runs every match, at a keyboard or on a server.
//!
//! ```text
//! a line, a seat, the time ──> Referee ──> what to store, and what to tell each seat
//! ```
//!
//! Its driver calls [`obey`](Referee::obey), stores the [`Change`] that this leaves, reports back with
//! [`stored`](Referee::stored), and only then hands the news and the frames out.

mod change;
mod clocks;
mod live_match;
mod setting;
mod stage;

use std::mem;
use std::time::Instant;

pub use super::inspection::read_save;
use super::timeline::AUDIENCES;
use super::{
    Cabinet, Command, Concession, Decision, Frame, Match, News, Notice, Record, Replay, Terms,
};
use crate::{Player, Refusal, Rng, Screen, Seat, Table};
pub use change::{Change, End, Ending, Start};
use clocks::Clocks;
pub use clocks::Presence;
use live_match::LiveMatch;
pub use setting::Setting;
use stage::{Mode, Stage};

const NOT_BETWEEN_PEOPLE: &str =
    "Between two people, and in a tournament, there are no hints, undo, replays or saves.";
/// Why there is nothing to `!decline`.
pub const NO_OFFER: &str = "No rematch is on offer.";

/// Runs a match, and the matches that follow it in the same window.
pub struct Referee {
    cabinet: Cabinet,
    table: Table,
    setting: Setting,
    stage: Stage,
    clocks: Clocks,
    ratings: [i64; 2],
    news: News,
    /// A hint's picture, for the next frame.
    illustration: Option<Screen>,
    /// A save can be loaded again and again, so the match after it must not follow from its seed.
    is_loaded: bool,
}

/// What an accepted line leaves for the driver to do.
pub enum FollowUp {
    /// Save the match, under this name or its default one.
    Save(Option<String>),
    /// Autosave this match, which the player has left for a branch of it.
    Autosave(Box<Match>),
    /// Look the rating up, and tell it.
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
        setting: Setting,
        now: Instant,
    ) -> Result<Self, Refusal> {
        terms.shared = setting.is_at_keyboard && table.is_between_people();
        let mut referee = Self::new(cabinet, table, setting, Stage::Taken);
        referee.is_loaded = false;
        referee.begin(&referee.table.clone(), terms, now)?;
        Ok(referee)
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
        let live = LiveMatch::stored(game, ending, is_upgraded);
        let mut referee = Self::new(cabinet, table, setting, Stage::Playing(live.into()));
        referee.run_clocks(None, now);
        Ok(referee)
    }

    /// Goes on from a save, for which the seats have been `paid` at least so much. The stored match
    /// goes back to that point with the first move.
    pub fn load(game: Match, table: Table, paid: [u64; 2], setting: Setting) -> Self {
        let cabinet = game.cabinet();
        Self::new(
            cabinet,
            table,
            setting,
            Stage::Playing(LiveMatch::saved(game, paid).into()),
        )
    }

    /// Shows a record from its start.
    pub fn replay(
        cabinet: Cabinet,
        table: Table,
        record: Record,
        setting: Setting,
    ) -> Result<Self, Refusal> {
        let stage = Stage::Replaying(Replay::new(cabinet, record)?.into(), None);
        Ok(Self::new(cabinet, table, setting, stage))
    }

    /// Shows a finished match to someone who had this seat in it, or none. At a keyboard it is
    /// shown to its players.
    pub fn replay_finished(
        seat: Option<Seat>,
        cabinet: Cabinet,
        table: Table,
        record: Record,
        setting: Setting,
    ) -> Result<Self, Refusal> {
        let replay = Replay::finished(cabinet, record, seat, setting.is_at_keyboard)?;
        let stage = Stage::Replaying(replay.into(), None);
        Ok(Self::new(cabinet, table, setting, stage))
    }

    /// Notes that anyone can start this match again, so the next one must not follow from its seed.
    pub fn set_repeatable(&mut self) {
        self.is_loaded = true;
    }

    /// Takes a line from a seat, or from a spectator. A refused one changes nothing.
    pub fn obey(
        &mut self,
        seat: Option<Seat>,
        command: Command,
        now: Instant,
    ) -> Result<Option<FollowUp>, Refusal> {
        let (info, mode) = (self.cabinet.info(), self.mode());
        match (command, seat) {
            (Command::Exit, _) => return Ok(Some(FollowUp::Exit)),
            (Command::Rating, _) => return Ok(Some(FollowUp::Rating)),
            _ if self.is_taken() => return Err(Self::TAKEN.into()),
            (Command::Help, _) => self.tell(seat, self.stage.help(&info, mode)),
            (Command::Show, _) => {
                let screen = self.stage.frame(&info, mode, seat).scene.screen;
                self.tell(seat, Notice::show(&screen));
            }
            (_, None) => return Err("You are watching.".into()),
            (Command::Move(line), Some(seat)) => return self.take_line(seat, &line, now),
            (Command::Resign, Some(seat)) => {
                self.change(seat, now, |game| game.concede(seat, Concession::Resigned))?;
            }
            (Command::Again, _) => return self.again(now),
            (Command::Decline, _) if mode == Mode::Pair && self.is_over() => {
                return Ok(Some(FollowUp::Rematch(false)));
            }
            (Command::Decline, _) => return Err(NO_OFFER.into()),
            (Command::Claim, Some(seat)) => self.claim(seat, now)?,
            (command, _) if command.is_for_tournament() => {
                return Err("There is no tournament here.".into());
            }
            _ if mode != Mode::Private => return Err(NOT_BETWEEN_PEOPLE.into()),
            (Command::Undo, Some(seat)) => self.change(seat, now, Match::undo)?,
            (Command::Redo, Some(seat)) => self.change(seat, now, Match::redo)?,
            (Command::Hint, Some(seat)) => {
                let hint = self.change(seat, now, |game| game.hint(seat))?;
                let notice = Notice::new("hint", format!("Try {}: {}", hint.line, hint.reason));
                self.tell(
                    Some(seat),
                    notice.with("line", hint.line).with("reason", hint.reason),
                );
                self.illustration = hint.screen;
            }
            (Command::Save(_), _) if self.setting.is_anonymous => {
                return Err("Sign in with a name to save.".into());
            }
            (Command::Save(name), _) => {
                let usual = self.stage.playing()?.save_name.clone();
                return Ok(Some(FollowUp::Save(name.or(usual))));
            }
            (Command::Replay, _) => {
                let replay = Replay::new(self.cabinet, self.stage.playing()?.game.record())?;
                self.stage = Stage::Replaying(replay.into(), self.stage.take_live());
            }
            _ => return Err("That command means nothing here.".into()),
        }
        Ok(None)
    }

    /// The seats that have run out of time, once that ends the match.
    pub fn late(&self, now: Instant) -> Option<[bool; 2]> {
        self.clocks.late(now)
    }

    /// Ends a match between people against the seats that are `out`, by the clock or by leaving.
    pub fn forfeit(&mut self, out: [bool; 2], now: Instant) {
        let out = Seat::BOTH.map(|seat| out[seat] || self.clocks.is_gone(seat, now));
        let may_call_off = self.mode() != Mode::Tournament;
        if let Some(live) = self.stage.live_mut() {
            live.forfeit(out, may_call_off);
            self.news.append(live.game.take_news());
        }
        self.run_clocks(None, now);
    }

    /// Ends the match so that it counts for nobody.
    pub fn call_off(&mut self) {
        if let Some(live) = self.stage.live_mut() {
            live.halt(Ending::CalledOff);
            self.news.append(live.game.take_news());
        }
        self.clocks.stop();
    }

    /// What has to be stored before anyone is told more.
    pub fn take_change(&mut self) -> Option<Change> {
        let is_private = self.is_private();
        self.stage
            .live_mut()?
            .take_change(&self.setting, is_private)
    }

    /// Notes that the change is stored and paid, and whether the stored match is `practice`.
    /// Set the new ratings first. Everyone is told the store's `remarks`.
    pub fn stored(&mut self, practice: bool, remarks: &[Notice]) {
        if practice {
            self.make_practice("It has been played on as practice elsewhere");
        }
        self.tell_points();
        remarks.iter().for_each(|remark| self.announce(remark));
    }

    fn tell_points(&mut self) {
        let Some(game) = self
            .game()
            .filter(|game| game.is_over() && !game.is_practice())
        else {
            return;
        };
        let is_shared = self.setting.is_at_keyboard && self.table.is_between_people();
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
        self.illustration = None;
        self.news = News::default();
    }

    /// Stops the match from paying points. The players are told, with `reason`.
    pub fn make_practice(&mut self, reason: &str) {
        if let Some(live) = self.stage.live_mut() {
            live.game.make_practice(reason);
            self.news.append(live.game.take_news());
        }
    }

    /// Goes on as a practice match of its own, since this one has its result.
    pub fn branch_off(&mut self) {
        self.make_practice("It has been played to its end before");
        if let Some(live) = self.stage.live_mut() {
            live.branch_off(fresh_id(&mut self.setting.rng));
        }
    }

    /// Adds a notice to the news of a seat, or of the spectators. At a keyboard it is for whoever
    /// types next.
    pub fn tell(&mut self, seat: Option<Seat>, notice: Notice) {
        if self.setting.is_at_keyboard {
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
        let mode = self.mode();
        let mut frame = self.stage.frame(&self.cabinet.info(), mode, seat);
        if let Some(screen) = self.illustration.take() {
            frame.scene.screen = screen;
        }
        frame.update.rating = self.ratings[frame.update.seat.unwrap_or_default()];
        for (badge, seat) in frame.scene.players.iter_mut().zip(Seat::BOTH) {
            let has_rating = frame.scene.rated && badge.bot.is_none();
            badge.rating = has_rating.then_some(self.ratings[seat]);
            badge.away = self.clocks.presence[seat] != Presence::Here;
            badge.clock = self
                .clocks
                .time_left(seat, now)
                .map(|left| left.as_millis() as u64);
        }
        if !self.setting.is_at_keyboard {
            frame.scene.replay_link = self.stage.finished_id(seat).map(str::to_owned);
        }
        frame.scene.decision = seat.and_then(|seat| self.claim_offer(seat, now));
        frame
    }

    /// Says who plays.
    pub fn introduction(&self) -> Notice {
        let names: Vec<&str> = self.players().iter().map(|player| &*player.name).collect();
        let text = format!("The match starts: {}.", names.join(" against "));
        Notice::new("match", text).with("players", names)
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
        if let Some(live) = self.stage.live_mut() {
            live.save_name = Some(name);
        }
    }

    /// Has the match written by `autosave`, where it has changed since the last time.
    pub fn autosave<T: Default, E>(
        &mut self,
        autosave: impl FnOnce(&Match) -> Result<T, E>,
    ) -> Result<T, E> {
        match self.stage.live_mut() {
            Some(live) if live.needs_autosave && !self.setting.is_anonymous => {
                autosave(&live.game).inspect(|_| live.needs_autosave = false)
            }
            _ => Ok(T::default()),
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

    /// Whether the store may know this window as the holder of its match.
    pub fn may_hold(&self) -> bool {
        self.is_loaded || self.stored_game().is_some()
    }

    /// What the store knows this window by.
    pub fn window(&self) -> &str {
        &self.setting.window
    }

    /// The game.
    pub fn cabinet(&self) -> Cabinet {
        self.cabinet
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.table.players
    }

    /// The seat of the first person, who is the only one against the computer.
    pub fn own_seat(&self) -> Seat {
        let mut seats = Seat::BOTH.into_iter().zip(self.players());
        seats
            .find(|(_, player)| !player.is_bot())
            .map_or(Seat::First, |(seat, _)| seat)
    }

    /// A seat's rating.
    pub fn rating(&self, seat: Seat) -> i64 {
        self.ratings[seat]
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.stage.live().is_some_and(LiveMatch::is_over)
    }

    /// Whether another window has taken the match over.
    pub fn is_taken(&self) -> bool {
        matches!(self.stage, Stage::Taken)
    }

    /// Whether one window plays the whole match, which allows undo, hints and saves.
    pub fn is_private(&self) -> bool {
        self.mode() == Mode::Private
    }

    /// Whether all its people are at one window, which another can take it from.
    pub fn is_at_one_window(&self) -> bool {
        self.is_private() || self.setting.is_at_keyboard
    }

    fn new(cabinet: Cabinet, table: Table, setting: Setting, stage: Stage) -> Self {
        Self {
            clocks: Clocks::new(setting.clock, setting.is_arranged),
            is_loaded: true,
            cabinet,
            table,
            setting,
            stage,
            ratings: [0; 2],
            news: News::default(),
            illustration: None,
        }
    }

    fn mode(&self) -> Mode {
        if self.setting.is_arranged {
            Mode::Tournament
        } else if self.table.is_between_people()
            && !self.setting.is_at_keyboard
            && !matches!(self.stage, Stage::Replaying(..))
        {
            Mode::Pair
        } else {
            Mode::Private
        }
    }

    /// A line without a `!`: a move, an answer, or a step through a replay.
    fn take_line(
        &mut self,
        seat: Seat,
        line: &str,
        now: Instant,
    ) -> Result<Option<FollowUp>, Refusal> {
        match &mut self.stage {
            Stage::Asking(question, terms) => {
                let answer = if line.is_empty() {
                    question.default
                } else {
                    Some(line)
                };
                let answer = answer.ok_or_else(|| Refusal::invalid(&question.prompt))?;
                let (mut terms, thanks) = (terms.clone(), question.thanks);
                terms.flags.push(format!("--{}={answer}", question.flag));
                self.begin(&self.table.clone(), terms, now)?;
                if let Some(thanks) = thanks {
                    self.announce(&Notice::new("start", thanks));
                }
            }
            Stage::Replaying(_, live) if line.eq_ignore_ascii_case(Replay::STOP) => {
                match live.take() {
                    Some(live) => self.stage = Stage::Playing(live),
                    None => return Ok(Some(FollowUp::Exit)),
                }
            }
            Stage::Replaying(replay, live) if line.eq_ignore_ascii_case(Replay::CONTINUE) => {
                let game = replay.branch(fresh_id(&mut self.setting.rng))?;
                let (branch, left) = (LiveMatch::branch(game, replay.match_id()), live.take());
                self.stage = Stage::Playing(branch.into());
                self.announce(&Notice::new(
                    "practice",
                    "You play on from here, as practice.",
                ));
                if let Some(mut left) =
                    left.filter(|left| left.needs_autosave && !self.setting.is_anonymous)
                {
                    left.game.make_practice("It has a branch");
                    return Ok(Some(FollowUp::Autosave(left.game.into())));
                }
            }
            Stage::Replaying(replay, _) => replay.go(line)?,
            Stage::Playing(_) | Stage::Taken => {
                self.change(seat, now, |game| game.play(seat, line))?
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
        let live = self.stage.playing()?;
        let done = live.change(act)?;
        let (news, has_outlived_its_result) =
            (live.game.take_news(), live.has_outlived_its_result());
        // A clock runs on through moves that the opponent can't see, such as placing ships.
        self.run_clocks(news.is_public().then_some(seat), now);
        self.news.append(news);
        if has_outlived_its_result {
            self.branch_off();
        }
        Ok(done)
    }

    /// What a player can do about an opponent who is away. A tournament's clocks see to that.
    fn claim_offer(&self, seat: Seat, now: Instant) -> Option<Decision> {
        let absent = seat.other();
        let wait = self
            .clocks
            .until_claim(absent, self.setting.claim_after, now)?;
        if self.mode() != Mode::Pair || self.is_over() {
            return None;
        }
        let label = match self.game()?.timeline.moves_of(absent) {
            0 => "Call the match off",
            _ => "Claim the win",
        };
        let text = format!("{} is away.", self.players()[absent.index()].name);
        let mut decision = Decision::new(text, &[("!claim", label)]);
        decision.wait = wait.as_micros().div_ceil(1000) as u64;
        Some(decision)
    }

    fn claim(&mut self, seat: Seat, now: Instant) -> Result<(), Refusal> {
        let offer = self
            .claim_offer(seat, now)
            .ok_or("There is nothing to claim.")?;
        if offer.wait > 0 {
            let seconds = offer.wait.div_ceil(1000);
            return Err(format!("{} They have {seconds} s to come back.", offer.text).into());
        }
        self.forfeit(Seat::BOTH.map(|other| other != seat), now);
        Ok(())
    }

    fn again(&mut self, now: Instant) -> Result<Option<FollowUp>, Refusal> {
        let (id, seed, mode) = (
            fresh_id(&mut self.setting.rng),
            self.setting.rng.seed(),
            self.mode(),
        );
        let live = self.stage.playing()?;
        match mode {
            Mode::Tournament => Err("The tournament starts your next match by itself.".into()),
            _ if !live.is_over() => Err("This match is still on. Finish it, or !resign.".into()),
            Mode::Pair => Ok(Some(FollowUp::Rematch(true))),
            Mode::Private => {
                let (carried, mut terms) = (live.game.carry(), live.game.next_terms(id));
                if self.is_loaded {
                    terms.seed = seed;
                }
                self.begin(&self.table.clone().carrying(carried), terms, now)?;
                let opening = self.take_news();
                self.announce(&Notice::new("again", "A new match starts."));
                self.news.append(opening);
                Ok(None)
            }
        }
    }

    /// Puts a new match on the stage, or the question that comes before it.
    fn begin(&mut self, table: &Table, mut terms: Terms, now: Instant) -> Result<(), Refusal> {
        let mut live = match self.cabinet.start(table, terms.clone()) {
            Ok(game) => LiveMatch::new(game),
            Err(refusal) => {
                let (Some(question), Mode::Private) = (refusal.question(), self.mode()) else {
                    return Err(refusal);
                };
                let default = question
                    .default
                    .map(|answer| format!("--{}={answer}", question.flag));
                match default {
                    Some(flag) if !self.setting.ask_everything && !terms.flags.contains(&flag) => {
                        terms.flags.push(flag);
                        return self.begin(table, terms, now);
                    }
                    _ => self.stage = Stage::Asking(question.clone().into(), terms),
                }
                return Ok(());
            }
        };
        let is_formal = !self.setting.is_at_keyboard || self.setting.is_arranged;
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
        self.run_clocks(None, now);
        Ok(())
    }

    fn run_clocks(&mut self, mover: Option<Seat>, now: Instant) {
        match self.stage.live() {
            Some(live) if !live.is_over() => self.clocks.run(&live.game, mover, now),
            _ => self.clocks.stop(),
        }
    }

    /// Tells everyone.
    pub fn announce(&mut self, notice: &Notice) {
        for seat in AUDIENCES {
            self.news.push(seat, notice.clone());
        }
    }
}

/// 128 bits, as text.
pub fn fresh_id(rng: &mut Rng) -> String {
    (0..8)
        .map(|_| format!("{:04x}", rng.below(1 << 16)))
        .collect()
}
