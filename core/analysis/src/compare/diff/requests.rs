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
    let sent = by_name(states, |kind| matches!(kind, IncidentKind::Submission | IncidentKind::Query));
    // A request that has given way to another shows in the widgets if it matters.
    let has_a_new_one = sent.values().any(|requests| requests.before.is_empty());
    for (spot, requests) in sent {
        mismatches.extend(lost_headers(spot, &requests));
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
        let unasked = requests.before.first().filter(|request| request.name.starts_with("GET "));
        if let Some(request) = unasked.filter(|_| only_asks && requests.after.is_empty() && !has_a_new_one) {
            let mismatch =
                Mismatch::of_application(Kind::Sent, spot, Grade::OtherEffect, told.map(|told| told.join("\n")), "");
            mismatches.push(mismatch.about(Facts::Unasked { request: request.name.clone() }));
        } else if told.before != told.after && !(only_asks && asks_the_same) {
            let mut sent = requests.map(|requests| Vec::from_iter(requests.into_iter().map(Output::of)));
            Side::BOTH.into_iter().for_each(|side| sent[side].sort());
            let mismatch =
                Mismatch::of_application(Kind::Sent, spot, Grade::OtherEffect, told.map(|told| told.join("\n")), "");
            mismatches.push(mismatch.about(Facts::Outputs(sent)));
        }
    }
    mismatches
}

/// The headers that all of BEFORE's requests of one name have, and none of AFTER's.
fn lost_headers(spot: Key, requests: &Pair<Vec<&Incident>>) -> Option<Mismatch> {
    let (old, new) = requests.before.first().zip(requests.after.first())?;
    let has = |request: &&Incident, name: &str| request.detail.lines().any(|own| own == name);
    let is_lost =
        |name: &&str| requests.before.iter().all(|it| has(it, name)) && !requests.after.iter().any(|it| has(it, name));
    let names = Vec::from_iter(old.detail.lines().filter(is_lost).map(str::to_owned));
    let values =
        Pair::new(format!("{}\nheader: {}", old.name, names.first().map(|_| names.join(", "))?), new.name.clone());
    let mismatch = Mismatch::of_application(Kind::Sent, spot.with("headers"), Grade::OtherEffect, values, "");
    Some(mismatch.about(Facts::LostHeaders { request: old.name.clone(), names }))
}

/// What a request shares with those that differ only in a record's number, or in a build's hash.
pub fn route(name: &str) -> Key {
    name.split(['/', '.', '-']).filter(|part| !has_digit(part)).fold(Key::of("request"), Key::with)
}

fn by_name(states: Pair<&Snapshot>, takes: impl Fn(IncidentKind) -> bool) -> BTreeMap<Key, Pair<Vec<&Incident>>> {
    let mut requests: BTreeMap<_, Pair<Vec<_>>> = BTreeMap::new();
    for side in Side::BOTH {
        for request in states[side].incidents.iter().filter(|incident| takes(incident.kind)) {
            requests.entry(route(&request.name)).or_default()[side].push(request);
        }
    }
    requests
}
