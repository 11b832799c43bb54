//! The data folder, as programs use it.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use arcade_game::Refusal;
use arcade_game::engine::Match;
use arcade_game::text::quoted;
use etcetera::BaseStrategy;

use crate::database::tables::TextTable;
use crate::database::{Database, Outlast, results};
use crate::fault::Fault;
use crate::folder::Folder;
use crate::history::History;
use crate::keyring;
use crate::keys::{self, Admission, Claim, secret};
use crate::ledger::{Entry, Ledger, RATINGS, Receipt};
use crate::lookalikes::Lookalikes;
use crate::name::Name;
use crate::ratings::Ratings;
use crate::results::{MatchResult, Standing};
use crate::saves::{SaveInfo, Saves};

const PLAYER: &str = "player.txt";
const SCREEN_READER: &str = "screen-reader.txt";
const SERVER_LOCK: &str = ".server.lock";
/// A server of release 1 holds this one.
const OLD_SERVER_LOCK: &str = "server/lock";

/// A data folder. It is made when it is first written to.
#[derive(Clone)]
pub struct Store {
    pub(crate) folder: Folder,
    pub(crate) db: Arc<Database>,
    pub(crate) ledger: Arc<Ledger>,
    lookalikes: Arc<Mutex<Lookalikes>>,
}

impl Store {
    /// The data folder at `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let folder = Folder::new(folder.into());
        Self {
            db: Arc::new(Database::new(folder.clone())),
            ledger: Arc::new(Ledger::new(folder.clone())),
            lookalikes: Arc::default(),
            folder,
        }
    }

    /// `$ARCADE_HOME`, else the current folder if it holds a `rating.txt`, else the user's own.
    pub fn locate() -> Result<Self, Refusal> {
        if let Some(home) = std::env::var_os("ARCADE_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::new(home));
        }
        if let Ok(here) = std::env::current_dir()
            && here.join(RATINGS).is_file()
        {
            return Ok(Self::new(here));
        }
        let platform = etcetera::base_strategy::choose_native_strategy()
            .map_err(|_| "There is no home folder. Set ARCADE_HOME, or pass --data-dir.")?;
        Ok(Self::new(platform.data_dir().join("console-arcade")))
    }

    /// Where the folder is.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Refuses a folder from a newer release. Gives a warning where the database can't be opened,
    /// which local play can do without.
    pub fn check(&self) -> Result<Option<Refusal>, Refusal> {
        match self.db.check() {
            Ok(()) => Ok(None),
            Err(Fault::Newer(refusal)) => Err(refusal),
            Err(fault) => Ok(Some(fault.into())),
        }
    }

    /// What the folder's owner should know of the writes since the last call.
    pub fn take_remarks(&self) -> Vec<String> {
        self.ledger.take_remarks()
    }

    /// Whoever used the menu last.
    pub fn remembered_player(&self) -> Option<Name> {
        self.folder.read(PLAYER).ok()?.trim().parse().ok()
    }

    /// Remembers who uses the menu.
    pub fn remember_player(&self, name: &Name) -> Result<(), Refusal> {
        let _lock = self.folder.lock()?;
        Ok(self.folder.write(PLAYER, format!("{name}\n"))?)
    }

    /// Whether the form for screen readers has been chosen.
    pub fn has_screen_reader(&self) -> bool {
        self.folder
            .read(SCREEN_READER)
            .is_ok_and(|text| text.trim() == "on")
    }

    /// Remembers whether the form for screen readers is wanted.
    pub fn set_screen_reader(&self, is_on: bool) -> Result<(), Refusal> {
        let _lock = self.folder.lock()?;
        Ok(self
            .folder
            .write(SCREEN_READER, if is_on { "on\n" } else { "off\n" })?)
    }

    /// Reads `rating.txt`.
    pub fn ratings(&self) -> Result<Ratings, Refusal> {
        Ok(Ratings::clone(&*self.ledger.ratings()?))
    }

    /// Writes one entry. It is on disk when this returns, or else nothing has changed.
    pub fn settle(&self, entry: Entry) -> Result<Receipt, Refusal> {
        Ok(self
            .settle_all(&[entry])?
            .pop()
            .ok_or("The ratings were not written.")?)
    }

    /// Writes several entries in one step, and gives a receipt for each.
    pub fn settle_all(&self, entries: &[Entry]) -> Result<Vec<Receipt>, Refusal> {
        Ok(self.ledger.pay(&self.db, entries)?)
    }

    /// Pays the points that a kill or a failed write has left owed.
    pub fn recover(&self) -> Result<(), Refusal> {
        if self.ledger.is_behind(&self.db) {
            self.settle_all(&[])?;
        }
        Ok(())
    }

    /// Every player, best first, with their wins and losses by game.
    pub fn leaderboard(&self) -> Result<Vec<Standing>, Refusal> {
        self.history().leaderboard()
    }

    /// The matches that have ended, and what follows from them.
    pub fn history(&self) -> History<'_> {
        History {
            db: &self.db,
            ledger: &self.ledger,
        }
    }

    /// Visits the results whose JSON holds `needle`, oldest first.
    pub fn each_result(
        &self,
        needle: &str,
        mut visit: impl FnMut(MatchResult),
    ) -> Result<(), Refusal> {
        let sift = |result: MatchResult| {
            if serde_json::to_string(&result).is_ok_and(|json| json.contains(needle)) {
                visit(result);
            }
        };
        Ok(self.db.read(|db| results::each(db, sift))?)
    }

    /// Where the saves are.
    pub fn saves_folder(&self) -> PathBuf {
        self.saved().folder()
    }

    /// Every save and every unfinished match that is kept, newest first.
    pub fn saves(&self) -> Vec<SaveInfo> {
        self.saved().all()
    }

    /// The player's newest match that is still to be finished.
    pub fn unfinished_match(&self, player: &Name) -> Option<SaveInfo> {
        self.saved().newest_unfinished(player)
    }

    /// The save of this name, whatever its letter case.
    pub fn save_named(&self, name: &str) -> Option<SaveInfo> {
        self.saved().named(name)
    }

    /// Finds a save by its name, or else a file by its path.
    pub fn find_save(&self, name_or_path: &Path) -> Result<PathBuf, Refusal> {
        let saves = self.saved();
        match name_or_path.to_str().and_then(|name| saves.find(name)) {
            Some(name) => Ok(saves.path(&name)),
            None if name_or_path.exists() => Ok(name_or_path.to_owned()),
            None => Err(format!(
                "There is no save called {}, and no such file. `arcade saves` lists the saves.",
                quoted(&name_or_path.to_string_lossy())
            )
            .into()),
        }
    }

    /// Deletes a save. With an autosave, its unfinished match is dropped.
    pub fn delete_save(&self, save: &SaveInfo) -> Result<(), Refusal> {
        Ok(self.saved().delete(save)?)
    }

    /// Saves a match under a name, which is returned as it is written.
    ///
    /// It replaces the same player's save of that name. `most` limits that player's named saves.
    pub fn save(&self, name: &str, game: &Match, most: Option<usize>) -> Result<String, Refusal> {
        Ok(self.saved().save(name, game, most)?)
    }

    /// Saves a match under a name of its own, and keeps the player's ten newest such saves.
    pub fn autosave(&self, game: &Match) -> Result<String, Refusal> {
        Ok(self.saved().autosave(game)?)
    }

    /// Answers several claims with one write. An unknown name goes to whoever asks first, up to
    /// `names_per_address` of them. A name that has a key or a rating needs a key, and one that
    /// could pass for another is refused.
    pub fn admit(
        &self,
        claims: &[Claim],
        names_per_address: usize,
    ) -> Result<Vec<Result<Admission, Refusal>>, Refusal> {
        let ratings = self.ledger.ratings()?;
        let mut lookalikes = self
            .lookalikes
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if claims
            .iter()
            .any(|claim| !claim.is_owner && ratings.score(&claim.name).is_none())
        {
            lookalikes.learn(&ratings);
        }
        let answers: Vec<Result<Admission, Refusal>> =
            self.db.write(Outlast::PowerCut, move |db| {
                let admit =
                    |claim| keys::admit(db, claim, &ratings, &mut lookalikes, names_per_address);
                claims.iter().map(admit).collect()
            })?;
        let newcomers = answers
            .iter()
            .flatten()
            .filter(|admission| admission.key.is_some());
        let names: Vec<Name> = newcomers.map(|admission| admission.name.clone()).collect();
        // The key is what counts. A player who is missing here is added with their first points.
        self.ledger.enrol(&names).ok();
        Ok(answers)
    }

    /// Makes a new key for a name. Its other keys stay good.
    pub fn invite(&self, name: &Name) -> Result<String, Refusal> {
        let claim = Claim {
            name: name.clone(),
            key: None,
            is_owner: true,
            address: None,
        };
        let admission = self.admit(&[claim], usize::MAX)?.pop().transpose()?;
        Ok(admission
            .and_then(|admission| admission.key)
            .ok_or("No key was made.")?)
    }

    /// This device's key for a name on a server.
    pub fn key_for(&self, server: &str, name: &Name) -> Option<String> {
        let mut keys = self.keys_of(name).into_iter();
        keys.find(|(label, _)| label == server).map(|(_, key)| key)
    }

    /// The label of each server that this device has a key for under this name, with that key. The
    /// latest comes first.
    pub fn keys_of(&self, name: &Name) -> Vec<(String, String)> {
        keyring::all_of(&self.folder, name)
    }

    /// Drops a key that a server has refused.
    pub fn forget_key(&self, key: &str) -> Result<(), Refusal> {
        Ok(keyring::forget(&self.folder, key)?)
    }

    /// Keeps this device's key for a name on a server.
    pub fn keep_key(&self, server: &str, name: &Name, key: &str) -> Result<(), Refusal> {
        Ok(keyring::keep(&self.folder, server, name, key)?)
    }

    /// What tells this folder's server from every other. It is made when first needed.
    pub fn server_id(&self) -> Result<String, Refusal> {
        Ok(self.db.write(Outlast::PowerCut, |db| {
            let id = TextTable::Server.get(db, "id")?.unwrap_or_else(secret);
            TextTable::Server.set(db, "id", Some(&id)).map(|()| id)
        })?)
    }

    /// Whether the server with this id runs on this folder.
    pub fn is_served_by(&self, id: &str) -> bool {
        let own = self.db.read(|db| TextTable::Server.get(db, "id"));
        own.is_ok_and(|own| own.as_deref() == Some(id))
    }

    /// Keeps other servers off this folder, until the result is dropped. Two would both run its
    /// matches.
    pub fn reserve_for_server(&self) -> Result<File, Refusal> {
        let file = self.folder.lock_file(SERVER_LOCK)?;
        let old = File::open(self.folder.join(OLD_SERVER_LOCK));
        match old
            .map_or(Ok(()), |old| old.try_lock())
            .and_then(|()| file.try_lock())
        {
            Ok(()) => Ok(file),
            Err(TryLockError::Error(error)) => {
                Err(Fault::disk("lock", &self.folder.join(SERVER_LOCK), error).into())
            }
            Err(TryLockError::WouldBlock) => {
                let address = self.server_address().unwrap_or_default();
                Err(format!("A server is running on this data folder already: {address}").into())
            }
        }
    }

    /// The URL at which this folder was served last.
    pub fn server_address(&self) -> Option<String> {
        self.db
            .read(|db| TextTable::Server.get(db, "address"))
            .ok()?
    }

    /// Notes the URL at which this folder is served, for invitations.
    pub fn set_server_address(&self, url: &str) -> Result<(), Refusal> {
        Ok(self.db.write(Outlast::Kill, |db| {
            TextTable::Server.set(db, "address", Some(url))
        })?)
    }

    /// The text of each tournament, under the name `ID.json`.
    pub fn tournaments(&self) -> Vec<(String, Result<String, Refusal>)> {
        let named = |(id, text)| (format!("{id}.json"), Ok(text));
        match self.db.read(|db| TextTable::Tournaments.all(db)) {
            Ok(tournaments) => tournaments.into_iter().map(named).collect(),
            Err(fault) => vec![("arcade.db".to_owned(), Err(fault.into()))],
        }
    }

    /// Writes a tournament's text, or removes it. The id is letters and digits.
    pub fn write_tournament(&self, id: &str, text: Option<&str>) -> Result<(), Refusal> {
        if !id.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err("That is not a tournament's id.".into());
        }
        Ok(self.db.write(Outlast::PowerCut, |db| {
            TextTable::Tournaments.set(db, id, text)
        })?)
    }

    pub(crate) fn saved(&self) -> Saves<'_> {
        Saves {
            folder: &self.folder,
            db: &self.db,
        }
    }
}
