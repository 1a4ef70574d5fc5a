//! Decides when the two screens are worth comparing.

use std::ops::Range;

use super::{Move, Sight, Walker};
use crate::backstop::record_differences;
use crate::compare::{Hidden, Mismatch};
use crate::evidence::Showing;
use crate::screen::{Area, Capture};
use crate::state::{Pair, Prop, Role, Side};

impl Walker<'_> {
    /// Whether a step shows anything that two screens have not yet agreed on.
    pub fn wants_screens(&self, made: Option<&Move>, sight: &Sight) -> bool {
        let (evidence, now) = (self.scene.evidence, &sight.comparison);
        let is_in_step = self.playback.is_none()
            && self.scene.alone.is_none()
            && made.is_none_or(|made| made.orders.is_full())
            && !self.trace.steps.iter().any(|step| step.is_detour)
            && Side::BOTH.iter().all(|side| sight.states[*side].is_running() && !sight.states[*side].is_hindered());
        // A dialog dims, and a menu covers, what the other side shows.
        let is_covered = now.mismatches.iter().any(|mismatch| {
            mismatch.hidden == Hidden::None
                && (mismatch.is_of_window() || (mismatch.is_of_presence() && mismatch.role == Some(Role::Popup)))
        }) || now.views.before.has_open_menu() != now.views.after.has_open_menu();
        if evidence.settings.no_pixels || !evidence.oracle.judges_rendering() || !is_in_step || is_covered {
            return false;
        }
        let showing = Showing { event: made.and_then(|made| made.aim), earlier: &self.scene.now, now };
        made.and_then(|made| made.orders.before.as_ref()).is_some_and(|order| order.action.only_looks())
            || self.scene.now.mismatches.iter().any(Mismatch::is_on_the_screen)
            || (evidence.screens.have_differed && self.trace.request.purpose.is_confirmation())
            || now.views.before.visible().any(|(_, window)| window.root().node.is(Prop::ScreenOnly))
            || showing.marks().any(|mark| !evidence.screens.has(mark) && !self.screens.has(mark))
    }

    /// `areas` is asked only if the screens differ at all.
    pub fn look_at_screens(
        &mut self,
        mut sight: Sight,
        captures: Pair<&Capture>,
        areas: impl FnOnce(Range<i32>) -> Pair<Vec<Area>>,
    ) -> Sight {
        if captures.before == captures.after {
            return Sight { is_screened: true, ..sight };
        }
        let varies = |widget| self.scene.evidence.noise.has_mask_at(Mismatch::spot_of(widget, Prop::Screen));
        let is_screened = record_differences(&mut sight.states, &sight.comparison, captures, areas, varies).is_some();
        Sight { is_screened, ..self.look(sight.states) }
    }
}
