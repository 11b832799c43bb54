use std::sync::Arc;

use arcade_game::Refusal;

/// A word, by its place in a [`Lexicon`].
pub(crate) type WordId = u32;
/// A letter, by its place in a [`Lexicon`]'s alphabet.
pub(crate) type LetterId = u32;

/// Some words of one length: those that agree with every answer so far. It is never empty.
#[derive(Clone, Debug)]
pub struct Words {
    pub(crate) lexicon: Arc<Lexicon>,
    /// In alphabetical order.
    pub(crate) ids: Arc<[WordId]>,
}

#[derive(Debug)]
pub(crate) struct Lexicon {
    length: usize,
    pub alphabet: Vec<char>,
    /// The words, end to end.
    letters: Vec<LetterId>,
}

impl Lexicon {
    pub fn word(&self, id: WordId) -> &[LetterId] {
        &self.letters[id as usize * self.length..][..self.length]
    }

    pub fn all(&self) -> impl Iterator<Item = WordId> {
        0..(self.letters.len() / self.length) as WordId
    }

    /// For each letter, how many of `words` hold it.
    pub fn counts(&self, words: impl IntoIterator<Item = WordId>) -> Vec<usize> {
        let mut counts = vec![0; self.alphabet.len()];
        let mut last_seen_in = vec![WordId::MAX; self.alphabet.len()];
        for id in words {
            for &letter in self.word(id) {
                let seen = std::mem::replace(&mut last_seen_in[letter as usize], id) == id;
                counts[letter as usize] += usize::from(!seen);
            }
        }
        counts
    }

    /// Groups words by where they hold `letter`. Those without it come first, if there are any.
    pub fn families(&self, words: &[WordId], letter: LetterId) -> Vec<Vec<WordId>> {
        let places = |id: WordId| self.word(id).iter().map(move |&other| other == letter);
        let start = |id| {
            places(id)
                .take(64)
                .fold(0, |bits, here| bits << 1 | u64::from(here))
        };
        let rest = |id| places(id).skip(64);
        let mut keyed: Vec<(u64, WordId)> = words.iter().map(|&id| (start(id), id)).collect();
        let order = |a: &(u64, WordId), b: &(u64, WordId)| match self.length {
            ..=64 => a.0.cmp(&b.0),
            _ => a.0.cmp(&b.0).then_with(|| rest(a.1).cmp(rest(b.1))),
        };
        keyed.sort_by(order);
        let families = keyed.chunk_by(|a, b| order(a, b).is_eq());
        families
            .map(|family| family.iter().map(|&(_, id)| id).collect())
            .collect()
    }
}

impl Words {
    /// Takes one or more words of one length, in lower case. Repeats count once.
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, Refusal> {
        let mut words: Vec<&str> = words.into_iter().collect();
        words.sort_unstable();
        words.dedup();
        let length = words.first().map_or(0, |word| word.chars().count());
        let fits = |word: &&str| {
            word.chars().count() == length
                && crate::letters::spelled(word, false).as_deref() == Some(word)
        };
        if length == 0 || !words.iter().all(fits) {
            return Err("The words must be of one length, in small letters.".into());
        }
        let characters = || words.iter().flat_map(|word| word.chars());
        // A table by code point is many times quicker than a map, on a list of millions.
        let mut ids: Vec<Option<LetterId>> =
            vec![None; characters().max().map_or(0, |it| it as usize + 1)];
        for letter in characters() {
            ids[letter as usize] = Some(0);
        }
        let mut alphabet = Vec::new();
        for (point, id) in (0..).zip(&mut ids).filter(|(_, id)| id.is_some()) {
            *id = Some(alphabet.len() as LetterId);
            alphabet.extend(char::from_u32(point));
        }
        let letters = characters()
            .filter_map(|letter| ids[letter as usize])
            .collect();
        let lexicon = Lexicon {
            length,
            alphabet,
            letters,
        };
        Ok(Self {
            ids: lexicon.all().collect(),
            lexicon: Arc::new(lexicon),
        })
    }

    /// How many words there are.
    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// How many letters each has.
    pub fn length(&self) -> usize {
        self.lexicon.length
    }

    /// The words, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = String> {
        self.ids.iter().map(|&id| self.spell(id))
    }

    /// Whether `word` is one of them.
    pub fn contains(&self, word: &str) -> bool {
        self.find(word).is_some()
    }

    /// Where the first word holds `letter`, counted from 0.
    pub fn places_of(&self, letter: char) -> Vec<usize> {
        self.ids
            .first()
            .map_or_else(Vec::new, |&id| places(&self.spell(id), letter))
    }

    /// The words that hold `letter` at `places` and nowhere else. `None` if there are none.
    pub fn with_letter_at(&self, letter: char, places: &[usize]) -> Option<Self> {
        let letter = self.letter_id(letter);
        self.filtered(|id| {
            let found = self.lexicon.word(id).iter().enumerate();
            found
                .filter(|&(_, &it)| Some(it) == letter)
                .map(|(at, _)| at)
                .eq(places.iter().copied())
        })
    }

    /// The words but one. `None` if no other is left.
    pub fn without(&self, word: &str) -> Option<Self> {
        let unwanted = self.find(word);
        self.filtered(|id| Some(id) != unwanted)
    }

    /// The untried letter that the most words hold, and how many do.
    pub fn commonest_letter(&self, is_tried: impl Fn(char) -> bool) -> Option<(char, usize)> {
        let counts = self.lexicon.counts(self.ids.iter().copied());
        let letters = self.lexicon.alphabet.iter().copied().zip(counts);
        let untried = letters.filter(|&(letter, count)| count > 0 && !is_tried(letter));
        untried.rev().max_by_key(|&(_, count)| count)
    }

    pub(crate) fn find(&self, word: &str) -> Option<WordId> {
        let letters: Vec<_> = word
            .chars()
            .map(|c| self.letter_id(c))
            .collect::<Option<_>>()?;
        let place = self
            .ids
            .binary_search_by(|&id| self.lexicon.word(id).cmp(&letters));
        place.ok().map(|place| self.ids[place])
    }

    pub(crate) fn letter_id(&self, letter: char) -> Option<LetterId> {
        self.lexicon
            .alphabet
            .binary_search(&letter)
            .ok()
            .map(|id| id as LetterId)
    }

    pub(crate) fn spell(&self, id: WordId) -> String {
        self.lexicon
            .word(id)
            .iter()
            .map(|&letter| self.lexicon.alphabet[letter as usize])
            .collect()
    }

    pub(crate) fn filtered(&self, keep: impl Fn(WordId) -> bool) -> Option<Self> {
        let ids: Arc<[WordId]> = self.ids.iter().copied().filter(|&id| keep(id)).collect();
        (!ids.is_empty()).then(|| Self {
            lexicon: Arc::clone(&self.lexicon),
            ids,
        })
    }
}

pub(crate) fn places(word: &str, letter: char) -> Vec<usize> {
    word.chars()
        .enumerate()
        .filter(|&(_, it)| it == letter)
        .map(|(at, _)| at)
        .collect()
}
