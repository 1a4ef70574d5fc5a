//! Shares the effort between confirming and exploring.

use std::cell::LazyCell;
use std::collections::{BTreeSet, VecDeque};

use super::{Guidance, LAUNCH_COST, Plan, Situation, confirm, slots, strategy};
use crate::Severity;
use crate::evidence::Evidence;
use crate::remaining::RipTargets;
use crate::settings::Tier;
use crate::state::{Key, MismatchKey, Side};
use crate::verdict::{ConfirmationStatus, causes, suspects};

/// While there is time, exploring gets this many times the effort of confirming.
const EXPLORING_FOR_CONFIRMING: usize = 3;
const EFFORT_TO_SPARE: usize = 8 * LAUNCH_COST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Open,
    /// The budget is running out: confirm first, and explore only what was asked for.
    Closing,
    /// What is found now could no longer be confirmed.
    Last,
}

/// How the run stood when some tours were planned.
#[derive(Debug, Default)]
pub struct Briefing {
    /// Mismatches that need no second look.
    pub confirmed: BTreeSet<MismatchKey>,
    /// All that have been seen and are no noise.
    pub suspected: BTreeSet<MismatchKey>,
    /// Nothing is confirmed or being confirmed that would fail the run.
    pub is_waiting: bool,
    /// How many causes are confirmed so far.
    pub findings: usize,
    pub worst: Option<Severity>,
    /// Some are neither confirmed nor ruled out.
    pub has_suspects: bool,
    /// Another tour is likely to come after these.
    pub is_followed: bool,
}

/// The tours to make beside those that are `open`. If there are none of either, nothing is left to do.
pub fn next_tours(evidence: &Evidence, guidance: &Guidance, phase: Phase, open: &[&Plan]) -> (Vec<Plan>, Briefing) {
    let now = Situation { evidence, guidance, phase, open };
    let causes = if guidance.only_explores { Vec::new() } else { causes(suspects(evidence), evidence) };
    let mut choice = Choice {
        now,
        plans: Vec::new(),
        confirming: now.effort(|request| request.purpose.is_confirmation()),
        exploring: now.effort(|request| !request.purpose.is_confirmation()),
    };
    let is_closing = phase != Phase::Open;
    // What cannot change the verdict waits for the tests that can, and in a short check gets only a few launches.
    let owes_tests = evidence.settings.require < Tier::Events && !is_closing && owes_events(evidence);
    let is_spent = evidence.settings.last_tier() < Tier::Events && choice.confirming >= EFFORT_TO_SPARE;
    let urgent = &causes
        [..causes.partition_point(|cause| !(owes_tests || is_spent) || cause.severity >= evidence.settings.fail_on)];
    let mut leads = VecDeque::from(confirm::of_leads(urgent, now, is_closing || choice.confirming < choice.exploring));
    let mut confirmations = LazyCell::new(|| VecDeque::from(confirm::plans(urgent, now, !is_spent)));
    let mut explorations = LazyCell::new(|| VecDeque::from(strategy::plans(now)));
    // A lead's next try is planned only when its last has ended, so a job is kept for it, and nothing waits in line.
    let (is_chasing, jobs) = (!leads.is_empty(), evidence.settings.jobs);
    let is_untried = |plan: &Plan| open.iter().all(|other| other.request.suspects != plan.request.suspects);
    if open.len() < jobs && choice.take(&mut leads, is_untried) {
        choice.plans.extend(confirm::further_tries(&choice.plans[0], urgent, evidence));
    }
    while open.len() + choice.plans.len() < if is_chasing { jobs } else { slots(&evidence.settings) } {
        let may_confirm = is_closing || EXPLORING_FOR_CONFIRMING * choice.confirming < choice.exploring;
        // Every launch confirms a difference that is there from the start, so it needs one of its own only at the end.
        let has_steps = |plan: &Plan| !plan.request.script.is_empty();
        let is_taken = choice.take(&mut leads, |_| true)
            || (may_confirm && choice.take(&mut confirmations, has_steps))
            || choice.take(&mut explorations, |_| true)
            || choice.take(&mut confirmations, |_| true);
        if !is_taken {
            break;
        }
    }
    // One replay seldom settles anything, so a job with nothing else to do makes the next one beside it.
    let idle =
        if evidence.settings.baseline.is_none() { jobs.saturating_sub(open.len() + choice.plans.len()) } else { 0 };
    let successors =
        Vec::from_iter(choice.plans.iter().filter_map(|plan| confirm::successor(plan, evidence)).take(idle));
    choice.plans.extend(successors);
    let is_followed = |plan: &Plan| match plan.request.purpose {
        purpose if purpose.is_confirmation() => !explorations.is_empty(),
        purpose => evidence.tours.last().is_some_and(|tour| tour.trace.request.purpose == purpose),
    };
    let confirmed = causes.iter().filter(|cause| cause.root().status == ConfirmationStatus::Confirmed);
    let briefing = Briefing {
        is_followed: choice.plans.first().is_some_and(is_followed),
        confirmed: confirmed.clone().flat_map(|cause| &cause.members).map(|member| member.key).collect(),
        suspected: causes.iter().flat_map(|cause| &cause.members).map(|member| member.key).collect(),
        is_waiting: !guidance.only_explores
            && !causes.iter().any(|cause| {
                cause.severity >= evidence.settings.fail_on && cause.root().status != ConfirmationStatus::Flaky
            }),
        worst: confirmed.clone().map(|cause| cause.severity).max(),
        findings: confirmed.count(),
        has_suspects: causes.iter().any(|cause| cause.root().status == ConfirmationStatus::Unconfirmed),
    };
    (choice.plans, briefing)
}

/// Whether the verdict waits for an event that has tries left.
fn owes_events(evidence: &Evidence) -> bool {
    let targets = RipTargets::all(None).up_to(evidence.settings.require);
    let can_go_on = evidence.settings.baseline.is_none() && evidence.tours.ever_started(Side::After);
    can_go_on && targets.wanted(evidence).any(|event| !targets.is_lost(event, evidence))
}

struct Choice<'a> {
    now: Situation<'a>,
    plans: Vec<Plan>,
    confirming: usize,
    exploring: usize,
}

impl Choice<'_> {
    /// Takes the first candidate whose work no other tour has, if that `fits`.
    fn take(&mut self, candidates: &mut VecDeque<Plan>, fits: impl Fn(&Plan) -> bool) -> bool {
        let Situation { evidence, open, .. } = self.now;
        candidates.retain(|plan| !open.iter().copied().chain(&self.plans).any(|other| other.overlaps(plan)));
        let Some(mut plan) = candidates.pop_front_if(|plan| fits(plan)) else { return false };
        plan.seed = Key(evidence.settings.seed).nth(evidence.tours.len() + open.len() + self.plans.len()).0;
        plan.request.alone = plan.request.alone.or(evidence.settings.mode.has_one_side().then_some(Side::Before));
        let effort = if plan.request.purpose.is_confirmation() { &mut self.confirming } else { &mut self.exploring };
        *effort += plan.expected_effort();
        self.plans.push(plan);
        true
    }
}
