//! What stands for the matches of `--redact`. Equal texts stay equal and others differ, so the run is judged alike.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Range;

use patchwalk_core::state::words::has_digit;
use regex::Regex;

use crate::failure::Failure;
use crate::pattern;

pub(crate) struct Pseudonyms {
    /// Each with whether it has matched.
    patterns: Vec<(Regex, Cell<bool>)>,
    numbers: RefCell<HashMap<String, usize>>,
}

impl Pseudonyms {
    pub fn new(patterns: &[String]) -> Result<Self, Failure> {
        let compile = |pattern: &String| {
            let refusal = |error| Failure::new(format!("cannot use --redact `{pattern}`: {error}"), pattern::HELP);
            let regex = pattern::compile(pattern).map_err(refusal)?;
            Ok((regex, Cell::new(false)))
        };
        Ok(Self { patterns: patterns.iter().map(compile).collect::<Result<_, _>>()?, numbers: RefCell::default() })
    }

    pub fn replace<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let matches = self.matches(text);
        if matches.is_empty() {
            return text.into();
        }
        let (mut replaced, mut end) = (String::new(), 0);
        for range in matches {
            replaced += &text[end..range.start];
            end = range.end;
            replaced += &self.name(&text[range]);
        }
        (replaced + &text[end..]).into()
    }

    /// In order. Those of several patterns that overlap are one.
    fn matches(&self, text: &str) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        for (pattern, has_matched) in &self.patterns {
            let found = pattern.find_iter(text).filter(|found| !found.is_empty());
            ranges.extend(found.inspect(|_| has_matched.set(true)).map(|found| found.range()));
        }
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let overlaps = later.start < earlier.end;
            earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
            overlaps
        });
        ranges
    }

    /// A word with a digit counts as data and any other as a caption, so a name has one only if the text had.
    fn name(&self, text: &str) -> String {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len() + 1;
        let digits = numbers.entry(text.to_owned()).or_insert(next).to_string();
        let letters = || digits.bytes().map(|digit| char::from(b"JABCDEFGHI"[usize::from(digit - b'0')])).collect();
        format!("[redacted-{}]", if has_digit(text) { digits.clone() } else { letters() })
    }

    pub fn unused(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().filter(|(_, has_matched)| !has_matched.get()).map(|(pattern, _)| pattern.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pseudonyms(patterns: &[&str]) -> Pseudonyms {
        Pseudonyms::new(&Vec::from_iter(patterns.iter().map(|pattern| (*pattern).to_owned()))).unwrap()
    }

    #[test]
    fn equal_texts_get_equal_names_in_any_script_and_case() {
        let pseudonyms = pseudonyms(&["müller", r"\d+", "x*", "nobody"]);
        assert_eq!(
            pseudonyms.replace("Müller, MÜLLER, 42, Müller"),
            "[redacted-A], [redacted-B], [redacted-3], [redacted-A]"
        );
        assert_eq!(Vec::from_iter(pseudonyms.unused()), ["x*", "nobody"]);
    }

    #[test]
    fn matches_that_overlap_go_whole() {
        assert_eq!(
            pseudonyms(&["ann lee", r"lee@\S+", "n l"]).replace("to Ann Lee@example.org now"),
            "to [redacted-A] now"
        );
    }
}
