//! Names for events that a labeller can read, and that do not depend on how they are matched.

use std::collections::BTreeMap;

use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::words::brief;
use patchwalk_core::state::{EventKey, Offer, Prop, Side, View, Views};

/// All the events that a side ever offered, in the order in which they were first seen.
pub fn events(evidence: &Evidence, side: Side) -> Vec<(EventKey, String)> {
    let (mut views, mut names) = (Views::default(), BTreeMap::new());
    for step in evidence.tours.steps() {
        let view = views.of(&step.states[side]);
        for offer in view.offers() {
            let rank = names.len();
            names.entry(offer.event).or_insert_with(|| (rank, name(&view, offer)));
        }
    }
    let mut events: Vec<_> = names.into_iter().collect();
    events.sort_by_key(|(_, (rank, _))| *rank);
    events.into_iter().map(|(event, (_, name))| (event, name)).collect()
}

/// Such as `File > Save [click]`. The window is left out, because titles change as an application runs.
fn name(view: &View, offer: &Offer) -> String {
    let window = &view.windows[offer.place.window];
    let part = |index: usize| {
        let widget = &window.widgets[index];
        let is_own = index == offer.place.widget;
        match (widget.node.first_caption(), widget.node.get(Prop::Heading)) {
            _ if index == 0 && !is_own && offer.place.window == 0 => None,
            ("", "") if is_own => Some(format!("{} {}", widget.node.role.code(), widget.ordinal + 1)),
            ("", "") => None,
            ("", heading) => Some(brief(heading)),
            (caption, _) => Some(brief(caption)),
        }
    };
    let mut parts: Vec<_> = window.lineage(offer.place.widget).filter_map(part).collect();
    parts.reverse();
    parts.dedup();
    format!("{} [{}]", parts.join(" > "), offer.action.code())
}
