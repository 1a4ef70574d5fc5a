//! The mismatches between two snapshots.

mod application;
mod looks;
mod outputs;
mod panels;
pub(crate) mod requests;
mod widgets;

use std::sync::Arc;

use super::noise::is_prose;
use super::{Kind, Mismatch, Versions, calendar, version};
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
    /// The pairs of numbers that the two sides announce as their versions here.
    pub fn announced_versions<'a>(&'a self, known: &'a Versions) -> impl Iterator<Item = Pair<String>> {
        let excused = self.mismatches.iter().filter(|mismatch| mismatch.is_of_version());
        let scenes = excused.filter_map(|mismatch| scene_of_a_version(mismatch, &self.views.before));
        scenes.flat_map(|(texts, setting)| known.announced(texts, setting))
    }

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
    versions: Versions,
    edition: u32,
    baseline: Option<Provenance>,
}

/// A copy pairs widgets alike, and begins with empty caches.
impl Clone for Comparer {
    fn clone(&self) -> Self {
        let (views, pictures) = Default::default();
        let (versions, baseline) = (self.versions.clone(), self.baseline.clone());
        Self {
            oracle: self.oracle,
            views,
            matcher: self.matcher.afresh(),
            pictures,
            versions,
            baseline,
            edition: self.edition,
        }
    }
}

impl Comparer {
    pub fn new(oracle: Oracle, weights: Weights, versions: Versions, settings: &Settings) -> Self {
        let matcher = Matcher::new(weights, settings.pins.clone());
        let (baseline, edition) = (settings.baseline.clone(), settings.edition);
        Self {
            oracle,
            views: Views::default(),
            matcher,
            pictures: looks::Pictures::default(),
            versions,
            baseline,
            edition,
        }
    }

    pub fn compare(&mut self, states: Pair<&Snapshot>) -> Comparison {
        let mut views = states.map(|state| self.views.of(state));
        let mut mismatches = application::diff(states);
        if let Some((view, mismatch)) = panels::reshaped(views.as_ref().map(Arc::as_ref), &mut self.views) {
            views.after = view;
            mismatches.push(mismatch);
        }
        let pairing = self.matcher.pair(views.as_ref().map(Arc::as_ref));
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
            mismatches.retain(|mismatch| !is_of_the_day(mismatch) && mismatch.kind.edition() <= self.edition);
        }
        for mismatch in &mut mismatches {
            if scene_of_a_version(mismatch, &views.before)
                .is_some_and(|(texts, setting)| self.versions.explain(texts, setting))
            {
                mismatch.regrade(Grade::Version);
            }
        }
        Comparison { views, pairing, mismatches, ..Comparison::default() }
    }

    /// Only files, clipboards and probes.
    pub fn compare_outputs(&self, states: Pair<&Snapshot>) -> Vec<Mismatch> {
        outputs::diff(states)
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

/// The two texts of a mismatch that could be about a version, and where they stand.
fn scene_of_a_version<'a>(mismatch: &'a Mismatch, view: &'a View) -> Option<(Pair<&'a str>, version::Setting<'a>)> {
    let texts = mismatch.values.as_ref().map(String::as_str);
    let is_text = matches!(
        mismatch.kind,
        Kind::Differs(Prop::Text | Prop::Name | Prop::Tooltip | Prop::Address | Prop::Generated)
    ) || matches!(mismatch.kind, Kind::Sent)
        || mismatch.kind.is_of_output();
    let window = mismatch.places.before.map(|place| (&view.windows[place.window], place.widget));
    let in_front = window.and_then(|(window, widget)| window.widgets.get(widget.checked_sub(1)?));
    let lead = in_front.map(|widget| widget.node.caption()).filter(|caption| !has_digit(caption)).unwrap_or_default();
    let title = window.map(|(window, _)| window.root().node.caption()).unwrap_or_default();
    (is_text && !look_alike(texts.before, texts.after)).then_some((texts, version::Setting { lead, title }))
}
