//! The time, as journals and timers have it.

use jiff::Timestamp;

/// Milliseconds since 1970.
pub type Millis = i64;

pub const SECOND: Millis = 1_000;

pub fn now() -> Millis {
    Timestamp::now().as_millisecond()
}

/// In UTC.
pub fn today() -> jiff::civil::Date {
    jiff::tz::Offset::UTC.to_datetime(Timestamp::now()).date()
}
