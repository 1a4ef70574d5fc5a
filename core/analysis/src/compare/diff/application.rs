//! Mismatches of the application as a whole: whether it runs, and what it threw or launched.

use std::collections::BTreeSet;

use crate::compare::{Facts, Kind, Mismatch, Output};
use crate::rules::Grade;
use crate::state::words::skeleton;
use crate::state::{Incident, IncidentKind, Key, Pair, Side, Snapshot, Status};

pub fn diff(states: Pair<&Snapshot>) -> Vec<Mismatch> {
    let mut mismatches: Vec<_> = status(states.map(|state| &state.status)).into_iter().collect();
    let thrown = states.map(|state| incidents(state, IncidentKind::Exception));
    for (side, kind, grade) in
        [(Side::After, Kind::Exception, Grade::NewException), (Side::Before, Kind::Fixed, Grade::Fixed)]
    {
        for exception in thrown[side].iter().filter(|own| is_unmatched(own, &thrown[side], &thrown[side.other()])) {
            let mut values = Pair::<String>::default();
            values[side] = format!("{}: {}", exception.name, exception.message).trim_end_matches([':', ' ']).to_owned();
            let mismatch = Mismatch::of_application(kind, exception.origin(), grade, values, &exception.detail);
            mismatches.push(mismatch.about(Facts::Exception { class: exception.name.clone() }));
        }
    }
    let logged = states.map(|state| incidents(state, IncidentKind::Logged));
    for error in logged.after.iter().filter(|own| is_unmatched(own, &logged.after, &logged.before)) {
        let values = Pair::new(String::new(), format!("{}: {}", error.name, error.message));
        let spot = Key::of(&error.name).with(&skeleton(&error.message));
        let mismatch = Mismatch::of_application(Kind::Logged, spot, Grade::LoggedError, values, &error.detail);
        mismatches.push(mismatch.about(Facts::Exception { class: error.name.clone() }));
    }
    let launched = states.map(|state| incidents(state, IncidentKind::Launch));
    // Which launcher opens an address is the application's own business.
    let arguments = launched
        .as_ref()
        .map(|launches| launches.iter().map(|launch| launch.message.as_str()).collect::<Vec<_>>().join("\n"));
    if arguments.before != arguments.after {
        let spot = Key::of("launch").with(&skeleton(&arguments.before));
        let facts = Facts::Outputs(launched.map(|launches| launches.into_iter().map(launch).collect()));
        mismatches.push(Mismatch::of_application(Kind::Launch, spot, Grade::OtherEffect, arguments, "").about(facts));
    }
    mismatches
}

/// Frames and messages change from version to version, so any exception of its class can stand for one. But an old
/// fault that both sides have must not hide a new one beside it.
fn is_unmatched(exception: &Incident, own: &[&Incident], others: &[&Incident]) -> bool {
    let messages = |thrown: &[&Incident]| -> BTreeSet<_> {
        thrown.iter().filter(|one| one.name == exception.name).map(|one| skeleton(&one.message)).collect()
    };
    let (own, others) = (messages(own), messages(others));
    own.len() > others.len() && !others.contains(&skeleton(&exception.message))
}

/// What is wrong with AFTER even with nothing to compare it to.
pub fn crashes(after: &Snapshot) -> Vec<Mismatch> {
    let mut mismatches = diff(Pair::new(&Snapshot::default(), after));
    let has_quit = matches!(after.status, Status::Exited { code: Some(0) | None, .. });
    mismatches.retain(|mismatch| mismatch.kind == Kind::Exception || (mismatch.kind == Kind::Status && !has_quit));
    mismatches
}

fn incidents(state: &Snapshot, kind: IncidentKind) -> Vec<&Incident> {
    state.incidents.iter().filter(|incident| incident.kind == kind).collect()
}

fn status(statuses: Pair<&Status>) -> Option<Mismatch> {
    let grade = Grade::of_status(statuses)?;
    let is_of_before = grade == Grade::Fixed || *statuses.after == Status::Running;
    let detail = if is_of_before { statuses.before.output() } else { statuses.after.output() };
    let mismatch =
        Mismatch::of_application(Kind::Status, Key::of("status"), grade, statuses.map(Status::words), detail);
    Some(mismatch.about(Facts::Status(statuses.map(Status::clone))))
}

/// What was downloaded or printed follows the launcher's arguments.
fn launch(incident: &Incident) -> Output {
    let (name, content) = incident.message.split_once('\n').unwrap_or((&incident.message, ""));
    Output { name: name.to_owned(), content: content.to_owned() }
}
