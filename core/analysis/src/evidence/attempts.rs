//! Which tests have been tried, and how that went.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::state::GoalKey;
use crate::trace::TourResult;

#[derive(Clone, Default)]
pub struct Attempts {
    pub reached: FxHashSet<GoalKey>,
    missed: FxHashMap<GoalKey, usize>,
}

impl Attempts {
    pub(super) fn add(&mut self, result: &TourResult) {
        self.reached.extend(&result.reached);
        result.missed.iter().for_each(|goal| *self.missed.entry(*goal).or_default() += 1);
    }

    pub fn misses(&self, goal: GoalKey) -> usize {
        self.missed.get(&goal).copied().unwrap_or_default()
    }
}
