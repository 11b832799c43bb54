//! Paying points into `rating.txt`.
//!
//! A payment is booked in the database with the move that earns it, and is owed from then on. To pay
//! what is owed, the new file is written to a draft with a number in its name. A synced commit
//! marks the payments with that number, and the draft is renamed. So a draft that is still there
//! was never paid: the next writer takes its marks back, drops it, and pays into the file as it is
//! by then.

pub mod line;
pub mod payments;
pub mod ratings;

use std::fs;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::files::access::Readers;
use crate::files::disk::{self, followed};
use crate::files::encoding::{WESTERN, decode};
use crate::files::folder::{Folder, LARGEST_FILE_MEGABYTES, RATINGS};
use crate::name::Name;
use ratings::Ratings;

/// Everyone's points in `rating.txt`. [`Store::points`](crate::Store::points) gives it.
#[derive(Clone, Copy)]
pub struct Points<'a> {
    pub(crate) folder: &'a Folder,
    pub(crate) db: &'a Database,
    pub(crate) latest: &'a Mutex<Parsed>,
}

/// The file as it was last read or written. Comparing its bytes is far quicker than parsing.
#[derive(Default)]
pub(crate) struct Parsed {
    bytes: Vec<u8>,
    ratings: Arc<Ratings>,
}

impl<'a> Points<'a> {
    /// Reads the file.
    pub fn read(self) -> Result<Arc<Ratings>, Error> {
        Ok(Arc::clone(&self.current()?.ratings))
    }

    /// Adds the players who are new, with no points.
    pub fn enrol(self, names: &[Name]) -> Result<(), Error> {
        let known = self.read()?;
        if names.iter().all(|name| known.score(name).is_some()) {
            return Ok(());
        }
        // While this is held, the edit would have to copy the whole file's content.
        drop(known);
        self.db.check_in_place()?;
        let _lock = self.folder.lock()?;
        let text = self.edit(names.iter().map(|name| (name.clone(), 0)))?;
        self.folder
            .write(RATINGS, text.as_bytes(), Readers::AsBefore)
    }

    /// Pays the points that a kill or a failed write has left owed, if there are any.
    pub fn recover(self) -> Result<(), Error> {
        let has_draft = || payments::drafts(self.folder).next().is_some();
        let owed = self.db.read(payments::owed);
        if owed.is_ok_and(|owed| !owed.is_empty() || has_draft()) {
            self.pay()?;
        }
        Ok(())
    }

    /// Pays all that is owed, so that it outlasts a power cut, and gives the file as it is then.
    pub fn pay(self) -> Result<Arc<Ratings>, Error> {
        self.db.prepare()?;
        let _lock = self.folder.lock()?;
        self.take_back_drafts()?;
        let owed = self.db.read(payments::owed)?;
        let Some(last) = owed.last() else {
            return self.read();
        };
        let named = |it: &payments::Payment| Some((Name::tidy(&it.name).ok()?, it.points));
        let text = self.edit(owed.iter().filter_map(named))?;

        let number = rand::random::<u64>().cast_signed() & i64::MAX;
        let draft = payments::draft_path(self.folder, number);
        let target = followed(&self.folder.join(RATINGS));
        let failed = |error| Error::disk("write", &target, error);
        disk::write_draft(&draft, &target, text.as_bytes(), Readers::AsBefore).map_err(failed)?;
        // Sync the folder first: marked payments with no draft count as paid.
        disk::sync_folder_of(&draft);
        let mark = |db: &_| payments::mark(db, number, last.number);
        self.db.write(Outlast::PowerCut, mark)?;
        fs::rename(&draft, &target).map_err(failed)?;
        self.read()
    }

    /// Replaces the file by the text that `change` makes of it.
    pub(crate) fn rewrite(self, change: impl FnOnce(&Ratings) -> String) -> Result<(), Error> {
        let _lock = self.folder.lock()?;
        let text = change(&Ratings::parse(&self.edit(std::iter::empty())?));
        self.folder
            .write(RATINGS, text.as_bytes(), Readers::AsBefore)
    }

    /// The file's text with these points added. The caller holds the lock.
    fn edit(self, payments: impl Iterator<Item = (Name, u64)>) -> Result<String, Error> {
        let mut current = self.current()?;
        let Parsed { bytes, ratings } = &mut *current;
        if str::from_utf8(bytes).is_err() {
            self.keep_copy(bytes)?;
        }
        let ratings = Arc::make_mut(ratings);
        for (name, points) in payments {
            ratings.add(&name, points);
        }
        let text = ratings.to_string();
        *bytes = text.clone().into_bytes();
        // A file past the limit could never be read again.
        let fits = disk::check_size(text.len() as u64, LARGEST_FILE_MEGABYTES);
        fits.map_err(|cause| Error::disk("add to", &self.folder.join(RATINGS), cause))?;
        Ok(text)
    }

    fn current(self) -> Result<MutexGuard<'a, Parsed>, Error> {
        let bytes = self.folder.bytes(RATINGS, LARGEST_FILE_MEGABYTES)?;
        let mut latest = self.latest.lock();
        if latest.bytes != bytes {
            let ratings = Arc::new(Ratings::parse(&decode(bytes.clone(), WESTERN)));
            *latest = Parsed { bytes, ratings };
        }
        Ok(latest)
    }

    /// A code page is only ever guessed, so the bytes are kept in case the guess was wrong.
    fn keep_copy(self, bytes: &[u8]) -> Result<(), Error> {
        let holds_them = |name: &str| fs::read(self.folder.join(name)).is_ok_and(|it| it == bytes);
        let name = disk::first_free("rating-original", |stem| {
            let name = format!("{stem}.txt");
            !self.folder.join(&name).exists() || holds_them(&name)
        }) + ".txt";
        if !holds_them(&name) {
            self.folder.write(&name, bytes, Readers::AsBefore)?;
            let remark =
                format!("{RATINGS} was not UTF-8, and is now. The old file is kept as {name}.");
            self.folder.remark(remark);
        }
        Ok(())
    }

    fn take_back_drafts(self) -> Result<(), Error> {
        for number in payments::drafts(self.folder) {
            self.db
                .write(Outlast::PowerCut, |db| payments::take_back(db, number))?;
            let draft = payments::draft_path(self.folder, number);
            fs::remove_file(&draft).map_err(|error| Error::disk("remove", &draft, error))?;
        }
        Ok(())
    }
}
