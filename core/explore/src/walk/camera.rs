//! Decides when a screenshot is worth its time: once for each difference in sight, and again after fewer steps.

use rustc_hash::FxHashMap;

use super::Scene;
use crate::compare::{Hidden, Mismatch};
use crate::gallery::{Motif, Screenshot};
use crate::state::{EventKey, Key, Pair, Side};
use crate::trace::Trace;

const MAX_IN_A_TOUR: usize = 30;
const MAX_IN_A_RUN: usize = 400;
const MOTIFS_AT_ONCE: usize = 12;
/// A status line that stays different shows other values at every step.
const VALUES_OF_A_WIDGET: usize = 3;
/// A widget that is scrolled out of view is looked for at this many steps of a tour.
const SEARCHES: usize = 6;

/// A difference that has no screenshot yet, and how each side's driver finds its widget.
pub struct Wanted {
    pub motif: Motif,
    pub paths: Pair<Option<Vec<usize>>>,
}

#[derive(Default)]
pub(super) struct Camera {
    pub taken: Vec<Screenshot>,
    searches: FxHashMap<Key, usize>,
}

impl Camera {
    pub fn wanted(&mut self, scene: &Scene<'_>, trace: &Trace) -> Vec<Wanted> {
        let (gallery, step) = (&scene.evidence.gallery, trace.steps.len() - 1);
        if self.taken.len() >= MAX_IN_A_TOUR || gallery.0.len() >= MAX_IN_A_RUN {
            return Vec::new();
        }
        let (aim, is_confirming) = (trace.steps[step].aim, trace.request.purpose.is_confirmation());
        let in_sight = scene.now.mismatches.iter().filter(|mismatch| mismatch.hidden == Hidden::None);
        let mut wanted: Vec<Wanted> = Vec::new();
        for mismatch in in_sight.filter(|mismatch| !scene.evidence.noise.explains(mismatch, aim)) {
            let key = motif_key(mismatch, aim);
            let own = self.taken.iter().flat_map(|shot| shot.motifs.iter().map(|motif| (shot.at, motif)));
            let known: Vec<_> =
                gallery.motifs().chain(own).filter(|(_, motif)| motif.widget == mismatch.widget).collect();
            let is_due = match known.iter().filter(|(_, motif)| motif.key == key).map(|(at, _)| at.step).min() {
                Some(shortest) => is_confirming && step < shortest,
                None => is_confirming || mismatch.role.is_none() || known.len() < VALUES_OF_A_WIDGET,
            };
            let searches = self.searches.entry(key).or_default();
            if is_due && *searches < SEARCHES && wanted.len() < MOTIFS_AT_ONCE {
                *searches += 1;
                let path = |side: Side| Some(scene.now.views[side].path(mismatch.places[side]?));
                let motif = Motif { key, widget: mismatch.widget, outlines: Pair::default() };
                wanted.push(Wanted { motif, paths: Pair::from_fn(path) });
            }
        }
        wanted
    }
}

fn motif_key(mismatch: &Mismatch, aim: Option<EventKey>) -> Key {
    let key = mismatch.key.and(mismatch.widget);
    match mismatch.role {
        None => key.and(aim.unwrap_or_default()),
        Some(_) if mismatch.is_of_presence() => key,
        Some(_) => key.with(&mismatch.values.before).with(&mismatch.values.after),
    }
}
