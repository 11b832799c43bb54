//! The hangman hosts.

use std::collections::BTreeSet;

use arcade_game::Rng;
use arcade_hangman::{Dictionary, Hangman, Words};

use crate::{Stopwatch, start};

/// How many of the commonest letters each guesser picks among. 0 goes down the order of English.
const GUESSERS: [(&str, usize, u64); 3] =
    [("commonest", 1, 1), ("top three", 3, 20), ("etaoin", 0, 1)];
const ENGLISH: &str = "etaoinshrdlcumwfgypbvkjxqz";

pub fn run() {
    println!("misses with the built-in list, mean of lengths 4 to 9");
    let mut greedy = 0.0;
    for cheat in ["greedy", "none", "hinky", "lookahead"] {
        let mut watch = Stopwatch::default();
        let means = GUESSERS.map(|(_, among, matches)| {
            let mut total = 0;
            for length in 4..=9 {
                let words = Dictionary::english().of_length(length).expect("words");
                let flags = format!("--cheat {cheat}");
                total += (0..matches)
                    .map(|seed| misses(&words, &flags, among, seed, &mut watch))
                    .sum::<u64>();
            }
            total as f64 / (6 * matches) as f64
        });
        let mean = means.iter().sum::<f64>() / 3.0;
        greedy = if cheat == "greedy" { mean } else { greedy };
        let parts: String = GUESSERS
            .iter()
            .zip(means)
            .map(|(it, mean)| format!("{} {mean:5.2}  ", it.0))
            .collect();
        println!("  {cheat:10}{parts}{:.3} of greedy; {watch}", mean / greedy);
    }

    let large = large_list(400_000);
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, &large).expect("room for the list");
    let words = Dictionary::parse(&large).of_length(8).expect("words");
    for cheat in ["greedy", "lookahead"] {
        let mut watch = Stopwatch::default();
        misses(
            &words,
            &format!("--cheat {cheat} --dictionary {}", file.path().display()),
            1,
            0,
            &mut watch,
        );
        println!(
            "400,000 words, {} of them of 8 letters: {cheat:10}{watch}",
            words.count()
        );
    }
}

fn misses(words: &Words, flags: &str, among: usize, seed: u64, watch: &mut Stopwatch) -> u64 {
    let flags = format!("{flags} --guesses 26 --length {}", words.length());
    let (mut game, mut rng) = (start::<Hangman>(None, &flags, seed), Rng::new(seed));
    let (mut words, mut tried, mut misses) = (words.clone(), String::new(), 0);
    while !game.is_over() {
        let mut best: Vec<char> = Vec::new();
        for _ in 0..among {
            best.extend(
                words
                    .commonest_letter(|it| tried.contains(it) || best.contains(&it))
                    .map(|it| it.0),
            );
        }
        let next = rng
            .pick(&best)
            .copied()
            .or(ENGLISH.chars().find(|&it| !tried.contains(it)));
        let letter = next.expect("a letter");
        tried.push(letter);
        let news = watch.play(&mut game, &letter.to_string());
        let guess = news
            .iter()
            .find(|notice| notice.kind == "guess")
            .expect("an answer");
        let pattern = guess.details["pattern"].as_str().unwrap_or_default();
        let places: Vec<usize> = pattern.match_indices(letter).map(|(at, _)| at).collect();
        misses += u64::from(places.is_empty());
        words = words
            .with_letter_at(letter, &places)
            .expect("the host never lies");
    }
    misses
}

/// Word-like entries, each the start of one English word and the end of another.
fn large_list(count: usize) -> String {
    let (english, mut rng) = (Dictionary::english(), Rng::new(1));
    let words: Vec<String> = (3..=12)
        .flat_map(|it| {
            english
                .of_length(it)
                .expect("words")
                .iter()
                .collect::<Vec<_>>()
        })
        .collect();
    let mut list = BTreeSet::new();
    while list.len() < count {
        let [start, end] = [(); 2].map(|()| &words[rng.below(words.len())]);
        list.insert(format!(
            "{}{}\n",
            &start[..start.len() / 2],
            &end[end.len() / 2..]
        ));
    }
    list.into_iter().collect()
}

/// The player guesses one of the five commonest letters, and thinks of the words once five fit.
pub fn levels() {
    const MATCHES: u64 = 400;
    println!("matches won of {MATCHES}, at lengths 3 to 12");
    for level in ["easy", "fair", "evil"] {
        let shares = (3..=12).map(|length| {
            let all = Dictionary::english().of_length(length).expect("words");
            let common = by_frequency(&all, "");
            let wins = |&seed: &u64| {
                let mut game =
                    start::<Hangman>(None, &format!("--level {level} --length {length}"), seed);
                let (mut words, mut tried, mut rng) = (all.clone(), String::new(), Rng::new(!seed));
                while !game.is_over() {
                    let mut letters = if words.count() <= 5 {
                        by_frequency(&words, &tried)
                    } else {
                        common.clone()
                    };
                    letters.retain(|&letter| !tried.contains(letter));
                    letters.truncate(if words.count() <= 5 { 3 } else { 5 });
                    let letter = *rng.pick(&letters).expect("a letter");
                    tried.push(letter);
                    let news = Stopwatch::default().play(&mut game, &letter.to_string());
                    let pattern = news
                        .iter()
                        .find_map(|notice| notice.details.get("pattern")?.as_str())
                        .expect("an answer");
                    let places: Vec<usize> = pattern
                        .match_indices(letter)
                        .map(|(place, _)| place)
                        .collect();
                    words = words
                        .with_letter_at(letter, &places)
                        .expect("an honest answer");
                }
                game.points(arcade_game::Seat::First) > 0
            };
            format!(
                "{:4}%",
                100 * (0..MATCHES).filter(wins).count() as u64 / MATCHES
            )
        });
        println!("  {level}{}", shares.collect::<String>());
    }
}

fn by_frequency(words: &Words, tried: &str) -> Vec<char> {
    let mut order = Vec::new();
    while let Some((letter, _)) =
        words.commonest_letter(|letter| tried.contains(letter) || order.contains(&letter))
    {
        order.push(letter);
    }
    order
}
