//! Tours that rip the application and cover its graph.

use std::collections::BTreeSet;

use super::suite::{Suite, WALK_LENGTH};
use super::{
    Baseline, Goal, Guide, Link, Phase, Plan, RipTargets, TOUR_LENGTH, baseline, effort, old_settings, survey, written,
};
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::settings::{Criterion, Settings};
use crate::state::{Key, Side};
use crate::trace::{At, Purpose};

/// The first tour is short, because the weights and the first masks come from it.
const FIRST_TOUR_LENGTH: usize = 60;
/// The rip spends this many times as much on what both sides have as on what one has alone.
const SHARED_EFFORT: usize = 4;
/// The old settings are tried after this much effort on the rip, even if that is far from finished.
const EFFORT_BEFORE_OLD_SETTINGS: usize = 500;
/// While the rip goes on, dialogs are tried as they stand once there are this many to try.
const DEFAULTS_WORTH_A_TOUR: usize = 4;
/// A test that routing has missed is retraced: once by fewer steps, and then by the very same.
const TRIES_AT_A_TEST: usize = RipTargets::ALL_TRIES + 1;

pub fn plans(evidence: &Evidence, phase: Phase) -> Vec<Plan> {
    let repeats = if evidence.settings.records { baseline::repeats(evidence) } else { Vec::new() };
    let can_go_on = phase != Phase::Last && (evidence.settings.rip_only || evidence.ever_started(Side::After));
    if !repeats.is_empty() || !(can_go_on || evidence.tours.is_empty()) {
        return repeats;
    }
    let mut plans = match &evidence.guide {
        Guide::Baseline(baseline) => along_a_baseline(baseline, evidence, phase),
        Guide::Share(share) => {
            Some(share.plans(evidence)).filter(|plans| !plans.is_empty()).unwrap_or_else(|| unguided(evidence, phase))
        }
        Guide::Tests(_) => {
            required(&evidence.settings).map(|suite| suite_plans(suite, evidence, true)).unwrap_or_default()
        }
        Guide::Monkey => {
            let id = Key::of("monkey").nth(evidence.tours.len());
            let length = if evidence.settings.isolated { WALK_LENGTH } else { TOUR_LENGTH };
            let goal = Goal { id, events: Vec::new(), link: Link::Blind(length) };
            vec![Plan { opening: vec![goal], ..Plan::new(Purpose::Random, None) }]
        }
        Guide::None => unguided(evidence, phase),
    };
    // The first tour shows whether the applications start, and what they are built on.
    plans.truncate(if evidence.tours.is_empty() { 1 } else { usize::MAX });
    plans
}

fn along_a_baseline(baseline: &Baseline, evidence: &Evidence, phase: Phase) -> Vec<Plan> {
    let stages: [&dyn Fn() -> Vec<Plan>; 5] = [
        &|| baseline.first_passes(true, evidence),
        &|| routed_rip(evidence, Some(Side::After)),
        &|| retraced_rip(evidence, Some(Side::After)),
        &|| baseline.second_passes(evidence),
        &|| match evidence.settings.coverage {
            None if phase == Phase::Open => baseline.first_passes(false, evidence),
            _ => Vec::new(),
        },
    ];
    stages.iter().map(|stage| stage()).find(|plans| !plans.is_empty()).unwrap_or_default()
}

fn unguided(evidence: &Evidence, phase: Phase) -> Vec<Plan> {
    if evidence.tours.is_empty() {
        return vec![Plan { length: FIRST_TOUR_LENGTH, ..rip_plan(evidence, RipTargets::all(None)) }];
    }
    if let Some(plans) = Some(written::plans(evidence, 1)).filter(|plans| !plans.is_empty()) {
        return plans;
    }
    // What is new holds the partners of what has moved, so it gets its turn even if the rest is never finished.
    let spent =
        |alone: Option<Side>| effort(evidence, |errand| errand.purpose == Purpose::Rip && errand.alone == alone);
    if let Some(plan) = old_settings::plan(evidence).filter(|_| spent(None) >= EFFORT_BEFORE_OLD_SETTINGS) {
        return vec![plan];
    }
    if let Some(plan) = defaults(evidence, DEFAULTS_WORTH_A_TOUR) {
        return vec![plan];
    }
    let is_due = |side: &Side| SHARED_EFFORT * (spent(Some(*side)) + FIRST_TOUR_LENGTH) < spent(None);
    let stages = [Side::After, Side::Before]
        .into_iter()
        .filter(is_due)
        .map(Some)
        .chain([None, Some(Side::After), Some(Side::Before)])
        .map(|alone| routed_rip(evidence, alone))
        .chain([None, Some(Side::After), Some(Side::Before)].into_iter().map(|alone| retraced_rip(evidence, alone)));
    // Once the rip has shown where controls have moved, a test that AFTER could not follow may be repaired.
    if let Some(plans) = stages.chain([written::plans(evidence, 2)]).find(|plans| !plans.is_empty()) {
        return plans;
    }
    let answers = Suite::Answers.pending(evidence, 0..RipTargets::ROUTED_TRIES);
    if !answers.is_empty() {
        return vec![Plan { goals: answers, ..rip_plan(evidence, RipTargets::all(None)) }];
    }
    let Settings { coverage, rip_only, records, .. } = evidence.settings;
    let has_extras = phase == Phase::Open && coverage.is_none() && (records || !rip_only);
    let spent_on = |purpose: Purpose| effort(evidence, |errand| errand.purpose == purpose);
    if let Some(goal) = survey::retrial(evidence).or_else(|| survey::goal(evidence)) {
        let mut plan = Plan { opening: vec![goal], ..rip_plan(evidence, RipTargets::all(None)) };
        plan.errand.purpose = Purpose::Survey;
        // A survey is long, and each finds less than the one before, so they take turns with the variants.
        let variants = (has_extras && spent_on(Purpose::Variants) < spent_on(Purpose::Survey))
            .then(|| suite_plans(Suite::Variants, evidence, false));
        return variants.filter(|plans| !plans.is_empty()).unwrap_or_else(|| vec![plan]);
    }
    if let Some(plan) = defaults(evidence, 1).or_else(|| old_settings::plan(evidence)) {
        return vec![plan];
    }
    if let Some(plans) =
        required(&evidence.settings).map(|suite| suite_plans(suite, evidence, true)).filter(|plans| !plans.is_empty())
    {
        return plans;
    }
    if !has_extras {
        return Vec::new();
    }
    let mut extras = [(Suite::Variants, 1), (Suite::Sequences(2), 3), (Suite::Pairs, 6), (Suite::InitialEvents, 3)];
    extras.sort_by_key(|(suite, thrift)| thrift * spent_on(suite.purpose()));
    extras
        .into_iter()
        .map(|(suite, _)| suite_plans(suite, evidence, false))
        .find(|plans| !plans.is_empty())
        .unwrap_or_default()
}

pub(super) fn defaults(evidence: &Evidence, fewest: usize) -> Option<Plan> {
    let goals =
        evidence.settings.has_documents.then(|| Suite::Defaults.pending(evidence, 0..RipTargets::ROUTED_TRIES))?;
    (goals.len() >= fewest).then(|| Plan { goals, rip: None, ..rip_plan(evidence, RipTargets::all(None)) })
}

/// The tests that the verdict waits for, beyond the rip.
pub(super) fn required(settings: &Settings) -> Option<Suite> {
    match settings.coverage.unwrap_or(Criterion::Event) {
        Criterion::Event | Criterion::Length(1) => settings.isolated.then_some(Suite::Sequences(1)),
        Criterion::Edge => Some(Suite::Sequences(2)),
        Criterion::Length(length) => Some(Suite::Sequences(length)),
        Criterion::Pair => Some(Suite::Pairs),
        Criterion::Random => Some(Suite::Walks),
    }
}

pub(super) fn rip_plan(evidence: &Evidence, targets: RipTargets) -> Plan {
    // Where other tests were asked for, the last-step oracles must not get a look after every event of the rip.
    Plan {
        rip: Some(targets),
        marks_tests: required(&evidence.settings).is_none(),
        ..Plan::new(Purpose::Rip, targets.alone)
    }
}

pub(super) fn wanted(evidence: &Evidence, targets: RipTargets) -> impl Iterator<Item = &Event> {
    evidence.graphs[targets.side()].events().filter(move |event| targets.wants(event, evidence))
}

fn routed_rip(evidence: &Evidence, alone: Option<Side>) -> Vec<Plan> {
    let shares = evidence.settings.jobs as u64;
    let targets = (0..shares).map(|share| RipTargets { alone, share, shares });
    let busy = targets.filter(|targets| wanted(evidence, *targets).any(|event| targets.seeks(event, evidence)));
    busy.map(|targets| rip_plan(evidence, targets)).collect()
}

/// Tours for the events that routing cannot find, each by the very steps that once led to it.
fn retraced_rip(evidence: &Evidence, alone: Option<Side>) -> Vec<Plan> {
    let targets = RipTargets::all(alone);
    let mut lost: Vec<_> =
        wanted(evidence, targets).filter(|event| targets.misses(event, evidence) < tries(event)).collect();
    lost.sort_by_key(|event| (targets.misses(event, evidence), event.witness.map(|at| at.step)));
    let plan = |event: &Event| {
        let goal = retraced(targets.goal(event.key), event.witness?, alone, evidence);
        Some(Plan { opening: vec![goal], ..rip_plan(evidence, targets) })
    };
    lost.into_iter().filter_map(plan).take(evidence.settings.jobs).collect()
}

/// An event that was enabled only while its menu was closed is most likely disabled whenever that opens.
pub(super) fn tries(event: &Event) -> usize {
    if event.is_feasible { RipTargets::ALL_TRIES } else { RipTargets::ROUTED_TRIES + 1 }
}

/// The goal of performing the last event of `goal` right after the steps that led to `witness`.
fn retraced(goal: Goal, witness: At, alone: Option<Side>, evidence: &Evidence) -> Goal {
    let mut events = evidence.trace(witness.tour).retrace(alone, witness.step);
    events.extend(goal.events.last());
    Goal { events, link: Link::Free, ..goal }
}

fn suite_plans(suite: Suite, evidence: &Evidence, is_required: bool) -> Vec<Plan> {
    let jobs = evidence.settings.jobs;
    let plan = || Plan::new(suite.purpose(), None);
    let mut goals = suite.pending(evidence, 0..RipTargets::ROUTED_TRIES);
    let mut lost =
        if is_required { suite.owed(evidence, RipTargets::ROUTED_TRIES..TRIES_AT_A_TEST) } else { Vec::new() };
    // Whoever happens to pass by them may take them along.
    let in_passing = Vec::from_iter(lost.iter().filter(|_| !evidence.settings.isolated).map(|(_, goal)| goal.clone()));
    if goals.is_empty() {
        lost.sort_by_key(|(at, goal)| (evidence.misses(goal.id), at.step));
        let retrace = |(at, goal): (At, Goal)| {
            let mut goal = retraced(goal, at, None, evidence);
            if evidence.misses(goal.id) == RipTargets::ROUTED_TRIES {
                abridge(&mut goal.events);
            }
            Plan { opening: vec![goal], goals: in_passing.clone(), ..plan() }
        };
        return lost.into_iter().take(jobs).map(retrace).collect();
    }
    if evidence.settings.isolated || suite == Suite::InitialEvents {
        return goals.into_iter().take(jobs).map(|goal| Plan { opening: vec![goal], ..plan() }).collect();
    }
    let shares = (0..jobs).rev().map(|others| goals.split_off(goals.len() * others / (others + 1)));
    // A tour that comes across an event that nobody has seen should try it there and then.
    let rip = Some(RipTargets::all(None)).filter(|_| !is_required);
    shares
        .filter(|goals| !goals.is_empty())
        .map(|goals| Plan { goals: [goals, in_passing.clone()].concat(), rip, ..plan() })
        .collect()
}

/// Keeps only the latest time that each event was performed on the way to an edge, which mostly leaves the same state.
fn abridge(events: &mut Vec<Key>) {
    let (edge, mut seen) = (events.split_off(events.len().saturating_sub(2)), BTreeSet::new());
    events.reverse();
    events.retain(|event| seen.insert(*event));
    events.reverse();
    events.extend(edge);
}
