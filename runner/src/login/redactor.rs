//! Replaces some texts wherever they occur in snapshots.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use aho_corasick::{AhoCorasick, MatchKind};
use patchwalk_core::state::{Incident, Interner, Key, Node, Prop, Snapshot, Status};

/// A shorter beginning could be any word.
const SHORTEST_STUMP: usize = 12;

#[derive(Default)]
pub(crate) struct Redactor {
    /// Absent if there is nothing to replace.
    finder: Option<AhoCorasick>,
    texts: Vec<String>,
    replacements: Vec<String>,
    done: Mutex<HashMap<Key, Arc<Node>>>,
}

impl Redactor {
    /// Each pair is a text and what takes its place. Of two texts that begin together, the longer is replaced.
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let (texts, replacements): (Vec<_>, Vec<_>) = pairs.into_iter().filter(|(text, _)| !text.is_empty()).unzip();
        let finder = (!texts.is_empty()).then(|| {
            let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&texts);
            finder.expect("the texts are far shorter than the limit of two gigabytes")
        });
        Self { finder, texts, replacements, done: Mutex::default() }
    }

    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let whole: Cow<'_, str> = match &self.finder {
            Some(finder) if finder.is_match(text) => finder.replace_all(text, &self.replacements).into(),
            _ => text.into(),
        };
        self.without_stump(&whole).map_or(whole, Cow::from)
    }

    /// Drivers cut long texts, perhaps in the middle of one that is to be replaced.
    fn without_stump(&self, text: &str) -> Option<String> {
        let (kept, rest) = text.split_at(text.rfind('…').unwrap_or(text.len()));
        self.texts.iter().zip(&self.replacements).find_map(|(whole, replacement)| {
            let head = &whole[..whole.char_indices().nth(SHORTEST_STUMP)?.0];
            let (start, _) = kept.match_indices(head).find(|(start, _)| whole.starts_with(&kept[*start..]))?;
            Some(format!("{}{replacement}{rest}", &kept[..start]))
        })
    }

    /// Every widget keeps its place, so paths into the result hold for the original.
    pub fn snapshot(&self, mut snapshot: Snapshot, interner: &Mutex<Interner>) -> Snapshot {
        if self.finder.is_none() {
            return snapshot;
        }
        // Every field is named, so that a new one cannot be forgotten here.
        let Snapshot { status, windows, incidents } = &mut snapshot;
        let mut texts = match status {
            Status::Running => vec![],
            Status::Exited { code: _, output } | Status::Hung { stack: output } => vec![output],
            Status::NotStarted { reason, output } => vec![reason, output],
        };
        texts.extend(
            incidents.iter_mut().flat_map(|Incident { kind: _, name, message, detail }| [name, message, detail]),
        );
        for text in texts {
            *text = self.text(text).into_owned();
        }
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        let mut interner = interner.lock().unwrap_or_else(PoisonError::into_inner);
        for window in windows {
            *window = self.node(window, &mut done, &mut interner);
        }
        snapshot
    }

    fn node(&self, node: &Node, done: &mut HashMap<Key, Arc<Node>>, interner: &mut Interner) -> Arc<Node> {
        if let Some(known) = done.get(&node.hash) {
            return known.clone();
        }
        let value = |prop, value| if is_measured(prop) { Cow::from(value) } else { self.text(value) };
        let props = node.props().map(|(prop, text)| (prop, value(prop, text).into_owned())).collect();
        let children = node.children.iter().map(|child| self.node(child, done, interner)).collect();
        let redacted = interner.intern(Node::new(node.role, props, node.actions.clone(), children));
        done.insert(node.hash, redacted.clone());
        redacted
    }
}

/// Such values are a driver's own numbers and codes, which a PIN like "120" must not spoil.
fn is_measured(prop: Prop) -> bool {
    prop.is_geometry()
        || !prop.default_value().is_empty()
        || matches!(prop, Prop::Index | Prop::Count | Prop::Skipped | Prop::Pixels | Prop::Lines)
}

#[cfg(test)]
mod tests {
    use patchwalk_core::state::{IncidentKind, Role};

    use super::*;

    fn redactor(pairs: &[(&str, &str)]) -> Redactor {
        Redactor::new(pairs.iter().map(|(text, mark)| ((*text).to_owned(), (*mark).to_owned())))
    }

    #[test]
    fn longest_text_wins_and_replacements_are_left_alone() {
        let redactor = redactor(&[("PIN", "${A}"), ("PIN1", "${PIN}"), ("", "${EMPTY}")]);
        assert_eq!(redactor.text("PIN1, PIN2"), "${PIN}, ${A}2");
    }

    #[test]
    fn text_that_was_cut_is_replaced_too() {
        let redactor = redactor(&[("0123456789abcdéfghij", "${KEY}")]);
        assert_eq!(redactor.text("/export?key=0123456789abcdé"), "/export?key=${KEY}");
        assert_eq!(redactor.text("is 0123456789abcd… 77"), "is ${KEY}… 77");
        assert_eq!(redactor.text("0123456789abcd is another"), "0123456789abcd is another");
    }

    #[test]
    fn every_text_of_a_snapshot_is_replaced_but_no_measure() {
        let props = [(Prop::Tooltip, "is 120".to_owned()), (Prop::Width, "120".to_owned())].into();
        let label = Arc::new(Node::new(Role::Label, props, vec![], vec![]));
        let pin = || "120".to_owned();
        let snapshot = Snapshot {
            status: Status::NotStarted { reason: pin(), output: pin() },
            windows: vec![Arc::new(Node::new(Role::Window, [].into(), vec![], vec![label]))],
            incidents: vec![Incident { kind: IncidentKind::Exception, name: pin(), message: pin(), detail: pin() }],
        };
        let redacted = redactor(&[("120", "${PIN}")]).snapshot(snapshot, &Mutex::default());
        let label = &redacted.windows[0].children[0];
        assert_eq!([label.get(Prop::Tooltip), label.get(Prop::Width)], ["is ${PIN}", "120"]);
        assert!(!format!("{:?}", (redacted.status, redacted.incidents)).contains("120"));
    }
}
