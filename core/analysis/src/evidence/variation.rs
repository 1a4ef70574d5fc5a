//! Finds the noise, by comparing BEFORE with itself.

use rustc_hash::FxHashMap;

use super::Evidence;
use crate::state::{EventKey, Key, Node, Pair, Side, Snapshot, has_a_digest};
use crate::trace::Trace;

impl Evidence {
    /// For as long as an earlier tour took the same steps.
    pub(super) fn learn_noise(&mut self, trace: &Trace) {
        let mut varying: FxHashMap<(Key, Pair<String>), Option<EventKey>> = FxHashMap::default();
        for (step, history, first) in self.replays.retraced(trace) {
            let mut earlier = self.tours.state(first, Side::Before).clone();
            let outputs = self.comparer.compare_outputs(Pair::new(&earlier, &step.states.before));
            outputs.iter().for_each(|variation| self.noise.learn_outputs(variation, step.aim));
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
            // The first launch may have had no reason to record its screen.
            comparison.mismatches.retain(|variation| !variation.is_on_the_screen());
            if step.states.before.windows.iter().any(|window| has_a_screen(window)) {
                let first = self.pictured.entry(history).or_insert_with(|| step.states.before.clone());
                let pictures = self.comparer.compare(Pair::new(first, &step.states.before));
                for variation in pictures.mismatches.iter().filter(|variation| variation.is_on_the_screen()) {
                    self.noise.learn(variation, history, step.aim).locate(variation, &pictures);
                }
            }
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
}

fn has_a_screen(node: &Node) -> bool {
    node.screen().is_some() || node.children.iter().any(|child| has_a_screen(child))
}
