//! Rationing slow work, such as fit searches, so that one client can't keep the threads busy.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use arcade_game::Refusal;

use super::job::{Done, Job, Lane, Payer};
use crate::limits::Allowance;

/// How many searches run at once.
pub const SEARCHES: usize = 2;
/// Quicker work is free, so that ordinary play is never counted.
const SLOW: Duration = Duration::from_millis(25);
const WINDOW: Duration = Duration::from_secs(60);

pub struct SlowWork {
    /// The seconds that one payer may use in a minute.
    most: u32,
    allowances: HashMap<Payer, Allowance>,
    /// They wait here and not in their lane, so that each is checked when its turn comes.
    searches: VecDeque<Job>,
    searching: usize,
}

impl SlowWork {
    pub fn new(most: u32) -> Self {
        Self {
            most,
            allowances: HashMap::new(),
            searches: VecDeque::new(),
            searching: 0,
        }
    }

    pub fn check(&self, payer: &Payer, now: Instant) -> Result<(), Refusal> {
        let allowance = self.allowances.get(payer);
        let wait = allowance.map_or(Duration::ZERO, |allowance| allowance.wait(WINDOW, now));
        if wait.is_zero() {
            return Ok(());
        }
        let (most, wait) = (self.most, wait.as_secs() + 1);
        let limit = format!("That would be more slow work than this server's {most} s a minute.");
        Err(format!("{limit} Try again in {wait} s.").into())
    }

    pub fn charge(&mut self, done: &Done, now: Instant) {
        self.searching -= usize::from(done.lane == Lane::Searches);
        if let (Some(payer), true) = (done.payer.clone(), done.took >= SLOW) {
            let most = Duration::from_secs(self.most.into()).max(Duration::from_millis(1));
            let cost = WINDOW.mul_f64(done.took.div_duration_f64(most).min(10.0));
            let allowance = self.allowances.entry(payer).or_insert(Allowance::new(now));
            allowance.spend(cost, now);
        }
    }

    pub fn queue_search(&mut self, search: Job) {
        self.searches.push_back(search);
    }

    /// The search whose turn has come, with the reason if it is not to be run after all.
    pub fn next_search(&mut self, now: Instant) -> Option<(Job, Result<(), Refusal>)> {
        if self.searching == SEARCHES {
            return None;
        }
        let search = self.searches.pop_front()?;
        let leave = match &search.payer {
            Some(payer @ Payer::Address(_)) => self.check(payer, now),
            _ => Ok(()),
        };
        self.searching += usize::from(leave.is_ok());
        Some((search, leave))
    }

    /// Forgets the allowances that are whole again.
    pub fn tick(&mut self, now: Instant) {
        self.allowances
            .retain(|_, allowance| !allowance.wait(Duration::ZERO, now).is_zero());
    }
}
