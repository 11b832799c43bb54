//! Days and times, as people count and say them.

use std::time::SystemTime;

use arcade_game::text::counted;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

const FIRST_DAY: Date = date(1970, 1, 1);

/// A date in the local time zone, counted from the first of January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i64);

impl Day {
    pub fn today() -> Self {
        Self::at(Timestamp::now())
    }

    pub fn at(time: Timestamp) -> Self {
        let date = time.to_zoned_datetime(TimeZone::system()).date();
        Self(date.duration_since(FIRST_DAY).as_hours() / 24)
    }

    pub fn date(self) -> Date {
        FIRST_DAY.saturating_add(SignedDuration::from_secs(self.0.saturating_mul(86_400)))
    }

    /// The midnight at which the next day begins.
    pub fn end(self) -> Timestamp {
        let start = Self(self.0 + 1)
            .date()
            .to_zoned_datetime(TimeZone::system());
        start.map_or(Timestamp::MAX, |start| start.timestamp())
    }
}

/// By RFC 3339, in UTC and to the second.
pub fn rfc_3339(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// The same for a time of the system's.
pub fn timestamp(time: SystemTime) -> String {
    rfc_3339(time.try_into().unwrap_or(Timestamp::MAX))
}

/// How long ago something happened, in words.
pub fn age(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => counted(seconds / length, unit) + " ago",
        None => "just now".to_owned(),
    }
}

/// How long it is until then, in words.
pub fn time_until(then: Timestamp) -> String {
    let seconds = Timestamp::now().duration_until(then).as_secs().max(1);
    let minutes = seconds.unsigned_abs().div_ceil(60);
    match (minutes / 60, minutes % 60) {
        (0, minutes) => counted(minutes, "minute"),
        (hours, 0) => counted(hours, "hour"),
        (hours, minutes) => format!(
            "{} and {}",
            counted(hours, "hour"),
            counted(minutes, "minute")
        ),
    }
}
