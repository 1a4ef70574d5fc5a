//! Everything that the tours so far have shown. It is a pure function of their traces, so a report can rebuild it.

mod attempts;
mod captions;
mod detection;
mod effects;
mod failures;
mod relocation;
mod replays;
mod scope;
mod screens;
mod tours;
mod variation;

use rustc_hash::FxHashMap;

pub use self::attempts::Attempts;
pub use self::failures::Failures;
pub use self::replays::Replays;
pub use self::scope::Scope;
pub use self::screens::{Screens, Showing};
pub use self::tours::{Tour, Tours};
use crate::compare::{Comparer, Comparison, DetourFilter, Noise, Timeline, Versions};
use crate::gallery::{Gallery, Screenshot};
use crate::graph::Graph;
use crate::masks::Masks;
use crate::matching::Weights;
use crate::oracle::Oracle;
use crate::settings::Settings;
use crate::state::{EventKey, Incident, Key, Pair, Side, Snapshot};
use crate::trace::{At, Trace};

/// Each part has one job. What needs only one of them takes that, and not the whole.
#[derive(Clone)]
pub struct Evidence {
    pub settings: Settings,
    /// It may be another than the one that the run was made with.
    pub oracle: Oracle,
    pub scope: Scope,
    pub masks: Masks,
    pub tours: Tours,
    pub graphs: Pair<Graph>,
    pub weights: Weights,
    pub noise: Noise,
    pub replays: Replays,
    pub attempts: Attempts,
    pub failures: Failures,
    /// Where each of BEFORE's events was performed on both sides.
    pub performances: FxHashMap<EventKey, Vec<At>>,
    pub gallery: Gallery,
    pub screens: Screens,
    versions: Versions,
    comparer: Comparer,
    /// BEFORE's incidents after some steps, where the first launch has only hashes of its outputs.
    readable: FxHashMap<Key, Vec<Incident>>,
    /// BEFORE after some steps, in the first launch whose screen differed from AFTER's there.
    pictured: FxHashMap<Key, Snapshot>,
}

impl Evidence {
    pub fn new(settings: Settings, oracle: Oracle) -> Self {
        Self {
            scope: Scope::Whole,
            masks: Masks::new(&settings.masks),
            tours: Tours::default(),
            graphs: Pair::from_fn(|side| Graph::new(side, &settings)),
            weights: Weights::default(),
            noise: Noise::default(),
            replays: Replays::default(),
            attempts: Attempts::default(),
            failures: Failures::default(),
            performances: FxHashMap::default(),
            gallery: Gallery::default(),
            screens: Screens::default(),
            versions: Versions::stated(&settings.versions),
            comparer: Comparer::new(oracle, Weights::default(), Versions::stated(&settings.versions), &settings),
            pictured: FxHashMap::default(),
            readable: FxHashMap::default(),
            settings,
            oracle,
        }
    }

    pub fn absorb(&mut self, trace: Trace) {
        let mut has_learned = false;
        for numbers in self.add(trace) {
            has_learned |= self.versions.learn(numbers);
        }
        // A version that has only now been announced may have stood anywhere in the tours so far.
        if has_learned {
            let (versions, scope) = (self.versions.clone(), self.scope.clone());
            let fresh = Self { versions, scope, ..Self::new(self.settings.clone(), self.oracle) };
            let Self { tours, gallery, .. } = std::mem::replace(self, fresh);
            self.gallery = gallery;
            tours.iter().for_each(|tour| drop(self.add(tour.recorded().clone())));
        }
    }

    /// Gives the versions that the sides announce in it.
    fn add(&mut self, mut trace: Trace) -> Vec<Pair<String>> {
        let mut announced = Vec::new();
        trace.steps.shrink_to_fit();
        let unmasked = self.masks.trace(&trace).map(|masked| std::mem::replace(&mut trace, masked));
        if self.tours.is_empty() {
            // Measured once, so that all tours pair the same widgets.
            self.weights =
                Weights::measure(trace.steps.iter().flat_map(|step| [&step.states.before, &step.states.after]));
            self.comparer = self.comparer();
        }
        let (request, mut timeline, mut windows) = (&trace.request, Timeline::default(), Vec::new());
        let (mut earlier, mut detour_filter) = (Comparison::default(), DetourFilter::default());
        for (index, step) in trace.steps.iter().enumerate() {
            let at = At { tour: self.tours.len(), step: index };
            let mut now = self.comparer.compare_step(&step.states, request.alone);
            detour_filter.apply(step, &earlier, &mut now);
            captions::raise_states(&mut now, &self.graphs);
            announced.extend(now.announced_versions(&self.versions));
            if step.is_screened {
                self.screens.add(Showing { event: step.aim, earlier: &earlier, now: &now });
            }
            for side in Side::BOTH.into_iter().filter(|side| request.runs(*side)) {
                self.graphs[side].observe(at, step, request.alone, &earlier, &now);
            }
            timeline.push(index, step, &earlier, &now, self.oracle);
            windows.push(now.views.before.visible().map(|(_, window)| window.root().key).collect());
            if let Some(act) = step.acts.before.as_ref().filter(|_| step.acts.is_full()) {
                self.performances.entry(act.event).or_default().push(at);
            }
            earlier = now;
        }
        if self.tours.is_empty() {
            self.graphs.before.adopt(&self.settings.outline);
        }
        self.attempts.add(&trace.result);
        self.failures.add(&trace);
        self.learn_noise(&trace);
        self.replays.add(&trace);
        self.tours.0.push(Tour { trace, unmasked, timeline, windows }.into());
        self.settle_doubts();
        self.settle_relocations();
        announced
    }

    /// Adds the screenshots of the tour that was absorbed last.
    pub fn illustrate(&mut self, screenshots: Vec<Screenshot>) {
        let tour = self.tours.len() - 1;
        self.gallery.0.extend(screenshots.into_iter().map(|shot| Screenshot { at: At { tour, ..shot.at }, ..shot }));
    }

    /// A comparer that pairs widgets as this evidence does.
    pub fn comparer(&self) -> Comparer {
        Comparer::new(self.oracle, self.weights.clone(), self.versions.clone(), &self.settings)
    }

    pub fn compare(&self, comparer: &mut Comparer, at: At) -> Comparison {
        comparer.compare_step(&self.tours.step(at).states, self.tours.trace(at.tour).request.alone)
    }

    /// How many events were performed on both sides and compared. In a rip, how many were performed.
    pub fn compared_steps(&self) -> usize {
        self.tours
            .steps()
            .filter(|step| step.acts.is_full() || (self.settings.mode.has_one_side() && step.acts.before.is_some()))
            .count()
    }
}
