//! The rulebook.

use arcade_game::cards::{Card, Hand};
use arcade_game::{Refusal, Seat};
use serde::Serialize;

pub const SEATS: usize = 4;
/// How many cards each player passes.
pub const PASSED: usize = 3;
pub const ALL_PENALTIES: u16 = 26;
const HEARTS: Hand = Hand::suit(Card::HEARTS);
const QUEEN_OF_SPADES: Card = Card::new(Card::QUEEN, Card::SPADES);
const TWO_OF_CLUBS: Card = Card::new(Card::TWO, Card::CLUBS);
/// How many seats to the left the cards go, from deal to deal: left, right, across, and not at all.
const PASSES: [usize; 4] = [1, 3, 2, 0];

/// A position.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Hearts {
    pub hands: [Hand; SEATS],
    /// What each has passed in this deal, or has set aside for that.
    pub passed: [Hand; SEATS],
    pub public: Public,
}

/// What everyone knows.
#[derive(Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Public {
    pub phase: Phase,
    pub turn: Seat,
    pub leader: Seat,
    /// These two are by seat.
    pub trick: [Option<Card>; SEATS],
    pub last_trick: [Option<Card>; SEATS],
    /// The cards of the tricks that each has taken in this deal.
    pub taken: [Hand; SEATS],
    /// For each seat, the suits that it has failed to follow.
    pub voids: [[bool; 4]; SEATS],
    /// How many deals have been played out.
    pub deals: usize,
    pub last_penalties: [u16; SEATS],
    pub totals: [u16; SEATS],
    pub until: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Dealing,
    Passing,
    Playing,
}

/// Each heart costs 1, and the queen of spades 13.
pub fn penalty_of(cards: Hand) -> u16 {
    (cards & HEARTS).len() as u16 + 13 * u16::from(cards.contains(QUEEN_OF_SPADES))
}

impl Hearts {
    pub fn until(points: u16) -> Self {
        let public = Public {
            until: points,
            ..Public::default()
        };
        Self {
            public,
            ..Self::default()
        }
    }

    pub fn deal(&mut self, hands: [Hand; SEATS]) -> Result<(), Refusal> {
        let dealt = hands.iter().fold(Hand::EMPTY, |all, &hand| all | hand);
        if dealt != Hand::PACK || hands.iter().any(|hand| hand.len() != 13) {
            return Err("A deal gives each player 13 cards of the pack.".into());
        }
        self.hands = hands;
        self.passed = Default::default();
        self.public.phase = Phase::Passing;
        if self.public.pass_steps() == 0 {
            self.start_play();
        }
        Ok(())
    }

    pub fn exchange(&mut self) {
        for seat in Seat::all(SEATS) {
            self.hands[seat] = self.hands[seat] | self.passed[self.public.giver_to(seat)];
        }
        self.public.last_trick = Default::default();
        self.start_play();
    }

    /// Passes or plays a legal card.
    #[inline]
    pub fn put_down(&mut self, seat: Seat, card: Card) {
        self.hands[seat] = self.hands[seat].without(card);
        match self.public.phase {
            Phase::Passing => self.passed[seat] = self.passed[seat].with(card),
            _ => self.public.play(seat, card),
        }
    }

    fn start_play(&mut self) {
        let holder = Seat::all(SEATS).find(|&seat| self.hands[seat].contains(TWO_OF_CLUBS));
        self.public.phase = Phase::Playing;
        self.public.leader = holder.unwrap_or_default();
        self.public.turn = self.public.leader;
    }
}

impl Public {
    /// How many seats to the left this deal's cards are passed.
    pub fn pass_steps(&self) -> usize {
        PASSES[self.deals % PASSES.len()]
    }

    pub fn giver_to(&self, seat: Seat) -> Seat {
        seat.after(SEATS - self.pass_steps(), SEATS)
    }

    pub fn led(&self) -> Option<Card> {
        self.trick[self.leader]
    }

    /// The cards of this deal's finished tricks.
    #[inline]
    pub fn gone(&self) -> Hand {
        self.taken
            .iter()
            .fold(Hand::EMPTY, |all, &cards| all | cards)
    }

    /// The cards of a hand that may be passed or played now. Each ban gives way where the hand has
    /// nothing else.
    #[inline]
    pub fn playable(&self, hand: Hand) -> Hand {
        let gone = self.gone();
        match self.led() {
            _ if self.phase == Phase::Passing => hand,
            None if gone.is_empty() => hand & Hand::EMPTY.with(TWO_OF_CLUBS),
            None if (gone & HEARTS).is_empty() => (hand - HEARTS).or(hand),
            None => hand,
            Some(led) if gone.is_empty() => (hand & Hand::suit(led.suit))
                .or(hand - HEARTS.with(QUEEN_OF_SPADES))
                .or(hand),
            Some(led) => (hand & Hand::suit(led.suit)).or(hand),
        }
    }

    /// Names the rule that a card breaks.
    pub fn check(&self, hand: Hand, card: Card) -> Result<(), Refusal> {
        let fault = match self.led() {
            _ if self.playable(hand).contains(card) => return Ok(()),
            _ if !hand.contains(card) => format!("You don't hold the {card}."),
            None if self.gone().is_empty() => "The two of clubs leads.".to_owned(),
            None => "Hearts can't be led until one has been played.".to_owned(),
            Some(led) if !(hand & Hand::suit(led.suit)).is_empty() => {
                format!("You must follow with {}.", led.suit_name())
            }
            Some(_) => "No penalty card may fall on the first trick.".to_owned(),
        };
        Err(fault.into())
    }

    #[inline]
    fn play(&mut self, seat: Seat, card: Card) {
        let led = self.led().unwrap_or(card);
        self.voids[seat][usize::from(led.suit)] |= card.suit != led.suit;
        self.trick[seat] = Some(card);
        self.turn = seat.next(SEATS);
        if self.turn == self.leader {
            self.finish_trick(led);
        }
    }

    fn finish_trick(&mut self, led: Card) {
        let trick = std::mem::take(&mut self.trick);
        let rank_of = |&seat: &Seat| trick[seat].filter(|card| card.suit == led.suit);
        let winner = Seat::all(SEATS).max_by_key(rank_of).unwrap_or_default();
        self.taken[winner] = self.taken[winner] | trick.into_iter().flatten().collect();
        self.last_trick = trick;
        self.leader = winner;
        self.turn = winner;
        if self.gone() == Hand::PACK {
            self.finish_deal();
        }
    }

    fn finish_deal(&mut self) {
        self.last_penalties = std::mem::take(&mut self.taken).map(penalty_of);
        if self.last_penalties.contains(&ALL_PENALTIES) {
            self.last_penalties = self.last_penalties.map(|points| ALL_PENALTIES - points);
        }
        for seat in Seat::all(SEATS) {
            self.totals[seat] += self.last_penalties[seat];
        }
        self.voids = Default::default();
        self.deals += 1;
        self.phase = Phase::Dealing;
    }
}
