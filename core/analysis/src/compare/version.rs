//! Tells an application's own version number and build date from the other numbers that it shows.

use std::borrow::Cow;

use super::calendar::{MONTHS, WEEKDAYS};
use crate::state::words::has_digit;
use crate::state::{Pair, Side};

const VERSION_WORDS: [&str; 3] = ["version", "ver", "release"];
const BUILD_WORDS: [&str; 6] = ["build", "built", "compiled", "commit", "copyright", "©"];
const ZONES: [&str; 3] = ["utc", "cest", "cet"];
/// A date, with its time, follows the word that announces it within this many words.
const REACH: usize = 12;
const MAX_LEARNED: usize = 4;
const SHORTEST_HASH: usize = 6;

/// Where a text stands.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// The label in front of it.
    pub lead: &'a str,
    /// Its window's title, which is likely to have the application's name.
    pub title: &'a str,
}

/// The two subjects' own version numbers: as their packages tell them, and as they announce themselves.
#[derive(Clone, Debug, Default)]
pub struct Versions {
    stated: Option<Pair<String>>,
    learned: Vec<Pair<String>>,
}

/// A word that may be a version number.
struct Number {
    text: String,
    is_announced: bool,
}

/// A text without its build ids and build dates, and with a `#` for each of its numbers.
struct Parts {
    rest: Vec<String>,
    numbers: Vec<Number>,
}

impl Versions {
    pub fn stated(numbers: &Pair<String>) -> Self {
        let tells = !numbers.before.is_empty() && !numbers.after.is_empty() && numbers.before != numbers.after;
        Self { stated: tells.then(|| numbers.as_ref().map(|number| number.to_lowercase())), learned: Vec::new() }
    }

    /// Says whether that is news.
    pub fn learn(&mut self, numbers: Pair<String>) -> bool {
        let is_news = self.learned.len() < MAX_LEARNED && !self.knows(numbers.as_ref().map(String::as_str));
        self.learned.extend(is_news.then_some(numbers));
        is_news
    }

    /// Whether two texts differ in nothing but these versions, build ids and build dates.
    pub(super) fn explain(&self, texts: Pair<&str>, setting: Setting<'_>) -> bool {
        let Pair { before, after } = self.parts(texts, setting);
        let is_own = |(old, new): (&Number, &Number)| {
            old.text == new.text
                || self.knows(Pair::new(&old.text, &new.text))
                || self.is_announcement(Pair::new(old, new))
        };
        has_digit(texts.before)
            && has_digit(texts.after)
            && before.rest == after.rest
            && before.numbers.len() == after.numbers.len()
            && before.numbers.iter().zip(&after.numbers).all(is_own)
    }

    pub(super) fn announced(&self, texts: Pair<&str>, setting: Setting<'_>) -> Vec<Pair<String>> {
        let Pair { before, after } = self.parts(texts, setting);
        let pairs = before.numbers.into_iter().zip(after.numbers).map(|(old, new)| Pair::new(old, new));
        pairs.filter(|pair| self.is_announcement(pair.as_ref())).map(|pair| pair.map(|number| number.text)).collect()
    }

    /// "7.3" and "7.4" stand for 7.3.4 and 7.4.5 too.
    fn knows(&self, numbers: Pair<&str>) -> bool {
        let is_short_for = |short: &str, long: &str| {
            short.contains('.')
                && long.strip_prefix(short).is_some_and(|rest| !rest.starts_with(|it: char| it.is_ascii_digit()))
        };
        let fits = |side: Side, own: &Pair<String>| {
            is_short_for(numbers[side], &own[side]) || is_short_for(&own[side], numbers[side])
        };
        self.stated.iter().chain(&self.learned).any(|own| Side::BOTH.into_iter().all(|side| fits(side, own)))
    }

    /// Where the packages tell their versions, any other is a library's or a device's. And an update's is higher.
    fn is_announcement(&self, numbers: Pair<&Number>) -> bool {
        let ranks = numbers.map(|number| {
            let parts = number.text.split(|letter: char| !letter.is_ascii_digit());
            Vec::from_iter(parts.filter_map(|part| part.parse::<u64>().ok()))
        });
        let is_higher = ranks.after > ranks.before
            || ranks.before.starts_with(&ranks.after[..]) && numbers.before.text.contains('-');
        self.stated.is_none() && numbers.before.is_announced && numbers.after.is_announced && is_higher
    }

    fn parts(&self, texts: Pair<&str>, setting: Setting<'_>) -> Pair<Parts> {
        let title = setting.title.to_lowercase();
        texts.map(|text| parts_of(&format!("{} {}", setting.lead, without_build_ids(text)).to_lowercase(), &title))
    }
}

/// A bundler puts a build's hash into the address of a file, as a folder or after the file's name.
fn without_build_ids(text: &str) -> Cow<'_, str> {
    let (request, fields) = text.split_once('\n').unwrap_or((text, ""));
    let file = request.rsplit_once('/').and_then(|(folders, file)| Some((folders, file.rsplit_once('.')?)));
    let Some((folders, (stem, extension))) = file.filter(|_| text.starts_with("GET ")) else { return text.into() };
    let is_a_hash = |word: &&str| word.len() >= SHORTEST_HASH && has_digit(word) && word.contains(char::is_alphabetic);
    let folders =
        Vec::from_iter(folders.split('/').map(|folder| if is_a_hash(&folder) { "0" } else { folder })).join("/");
    let name = stem.rsplit_once(['.', '-']).filter(|(_, hash)| is_a_hash(hash)).map_or(stem, |(name, _)| name);
    format!("{folders}/{name}.{extension}\n{fields}").into()
}

fn parts_of(text: &str, title: &str) -> Parts {
    let is_part_of_word = |letter: char| letter.is_alphanumeric() || ".-+~©".contains(letter);
    let words: Vec<_> =
        text.split_inclusive(|letter| !is_part_of_word(letter)).filter(|whole| !whole.trim().is_empty()).collect();
    let (mut rest, mut numbers, mut previous, mut reach) = (Vec::<String>::new(), Vec::new(), "", 0_usize);
    let (mut is_in_a_date, mut is_of_a_build) = (false, false);
    for (index, whole) in words.iter().enumerate() {
        let (word, next) = (bare(whole), words.get(index + 1).map_or("", |next| bare(next)));
        let ends_a_phrase = !whole.ends_with(' ') || !next.starts_with(char::is_alphabetic);
        // As in "1.2.3 built with go1.25".
        let is_a_tool =
            is_of_a_build && !numbers.is_empty() && word.contains('.') && word.starts_with(char::is_alphabetic);
        let is_build = has_digit(word) && (is_a_tool || (matches!(previous, "build" | "commit") && ends_a_phrase));
        // A mere version may be followed by any number.
        let may_be_data = !is_of_a_build && word.parse::<f64>().is_ok() && !whole.ends_with(')');
        let begins_a_date = (is_date(word) && !may_be_data) || (word.len() <= 2 && is_day(&words[index..]));
        is_in_a_date = reach > 0 && (begins_a_date || (is_in_a_date && is_part_of_a_date(word)));
        let number = dotted_number(word).filter(|_| !is_build && !is_in_a_date);
        // "Version 3 of the reader" and "version 3 or later" are another thing's.
        let is_announced = number.is_some_and(|(name, number)| is_announced(name, number, previous, title))
            && (ends_a_phrase || !["of", "or", "and"].contains(&next));
        is_of_a_build = BUILD_WORDS.contains(&word) || (is_of_a_build && reach > 0);
        let is_own = is_announced || number.is_some_and(|_| title.split_whitespace().any(|own| own == previous));
        reach = if is_own || BUILD_WORDS.contains(&word) { REACH } else { reach.saturating_sub(1) };
        previous = if word.is_empty() { previous } else { word };
        if let Some((_, number)) = number {
            rest.push(whole.trim().replacen(number, "#", 1));
            numbers.push(Number { text: number.to_owned(), is_announced });
        } else if !is_build && !is_in_a_date {
            rest.push(whole.trim().to_owned());
        } else if rest.last().is_none_or(|last| last != "@") {
            rest.push("@".to_owned());
        }
    }
    Parts { rest, numbers }
}

/// What comes before it in a word such as `v1.2` or `notes-1.2-beta`, and the number with its suffix.
fn dotted_number(word: &str) -> Option<(&str, &str)> {
    let starts = word
        .char_indices()
        .filter(|(at, letter)| letter.is_ascii_digit() && (*at == 0 || word[..*at].ends_with(['v', '-'])));
    starts.map(|(at, _)| word.split_at(at)).find_map(|(name, rest)| {
        let is_numbered = |part: &&str| part.starts_with(|letter: char| letter.is_ascii_digit());
        let is_dotted = rest.split(['-', '+', '~']).next()?.split('.').take_while(is_numbered).count() > 1;
        // A file's extension is no part of it.
        let length: usize = rest.split('.').take_while(is_numbered).map(|part| part.len() + 1).sum();
        is_dotted.then(|| (name, &rest[..length - 1]))
    })
}

fn is_announced(name: &str, number: &str, previous: &str, title: &str) -> bool {
    let parts: Vec<_> = number.split(['-', '+', '~']).next().unwrap_or_default().split('.').collect();
    // Thousands, dates and network addresses have dots too.
    let is_triple = parts.len() == 3
        && parts[1..].iter().any(|part| part.len() != 3)
        && parts.iter().all(|part| part.len() < 4 && (part.len() == 1 || !part.starts_with('0')));
    let is_about_itself = title.split_whitespace().any(|own| own == "about" || (own == previous && own.len() > 2));
    name == "v" || (name.is_empty() && (VERSION_WORDS.contains(&previous) || (is_triple && is_about_itself)))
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
        Versions::default().explain(Pair::new(before, after), Setting { lead: "", title: "Jmol" })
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
            ("Version 1.2 built with go1.25.6", "Version 1.3 built with go1.25.7"),
            ("GET /_next/data/a1c92d/about.json", "GET /_next/data/b7e41f/about.json"),
            ("GET /assets/texts-4f2a9c1b.json", "GET /assets/texts-77aa01ce.json"),
            ("GET /api/news\nclient_version: 1.4.0", "GET /api/news\nclient_version: 1.4.1"),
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
            ("12 V 1.5 A", "12 V 15.0 A"),
            ("Needs version 3.10 of the reader", "Needs version 3.11 of the reader"),
            ("Version 3.10", "Version 3.1"),
            ("GET /orders/a1c92d", "GET /orders/b7e41f"),
            ("GET /orders/a1c92d.json", "GET /orders/b7e41f.json"),
            ("v1.2, total: 2000.00", "v1.3, total: 2050.00"),
            ("v1.2 | 2000 rows", "v1.3 | 2048 rows"),
            ("Version 1.9 +5", "Version 2.0 -5"),
        ] {
            assert!(!is_version(before, after), "{before}");
        }
    }

    #[test]
    fn the_subjects_own_numbers_count_anywhere_and_no_others() {
        let explains = |versions: &Versions, old, new| versions.explain(Pair::new(old, new), Setting::default());
        let stated = Versions::stated(&Pair::new("20.2", "22.2").map(str::to_owned));
        assert!(explains(&stated, "Prune 20.2", "Prune 22.2") && explains(&stated, "prune-20.2.jar", "prune-22.2.jar"));
        assert!(!explains(&stated, "Firmware version 1.2", "Firmware version 1.3"));

        let mut versions = Versions::default();
        assert!(!explains(&versions, "What's new in 7.3", "What's new in 7.4"));
        let announced = versions.announced(Pair::new("7.3.4", "7.4.5"), Setting { lead: "Version:", title: "" });
        assert!(announced.into_iter().any(|numbers| versions.learn(numbers)));
        assert!(explains(&versions, "What's new in 7.3", "What's new in 7.4"));
        assert!(explains(&versions, "whats-new-in-7.3: true", "whats-new-in-7.4: true"));
        assert!(!explains(&versions, "7.3 kg", "7.5 kg") && !explains(&versions, "7.31", "7.41"));
    }
}
