//! What Patchwalk itself kept from happening, or failed to see.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Evidence;
use crate::state::words::{count, list, quote};
use crate::state::{IncidentKind, Key, Node, Prop, Role, Side};
use crate::trace::At;

impl Evidence {
    /// Each is a reason why the run cannot be clean. `has_avoided` if the user named controls to leave alone.
    pub fn omissions(&self, has_avoided: bool) -> impl Iterator<Item = String> {
        [self.awaited_answers(), self.unread_pages(), self.skipped_controls(has_avoided), self.unread_items()]
            .into_iter()
            .flatten()
    }

    /// The requests that were kept from real hosts.
    pub fn withheld(&self) -> BTreeSet<&str> {
        self.incidents_named(IncidentKind::is_withheld)
    }

    /// Whether Patchwalk hindered one side alone in a step, so that what came to differ there is its own doing.
    pub fn is_uneven(&self, at: At) -> bool {
        let has = |side: Side, kind: IncidentKind| self.state(at, side).incidents.iter().any(|one| one.kind == kind);
        let is_hindered = Side::BOTH.map(|side| has(side, IncidentKind::Unread));
        is_hindered[0] != is_hindered[1]
            || (has(Side::After, IncidentKind::Awaited) && !has(Side::Before, IncidentKind::Awaited))
    }

    fn incidents_named(&self, takes: impl Fn(IncidentKind) -> bool) -> BTreeSet<&str> {
        let incidents = self.steps().flat_map(|step| Side::BOTH.map(|side| &step.states[side].incidents)).flatten();
        incidents.filter(|incident| takes(incident.kind)).map(|incident| incident.name.as_str()).collect()
    }

    fn awaited_answers(&self) -> Option<String> {
        let names = self.incidents_named(|kind| kind == IncidentKind::Awaited);
        (!names.is_empty()).then(|| {
            format!(
                "the application may need the answer to {} that a real host was spared ({}); give a back end with \
                 --api or --har, or see --ignore-request and --allow-destructive",
                count(names.len(), "request"),
                list(names)
            )
        })
    }

    fn unread_pages(&self) -> Option<String> {
        let failures = self.incidents_named(|kind| kind == IncidentKind::Unread);
        (!failures.is_empty()).then(|| format!("Patchwalk's own script failed in a page ({})", list(failures)))
    }

    fn skipped_controls(&self, has_avoided: bool) -> Option<String> {
        let skipped = self.graphs.before.skipped();
        let mut windows = self.steps().flat_map(|step| &step.states.before.windows);
        (!skipped.is_empty() && (!has_avoided || windows.any(|window| window.is(Prop::Foreign)))).then(|| {
            format!(
                "{} had to be skipped ({}); name the way there with --avoid if that is as it should be",
                count(skipped.len(), "event"),
                list(skipped)
            )
        })
    }

    /// Every item was asked for, but a driver reads only the first of a very long list.
    fn unread_items(&self) -> Option<String> {
        let mut windows =
            self.steps().filter(|_| self.settings.no_sampling).flat_map(|step| &step.states.before.windows);
        let mut seen = FxHashSet::default();
        let (list, read) = windows.find_map(|window| cut_collection(window, &mut seen))?;
        let (noun, name, items) = (list.role.words(), quote(list.caption()), list.get(Prop::Count));
        Some(format!("only {read} of the {items} items of {noun} {name} could be read, and so tried"))
    }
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
