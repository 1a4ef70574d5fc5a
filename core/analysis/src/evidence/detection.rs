//! Which errors an oracle sees.

use super::Evidence;
use crate::compare::Episode;
use crate::oracle::Oracle;
use crate::state::EventClass;
use crate::trace::At;

impl Evidence {
    /// The errors of one tour, without the noise if the oracle removes it.
    pub fn episodes(&self, tour: usize) -> Vec<Episode<'_>> {
        self.tours[tour].timeline.episodes(tour, self.oracle.removes_noise().then_some(&self.noise))
    }

    /// Whether the oracle looks at this step.
    pub fn is_checked(&self, at: At) -> bool {
        self.is_checked_by(self.oracle, at)
    }

    pub fn is_checked_by(&self, oracle: Oracle, at: At) -> bool {
        let (trace, step) = (self.tours.trace(at.tour), self.tours.step(at));
        // Confirmations are no tests: they must not show an oracle what its own moments would miss.
        if trace.request.purpose.is_confirmation() {
            return oracle.checks_each_step();
        }
        let class = step.acts.before.as_ref().and_then(|act| self.graphs.before.event(act.event)?.class);
        oracle.checks(step.ends_test || at.step + 1 == trace.steps.len(), class)
    }

    /// The class of the event that was performed at a step.
    pub fn class_at(&self, at: At) -> Option<EventClass> {
        let (side, act) = self.tours.trace(at.tour).steps.get(at.step)?.acts.first()?;
        self.graphs[side].event(act.event)?.class
    }

    /// Whether the oracle sees an error. No oracle overlooks a crash.
    pub fn detects(&self, episode: &Episode<'_>) -> bool {
        self.is_detected_by(self.oracle, episode)
    }

    pub fn is_detected_by(&self, oracle: Oracle, episode: &Episode<'_>) -> bool {
        let looked_at = episode.stretches.iter().filter(|stretch| stretch.is_in_scope_of(oracle));
        let mut steps = looked_at.flat_map(|stretch| stretch.steps.clone());
        episode.mismatch().role.is_none() || steps.any(|step| self.is_checked_by(oracle, At { step, ..episode.start }))
    }
}
