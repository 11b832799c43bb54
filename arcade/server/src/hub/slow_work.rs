//! Rationing slow work, such as fit searches, so that one client can't keep the threads busy.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arcade_game::Refusal;

use super::{Hub, Lane, VisitorId, seconds};
use crate::limits::Allowance;

/// Quicker work is free, so that ordinary play is never counted.
const SLOW_WORK: Duration = Duration::from_millis(25);
const WINDOW: Duration = Duration::from_secs(60);
const OVERDRAWN: &str = "That would be more slow work than this server allows. Try again soon.";

/// What one address may spend on starting matches.
pub struct Budget {
    pub allowance: Allowance,
    /// Stops the starts that were queued before the allowance ran out.
    is_overdrawn: Arc<AtomicBool>,
}

impl Budget {
    pub fn new(now: Instant) -> Self {
        Self {
            allowance: Allowance::new(now),
            is_overdrawn: Arc::default(),
        }
    }

    pub fn is_whole(&self, now: Instant) -> bool {
        self.allowance.wait(Duration::ZERO, now).is_zero()
    }

    fn spend(&mut self, cost: Duration, now: Instant) {
        self.allowance.spend(cost, now);
        let is_overdrawn = !self.allowance.wait(WINDOW, now).is_zero();
        self.is_overdrawn.store(is_overdrawn, Ordering::Relaxed);
    }
}

impl Hub {
    pub(crate) fn check_work(&self, allowance: Allowance) -> Result<(), Refusal> {
        let wait = allowance.wait(WINDOW, self.now);
        if wait.is_zero() {
            return Ok(());
        }
        let (most, wait) = (self.limits.max_work, wait.as_secs() + 1);
        let limit = format!("That would be more slow work than this server's {most} s a minute.");
        Err(format!("{limit} Try again in {wait} s.").into())
    }

    /// Runs a start, and charges it to its address, which a new connection doesn't shake off.
    pub(crate) fn spawn_start<T: Send + 'static>(
        &mut self,
        address: IpAddr,
        start: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<T, Refusal>) + Send + 'static,
    ) {
        let is_overdrawn = Arc::clone(&self.door.address(address, self.now).budget.is_overdrawn);
        is_overdrawn.store(false, Ordering::Relaxed);
        let work = move || {
            if is_overdrawn.load(Ordering::Relaxed) {
                return Err(OVERDRAWN.into());
            }
            start()
        };
        self.spawn(Lane::Starts, work, move |hub, result| {
            let (cost, now) = (hub.cost_of_job(), hub.now);
            hub.door.address(address, now).budget.spend(cost, now);
            then(hub, result);
        });
    }

    /// Charges the job that has just ended to the visitor whose line it played.
    pub(crate) fn charge_visitor(&mut self, id: VisitorId) {
        let cost = self.cost_of_job();
        if let Some(visitor) = self.visitors.get_mut(&id) {
            visitor.work.spend(cost, self.now);
        }
    }

    fn cost_of_job(&self) -> Duration {
        if self.job_time < SLOW_WORK {
            return Duration::ZERO;
        }
        let budget = seconds(self.limits.max_work).max(Duration::from_millis(1));
        WINDOW.mul_f64(self.job_time.div_duration_f64(budget).min(10.0))
    }
}
