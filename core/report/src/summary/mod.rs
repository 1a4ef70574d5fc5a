//! The verdict on a run, and what it rests on.

#[doc(hidden)]
pub mod bands;
mod blind_spots;
mod gaps;
#[doc(hidden)]
pub mod glance;
mod identical;
mod patch;
mod run_info;
mod tasks;
mod untested;
pub(crate) mod wording;

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::bands::{Bands, Detail};
pub use self::gaps::failure;
use self::glance::Glance;
pub use self::patch::Change;
pub use self::run_info::{Judgement, Recipe, RunInfo};
pub use self::tasks::Task;
pub use self::untested::Untested;
use crate::Severity;
use crate::evidence::Evidence;
use crate::findings::{Basis, Describer, Finding};
use crate::graph::{Coverage, Event};
use crate::oracle::Oracle;
use crate::patch::PatchCoverage;
use crate::settings::{Mode, Tier};
use crate::state::words::{count, quote};
use crate::verdict::{Decision, List, Ruling, Terms, Verdict, obsolete_events, rule};

const FORMAT: u32 = 1;

/// A judged run. It serialises as `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// Whether the update is safe to roll out.
    pub verdict: Verdict,
    /// The worst first; of equally bad ones, errors and lost data first and what looks deliberate last; accepted ones last.
    pub findings: Vec<Finding>,
    /// The main tasks that the run has found.
    #[serde(default)]
    pub tasks: Vec<Task>,
    /// What it did of them, such as `visited 41 pages`.
    #[serde(default)]
    pub done: Vec<String>,
    /// How much was tested.
    pub coverage: Coverage,
    /// The functions that the patch changes or adds.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// The changed files of code that could not be probed.
    #[serde(default)]
    pub unmeasured: Vec<String>,
    /// Why the patch did not guide the run, in a sentence.
    #[serde(default)]
    pub unguided: Option<String>,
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
    pub about: RunInfo,
    #[doc(hidden)]
    #[serde(skip)]
    pub unused_pins: Vec<String>,
    #[doc(hidden)]
    #[serde(skip)]
    pub glance: Glance,
    #[doc(hidden)]
    #[serde(skip)]
    pub bands: Arc<Bands>,
}

pub fn judge(evidence: &Evidence, about: &RunInfo) -> Summary {
    if let Some(excerpt) = &about.excerpt {
        return excerpt.summary(about).with_bands(evidence);
    }
    let terms = Terms {
        accepted: &about.accepted,
        has_avoided: !about.recipe.avoid.is_empty(),
        is_cut_short: about.incomplete_reason.is_some(),
    };
    let Ruling { verdict, causes, decisions, gaps, stale } = rule(evidence, terms);
    let mut describer = Describer::new(evidence, &about.notes);
    let describe = |((cause, decision), obsolete): ((_, &Decision<'_>), Vec<_>)| Finding {
        accepted: decision.entry.is_some(),
        reason: decision.entry.map(|entry| entry.reason.clone()).unwrap_or_default(),
        obsolete: obsolete.into_iter().map(Event::test).collect(),
        ..describer.describe(cause)
    };
    let all = Vec::from_iter(causes.iter().zip(&decisions).zip(obsolete_events(&causes, evidence)).map(describe));
    let [mut findings, unconfirmed, flaky] = [List::Findings, List::Unconfirmed, List::Flaky].map(|list| {
        Vec::from_iter(
            all.iter().zip(&decisions).filter(|(_, decision)| decision.list == list).map(|(it, _)| it.clone()),
        )
    });
    let unfinished = gaps.iter().map(|gap| gaps::words(gap, &all, unconfirmed.len(), about)).collect();
    findings.sort_by_key(|finding| {
        let Basis { is_harmful, looks_deliberate, is_explained, .. } = finding.basis;
        (finding.accepted, Reverse(finding.severity), !is_harmful, looks_deliberate, is_explained)
    });
    let tests = evidence.tours.traces().filter(|trace| !trace.request.purpose.is_confirmation());
    let (tasks, done) = if evidence.settings.outline.is_empty() { tasks::of(evidence) } else { Default::default() };
    let (mut coverage, reached) = (evidence.graphs.before.coverage(), PatchCoverage::of(evidence));
    coverage.patch = reached.tally();
    let summary = Summary {
        glance: Glance::default(),
        bands: Arc::default(),
        tasks,
        done,
        format: FORMAT,
        verdict,
        findings,
        coverage,
        changes: patch::changes(&reached),
        unmeasured: reached.unmeasured().map(|file| file.path.clone()).collect(),
        unguided: reached.unguided().map(patch::unguided),
        tests: tests.map(|trace| trace.tests().len()).sum(),
        steps: evidence.compared_steps(),
        seconds: about.seconds,
        oracle: evidence.oracle,
        unfinished,
        unconfirmed,
        flaky,
        skipped: evidence.graphs.before.skipped().into_iter().map(str::to_owned).collect(),
        about: about.clone(),
        untested: untested::untested(evidence, about, &reached),
        stale: stale.iter().map(|entry| format!("{} {}", entry.id, entry.title)).collect(),
        identical: identical::identical_outputs(&evidence.tours),
        patched: about.patched.clone(),
        remarks: about.remarks.iter().cloned().chain(blind_spots::blind_spots(&evidence.tours)).collect(),
        unused_pins: evidence
            .unused_pins()
            .map(|pin| format!("{} {}", quote(&pin.before), quote(&pin.after)))
            .collect(),
    }
    .with_bands(evidence);
    Summary { glance: Glance::new(evidence, &causes, &summary), ..summary }
}

impl Summary {
    pub(crate) fn with_bands(self, evidence: &Evidence) -> Self {
        Self { bands: Bands::of_findings(evidence, Detail::Telling, &self).into(), ..self }
    }

    /// One of the three lists as a reader is shown it: what only another oracle than the run's finds is unconfirmed.
    #[doc(hidden)]
    pub fn list(&self, list: List) -> impl Iterator<Item = &Finding> {
        let (own, lent) = match list {
            List::Findings => (&[][..], Some(false)),
            List::Unconfirmed => (&self.unconfirmed[..], Some(true)),
            List::Flaky => (&self.flaky[..], None),
        };
        self.findings.iter().filter(move |finding| lent == Some(self.was_never_repeated(finding))).chain(own)
    }

    /// `finding` must be one of this summary's own.
    #[doc(hidden)]
    pub fn list_of(&self, finding: &Finding) -> List {
        let is_among = |findings: &[Finding]| findings.as_ptr_range().contains(&std::ptr::from_ref(finding));
        if is_among(&self.flaky) {
            List::Flaky
        } else if is_among(&self.unconfirmed) || self.was_never_repeated(finding) {
            List::Unconfirmed
        } else {
            List::Findings
        }
    }

    /// A crash of the application as a whole counts under any oracle, confirmed or not.
    fn was_never_repeated(&self, finding: &Finding) -> bool {
        let is_a_crash = finding.severity == Severity::Crash && finding.basis.places.first().is_none();
        self.oracle != self.about.settings.oracle && !finding.confirmed && !is_a_crash
    }

    /// Unconfirmed and flaky ones too.
    #[doc(hidden)]
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.unconfirmed).chain(&self.flaky)
    }

    pub(crate) fn all_findings_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        self.findings.iter_mut().chain(&mut self.unconfirmed).chain(&mut self.flaky)
    }

    /// The verdict in one sentence, and how much of the patch it rests on.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        match self.patch_coverage() {
            Some(coverage) => format!("{} {coverage}.", self.verdict_in_words()),
            None => self.verdict_in_words(),
        }
    }

    #[doc(hidden)]
    pub fn verdict_in_words(&self) -> String {
        let settings = &self.about.settings;
        let failing = self.list(List::Findings).filter(|finding| finding.fails(settings.fail_on)).count();
        let visual =
            self.findings.iter().filter(|finding| finding.severity == Severity::Visual && !finding.accepted).count();
        let events = self.coverage.events;
        match self.verdict {
            _ if self.about.excerpt.is_some() => {
                format!("{} from a check of this update.", count(self.all_findings().count(), "finding"))
            }
            Verdict::Regressed if failing == 0 => {
                let unconfirmed = count(self.list(List::Unconfirmed).count(), "unconfirmed difference");
                format!("No regression is confirmed, but this oracle sees {unconfirmed}.")
            }
            Verdict::Regressed => {
                format!("Look before you roll out: {} that can affect users.", count(failing, "finding"))
            }
            _ if !settings.outline.is_empty() => format!("A graph of {}, untested.", count(events.total, "event")),
            Verdict::Clean if settings.mode == Mode::Record => {
                format!("Recorded all {}.", count(events.covered, "feasible event"))
            }
            Verdict::Clean if settings.mode.has_one_side() => {
                format!("Explored all {}.", count(events.covered, "feasible event"))
            }
            Verdict::Clean if visual > 0 => {
                format!(
                    "Only the looks differ: {} in {}.",
                    count(visual, "visual finding"),
                    count(events.covered, "action")
                )
            }
            Verdict::Clean if settings.require == Tier::Tasks => {
                format!("No regression found in {}.", count(self.tasks.len(), "main task"))
            }
            Verdict::Clean => format!("No regression found in {}.", count(events.covered, "action")),
            _ if settings.mode.has_one_side() => "The exploration is incomplete.".to_owned(),
            _ if visual > 0 => format!(
                "Only the looks differ so far ({}), but the check is incomplete.",
                count(visual, "visual finding")
            ),
            _ => "No regression found so far, but the check is incomplete.".to_owned(),
        }
    }
}
