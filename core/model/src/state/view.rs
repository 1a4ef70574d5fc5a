//! A snapshot as a person meets it: which events it offers, and which of those can be performed now.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Action, EventKey, Key, Node, Prop, Role, Snapshot, Widget, WidgetKey, Window};

const CACHED_WIDGETS: usize = 50_000;
/// For a window's fields, from the last one back. Equal numbers would hide two values that are swapped. These rise
/// from "from" to "to", and each will do for a day, a month or an hour. A password and its repetition get the first.
const NUMBERS: [&str; 10] = ["12", "11", "10", "9", "8", "7", "6", "5", "4", "3"];

/// Where a widget is in one view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub window: usize,
    pub widget: usize,
}

/// An event of a visible window, whether or not it can be performed now.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub event: EventKey,
    pub place: Place,
    pub action: Action,
    pub showing: bool,
    pub enabled: bool,
    /// A modal window, a layer or an open menu is in the way.
    pub blocked: bool,
    /// Tests must leave it alone.
    pub skipped: bool,
}

impl Offer {
    /// Whether a person could perform it now.
    pub fn is_possible(&self) -> bool {
        self.showing && self.enabled && !self.blocked
    }

    /// Whether a test may perform it now.
    pub fn is_available(&self) -> bool {
        self.is_possible() && !self.skipped
    }
}

#[derive(Debug, Default)]
pub struct View {
    pub windows: Vec<Arc<Window>>,
    offers: Vec<Offer>,
    by_event: FxHashMap<EventKey, usize>,
    /// The path of a widget that stands elsewhere than in the snapshot, and its path there.
    transplant: Option<(Vec<usize>, Vec<usize>)>,
}

impl View {
    fn new(windows: Vec<Arc<Window>>) -> Self {
        let mut view = Self { windows, ..Self::default() };
        let places = view
            .visible()
            .flat_map(|(window, flat)| (0..flat.widgets.len()).map(move |widget| Place { window, widget }));
        let offers: Vec<_> = places
            .flat_map(|place| {
                let node = &view.widget(place).node;
                // An open menu is still the same event, though it cannot be opened again.
                let reopen = (node.role == Role::Menu && node.is(Prop::Expanded)).then_some(Action::Click);
                node.actions.iter().copied().chain(reopen).map(move |action| (place, action))
            })
            .filter_map(|(place, action)| view.offer_at(place, action))
            .collect();
        for offer in offers {
            match view.by_event.get(&offer.event) {
                // Of two windows of one kind, the newer one stands for both.
                Some(&known) if offer.is_available() || !view.offers[known].is_available() => {
                    view.offers[known] = offer
                }
                Some(_) => {}
                None => {
                    view.by_event.insert(offer.event, view.offers.len());
                    view.offers.push(offer);
                }
            }
        }
        view
    }

    /// The event of doing `action` to the widget at `place`, if the widget takes that action.
    pub fn offer_at(&self, place: Place, action: Action) -> Option<Offer> {
        let (window, widget) = (&self.windows[place.window], self.widget(place));
        let is_open_menu = widget.node.role == Role::Menu && widget.node.is(Prop::Expanded);
        // One version may listen where the other does not, or in a way that its driver cannot see.
        let can_be_tried = action.fits_any_widget() && window.root().node.is(Prop::RealInput);
        let takes_it =
            widget.node.actions.contains(&action) || (is_open_menu && action == Action::Click) || can_be_tried;
        let is_shortcut = action == Action::PressShortcut;
        let is_of_menu = window.has_open_menu && ((widget.in_menu && !is_shortcut) || action == Action::Dismiss);
        let behind_menu = self.has_open_menu() && !is_of_menu;
        (takes_it && window.root().showing).then(|| Offer {
            event: action.on(widget.key),
            place,
            action,
            showing: widget.showing || is_shortcut,
            enabled: widget.enabled,
            blocked: window.root().node.is(Prop::Blocked)
                || widget.node.is(Prop::Blocked)
                || behind_menu
                || is_open_menu,
            skipped: widget.node.get(Prop::Skipped).split(' ').any(|code| code == action.code()),
        })
    }

    /// Like `offer_at`, for a widget that may have become another kind of control.
    pub fn offer_like(&self, place: Place, action: Action) -> Option<Offer> {
        let takes = |action: Action| self.widget(place).node.actions.contains(&action);
        self.offer_at(place, if !takes(action) && takes(action.equivalent()) { action.equivalent() } else { action })
    }

    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub fn offer(&self, event: EventKey) -> Option<&Offer> {
        self.by_event.get(&event).map(|index| &self.offers[*index])
    }

    /// Whether the widget of an event has no text, if it is there.
    pub fn is_blank(&self, event: EventKey) -> Option<bool> {
        Some(self.widget(self.offer(event)?.place).node.get(Prop::Text).is_empty())
    }

    pub fn available(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(|offer| offer.is_available())
    }

    pub fn widget(&self, place: Place) -> &Widget {
        &self.windows[place.window].widgets[place.widget]
    }

    pub fn visible(&self) -> impl DoubleEndedIterator<Item = (usize, &Window)> {
        self.windows.iter().map(Arc::as_ref).enumerate().filter(|(_, window)| window.root().showing)
    }

    pub fn shows_window(&self, key: WidgetKey) -> bool {
        self.visible().any(|(_, window)| window.root().key == key)
    }

    pub fn is_of_a_page(&self) -> bool {
        self.windows.first().is_some_and(|page| page.root().node.is_a_page())
    }

    pub fn has_widget(&self, key: WidgetKey) -> bool {
        self.visible().any(|(_, window)| window.widgets.iter().any(|widget| widget.key == key))
    }

    pub fn has_open_menu(&self) -> bool {
        self.windows.iter().any(|window| window.has_open_menu && window.root().showing)
    }

    /// The window that a person is working in.
    pub fn active(&self) -> Option<usize> {
        let marked = self.visible().rfind(|(_, window)| window.root().node.is(Prop::Active));
        marked.or_else(|| self.visible().next_back()).map(|(index, _)| index)
    }

    /// The event that opens the outermost closed menu around a widget.
    pub fn opener(&self, place: Place) -> Option<Offer> {
        let window = &self.windows[place.window];
        let menu = window.lineage(place.widget).find(|index| window.widgets[*index].showing)?;
        self.offer_at(Place { widget: menu, ..place }, Action::Click).filter(|_| menu != place.widget)
    }

    /// The event that closes the open menus.
    pub fn dismissal(&self) -> Option<Offer> {
        self.available().find(|offer| offer.action == Action::Dismiss).copied()
    }

    /// How a driver finds the widget: its window's index, then child indices.
    pub fn path(&self, place: Place) -> Vec<usize> {
        let window = &self.windows[place.window];
        let mut path: Vec<_> = window.lineage(place.widget).map(|index| window.widgets[index].position).collect();
        path.reverse();
        path[0] = place.window;
        match &self.transplant {
            Some((own, original)) if path.starts_with(own) => [original, &path[own.len()..]].concat(),
            _ => path,
        }
    }

    /// What an event types.
    pub fn input(&self, offer: &Offer) -> &str {
        let takes_a_number = |node: &Node| node.actions.contains(&Action::TypeNumber) && !node.is(Prop::Secret);
        let node = &self.widget(offer.place).node;
        match (offer.action, node.get(Prop::Sample)) {
            (Action::TypeText | Action::ChooseFile, sample) if !sample.is_empty() => sample,
            (Action::TypeNumber, _) if takes_a_number(node) => {
                let later = &self.windows[offer.place.window].widgets[offer.place.widget + 1..];
                NUMBERS[later.iter().filter(|widget| takes_a_number(&widget.node)).count() % NUMBERS.len()]
            }
            (action, _) => action.text(),
        }
    }

    /// An event in plain words, such as `click menu item "New"`.
    pub fn describe(&self, offer: &Offer) -> String {
        self.describe_with(offer, None)
    }

    /// The same, perhaps with another text to type than the event's own.
    pub fn describe_with(&self, offer: &Offer, text: Option<&str>) -> String {
        let typed = text.unwrap_or(self.input(offer));
        let verb = match offer.action {
            Action::TypeText | Action::TypeNumber => format!("type \"{typed}\" into"),
            Action::ChooseFile => format!("choose the file \"{typed}\" in"),
            action => action.words().to_owned(),
        };
        format!("{verb} {}", self.describe_target(offer))
    }

    /// The control of an event, and where it is if that tells it from others.
    pub fn describe_target(&self, offer: &Offer) -> String {
        let window = &self.windows[offer.place.window];
        let words = window.describe(offer.place.widget);
        match self.widget(offer.place).collection.or_else(|| window.telling_panel(offer.place.widget)) {
            Some(place) => format!("{words} in {}", window.describe(place)),
            None if offer.place.widget > 0
                && self.widget(offer.place).node.caption().is_empty()
                && self.visible().count() > 1 =>
            {
                format!("{words} in {}", window.describe(0))
            }
            None => words,
        }
    }
}

/// Makes views, laying out each distinct window only once.
#[derive(Default)]
pub struct Views {
    windows: FxHashMap<Key, Arc<Window>>,
    widgets: usize,
}

impl Views {
    pub fn of(&mut self, snapshot: &Snapshot) -> Arc<View> {
        Arc::new(self.of_windows(&snapshot.windows))
    }

    /// For windows in which the widget that a snapshot has at `original` was put at `path`.
    pub fn transplanted(&mut self, windows: &[Arc<Node>], path: Vec<usize>, original: Vec<usize>) -> Arc<View> {
        Arc::new(View { transplant: Some((path, original)), ..self.of_windows(windows) })
    }

    fn of_windows(&mut self, roots: &[Arc<Node>]) -> View {
        if self.widgets > CACHED_WIDGETS {
            *self = Self::default();
        }
        let mut flat = |root| {
            let window = Window::new(root);
            self.widgets += window.widgets.len();
            Arc::new(window)
        };
        let windows = roots.iter().map(|root| self.windows.entry(root.hash).or_insert_with(|| flat(root)).clone());
        View::new(windows.collect())
    }
}
