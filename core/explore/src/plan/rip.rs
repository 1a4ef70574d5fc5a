//! Tours that perform each event once.

use super::{Plan, slots};
use crate::evidence::{Evidence, Tours};
use crate::graph::Event;
use crate::remaining::{Goal, Link, RipTargets, Share, Suite};
use crate::settings::Tier;
use crate::state::Side;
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
    let is_of_the_tier = |event: &Event| tier.is_none_or(|tier| evidence.graphs[all.side()].tier(event) == tier);
    let sought =
        Vec::from_iter(all.wanted(evidence).filter(|event| is_of_the_tier(event) && all.seeks(event, evidence)));
    // Each share costs a launch, and a verdict is waiting.
    let most = if tier.is_some_and(|tier| tier <= evidence.settings.require && evidence.settings.require < Tier::Events)
    {
        evidence.settings.jobs
    } else {
        slots(&evidence.settings)
    };
    let shares = Share::split((sought.len() / EVENTS_IN_A_SHARE).min(most));
    let busy = shares.filter(|share| sought.iter().any(|event| share.has(event.key)));
    busy.map(|share| plan(evidence, RipTargets { share: Some(share), ..all })).collect()
}

/// Tours for the events that routing cannot find, each by the very steps that once led to it.
pub(super) fn retraced(evidence: &Evidence, alone: Option<Side>, tier: Option<Tier>) -> Vec<Plan> {
    let targets = RipTargets { tier, ..RipTargets::all(alone) };
    let is_lost =
        |event: &&Event| targets.has_tries_left(event, evidence) && !(tier.is_some() && targets.seeks(event, evidence));
    let mut lost: Vec<_> = targets.wanted(evidence).filter(is_lost).collect();
    lost.sort_by_key(|event| (targets.misses(event, evidence), event.reach.witness.map(|at| at.step)));
    let retrace = |event: &Event| {
        let goal = after_the_steps_to(event.reach.witness?, targets.goal(event.key), alone, &evidence.tours);
        Some(Plan { opening: vec![goal], ..plan(evidence, targets) })
    };
    lost.into_iter().filter_map(retrace).take(slots(&evidence.settings)).collect()
}

/// The goal of performing the last event of `goal` right after the steps that led to `witness`.
pub(super) fn after_the_steps_to(witness: At, goal: Goal, alone: Option<Side>, tours: &Tours) -> Goal {
    let mut events = tours.trace(witness.tour).retrace(alone, witness.step);
    events.extend(goal.events.last());
    Goal { events, link: Link::Free, ..goal }
}
