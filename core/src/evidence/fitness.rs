//! Whether BEFORE worked well enough to be a yardstick.

use std::collections::BTreeSet;

use super::Evidence;
use crate::graph::EventClass;
use crate::state::words::{count, list, quote};
use crate::state::{IncidentKind, Prop, Role, Side, View, Views};
use crate::trace::At;

impl Evidence {
    /// Why BEFORE is no yardstick, if it plainly isn't.
    pub fn shortcomings(&self) -> Vec<String> {
        if self.tours.is_empty() {
            return vec!["the run ended before the application had started".to_owned()];
        }
        let start = &Views::default().of(self.state(At::default(), Side::Before));
        [self.unanswered_requests(), self.partial_window(), self.lack_of_access(start), self.failures(start)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn failures(&self, start: &View) -> Option<String> {
        let shown: Vec<_> = start.visible().map(|(_, window)| window).collect();
        let working = self.graphs.before.events().filter(|event| {
            event.was_performed && !matches!(event.class, Some(EventClass::MenuOpen | EventClass::Termination))
        });
        let (failed, worked): (Vec<_>, Vec<_>) = working.partition(|event| event.failure.is_some());
        let shows_only_errors = worked.is_empty() && shown.iter().all(|window| window.root().node.role == Role::Alert);
        if let Some(alert) = shown.first().filter(|_| shows_only_errors) {
            return Some(format!("the old version shows nothing but the error {}", quote(alert.message())));
        }
        if failed.len() > worked.len() {
            let tried = count(failed.len() + worked.len(), "event");
            let example =
                format!("when you {}, it {}", failed[0].words, failed[0].failure.as_deref().unwrap_or_default());
            return Some(format!("the old version itself fails on {} of the {tried} tried ({example})", failed.len()));
        }
        (self.compared_steps() == 0).then(|| "no event was performed on both sides".to_owned())
    }

    fn partial_window(&self) -> Option<String> {
        let window =
            self.steps().flat_map(|step| &step.states.before.windows).find(|window| window.is(Prop::Partial))?;
        Some(format!("the window {} could not be read whole", quote(window.caption())))
    }

    fn unanswered_requests(&self) -> Option<String> {
        let states = self.steps().map(|step| &step.states.before);
        let requests =
            states.flat_map(|state| &state.incidents).filter(|incident| incident.kind == IncidentKind::Unanswered);
        let names: BTreeSet<_> = requests.map(|request| request.name.as_str()).collect();
        (!names.is_empty()).then(|| {
            format!(
                "nothing answered {} of the old version ({}); see --api, --har, --allow-host and --ignore-request",
                count(names.len(), "request"),
                list(names)
            )
        })
    }
}
