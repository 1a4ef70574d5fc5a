//! Sees a job through as a person would: answers its questions, reloads, and looks at the record again.

use rustc_hash::FxHashSet;

use super::Scene;
use crate::graph::{Event, Usage};
use crate::state::words::{
    sounds_like_accepting, sounds_like_advancing, sounds_like_cancelling, sounds_like_confirming, sounds_like_opening,
};
use crate::state::{Action, EventKey, IncidentKind, Meaning, Offer, Prop, Role, Snapshot, View, WidgetKey, Window};

/// An export may ask for its options, for a name, whether to replace the file, and whether to keep the format.
const MAX_ANSWERS: usize = 5;

pub struct Errand {
    /// The windows that showed before it began.
    windows: Vec<WidgetKey>,
    /// What could be done in those.
    offered: FxHashSet<EventKey>,
    /// The event that brought its form up.
    opener: Option<EventKey>,
    button: EventKey,
    /// What was typed, as far as that tells a record from others.
    marks: Vec<String>,
    answers: Vec<EventKey>,
    has_stored: bool,
    wants_a_reload: bool,
}

impl Errand {
    /// `earlier` is what showed before the event, and `history` has the events that led to it.
    pub fn after(event: &Event, earlier: &View, history: &[EventKey]) -> Self {
        let texts = event.entries.iter().map(|(_, text)| text);
        Self {
            windows: earlier.visible().map(|(_, window)| window.root().key).collect(),
            offered: earlier.available().map(|offer| offer.event).collect(),
            opener: history
                .iter()
                .rev()
                .copied()
                .find(|key| event.usage == Usage::Form && event.reach.revealers.contains(key)),
            button: event.key,
            marks: texts.filter(|text| text.starts_with(Action::TypeText.text())).cloned().collect(),
            answers: Vec::new(),
            has_stored: false,
            wants_a_reload: false,
        }
    }

    pub fn note(&mut self, state: &Snapshot) {
        let has = |kind| state.incidents.iter().any(|incident| incident.kind == kind);
        self.wants_a_reload |= !self.has_stored && has(IncidentKind::Stored);
        self.has_stored |= has(IncidentKind::Stored) || has(IncidentKind::Submission);
    }

    /// The next event, and whether it is the last.
    pub fn next(&mut self, scene: &Scene<'_>) -> Option<(EventKey, bool)> {
        let view = scene.view();
        if let Some(answer) = self.answer(view).filter(|_| self.answers.len() < MAX_ANSWERS) {
            self.answers.push(answer);
            return Some((answer, false));
        }
        let reload = view.available().find(|offer| offer.action == Action::Reload);
        if let Some(reload) = reload.filter(|_| std::mem::take(&mut self.wants_a_reload)) {
            return Some((reload.event, false));
        }
        let is_refused = view.offer(self.button).is_some_and(Offer::is_available) && !self.has_stored;
        let opener = self.opener.filter(|opener| {
            !is_refused
                && !self.shows_the_record(view)
                && scene.graph.event(*opener).is_some_and(|it| it.usage == Usage::Composing || it.page().is_none())
                && view.offer(*opener).is_some()
        });
        Some((self.way_into_the_record(view).or(opener)?, true))
    }

    /// What goes on with the job in a dialog that it has brought up.
    fn answer(&self, view: &View) -> Option<EventKey> {
        let front = view.active()?;
        let root = view.windows[front].root();
        let is_a_dialog = root.node.role != Role::Window && !self.windows.contains(&root.key);
        let own = || view.available().filter(|it| it.place.window == front && !self.offered.contains(&it.event));
        // A program may draw a dialog inside its window, where only a new "Cancel" gives that away.
        let cancels = |offer: &Offer| Meaning::Cancelling.is_all_of(view.widget(offer.place).node.caption());
        let is_drawn_inside = self.windows.contains(&root.key) && !root.node.is_a_page() && own().any(cancels);
        if !is_a_dialog && !is_drawn_inside {
            return None;
        }
        // A print dialog's button is disabled until a printer is chosen.
        let is_waiting = |offer: &Offer| {
            offer.place.window == front
                && !offer.enabled
                && sounds_like_confirming(view.widget(offer.place).node.caption())
        };
        let wants_a_choice = view.offers().iter().any(is_waiting);
        let rank = |offer: &Offer| {
            let node = &view.widget(offer.place).node;
            let caption = node.seen_caption();
            let is_a_button = offer.action == Action::Click && node.role == Role::Button;
            match caption {
                _ if offer.action == Action::ChooseFile => Some(0),
                _ if wants_a_choice
                    && node.role.is_member()
                    && node.role != Role::Choice
                    && !caption.is_empty()
                    && matches!(offer.action, Action::Click | Action::Select) =>
                {
                    Some(1)
                }
                _ if !is_a_button || sounds_like_cancelling(caption) || sounds_like_opening(caption) => None,
                _ if sounds_like_accepting(caption) => Some(1),
                _ if sounds_like_advancing(caption) || Meaning::Committing.begins(caption) => Some(2),
                // A question has nothing but answers.
                _ => view
                    .available()
                    .all(|it| it.place.window != front || !it.action.types() && it.action != Action::Select)
                    .then_some(3),
            }
        };
        own()
            .filter(|offer| !self.answers.contains(&offer.event))
            .filter_map(|offer| Some((rank(offer)?, offer.event)))
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, event)| event)
    }

    fn shows_the_record(&self, view: &View) -> bool {
        view.visible().any(|(_, window)| (0..window.widgets.len()).any(|index| self.is_marked(window, index)))
    }

    fn is_marked(&self, window: &Window, index: usize) -> bool {
        let node = &window.widgets[index].node;
        let is_shown = node.role.is_content() || node.role == Role::Link;
        is_shown && self.marks.iter().any(|mark| node.first_of(&[Prop::Text, Prop::Name]).contains(mark))
    }

    /// What opens the member of a list that shows the typed values.
    fn way_into_the_record(&self, view: &View) -> Option<EventKey> {
        let rank = |offer: &Offer| {
            let (window, node) = (&view.windows[offer.place.window], &view.widget(offer.place).node);
            let record =
                window.lineage(offer.place.widget).find(|above| window.widgets[*above].node.role.is_record())?;
            let is_its = (record..window.widgets[record].end).any(|index| self.is_marked(window, index));
            match (offer.action, node.role) {
                _ if !is_its || Meaning::Removing.is_in(node.caption()) => None,
                (Action::Click, Role::Link) if self.is_marked(window, offer.place.widget) => Some(0),
                (Action::Click, Role::Button | Role::Link) if Meaning::Composing.begins(node.caption()) => Some(1),
                (Action::DoubleClick, _) => Some(2),
                (Action::Select, role) if role.is_member() => Some(3),
                _ => None,
            }
        };
        view.available()
            .filter_map(|offer| Some((rank(offer)?, offer.event)))
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, event)| event)
    }
}
