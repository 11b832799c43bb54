use std::hash::{Hash, Hasher};

/// A [key](crate::Search::key) for whatever makes up a position. It is the same on every run.
#[inline]
pub fn key_of(position: impl Hash) -> u64 {
    let mut mixer = Mixer(0);
    position.hash(&mut mixer);
    mixer.finish()
}

/// The standard hasher takes longer than a move does, and may change between versions of Rust.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = super::dice::scramble((self.0 ^ word).wrapping_add(super::dice::STEP));
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(
                chunk
                    .iter()
                    .fold(0, |word, &byte| word << 8 | u64::from(byte)),
            );
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
