//! What a run did not test, why not, and what would get further.

use serde::{Deserialize, Serialize};

use crate::evidence::Evidence;
use crate::graph::Event;
use crate::remaining::RipTargets;
use crate::state::Side;
use crate::state::words::{count, list};

/// Events, or requests or whole lists, that went untested for one reason. The fields are those of `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Untested {
    /// `out-of-budget`, `unreachable`, `disabled`, `failed`, `skipped`, `withheld` or `sampled`.
    pub reason: String,
    /// How many, and why, in a sentence.
    pub why: String,
    /// What would get further.
    pub advice: String,
    /// Each in words.
    pub events: Vec<String>,
}

pub(super) fn untested(evidence: &Evidence) -> Vec<Untested> {
    let graph = &evidence.graphs.before;
    let named =
        |is_meant: &dyn Fn(&Event) -> bool| graph.events().filter(|event| is_meant(event)).map(Event::test).collect();
    let is_open = |event: &Event| !event.is_covered() && graph.may_be_feasible(event);
    let is_lost = |event: &Event| {
        let targets = RipTargets::all((!event.can_be_compared()).then_some(Side::Before));
        targets.misses(event, evidence) >= RipTargets::ALL_TRIES
    };
    let failures = graph.events().filter_map(|event| {
        Some(format!("{}: it {}", event.test(), super::gaps::failure(event.history.failure.as_ref()?)))
    });
    let failed = if evidence.settings.mode.has_one_side() { "failed" } else { "failed in the old version too" };
    let withheld = format!("did not go to a real host ({})", list(evidence.tours.withheld()));
    let owned = |names: &mut dyn Iterator<Item = &str>| names.map(str::to_owned).collect();
    let kinds: [(_, _, &str, _, Vec<String>); 7] = [
        (
            "out-of-budget",
            "event",
            "had no turn before the run ended",
            "raise --budget or --jobs",
            named(&|event| is_open(event) && !is_lost(event)),
        ),
        (
            "unreachable",
            "event",
            "could not be brought up again",
            "try another --seed, or --isolated",
            named(&|event| is_open(event) && is_lost(event)),
        ),
        (
            "disabled",
            "event",
            "stayed disabled or covered",
            "give the application a document with --open, or give first steps with --login",
            named(&|event| !event.is_covered() && !graph.may_be_feasible(event)),
        ),
        (
            "failed",
            "event",
            failed,
            "install the helper program that is missing, or give a back end with --api or --har",
            failures.collect(),
        ),
        (
            "skipped",
            "event",
            "had to be avoided, or lay on another site",
            "see --avoid",
            owned(&mut graph.skipped().into_iter()),
        ),
        (
            "withheld",
            "request",
            &withheld,
            "to see what a server makes of them, use --api, or a test instance with --allow-destructive",
            owned(&mut evidence.tours.withheld().into_iter()),
        ),
        (
            "sampled",
            "long list",
            "had only the first items tried",
            "try all with --no-sampling",
            owned(&mut graph.sampled()),
        ),
    ];
    let kinds = kinds.into_iter().filter(|(.., events)| !events.is_empty());
    let untested = |(reason, noun, why, advice, events): (&str, _, _, &str, Vec<String>)| Untested {
        reason: reason.to_owned(),
        why: format!("{} {why}", count(events.len(), noun)),
        advice: advice.to_owned(),
        events,
    };
    kinds.map(untested).collect()
}
