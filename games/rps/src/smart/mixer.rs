//! Online logistic regression from guesses to the opponent's next throw.

use super::predictors::Guess;

/// A guess is more often right than off by one, so that weight learns faster.
const TURN_RATES: [f32; 3] = [3.0, 1.0, 1.0];
const EXPERIENCE_MEMORY: f32 = 0.993;

#[derive(Clone)]
pub struct Mixer {
    rate: f32,
    /// How much of each weight is left after a round.
    memory: f32,
    /// For each guess and each of its turns.
    weights: Vec<[f32; 3]>,
    /// The squared slopes so far. Weights that have learnt much change more slowly.
    experience: Vec<f32>,
    /// The chance of each throw.
    chances: Vec<f32>,
}

impl Mixer {
    pub fn new(options: usize, rate: f32, memory: f32) -> Self {
        let chances = vec![1.0 / options as f32; options];
        Self {
            rate,
            memory,
            weights: Vec::new(),
            experience: Vec::new(),
            chances,
        }
    }

    /// The throw that does best against the chances that `guesses` give.
    pub fn answer(&mut self, guesses: &[Guess]) -> usize {
        let options = self.chances.len();
        self.weights.resize(guesses.len(), [0.0; 3]);
        self.experience.resize(guesses.len(), 1.2);
        self.chances.fill(0.0);
        for (guess, weights) in guesses.iter().zip(&self.weights) {
            for (turn, weight) in turns(options).into_iter().zip(weights) {
                for (throw, strength) in guess.0 {
                    self.chances[wrapped(throw, turn, options)] += weight * strength;
                }
            }
        }
        let top = self.chances.iter().copied().fold(f32::MIN, f32::max);
        for chance in &mut self.chances {
            *chance = exp(*chance - top);
        }
        let total: f32 = self.chances.iter().sum();
        for chance in &mut self.chances {
            *chance /= total;
        }
        self.best_answer()
    }

    pub fn learn(&mut self, guesses: &[Guess], theirs: usize) {
        let options = self.chances.len();

        for ((guess, weights), experience) in guesses
            .iter()
            .zip(&mut self.weights)
            .zip(&mut self.experience)
        {
            let slopes = turns(options).map(|turn| {
                let surprise = |throw: usize| f32::from(throw == theirs) - self.chances[throw];
                guess
                    .0
                    .iter()
                    .map(|&(throw, it)| it * surprise(wrapped(throw, turn, options)))
                    .sum::<f32>()
            });
            *experience = *experience * EXPERIENCE_MEMORY
                + slopes.iter().map(|slope| slope * slope).sum::<f32>()
                + 0.01;
            let rate = self.rate / experience.sqrt();

            for ((weight, slope), boost) in weights.iter_mut().zip(slopes).zip(TURN_RATES) {
                *weight = *weight * self.memory + boost * rate * slope;
            }
        }
    }

    /// Moving one place round the circle changes who beats whom only at three points.
    fn best_answer(&self) -> usize {
        let (options, half) = (self.chances.len(), self.chances.len() / 2);
        let (mut best, mut gain) = ((0, 0.0), 0.0);
        for throw in 1..options {
            gain += self.chances[throw - 1] + self.chances[throw]
                - 2.0 * self.chances[(throw + half) % options];
            best = if gain > best.1 { (throw, gain) } else { best };
        }
        best.0
    }
}

fn wrapped(throw: u16, turn: usize, options: usize) -> usize {
    let place = usize::from(throw) + turn;
    if place < options {
        place
    } else {
        place - options
    }
}

/// Close to `e^x` for `x <= 0`. Unlike the platform's own, it gives the same bits everywhere.
fn exp(x: f32) -> f32 {
    (0..6).fold(1.0 + x.max(-30.0) / 64.0, |power, _| power * power)
}

/// A throw, and its two neighbours: what beats it, and what it beats.
pub fn turns(options: usize) -> [usize; 3] {
    [0, 1, options - 1]
}
