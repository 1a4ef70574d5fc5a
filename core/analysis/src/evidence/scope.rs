//! Which of a check's tests one run has to make.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::settings::Shard;
use crate::state::{EventKey, GoalKey};

#[derive(Clone)]
pub enum Scope {
    Whole,
    /// `owners` has, for each event that the plan performed, the number of the shard that must compare it.
    Shard {
        shard: Shard,
        owners: FxHashMap<EventKey, usize>,
    },
    /// Of a suite, only the tests with these ids. Benchmarks compare two ways of running the same ones.
    Tests(FxHashSet<GoalKey>),
}

impl Scope {
    pub fn leaves_event(&self, event: EventKey) -> bool {
        matches!(self, Self::Shard { shard, owners } if owners.get(&event).is_some_and(|owner| *owner != shard.number))
    }

    pub fn leaves_test(&self, id: GoalKey) -> bool {
        match self {
            Self::Whole => false,
            Self::Shard { shard, .. } => id.0.0 % shard.of as u64 + 1 != shard.number as u64,
            Self::Tests(ids) => !ids.contains(&id),
        }
    }
}
