//! The rules of rpsXtreme, and its equilibrium.

use arcade_game::engine::{Cabinet, Match, Terms};
use arcade_game::{Outcome, Player, Seat, Status, Table, Venue};
use arcade_xtreme::Throw::{Nuke, Paper, Rock, Scissors};
use arcade_xtreme::{Duel, Hand, Move, Xtreme};

#[test]
fn an_empty_hand_loses_at_once_even_with_a_nuke() {
    let mut duel = Duel::new([Hand::FRESH; 2], [true; 2], 5);
    duel.play([Nuke, Scissors]).unwrap();
    assert!(duel.play([Nuke, Rock]).is_err() && duel.play([Rock, Scissors]).is_err());
    duel.play([Paper, Rock]).unwrap();
    duel.play([Scissors, Paper]).unwrap();
    let outcome = duel.outcome().unwrap();
    assert_eq!(outcome, Outcome::Won(Seat::First));
    assert_eq!(Seat::BOTH.map(|seat| duel.points(seat, outcome)), [16, 0]);
}

#[test]
fn two_nukes_tie_and_are_both_spent() {
    let mut duel = Duel::new([Hand::FRESH; 2], [true; 2], 1);
    assert_eq!(duel.play([Nuke, Nuke]), Ok(None));
    assert_eq!(duel.throws(Seat::Second).count(), 3);
    assert_eq!(duel.points(Seat::First, duel.outcome().unwrap()), 3);
}

#[test]
fn an_emptied_hand_stays_empty_only_in_a_tournament() {
    let cabinet = Cabinet::of::<Xtreme>();
    let table = |venue| Table::new(vec![Player::person("Ada"), Player::person("Bo")], venue);
    let terms =
        |flags: &[&str]| Terms::new("id".into(), 1, flags.iter().map(|&it| it.into()).collect());
    let mut sweep = cabinet.start(&table(Venue::Local), terms(&[])).unwrap();
    for throws in [
        ["rock", "scissors"],
        ["paper", "rock"],
        ["scissors", "paper"],
    ] {
        for seat in Seat::BOTH {
            sweep.play(seat, throws[seat]).unwrap();
        }
    }
    let next = |venue, flags| {
        cabinet
            .start(&table(venue).carrying(sweep.carry()), terms(flags))
            .unwrap()
    };
    let rocks = |game: Match| {
        [0, 1].map(|seat| game.frame(None, vec![]).update.view["hands"][seat]["rock"].as_u64())
    };
    assert_eq!(rocks(next(Venue::Local, &[])), [Some(2), Some(1)]);
    assert_eq!(
        next(Venue::Tournament, &[]).status(),
        Status::Over(Outcome::Won(Seat::First))
    );
    assert_eq!(
        next(Venue::Tournament, &["--bonus=match"]).status(),
        Status::Both
    );
}

/// What the first seat scores when it knows the second seat's mix at every turn.
fn best_response(duel: Duel) -> f64 {
    if let Some(outcome) = duel.outcome() {
        return outcome.winner().map_or(0.0, |winner| [1.0, -1.0][winner]);
    }
    let shares = duel.best_play(Seat::Second, false);
    let worth = |mine| {
        let answers = duel
            .throws(Seat::Second)
            .filter(|&theirs| shares[theirs as usize] > 0.0);
        answers.fold(0.0, |sum, theirs| {
            let mut next = duel;
            next.play([mine, theirs]).unwrap();
            sum + shares[theirs as usize] * best_response(next)
        })
    };
    duel.throws(Seat::First).map(worth).fold(f64::MIN, f64::max)
}

#[test]
fn nothing_gains_on_best_play() {
    for (nukes, turns) in [(false, 5), (true, 4), (false, 2)] {
        assert!(best_response(Duel::new([Hand::FRESH; 2], [nukes; 2], turns)).abs() < 1e-9);
    }
}

#[test]
fn best_play_throws_only_what_is_held_however_large_the_game() {
    let mut duel = Duel::new(
        [
            Hand {
                rock: 900,
                paper: 0,
                scissors: 7,
            },
            Hand::FRESH,
        ],
        [false, true],
        1000,
    );
    duel.give(Seat::Second, Move::Rock);
    for turn_bonus in [false, true] {
        let [rock, paper, scissors, nuke] = duel.best_play(Seat::First, turn_bonus);
        assert!((rock + scissors - 1.0).abs() < 1e-9 && paper + nuke == 0.0);
    }
}
