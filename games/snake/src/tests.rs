use arcade_game::Conformance;

use super::*;

fn press(game: &mut Snakes, seat: Seat, lines: &[&str]) {
    for line in lines {
        for event in game.decide(seat, line, &mut Rng::new(0)).unwrap() {
            game.apply(&event).unwrap();
        }
    }
}

#[test]
fn conforms() {
    Conformance::strict::<Snakes>().seeds(1).run();
}

#[test]
fn two_quick_turns_are_both_played_and_a_reversal_is_not() {
    let mut game = Snakes::for_table(&[false]);
    press(&mut game, Seat::First, &["left", "down", "left"]);
    game.step();
    game.step();
    assert_eq!(
        game.snakes[0].body,
        [(2, 4), (3, 4), (3, 3)].map(|(x, y)| Square::new(x, y))
    );
}

#[test]
fn an_apple_scores_and_makes_the_snake_longer_and_faster() {
    let mut game = Snakes::for_table(&[false]);
    let before = game.tempo();
    game.apple = Some(Square::new(4, 3));
    game.step();
    assert_eq!(
        (
            game.score(Seat::First),
            game.snakes[0].body.len(),
            game.apple
        ),
        (Some(10), 4, None)
    );
    assert!(game.tempo() < before);
}

#[test]
fn heads_that_meet_both_crash_and_the_last_one_alive_wins() {
    let mut game = Snakes::for_table(&[false; 3]);
    game.snakes[1].body = (5..8).map(|x| Square::new(x, 3)).collect();
    game.step();
    assert_eq!(game.status().outcome().unwrap().places(3), [2, 2, 1]);
}
