//! The verdict on a run, and what it rests on.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Severity;
use crate::bundle::About;
use crate::evidence::{Evidence, Untested};
use crate::findings::{Accepted, Describer, Finding, Standing, Suspect, acceptance, causes, obsolete_events, suspects};
use crate::graph::{Coverage, Event};
use crate::oracle::{Kind, Oracle};
use crate::plan::unfinished;
use crate::state::words::{count, quote};

const FORMAT: u32 = 1;
const LAUNCHES_BEYOND_CHANCE: usize = 4;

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

/// A judged run. It serialises as `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// Whether the update is safe to roll out.
    pub verdict: Verdict,
    /// The worst first; of equally bad ones, those that no release note explains; accepted ones last.
    pub findings: Vec<Finding>,
    /// How much was tested.
    pub coverage: Coverage,
    /// How many ran, confirmations aside.
    pub tests: usize,
    /// Events that were performed on both sides and compared.
    pub steps: usize,
    /// Wall time.
    pub seconds: f64,
    /// The one that judged.
    pub oracle: Oracle,
    /// Why the run cannot vouch for everything, in sentences.
    pub unfinished: Vec<String>,
    /// Differences that the run had no time to repeat, or that a baseline cannot settle.
    pub unconfirmed: Vec<Finding>,
    /// Differences that did not recur.
    pub flaky: Vec<Finding>,
    /// The events that were left alone, because they were to be avoided or lie on another site.
    pub skipped: Vec<String>,
    /// What was not tested, for each reason.
    pub untested: Vec<Untested>,
    /// The entries of the accept file that match no difference of this run, each as its id and title.
    pub stale: Vec<String>,
    /// The files and print jobs that came out the same on both sides, each with the event that made it.
    #[serde(default)]
    pub identical: Vec<String>,
    /// What `--patch` or `--upgrade` did to each file, such as `changed lib/notes.jar`.
    #[serde(default)]
    pub patched: Vec<String>,
    /// How the run differs from a real roll-out, in sentences.
    #[serde(default)]
    pub remarks: Vec<String>,

    #[doc(hidden)]
    #[serde(skip)]
    pub about: About,
    #[doc(hidden)]
    #[serde(skip)]
    pub unused_pins: Vec<String>,
}

pub fn judge(evidence: &Evidence, about: &About) -> Summary {
    if let Some(excerpt) = &about.excerpt {
        return excerpt.summary(about);
    }
    let (mut findings, mut unconfirmed, mut flaky) = (Vec::new(), Vec::new(), Vec::new());
    let mut doubts = Vec::new();
    let mut describer = Describer::new(evidence, &about.notes);
    let causes = causes(suspects(evidence), evidence);
    for (cause, obsolete) in causes.iter().zip(obsolete_events(&causes, evidence)) {
        let list = match cause.root().standing {
            Standing::Confirmed => &mut findings,
            _ if is_crash_of_after_alone(cause.root(), evidence) && !may_be_a_shared_race(cause.root(), evidence) => {
                &mut findings
            }
            // The run never tried to confirm what only another oracle finds. Every oracle sees an exception.
            Standing::Unconfirmed
                if evidence.oracle != evidence.settings.oracle && cause.root().mismatch().kind != Kind::Exception =>
            {
                &mut findings
            }
            Standing::Unconfirmed | Standing::Undecidable => &mut unconfirmed,
            Standing::Flaky => &mut flaky,
        };
        let entry = acceptance(cause, &about.accepted, &evidence.noise);
        let finding = Finding {
            accepted: entry.is_some(),
            reason: entry.map(|entry| entry.reason.clone()).unwrap_or_default(),
            obsolete: obsolete.into_iter().map(Event::test).collect(),
            ..describer.describe(cause)
        };
        let is_stray_crash =
            is_crash_of_after_alone(cause.root(), evidence) && may_be_a_shared_race(cause.root(), evidence);
        if cause.root().standing == Standing::Flaky
            && !finding.accepted
            && (is_stray_crash || cause.root().mismatch().is_new_error_dialog())
        {
            doubts
                .push(format!("only the new version failed, though too seldom to blame the update: {}", finding.title));
        }
        list.push(finding);
    }

    findings.sort_by_key(|finding| (finding.accepted, Reverse(finding.severity), finding.basis.is_explained));
    let is_met =
        |entry: &&Accepted| causes.iter().flat_map(|cause| &cause.members).any(|member| entry.mentions(member));
    let stale =
        about.accepted.iter().filter(|entry| !is_met(entry)).map(|entry| format!("{} {}", entry.id, entry.title));

    let fails = |finding: &&Finding| finding.fails(evidence.settings.fail_on);
    let mut unfinished = unfinished(evidence);
    unfinished.extend(evidence.shortcomings());
    unfinished.extend(evidence.omissions(!about.recipe.avoid.is_empty()));
    unfinished.extend(doubts.into_iter().chain(about.reservation.clone()));
    match unconfirmed.iter().filter(fails).count() {
        0 => {}
        open => {
            let how = if evidence.settings.baseline.is_some() { "without the old version" } else { "in time" };
            unfinished.push(format!("{} could not be confirmed or ruled out {how}", count(open, "difference")));
        }
    }
    let verdict = match (findings.iter().any(|finding| fails(&finding)), unfinished.is_empty()) {
        (true, _) => Verdict::Regressed,
        (false, true) => Verdict::Clean,
        (false, false) => Verdict::Incomplete,
    };
    let tests = evidence.traces().filter(|trace| !trace.errand.purpose.is_confirmation());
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
        untested: evidence.untested(),
        stale: stale.collect(),
        identical: evidence.identical_outputs(),
        patched: about.patched.clone(),
        remarks: about.remarks.iter().cloned().chain(evidence.blind_spots()).collect(),
        unused_pins: evidence
            .unused_pins()
            .map(|pin| format!("{} {}", quote(&pin.before), quote(&pin.after)))
            .collect(),
    }
}

/// Such a crash counts without being confirmed.
fn is_crash_of_after_alone(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let mismatch = suspect.mismatch();
    let is_old = (mismatch.kind == Kind::Exception && evidence.thrown_by_before.contains(&mismatch.spot))
        || suspect.best().is_a_shared_hang(evidence);
    mismatch.severity == Severity::Crash && mismatch.role.is_none() && !is_old
}

/// Real applications throw now and then from races between their threads, and stall on a busy machine. So one or two
/// exceptions or hangs are as likely to be chance as to be the update's doing. They are no finding, but no run with one
/// is clean.
fn may_be_a_shared_race(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let launches = suspect.sightings.iter().map(|sighting| sighting.at.tour).collect::<BTreeSet<_>>().len();
    let has_always_recurred = suspect.recurrence.seen > 1 && suspect.recurrence.seen == suspect.recurrence.tries;
    let may_be_chance = suspect.mismatch().kind == Kind::Exception || suspect.best().hung_side(evidence).is_some();
    may_be_chance && launches < LAUNCHES_BEYOND_CHANCE && !has_always_recurred
}

impl Summary {
    /// Unconfirmed and flaky ones too.
    #[doc(hidden)]
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.unconfirmed).chain(&self.flaky)
    }

    pub(crate) fn all_findings_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        self.findings.iter_mut().chain(&mut self.unconfirmed).chain(&mut self.flaky)
    }

    /// The verdict in one sentence.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let settings = &self.about.settings;
        let failing = self.findings.iter().filter(|finding| finding.fails(settings.fail_on)).count();
        let events = self.coverage.events;
        match self.verdict {
            _ if self.about.excerpt.is_some() => {
                format!("{} from a check of this update.", count(self.all_findings().count(), "finding"))
            }
            Verdict::Regressed => {
                format!("Look before you roll out: {} that can affect users.", count(failing, "finding"))
            }
            _ if !settings.outline.is_empty() => format!("A graph of {}, untested.", count(events.total, "event")),
            Verdict::Clean if settings.records => format!("Recorded all {}.", count(events.covered, "feasible event")),
            Verdict::Clean if settings.rip_only => format!("Explored all {}.", count(events.covered, "feasible event")),
            Verdict::Clean => format!("No regression found in {}.", count(events.covered, "event")),
            Verdict::Incomplete if settings.rip_only => "The exploration is incomplete.".to_owned(),
            Verdict::Incomplete => "No regression found so far, but the check is incomplete.".to_owned(),
        }
    }
}
