//! `rating.txt`: one `Name score` line for each player, edited by hand as well.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Range;

use arcade_game::text::{counted, quoted};

use crate::name::Name;
use crate::results::Standing;

const SEPARATORS: [char; 3] = [',', ';', ':'];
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
            let fault = match read_line(content) {
                None if content.trim_matches(is_padding).is_empty() => continue,
                None if content.contains('\0') => {
                    "holds zero bytes, as UTF-16 without a byte order mark does"
                }
                None => "is not a name and one whole number",
                Some(Line { name, value, .. }) => match ratings.players.entry(name) {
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

    /// The leaderboard's rows, without their results.
    pub fn standings(&self) -> Vec<Standing> {
        let mut rows: Vec<Standing> = Vec::new();
        for (name, rating) in self.ranked() {
            let equal = rows.last().filter(|above| above.rating == rating);
            rows.push(Standing {
                skill: Default::default(),
                rank: equal.map_or(rows.len() + 1, |above| above.rank),
                name: name.clone(),
                rating,
                games: BTreeMap::new(),
            });
        }
        rows
    }

    /// Adds points, and gives the new score. A new player is appended.
    pub fn add(&mut self, name: &Name, points: u64) -> i64 {
        let name = self.spelling(name);
        let score = self.players.entry(name.clone()).or_insert_with(|| {
            self.lines.push(String::new());
            Score {
                value: 0,
                line: self.lines.len() - 1,
            }
        });
        score.value = score.value.saturating_add_unsigned(points);
        let line = &mut self.lines[score.line];
        if let Some(old) = read_line(line) {
            line.replace_range(old.digits, &score.value.to_string());
        }
        // A line keeps its layout, unless that would make it read as something else.
        if !read_line(line).is_some_and(|new| new.name == name && new.value == score.value) {
            *line = format!("{name} {}", score.value);
        }
        score.value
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

pub(crate) struct Line {
    pub name: Name,
    value: i64,
    /// Where the number stands in the line.
    digits: Range<usize>,
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// `None` for a line that isn't a name and a score, or could be read in two ways.
pub(crate) fn read_line(line: &str) -> Option<Line> {
    // A spreadsheet may add empty cells, and put quotation marks around any cell.
    let content = line.trim_end_matches(is_padding);
    let unquoted = content.strip_suffix('"').unwrap_or(content);
    let before_digits = unquoted.trim_end_matches(|c: char| c.is_ascii_digit());
    let before_number = before_digits
        .strip_suffix(['-', '+'])
        .unwrap_or(before_digits);
    let digits = before_number.len()..unquoted.len();
    let value = line[digits.clone()].parse().ok()?;

    let head = match unquoted.len() < content.len() {
        true => before_number.strip_suffix('"')?,
        false => before_number,
    };
    let name = head.trim_end_matches(is_padding);
    let separator = &head[name.len()..];
    if separator.is_empty() || could_be_one_number(name, separator) {
        return None;
    }
    let name = name.trim_start();
    let name = match name.strip_prefix('"') {
        Some(quoted) => quoted.strip_suffix('"')?,
        None => name,
    };
    if name.trim_start().starts_with(['#', '"']) || name.ends_with(is_padding) {
        return None;
    }
    Some(Line {
        name: Name::tidy(name).ok()?,
        value,
        digits,
    })
}

/// `Tim 1,200` is a player called "Tim 1", or Tim with 1200, or with 1.2.
fn could_be_one_number(name: &str, separator: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+' | '"');
    let ends_in_number = name.ends_with(|c: char| c.is_ascii_digit())
        && name.trim_end_matches(is_numeral).ends_with(is_padding);
    ends_in_number && matches!(separator, "," | "\u{a0}" | "\u{202f}" | "\u{2009}")
}
