//! A widget in the neutral vocabulary, which still knows where it came from.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use patchwalk_core::geometry::{Point, Rect};
use patchwalk_core::screen::Area;
use patchwalk_core::state::{Action, Key, Node, Prop, Role};
use serde_json::{Value, json};

/// The source of a widget that no toolkit tells of.
pub const NO_SOURCE: usize = usize::MAX;

#[derive(Clone, Debug)]
pub struct Widget {
    pub role: Role,
    pub props: BTreeMap<Prop, String>,
    pub actions: Vec<Action>,
    pub children: Vec<Widget>,
    /// Its index in the forest that it was made from.
    pub source: usize,
    pub area: Option<Rect>,
    /// Where to click a spot.
    pub aim: Option<Point>,
}

impl Widget {
    pub fn new(role: Role, source: usize, area: Option<Rect>) -> Self {
        Self { role, props: BTreeMap::new(), actions: Vec::new(), children: Vec::new(), source, area, aim: None }
    }

    pub fn set(&mut self, prop: Prop, value: impl ToString) -> &mut Self {
        self.props.insert(prop, value.to_string());
        self
    }

    pub fn get(&self, prop: Prop) -> &str {
        self.props.get(&prop).map_or(prop.default_value(), String::as_str)
    }

    pub fn is(&self, prop: Prop) -> bool {
        self.get(prop) == "true"
    }

    pub fn offer(&mut self, actions: &[Action]) -> &mut Self {
        self.actions.extend(actions);
        self
    }

    /// Itself and all that is in it, in the order of reading.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    pub fn visit(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        self.children.iter_mut().for_each(|child| child.visit(change));
    }

    /// Adds where it is on the screen, and where all in it is.
    pub fn add_areas(&self, path: Vec<usize>, around: Rect, areas: &mut Vec<Area>) {
        let seen = self.area.map(|area| area.overlap(around).unwrap_or_default());
        for (index, child) in self.children.iter().enumerate() {
            // An open menu lies outside its title, and may lie outside its window.
            let is_free = self.role == Role::Menu || child.role == Role::Popup;
            child.add_areas(
                [&path[..], &[index]].concat(),
                if is_free { child.area.unwrap_or(around) } else { seen.unwrap_or(around) },
                areas,
            );
        }
        areas.extend(seen.map(|rect| Area { path, rect, ..Area::default() }));
    }

    pub fn node(&self, parent: Rect) -> Arc<Node> {
        let mut props = self.props.clone();
        if let Some(area) = self.area {
            let place = [(Prop::X, area.x - parent.x), (Prop::Y, area.y - parent.y)];
            let size = [(Prop::Width, area.width), (Prop::Height, area.height)];
            props.extend(place.into_iter().chain(size).map(|(prop, pixels)| (prop, pixels.to_string())));
        }
        let children = self.children.iter().map(|child| child.node(self.area.unwrap_or(parent))).collect();
        Arc::new(Node::new(self.role, props, self.actions.clone(), children))
    }
}

/// Adds the subtrees that have not been sent, children first.
pub fn encode(node: &Node, sent: &mut HashSet<Key>, nodes: &mut Vec<Value>) {
    if sent.insert(node.hash) {
        node.children.iter().for_each(|child| encode(child, sent, nodes));
        let children = Vec::from_iter(node.children.iter().map(|child| child.hash.0));
        nodes.push(json!([node.hash.0, node.role, BTreeMap::from_iter(node.props()), node.actions, children]));
    }
}
