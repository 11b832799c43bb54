//! Whose job runs next.
//!
//! Each lane has its own threads. A payer has one job at a time in a lane, and a free thread goes to
//! whoever has had the least work of those who wait. Someone who has used up their allowance waits
//! until it has come back. Nobody is refused.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::job::{Done, Job, Lane, Payer};
use crate::hub::deadlines::{Deadlines, earliest};
use crate::limits::Allowance;

/// Quicker work takes nothing from an allowance, so that ordinary play is never slowed.
const SLOW: Duration = Duration::from_millis(25);
const MINUTE: Duration = Duration::from_secs(60);
/// No one job makes its payer wait for longer.
const HIGHEST_COST: Duration = Duration::from_secs(600);

pub struct Scheduler {
    quick: Queue,
    searches: Queue,
    /// The slow work that one payer may have in a minute.
    allowed: Duration,
}

/// The jobs of one lane.
struct Queue {
    threads: usize,
    running: usize,
    accounts: HashMap<Payer, Account>,
    /// Who waits for a thread, by the work that they have had and then by their arrival.
    turns: BTreeMap<(Duration, u64), Payer>,
    arrivals: u64,
    /// Who waits for their allowance.
    slowed: Deadlines<Payer>,
    /// The work that the last one to be served had had. A newcomer starts level with them.
    level: Duration,
}

struct Account {
    jobs: VecDeque<Job>,
    /// Whether it has a job running, or waits for its turn or its allowance.
    is_busy: bool,
    work: Duration,
    allowance: Allowance,
}

impl Scheduler {
    pub fn new(searches: usize, allowed: Duration) -> Self {
        Self {
            quick: Queue::new(Lane::QUICK_THREADS),
            searches: Queue::new(searches),
            allowed: allowed.max(Duration::from_millis(1)),
        }
    }

    /// Gives how long the job has to wait for its payer's allowance.
    pub fn add(&mut self, job: Job, now: Instant) -> Duration {
        match job.lane {
            Lane::Searches => self.searches.add(job, now),
            _ => self.quick.add(job, now),
        }
    }

    /// A job whose turn has come.
    pub fn next(&mut self, now: Instant) -> Option<Job> {
        self.quick.next(now).or_else(|| self.searches.next(now))
    }

    pub fn charge(&mut self, done: &Done, now: Instant) {
        let queue = match done.lane {
            Lane::Quick => &mut self.quick,
            Lane::Searches => &mut self.searches,
            Lane::Instant | Lane::Commits | Lane::Disk => return,
        };
        let is_rationed = matches!(done.payer, Payer::Player(_) | Payer::Address(_));
        let cost = match is_rationed && done.took >= SLOW {
            true => MINUTE.mul_f64(done.took.div_duration_f64(self.allowed)),
            false => Duration::ZERO,
        };
        queue.finish(done, cost.min(HIGHEST_COST), now);
    }

    /// When someone's allowance is next back.
    pub fn next_tick(&self) -> Option<Instant> {
        earliest([self.quick.slowed.first(), self.searches.slowed.first()])
    }

    pub fn waiting_from(&self, address: IpAddr) -> usize {
        let accounts = self.quick.accounts.values();
        let accounts = accounts.chain(self.searches.accounts.values());
        let askers = accounts
            .flat_map(|account| &account.jobs)
            .flat_map(|job| job.asker);
        askers.filter(|asker| asker.address == address).count()
    }
}

impl Queue {
    fn new(threads: usize) -> Self {
        Self {
            threads,
            running: 0,
            accounts: HashMap::new(),
            turns: BTreeMap::new(),
            arrivals: 0,
            slowed: Deadlines::default(),
            level: Duration::ZERO,
        }
    }

    fn add(&mut self, job: Job, now: Instant) -> Duration {
        let payer = job.payer.clone();
        let account = self.accounts.entry(payer.clone()).or_insert(Account {
            jobs: VecDeque::new(),
            is_busy: false,
            work: Duration::ZERO,
            allowance: Allowance::new(now),
        });
        account.jobs.push_back(job);
        let wait = account.allowance.wait(MINUTE, now);
        if !account.is_busy {
            self.line_up(payer, now);
        }
        wait
    }

    fn next(&mut self, now: Instant) -> Option<Job> {
        for payer in self.slowed.take_due(now) {
            self.line_up(payer, now);
        }
        if self.running == self.threads {
            return None;
        }
        let ((work, _), payer) = self.turns.pop_first()?;
        let job = self.accounts.get_mut(&payer)?.jobs.pop_front()?;
        self.level = work;
        self.running += 1;
        Some(job)
    }

    fn finish(&mut self, done: &Done, cost: Duration, now: Instant) {
        self.running = self.running.saturating_sub(1);
        if let Some(account) = self.accounts.get_mut(&done.payer) {
            account.work += done.took;
            account.allowance.spend(cost, now);
            self.line_up(done.payer.clone(), now);
        }
        // Once nobody waits, past work says nothing about who is next.
        if self.turns.is_empty() {
            let has_debt =
                |account: &Account| !account.allowance.wait(Duration::ZERO, now).is_zero();
            self.accounts
                .retain(|_, account| account.is_busy || has_debt(account));
        }
    }

    fn line_up(&mut self, payer: Payer, now: Instant) {
        let Some(account) = self.accounts.get_mut(&payer) else {
            return;
        };
        account.is_busy = !account.jobs.is_empty();
        let wait = account.allowance.wait(MINUTE, now);
        if account.is_busy && wait.is_zero() {
            account.work = account.work.max(self.level);
            self.arrivals += 1;
            self.turns.insert((account.work, self.arrivals), payer);
        } else if account.is_busy {
            self.slowed.add(&payer, now + wait);
        }
    }
}
