//! Second looks. A rip sees each dialog, menu and control once or twice, perhaps before the event that enables it or
//! gives it something to do. So before an event is called infeasible, or a doubtful match unproven, other events go first.

use std::collections::BTreeSet;

use super::{Goal, Link, ok_of, put_in_force, remainders};
use crate::evidence::{Attempts, Evidence};
use crate::graph::{Doubt, Event, Graph};
use crate::state::{Action, EventClass, EventKey, GoalKey, Key, Role};
use crate::trace::Purpose;

/// New events may give a survey a new course, up to this many in all.
const SURVEYS: usize = 4;
const MAX_STIRS: usize = 80;
const MAX_LOOKS: usize = 80;
/// A course gets one of so many ids, so that those which were tried can be counted.
const COURSE_IDS: usize = 4096;
const RETRIALS: usize = 3;
const STIRS_BEFORE_A_RETRIAL: usize = 8;

/// The survey that is due, if any.
pub fn goal(evidence: &Evidence) -> Option<Goal> {
    if evidence.settings.is_surveyed {
        return None;
    }
    let events = course(&evidence.graphs.before)?;
    // What was found since the last one may have left the course as it was, and then it would find the same.
    let id = |number: usize| GoalKey(Key::of("survey").nth(number % COURSE_IDS));
    let earlier = (0..COURSE_IDS).filter(|number| was_tried(id(*number), &evidence.attempts)).count();
    let goal = Goal { id: id(Key::of_all(events.iter().copied()).0 as usize), events, link: Link::Free };
    (earlier < SURVEYS && !was_tried(goal.id, &evidence.attempts)).then_some(goal)
}

/// Events that may enable others, with looks at the disabled ones between.
fn course(graph: &Graph) -> Option<Vec<EventKey>> {
    let mut looks = Vec::new();
    for event in graph.events().filter(|event| event.reach.witness.is_none()) {
        // What shows from the start is looked at in every step.
        let look =
            event.reach.opener.or(event.reach.revealers.first().copied().filter(|_| !event.reach.is_there_at_start));
        looks
            .extend(look.filter(|look| !looks.contains(look) && graph.event(*look).is_some_and(Event::can_be_chained)));
    }
    let mut stirs: Vec<_> = graph.events().filter(stirs_things).filter(|event| !looks.contains(&event.key)).collect();
    // Odd texts enable nothing, and the other choices of a list have their turns in the variants.
    let mut lists = BTreeSet::new();
    stirs.retain(|event| match event.action {
        Action::Clear | Action::TypeUnfit | Action::TypeLong | Action::TypeForeign => false,
        _ => event.role != Role::Choice || lists.insert(event.setting()),
    });
    stirs.sort_by_key(|event| (event.class != Some(EventClass::SystemInteraction), !event.reach.is_there_at_start));
    stirs.truncate(MAX_STIRS);
    if looks.is_empty() || stirs.is_empty() {
        return None;
    }
    // A look elsewhere closes a dialog, and what was set in it would be thrown away.
    let is_of_a_form =
        |event: &Event| event.class == Some(EventClass::SystemInteraction) && ok_of(event.window, graph).is_some();
    let groups = stirs.chunk_by(|one, next| one.window == next.window && is_of_a_form(one) && is_of_a_form(next));
    let groups = Vec::from_iter(
        groups.map(|group| if is_of_a_form(group[0]) { put_in_force(group, graph) } else { vec![group[0].key] }),
    );
    // One event may undo another, so look as often as the allowance lets.
    let between_looks = (groups.len() * looks.len()).div_ceil(MAX_LOOKS);
    let events = groups.chunks(between_looks).flat_map(|groups| groups.iter().flatten().chain(&looks).copied());
    Some(events.collect())
}

/// Whether a rip has got as far as its second looks, and has had them.
pub fn is_surveyed(rip: &Evidence) -> bool {
    let has_had_one = rip.tours.iter().any(|tour| tour.trace.request.purpose == Purpose::Survey);
    goal(rip).is_none() && (has_had_one || remainders(rip).is_empty())
}

/// Another trial of a doubtful match that has shown no effect, after some other events of its window.
pub fn retrial(evidence: &Evidence) -> Option<Goal> {
    let graph = &evidence.graphs.before;
    graph.events().filter(|event| event.matching.doubt == Doubt::Open && event.history.was_compared).find_map(|event| {
        let id = (0..RETRIALS)
            .map(|turn| GoalKey(event.key.with("retrial").nth(turn)))
            .find(|id| !was_tried(*id, &evidence.attempts))?;
        let neighbours = graph.events().filter(stirs_things).filter(|other| other.window == event.window);
        let mut events: Vec<_> = neighbours
            .filter(|other| other.class == Some(EventClass::SystemInteraction))
            .map(|other| other.key)
            .collect();
        events.sort_by_key(|other| id.and(*other));
        events.truncate(STIRS_BEFORE_A_RETRIAL);
        events.push(event.key);
        Some(Goal { id, events, link: Link::Free })
    })
}

fn stirs_things(event: &&Event) -> bool {
    event.can_be_chained() && !event.history.ends_tour && event.class != Some(EventClass::MenuOpen)
}

fn was_tried(goal: GoalKey, attempts: &Attempts) -> bool {
    attempts.reached.contains(&goal) || attempts.misses(goal) > 0
}
