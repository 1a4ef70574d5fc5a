//! Mismatches in what the two sides asked of a server.

use std::collections::{BTreeMap, BTreeSet};

use crate::compare::{Facts, Kind, Mismatch, Output};
use crate::rules::Grade;
use crate::state::words::has_digit;
use crate::state::{Incident, IncidentKind, Key, Pair, Side, Snapshot};

pub fn diff(states: Pair<&Snapshot>) -> Vec<Mismatch> {
    let mut mismatches = Vec::new();
    for (spot, failures) in by_name(states, IncidentKind::is_failed_request) {
        let told =
            failures.as_ref().map(|failures| failures.first().map(|one| format!("{}: {}", one.name, one.message)));
        let (grade, failure) = match (failures.before.first(), failures.after.first()) {
            (None, Some(new)) => (Grade::NewRequestFailure, new),
            (Some(old), Some(new)) if old.message != new.message => (Grade::OtherEffect, new),
            _ => continue,
        };
        let facts = Facts::FailedRequest { name: failure.name.clone(), cause: failure.message.clone() };
        let values = told.map(Option::unwrap_or_default);
        mismatches
            .push(Mismatch::of_application(Kind::FailedRequest, spot.with("failure"), grade, values, "").about(facts));
    }
    for (spot, requests) in by_name(states, |kind| matches!(kind, IncidentKind::Submission | IncidentKind::Query)) {
        let told = requests.as_ref().map(|requests| {
            let told =
                requests.iter().map(|request| format!("{}\n{}", request.name, request.message).trim_end().to_owned());
            let mut told: Vec<_> = told.collect();
            told.sort();
            told
        });
        // How often and when a version asks for data is its own affair, and shows in the widgets if it matters.
        let only_asks = Side::BOTH.iter().flat_map(|side| &requests[*side]).all(|one| one.kind == IncidentKind::Query);
        let asked = told.as_ref().map(|told| told.iter().collect::<BTreeSet<_>>());
        let asks_the_same = asked.before.is_subset(&asked.after) || asked.after.is_subset(&asked.before);
        if told.before != told.after && !(only_asks && asks_the_same) {
            let mut sent = requests.map(|requests| Vec::from_iter(requests.into_iter().map(Output::of)));
            Side::BOTH.into_iter().for_each(|side| sent[side].sort());
            let mismatch =
                Mismatch::of_application(Kind::Sent, spot, Grade::OtherEffect, told.map(|told| told.join("\n")), "");
            mismatches.push(mismatch.about(Facts::Outputs(sent)));
        }
    }
    mismatches
}

/// Names that differ only in a record's number, or in a build's hash, are one.
fn by_name(states: Pair<&Snapshot>, takes: impl Fn(IncidentKind) -> bool) -> BTreeMap<Key, Pair<Vec<&Incident>>> {
    let mut requests: BTreeMap<_, Pair<Vec<_>>> = BTreeMap::new();
    for side in Side::BOTH {
        for request in states[side].incidents.iter().filter(|incident| takes(incident.kind)) {
            let parts = request.name.split(['/', '.', '-']).filter(|part| !has_digit(part));
            requests.entry(parts.fold(Key::of("request"), Key::with)).or_default()[side].push(request);
        }
    }
    requests
}
