//! `rating.txt` and paying into it.

use std::{fs, thread};

use arcade_store::{Error, Name, Ratings, Store};
use proptest::prelude::*;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// Books a payment as a move would, pays it, and gives the player's points.
fn pay(store: &Store, player: &str, points: u32) -> Result<i64, Error> {
    store.matches().commit(&[])?;
    let db = rusqlite::Connection::open(store.folder().join("arcade.db")).unwrap();
    db.execute(
        "INSERT INTO payments (name, points) VALUES (?, ?)",
        (player, points),
    )
    .unwrap();
    Ok(store.points().pay()?.score(&name(player)).unwrap())
}

#[test]
fn every_layout_reads_the_same_and_keeps_its_shape() {
    for line in [
        "Tim 350",
        "  tim   350  ",
        "TIM\t350",
        "Tim,350",
        "Tim;350",
        "Tim: 350",
        "Tim, 350,,",
        "\"Tim\",\"350\"",
        "Tim\u{a0}350",
    ] {
        let mut ratings = Ratings::parse(&format!("Alex 1\r\n{line}"));
        assert_eq!(
            (ratings.add(&name("Tim"), 700), ratings.warnings().len()),
            (1050, 0),
            "{line}"
        );
        assert_eq!(
            ratings.to_string(),
            format!("Alex 1\r\n{}\r\n", line.replace("350", "1050"))
        );
    }
}

#[test]
fn unreadable_and_ambiguous_lines_are_kept_and_named() {
    for line in [
        "Tim 1,200",
        "Tim,1,200",
        "Tim 1\u{202f}200",
        "Tim 12.5",
        "Tim lots",
        "# season 2",
        "350",
        "Tim 99999999999999999999",
        "\u{1b}[2JTim 5",
        "alex 7",
    ] {
        let mut ratings = Ratings::parse(&format!("Alex 1\n{line}\n"));
        assert!(
            ratings.warnings()[0].contains("line 2") && !ratings.warnings()[0].contains('\u{1b}')
        );
        ratings.add(&name("tim"), 5);
        assert_eq!(ratings.to_string(), format!("Alex 1\n{line}\nTim 5\n"));
    }
}

#[test]
fn names_match_across_case_and_composition_and_scores_saturate() {
    let mut ratings = Ratings::parse("JOSE\u{301} 9223372036854775800\nAgent 47 -3\nR2D2,8\n");
    assert_eq!(ratings.add(&name("josé"), 100), i64::MAX);
    assert_eq!(ratings.spelling(&name("josé")).as_str(), "JOSÉ");
    assert_eq!(
        [name("agent  47"), name("r2d2")].map(|it| ratings.score(&it)),
        [Some(-3), Some(8)]
    );
}

#[test]
fn a_name_that_could_forge_a_line_is_refused() {
    for text in [
        "",
        "Eve\nTim 9",
        "Eve\u{2028}Tim",
        "\u{9b}2J",
        "Eve:",
        "# Eve",
        &"x".repeat(65),
    ] {
        assert!(text.parse::<Name>().is_err(), "{text:?}");
    }
}

#[test]
fn a_kept_line_with_zero_bytes_does_not_turn_the_file_into_utf16() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rating.txt"), b"\0J\0").unwrap();
    let store = Store::new(folder.path());
    for total in [7, 14] {
        assert_eq!(pay(&store, "Ada", 7), Ok(total));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn paying_one_player_changes_nothing_else(
        text in "([aAßé1 ,;:\"#+-]{0,7}[0-9]{0,3}(\n|\r|\r\n)){0,6}",
        typed in "[aAßé1 ,;:\"#+-]{1,6}",
        points in 0..2000_u32,
    ) {
        let Ok(player) = typed.parse::<Name>() else {
            return Ok(());
        };
        let before = Ratings::parse(&text);
        let mut paid = before.clone();
        paid.add(&player, points.into());
        let after = Ratings::parse(&paid.to_string());
        prop_assert_eq!(
            after.score(&player),
            Some(before.score(&player).unwrap_or(0) + i64::from(points))
        );
        prop_assert_eq!(after.warnings(), before.warnings());
        for (other, score) in before
            .ranked()
            .into_iter()
            .filter(|&(other, _)| *other != player)
        {
            prop_assert_eq!(after.score(other), Some(score));
        }
    }
}

#[test]
fn writers_that_share_a_folder_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let stores = [(); 2].map(|()| Store::new(folder.path().join("made/when/needed")));
    thread::scope(|scope| {
        for store in stores.iter().cycle().take(6) {
            scope.spawn(|| {
                for _ in 0..15 {
                    pay(store, "Ada", 1).unwrap();
                }
            });
        }
    });
    assert_eq!(
        stores[0].points().read().unwrap().score(&name("Ada")),
        Some(90)
    );
}

#[test]
fn a_payment_that_fails_stays_owed() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let obstacle = folder.path().join(".payment-1.tmp");
    fs::create_dir(&obstacle).unwrap();
    let error = pay(&store, "Ada", 500).unwrap_err();
    assert!(error.to_string().contains(".payment-1.tmp"), "{error}");
    fs::remove_dir(&obstacle).unwrap();
    assert_eq!(pay(&store, "Ada", 1), Ok(501));
}
