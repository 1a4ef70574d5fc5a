//! Text that the user has said not to compare.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use regex::{Regex, RegexBuilder};

use crate::state::{Interner, Pair, Retexter, Snapshot};
use crate::trace::Trace;

const MASKED: &str = "(masked)";

pub fn is_masked(text: &str) -> bool {
    text.contains(MASKED)
}

/// A regular expression that a user gave, which matches in any letter case.
pub fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).case_insensitive(true).build()
}

/// Copies share the nodes that they have made.
#[derive(Clone)]
pub struct Masks {
    patterns: Arc<[Regex]>,
    nodes: Arc<Mutex<(Retexter, Interner)>>,
}

impl Masks {
    /// A pattern that a redaction has spoilt masks nothing.
    pub fn new(patterns: &[String]) -> Self {
        Self { patterns: patterns.iter().filter_map(|pattern| compile(pattern).ok()).collect(), nodes: Arc::default() }
    }

    pub fn states<'a>(&self, states: &'a Pair<Snapshot>) -> Cow<'a, Pair<Snapshot>> {
        if self.patterns.is_empty() {
            return Cow::Borrowed(states);
        }
        let (retexter, interner) = &mut *self.nodes.lock().unwrap();
        Cow::Owned(states.clone().map(|state| retexter.snapshot(state, &|text| self.text(text), interner)))
    }

    /// None if there are no masks.
    pub(crate) fn trace(&self, trace: &Trace) -> Option<Trace> {
        if self.patterns.is_empty() {
            return None;
        }
        let mut masked = trace.clone();
        masked.steps.iter_mut().for_each(|step| step.states = self.states(&step.states).into_owned());
        Some(masked)
    }

    /// Excerpts and older bundles hold texts that are masked already, and those must stay as they are.
    fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.patterns.iter().filter(|pattern| pattern.is_match(text)).fold(text.into(), |text, pattern| {
            Vec::from_iter(text.split(MASKED).map(|part| pattern.replace_all(part, MASKED))).join(MASKED).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masking_twice_is_masking_once() {
        let masks = Masks::new(&["[a-z]+".to_owned()]);
        assert_eq!(masks.text("Took 12 ms"), "(masked) 12 (masked)");
        assert_eq!(masks.text("(masked) 12 (masked)"), "(masked) 12 (masked)");
    }
}
