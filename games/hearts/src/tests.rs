use arcade_game::{Conformance, Player};

use super::*;

fn hand(cards: &str) -> Hand {
    cards
        .split_whitespace()
        .map(|card| card.parse::<Card>().unwrap())
        .collect()
}

/// The first seat leads, after tricks with the cards that are `gone`.
fn position(hands: [&str; 4], gone: &str) -> Hearts {
    let mut game = Hearts::until(100);
    game.hands = hands.map(hand);
    game.public.phase = Phase::Playing;
    game.public.taken[3] = hand(gone);
    game
}

fn play(game: &mut Hearts, cards: &str) -> Result<(), String> {
    cards.split_whitespace().try_for_each(|card| {
        let (seat, card) = (game.public.turn, card.parse().unwrap());
        game.apply(&Event::Play { seat, card })
            .map_err(|refusal| refusal.to_string())
    })
}

#[test]
fn conforms() {
    let swap_unseen_cards = |game: &mut Hearts, own: Seat, rng: &mut Rng| {
        let [one, other] = [0, 1].map(|_| own.after(1 + rng.below(3), SEATS));
        let unseen = |seat: Seat| Vec::from(game.hands[seat] - game.passed[own]);
        let (first, second) = (unseen(one), unseen(other));
        if let (Some(&given), Some(&taken), true) =
            (rng.pick(&first), rng.pick(&second), one != other)
        {
            game.hands[one] = game.hands[one].without(given).with(taken);
            game.hands[other] = game.hands[other].without(taken).with(given);
        }
    };
    Conformance::strict::<Hearts>()
        .secret(swap_unseen_cards)
        .seeds(1)
        .run();
}

#[test]
fn the_first_trick_starts_with_the_two_of_clubs_and_takes_no_penalty_card() {
    let mut game = position(["2c 9c", "qs 4h 5d", "qh 3h", "ac 2d"], "");
    assert_eq!(
        play(&mut game, "9c").unwrap_err(),
        "The two of clubs leads."
    );
    assert!(
        play(&mut game, "2c qs")
            .unwrap_err()
            .contains("first trick")
    );
    assert!(play(&mut game, "4h").unwrap_err().contains("first trick"));
    assert_eq!(
        play(&mut game, "5d qh 2d").unwrap_err(),
        "You must follow with clubs."
    );
    play(&mut game, "ac").unwrap();
    assert_eq!(game.public.taken[3], hand("2c 5d qh ac"));
}

#[test]
fn only_a_heart_breaks_hearts() {
    for (own, gone, may_lead) in [
        ("5h 9d", "2c qs", false),
        ("5h 9d", "2c 3h", true),
        ("5h 9h", "2c", true),
    ] {
        assert_eq!(
            play(&mut position([own, "", "", ""], gone), "5h").is_ok(),
            may_lead,
            "{own} after {gone}"
        );
    }
}

#[test]
fn taking_all_gives_the_others_26_and_the_lowest_total_wins() {
    let mut game = position(["2d", "3d", "4d", "5d"], "");
    game.public.taken[3] = Hand::PACK - hand("2d 3d 4d 5d");
    game.public.totals = [74, 10, 10, 50];
    play(&mut game, "2d 3d 4d 5d").unwrap();
    assert_eq!(game.public.last_penalties, [26, 26, 26, 0]);
    assert_eq!(game.status().outcome().unwrap().places(4), [4, 1, 1, 3]);
}

#[test]
fn cards_go_left_then_right_then_across_and_then_stay() {
    for (deals, receiver) in [(0, 1), (1, 3), (2, 2), (3, 0)] {
        let mut game = Hearts::until(100);
        game.public.deals = deals;
        game.deal([0, 1, 2, 3].map(Hand::suit)).unwrap();
        while let (Phase::Passing, Some(seat)) =
            (game.public.phase, game.status().awaited().first())
        {
            game.put_down(seat, game.hands[seat].iter().next().unwrap());
        }
        if let Some(exchange) = game.chance(&mut Rng::new(1)) {
            game.apply(&exchange).unwrap();
        }
        assert_eq!(game.status(), Status::Turn(Seat::new(receiver).unwrap()));
    }
}

#[test]
fn an_imagined_hand_lacks_the_suits_that_its_player_has_not_followed() {
    let mut game = position(["2d 3d", "4s 5s", "6d 7d", "8d 9s"], "");
    game.public.taken[3] = Hand::PACK - hand("2d 3d 4s 5s 6d 7d 8d 9s");
    play(&mut game, "2d 4s").unwrap();
    let players = ["Ada", "Bo", "Cy", "Di"].map(Player::person);
    let view = game.view(&Viewer::new(Seat::new(2), &players));
    for seed in 0..50 {
        let held = view.imagine(&mut Rng::new(seed)).hands[1];
        assert!(held == hand("5s") || held == hand("9s"), "{held:?}");
    }
}
