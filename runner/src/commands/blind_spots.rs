//! What a run could not look at, though nothing was left for it to do.

use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::{Prop, Snapshot, Status};
use patchwalk_core::trace::{RESTART, Step};

/// A remark for each.
pub(super) fn of(evidence: &Evidence) -> Vec<String> {
    let in_both = || evidence.traces().filter(|trace| trace.errand.alone.is_none()).flat_map(|trace| &trace.steps);
    let is_windowless =
        |state: &Snapshot| state.is_running() && !state.windows.iter().any(|window| window.is(Prop::Visible));
    let fails_again =
        |step: &&Step| step.aim == Some(RESTART) && matches!(step.states.before.status, Status::NotStarted { .. });
    let tray = in_both().any(|step| is_windowless(&step.states.before)).then(|| {
        "the old version can go on running without a window, and a tray icon is not tested; if an option opens other \
         windows, give it with --run"
            .to_owned()
    });
    let settings = in_both().find(fails_again).map(|step| {
        format!(
            "the old settings were not tried, since on them even the old version {}",
            step.states.before.status.words()
        )
    });
    tray.into_iter().chain(settings).collect()
}
