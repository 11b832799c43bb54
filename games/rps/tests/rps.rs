//! The rules of rock-paper-scissors, and its bots.

use arcade_game::engine::{Cabinet, Terms};
use arcade_game::{Player, Rng, Seat, Table, Venue};
use arcade_rps::{Circle, Rps};

#[test]
fn each_option_loses_to_the_half_that_follows_it() {
    let circle = Circle::parse("rock,paper,scissors,lizard,spock").unwrap();
    assert_eq!(circle.beating(0).collect::<Vec<_>>(), [1, 2]);
    assert!(
        circle.compare(0, 2).is_lt()
            && circle.compare(0, 3).is_gt()
            && circle.compare(4, 4).is_eq()
    );
    let familiar = Circle::parse("lizard-spock").unwrap();
    for (winner, loser) in [
        ("rock", "scissors"),
        ("spock", "rock"),
        ("lizard", "spock"),
        ("paper", "spock"),
    ] {
        assert!(
            familiar
                .compare(
                    familiar.find(winner).unwrap(),
                    familiar.find(loser).unwrap()
                )
                .is_gt()
        );
    }
}

#[test]
fn a_bad_list_is_refused_with_its_cause() {
    let long = (0..1003)
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(",");
    let lists = [
        ("a,b,c,d", "even"),
        ("a", "3 to"),
        (&long, "1003"),
        ("é,b,É", "repeated"),
        ("a,,c", "empty"),
        ("a,!b,c", "!"),
    ];
    for (list, cause) in lists {
        assert!(
            Circle::parse(list).unwrap_err().to_string().contains(cause),
            "{list}"
        );
    }
}

/// The bot's wins less its losses in 300 rounds. `habit` gets the round and the bot's last throw.
fn margin(
    bot: &str,
    options: usize,
    flags: &[&str],
    mut habit: impl FnMut(usize, usize) -> usize,
) -> i64 {
    let list = (0..options)
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(",");
    let flags = flags
        .iter()
        .map(|&flag| flag.to_owned())
        .chain([format!("--options={list}")]);
    let table = Table::new(
        vec![Player::person("Ada"), Player::computer(bot)],
        Venue::Local,
    );
    let mut game = Cabinet::of::<Rps>()
        .start(&table, Terms::new("id".into(), 1, flags.collect()))
        .unwrap();
    let mut last = 0;
    for round in 0..300 {
        game.play(Seat::First, &(habit(round, last) % options).to_string())
            .unwrap();
        last = game.take_news().take(None)[0].details["throws"][1]
            .as_str()
            .unwrap()
            .parse()
            .unwrap();
    }
    (game.points(Seat::Second) as i64 - game.points(Seat::First) as i64) / 100
}

#[test]
fn smart_learns_habits_on_any_list_and_holds_its_own_against_chance() {
    for options in [3, 5, 101] {
        assert!(margin("smart", options, &[], |_, _| 1) > 270);
        assert!(margin("smart", options, &[], |round, _| round) > 240);
        assert!(margin("smart", options, &[], |_, last| last + 1) > 240);
    }
    let mut rng = Rng::new(5);
    assert!(margin("smart", 3, &[], |_, _| rng.below(3)).abs() < 50);
}

#[test]
fn random_is_even_and_unfair_always_wins() {
    assert!(margin("random", 3, &[], |_, _| 0).abs() < 50);
    assert_eq!(margin("random", 7, &["--unfair"], |round, _| round), 300);
}
