//! A finding's steps as a row of screens.

use super::Report;
use super::sketch::{Sketch, sketches};
use super::wording;
use crate::Finding;
use crate::state::Pair;
use crate::trace::At;

/// Both screens just before a step, with the control that it uses outlined; or, at the end, with the finding's widget.
pub struct Still {
    pub at: At,
    /// What is done next. The last still has none.
    pub words: Option<String>,
    pub sketches: Pair<Option<Sketch>>,
}

/// There is one more than the finding's tour has steps up to it. Any number beyond gives the last.
pub fn still(report: &Report, finding: &Finding, number: usize) -> Still {
    let end = finding.basis.at;
    let at = At { step: number.min(end.step), ..end };
    let comparison = report.compare(at);
    if at == end {
        return Still { at, words: None, sketches: sketches(&comparison, finding.basis.places) };
    }
    let next = report.evidence.tours.step(At { step: at.step + 1, ..at });
    let places = Pair::from_fn(|side| Some(comparison.views[side].offer(next.acts[side].as_ref()?.event)?.place));
    Still { at, words: Some(wording::step(next, report.is_rip())), sketches: sketches(&comparison, places) }
}
