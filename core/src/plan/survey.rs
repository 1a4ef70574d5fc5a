//! Before an event is called infeasible, a tour looks at it again after doing whatever might enable it.
//!
//! A rip sees each dialog and menu once or twice, perhaps before the event that enables something in it.

use super::{Goal, Link};
use crate::evidence::Evidence;
use crate::graph::{Event, EventClass};
use crate::state::Key;
use crate::trace::Purpose;

/// A survey that finds a new event is followed by another, up to this many in all.
const SURVEYS: usize = 4;
const MOST_STIRS: usize = 80;
const MOST_LOOKS: usize = 80;

/// The survey that is due, if any.
pub fn goal(evidence: &Evidence) -> Option<Goal> {
    let graph = &evidence.graphs.before;
    let id = Key::of("survey").nth(graph.events().filter(|event| event.is_feasible).count());
    let made = evidence.tours.iter().filter(|tour| tour.trace.errand.purpose == Purpose::Survey).count();
    if made >= SURVEYS || evidence.reached.contains(&id) || evidence.misses(id) > 0 {
        return None;
    }
    let mut looks = Vec::new();
    for event in graph.events().filter(|event| event.witness.is_none()) {
        // What shows from the start is looked at in every step.
        let look = event.opener.or(event.revealers.first().copied().filter(|_| !event.is_there_at_start));
        looks
            .extend(look.filter(|look| !looks.contains(look) && graph.event(*look).is_some_and(Event::can_be_chained)));
    }
    let may_enable =
        |event: &&Event| event.can_be_chained() && !event.ends_tour && event.class != Some(EventClass::MenuOpen);
    let mut stirs: Vec<_> = graph.events().filter(may_enable).filter(|event| !looks.contains(&event.key)).collect();
    stirs.sort_by_key(|event| (event.class != Some(EventClass::SystemInteraction), !event.is_there_at_start));
    stirs.truncate(MOST_STIRS);
    if looks.is_empty() || stirs.is_empty() {
        return None;
    }
    // One event may undo another, so look as often as the allowance lets.
    let between_looks = (stirs.len() * looks.len()).div_ceil(MOST_LOOKS);
    let events =
        stirs.chunks(between_looks).flat_map(|stirs| stirs.iter().map(|event| event.key).chain(looks.iter().copied()));
    Some(Goal { id, events: events.collect(), link: Link::Free })
}
