//! One shard's part of a run. Every shard works out all the parts from the same plan, and so needs no word from another.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::explore::{required, rip_plan};
use super::guide::{stumbles_at, tries_at};
use super::{Goal, LAUNCH_COST, Link, Plan, RipTargets};
use crate::evidence::Evidence;
use crate::settings::{Settings, Shard};
use crate::state::{Key, Side};
use crate::trace::Purpose;

const TRIES_AT_A_ROUTE: usize = 4;

pub struct Share {
    shard: Shard,
    /// The plan's tours that fall to this shard, each with its number.
    routes: Vec<(usize, Vec<Key>)>,
    /// For each event that the plan performed, the number of the shard that must compare it.
    owners: FxHashMap<Key, usize>,
}

impl Share {
    pub fn new(plan: &Evidence, shard: Shard, settings: &Settings) -> Self {
        let traces = plan.traces().filter(|trace| trace.errand.runs(Side::Before));
        let rips = traces.filter(|trace| matches!(trace.errand.purpose, Purpose::Rip | Purpose::Survey));
        let mut routes = Vec::from_iter(rips.map(|trace| trace.events_of_before()).enumerate());
        routes.retain(|(_, events)| !events.is_empty());
        // Any event may be part of a longer test, and the rip is little beside those, so each shard makes all of it.
        if required(settings).is_some() {
            return Self { shard, routes, owners: FxHashMap::default() };
        }
        routes.sort_by_key(|(_, events)| Reverse(events.len()));
        let (mut loads, mut owners) = (vec![0; shard.of], FxHashMap::default());
        routes.retain(|(_, events)| {
            let idlest = (0..shard.of).min_by_key(|index| loads[*index]).unwrap_or_default();
            loads[idlest] += LAUNCH_COST + events.len();
            for event in events {
                owners.entry(*event).or_insert(idlest + 1);
            }
            idlest + 1 == shard.number
        });
        routes.sort_by_key(|(number, _)| *number);
        Self { shard, routes, owners }
    }

    pub(super) fn leaves_event(&self, event: Key) -> bool {
        self.owners.get(&event).is_some_and(|owner| *owner != self.shard.number)
    }

    pub(super) fn leaves_test(&self, id: Key) -> bool {
        id.0 % self.shard.of as u64 + 1 != self.shard.number as u64
    }

    /// The routes that no tour has come through yet, without the events that ended one.
    pub(super) fn plans(&self, evidence: &Evidence) -> Vec<Plan> {
        let is_due = |number: usize| {
            tries_at(number, evidence).count() < TRIES_AT_A_ROUTE
                && tries_at(number, evidence).all(|trace| trace.errand.stumble.is_some())
        };
        let plan = |(number, events): &(usize, Vec<Key>)| {
            let events = events.iter().copied().filter(|event| stumbles_at(*event, evidence) == 0).collect();
            let mut plan = rip_plan(evidence, RipTargets::all(None));
            (plan.opening, plan.errand.route) = (vec![Goal::new(events, Link::Free)], Some(*number));
            plan
        };
        self.routes.iter().filter(|(number, _)| is_due(*number)).take(evidence.settings.jobs).map(plan).collect()
    }
}
