//! Test generation: which tours to make next. The same seed and evidence give the same tours.

mod baseline;
mod confirm;
mod explore;
mod goal;
mod guide;
mod old_settings;
mod shard;
mod suite;
mod survey;
mod unfinished;
mod variants;
mod written;

use std::cell::LazyCell;
use std::collections::BTreeSet;

use crate::evidence::Evidence;
use crate::findings::{Standing, causes, suspects};
use crate::state::{Key, Side};
use crate::trace::{Errand, Purpose};
pub use baseline::{Baseline, Playback};
pub use confirm::replay_of;
pub use goal::{Goal, Link, RipTargets};
pub use guide::Guide;
pub use shard::Share;
pub use survey::is_surveyed;
pub use unfinished::unfinished;
pub use written::WrittenTest;

/// Old state can mask a fault, so a tour starts afresh after this many steps.
const TOUR_LENGTH: usize = 200;
/// A launch takes about as long as this many steps. Effort is counted in steps, which unlike time are repeatable.
const LAUNCH_COST: usize = 40;

/// The orders for one tour.
#[derive(Clone, Debug)]
pub struct Plan {
    pub errand: Errand,
    /// Pursued first, in this order.
    pub opening: Vec<Goal>,
    /// Pursued in whatever order wastes the fewest steps.
    pub goals: Vec<Goal>,
    /// Which uncovered events it goes looking for.
    pub rip: Option<RipTargets>,
    /// Whether each goal is a test of its own, or the tour is one long test.
    pub marks_tests: bool,
    pub length: usize,
    /// How long the applications must stay idle after each step, beyond the driver's signals.
    pub quiet_millis: u64,
    pub seed: u64,
    /// Takes the place of a running BEFORE.
    pub playback: Option<Playback>,
}

impl Plan {
    fn new(purpose: Purpose, alone: Option<Side>) -> Self {
        Self {
            errand: Errand::new(purpose, alone),
            opening: Vec::new(),
            goals: Vec::new(),
            rip: None,
            marks_tests: !purpose.is_confirmation(),
            length: TOUR_LENGTH,
            quiet_millis: 0,
            seed: 0,
            playback: None,
        }
    }
}

/// Tours that do not depend on each other, and what their walkers should know.
#[derive(Debug, Default)]
pub struct Round {
    pub plans: Vec<Plan>,
    /// Mismatches that need no second look.
    pub confirmed: BTreeSet<Key>,
    /// How many causes are confirmed so far.
    pub findings: usize,
    /// Some are neither confirmed nor ruled out.
    pub has_suspects: bool,
    /// Another round is likely to come after this one.
    pub is_followed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Open,
    /// The budget is running out: confirm first, and explore only what was asked for.
    Closing,
    /// What is found now could no longer be confirmed.
    Last,
}

/// The next round, which is empty when there is nothing left to do.
pub fn next_round(evidence: &Evidence, phase: Phase) -> Round {
    let causes = causes(suspects(evidence), evidence);
    let confirmed = causes.iter().filter(|cause| cause.root().standing == Standing::Confirmed);
    let confirming = effort(evidence, |errand| errand.purpose.is_confirmation());
    let exploring = effort(evidence, |errand| !errand.purpose.is_confirmation());
    let (confirm, explore) = (|| confirm::plans(&causes, evidence), LazyCell::new(|| explore::plans(evidence, phase)));
    let mut plans = confirm::of_leads(&causes, evidence, phase != Phase::Open || confirming < exploring);
    if plans.is_empty() {
        let may_confirm = phase != Phase::Open || 3 * confirming < exploring;
        plans = if may_confirm { confirm() } else { explore.clone() };
        // Every launch confirms a difference that is there from the start, so it needs one of its own only at the end.
        let is_idle = |plan: &Plan| plan.errand.purpose.is_confirmation() && plan.errand.script.is_empty();
        if plans.iter().all(is_idle) {
            let others = if may_confirm { explore.clone() } else { confirm() };
            plans = if others.is_empty() { plans } else { others };
        }
    }
    plans.truncate(evidence.settings.jobs);
    for (index, plan) in plans.iter_mut().enumerate() {
        plan.seed = Key(evidence.settings.seed).nth(evidence.tours.len() + index).0;
        plan.errand.alone = plan.errand.alone.or(evidence.settings.rip_only.then_some(Side::Before));
    }
    let is_followed = |plan: &Plan| match plan.errand.purpose {
        purpose if purpose.is_confirmation() => !explore.is_empty(),
        purpose => evidence.tours.last().is_some_and(|tour| tour.trace.errand.purpose == purpose),
    };
    Round {
        is_followed: plans.first().is_some_and(is_followed),
        plans,
        confirmed: confirmed.clone().flat_map(|cause| &cause.members).map(|member| member.key).collect(),
        findings: confirmed.count(),
        has_suspects: causes.iter().any(|cause| cause.root().standing == Standing::Unconfirmed),
    }
}

fn effort(evidence: &Evidence, counts: impl Fn(&Errand) -> bool) -> usize {
    let traces = evidence.traces().filter(|trace| counts(&trace.errand));
    traces.map(|trace| LAUNCH_COST + trace.steps.len()).sum()
}
