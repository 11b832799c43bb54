//! A bid, and how people write one.

use std::fmt;
use std::str::FromStr;

use arcade_game::Refusal;
use arcade_game::text::quoted;
use serde::{Deserialize, Serialize};

const NUMBERS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
/// The line that doubts a bid.
pub const CALL: &str = "call";
const WILD: u8 = 1;

/// That the table has at least `count` dice of a `face`. A greater one is a raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bid {
    pub count: u8,
    pub face: u8,
}

impl Bid {
    /// Every raise of the `last` bid, from the lowest.
    pub fn above(last: Option<Self>, dice: usize) -> impl Iterator<Item = Self> {
        let counts = last.map_or(1, |last| last.count)..=dice as u8;
        let bids = counts.flat_map(|count| (2..=6).map(move |face| Self { count, face }));
        bids.filter(move |&bid| Some(bid) > last)
    }

    pub fn check(self, last: Option<Self>, dice: usize) -> Result<(), Refusal> {
        let fault = match last {
            _ if self.face == WILD => "Ones are wild, so nobody bids on them.".to_owned(),
            _ if !(2..=6).contains(&self.face) => "Bid on a face from 2 to 6.".to_owned(),
            _ if !(1..=dice).contains(&self.count.into()) => format!("Bid on 1 to {dice} dice."),
            Some(last) if self <= last => {
                format!("That is no raise of {last}. Bid more dice, or as many of a higher face.")
            }
            _ => return Ok(()),
        };
        Err(fault.into())
    }

    pub fn counts(self, face: u8) -> bool {
        face == self.face || face == WILD
    }

    pub fn found_in(self, cup: &[u8]) -> usize {
        cup.iter().filter(|&&face| self.counts(face)).count()
    }

    pub fn line(self) -> String {
        format!("{}x{}", self.count, self.face)
    }
}

/// As in "3 fours".
impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let face = NUMBERS
            .get(usize::from(self.face).wrapping_sub(1))
            .unwrap_or(&"?");
        let ending = match (self.count, self.face) {
            (1, _) => "",
            (_, 6) => "es",
            _ => "s",
        };
        write!(f, "{} {face}{ending}", self.count)
    }
}

impl FromStr for Bid {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        // An x is a separator, except in "six".
        let text = line
            .trim_start_matches("bid")
            .replace("sixteen", "16")
            .replace("sixes", "6")
            .replace("six", "6");
        let words = text
            .split([' ', 'x', '×', '*', ',', '-'])
            .filter(|word| !word.is_empty());
        match words.map(number).collect::<Vec<_>>()[..] {
            [Some(count), Some(face)] => Ok(Self { count, face }),
            _ => Err(Refusal::invalid(
                quoted(line) + " is no bid. Type one as 3x4 for three fours, or type call.",
            )),
        }
    }
}

fn number(word: &str) -> Option<u8> {
    let word = word.trim_end_matches(['s', '\'', '’']);
    let spelled = (1..).zip(NUMBERS).find(|&(_, name)| name == word);
    spelled.map(|(number, _)| number).or(word.parse().ok())
}
