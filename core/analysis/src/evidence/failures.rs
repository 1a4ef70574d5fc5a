//! What has gone wrong anywhere in a run. A fault that both sides have is not the update's.

use rustc_hash::FxHashSet;

use crate::state::{IncidentKind, Key, Pair, Side};
use crate::trace::Trace;

#[derive(Clone, Default)]
pub struct Failures {
    /// The origins of all the exceptions that BEFORE threw.
    pub thrown_by_before: FxHashSet<Key>,
    /// Whether each side has ever stopped responding.
    pub has_hung: Pair<bool>,
}

impl Failures {
    pub(super) fn add(&mut self, trace: &Trace) {
        for states in trace.steps.iter().map(|step| &step.states) {
            Side::BOTH.into_iter().for_each(|side| self.has_hung[side] |= states[side].is_hung());
            let thrown = states.before.incidents.iter().filter(|incident| incident.kind == IncidentKind::Exception);
            self.thrown_by_before.extend(thrown.map(|exception| exception.origin()));
        }
    }
}
