use arcade_game::{Conformance, Player};

use super::*;

fn start(level: Level) -> Mines {
    Mines::new(&Options {
        level,
        opened: false,
    })
    .unwrap()
}

fn play(game: &mut Mines, line: &str, rng: &mut Rng) -> Result<(), Refusal> {
    game.apply(&game.decide(Seat::First, line, rng)?[0])
}

#[test]
fn conforms() {
    let move_a_far_mine = |game: &mut Mines, _: Seat, rng: &mut Rng| {
        let field = &game.seen.field;
        let is_far = |&index: &usize| {
            field
                .around(index, 1)
                .chain([index])
                .all(|it| field.numbers[it].is_none())
        };
        let far: Vec<usize> = (0..game.is_mine.len()).filter(is_far).collect();
        if let (Some(&one), Some(&other)) = (rng.pick(&far), rng.pick(&far)) {
            game.is_mine.swap(one, other);
        }
    };
    Conformance::strict::<Mines>()
        .secret(move_a_far_mine)
        .seeds(1)
        .run();
}

#[test]
fn the_hints_clear_every_board_from_a_corner_and_past_wrong_flags() {
    let players = [Player::person("Ada")];
    for (seed, level) in (0..12).zip(
        [Level::Beginner, Level::Intermediate, Level::Expert]
            .into_iter()
            .cycle(),
    ) {
        let (mut game, mut rng) = (start(level), Rng::new(seed));
        play(&mut game, "a1", &mut rng).unwrap();
        play(&mut game, "flag e5", &mut rng).ok();
        while game.status().outcome().is_none() {
            let hint = game
                .view(&Viewer::new(Some(Seat::First), &players))
                .hint()
                .unwrap();
            play(&mut game, &hint.line, &mut rng).unwrap();
        }
        assert_eq!(
            game.status(),
            Status::Over(Outcome::Won(Seat::First)),
            "seed {seed}"
        );
    }
}

#[test]
fn digging_a_number_trusts_its_flags() {
    for (flag, is_blown) in [("flag a1", false), ("flag b1", true)] {
        let (mut game, mut rng) = (start(Level::Beginner), Rng::new(0));
        let mines = [0].into_iter().chain(27..36).collect();
        game.apply(&Event::Open {
            at: Square::new(1, 1),
            mines,
        })
        .unwrap();
        assert!(play(&mut game, "b2", &mut rng).is_err());
        play(&mut game, flag, &mut rng)
            .and_then(|()| play(&mut game, "b2", &mut rng))
            .unwrap();
        assert_eq!(game.seen.blast.is_some(), is_blown);
        assert_eq!(game.seen.field.numbers[9], Some(1));
    }
}
