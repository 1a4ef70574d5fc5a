//! Pages that differ only in their content, though no number in their address says so, as in a wiki.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::state::words::skeleton;
use crate::state::{Key, Prop, Role, WidgetKey, Window, route};

/// A few neighbours with the same controls may still do different things, as the forms for a customer and a supplier do.
const PAGES_OF_THEIR_OWN: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Templates {
    /// For each folder and set of controls, the first page that had them and how many have.
    firsts: FxHashMap<Key, (WidgetKey, usize)>,
    /// For each page that has been seen, the page whose commands it has.
    models: FxHashMap<WidgetKey, WidgetKey>,
    /// For each folder, how many of its pages have the commands of another.
    repeats: FxHashMap<Key, usize>,
}

impl Templates {
    /// A page is known by how it first looked.
    pub fn add(&mut self, page: &Window) {
        let key = page.root().key;
        if self.models.contains_key(&key) {
            return;
        }
        let folder = folder(page.root().node.get(Prop::Address));
        let nodes = page.widgets[1..].iter().map(|widget| &widget.node);
        let is_content = |role: Role| role.is_member() || matches!(role, Role::Link | Role::Label | Role::Image);
        let controls = nodes.filter(|node| !node.actions.is_empty() && !is_content(node.role));
        let captions = BTreeSet::from_iter(controls.map(|node| skeleton(node.caption())));
        let template = captions.iter().fold(folder, |template, caption| template.with(caption));
        let (first, pages) = self.firsts.entry(template).or_insert((key, 0));
        *pages += 1;
        let is_a_repeat = *pages > PAGES_OF_THEIR_OWN;
        self.models.insert(key, if is_a_repeat { *first } else { key });
        *self.repeats.entry(folder).or_default() += usize::from(is_a_repeat);
    }

    /// The window whose commands this one has, which is mostly itself.
    pub fn model(&self, window: WidgetKey) -> WidgetKey {
        self.models.get(&window).copied().unwrap_or(window)
    }

    /// How many pages of a folder have brought nothing but content.
    pub fn repeats_in(&self, folder: Key) -> usize {
        self.repeats.get(&folder).copied().unwrap_or(0)
    }
}

pub(super) fn folder(address: &str) -> Key {
    Key::of(route(address).trim_end_matches('/').rsplit_once('/').unwrap_or_default().0)
}
