//! Dates as the sandbox has them, which is in UTC.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use patchwalk_core::settings::Day;

const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
/// The first of January 1970 was a Thursday.
const FIRST_WEEKDAY: u64 = 3;
/// The end of the year 9999, after which a date cannot be written.
const LAST_SECOND: u64 = 253_402_300_799;

/// Its start, in seconds since 1970.
pub(crate) fn this_minute() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 60 * 60
}

/// Such as `2026-12-27`.
pub(crate) fn date(time: u64) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(time.min(LAST_SECOND));
    humantime::format_rfc3339(time).to_string()[..10].to_owned()
}

/// The day on which a run began, and the next, into which it may have gone on.
pub(crate) fn days_from(time: u64) -> Vec<Day> {
    let day = |time: u64| {
        let numbers = Vec::from_iter(date(time).split('-').filter_map(|number| number.parse().ok()));
        Day {
            year: numbers[0],
            month: numbers[1],
            day: numbers[2],
            weekday: (time / SECONDS_IN_A_DAY + FIRST_WEEKDAY) % 7,
        }
    };
    vec![day(time), day(time.saturating_add(SECONDS_IN_A_DAY))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_may_go_on_into_a_new_year() {
        let days = days_from(1_798_761_540).into_iter().map(|day| (day.year, day.month, day.day, day.weekday));
        assert_eq!(Vec::from_iter(days), [(2026, 12, 31, 3), (2027, 1, 1, 4)]);
    }
}
