//! What an event did, in a form that is the same in any version and from any place.

use std::collections::BTreeSet;

use super::learn::extra_windows;
use crate::state::words::{has_digit, plain, skeleton};
use crate::state::{Action, Incident, IncidentKind, Key, Prop, Role, Snapshot, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It made a request, or launched a program.
    Sent(Key),
    Opened(Key),
    /// It brought up texts or controls.
    Showed(Key),
}

impl Outcome {
    /// The most telling thing that a step did, if anything.
    pub(super) fn of(earlier: &View, now: &View, state: &Snapshot) -> Option<Self> {
        let all = |parts: BTreeSet<String>| {
            (!parts.is_empty()).then(|| parts.iter().fold(Key::default(), |key, part| key.with(part)))
        };
        let titles =
            || extra_windows(now, earlier).map(|window| plain(&skeleton(window.root().node.caption()))).collect();
        let news = || &shown(now) - &shown(earlier);
        all(state.incidents.iter().filter_map(destination).collect())
            .map(Self::Sent)
            .or_else(|| all(titles()).map(Self::Opened))
            .or_else(|| all(news()).map(Self::Showed))
    }
}

/// Without the parts of an address that come from what was typed.
fn destination(incident: &Incident) -> Option<String> {
    let is_typed = |part: &str| has_digit(part) || part.contains('%') || part == Action::TypeText.text();
    let route = incident.name.split('/').map(|part| if is_typed(part) { "#" } else { part });
    match incident.kind {
        IncidentKind::Exception | IncidentKind::Probed | IncidentKind::Settings | IncidentKind::Unread => None,
        IncidentKind::Logged | IncidentKind::Stored => None,
        IncidentKind::Launch => Some(incident.message.clone()),
        _ => Some(route.collect::<Vec<_>>().join("/")),
    }
}

fn shown(view: &View) -> BTreeSet<String> {
    let widgets =
        view.visible().flat_map(|(_, window)| &window.widgets).filter(|widget| widget.showing && !widget.in_menu);
    let words = widgets.map(|widget| match widget.node.role {
        Role::TextField | Role::TextArea => widget.node.get(Prop::Text),
        _ => widget.node.caption(),
    });
    words.filter(|words| !words.is_empty()).map(skeleton).collect()
}
