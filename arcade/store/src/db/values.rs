//! How Rust's values are written in the database's columns.

use std::time::SystemTime;

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// SQLite's integers are signed. A player's points saturate at the same value.
pub fn integer(count: impl TryInto<i64>) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

pub fn timestamp(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds.max(0)).unwrap_or_default()
}

pub fn time(milliseconds: i64) -> SystemTime {
    timestamp(milliseconds)
        .try_into()
        .unwrap_or(SystemTime::UNIX_EPOCH)
}

/// The word that JSON has for an enum's variant.
pub fn word(variant: impl Serialize) -> Option<String> {
    let value = serde_json::to_value(variant).ok()?;
    value.as_str().map(str::to_owned)
}

pub fn variant<T: DeserializeOwned>(word: Option<String>) -> Option<T> {
    serde_json::from_value(Value::String(word?)).ok()
}
