//! Everything that the tours so far have shown. It is a pure function of their traces, so a report can rebuild it.

mod effects;
mod relocation;
mod replays;
mod scope;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compare::{Comparer, Comparison, Episode, Excuses, Noise, Timeline};
use crate::gallery::{Gallery, Screenshot};
use crate::graph::{Event, Graph};
use crate::matching::Weights;
use crate::oracle::Oracle;
use crate::settings::Settings;
use crate::state::{EventClass, Incident, IncidentKind, Key, Pair, Side, Snapshot, has_a_digest};
use crate::trace::{At, Step, Trace};
pub use replays::Replays;
pub use scope::Scope;

/// A trace, with what was worked out from it.
pub struct Tour {
    pub trace: Trace,
    pub timeline: Timeline,
    /// For each step, the windows that BEFORE showed.
    pub windows: Vec<Vec<Key>>,
}

#[derive(Clone)]
pub struct Evidence {
    pub settings: Settings,
    /// It may be another than the one that the run was made with.
    pub oracle: Oracle,
    pub tours: Vec<Arc<Tour>>,
    pub graphs: Pair<Graph>,
    pub weights: Weights,
    pub noise: Noise,
    pub replays: Replays,
    /// The goals that were reached, and how often each of the others was missed.
    pub reached: FxHashSet<Key>,
    missed: FxHashMap<Key, usize>,
    /// Where each of BEFORE's events was performed on both sides.
    pub performances: FxHashMap<Key, Vec<At>>,
    /// The origins of all the exceptions that BEFORE threw.
    pub thrown_by_before: FxHashSet<Key>,
    /// Whether each side has ever stopped responding.
    pub has_hung: Pair<bool>,
    pub gallery: Gallery,
    pub scope: Scope,
    comparer: Comparer,
    /// BEFORE's incidents after some steps, where the first launch has only hashes of its outputs.
    readable: FxHashMap<Key, Vec<Incident>>,
}

impl Evidence {
    pub fn new(settings: Settings, oracle: Oracle) -> Self {
        Self {
            tours: Vec::new(),
            graphs: Pair::from_fn(|side| Graph::new(side, &settings)),
            weights: Weights::default(),
            noise: Noise::default(),
            replays: Replays::default(),
            reached: FxHashSet::default(),
            missed: FxHashMap::default(),
            performances: FxHashMap::default(),
            thrown_by_before: FxHashSet::default(),
            has_hung: Pair::default(),
            gallery: Gallery::default(),
            scope: Scope::Whole,
            comparer: Comparer::new(oracle, Weights::default(), &settings),
            readable: FxHashMap::default(),
            settings,
            oracle,
        }
    }

    pub fn absorb(&mut self, mut trace: Trace) {
        trace.steps.shrink_to_fit();
        if self.tours.is_empty() {
            // Measured once, so that all tours pair the same widgets.
            self.weights =
                Weights::measure(trace.steps.iter().flat_map(|step| [&step.states.before, &step.states.after]));
            self.comparer = self.comparer();
        }
        let (errand, mut timeline, mut windows) = (&trace.errand, Timeline::default(), Vec::new());
        let (mut earlier, mut excuses) = (Comparison::default(), Excuses::default());
        for (index, step) in trace.steps.iter().enumerate() {
            let at = At { tour: self.tours.len(), step: index };
            let mut now = self.comparer.compare_step(&step.states, errand.alone);
            excuses.apply(step, &earlier, &mut now);
            for side in Side::BOTH.into_iter().filter(|side| errand.runs(*side)) {
                self.graphs[side].observe(at, step, errand.alone, &earlier, &now);
                self.has_hung[side] |= step.states[side].is_hung();
            }
            timeline.push(index, step, &earlier, &now, self.oracle);
            windows.push(now.views.before.visible().map(|(_, window)| window.root().key).collect());
            if let Some(act) = step.acts.before.as_ref().filter(|_| step.acts.is_full()) {
                self.performances.entry(act.event).or_default().push(at);
            }
            let thrown =
                step.states.before.incidents.iter().filter(|incident| incident.kind == IncidentKind::Exception);
            self.thrown_by_before.extend(thrown.map(|exception| exception.origin()));
            earlier = now;
        }
        if self.tours.is_empty() {
            self.graphs.before.adopt(&self.settings.outline);
        }
        self.reached.extend(&errand.reached);
        errand.missed.iter().for_each(|goal| *self.missed.entry(*goal).or_default() += 1);
        self.learn_noise(&trace);
        self.replays.add(&trace);
        self.tours.push(Tour { trace, timeline, windows }.into());
        self.settle_doubts();
        self.settle_relocations();
    }

    /// Adds the screenshots of the tour that was absorbed last.
    pub fn illustrate(&mut self, screenshots: Vec<Screenshot>) {
        let tour = self.tours.len() - 1;
        self.gallery.0.extend(screenshots.into_iter().map(|shot| Screenshot { at: At { tour, ..shot.at }, ..shot }));
    }

    /// Compares BEFORE with itself, for as long as an earlier tour took the same steps.
    fn learn_noise(&mut self, trace: &Trace) {
        let mut varying: FxHashMap<(Key, Pair<String>), Option<Key>> = FxHashMap::default();
        for (step, history, first) in self.replays.retraced(trace) {
            let mut earlier = self.state(first, Side::Before).clone();
            // A hash does not show which words vary, so outputs go by the first launch that has kept them.
            let is_hashed = |state: &Snapshot| state.incidents.iter().any(|output| has_a_digest(&output.message));
            if is_hashed(&earlier) && !is_hashed(&step.states.before) {
                earlier.incidents =
                    self.readable.entry(history).or_insert_with(|| step.states.before.incidents.clone()).clone();
            }
            let mut comparison = self.comparer.compare(Pair::new(&earlier, &step.states.before));
            comparison
                .mismatches
                .retain(|variation| !Side::BOTH.iter().any(|side| has_a_digest(&variation.values[*side])));
            let began = std::mem::take(&mut varying);
            for variation in &comparison.mismatches {
                let state = (
                    variation.spot,
                    if variation.is_of_presence() { Pair::default() } else { variation.values.clone() },
                );
                let trigger = began.get(&state).copied().unwrap_or(step.aim);
                varying.insert(state, trigger);
                self.noise.learn(variation, history, trigger).locate(variation, &comparison);
            }
        }
    }

    /// A comparer that pairs widgets as this evidence does.
    pub fn comparer(&self) -> Comparer {
        Comparer::new(self.oracle, self.weights.clone(), &self.settings)
    }

    /// Whether a step paired BEFORE's event with another than the one that has turned out to do its job.
    pub fn was_mispaired(&self, at: At) -> bool {
        let Pair { before: Some(before), after: Some(after) } = &self.step(at).acts else { return false };
        self.graphs.before.event(before.event).and_then(|event| event.relocated).is_some_and(|own| own != after.event)
    }

    /// AFTER's event that would have had to follow a step, for BEFORE's event to do its job there.
    pub fn lacking_second_step(&self, at: At) -> Option<&Event> {
        let old = self.graphs.before.event(self.step(at).acts.before.as_ref()?.event)?;
        let new = self.graphs.after.event(old.relocated?)?;
        (self.was_mispaired(at) && relocation::is_second_step(Pair::new(old, new))).then_some(new)
    }

    pub fn misses(&self, goal: Key) -> usize {
        self.missed.get(&goal).copied().unwrap_or_default()
    }

    /// Whether a side got as far as showing a window in any tour.
    pub fn ever_started(&self, side: Side) -> bool {
        self.tours.iter().any(|tour| !tour.trace.steps[0].states[side].windows.is_empty())
    }

    pub fn trace(&self, tour: usize) -> &Trace {
        &self.tours[tour].trace
    }

    pub fn traces(&self) -> impl Iterator<Item = &Trace> + Clone {
        self.tours.iter().map(|tour| &tour.trace)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.traces().flat_map(|trace| &trace.steps)
    }

    pub fn compare(&self, comparer: &mut Comparer, at: At) -> Comparison {
        comparer.compare_step(&self.step(at).states, self.trace(at.tour).errand.alone)
    }

    pub fn step(&self, at: At) -> &Step {
        &self.trace(at.tour).steps[at.step]
    }

    pub fn state(&self, at: At, side: Side) -> &Snapshot {
        &self.step(at).states[side]
    }

    /// The errors of one tour, without the noise if the oracle removes it.
    pub fn episodes(&self, tour: usize) -> Vec<Episode<'_>> {
        self.tours[tour].timeline.episodes(tour, self.oracle.removes_noise().then_some(&self.noise))
    }

    /// Whether the oracle looks at this step.
    pub fn is_checked(&self, at: At) -> bool {
        self.is_checked_by(self.oracle, at)
    }

    pub fn is_checked_by(&self, oracle: Oracle, at: At) -> bool {
        let (trace, step) = (self.trace(at.tour), self.step(at));
        // Confirmations are no tests: they must not show an oracle what its own moments would miss.
        if trace.errand.purpose.is_confirmation() {
            return oracle.checks_each_step();
        }
        let class = step.acts.before.as_ref().and_then(|act| self.graphs.before.event(act.event)?.class);
        oracle.checks(step.ends_test || at.step + 1 == trace.steps.len(), class)
    }

    /// The class of the event that was performed at a step.
    pub fn class_at(&self, at: At) -> Option<EventClass> {
        let (side, act) = self.trace(at.tour).steps.get(at.step)?.acts.first()?;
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

    /// The names of either side's incidents of some kinds.
    pub fn incident_names(&self, takes: impl Fn(IncidentKind) -> bool) -> BTreeSet<&str> {
        let incidents = self.steps().flat_map(|step| Side::BOTH.map(|side| &step.states[side].incidents)).flatten();
        incidents.filter(|incident| takes(incident.kind)).map(|incident| incident.name.as_str()).collect()
    }

    /// The requests that were kept from real hosts.
    pub fn withheld(&self) -> BTreeSet<&str> {
        self.incident_names(IncidentKind::is_withheld)
    }

    /// How many events were performed on both sides and compared. In a rip, how many were performed.
    pub fn compared_steps(&self) -> usize {
        self.steps()
            .filter(|step| step.acts.is_full() || (self.settings.rip_only && step.acts.before.is_some()))
            .count()
    }
}
