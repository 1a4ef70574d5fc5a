//! Mismatches in the files that the two sides wrote, in their clipboards, and in what the user's probes print.

use std::collections::BTreeMap;

use crate::compare::{Facts, Kind, Mismatch, Output};
use crate::rules::Grade;
use crate::state::words::has_digit;
use crate::state::{Incident, IncidentKind, Key, Pair, Side, Snapshot};

pub fn diff(states: Pair<&Snapshot>) -> Vec<Mismatch> {
    let mut outputs: BTreeMap<(Kind, Key), Pair<BTreeMap<&str, &str>>> = BTreeMap::new();
    for side in Side::BOTH {
        for incident in &states[side].incidents {
            // A second look at a step has the last word.
            if let Some(subject) = subject(incident) {
                outputs.entry(subject).or_default()[side].insert(&incident.name, &incident.message);
            }
        }
    }
    let ends_alike = states.before.is_running() == states.after.is_running();
    let mismatch = |((kind, spot), outputs): ((Kind, Key), Pair<BTreeMap<&str, &str>>)| {
        // A side that stood still was not probed.
        let is_one_sided = outputs.before.is_empty() || outputs.after.is_empty();
        let counts = ends_alike && outputs.before != outputs.after && !(kind == Kind::Probed && is_one_sided);
        let grade = if outputs.after.is_empty() { Grade::LostOutput } else { Grade::OtherEffect };
        let told = |outputs: &BTreeMap<&str, &str>| {
            Vec::from_iter(outputs.iter().map(|(name, content)| format!("{name}\n{content}"))).join("\n")
        };
        let owned =
            |(name, content): (&&str, &&str)| Output { name: (*name).to_owned(), content: (*content).to_owned() };
        counts.then(|| {
            let facts = Facts::Outputs(outputs.as_ref().map(|outputs| outputs.iter().map(owned).collect()));
            Mismatch::of_application(kind, spot, grade, outputs.as_ref().map(told), "").about(facts)
        })
    };
    outputs.into_iter().filter_map(mismatch).collect()
}

fn subject(incident: &Incident) -> Option<(Kind, Key)> {
    match incident.kind {
        // Names that differ only in a date or a running number are one.
        IncidentKind::Written => {
            let parts = incident.name.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !has_digit(part));
            Some((Kind::Written, parts.fold(Key::of("file"), Key::with)))
        }
        IncidentKind::Copied => Some((Kind::Copied, Key::of("clipboard"))),
        IncidentKind::Probed => Some((Kind::Probed, Key::of("probe").with(&incident.name))),
        _ => None,
    }
}
