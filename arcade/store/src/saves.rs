//! The `saves` folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arcade_game::engine::{Cabinet, Match, Record, Summary};
use arcade_game::text::{fold, printable, quoted};
use arcade_game::{Player, Refusal};

use crate::disk::{self, failure};
use crate::encoding::read_at_most;
use crate::{Name, Store};

const AUTOSAVE_START: &str = "auto-";
const AUTOSAVES_KEPT: usize = 10;
const LONGEST_NAME: usize = 60;
const LARGEST_SAVE_MEGABYTES: u64 = 512;

/// A file in the `saves` folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SaveInfo {
    /// The file's name, without `.json`. It may hold any character.
    pub name: String,
    /// Where it is.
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
        players
            .into_iter()
            .any(|it| !it.is_bot() && player.matches(&it.name))
    }

    /// Whether the arcade wrote it unasked.
    pub fn is_autosave(&self) -> bool {
        self.name.starts_with(AUTOSAVE_START)
    }

    /// How long ago it was written, in words.
    pub fn age(&self) -> String {
        let seconds = self.modified.elapsed().unwrap_or_default().as_secs();
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
        match units.into_iter().find(|&(length, _)| seconds >= length) {
            Some((length, unit)) => arcade_game::text::counted(seconds / length, unit) + " ago",
            None => "just now".to_owned(),
        }
    }
}

impl Store {
    /// Where the saves are.
    pub fn saves_folder(&self) -> PathBuf {
        self.folder().join("saves")
    }

    /// Every save, newest first.
    pub fn saves(&self) -> Vec<SaveInfo> {
        self.saves_named(|_| true)
    }

    /// The player's newest match that is still to be finished.
    pub fn unfinished_match(&self, player: &Name) -> Option<SaveInfo> {
        let is_open = |it: &Summary| !it.over && !it.endless && self.has_result(&it.id) != Ok(true);
        let mut saves = self.saves().into_iter();
        saves.find(|save| save.belongs_to(player) && save.summary.as_ref().is_ok_and(is_open))
    }

    /// The save of this name, whatever its letter case.
    pub fn save_named(&self, name: &str) -> Option<SaveInfo> {
        let (name, key) = (without_extension(name), fold(without_extension(name)));
        let saves = self.saves_named(|other| fold(other) == key);
        saves
            .iter()
            .find(|save| save.name == name)
            .or(saves.first())
            .cloned()
    }

    /// Finds a save by its name, or else a file by its path.
    pub fn find_save(&self, name_or_path: &Path) -> Result<PathBuf, Refusal> {
        match name_or_path.to_str().and_then(|name| self.save_named(name)) {
            Some(save) => Ok(save.path),
            None if name_or_path.exists() => Ok(name_or_path.to_owned()),
            None => Err(format!(
                "There is no save called {}, and no such file. `arcade saves` lists the saves.",
                quoted(&name_or_path.to_string_lossy())
            )
            .into()),
        }
    }

    /// Reads a save, and finds its game among `cabinets`.
    pub(crate) fn read_save(
        path: &Path,
        cabinets: &[Cabinet],
    ) -> Result<(Cabinet, Record), Refusal> {
        let record = Record::parse(&read_at_most(path, LARGEST_SAVE_MEGABYTES)?)?;
        for player in record.players() {
            player.name.parse::<Name>()?;
        }
        Ok((Cabinet::find(cabinets, record.game())?, record))
    }

    /// Deletes a save.
    pub fn delete_save(&self, save: &SaveInfo) -> Result<(), Refusal> {
        fs::remove_file(&save.path).map_err(|error| failure("delete", &save.path, error))
    }

    /// Saves a match under a name, which is returned as it is written.
    ///
    /// It replaces the same player's save of that name. `most` limits that player's named saves.
    pub fn save(&self, name: &str, game: &Match, most: Option<usize>) -> Result<String, Refusal> {
        let name = checked_name(without_extension(name))?;
        let owner = owner(game.players())?;
        let text = game.record().to_json()?;
        let _lock = self.lock()?;
        let name = match self.save_named(name) {
            Some(earlier) if earlier.belongs_to(&owner) => earlier.name,
            Some(other) => {
                let whose = if other.summary.is_ok() {
                    "another player's"
                } else {
                    "unreadable"
                };
                let name = quoted(name);
                return Err(format!("The save {name} is {whose}. Choose another name.").into());
            }
            None => {
                let own = |save: &&SaveInfo| !save.is_autosave() && save.belongs_to(&owner);
                if let Some(most) = most.filter(|&it| self.saves().iter().filter(own).count() >= it)
                {
                    let advice = "Delete one, or save under one of their names.";
                    return Err(format!("A player may keep {most} saves here. {advice}").into());
                }
                name.to_owned()
            }
        };
        self.write_save(&name, &text)?;
        Ok(name)
    }

    /// Saves a match under a name of its own, and keeps the player's ten newest such saves.
    pub fn autosave(&self, game: &Match) -> Result<String, Refusal> {
        let (start, name) = autosave_name(game)?;
        let text = game.record().to_json()?;
        let _lock = self.lock()?;
        let is_new = !self.save_path(&name).exists();
        self.write_save(&name, &text)?;
        if is_new {
            let owner = owner(game.players())?;
            let others = self.saves_named(|other| other.starts_with(&start) && other != name);
            for old in others
                .iter()
                .filter(|it| it.belongs_to(&owner))
                .skip(AUTOSAVES_KEPT - 1)
            {
                self.delete_save(old)?;
            }
        }
        Ok(name)
    }

    /// Removes a finished match's autosave, if it has one.
    pub(crate) fn drop_autosave(&self, game: &Match) {
        if let Ok((_, name)) = autosave_name(game) {
            fs::remove_file(self.save_path(&name)).ok();
        }
    }

    fn save_path(&self, name: &str) -> PathBuf {
        self.saves_folder().join(format!("{name}.json"))
    }

    fn write_save(&self, name: &str, text: &str) -> Result<(), Refusal> {
        let path = self.save_path(name);
        if path.is_symlink() {
            return Err(
                format!("The save {} is a link. Choose another name.", quoted(name)).into(),
            );
        }
        disk::replace(&path, text).map_err(|error| failure("write", &path, error))
    }

    fn saves_named(&self, wanted: impl Fn(&str) -> bool) -> Vec<SaveInfo> {
        let files = fs::read_dir(self.saves_folder())
            .into_iter()
            .flatten()
            .flatten();
        let described = files.filter_map(|file| {
            let name = file.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            let path = Some(file.path()).filter(|path| wanted(&name) && path.is_file())?;
            let modified = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
            let text = read_at_most(&path, LARGEST_SAVE_MEGABYTES);
            let summary = text.and_then(|text| Summary::parse(&text));
            let summary = summary.map_err(|refusal| printable(&refusal.to_string()).into());
            Some(SaveInfo {
                name,
                path,
                modified,
                summary,
            })
        });
        let mut saves: Vec<SaveInfo> = described.collect();
        saves.sort_by(|a, b| {
            b.modified
                .cmp(&a.modified)
                .then_with(|| a.name.cmp(&b.name))
        });
        saves
    }
}

/// The name that a bare `!save` uses at first.
pub(crate) fn default_name(game: &Match) -> String {
    format!("{}-{}", game.cabinet().info().id, slug(game.id(), 6))
}

/// The start that all of this player's autosaves share, and the whole name.
pub(crate) fn autosave_name(game: &Match) -> Result<(String, String), Refusal> {
    let start = format!(
        "{AUTOSAVE_START}{}-",
        slug(owner(game.players())?.as_str(), 12)
    );
    let name = format!("{start}{}-{}", game.cabinet().info().id, slug(game.id(), 8));
    Ok((start, name))
}

fn owner(players: &[Player]) -> Result<Name, Refusal> {
    players
        .iter()
        .find(|player| !player.is_bot())
        .ok_or("No person plays this match.")?
        .name
        .parse()
}

fn slug(text: &str, longest: usize) -> String {
    fold(text)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .take(longest)
        .collect()
}

fn without_extension(name: &str) -> &str {
    name.strip_suffix(".json").unwrap_or(name)
}

/// Accepts the names that are a plain file's on every platform.
fn checked_name(name: &str) -> Result<&str, Refusal> {
    let is_allowed = |c: char| c.is_alphanumeric() || " -_.'()".contains(c);
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_ascii_lowercase();
    let numbered_device = stem.len() == 4 && stem.ends_with(|c: char| c.is_ascii_digit());
    let is_device = matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || numbered_device && (stem.starts_with("com") || stem.starts_with("lpt"));
    let fault = if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_allowed) {
        "starts with a letter or a digit, and goes on with those, spaces and - _ . ' ( )".to_owned()
    } else if name.chars().count() > LONGEST_NAME {
        format!("has at most {LONGEST_NAME} characters")
    } else if fold(name).starts_with(AUTOSAVE_START) {
        format!("can't start with \"{AUTOSAVE_START}\", which marks autosaves")
    } else if is_device {
        format!("can't be {}, which is a device on Windows", quoted(name))
    } else {
        return Ok(name);
    };
    Err(format!("A save's name {fault}.").into())
}
