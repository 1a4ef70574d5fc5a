//! Menus. GTK 3 puts the items in the menu's own entry, Qt in a pop-up under it, and GTK 4 has them only while they show.

use patchwalk_core::state::{Action, Prop, Role};

use super::Translator;
use crate::driver::atspi::accessible::{Kind, State};
use crate::driver::atspi::session::Flavour;
use crate::driver::atspi::widget::Widget;
use crate::driver::display::Display;

impl Translator<'_> {
    /// Whether it floats over its window, and is not the inside of an entry of another menu.
    pub fn is_popup(&self, index: usize) -> bool {
        let own = &self.forest.all[index];
        match own.flavour {
            Flavour::Gtk3 if own.kind() == Kind::Menu => {
                own.name().is_empty() && !own.is_in_menu && !self.is_in_bar(index)
            }
            Flavour::Gtk3 if own.kind() == Kind::PopupMenu => true,
            Flavour::Gtk3 => own.kind() == Kind::Container && own.is(State::Modal) && own.parent.is_some(),
            Flavour::Gtk4 => own.kind() == Kind::Menu || own.class().is_some_and(|class| class.ends_with("Popover")),
            Flavour::Qt => own.kind() == Kind::PopupMenu,
        }
    }

    fn is_in_bar(&self, index: usize) -> bool {
        self.forest.lineage(index).any(|above| self.forest.all[above].kind() == Kind::MenuBar)
    }

    pub fn add_popup(&mut self, index: usize) {
        let mut popup = self.begin(Role::Popup, index);
        if popup.area.is_some() {
            let opener = self.forest.all[index].parent.filter(|above| self.forest.all[*above].parent.is_some());
            let names = opener
                .into_iter()
                .flat_map(|opener| [self.forest.all[opener].facts.description.clone(), self.caption(opener)]);
            popup.set(Prop::Origin, names.into_iter().find(|name| !name.is_empty()).unwrap_or_default());
            popup.children = self.children(index);
            self.popups.push(popup);
        }
    }

    pub(super) fn item(&mut self, index: usize) -> Option<Widget> {
        let own = &self.forest.all[index];
        let name = self.caption(index);
        // Qt's hidden items have no size, and its sections and GTK's separators have no name.
        if (own.flavour == Flavour::Qt && own.area.is_none()) || name.is_empty() {
            return None;
        }
        let inside = own.children.iter().copied().find(|child| self.is_popup(*child));
        let holder = match own.flavour {
            Flavour::Gtk3 => (own.kind() == Kind::Menu).then_some(index),
            Flavour::Qt => inside,
            Flavour::Gtk4 => {
                inside.inspect(|popup| self.add_popup(*popup));
                None
            }
        };
        let role = match own.kind() {
            _ if holder.is_some() => Role::Menu,
            Kind::CheckMenuItem => Role::CheckMenuItem,
            Kind::RadioMenuItem => Role::RadioMenuItem,
            _ => Role::MenuItem,
        };
        let mut item = self.begin(role, index);
        item.set(Prop::Name, name);
        if let Some(holder) = holder {
            item.children = self.children(holder);
            let is_open = item.children.iter().any(|child| child.area.is_some());
            item.set(Prop::Expanded, is_open).offer(if is_open { &[] } else { &[Action::Click] });
            return Some(item);
        }
        let shortcut = match own.flavour {
            Flavour::Gtk4 => self.wording(index).get(1).map_or_else(String::new, |keys| (*keys).to_owned()),
            _ => shortcut(&own.keys),
        };
        item.set(Prop::Checked, own.is(State::Checked)).offer(&[Action::Click]);
        if own.flavour != Flavour::Gtk4 && self.is_in_bar(index) && Display::knows_keys(&shortcut) {
            item.offer(&[Action::PressShortcut]);
        }
        item.set(Prop::Shortcut, shortcut);
        Some(item)
    }
}

/// GTK gives the mnemonic, the way through the menus and the shortcut. Qt gives the shortcut, or else the mnemonic.
fn shortcut(keys: &str) -> String {
    match Vec::from_iter(keys.split(';'))[..] {
        [_, _, own] => {
            own.replace("<Primary>", "<Ctrl>").replace("<Control>", "<Ctrl>").replace('<', "").replace('>', "+")
        }
        [own] if own.strip_prefix("Alt+").is_none_or(|key| key.chars().count() > 1) => own.to_owned(),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mnemonic_is_no_shortcut() {
        let keys = ["w;<Alt>f:w;<Primary><Shift>n", "m;<Alt>f:m;", "Alt+N", "Alt+Left", "Ctrl+S"];
        assert_eq!(keys.map(shortcut), ["Ctrl+Shift+n", "", "", "Alt+Left", "Ctrl+S"]);
    }
}
