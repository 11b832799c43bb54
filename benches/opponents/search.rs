//! The tree search, in each game that has it.

use std::time::Instant;

use arcade_draughts::Draughts;
use arcade_four_in_a_row::FourInARow;
use arcade_game::{Findings, Game, Player, Rng, Search, Seat, Status, Viewer};
use arcade_whist::{Card, View, Whist};

use crate::{Stopwatch, start};

pub fn run() {
    println!("the first move of `hard`, and its replies in 20 matches against random moves");
    speed::<FourInARow>();
    speed::<Draughts>();
    speed::<Whist>();
}

fn speed<G: Search<Setup = ()>>() {
    let (mut rng, viewer) = (Rng::new(1), Viewer::new(Some(Seat::First), &[]));
    let view = opening::<G>(&mut rng).view(&viewer);
    let started = Instant::now();
    let search = |_| Findings::of::<G>(&view, &viewer, &mut rng).simulations;
    let rate = (0..10).map(search).sum::<u64>() as f64 / started.elapsed().as_secs_f64();
    println!("  {:14}{rate:9.0} simulations a second", G::INFO.id);
    for bot in ["easy", "normal", "hard"] {
        let (mut watch, mut wins) = (Stopwatch::default(), 0);
        for seed in 0..20 {
            let mut game = start::<G>(Some(bot), "", seed);
            while let Some(line) = rng.pick(&game.screen(Some(Seat::First)).lines()) {
                watch.play(&mut game, line);
            }
            wins += u32::from(game.points(Seat::Second) == 100);
        }
        println!("    {bot:7}wins {wins:2}, {watch}");
    }
}

pub fn whist() {
    const MATCHES: u64 = 200;
    println!("what `hard` wins of {MATCHES} matches: each deal is played from both seats");
    type Rival = fn(&View, &mut Rng) -> Card;
    for (name, rival) in [
        ("random", at_random as Rival),
        ("a rule of thumb", by_rule_of_thumb),
    ] {
        let wins = (0..MATCHES).filter(|number| {
            let (mut rng, seat) = (Rng::new(number / 2), Seat::BOTH[*number as usize % 2]);
            let (mut game, players) = (opening::<Whist>(&mut rng), [Player::person("Ada")]);
            while let Status::Turn(turn) = game.status() {
                let viewer = Viewer::new(Some(turn), &players);
                let card = match game.view(&viewer) {
                    view if turn != seat => rival(&view, &mut rng),
                    view => {
                        let findings = Findings::of::<Whist>(&view, &viewer, &mut rng);
                        findings.prospects[0]
                            .line
                            .clone()
                            .try_into()
                            .expect("a card")
                    }
                };
                game.make(turn, &card, &mut rng);
            }
            game.status().outcome().and_then(|outcome| outcome.winner()) == Some(seat)
        });
        println!(
            "  against {name}: {:.1}%",
            100.0 * wins.count() as f64 / MATCHES as f64
        );
    }
}

fn opening<G: Game<Setup = ()>>(rng: &mut Rng) -> G {
    let mut game = G::new(&()).expect("a game without options");
    while let Some(event) = game.chance(rng) {
        game.apply(&event).expect("its own event");
    }
    game
}

fn legal_cards(view: &View) -> Vec<Card> {
    let mut cards = Vec::new();
    view.seen.moves(view.seen.turn, &mut cards);
    cards
}

fn at_random(view: &View, rng: &mut Rng) -> Card {
    *rng.pick(&legal_cards(view)).expect("a card")
}

/// It wants a trump or a court card from the stock, and every trick after that. It leads its
/// highest plain card for those, takes them as cheaply as it can, and otherwise throws its lowest.
fn by_rule_of_thumb(view: &View, _: &mut Rng) -> Card {
    let (mut cards, trumps) = (legal_cards(view), view.seen.trumps());
    cards.sort_by_key(|card| (card.suit == trumps, card.rank));
    let is_wanted = view
        .seen
        .stock
        .last()
        .is_none_or(|prize| prize.suit == trumps || prize.rank >= 9);
    let best = match view.seen.led {
        Some(led) => cards
            .iter()
            .find(|card| view.seen.beats(**card, led) == is_wanted),
        None if is_wanted => cards
            .iter()
            .rfind(|card| card.suit != trumps)
            .or(cards.last()),
        None => None,
    };
    *best.unwrap_or(&cards[0])
}
