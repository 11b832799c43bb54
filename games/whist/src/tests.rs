use arcade_game::Conformance;

use super::*;

fn cards(names: &str) -> Vec<Card> {
    names
        .split_whitespace()
        .map(|name| name.to_owned().try_into().unwrap())
        .collect()
}

/// Spades are trumps.
fn position(hands: [&str; 2], stock: &str) -> Whist {
    Whist {
        hands: hands.map(cards),
        stock: cards(stock),
        turned: cards("2s"),
        ..Whist::default()
    }
}

fn play(game: &mut Whist, name: &str) -> Result<(), String> {
    let (seat, card) = (game.turn, cards(name)[0]);
    game.apply(&Event::Play { seat, card })
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn conforms() {
    let swap_with_the_stock = |game: &mut Whist, seat: Seat, rng: &mut Rng| {
        let (hand, under_the_top) = (&mut game.hands[seat.other()], game.stock.len().max(1) - 1);
        let held = hand.iter_mut().filter(|card| !game.turned.contains(card));
        rng.shuffle(&mut game.stock[..under_the_top]);
        held.zip(&mut game.stock[..under_the_top])
            .for_each(|(one, other)| std::mem::swap(one, other));
    };
    Conformance::strict::<Whist>()
        .secret(swap_with_the_stock)
        .seeds(2)
        .run();
}

#[test]
fn the_winner_takes_the_open_card_and_the_trick_does_not_count() {
    let mut game = position(["qh 3c", "kh 4s"], "9d ad");
    play(&mut game, "qh").unwrap();
    assert_eq!(play(&mut game, "4s").unwrap_err(), "You must follow suit.");
    play(&mut game, "kh").unwrap();
    assert_eq!(game.hands, ["3c 9d", "4s ad"].map(cards));
    assert_eq!((game.turn, game.tricks), (Seat::Second, [0, 0]));
}

#[test]
fn a_trump_beats_an_ace_and_another_suit_does_not() {
    for (answer, tricks) in [("3s", [0, 1]), ("ad", [1, 0])] {
        let mut game = position(["ah", answer], "");
        play(&mut game, "ah")
            .and_then(|()| play(&mut game, answer))
            .unwrap();
        assert_eq!(game.tricks, tricks);
    }
}
