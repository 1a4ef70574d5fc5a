//! A .GUI file: the windows that GUITAR has seen, as one snapshot.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};
use patchwalk_core::state::{Action, EventKey, Node, Offer, Place, Prop, Role, Snapshot, View, Views};
use roxmltree::Node as Element;

use super::{all, text_in};

/// By a part of the class's name. The first that fits counts.
#[rustfmt::skip]
const ROLES: [(&str, Role); 17] = [
    ("MenuBar", Role::MenuBar), ("CheckBoxMenuItem", Role::CheckMenuItem), ("RadioButtonMenuItem", Role::RadioMenuItem),
    ("MenuItem", Role::MenuItem), ("JMenu", Role::Menu), ("CheckBox", Role::CheckBox), ("RadioButton", Role::RadioButton),
    ("ToggleButton", Role::ToggleButton), ("Button", Role::Button), ("TextField", Role::TextField),
    ("JText", Role::TextArea), ("JComboBox", Role::ComboBox), ("JTabbedPane", Role::TabList), ("JTable", Role::Table),
    ("JTree", Role::Tree), ("JList", Role::List), ("Label", Role::Label),
];

pub(super) struct Structure {
    pub state: Snapshot,
    view: Arc<View>,
    /// By GUITAR's id.
    places: HashMap<String, Place>,
    /// The id of a widget that opens a window, by that window's title.
    openers: HashMap<String, String>,
}

impl Structure {
    pub fn of(root: Element<'_, '_>) -> Result<Self> {
        let (mut windows, mut places, mut openers) = (Vec::new(), HashMap::new(), HashMap::new());
        for (window, gui) in all(root, "GUI").enumerate() {
            let (mut ids, frame) = (vec![""], all(gui, "Window").next().unwrap_or(gui));
            let children = widgets_in(gui, &mut ids);
            let placed = ids.into_iter().enumerate().map(|(widget, id)| (id.to_owned(), Place { window, widget }));
            places.extend(placed);
            for element in gui.descendants().filter(|element| !property(*element, "Invokelist").is_empty()) {
                openers.entry(property(element, "Invokelist").to_owned()).or_insert(property(element, "ID").to_owned());
            }
            let role = if property(frame, "Rootwindow") == "true" { Role::Window } else { Role::Dialog };
            let props = [(Prop::Name, property(frame, "Title").to_owned()), (Prop::Id, format!("window {window}"))];
            windows.push(Arc::new(Node::new(role, props.into(), Vec::new(), children)));
        }
        ensure!(!windows.is_empty(), "it has no window");
        let state = Snapshot { windows, ..Snapshot::default() };
        Ok(Self { view: Views::default().of(&state), state, places, openers })
    }

    pub fn offer(&self, id: &str) -> Option<Offer> {
        let place = *self.places.get(id)?;
        self.view.offer_at(place, *self.view.widget(place).node.actions.first()?)
    }

    pub fn words(&self, id: &str) -> Option<String> {
        Some(self.view.describe(&self.offer(id)?))
    }

    pub fn opener_of(&self, window: usize) -> Option<EventKey> {
        let root = &self.view.windows[window].root().node;
        Some(self.offer(self.openers.get(root.caption()).filter(|_| root.role == Role::Dialog)?)?.event)
    }
}

/// Leaves out what only arranges others. `ids` gets those of the rest, parents before their children.
fn widgets_in<'a>(parent: Element<'a, '_>, ids: &mut Vec<&'a str>) -> Vec<Arc<Node>> {
    let mut nodes = Vec::new();
    for element in
        parent.children().filter(|child| ["Container", "Contents", "Widget"].contains(&child.tag_name().name()))
    {
        let (handler, class) = (property(element, "ReplayableAction"), property(element, "Class"));
        let known = ROLES.iter().find(|(part, _)| class.contains(part)).map(|(_, role)| *role);
        let (role, action) = match handler.rsplit('.').next().unwrap_or_default() {
            "" if known == Some(Role::Label) && !property(element, "text").is_empty() => (Role::Label, None),
            "" => {
                nodes.extend(widgets_in(element, ids));
                continue;
            }
            "JFCEditableTextHandler" => (known.unwrap_or(Role::TextField), Some(Action::TypeText)),
            "JFCSelectFromParent" => (Role::Tab, Some(Action::Select)),
            "JFCSelectionHandler" => (known.unwrap_or(Role::List), Some(Action::Select)),
            _ => (known.unwrap_or(Role::Button), Some(Action::Click)),
        };
        // GUITAR makes titles up from positions, and gives a field's content as its title.
        let title = Some(property(element, "Title")).filter(|title| !title.starts_with("Pos("));
        let caption = match role.family() {
            Role::Label | Role::TextField => (Prop::Text, property(element, "text")),
            _ => (Prop::Name, title.unwrap_or_default()),
        };
        let props = [caption, (Prop::Class, class)].map(|(prop, value)| (prop, value.to_owned()));
        ids.push(property(element, "ID"));
        nodes.push(Arc::new(Node::new(role, BTreeMap::from(props), Vec::from_iter(action), widgets_in(element, ids))));
    }
    nodes
}

fn property<'a>(element: Element<'a, '_>, name: &str) -> &'a str {
    let mut properties =
        element.children().filter(|child| child.has_tag_name("Attributes")).flat_map(|all| all.children());
    properties.find(|property| text_in(*property, "Name") == name).map_or("", |property| text_in(property, "Value"))
}
