//! The tests that cannot run on AFTER, under the cause that made them so.

use rustc_hash::FxHashSet;

use super::{Cause, Probe};
use crate::compare::Kind;
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::state::{Prop, Side};

/// For each cause: the events that it removed or disabled, and those that only they lead to.
pub fn obsolete_events<'e>(causes: &[Cause<'_>], evidence: &'e Evidence) -> Vec<Vec<&'e Event>> {
    let (graph, mut probe) = (&evidence.graphs.before, Probe::new(evidence));
    let stranded = graph.events().filter(|event| !event.is_menu() && (event.is_in_doubt() || !event.can_be_compared()));
    let mut stranded: Vec<_> = stranded.map(|event| (event, graph.reaching_path(event.key))).collect();
    let of_cause = |cause: &Cause<'_>| {
        let is_loss = |kind: Kind| matches!(kind, Kind::Missing | Kind::Differs(Prop::Enabled | Prop::Editable));
        let losses = cause.members.iter().filter(|member| is_loss(member.mismatch().kind));
        let lost: FxHashSet<_> =
            losses.flat_map(|member| probe.events_of(member, Side::Before)).map(|event| event.key).collect();
        let own = stranded
            .extract_if(.., |(event, way)| lost.contains(&event.key) || way.iter().any(|step| lost.contains(step)));
        own.map(|(event, _)| event).collect()
    };
    causes.iter().map(of_cause).collect()
}
