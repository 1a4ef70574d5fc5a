//! What has been seen on two screens that agreed, and so need not be looked at again.

use rustc_hash::FxHashSet;

use crate::compare::{Comparison, Mismatch};
use crate::state::words::skeleton;
use crate::state::{EventKey, Key, Prop, Side, View, Widget};

#[derive(Clone, Default)]
pub struct Screens {
    agreed: FxHashSet<Key>,
    /// Two screens have differed somewhere.
    pub have_differed: bool,
}

/// One step, as far as it matters for the screen.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub event: Option<EventKey>,
    pub earlier: &'a Comparison,
    pub now: &'a Comparison,
}

impl Screens {
    /// For a step at which the screens were compared.
    pub fn add(&mut self, showing: Showing<'_>) {
        if showing.now.mismatches.iter().any(Mismatch::is_on_the_screen) {
            self.have_differed = true;
        } else {
            self.agreed.extend(showing.marks());
        }
    }

    pub fn has(&self, mark: Key) -> bool {
        self.agreed.contains(&mark)
    }
}

impl Showing<'_> {
    /// One for the event, and one for each widget in its present state.
    pub fn marks(&self) -> impl Iterator<Item = Key> {
        let state = |view: &View| Key::of_all(view.windows.iter().map(|window| window.root().node.hash));
        let (event, now) = (self.event.unwrap_or_default().0, state(&self.now.views.before));
        // An event that changed no widget may have drawn, and what it draws may depend on the state.
        let event = if now == state(&self.earlier.views.before) { event.and(now) } else { event };
        let windows = Side::BOTH.into_iter().flat_map(|side| self.now.views[side].visible());
        let widgets = windows.flat_map(|(_, window)| &window.widgets).filter(|widget| widget.showing);
        [event].into_iter().chain(widgets.map(mark))
    }
}

fn mark(widget: &Widget) -> Key {
    let states = [Prop::Enabled, Prop::Checked, Prop::Selected, Prop::Expanded];
    let key = states.iter().fold(widget.key.0, |key, prop| key.with(widget.node.get(*prop)));
    if widget.node.role.is_content() { key.with(&skeleton(widget.node.get(Prop::Text))) } else { key }
}
