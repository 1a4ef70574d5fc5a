//! Tells one difference in a widget's text from another.
//!
//! A status line shows the results of many events, so two faults can have the same widget, property and kind.

use std::collections::BTreeSet;

use super::{Kind, Mismatch};
use crate::state::words::skeleton;
use crate::state::{Key, Pair, Prop, Role};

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

    /// Stays the same while the texts differ in the same way, whatever else is in them. Numbers alone have none.
    pub fn gist(&self) -> Option<Key> {
        let words = self.is_of_prose().then(|| self.own_words()).filter(|words| *words != Pair::default())?;
        Some(words.before.and(words.after))
    }

    /// The key, made particular to what BEFORE says or to the dialog's message.
    pub(super) fn particular_key(&self) -> Key {
        let opening = |text: &str| skeleton(text).split(' ').take(MESSAGE_WORDS).fold(self.key, Key::with);
        match self.values.before.split_whitespace().count() {
            _ if self.is_of_window() => opening(&self.detail),
            _ if !self.is_of_prose() => self.key,
            ..=MESSAGE_WORDS => opening(&self.values.before),
            _ => self.key.and(self.own_words().before),
        }
    }
}
