//! The verdict on a run, and what it rests on.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use crate::Severity;
use crate::bundle::About;
use crate::evidence::Evidence;
use crate::findings::{Describer, Finding, Standing, Suspect, causes, suspects};
use crate::graph::Coverage;
use crate::oracle::{Kind, Oracle};
use crate::plan::unfinished;
use crate::state::words::count;

const FORMAT: u32 = 1;
const LAUNCHES_WITH_AN_EXCEPTION: usize = 4;

/// The answer to "is this update safe to roll out?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing was found, and everything that was asked for was tested.
    Clean,
    Regressed,
    /// Nothing was found so far, but the run did not look everywhere.
    Incomplete,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A judged run. It serialises as `summary.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub format: u32,
    pub verdict: Verdict,
    /// The worst first.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    pub tests: usize,
    /// Events that were performed on both sides and compared.
    pub steps: usize,
    pub seconds: f64,
    pub oracle: Oracle,
    /// Why the run cannot vouch for everything, in sentences.
    pub unfinished: Vec<String>,
    /// Differences that the run had no time to repeat.
    pub unconfirmed: Vec<Finding>,
    /// Differences that did not recur.
    pub flaky: Vec<Finding>,
    /// The events that were left alone, because they look destructive or lead off the site.
    pub skipped: Vec<String>,

    #[doc(hidden)]
    #[serde(skip)]
    pub about: About,
    /// Events that went wrong in BEFORE every time, and so tested little: the event, and what happened.
    #[doc(hidden)]
    #[serde(skip)]
    pub failed_before: Vec<(String, String)>,
    /// How many collections and repeated controls were tested only in part.
    #[doc(hidden)]
    #[serde(skip)]
    pub sampled: usize,
}

pub fn judge(evidence: &Evidence, about: &About) -> Summary {
    let (mut findings, mut unconfirmed, mut flaky) = (Vec::new(), Vec::new(), Vec::new());
    let mut doubts = Vec::new();
    let mut describer = Describer::new(evidence);
    for cause in causes(suspects(evidence), evidence) {
        let list = match cause.root().standing {
            Standing::Confirmed => &mut findings,
            _ if is_crash_of_after_alone(cause.root(), evidence) && !may_be_a_shared_race(cause.root()) => {
                &mut findings
            }
            // The run never tried to confirm what only another oracle finds.
            Standing::Unconfirmed if evidence.oracle != evidence.settings.oracle => &mut findings,
            Standing::Unconfirmed => &mut unconfirmed,
            Standing::Flaky => &mut flaky,
        };
        let finding = describer.describe(&cause);
        let is_stray_exception = is_crash_of_after_alone(cause.root(), evidence) && may_be_a_shared_race(cause.root());
        if cause.root().standing == Standing::Flaky
            && (is_stray_exception || cause.root().mismatch().is_new_error_dialog())
        {
            doubts
                .push(format!("only the new version failed, though too seldom to blame the update: {}", finding.title));
        }
        list.push(finding);
    }

    let fails = |finding: &&Finding| finding.severity >= evidence.settings.fail_on;
    let mut unfinished = unfinished(evidence);
    unfinished.extend(evidence.shortcomings().into_iter().chain(doubts));
    match unconfirmed.iter().filter(fails).count() {
        0 => {}
        open => unfinished.push(format!("{} could not be confirmed or ruled out in time", count(open, "difference"))),
    }
    let verdict = match (findings.iter().any(|finding| fails(&finding)), unfinished.is_empty()) {
        (true, _) => Verdict::Regressed,
        (false, true) => Verdict::Clean,
        (false, false) => Verdict::Incomplete,
    };
    let tests = evidence.tours.iter().map(|tour| &tour.trace).filter(|trace| !trace.errand.purpose.is_confirmation());
    let failures =
        evidence.graphs.before.events().filter_map(|event| Some((event.words.clone(), event.failure.clone()?)));
    Summary {
        format: FORMAT,
        verdict,
        findings,
        coverage: evidence.graphs.before.coverage(),
        tests: tests.map(|trace| trace.tests().len()).sum(),
        steps: evidence.compared_steps(),
        seconds: about.seconds,
        oracle: evidence.oracle,
        unfinished,
        unconfirmed,
        flaky,
        skipped: evidence.graphs.before.skipped().into_iter().map(str::to_owned).collect(),
        about: about.clone(),
        failed_before: failures.collect(),
        sampled: evidence.graphs.before.sampled().count(),
    }
}

/// Such a crash counts without being confirmed.
fn is_crash_of_after_alone(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let mismatch = suspect.mismatch();
    let is_old = mismatch.kind == Kind::Exception && evidence.thrown_by_before.contains(&mismatch.spot);
    mismatch.severity == Severity::Crash && mismatch.role.is_none() && !is_old
}

/// Real applications throw now and then from races between their threads, so one or two exceptions are as likely
/// to be chance as to be the update's doing. They are no finding, but no run with one is clean.
fn may_be_a_shared_race(suspect: &Suspect<'_>) -> bool {
    let launches = suspect.sightings.iter().map(|sighting| sighting.at.tour).collect::<BTreeSet<_>>().len();
    let has_always_recurred = suspect.recurrence.seen > 1 && suspect.recurrence.seen == suspect.recurrence.tries;
    suspect.mismatch().kind == Kind::Exception && launches < LAUNCHES_WITH_AN_EXCEPTION && !has_always_recurred
}

impl Summary {
    /// The verdict in one sentence.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let settings = &self.about.settings;
        let failing = self.findings.iter().filter(|finding| finding.severity >= settings.fail_on).count();
        let events = self.coverage.events;
        match self.verdict {
            Verdict::Regressed => {
                format!("Look before you roll out: {} that can affect users.", count(failing, "finding"))
            }
            Verdict::Clean if settings.rip_only => format!("Explored all {}.", count(events.covered, "feasible event")),
            Verdict::Clean => format!("No regression found in {}.", count(events.covered, "event")),
            Verdict::Incomplete if settings.rip_only => "The exploration is incomplete.".to_owned(),
            Verdict::Incomplete => "No regression found so far, but the check is incomplete.".to_owned(),
        }
    }
}
