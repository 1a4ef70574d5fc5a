//! Tours that perform each event once.

use super::{Plan, slots};
use crate::evidence::{Evidence, Tours};
use crate::graph::Event;
use crate::remaining::{Goal, Link, RipTargets, Share, Suite};
use crate::settings::Tier;
use crate::state::{EventKey, Side};
use crate::trace::{At, Purpose};

/// Fewer events are not worth a launch of their own, even though each may reveal others.
const EVENTS_IN_A_SHARE: usize = 8;

pub(super) fn plan(evidence: &Evidence, targets: RipTargets) -> Plan {
    // Where other tests were asked for, the last-step oracles must not get a look after every event of the rip.
    Plan {
        rip: Some(targets),
        share: targets.share.unwrap_or(Share::WHOLE),
        marks_tests: Suite::required(&evidence.settings).is_none(),
        ..Plan::new(Purpose::Rip, targets.alone)
    }
}

/// For the events of one tier, or of all.
pub(super) fn routed(evidence: &Evidence, alone: Option<Side>, tier: Option<Tier>) -> Vec<Plan> {
    let all = RipTargets { tier, ..RipTargets::all(alone) };
    let graph = &evidence.graphs[all.side()];
    let is_of_the_tier = |event: &Event| tier.is_none_or(|tier| graph.tier(event) == tier);
    let sought =
        Vec::from_iter(all.wanted(evidence).filter(|event| is_of_the_tier(event) && !all.is_lost(event, evidence)));
    // Each share costs a launch, and a verdict is waiting.
    let most = if tier.is_some_and(|tier| tier <= evidence.settings.require && evidence.settings.require < Tier::Events)
    {
        evidence.settings.jobs
    } else {
        slots(&evidence.settings)
    };
    let shares = Share::split((sought.len() / EVENTS_IN_A_SHARE).min(most));
    let is_busy = |part: &RipTargets| sought.iter().any(|event| part.seeks(event, graph, evidence));
    let parts = shares.map(|share| RipTargets { share: Some(share), ..all });
    parts.filter(is_busy).map(|part| plan(evidence, part)).collect()
}

/// Tours for the events that routing cannot find, each by the very steps that once led to it.
pub(super) fn retraced(evidence: &Evidence, alone: Option<Side>, tier: Option<Tier>) -> Vec<Plan> {
    let targets = RipTargets { tier, ..RipTargets::all(alone) };
    let is_lost = |event: &&Event| {
        targets.has_tries_left(event, evidence) && (tier.is_none() || targets.is_lost(event, evidence))
    };
    let mut lost: Vec<_> = targets.wanted(evidence).filter(is_lost).collect();
    lost.sort_by_key(|event| (targets.misses(event, evidence), event.reach.witness.map(|at| at.step)));
    if tier.is_some_and(|tier| tier < Tier::Events) {
        return retraced_together(&lost, targets, evidence);
    }
    let retrace = |event: &Event| {
        let goal = after_the_steps_to(event.reach.witness?, targets.goal(event.key), alone, &evidence.tours);
        Some(Plan { opening: vec![goal], ..plan(evidence, targets) })
    };
    lost.into_iter().filter_map(retrace).take(slots(&evidence.settings)).collect()
}

/// One tour for all the events that an earlier one has shown. Each is performed on the way, where it showed.
fn retraced_together(lost: &[&Event], targets: RipTargets, evidence: &Evidence) -> Vec<Plan> {
    let mut sightings = Vec::from_iter(lost.iter().filter_map(|event| Some((event.reach.witness?, event.key))));
    sightings.sort();
    let retrace = |sightings: &[(At, EventKey)]| {
        let mut done = 0;
        let opening = sightings.iter().map(|(witness, event)| {
            let mut goal = after_the_steps_to(*witness, targets.goal(*event), targets.alone, &evidence.tours);
            let earlier = std::mem::replace(&mut done, goal.events.len() - 1);
            goal.events.drain(..earlier);
            goal
        });
        let opening = Vec::from_iter(opening);
        let script: usize = opening.iter().map(|goal| goal.events.len()).sum();
        let model = plan(evidence, targets);
        Plan { opening, length: model.length.max(2 * script), ..model }
    };
    sightings
        .chunk_by(|(one, _), (next, _)| one.tour == next.tour)
        .map(retrace)
        .take(slots(&evidence.settings))
        .collect()
}

/// The goal of performing the last event of `goal` right after the steps that led to `witness`.
pub(super) fn after_the_steps_to(witness: At, goal: Goal, alone: Option<Side>, tours: &Tours) -> Goal {
    let mut events = tours.trace(witness.tour).retrace(alone, witness.step);
    events.extend(goal.events.last());
    Goal { events, link: Link::Free, ..goal }
}
