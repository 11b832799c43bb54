//! What a look ahead has learnt about the positions that it has met.

/// With 8 bytes each.
const MOST_ENTRIES: u64 = 1 << 20;

/// A table of a fixed size, in which a new position takes the place of an old one.
pub struct Memory(Vec<u64>);

#[derive(Clone, Copy)]
pub struct Entry {
    pub value: i16,
    pub bound: Bound,
    /// How many moves ahead it was judged.
    pub depth: u8,
    /// The best move's place among those listed. Only the first 64 can be told apart.
    pub best: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

impl Memory {
    pub fn for_budget(moves: u64) -> Self {
        let entries = (moves / 8).next_power_of_two().min(MOST_ENTRIES);
        Self(vec![0; entries as usize])
    }

    /// The low bits of a key pick the place, and the high half is kept there to recognise it.
    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let packed = self.0[key as usize & (self.0.len() - 1)];
        (packed >> 32 == key >> 32 && packed != 0).then_some(Entry {
            value: (packed >> 16) as i16,
            depth: (packed >> 8) as u8,
            best: packed as u8 >> 2,
            bound: match packed & 3 {
                0 => Bound::Exactly,
                1 => Bound::AtLeast,
                _ => Bound::AtMost,
            },
        })
    }

    #[inline]
    pub fn put(&mut self, key: u64, entry: Entry) {
        let place = key as usize & (self.0.len() - 1);
        self.0[place] = key >> 32 << 32
            | u64::from(entry.value as u16) << 16
            | u64::from(entry.depth) << 8
            | u64::from(entry.best << 2)
            | entry.bound as u64;
    }
}
