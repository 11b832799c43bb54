//! The I/O around a [`Referee`], which a [`Session`](crate::Session) and a server share.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use arcade_game::engine::referee::{
    Change, Ending, FollowUp, Referee, Setting, fresh_id, read_save,
};
use arcade_game::engine::{Cabinet, Command, Match, Notice, Record, Terms};
use arcade_game::text::printable;
use arcade_game::{Player, Refusal, Seat, Table, Venue};
use rusqlite::Connection;
use serde_json::Value;

use crate::database::dailies::Challenge;
pub use crate::database::matches::{InRoom, Stored};
pub use crate::database::tables::{TextTable, age};
use crate::database::{Outlast, matches, messages, results, rivals};
use crate::encoding::read_text;
pub use crate::fault::Fault;
use crate::name::Name;
use crate::ratings::Ratings;
use crate::results::MatchResult;
pub use crate::save_names::autosave_name_of;
use crate::save_names::default_name;
use crate::saves::{self, SaveInfo};
use crate::store::Store;

/// One part of a commit.
#[derive(Clone, Debug)]
pub enum Write {
    /// A change to a match. At the end of a tournament's match, it has what that needs to resume.
    Match(Change, Option<Value>),
    /// The end of a match whose game has failed.
    Void(MatchResult),
    /// A window lets go of a match.
    Leave {
        /// The match's id.
        id: String,
        /// The window.
        window: String,
    },
    /// Something to tell a player at their next sign-in.
    Message(Name, String),
    /// A row's next text. `None` removes it.
    Row(TextTable, String, Option<String>),
}

/// A data folder, as the driver of a referee uses it.
#[derive(Clone)]
pub struct Storage {
    store: Store,
    /// How many replays each player keeps.
    most_replays: Option<usize>,
}

/// Who sits where. Only a local match may read the files that its flags name.
pub fn table(players: Vec<Player>, venue: Venue) -> Table {
    let table = Table::new(players, venue);
    match venue {
        Venue::Local => table.reading_with(read_text),
        _ => table,
    }
}

/// The write by which a referee's window lets go of its unfinished match, where it holds one.
pub fn leave(referee: &Referee) -> Option<Write> {
    let game = referee
        .game()
        .filter(|game| referee.may_hold() && !game.is_over())?;
    let (id, window) = (game.id().to_owned(), referee.window().to_owned());
    Some(Write::Leave { id, window })
}

/// Says under which name a match that was left can be loaded.
pub fn autosaved(name: String) -> Notice {
    Notice::new("autosaved", format!("Autosaved as {name}.")).with("name", name)
}

/// Gives a referee the ratings of its people.
pub fn rate(referee: &mut Referee, ratings: &Ratings) {
    for seat in Seat::BOTH {
        let person = referee
            .players()
            .get(seat.index())
            .filter(|player| !player.is_bot());
        let name = person.and_then(|person| Name::tidy(&person.name).ok());
        referee.set_rating(
            seat,
            name.and_then(|name| ratings.score(&name)).unwrap_or(0),
        );
    }
}

impl Storage {
    /// The storage in `store`.
    pub fn new(store: Store) -> Self {
        Self {
            store,
            most_replays: None,
        }
    }

    /// Has each player keep only so many replays.
    pub fn keeping_replays(self, most: usize) -> Self {
        Self {
            most_replays: Some(most),
            ..self
        }
    }

    /// The data folder.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Reads `rating.txt`.
    pub fn ratings(&self) -> Result<Arc<Ratings>, Fault> {
        self.store.ledger.ratings()
    }

    /// Adds the people of a rated game to `rating.txt`, where they are new.
    pub fn enrol(&self, referee: &Referee) -> Result<(), Fault> {
        let people = referee.players().iter().filter(|player| !player.is_bot());
        let names: Vec<Name> = people
            .filter_map(|person| person.name.parse().ok())
            .collect();
        if !referee.cabinet().info().rated {
            return Ok(());
        }
        self.store.ledger.enrol(&names)
    }

    /// Stores all of `writes` or none, so that they outlast a kill.
    pub fn commit(&self, writes: &[Write]) -> Result<Vec<Stored>, Fault> {
        let (stored, obsolete) = self
            .store
            .db
            .write(Outlast::Kill, |db| apply(db, writes, self.most_replays))?;
        self.store.saved().remove(obsolete);
        Ok(stored)
    }

    /// As [`commit`](Self::commit), but gives `None` at once where it would have to wait.
    pub fn commit_unless_busy(&self, writes: &[Write]) -> Result<Option<Vec<Stored>>, Fault> {
        let done = self
            .store
            .db
            .write_unless_busy(|db| apply(db, writes, self.most_replays))?;
        Ok(done.map(|(stored, obsolete)| {
            self.store.saved().remove(obsolete);
            stored
        }))
    }

    /// Pays all that is owed, so that it outlasts a power cut, and gives the new ratings.
    pub fn pay(&self) -> Result<Arc<Ratings>, Fault> {
        self.store.ledger.pay(&self.store.db, &[])?;
        self.ratings()
    }

    /// Has a referee take a line, and runs the follow-ups that need the disk. The others are returned.
    pub fn obey(
        &self,
        referee: &mut Referee,
        seat: Option<Seat>,
        command: Command,
        most_saves: Option<usize>,
        now: Instant,
    ) -> Result<Option<FollowUp>, Fault> {
        self.check_holder(referee);
        match (referee.obey(seat, command, now)?, referee.game()) {
            (Some(FollowUp::Save(name)), Some(game)) => {
                let name = name.unwrap_or_else(|| default_name(game));
                let name = self.store.saved().save(&name, game, most_saves)?;
                let notice = Notice::new("saved", format!("Saved as {name}."));
                referee.tell(seat, notice.with("name", &*name));
                referee.set_save_name(name);
            }
            // The line has been played, and the database has that match too.
            (Some(FollowUp::Autosave(game)), _) => drop(self.write_autosave(&game)),
            (follow_up, _) => return Ok(follow_up),
        }
        Ok(None)
    }

    /// Writes the autosave of a match that has changed, and gives its name.
    pub fn autosave(&self, referee: &mut Referee) -> Result<Option<String>, Fault> {
        self.check_holder(referee);
        referee.autosave(|game| self.write_autosave(game))
    }

    /// Opens the match that is saved at `path`, and takes it over from any other window.
    ///
    /// An autosave goes on from the last stored move, and any other save from where it was saved.
    /// A file opens even where the database doesn't, whose fault then comes with it.
    pub fn load(
        &self,
        cabinets: &[Cabinet],
        path: &Path,
        venue: Venue,
        setting: Setting,
        now: Instant,
    ) -> Result<(Referee, Option<Fault>), Fault> {
        let stored = self.store.saved().behind(path).and_then(|stored| {
            let take = |db: &Connection, id: &str, game: &str| {
                matches::take_over(db, id, game, &setting.window)?;
                matches::read(db, id)
            };
            stored.map_or(Ok(None), |found| {
                self.store.db.write(Outlast::Kill, |db| {
                    take(db, &found.summary.id, &found.summary.game)
                })
            })
        });
        match stored {
            Ok(Some(stored)) => {
                let resumed = resume(cabinets, stored, venue, setting, now);
                Ok((resumed.map_err(|cause| unloadable(path, &cause))?, None))
            }
            Err(fault) if !path.exists() => Err(fault),
            _ => self.load_file(cabinets, path, venue, setting),
        }
    }

    /// Shows the match that is saved at `path` from its start.
    pub fn replay(
        &self,
        cabinets: &[Cabinet],
        path: &Path,
        venue: Venue,
        setting: Setting,
    ) -> Result<Referee, Fault> {
        let stored = match self.store.saved().behind(path) {
            Ok(Some(found)) => self
                .store
                .db
                .read(|db| matches::read(db, &found.summary.id))?,
            _ => None,
        };
        let text = stored.map_or_else(|| saves::read(path), |(text, _)| Ok(text))?;
        let replay = parse(&text, cabinets).and_then(|(cabinet, record)| {
            Referee::replay(
                cabinet,
                table(record.players().to_vec(), venue),
                record,
                setting,
            )
        });
        Ok(replay.map_err(|cause| unloadable(path, &cause))?)
    }

    /// Shows a finished match to whoever has its id. On a server that is `viewer`, or a stranger.
    pub fn replay_finished(
        &self,
        cabinets: &[Cabinet],
        id: &str,
        viewer: Option<&Name>,
        venue: Venue,
        setting: Setting,
    ) -> Result<Referee, Fault> {
        let record = self.store.history().read_record(id)?;
        let (cabinet, table) = (
            Cabinet::find(cabinets, record.game())?,
            table(record.players().to_vec(), venue),
        );
        let today = Challenge::today(record.game(), true);
        if !setting.is_at_keyboard
            && self
                .store
                .db
                .read(|db| today.is_spoilt_by(db, id, viewer))?
        {
            return Err("That match is today's challenge. Play it first, or look tomorrow.".into());
        }
        let is_viewer = |player: &Player| {
            !player.is_bot() && viewer.is_some_and(|name| name.matches(&player.name))
        };
        let seat = record
            .players()
            .iter()
            .position(is_viewer)
            .map(|seat| Seat::BOTH[seat]);
        Ok(Referee::replay_finished(
            seat, cabinet, table, record, setting,
        )?)
    }

    /// A finished match as the text of a save that anyone may have.
    pub fn export(&self, id: &str) -> Result<String, Fault> {
        let mut record = self.store.history().read_record(id)?;
        record.forget_seed();
        Ok(record.to_json()?)
    }

    /// Starts a player's first attempt at today's challenge, or goes on with it. After that they get
    /// the same match as practice.
    pub fn daily(
        &self,
        cabinet: Cabinet,
        player: &Name,
        venue: Venue,
        mut setting: Setting,
        now: Instant,
    ) -> Result<Referee, Fault> {
        let (info, fresh) = (cabinet.info(), fresh_id(&mut setting.rng));
        let flags = info
            .daily
            .ok_or_else(|| format!("{} has no daily challenge.", info.title))?;
        let challenge = Challenge::today(info.id, venue != Venue::Local);
        let (seed, first, stored) = self.store.db.write(Outlast::Kill, |db| {
            let (first, mut stored) = (challenge.claim(db, player, info.title, &fresh)?, None);
            if let Some(id) = &first {
                matches::take_over(db, id, info.id, &setting.window)?;
                stored = matches::read(db, id)?;
            }
            Ok((challenge.seed(db)?, first, stored))
        })?;
        let is_first = first.is_some();
        let mut referee = match stored {
            Some(stored) => resume(&[cabinet], stored, venue, setting, now)?,
            None => {
                let flags = flags.split_whitespace().map(str::to_owned).collect();
                let mut terms = Terms::new(first.unwrap_or(fresh), seed, flags);
                terms.practice = !is_first;
                let players = [Player::person(player.as_str())]
                    .into_iter()
                    .chain(cabinet.computer(None)?);
                Referee::start(
                    cabinet,
                    table(players.collect(), venue),
                    terms,
                    setting,
                    now,
                )?
            }
        };
        referee.set_repeatable();
        let text = match is_first {
            true => "This is today's challenge, and this attempt counts.",
            false => "You have had your attempt at today's challenge, so this one is practice.",
        };
        referee.announce(&Notice::new("challenge", text));
        Ok(referee)
    }

    /// Tells two people who have met before how they stand. A match can do without that.
    pub fn tell_score(&self, referee: &mut Referee) {
        let people = referee.players().iter().filter(|player| !player.is_bot());
        let score =
            |db: &Connection| rivals::score(db, referee.cabinet().info().id, referee.players());
        if people.count() > 1
            && let Ok(Some(score)) = self.store.db.read(score)
        {
            referee.announce(&score);
        }
    }

    /// Goes on with a match that this window held before a restart. Its clocks start at `now`.
    pub fn wake(
        &self,
        cabinets: &[Cabinet],
        id: &str,
        venue: Venue,
        setting: Setting,
        now: Instant,
    ) -> Result<Referee, Fault> {
        let stored = self.store.db.read(|db| {
            let is_taken = matches::is_taken(db, id, &setting.window)?;
            Ok(matches::read(db, id)?.filter(|(_, ending)| !is_taken || ending.is_some()))
        })?;
        let stored = stored.ok_or(Refusal::from(Referee::TAKEN))?;
        Ok(resume(cabinets, stored, venue, setting, now)?)
    }

    /// The saves that a player may use on a server, newest first.
    pub fn saves_of(&self, player: &Name) -> Vec<SaveInfo> {
        self.store
            .saved()
            .of(player)
            .filter(|save| is_own(save, player))
            .collect()
    }

    /// A save that a player may use on a server. Nobody can tell whose a damaged one is.
    pub fn own_save(&self, name: &str, player: &Name) -> Result<Option<SaveInfo>, Fault> {
        match self.store.saved().named(name) {
            Some(save) if is_own(&save, player) => Ok(Some(save)),
            Some(SaveInfo {
                path,
                summary: Err(cause),
                ..
            }) => {
                // A file that can't be read at all is the owner's business.
                saves::read(&path)?;
                Err(unloadable(&path, &cause).into())
            }
            _ => Ok(None),
        }
    }

    /// Deletes a save.
    pub fn delete(&self, save: &SaveInfo) -> Result<(), Fault> {
        self.store.saved().delete(save)
    }

    /// A player's unfinished matches in the rooms of this folder's server, newest first.
    pub fn rooms_of(&self, player: &Name) -> Result<Vec<InRoom>, Fault> {
        self.store.db.read(|db| matches::in_rooms(db, player))
    }

    /// Each row of a table, with its id.
    pub fn rows(&self, table: TextTable) -> Result<Vec<(String, String)>, Fault> {
        self.store.db.read(|db| table.all(db))
    }

    /// One row of a table.
    pub fn row(&self, table: TextTable, id: &str) -> Result<Option<String>, Fault> {
        self.store.db.read(|db| table.get(db, id))
    }

    /// Takes the match with this id over, as far as it has come. `None` if it hasn't begun.
    pub fn take_over(
        &self,
        cabinet: Cabinet,
        id: &str,
        setting: Setting,
    ) -> Result<Option<Referee>, Fault> {
        let stored = self.store.db.write(Outlast::Kill, |db| {
            matches::take_over(db, id, cabinet.info().id, &setting.window)?;
            matches::read(db, id)
        })?;
        let resumed = |stored| {
            resume(
                &[cabinet],
                stored,
                Venue::Tournament,
                setting,
                Instant::now(),
            )
        };
        Ok(stored.map(resumed).transpose()?)
    }

    /// A tournament's results, oldest first.
    pub fn results_of(&self, tournament: &str) -> Result<Vec<MatchResult>, Fault> {
        self.store
            .db
            .read(|db| results::of_tournament(db, tournament))
    }

    /// Where the database can't tell, the commit of the next change will.
    fn check_holder(&self, referee: &mut Referee) {
        let (Some(game), true) = (
            referee.game(),
            referee.is_at_one_window() && !referee.is_over(),
        ) else {
            return;
        };
        let window = referee.window();
        if self
            .store
            .db
            .read(|db| matches::is_taken(db, game.id(), window))
            == Ok(true)
        {
            referee.give_way();
        }
    }

    fn write_autosave(&self, game: &Match) -> Result<Option<String>, Fault> {
        if game.is_over() || game.is_endless() {
            return Ok(None);
        }
        self.store.saved().autosave(game).map(Some)
    }

    fn load_file(
        &self,
        cabinets: &[Cabinet],
        path: &Path,
        venue: Venue,
        setting: Setting,
    ) -> Result<(Referee, Option<Fault>), Fault> {
        let game = read_match(cabinets, path)?;
        let take = |db: &Connection| {
            matches::take_over(db, game.id(), game.cabinet().info().id, &setting.window)
        };
        let past = match game.is_over() {
            true => Ok(Default::default()),
            false => self.store.db.write(Outlast::Kill, take),
        };
        let (past, fault) = match past {
            Ok(past) => (past, None),
            Err(fault @ Fault::Newer(_)) => return Err(fault),
            Err(fault) => (Default::default(), Some(fault)),
        };
        let mut paid = [0; 2];
        let old_paths = past
            .old_saves
            .iter()
            .map(|name| self.store.saved().path(name));
        for old in old_paths
            .filter(|old| old != path)
            .flat_map(|old| read_match(cabinets, &old))
        {
            if old.id() == game.id() {
                paid = Seat::BOTH.map(|seat| paid[seat].max(old.points(seat)));
            }
        }
        let table = table(game.players().to_vec(), venue);
        let mut referee = Referee::load(game, table, paid, setting);
        if past.is_finished {
            referee.branch_off();
        } else if past.is_practice {
            referee.make_practice("It has had a hint, an undo or a branch since this save");
        }
        if let Some(name) = self.store.saved().name_at(path) {
            referee.set_save_name(name);
        }
        Ok((referee, fault))
    }
}

/// Gives what came of each write, and the autosaves that are needless now.
fn apply(
    db: &Connection,
    writes: &[Write],
    most_replays: Option<usize>,
) -> rusqlite::Result<(Vec<Stored>, Vec<String>)> {
    let (mut stored, mut obsolete) = (Vec::new(), Vec::new());
    for write in writes {
        let mut outcome = Stored::default();
        match write {
            Write::Match(change, tournament) => {
                outcome = matches::store(db, change, tournament.as_ref(), &mut obsolete)?;
                if let (Some(most), Some(_), false) = (most_replays, &change.end, outcome.is_taken)
                {
                    matches::limit_replays(db, &change.id, most)?;
                }
            }
            Write::Void(result) if results::exists(db, &result.id)? => {}
            Write::Void(result) => drop(results::add(db, result, Some(Ending::Fault))?),
            Write::Leave { id, window } => matches::leave(db, id, window, &mut obsolete)?,
            Write::Message(player, text) => messages::add(db, player, text)?,
            Write::Row(table, id, text) => table.set(db, id, text.as_deref())?,
        }
        stored.push(outcome);
    }
    Ok((stored, obsolete))
}

fn resume(
    cabinets: &[Cabinet],
    (text, ending): (String, Option<Ending>),
    venue: Venue,
    setting: Setting,
    now: Instant,
) -> Result<Referee, Refusal> {
    let record = Record::parse(&text)?;
    let cabinet = Cabinet::find(cabinets, record.game())?;
    let table = table(record.players().to_vec(), venue);
    Referee::resume(cabinet, table, (record, ending), setting, now)
}

fn read_match(cabinets: &[Cabinet], path: &Path) -> Result<Match, Fault> {
    let loaded =
        parse(&saves::read(path)?, cabinets).and_then(|(cabinet, record)| cabinet.load(record));
    Ok(loaded.map_err(|cause| unloadable(path, &cause))?)
}

fn parse(text: &str, cabinets: &[Cabinet]) -> Result<(Cabinet, Record), Refusal> {
    let (cabinet, record) = read_save(text, cabinets)?;
    for player in record.players() {
        player.name.parse::<Name>()?;
    }
    Ok((cabinet, record))
}

/// A match of two people at one keyboard is neither's own: it would pay them both.
fn is_own(save: &SaveInfo, player: &Name) -> bool {
    let players = save.summary.iter().flat_map(|summary| &summary.players);
    save.belongs_to(player) && players.filter(|seated| !seated.is_bot()).count() == 1
}

fn unloadable(path: &Path, cause: &Refusal) -> Refusal {
    let file = path.file_name().unwrap_or(path.as_os_str()).display();
    printable(&format!("Can't open the save {file}. {cause}")).into()
}
