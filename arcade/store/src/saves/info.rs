//! One save, as it is listed and read.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arcade_game::Refusal;
use arcade_game::engine::Summary;
use arcade_game::text::printable;

use super::names::AUTOSAVE_START;
use crate::accounts::company::Company;
use crate::calendar::age;
use crate::error::Error;
use crate::files::encoding::{WESTERN, read_at_most};
use crate::name::Name;

const LARGEST_SAVE_MEGABYTES: u64 = 512;

/// A file in the `saves` folder, or an unfinished match in the database.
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
    /// Whether it is an attempt at the daily challenge, which is lost if it is deleted.
    pub is_daily: bool,
}

impl SaveInfo {
    /// Whether this player is one of the people in the match.
    pub fn belongs_to(&self, player: &Name) -> bool {
        self.people().any(|person| player.matches(person))
    }

    /// Whether the player is in the match, and everyone else in it is at the same device. Nobody may
    /// play another's seat.
    pub fn is_own(&self, company: &Company) -> bool {
        self.belongs_to(&company.player)
            && self.people().all(|person| company.find(person).is_some())
    }

    /// Whether the arcade wrote it unasked.
    pub fn is_autosave(&self) -> bool {
        self.name.starts_with(AUTOSAVE_START)
    }

    /// How long ago it was written, in words.
    pub fn age(&self) -> String {
        age(self.modified)
    }

    pub(crate) fn of_file(name: String, path: PathBuf, modified: SystemTime) -> Self {
        let text = read_save_file(&path).map_err(Refusal::from);
        let summary = text.and_then(|text| Summary::parse(&text));
        Self {
            name,
            path,
            modified,
            is_daily: false,
            summary: summary.map_err(|refusal| printable(&refusal.to_string()).into()),
        }
    }

    /// The names of the players who aren't bots.
    pub fn people(&self) -> impl Iterator<Item = &String> {
        let players = self.summary.iter().flat_map(|summary| &summary.players);
        players
            .filter(|player| !player.is_bot())
            .map(|person| &person.name)
    }
}

pub(crate) fn read_save_file(path: &Path) -> Result<String, Error> {
    read_at_most(path, LARGEST_SAVE_MEGABYTES, WESTERN)
}

pub(crate) fn unloadable(path: &Path, cause: &Refusal) -> Refusal {
    let file = path.file_name().unwrap_or(path.as_os_str()).display();
    printable(&format!("Can't open the save {file}. {cause}")).into()
}
