//! Lists and records as text, for the commands and the menu alike.

pub mod past;
pub mod ratings;
pub mod reports;
