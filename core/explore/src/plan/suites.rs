//! Deals a suite's tests out to tours.

use std::collections::BTreeSet;

use super::close_look::{self, Round};
use super::{Plan, Situation, rip, slots, variants};
use crate::evidence::Evidence;
use crate::remaining::{Duty, Goal, RipTargets, Share, Suite};
use crate::state::EventKey;
use crate::trace::{At, Purpose};

/// A test that routing has missed is retraced: once by fewer steps, and then by the very same.
const TRIES_AT_A_TEST: usize = RipTargets::ALL_TRIES + 1;
/// Fewer steps are not worth a launch of their own.
const STEPS_IN_A_SHARE: usize = 50;

/// The tests of `--coverage`.
pub(super) fn required(evidence: &Evidence) -> Vec<Plan> {
    let Some(suite) = Suite::required(&evidence.settings) else { return Vec::new() };
    let (plan, goals) = (Plan::new(suite.purpose(), None), Duty::Coverage.goals(evidence));
    let mut lost = suite.owed(evidence, RipTargets::ROUTED_TRIES..TRIES_AT_A_TEST);
    // Whoever happens to pass by them may take them along.
    let in_passing = Vec::from_iter(lost.iter().filter(|_| !evidence.settings.isolated).map(|(_, goal)| goal.clone()));
    let plan = Plan { goals: in_passing, ..plan };
    if !goals.is_empty() {
        return dealt(goals, &plan, evidence.settings.isolated, evidence);
    }
    lost.sort_by_key(|(at, goal)| (evidence.attempts.misses(goal.id), at.step));
    let retrace = |(at, goal): (At, Goal)| {
        let mut goal = rip::after_the_steps_to(at, goal, None, &evidence.tours);
        if evidence.attempts.misses(goal.id) == RipTargets::ROUTED_TRIES {
            abridge(&mut goal.events);
        }
        Plan { opening: vec![goal], ..plan.clone() }
    };
    lost.into_iter().take(slots(&evidence.settings)).map(retrace).collect()
}

/// Tests that the verdict does not wait for.
pub(super) fn optional(suite: Suite, now: Situation<'_>) -> Vec<Plan> {
    let mut goals = suite.pending(now.evidence, 0..RipTargets::ROUTED_TRIES);
    let touches_the_patch =
        |goal: &Goal| goal.events.iter().any(|it| now.evidence.graphs.before.touches_the_patch(*it));
    if goals.iter().any(touches_the_patch) {
        goals.retain(touches_the_patch);
    }
    extra(goals, suite.purpose(), suite == Suite::InitialEvents, now)
}

pub(super) fn variants(now: Situation<'_>) -> Vec<Plan> {
    let evidence = now.evidence;
    let is_due = |goal: &Goal| {
        goal.is_open(&evidence.attempts, &(0..RipTargets::ROUTED_TRIES)) && !evidence.scope.leaves_test(goal.id)
    };
    extra(variants::goals(evidence, is_due), Purpose::Variants, false, now)
}

/// The first of these rounds that has tests left.
pub(super) fn close_looks(rounds: &[Round], now: Situation<'_>) -> Vec<Plan> {
    let evidence = now.evidence;
    let is_due = |goal: &Goal| goal.is_open(&evidence.attempts, &(0..1)) && !evidence.scope.leaves_test(goal.id);
    let plans = |round: &Round| {
        let goals = Vec::from_iter(close_look::goals(evidence, *round).into_iter().filter(is_due));
        let are_apart = *round == Round::Fresh || evidence.settings.isolated;
        dealt(goals, &Plan::new(Purpose::Patch, None), are_apart, evidence)
    };
    rounds.iter().map(plans).find(|plans| !plans.is_empty()).unwrap_or_default()
}

fn extra(goals: Vec<Goal>, purpose: Purpose, need_a_fresh_start: bool, now: Situation<'_>) -> Vec<Plan> {
    let are_apart = need_a_fresh_start || now.evidence.settings.isolated;
    // A tour that comes across an event that nobody has seen should try it there and then.
    let targets = RipTargets { share: (!now.is_ripping()).then_some(Share::WHOLE), ..RipTargets::all(None) };
    dealt(goals, &Plan { rip: (!are_apart).then_some(targets), ..Plan::new(purpose, None) }, are_apart, now.evidence)
}

/// Tours like `model`. Tests that begin alike stay together, since those chain best.
fn dealt(goals: Vec<Goal>, model: &Plan, are_apart: bool, evidence: &Evidence) -> Vec<Plan> {
    let slots = slots(&evidence.settings);
    if are_apart {
        return goals.into_iter().take(slots).map(|goal| Plan { opening: vec![goal], ..model.clone() }).collect();
    }
    let steps: usize =
        goals.iter().map(|goal| if goal.events.is_empty() { STEPS_IN_A_SHARE } else { goal.events.len() }).sum();
    let plan = |share: Share| {
        let own = goals.iter().filter(|goal| share.has(goal.events.first().map_or(goal.id.0, |event| event.0)));
        let own = Some(Vec::from_iter(own.cloned())).filter(|own| !own.is_empty())?;
        Some(Plan { goals: [own, model.goals.clone()].concat(), share, ..model.clone() })
    };
    Share::split((steps / STEPS_IN_A_SHARE).min(slots)).filter_map(plan).collect()
}

/// Keeps only the latest time that each event was performed on the way to an edge, which mostly leaves the same state.
fn abridge(events: &mut Vec<EventKey>) {
    let (edge, mut seen) = (events.split_off(events.len().saturating_sub(2)), BTreeSet::new());
    events.reverse();
    events.retain(|event| seen.insert(*event));
    events.reverse();
    events.extend(edge);
}
