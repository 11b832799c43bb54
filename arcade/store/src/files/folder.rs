//! The data folder's own small files, and its lock.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, mem};

use parking_lot::Mutex;

use super::access::{self, Readers};
use super::disk;
use super::encoding::{WESTERN, decode};
use crate::error::Error;

pub const RATINGS: &str = "rating.txt";
pub const SAVES: &str = "saves";
/// A file of its own: a lock on a file that is being replaced would be lost with it.
const LOCK: &str = ".arcade.lock";
const SERVER_LOCK: &str = ".server.lock";
/// For `rating.txt`, that is over half a million players.
pub const LARGEST_FILE_MEGABYTES: u64 = 16;

#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    /// What the folder's owner has yet to be told.
    remarks: Arc<Mutex<Vec<String>>>,
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        let remarks = Arc::default();
        Self { path, remarks }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn join(&self, file: &str) -> PathBuf {
        self.path.join(file)
    }

    /// The bytes of a file in the folder. A missing one is empty.
    pub fn bytes(&self, file: &str, most_megabytes: u64) -> Result<Vec<u8>, Error> {
        let path = self.join(file);
        match disk::read_at_most(&path, most_megabytes) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.map_err(|error| Error::disk("read", &path, error)),
        }
    }

    pub fn read(&self, file: &str) -> Result<String, Error> {
        Ok(decode(self.bytes(file, LARGEST_FILE_MEGABYTES)?, WESTERN))
    }

    /// Replaces a file in the folder. The caller holds the lock.
    pub fn write(&self, file: &str, content: &[u8], readers: Readers) -> Result<(), Error> {
        let path = self.join(file);
        disk::replace(&path, content, readers).map_err(|error| Error::disk("write", &path, error))
    }

    /// Keeps other threads and processes from writing files, until the result is dropped.
    pub fn lock(&self) -> Result<File, Error> {
        let file = self.lock_file(LOCK)?;
        match file.lock() {
            Ok(()) => Ok(file),
            Err(error) => Err(Error::disk("lock", &self.join(LOCK), error)),
        }
    }

    /// Keeps servers off the folder, until the result is dropped. `None` where one is running.
    pub fn lock_out_servers(&self) -> Result<Option<File>, Error> {
        let file = self.lock_file(SERVER_LOCK)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => {
                Err(Error::disk("lock", &self.join(SERVER_LOCK), error))
            }
        }
    }

    pub fn is_served(&self) -> bool {
        self.join(SERVER_LOCK).exists() && matches!(self.lock_out_servers(), Ok(None))
    }

    pub fn remark(&self, text: String) {
        self.remarks.lock().push(text);
    }

    pub fn take_remarks(&self) -> Vec<String> {
        mem::take(&mut self.remarks.lock())
    }

    /// Opens a file to take a lock on. Reading is enough for that, so it may be another user's.
    fn lock_file(&self, name: &str) -> Result<File, Error> {
        let path = self.join(name);
        let create = || {
            fs::create_dir_all(&self.path)?;
            let mut options = File::options();
            let file = options.create(true).append(true).read(true).open(&path)?;
            access::share(&path);
            io::Result::Ok(file)
        };
        let opened = File::open(&path).or_else(|_| create());
        opened.map_err(|error| Error::disk("write to", &self.path, error))
    }
}
