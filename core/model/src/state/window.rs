//! A window laid out flat, with an identity for each widget that does not depend on state or on volatile text.

use std::iter::successors;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::words::{brief, has_digit, quote, skeleton};
use super::{Action, Key, Node, Prop, Role, WidgetKey};

/// A collection up to the first size is tested whole, and a larger one to the second.
const MEMBERS: (usize, usize) = (12, 5);
const ROWS: (usize, usize) = (6, 2);
const NAVIGATING_MEMBERS: usize = 40;
const TREE_DEPTH: usize = 4;
const LOOKALIKES: usize = 12;
const NUMBERED_LOOKALIKES: usize = 500;

/// Whether a widget's events are tested. Repeated structures are sampled, so that the graph is finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sample {
    Always,
    /// Only if it came with the first of its kind: "Track 20" in a fixed row, but not the twentieth "Add row".
    IfAtOnce,
    /// Only if its collection turns out to swap panels, like the tree of a preferences dialog.
    IfNavigating,
    Never,
}

#[derive(Debug)]
pub struct Widget {
    pub node: Arc<Node>,
    pub key: WidgetKey,
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
    /// Its index among its parent's children.
    pub position: usize,
    /// How many widgets like it come before it.
    pub ordinal: usize,
    pub first_alike: WidgetKey,
    /// What it shares with its counterparts in the other panels of a row, or in the other records of a list or table.
    pub pattern: Option<Key>,
    /// Its window is visible and the menus around it are open.
    pub showing: bool,
    /// It is enabled, and so is the menu or collection that it is part of.
    pub enabled: bool,
    pub in_menu: bool,
    pub sample: Sample,
    /// The list, tree or table of which it is a member.
    pub collection: Option<usize>,
}

/// The widgets of one window, parents before their children. The first is the window itself.
#[derive(Debug)]
pub struct Window {
    pub widgets: Vec<Widget>,
    pub has_open_menu: bool,
    /// Equal for two states of a window that differ in nothing that matching looks at first.
    pub outline: Key,
}

impl Window {
    pub fn new(root: &Arc<Node>) -> Self {
        let mut window = Self { widgets: Vec::new(), has_open_menu: false, outline: Key::default() };
        window.add(root, None, 0, window_key(root), &mut FxHashMap::default());
        window
    }

    /// `kind` is the identity that the widget shares with its lookalikes.
    fn add(
        &mut self,
        node: &Arc<Node>,
        parent: Option<usize>,
        position: usize,
        kind: Key,
        lookalikes: &mut FxHashMap<Key, usize>,
    ) {
        let mut count = |kind: Key| {
            let seen = lookalikes.entry(kind).or_default();
            std::mem::replace(seen, *seen + 1)
        };
        let (ordinal, twins) = (count(kind), count(kind.with(node.caption())));
        let (index, key) = (self.widgets.len(), WidgetKey(kind.nth(ordinal)));
        let above = parent.map(|parent| &self.widgets[parent]);
        let in_closed_menu = above.is_some_and(|above| above.node.role == Role::Menu && !above.node.is(Prop::Expanded));
        let is_part_of = |above: &Widget| {
            above.node.role == Role::Menu
                || node.role.is_member()
                || matches!(node.role, Role::ColumnHeader | Role::Tab)
        };
        let is_menu = matches!(node.role, Role::MenuBar | Role::Menu | Role::Popup);
        let widget = Widget {
            node: node.clone(),
            key,
            parent,
            end: index,
            position,
            ordinal,
            first_alike: WidgetKey(kind.nth(0)),
            pattern: pattern_of(node, above, position),
            showing: above.is_none_or(|above| above.showing) && !in_closed_menu && node.is(Prop::Visible),
            enabled: above.is_none_or(|above| above.enabled || !is_part_of(above)) && node.is(Prop::Enabled),
            in_menu: is_menu || above.is_some_and(|above| above.in_menu),
            sample: self.sample(node, parent, ordinal, twins, position),
            collection: above.filter(|_| node.role.is_member()).and_then(|above| above.collection.or(parent)),
        };
        self.has_open_menu |= node.role == Role::Popup || (node.role == Role::Menu && node.is(Prop::Expanded));
        self.outline = match node.role {
            Role::Label => self.outline.and(key).with(&skeleton(node.caption())),
            _ => self.outline.and(key).with(node.caption()).with(&skeleton(node.get(Prop::Heading))),
        };
        self.widgets.push(widget);

        // Panels and tabs come and go, so their number must not be part of what is inside them.
        let scope = if node.role.is_layout() || node.role == Role::Tab { kind } else { key.0 };
        for (position, child) in node.children.iter().enumerate() {
            self.add(child, Some(index), position, kind_of(scope, node.role, &node.children[position..]), lookalikes);
        }
        self.widgets[index].end = self.widgets.len();
    }

    /// `twins` counts the earlier lookalikes whose captions are the same to the last digit.
    fn sample(&self, node: &Node, parent: Option<usize>, ordinal: usize, twins: usize, position: usize) -> Sample {
        let (Some(parent), role) = (parent, node.role) else { return Sample::Always };
        let depth = || self.lineage(parent).filter(|above| self.widgets[*above].node.role == Role::TreeItem).count();
        let tested = |(whole, part): (usize, usize)| {
            let siblings = self.widgets[parent].node.children.iter().filter(|sibling| sibling.role == role);
            if siblings.take(whole + 1).count() <= whole { whole } else { part }
        };
        let among = |always: usize, rank: usize| match rank {
            _ if rank < always => Sample::Always,
            _ if rank < NAVIGATING_MEMBERS => Sample::IfNavigating,
            _ => Sample::Never,
        };
        let own = match role {
            Role::Row if ordinal >= tested(ROWS) => Sample::Never,
            Role::Choice | Role::ListItem => among(tested(MEMBERS), ordinal),
            Role::TreeItem if depth() >= TREE_DEPTH => Sample::Never,
            Role::TreeItem => among(tested(MEMBERS) >> depth().saturating_sub(1), position),
            _ if role.is_layout() || ordinal < LOOKALIKES => Sample::Always,
            // Bare numbers are days or pages, which all do the same.
            _ if twins < LOOKALIKES
                && ordinal < NUMBERED_LOOKALIKES
                && node.caption().contains(char::is_alphabetic) =>
            {
                Sample::IfAtOnce
            }
            _ => Sample::Never,
        };
        own.max(self.widgets[parent].sample)
    }

    pub fn root(&self) -> &Widget {
        &self.widgets[0]
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        let within = move |index: usize| (index < self.widgets[parent].end).then_some(index);
        successors(within(parent + 1), move |child| within(self.widgets[*child].end))
    }

    /// The widget and its ancestors, innermost first.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(index), |index| self.widgets[*index].parent)
    }

    /// The nearest ancestor that a person would name as the widget's place.
    pub fn container(&self, index: usize) -> usize {
        let has_name = |node: &Node| !node.role.is_layout() || !node.get(Prop::Name).is_empty();
        self.lineage(index).skip(1).find(|above| has_name(&self.widgets[*above].node)).unwrap_or(0)
    }

    /// The panel or member by which a person tells a widget from others with the same caption, if it needs one.
    pub fn telling_panel(&self, index: usize) -> Option<usize> {
        let node = &self.widgets[index].node;
        let twins =
            self.widgets.iter().filter(|other| other.node.role == node.role && other.node.caption() == node.caption());
        let is_telling = |above: &usize| {
            let above = &self.widgets[*above].node;
            let heading = if above.role.is_member() { above.caption() } else { above.get(Prop::Heading) };
            above.role == Role::Row || (!heading.is_empty() && heading != node.caption())
        };
        self.lineage(index).skip(1).find(is_telling).filter(|_| twins.count() > 1)
    }

    /// The menu that holds the widget.
    pub fn menu(&self, index: usize) -> Option<&Widget> {
        self.lineage(index).skip(1).map(|above| &self.widgets[above]).find(|above| above.node.role == Role::Menu)
    }

    /// What a dialog has to say: its first text, or else its title.
    pub fn message(&self) -> &str {
        self.prose().next().unwrap_or(self.root().node.caption())
    }

    /// The texts of its labels and text areas.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        let prose = self.widgets.iter().filter(|widget| matches!(widget.node.role, Role::Label | Role::TextArea));
        prose.map(|widget| widget.node.get(Prop::Text)).filter(|text| !text.is_empty())
    }

    /// Such as `menu item "Save"`, or `text field 2` for one with no caption.
    pub fn describe(&self, index: usize) -> String {
        self.describe_with_article(index, "the ")
    }

    /// The same, where a sentence has an article of its own.
    pub fn describe_bare(&self, index: usize) -> String {
        self.describe_with_article(index, "")
    }

    fn describe_with_article(&self, index: usize, article: &str) -> String {
        let widget = &self.widgets[index];
        let noun = widget.node.role.words();
        match widget.node.caption() {
            "" if !widget.node.get(Prop::Heading).is_empty() => {
                format!("{noun} {}", quote(widget.node.get(Prop::Heading)))
            }
            // Pictures are numbered together with the labels beside them.
            "" if widget.ordinal == 0 || widget.node.role == Role::Image && self.is_first_picture(index) => {
                format!("{article}{noun}")
            }
            "" => format!("{noun} {}", widget.ordinal + 1),
            caption => format!("{noun} {}", quote(caption)),
        }
    }

    fn is_first_picture(&self, index: usize) -> bool {
        !self.widgets[..index]
            .iter()
            .any(|earlier| earlier.node.role == Role::Image && earlier.node.caption().is_empty())
    }

    /// As its user would name it, and so never by an id or a class: by its caption, its tooltip or its neighbour.
    pub fn name(&self, index: usize) -> String {
        let (node, noun) = (&self.widgets[index].node, self.widgets[index].node.role.words());
        let is_hidden = !node.caption().is_empty() && node.seen_caption().is_empty();
        let is_a_sign = node.seen_caption().chars().count() == 1 && !node.role.is_member();
        match node.get(Prop::Tooltip) {
            tooltip if is_a_sign && !tooltip.is_empty() => format!("{noun} {}", quote(tooltip)),
            _ if is_hidden => match self.neighbour(index) {
                Some(caption) => format!("the {noun} beside {}", quote(caption)),
                None => format!("the {noun}"),
            },
            _ => self.describe(index),
        }
    }

    /// The caption of the nearest sibling that has one, or else of the parent.
    fn neighbour(&self, index: usize) -> Option<&str> {
        let parent = self.widgets[index].parent?;
        let named = self.children(parent).filter(|other| !self.widgets[*other].node.seen_caption().is_empty());
        let nearest = named.min_by_key(|other| self.widgets[*other].position.abs_diff(self.widgets[index].position));
        let caption = self.widgets[nearest.unwrap_or(parent)].node.seen_caption();
        (!caption.is_empty() && nearest.unwrap_or(parent) > 0).then_some(caption)
    }

    /// Such as `File > Save`.
    pub fn trail(&self, index: usize) -> String {
        let places = successors(Some(index), |index| Some(self.container(*index)).filter(|above| *above != 0));
        let mut names: Vec<_> = places
            .map(|place| match self.widgets[place].node.caption() {
                "" => self.describe_bare(place),
                caption => brief(caption),
            })
            .collect();
        names.reverse();
        names.join(" > ")
    }
}

fn pattern_of(node: &Node, above: Option<&Widget>, position: usize) -> Option<Key> {
    let is_repeated = node.is(Prop::Repeated) || (node.role.is_record() && node.offers_a_control());
    let scope = above?.pattern.or(above.map(|above| above.key.0).filter(|_| is_repeated))?.with(node.role.code());
    Some(match node.role {
        Role::Cell => scope.nth(position),
        _ if node.is(Prop::Repeated) => scope.with(node.get(Prop::Class)),
        role if role.is_layout() || (role.is_content() && node.actions.is_empty()) || role.is_member() => scope,
        _ => scope.with(&lasting_name(node, above?.node.role)),
    })
}

/// What a control is called, without the data of the record that it stands for.
fn lasting_name(node: &Node, parent: Role) -> String {
    let (target, id) = (node.get(Prop::Target), node.get(Prop::Id));
    match node.role {
        Role::Link if parent.is_member() && has_digit(target) => skeleton(&target.replace(['/', '?', '&'], " ")),
        Role::CheckBox if parent == Role::Cell && !id.is_empty() => skeleton(id),
        _ => skeleton(node.first_caption()),
    }
}

/// The key of the window that shows a route.
pub fn page_key(route: &str) -> WidgetKey {
    WidgetKey(Key::of(route).nth(0))
}

fn window_key(root: &Node) -> Key {
    match root.get(Prop::Id) {
        "" => Key::of(root.get(Prop::Class)).with(&skeleton(root.first_caption())),
        id => Key::of(id),
    }
}

/// The identity of the first of `siblings`, but for its number among lookalikes.
fn kind_of(scope: Key, parent: Role, siblings: &[Arc<Node>]) -> Key {
    let node = &siblings[0];
    let kind = scope.with(node.role.code());
    match node.role {
        // A label's text may be anything, so unless it is used like a button it goes by the control that follows it.
        Role::Label | Role::Image if !node.actions.contains(&Action::Click) => {
            let control = siblings.iter().find(|sibling| !sibling.role.is_content() && sibling.role != Role::Popup);
            scope.with("label").with(&control.map_or_else(String::new, |control| skeleton(control.first_caption())))
        }
        Role::Choice | Role::ListItem | Role::Row | Role::Cell => kind,
        Role::Spot => kind.with(node.caption()),
        Role::Group if node.is(Prop::Repeated) => {
            kind.with(node.get(Prop::Class)).with(&skeleton(node.get(Prop::Heading)))
        }
        Role::Group | Role::Layer | Role::Canvas => {
            kind.with(node.get(Prop::Class)).with(&skeleton(node.first_caption()))
        }
        _ => kind.with(&lasting_name(node, parent)),
    }
}
