//! Runs that are interrupted. `Running::finish` checks that no process and no temporary file is left.

use super::Toolkit;
use crate::stopping::{ENDLESS, expect_incomplete};
use crate::support::{BY_EVENT, Running, Stage, UNPATCHED, wait_for};

const DAEMON: &str = "sleep 3599";

on_every_driver! {
    ctrl_c_gives_a_report_and_leaves_no_process,
    kill_leaves_no_process_and_the_next_run_works,
}

/// Gives an endless run, once both sides have forked.
fn forked(stage: &Stage) -> Running<'_> {
    let mut running = stage.spawn_check(&ENDLESS);
    wait_for("both sides to fork", || {
        assert!(!running.has_ended(), "the run ended by itself");
        (stage.processes().iter().filter(|line| *line == DAEMON).count() == 2).then_some(())
    });
    running
}

fn ctrl_c_gives_a_report_and_leaves_no_process(toolkit: Toolkit) {
    let stage = toolkit.stage("forking", UNPATCHED);
    let running = forked(&stage);
    running.press_ctrl_c();
    let run = running.finish();
    expect_incomplete(&run);
    assert!(!run.tours().is_empty());
}

fn kill_leaves_no_process_and_the_next_run_works(toolkit: Toolkit) {
    let stage = toolkit.stage("forking", UNPATCHED);
    let running = forked(&stage);
    running.kill();
    assert_eq!(running.finish().code, None);
    stage.check(BY_EVENT).expect_clean();
}
