//! Finds the lines of the release notes that may explain a finding.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::state::words::{plain, spaced};

/// A line that has a phrase's words may have this many others among them.
const SLACK: usize = 2;
const WORDS_FOR_EACH: usize = 4;
const SHORT_LINE: usize = 6;
/// Words are the same if they begin with this many of the same letters, or one is the other's beginning.
const STEM: usize = 5;
const SHORTEST_STEM: usize = 4;
/// A word that more lines than this have singles none out.
const FEW_LINES: usize = 3;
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
    is_first: bool,
}

pub struct Notes<'a>(Vec<(&'a Note, Vec<Word>)>);

impl<'a> Notes<'a> {
    pub fn new(notes: &'a [Note]) -> Self {
        Self(notes.iter().map(|note| (note, words(&note.text))).collect())
    }

    /// The line that plainly is about a caption, or about some changed words.
    pub fn about(&self, phrase: &str) -> Option<&'a Note> {
        let wanted = words(phrase);
        let is_rare = |word: &Word| {
            self.0.iter().filter(|(_, line)| line.iter().any(|own| own.is_like(word))).count() <= FEW_LINES
        };
        let fits = |text: &str, line: &[Word]| match &wanted[..] {
            [] => false,
            // A word by itself must be what the line is about.
            [word] => {
                line.len() <= SHORT_LINE
                    && line[..1.min(line.len())].iter().any(|own| own.is_like(word))
                    && is_rare(word)
            }
            _ => {
                let has_all = |part: &[Word]| wanted.iter().all(|word| part.iter().any(|own| own.is_like(word)));
                let is_named =
                    |word: &Word| word.is_name && line.iter().any(|own| own.is_name && own.stem == word.stem);
                let is_in_a_sentence = wanted.iter().any(|word| !word.is_name && !word.is_first);
                // A line may only mention in passing what a caption names.
                let is_its_topic = text.contains(phrase.trim_end_matches(['.', '…', ' ']))
                    || line.len() < WORDS_FOR_EACH * wanted.len();
                (is_its_topic && line.windows((wanted.len() + SLACK).min(line.len()).max(1)).any(has_all))
                    || (is_in_a_sentence
                        && wanted.len() <= SHORT_LINE
                        && wanted.iter().any(|word| is_named(word) && is_rare(word) && !self.is_common(word)))
            }
        };
        // The first wins, which in a changelog is the newest.
        self.0.iter().find(|(note, line)| fits(&note.text, line)).map(|(note, _)| *note)
    }

    /// Whether the notes also have a word as an ordinary one.
    fn is_common(&self, word: &Word) -> bool {
        self.0.iter().flat_map(|(_, line)| line).any(|own| !own.is_name && own.stem == word.stem)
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

/// Those of the telling words of a caption or a name in code, each once.
pub(crate) fn stems(text: &str) -> Vec<String> {
    let mut stems = Vec::from_iter(words(&spaced(text)).into_iter().map(|word| word.stem));
    stems.sort();
    stems.dedup();
    stems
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
        Word {
            stem: stem.to_owned(),
            is_first: position == 0,
            is_name: word.chars().skip(usize::from(position == 0)).any(char::is_uppercase),
        }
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
