//! Tells an application's own version number and build date from the other numbers that it shows.

use super::calendar::{MONTHS, WEEKDAYS};
use crate::state::words::has_digit;
use crate::state::{Pair, Side};

const VERSION_WORDS: [&str; 4] = ["version", "ver", "v", "release"];
const BUILD_WORDS: [&str; 6] = ["build", "built", "compiled", "commit", "copyright", "©"];
const ZONES: [&str; 3] = ["utc", "cest", "cet"];
/// A date, with its time, follows the word that announces it within this many words.
const REACH: usize = 12;

/// Where a text stands.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// The label in front of it.
    pub lead: &'a str,
    /// Its window's title, which is likely to have the application's name.
    pub title: &'a str,
}

/// Whether two texts differ in nothing else. `known` has the two version numbers, as far as the packages tell them.
pub fn is_all_that_differs(texts: Pair<&str>, setting: Setting<'_>, known: Pair<&str>) -> bool {
    let title = setting.title.to_lowercase();
    let rest =
        |side: Side| without_version(&format!("{} {}", setting.lead, texts[side]).to_lowercase(), &title, known[side]);
    has_digit(texts.before) && has_digit(texts.after) && rest(Side::Before) == rest(Side::After)
}

fn without_version(text: &str, title: &str, known: &str) -> Vec<String> {
    let is_part_of_word = |letter: char| letter.is_alphanumeric() || ".-+~©".contains(letter);
    let words: Vec<_> =
        text.split_inclusive(|letter| !is_part_of_word(letter)).filter(|whole| !whole.trim().is_empty()).collect();
    let (mut rest, mut previous, mut reach) = (Vec::<String>::new(), "", 0_usize);
    let (mut is_in_a_date, mut is_of_a_build) = (false, false);
    for (index, whole) in words.iter().enumerate() {
        let word = bare(whole);
        let is_version = is_version(word, previous, title, known);
        let ends_a_phrase =
            !whole.ends_with(' ') || words.get(index + 1).is_none_or(|next| !next.starts_with(char::is_alphabetic));
        let is_build = has_digit(word) && matches!(previous, "build" | "commit") && ends_a_phrase;
        // A mere version may be followed by any number.
        let may_be_data = !is_of_a_build && word.parse::<f64>().is_ok() && !whole.ends_with(')');
        let begins_a_date = (is_date(word) && !may_be_data) || (word.len() <= 2 && is_day(&words[index..]));
        is_in_a_date = reach > 0 && (begins_a_date || (is_in_a_date && is_part_of_a_date(word)));
        is_of_a_build = BUILD_WORDS.contains(&word) || (is_of_a_build && reach > 0);
        reach = if is_version || BUILD_WORDS.contains(&word) { REACH } else { reach.saturating_sub(1) };
        previous = if word.is_empty() { previous } else { word };
        let kept = if is_version || is_build || is_in_a_date { "#" } else { whole.trim() };
        if kept != "#" || rest.last().is_none_or(|last| last != "#") {
            rest.push(kept.to_owned());
        }
    }
    rest
}

fn is_version(word: &str, previous: &str, title: &str, known: &str) -> bool {
    let number = word.strip_prefix('v').unwrap_or(word);
    let parts: Vec<_> = number.split(['-', '+', '~']).next().unwrap_or_default().split('.').collect();
    let is_dotted =
        parts.len() > 1 && parts.iter().all(|part| part.starts_with(|letter: char| letter.is_ascii_digit()));
    // Thousands, dates and network addresses have dots too.
    let is_triple = parts.len() == 3
        && parts[1..].iter().any(|part| part.len() != 3)
        && parts.iter().all(|part| part.len() < 4 && (part.len() == 1 || !part.starts_with('0')));
    let is_announced = number != word || VERSION_WORDS.contains(&previous);
    let is_about_itself = title.split_whitespace().any(|own| own == "about" || (own == previous && own.len() > 2));
    let is_known = !known.is_empty() && (number == known || word.ends_with(&format!("-{known}")));
    (is_known && (is_announced || known.contains('.')))
        || (is_dotted && (is_announced || (is_triple && is_about_itself)))
}

fn is_calendar_word(word: &str) -> bool {
    word.len() >= 3 && MONTHS.iter().chain(&WEEKDAYS).chain(&ZONES).any(|whole| *whole == word || whole[..3] == *word)
}

fn is_date(word: &str) -> bool {
    let is_year = |part: &str| part.parse().is_ok_and(|year| (1990..2100).contains(&year));
    word.split(['-', '.', 't']).any(is_year) || is_calendar_word(word)
}

fn is_part_of_a_date(word: &str) -> bool {
    word.len() <= 4 && word.chars().all(|letter| letter.is_ascii_digit() || letter == 'z')
}

/// Whether the words begin with a date whose first part is a small number, as in "3 October" or "03/10/2022".
fn is_day(words: &[&str]) -> bool {
    let first_other = words.iter().take(3).map(|word| bare(word)).find(|word| word.len() > 2 || !has_digit(word));
    first_other.is_some_and(is_date)
}

fn bare(word: &str) -> &str {
    word.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '©')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_version(before: &str, after: &str) -> bool {
        is_all_that_differs(Pair::new(before, after), Setting { lead: "", title: "Jmol" }, Pair::default())
    }

    #[test]
    fn versions_and_build_dates() {
        for (before, after) in [
            ("Version 1.9", "Version 1.10"),
            ("Notes v2.0-beta", "Notes v2.1"),
            ("Jmol 14.6.4  2016-11-05 21:29", "Jmol 14.32.83  2022-11-02 10:42"),
            ("Built on Mon, 3 October 2022", "Built on Fri, 14 July 2023"),
            ("Build date: 03/10/2022", "Build date: 14/07/2023"),
            ("Notes v1.2 (2021)", "Notes v1.3 (2022)"),
            ("Build: 376", "Build: 401a"),
            ("© 2006-2021 The authors", "© 2006-2022 The authors"),
        ] {
            assert!(is_version(before, after), "{before}");
        }
    }

    #[test]
    fn other_numbers() {
        for (before, after) in [
            ("Total: 2.50", "Total: 2.70"),
            ("Due 2022-10-03", "Due 2022-10-04"),
            ("Due 03.10.2022", "Due 04.10.2022"),
            ("1.234.567 rows", "1.234.568 rows"),
            ("Host 10.0.0.1", "Host 10.0.0.2"),
            ("Delivery on 3.10.22", "Delivery on 10.3.22"),
            ("Build: 0 errors", "Build: 3 errors"),
            ("Released: 2022-10-03", "Released: 1999-01-01"),
            ("Draft version 3", "Draft version 4"),
            ("Version 1.9, 3 notes", "Version 2.0, 4 notes"),
            ("Version 1.9", "Version null"),
            ("v1.2, total: 2000.00", "v1.3, total: 2050.00"),
            ("v1.2 | 2000 rows", "v1.3 | 2048 rows"),
            ("Version 1.9 +5", "Version 2.0 -5"),
        ] {
            assert!(!is_version(before, after), "{before}");
        }
    }

    #[test]
    fn known_versions_and_a_label_in_front() {
        assert!(is_all_that_differs(
            Pair::new("Prune 20.2", "Prune 22.2"),
            Setting::default(),
            Pair::new("20.2", "22.2")
        ));
        assert!(is_all_that_differs(Pair::new("1.9", "2.0"), Setting { lead: "Version:", title: "" }, Pair::default()));
        assert!(!is_all_that_differs(Pair::new("1 note", "2 note"), Setting::default(), Pair::new("1", "2")));
    }
}
