use arcade_game::Conformance;

use super::*;

#[test]
fn conforms() {
    Conformance::strict::<Tiles>().seeds(2).run();
}

#[test]
fn each_tile_merges_once_from_the_edge_that_it_slides_to() {
    let board = Board([[1, 1, 1, 1], [1, 1, 2, 0], [0, 3, 3, 3], [1, 0, 0, 1]]);
    let left = Board([[2, 2, 0, 0], [2, 2, 0, 0], [4, 3, 0, 0], [2, 0, 0, 0]]);
    let right = Board([[0, 0, 2, 2], [0, 0, 2, 2], [0, 0, 3, 4], [0, 0, 0, 2]]);
    assert_eq!(board.slid(Direction::Left), (left, 32));
    assert_eq!(board.slid(Direction::Right), (right, 32));
}

#[test]
fn a_move_that_shifts_nothing_is_refused_and_the_run_goes_on_past_2048() {
    let mut game = Tiles {
        board: Board([[11, 1, 0, 0], [0; 4], [0; 4], [0; 4]]),
        due: 0,
        ..Tiles::new(&()).unwrap()
    };
    assert!(game.apply(&Event::Slide(Direction::Up)).is_err());
    assert_eq!(game.status(), Status::Turn(Seat::First));
    game.board = Board([[1, 2, 1, 2], [2, 1, 2, 1], [1, 2, 1, 2], [2, 1, 2, 1]]);
    assert_eq!(game.status(), Status::Over(Outcome::Scored));
}

#[test]
fn one_new_tile_in_ten_is_a_four() {
    let (game, mut rng) = (Tiles::new(&()).unwrap(), Rng::new(1));
    let fours = (0..5000).filter(|_| matches!(game.chance(&mut rng), Some(Event::Four(_))));
    assert!((440..560).contains(&fours.count()));
}
