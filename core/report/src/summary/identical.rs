//! What both sides put out alike. That an export has not changed is evidence too.

use std::collections::BTreeMap;

use crate::evidence::Tours;
use crate::state::words::brief;
use crate::state::{Incident, IncidentKind, Snapshot};

/// Each file or print job that was the same whenever an event made it, as `name: event`.
pub(super) fn identical_outputs(tours: &Tours) -> Vec<String> {
    let mut outputs: BTreeMap<String, bool> = BTreeMap::new();
    for step in tours.steps().filter(|step| step.acts.is_full()) {
        let Some(act) = &step.acts.before else { continue };
        for output in step.states.before.incidents.iter().filter(|incident| is_output(incident)) {
            let contents = step.states.as_ref().map(|state| last_content(state, output));
            let name = match output.kind {
                IncidentKind::Launch => format!("{} {}", output.name, output.message.lines().next().unwrap_or("")),
                _ => output.name.clone(),
            };
            let line = format!("{}: {}", brief(name.trim_end()), act.words);
            *outputs.entry(line).or_insert(true) &= contents.before == contents.after;
        }
    }
    outputs.into_iter().filter_map(|(line, is_identical)| is_identical.then_some(line)).collect()
}

/// What a launcher was given follows its arguments, on further lines.
fn is_output(incident: &Incident) -> bool {
    (incident.kind == IncidentKind::Written && incident.message != Incident::REMOVED)
        || (incident.kind == IncidentKind::Launch && incident.message.contains('\n'))
}

fn last_content<'a>(state: &'a Snapshot, output: &Incident) -> Option<&'a str> {
    let last = state.incidents.iter().rfind(|other| other.kind == output.kind && other.name == output.name);
    last.map(|incident| incident.message.as_str())
}
