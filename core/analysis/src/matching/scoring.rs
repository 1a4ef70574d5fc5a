//! The pairs that are found by weighing each candidate's signature and surroundings.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Weights;
use super::assignment::assign;
use super::shortlist::shortlists;
use super::signature::Signature;
use super::widgets::Work;
use crate::state::{Key, Pair, Prop, Role, Side};

const NO_MATCH: f64 = 0.45;
const SIGNATURE_SHARE: f64 = 0.6;
/// A panel is folded if its partner has this many times as many widgets.
const FOLDED: usize = 8;

/// A widget's surroundings, all as indices of BEFORE.
struct Context {
    container: Option<usize>,
    slot: Slot,
    /// The paired panels around it that are each one of a row: the row's parent, and the panel.
    records: Vec<(Option<usize>, usize)>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The nearest siblings that have partners.
    previous: Option<usize>,
    next: Option<usize>,
    /// How many siblings lie between it and `previous`.
    offset: usize,
}

impl Work<'_> {
    /// Those with a heading of their own go first, since they say where the others belong.
    pub(super) fn assign_containers(&mut self) {
        let windows = self.windows;
        let mut headed: Pair<FxHashMap<&str, Vec<usize>>> = Pair::default();
        for side in Side::BOTH {
            for (index, widget) in windows[side].widgets.iter().enumerate() {
                let heading = Some(widget.node.get(Prop::Heading)).filter(|heading| !heading.is_empty());
                heading.into_iter().for_each(|heading| headed[side].entry(heading).or_default().push(index));
            }
        }
        let has_twin = |side: Side, index: usize| {
            let (widgets, own) = (&windows[side].widgets, &windows[side].widgets[index]);
            let mut others = headed[side].get(own.node.get(Prop::Heading)).into_iter().flatten();
            others.any(|other| widgets[*other].end <= index || *other >= own.end)
        };
        let is_container = |side: Side, index: usize| !windows[side].widgets[index].node.children.is_empty();
        let is_panel = |side: Side, index: usize| windows[side].widgets[index].node.role.is_layout();
        self.assign_rest(|side, index| is_container(side, index) && is_panel(side, index) && !has_twin(side, index));
        self.assign_rest(|side, index| is_container(side, index) && is_panel(side, index));
        self.pin_within_containers();
        self.assign_rest(is_container);
    }

    pub(super) fn assign_rest(&mut self, takes_part: impl Fn(Side, usize) -> bool) {
        let mut pools: BTreeMap<(Role, Option<usize>), Pair<Vec<usize>>> = BTreeMap::new();
        for side in Side::BOTH {
            for (index, widget) in self.windows[side].widgets.iter().enumerate() {
                if !self.is_free(side, index) || !takes_part(side, index) {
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
        let candidates = Pair::from_fn(|side| {
            let mut rows = FxHashMap::default();
            let describe = |index: &usize| {
                (Signature::new(self.windows[side], *index, self.weights), self.context(side, *index, &mut rows))
            };
            pool[side].iter().map(describe).collect::<Vec<_>>()
        });
        let shortlists = shortlists(&candidates, |(signature, context)| {
            let around = [context.container, context.slot.previous, context.slot.next].into_iter().enumerate();
            signature.clues().chain(around.filter_map(|(kind, widget)| Some(Key(widget? as u64).nth(kind)))).collect()
        });
        let chosen = assign(&shortlists, NO_MATCH, |row, column| {
            score(&candidates.before[row], &candidates.after[column], self.weights)
        });
        for pair in chosen {
            let (before, after) = (&candidates.before[pair.before].0, &candidates.after[pair.after].0);
            let indices = Pair::from_fn(|side| pool[side][pair[side]]);
            self.join(indices);
            let is_command = matches!(before.node.role.family(), Role::Button | Role::Tab);
            let joined = self.pairing.partners.before[indices.before] == Some(indices.after);
            let is_sure = before.shares_a_mark_with(after)
                || Side::BOTH.iter().all(|side| self.is_in_the_title(*side, indices[*side]));
            self.pairing.doubtful[indices.before] = joined && is_command && !is_sure;
        }
    }

    /// Whether it is the tab of the document that its window shows.
    fn is_in_the_title(&self, side: Side, index: usize) -> bool {
        let (node, title) = (self.node(side, index), self.node(side, 0).caption());
        node.role == Role::Tab && !node.caption().is_empty() && title.starts_with(node.caption())
    }

    /// A caption is unique only by chance in a panel that is unfolded on one side, while another is on the other side.
    pub(super) fn part_strays(&mut self) {
        let size = |side: Side, index: usize| self.windows[side].widgets[index].end - index;
        let is_folded = |panel: usize| {
            self.pairing.partners.before[panel]
                .is_some_and(|partner| FOLDED * size(Side::After, partner) < size(Side::Before, panel))
        };
        let is_stray = |pair: &Pair<usize>| {
            let Pair { before: here, after: there } = Pair::from_fn(|side| self.records(side, pair[side]));
            let mut left = here.iter().filter(|record| !there.contains(record));
            let is_other_kind =
                self.node(Side::Before, pair.before).role.family() != self.node(Side::After, pair.after).role.family();
            let has_no_panel_in_common = !here.iter().any(|record| there.contains(record));
            left.any(|(_, panel)| is_folded(*panel) || (is_other_kind && has_no_panel_in_common))
        };
        let pairs = self
            .pairing
            .partners
            .before
            .iter()
            .enumerate()
            .filter_map(|(before, after)| Some(Pair::new(before, (*after)?)));
        let strays: Vec<_> =
            pairs.filter(|pair| !self.pairing.merged.contains_key(&pair.before)).filter(is_stray).collect();
        for Pair { before, after } in strays {
            (self.pairing.partners.before[before], self.pairing.partners.after[after]) = (None, None);
            self.pairing.doubtful[before] = false;
        }
    }

    fn records(&self, side: Side, index: usize) -> Vec<(Option<usize>, usize)> {
        let panels = self.windows[side].lineage(index).skip(1).filter_map(|above| self.in_before(side, above));
        let records = panels.filter(|panel| self.node(Side::Before, *panel).is(Prop::Repeated));
        records.map(|panel| (self.windows.before.widgets[panel].parent, panel)).collect()
    }

    /// `rows` has the slots of each parent's children, as far as they have been needed.
    fn context(&self, side: Side, index: usize, rows: &mut FxHashMap<usize, Vec<Slot>>) -> Context {
        let (window, widget) = (self.windows[side], &self.windows[side].widgets[index]);
        let row = rows.entry(widget.parent.unwrap_or(0)).or_insert_with_key(|parent| self.slots(side, *parent));
        Context {
            records: self.records(side, index),
            container: self.in_before(side, window.container(index)),
            slot: row[widget.position],
        }
    }

    fn slots(&self, side: Side, parent: usize) -> Vec<Slot> {
        let siblings = Vec::from_iter(self.windows[side].children(parent).map(|child| self.in_before(side, child)));
        let mut slots = vec![Slot::default(); siblings.len()];
        for at in 1..slots.len() {
            slots[at].previous = siblings[at - 1].or(slots[at - 1].previous);
            slots[at].offset = if siblings[at - 1].is_some() { 0 } else { slots[at - 1].offset + 1 };
        }
        for at in (1..slots.len()).rev() {
            slots[at - 1].next = siblings[at].or(slots[at].next);
        }
        slots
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
    // Like panels have like controls, and none of them is another panel's.
    let is_rival =
        |(row, panel): &(Option<usize>, usize)| there.records.iter().any(|their| their.0 == *row && their.1 != *panel);
    let is_inside_one = !(here.records.is_empty() && there.records.is_empty());
    let has_left_its_panel = is_inside_one && !here.records.iter().any(|record| there.records.contains(record));
    if here.records.iter().any(is_rival) || (has_left_its_panel && before.node.caption() != after.node.caption()) {
        return 0.0;
    }
    let same_container = here.container.is_some() && here.container == there.container;
    let agrees =
        |own: Option<usize>, their: Option<usize>| f64::from(own == their && (own.is_some() || same_container));
    let neighbours = (agrees(here.slot.previous, there.slot.previous) + agrees(here.slot.next, there.slot.next)) / 2.0;
    let context = 0.4 * f64::from(same_container) + 0.6 * neighbours;
    // Between the same neighbours, a widget of the same role is the same one whatever it now shows.
    let same_slot = 0.06 * f64::from(context == 1.0 && before.node.role == after.node.role);
    let in_order = 0.01 * f64::from(here.slot.offset == there.slot.offset);
    SIGNATURE_SHARE * before.similarity(after, weights) + (1.0 - SIGNATURE_SHARE) * context + same_slot + in_order
}
