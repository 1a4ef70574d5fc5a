use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Action, Key, Prop, Role};

/// A widget with everything inside it. Nodes with the same `hash` are equal, children included.
#[derive(Debug)]
pub struct Node {
    pub hash: Key,
    pub role: Role,
    /// Each with where its value ends in `values`. A run keeps every node, and a string each would take most of it.
    props: Box<[(Prop, u32)]>,
    values: Box<str>,
    pub actions: Vec<Action>,
    pub children: Vec<Arc<Node>>,
}

impl Node {
    /// The value of `Prop::Pixels` for a picture that is not known.
    pub const UNKNOWN_PICTURE: &str = "?";

    pub fn new(role: Role, props: BTreeMap<Prop, String>, actions: Vec<Action>, mut children: Vec<Arc<Node>>) -> Self {
        let props: Vec<_> = props.into_iter().filter(|(prop, value)| value != prop.default_value()).collect();
        let hash = props.iter().fold(Key::of(role.code()), |hash, (prop, value)| hash.with(prop.code()).with(value));
        let hash = actions.iter().fold(hash, |hash, action| hash.with(action.code()));
        let hash = children.iter().fold(hash, |hash, child| hash.and(child.hash));
        let mut values = String::with_capacity(props.iter().map(|(_, value)| value.len()).sum());
        let ends = props.iter().map(|(prop, value)| {
            values.push_str(value);
            (*prop, u32::try_from(values.len()).expect("drivers and bundles have far lower limits"))
        });
        let props = ends.collect();
        children.shrink_to_fit();
        Self { hash, role, props, values: values.into(), actions, children }
    }

    /// The value of a property, or its default.
    pub fn get(&self, prop: Prop) -> &str {
        self.props.iter().position(|(own, _)| *own == prop).map_or(prop.default_value(), |index| self.value(index))
    }

    fn value(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |earlier| self.props[earlier].1);
        &self.values[start as usize..self.props[index].1 as usize]
    }

    pub fn is(&self, prop: Prop) -> bool {
        self.get(prop) == "true"
    }

    /// Its picture as a PNG file in Base64, if it has one that was read.
    pub fn picture(&self) -> Option<&str> {
        Some(self.get(Prop::Pixels)).filter(|file| !file.is_empty() && *file != Self::UNKNOWN_PICTURE)
    }

    /// The part of the screen that was recorded for it, in the same form.
    pub fn screen(&self) -> Option<&str> {
        Some(self.get(Prop::Screen).split_once(' ')?.1)
    }

    /// The properties that differ from their defaults.
    pub fn props(&self) -> impl Iterator<Item = (Prop, &str)> {
        self.props.iter().enumerate().map(|(index, (prop, _))| (*prop, self.value(index)))
    }

    /// The properties whose values differ in another node, in order.
    pub fn differing(&self, other: &Self) -> Vec<Prop> {
        if self.props == other.props && self.values == other.values {
            return Vec::new();
        }
        let mut props: Vec<_> = self.props.iter().chain(&other.props).map(|(prop, _)| *prop).collect();
        props.sort_unstable();
        props.dedup();
        props.retain(|prop| self.get(*prop) != other.get(*prop));
        props
    }

    pub fn first_of(&self, props: &[Prop]) -> &str {
        props.iter().map(|prop| self.get(*prop).trim()).find(|value| !value.is_empty()).unwrap_or_default()
    }

    /// What a person would call this widget.
    pub fn caption(&self) -> &str {
        if self.role.is_content() {
            self.first_of(&[Prop::Text, Prop::Name, Prop::Tooltip, Prop::Icon])
        } else {
            self.first_of(&[Prop::Name, Prop::Label, Prop::Tooltip, Prop::Id, Prop::Icon])
        }
    }

    /// The same, without the names that only the program has for it.
    pub fn seen_caption(&self) -> &str {
        if self.role.is_content() {
            self.first_of(&[Prop::Text, Prop::Name, Prop::Tooltip])
        } else {
            self.first_of(&[Prop::Name, Prop::Label, Prop::Tooltip])
        }
    }

    /// Whether a control is drawn as another is, whatever a screen reader calls the two.
    pub fn has_face_of(&self, other: &Self) -> bool {
        let both = [self, other];
        let [own, their] = both.map(|node| node.get(Prop::Pixels));
        let is_icon =
            |node: &Self| !node.get(Prop::Pixels).is_empty() && node.first_of(&[Prop::Font, Prop::Text]).is_empty();
        let has_same_icon =
            both.into_iter().all(is_icon) && (own == their || [own, their].contains(&Self::UNKNOWN_PICTURE));
        let has_same_text = both.iter().any(|node| !node.get(Prop::Text).is_empty())
            && self.first_of(&[Prop::Text, Prop::Name]) == other.first_of(&[Prop::Text, Prop::Name]);
        let keeps = |size: &Prop| !self.get(*size).is_empty() && self.get(*size) == other.get(*size);
        both.iter().all(|node| node.role.family() == Role::Button)
            && (has_same_icon || has_same_text)
            && [Prop::Width, Prop::Height].iter().all(keeps)
    }

    /// A copy with other properties or children.
    pub fn edited(&self, edit: impl FnOnce(&mut BTreeMap<Prop, String>, &mut Vec<Arc<Self>>)) -> Self {
        let mut props = self.props().map(|(prop, value)| (prop, value.to_owned())).collect();
        let mut children = self.children.clone();
        edit(&mut props, &mut children);
        Self::new(self.role, props, self.actions.clone(), children)
    }

    /// A copy in which the widget at `path` has given way to another.
    pub fn replacing(&self, path: &[usize], replace: impl FnOnce(&Self) -> Self) -> Arc<Self> {
        Arc::new(match path {
            [] => replace(self),
            [child, rest @ ..] => {
                self.edited(|_, children| children[*child] = children[*child].replacing(rest, replace))
            }
        })
    }

    /// The sheet behind a page's menu or panel, which a click closes.
    pub fn is_a_backdrop(&self) -> bool {
        self.role == Role::Button && self.seen_caption().is_empty() && self.get(Prop::Id) == "backdrop"
    }

    /// Whether it is the window of a web page.
    pub fn is_a_page(&self) -> bool {
        !self.get(Prop::Address).is_empty()
    }

    pub fn offers_an_action(&self) -> bool {
        self.children.iter().any(|child| !child.actions.is_empty() || child.offers_an_action())
    }

    /// Whether it holds something to use, other than members.
    pub fn offers_a_control(&self) -> bool {
        self.children
            .iter()
            .any(|child| (!child.role.is_member() && !child.actions.is_empty()) || child.offers_a_control())
    }

    /// The caption that the widget had when it was first seen: a "Play" button stays "Play" while it says "Pause".
    pub fn first_caption(&self) -> &str {
        match self.get(Prop::Origin) {
            "" => self.caption(),
            origin => origin,
        }
    }
}

/// Keeps one copy of each distinct subtree.
#[derive(Default)]
pub struct Interner {
    nodes: FxHashMap<Key, Arc<Node>>,
}

impl Interner {
    pub fn intern(&mut self, node: Node) -> Arc<Node> {
        self.nodes.entry(node.hash).or_insert_with(|| Arc::new(node)).clone()
    }
}
