use std::time::{Duration, Instant};

use arcade_store::Quota;
use clap::{Args, FromArgMatches, value_parser};

/// What one server allows. Each is a flag of `arcade serve`.
#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the longest message that a client may send
    #[arg(long, value_name = "KIB", default_value_t = 132)]
    pub max_message: usize,
    /// How many messages a second a client may send. A faster one is slowed down
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    pub max_rate: u32,
    /// How many messages a client may send in one burst
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    pub max_burst: u32,
    /// How many connections may be open in all
    #[arg(long, value_name = "N", default_value_t = 12_000)]
    pub max_connections: usize,
    /// How many connections and seats one address may hold
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub max_per_address: usize,
    /// How many matches and tournaments may run at once
    #[arg(long, value_name = "N", default_value_t = 12_000)]
    pub max_rooms: usize,
    /// How many tournaments one player may have open
    #[arg(long, value_name = "N", default_value_t = 5)]
    pub max_tournaments: usize,
    /// How many names one address may claim
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub max_names: usize,
    /// How many named saves one player may keep
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub max_saves: usize,
    /// How many unfinished matches one player may have against the computer, and again against friends
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    pub max_unfinished: u32,
    /// How many replays to keep for each player. The oldest are deleted [default: keep them all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_replays: Option<u32>,
    /// How many lines a player may send in one sitting against the computer
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pub max_lines: u64,
    /// How much output may wait for a slow client
    #[arg(long, value_name = "KIB", default_value_t = 4096)]
    pub max_unsent: usize,
    /// How long a client may leave pings unanswered
    #[arg(long, value_name = "SECONDS", default_value_t = 40)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_silence: u32,
    /// How long the place of a player who is away is kept
    #[arg(long, value_name = "SECONDS", default_value_t = 1800)]
    pub max_away: u32,
    /// How long a player may be away before their opponent may claim the win
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    pub claim_after: u32,
    /// How much CPU time the searches for one player may take in a minute. Any more has to wait
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    pub max_work: u32,
}

impl Limits {
    pub(crate) fn quota(&self) -> Quota {
        Quota {
            saves: Some(self.max_saves),
            unfinished: Some(self.max_unfinished as usize),
            replays: self.max_replays.map(|most| most as usize),
        }
    }

    pub(crate) fn longest_absence(&self) -> Duration {
        Duration::from_secs(self.max_away.into())
    }
}

impl Default for Limits {
    fn default() -> Self {
        let matches = Self::augment_args(clap::Command::new("limits")).get_matches_from([""]);
        Self::from_arg_matches(&matches).expect("every limit has a default")
    }
}

/// An allowance that is spent at will, and comes back at a steady rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// When it will be whole again.
    whole_at: Instant,
}

impl Allowance {
    pub fn new(now: Instant) -> Self {
        Self { whole_at: now }
    }

    /// Spends as much as takes `recovery` to come back.
    pub fn spend(&mut self, recovery: Duration, now: Instant) {
        self.whole_at = self.whole_at.max(now) + recovery;
    }

    /// How long until no more than `depth` of it is spent.
    pub fn wait(&self, depth: Duration, now: Instant) -> Duration {
        self.whole_at
            .saturating_duration_since(now)
            .saturating_sub(depth)
    }
}
