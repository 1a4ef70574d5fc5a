//! One shard's part of a run. Every shard works out all the parts from the same plan, and so needs no word from another.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::guide::{stumbles_at, tries_at};
use super::{LAUNCH_COST, Plan, rip, slots};
use crate::evidence::{Evidence, Scope};
use crate::remaining::{Goal, Link, RipTargets, Suite};
use crate::settings::{Settings, Shard};
use crate::state::{EventKey, Side};
use crate::trace::Purpose;

const TRIES_AT_A_ROUTE: usize = 4;

/// The plan's tours that fall to one shard, each with its number.
pub struct Routes(Vec<(usize, Vec<EventKey>)>);

impl Routes {
    pub fn of_a_shard(plan: &Evidence, shard: Shard, settings: &Settings) -> (Self, Scope) {
        let traces = plan.tours.traces().filter(|trace| trace.request.runs(Side::Before));
        let rips = traces.filter(|trace| matches!(trace.request.purpose, Purpose::Rip | Purpose::Survey));
        let mut routes = Vec::from_iter(rips.map(|trace| trace.events_of_before()).enumerate());
        routes.retain(|(_, events)| !events.is_empty());
        // Any event may be part of a longer test, and the rip is little beside those, so each shard makes all of it.
        if Suite::required(settings).is_some() {
            return (Self(routes), Scope::Shard { shard, owners: FxHashMap::default() });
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
        (Self(routes), Scope::Shard { shard, owners })
    }

    /// The routes that no tour has come through yet, without the events that ended one.
    pub(super) fn plans(&self, evidence: &Evidence) -> Vec<Plan> {
        let is_due = |number: usize| {
            tries_at(number, &evidence.tours).count() < TRIES_AT_A_ROUTE
                && tries_at(number, &evidence.tours).all(|trace| trace.result.stumble.is_some())
        };
        let plan = |(number, events): &(usize, Vec<EventKey>)| {
            let events = events.iter().copied().filter(|event| stumbles_at(*event, &evidence.tours) == 0).collect();
            let mut plan = rip::plan(evidence, RipTargets::all(None));
            (plan.opening, plan.request.route) = (vec![Goal::new(events, Link::Free)], Some(*number));
            plan
        };
        self.0.iter().filter(|(number, _)| is_due(*number)).take(slots(&evidence.settings)).map(plan).collect()
    }
}
