//! Pairs the widgets of two windows: what is plainly the same is pinned, and the rest is an assignment.

use std::collections::BTreeMap;

use super::Weights;
use super::assignment::assign;
use super::signature::Signature;
use crate::state::words::{plain, skeleton};
use crate::state::{Key, Node, Pair, Prop, Role, Side, Window};

const NO_MATCH: f64 = 0.45;
const SIGNATURE_SHARE: f64 = 0.6;

#[derive(Debug)]
pub struct WidgetPairing {
    pub partners: Pair<Vec<Option<usize>>>,
    /// For each widget of BEFORE: nothing but its position speaks for its partner.
    pub doubtful: Vec<bool>,
}

pub fn pair(windows: Pair<&Window>, weights: &Weights) -> WidgetPairing {
    let partners = windows.map(|window| vec![None; window.widgets.len()]);
    let doubtful = vec![false; windows.before.widgets.len()];
    let mut work = Work { windows, weights, pairing: WidgetPairing { partners, doubtful } };
    work.join(Pair::new(0, 0));
    work.pin_moved();
    // Containers first, because each pair of them pins what is inside.
    work.assign_rest(|node| !node.children.is_empty());
    work.assign_rest(|_| true);
    work.pairing
}

struct Work<'a> {
    windows: Pair<&'a Window>,
    weights: &'a Weights,
    pairing: WidgetPairing,
}

/// A widget's surroundings, all as indices of BEFORE.
#[derive(Clone, Copy)]
struct Context {
    container: Option<usize>,
    /// The nearest siblings that have partners.
    previous: Option<usize>,
    next: Option<usize>,
    /// How many siblings lie between it and `previous`.
    offset: usize,
}

impl<'a> Work<'a> {
    fn node(&self, side: Side, index: usize) -> &'a Node {
        &self.windows[side].widgets[index].node
    }

    fn is_free(&self, side: Side, index: usize) -> bool {
        self.pairing.partners[side][index].is_none()
    }

    fn join(&mut self, pair: Pair<usize>) {
        if !self.is_free(Side::Before, pair.before) || !self.is_free(Side::After, pair.after) {
            return;
        }
        self.pairing.partners.before[pair.before] = Some(pair.after);
        self.pairing.partners.after[pair.after] = Some(pair.before);

        let children = Pair::from_fn(|side| self.windows[side].children(pair[side]).collect::<Vec<_>>());
        let in_order = children.before.iter().zip(&children.after).map(|(before, after)| Pair::new(*before, *after));
        if children.before.len() == children.after.len() && in_order.clone().all(|pair| self.lines_up(pair)) {
            in_order.for_each(|pair| self.join(pair));
        } else {
            self.pin(&children, sibling_mark, usize::MAX);
        }
    }

    /// Content goes by position here, so that two values that changed places are seen as changed.
    fn lines_up(&self, pair: Pair<usize>) -> bool {
        let (before, after) = (self.node(Side::Before, pair.before), self.node(Side::After, pair.after));
        let has_same_name = before.first_caption() == after.first_caption() && heading(before) == heading(after);
        before.role == after.role && (before.role.is_content() || has_same_name)
    }

    /// Joins, in order, the free widgets that carry one mark as often on each side, and at most `most` times.
    fn pin(&mut self, among: &Pair<Vec<usize>>, mark: impl Fn(&Node) -> Option<Key>, most: usize) {
        let mut marked: BTreeMap<Key, Pair<Vec<usize>>> = BTreeMap::new();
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

    /// Follows the widgets that kept a unique caption or id, wherever in the window they went.
    fn pin_moved(&mut self) {
        let all = self.windows.map(|window| (0..window.widgets.len()).collect::<Vec<_>>());
        let mark = |node: &Node, text: &str| {
            let is_value = node.role.is_content() && !text.contains(char::is_alphabetic);
            (!text.is_empty() && !node.role.is_member() && !is_value)
                .then(|| Key::of(node.role.family().code()).with(&plain(text)))
        };
        self.pin(&all, |node| mark(node, node.first_caption()), 1);
        self.pin(&all, |node| mark(node, node.get(Prop::Id)), 1);
    }

    fn assign_rest(&mut self, takes_part: impl Fn(&Node) -> bool) {
        let mut pools: BTreeMap<(Role, Option<usize>), Pair<Vec<usize>>> = BTreeMap::new();
        for side in Side::BOTH {
            for (index, widget) in self.windows[side].widgets.iter().enumerate() {
                if !self.is_free(side, index) || !takes_part(&widget.node) {
                    continue;
                }
                // A member can be matched only within its own collection.
                let home =
                    widget.parent.filter(|_| widget.node.role.is_member()).map(|parent| self.in_before(side, parent));
                if home != Some(None) {
                    pools.entry((widget.node.role.family(), home.flatten())).or_default()[side].push(index);
                }
            }
        }
        for mut pool in pools.into_values() {
            Side::BOTH.into_iter().for_each(|side| pool[side].retain(|index| self.is_free(side, *index)));
            if !pool.before.is_empty() && !pool.after.is_empty() {
                self.assign_pool(&pool);
            }
        }
    }

    fn assign_pool(&mut self, pool: &Pair<Vec<usize>>) {
        let describe = |side: Side, index: usize| {
            (Signature::new(self.windows[side], index, self.weights), self.context(side, index))
        };
        let candidates =
            Pair::from_fn(|side| pool[side].iter().map(|index| describe(side, *index)).collect::<Vec<_>>());
        let chosen = assign(pool.as_ref().map(Vec::len), NO_MATCH, |row, column| {
            score(&candidates.before[row], &candidates.after[column], self.weights)
        });
        for pair in chosen {
            let (before, after) = (&candidates.before[pair.before].0, &candidates.after[pair.after].0);
            let indices = Pair::from_fn(|side| pool[side][pair[side]]);
            self.join(indices);
            let is_command = matches!(before.node.role.family(), Role::Button | Role::Tab);
            let joined = self.pairing.partners.before[indices.before] == Some(indices.after);
            self.pairing.doubtful[indices.before] = joined && is_command && !before.shares_a_mark_with(after);
        }
    }

    /// The widget of BEFORE that a paired widget is, or stands for.
    fn in_before(&self, side: Side, index: usize) -> Option<usize> {
        self.pairing.partners[side][index].map(|partner| if side == Side::Before { index } else { partner })
    }

    fn context(&self, side: Side, index: usize) -> Context {
        let (window, widget) = (self.windows[side], &self.windows[side].widgets[index]);
        let siblings: Vec<_> =
            window.children(widget.parent.unwrap_or(0)).map(|sibling| self.in_before(side, sibling)).collect();
        let (earlier, later) = siblings.split_at(widget.position);
        Context {
            container: self.in_before(side, window.container(index)),
            previous: earlier.iter().rev().find_map(|sibling| *sibling),
            next: later.iter().find_map(|sibling| *sibling),
            offset: earlier.iter().rev().take_while(|sibling| sibling.is_none()).count(),
        }
    }
}

fn score(
    (before, here): &(Signature<'_>, Context),
    (after, there): &(Signature<'_>, Context),
    weights: &Weights,
) -> f64 {
    // A container is what it holds: one with another name and other contents is another one.
    let is_container = before.node.role == Role::Menu || !(before.contents.is_empty() || after.contents.is_empty());
    if is_container && !before.node.role.is_member() && !before.shares_a_mark_with(after) {
        return 0.0;
    }
    let same_container = here.container.is_some() && here.container == there.container;
    let agrees =
        |own: Option<usize>, their: Option<usize>| f64::from(own == their && (own.is_some() || same_container));
    let neighbours = (agrees(here.previous, there.previous) + agrees(here.next, there.next)) / 2.0;
    let context = 0.4 * f64::from(same_container) + 0.6 * neighbours;
    // Between the same neighbours, a widget of the same role is the same one whatever it now shows.
    let same_slot = 0.06 * f64::from(context == 1.0 && before.node.role == after.node.role);
    let in_order = 0.01 * f64::from(here.offset == there.offset);
    SIGNATURE_SHARE * before.similarity(after, weights) + (1.0 - SIGNATURE_SHARE) * context + same_slot + in_order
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
        Role::Label if !node.caption().contains(char::is_alphabetic) => None,
        _ if node.caption().is_empty() => Some(role.with(node.get(Prop::Class)).with(&heading(node))),
        _ => Some(role.with(node.first_caption())),
    }
}
