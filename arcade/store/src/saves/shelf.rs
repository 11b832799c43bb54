//! The files in the `saves` folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arcade_game::text::{fold, quoted};

use super::info::SaveInfo;
use crate::error::Error;
use crate::files::access::{self, Readers};
use crate::files::disk::{self, file_names};

pub struct Shelf(pub PathBuf);

impl Shelf {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.json"))
    }

    /// The name as it is written, whatever the letter case of the one that is asked for.
    pub fn find(&self, name: &str) -> Option<String> {
        let is_plain = !name.contains(std::path::is_separator);
        // Where the file system ignores letter case, only the listing has the true spelling.
        if is_plain && cfg!(target_os = "linux") && self.path(name).is_file() {
            return Some(name.to_owned());
        }
        let key = fold(name);
        let alike = self.files(|other| fold(other) == key).into_keys();
        alike.min_by_key(|other| (other != name, other.clone()))
    }

    /// When each file was written, by name.
    pub fn files(&self, is_wanted: impl Fn(&str) -> bool) -> HashMap<String, SystemTime> {
        let entry = |file: String| {
            let name = file.strip_suffix(".json").filter(|name| is_wanted(name))?;
            Some((name.to_owned(), modified(&self.path(name))?))
        };
        file_names(&self.0).filter_map(entry).collect()
    }

    pub fn describe(&self, name: String) -> Option<SaveInfo> {
        let path = self.path(&name);
        let modified = modified(&path)?;
        Some(SaveInfo::of_file(name, path, modified))
    }

    pub fn holds(&self, name: &str, text: &str) -> bool {
        let path = self.path(name);
        let is_as_long = fs::metadata(&path).is_ok_and(|file| file.len() == text.len() as u64);
        is_as_long && fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes())
    }

    /// A save holds the secrets of a live match, so it is as private as the database. The caller
    /// holds the folder's lock.
    pub fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.path(name);
        if path.is_symlink() {
            let name = quoted(name);
            return Err(format!("The save {name} is a link. Choose another name.").into());
        }
        fs::create_dir(&self.0).ok();
        access::protect(&self.0);
        let written = disk::replace(&path, text.as_bytes(), Readers::Players);
        written.map_err(|error| Error::disk("write", &path, error))
    }

    /// As [`write`](Self::write), but it stays where it was among the saves, which go by their age.
    /// A link gives way to a file, so that nothing outside the folder changes.
    pub fn rewrite(&self, name: &str, text: &str, modified: SystemTime) -> Result<(), Error> {
        let path = self.path(name);
        if path.is_symlink() {
            fs::remove_file(&path).ok();
        }
        self.write(name, text)?;
        fs::File::open(path)
            .and_then(|file| file.set_modified(modified))
            .ok();
        Ok(())
    }

    pub fn rename(&self, name: &str, to: &str) -> Result<(), Error> {
        let path = self.path(name);
        fs::rename(&path, self.path(to)).map_err(|error| Error::disk("rename", &path, error))
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    file.modified().ok()
}
