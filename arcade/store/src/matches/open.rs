//! Every way in which a window comes by its match.

use std::path::{Path, PathBuf};
use std::time::Instant;

use arcade_game::engine::referee::{Parts, Past, Referee, Window, fresh_id, read_save};
use arcade_game::engine::{Cabinet, Match, Notice, Record, Replay, Terms};
use arcade_game::{Carried, Player, Refusal, Seat, Table};
use rusqlite::Connection;

use super::records;
use crate::accounts::company::Company;
use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::files::encoding::read_text;
use crate::history::dailies::Challenge;
use crate::history::{History, finished, rivals};
use crate::name::Name;
use crate::saves::Saves;
use crate::saves::info::{read_save_file, unloadable};
use crate::upgrade::release_1;

/// What a window is to show.
#[derive(Clone)]
pub enum Open {
    /// A match that hasn't begun.
    New(NewMatch),
    /// An unfinished match from its last move, or any other save from where it was saved.
    Save(SaveAt),
    /// The match with this id, which the window holds already, as a room does after a restart.
    Stored(String),
    /// A player's first attempt at today's challenge. After that it is the same match as practice.
    Daily {
        /// The game's id.
        game: String,
        /// The player.
        player: Name,
    },
    /// A match from its start.
    Replay(Shown),
}

/// What a match starts from.
#[derive(Clone)]
pub struct NewMatch {
    /// The game's id.
    pub game: String,
    /// The players, by seat.
    pub players: Vec<Player>,
    /// What each brings from their last match.
    pub carried: Vec<Option<Carried>>,
    /// Its id, its seed and its flags.
    pub terms: Terms,
    /// Whether to give up at once where the start would take a search.
    pub is_hurried: bool,
}

/// Where a save is.
#[derive(Clone)]
pub enum SaveAt {
    /// Any file, for someone at a keyboard.
    Path(PathBuf),
    /// One of a player's own saves, by its name. That is all that a server's visitor may open.
    Own(Company, String),
}

/// What a replay shows.
#[derive(Clone)]
pub enum Shown {
    /// A save, or an unfinished match.
    Save(SaveAt),
    /// A finished match.
    Finished {
        /// Its whole id.
        id: String,
        /// Who is looking, on a server.
        viewer: Option<Name>,
    },
}

impl NewMatch {
    /// One into which nobody brings anything.
    pub fn new(game: &str, players: Vec<Player>, terms: Terms) -> Self {
        Self {
            game: game.to_owned(),
            players,
            carried: Vec::new(),
            terms,
            is_hurried: false,
        }
    }
}

impl Open {
    /// Whether the window has this match already.
    pub fn is_stored(&self) -> bool {
        matches!(self, Self::Stored(_))
    }
}

pub struct Opener<'a> {
    pub db: &'a Database,
    pub saves: Saves<'a>,
    pub history: History<'a>,
    pub cabinets: &'a [Cabinet],
    pub window: Window,
    pub now: Instant,
}

impl Opener<'_> {
    pub fn open(self, what: &Open) -> Result<Referee, Error> {
        match what {
            Open::New(new) => self.start(new),
            Open::Save(at) => self.load(at),
            Open::Stored(id) => self.wake(id),
            Open::Daily { game, player } => self.daily(game, player),
            Open::Replay(Shown::Save(at)) => self.replay_save(at),
            Open::Replay(Shown::Finished { id, viewer }) => {
                self.replay_finished(id, viewer.as_ref())
            }
        }
    }

    fn start(self, new: &NewMatch) -> Result<Referee, Error> {
        let cabinet = Cabinet::find(self.cabinets, &new.game)?;
        let table = self.table(&new.players).carrying(new.carried.clone());
        let table = table.hurried(new.is_hurried);
        let mut referee = Referee::start(cabinet, table, new.terms.clone(), self.window, self.now)?;
        // Two people who have met before are told how they stand. A match can do without that.
        if new.players.iter().filter(|player| !player.is_bot()).count() > 1
            && let Ok(Some(score)) = self
                .db
                .read(|db| rivals::score(db, &new.game, &new.players))
        {
            referee.announce(&score.notice().1);
        }
        Ok(referee)
    }

    fn load(self, at: &SaveAt) -> Result<Referee, Error> {
        let path = self.path(at)?;
        match self.saves.row_behind(&path) {
            Ok(Some(row)) => {
                let take = |db: &_| self.take_over(db, &row.id, &row.game);
                let (parts, past) = self.db.write(Outlast::Kill, take)?;
                let resumed = self.resume(parts.ok_or("That match has been deleted.")?, past);
                Ok(resumed.map_err(|cause| unloadable(&path, &cause))?)
            }
            Err(error) if !path.exists() => Err(error),
            _ => self.load_file(&path),
        }
    }

    /// At a keyboard a file opens even where the database doesn't.
    fn load_file(self, path: &Path) -> Result<Referee, Error> {
        let game = self.read_match(path)?;
        let past = match self.past_of_file(&game, path) {
            Err(Error::Disk(_) | Error::Moved(_)) if self.window.placement.is_at_keyboard() => {
                Past::default()
            }
            past => past?,
        };
        let table = self.table(game.players());
        let mut referee = Referee::load(game, table, past, self.window);
        if let Some(name) = self.saves.name_at(path) {
            referee.set_save_name(name);
        }
        Ok(referee)
    }

    fn past_of_file(&self, game: &Match, path: &Path) -> Result<Past, Error> {
        if game.is_over() {
            return Ok(Past::default());
        }
        let ((stored, mut past), old_saves) = self.db.write(Outlast::Kill, |db| {
            let taken = self.take_over(db, game.id(), game.cabinet().info().id)?;
            Ok((taken, release_1::saves_of(db, game.id())?))
        })?;
        let stored = stored.and_then(|parts| Record::try_from(parts).ok());
        past.has_later_play = stored.is_some_and(|stored| !game.record().goes_on_from(&stored));
        let others = old_saves
            .iter()
            .map(|name| self.saves.path(name))
            .filter(|old| old != path);
        for old in others.flat_map(|old| self.read_match(&old)) {
            if old.id() == game.id() {
                for seat in old.seats() {
                    past.paid[seat] = past.paid[seat].max(old.points(seat));
                }
            }
        }
        Ok(past)
    }

    fn wake(self, id: &str) -> Result<Referee, Error> {
        let stored = self.db.read(|db| {
            let past = records::past(db, id)?;
            let is_own = past.is_finished || !records::is_taken(db, id, &self.window.id)?;
            Ok(records::read(db, id)?
                .filter(|_| is_own)
                .map(|parts| (parts, past)))
        })?;
        let (parts, past) = stored.ok_or(Referee::TAKEN)?;
        Ok(self.resume(parts, past)?)
    }

    fn daily(mut self, game: &str, player: &Name) -> Result<Referee, Error> {
        let cabinet = Cabinet::find(self.cabinets, game)?;
        let info = cabinet.info();
        let no_daily = || format!("{} has no daily challenge.", info.title);
        let flags = info.daily.ok_or_else(no_daily)?;
        let fresh = fresh_id(&mut self.window.rng);
        let challenge = Challenge::today(info.id, !self.window.placement.is_at_keyboard());
        let (seed, attempt, stored) = self.db.write(Outlast::Kill, |db| {
            let attempt = challenge.claim(db, player, info.title, &fresh)?;
            let stored = attempt
                .as_ref()
                .map(|id| self.take_over(db, id, info.id))
                .transpose()?;
            Ok((challenge.seed(db)?, attempt, stored))
        })?;
        let counts = attempt.is_some();
        let mut referee = if let Some((Some(parts), past)) = stored {
            self.resume(parts, past)?
        } else {
            let flags = flags.split_whitespace().map(str::to_owned).collect();
            let mut terms = Terms::new(attempt.unwrap_or(fresh), seed, flags);
            terms.practice = !counts;
            let players = cabinet.fill(vec![Player::person(player.as_str())], info.seats, None)?;
            Referee::start(cabinet, self.table(&players), terms, self.window, self.now)?
        };
        referee.mark_as_daily(counts);
        Ok(referee)
    }

    fn replay_save(self, at: &SaveAt) -> Result<Referee, Error> {
        let path = self.path(at)?;
        let stored = match self.saves.row_behind(&path) {
            Ok(Some(row)) => self.db.read(|db| records::read(db, &row.id))?,
            _ => None,
        };
        let record = match stored {
            Some(parts) => parts.try_into()?,
            None => self.read_record(&path)?,
        };
        let past = self
            .db
            .read(|db| records::past(db, record.id()))
            .unwrap_or_default();
        let table = self.table(record.players());
        let cabinet = Cabinet::find(self.cabinets, record.game())?;
        let replay = Replay::new(cabinet, record).map_err(|cause| unloadable(&path, &cause))?;
        Ok(Referee::replay(replay, table, past, self.window))
    }

    fn replay_finished(self, id: &str, viewer: Option<&Name>) -> Result<Referee, Error> {
        let is_at_keyboard = self.window.placement.is_at_keyboard();
        let record = match is_at_keyboard {
            true => self.history.record(id)?,
            false => self.history.record_for(id, viewer)?,
        };
        let is_viewer = |player: &Player| {
            !player.is_bot() && viewer.is_some_and(|name| name.matches(&player.name))
        };
        let mut seats = Seat::all(Seat::MOST).zip(record.players());
        let seat = seats
            .find(|(_, player)| is_viewer(player))
            .map(|(seat, _)| seat);
        let table = self.table(record.players());
        let cabinet = Cabinet::find(self.cabinets, record.game())?;
        let replay = Replay::finished(cabinet, record, seat, is_at_keyboard)?;
        let mut referee = Referee::replay(replay, table, Past::default(), self.window);
        if let Some(title) = self.db.read(|db| finished::tournament_of(db, id))? {
            let text = format!("This match was part of {title}.");
            referee.announce(&Notice::new("tournament", text).with("title", &*title));
            referee.set_occasion(title);
        }
        Ok(referee)
    }

    fn take_over(
        &self,
        db: &Connection,
        id: &str,
        game: &str,
    ) -> rusqlite::Result<(Option<Parts>, Past)> {
        records::take_over(db, id, game, &self.window.id)?;
        Ok((records::read(db, id)?, records::past(db, id)?))
    }

    fn resume(self, parts: Parts, past: Past) -> Result<Referee, Refusal> {
        let record = Record::try_from(parts)?;
        let cabinet = Cabinet::find(self.cabinets, record.game())?;
        let table = self.table(record.players());
        Referee::resume(cabinet, table, record, past, self.window, self.now)
    }

    /// Only someone at a keyboard may have the files read that their flags name.
    fn table(&self, players: &[Player]) -> Table {
        let table = Table::new(players.to_vec(), self.window.placement.venue());
        match self.window.placement.is_at_keyboard() {
            true => table.reading_with(read_text),
            false => table,
        }
    }

    fn path(&self, at: &SaveAt) -> Result<PathBuf, Error> {
        match at {
            SaveAt::Path(path) => Ok(path.clone()),
            SaveAt::Own(company, name) => Ok(self.saves.own(company, name)?.path),
        }
    }

    fn read_match(&self, path: &Path) -> Result<Match, Error> {
        let record = self.read_record(path)?;
        let loaded = Cabinet::find(self.cabinets, record.game())?.load(record);
        Ok(loaded.map_err(|cause| unloadable(path, &cause))?)
    }

    fn read_record(&self, path: &Path) -> Result<Record, Error> {
        let text = read_save_file(path)?;
        let parse = || {
            let (_, record) = read_save(&text, self.cabinets)?;
            for player in record.players() {
                player.name.parse::<Name>()?;
            }
            Ok(record)
        };
        Ok(parse().map_err(|cause| unloadable(path, &cause))?)
    }
}
