//! The main tasks that a run has found, done or not.

use rustc_hash::FxHashSet;

use super::{RipTargets, tries_at_a_user_test};
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::settings::Tier;
use crate::state::Key;

pub enum Task<'a> {
    UserTest(&'a str),
    /// To start, and get past whatever comes first.
    Start,
    Event(&'a Event),
}

/// Each with whether it was done on both sides.
pub fn tasks(evidence: &Evidence) -> Vec<(Task<'_>, bool)> {
    let graph = &evidence.graphs.before;
    let has_run =
        |number| tries_at_a_user_test(number, &evidence.tours).last().is_some_and(|it| it.complaint.is_none());
    let tests =
        evidence.settings.written.iter().enumerate().map(|(number, name)| (Task::UserTest(name), has_run(number)));
    let has_started = graph.events().any(|event| event.history.was_compared) && super::shut_out(evidence).is_none();

    let owed =
        RipTargets::all(None).up_to(Tier::Tasks).wanted(evidence).filter(|event| super::is_owed(event, None, evidence));
    let done = graph.events().filter(|event| event.history.was_compared && graph.tier(event) == Tier::Tasks);
    let (mut events, mut seen) = (Vec::from_iter(done.chain(owed)), FxHashSet::default());
    // An opened menu is only the way to its tasks, but one that is still closed hides them.
    events.retain(|event| seen.insert(identity(event)) && !(event.is_menu() && event.history.was_compared));
    events.sort_by_key(|event| event.usage);
    let events = events.into_iter().map(|event| (Task::Event(event), event.history.was_compared));
    tests.chain([(Task::Start, has_started)]).chain(events).collect()
}

/// Several links to one page are one task.
pub(super) fn identity(event: &Event) -> Key {
    event.page().map_or(event.command(), Key::from)
}
