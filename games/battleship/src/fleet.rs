use std::collections::{HashMap, HashSet};

use arcade_game::Refusal;
use arcade_game::text::{fold, quoted};
use serde::{Deserialize, Serialize};

use crate::Shape;
use crate::geometry::number;

pub(crate) const MOST_SHIPS: usize = 1000;
const LONGEST_NAME: usize = 32;

/// One ship of a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    /// A name that no other ship of the fleet has, in any letter case.
    pub name: String,
    /// Its rectangle.
    pub shape: Shape,
}

impl Ship {
    /// Reads comma-separated `[NAME:]SIZE[:COUNT]`, as in `Barge:2x7,Patrol:1:4` or `5,4,3,3,2`.
    ///
    /// A ship without a name gets one from its size. Ships that would share a name are numbered.
    pub fn parse_fleet(list: &str) -> Result<Vec<Self>, Refusal> {
        let mut ships = Vec::new();
        // Which ships were named by the player: those keep their names before the others.
        let mut named = Vec::new();
        for item in list.split(',') {
            let (name, shape, count) = parse_item(item.trim())?;
            if count > MOST_SHIPS - ships.len() {
                return Err("A fleet has at most 1,000 ships.".into());
            }
            let ship = Self {
                name: name.unwrap_or(class_of(shape)).to_owned(),
                shape,
            };
            ships.extend(std::iter::repeat_n(ship, count));
            named.resize(ships.len(), name.is_some());
        }
        number_namesakes(&mut ships, &named);
        Ok(ships)
    }
}

fn parse_item(item: &str) -> Result<(Option<&str>, Shape, usize), Refusal> {
    let malformed = || {
        let form = "Give a length such as 3, or a shape such as 2x7. Barge:3:2 means two barges of length 3.";
        Refusal::from(format!(
            "In the fleet, {} is not a ship. {form}",
            quoted(item)
        ))
    };
    let mut parts = item.split(':').map(str::trim).peekable();
    let name = parts.next_if(|part| part.starts_with(char::is_alphabetic));
    let size = parts.next().ok_or_else(malformed)?;
    let (width, length) = size.split_once(['x', 'X', '×']).unwrap_or(("1", size));
    let numbers = [width, length, parts.next().unwrap_or("1")].map(number);
    let ([Some(width), Some(length), Some(count)], None) = (numbers, parts.next()) else {
        return Err(malformed());
    };
    if [width, length, count].contains(&0) {
        return Err(format!(
            "In {}, each side and the count must be 1 or more.",
            quoted(item)
        )
        .into());
    }
    name.map(|name| check_name(name, LONGEST_NAME))
        .transpose()?;
    Ok((name, Shape::new(width, length), count))
}

fn check_name(name: &str, longest: usize) -> Result<(), Refusal> {
    let is_word = name
        .chars()
        .all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    if name.starts_with(char::is_alphabetic) && is_word && name.chars().count() <= longest {
        return Ok(());
    }
    let rule = format!("A name is one word of up to {LONGEST_NAME} letters and digits.");
    Err(format!("{} can't be a ship's name. {rule}", quoted(name)).into())
}

pub(crate) fn check_names(ships: &[Ship]) -> Result<(), Refusal> {
    let mut seen = HashSet::new();
    for Ship { name, .. } in ships {
        // Numbering may have added a dash and four digits.
        check_name(name, LONGEST_NAME + 5)?;
        if !seen.insert(fold(name)) {
            return Err(format!("Two ships are called {name}.").into());
        }
    }
    Ok(())
}

fn class_of(shape: Shape) -> &'static str {
    match (shape.short(), shape.long()) {
        (1, 1) => "Patrol",
        (1, 2) => "Cruiser",
        (1, 3) => "Submarine",
        (1, 4) => "Battleship",
        (1, 5) => "Carrier",
        (1, _) => "Tanker",
        _ => "Barge",
    }
}

fn number_namesakes(ships: &mut [Ship], named: &[bool]) {
    let mut claims: HashMap<String, [usize; 2]> = HashMap::new();
    for (ship, &named) in ships.iter().zip(named) {
        claims.entry(fold(&ship.name)).or_default()[usize::from(named)] += 1;
    }
    let mut taken: HashSet<String> = claims.keys().cloned().collect();
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for (ship, &named) in ships.iter_mut().zip(named) {
        let key = fold(&ship.name);
        if matches!((named, claims[&key]), (true, [_, 1]) | (false, [1, 0])) {
            continue;
        }
        let dash = if key.ends_with(char::is_numeric) {
            "-"
        } else {
            ""
        };
        let number = numbers.entry(key).or_default();
        ship.name = loop {
            *number += 1;
            let name = format!("{}{dash}{number}", ship.name);
            if taken.insert(fold(&name)) {
                break name;
            }
        };
    }
}
