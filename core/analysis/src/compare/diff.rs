//! The mismatches between two snapshots.

mod application;
mod looks;
mod outputs;
mod requests;
mod widgets;

use std::sync::Arc;

use super::noise::is_prose;
use super::{Kind, Mismatch, calendar, version};
use crate::matching::{Matcher, Pairing, Weights};
use crate::oracle::Oracle;
use crate::rules::Grade;
use crate::settings::{Provenance, Settings};
use crate::state::words::{has_digit, look_alike};
use crate::state::{Offer, Pair, Prop, Side, Snapshot, View, Views};

#[derive(Debug, Default)]
pub struct Comparison {
    pub views: Pair<Arc<View>>,
    pub pairing: Pairing,
    pub mismatches: Vec<Mismatch>,
    /// A detour is under way, or has left its traces.
    pub is_apart: bool,
    /// The windows that a detour has made different. How their widgets pair up says nothing lasting.
    pub parted: Pair<Vec<usize>>,
}

impl Comparison {
    /// The other side's event that corresponds to one of `side`'s.
    pub fn counterpart(&self, side: Side, offer: &Offer) -> Option<Offer> {
        self.views[side.other()].offer_like(self.pairing.partner(side, offer.place)?, offer.action)
    }
}

pub struct Comparer {
    oracle: Oracle,
    views: Views,
    matcher: Matcher,
    pictures: looks::Pictures,
    versions: Pair<String>,
    baseline: Option<Provenance>,
}

/// A copy pairs widgets alike, and begins with empty caches.
impl Clone for Comparer {
    fn clone(&self) -> Self {
        let (views, pictures) = Default::default();
        let (versions, baseline) = (self.versions.clone(), self.baseline.clone());
        Self { oracle: self.oracle, views, matcher: self.matcher.afresh(), pictures, versions, baseline }
    }
}

impl Comparer {
    pub fn new(oracle: Oracle, weights: Weights, settings: &Settings) -> Self {
        let (matcher, versions) = (Matcher::new(weights, settings.pins.clone()), settings.versions.clone());
        let baseline = settings.baseline.clone();
        Self { oracle, views: Views::default(), matcher, pictures: looks::Pictures::default(), versions, baseline }
    }

    pub fn compare(&mut self, states: Pair<&Snapshot>) -> Comparison {
        let views = states.map(|state| self.views.of(state));
        let pairing = self.matcher.pair(views.as_ref().map(Arc::as_ref));
        let mut mismatches = application::diff(states);
        mismatches.extend(outputs::diff(states));
        if states.before.is_running() && states.after.is_running() {
            mismatches.extend(requests::diff(states));
            let shown = views.as_ref().map(Arc::as_ref);
            widgets::diff(shown, &pairing, self.oracle, &mut self.pictures, &mut mismatches);
        }
        if let Some(baseline) = &self.baseline {
            let is_of_the_day = |mismatch: &Mismatch| {
                is_prose(mismatch.kind)
                    && calendar::is_all_that_differs(mismatch.values.as_ref().map(String::as_str), baseline)
            };
            mismatches.retain(|mismatch| !is_of_the_day(mismatch));
        }
        mismatches.iter_mut().for_each(|mismatch| self.excuse_a_version(mismatch, &views.before));
        Comparison { views, pairing, mismatches, ..Comparison::default() }
    }

    /// Only files, clipboards and probes.
    pub fn compare_outputs(&self, states: Pair<&Snapshot>) -> Vec<Mismatch> {
        outputs::diff(states)
    }

    fn excuse_a_version(&self, mismatch: &mut Mismatch, view: &View) {
        if !matches!(mismatch.kind, Kind::Differs(Prop::Text | Prop::Name | Prop::Tooltip))
            && !mismatch.kind.is_of_output()
        {
            return;
        }
        let in_front = mismatch
            .places
            .before
            .and_then(|place| view.windows[place.window].widgets.get(place.widget.checked_sub(1)?));
        let lead = in_front.map(|widget| widget.node.caption()).filter(|caption| !has_digit(caption));
        let title = mismatch.places.before.map(|place| view.windows[place.window].root().node.caption());
        let setting = version::Setting { lead: lead.unwrap_or_default(), title: title.unwrap_or_default() };
        let [texts, known] = [&mismatch.values, &self.versions].map(|pair| pair.as_ref().map(String::as_str));
        if !look_alike(texts.before, texts.after) && version::is_all_that_differs(texts, setting, known) {
            mismatch.regrade(Grade::Version);
        }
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
