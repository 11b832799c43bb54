//! Saves, and the unfinished matches that are listed with them.
//!
//! An unfinished match is its row in the database. Leaving one also writes that row to a file with
//! the same name, which starts with `auto-`, so that it can be passed on like any save.

pub mod info;
pub mod names;
mod shelf;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, io};

use arcade_game::engine::{Notice, Record, Summary};
use arcade_game::text::{fold, quoted};

use crate::accounts::company::Company;
use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::files::disk::{first_free, followed};
use crate::files::folder::{Folder, SAVES};
use crate::history::results;
use crate::matches::records;
use crate::matches::unfinished::{self, UnfinishedMatch};
use crate::matches::writes::Autosave;
use crate::name::Name;
use crate::upgrade::release_1;
use info::{SaveInfo, read_save_file, unloadable};
use names::{
    AUTOSAVE_START, autosave_start, checked_name, default_name, owner, stem, without_extension,
};
use shelf::Shelf;

/// The saves and the unfinished matches. [`Store::saves`](crate::Store::saves) gives it.
#[derive(Clone, Copy)]
pub struct Saves<'a> {
    pub(crate) folder: &'a Folder,
    pub(crate) db: &'a Database,
    /// How many named saves one player may keep.
    pub(crate) most: Option<usize>,
}

/// Where a match has been saved.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The save's name, as it is written.
    pub name: String,
    /// The new name of another match's save that had this one.
    pub displaced_to: Option<String>,
}

/// The save that holds the play which a return to an earlier save replaces.
pub(crate) struct LaterPlay {
    pub name: String,
    /// An earlier return may have left the very same save.
    pub is_new: bool,
}

impl Saved {
    /// What the player is told.
    pub fn notice(&self) -> Notice {
        let name = &self.name;
        let also = match &self.displaced_to {
            Some(other) => format!(" Another match had that name, and is kept as {other}."),
            None => String::new(),
        };
        let notice = Notice::new("saved", format!("Saved as {name}.{also}"));
        notice
            .with("name", &**name)
            .with("displaced_to", self.displaced_to.clone())
    }
}

impl<'a> Saves<'a> {
    /// Where their files are.
    pub fn folder(self) -> PathBuf {
        self.folder.join(SAVES)
    }

    /// Every save and every unfinished match, newest first. A file is read only when its turn comes.
    pub fn all(self) -> impl ExactSizeIterator<Item = SaveInfo> + use<'a> {
        self.list(None, |_| true)
    }

    /// The same for the matches that a player has alone, or with their company.
    pub fn of(self, company: &Company) -> Vec<SaveInfo> {
        let mut saves = Vec::new();
        for owner in company.names() {
            let start = autosave_start(owner);
            // Other players' autosaves are not even read.
            let may_be_own =
                |name: &str| !name.starts_with(AUTOSAVE_START) || name.starts_with(&start);
            let is_owners = |save: &SaveInfo| {
                save.people()
                    .next()
                    .is_some_and(|first| owner.matches(first))
            };
            let listed = self.list(Some(owner), may_be_own);
            saves.extend(listed.filter(|save| is_owners(save) && save.is_own(company)));
        }
        saves.sort_by_key(|save| Reverse(save.modified));
        saves
    }

    /// The player's newest match that is still to be finished.
    pub fn newest_unfinished(self, player: &Name) -> Option<SaveInfo> {
        let is_open = |summary: &Summary| !summary.endless && !self.has_ended(summary);
        let mut saves = self.list(Some(player), |_| true);
        saves.find(|save| save.belongs_to(player) && save.summary.as_ref().is_ok_and(is_open))
    }

    /// Whether a save's match has a result, which may have come after the save.
    pub fn has_ended(self, summary: &Summary) -> bool {
        summary.over || self.db.read(|db| results::exists(db, &summary.id)) == Ok(true)
    }

    /// Finds a save by its name, whatever the letter case, or else a file by its path.
    pub fn find(self, name_or_path: &Path) -> Result<PathBuf, Error> {
        let spelling = |name: &str| {
            let name = without_extension(name);
            let stored = self.row_named(&fold(name)).ok().flatten();
            stored
                .map(|stored| stored.name)
                .or_else(|| self.shelf().find(name))
        };
        match name_or_path.to_str().and_then(spelling) {
            Some(name) => Ok(self.path(&name)),
            None if name_or_path.exists() => Ok(name_or_path.to_owned()),
            None => Err(format!(
                "There is no save called {}, and no such file. `arcade saves` lists the saves.",
                quoted(&name_or_path.to_string_lossy())
            )
            .into()),
        }
    }

    /// The save of this name that a player may use on a server.
    pub fn own(self, company: &Company, name: &str) -> Result<SaveInfo, Error> {
        match self.named(without_extension(name)) {
            Some(save) if save.is_own(company) => Ok(save),
            // Nobody can tell whose a damaged one is.
            Some(SaveInfo {
                path,
                summary: Err(cause),
                ..
            }) => {
                // A file that can't be read at all is the folder's owner's business.
                read_save_file(&path)?;
                Err(unloadable(&path, &cause).into())
            }
            _ => Err(Error::NoSuchSave(name.to_owned())),
        }
    }

    /// Deletes a save, or an unfinished match with its file.
    pub fn delete(self, save: &SaveInfo) -> Result<(), Error> {
        let stored = self.row_named(&save.name)?;
        if let Some(stored) = stored.as_ref().filter(|stored| !stored.summary.over) {
            self.db
                .write(Outlast::Kill, |db| unfinished::discard(db, stored.number))?;
        }
        match fs::remove_file(&save.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && stored.is_some() => Ok(()),
            removed => removed.map_err(|error| Error::disk("delete", &save.path, error)),
        }
    }

    /// Saves a match under a name. That replaces only a save of the same match: the player's save
    /// of another is kept under a new name, and another player's name is refused.
    pub fn save(self, name: &str, record: &Record) -> Result<Saved, Error> {
        let name = checked_name(without_extension(name))?;
        let player = owner(record.players())?;
        let text = record.to_json()?;
        let shelf = self.shelf();
        let _lock = self.folder.lock()?;
        let earlier = self.named(name);
        let name = earlier
            .as_ref()
            .map_or(name, |earlier| &earlier.name)
            .to_owned();
        let mut displaced_to = None;
        match &earlier {
            None => self.check_room(&player)?,
            Some(other) if !other.belongs_to(&player) => {
                let whose = other
                    .summary
                    .as_ref()
                    .map_or("unreadable", |_| "another player's");
                return Err(format!(
                    "The save {} is {whose}. Choose another name.",
                    quoted(&name)
                )
                .into());
            }
            Some(own) if own.summary.as_ref().is_ok_and(|own| own.id == record.id()) => {}
            Some(_) => {
                self.check_room(&player)?;
                let other = first_free(&stem(&name), |name| shelf.find(name).is_none());
                shelf.rename(&name, &other)?;
                displaced_to = Some(other);
            }
        }
        let written = shelf.write(&name, &text);
        if let (Err(_), Some(other)) = (&written, &displaced_to) {
            shelf.rename(other, &name).ok();
        }
        written.map(|()| Saved { name, displaced_to })
    }

    /// Brings the autosaves' files into line with their rows, after a commit.
    #[doc(hidden)]
    pub fn update(self, files: &[Autosave]) -> Result<(), Error> {
        for file in files {
            // Taking the lock would make a folder anew that has been moved away.
            self.db.check_in_place()?;
            let _lock = self.folder.lock()?;
            match file {
                Autosave::Write(id) => self.write_autosave(id)?,
                Autosave::Remove(name) => self.remove(name),
            }
        }
        Ok(())
    }

    /// Gives a person another name in every file. An autosave's own name follows its player's.
    pub(crate) fn rename_player(self, old: &Name, new: &Name) -> Result<(), Error> {
        let shelf = self.shelf();
        let _lock = self.folder.lock()?;
        let files = shelf.files(|_| true).into_keys();
        for save in files
            .filter_map(|name| shelf.describe(name))
            .filter(|save| save.belongs_to(old))
        {
            // One that is damaged past its head can't be loaded under any name.
            let Ok(mut record) = Record::parse(&read_save_file(&save.path)?) else {
                continue;
            };
            record.rename(|name| old.matches(name), new.as_str());
            let rest = save.name.strip_prefix(&autosave_start(old));
            let name = rest.map_or(save.name.clone(), |rest| autosave_start(new) + rest);
            if name != save.name {
                self.db.write(Outlast::Kill, |db| {
                    release_1::rename_save(db, &save.name, &name)
                })?;
                shelf.rename(&save.name, &name)?;
            }
            shelf.rewrite(&name, &record.to_json()?, save.modified)?;
        }
        Ok(())
    }

    /// Writes a stored match as a save, before a return to an earlier save replaces its moves.
    pub(crate) fn keep_later_play(self, id: &str) -> Result<Option<LaterPlay>, Error> {
        let Some(parts) = self.db.read(|db| records::read(db, id))? else {
            return Ok(None);
        };
        let record = Record::try_from(parts)?;
        let text = record.to_json()?;
        let shelf = self.shelf();
        let _lock = self.folder.lock()?;
        let stem = format!("{}-later", default_name(record.game(), id));
        let name = first_free(&stem, |name| {
            !shelf.path(name).exists() || shelf.holds(name, &text)
        });
        let is_new = !shelf.path(&name).exists();
        if is_new {
            self.check_room(&owner(record.players())?).map_err(|full| {
                format!("Your later moves have to be kept as a save first. {full}")
            })?;
            shelf.write(&name, &text)?;
        }
        Ok(Some(LaterPlay { name, is_new }))
    }

    /// The stored match that an autosave's path stands for. A file that has more moves than the row
    /// was played on elsewhere, and counts as any other save.
    pub(crate) fn row_behind(self, path: &Path) -> Result<Option<Summary>, Error> {
        let name = path.file_stem().and_then(|stem| stem.to_str());
        let name = name.filter(|name| followed(path) == followed(&self.path(name)));
        let Some(stored) = self.row_named(name.unwrap_or_default())? else {
            return Ok(None);
        };
        let file = read_save_file(path)
            .ok()
            .and_then(|text| Record::parse(&text).ok());
        let moves = self.db.read(|db| records::count_moves(db, stored.number))?;
        Ok(file
            .is_none_or(|file| file.length() <= moves)
            .then_some(stored.summary))
    }

    /// The name of the save at `path`, unless that is an autosave or lies elsewhere.
    pub(crate) fn name_at(self, path: &Path) -> Option<String> {
        let name = path.file_stem()?.to_str()?;
        (self.path(name) == path && !name.starts_with(AUTOSAVE_START)).then(|| name.to_owned())
    }

    pub(crate) fn path(self, name: &str) -> PathBuf {
        self.shelf().path(name)
    }

    /// For a file that is needless. One that stays does no harm.
    pub(crate) fn remove(self, name: &str) {
        fs::remove_file(self.path(name)).ok();
    }

    /// It reads the row under the folder's lock, so a match that has ended since gets no file.
    fn write_autosave(self, id: &str) -> Result<(), Error> {
        let stored = self.db.read(|db| match unfinished::kept_with_id(db, id)? {
            Some(kept) if !kept.summary.endless => Ok(Some(kept.name).zip(records::read(db, id)?)),
            _ => Ok(None),
        })?;
        let Some((name, parts)) = stored else {
            return Ok(());
        };
        let text = Record::try_from(parts)?.to_json()?;
        let is_from_elsewhere = self.row_behind(&self.path(&name))?.is_none();
        if is_from_elsewhere || self.shelf().holds(&name, &text) {
            return Ok(());
        }
        self.shelf().write(&name, &text)
    }

    fn check_room(self, player: &Name) -> Result<(), Error> {
        let Some(most) = self.most else {
            return Ok(());
        };
        let shelf = self.shelf();
        let names = shelf
            .files(|name| !name.starts_with(AUTOSAVE_START))
            .into_keys();
        let saves = names.filter_map(|name| shelf.describe(name));
        if saves.filter(|save| save.belongs_to(player)).count() >= most {
            return Err(format!("A player may keep {most} saves here. Delete one first.").into());
        }
        Ok(())
    }

    fn named(self, name: &str) -> Option<SaveInfo> {
        match self.row_named(&fold(name)) {
            Ok(Some(stored)) => Some(self.describe(stored)),
            _ => self.shelf().describe(self.shelf().find(name)?),
        }
    }

    fn row_named(self, name: &str) -> Result<Option<UnfinishedMatch>, Error> {
        if !name.starts_with(AUTOSAVE_START) {
            return Ok(None);
        }
        self.db.read(|db| unfinished::named(db, name))
    }

    fn list<F: Fn(&str) -> bool>(
        self,
        player: Option<&Name>,
        is_wanted: F,
    ) -> impl ExactSizeIterator<Item = SaveInfo> + use<'a, F> {
        let mut files = self.shelf().files(is_wanted);
        let mut entries = Vec::new();
        for stored in self
            .db
            .read(|db| unfinished::kept(db, player))
            .unwrap_or_default()
        {
            // Its file is written when it is left, which may be after its last move.
            let left = files.remove(&stored.name).unwrap_or(stored.updated);
            entries.push((left.max(stored.updated), stored.name.clone(), Some(stored)));
        }
        entries.extend(
            files
                .into_iter()
                .map(|(name, written)| (written, name, None)),
        );
        entries.sort_by(|one, other| other.0.cmp(&one.0).then_with(|| one.1.cmp(&other.1)));
        entries
            .into_iter()
            .map(move |(modified, name, stored)| match stored {
                Some(stored) => self.describe(stored),
                None => SaveInfo::of_file(name.clone(), self.path(&name), modified),
            })
    }

    fn describe(self, stored: UnfinishedMatch) -> SaveInfo {
        SaveInfo {
            path: self.path(&stored.name),
            name: stored.name,
            modified: stored.updated,
            summary: Ok(stored.summary),
            is_daily: stored.is_daily,
        }
    }

    fn shelf(self) -> Shelf {
        Shelf(self.folder())
    }
}
