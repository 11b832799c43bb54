use arcade_game::Conformance;

use super::*;

/// The I comes first.
fn start() -> Blocks {
    let mut game = Blocks::at_level(2);
    game.add_bag(&Shape::ALL);
    game
}

fn press(game: &mut Blocks, keys: &[Key]) {
    keys.iter()
        .for_each(|&key| assert!(game.press(key), "{key:?}"));
}

#[test]
fn conforms() {
    let shuffle_the_unseen = |game: &mut Blocks, _: Seat, rng: &mut Rng| {
        rng.shuffle(&mut game.queue.make_contiguous()[PREVIEW..])
    };
    Conformance::strict::<Blocks>()
        .secret(shuffle_the_unseen)
        .seeds(2)
        .run();
}

#[test]
fn a_turn_kicks_off_the_wall() {
    let mut game = start();
    press(&mut game, &[Key::Down, Key::Down, Key::Turn]);
    while game.press(Key::Left) {}
    press(&mut game, &[Key::Turn]);
    let mut columns = game.piece.unwrap().blocks().map(|(x, _)| x);
    columns.sort();
    assert_eq!(columns, [0, 1, 2, 3]);
}

#[test]
fn four_rows_score_800_times_the_level_and_what_was_above_them_falls() {
    let mut game = start();
    for row in &mut game.well[16..] {
        *row = [Some(Shape::O); 10];
        row[5] = None;
    }
    game.well[15][0] = Some(Shape::T);
    press(&mut game, &[Key::Turn, Key::Drop]);
    assert_eq!((game.lines, game.score), (4, 1600 + 2 * 17));
    assert_eq!(View::of(&game).well[19], "T.........");
}

#[test]
fn a_landed_piece_can_be_moved_for_a_while_but_not_for_good() {
    let mut game = start();
    while game.press(Key::Down) {}
    let mut keys = [Key::Left, Key::Right].into_iter().cycle();
    let falls = (1..100).find(|_| {
        game.press(keys.next().unwrap());
        game.fall();
        game.piece.unwrap().shape != Shape::I
    });
    assert_eq!(falls, Some(13));
}

#[test]
fn a_piece_can_be_held_once_until_the_next_locks() {
    let mut game = start();
    press(&mut game, &[Key::Hold]);
    assert!(!game.press(Key::Hold));
    press(&mut game, &[Key::Drop, Key::Hold]);
    assert_eq!(
        (game.piece.unwrap().shape, game.held),
        (Shape::I, Some(Shape::L))
    );
}
