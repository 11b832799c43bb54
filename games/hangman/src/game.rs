use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use arcade_game::text::{counted, quoted};
use arcade_game::{
    Game, Hint, Info, Outcome, Refusal, Rng, Screen, Seat, Status, Table, Verdict, Viewer,
};
use serde::{Deserialize, Serialize};

use crate::letters::{spelled, unaccented, without_ligatures};
use crate::options::{Options, Rules, Setup};
use crate::view::{News, Step, View};
use crate::words::places;
use crate::{Cheat, Dictionary, Words, draw};

/// Hangman, for the arcade.
#[derive(Clone, Debug)]
pub struct Hangman {
    rules: Rules,
    /// With loose accents they have none, and `accented` has the spellings that differ.
    words: Words,
    accented: Arc<BTreeMap<String, String>>,
    /// The word that the computer would reveal now. It is chosen anew when an answer rules it out.
    in_mind: Option<String>,
    /// Whether the computer is bound to that word.
    fixed: bool,
    pattern: Vec<Option<char>>,
    trail: Vec<Step>,
    revealed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// The computer thinks of a word, and may yet drop it.
    Think(String),
    /// The computer binds itself to a word.
    Fix(String),
    /// A letter, and the places where it shows.
    Letter(char, Vec<usize>),
    /// A whole word, and whether it was right.
    Word(String, bool),
    Reveal,
}

impl View {
    pub fn has_tried(&self, letter: char) -> bool {
        self.found.contains(letter) || self.wrong.contains(&letter.to_string())
    }
}

impl Game for Hangman {
    const INFO: Info = Info::new(
        "hangman",
        "Evil hangman",
        "Guess a word while the computer dodges.",
    )
    .solo()
    .with_emblem("M6 43h22M13 43V5h19v7M13 13l8-8M28 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0zM32 20v10M27 27l5-4 5 4M28 37l4-7 4 7")
    .with_hints()
    .with_daily("--level fair --length any")
    .keeping_case()
    .preferring("--level fair --length any")
    .suggesting(&[
        ("Easy: you may miss more often", "--level easy --length any"),
        ("Evil: you may miss less often, for twice the points", "--level evil --length any"),
        ("Without cheating", "--cheat none --length any"),
    ]);

    type Options = Options;
    type Setup = Setup;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, table: &Table) -> Result<Setup, Refusal> {
        options.resolve(table)
    }

    fn new(setup: &Setup) -> Result<Self, Refusal> {
        let mut words = Words::new(setup.words.split(' '))?;
        let mut accented = BTreeMap::new();
        if setup.rules.loose_accents {
            accented.extend(words.iter().map(|word| (unaccented(&word), word)));
            words = Words::new(accented.keys().map(String::as_str))?;
            accented.retain(|plain, word| plain != word);
        }
        Ok(Self {
            rules: setup.rules.checked()?,
            pattern: vec![None; words.length()],
            words,
            accented: accented.into(),
            in_mind: None,
            fixed: false,
            trail: Vec::new(),
            revealed: false,
        })
    }

    fn decide(&self, _: Seat, line: &str, rng: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let mut guess = spelled(line, self.words.letter_id('ı').is_some()).ok_or_else(|| {
            Refusal::invalid(format_args!("{} is not a letter or a word.", quoted(line)))
        })?;
        // The words of an older save may have a form that is now read as another.
        if line
            .parse()
            .is_ok_and(|letter| self.words.letter_id(letter).is_some())
        {
            guess = line.into();
        }
        if self.rules.loose_accents {
            guess = self.as_listed(&unaccented(&guess)).into();
        }
        let mut letters = guess.chars();
        match (letters.next(), letters.count() + 1) {
            (Some(letter), 1) => self.answer_letter(letter, rng),
            (_, length) if length == self.words.length() => {
                let is_bound = self.fixed || self.words.count() == 1;
                let right = is_bound && self.in_mind.as_deref() == Some(&*guess);
                Ok(vec![Event::Word(guess.into_owned(), right)])
            }
            (_, length) => {
                let (guess, wanted) = (quoted(&guess), self.words.length());
                Err(format!("{guess} has {length} letters, and the word has {wanted}.").into())
            }
        }
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        match self.in_mind {
            None if self.rules.cheat == Cheat::None => Some(Event::Fix(self.any_word(rng)?)),
            None => Some(Event::Think(self.any_word(rng)?)),
            Some(_) => (self.outcome().is_some() && !self.revealed).then_some(Event::Reveal),
        }
    }

    fn concede(&self, _: Seat) -> Vec<Event> {
        vec![Event::Reveal]
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match event {
            Event::Think(word) | Event::Fix(word) if !self.fixed && self.words.contains(word) => {
                self.in_mind = Some(word.clone());
                self.fixed = matches!(event, Event::Fix(_));
            }
            Event::Letter(letter, places) => {
                let kept = self.words.with_letter_at(*letter, places);
                let kept = kept.and_then(|kept| self.alike_in_accents(kept, places));
                self.narrow(letter.to_string(), !places.is_empty(), kept)?;
                let spelling = self.spelling(&self.words.spell(self.words.ids[0]));
                for &place in places {
                    self.pattern[place] = spelling.chars().nth(place);
                }
            }
            Event::Word(word, false) => {
                self.narrow(word.clone(), false, self.words.without(word))?;
            }
            Event::Word(word, true) => {
                let id = self.words.find(word);
                self.narrow(
                    word.clone(),
                    true,
                    self.words.filtered(|other| Some(other) == id),
                )?;
                self.pattern = self.spelling(word).chars().map(Some).collect();
            }
            Event::Reveal if self.in_mind.is_some() => self.revealed = true,
            _ => return Err("The computer can't have that word in mind.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.outcome() {
            None => Status::Turn(Seat::First),
            // Nothing happens by chance after the end, so the end waits for the word to be shown.
            Some(_) if !self.revealed => Status::Nobody,
            Some(outcome) => Status::Over(outcome),
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(News, String)> {
        let (pattern, misses) = (self.pattern(), self.misses());
        let guess = |letter, word| News::Guess {
            letter,
            word,
            pattern,
            misses,
        };
        let news = match event {
            Event::Letter(letter, _) => guess(Some(*letter), None),
            Event::Word(word, _) => guess(None, Some(word.clone())),
            Event::Reveal => News::Reveal {
                word: self.spelling(self.in_mind.as_deref().unwrap_or_default()),
            },
            _ if self.trail.is_empty() && self.rules.own_dictionary && self.is_opening(event) => {
                News::Dictionary {
                    words: self.words.count(),
                    skipped: self.rules.skipped,
                }
            }
            Event::Think(_) | Event::Fix(_) => return Vec::new(),
        };
        let could_be_easier = matches!(event, Event::Reveal)
            && self.outcome() == Some(Outcome::Lost)
            && self.rules.level.is_none();
        let told = [news]
            .into_iter()
            .chain(could_be_easier.then_some(News::Levels));
        told.map(|news| {
            let text = draw::sentence(&news, self.trail.last(), self.rules);
            (news, text)
        })
        .collect()
    }

    fn went_well(&self, event: &Event) -> Option<(Seat, bool)> {
        let is_guess = matches!(event, Event::Letter(..) | Event::Word(..));
        is_guess.then_some((Seat::First, self.trail.last()?.hit))
    }

    fn view(&self, viewer: &Viewer) -> View {
        let wrong = self
            .trail
            .iter()
            .filter(|step| !step.hit)
            .map(|step| step.guess.clone());
        let shows_word = self.rules.show_word || self.revealed;
        View {
            pattern: self.pattern(),
            misses: self.misses(),
            guesses: self.rules.guesses,
            cheat: self.rules.cheat,
            alphabet: self.alphabet(),
            wrong: wrong.collect(),
            words_left: self.rules.show_count.then(|| self.words.count()),
            word: self
                .in_mind
                .as_ref()
                .filter(|_| shows_word)
                .map(|word| self.spelling(word)),
            found: self
                .trail
                .iter()
                .filter(|step| step.hit)
                .map(|step| &*step.guess)
                .collect(),
            revealed: self.revealed,
            trail: if viewer.hindsight() {
                self.trail.clone()
            } else {
                Vec::new()
            },
        }
    }

    fn draw(view: &View, _: &Viewer) -> Screen {
        draw::screen(view)
    }

    fn points(&self, _: Seat, verdict: Option<Verdict>) -> u64 {
        if verdict == Some(Verdict::Won) {
            self.rules.prize(self.words.length())
        } else {
            0
        }
    }

    fn hint(setup: &Setup, view: &View, _: &Viewer, _: &mut Rng) -> Option<Hint> {
        let tried: Vec<char> = view
            .alphabet
            .chars()
            .filter(|&it| view.has_tried(it))
            .collect();
        // The player knows the built-in list, and not which part of it the computer knows.
        let mut known = setup.words.clone();
        if setup.rules.level.is_some() && !setup.rules.own_dictionary {
            let whole = Dictionary::english().of_length(view.pattern.len()).ok()?;
            known = whole.iter().collect::<Vec<_>>().join(" ");
        }
        let mut pattern = view.pattern.clone();
        if setup.rules.loose_accents {
            (known, pattern) = (unaccented(&known), unaccented(&pattern));
        }
        let agrees = |word: &&str| {
            let fits =
                |(letter, shown)| letter == shown || shown == '_' && !tried.contains(&letter);
            word.chars().zip(pattern.chars()).all(fits) && !view.wrong.iter().any(|it| it == word)
        };
        let words = Words::new(known.split(' ').filter(agrees)).ok()?;
        let (letter, count) = words.commonest_letter(|letter| view.has_tried(letter))?;
        let reason = match words.count() {
            1 => format!("{letter} is in the only word left."),
            left => format!("{letter} is in {count} of the {left} words left."),
        };
        Some(Hint::new(letter, reason))
    }

    fn rules(&self) -> String {
        let cheating = match self.rules.cheat {
            Cheat::None => "The computer is honest: it has picked one word.",
            _ => {
                "The computer cheats. It changes its word to dodge your guesses, but it never lies: \
                  the word that it shows at the end agrees with every answer."
            }
        };
        format!(
            "Guess a letter, or the whole word. You lose at {}. A wrong word is a miss, and a \
             repeated guess costs nothing.\n{cheating}\nA win pays {}.",
            counted(self.rules.guesses, "miss"),
            self.rules.prize(self.words.length())
        )
    }

    fn is_practice(&self) -> bool {
        self.rules.show_word
    }
}

impl Hangman {
    /// A guess in the list's own spelling, where the two differ only by ligatures.
    fn as_listed(&self, guess: &str) -> String {
        let plain = without_ligatures(guess);
        let may_differ = guess.chars().count() > 1 && !self.words.contains(guess);
        let listed = may_differ.then(|| {
            self.words
                .iter()
                .find(|word| without_ligatures(word) == plain)
        });
        listed.flatten().unwrap_or_else(|| guess.to_owned())
    }

    fn answer_letter(&self, letter: char, rng: &mut Rng) -> Result<Vec<Event>, Refusal> {
        // Typing on the wrong keyboard layout shouldn't cost a guess.
        if !letter.is_ascii() && !self.rules.own_dictionary {
            return Err(format!("The words are spelled with a to z, and {letter} is not.").into());
        }
        if let Some(word) = self.in_mind.as_ref().filter(|_| self.fixed) {
            return Ok(vec![Event::Letter(letter, places(word, letter))]);
        }
        let shown = self.rules.cheat.keep(&self.words, letter).places_of(letter);
        if self.rules.cheat == Cheat::Hinky && !shown.is_empty() {
            let word = self.any_word(rng).ok_or("No word is left.")?;
            let shown = places(&word, letter);
            return Ok(vec![Event::Fix(word), Event::Letter(letter, shown)]);
        }
        Ok(vec![Event::Letter(letter, shown)])
    }

    fn narrow(&mut self, guess: String, hit: bool, kept: Option<Words>) -> Result<(), Refusal> {
        if self.trail.iter().any(|step| step.guess == guess) {
            return Err(format!("You have tried {} already.", quoted(&guess)).into());
        }
        let kept = kept
            .filter(|_| self.outcome().is_none())
            .ok_or("No word fits that answer.")?;
        if self
            .in_mind
            .as_ref()
            .is_some_and(|word| !kept.contains(word))
        {
            if self.fixed {
                return Err("That answer contradicts the chosen word.".into());
            }
            self.in_mind = None;
        }
        let dropped = self
            .words
            .ids
            .iter()
            .filter(|id| kept.ids.binary_search(id).is_err());
        let apart = (self.words.count() - kept.count()).div_ceil(3).max(1);
        let gave_up = dropped
            .skip(apart / 2)
            .step_by(apart)
            .map(|&id| kept.spell(id))
            .collect();
        self.trail.push(Step {
            guess,
            hit,
            left: kept.count(),
            gave_up,
        });
        self.words = kept;
        Ok(())
    }

    fn spelling(&self, word: &str) -> String {
        self.accented
            .get(word)
            .map_or(word, String::as_str)
            .to_owned()
    }

    /// A letter shows with its accents, so only the words that agree on those stay.
    fn alike_in_accents(&self, words: Words, places: &[usize]) -> Option<Words> {
        if self.accented.is_empty() {
            return Some(words);
        }
        let shown = |word: &str| {
            let letters = self.spelling(word).chars().collect::<Vec<_>>();
            places
                .iter()
                .map(|&place| letters[place])
                .collect::<String>()
        };
        let in_mind = self.in_mind.clone().filter(|word| words.contains(word));
        let wanted = shown(&in_mind.or_else(|| words.iter().next())?);
        words.filtered(|id| shown(&words.spell(id)) == wanted)
    }

    /// A `Fix` before the first answer is `hinky`'s, unless the computer is honest.
    fn is_opening(&self, event: &Event) -> bool {
        matches!(event, Event::Think(_)) || self.rules.cheat == Cheat::None
    }

    fn any_word(&self, rng: &mut Rng) -> Option<String> {
        rng.pick(&self.words.ids).map(|&id| self.words.spell(id))
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.pattern.contains(&None) {
            false => Some(Outcome::Won(Seat::First)),
            true => (self.misses() >= self.rules.guesses).then_some(Outcome::Lost),
        }
    }

    fn misses(&self) -> usize {
        self.trail.iter().filter(|step| !step.hit).count()
    }

    fn pattern(&self) -> String {
        self.pattern
            .iter()
            .map(|letter| letter.unwrap_or('_'))
            .collect()
    }

    /// The list's letters, with all of a to z if it has any of them.
    fn alphabet(&self) -> String {
        let mut letters: BTreeSet<char> = self.words.lexicon.alphabet.iter().copied().collect();
        if letters.iter().any(char::is_ascii) {
            letters.extend('a'..='z');
        }
        letters.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conforms() {
        let test = arcade_game::Conformance::strict::<Hangman>()
            .typing(&["cat", "zoo"])
            .seeds(3);
        test.flags("--length 3 --cheat hinky --guesses 26 --show-word")
            .flags("--length 3 --cheat greedy --show-count")
            .flags("--length any --level fair --loose-accents")
            .secret(|game, _, rng| {
                if !game.rules.show_word {
                    game.in_mind = game.any_word(rng);
                }
            })
            .run();
    }
}
