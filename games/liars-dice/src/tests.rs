use arcade_game::Conformance;

use super::*;

fn position(cups: &[&[u8]]) -> LiarsDice {
    let mut game = LiarsDice::new(&Setup { seats: cups.len() }).unwrap();
    game.cups = cups.iter().map(|cup| cup.to_vec()).collect();
    game.is_rolled = true;
    game
}

fn play(game: &mut LiarsDice, lines: &[&str]) -> Result<(), String> {
    let mut play_line = |line| game.apply(&game.decide(game.turn, line, &mut Rng::new(0))?[0]);
    lines
        .iter()
        .try_for_each(|line| play_line(line))
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn conforms() {
    let roll_the_others = |game: &mut LiarsDice, own: Seat, rng: &mut Rng| {
        for seat in own.around(game.seats()).skip(1) {
            game.cups[seat] = roll(game.cups[seat].len(), rng);
        }
    };
    Conformance::strict::<LiarsDice>()
        .secret(roll_the_others)
        .seeds(1)
        .run();
}

#[test]
fn ones_are_wild_and_whoever_was_wrong_loses_a_die_and_starts() {
    for (bid, left, starter) in [("3x4", [2, 1, 2], 1), ("4x4", [1, 2, 2], 0)] {
        let mut game = position(&[&[1, 4], &[2, 3], &[4, 6]]);
        play(&mut game, &[bid, "call"]).unwrap();
        assert_eq!(game.cups.iter().map(Vec::len).collect::<Vec<_>>(), left);
        assert_eq!(game.turn.index(), starter);
    }
}

#[test]
fn a_bid_has_to_be_a_raise_within_the_dice() {
    let mut game = position(&[&[1, 4], &[2, 3]]);
    assert!(play(&mut game, &["call"]).unwrap_err().contains("no bid"));
    play(&mut game, &["2x4"]).unwrap();
    for (line, cause) in [
        ("2x4", "no raise"),
        ("1x6", "no raise"),
        ("3x1", "wild"),
        ("5x2", "1 to 4"),
        ("3x7", "2 to 6"),
    ] {
        assert!(
            play(&mut game, &[line]).unwrap_err().contains(cause),
            "{line}"
        );
    }
    play(&mut game, &["2x5", "3x2"]).unwrap();
}

#[test]
fn places_go_by_how_long_each_lasted() {
    let mut game = position(&[&[2], &[2], &[2]]);
    play(&mut game, &["1x2", "call"]).unwrap();
    game.is_rolled = true;
    play(&mut game, &["1x6", "call"]).unwrap();
    assert_eq!(game.status().outcome().unwrap().places(3), [1, 3, 2]);
}

#[test]
fn a_bid_is_read_as_people_write_it() {
    for line in [
        "3x6",
        "3 6",
        "3 x 6",
        "3×6",
        "three sixes",
        "3 6s",
        "3 6's",
        "bid 3 sixes",
        "3,6",
    ] {
        assert_eq!(line.parse(), Ok(Bid { count: 3, face: 6 }), "{line}");
    }
    assert!(
        ["36", "3", "3 4 5", "300x2"]
            .iter()
            .all(|line| line.parse::<Bid>().is_err())
    );
}
