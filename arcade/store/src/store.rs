//! The handle on a data folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use parking_lot::Mutex;

use crate::accounts::Accounts;
use crate::accounts::lookalikes::Lookalikes;
use crate::backup::Backups;
use crate::db::Database;
use crate::device::Device;
use crate::error::Error;
use crate::files::folder::{Folder, RATINGS};
use crate::history::History;
use crate::matches::Matches;
use crate::players::Players;
use crate::points::{Parsed, Points};
use crate::quota::Quota;
use crate::saves::Saves;
use crate::server::ServerData;

const FOLDER_NAME: &str = "console-arcade";

/// A data folder. It is made when it is first written to.
#[derive(Clone)]
pub struct Store {
    shared: Arc<Shared>,
    quota: Quota,
}

struct Shared {
    folder: Folder,
    db: Database,
    ratings: Mutex<Parsed>,
    lookalikes: Mutex<Lookalikes>,
}

impl Store {
    /// The data folder at `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let folder = Folder::new(folder.into());
        let shared = Shared {
            db: Database::new(folder.clone()),
            folder,
            ratings: Mutex::default(),
            lookalikes: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            quota: Quota::default(),
        }
    }

    /// `$ARCADE_HOME`, else the current folder if it holds a `rating.txt`, else the user's own.
    pub fn locate() -> Result<Self, arcade_game::Refusal> {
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
        let usual = platform.data_dir().join(FOLDER_NAME);
        // On Windows the usual folder roams, often by a network share, where the database can't
        // work. What the platform calls the cache is its local one.
        if cfg!(windows) && !usual.exists() {
            return Ok(Self::new(platform.cache_dir().join(FOLDER_NAME)));
        }
        Ok(Self::new(usual))
    }

    /// The same folder, with limits on what one player may keep.
    pub fn with_quota(self, quota: Quota) -> Self {
        Self { quota, ..self }
    }

    /// Where the folder is.
    pub fn folder(&self) -> &Path {
        self.shared.folder.path()
    }

    /// Refuses a folder from a newer release. Gives a warning where the database can't be opened,
    /// which local play can do without.
    pub fn check(&self) -> Result<Option<Error>, Error> {
        match self.shared.db.check() {
            Err(newer @ Error::Newer { .. }) => Err(newer),
            checked => Ok(checked.err()),
        }
    }

    /// Does the upkeep that waits for the disk, so that no commit has to. A server calls it twice a
    /// second from a thread of its own. It fails with [`Error::Moved`] while the database is gone.
    pub fn tend(&self) -> Result<(), Error> {
        self.shared.db.tend()
    }

    /// Leaves `arcade.db` whole by itself, for a process that ends without dropping every handle.
    pub fn close(&self) {
        self.shared.db.close();
    }

    /// What the folder's owner should know of the writes since the last call.
    pub fn take_remarks(&self) -> Vec<String> {
        self.shared.folder.take_remarks()
    }

    /// The matches that are being played.
    #[doc(hidden)]
    pub fn matches(&self) -> Matches<'_> {
        Matches {
            db: &self.shared.db,
            saves: self.saves(),
            history: self.history(),
            quota: self.quota,
        }
    }

    /// The saves, and the unfinished matches that are listed with them.
    pub fn saves(&self) -> Saves<'_> {
        Saves {
            folder: &self.shared.folder,
            db: &self.shared.db,
            most: self.quota.saves,
        }
    }

    /// The matches that have ended, and what follows from them.
    pub fn history(&self) -> History<'_> {
        History {
            db: &self.shared.db,
            points: self.points(),
        }
    }

    /// `rating.txt`.
    pub fn points(&self) -> Points<'_> {
        Points {
            folder: &self.shared.folder,
            db: &self.shared.db,
            latest: &self.shared.ratings,
        }
    }

    /// The names on this folder's server, and their keys.
    pub fn accounts(&self) -> Accounts<'_> {
        Accounts {
            db: &self.shared.db,
            points: self.points(),
            lookalikes: &self.shared.lookalikes,
        }
    }

    /// Renames players, and forgets them.
    #[doc(hidden)]
    pub fn players(&self) -> Players<'_> {
        Players {
            matches: self.matches(),
            points: self.points(),
            device: self.device(),
        }
    }

    /// What this device remembers.
    pub fn device(&self) -> Device<'_> {
        let folder = &self.shared.folder;
        Device { folder }
    }

    /// What this folder's server keeps besides its matches.
    pub fn server(&self) -> ServerData<'_> {
        let Shared { folder, db, .. } = &*self.shared;
        ServerData { folder, db }
    }

    /// Copies of the whole folder.
    pub fn backups(&self) -> Backups<'_> {
        let Shared { folder, db, .. } = &*self.shared;
        Backups { folder, db }
    }
}
