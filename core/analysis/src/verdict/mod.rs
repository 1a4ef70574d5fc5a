//! From mismatches to a verdict. It deals in values; only the report puts them into words.

mod accepted;
mod cause;
mod confirmation;
mod gaps;
mod suspect;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::accepted::{Accepted, Difference, NOT_STARTED, SECOND_STEP};
pub use self::cause::{Cause, Harm, Merger, Nature, causes, obsolete_events};
pub use self::confirmation::{ConfirmationStatus, Recurrence, points_at_the_patch};
use self::confirmation::{is_crash_of_after_alone, may_be_a_shared_race};
pub use self::gaps::Gap;
pub use self::suspect::{Occurrence, Suspect, suspects};
use crate::compare::Kind;
use crate::evidence::Evidence;

/// The answer to "is this update safe to roll out?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// No finding counts against the update, and everything that was asked for was tested.
    Clean,
    /// A finding is at least as severe as `--fail-on`, and is not accepted.
    Regressed,
    /// No finding counts against it so far, but the run did not look everywhere.
    Incomplete,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// What a verdict depends on besides the traces.
#[derive(Clone, Copy, Default)]
pub struct Terms<'a> {
    pub accepted: &'a [Accepted],
    /// The user has named controls to leave alone.
    pub has_avoided: bool,
    /// Something outside the traces keeps the run from being clean.
    pub is_cut_short: bool,
}

pub struct Ruling<'a> {
    pub verdict: Verdict,
    /// The worst first.
    pub causes: Vec<Cause<'a>>,
    /// One for each cause.
    pub decisions: Vec<Decision<'a>>,
    pub gaps: Vec<Gap<'a>>,
    /// The accepted entries that match no difference.
    pub stale: Vec<&'a Accepted>,
}

#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub list: List,
    pub entry: Option<&'a Accepted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Findings,
    Unconfirmed,
    Flaky,
}

pub fn rule<'a>(evidence: &'a Evidence, terms: Terms<'a>) -> Ruling<'a> {
    let causes = causes(suspects(evidence), evidence);
    let decide = |cause: &Cause<'_>| Decision {
        list: list_of(cause.root(), evidence),
        entry: accepted::acceptance(cause, terms.accepted, &evidence.noise),
    };
    let decisions = Vec::from_iter(causes.iter().map(decide));
    let open = || causes.iter().zip(&decisions).enumerate().filter(|(_, (_, decision))| decision.entry.is_none());
    let failing = |list: List| {
        open().filter(|(_, (cause, it))| it.list == list && cause.severity >= evidence.settings.fail_on).count()
    };

    let mut gaps = gaps::find(evidence, terms.has_avoided);
    let stray = open().filter(|(_, (cause, _))| is_a_stray_failure(cause.root(), evidence));
    gaps.extend(stray.map(|(cause, _)| Gap::StrayFailure { cause }));
    gaps.extend(terms.is_cut_short.then_some(Gap::CutShort));
    gaps.extend(Some(failing(List::Unconfirmed)).filter(|open| *open > 0).map(Gap::Unconfirmed));
    let verdict = match (failing(List::Findings), gaps.is_empty()) {
        (1.., _) => Verdict::Regressed,
        (0, true) => Verdict::Clean,
        (0, false) => Verdict::Incomplete,
    };
    let is_met = |entry: &Accepted| causes.iter().flat_map(|cause| &cause.members).any(|member| entry.mentions(member));
    let stale = terms.accepted.iter().filter(|entry| !is_met(entry)).collect();
    Ruling { verdict, causes, decisions, gaps, stale }
}

fn list_of(root: &Suspect<'_>, evidence: &Evidence) -> List {
    match root.status {
        ConfirmationStatus::Confirmed => List::Findings,
        _ if is_crash_of_after_alone(root, evidence) && !may_be_a_shared_race(root, evidence) => List::Findings,
        // The run never tried to confirm what only another oracle finds. Every oracle sees an exception.
        ConfirmationStatus::Unconfirmed
            if evidence.oracle != evidence.settings.oracle && root.mismatch().kind != Kind::Exception =>
        {
            List::Findings
        }
        ConfirmationStatus::Unconfirmed | ConfirmationStatus::Undecidable => List::Unconfirmed,
        ConfirmationStatus::Flaky => List::Flaky,
    }
}

/// Only AFTER has failed, but too seldom to blame the update.
fn is_a_stray_failure(root: &Suspect<'_>, evidence: &Evidence) -> bool {
    let is_a_crash = is_crash_of_after_alone(root, evidence) && may_be_a_shared_race(root, evidence);
    root.status == ConfirmationStatus::Flaky && (is_a_crash || root.mismatch().is_new_error_dialog())
}
