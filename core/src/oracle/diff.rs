//! The mismatches between two snapshots.

mod application;
mod requests;
mod widgets;

use std::sync::Arc;

use super::{Mismatch, Oracle};
use crate::matching::{Matcher, Pairing, Weights};
use crate::state::{Offer, Pair, Side, Snapshot, View, Views};

#[derive(Debug, Default)]
pub struct Comparison {
    pub views: Pair<Arc<View>>,
    pub pairing: Pairing,
    pub mismatches: Vec<Mismatch>,
}

impl Comparison {
    /// The other side's event that corresponds to one of `side`'s.
    pub fn counterpart(&self, side: Side, offer: &Offer) -> Option<Offer> {
        self.views[side.other()].offer_at(self.pairing.partner(side, offer.place)?, offer.action)
    }
}

pub struct Comparer {
    oracle: Oracle,
    views: Views,
    matcher: Matcher,
}

impl Comparer {
    pub fn new(oracle: Oracle, weights: Weights) -> Self {
        Self { oracle, views: Views::default(), matcher: Matcher::new(weights) }
    }

    pub fn compare(&mut self, states: Pair<&Snapshot>) -> Comparison {
        let views = states.map(|state| self.views.of(state));
        let pairing = self.matcher.pair(views.as_ref().map(Arc::as_ref));
        let mut mismatches = application::diff(states);
        if states.before.is_running() && states.after.is_running() {
            mismatches.extend(requests::diff(states));
            widgets::diff(views.as_ref().map(Arc::as_ref), &pairing, self.oracle, &mut mismatches);
        }
        Comparison { views, pairing, mismatches }
    }

    /// Compares a step of a tour. Of a side that runs alone, only AFTER's crashes can be judged.
    pub fn compare_step(&mut self, states: &Pair<Snapshot>, alone: Option<Side>) -> Comparison {
        let Some(side) = alone else { return self.compare(states.as_ref()) };
        let mut comparison = Comparison::default();
        comparison.views[side] = self.views.of(&states[side]);
        if side == Side::After {
            comparison.mismatches = application::crashes(&states.after);
        }
        comparison
    }
}
