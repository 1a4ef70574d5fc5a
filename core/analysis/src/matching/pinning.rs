//! The pairs that need no scoring.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::widgets::Work;
use crate::state::words::{ends_with_name, has_digit, plain, skeleton};
use crate::state::{Action, Key, Node, Pair, Prop, Role, Side};

const MAX_MERGED: usize = 4;

impl Work<'_> {
    /// Joins what the user says is the same control, if each window has just one of that name.
    pub(super) fn pin_named(&mut self, names: &Pair<String>) {
        let named = Pair::from_fn(|side| {
            let window = self.windows[side];
            let controls = (1..window.widgets.len()).filter(|index| !window.widgets[*index].node.actions.is_empty());
            controls.filter(|index| ends_with_name(&window.trail(*index), &names[side])).collect::<Vec<_>>()
        });
        if let (&[before], &[after]) = (&named.before[..], &named.after[..]) {
            self.join(Pair::new(before, after));
        }
    }

    pub(super) fn pin_children(&mut self, pair: Pair<usize>) {
        let children = Pair::from_fn(|side| self.windows[side].children(pair[side]).collect::<Vec<_>>());
        let in_order = children.before.iter().zip(&children.after).map(|(before, after)| Pair::new(*before, *after));
        if children.before.len() == children.after.len() && in_order.clone().all(|pair| self.lines_up(pair)) {
            in_order.for_each(|pair| self.join(pair));
        } else {
            self.pin(&children, sibling_mark, usize::MAX);
            self.pin(&children, face_mark, 1);
        }
    }

    /// Content goes by position here, so that two values that changed places are seen as changed.
    fn lines_up(&self, pair: Pair<usize>) -> bool {
        let (before, after) = (self.node(Side::Before, pair.before), self.node(Side::After, pair.after));
        let has_same_name = unnumbered(before.first_caption()) == unnumbered(after.first_caption())
            && heading(before) == heading(after);
        let is_drawn_alike =
            || before.has_face_of(after) && [Prop::X, Prop::Y].iter().all(|at| before.get(*at) == after.get(*at));
        before.role == after.role && (before.role.is_content() || has_same_name || is_drawn_alike())
    }

    /// Joins, in order, the free widgets that carry one mark as often on each side, and at most `most` times.
    fn pin(&mut self, among: &Pair<Vec<usize>>, mark: impl Fn(&Node) -> Option<Key>, most: usize) {
        let mut marked: FxHashMap<Key, Pair<Vec<usize>>> = FxHashMap::default();
        for side in Side::BOTH {
            for &index in among[side].iter().filter(|index| self.is_free(side, **index)) {
                if let Some(mark) = mark(self.node(side, index)) {
                    marked.entry(mark).or_default()[side].push(index);
                }
            }
        }
        let even = marked.values().filter(|same| same.before.len() == same.after.len() && same.before.len() <= most);
        let mut pairs: Vec<_> = even.flat_map(|same| same.before.iter().zip(&same.after)).collect();
        pairs.sort_unstable();
        pairs.into_iter().for_each(|(before, after)| self.join(Pair::new(*before, *after)));
    }

    /// Follows the widgets that kept a unique caption or id, wherever within two containers they went.
    pub(super) fn pin_moved(&mut self, containers: Pair<usize>) {
        let free = Pair::from_fn(|side| self.free_within(side, containers[side]).collect::<Vec<_>>());
        if free.before.is_empty() || free.after.is_empty() {
            return;
        }
        let mark = |node: &Node, family: Role, text: &str| {
            let is_value = node.role.is_content() && (is_value(node) || !text.contains(char::is_alphabetic));
            (!text.is_empty() && !node.role.is_member() && !is_value).then(|| Key::of(family.code()).with(&plain(text)))
        };
        self.pin(&free, |node| mark(node, node.role.family(), node.first_caption()), 1);
        self.pin(&free, |node| mark(node, node.role.family(), node.get(Prop::Id)), 1);
        // A link may have become a tab, or a text that answers clicks.
        self.pin(&free, |node| mark(node, Role::Button, node.first_caption()).filter(|_| is_command(node)), 1);
    }

    /// What recurs in a window may be unique within its panel, and a panel's only field needs no caption.
    pub(super) fn pin_within_containers(&mut self) {
        for before in (1..self.windows.before.widgets.len()).rev() {
            let Some(after) = self.pairing.partners.before[before] else { continue };
            let containers = Pair::new(before, after);
            self.pin_moved(containers);
            if self.node(Side::Before, before).is(Prop::Repeated) {
                let inside = Pair::from_fn(|side| {
                    (containers[side]..self.windows[side].widgets[containers[side]].end).collect::<Vec<_>>()
                });
                for family in [Role::TextField, Role::ComboBox] {
                    let fields = Pair::from_fn(|side| {
                        inside[side]
                            .iter()
                            .filter(|index| self.node(side, **index).role.family() == family)
                            .collect::<Vec<_>>()
                    });
                    if let (&[&before], &[&after]) = (&fields.before[..], &fields.after[..]) {
                        self.join(Pair::new(before, after));
                    }
                }
            }
        }
    }

    /// Follows neighbours whose captions, put together, are all that one new control says.
    pub(super) fn pin_merged(&mut self) {
        let mut runs: BTreeMap<String, Vec<Vec<usize>>> = BTreeMap::new();
        let is_leaf = |index: &usize| self.node(Side::Before, *index).children.is_empty();
        let leaves: Vec<_> = (1..self.windows.before.widgets.len()).filter(is_leaf).collect();
        for run in (2..=MAX_MERGED).flat_map(|length| leaves.windows(length)) {
            let nodes = || run.iter().map(|index| self.node(Side::Before, *index));
            if run.iter().all(|index| self.is_free(Side::Before, *index))
                && nodes().all(|node| is_command(node) && !node.caption().is_empty())
            {
                let words = nodes().map(|node| plain(node.caption())).collect::<Vec<_>>().join(" ");
                runs.entry(words).or_default().push(run.to_vec());
            }
        }
        for after in self.free_within(Side::After, 0).collect::<Vec<_>>() {
            let node = self.node(Side::After, after);
            if let Some([run]) = runs.remove(&plain(node.first_of(&[Prop::Text, Prop::Name]))).as_deref()
                && is_command(node)
                && run.iter().all(|before| self.is_free(Side::Before, *before))
            {
                self.join(Pair::new(run[0], after));
                self.pairing.merged.extend(run.iter().map(|before| (*before, after)));
            }
        }
    }
}

fn is_command(node: &Node) -> bool {
    let is_used_at_a_click = node.actions.contains(&Action::Click) || node.role == Role::Tab;
    is_used_at_a_click && matches!(node.role.family(), Role::Button | Role::Tab | Role::Label)
}

/// What tells a panel from the others of its kind.
fn heading(node: &Node) -> String {
    if node.is(Prop::Repeated) { skeleton(node.get(Prop::Heading)) } else { String::new() }
}

/// What makes two children of paired parents plainly the same.
fn sibling_mark(node: &Node) -> Option<Key> {
    let role = Key::of(node.role.family().code());
    match node.role {
        Role::Row => Some(node.children.iter().fold(role, |mark, cell| mark.with(cell.caption()))),
        Role::Label if is_value(node) => None,
        _ if node.caption().is_empty() => Some(role.with(node.get(Prop::Class)).with(&heading(node))),
        _ => Some(role.with(&unnumbered(node.first_caption()))),
    }
}

/// A button that shows only an icon, by that and by where it is.
fn face_mark(node: &Node) -> Option<Key> {
    let face = [Prop::Pixels, Prop::X, Prop::Y].iter().fold(Key::default(), |mark, prop| mark.with(node.get(*prop)));
    (node.picture().is_some() && node.has_face_of(node)).then_some(face)
}

/// A number, with or without a unit, says nothing about which label shows it.
fn is_value(node: &Node) -> bool {
    let caption = node.caption();
    !caption.contains(char::is_alphabetic)
        || (caption.starts_with(|it: char| it.is_ascii_digit()) && !caption.contains(' '))
}

/// Without the words that may be version numbers.
fn unnumbered(caption: &str) -> Cow<'_, str> {
    let is_dotted = |word: &str| word.split('.').filter(|part| has_digit(part)).nth(1).is_some();
    match caption.split(' ').any(is_dotted) {
        true => {
            Vec::from_iter(caption.split(' ').map(|word| if is_dotted(word) { "#" } else { word })).join(" ").into()
        }
        false => caption.into(),
    }
}
