//! The search, against opponents that `arcade arena` lacks.

use std::time::Instant;

use arcade_2048::Tiles;
use arcade_game::engine::{Cabinet, Terms};
use arcade_game::{Findings, Game, Player, Rng, Search, Seat, Status, Table, Venue, Viewer};
use arcade_whist::{Card, View, Whist};

use crate::race::Race;
use crate::{Stopwatch, start};

pub fn dice() {
    for (level, matches) in [("normal", 200), ("hard", 20)] {
        let wins = (0..matches).filter(|&number| {
            let seat = Seat::BOTH[number % 2];
            let mut players = vec![Player::computer("greedy"); 2];
            players[seat] = Player::computer(level);
            let terms = Terms::new("bench".into(), number as u64 / 2, Vec::new());
            let played = Cabinet::of::<Race>().start(&Table::new(players, Venue::Local), terms);
            played
                .expect("a match")
                .status()
                .outcome()
                .and_then(|outcome| outcome.winner())
                == Some(seat)
        });
        println!(
            "  `{level}` wins {} of {matches} against the greedy player",
            wins.count()
        );
    }
}

pub fn tiles() {
    const RUNS: u64 = 10;
    let mut watch = Stopwatch::default();
    let successes = (0..RUNS).filter(|&seed| {
        let mut game = start::<Tiles>(None, "", seed);
        while !game.is_over() {
            let started = Instant::now();
            let hint = game.hint(Seat::First).expect("a hint");
            watch.0.push(started.elapsed());
            game.play(Seat::First, &hint.line).expect("a legal move");
            if game
                .take_news()
                .take(None)
                .iter()
                .any(|news| news.text.contains("made 2048"))
            {
                return true;
            }
        }
        false
    });
    println!(
        "  the hints reach 2048 in {} of {RUNS} runs; {watch}",
        successes.count()
    );
}

pub fn whist() {
    const MATCHES: u64 = 100;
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
