//! The rules of battleship, the fit search and the bots.

use std::collections::HashMap;

use arcade_battleship::{
    Battleship, Berth, Board, Fit, Preset, Rules, Shape, Ship, Shot, Size, Touch,
};
use arcade_game::engine::{Cabinet, Match, Terms};
use arcade_game::{Player, Rng, Seat, Square, Table, Venue};
use proptest::prelude::*;

fn rules(size: &str, fleet: &str, touch: Touch) -> Rules {
    Rules::new(
        size.parse().unwrap(),
        Ship::parse_fleet(fleet).unwrap(),
        touch,
        false,
    )
    .unwrap()
}

fn board_of(rules: &Rules, layout: &[Berth]) -> Board {
    let mut board = Board::new(rules.clone());
    for (ship, &berth) in layout.iter().enumerate() {
        board.place(ship, berth).unwrap();
    }
    assert_eq!(layout.len(), rules.fleet().len());
    board
}

fn start(bot: &str, flags: &str, seed: u64) -> Match {
    let table = Table::new(
        vec![Player::person("Ada"), Player::computer(bot)],
        Venue::Local,
    );
    let terms = Terms::new(
        "id".into(),
        seed,
        flags.split_whitespace().map(str::to_owned).collect(),
    );
    Cabinet::of::<Battleship>().start(&table, terms).unwrap()
}

#[test]
fn every_ship_gets_a_name_of_its_own() {
    let names = |list| {
        Ship::parse_fleet(list)
            .unwrap()
            .into_iter()
            .map(|it| it.name)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names("Barge:2x7,Patrol:1:2"), "Barge Patrol1 Patrol2");
    assert_eq!(
        names("3,submarine:4,Submarine1:2,S1:1:2"),
        "Submarine2 submarine Submarine1 S1-1 S1-2"
    );
    for bad in [
        "",
        "0",
        "3:0",
        "2x",
        "a b:3",
        "1:1001",
        "1:99999999999999999999999",
        "3:2:1:0",
    ] {
        assert!(Ship::parse_fleet(bad).is_err(), "{bad}");
    }
}

#[test]
fn hard_fits_are_decided() {
    for (size, fleet, touch, fits) in [
        ("4x4", "5", Touch::Any, false),
        ("18x18", "4:81", Touch::Any, false),
        ("10x10", "2x7:7", Touch::Any, false),
        ("10x10", "1:51", Touch::Corners, false),
        ("10x10", "1:50", Touch::Corners, true),
        ("8x8", "5,4:2,3:3,2:4,1:5", Touch::Corners, false),
        ("11x11", "6:20", Touch::Any, true),
        ("256x256", "100x156:4,56x56", Touch::Any, true),
        ("256x256", "5:1000", Touch::None, true),
    ] {
        let rules = rules(size, fleet, touch);
        match rules.fit() {
            Fit::Yes(layout) => assert!(fits && !board_of(&rules, &layout).is_beaten()),
            Fit::No(_) => assert!(!fits && rules.roomier_size().is_some(), "{fleet}"),
            Fit::Undecided => panic!("{fleet} on {size} is undecided"),
        }
    }
}

/// Tries every berth for every ship.
fn fits_somehow(size: Size, touch: Touch, shapes: &[Shape], laid: &mut Vec<Berth>) -> bool {
    let Some(shape) = shapes.get(laid.len()) else {
        return true;
    };
    let after_its_twin = laid
        .last()
        .filter(|last| last.shape() == *shape)
        .map_or(0, |it| it.at.y * size.columns + it.at.x);
    (after_its_twin..size.area()).any(|index| {
        shape.turns().any(|(width, height)| {
            let berth = Berth::new(
                Square::new(index % size.columns, index / size.columns),
                width,
                height,
            );
            if !size.holds(berth) || laid.iter().any(|other| other.clashes(berth, touch)) {
                return false;
            }
            laid.push(berth);
            let fits = fits_somehow(size, touch, shapes, laid);
            laid.pop();
            fits
        })
    })
}

fn small_rules() -> impl Strategy<Value = Rules> {
    let touch = prop::sample::select(vec![Touch::Any, Touch::Corners, Touch::None]);
    (2..8, 2..7, prop::collection::vec((1..4, 1..5), 1..7), touch).prop_map(
        |(x, y, ships, touch)| {
            let fleet: Vec<String> = ships.iter().map(|(a, b)| format!("{a}x{b}")).collect();
            rules(&format!("{x}x{y}"), &fleet.join(","), touch)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn the_fit_agrees_with_trying_everything(rules in small_rules()) {
        let mut shapes: Vec<Shape> = rules.fleet().iter().map(|ship| ship.shape).collect();
        shapes.sort_by_key(|&shape| std::cmp::Reverse((shape.area(), shape)));
        match rules.fit() {
            Fit::Yes(layout) => drop(board_of(&rules, &layout)),
            Fit::No(_) => prop_assert!(!fits_somehow(
                rules.size(),
                rules.touch(),
                &shapes,
                &mut Vec::new()
            )),
            Fit::Undecided => prop_assert!(false),
        }
    }

    #[test]
    fn firing_everywhere_sinks_each_ship_once(rules in small_rules(), seed: u64) {
        let Fit::Yes(layout) = rules.fit() else {
            return Ok(());
        };
        let mut board = board_of(&rules, &layout);
        let mut squares: Vec<Square> =
            Berth::new(Square::default(), rules.size().columns, rules.size().rows)
                .squares()
                .collect();
        Rng::new(seed).shuffle(&mut squares);
        for (turn, &square) in squares.iter().enumerate() {
            let expected = match layout
                .iter()
                .position(|berth| berth.squares().any(|it| it == square))
            {
                None => Shot::Miss,
                Some(ship)
                    if layout[ship]
                        .squares()
                        .all(|it| squares[..=turn].contains(&it)) =>
                {
                    Shot::Sunk(ship)
                }
                Some(_) => Shot::Hit,
            };
            prop_assert_eq!(board.fire(square), Ok(expected));
            prop_assert!(board.fire(square).is_err());
        }
        prop_assert!(board.is_beaten());
    }
}

#[test]
fn the_touch_rules_differ_as_they_say() {
    let single = |x, y| Berth::new(Square::new(x, y), 1, 1);
    let clashes = |touch| {
        [single(1, 1), single(2, 1), single(2, 2), single(3, 1)]
            .map(|it| it.clashes(single(1, 1), touch))
    };
    assert_eq!(clashes(Touch::Any), [true, false, false, false]);
    assert_eq!(clashes(Touch::Corners), [true, true, false, false]);
    assert_eq!(clashes(Touch::None), [true, true, true, false]);
}

#[test]
fn every_layout_of_a_roomy_board_is_about_as_likely() {
    let (board, mut rng) = (Board::new(rules("4x2", "3,2", Touch::Any)), Rng::new(1));
    let mut counts: HashMap<Vec<Berth>, usize> = HashMap::new();
    for _ in 0..8000 {
        *counts
            .entry(board.random_layout(&mut rng).unwrap())
            .or_default() += 1;
    }
    assert_eq!(counts.len(), 16);
    assert!(
        counts.values().all(|count| (420..580).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn random_keeps_placed_ships_or_says_that_there_is_no_room() {
    let mut board = Board::new(Preset::Russian.rules());
    let berth = Berth::new(Square::new(3, 4), 4, 1);
    board.place(0, berth).unwrap();
    assert_eq!(board.random_layout(&mut Rng::new(1)).unwrap()[0], berth);

    let mut game = start("easy", "--size 3x3 --fleet 2x3,Buoy:1", 1);
    game.play(Seat::First, "place buoy b2 h").unwrap();
    assert!(
        game.play(Seat::First, "random")
            .unwrap_err()
            .to_string()
            .contains("no room")
    );
}

#[test]
fn a_refused_volley_gives_nothing_away() {
    let mut game = start("easy", "--size 3x1 --fleet 2 --extra-shot", 1);
    for line in ["random", "ready"] {
        game.play(Seat::First, line).unwrap();
    }
    assert!(
        ["a1 z9", "b1 z9", "c1 z9", "b1 b1"]
            .iter()
            .all(|line| game.play(Seat::First, line).is_err())
    );
    game.play(Seat::First, "b1 a1 c1").unwrap();
    assert_eq!(
        game.take_news()
            .take(None)
            .iter()
            .find(|it| it.kind == "shot")
            .unwrap()
            .details["result"],
        "hit"
    );
}

#[test]
fn the_levels_rank_as_they_are_named_and_pay_accordingly() {
    let results = ["easy", "normal", "hard"].map(|bot| {
        let mut shots = 0;
        for seed in 0..25 {
            let mut game = start(bot, "--preset classic", seed);
            let squares = Berth::new(Square::default(), 10, 10)
                .squares()
                .map(|it| it.to_string());
            for line in ["random".to_owned(), "ready".to_owned()]
                .into_iter()
                .chain(squares)
            {
                shots += usize::from(game.play(Seat::First, &line).is_ok());
            }
        }
        let mut game = start(bot, "", 1);
        game.concede(Seat::Second, arcade_game::engine::Concession::Resigned)
            .unwrap();
        (shots, game.points(Seat::First))
    });
    assert!(
        results[0].0 > results[1].0 && results[1].0 > results[2].0,
        "{results:?}"
    );
    assert_eq!(results.map(|(_, prize)| prize), [500, 1000, 1500]);
}

#[test]
fn a_hint_always_shades_some_square_as_likeliest() {
    let mut game = start("easy", "", 1);
    for line in ["random", "ready"] {
        game.play(Seat::First, line).unwrap();
    }
    while let Ok(hint) = game.hint(Seat::First) {
        let screen = hint.screen.unwrap();
        assert!(screen.grids().next().unwrap().rows.concat().contains('@'));
        game.play(Seat::First, &hint.line).unwrap();
    }
    assert!(game.is_over());
}

#[test]
fn a_ship_is_taken_by_the_start_of_its_name_and_by_its_ends() {
    let table = arcade_game::Table::new(
        vec![
            arcade_game::Player::person("Ada"),
            arcade_game::Player::computer("easy"),
        ],
        arcade_game::Venue::Local,
    );
    let terms = arcade_game::engine::Terms::new("id".into(), 1, Vec::new());
    let mut game = arcade_game::engine::Cabinet::of::<Battleship>()
        .start(&table, terms)
        .unwrap();
    for (line, answer) in [
        ("place carrier a1 a5", "Carrier placed at a1, upright."),
        ("place CA e2 to a2", "Carrier placed at a2, across."),
        ("place b j10-j7", "Battleship placed at j7, upright."),
        ("place p c9 c9", "Patrol placed at c9."),
        ("remove bat", "Battleship lifted off the board."),
        ("remove c9", "Patrol lifted off the board."),
        ("place c a8 h", "\"c\" could be Carrier or Cruiser."),
        (
            "place sub a8 b9",
            "The Submarine is 3, and a8 to b9 is 2 by 2.",
        ),
    ] {
        let told = game
            .play(Seat::First, line)
            .map(|()| game.take_news().take(Some(Seat::First)).pop().unwrap().text);
        assert_eq!(told.unwrap_or_else(|refusal| refusal.to_string()), answer);
    }
}

#[test]
fn the_suggested_options_spell_out_the_presets() {
    let cabinet = Cabinet::of::<Battleship>();
    let players = vec![Player::person("Ada"), Player::person("Bo")];
    let table = Table::new(players, Venue::Local);
    let setup = |flags: &str| {
        let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
        cabinet.check(&flags, &table).unwrap().setup
    };
    let suggested = cabinet.info().suggestions.iter().map(|(_, it)| setup(it));
    let presets = ["--preset classic", "--preset russian"].map(setup);
    assert_eq!(suggested.collect::<Vec<_>>(), presets);
}
