//! Tells one difference in a widget's text from another.
//!
//! A status line shows the results of many events, so two faults can have the same widget, property and kind.

use std::collections::BTreeSet;

use super::{Kind, Mismatch};
use crate::state::words::{form, has_digit, skeleton};
use crate::state::{Key, MismatchKey, Pair, Prop, Role, Side};

/// A text of up to this many words is one message. A longer one is a document or a log.
const MESSAGE_WORDS: usize = 8;

impl Mismatch {
    fn is_of_prose(&self) -> bool {
        matches!(self.kind, Kind::Differs(Prop::Text | Prop::Name)) && !self.role.is_some_and(Role::is_member)
    }

    /// The words that only one side has, numbers aside.
    fn own_words(&self) -> Pair<Key> {
        let skeletons = self.values.as_ref().map(|value| skeleton(value));
        let words = skeletons.as_ref().map(|skeleton| skeleton.split(' ').collect::<BTreeSet<_>>());
        Pair::from_fn(|side| words[side].difference(&words[side.other()]).copied().fold(Key::default(), Key::with))
    }

    /// The letters that were put in or taken out, if that is all there is to it: a prefix, a unit, a misspelling.
    fn small_edit(&self) -> Option<Key> {
        let texts = self.values.as_ref().map(String::as_str);
        // A time beside the edit is the same on both sides in some launches, and not in others.
        small_edit(texts).or_else(|| small_edit(texts.map(form).as_ref().map(String::as_str)))
    }

    /// Stays the same while the texts differ in the same way, whatever else is in them. Numbers alone have none.
    pub fn gist(&self) -> Option<Key> {
        let words = self.is_of_prose().then(|| self.own_words())?;
        self.small_edit().or((words != Pair::default()).then(|| words.before.and(words.after)))
    }

    /// The words that only AFTER's text has, and those that only BEFORE's has.
    pub fn changed_words(&self) -> Vec<String> {
        let words = self.values.as_ref().map(|value| value.split_whitespace().collect::<Vec<_>>());
        let own = |side: Side| {
            words[side].iter().filter(|word| !words[side.other()].contains(word)).copied().collect::<Vec<_>>().join(" ")
        };
        if matches!(self.kind, Kind::Differs(Prop::Text | Prop::Name)) {
            vec![own(Side::After), own(Side::Before)]
        } else {
            Vec::new()
        }
    }

    /// Whether other texts differ as these do, in their words.
    pub fn has_gist_of(&self, values: Pair<String>) -> bool {
        self.gist().is_some() && self.gist() == Self { values, ..self.clone() }.gist()
    }

    /// The key, made particular to the edit, to what BEFORE says, or to the dialog's message.
    pub(super) fn particular_key(&self) -> MismatchKey {
        let opening = |text: &str| skeleton(text).split(' ').take(MESSAGE_WORDS).fold(self.key.0, Key::with);
        if !self.is_of_prose() {
            let message = if self.role == Some(Role::Alert) { self.detail.as_str() } else { "" };
            return if self.is_of_window() { MismatchKey(opening(message)) } else { self.key };
        }
        MismatchKey(match self.small_edit() {
            Some(edit) => self.key.and(edit),
            None if self.values.before.split_whitespace().count() <= MESSAGE_WORDS => opening(&self.values.before),
            None => self.key.and(self.own_words().before),
        })
    }
}

fn small_edit(texts: Pair<&str>) -> Option<Key> {
    let letters = texts.map(|text| text.chars().collect::<Vec<_>>());
    let start = letters.before.iter().zip(&letters.after).take_while(|(old, new)| old == new).count();
    let rest = letters.as_ref().map(|letters| &letters[start..]);
    let end = rest.before.iter().rev().zip(rest.after.iter().rev()).take_while(|(old, new)| old == new).count();
    let edit = rest.map(|rest| &rest[..rest.len() - end]);
    let is_small = start + end > 0 && edit.before.len().min(edit.after.len()) <= (start + end) / 2;
    let edit = edit.map(String::from_iter);
    (is_small && edit.before != edit.after && !has_digit(&edit.before) && !has_digit(&edit.after))
        .then(|| Key::of(&edit.before).with(&edit.after))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Grade;

    fn mismatch(before: &str, after: &str) -> Mismatch {
        let values = Pair::new(before, after).map(str::to_owned);
        Mismatch::of_application(Kind::Differs(Prop::Text), Key(7), Grade::OtherContent, values, "")
    }

    #[test]
    fn a_fault_in_a_log_is_one_mismatch_whether_or_not_the_clocks_agree() {
        let in_step = mismatch("12:00:01 Loaded in 9 ms", "12:00:01 Loadet in 9 ms");
        let apart = mismatch("12:00:01 Loaded in 9 ms", "12:00:02 Loadet in 11 ms");
        assert_eq!(in_step.particular_key(), apart.particular_key());
        assert_eq!(mismatch("12:00:01 Loaded", "12:00:02 Loaded").gist(), None);
    }
}
