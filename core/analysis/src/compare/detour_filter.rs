//! While one side goes its own way to a control that has moved, the sides differ by Patchwalk's doing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Comparison, Hidden, Mismatch};
use crate::state::{Key, MismatchKey, Side};
use crate::trace::Step;

#[derive(Default)]
pub struct DetourFilter {
    /// The keys of the latest step's mismatches, each with a hash of its values.
    open: FxHashMap<MismatchKey, Key>,
    excused: FxHashSet<MismatchKey>,
    is_apart: bool,
}

impl DetourFilter {
    /// Takes out of a step's comparison what a detour has brought about, for as long as that lasts.
    pub fn apply(&mut self, step: &Step, earlier: &Comparison, now: &mut Comparison) {
        let was_open = std::mem::take(&mut self.open);
        for mismatch in &now.mismatches {
            let values = self.open.entry(mismatch.key).or_default();
            if !mismatch.is_of_presence() {
                *values = values.with(&mismatch.values.before).with(&mismatch.values.after);
            }
        }
        let is_own_doing = |mismatch: &&Mismatch| {
            let Some((side, _)) = mismatch.places.first() else { return false };
            // The event that the detour was for may close the window that it went through.
            let is_left_over = mismatch.is_of_window() && earlier.views[side].shows_window(mismatch.window);
            step.is_detour || (self.is_apart && (!step.acts.is_full() || is_left_over))
        };
        let new = now.mismatches.iter().filter(|mismatch| !was_open.contains_key(&mismatch.key)).filter(is_own_doing);
        self.excused.extend(new.map(|mismatch| mismatch.key).collect::<Vec<_>>());
        // What an event on both sides has changed is that event's doing.
        let is_unchanged =
            |key: &MismatchKey| !step.acts.is_full() || was_open.get(key).is_none_or(|old| self.open[key] == *old);
        self.excused.retain(|key| self.open.contains_key(key) && is_unchanged(key));

        for mismatch in now.mismatches.extract_if(.., |mismatch| self.excused.contains(&mismatch.key)) {
            for side in Side::BOTH.into_iter().filter(|_| mismatch.hidden != Hidden::HiddenWindow) {
                now.parted[side].extend(mismatch.places[side].map(|place| place.window));
            }
        }
        let is_apart = step.is_detour || !now.parted.before.is_empty() || !now.parted.after.is_empty();
        now.is_apart = std::mem::replace(&mut self.is_apart, is_apart) || is_apart;
    }
}
