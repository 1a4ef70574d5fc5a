//! What a run did not test, why not, and what would get further.

use serde::{Deserialize, Serialize};

use super::RunInfo;
use super::wording::many;
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::patch::PatchCoverage;
use crate::remaining::RipTargets;
use crate::state::Side;
use crate::state::words::list;

/// Events, requests, lists or functions that went untested for one reason. The fields are those of `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Untested {
    /// `out-of-budget`, `not-asked-for`, `unreachable`, `disabled`, `failed`, `skipped`, `withheld`, `sampled` or
    /// `no-document`.
    pub reason: String,
    /// How many, and why, in a sentence.
    pub why: String,
    /// What would get further, if anything.
    pub advice: String,
    /// Each in words.
    pub events: Vec<String>,
}

impl Untested {
    /// Whether it lists events of the graph that were never performed.
    pub(crate) fn is_of_undone_events(&self) -> bool {
        ["out-of-budget", "not-asked-for", "unreachable", "disabled"].contains(&self.reason.as_str())
    }
}

pub(super) fn untested(evidence: &Evidence, about: &RunInfo, patch: &PatchCoverage<'_>) -> Vec<Untested> {
    let graph = &evidence.graphs.before;
    let named =
        |is_meant: &dyn Fn(&Event) -> bool| graph.events().filter(|event| is_meant(event)).map(Event::test).collect();
    let is_open = |event: &Event| !event.is_covered() && graph.may_be_feasible(event);
    let is_lost = |event: &Event| {
        let targets = RipTargets::all((!event.can_be_compared()).then_some(Side::Before));
        targets.misses(event, evidence) >= RipTargets::ALL_TRIES || targets.is_fleeting(event, evidence)
    };
    let failures = graph.events().filter_map(|event| {
        Some(format!("{}: it {}", event.test(), super::gaps::failure(event.history.failure.as_ref()?)))
    });
    let failed = if evidence.settings.mode.has_one_side() { "failed" } else { "failed in the old version too" };
    let withheld = format!("did not go to a real host ({})", list(evidence.tours.withheld()));
    let owned = |names: &mut dyn Iterator<Item = &str>| names.map(str::to_owned).collect();
    let is_asked_for = |event: &Event| graph.tier(event) <= evidence.settings.last_tier();
    let (settings, recipe) = (&evidence.settings, &about.recipe);
    let mut windows = evidence.tours.traces().flat_map(|trace| &trace.steps[0].states.before.windows);
    let is_a_site = windows.any(|window| window.is_a_page());
    let has_a_back_end = recipe.api.is_some() || recipe.har.is_some() || recipe.run.is_some();
    let kinds: [(_, _, &str, _, Vec<String>); 8] = [
        (
            "out-of-budget",
            "action",
            "could not be tried before the time ran out",
            any_of([
                (true, "raise --budget"),
                (!settings.mode.has_one_side() && settings.baseline.is_none(), "go on with --resume"),
            ]),
            named(&|event| is_open(event) && !is_lost(event) && is_asked_for(event)),
        ),
        (
            "not-asked-for",
            "action",
            "lay outside the main tasks",
            "leave out --coverage tasks".to_owned(),
            named(&|event| is_open(event) && !is_lost(event) && !is_asked_for(event)),
        ),
        (
            "unreachable",
            "action",
            "could not be brought up again",
            any_of([(true, "try another --seed"), (!settings.isolated && settings.baseline.is_none(), "--isolated")]),
            named(&|event| is_open(event) && is_lost(event)),
        ),
        (
            "disabled",
            "action",
            "stayed disabled or behind something else",
            any_of([
                (!is_a_site && !settings.has_documents, "give the application a document with --open"),
                (!settings.has_session, "give first steps with --login"),
                (settings.has_session && settings.written.is_empty(), "lead there with --tests"),
            ]),
            named(&|event| !event.is_covered() && !graph.may_be_feasible(event)),
        ),
        (
            "failed",
            "action",
            failed,
            any_of([
                (!is_a_site, "install the helper program that is missing"),
                (is_a_site && !has_a_back_end, "give a back end with --api or --har"),
            ]),
            failures.collect(),
        ),
        (
            "skipped",
            "action",
            "had to be avoided, or lay on another site",
            any_of([(!recipe.avoid.is_empty(), "avoid less")]),
            owned(&mut graph.skipped().into_iter()),
        ),
        (
            "withheld",
            "request",
            &withheld,
            any_of([(recipe.api.is_none(), "use --api"), (true, "use a test instance with --allow-destructive")]),
            owned(&mut evidence.tours.withheld().into_iter()),
        ),
        (
            "sampled",
            "long list",
            "had only the first items tried",
            any_of([(!settings.no_sampling, "try all with --no-sampling")]),
            owned(&mut graph.sampled()),
        ),
    ];
    let kinds = kinds.into_iter().filter(|(.., events)| !events.is_empty());
    let untested = |(reason, noun, why, advice, events): (&str, _, _, String, Vec<String>)| Untested {
        reason: reason.to_owned(),
        why: format!("{} {why}", many(events.len(), noun)),
        advice,
        events,
    };
    let documents = if is_a_site { Vec::new() } else { super::patch::documents(patch, about) };
    kinds.map(untested).chain(documents).collect()
}

/// The pieces of advice that apply.
fn any_of<const N: usize>(advice: [(bool, &str); N]) -> String {
    Vec::from_iter(advice.into_iter().filter_map(|(applies, words)| applies.then_some(words))).join(", or ")
}
