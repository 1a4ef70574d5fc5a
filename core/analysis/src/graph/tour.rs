//! Follows where a tour has got to, and what its tasks have brought about.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::learn::extra_windows;
use super::{Graph, Usage};
use crate::state::words::skeleton;
use crate::state::{Action, EventKey, Incident, IncidentKind, Meaning, Pair, Prop, Role, Snapshot, View, WidgetKey};
use crate::trace::Step;

/// What has happened in the tour that is being watched.
#[derive(Clone, Debug, Default)]
pub(super) struct Tour {
    /// The latest event, and whether it was compared.
    pub latest: Option<(EventKey, bool)>,
    /// The latest event that typed into each field.
    pub typed: BTreeMap<WidgetKey, EventKey>,
    /// The index of the event whose questions are being answered.
    errand: Option<usize>,
    has_chosen_a_language: bool,
    /// It has signed out or changed the language, so what it shows is no part of the graph.
    pub has_left: bool,
}

impl Graph {
    /// Takes the index of the step's event, and the views before and after it. Says whether it has left the application.
    pub(super) fn follow(
        &mut self,
        index: Option<usize>,
        step: &Step,
        views: Pair<&View>,
        is_a_shared_start: bool,
    ) -> bool {
        let (Pair { before, after: view }, is_compared) = (views, self.is_sole || step.acts.is_full());
        let is_leaving = index.is_some_and(|index| self.is_leaving(index, before, view));
        self.tour.has_left |= is_leaving;
        if let Some(index) = index.filter(|_| is_compared) {
            self.events[index].history.tier = Some(self.tier(&self.events[index]));
            let event = &self.events[index];
            self.map.give(event);
            let has_unfolded =
                event.kin.page.is_some_and(|page| page != event.window) && view.shows_window(event.window);
            self.map.folding.extend((has_unfolded && event.kin.stays_in_its_document).then_some(event.window));
        }
        self.place_windows(index, before, view, is_compared || is_a_shared_start);
        self.note_products(index, before, &step.states[self.side]);
        let errand = self.tour.errand.map(|index| &self.events[index]);
        self.map.has_saved |= errand.is_some_and(|it| it.usage == Usage::Save && it.history.products.file.is_some());
        is_leaving
    }

    /// Whether an event has just signed out for good, or changed the language.
    fn is_leaving(&mut self, index: usize, before: &View, view: &View) -> bool {
        let event = &self.events[index];
        self.tour.has_chosen_a_language |= event.usage == Usage::Language;
        let signs_out = self.has_session && Meaning::SigningOut.is_all_of(&event.wording.caption);
        (signs_out && event.action == Action::Click && view.offer(event.key).is_none() && view.visible().count() == 1)
            || (self.tour.has_chosen_a_language && is_translated(before, view))
    }

    fn place_windows(&mut self, performed: Option<usize>, before: &View, view: &View, is_on_both_sides: bool) {
        let behind = |window: usize| self.map.level_of_window(before.windows[window].root().key).map(|level| level + 1);
        let level = performed.map(|index| self.map.level(&self.events[index])).or_else(|| behind(before.active()?));
        // What a first dialog has kept waiting is the main window.
        let is_after_a_prompt = before.visible().all(|(_, window)| window.root().node.role != Role::Window);
        for window in extra_windows(view, before) {
            let (key, address) = (window.root().key, window.root().node.get(Prop::Address));
            self.map.place(key, level.filter(|_| !is_after_a_prompt).unwrap_or_default());
            is_on_both_sides.then(|| self.map.visit(key));
            if !address.is_empty() {
                self.map.routes.add(address);
                self.map.templates.add(window);
            }
        }
    }

    /// What the answers to its questions bring about is the doing of the command that asked.
    fn note_products(&mut self, performed: Option<usize>, before: &View, state: &Snapshot) {
        let (event, errand) =
            (performed.map(|index| &self.events[index]), self.tour.errand.map(|index| &self.events[index]));
        let is_in_a_dialog =
            before.active().is_some_and(|window| before.windows[window].root().node.role != Role::Window);
        if !is_in_a_dialog || errand.is_none_or(|errand| event.is_some_and(|event| event.window == errand.window)) {
            self.tour.errand = performed.filter(|_| event.is_some_and(|event| event.usage.is_an_errand()));
        }
        let Some(products) = self.tour.errand.map(|index| &mut self.events[index].history.products) else { return };
        for incident in &state.incidents {
            match incident.kind {
                IncidentKind::Written if incident.message != Incident::REMOVED => {
                    products.file = Some(incident.name.clone())
                }
                IncidentKind::Launch => products.has_printed |= matches!(&*incident.name, "lp" | "lpr"),
                IncidentKind::Submission | IncidentKind::Stored => products.has_stored = true,
                _ => {}
            }
        }
    }
}

/// Whether the first window has most of its controls under other names.
fn is_translated(before: &View, after: &View) -> bool {
    let captions = |view: &View| -> FxHashSet<String> {
        let widgets = view.windows.iter().take(1).flat_map(|window| &window.widgets);
        let controls = widgets.filter(|widget| widget.node.role.family() == Role::Button && widget.pattern.is_none());
        controls.map(|widget| skeleton(widget.node.seen_caption())).filter(|it| !Meaning::Language.begins(it)).collect()
    };
    let route = |view: &View| view.windows.first().map(|window| window.root().node.get(Prop::Id).to_owned());
    let (old, new) = (captions(before), captions(after));
    route(before) == route(after) && 2 * old.intersection(&new).count() < old.len().min(new.len())
}
