//! A baseline was recorded on another day, and an application may show the date or the time.

use crate::settings::{Day, Provenance};
use crate::state::words::form;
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

/// Whether a text is a date with a time of day, and nothing else.
pub(super) fn is_a_moment(text: &str) -> bool {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2);
    let is_of_a_date = |word: String| MONTHS.iter().chain(&WEEKDAYS).any(|whole| whole.starts_with(&word));
    let shape = form(text);
    shape.contains("0:0") && shape.matches('0').count() > 3 && words.map(str::to_lowercase).all(is_of_a_date)
}

/// Whether two texts differ only in that each tells when its own side ran.
pub fn is_all_that_differs(texts: Pair<&str>, provenance: &Provenance) -> bool {
    let Pair { before, after } = texts.map(|text| with_whole_times(&words_of(text)));
    let is_now = |minute: u64| provenance.minutes.clone().any(|own| own % MINUTES_ON_A_DIAL == minute);
    let dates = Pair::from_fn(|side: Side| {
        let words = if side == Side::Before { &before } else { &after };
        Vec::from_iter(provenance.days[side].iter().filter_map(|day| parts_of_a_date(words, *day)).chain([Vec::new()]))
    });
    let is_explained_by = |old_date: &[usize], new_date: &[usize]| {
        before.iter().zip(&after).enumerate().all(|(index, (old, new))| {
            old == new
                || (old.minute.is_some_and(is_now) && new.minute.is_some())
                || (old_date.contains(&index) && new_date.contains(&index))
        })
    };
    before != after
        && before.len() == after.len()
        && dates.before.iter().any(|old| dates.after.iter().any(|new| is_explained_by(old, new)))
}

#[derive(PartialEq)]
struct Word {
    text: String,
    /// On a dial, if it is a time.
    minute: Option<u64>,
}

/// Runs of digits, runs of letters, and single signs.
fn words_of(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.to_lowercase().chars());
    let is_one_word = |one: &char, next: &char| {
        (one.is_numeric() && next.is_numeric()) || (one.is_alphabetic() && next.is_alphabetic())
    };
    letters.chunk_by(is_one_word).map(String::from_iter).filter(|word| !word.trim().is_empty()).collect()
}

fn with_whole_times(mut words: &[String]) -> Vec<Word> {
    let mut joined = Vec::new();
    while !words.is_empty() {
        let (length, minute) = leading_time(words).unzip();
        let (word, rest) = words.split_at(length.unwrap_or(1));
        joined.push(Word { text: word.concat(), minute });
        words = rest;
    }
    joined
}

/// How many of the first words are a time such as `9:05:59.123 pm`, and its minute on a dial.
fn leading_time(words: &[String]) -> Option<(usize, u64)> {
    let number = |index: usize| words.get(index)?.parse::<u64>().ok();
    let is = |index: usize, among: &[&str]| words.get(index).is_some_and(|word| among.contains(&word.as_str()));
    let (hour, minute) = (number(0).filter(|hour| *hour < 24)?, number(2).filter(|minute| *minute < 60)?);
    let mut length = 3;
    while is(length, &[":", "."]) && number(length + 1).is_some() {
        length += 2;
    }
    (is(1, &[":"]) && words[2].len() == 2)
        .then(|| (length + usize::from(is(length, &["am", "pm"])), hour % 12 * 60 + minute))
}

/// Their indices. None unless the words name the month, and also the day or the year.
fn parts_of_a_date(words: &[Word], date: Day) -> Option<Vec<usize>> {
    let abbreviates =
        |word: &str, name: Option<&&str>| word.len() > 2 && name.is_some_and(|name| name.starts_with(word));
    let is_number = |word: &str, number: u64| word.parse() == Ok(number);
    let is_month = |word: &str| {
        is_number(word, date.month) || abbreviates(word, MONTHS.get((date.month as usize).wrapping_sub(1)))
    };
    let is_day_or_year = |word: &str| [date.day, date.year, date.year % 100].iter().any(|own| is_number(word, *own));
    let is_part =
        |word: &str| is_month(word) || is_day_or_year(word) || abbreviates(word, WEEKDAYS.get(date.weekday as usize));
    let parts = Vec::from_iter((0..words.len()).filter(|index| is_part(&words[*index].text)));
    let has = |test: &dyn Fn(&str) -> bool| words.iter().any(|word| test(&word.text));
    (has(&is_month) && has(&is_day_or_year) && parts.len() > 1).then_some(parts)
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
        assert!(is_excused("Page 1, 2026-12-27", "Page 1, 2027-01-05"));
        assert!(is_excused("Length 3:20 at 14:03", "Length 3:20 at 09:41"));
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
