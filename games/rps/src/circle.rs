use std::cmp::Ordering;
use std::collections::HashMap;

use arcade_game::Refusal;
use arcade_game::text::{fold, is_control, quoted};

const MOST_OPTIONS: usize = 1001;
const LONGEST_OPTION: usize = 64;
const NAMED_LISTS: [(&str, &str); 2] = [
    ("classic", "rock,paper,scissors"),
    ("lizard-spock", "rock,spock,paper,lizard,scissors"),
];

/// The options, standing in a circle. Each loses to the half that follows it.
///
/// ```
/// # use arcade_rps::Circle;
/// let circle = Circle::parse("lizard-spock")?;
/// let [rock, lizard] = ["rock", "Lizard"].map(|name| circle.find(name).unwrap());
/// assert!(circle.compare(rock, lizard).is_gt());
/// # Ok::<(), arcade_game::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Circle {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Circle {
    /// Reads a comma-separated list, or the name `classic` or `lizard-spock`.
    pub fn parse(list: &str) -> Result<Self, Refusal> {
        let named = NAMED_LISTS
            .iter()
            .find(|(name, _)| list.trim().eq_ignore_ascii_case(name));
        let list = named.map_or(list, |(_, list)| list);
        Self::new(list.split(',').map(|name| name.trim().to_owned()).collect())
    }

    /// Takes an odd number of different options, from 3 to 1,001.
    pub fn new(names: Vec<String>) -> Result<Self, Refusal> {
        let mut places = HashMap::new();
        for (place, name) in names.iter().enumerate() {
            let fault = if name.trim().is_empty() {
                return Err(format!("Option {} of the list is empty.", place + 1).into());
            } else if name.starts_with('!') {
                "starts with !, as only commands do"
            } else if name.contains(is_control) {
                "holds a control character"
            } else if name.chars().count() > LONGEST_OPTION {
                "is longer than 64 characters"
            } else if places.insert(fold(name), place).is_some() {
                "is repeated"
            } else {
                continue;
            };
            return Err(format!("The option {} {fault}.", quoted(name)).into());
        }
        match names.len() {
            count if !(3..=MOST_OPTIONS).contains(&count) => Err(format!(
                "A list has 3 to 1,001 options, with commas between them, such as \
                 rock,paper,scissors. This has {count}."
            )
            .into()),
            count if count.is_multiple_of(2) => {
                Err(format!("A list needs an odd number of options. {count} is even.").into())
            }
            _ => Ok(Self { names, places }),
        }
    }

    /// The options, in order. Elsewhere an option is its index here.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The option of this name, whatever its letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(&fold(name)).copied()
    }

    /// `Greater` where `mine` beats `theirs`.
    pub fn compare(&self, mine: usize, theirs: usize) -> Ordering {
        compare(self.names.len(), mine, theirs)
    }

    /// The options that beat `option`.
    pub fn beating(&self, option: usize) -> impl Iterator<Item = usize> {
        let count = self.names.len();
        (1..=count / 2).map(move |step| (option + step) % count)
    }
}

pub(crate) fn compare(count: usize, mine: usize, theirs: usize) -> Ordering {
    match (theirs % count + count - mine % count) % count {
        0 => Ordering::Equal,
        ahead if ahead <= count / 2 => Ordering::Less,
        _ => Ordering::Greater,
    }
}
