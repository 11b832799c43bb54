use arcade_game::Conformance;

use super::*;

const SETUP: Setup = Setup {
    shows_numbers: false,
    ties_on_repetition: true,
};

fn with(pieces: &str) -> Draughts {
    let mut game = Draughts::new(&SETUP).unwrap();
    game.board = Board::default();
    for piece in pieces.split(' ') {
        let at: Square = piece[1..].parse().unwrap();
        assert_eq!(game.symbol(at), '.', "{at} is a light square");
        let bit = 1 << (8 * at.y + at.x);
        game.board.pieces[usize::from(piece.starts_with(['o', 'O']))] |= bit;
        if piece.starts_with(['X', 'O']) {
            game.board.kings |= bit;
        }
    }
    game
}

fn lines(game: &Draughts) -> Vec<String> {
    game.legal_moves().iter().map(Draughts::line).collect()
}

fn play(game: &mut Draughts, line: &str) -> Result<(), String> {
    let events = game.decide(game.turn, line, &mut Rng::new(0));
    events
        .and_then(|events| game.apply(&events[0]))
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn conforms() {
    Conformance::strict::<Draughts>().seeds(2).run();
}

#[test]
fn the_move_counts_are_the_published_ones() {
    fn count(game: Draughts, depth: usize) -> usize {
        let after = |chosen: &Move| {
            let mut next = game.clone();
            next.play(chosen);
            count(next, depth - 1)
        };
        if depth == 0 {
            1
        } else {
            game.legal_moves().iter().map(after).sum()
        }
    }
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| count(Draughts::new(&SETUP).unwrap(), depth));
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768, 179_740]);
}

#[test]
fn a_jump_is_forced_and_goes_on_until_the_man_is_crowned() {
    let mut game = with("xb5 xg8 oc4 oe2 og2");
    assert_eq!(
        play(&mut game, "g8 h7").unwrap_err(),
        "You must jump b5-d3-f1."
    );
    play(&mut game, "b5 to f1").unwrap();
    assert_eq!(game.board, with("Xf1 xg8 og2").board);
}

#[test]
fn only_a_king_goes_backward_and_it_can_jump_in_a_ring() {
    assert_eq!(lines(&with("xc4 od5")), ["c4-b3", "c4-d3"]);
    assert_eq!(
        lines(&with("Xd7 oc6 oc4 oe4 oe6")),
        ["d7-b5-d3-f5-d7", "d7-f5-d3-b5-d7"]
    );
}

#[test]
fn whoever_cannot_move_loses_and_a_long_lull_is_a_tie() {
    assert_eq!(
        with("xa8 ob7 oc6").status(),
        Status::Over(Outcome::Won(Seat::Second))
    );
    // A match of format 1 goes on through repetitions.
    let mut game = with("Xa8 Oh1");
    game.setup.ties_on_repetition = false;
    for line in ["a8b7", "h1g2", "b7a8", "g2h1"].repeat(20) {
        play(&mut game, line).unwrap();
    }
    assert_eq!(game.status(), Status::Over(Outcome::Tied));
}

#[test]
fn the_third_occurrence_of_a_position_is_a_tie() {
    let mut game = with("Xa8 Oh1");
    for line in ["a8b7", "h1g2", "b7a8", "g2h1"].repeat(2) {
        play(&mut game, line).unwrap();
    }
    assert_eq!(game.status(), Status::Over(Outcome::Tied));
}

#[test]
fn the_official_numbers_name_the_same_squares() {
    let [mut numbered, mut lettered] = [(); 2].map(|()| Draughts::new(&SETUP).unwrap());
    for (numbers, letters) in [("11-15", "c6 d5"), ("22 18", "f3-e4"), ("15x22", "d5 f3")] {
        play(&mut numbered, numbers).unwrap();
        play(&mut lettered, letters).unwrap();
    }
    assert_eq!(numbered.board, lettered.board);
    assert!(play(&mut numbered, "33-1").unwrap_err().contains("1 to 32"));
}
