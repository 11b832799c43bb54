//! The pack of 52 cards.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quoted;
use crate::{Refusal, screen};

const RANKS: [&str; 13] = [
    "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king", "ace",
];
const RANKS_IN_WORDS: [&str; 9] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
/// Black and red take turns, so that a sorted hand is easy to read.
const SUITS: [&str; 4] = ["clubs", "diamonds", "spades", "hearts"];
const SIGNS: [char; 4] = ['♣', '♦', '♠', '♥'];
const HOLLOW_SIGNS: [char; 4] = ['♧', '♢', '♤', '♡'];

/// One of the 52. It is `qh` or `10s` in a line and in JSON, and prints as `Q♥`.
///
/// ```
/// # use arcade_game::cards::Card;
/// let queen = Card::new(Card::QUEEN, Card::HEARTS);
/// for written in ["qh", "Q♡", "♥Q", "queen of hearts"] {
///     assert_eq!(written.parse(), Ok(queen));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub struct Card {
    /// 0 to 3: clubs, diamonds, spades and hearts.
    pub suit: u8,
    /// From 0 for a two to 12 for an ace.
    pub rank: u8,
}

#[expect(missing_docs, reason = "each is the suit or the rank of that name")]
impl Card {
    pub const CLUBS: u8 = 0;
    pub const DIAMONDS: u8 = 1;
    pub const SPADES: u8 = 2;
    pub const HEARTS: u8 = 3;
    pub const TWO: u8 = 0;
    pub const TEN: u8 = 8;
    pub const JACK: u8 = 9;
    pub const QUEEN: u8 = 10;
    pub const KING: u8 = 11;
    pub const ACE: u8 = 12;

    /// A rank or a suit that is out of range wraps around.
    pub const fn new(rank: u8, suit: u8) -> Self {
        Self {
            suit: suit % 4,
            rank: rank % 13,
        }
    }

    /// Its suit in a word, such as "hearts".
    pub fn suit_name(self) -> &'static str {
        SUITS[usize::from(self.suit % 4)]
    }

    /// Its suit's sign, such as `♥`.
    pub fn sign(self) -> char {
        SIGNS[usize::from(self.suit % 4)]
    }

    /// It, face up on a screen.
    pub fn shown(self) -> screen::Card {
        let name = format!("{} of {}", self.rank_name(), self.suit_name());
        let card = screen::Card::up(self.to_string()).named(name);
        if self.suit % 2 == 1 { card.red() } else { card }
    }

    fn rank_name(self) -> &'static str {
        RANKS[usize::from(self.rank % 13)]
    }

    fn short_rank(self) -> &'static str {
        if self.rank == Self::TEN {
            "10"
        } else {
            &self.rank_name()[..1]
        }
    }

    /// `text` has only small letters, digits and solid signs.
    fn is_written(self, text: &str) -> bool {
        let (suit, sign) = (self.suit_name(), self.sign().to_string());
        let in_words = RANKS_IN_WORDS.get(usize::from(self.rank)).copied();
        let ten = (self.rank == Self::TEN).then_some("t");
        let mut ranks = [self.short_rank(), self.rank_name()]
            .into_iter()
            .chain(in_words)
            .chain(ten);
        let is_suit =
            |rest: &str| [&suit[..1], &sign, suit, suit.trim_end_matches('s')].contains(&rest);
        ranks.any(|rank| {
            let after = text
                .strip_prefix(rank)
                .map(|rest| rest.trim_start_matches("of"));
            after.is_some_and(is_suit) || text.strip_suffix(rank).is_some_and(is_suit)
        })
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.short_rank().to_uppercase(), self.sign())
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.short_rank().to_owned() + &card.suit_name()[..1]
    }
}

impl FromStr for Card {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let solid = |c: char| {
            HOLLOW_SIGNS
                .iter()
                .position(|&sign| sign == c)
                .map_or(c, |suit| SIGNS[suit])
        };
        // A pasted sign often has an invisible selector after it.
        let is_filler = |c: &char| matches!(c, ' ' | '-' | '\u{fe0e}' | '\u{fe0f}');
        let bare: String = text
            .to_lowercase()
            .chars()
            .filter(|c| !is_filler(c))
            .map(solid)
            .collect();
        let is_usual =
            |card: &Self| bare.strip_prefix(card.short_rank()) == Some(&card.suit_name()[..1]);
        let card = Hand::PACK.iter().find(is_usual);
        let card = card.or_else(|| Hand::PACK.iter().find(|card| card.is_written(&bare)));
        card.ok_or_else(|| Refusal::invalid(quoted(text) + " is no card. Type one as qh or 10s."))
    }
}

impl TryFrom<String> for Card {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

/// A set of cards, which is quick to copy and to search. It is a sorted list in JSON.
///
/// `&` gives the cards that two have in common, `|` those of either, and `-` takes cards away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Card>", from = "Vec<Card>")]
pub struct Hand(u64);

impl Hand {
    /// No card.
    pub const EMPTY: Self = Self(0);
    /// All 52.
    pub const PACK: Self = Self(0x1fff_1fff_1fff_1fff);

    /// The 13 cards of a suit.
    #[inline]
    pub const fn suit(suit: u8) -> Self {
        Self(0x1fff << (16 * (suit % 4)))
    }

    /// These and `card`.
    #[inline]
    pub const fn with(self, card: Card) -> Self {
        Self(self.0 | 1 << (16 * (card.suit % 4) + card.rank % 13))
    }

    /// These but for `card`.
    #[inline]
    pub fn without(self, card: Card) -> Self {
        self - Self::EMPTY.with(card)
    }

    /// Whether `card` is one of them.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.with(card) == self
    }

    /// How many they are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// These, or the `others` where there are none. It suits a rule such as "follow suit if you can".
    #[inline]
    pub fn or(self, others: Self) -> Self {
        if self.is_empty() { others } else { self }
    }

    /// By suit, and then from the two up.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let place = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(Card {
                suit: place / 16,
                rank: place % 16,
            })
        })
    }
}

impl std::ops::BitAnd for Hand {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::BitOr for Hand {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::Sub for Hand {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl From<Vec<Card>> for Hand {
    fn from(cards: Vec<Card>) -> Self {
        cards.into_iter().collect()
    }
}

impl From<Hand> for Vec<Card> {
    fn from(hand: Hand) -> Self {
        hand.iter().collect()
    }
}

#[test]
fn a_card_is_read_as_people_write_and_paste_it() {
    for card in Hand::PACK.iter() {
        for written in [String::from(card), card.to_string(), card.shown().name] {
            assert_eq!(written.parse(), Ok(card));
        }
    }
    for written in [
        "Td",
        "10♦\u{fe0f}",
        "♢10",
        "D10",
        "ten of diamonds",
        "10 Diamond",
    ] {
        assert_eq!(
            written.parse(),
            Ok(Card::new(Card::TEN, Card::DIAMONDS)),
            "{written}"
        );
    }
    assert!(
        ["1h", "", "q", "qhh"]
            .iter()
            .all(|written| written.parse::<Card>().is_err())
    );
}
