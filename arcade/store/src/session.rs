//! One sitting at a keyboard: a line goes in, and a frame comes out.

use std::path::Path;
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{End, FollowUp, Referee, Setting};
use arcade_game::engine::{Cabinet, Frame, Match, Notice, Replay, Terms};
use arcade_game::{Player, Refusal, Rng, Table, Venue};

use crate::fault::Fault;
use crate::hosting::{self, Storage, Write, rate};
use crate::keyboard::Keyboard;
use crate::keys::secret;
use crate::name::Name;
use crate::save_names::{autosave_name_of, owner};
use crate::store::Store;

/// The terms of a new match, with a random id and seed.
pub fn fresh_terms(flags: Vec<String>) -> Terms {
    Terms::new(secret(), Rng::new(rand::random()).seed(), flags)
}

/// How a [`Session`] behaves where it is refereed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Only a local session may read the files that its flags name.
    pub venue: Venue,
    /// Whether to write the autosave's file after every move, and not just when the session closes.
    /// The database has every move either way.
    pub autosave_every_move: bool,
    /// Whether to ask a [`Question`](arcade_game::Question) even if it has a default answer.
    pub ask_everything: bool,
    /// How many named saves a player may keep.
    pub most_saves: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            venue: Venue::Local,
            autosave_every_move: false,
            ask_everything: true,
            most_saves: None,
        }
    }
}

impl Settings {
    fn for_host(self) -> Setting {
        Setting {
            window: secret(),
            rng: Rng::keyed(rand::random()),
            is_at_keyboard: true,
            is_arranged: false,
            clock: None,
            claim_after: Duration::ZERO,
            ask_everything: self.ask_everything,
            is_anonymous: false,
        }
    }
}

/// Play at one keyboard, against the computer or a friend, with its ratings and saves.
///
/// It answers the `!` commands, and stores each move and pays its points before it tells of them.
pub struct Session {
    storage: Storage,
    settings: Settings,
    referee: Referee,
    keyboard: Keyboard,
    /// What failed writes have left, oldest first.
    unwritten: Vec<Write>,
    is_owed: bool,
    /// What the store has said, until its points are paid.
    remarks: Vec<Notice>,
    /// They follow the referee's news in the next frame.
    notices: Vec<Notice>,
    autosaved_as: Option<String>,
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
        let (warning, table) = (prepare(store)?, hosting::table(players, settings.venue));
        let mut referee =
            Referee::start(cabinet, table, terms, settings.for_host(), Instant::now())?;
        Storage::new(store.clone()).tell_score(&mut referee);
        Ok(Self::around(referee, store, settings, warning).enrolled())
    }

    /// Starts a player's attempt at today's challenge, or goes on with it.
    pub fn daily(
        store: &Store,
        settings: Settings,
        cabinet: Cabinet,
        player: &Name,
    ) -> Result<Self, Refusal> {
        let (warning, storage) = (prepare(store)?, Storage::new(store.clone()));
        let referee = storage.daily(
            cabinet,
            player,
            settings.venue,
            settings.for_host(),
            Instant::now(),
        )?;
        Ok(Self::around(referee, store, settings, warning).enrolled())
    }

    /// Continues the match that is saved at `path`. Any other window on it has to give way.
    pub fn load(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        path: &Path,
    ) -> Result<Self, Refusal> {
        let warning = prepare(store)?;
        let (storage, now) = (Storage::new(store.clone()), Instant::now());
        let (referee, fault) =
            storage.load(cabinets, path, settings.venue, settings.for_host(), now)?;
        Ok(Self::around(referee, store, settings, warning.or(fault.map(Into::into))).enrolled())
    }

    /// Starts a match that a tournament has asked for, or goes on with the one that has this id.
    #[doc(hidden)]
    pub fn arranged(
        store: &Store,
        cabinet: Cabinet,
        table: Table,
        terms: Terms,
        part: PartOfResult,
    ) -> Result<Self, Refusal> {
        let (settings, window) = (Settings::default(), secret());
        let setting = || Setting {
            window: window.clone(),
            is_arranged: true,
            ..settings.for_host()
        };
        let referee = match Storage::new(store.clone()).take_over(cabinet, &terms.id, setting())? {
            Some(referee) => referee,
            None => Referee::start(cabinet, table, terms, setting(), Instant::now())?,
        };
        let mut session = Self::around(referee, store, settings, None);
        session.part_of_result = Some(part);
        Ok(session.enrolled())
    }

    /// Drops a match whose tournament has been cancelled.
    #[doc(hidden)]
    pub fn abandon(mut self) {
        self.part_of_result = None;
    }

    /// The match, unless another window has taken it over.
    #[doc(hidden)]
    pub fn game(&self) -> Option<&Match> {
        self.referee.game()
    }

    /// Shows the match that is saved at `path` from its start.
    pub fn replay(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        path: &Path,
    ) -> Result<Self, Refusal> {
        let (warning, storage) = (store.check()?, Storage::new(store.clone()));
        let referee = storage.replay(cabinets, path, settings.venue, settings.for_host())?;
        Ok(Self::around(referee, store, settings, warning))
    }

    /// Shows the finished match with this id from its start.
    pub fn replay_finished(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        id: &str,
    ) -> Result<Self, Refusal> {
        let (warning, storage) = (store.check()?, Storage::new(store.clone()));
        let referee =
            storage.replay_finished(cabinets, id, None, settings.venue, settings.for_host())?;
        Ok(Self::around(referee, store, settings, warning))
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
        let mut frame = self.keyboard.frame(&mut self.referee);
        frame.update.events.extend(self.take_notices());
        frame
    }

    /// The first person in a match that pays points.
    pub fn player(&self) -> Option<Name> {
        if !self.referee.cabinet().info().rated {
            return None;
        }
        owner(self.referee.players()).ok()
    }

    /// The name that [`close`](Self::close) would autosave the match under.
    pub fn autosave_name(&self) -> Option<String> {
        let game = self
            .referee
            .game()
            .filter(|game| !game.is_over() && !game.is_endless())?;
        autosave_name_of(game).ok()
    }

    /// Autosaves, and tries again any write that failed. Gives what there is to say.
    ///
    /// Play may still go on afterwards.
    pub fn close(&mut self) -> Vec<Notice> {
        if !self.unwritten.is_empty() || self.is_owed {
            self.store();
        }
        self.autosave();
        self.notices
            .extend(self.autosaved_as.take().map(hosting::autosaved));
        self.take_notices()
    }

    fn around(
        referee: Referee,
        store: &Store,
        settings: Settings,
        warning: Option<Refusal>,
    ) -> Self {
        let mut session = Self {
            storage: Storage::new(store.clone()),
            settings,
            referee,
            keyboard: Keyboard::default(),
            unwritten: Vec::new(),
            is_owed: false,
            remarks: Vec::new(),
            notices: warning.into_iter().map(Notice::warning).collect(),
            autosaved_as: None,
            part_of_result: None,
        };
        session.read_ratings();
        session
    }

    fn enrolled(mut self) -> Self {
        if let Err(fault) = self.storage.enrol(&self.referee) {
            self.warn(fault, "The rating is not saved yet.");
        }
        // Chance alone can end a match before its first move.
        self.store_change();
        self
    }

    fn play(&mut self, line: &str) -> Result<(), Refusal> {
        let (seat, most) = (
            Some(self.keyboard.seat(&self.referee)),
            self.settings.most_saves,
        );
        match self
            .storage
            .obey(&mut self.referee, seat, line.parse()?, most, Instant::now())?
        {
            Some(FollowUp::Rating) => {
                self.read_ratings();
                self.notices.push(Notice::rating(
                    self.referee.rating(self.keyboard.seat(&self.referee)),
                ));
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
        self.autosaved_as = None;
        let part = self
            .part_of_result
            .as_ref()
            .zip(change.end.as_ref())
            .and_then(|(part, end)| part(end));
        self.unwritten.push(Write::Match(change, part));
        self.store();
        if self.settings.autosave_every_move {
            self.autosave();
        }
        true
    }

    fn store(&mut self) {
        let stored = match self.storage.commit(&self.unwritten) {
            Ok(stored) => stored,
            Err(fault) => {
                return self.warn(fault, "The last moves and their points are not saved yet.");
            }
        };
        self.unwritten.clear();
        self.is_owed |= stored.iter().any(|write| write.owes);
        let last = stored.last().cloned().unwrap_or_default();
        self.remarks
            .extend(stored.into_iter().flat_map(|write| write.remarks));
        if last.is_taken {
            self.referee.give_way();
        }
        if self.is_owed {
            match self.storage.pay() {
                Ok(ratings) => rate(&mut self.referee, &ratings),
                Err(fault) => return self.warn(fault, "The rating is not saved yet."),
            }
        }
        self.is_owed = false;
        self.referee
            .stored(last.is_practice, &std::mem::take(&mut self.remarks));
    }

    fn autosave(&mut self) {
        // A save would take the match out of its tournament.
        if self.part_of_result.is_some() {
            return;
        }
        match self.storage.autosave(&mut self.referee) {
            Ok(name) => self.autosaved_as = name.or(self.autosaved_as.take()),
            Err(fault) => self.warn(fault, "There is no autosave."),
        }
    }

    fn read_ratings(&mut self) {
        match self.storage.ratings() {
            Ok(ratings) => rate(&mut self.referee, &ratings),
            Err(fault) => self.notices.push(Notice::warning(Refusal::from(fault))),
        }
    }

    fn warn(&mut self, fault: Fault, consequence: &str) {
        let warning = format!("{} {consequence}", Refusal::from(fault));
        self.notices.push(Notice::warning(warning));
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        let remarks = self
            .storage
            .store()
            .take_remarks()
            .into_iter()
            .map(Notice::warning);
        remarks.chain(self.notices.drain(..)).collect()
    }
}

impl Drop for Session {
    /// Lets go of the match, so that it can be dropped in its turn. A kill does without this.
    fn drop(&mut self) {
        if self.part_of_result.is_none() {
            self.unwritten.extend(hosting::leave(&self.referee));
        }
        if !self.unwritten.is_empty() {
            self.storage.commit(&self.unwritten).ok();
        }
    }
}

/// Gives a warning where the folder can't be used in full.
fn prepare(store: &Store) -> Result<Option<Refusal>, Refusal> {
    Ok(store.check()?.or_else(|| store.recover().err()))
}
