//! What a run could not look at, though nothing was left for it to do.

use crate::evidence::Tours;
use crate::state::{Snapshot, Status};
use crate::trace::{RESTART, Step};

const TRAY: &str = "the old version can go on running without a window, and a tray icon is not tested; if an option \
                    opens other windows, give it with --run";

/// A remark for each.
pub(super) fn blind_spots(tours: &Tours) -> impl Iterator<Item = String> {
    let in_both = || tours.traces().filter(|trace| trace.request.alone.is_none()).flat_map(|trace| &trace.steps);
    let is_windowless = |state: &Snapshot| state.is_running() && state.visible_windows().next().is_none();
    let fails_again =
        |step: &&Step| step.aim == Some(RESTART) && matches!(step.states.before.status, Status::NotStarted { .. });
    let tray = in_both().any(|step| is_windowless(&step.states.before)).then(|| TRAY.to_owned());
    let settings = in_both().find(fails_again).map(|step| {
        let failure = step.states.before.status.words();
        format!("the old settings were not tried, since on them even the old version {failure}")
    });
    tray.into_iter().chain(settings)
}
