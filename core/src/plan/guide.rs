//! What a run was given to go by: the tours of an earlier rip, or those of a baseline.

use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::shard::Share;
use super::{Goal, Plan};
use crate::evidence::Evidence;
use crate::state::Key;
use crate::trace::Trace;

#[derive(Default)]
pub enum Guide {
    #[default]
    None,
    Share(Share),
    Baseline(Baseline),
    /// Of a suite, only the tests with these ids. Benchmarks compare two ways of running the same ones.
    Tests(FxHashSet<Key>),
    /// No plan at all: what the evaluation holds the others against.
    Monkey,
}

impl Guide {
    /// Whether it is another shard's job to compare an event.
    pub(super) fn leaves_event(&self, event: Key) -> bool {
        matches!(self, Self::Share(share) if share.leaves_event(event))
    }

    pub(super) fn leaves_test(&self, test: &Goal) -> bool {
        match self {
            Self::Share(share) => share.leaves_test(test.id),
            Self::Tests(ids) => !ids.contains(&test.id),
            Self::None | Self::Baseline(_) | Self::Monkey => false,
        }
    }

    /// Whether both sides can be made to perform these events.
    pub(super) fn can_play(&self, script: &[Key]) -> bool {
        match self {
            Self::Baseline(baseline) => baseline.has(script),
            _ => true,
        }
    }

    /// A confirmation as it can be made, if it can.
    pub(super) fn adapt(&self, plan: Plan, evidence: &Evidence) -> Option<Plan> {
        match self {
            Self::Baseline(baseline) if plan.errand.alone.is_none() => baseline.replay(plan, evidence),
            _ => Some(plan),
        }
    }
}

/// The tours that followed a route for as long as they could.
pub(super) fn tries_at(route: usize, evidence: &Evidence) -> impl Iterator<Item = &Trace> {
    let traces = evidence.traces();
    traces.filter(move |trace| trace.errand.route == Some(route) && !trace.errand.interrupted)
}

/// How many tours could follow their route no further at this event.
pub(super) fn stumbles_at(event: Key, evidence: &Evidence) -> usize {
    evidence.tours.iter().filter(|tour| tour.trace.errand.stumble == Some(event)).count()
}
