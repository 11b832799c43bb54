//! One sitting at a keyboard: a line goes in, and a frame comes out.

use std::mem;
use std::path::Path;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{End, FollowUp, Placement, Receipt, Referee, Window};
use arcade_game::engine::{Cabinet, Frame, Match, Notice, Replay, Terms};
use arcade_game::text::counted;
use arcade_game::{Player, Refusal, Rng};

use crate::accounts::keys::secret;
use crate::error::Error;
use crate::matches::{Autosave, NewMatch, Open, SaveAt, Shown, Write};
use crate::name::Name;
use crate::saves::names::{autosave_name_of, default_name, owner};
use crate::store::Store;

/// The terms of a new match, with a random id and seed.
pub fn fresh_terms(flags: Vec<String>) -> Terms {
    Terms::new(secret(), Rng::new(rand::random()).seed(), flags)
}

/// How a [`Session`] behaves.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Whether to ask a [`Question`](arcade_game::Question) even if it has a default answer.
    pub ask_everything: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ask_everything: true,
        }
    }
}

/// Play at one keyboard, against the computer or among friends, with its points and saves.
///
/// It answers the `!` commands, and stores each move and pays its points before it tells of them.
pub struct Session {
    store: Store,
    referee: Referee,
    /// What failed writes have left, oldest first.
    unwritten: Vec<Write>,
    /// The store's answer, until the points that go with it are paid.
    receipt: Receipt,
    is_owed: bool,
    /// Whether the match has changed since the session was last closed.
    has_changed: bool,
    dropped_moves: usize,
    /// They follow the referee's news in the next frame.
    notices: Vec<Notice>,
    /// For a tournament's match.
    part_of_result: Option<PartOfResult>,
}

/// Gives what a tournament stores with a match's end.
type PartOfResult = Box<dyn Fn(&End) -> Option<serde_json::Value> + Send>;

impl Session {
    /// Starts a match, or the question that has to be answered before it.
    pub fn start(
        store: &Store,
        settings: Settings,
        cabinet: Cabinet,
        players: Vec<Player>,
        terms: Terms,
    ) -> Result<Self, Refusal> {
        let new = NewMatch::new(cabinet.info().id, players, terms);
        Self::open(store, settings, &[cabinet], &Open::New(new))
    }

    /// Starts a player's attempt at today's challenge, or goes on with it.
    pub fn daily(
        store: &Store,
        settings: Settings,
        cabinet: Cabinet,
        player: &Name,
    ) -> Result<Self, Refusal> {
        let game = cabinet.info().id.to_owned();
        let player = player.clone();
        Self::open(store, settings, &[cabinet], &Open::Daily { game, player })
    }

    /// Continues the match that is saved at `path`. Any other window on it has to give way.
    pub fn load(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        path: &Path,
    ) -> Result<Self, Refusal> {
        Self::open(
            store,
            settings,
            cabinets,
            &Open::Save(SaveAt::Path(path.into())),
        )
    }

    /// Shows the match that is saved at `path` from its start.
    pub fn replay(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        path: &Path,
    ) -> Result<Self, Refusal> {
        let shown = Shown::Save(SaveAt::Path(path.into()));
        Self::open(store, settings, cabinets, &Open::Replay(shown))
    }

    /// Shows the finished match with this id from its start.
    pub fn replay_finished(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        id: &str,
    ) -> Result<Self, Refusal> {
        let shown = Shown::Finished {
            id: id.to_owned(),
            viewer: None,
        };
        Self::open(store, settings, cabinets, &Open::Replay(shown))
    }

    /// Opens a match or a replay, in any of the ways above.
    #[doc(hidden)]
    pub fn open(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        what: &Open,
    ) -> Result<Self, Refusal> {
        let mut warning = store.check()?;
        if warning.is_none() && !matches!(what, Open::Replay(_)) {
            warning = store.points().recover().err();
        }
        let window = window(Placement::Keyboard, settings);
        let referee = store
            .matches()
            .open(cabinets, what, window, Instant::now())?;
        let notices = warning.into_iter().map(Notice::warning).collect();
        Ok(Self::around(referee, store, notices, None))
    }

    /// Starts a match that a tournament has asked for, or goes on with the one that has this id.
    #[doc(hidden)]
    pub fn arranged(
        store: &Store,
        cabinet: Cabinet,
        new: NewMatch,
        round: String,
        part: PartOfResult,
    ) -> Result<Self, Refusal> {
        let window = window(Placement::KeyboardTournament, Settings::default());
        let what = match store
            .matches()
            .take_over(&new.game, &new.terms.id, &window.id)?
        {
            true => Open::Stored(new.terms.id),
            false => Open::New(new),
        };
        let mut referee = store
            .matches()
            .open(&[cabinet], &what, window, Instant::now())?;
        referee.set_occasion(round);
        Ok(Self::around(referee, store, Vec::new(), Some(part)))
    }

    /// Drops a match whose tournament has been cancelled.
    #[doc(hidden)]
    pub fn abandon(mut self) {
        self.part_of_result = None;
    }

    /// The match's result, once it has one.
    #[doc(hidden)]
    pub fn end(&self) -> Option<End> {
        self.referee.end()
    }

    /// Turns a replay's review on, before its first frame.
    pub fn review(&mut self) -> Result<(), Refusal> {
        self.play(Replay::REVIEW)
    }

    /// Plays a line, and gives the answer.
    pub fn send(&mut self, line: &str) -> Frame {
        let refusal = self.play(line).err();
        self.frame().answering(refusal)
    }

    /// The present state, with whatever the player hasn't been told yet.
    pub fn frame(&mut self) -> Frame {
        let seat = Some(self.referee.seat_at_hand());
        let mut frame = self.referee.frame(seat, Instant::now());
        frame
            .update
            .events
            .extend(self.referee.take_news().take(seat));
        frame.update.events.extend(self.take_notices());
        frame
    }

    /// Runs a match in real time by the clock, and gives a frame where the time has changed it. Call
    /// it before the first line, and again at each [`next_beat`](Self::next_beat).
    ///
    /// Without that, time passes only by `!tick`, and such a match is practice.
    pub fn keep_time(&mut self) -> Option<Frame> {
        self.referee.keep_time();
        self.next_beat().filter(|&due| due <= Instant::now())?;
        self.referee.beat(Instant::now());
        self.store_change();
        Some(self.frame())
    }

    /// When [`keep_time`](Self::keep_time) next has something to do, unless a line comes first.
    pub fn next_beat(&self) -> Option<Instant> {
        self.referee.next_beat(Instant::now())
    }

    /// The first person in a match that pays points.
    pub fn player(&self) -> Option<Name> {
        let is_rated = self.referee.cabinet().info().rated;
        owner(self.referee.players()).ok().filter(|_| is_rated)
    }

    /// The name that [`close`](Self::close) would autosave the match under.
    pub fn autosave_name(&self) -> Option<String> {
        let game = self
            .referee
            .game()
            .filter(|game| !game.is_over() && !game.is_endless())?;
        autosave_name_of(game).ok()
    }

    /// Tries again any write that failed, and writes the autosave. Gives what there is to say.
    ///
    /// Play may still go on afterwards.
    pub fn close(&mut self) -> Vec<Notice> {
        self.referee.pause(Instant::now());
        self.store_change();
        if !self.unwritten.is_empty() || self.is_owed {
            self.store_unwritten();
        }
        if mem::take(&mut self.has_changed) {
            match self.unwritten.is_empty() {
                true => self.autosave(),
                false => self.rescue(),
            }
        }
        self.take_notices()
    }

    /// After [`close`](Self::close), fails if moves were played that are stored nowhere.
    pub fn check_nothing_dropped(&self) -> Result<(), Refusal> {
        match self.dropped_moves {
            0 => Ok(()),
            moves => Err(format!("{} could not be stored.", counted(moves, "move")).into()),
        }
    }

    fn around(
        referee: Referee,
        store: &Store,
        notices: Vec<Notice>,
        part_of_result: Option<PartOfResult>,
    ) -> Self {
        let mut session = Self {
            store: store.clone(),
            referee,
            unwritten: Vec::new(),
            receipt: Receipt::default(),
            is_owed: false,
            has_changed: false,
            dropped_moves: 0,
            notices,
            part_of_result,
        };
        session.read_points();
        session.enrol();
        // Chance alone can end a match before its first move.
        session.store_change();
        session
    }

    /// Adds the people of a rated game to `rating.txt`, where they are new.
    fn enrol(&mut self) {
        if !self.referee.cabinet().info().rated || self.referee.is_only_a_replay() {
            return;
        }
        let people = self
            .referee
            .players()
            .iter()
            .filter(|player| !player.is_bot());
        let names: Vec<Name> = people.flat_map(|person| person.name.parse()).collect();
        if let Err(error) = self.store.points().enrol(&names) {
            self.warn(error, "The points are not saved yet.");
        }
    }

    fn play(&mut self, line: &str) -> Result<(), Refusal> {
        let seat = self.referee.seat_at_hand();
        let matches = self.store.matches();
        match matches.obey(&mut self.referee, Some(seat), line.parse()?, Instant::now())? {
            Some(FollowUp::Rating) => {
                self.read_points();
                self.notices.push(Notice::rating(self.referee.points(seat)));
            }
            Some(FollowUp::Exit) => {
                self.notices = self.close();
                self.notices.push(Notice::bye());
            }
            _ => {}
        }
        if self.store_change() && self.referee.is_taken() {
            return Err(Referee::TAKEN.into());
        }
        Ok(())
    }

    /// Returns whether there was a change.
    fn store_change(&mut self) -> bool {
        let Some(change) = self.referee.take_change() else {
            return false;
        };
        let end = self.part_of_result.as_ref().zip(change.end.as_ref());
        let part = end.and_then(|(part_of, end)| part_of(end));
        self.has_changed = true;
        self.unwritten.push(Write::Match(change, part));
        self.store_unwritten();
        true
    }

    fn store_unwritten(&mut self) {
        let committed = match self.store.matches().commit(&self.unwritten) {
            Ok(committed) => committed,
            Err(error) => {
                return self.warn(error, "The last moves and their points are not saved yet.");
            }
        };
        self.unwritten.clear();
        self.dropped_moves = 0;
        self.update_files(&committed.files);
        for stored in committed.stored {
            self.is_owed |= stored.owes;
            let mut remarks = mem::replace(&mut self.receipt, stored.receipt).remarks;
            remarks.append(&mut self.receipt.remarks);
            self.receipt.remarks = remarks;
        }
        if self.is_owed && !self.receipt.is_taken {
            match self.store.points().pay() {
                Ok(ratings) => ratings.hand_to(&mut self.referee),
                Err(error) => return self.warn(error, "The points are not saved yet."),
            }
            self.is_owed = false;
        }
        self.referee.stored(mem::take(&mut self.receipt));
    }

    fn autosave(&mut self) {
        let Some(notice) = self.store.matches().autosaved(&self.referee) else {
            return;
        };
        let id = self.referee.game().map(|game| game.id().to_owned());
        self.update_files(&Vec::from_iter(id.map(Autosave::Write)));
        self.notices.push(notice);
    }

    /// Where the database won't take the last moves, an ordinary save keeps them.
    fn rescue(&mut self) {
        let moves = self
            .unwritten
            .iter()
            .filter(|write| write.is_a_move())
            .count();
        // A save would take a tournament's match out of its tournament.
        let game = self
            .referee
            .game()
            .filter(|_| self.part_of_result.is_none());
        let Some(record) = game.filter(|_| moves > 0).map(Match::record) else {
            self.dropped_moves = moves;
            return;
        };
        let name = format!("{}-rescued", default_name(record.game(), record.id()));
        match self.store.saves().save(&name, &record) {
            Ok(saved) => {
                let text = format!(
                    "The database lacks this match, so it is saved as {}.",
                    saved.name
                );
                self.notices
                    .push(Notice::warning(text).with("name", saved.name));
            }
            Err(error) => {
                self.dropped_moves = moves;
                self.warn(error, "The match is not saved.");
            }
        }
    }

    fn update_files(&mut self, files: &[Autosave]) {
        if let Err(error) = self.store.saves().update(files) {
            self.warn(error, "The match is kept, but has no file.");
        }
    }

    fn read_points(&mut self) {
        match self.store.points().read() {
            Ok(ratings) => ratings.hand_to(&mut self.referee),
            Err(error) => self.notices.push(Notice::warning(Refusal::from(error))),
        }
    }

    fn warn(&mut self, error: Error, consequence: &str) {
        let warning = format!("{} {consequence}", Refusal::from(error));
        self.notices.push(Notice::warning(warning));
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        let remarks = self.store.take_remarks().into_iter().map(Notice::warning);
        remarks.chain(self.notices.drain(..)).collect()
    }
}

impl Drop for Session {
    /// Lets go of the match. A kill does without this. A tournament comes back to its match.
    fn drop(&mut self) {
        if self.part_of_result.is_none() {
            self.unwritten.extend(Write::leave(&self.referee));
        }
        if !self.unwritten.is_empty()
            && let Ok(committed) = self.store.matches().commit(&self.unwritten)
        {
            self.store.saves().update(&committed.files).ok();
        }
    }
}

fn window(placement: Placement, settings: Settings) -> Window {
    Window {
        id: secret(),
        rng: Rng::keyed(rand::random()),
        placement,
        claim_after: Duration::ZERO,
        asks_everything: settings.ask_everything,
    }
}
