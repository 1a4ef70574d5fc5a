//! Whether BEFORE worked well enough to be a yardstick.

use std::collections::BTreeSet;

use super::{Gap, access};
use crate::evidence::{Evidence, Tours};
use crate::state::{EventClass, IncidentKind, Prop, Role, Side, View, Views};
use crate::trace::At;

pub(super) fn gaps(evidence: &Evidence) -> Vec<Gap<'_>> {
    if evidence.tours.is_empty() {
        return vec![Gap::NeverStarted];
    }
    let start = &Views::default().of(evidence.tours.state(At::default(), Side::Before));
    let gaps = [
        unanswered(&evidence.tours),
        partly_read(&evidence.tours),
        access::gap(evidence, start),
        failures(evidence, start),
    ];
    gaps.into_iter().flatten().collect()
}

fn failures<'a>(evidence: &'a Evidence, start: &View) -> Option<Gap<'a>> {
    let shown: Vec<_> = start.visible().map(|(_, window)| window).collect();
    let working = evidence.graphs.before.events().filter(|event| {
        event.history.was_performed && !matches!(event.class, Some(EventClass::MenuOpen | EventClass::Termination))
    });
    let (failed, worked): (Vec<_>, Vec<_>) = working.partition(|event| event.history.failure.is_some());
    let shows_only_errors = worked.is_empty() && shown.iter().all(|window| window.root().node.role == Role::Alert);
    if shows_only_errors && let Some(alert) = shown.first() {
        return Some(Gap::OnlyAnError { message: alert.message().to_owned() });
    }
    if failed.len() > worked.len() {
        return Some(Gap::MostlyFails { tried: failed.len() + worked.len(), failed });
    }
    (evidence.compared_steps() == 0).then_some(Gap::NothingCompared)
}

fn partly_read(tours: &Tours) -> Option<Gap<'_>> {
    let mut windows = tours.steps().flat_map(|step| &step.states.before.windows);
    windows.find(|window| window.is(Prop::Partial)).map(|window| Gap::PartlyRead { window })
}

fn unanswered(tours: &Tours) -> Option<Gap<'_>> {
    let incidents = tours.steps().flat_map(|step| &step.states.before.incidents);
    let requests = incidents.filter(|incident| incident.kind == IncidentKind::Unanswered);
    let names: BTreeSet<_> = requests.map(|request| request.name.as_str()).collect();
    (!names.is_empty()).then_some(Gap::Unanswered(names))
}
