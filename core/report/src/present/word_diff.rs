//! Which words of two texts differ.

use crate::state::{Pair, Side};

/// Beyond this many pairs of words, all that lies between the common start and end counts as changed.
const LARGEST_TABLE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub is_changed: bool,
}

/// Each side's spans add up to its text.
pub fn word_diff(texts: Pair<&str>) -> Pair<Vec<Span>> {
    let words = texts.map(split);
    let start = words.before.iter().zip(&words.after).take_while(|(old, new)| old == new).count();
    let rest = words.as_ref().map(|words| &words[start..]);
    let end = rest.before.iter().rev().zip(rest.after.iter().rev()).take_while(|(old, new)| old == new).count();
    let common = common_words(rest.map(|rest| &rest[..rest.len() - end]));
    Pair::from_fn(|side: Side| {
        let differs = |index: usize| index.checked_sub(start).and_then(|index| common[side].get(index)) == Some(&false);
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

/// Runs of letters and digits, and each other character by itself.
fn split(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len());
        let (word, rest) = text.split_at(end.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

/// For each word, whether it is in the longest common subsequence.
fn common_words(words: Pair<&[&str]>) -> Pair<Vec<bool>> {
    let (old, new) = (words.before, words.after);
    let mut common = words.map(|words| vec![false; words.len()]);
    if old.len().saturating_mul(new.len()) > LARGEST_TABLE {
        return common;
    }
    let mut longest = vec![vec![0_u32; new.len() + 1]; old.len() + 1];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            longest[i][j] =
                if old[i] == new[j] { longest[i + 1][j + 1] + 1 } else { longest[i + 1][j].max(longest[i][j + 1]) };
        }
    }
    let (mut i, mut j) = (0, 0);
    while i < old.len() && j < new.len() {
        if old[i] == new[j] {
            (common.before[i], common.after[j]) = (true, true);
            (i, j) = (i + 1, j + 1);
        } else if longest[i + 1][j] >= longest[i][j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
    common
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
