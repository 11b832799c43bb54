//! The slow work: what it is, whose turn it is, and doing it.

pub mod job;
pub mod scheduler;
pub mod worker;
pub mod writer;
