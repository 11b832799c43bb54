//! The rulebook.

use arcade_game::{Refusal, Rng, Seat};
use serde::Serialize;

use crate::bid::Bid;

const DICE: usize = 5;

/// A position. As a view, it has a 0 for each die that the viewer can't see.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct LiarsDice {
    /// Each seat's dice.
    pub cups: Vec<Vec<u8>>,
    pub is_rolled: bool,
    pub turn: Seat,
    /// Those of this round, from the first.
    pub bids: Vec<(Seat, Bid)>,
    /// How the last round ended, until the next bid.
    pub showdown: Option<Showdown>,
    /// For how many rounds each seat has had dice.
    pub lasted: Vec<u8>,
}

#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Showdown {
    pub cups: Vec<Vec<u8>>,
    pub bid: Bid,
    pub bidder: Seat,
    pub caller: Seat,
    /// How many dice counted for the bid.
    pub found: usize,
    pub loser: Seat,
}

impl LiarsDice {
    pub(crate) fn for_table(seats: usize) -> Self {
        Self {
            cups: vec![vec![0; DICE]; seats],
            is_rolled: false,
            turn: Seat::First,
            bids: Vec::new(),
            showdown: None,
            lasted: vec![0; seats],
        }
    }

    /// The bid that stands.
    pub fn bid(&self) -> Option<Bid> {
        self.bids.last().map(|&(_, bid)| bid)
    }

    /// How many are on the table.
    pub fn dice(&self) -> usize {
        self.cups.iter().map(Vec::len).sum()
    }

    /// From the lowest. A round that opened far below a quarter of the dice would only crawl.
    pub(crate) fn likely_raises(&self) -> impl Iterator<Item = Bid> {
        let fewest = self.dice() / 4;
        Bid::above(self.bid(), self.dice()).skip_while(move |bid| usize::from(bid.count) < fewest)
    }

    /// How many more dice a bid names than a seat expects. One in three of the hidden dice counts.
    pub(crate) fn excess(&self, bid: Bid, seat: Seat) -> f32 {
        let cup = &self.cups[seat];
        let expected = bid.found_in(cup) as f32 + (self.dice() - cup.len()) as f32 / 3.0;
        f32::from(bid.count) - expected
    }

    pub(crate) fn could_roll(&self, cups: &[Vec<u8>]) -> bool {
        let are_dice = cups.iter().flatten().all(|face| (1..=6).contains(face));
        are_dice && cups.iter().map(Vec::len).eq(self.cups.iter().map(Vec::len))
    }

    pub(crate) fn raise(&mut self, bid: Bid) {
        self.bids.push((self.turn, bid));
        self.showdown = None;
        self.turn = self.first_with_dice(self.turn.next(self.cups.len()));
    }

    pub(crate) fn call(&mut self) -> Result<(), Refusal> {
        let &(bidder, bid) = self.bids.last().ok_or("There is no bid to call yet.")?;
        let (cups, caller) = (self.cups.clone(), self.turn);
        let found = cups.iter().map(|cup| bid.found_in(cup)).sum();
        let loser = if found >= usize::from(bid.count) {
            caller
        } else {
            bidder
        };
        self.showdown = Some(Showdown {
            cups,
            bid,
            bidder,
            caller,
            found,
            loser,
        });
        self.cups[loser].pop();
        for (lasted, cup) in self.lasted.iter_mut().zip(&self.cups) {
            *lasted += u8::from(!cup.is_empty());
        }
        self.bids.clear();
        self.is_rolled = false;
        self.turn = self.first_with_dice(loser);
        Ok(())
    }

    fn first_with_dice(&self, from: Seat) -> Seat {
        let mut seats = from.around(self.cups.len());
        seats
            .find(|&seat| !self.cups[seat].is_empty())
            .unwrap_or(from)
    }
}

/// They are sorted, which makes them easier to count.
pub fn roll(dice: usize, rng: &mut Rng) -> Vec<u8> {
    let mut cup: Vec<u8> = (0..dice).map(|_| 1 + rng.below(6) as u8).collect();
    cup.sort_unstable();
    cup
}
