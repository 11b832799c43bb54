//! The bot that learns its opponent's habits.
//!
//! Many small [`predictors`] each guess a player's next throw from the past. The bot guesses its own
//! throw too, since an opponent may be answering that. [`Mixer`]s learn how far to trust each guess
//! and its neighbours in the circle, and the bot follows whichever has been winning lately. While
//! none has, it throws at random, so it can't be led by the nose.
//!
//! A round costs the same however long the match is.

mod mixer;
mod predictors;

use arcade_game::Rng;

use crate::circle::compare;
use crate::view::{Round, View};
use mixer::{Mixer, turns};
use predictors::{Guess, Predictors};

/// Each mixer's rate of learning and its memory, from steady to hasty. These figures and the
/// strengths of the guesses come from a search against programs and against recorded people.
const MIXERS: [(f32, f32); 3] = [(0.015, 0.9994), (0.06, 0.994), (0.32, 0.6)];
const LEADER_STRENGTH: f32 = 0.4;
/// The final is judged on this one of [`MEMORIES`].
const FINAL_MEMORY: usize = 2;
/// The steady mixer is followed until another is this many wins ahead of it.
const HEAD_START: f32 = 12.0;
/// With no better record than this, the bot throws at random.
const LEAST_RECORD: f32 = 3.0;
/// How much of a record of wins is left after a round, from a short memory to a long one.
const MEMORIES: [f32; 4] = [0.8, 0.93, 0.98, 0.998];

#[derive(Clone, Default)]
pub struct Smart(Option<Box<Learner>>);

impl Smart {
    pub fn learn(&mut self, round: &Round) {
        let learner = self
            .0
            .get_or_insert_with(|| Box::new(Learner::new(round.options)));
        learner.learn(round.near_first);
    }

    pub fn throw(&self, view: &View, rng: &mut Rng) -> String {
        let names = view.options.names();
        let planned = self.0.as_ref().and_then(|learner| learner.plan);
        names[planned.unwrap_or_else(|| rng.below(names.len()))].clone()
    }
}

#[derive(Clone)]
struct Learner {
    options: usize,
    predictors: Predictors,
    /// Among the answers to each predictor's guess.
    first_round: Contest,
    guesses: Vec<Guess>,
    mixers: Vec<Mixer>,
    /// Among the mixers, and the leaders of the first round.
    final_round: Contest,
    plan: Option<usize>,
}

impl Learner {
    fn new(options: usize) -> Self {
        Self {
            options,
            predictors: Predictors::new(options),
            first_round: Contest::default(),
            guesses: Vec::new(),
            mixers: MIXERS
                .into_iter()
                .map(|(rate, memory)| Mixer::new(options, rate, memory))
                .collect(),
            final_round: Contest::default(),
            plan: None,
        }
    }

    fn learn(&mut self, [mine, theirs]: [usize; 2]) {
        let options = self.options;
        self.first_round.score(options, theirs);
        self.final_round.score(options, theirs);
        for mixer in &mut self.mixers {
            mixer.learn(&self.guesses, theirs);
        }

        self.guesses = self.predictors.next(mine, theirs);
        let favourites = self.guesses.iter().map(Guess::favourite);
        self.first_round.throws = favourites
            .flat_map(|it| turns(options).map(|turn| (it + 1 + turn) % options))
            .collect();
        let leaders = [0, 1, 2, 3].map(|memory| self.first_round.leader(memory, |_| 0.0).0);
        self.guesses.extend(
            leaders.map(|throw| Guess::sure((throw + options - 1) % options, LEADER_STRENGTH)),
        );

        let mixed: Vec<usize> = self
            .mixers
            .iter_mut()
            .map(|mixer| mixer.answer(&self.guesses))
            .collect();
        let all = mixed.into_iter().chain(leaders);
        self.final_round.throws = all
            .flat_map(|it| turns(options).map(|turn| (it + turn) % options))
            .collect();
        // Second-guessing oneself has to prove its worth.
        let head_start = |entrant: usize| match entrant {
            0 => HEAD_START,
            _ if entrant.is_multiple_of(3) => 0.0,
            _ => -HEAD_START,
        };
        let (throw, score) = self.final_round.leader(FINAL_MEMORY, head_start);
        self.plan = (score > LEAST_RECORD).then_some(throw);
    }
}

/// Ways of throwing, each with a record of how it would have done.
#[derive(Clone, Default)]
struct Contest {
    throws: Vec<usize>,
    records: Vec<[f32; MEMORIES.len()]>,
}

impl Contest {
    fn score(&mut self, options: usize, theirs: usize) {
        self.records.resize(self.throws.len(), Default::default());
        for (records, &throw) in self.records.iter_mut().zip(&self.throws) {
            let won = f32::from(compare(options, throw, theirs) as i8);
            for (record, memory) in records.iter_mut().zip(MEMORIES) {
                *record = *record * memory + won;
            }
        }
    }

    /// The best entrant's throw and record. The earlier one wins a tie.
    fn leader(&self, memory: usize, head_start: impl Fn(usize) -> f32) -> (usize, f32) {
        let record = |entrant: usize| {
            self.records.get(entrant).map_or(0.0, |it| it[memory]) + head_start(entrant)
        };
        let entrants = self
            .throws
            .iter()
            .enumerate()
            .map(|(entrant, &throw)| (throw, record(entrant)));
        entrants
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .unwrap_or_default()
    }
}
