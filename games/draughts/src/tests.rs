use arcade_game::Conformance;

use super::*;

fn with(pieces: &str) -> Draughts {
    let mut game = Draughts::new(&()).unwrap();
    game.board = game
        .board
        .map(|row| row.map(|piece| if piece == ' ' { ' ' } else { FREE }));
    for piece in pieces.split(' ') {
        let at: Square = piece[1..].parse().unwrap();
        assert_eq!(game.board[at.y][at.x], FREE, "{at} is a light square");
        game.board[at.y][at.x] = piece.chars().next().unwrap();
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
            let mut next = game;
            next.play(chosen);
            count(next, depth - 1)
        };
        if depth == 0 {
            1
        } else {
            game.legal_moves().iter().map(after).sum()
        }
    }
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| count(Draughts::new(&()).unwrap(), depth));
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
    let mut game = with("Xa8 Oh1");
    for line in ["a8b7", "h1g2", "b7a8", "g2h1"].repeat(20) {
        play(&mut game, line).unwrap();
    }
    assert_eq!(game.status(), Status::Over(Outcome::Tied));
}
