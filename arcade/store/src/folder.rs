//! The data folder's plain files, and its lock.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::encoding::{WESTERN, decode};
use crate::fault::Fault;

/// A file of its own: a lock on a file that is being replaced would be lost with it.
const LOCK: &str = ".arcade.lock";

#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    /// The bytes of a file in the folder. A missing one is empty.
    pub fn bytes(&self, file: &str) -> Result<Vec<u8>, Fault> {
        let path = self.join(file);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.map_err(|error| Fault::disk("read", &path, error)),
        }
    }

    pub fn read(&self, file: &str) -> Result<String, Fault> {
        Ok(decode(self.bytes(file)?, WESTERN))
    }

    /// Replaces a file in the folder. The caller holds the lock.
    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> Result<(), Fault> {
        let path = self.join(file);
        disk::replace(&path, content.as_ref()).map_err(|error| Fault::disk("write", &path, error))
    }

    /// Keeps other threads and processes from writing files, until the result is dropped.
    pub fn lock(&self) -> Result<File, Fault> {
        let file = self.lock_file(LOCK)?;
        match file.lock() {
            Ok(()) => Ok(file),
            Err(error) => Err(Fault::disk("lock", &self.join(LOCK), error)),
        }
    }

    /// Opens a file to take a lock on. Reading is enough for that, so it may be another user's.
    pub fn lock_file(&self, name: &str) -> Result<File, Fault> {
        let path = self.join(name);
        let create = || {
            fs::create_dir_all(&self.0)?;
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(&path)?;
            disk::share(&path);
            io::Result::Ok(file)
        };
        let opened = File::open(&path).or_else(|_| create());
        opened.map_err(|error| Fault::disk("write to", &self.0, error))
    }
}
