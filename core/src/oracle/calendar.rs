//! A baseline was recorded on another day, and an application may show the date or the time.

use crate::settings::{Day, Provenance};
use crate::state::{Pair, Side};

const MINUTES_ON_A_DIAL: u64 = 12 * 60;
pub(super) const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
pub(super) const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// Whether two texts differ only in that each tells when its own side ran.
pub fn is_all_that_differs(texts: Pair<&str>, provenance: &Provenance) -> bool {
    let words = texts.map(words_of);
    let is_now = |minute: u64| provenance.minutes.clone().any(|own| own % MINUTES_ON_A_DIAL == minute);
    let timeless = Pair::new(without_times(&words.before, &is_now), without_times(&words.after, &|_| true));
    let forms = Pair::from_fn(|side: Side| {
        let dateless = provenance.days[side].iter().filter_map(|day| without_date(&timeless[side], *day));
        Vec::from_iter(dateless.chain([timeless[side].clone()]))
    });
    words.before != words.after && forms.before.iter().any(|form| forms.after.contains(form))
}

/// Runs of digits, runs of letters, and single signs.
fn words_of(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.to_lowercase().chars());
    let is_one_word = |one: &char, next: &char| {
        (one.is_numeric() && next.is_numeric()) || (one.is_alphabetic() && next.is_alphabetic())
    };
    letters.chunk_by(is_one_word).map(String::from_iter).filter(|word| !word.trim().is_empty()).collect()
}

fn without_times(mut words: &[String], is_meant: &dyn Fn(u64) -> bool) -> Vec<String> {
    let mut rest = Vec::new();
    while let Some(word) = words.first() {
        let length = length_of_a_time(words, is_meant);
        rest.push(if length.is_some() { "(time)".to_owned() } else { word.clone() });
        words = &words[length.unwrap_or(1)..];
    }
    rest
}

/// How many of the first words are a time such as `9:05:59.123 pm`.
fn length_of_a_time(words: &[String], is_meant: &dyn Fn(u64) -> bool) -> Option<usize> {
    let number = |index: usize| words.get(index)?.parse::<u64>().ok();
    let is = |index: usize, among: &[&str]| words.get(index).is_some_and(|word| among.contains(&word.as_str()));
    let (hour, minute) = (number(0).filter(|hour| *hour < 24)?, number(2).filter(|minute| *minute < 60)?);
    let mut length = 3;
    while is(length, &[":", "."]) && number(length + 1).is_some() {
        length += 2;
    }
    (is(1, &[":"]) && words[2].len() == 2 && is_meant(hour % 12 * 60 + minute))
        .then(|| length + usize::from(is(length, &["am", "pm"])))
}

/// None unless the words name the month, and also the day or the year.
fn without_date(words: &[String], date: Day) -> Option<Vec<String>> {
    let abbreviates =
        |word: &str, name: Option<&&str>| word.len() > 2 && name.is_some_and(|name| name.starts_with(word));
    let is_number = |word: &str, number: u64| word.parse() == Ok(number);
    let is_month = |word: &str| {
        is_number(word, date.month) || abbreviates(word, MONTHS.get((date.month as usize).wrapping_sub(1)))
    };
    let is_day_or_year = |word: &str| [date.day, date.year, date.year % 100].iter().any(|own| is_number(word, *own));
    let is_part =
        |word: &str| is_month(word) || is_day_or_year(word) || abbreviates(word, WEEKDAYS.get(date.weekday as usize));
    let is_a_date = words.iter().any(|word| is_month(word))
        && words.iter().any(|word| is_day_or_year(word))
        && words.iter().filter(|word| is_part(word)).count() > 1;
    is_a_date.then(|| words.iter().map(|word| if is_part(word) { "(date)" } else { word }.to_owned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_excused(before: &str, after: &str) -> bool {
        let recorded = Day { year: 2026, month: 12, day: 27, weekday: 6 };
        let checked = Day { year: 2027, month: 1, day: 5, weekday: 1 };
        let minutes = 14 * 60..14 * 60 + 10;
        let provenance = Provenance { is_foreign: false, days: Pair::new(vec![recorded], vec![checked]), minutes };
        is_all_that_differs(Pair::new(before, after), &provenance)
    }

    #[test]
    fn each_side_tells_its_own_day() {
        assert!(is_excused("Saved 2026-12-27T14:03:59", "Saved 2027-01-05T09:00:01"));
        assert!(is_excused("Sun, Dec 27", "Tue, Jan 5"));
        assert!(is_excused("2:05 PM", "9:41 AM"));
    }

    #[test]
    fn other_dates_numbers_and_forms_count() {
        assert!(!is_excused("2026-12-27", "2027-01-06"));
        assert!(!is_excused("2026-12-27", "05/01/2027"));
        assert!(!is_excused("12 rows", "1 rows"));
        assert!(!is_excused("Length 3:20", "Length 3:21"));
        assert!(!is_excused("Saved 2026-12-27", "Lost 2027-01-05"));
    }
}
