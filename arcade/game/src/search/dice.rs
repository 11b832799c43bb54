use crate::Rng;

pub const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;

/// The search's own picks. A play-out makes one for each move, and [`Rng`] takes longer than a
/// cheap move does. This is wyrand.
pub struct Dice(u64);

impl Dice {
    pub fn new(rng: &mut Rng) -> Self {
        Self(rng.seed())
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(STEP);
        ((u128::from(scramble(self.0)) * bound as u128) >> 64) as usize
    }
}

#[inline]
pub fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(word ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}
