use arcade_game::engine::{Cabinet, Terms};
use arcade_game::{Conformance, Findings, Player, Venue};

use super::*;

fn after(columns: &str) -> FourInARow {
    let mut rack = FourInARow::default();
    for column in columns.chars().map(String::from) {
        let seat = rack.turn;
        rack.apply(&Event::Drop { seat, column }).unwrap();
    }
    rack
}

#[test]
fn conforms() {
    Conformance::strict::<FourInARow>().run();
}

#[test]
fn four_win_in_each_direction_and_never_round_an_edge() {
    for columns in ["abababa", "aabbccd", "abbccdcdedd", "gffeededcdd"] {
        assert_eq!(
            after(columns).status(),
            Status::Over(Outcome::Won(Seat::First)),
            "{columns}"
        );
    }
    // Two on top of one column, and two at the foot of the next.
    assert_eq!(after("aaaabgbgaca").status(), Status::Turn(Seat::Second));
    let full = "abababbababacdcdcddcdcdcefefeffefefegggggg";
    assert_eq!(after(full).status(), Status::Over(Outcome::Tied));
}

#[test]
fn a_full_column_is_refused() {
    let (seat, column) = (Seat::First, "a".to_owned());
    let refusal = after("aaaaaa")
        .apply(&Event::Drop { seat, column })
        .unwrap_err();
    assert_eq!(refusal.to_string(), "Column a is full.");
}

#[test]
fn even_easy_takes_a_win_in_one_and_stops_a_loss_in_one() {
    let table = Table::new(
        vec![Player::person("Ada"), Player::computer("easy")],
        Venue::Local,
    );
    let wins = |rack: FourInARow, seat: Seat| -> Vec<usize> {
        let wins = |&x: &usize| {
            let mut next = rack;
            if seat != rack.turn {
                (next.turn, next.own, next.other) = (seat, rack.other, rack.own);
            }
            next.drop_into(x);
            next.status() == Status::Over(Outcome::Won(seat))
        };
        (0..COLUMNS)
            .filter(|&x| !rack.is_full(x))
            .filter(wins)
            .collect()
    };
    let mut cases = [0; 2];
    for seed in 0..200 {
        let terms = Terms::new("test".to_owned(), seed, Vec::new());
        let mut game = Cabinet::of::<FourInARow>().start(&table, terms).unwrap();
        let (mut rng, mut columns) = (Rng::new(seed), String::new());
        while !game.is_over() {
            let line = rng
                .pick(&game.screen(Some(Seat::First)).lines())
                .unwrap()
                .clone();
            game.play(Seat::First, &line).unwrap();
            columns += &line;
            let (rack, news) = (after(&columns), game.take_news().take(None));
            let Some(answer) = news
                .iter()
                .find(|news| news.text.starts_with("Computer dropped"))
            else {
                break;
            };
            let answer = &answer.text[answer.text.len() - 2..][..1];
            let due = [Seat::Second, Seat::First].map(|seat| wins(rack, seat));
            if let Some(case) = due.iter().position(|wins| !wins.is_empty()) {
                let x = Square::parse_column(answer, COLUMNS).unwrap();
                columns += answer;
                // A block is no use where the next disc wins all the same.
                let is_lost = case == 1 && {
                    let mut blocked = rack;
                    blocked.drop_into(due[1][0]);
                    !wins(blocked, Seat::First).is_empty()
                };
                assert!(is_lost || due[case].contains(&x), "{columns}");
                cases[case] += 1;
            } else {
                columns += answer;
            }
        }
    }
    assert!(cases.iter().all(|&count| count > 10), "{cases:?}");
}

#[test]
fn a_forced_win_is_proved() {
    let players = ["Ada", "Bo"].map(Player::person);
    let viewer = Viewer::new(Some(Seat::First), &players);
    let best = Findings::of::<FourInARow>(&after("ccdd"), &viewer, &mut Rng::new(1))
        .prospects
        .remove(0);
    assert!(
        ["b", "e"].contains(&best.line.as_str()) && best.is_proven && best.chance == 1.0,
        "{best:?}"
    );
}

#[test]
fn the_ends_of_random_matches_are_solved_as_plain_minimax_solves_them() {
    fn value(rack: FourInARow) -> f64 {
        let mut moves = Vec::new();
        rack.moves(rack.turn, &mut moves);
        match rack.status() {
            Status::Over(Outcome::Tied) => 0.5,
            Status::Over(_) => 0.0,
            _ => moves
                .iter()
                .map(|&x| 1.0 - value(then(rack, x)))
                .fold(0.0, f64::max),
        }
    }
    fn then(mut rack: FourInARow, x: u8) -> FourInARow {
        rack.drop_into(x.into());
        rack
    }
    let mut results = Vec::new();
    for seed in 0..200 {
        let (mut rack, mut rng) = (FourInARow::default(), Rng::new(seed));
        while rack.taken().count_ones() < 30 && rack.status().outcome().is_none() {
            let mut moves = Vec::new();
            rack.candidates(rack.turn, &mut moves);
            rack = then(rack, *rng.pick(&moves).unwrap());
        }
        if rack.status().outcome().is_none() {
            let best =
                Findings::of::<FourInARow>(&rack, &Viewer::new(Some(rack.turn), &[]), &mut rng)
                    .prospects
                    .remove(0);
            let kept = 1.0 - value(then(rack, best.line.as_bytes()[0] - b'a'));
            assert_eq!(
                (best.is_proven, best.chance, kept),
                (true, value(rack), best.chance),
                "seed {seed}"
            );
            results.push(kept);
        }
    }
    assert!(
        [0.0, 0.5, 1.0]
            .iter()
            .all(|result| results.contains(result))
    );
}
