//! `rating.txt`: one `Name score` line for each player, edited by hand as well.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;

use arcade_game::Seat;
use arcade_game::engine::referee::Referee;
use arcade_game::text::{counted, quoted};

use super::line::{is_padding, read_line};
use crate::name::Name;

const MOST_WARNINGS: usize = 20;

/// The content of `rating.txt`. Printing it gives the file back, with only the scores changed.
#[derive(Clone, Debug, Default)]
pub struct Ratings {
    lines: Vec<String>,
    windows_line_ends: bool,
    players: HashMap<Name, Score>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
struct Score {
    value: i64,
    line: usize,
}

impl Ratings {
    /// Reads the file's text. A line that can't be read is kept, and gets a warning.
    pub fn parse(text: &str) -> Self {
        let mut ratings = Self {
            windows_line_ends: text.contains("\r\n"),
            ..Self::default()
        };
        let text = text.replace("\r\n", "\n");
        for (line, content) in text.split_terminator(['\n', '\r']).enumerate() {
            ratings.lines.push(content.to_owned());
            let fault = match entry_in(content) {
                None if content.trim_matches(is_padding).is_empty() => continue,
                None if content.contains('\0') => {
                    "holds zero bytes, as UTF-16 without a byte order mark does"
                }
                None => "is not a name and one whole number",
                Some((name, value)) => match ratings.players.entry(name) {
                    Entry::Occupied(_) => "repeats a name from further up",
                    Entry::Vacant(place) => {
                        place.insert(Score { value, line });
                        continue;
                    }
                },
            };
            let (number, content) = (line + 1, quoted(content));
            ratings.warnings.push(format!(
                "rating.txt, line {number}: {content} {fault}. It is kept, but not counted."
            ));
        }
        if ratings.warnings.len() > MOST_WARNINGS + 1 {
            let more = counted(ratings.warnings.drain(MOST_WARNINGS..).count(), "more line");
            ratings
                .warnings
                .push(format!("rating.txt has {more} like these."));
        }
        ratings
    }

    /// One sentence for each line that isn't counted.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The player's score, if they are in the file.
    pub fn score(&self, name: &Name) -> Option<i64> {
        self.players.get(name).map(|score| score.value)
    }

    /// The name as the file spells it, or will.
    pub fn spelling(&self, name: &Name) -> Name {
        let known = self.players.get_key_value(name);
        known.map_or_else(|| name.capitalized(), |(known, _)| known.clone())
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.players.keys()
    }

    /// Every player, best first. Equal scores keep the file's order.
    pub fn ranked(&self) -> Vec<(&Name, i64)> {
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_by_key(|(_, score)| (std::cmp::Reverse(score.value), score.line));
        players
            .into_iter()
            .map(|(name, score)| (name, score.value))
            .collect()
    }

    /// Gives a referee the points of its people.
    #[doc(hidden)]
    pub fn hand_to(&self, referee: &mut Referee) {
        for seat in Seat::all(referee.players().len()) {
            let player = &referee.players()[seat];
            let name = Name::tidy(&player.name).ok().filter(|_| !player.is_bot());
            referee.set_points(seat, name.and_then(|name| self.score(&name)).unwrap_or(0));
        }
    }

    /// Adds points, and gives the new score. A new player is appended.
    pub fn add(&mut self, name: &Name, points: u64) -> i64 {
        let score = self
            .score(name)
            .unwrap_or(0)
            .saturating_add_unsigned(points);
        self.set(name, score);
        score
    }

    /// The file's text with a player's line under a `new` name, or else without it. Where that name
    /// has a line, the two scores add up there.
    pub(crate) fn renamed(&self, old: &Name, new: Option<&Name>) -> String {
        let mut next = self.clone();
        let Some(own) = self.players.get(old) else {
            return next.to_string();
        };
        let is_old = |line: &String| entry_in(line).is_some_and(|(name, _)| name == *old);
        // A line that repeats the name isn't counted. It goes last, so that it still isn't.
        let repeats = self
            .lines
            .iter()
            .skip(own.line + 1)
            .filter(|line| is_old(line));
        let repeats: Vec<String> = repeats
            .filter_map(|line| Some(respelled(line, new?)))
            .collect();
        let mut renamed_line = None;
        match new.map(|new| (new, self.score(new).filter(|_| new != old))) {
            Some((new, Some(score))) => next.set(new, score.saturating_add(own.value)),
            Some((new, None)) => renamed_line = Some(respelled(&self.lines[own.line], new)),
            None => {}
        }
        let lines = next.lines.into_iter();
        let lines = lines.filter_map(|line| {
            if is_old(&line) {
                renamed_line.take()
            } else {
                Some(line)
            }
        });
        next.lines = lines.chain(repeats).collect();
        next.to_string()
    }

    fn set(&mut self, name: &Name, value: i64) {
        let name = self.spelling(name);
        let score = self.players.entry(name.clone()).or_insert_with(|| {
            self.lines.push(String::new());
            Score {
                value: 0,
                line: self.lines.len() - 1,
            }
        });
        score.value = value;
        let line = &mut self.lines[score.line];
        if let Some(old) = read_line(line) {
            line.replace_range(old.digits, &score.value.to_string());
        }
        // A line keeps its layout, unless that would make it read as something else.
        if entry_in(line) != Some((name.clone(), score.value)) {
            *line = format!("{name} {}", score.value);
        }
    }
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line_end = if self.windows_line_ends { "\r\n" } else { "\n" };
        self.lines
            .iter()
            .try_for_each(|line| write!(f, "{line}{line_end}"))
    }
}

fn entry_in(line: &str) -> Option<(Name, i64)> {
    let line = read_line(line)?;
    Some((Name::tidy(line.name).ok()?, line.value))
}

/// A player's line under another name. It keeps its layout, unless that would read as something else.
fn respelled(line: &str, new: &Name) -> String {
    let Some(old) = read_line(line) else {
        return line.to_owned();
    };
    let same_layout = line.replacen(old.name, new.as_str(), 1);
    match entry_in(&same_layout) == Some((new.clone(), old.value)) {
        true => same_layout,
        false => format!("{new} {}", old.value),
    }
}
