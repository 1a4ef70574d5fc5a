//! The tour in which AFTER starts on the home that BEFORE left behind.

use super::{Goal, Link};
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::state::{EventKey, IncidentKind};
use crate::trace::{Purpose, RESTART, Step};

const MAX_STEPS_BEFORE: usize = 60;
const MAX_LOOKS_AFTER: usize = 25;

/// It is due once, if BEFORE has been seen to store anything.
pub fn goal(evidence: &Evidence) -> Option<Goal> {
    let traces = || evidence.tours.traces();
    let has_restarted = |steps: &[Step]| steps.iter().any(|step| step.aim == Some(RESTART));
    let tries = Vec::from_iter(traces().filter(|trace| trace.request.purpose == Purpose::OldSettings));
    if tries.iter().any(|trace| has_restarted(&trace.steps) && !trace.result.interrupted) || tries.len() > 2 {
        return None;
    }
    let stores = |step: &&Step| step.states.before.incidents.iter().any(|one| one.kind == IncidentKind::Settings);
    let shared = traces().filter(|trace| trace.request.alone.is_none() && trace.steps.iter().any(|step| stores(&step)));
    let richest = shared.max_by_key(|trace| trace.steps.iter().filter(stores).count())?;
    let graph = &evidence.graphs.before;
    let is_harmless = |event: &&Event| event.can_be_chained() && !event.history.ends_tour && !event.is_menu();

    // Many applications store their settings only as they quit, so all steps may count. If the sides part on the way,
    // each further try takes fewer.
    let script = richest.script(richest.steps.len() - 1);
    let script = script.iter().filter_map(|key| graph.event(*key)).filter(is_harmless).map(|event| event.key);
    let mut events: Vec<EventKey> = script.take(MAX_STEPS_BEFORE >> (3 * tries.len())).collect();
    // What only another tour has stored is worth a step too.
    let storers = evidence.tours.steps().filter(stores).filter_map(|step| graph.event(step.aim?));
    for event in storers.filter(is_harmless).filter(|_| tries.is_empty()) {
        if !events.contains(&event.key) && events.len() < 2 * MAX_STEPS_BEFORE {
            events.push(event.key);
        }
    }
    events.push(RESTART);
    let mut looks: Vec<_> = graph.events().filter(is_harmless).collect();
    looks.sort_by_key(|event| (!event.reach.is_there_at_start, !event.opens_a_window()));
    events.extend(looks.iter().take(MAX_LOOKS_AFTER).map(|event| event.key));
    Some(Goal::new(events, Link::Free))
}
