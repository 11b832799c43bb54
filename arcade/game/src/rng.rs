use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// Seeded chance that gives the same numbers on every machine.
#[derive(Debug)]
pub struct Rng {
    stream: ChaCha8Rng,
    draws: u64,
}

impl Rng {
    /// A generator for tests, and for using a game crate without the arcade.
    pub fn new(seed: u64) -> Self {
        Self::keyed([seed, 0, 0, 0])
    }

    /// An independent stream for each key.
    pub fn keyed(key: [u64; 4]) -> Self {
        let mut seed = [0; 32];
        seed.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        Self {
            stream: ChaCha8Rng::from_seed(seed),
            draws: 0,
        }
    }

    /// A number from 0 to `bound - 1`, each as likely. It is 0 when `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        self.draws += u64::from(bound > 1);
        self.stream.random_range(0..bound.max(1) as u64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        self.draws += 1;
        self.stream.random()
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// A seed for another match or generator. It fits a JavaScript number.
    pub fn seed(&mut self) -> u64 {
        self.draws += 1;
        self.stream.random::<u64>() >> 11
    }

    /// One of `items`, each as likely, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// An index into `weights`, as likely as its weight. `None` if no weight is positive.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let mut left = self.fraction() * weights.iter().sum::<f64>();
        let drawn = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        // Rounding can leave a sliver past the last weight.
        drawn.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.draws += u64::from(items.len() > 1);
        items.shuffle(&mut self.stream);
    }

    /// It rises with each answer that could have been another, which tells a search what is certain.
    #[inline]
    pub(crate) fn draws(&self) -> u64 {
        self.draws
    }
}
