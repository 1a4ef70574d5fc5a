//! A new theme changes the looks of most widgets, and is one cause.

use rustc_hash::FxHashSet;

use super::Probe;
use crate::compare::{Change, Kind, Mismatch};
use crate::rules::thresholds::theme::LEAST_WIDGETS;
use crate::state::{Prop, Role};
use crate::verdict::Suspect;

impl Probe<'_> {
    /// Whether at least half of some window's widgets have other colours or another font.
    pub(super) fn has_new_theme(&mut self, suspects: &[Suspect<'_>]) -> bool {
        let restyled = suspects.iter().filter(|suspect| is_of_style(suspect.mismatch()));
        let scenes: FxHashSet<_> = restyled
            .filter_map(|suspect| Some((suspect.best().at, suspect.mismatch().places.before?.window)))
            .collect();
        scenes.into_iter().any(|(at, window)| {
            let comparison = self.comparer.compare(self.evidence.tours.step(at).states.as_ref());
            let places = comparison
                .mismatches
                .iter()
                .filter(|mismatch| is_of_style(mismatch))
                .filter_map(|mismatch| mismatch.places.before);
            let changed: FxHashSet<_> = places.filter(|place| place.window == window).collect();
            let widgets = comparison.views.before.windows[window].widgets.iter();
            let styled = widgets.filter(|widget| !widget.node.get(Prop::Font).is_empty()).count();
            changed.len() >= LEAST_WIDGETS && 2 * changed.len() >= styled
        })
    }
}

fn is_of_style(mismatch: &Mismatch) -> bool {
    matches!(mismatch.kind, Kind::Differs(prop) if prop.is_style())
}

/// What is blank, cut off or overlaid is a fault under any theme.
pub(super) fn comes_with_a_theme(mismatch: &Mismatch) -> bool {
    is_of_style(mismatch)
        || matches!(mismatch.change, Some(Change::Recoloured | Change::Reframed))
        || matches!(mismatch.kind, Kind::Differs(Prop::X | Prop::Y))
        || (mismatch.role.is_some_and(Role::is_window)
            && matches!(mismatch.kind, Kind::Differs(prop) if prop.is_geometry()))
}
