//! Word lists, and the cheats.

use std::collections::BTreeMap;

use arcade_game::engine::{Cabinet, Match, Terms};
use arcade_game::{Player, Rng, Seat, Table, Venue};
use arcade_hangman::{Cheat, Dictionary, Hangman, Words};

fn start(flags: &str, seed: u64) -> Match {
    let table = Table::new(vec![Player::person("Ada")], Venue::Local);
    let terms = Terms::new(
        "id".into(),
        seed,
        flags.split(' ').map(str::to_owned).collect(),
    );
    Cabinet::of::<Hangman>().start(&table, terms).unwrap()
}

fn field(game: &Match, name: &str) -> String {
    game.frame(Some(Seat::First), Vec::new()).update.view[name]
        .to_string()
        .replace('"', "")
}

#[test]
fn a_dictionary_is_read_as_people_write_it() {
    let dictionary =
        Dictionary::parse("Café, CAFE\u{301};\r\n\r\n\"dogs\" it's x-ray ΟΔΟΣ οδος 1234\n");
    assert_eq!(
        dictionary.of_length(4).unwrap().iter().collect::<Vec<_>>(),
        ["café", "dogs", "οδοσ"]
    );
    assert_eq!(dictionary.skipped(), 3);
    assert!(
        dictionary
            .of_length(5)
            .unwrap_err()
            .to_string()
            .contains("have 4")
    );
}

#[test]
fn the_built_in_list_is_common_and_clean() {
    let english = Dictionary::english();
    assert!(english.lengths().into_iter().eq(3..=12));
    let has = |word: &str| english.of_length(word.len()).unwrap().contains(word);
    assert!(has("grape") && has("cocktail") && !has("rape") && !has("whore") && !has("faggot"));
}

#[test]
fn greedy_breaks_ties_by_fewest_letters_then_by_pattern() {
    let kept = |words: &str| {
        Cheat::Greedy
            .keep(&Words::new(words.split(' ')).unwrap(), 'a')
            .iter()
            .collect::<String>()
    };
    assert_eq!(
        [kept("ab bb"), kept("aab bba"), kept("abb bab bba")],
        ["bb", "bba", "bba"]
    );
}

#[test]
fn words_past_64_letters_are_told_apart() {
    let stem = "b".repeat(70);
    let words = [
        format!("{stem}ab"),
        format!("{stem}ba"),
        format!("{stem}ca"),
    ];
    assert_eq!(
        Cheat::Greedy
            .keep(&Words::new(words.iter().map(String::as_str)).unwrap(), 'a')
            .count(),
        2
    );
}

#[test]
fn no_cheat_lies_and_a_repeat_costs_nothing() {
    for (seed, cheat) in (0..12).zip(["none", "hinky", "greedy", "lookahead"].into_iter().cycle()) {
        let mut game = start(
            &format!("--length=5 --cheat={cheat} --guesses={}", 4 + 2 * seed),
            seed,
        );
        let mut letters: Vec<char> = ('a'..='z').collect();
        Rng::new(seed).shuffle(&mut letters);
        let mut tried = String::new();
        while !game.is_over() {
            let letter = letters[tried.len()].to_string();
            game.play(Seat::First, &letter).unwrap();
            assert!(game.play(Seat::First, &letter.to_uppercase()).is_err());
            tried += &letter;
        }
        let word = field(&game, "word");
        let pattern: String = word
            .chars()
            .map(|it| if tried.contains(it) { it } else { '_' })
            .collect();
        assert_eq!(field(&game, "pattern"), pattern, "{cheat}");
        assert_eq!(
            field(&game, "misses"),
            tried
                .chars()
                .filter(|&it| !word.contains(it))
                .count()
                .to_string()
        );
    }
}

#[test]
fn a_whole_word_wins_or_misses_and_the_prize_follows_the_options() {
    for (flags, prize) in [("--guesses=10", 200), ("--guesses=11", 100)] {
        let word = field(&start("--length=6 --cheat=none --show-word", 3), "word");
        let mut game = start(&format!("--length=6 --cheat=none {flags}"), 3);
        assert!(game.play(Seat::First, "short").is_err());
        game.play(Seat::First, "zzzzzz").unwrap();
        game.play(Seat::First, &word).unwrap();
        assert_eq!(
            (field(&game, "misses"), game.points(Seat::First)),
            ("1".to_owned(), prize)
        );
    }
}

fn families(words: &[String], letter: char) -> BTreeMap<Vec<bool>, Vec<String>> {
    let mut families: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for word in words {
        families
            .entry(word.chars().map(|it| it == letter).collect())
            .or_default()
            .push(word.clone());
    }
    families
}

fn worth(family: &[String], letter: char) -> usize {
    let forced = ('a'..='f')
        .map(|next| (next, families(family, next)))
        .filter(|(_, split)| split.len() > 1);
    let forced = forced
        .filter_map(|(next, split)| split.values().map(|it| worth(it, next)).max())
        .min();
    usize::from(!family[0].contains(letter)) + forced.unwrap_or(0)
}

#[test]
fn lookahead_is_optimal_on_few_words() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let word = |_| {
            (0..3)
                .map(|_| char::from(b'a' + rng.below(6) as u8))
                .collect::<String>()
        };
        let list: Vec<String> = (0..16).map(word).collect();
        let words = Words::new(list.iter().map(String::as_str)).unwrap();
        let best = families(&words.iter().collect::<Vec<_>>(), 'a')
            .values()
            .map(|it| worth(it, 'a'))
            .max();
        let kept: Vec<String> = Cheat::Lookahead.keep(&words, 'a').iter().collect();
        assert_eq!(Some(worth(&kept, 'a')), best, "{list:?}");
    }
}

#[test]
fn a_hint_counts_the_words_that_the_player_could_count() {
    let mut game = start("--length=4 --show-count", 1);
    game.play(Seat::First, "e").unwrap();
    let hint = game.hint(Seat::First).unwrap();
    assert!(
        hint.reason
            .contains(&format!("of the {} words left", field(&game, "words_left")))
    );
    assert!(game.is_practice());
}

fn words_of(text: &str) -> Result<(String, usize), String> {
    let dictionary = Dictionary::read(text).map_err(|refusal| refusal.to_string())?;
    let words = dictionary.lengths().into_iter().flat_map(|length| {
        dictionary
            .of_length(length)
            .unwrap()
            .iter()
            .collect::<Vec<_>>()
    });
    Ok((words.collect::<Vec<_>>().join(" "), dictionary.skipped()))
}

#[test]
fn a_list_gives_the_same_words_however_it_is_kept() {
    for (text, skipped) in [
        ("lemon melon\ngrape", 0),
        ("Lemon; MELON, grape", 0),
        ("3\nlemon/SM\nmelon po:noun\ngrape/12,7\tst:grape\n", 0),
        ("lemon/S\nmelon/S\ngrape", 0),
        ("entry,count\nlemon,120\nmelon,80\ngrape,3", 0),
        (
            "sep=;\nMeine Liste;;\nRang;Wort;Anteil\n;;\n1;\"lemon\";0,5\n2;melon;1.200\n3;grape;7%\n4;\"ice, cream\";1",
            1,
        ),
        ("word frequency\nlemon 1,200\nmelon 80\ngrape 3", 0),
        ("    120 lemon\n     80 melon\n      3 grape", 0),
        ("1. lemon\n2. melon\n3. grape\n4. ice cream", 1),
        (
            "hint\tword\nsour\tlemon\nbig and round\tmelon\nsmall\tgrape",
            0,
        ),
        ("Word\r\nlemon\r\n\r\nmelon\r\ngrape", 0),
        (r#"["lemon","melon","grape"]"#, 0),
        (
            r#"{"title":"Fruit","words":["lemon","melon","grape","ice cream"]}"#,
            1,
        ),
        (
            r#"[{"word":"lemon","hint":"sour"},{"word":"melon"},{"word":"grape"}]"#,
            0,
        ),
        (r#"{"lemon":3,"melon":2,"grape":1}"#, 0),
        ("['lemon', 'melon', 'grape',]", 0),
        (
            "# fruit, first draft\nlemon  # sour\n// later\nmelon\ngrape",
            0,
        ),
        (
            "My favourite kinds of fresh fruit\n- lemon\n- melon\n- grape",
            1,
        ),
        ("lemon\nice cream\nmelon\ngrape", 1),
        ("lemon, ice cream, melon, grape", 1),
    ] {
        assert_eq!(
            words_of(text),
            Ok(("grape lemon melon".to_owned(), skipped)),
            "{text}"
        );
    }
    for (text, cause) in [
        ("lemon,noun,3\nsour,adjective,2", "several columns"),
        ("ice cream\nlemon\nhot dog\nbig red apple", "may be phrases"),
        (r#"{"easy":["cat"],"hard":["lynx"]}"#, "JSON"),
    ] {
        assert!(words_of(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn letters_follow_their_languages_rules() {
    for (list, flag, guess, pattern) in [
        ("IŞIK\nİz", "", "I", "ı_ı_"),
        ("KİLİ\nız", "", "İ", "_i_i"),
        ("IRIS", "", "I", "i_i_"),
        ("ΣΟΦΣ", "", "ς", "σ__σ"),
        ("fuße", "", "ẞ", "__ß_"),
        ("étée", "", "e", "___e"),
        ("étèe", "--loose-accents", "E", "é_èe"),
        ("łódź", "--loose-accents", "ż", "___ź"),
    ] {
        let table = Table::new(vec![Player::person("Ada")], Venue::Local)
            .reading_with(|path| Ok(path.display().to_string()));
        let dictionary = format!("--dictionary={list}");
        let flags = [&dictionary, "--length=4", flag]
            .into_iter()
            .filter(|flag| !flag.is_empty());
        let terms = Terms::new("id".into(), 1, flags.map(str::to_owned).collect());
        let mut game = Cabinet::of::<Hangman>().start(&table, terms).unwrap();
        game.play(Seat::First, guess).unwrap();
        assert_eq!(field(&game, "pattern"), pattern);
    }
}

#[test]
fn a_level_sets_the_misses_unless_they_are_given_and_the_same_guesses_meet_other_words() {
    let misses = |flags| field(&start(flags, 1), "guesses");
    assert_eq!(
        [
            "--length=12 --level=easy",
            "--length=12 --level=fair",
            "--length=12 --level=fair --guesses=9",
            "--length=12"
        ]
        .map(misses),
        ["8", "4", "9", "10"]
    );
    let end = |flags, seed| {
        let mut game = start(flags, seed);
        for letter in "etaoinshrdlcumwfgypbvkjxqz".chars() {
            game.play(Seat::First, &letter.to_string()).ok();
        }
        let news = game.take_news().take(Some(Seat::First));
        (
            field(&game, "word"),
            news.iter().any(|notice| notice.kind == "levels"),
        )
    };
    let ends: BTreeMap<String, bool> = (0..20)
        .map(|seed| end("--length=any --level=evil", seed))
        .collect();
    assert!(ends.len() > 17 && ends.values().all(|mentions_levels| !mentions_levels));
    assert!(ends.keys().map(String::len).max() > ends.keys().map(String::len).min());
    assert!(end("--length=4 --guesses=2 --cheat=greedy", 1).1);
}
