//! Dates as the sandbox has them, which is in UTC.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use patchwalk_core::settings::Day;

/// Its start, in seconds since 1970.
pub(crate) fn this_minute() -> u64 {
    Timestamp::now().as_second().max(0) as u64 / 60 * 60
}

/// It prints as `2026-12-27`.
pub(crate) fn date(time: u64) -> Date {
    let time = i64::try_from(time).ok().and_then(|time| Timestamp::from_second(time).ok());
    TimeZone::UTC.to_datetime(time.unwrap_or(Timestamp::MAX)).date()
}

/// The day on which a run began, and the next, into which it may have gone on.
pub(crate) fn days_from(time: u64) -> Vec<Day> {
    let day = |date: Date| Day {
        year: date.year() as u64,
        month: date.month() as u64,
        day: date.day() as u64,
        weekday: date.weekday().to_monday_zero_offset() as u64,
    };
    date(time).series(jiff::Span::new().days(1)).take(2).map(day).collect()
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
