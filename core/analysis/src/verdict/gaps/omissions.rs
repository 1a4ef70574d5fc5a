//! What Patchwalk itself kept from happening, or failed to see.

use rustc_hash::FxHashSet;

use super::Gap;
use crate::evidence::Evidence;
use crate::state::{IncidentKind, Key, Node, Prop, Role};

/// `has_avoided` if the user has named controls to leave alone.
pub(super) fn gaps(evidence: &Evidence, has_avoided: bool) -> Vec<Gap<'_>> {
    let windows = || evidence.tours.steps().flat_map(|step| &step.states.before.windows);
    let named = |kind| Some(evidence.tours.incident_names(|own| own == kind)).filter(|names| !names.is_empty());
    let mut gaps = Vec::from_iter(named(IncidentKind::Awaited).map(Gap::Awaited));
    gaps.extend(named(IncidentKind::Unread).map(Gap::OwnScriptFailed));
    gaps.extend(windows().find(|window| window.is(Prop::ScreenOnly)).map(|window| Gap::ScreenOnly { window }));
    let skipped = evidence.graphs.before.skipped();
    if !skipped.is_empty() && (!has_avoided || windows().any(|window| window.is(Prop::Foreign))) {
        gaps.push(Gap::Skipped(skipped));
    }
    if evidence.settings.no_sampling {
        let mut seen = FxHashSet::default();
        let cut = windows().find_map(|window| cut_collection(window, &mut seen));
        gaps.extend(cut.map(|(list, read)| Gap::UnreadItems { list, read }));
    }
    gaps
}

/// A collection with items to try that has more than were read, and how many those are.
fn cut_collection<'a>(node: &'a Node, seen: &mut FxHashSet<Key>) -> Option<(&'a Node, usize)> {
    if !seen.insert(node.hash) {
        return None;
    }
    let read = node.children.iter().filter(|child| child.role.is_member() || child.role == Role::ColumnHeader).count();
    let is_cut = read > 0 && node.get(Prop::Count).parse().is_ok_and(|items: usize| items > read);
    match is_cut && node.offers_an_action() {
        true => Some((node, read)),
        false => node.children.iter().find_map(|child| cut_collection(child, seen)),
    }
}
