//! Replaces some texts wherever they occur in snapshots.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use aho_corasick::{AhoCorasick, MatchKind};
use patchwalk_core::state::{Interner, Retexter, Snapshot};

/// A shorter beginning could be any word.
const SHORTEST_STUMP: usize = 12;

#[derive(Default)]
pub(crate) struct Redactor {
    /// Absent if there is nothing to replace.
    finder: Option<AhoCorasick>,
    texts: Vec<String>,
    replacements: Vec<String>,
    retexter: Mutex<Retexter>,
}

impl Redactor {
    /// Each pair is a text and what takes its place. Of two texts that begin together, the longer is replaced.
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let (texts, replacements): (Vec<_>, Vec<_>) = pairs.into_iter().filter(|(text, _)| !text.is_empty()).unzip();
        let finder = (!texts.is_empty()).then(|| {
            let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&texts);
            finder.expect("the texts are far shorter than the limit of two gigabytes")
        });
        Self { finder, texts, replacements, retexter: Mutex::default() }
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

    pub fn snapshot(&self, snapshot: Snapshot, interner: &Mutex<Interner>) -> Snapshot {
        if self.finder.is_none() {
            return snapshot;
        }
        let mut retexter = self.retexter.lock().unwrap_or_else(PoisonError::into_inner);
        let mut interner = interner.lock().unwrap_or_else(PoisonError::into_inner);
        retexter.snapshot(snapshot, &|text| self.text(text), &mut interner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use patchwalk_core::state::{Incident, IncidentKind, Node, Prop, Role, Status};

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
            status: Status::NotStarted { cause: Default::default(), reason: pin(), output: pin() },
            windows: vec![Arc::new(Node::new(Role::Window, [].into(), vec![], vec![label]))],
            incidents: vec![Incident { kind: IncidentKind::Exception, name: pin(), message: pin(), detail: pin() }],
        };
        let redacted = redactor(&[("120", "${PIN}")]).snapshot(snapshot, &Mutex::default());
        let label = &redacted.windows[0].children[0];
        assert_eq!([label.get(Prop::Tooltip), label.get(Prop::Width)], ["is ${PIN}", "120"]);
        assert!(!format!("{:?}", (redacted.status, redacted.incidents)).contains("120"));
    }
}
