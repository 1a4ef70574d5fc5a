//! Which widget of AFTER is which widget of BEFORE. "None" is an answer.

mod assignment;
mod pinning;
mod scoring;
mod shortlist;
mod signature;
mod weights;
mod widgets;
mod windows;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::state::{Key, Pair, Place, Side, View};
pub use weights::Weights;
pub use widgets::WidgetPairing;

const CACHED_PAIRINGS: usize = 128;

/// The other side's window, and how the two windows' widgets pair up.
type Partner = (usize, Arc<WidgetPairing>);

/// The partners of the windows and widgets of two views.
#[derive(Debug, Default)]
pub struct Pairing {
    windows: Pair<Vec<Option<Partner>>>,
}

impl Pairing {
    /// The partner of one of `side`'s windows, and how their widgets pair up.
    pub fn window(&self, side: Side, window: usize) -> Option<(usize, &WidgetPairing)> {
        self.windows[side].get(window)?.as_ref().map(|(partner, widgets)| (*partner, widgets.as_ref()))
    }

    pub fn partner(&self, side: Side, place: Place) -> Option<Place> {
        let (window, widgets) = self.window(side, place.window)?;
        Some(Place { window, widget: widgets.partner(side, place.widget)? })
    }

    /// Whether a widget of BEFORE has a partner only because that stands in the same spot.
    pub fn is_doubtful(&self, place: Place) -> bool {
        self.window(Side::Before, place.window).is_some_and(|(_, widgets)| widgets.doubtful[place.widget])
    }
}

#[derive(Default)]
pub struct Matcher {
    weights: Weights,
    pins: Vec<Pair<String>>,
    known: FxHashMap<Pair<Key>, Arc<WidgetPairing>>,
}

impl Matcher {
    pub fn new(weights: Weights, pins: Vec<Pair<String>>) -> Self {
        Self { weights, pins, known: FxHashMap::default() }
    }

    /// One that pairs alike, and remembers nothing yet.
    pub fn afresh(&self) -> Self {
        Self::new(self.weights.clone(), self.pins.clone())
    }

    pub fn pair(&mut self, views: Pair<&View>) -> Pairing {
        if self.known.len() > CACHED_PAIRINGS {
            self.known.clear();
        }
        let mut pairing = Pairing { windows: views.map(|view| vec![None; view.windows.len()]) };
        for indices in windows::pair(views) {
            let windows = Pair::from_fn(|side| views[side].windows[indices[side]].as_ref());
            let widgets = self.known.entry(windows.map(|window| window.outline));
            let widgets = widgets.or_insert_with(|| Arc::new(widgets::pair(windows, &self.weights, &self.pins)));
            for side in Side::BOTH {
                pairing.windows[side][indices[side]] = Some((indices[side.other()], widgets.clone()));
            }
        }
        pairing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::{Action, Node, Prop, Role, Snapshot, Views};

    #[test]
    fn a_tab_with_a_new_caption_is_the_same_one_if_the_title_goes_with_it() {
        let named = |role, name: &str, actions, children| {
            Arc::new(Node::new(role, [(Prop::Name, name.to_owned())].into(), actions, children))
        };
        let is_doubtful = |titles: [&str; 2]| {
            let [before, after] = [(titles[0], "Not found"), (titles[1], "Problem")].map(|(title, tab)| {
                let tab = named(Role::Tab, tab, vec![Action::Select], vec![]);
                let windows = vec![named(Role::Window, title, vec![], vec![tab])];
                Views::default().of(&Snapshot { windows, ..Snapshot::default() })
            });
            let (pairing, tab) = (Matcher::default().pair(Pair::new(&before, &after)), Place { window: 0, widget: 1 });
            assert_eq!(pairing.partner(Side::Before, tab), Some(tab));
            pairing.is_doubtful(tab)
        };
        assert!(is_doubtful(["Browser", "Browser"]));
        assert!(!is_doubtful(["Not found - Browser", "Problem - Browser"]));
    }
}
