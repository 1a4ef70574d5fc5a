//! Finds the lines of the release notes that may explain a finding.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::state::words::plain;

/// The share of a phrase's weight that a line must have.
const LEAST_SHARE: f64 = 0.59;
/// A name or an acronym says this much more than another word.
const WEIGHT_OF_A_NAME: f64 = 3.0;
/// Words are the same if they begin with this many of the same letters, or one is the other's beginning.
const STEM: usize = 5;
const SHORTEST_STEM: usize = 4;
/// A word that more lines than this have, or than one in twenty, singles none out.
const FEW_LINES: usize = 4;
const LEADING_WORDS: usize = 4;
const FILLERS: [&str; 35] = [
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it", "of", "on", "or", "the", "this",
    "to", "with", "you", "your", "set", "show", "use", "allow", "new", "ok", "option", "options", "button", "menu",
    "dialog", "window", "redacted",
];

/// One entry of the release notes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The name of its file.
    pub source: String,
    /// The entry, on one line.
    pub text: String,
}

impl Note {
    #[doc(hidden)]
    pub fn new(source: &str, text: String) -> Self {
        Self { source: source.to_owned(), text }
    }
}

struct Word {
    stem: String,
    is_name: bool,
}

pub struct Notes<'a>(Vec<(&'a Note, Vec<Word>)>);

impl<'a> Notes<'a> {
    pub fn new(notes: &'a [Note]) -> Self {
        Self(notes.iter().map(|note| (note, words(&note.text))).collect())
    }

    /// The line that has the most of a caption or of some changed words, if it has enough of them.
    pub fn about(&self, phrase: &str) -> Option<&'a Note> {
        let wanted = words(phrase);
        let lines_with =
            |word: &Word| self.0.iter().filter(|(_, line)| line.iter().any(|own| own.is_like(word))).count();
        let is_rare: Vec<_> = wanted.iter().map(|word| lines_with(word) <= FEW_LINES.max(self.0.len() / 20)).collect();
        let share = |line: &[Word]| {
            let (mut found, mut all, mut singles_out) = (0.0, 0.0, false);
            for (word, is_rare) in wanted.iter().zip(&is_rare) {
                let own = line.iter().find(|own| own.is_like(word));
                let weight = if *is_rare && own.is_some_and(|own| own.is_name) { WEIGHT_OF_A_NAME } else { 1.0 };
                (found, all) = (found + own.map_or(0.0, |_| weight), all + weight);
                // A word by itself must be what the line is about.
                let is_topic = |own: &Word| {
                    wanted.len() > 1 || own.is_name || line.iter().take(LEADING_WORDS).any(|early| early.is_like(word))
                };
                singles_out |= *is_rare && own.is_some_and(is_topic);
            }
            if singles_out || (found == all && wanted.len() > 1) { found / all } else { 0.0 }
        };
        let fitting = self.0.iter().map(|(note, line)| (*note, share(line))).filter(|(_, share)| *share >= LEAST_SHARE);
        // Of equals the first wins, which in a changelog is the newest.
        fitting.rev().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(note, _)| note)
    }
}

/// The words of the release notes. What an update says it has touched is the likeliest to have broken.
#[derive(Default)]
pub struct Mentions(FxHashSet<String>);

impl Mentions {
    pub fn of(notes: &[Note]) -> Self {
        Self(notes.iter().flat_map(|note| words(&note.text)).map(|word| word.stem).collect())
    }

    pub fn has_all_of(&self, caption: &str) -> bool {
        let words = if self.0.is_empty() { Vec::new() } else { words(caption) };
        !words.is_empty() && words.iter().all(|word| self.0.contains(&word.stem))
    }
}

impl Word {
    fn is_like(&self, other: &Self) -> bool {
        let shared = self.stem.chars().zip(other.stem.chars()).take_while(|(own, their)| own == their).count();
        let shorter = self.stem.chars().count().min(other.stem.chars().count());
        self.stem == other.stem
            || (shared >= STEM && shared + 2 >= shorter)
            || (shared == shorter && shorter >= SHORTEST_STEM)
    }
}

fn words(text: &str) -> Vec<Word> {
    let all = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).enumerate();
    let telling = all.filter(|(_, word)| {
        word.contains(char::is_alphabetic) && word.chars().count() > 1 && !FILLERS.contains(&&*plain(word))
    });
    let word = |(position, word): (usize, &str)| {
        let lower = word.to_lowercase();
        let stem = ["s", "ing", "e"]
            .iter()
            .fold(&*lower, |stem, ending| stem.strip_suffix(ending).filter(|rest| rest.len() > 2).unwrap_or(stem));
        Word { stem: stem.to_owned(), is_name: word.chars().skip(usize::from(position == 0)).any(char::is_uppercase) }
    };
    telling.map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINES: [&str; 4] = [
        "Rounding and truncation of prices",
        "The Gazetteer lookup now runs in a browser",
        "Printing is gone",
        "Fixed a crash when saving an empty list",
    ];

    fn line_about(phrase: &str) -> Option<usize> {
        let notes = LINES.map(|line| Note::new("NEWS", line.to_owned()));
        Notes::new(&notes).about(phrase).and_then(|note| LINES.iter().position(|line| *line == note.text))
    }

    #[test]
    fn other_forms_of_the_same_words() {
        assert_eq!(line_about("Truncate price"), Some(0));
        assert_eq!(line_about("Print…"), Some(2));
        assert_eq!(line_about("Save list"), Some(3));
    }

    #[test]
    fn a_name_outweighs_the_words_around_it() {
        assert_eq!(line_about("Search for places in Gazetteer"), Some(1));
    }

    #[test]
    fn one_word_of_several_is_not_enough() {
        assert_eq!(line_about("Sort list"), None);
        assert_eq!(line_about("Empty the waste basket"), None);
        assert_eq!(line_about("OK"), None);
        assert_eq!(line_about("List"), None);
    }
}
