//! One sitting at a game: a line goes in, and a frame comes out.

mod account;
mod commands;
mod frames;

use std::path::Path;

use arcade_game::engine::{Cabinet, Frame, Match, Notice, Replay, Terms};
use arcade_game::text::printable;
use arcade_game::{Player, Question, Refusal, Seat, Table, Venue};

use crate::{Name, Store, read_text, secret};
use account::Account;

const ENDED_BEFORE: &str = "It has been played to its end before";

/// The terms of a new match, with a random id and seed.
pub fn fresh_terms(flags: Vec<String>) -> Terms {
    Terms::new(
        secret(),
        arcade_game::Rng::new(rand::random()).seed(),
        flags,
    )
}

/// How a [`Session`] behaves where it is hosted.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Only a local session may read the files that its flags name.
    pub venue: Venue,
    /// Whether to autosave after every move, and not just when the session closes.
    pub autosave_every_move: bool,
    /// Whether to ask a [`Question`] even if it has a default answer.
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

/// Play at one keyboard, against the computer or a friend, with its ratings and saves.
///
/// It answers the `!` commands, pays points before it tells of them, and autosaves.
pub struct Session {
    store: Store,
    settings: Settings,
    cabinet: Cabinet,
    table: Table,
    account: Account,
    stage: Stage,
    /// Shown in place of the stage while it is there.
    replay: Option<Replay>,
    /// The arcade's own notices for the next frame. They follow the game's.
    notices: Vec<Notice>,
    /// The seat of the last frame.
    seat: Option<Seat>,
    save_name: Option<String>,
    /// Whether the match has changed since it was loaded or autosaved.
    changed: bool,
    autosaved_as: Option<String>,
}

enum Stage {
    Asking(Box<Question>, Terms),
    Playing(Box<Match>),
    /// The session only shows a replay.
    Empty,
}

impl Session {
    /// Starts a match, or the question that has to be answered before it.
    pub fn start(
        store: &Store,
        settings: Settings,
        cabinet: Cabinet,
        players: Vec<Player>,
        mut terms: Terms,
    ) -> Result<Self, Refusal> {
        let mut session = Self::new(store, settings, cabinet, players);
        terms.shared = session.table.is_between_people();
        let stage = session.stage_for(&session.table, terms)?;
        session.sign_in();
        session.enter(stage, false);
        Ok(session)
    }

    /// Continues the match that is saved at `path`.
    pub fn load(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        path: &Path,
    ) -> Result<Self, Refusal> {
        let loaded = Store::read_save(path, cabinets).and_then(|(it, record)| it.load(record));
        let mut game = loaded.map_err(|refusal| unloadable(path, &refusal))?;
        let mut session = Self::new(store, settings, game.cabinet(), game.players().to_vec());
        if !game.is_over() && store.has_result(game.id()) == Ok(true) {
            game.make_practice(ENDED_BEFORE);
        }
        if !game.is_over() && !game.is_practice() && has_practice_save(store, game.id()) {
            game.make_practice("It had a hint or an undo after this save");
        }
        session.sign_in();
        session.enter(Stage::Playing(Box::new(game)), true);
        let name = path
            .file_stem()
            .and_then(|name| store.save_named(name.to_str()?));
        let own = name.filter(|save| save.path == path && !save.is_autosave());
        session.save_name = own.map(|save| save.name);
        Ok(session)
    }

    /// Shows the match that is saved at `path` from its start.
    pub fn replay(
        store: &Store,
        settings: Settings,
        cabinets: &[Cabinet],
        path: &Path,
    ) -> Result<Self, Refusal> {
        let failed = |refusal| unloadable(path, &refusal);
        let (cabinet, record) = Store::read_save(path, cabinets).map_err(failed)?;
        let mut session = Self::new(store, settings, cabinet, record.players().to_vec());
        session.replay = Some(Replay::new(cabinet, record).map_err(failed)?);
        (session.account, session.notices) = Account::open(store, &session.table.players, false);
        Ok(session)
    }

    /// Plays a line, and gives the answer.
    pub fn send(&mut self, line: &str) -> Frame {
        match line.parse().and_then(|command| self.obey(command)) {
            Ok(illustration) => {
                let mut frame = self.frame().answering(None);
                frame.scene.screen = illustration.unwrap_or(frame.scene.screen);
                frame
            }
            Err(refusal) => self.frame().answering(Some(refusal)),
        }
    }

    /// The first person in a match that pays points.
    pub fn player(&self) -> Option<Name> {
        let person = self.table.players.iter().find(|player| !player.is_bot());
        person
            .filter(|_| self.cabinet.info().rated)?
            .name
            .parse()
            .ok()
    }

    /// The name that [`close`](Self::close) would autosave the match under.
    pub fn autosave_name(&self) -> Option<String> {
        let Stage::Playing(game) = &self.stage else {
            return None;
        };
        let is_open = !game.is_over() && !game.is_endless();
        crate::saves::autosave_name(game)
            .ok()
            .filter(|_| is_open)
            .map(|(_, name)| name)
    }

    /// Autosaves, and tries again any write that failed. Gives what there is to say.
    ///
    /// Play may still go on afterwards.
    pub fn close(&mut self) -> Vec<Notice> {
        self.autosave();
        if let Err(warning) = self.account.pay(&self.store) {
            self.notices.push(warning);
        }
        if let Some(name) = self.autosaved_as.take() {
            let text = format!("Autosaved as {name}.");
            self.notices
                .push(Notice::new("autosaved", text).with("name", name));
        }
        std::mem::take(&mut self.notices)
    }

    fn new(store: &Store, settings: Settings, cabinet: Cabinet, players: Vec<Player>) -> Self {
        let table = Table::new(players, settings.venue);
        let is_local = settings.venue == Venue::Local;
        Self {
            store: store.clone(),
            settings,
            cabinet,
            table: if is_local {
                table.reading_with(read_text)
            } else {
                table
            },
            account: Account::default(),
            stage: Stage::Empty,
            replay: None,
            notices: Vec::new(),
            seat: None,
            save_name: None,
            changed: false,
            autosaved_as: None,
        }
    }

    fn sign_in(&mut self) {
        let rated = self.cabinet.info().rated;
        (self.account, self.notices) = Account::open(&self.store, &self.table.players, rated);
    }

    fn stage_for(&self, table: &Table, mut terms: Terms) -> Result<Stage, Refusal> {
        let refusal = match self.cabinet.start(table, terms.clone()) {
            Ok(game) => return Ok(Stage::Playing(Box::new(game))),
            Err(refusal) => refusal,
        };
        let Some(question) = refusal.question() else {
            return Err(refusal);
        };
        match question
            .default
            .map(|answer| format!("--{}={answer}", question.flag))
        {
            Some(flag) if !self.settings.ask_everything && !terms.flags.contains(&flag) => {
                terms.flags.push(flag);
                self.stage_for(table, terms)
            }
            _ => Ok(Stage::Asking(Box::new(question.clone()), terms)),
        }
    }

    fn enter(&mut self, stage: Stage, loaded: bool) {
        self.stage = stage;
        self.seat = None;
        self.save_name = None;
        self.autosaved_as = None;
        self.changed = false;
        if let Stage::Playing(game) = &mut self.stage {
            self.account.follow(game, loaded);
            // Chance alone can end a match before its first move.
            self.notices.extend(self.account.settle(&self.store, game));
        }
    }

    /// The bookkeeping after any change to the match.
    fn record_change(&mut self) {
        let Stage::Playing(game) = &mut self.stage else {
            return;
        };
        self.notices.extend(self.account.settle(&self.store, game));
        self.changed = true;
        if game.is_over() {
            self.autosaved_as = None;
            // Until the result is written, the autosave is the way to earn it again.
            if self.account.is_paid_up() {
                self.store.drop_autosave(game);
            }
        } else if self.settings.autosave_every_move {
            self.autosave();
        }
    }

    fn autosave(&mut self) {
        let Stage::Playing(game) = &self.stage else {
            return;
        };
        if !self.changed || game.is_over() || game.is_endless() {
            return;
        }
        match self.store.autosave(game) {
            Ok(name) => {
                self.autosaved_as = Some(name);
                self.changed = false;
            }
            Err(refusal) => self
                .notices
                .push(Notice::warning(format!("No autosave. {refusal}"))),
        }
    }
}

/// It reads every save.
fn has_practice_save(store: &Store, id: &str) -> bool {
    let mut summaries = store.saves().into_iter().flat_map(|save| save.summary);
    summaries.any(|save| save.id == id && save.practice)
}

fn unloadable(path: &Path, cause: &Refusal) -> Refusal {
    let file = path.file_name().unwrap_or(path.as_os_str()).display();
    printable(&format!("Can't open the save {file}. {cause}")).into()
}
