//! What a run was given to go by: the user's tests, release notes, and the tours of an earlier rip or of a baseline.

use super::Plan;
use super::baseline::Baseline;
use super::shard::Routes;
use crate::evidence::{Evidence, Tours};
use crate::notes::Mentions;
use crate::phrase::Phrase;
use crate::state::EventKey;
use crate::trace::Trace;

/// Its steps, each with where it stands, such as "line 3 of tests.txt".
pub type WrittenTest = Vec<(String, Phrase)>;

/// These steer the tours, and never decide what a finding is.
#[derive(Default)]
pub struct Guidance {
    pub guide: Guide,
    pub written: Vec<WrittenTest>,
    pub mentions: Mentions,
    /// Differences are left unconfirmed.
    pub only_explores: bool,
}

#[derive(Default)]
pub enum Guide {
    #[default]
    None,
    Routes(Routes),
    Baseline(Baseline),
    /// No rip, for benchmarks that compare two ways of running the same tests.
    OnlyCoverage,
    /// No plan at all: what the evaluation holds the others against.
    Monkey,
}

impl Guide {
    /// Whether both sides can be made to perform these events.
    pub(super) fn can_play(&self, script: &[EventKey]) -> bool {
        match self {
            Self::Baseline(baseline) => baseline.has(script),
            _ => true,
        }
    }

    /// A confirmation as it can be made, if it can.
    pub(super) fn adapt(&self, plan: Plan, evidence: &Evidence) -> Option<Plan> {
        match self {
            Self::Baseline(baseline) if plan.request.alone.is_none() => baseline.replay(plan, evidence),
            _ => Some(plan),
        }
    }
}

/// The tours that followed a route for as long as they could.
pub(super) fn tries_at(route: usize, tours: &Tours) -> impl Iterator<Item = &Trace> {
    let traces = tours.traces();
    traces.filter(move |trace| trace.request.route == Some(route) && !trace.result.interrupted)
}

/// How many tours could follow their route no further at this event.
pub(super) fn stumbles_at(event: EventKey, tours: &Tours) -> usize {
    tours.iter().filter(|tour| tour.trace.result.stumble == Some(event)).count()
}
