//! The `saves` folder, and the database's unfinished matches, which are listed with it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use arcade_game::Refusal;
use arcade_game::engine::{Match, Summary};
use arcade_game::text::{fold, printable, quoted};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::database::matches::{self, KEPT, Private};
use crate::database::tables::age;
use crate::database::{Database, Outlast, results};
use crate::disk::{self, file_names};
use crate::encoding::{WESTERN, read_at_most};
use crate::fault::Fault;
use crate::folder::Folder;
use crate::name::Name;
use crate::save_names::{
    AUTOSAVE_START, autosave_name_of, autosave_start, checked_name, owner, without_extension,
};

const LARGEST_SAVE_MEGABYTES: u64 = 512;

/// A file in the `saves` folder, or an unfinished match that only the database has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SaveInfo {
    /// The file's name, without `.json`. It may hold any character.
    pub name: String,
    /// Where its file is, or would be. [`Session::load`](crate::Session::load) takes it either way.
    pub path: PathBuf,
    /// When it was written.
    pub modified: SystemTime,
    /// What it holds, or why it can't be read.
    pub summary: Result<Summary, Refusal>,
}

impl SaveInfo {
    /// Whether this player is one of the people in the match.
    pub fn belongs_to(&self, player: &Name) -> bool {
        let players = self.summary.iter().flat_map(|summary| &summary.players);
        let mut people = players.filter(|seated| !seated.is_bot());
        people.any(|person| player.matches(&person.name))
    }

    /// Whether the arcade wrote it unasked.
    pub fn is_autosave(&self) -> bool {
        self.name.starts_with(AUTOSAVE_START)
    }

    /// How long ago it was written, in words.
    pub fn age(&self) -> String {
        age(self.modified)
    }
}

pub(crate) struct Saves<'a> {
    pub folder: &'a Folder,
    pub db: &'a Database,
}

impl Saves<'_> {
    pub fn folder(&self) -> PathBuf {
        self.folder.join("saves")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(format!("{name}.json"))
    }

    /// Every save, newest first.
    pub fn all(&self) -> Vec<SaveInfo> {
        self.list(None, |_| true).collect()
    }

    /// A player's saves, newest first. Other players' autosaves are not even read.
    pub fn of(&self, player: &Name) -> impl Iterator<Item = SaveInfo> {
        let start = autosave_start(player);
        let may_be_own =
            move |name: &str| !name.starts_with(AUTOSAVE_START) || name.starts_with(&start);
        self.list(Some(player), may_be_own)
            .filter(|save| save.belongs_to(player))
    }

    pub fn newest_unfinished(&self, player: &Name) -> Option<SaveInfo> {
        let is_open = |summary: &Summary| {
            let has_result = || self.db.read(|db| results::exists(db, &summary.id));
            !summary.over && !summary.endless && has_result() != Ok(true)
        };
        self.list(Some(player), |_| true)
            .find(|save| save.belongs_to(player) && save.summary.as_ref().is_ok_and(is_open))
    }

    /// The name as it is written, whatever the letter case of the one that is asked for.
    pub fn find(&self, name: &str) -> Option<String> {
        let (name, key) = (without_extension(name), fold(without_extension(name)));
        let is_plain = !name.contains(std::path::is_separator);
        // Where the file system ignores letter case, only the listing has the true spelling.
        if is_plain && cfg!(target_os = "linux") && self.path(name).is_file() {
            return Some(name.to_owned());
        }
        if let Ok(Some(stored)) = self.stored(&key) {
            return Some(stored.autosave);
        }
        let alike = self.files(|other| fold(other) == key).into_keys();
        alike.min_by_key(|other| (other != name, other.clone()))
    }

    pub fn named(&self, name: &str) -> Option<SaveInfo> {
        let name = self.find(name)?;
        match self.stored(&name) {
            Ok(Some(stored)) => Some(self.describe_stored(stored)),
            _ => Some(self.describe_file(modified(&self.path(&name))?, name)),
        }
    }

    /// The name of the save at `path`, unless that is an autosave or lies elsewhere.
    pub fn name_at(&self, path: &Path) -> Option<String> {
        let name = path.file_stem()?.to_str()?;
        (self.path(name) == path && !name.starts_with(AUTOSAVE_START)).then(|| name.to_owned())
    }

    /// The stored match that an autosave's path stands for. The file counts instead only where it
    /// was played further, as on another machine.
    pub fn behind(&self, path: &Path) -> Result<Option<Private>, Fault> {
        #[derive(Deserialize)]
        struct Moves {
            moves: Vec<IgnoredAny>,
        }
        let name = path.file_stem().and_then(|stem| stem.to_str());
        let is_ours = |name: &&str| disk::followed(path) == disk::followed(&self.path(name));
        let Some(stored) = name
            .filter(is_ours)
            .map_or(Ok(None), |name| self.stored(name))?
        else {
            return Ok(None);
        };
        let moves = || {
            Some(
                serde_json::from_str::<Moves>(&read(path).ok()?)
                    .ok()?
                    .moves
                    .len(),
            )
        };
        let is_further = modified(path) > Some(stored.updated) && moves() > Some(stored.moves);
        Ok((!is_further).then_some(stored))
    }

    pub fn delete(&self, save: &SaveInfo) -> Result<(), Fault> {
        let stored = self.stored(&save.name)?;
        if let Some(stored) = &stored {
            self.db
                .write(Outlast::Kill, |db| matches::discard(db, stored.number))?;
        }
        match fs::remove_file(&save.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && stored.is_some() => Ok(()),
            removed => removed.map_err(|error| Fault::disk("delete", &save.path, error)),
        }
    }

    pub fn save(&self, name: &str, game: &Match, most: Option<usize>) -> Result<String, Fault> {
        let name = checked_name(without_extension(name))?;
        let (owner, text) = (owner(game.players())?, game.record().to_json()?);
        let _lock = self.folder.lock()?;
        let name = match self.named(name) {
            Some(earlier) if earlier.belongs_to(&owner) => earlier.name,
            Some(other) => {
                let whose = other.summary.map_or("unreadable", |_| "another player's");
                let name = quoted(name);
                return Err(format!("The save {name} is {whose}. Choose another name.").into());
            }
            None => {
                let count = || {
                    self.own_files(&owner, |name| !name.starts_with(AUTOSAVE_START))
                        .count()
                };
                if let Some(most) = most.filter(|&most| count() >= most) {
                    let advice = "Delete one, or save under one of their names.";
                    return Err(format!("A player may keep {most} saves here. {advice}").into());
                }
                name.to_owned()
            }
        };
        self.write(&name, &text).map(|()| name)
    }

    pub fn autosave(&self, game: &Match) -> Result<String, Fault> {
        let (owner, name) = (owner(game.players())?, autosave_name_of(game)?);
        let text = game.record().to_json()?;
        let _lock = self.folder.lock()?;
        let is_new = !self.path(&name).exists();
        self.write(&name, &text)?;
        if is_new {
            let start = autosave_start(&owner);
            let others = self.own_files(&owner, |other| other.starts_with(&start) && other != name);
            self.remove(others.skip(KEPT - 1).map(|old| old.name));
        }
        Ok(name)
    }

    /// Removes the files of autosaves that are needless. One that stays does no harm.
    pub fn remove(&self, names: impl IntoIterator<Item = String>) {
        for name in names {
            fs::remove_file(self.path(&name)).ok();
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Fault> {
        let (folder, path) = (self.folder(), self.path(name));
        if path.is_symlink() {
            return Err(
                format!("The save {} is a link. Choose another name.", quoted(name)).into(),
            );
        }
        if fs::create_dir(&folder).is_ok() {
            disk::share(&folder);
        }
        disk::replace(&path, text.as_bytes()).map_err(|error| Fault::disk("write", &path, error))
    }

    fn stored(&self, name: &str) -> Result<Option<Private>, Fault> {
        if !name.starts_with(AUTOSAVE_START) {
            return Ok(None);
        }
        self.db.read(|db| matches::named(db, name))
    }

    /// Newest first. A file is read only when its turn comes.
    fn list<F: Fn(&str) -> bool>(
        &self,
        player: Option<&Name>,
        wanted: F,
    ) -> impl Iterator<Item = SaveInfo> + use<'_, F> {
        let mut files = self.files(wanted);
        let stored = self.db.read(|db| matches::unfinished(db, player));
        let mut entries = Vec::new();
        for stored in stored.unwrap_or_default() {
            let written = files.remove(&stored.autosave).unwrap_or(stored.updated);
            entries.push((
                written.max(stored.updated),
                stored.autosave.clone(),
                Some(stored),
            ));
        }
        entries.extend(
            files
                .into_iter()
                .map(|(name, written)| (written, name, None)),
        );
        entries.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        entries
            .into_iter()
            .map(|(modified, name, stored)| match stored {
                Some(stored) => SaveInfo {
                    modified,
                    ..self.describe_stored(stored)
                },
                None => self.describe_file(modified, name),
            })
    }

    /// Newest first.
    fn own_files(
        &self,
        player: &Name,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = SaveInfo> {
        let mut files: Vec<_> = self.files(wanted).into_iter().collect();
        files.sort_by_key(|&(_, modified)| std::cmp::Reverse(modified));
        let described = files
            .into_iter()
            .map(|(name, modified)| self.describe_file(modified, name));
        described.filter(|save| save.belongs_to(player))
    }

    /// When each file was written, by name.
    fn files(&self, wanted: impl Fn(&str) -> bool) -> HashMap<String, SystemTime> {
        let entry = |file: String| {
            let name = file.strip_suffix(".json").filter(|name| wanted(name))?;
            Some((name.to_owned(), modified(&self.path(name))?))
        };
        file_names(&self.folder()).filter_map(entry).collect()
    }

    fn describe_file(&self, modified: SystemTime, name: String) -> SaveInfo {
        let path = self.path(&name);
        let summary = read(&path)
            .map_err(Refusal::from)
            .and_then(|text| Summary::parse(&text));
        SaveInfo {
            name,
            path,
            modified,
            summary: summary.map_err(|refusal| printable(&refusal.to_string()).into()),
        }
    }

    fn describe_stored(&self, stored: Private) -> SaveInfo {
        SaveInfo {
            path: self.path(&stored.autosave),
            name: stored.autosave,
            modified: stored.updated,
            summary: Ok(stored.summary),
        }
    }
}

pub(crate) fn read(path: &Path) -> Result<String, Fault> {
    read_at_most(path, LARGEST_SAVE_MEGABYTES, WESTERN)
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path)
        .ok()
        .filter(fs::Metadata::is_file)?
        .modified()
        .ok()
}
