//! Pairs the widgets of two windows: what is plainly the same is pinned, and the rest is an assignment.

use std::collections::BTreeMap;

use super::Weights;
use crate::state::{Node, Pair, Side, Window};

#[derive(Debug)]
pub struct WidgetPairing {
    pub partners: Pair<Vec<Option<usize>>>,
    /// For each widget of BEFORE: nothing but its position speaks for its partner.
    pub doubtful: Vec<bool>,
    /// The neighbours in BEFORE that AFTER has made one control of, each with that control.
    pub merged: BTreeMap<usize, usize>,
}

impl WidgetPairing {
    pub fn partner(&self, side: Side, index: usize) -> Option<usize> {
        self.partners[side][index].or_else(|| self.merged.get(&index).copied().filter(|_| side == Side::Before))
    }
}

pub fn pair(windows: Pair<&Window>, weights: &Weights, pins: &[Pair<String>]) -> WidgetPairing {
    let partners = windows.map(|window| vec![None; window.widgets.len()]);
    let doubtful = vec![false; windows.before.widgets.len()];
    let mut work = Work { windows, weights, pairing: WidgetPairing { partners, doubtful, merged: BTreeMap::new() } };
    pins.iter().for_each(|pin| work.pin_named(pin));
    work.join(Pair::new(0, 0));
    if Side::BOTH.into_iter().all(|side| work.free_within(side, 0).next().is_some()) {
        work.pin_moved(Pair::new(0, 0));
        work.pin_merged();
        // Containers first, because each pair of them pins what is inside.
        work.assign_containers();
        work.pin_within_containers();
        work.assign_rest(|_, _| true);
        work.part_strays();
    }
    work.pairing
}

pub(super) struct Work<'a> {
    pub windows: Pair<&'a Window>,
    pub weights: &'a Weights,
    pub pairing: WidgetPairing,
}

impl<'a> Work<'a> {
    pub fn node(&self, side: Side, index: usize) -> &'a Node {
        &self.windows[side].widgets[index].node
    }

    pub fn is_free(&self, side: Side, index: usize) -> bool {
        self.pairing.partner(side, index).is_none()
    }

    pub fn free_within(&self, side: Side, container: usize) -> impl Iterator<Item = usize> {
        (container + 1..self.windows[side].widgets[container].end).filter(move |index| self.is_free(side, *index))
    }

    /// The widget of BEFORE that a paired widget is, or stands for.
    pub fn in_before(&self, side: Side, index: usize) -> Option<usize> {
        self.pairing.partners[side][index].map(|partner| if side == Side::Before { index } else { partner })
    }

    pub fn join(&mut self, pair: Pair<usize>) {
        if self.is_free(Side::Before, pair.before) && self.is_free(Side::After, pair.after) {
            self.pairing.partners.before[pair.before] = Some(pair.after);
            self.pairing.partners.after[pair.after] = Some(pair.before);
            self.pin_children(pair);
        }
    }
}
