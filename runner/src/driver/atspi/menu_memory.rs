//! The closed menus of a large menu bar. They are most of such an application's widgets, and so are not read again.

use std::collections::HashMap;

use super::accessible::{Accessible, Facts, Forest, Kind, State};
use super::bus::Object;
use super::session::Flavour;

/// With fewer widgets in its menus, an application is read whole in little time.
const LARGE: usize = 400;

/// For each menu, what was in it when it was last open: the menu first, and with indices among these.
#[derive(Default)]
pub struct MenuMemory {
    menus: HashMap<Object, Vec<Accessible>>,
    is_large: bool,
}

impl MenuMemory {
    pub fn is_in_use(&self) -> bool {
        self.is_large
    }

    pub fn has(&self, menu: &Accessible) -> bool {
        !menu.is(State::Selected) && self.menus.contains_key(&menu.object)
    }

    /// Keeps the menus that have been read, and puts the others back. Says whether one is open.
    pub fn complete(&mut self, forest: &mut Forest) -> bool {
        let is_in_a_bar = |index: usize| forest.lineage(index).any(|above| forest.all[above].kind() == Kind::MenuBar);
        let is_a_menu = |own: &Accessible| own.flavour == Flavour::Gtk3 && own.kind() == Kind::Menu && own.is_there();
        let in_bars = Vec::from_iter((0..forest.all.len()).filter(|index| is_in_a_bar(*index)));
        self.is_large |= in_bars.len() > LARGE;
        // Whether such an item can be checked shows only some time after its menu has opened.
        let is_checkable = |own: &Accessible| matches!(own.kind(), Kind::CheckMenuItem | Kind::RadioMenuItem);
        for item in in_bars.iter().filter(|_| self.is_large) {
            let item = &mut forest.all[*item];
            if item.flavour == Flavour::Gtk3 && is_checkable(item) {
                item.facts.kind = Kind::MenuItem;
            }
        }
        let menus = Vec::from_iter(in_bars.into_iter().filter(|index| self.is_large && is_a_menu(&forest.all[*index])));
        // Inner ones first, so that each copy is whole.
        for menu in menus.iter().copied().rev() {
            let object = forest.all[menu].object.clone();
            if self.has(&forest.all[menu]) {
                graft(&self.menus[&object], forest, menu);
                continue;
            }
            if !forest.all[menu].is(State::Selected) {
                forest.inside(menu).into_iter().skip(1).for_each(|item| as_if_unused(&mut forest.all[item]));
            }
            self.menus.insert(object, closed_copy(forest, menu));
        }
        menus.iter().any(|menu| forest.all[*menu].is(State::Selected))
    }
}

/// Such an application gives its items their state when it gets round to it, or when their menu opens.
fn as_if_unused(item: &mut Accessible) {
    item.facts.states = item.facts.states & !(1 << State::Checked as u8) | 1 << State::Sensitive as u8;
    item.keys.clear();
}

fn closed_copy(forest: &Forest, menu: usize) -> Vec<Accessible> {
    let inside = forest.inside(menu);
    let places: HashMap<_, _> = inside.iter().zip(0..).map(|(index, place)| (*index, place)).collect();
    let copy = |own: &Accessible| Accessible {
        parent: own.parent.and_then(|parent| places.get(&parent).copied()),
        children: own.children.iter().map(|child| places[child]).collect(),
        facts: Facts {
            states: own.facts.states & !(1 << State::Showing as u8 | 1 << State::Selected as u8),
            ..own.facts.clone()
        },
        area: None,
        ..own.clone()
    };
    inside.iter().map(|index| copy(&forest.all[*index])).collect()
}

fn graft(kept: &[Accessible], forest: &mut Forest, menu: usize) {
    let end = forest.all.len();
    let index = |place: &usize| if *place == 0 { menu } else { end + place - 1 };
    forest.all[menu].children = kept[0].children.iter().map(index).collect();
    forest.all.extend(kept[1..].iter().map(|own| Accessible {
        parent: own.parent.as_ref().map(index),
        children: own.children.iter().map(index).collect(),
        ..own.clone()
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bar with one menu of so many checked items.
    fn bar(items: usize, is_open: bool) -> Forest {
        let mut forest = Forest::default();
        let kinds = [Kind::MenuBar, Kind::Menu].into_iter().chain(std::iter::repeat_n(Kind::CheckMenuItem, items));
        for (index, kind) in kinds.enumerate() {
            let mut own = Accessible::new(Object(":1".into(), format!("/{index}").into()), Flavour::Gtk3);
            let is_selected = u64::from(is_open && kind == Kind::Menu) << State::Selected as u8;
            let states = [State::Visible, State::Showing, State::Checked].map(|state| 1 << state as u8);
            own.facts = Facts { kind, states: states.iter().sum::<u64>() | is_selected, ..Facts::default() };
            own.parent = index.checked_sub(1).map(|previous| previous.min(1));
            own.parent.inspect(|parent| forest.all[*parent].children.push(index));
            forest.all.push(own);
        }
        forest
    }

    fn items(memory: &mut MenuMemory, mut forest: Forest) -> Vec<(Kind, bool)> {
        memory.complete(&mut forest);
        forest.all[1]
            .children
            .iter()
            .map(|item| (forest.all[*item].kind(), forest.all[*item].is(State::Checked)))
            .collect()
    }

    #[test]
    fn a_small_bar_is_read_as_it_is() {
        let mut memory = MenuMemory::default();
        assert_eq!(items(&mut memory, bar(3, false)), [(Kind::CheckMenuItem, true); 3]);
        assert!(!memory.is_in_use());
    }

    #[test]
    fn a_closed_menu_of_a_large_bar_is_as_it_was_when_last_open() {
        let mut memory = MenuMemory::default();
        assert_eq!(items(&mut memory, bar(LARGE, false)), [(Kind::MenuItem, false); LARGE]);
        assert_eq!(items(&mut memory, bar(LARGE, true)), [(Kind::MenuItem, true); LARGE]);
        assert_eq!(items(&mut memory, bar(0, false)), [(Kind::MenuItem, true); LARGE]);
    }
}
