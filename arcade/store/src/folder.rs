use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade_game::Refusal;
use etcetera::BaseStrategy;

use crate::disk::{self, failure};
use crate::ledger::Queue;
use crate::{Name, encoding};

pub(crate) const RATINGS: &str = "rating.txt";
pub(crate) const RESULTS: &str = "results.jsonl";
const PLAYER: &str = "player.txt";
/// A file of its own: a lock on a file that is being replaced would be lost with it.
const LOCK: &str = ".arcade.lock";

/// A data folder. It is made when it is first written to.
#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    pub(crate) queue: Arc<Queue>,
}

impl Store {
    /// The data folder at `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            queue: Arc::default(),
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
        &self.folder
    }

    /// Whoever used the menu last.
    pub fn remembered_player(&self) -> Option<Name> {
        self.read(PLAYER).ok()?.trim().parse().ok()
    }

    /// Remembers who uses the menu.
    pub fn remember_player(&self, name: &Name) -> Result<(), Refusal> {
        let _lock = self.lock()?;
        self.write(PLAYER, &format!("{name}\n"))
    }

    /// The text of a file in the folder. A missing one is empty.
    pub(crate) fn read(&self, file: &str) -> Result<String, Refusal> {
        let path = self.folder.join(file);
        match fs::read(&path) {
            Ok(bytes) => Ok(encoding::decode(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            Err(error) => Err(failure("read", &path, error)),
        }
    }

    /// Replaces a file in the folder. The caller holds the lock.
    pub(crate) fn write(&self, file: &str, text: &str) -> Result<(), Refusal> {
        let path = self.folder.join(file);
        disk::replace(&path, text).map_err(|error| failure("write", &path, error))
    }

    /// Keeps other threads and processes from writing, until the result is dropped.
    pub(crate) fn lock(&self) -> Result<File, Refusal> {
        let locked = || {
            fs::create_dir_all(&self.folder)?;
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(self.folder.join(LOCK))?;
            file.lock().map(|()| file)
        };
        locked().map_err(|error| failure("write to", &self.folder, error))
    }
}
