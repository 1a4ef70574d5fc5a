//! Which words of two texts differ.

use similar::DiffTag;
use unicode_segmentation::UnicodeSegmentation;

use crate::diff::bounded_diff;
use crate::state::{Pair, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub is_changed: bool,
}

/// Each side's spans add up to its text.
pub fn word_diff(texts: Pair<&str>) -> Pair<Vec<Span>> {
    let words = texts.map(|text| Vec::from_iter(text.split_word_bounds()));
    let changed = changed_words(words.as_ref().map(Vec::as_slice));
    Pair::from_fn(|side: Side| {
        let differs = |index: usize| changed[side].get(index) == Some(&true);
        let mut spans: Vec<Span> = Vec::new();
        for (index, word) in words[side].iter().enumerate() {
            let is_changed = differs(index) || (*word == " " && index > 0 && differs(index - 1) && differs(index + 1));
            match spans.last_mut() {
                Some(last) if last.is_changed == is_changed => last.text.push_str(word),
                _ => spans.push(Span { text: (*word).to_owned(), is_changed }),
            }
        }
        spans
    })
}

/// For each word, whether the other text lacks it.
fn changed_words(words: Pair<&[&str]>) -> Pair<Vec<bool>> {
    let mut changed = words.map(|words| vec![true; words.len()]);
    for part in bounded_diff(words).iter().filter(|part| part.tag() == DiffTag::Equal) {
        changed.before[part.old_range()].fill(false);
        changed.after[part.new_range()].fill(false);
    }
    changed
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_differing_words_are_marked() {
        let changed = word_diff(Pair::new("3 notes, 2 saved", "4 notes, none saved"))
            .map(|spans| spans.into_iter().filter(|span| span.is_changed).map(|span| span.text).collect::<Vec<_>>());
        assert_eq!(changed.before, ["3", "2"]);
        assert_eq!(changed.after, ["4", "none"]);
    }

    proptest! {
        #[test]
        fn no_text_is_lost(before in "[abé ,\n]{0,20}", after in "[abé ,\n]{0,20}") {
            let spans = word_diff(Pair::new(&before, &after));
            let texts = spans.map(|spans| spans.into_iter().map(|span| span.text).collect::<String>());
            prop_assert_eq!(texts, Pair::new(before, after));
        }
    }
}
