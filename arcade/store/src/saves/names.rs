//! What saves are called.

use arcade_game::engine::Match;
use arcade_game::text::{fold, quoted};
use arcade_game::{Player, Refusal};

use unicode_normalization::char::is_combining_mark;

use crate::name::Name;

pub const AUTOSAVE_START: &str = "auto-";
const LONGEST_NAME: usize = 60;

/// The name that a bare `!save` uses at first.
pub fn default_name(game: &str, id: &str) -> String {
    format!("{game}-{}", slug(id, 6))
}

/// As much of a name as leaves room for a number after it.
pub fn stem(name: &str) -> String {
    name.chars().take(LONGEST_NAME - "-999".len()).collect()
}

/// How all of a player's autosaves start. Another player's may start alike.
pub fn autosave_start(owner: &Name) -> String {
    format!("{AUTOSAVE_START}{}-", slug(owner.as_str(), 12))
}

pub fn autosave_name(owner: &Name, game: &str, id: &str) -> String {
    format!("{}{game}-{}", autosave_start(owner), slug(id, 8))
}

/// The name under which a match is listed while it is unfinished.
pub fn autosave_name_of(game: &Match) -> Result<String, Refusal> {
    let owner = owner(game.players())?;
    Ok(autosave_name(&owner, game.cabinet().info().id, game.id()))
}

/// The first person in a match.
pub fn owner(players: &[Player]) -> Result<Name, Refusal> {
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

pub fn without_extension(name: &str) -> &str {
    name.strip_suffix(".json").unwrap_or(name)
}

/// Accepts the names that are a plain file's on every platform.
pub fn checked_name(name: &str) -> Result<&str, Refusal> {
    let is_allowed = |c: char| {
        c.is_alphanumeric() || is_combining_mark(c) || " -_.'()\u{200c}\u{200d}".contains(c)
    };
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
