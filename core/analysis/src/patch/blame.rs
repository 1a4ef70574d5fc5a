//! The changed functions that are suspected of a difference.

use std::collections::BTreeMap;

use patchwalk_model::patch::{ChangedFunction, FunctionId, LeadSource};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::evidence::Evidence;
use crate::state::EventKey;
use crate::trace::At;

const MAX_SUSPECTED: usize = 10;
const MAX_SIGHTINGS: usize = 8;
/// For a function whose name or own string is in what the difference shows, as in a stack trace or a new caption.
const WEIGHT_OF_A_MENTION: f64 = 4.0;
const MIN_MENTION_LENGTH: usize = 5;

pub struct Blame<'a> {
    evidence: &'a Evidence,
    /// The events that ran each function. The start is one.
    events: FxHashMap<FunctionId, FxHashSet<Option<EventKey>>>,
}

impl<'a> Blame<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        let mut events = FxHashMap::<_, FxHashSet<_>>::default();
        for step in evidence.tours.steps() {
            for function in &step.reach.ran {
                events.entry(*function).or_default().insert(step.acts.after.as_ref().map(|act| act.event));
            }
        }
        Self { evidence, events }
    }

    /// Those that ran on the way to the steps at which a difference showed, the likeliest first. A function is the
    /// likelier the more of those ways it was on, the nearer to their ends, and the fewer events ever ran it.
    pub fn suspects(&self, sightings: impl Iterator<Item = At>, shown: &[&str]) -> Vec<&'a ChangedFunction> {
        let mut nearness = BTreeMap::<FunctionId, f64>::new();
        for at in sightings.take(MAX_SIGHTINGS) {
            let (way, mut met) = (&self.evidence.tours.trace(at.tour).steps[..=at.step], FxHashSet::default());
            for (distance, step) in way.iter().rev().enumerate() {
                for function in step.reach.ran.iter().filter(|function| met.insert(**function)) {
                    *nearness.entry(*function).or_default() += 1.0 / (1.0 + distance as f64);
                }
            }
        }
        let score = |(id, nearness): (FunctionId, f64)| {
            let function = self.evidence.settings.changes.function(id)?;
            let weight = if is_mentioned(function, shown) { WEIGHT_OF_A_MENTION } else { 1.0 };
            Some((weight * nearness / (self.events[&id].len() as f64).sqrt(), function))
        };
        let mut scores = Vec::from_iter(nearness.into_iter().filter_map(score));
        scores.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        scores.into_iter().take(MAX_SUSPECTED).map(|(_, function)| function).collect()
    }
}

fn is_mentioned(function: &ChangedFunction, shown: &[&str]) -> bool {
    let own = function.leads.iter().filter(|lead| lead.source == LeadSource::Function).map(|lead| &lead.text);
    let mut texts = own.chain([&function.name]).filter(|text| text.len() >= MIN_MENTION_LENGTH);
    texts.any(|text| shown.iter().any(|shown| shown.contains(text.as_str())))
}
