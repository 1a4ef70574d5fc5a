//! Controls that seem lost or new, but are only in another window or page.

use rustc_hash::FxHashSet;

use super::Probe;
use crate::compare::Kind;
use crate::graph::Event;
use crate::state::words::{plain, sounds_like_closing};
use crate::state::{Action, Side, WidgetKey};
use crate::verdict::Suspect;

impl<'e> Probe<'e> {
    /// If all that a missing widget offered lives on elsewhere: one of AFTER's events there.
    pub(super) fn destination(&mut self, suspect: &Suspect<'_>) -> Option<&'e Event> {
        let (graphs, mismatch) = (&self.evidence.graphs, suspect.mismatch());
        if mismatch.kind != Kind::Missing || mismatch.is_of_window() || self.relocated.is_empty() {
            return None;
        }
        let events = self.events_of(suspect, Side::Before);
        if events.is_empty() {
            return self.destination_of_a_label(suspect);
        }
        // A shortcut, or a way of typing, may be lost where the control is not.
        let moved: Vec<_> = events.iter().filter(|event| event.matching.relocated.is_some()).collect();
        let lives_on = |event: &&Event| {
            moved.iter().any(|moved| moved.widget == event.widget) || event.is_menu() || self.is_spent(event)
        };
        let behind = || self.relocated.iter().find(|moved| moved.reach.revealers.contains(&events[0].key));
        graphs
            .after
            .event(moved.first().copied().or_else(behind)?.matching.relocated?)
            .filter(|_| events.iter().all(lives_on))
    }

    /// No step shows the two as they begin, since they are never in view together until they are used.
    pub(super) fn altered_start(&mut self, suspect: &Suspect<'_>) -> Option<(&'e Event, &'e Event)> {
        let events = self.events_of(suspect, Side::Before).into_iter();
        let mut pairs =
            events.filter_map(|old| Some((old, self.evidence.graphs.after.event(old.matching.relocated?)?)));
        pairs.find(|(old, new)| {
            old.wording.first_value != new.wording.first_value
                && !old.wording.first_value.is_empty()
                && !new.wording.first_value.is_empty()
        })
    }

    /// Whether an event only led to controls that have all moved.
    fn is_spent(&self, opener: &Event) -> bool {
        let mut revealed =
            self.evidence.graphs.before.events().filter(|event| event.reach.revealers.first() == Some(&opener.key));
        let is_furniture = |event: &Event| event.action.puts_away() || sounds_like_closing(&event.wording.caption);
        opener.matching.leads_to_relocated
            && revealed.all(|event| {
                event.matching.relocated.is_some() || is_furniture(event) || event.action == Action::PressEnter
            })
    }

    /// A text goes with the controls beside it.
    fn destination_of_a_label(&mut self, suspect: &Suspect<'_>) -> Option<&'e Event> {
        let (evidence, mismatch) = (self.evidence, suspect.mismatch());
        let home = self.comparer.compare_step(&evidence.tours.step(suspect.best().at).states, Some(Side::Before));
        let caption = plain(home.views.before.widget(mismatch.places.before?).node.caption());
        let neighbours = self.relocated.iter().filter(|event| event.window == mismatch.window && !caption.is_empty());
        neighbours.filter_map(|event| evidence.graphs.after.event(event.matching.relocated?)).find(|event| {
            event.reach.witness.is_some_and(|at| {
                let view = self.comparer.compare_step(&evidence.tours.step(at).states, Some(Side::After)).views.after;
                let windows = view.windows.iter().filter(|window| window.root().key == event.window);
                windows.flat_map(|window| &window.widgets).any(|widget| plain(widget.node.caption()) == caption)
            })
        })
    }

    /// Whether an added widget offers nothing but what BEFORE had elsewhere.
    pub(super) fn is_destination(&mut self, suspect: &Suspect<'_>) -> bool {
        let mismatch = suspect.mismatch();
        if mismatch.kind != Kind::Added || mismatch.is_of_window() || self.relocated.is_empty() {
            return false;
        }
        let events = self.events_of(suspect, Side::After);
        let has_come = |widget: WidgetKey| {
            events.iter().any(|event| {
                event.widget == widget && self.relocated.iter().any(|old| old.matching.relocated == Some(event.key))
            })
        };
        !events.is_empty() && events.iter().all(|event| has_come(event.widget))
    }

    /// One side's events on the widgets of a mismatch, and inside them.
    pub(super) fn events_of(&mut self, suspect: &Suspect<'_>, side: Side) -> Vec<&'e Event> {
        let view =
            &self.comparer.compare_step(&self.evidence.tours.step(suspect.best().at).states, Some(side)).views[side];
        let places = suspect.best().stretch.mismatches.iter().filter_map(|mismatch| mismatch.places[side]);
        let inside = places.flat_map(|place| &view.windows[place.window].widgets[place.widget..view.widget(place).end]);
        let widgets: FxHashSet<_> = inside.map(|widget| widget.key).collect();
        self.evidence.graphs[side].all_events().filter(|event| widgets.contains(&event.widget)).collect()
    }
}
