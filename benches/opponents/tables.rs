//! The search at a table of four, against three players with a rule of thumb.

use std::time::Instant;

use arcade_game::cards::{Card, Hand};
use arcade_game::{Findings, Game, Rng, Search, Seat, Viewer};
use arcade_hearts::{Hearts, Options, Phase};
use arcade_liars_dice::{Bid, LiarsDice, Setup};

use crate::Stopwatch;

pub fn hearts() {
    const DEALS: u64 = 100;
    let (mut own, mut others, mut watch) = (0, 0, Stopwatch::default());
    for number in 0..DEALS {
        // Each deal is played from all four seats.
        let seat = Seat::First.after(number as usize, 4);
        let mut game = Hearts::new(&Options { until: 1 }).expect("a limit");
        game.public.deals = number as usize / 4;
        let game = play(game, seat, number / 4, dodge, &mut watch);
        own += game.public.totals[seat];
        others += game.public.totals.iter().sum::<u16>() - game.public.totals[seat];
    }
    let [own, others] = [f64::from(own), f64::from(others) / 3.0].map(|sum| sum / DEALS as f64);
    println!(
        "  penalties in each of {DEALS} deals: `hard` {own:.2}, the others {others:.2}, ratio {:.2}; {watch}",
        own / others
    );
}

pub fn liars_dice() {
    const MATCHES: u64 = 200;
    let mut watch = Stopwatch::default();
    let wins = (0..MATCHES).filter(|&number| {
        let seat = Seat::First.after(number as usize, 4);
        let game = LiarsDice::new(&Setup { seats: 4 }).expect("a table");
        let outcome = play(game, seat, number, bid_by_the_odds, &mut watch)
            .status()
            .outcome();
        outcome.and_then(|outcome| outcome.winner()) == Some(seat)
    });
    let share = 100.0 * wins.count() as f64 / MATCHES as f64;
    println!("  `hard` comes first in {share:.1}% of {MATCHES} matches; {watch}");
}

fn play<G: Search>(
    mut game: G,
    searcher: Seat,
    seed: u64,
    rival: fn(&G, Seat) -> G::Move,
    watch: &mut Stopwatch,
) -> G {
    let (mut chance, mut rng) = (Rng::new(seed), Rng::new(!seed));
    while game.status().outcome().is_none() {
        let events = match game.status().awaited().first() {
            None => Vec::from_iter(game.chance(&mut chance)),
            Some(seat) if seat == searcher => {
                let (viewer, started) = (Viewer::new(Some(seat), &[]), Instant::now());
                let findings = Findings::of::<G>(&game.view(&viewer), &viewer, &mut rng);
                watch.0.push(started.elapsed());
                game.decide(seat, &findings.prospects[0].line, &mut rng)
                    .expect("a move")
            }
            Some(seat) => game
                .decide(seat, &G::line(&rival(&game, seat)), &mut rng)
                .expect("a move"),
        };
        events
            .iter()
            .try_for_each(|event| game.apply(event))
            .expect("a legal move");
    }
    game
}

/// It passes and throws off high spades and then its highest cards, leads its lowest, and ducks as
/// high as it can. Where it can't duck it plays its lowest, or as the last player its highest.
fn dodge(game: &Hearts, seat: Seat) -> Card {
    let (public, queen) = (&game.public, Card::new(Card::QUEEN, Card::SPADES));
    let legal = public.playable(game.hands[seat]);
    let is_queen_out = !public.gone().contains(queen);
    let danger = |card: &Card| {
        (
            *card == queen,
            is_queen_out && card.suit == Card::SPADES && *card > queen,
            card.rank,
            card.suit,
        )
    };
    let safe = legal.without(queen).or(legal).iter();
    let card = match public.led() {
        None if public.phase == Phase::Playing => safe.min_by_key(|card| card.rank),
        Some(led) if !(legal & Hand::suit(led.suit)).is_empty() => {
            let highest = public
                .trick
                .into_iter()
                .flatten()
                .filter(|card| card.suit == led.suit)
                .max();
            let duck = legal.iter().filter(|&card| Some(card) < highest).max();
            duck.or(if seat.next(4) == public.leader {
                safe.max()
            } else {
                safe.min()
            })
        }
        _ => legal.iter().max_by_key(danger),
    };
    card.expect("a card")
}

/// It makes the raise that is likeliest to be true, given its own dice, unless the bid that stands
/// is likelier than that to be false.
fn bid_by_the_odds(game: &LiarsDice, seat: Seat) -> Option<Bid> {
    let unseen = game.dice() - game.cups[seat].len();
    let odds = |bid: &Bid| {
        at_least(
            usize::from(bid.count).saturating_sub(bid.found_in(&game.cups[seat])),
            unseen,
        )
    };
    let raise = Bid::above(game.bid(), game.dice())
        .max_by(|one, other| odds(one).total_cmp(&odds(other)))?;
    game.bid()
        .is_none_or(|bid| odds(&raise) >= 1.0 - odds(&bid))
        .then_some(raise)
}

/// The chance that so many of some `dice` count, as each does one time in three.
fn at_least(wanted: usize, dice: usize) -> f64 {
    let (mut exactly, mut fewer) = ((2.0_f64 / 3.0).powi(dice as i32), 0.0);
    for found in 0..wanted.min(dice + 1) {
        fewer += exactly;
        exactly *= (dice - found) as f64 / (found + 1) as f64 / 2.0;
    }
    1.0 - fewer
}
