//! Who has to be given the time next, so that nobody has to be asked.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

pub struct Deadlines<K> {
    by_key: BTreeMap<K, Instant>,
    in_order: BTreeSet<(Instant, K)>,
}

impl<K> Default for Deadlines<K> {
    fn default() -> Self {
        Self {
            by_key: BTreeMap::new(),
            in_order: BTreeSet::new(),
        }
    }
}

impl<K: Ord + Clone> Deadlines<K> {
    /// An earlier deadline stays. Waking someone too soon does no harm, and each move of a match
    /// puts its deadline off.
    pub fn add(&mut self, key: &K, at: Instant) {
        if self.by_key.get(key).is_some_and(|&earlier| earlier <= at) {
            return;
        }
        self.remove(key);
        self.by_key.insert(key.clone(), at);
        self.in_order.insert((at, key.clone()));
    }

    pub fn remove(&mut self, key: &K) {
        if let Some((key, at)) = self.by_key.remove_entry(key) {
            self.in_order.remove(&(at, key));
        }
    }

    pub fn first(&self) -> Option<Instant> {
        self.in_order.first().map(|&(at, _)| at)
    }

    pub fn take_due(&mut self, now: Instant) -> Vec<K> {
        let is_due = |(at, _): &&(Instant, K)| *at <= now;
        let due = self.in_order.iter().take_while(is_due);
        let due: Vec<K> = due.map(|(_, key)| key.clone()).collect();
        for key in &due {
            self.remove(key);
        }
        due
    }
}

/// The earliest of these times.
pub fn earliest(times: impl IntoIterator<Item = Option<Instant>>) -> Option<Instant> {
    times.into_iter().flatten().min()
}
