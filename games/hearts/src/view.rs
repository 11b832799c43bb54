//! What one player knows, and the deals that could lie behind that.

use arcade_game::cards::{Card, Hand};
use arcade_game::{Rng, Seat, Viewer};
use serde::Serialize;

use crate::rules::{Hearts, Phase, Public, SEATS};

/// After so many deals that didn't come out, the next one ignores who has failed to follow suit.
const TRIES: usize = 50;

#[derive(Serialize)]
#[non_exhaustive]
pub struct View {
    /// The viewer's own cards, and those that they have passed on.
    pub hands: [Hand; SEATS],
    /// How many more each hand has.
    pub hidden: [usize; SEATS],
    /// What the viewer has passed, and what they have been passed.
    pub passed: [Hand; SEATS],
    /// How many cards each has set aside, until they are exchanged.
    pub set_aside: [usize; SEATS],
    #[serde(flatten)]
    pub public: Public,
}

impl View {
    pub fn of(game: &Hearts, viewer: &Viewer) -> Self {
        let is_passing = game.public.phase == Phase::Passing;
        let mut passed = [Hand::EMPTY; SEATS];
        for seat in Seat::all(SEATS).filter(|&seat| viewer.sees(seat)) {
            passed[seat] = game.passed[seat];
            if game.public.phase == Phase::Playing {
                let giver = game.public.giver_to(seat);
                passed[giver] = game.passed[giver];
            }
        }
        let seen_passing = passed.iter().fold(Hand::EMPTY, |all, &cards| all | cards);
        let mut hands = game.hands;
        for seat in Seat::all(SEATS).filter(|&seat| !viewer.sees(seat)) {
            hands[seat] = hands[seat] & seen_passing;
        }
        Self {
            hands,
            hidden: std::array::from_fn(|seat| game.hands[seat].len() - hands[seat].len()),
            passed,
            set_aside: game
                .passed
                .map(|cards| if is_passing { cards.len() } else { 0 }),
            public: game.public.clone(),
        }
    }

    pub fn imagine(&self, rng: &mut Rng) -> Hearts {
        let on_the_table: Hand = self.public.trick.into_iter().flatten().collect();
        let known = self.hands.iter().chain(&self.passed);
        let unseen = known.fold(
            Hand::PACK - self.public.gone() - on_the_table,
            |rest, &cards| rest - cards,
        );
        let mut game = Hearts {
            hands: self.hands,
            passed: self.passed,
            public: self.public.clone(),
        };
        let aside: [usize; SEATS] = std::array::from_fn(|seat| {
            self.set_aside[seat].saturating_sub(self.passed[seat].len())
        });
        let room = std::array::from_fn(|seat| self.hidden[seat] + aside[seat]);
        let shares = (0..TRIES).find_map(|_| share_out(unseen, room, &self.public.voids, rng));
        let shares = shares.or_else(|| share_out(unseen, room, &Default::default(), rng));
        for (seat, share) in Seat::all(SEATS).zip(shares.unwrap_or_default()) {
            game.hands[seat] = game.hands[seat] | share;
            for _ in 0..aside[seat] {
                let card = game.hands[seat]
                    .iter()
                    .nth(rng.below(game.hands[seat].len()));
                card.into_iter().for_each(|card| game.put_down(seat, card));
            }
        }
        game
    }
}

/// Gives each card to a seat that has room for it and may hold its suit. `None` at a dead end.
fn share_out(
    cards: Hand,
    mut room: [usize; SEATS],
    voids: &[[bool; 4]; SEATS],
    rng: &mut Rng,
) -> Option<[Hand; SEATS]> {
    let mut suits = [Card::CLUBS, Card::DIAMONDS, Card::SPADES, Card::HEARTS];
    // The suits that the fewest can hold go first.
    suits.sort_by_key(|&suit| voids.iter().filter(|void| !void[usize::from(suit)]).count());
    let mut shares = [Hand::EMPTY; SEATS];
    for card in suits
        .into_iter()
        .flat_map(|suit| (cards & Hand::suit(suit)).iter())
    {
        let places: [usize; SEATS] = std::array::from_fn(|seat| {
            if voids[seat][usize::from(card.suit)] {
                0
            } else {
                room[seat]
            }
        });
        let drawn = rng.below(places.iter().sum::<usize>().max(1));
        let seat = (0..SEATS).find(|&seat| drawn < places[..=seat].iter().sum())?;
        shares[seat] = shares[seat].with(card);
        room[seat] -= 1;
    }
    Some(shares)
}
