//! What a person uses a control for, as far as its looks tell.

use super::form::{empty_fields, fields};
use crate::state::words::{ends_in_dots, sounds_like_accepting, sounds_like_cancelling, sounds_like_opening};
use crate::state::{Action, Meaning, Node, Offer, Prop, Role, View, Widget, Window, has_an_anchor, parameters, route};

/// The main tasks are taken in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// These five are done to a document. Typing replaces what that has, so one that has anything is put out first.
    Write,
    Export,
    Print,
    Rewrite,
    Save,
    /// Opens a bar's first menu, which may have those commands but does not tell until then.
    FileMenu,
    /// Submits a form.
    Form,
    /// Leads to a form, or to more ways of submitting one.
    Composing,
    /// Opens the first member of a list.
    Member,
    /// Leads to a page, a dialog or a menu.
    Navigation,
    Command,
    /// Changes the language.
    Language,
    Other,
}

impl Usage {
    pub(super) fn of(view: &View, offer: &Offer) -> Self {
        let (window, index) = (&*view.windows[offer.place.window], offer.place.widget);
        let node = &window.widgets[index].node;
        match (offer.action, node.role) {
            (Action::Click | Action::Select, _) if names_a_language(node) => Self::Language,
            (Action::Submit, _) if is_worth_filling(window, index) => Self::Form,
            (Action::Submit, _) => Self::Command,
            (Action::Click, _) if node.actions.contains(&Action::Submit) => Self::Other,
            (Action::TypeText, Role::TextArea | Role::Cell) if is_a_document(window, index) => {
                if node.get(Prop::Text).is_empty() { Self::Write } else { Self::Rewrite }
            }
            (Action::TypeText, _) if node.get(Prop::Text).is_empty() && node.role != Role::Cell => Self::Command,
            (Action::ChooseFile, _) => Self::Command,
            (Action::Click | Action::Select, Role::ListItem | Role::TreeItem | Role::Row | Role::Cell) => {
                Self::of_a_member(window, index)
            }
            (Action::Click, Role::Menu) if node.children.is_empty() && is_the_first_menu(window, index) => {
                Self::FileMenu
            }
            (Action::Select, Role::Tab) | (Action::Click, Role::Menu) => Self::Navigation,
            (Action::Click, Role::CheckBox) if window.root().node.role == Role::Window => Self::Command,
            (Action::Click, Role::CheckBox | Role::RadioButton) => Self::Other,
            (Action::Click, role) if role.family() == Role::Button => Self::of_a_click(window, index),
            (Action::Click, Role::Label) if !node.caption().contains(|it: char| it.is_alphanumeric()) => Self::Other,
            (Action::Click, Role::Label | Role::Image) => Self::Command,
            _ => Self::Other,
        }
    }

    fn of_a_member(window: &Window, index: usize) -> Self {
        let member =
            window.lineage(index).find(|above| window.widgets[*above].node.role != Role::Cell).unwrap_or(index);
        let is_first_cell = member == index || window.widgets[index].position == 0;
        let Widget { node, ordinal, position, parent, .. } = &window.widgets[member];
        let is_on_top = parent.is_some_and(|parent| window.widgets[parent].node.role != Role::TreeItem);
        // A tree's items have names, and so are each the first of their kind.
        match if node.role == Role::TreeItem { position + usize::from(!is_on_top) } else { *ordinal } {
            0 if is_first_cell => Self::Member,
            // Two tell whether a list swaps pages.
            1 if is_first_cell => Self::Command,
            _ => Self::Other,
        }
    }

    fn of_a_click(window: &Window, index: usize) -> Self {
        let (widget, root) = (&window.widgets[index], &window.root().node);
        let (node, caption, is_a_page) = (&widget.node, widget.node.seen_caption(), root.is_a_page());
        let target = node.get(Prop::Target);
        let says =
            |meaning: Meaning| meaning.is_in(caption) || (target.starts_with('/') && meaning.is_in(&route(target)));
        let is_in_a_bar = widget.in_menu || is_in_a_tool_bar(window, index);
        let document =
            [(Meaning::Printing, Self::Print), (Meaning::Exporting, Self::Export), (Meaning::Saving, Self::Save)];
        let menu = window.menu(index).map_or("", |menu| menu.node.caption());
        let for_a_document = document.iter().find(|(meaning, _)| meaning.begins(caption) || meaning.begins(menu));
        match for_a_document {
            _ if !target.is_empty() && !target.starts_with('/') => Self::Other,
            _ if says(Meaning::Removing) || says(Meaning::SigningOut) => Self::Command,
            _ if leads_elsewhere(node, root) && is_a_file(target) => Self::Command,
            _ if leads_elsewhere(node, root) && says(Meaning::Composing) => Self::Composing,
            _ if leads_elsewhere(node, root) => Self::Navigation,
            // A menu has whatever the tool bar has, under its full name.
            _ if !widget.in_menu && is_in_a_bar && has_a_menu_bar(window) => Self::Command,
            _ if !is_in_a_bar && submits(window, index) && !empty_fields(window, index).is_empty() => Self::Form,
            _ if is_a_page && is_in_a_bar && for_a_document.is_none() && !Meaning::Composing.is_all_of(caption) => {
                Self::Command
            }
            Some(_) if !is_in_a_bar && !is_a_page && is_beside_a_cancel(window, index) => Self::Command,
            Some((_, usage)) if root.role == Role::Window && !is_in_a_later_menu(window, index) => *usage,
            _ if follows_a_submit_button(window, index) && !sounds_like_cancelling(caption) => Self::Composing,
            _ if !widget.in_menu && root.role == Role::Window && Meaning::Composing.begins(caption) => Self::Composing,
            _ if !is_in_a_bar && !is_a_page && Meaning::Advancing.begins(caption) => Self::Navigation,
            _ if sounds_like_opening(caption) => Self::Navigation,
            _ if !widget.in_menu && !is_a_page && Meaning::Menu.is_in(caption) => Self::Navigation,
            _ if caption.is_empty() || node.role == Role::ToggleButton => Self::Command,
            _ if !widget.in_menu && root.role == Role::Window && (is_a_page || !has_a_menu_bar(window)) => {
                Self::Navigation
            }
            _ => Self::Command,
        }
    }

    /// Whether the job goes on after the event, with questions to answer and a result to look at.
    pub fn is_an_errand(self) -> bool {
        matches!(self, Self::Save | Self::Export | Self::Print | Self::Form)
    }

    pub fn is_for_a_document(self) -> bool {
        self <= Self::Save
    }
}

/// Whether it is a link to another address of its application.
pub(super) fn leads_elsewhere(node: &Node, page: &Node) -> bool {
    let target = node.get(Prop::Target);
    target.starts_with('/') && !(has_an_anchor(target) && route(target) == route(page.get(Prop::Address)))
}

/// Such as a feed or a download, and not a page.
fn is_a_file(address: &str) -> bool {
    let name = route(address);
    let extension = name.trim_end_matches('/').rsplit('/').next().and_then(|name| name.rsplit_once('.'));
    extension.is_some_and(|(_, it)| ["txt", "rss", "atom", "xml", "json", "csv", "pdf", "zip", "gz"].contains(&it))
}

fn names_a_language(node: &Node) -> bool {
    let sets_one = |(name, value): (&str, &str)| ["lang", "locale", "hl"].contains(&name) && !value.is_empty();
    parameters(node.get(Prop::Target)).any(sets_one)
        || (Meaning::Language.begins(node.caption()) && node.caption().split(' ').count() <= 3)
}

/// The largest thing to write in, in a program's window.
fn is_a_document(window: &Window, index: usize) -> bool {
    let size = |node: &Node| {
        [Prop::Width, Prop::Height].map(|side| node.get(side).parse().unwrap_or(0_u64)).iter().product::<u64>()
    };
    let (node, root) = (&window.widgets[index].node, &window.root().node);
    let areas = || {
        window
            .widgets
            .iter()
            .map(|widget| &widget.node)
            .filter(|other| other.role == Role::TextArea && other.actions.contains(&Action::TypeText))
    };
    let is_the_main_one = match node.role {
        Role::Cell => {
            window
                .widgets
                .iter()
                .position(|other| other.node.role == Role::Cell && other.node.actions.contains(&Action::TypeText))
                == Some(index)
        }
        _ => areas().all(|other| size(other) <= size(node)),
    };
    root.role == Role::Window && !root.is_a_page() && is_the_main_one
}

/// To look something up, take it away or give it up is a command like any other.
fn is_worth_filling(window: &Window, button: usize) -> bool {
    let fields = fields(window, button);
    let says = |meaning: Meaning, index: &usize| meaning.is_in(window.widgets[*index].node.caption());
    !says(Meaning::Removing, &button)
        && !says(Meaning::Searching, &button)
        && !sounds_like_cancelling(window.widgets[button].node.caption())
        && !fields.iter().all(|field| says(Meaning::Searching, field))
}

/// In a dialog that has an OK, no other button does.
fn submits(window: &Window, button: usize) -> bool {
    let caption = |widget: &Widget| {
        Some(widget.node.seen_caption().to_owned()).filter(|it| widget.node.role == Role::Button && !ends_in_dots(it))
    };
    let has_an_ok = || {
        window.root().node.role != Role::Window
            && window.widgets.iter().filter_map(caption).any(|it| sounds_like_accepting(&it))
    };
    let says_so = |caption: &str| {
        [Meaning::Submitting, Meaning::Saving, Meaning::SigningIn, Meaning::Advancing]
            .iter()
            .any(|it| it.begins(caption))
    };
    caption(&window.widgets[button]).is_some_and(|own| sounds_like_accepting(&own) || (says_so(&own) && !has_an_ok()))
}

/// Then it answers a question that the window asks inside itself.
fn is_beside_a_cancel(window: &Window, index: usize) -> bool {
    let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| window.widgets.get(other));
    neighbours.map(|other| &other.node).any(|it| it.role == Role::Button && Meaning::Cancelling.is_all_of(it.caption()))
}

/// As the arrow of a split button does.
pub(super) fn follows_a_submit_button(window: &Window, index: usize) -> bool {
    let previous = window.widgets[..index].iter().rfind(|other| !other.node.actions.is_empty());
    window.widgets[index].node.role != Role::Link
        && previous.is_some_and(|other| {
            other.node.actions.contains(&Action::Submit) && Meaning::Committing.begins(other.node.caption())
        })
}

pub(super) fn is_in_a_tool_bar(window: &Window, index: usize) -> bool {
    window.lineage(index).any(|above| window.widgets[above].node.role == Role::ToolBar)
}

/// The first menu of a bar is the one about the file.
fn is_the_first_menu(window: &Window, index: usize) -> bool {
    window.widgets[index].position == 0 && is_in_the_menu_bar(window, index)
}

fn is_in_the_menu_bar(window: &Window, index: usize) -> bool {
    window.widgets[index].parent.is_some_and(|bar| window.widgets[bar].node.role == Role::MenuBar)
}

fn is_in_a_later_menu(window: &Window, index: usize) -> bool {
    let menu = window.lineage(index).find(|above| is_in_the_menu_bar(window, *above));
    menu.is_some_and(|menu| window.widgets[menu].position > 0)
}

/// One that is folded away has no menus.
fn has_a_menu_bar(window: &Window) -> bool {
    window.widgets.iter().any(|widget| widget.node.role == Role::MenuBar && !widget.node.children.is_empty())
}
