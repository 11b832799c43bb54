use std::collections::HashSet;

use arcade_game::engine::Cabinet;
use arcade_game::{Player, Rng, Verdict};
use arcade_store::MatchResult;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::request::{Format, MatchRequest};
use crate::sheet::{Phase, Sheet};
use crate::{Score, Stored, Tournament, csv, sheet};
use Verdict::{Lost, Tied, Won};

const FORMATS: [Format; 3] = [Format::RoundRobin, Format::Knockout, Format::Swiss];

fn cabinets() -> [Cabinet; 2] {
    [
        Cabinet::of::<arcade_rps::Rps>(),
        Cabinet::of::<arcade_xtreme::Xtreme>(),
    ]
}

fn started(game: &str, format: Format, names: Vec<String>, seed: u64) -> Tournament {
    let order = MatchRequest {
        game: game.into(),
        tournament: Some(format),
        ..MatchRequest::default()
    };
    let people = names.into_iter().map(Player::person).collect();
    let facts = Stored::fresh("id".into(), seed, order, "Boss", people, &[]).unwrap();
    let mut tournament = Tournament::new(facts, &cabinets()).unwrap();
    tournament.start().unwrap();
    tournament
}

fn numbered(size: usize) -> Vec<String> {
    (0..size).map(|number| number.to_string()).collect()
}

fn play_out(
    tournament: &mut Tournament,
    mut result: impl FnMut([usize; 2]) -> ([Verdict; 2], [u64; 2]),
) -> Sheet {
    while !tournament.has_ended() {
        for due in tournament.due() {
            let (verdicts, points) = result(due);
            tournament.record(due, Score::new(&verdicts, &points, [None, None]));
        }
        tournament.advance();
    }
    sheet(tournament, |_| false)
}

fn order(sheet: &Sheet) -> String {
    let rows = sheet
        .rows
        .iter()
        .map(|row| format!("{}:{}", row.place, row.name));
    rows.collect::<Vec<_>>().join(" ")
}

/// Each winner gets no points, and each loser their own number.
fn by_list(winners: &[(usize, usize)]) -> impl Fn([usize; 2]) -> ([Verdict; 2], [u64; 2]) {
    move |[a, b]| match winners.contains(&(a, b)) {
        true => ([Won, Lost], [0, b as u64]),
        false => ([Lost, Won], [a as u64, 0]),
    }
}

#[test]
fn results_rank_and_then_the_matches_between_those_who_are_level() {
    let level = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)];
    let circle = [(0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3)];
    for (game, winners, expected, champion) in [
        ("rps", level, "1:1 2:0 3:2 4:3", Some("1")),
        ("rps", circle, "1:0 1:1 1:2 4:3", None),
        ("xtreme", level, "1:3 2:2 3:1 4:0", Some("3")),
    ] {
        let sheet = play_out(
            &mut started(game, Format::RoundRobin, numbered(4), 1),
            by_list(&winners),
        );
        assert_eq!(
            (&*order(&sheet), sheet.champion.as_deref()),
            (expected, champion)
        );
    }
}

#[test]
fn a_knockout_goes_by_how_far_each_got_and_an_empty_final_has_no_champion() {
    let lower_wins = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    let sheet = play_out(
        &mut started("xtreme", Format::Knockout, numbered(4), 1),
        by_list(&lower_wins),
    );
    let places: Vec<usize> = sheet.rows.iter().map(|row| row.place).collect();
    assert_eq!(
        (sheet.champion.as_deref(), &places[..]),
        (Some("0"), &[1, 2, 3, 3][..])
    );

    let sheet = play_out(
        &mut started("rps", Format::Knockout, numbered(2), 1),
        |_| ([Lost; 2], [0; 2]),
    );
    assert_eq!(
        (&*order(&sheet), sheet.champion, sheet.rows[0].losses),
        ("1:0 1:1", None, 1)
    );
}

#[test]
fn in_swiss_equal_scores_meet_and_the_stronger_opposition_ranks_higher() {
    let mut tournament = started("rps", Format::Swiss, numbered(16), 3);
    let mut rng = Rng::new(5);
    let mut wins = [0; 16];
    let mut opponents = vec![Vec::new(); 16];
    let sheet = play_out(&mut tournament, |[a, b]| {
        assert_eq!(wins[a], wins[b]);
        let winner = if rng.chance(0.5) { a } else { b };
        wins[winner] += 1;
        opponents[a].push(b);
        opponents[b].push(a);
        (
            if winner == a {
                [Won, Lost]
            } else {
                [Lost, Won]
            },
            [0; 2],
        )
    });
    let number = |place: usize| sheet.rows[place].name.parse::<usize>().unwrap();
    let opposition = |place| {
        opponents[number(place)]
            .iter()
            .map(|&other| wins[other])
            .sum::<u32>()
    };
    let lead = |place: usize| {
        let (own, row) = (number(place), &sheet.rows[place]);
        let rounds = opponents[own].iter().zip(row.results.chars());
        let among_equals = rounds.filter(|&(&other, _)| wins[other] == wins[own]);
        among_equals
            .map(|(_, result)| if result == 'W' { 1 } else { -1 })
            .sum::<i32>()
    };
    let key = |place| (wins[number(place)], lead(place));
    assert!((1..16).all(|place| key(place - 1) >= key(place)));
    let level: Vec<usize> = (1..16)
        .filter(|&place| key(place - 1) == key(place))
        .collect();
    assert!(
        level
            .iter()
            .all(|&place| opposition(place - 1) >= opposition(place))
    );
    assert!(
        level
            .iter()
            .any(|&place| sheet.rows[place].place == place + 1)
    );
}

#[test]
fn a_walkover_counts_as_the_best_win_and_the_tiebreak_is_named() {
    let mut tournament = started("xtreme", Format::RoundRobin, numbered(4), 1);
    while !tournament.has_ended() {
        for due @ [a, b] in tournament.due() {
            // The lower number wins, and number 0 twice by a walkover.
            let is_walkover = a.min(b) == 0 && a.max(b) > 1;
            let won = if is_walkover { 10 } else { 19 };
            let mut score = match a < b {
                true => Score::new(&[Won, Lost], &[won, 3], [None, None]),
                false => Score::new(&[Lost, Won], &[3, won], [None, None]),
            };
            score.is_walkover = is_walkover;
            tournament.record(due, score);
        }
        tournament.advance();
    }
    let first = sheet(&tournament, |_| false).rows.remove(0);
    assert_eq!(
        (&*first.name, first.points, first.tiebreak),
        ("0", 57, None)
    );

    let level = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)];
    let sheet = play_out(
        &mut started("rps", Format::RoundRobin, numbered(4), 1),
        by_list(&level),
    );
    assert_eq!(sheet.rows[0].tiebreak.as_deref(), Some("head to head +1"));
}

#[test]
fn a_correction_decides_who_goes_on_and_a_removed_winner_does_not() {
    let mut tournament = started("rps", Format::Knockout, numbered(4), 1);
    let [[a, b], [c, _]] = tournament.due()[..] else {
        panic!("it has two semi-finals")
    };
    assert!(tournament.correct(b, false).is_err());
    for due in tournament.due() {
        tournament.record(due, Score::new(&[Won, Lost], &[0; 2], [None, None]));
    }
    assert!(tournament.correct(b, true).is_err());
    tournament.correct(b, false).unwrap();
    tournament.take_out(c, true);
    let last = play_out(&mut tournament, |due| panic!("{due:?} play"));
    assert_eq!(last.champion, Some(b.to_string()));
    let row = |entrant: usize| {
        last.rows
            .iter()
            .find(|row| row.name == entrant.to_string())
            .unwrap()
    };
    assert_eq!(
        (&*row(a).results, &*row(c).results, row(c).place),
        ("L-", "W-", 4)
    );
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let names = ["=1+1", "Cy, \"Jr\"", "a;@b"].map(str::to_owned).into();
    let table = csv(&sheet(
        &started("rps", Format::RoundRobin, names, 1),
        |_| false,
    ))
    .unwrap();
    let expected = "\u{feff}place,name,points,wins,ties,losses,score,byes,tiebreak,removed\n\
        1,'=1+1,0,0,0,0,0,0,,\n1,\"Cy, \"\"Jr\"\"\",0,0,0,0,0,1,,\n1,a;'@b,0,0,0,0,0,0,,\n";
    assert_eq!(String::from_utf8(table).unwrap(), expected);
}

/// Plays at random, with removals and latecomers, and checks all that the format promises.
fn check(format: Format, size: usize, seed: u64) {
    let (mut tournament, mut rng) = (started("rps", format, numbered(size), seed), Rng::new(seed));
    let (mut results, mut met) = (Vec::new(), HashSet::new());
    let mut balance = vec![0_i32; 256];
    let (mut out_before, mut is_disturbed) = (Vec::new(), false);
    while !tournament.has_ended() {
        for due in tournament.due() {
            let is_new = met.insert([due[0].min(due[1]), due[0].max(due[1])]);
            assert!(is_new || format == Format::Knockout, "{due:?} meet twice");
            assert!(
                format == Format::RoundRobin
                    || !is_new
                    || !due.iter().any(|entrant| out_before.contains(entrant))
            );
            balance[due[0]] += 1;
            balance[due[1]] -= 1;
            let mut result = MatchResult::void("", "rps", Vec::new());
            result.verdicts =
                [[Won, Lost], [Lost, Won], [Won, Lost], [Tied; 2], [Lost; 2]][rng.below(5)].into();
            result.points = vec![1, 2];
            let score = Score::new(&result.verdicts, &result.points, [None, None]);
            result.tournament = score.part_of_result("id", due);
            tournament.record(due, score);
            if rng.chance(0.1) && !result.verdicts.contains(&Tied) {
                tournament.correct(due[rng.below(2)], false).unwrap();
            }
            results.push(result);
        }
        if rng.chance(0.2) {
            tournament.take_out(rng.below(size), true);
            is_disturbed = true;
        }
        if rng.chance(0.3) {
            let late = tournament.enter(&format!("Late {}", results.len()).parse().unwrap());
            assert!(late.is_err() || format == Format::Swiss);
            is_disturbed = true;
        }
        out_before.clone_from(&tournament.facts().out);
        tournament.advance();
    }
    let last = sheet(&tournament, |_| false);
    assert_eq!(
        last.rows.iter().map(|row| row.points).sum::<u64>(),
        3 * results.len() as u64
    );
    for (index, row) in last.rows.iter().enumerate() {
        assert!(row.place == index + 1 || row.place == last.rows[index - 1].place);
        assert!(format == Format::Knockout || row.results.matches('B').count() <= 1);
    }
    assert_eq!(
        last.champion.is_some(),
        last.rows[1].place == 2 && !last.rows[0].out
    );
    assert!(last.rows.is_sorted_by_key(|row| row.out));
    let is_in_order = |a: &crate::Row, b: &crate::Row| a.out != b.out || a.score >= b.score;
    assert!(format == Format::Knockout || last.rows.is_sorted_by(is_in_order));
    match format {
        Format::RoundRobin => assert_eq!(met.len(), size * (size - 1) / 2),
        Format::Knockout => {
            assert!(met.len() < size && last.rows.iter().all(|row| !row.results.contains("LW")))
        }
        Format::Swiss => {
            assert!(is_disturbed || last.round == size.next_power_of_two().ilog2() as usize);
            assert!(
                balance.iter().all(|balance| balance.abs() <= 3),
                "{balance:?}"
            );
        }
    }

    let text = serde_json::to_string(tournament.facts()).unwrap();
    let mut again = Tournament::new(Stored::parse(&text).unwrap(), &cabinets()).unwrap();
    again.recount(&results);
    assert_eq!(
        (again.phase(), sheet(&again, |_| false)),
        (Phase::Finished, last)
    );
}

#[test]
fn the_smallest_and_the_largest_fields_keep_every_promise() {
    for size in [2, 3, 4, 255, 256] {
        for format in FORMATS {
            check(format, size, size as u64);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_field_keeps_every_promise(format in 0..3_usize, size in prop_oneof![19 => 2..24_usize, 1 => 24..=256_usize], seed: u64) {
        check(FORMATS[format], size, seed);
    }
}
