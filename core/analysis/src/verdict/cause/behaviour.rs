//! What the event that revealed a mismatch did to each side.

use super::Probe;
use crate::Severity;
use crate::compare::{Episode, Hidden, Kind, Mismatch};
use crate::state::{EventClass, Node, Pair, Prop, Side};
use crate::trace::At;
use crate::verdict::Suspect;

/// What a step did to one side.
pub(super) struct Effects {
    any: bool,
    pub adds_widgets: bool,
}

impl Probe<'_> {
    /// Whether the widget's window was open already, so that the event changed it rather than brought it up.
    pub(super) fn was_there(&self, suspect: &Suspect<'_>) -> bool {
        let (at, mismatch) = (suspect.best().at, suspect.mismatch());
        let class = suspect.best().trigger.and_then(|trigger| self.evidence.graphs.before.event(trigger)?.class);
        let (earlier, now) =
            (&self.evidence.tours[at.tour].windows[at.step - 1], &self.evidence.tours[at.tour].windows[at.step]);
        // An added widget knows only AFTER's window.
        let is_new_window = if mismatch.kind == Kind::Added {
            now.iter().any(|window| !earlier.contains(window))
        } else {
            now.contains(&mismatch.window) && !earlier.contains(&mismatch.window)
        };
        class != Some(EventClass::MenuOpen) && !is_new_window && mismatch.hidden != Hidden::HiddenWindow
    }

    pub(super) fn is_inert(&mut self, suspect: &Suspect<'_>) -> bool {
        let (at, mismatch) = (suspect.best().at, suspect.mismatch());
        let is_noticeable =
            (mismatch.severity > Severity::Info && !mismatch.is_of_layout() && !mismatch.is_on_the_screen())
                || mismatch.kind == Kind::Added;
        // A field may turn down what it cannot use, and a look is not meant to do anything.
        let event = suspect.best().trigger.and_then(|trigger| self.evidence.graphs.before.event(trigger));
        is_noticeable
            && !event.is_some_and(|event| event.action.pastes() || event.action.only_looks())
            && self.evidence.tours.step(at).acts.is_full()
            && !self.effects(at, Side::After).any
            && self.effects(at, Side::Before).any
    }

    /// Whether BEFORE was only still at work: it showed a text such as "Loading…", and then came to what AFTER had.
    pub(super) fn is_only_sooner(&mut self, suspect: &Suspect<'_>) -> bool {
        let (mismatch, tours) = (suspect.mismatch(), &self.evidence.tours);
        let is_at_work =
            mismatch.kind == Kind::Differs(Prop::Text) && mismatch.values.before.replace("...", "…").ends_with('…');
        let mut followed = suspect
            .episodes
            .iter()
            .filter(|episode| episode.start.step + 1 < tours.trace(episode.start.tour).steps.len());
        let catches_up = |episode: &Episode<'_>| {
            let next = self.evidence.compare(&mut self.comparer, At { step: episode.start.step + 1, ..episode.start });
            let mut widgets = next.views.before.windows.iter().flat_map(|window| &window.widgets);
            widgets.any(|widget| widget.key == mismatch.widget && widget.node.get(Prop::Text) == mismatch.values.after)
        };
        is_at_work && followed.any(catches_up)
    }

    /// Whether an added widget is how AFTER answers an event, rather than part of a page that both sides bring up:
    /// BEFORE brings up nothing, or puts this very thing away.
    pub(super) fn is_new_behaviour(&mut self, suspect: &Suspect<'_>) -> bool {
        let (at, mismatch) = (suspect.best().at, suspect.mismatch());
        if mismatch.kind != Kind::Added
            || mismatch.severity > Severity::Info
            || !self.evidence.tours.step(at).acts.is_full()
        {
            return false;
        }
        (self.was_there(suspect) && !self.effects(at, Side::Before).adds_widgets) || self.was_put_away(at, mismatch)
    }

    /// Whether the step took the like of an added widget out of one of BEFORE's windows, which stays open.
    fn was_put_away(&mut self, at: At, mismatch: &Mismatch) -> bool {
        let (earlier, now) = (At { step: at.step - 1, ..at }, self.evidence.tours.step(at));
        let added = self.comparer.compare_step(&now.states, None).views.after;
        let Some(added) = mismatch.places.after.map(|place| &added.widget(place).node) else { return false };
        let states = Pair::new(self.evidence.tours.state(earlier, Side::Before), &now.states.before);
        let likes = self.comparer.compare(states).views.map(|view| {
            let window = view.visible().find(|(_, window)| window.root().key == mismatch.window)?.1;
            let is_alike = |node: &Node| node.role == added.role && node.caption() == added.caption();
            Some(window.widgets.iter().filter(|widget| widget.showing && is_alike(&widget.node)).count())
        });
        likes.before.zip(likes.after).is_some_and(|(earlier, now)| now < earlier)
    }

    pub(super) fn effects(&mut self, at: At, side: Side) -> &Effects {
        self.effects.entry((at, side)).or_insert_with(|| {
            let changes = self.evidence.effects(&mut self.comparer, at, side);
            Effects { any: !changes.is_empty(), adds_widgets: changes.iter().any(|change| change.kind == Kind::Added) }
        })
    }
}
