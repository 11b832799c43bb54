//! Guesses at a player's next throw, from what followed similar pasts.

use std::collections::VecDeque;

/// How many rounds back a repeat is looked for.
const WINDOW: usize = 1000;
const TABLE_SLOTS: usize = 1 << 13;
/// How much of a count is left each time its context comes round.
const SHORT: f32 = 0.55;
const MIDDLE: f32 = 0.93;
const LONG: f32 = 0.985;
/// For a guess that rests on a repeat, or on the bot's own throws.
const INDIRECT_STRENGTH: f32 = 0.6;
/// For a guess that has no measure of its own certainty.
const PLAIN_STRENGTH: f32 = 0.28;

/// Up to three throws, each with how strongly it is expected.
#[derive(Clone, Copy, Default)]
pub struct Guess(pub [(u16, f32); 3]);

impl Guess {
    pub fn sure(throw: usize, strength: f32) -> Self {
        Self([(throw as u16, strength), (0, 0.0), (0, 0.0)])
    }

    pub fn favourite(&self) -> usize {
        let best = self
            .0
            .iter()
            .reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map_or(0, |&(throw, _)| throw.into())
    }

    /// Counts a throw. In a long list it takes the place of the rarest.
    fn count(&mut self, throw: u16, memory: f32) {
        for (_, count) in &mut self.0 {
            *count *= memory;
        }
        let rarest = (0..3)
            .min_by(|&a, &b| self.0[a].1.total_cmp(&self.0[b].1))
            .unwrap_or(0);
        match self
            .0
            .iter_mut()
            .find(|(known, count)| *known == throw && *count > 0.0)
        {
            Some((_, count)) => *count += 1.0,
            None => self.0[rarest] = (throw, 1.0),
        }
    }
}

/// What can be said of one round.
#[derive(Clone, Copy)]
enum Fact {
    Theirs,
    Mine,
    Both,
    /// How far round the circle they moved since the round before.
    TheirStep,
    MyStep,
    /// How far their throw was from mine: a win, a draw or a loss.
    Gap,
    TheirStepAndGap,
}

type Round = [u32; 7];

/// Counts what `target` was after the same `context` in the last `rounds` rounds.
#[derive(Clone, Copy)]
struct Habit {
    target: Fact,
    context: Fact,
    rounds: usize,
    memory: f32,
}

#[derive(Clone)]
pub struct Predictors {
    options: usize,
    habits: Vec<Habit>,
    /// All the habits' counts, by hash. A newcomer takes over a slot that is in use.
    table: Vec<(u32, Guess)>,
    /// Newest first.
    past: VecDeque<Round>,
    /// For each of three facts and each distance back, how many rounds have now been repeated.
    repeats: [Vec<u16>; 3],
}

impl Predictors {
    pub fn new(options: usize) -> Self {
        use Fact::{Both, Gap, Mine, MyStep, TheirStep, TheirStepAndGap, Theirs};
        let mut habits = Vec::new();
        let mut add = |target, context, lengths: &[usize], memories: &[f32]| {
            for &rounds in lengths {
                habits.extend(memories.iter().map(|&memory| Habit {
                    target,
                    context,
                    rounds,
                    memory,
                }));
            }
        };
        for (target, other) in [(Theirs, Mine), (Mine, Theirs)] {
            add(target, target, &[0], &[0.0, 0.7, 0.9, 0.98, 1.0]);
            add(target, target, &[1, 2, 3], &[SHORT, 1.0]);
            add(target, other, &[1, 2], &[MIDDLE]);
            add(target, Both, &[1, 2], &[SHORT, 1.0]);
        }
        add(TheirStep, TheirStep, &[0, 1, 2], &[0.7, LONG]);
        add(TheirStep, TheirStep, &[3, 4], &[LONG]);
        add(TheirStep, Gap, &[1, 2], &[SHORT, LONG]);
        add(TheirStep, TheirStepAndGap, &[1, 2], &[LONG]);
        add(MyStep, MyStep, &[0, 1], &[MIDDLE]);
        add(MyStep, Gap, &[1], &[MIDDLE]);
        let table = vec![Default::default(); TABLE_SLOTS];
        Self {
            options,
            habits,
            table,
            past: VecDeque::new(),
            repeats: [(); 3].map(|()| vec![0; WINDOW]),
        }
    }

    /// Learns from a round, and guesses at the next.
    pub fn next(&mut self, mine: usize, theirs: usize) -> Vec<Guess> {
        let round = self.facts(mine as u32, theirs as u32);
        for (index, habit) in self.habits.iter().enumerate() {
            let (slot, tag) = self.slot(index, habit);
            if self.table[slot].0 != tag {
                self.table[slot] = (tag, Guess::default());
            }
            self.table[slot]
                .1
                .count(round[habit.target as usize] as u16, habit.memory);
        }
        for (fact, repeats) in self.repeats.iter_mut().enumerate() {
            for (length, earlier) in repeats.iter_mut().zip(&self.past) {
                *length = if earlier[fact] == round[fact] {
                    length.saturating_add(1)
                } else {
                    0
                };
            }
        }
        self.past.truncate(WINDOW - 1);
        self.past.push_front(round);

        let mut guesses = Vec::new();
        for (index, habit) in self.habits.iter().enumerate() {
            let counted = self.counted(index, habit, &round);
            guesses.push(counted);
            if habit.memory == 1.0 {
                // Simple programs answer the commonest throw, however slight its lead.
                guesses.push(Guess::sure(counted.favourite(), PLAIN_STRENGTH));
            }
        }
        for repeats in &self.repeats {
            let longest = repeats.iter().copied().max().unwrap_or(0);
            let distance = repeats
                .iter()
                .position(|&length| length == longest)
                .unwrap_or(0);
            let strength = f32::from(longest) / (f32::from(longest) + 3.0) * INDIRECT_STRENGTH;
            guesses.extend(
                [Fact::Theirs, Fact::Mine]
                    .map(|it| Guess::sure(self.past[distance][it as usize] as usize, strength)),
            );
        }
        for back in 1..3 {
            let round = self.past.get(back).unwrap_or(&round);
            guesses.extend(
                [Fact::Theirs, Fact::Mine]
                    .map(|it| Guess::sure(round[it as usize] as usize, PLAIN_STRENGTH)),
            );
        }
        guesses
    }

    /// A habit's counts as shares of throws, shrunk while there are few.
    fn counted(&self, index: usize, habit: &Habit, last: &Round) -> Guess {
        let (slot, tag) = self.slot(index, habit);
        let counts = if self.table[slot].0 == tag {
            self.table[slot].1
        } else {
            Guess::default()
        };
        let from = match habit.target {
            Fact::TheirStep => last[Fact::Theirs as usize],
            Fact::MyStep => last[Fact::Mine as usize],
            _ => 0,
        };
        let total = counts.0.iter().map(|(_, count)| count).sum::<f32>() + 1.0;
        let scale = if matches!(habit.target, Fact::Mine | Fact::MyStep) {
            INDIRECT_STRENGTH
        } else {
            1.0
        };
        Guess(counts.0.map(|(it, count)| {
            (
                (it + from as u16) % self.options as u16,
                scale * count / total,
            )
        }))
    }

    fn facts(&self, mine: u32, theirs: u32) -> Round {
        let options = self.options as u32;
        let last = self.past.front().copied().unwrap_or_default();
        let ahead = |to: u32, from: u32| (to + options - from) % options;
        let (step, gap) = (
            ahead(theirs, last[Fact::Theirs as usize]),
            ahead(theirs, mine),
        );
        let my_step = ahead(mine, last[Fact::Mine as usize]);
        [
            theirs,
            mine,
            theirs * options + mine,
            step,
            my_step,
            gap,
            step * options + gap,
        ]
    }

    fn slot(&self, index: usize, habit: &Habit) -> (usize, u32) {
        let context = self
            .past
            .iter()
            .take(habit.rounds)
            .map(|round| round[habit.context as usize]);
        let mix = |hash: u64, value: u32| {
            (hash.rotate_left(23) ^ u64::from(value + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = context.fold(mix(0, index as u32), mix);
        ((hash >> 48) as usize % TABLE_SLOTS, hash as u32)
    }
}
