//! GTK 2 never says that a menu is open, or that its items show. Only the menu's parent knows which one is chosen.

use std::collections::BTreeSet;
use std::ops::Range;

use super::accessible::{Accessible, Forest, Kind, State};
use super::bus::{Bus, Hung};
use super::session::Flavour;

/// Gives a level of widgets the states that GTK 3 would.
pub fn mark_open(bus: &Bus, forest: &mut Forest, level: Range<usize>) -> Result<(), Hung> {
    let mut holders = BTreeSet::new();
    for index in level {
        let Some(parent) = forest.all[index].parent else { continue };
        if is_mute(&forest.all[parent]) && forest.all[parent].is(State::Selected) {
            forest.all[index].facts.add(State::Showing);
        }
        holders.extend((is_mute(&forest.all[index]) && forest.all[index].shows()).then_some(parent));
    }
    let ask = |holder: &usize| forest.all[*holder].object.call("Selection.GetSelectedChild").with(0);
    for (holder, reply) in holders.iter().zip(bus.ask_all(holders.iter().map(ask))?) {
        let chosen = reply.object();
        let mut children = forest.all[*holder].children.iter().copied();
        if let Some(menu) = children.find(|child| Some(&forest.all[*child].object) == chosen.as_ref()) {
            forest.all[menu].facts.add(State::Selected);
        }
    }
    Ok(())
}

fn is_mute(own: &Accessible) -> bool {
    own.flavour == Flavour::Gtk3 && own.kind() == Kind::Menu && !own.is(State::Selectable)
}
