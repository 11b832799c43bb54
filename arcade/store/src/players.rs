//! Renaming a player, and forgetting one, in all of a data folder.
//!
//! Each goes from the database to the saves, and to `rating.txt` last. Every step can be repeated,
//! and the old name stays known until the last one. So after a kill, the same order finishes the job.

use crate::accounts::lookalikes::Lookalikes;
use crate::accounts::renames;
use crate::db::Outlast;
use crate::device::Device;
use crate::error::Error;
use crate::matches::{Matches, Write};
use crate::name::Name;
use crate::points::Points;

/// The folder's players. [`Store::players`](crate::Store::players) gives it.
///
/// No server may change the folder meanwhile. Its rooms and tournaments have names in them too, so
/// the caller brings the `writes` that change those.
#[derive(Clone, Copy)]
pub struct Players<'a> {
    pub(crate) matches: Matches<'a>,
    pub(crate) points: Points<'a>,
    pub(crate) device: Device<'a>,
}

impl Players<'_> {
    /// Whether anything in the folder is under this name.
    pub fn knows(self, name: &Name) -> Result<bool, Error> {
        Ok(self.points.read()?.score(name).is_some()
            || self.matches.db.read(|db| renames::is_known(db, name))?
            || self.matches.saves.all().any(|save| save.belongs_to(name)))
    }

    /// Refuses a name that shows nothing, or is one of the arcade's own.
    pub fn check_new_name(self, name: &Name) -> Result<(), Error> {
        Ok(Lookalikes::default().check(name)?)
    }

    /// Moves all that is under the `old` name to the `new` one, and adds it to what is there.
    pub fn rename(self, old: &Name, new: &Name, writes: &[Write]) -> Result<(), Error> {
        self.points.pay()?;
        self.matches.db.write(Outlast::PowerCut, |db| {
            renames::rename(db, old, new)?;
            self.matches.apply(db, writes)
        })?;
        self.matches.saves.rename_player(old, new)?;
        if self.device.player().as_ref() == Some(old) {
            self.device.set_player(new)?;
        }
        self.points
            .rewrite(|ratings| ratings.renamed(old, Some(new)))
    }

    /// What the next player who is forgotten is called in their opponents' results.
    pub fn stand_in(self) -> Result<Name, Error> {
        Ok(self
            .matches
            .db
            .write(Outlast::Kill, renames::next_former_player)?
            .parse::<Name>()?)
    }

    /// Deletes all that is a player's own, and puts a `stand_in` wherever others have met them.
    pub fn forget(self, name: &Name, stand_in: &Name, writes: &[Write]) -> Result<(), Error> {
        self.points.pay()?;
        let saves = self.matches.saves;
        for save in saves.of(&name.clone().into()) {
            saves.delete(&save)?;
        }
        self.matches.db.write(Outlast::PowerCut, |db| {
            renames::rename(db, name, stand_in)?;
            self.matches.apply(db, writes)?;
            renames::purge(db, stand_in)
        })?;
        saves.rename_player(name, stand_in)?;
        if self.device.player().as_ref() == Some(name) {
            self.device.forget_player()?;
        }
        self.points.rewrite(|ratings| ratings.renamed(name, None))
    }
}
