//! Mismatches of the application as a whole: whether it runs, and what it threw or launched.

use std::collections::BTreeSet;

use crate::Severity;
use crate::oracle::{Kind, Mismatch};
use crate::state::words::skeleton;
use crate::state::{Incident, IncidentKind, Key, Pair, Side, Snapshot, Status};

pub fn diff(states: Pair<&Snapshot>) -> Vec<Mismatch> {
    let mut mismatches: Vec<_> = status(states.map(|state| &state.status)).into_iter().collect();
    let thrown = states.map(|state| incidents(state, IncidentKind::Exception));
    for (side, kind, severity) in
        [(Side::After, Kind::Exception, Severity::Crash), (Side::Before, Kind::Fixed, Severity::Info)]
    {
        for exception in thrown[side].iter().filter(|own| is_unmatched(own, &thrown[side], &thrown[side.other()])) {
            let mut values = Pair::<String>::default();
            values[side] = format!("{}: {}", exception.name, exception.message).trim_end_matches([':', ' ']).to_owned();
            mismatches.push(Mismatch::of_application(kind, exception.origin(), severity, values, &exception.detail));
        }
    }
    let launched = states.map(|state| incidents(state, IncidentKind::Launch));
    // Which launcher opens an address is the application's own business.
    let arguments = launched
        .as_ref()
        .map(|launches| launches.iter().map(|launch| launch.message.as_str()).collect::<Vec<_>>().join("\n"));
    if arguments.before != arguments.after {
        let spot = Key::of("launch").with(&skeleton(&arguments.before));
        mismatches.push(Mismatch::of_application(Kind::Launch, spot, Severity::Changed, arguments, ""));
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
    let (severity, detail) = match (statuses.before, statuses.after) {
        (Status::Exited { code: before, .. }, Status::Exited { code: after, output }) => {
            (before.zip(*after).filter(|(before, after)| before != after).map(|_| Severity::Changed)?, output)
        }
        (Status::Running, Status::Running)
        | (Status::Hung { .. }, Status::Hung { .. })
        | (Status::NotStarted { .. }, _) => return None,
        (Status::Hung { stack }, _) => (Severity::Info, stack),
        (Status::Exited { code: Some(1..), output }, Status::Running) => (Severity::Info, output),
        (Status::Exited { output, .. }, Status::Running) => (Severity::Changed, output),
        (
            _,
            Status::Exited { output: detail, .. }
            | Status::NotStarted { output: detail, .. }
            | Status::Hung { stack: detail },
        ) => (Severity::Crash, detail),
    };
    Some(Mismatch::of_application(Kind::Status, Key::of("status"), severity, statuses.map(Status::words), detail))
}
