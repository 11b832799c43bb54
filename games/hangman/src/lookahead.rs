//! The cheat that looks for the answer which forces the most misses.
//!
//! With few words left it solves the game. With more, it plays each family out against some plain
//! guessers, taking the worst case for the guesser at every later answer, and adds up the misses.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use crate::words::{LetterId, Lexicon, WordId};

/// Up to this many words, a set of them is a `u16` and the search is exact.
const EXACT_WORDS: usize = 16;
/// The play-outs take about `letters * alphabet` steps. Past this the largest family is kept.
const MOST_WORK: usize = 50_000_000;

/// People guess by how common letters are in prose. Other letters follow, as common as in the list.
const PROSE_ORDER: &str = "etaoinshrdlcumwfgypbvkjxqz";
/// A guesser's choices are all followed only in small families, and only for so long.
const BRANCHING_WORDS: usize = 200;
const BRANCHING_WORK: usize = 300_000;
/// No match lasts this many guesses, whatever the alphabet.
const DEEPEST: usize = 40;

/// The index of the best of `families`. The earlier one wins a tie.
pub(crate) fn best_family(lexicon: &Lexicon, families: &[Vec<WordId>], letter: LetterId) -> usize {
    let words: Vec<WordId> = families.concat();
    let letters = words.len() * words.first().map_or(0, |&id| lexicon.word(id).len());
    let affordable = letters * lexicon.alphabet.len() <= MOST_WORK;
    let mut solver = (words.len() <= EXACT_WORDS).then(|| Solver::new(lexicon, &words));
    let mut guessers = Guessers::new(lexicon);

    let score = |family: &Vec<WordId>| {
        let miss = u32::from(is_miss(lexicon, family, letter));
        let exact = solver
            .as_mut()
            .map(|it| miss + it.forced(set_of(&words, family)));
        let estimate = affordable.then(|| guessers.estimate(family, miss));
        (exact, estimate)
    };
    let scores = families.iter().map(score).enumerate();
    scores
        .max_by_key(|&(index, score)| (score, Reverse(index)))
        .map_or(0, |(index, _)| index)
}

fn is_miss(lexicon: &Lexicon, family: &[WordId], letter: LetterId) -> bool {
    family
        .first()
        .is_some_and(|&id| !lexicon.word(id).contains(&letter))
}

struct Guessers<'a> {
    lexicon: &'a Lexicon,
    /// Each letter's place in the habitual guesser's order.
    ranks: Vec<usize>,
    known: HashMap<(Vec<WordId>, usize), f64>,
    work: usize,
}

impl<'a> Guessers<'a> {
    fn new(lexicon: &'a Lexicon) -> Self {
        let counts = lexicon.counts(lexicon.all().take(100_000));
        let mut order: Vec<usize> = (0..counts.len()).collect();
        let in_prose = |letter: usize| {
            PROSE_ORDER
                .find(lexicon.alphabet[letter])
                .unwrap_or(usize::MAX)
        };
        order.sort_by_key(|&letter| (in_prose(letter), Reverse(counts[letter])));
        let mut ranks = vec![0; counts.len()];
        for (rank, letter) in order.into_iter().enumerate() {
            ranks[letter] = rank;
        }
        Self {
            lexicon,
            ranks,
            known: HashMap::new(),
            work: 0,
        }
    }

    /// A weighted sum of three guessers' misses, counting the `miss` that is made now.
    fn estimate(&mut self, family: &[WordId], miss: u32) -> u64 {
        let miss = f64::from(miss);
        let sharp = miss + self.counting(family, 1, 0);
        let loose = miss + self.counting(family, 3, 0);
        let habitual = miss + f64::from(self.habitual(family));
        (1000.0 * (2.0 * sharp + loose + habitual)) as u64
    }

    /// The mean misses of a guesser who counts the words, and picks one of the `among` best letters.
    fn counting(&mut self, words: &[WordId], among: usize, depth: usize) -> f64 {
        if words.len() <= 1 || depth > DEEPEST {
            return 0.0;
        }
        let key = (words.to_vec(), among);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut letters = self.best_letters(words);
        let is_affordable = words.len() <= BRANCHING_WORDS && self.work < BRANCHING_WORK;
        letters.truncate(if is_affordable { among } else { 1 });
        self.work += (1 + letters.len()) * (words.len() + 12);
        let mut sum = 0.0;
        for &letter in &letters {
            let mut families = self.lexicon.families(words, letter);
            families.sort_by_key(|it| (!is_miss(self.lexicon, it, letter), Reverse(it.len())));
            let mut most: f64 = 0.0;
            for family in families.iter().take(if among > 1 { 2 } else { usize::MAX }) {
                let miss = f64::from(is_miss(self.lexicon, family, letter));
                // Each further miss rules out a word, so a small family can't catch up.
                if miss + family.len() as f64 - 1.0 > most {
                    most = most.max(miss + self.counting(family, among, depth + 1));
                }
            }
            sum += most;
        }
        let mean = sum / letters.len().max(1) as f64;
        self.known.insert(key, mean);
        mean
    }

    /// The letters that tell some of `words` apart, commonest first.
    fn best_letters(&self, words: &[WordId]) -> Vec<LetterId> {
        let counts = self.lexicon.counts(words.iter().copied());
        let first = words.first().map_or(&[][..], |&id| self.lexicon.word(id));
        let splits = |&letter: &LetterId| match counts[letter as usize] {
            0 => false,
            count if count < words.len() => true,
            _ => words.iter().any(|&id| {
                let mut pairs = self.lexicon.word(id).iter().zip(first);
                pairs.any(|(&a, &b)| (a == letter) != (b == letter))
            }),
        };
        let mut letters: Vec<LetterId> = (0..counts.len() as LetterId).filter(splits).collect();
        letters.sort_by_key(|&letter| Reverse(counts[letter as usize]));
        letters
    }

    /// The most misses for a guesser who goes down the order of frequency, whatever is shown.
    fn habitual(&self, words: &[WordId]) -> u32 {
        let misses = |&id: &WordId| {
            let word = self.lexicon.word(id);
            let rarest = word
                .iter()
                .map(|&letter| self.ranks[letter as usize])
                .max()
                .unwrap_or(0);
            let distinct = (0..word.len())
                .filter(|&at| !word[..at].contains(&word[at]))
                .count();
            (rarest + 1 - distinct) as u32
        };
        words.iter().map(misses).max().unwrap_or(0)
    }
}

fn set_of(words: &[WordId], family: &[WordId]) -> u16 {
    let bits = words
        .iter()
        .enumerate()
        .filter(|(_, id)| family.contains(id));
    bits.fold(0, |set, (bit, _)| set | 1 << bit)
}

/// Minimax over sets of words. Guessing a whole word is never better than one of its letters.
struct Solver {
    /// For each letter: the words without it, and the families of those with it.
    splits: Vec<(u16, Vec<u16>)>,
    known: Vec<Option<u8>>,
}

impl Solver {
    fn new(lexicon: &Lexicon, words: &[WordId]) -> Self {
        let letters: BTreeSet<_> = words.iter().flat_map(|&id| lexicon.word(id)).collect();
        let split = |&letter: &LetterId| {
            let families = lexicon.families(words, letter).into_iter();
            let (without, with): (Vec<_>, Vec<_>) =
                families.partition(|it| is_miss(lexicon, it, letter));
            (
                set_of(words, &without.concat()),
                with.iter().map(|it| set_of(words, it)).collect(),
            )
        };
        let splits: BTreeSet<_> = letters.into_iter().map(split).collect();
        Self {
            splits: splits.into_iter().collect(),
            known: vec![None; 1 << words.len()],
        }
    }

    /// The misses that a perfect computer forces on a perfect guesser.
    fn forced(&mut self, set: u16) -> u32 {
        if set.count_ones() <= 1 {
            return 0;
        }
        if let Some(known) = self.known[usize::from(set)] {
            return known.into();
        }
        let splits = |(without, with): &(u16, Vec<u16>)| {
            with.iter()
                .chain([without])
                .all(|family| family & set != set)
        };
        let useful: Vec<usize> = (0..self.splits.len())
            .filter(|&it| splits(&self.splits[it]))
            .collect();
        // A letter that can't miss is information for nothing, so no other guess is better.
        let free = useful
            .iter()
            .copied()
            .find(|&index| self.splits[index].0 & set == 0);
        let mut best = set.count_ones() - 1;
        for index in free.map_or(useful, |free| vec![free]) {
            let without = self.splits[index].0 & set;
            let mut worst = if without == 0 {
                0
            } else {
                1 + self.forced(without)
            };
            for family in 0..self.splits[index].1.len() {
                if worst < best {
                    worst = worst.max(self.forced(self.splits[index].1[family] & set));
                }
            }
            best = best.min(worst);
            if best <= 1 && free.is_none() {
                break;
            }
        }
        self.known[usize::from(set)] = Some(best as u8);
        best
    }
}
