//! How punctual ticks are.

use std::time::{Duration, Instant};

/// How far each tick is behind a perfect beat, which the most punctual of them sets. Drift counts too.
pub fn lateness(ticks: &[Instant], tempo: Duration) -> Vec<Duration> {
    let starts = || {
        (0..)
            .zip(ticks)
            .map(|(number, &tick)| tick - tempo * number)
    };
    let earliest = starts().min().expect("a tick");
    starts().map(|start| start - earliest).collect()
}

pub fn percentile_99(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[(times.len() - 1) * 99 / 100]
}
