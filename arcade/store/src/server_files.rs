//! What a server keeps between runs, in the `server` folder.

use std::fs::{self, File, TryLockError};
use std::io;

use arcade_game::Refusal;

use crate::Store;
use crate::disk::failure;

const ADDRESS: &str = "server/address.txt";
const SERVER_LOCK: &str = "server/lock";
const TOURNAMENTS: &str = "server/tournaments";

impl Store {
    /// Keeps other servers off this folder, until the result is dropped. Two would both run its
    /// tournaments.
    pub fn reserve_for_server(&self) -> Result<File, Refusal> {
        let path = self.folder().join(SERVER_LOCK);
        let opened =
            fs::create_dir_all(self.folder().join("server")).and_then(|()| File::create(&path));
        let file = opened.map_err(|error| failure("write", &path, error))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::Error(error)) => Err(failure("lock", &path, error)),
            Err(TryLockError::WouldBlock) => {
                let address = self.server_address().unwrap_or_default();
                Err(format!("A server is running on this data folder already: {address}").into())
            }
        }
    }

    /// The URL at which this folder was served last.
    pub fn server_address(&self) -> Option<String> {
        Some(self.read(ADDRESS).ok()?.trim().to_owned()).filter(|address| !address.is_empty())
    }

    /// Notes the URL at which this folder is served, for invitations.
    pub fn set_server_address(&self, url: &str) -> Result<(), Refusal> {
        let _lock = self.lock()?;
        self.write(ADDRESS, &format!("{url}\n"))
    }

    /// The name and the text of each tournament's file.
    pub fn tournaments(&self) -> Vec<(String, Result<String, Refusal>)> {
        let files = fs::read_dir(self.folder().join(TOURNAMENTS))
            .into_iter()
            .flatten()
            .flatten();
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        let names = names.filter(|name| name.ends_with(".json"));
        let mut files: Vec<_> = names
            .map(|it| (it.clone(), self.read(&format!("{TOURNAMENTS}/{it}"))))
            .collect();
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files
    }

    /// Writes a tournament's file, or removes it. The id is letters and digits.
    pub fn write_tournament(&self, id: &str, text: Option<&str>) -> Result<(), Refusal> {
        if !id.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err("That is not a tournament's id.".into());
        }
        let (_lock, file) = (self.lock()?, format!("{TOURNAMENTS}/{id}.json"));
        let path = self.folder().join(&file);
        match text {
            Some(text) => self.write(&file, text),
            None => match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    Err(failure("delete", &path, error))
                }
                _ => Ok(()),
            },
        }
    }
}
