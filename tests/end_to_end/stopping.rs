//! Runs that end early. `Running::finish` checks that no process and no temporary file is left.

use crate::support::{BY_EVENT, Outcome, Running, Stage, UNPATCHED, check, wait_for};

/// Five buttons give 390,625 such tests.
const ENDLESS: [&str; 2] = ["--coverage", "length:8"];
const DAEMON: &str = "sleep 3599";

fn expect_incomplete(run: &Outcome) {
    run.expect(3, []);
    assert_eq!(run.summary()["verdict"], "incomplete");
    assert!(run.stdout.contains("Not finished: "));
    assert!(run.text("junit.xml").contains(r#"errors="1""#));
    assert!(run.files.contains_key("report.html"));
}

/// Gives an endless run, once both sides have forked.
fn forked(stage: &Stage) -> Running<'_> {
    let mut running = stage.spawn(&[&["check", "before.jar", "after.jar"][..], &ENDLESS].concat());
    wait_for("both sides to fork", || {
        assert!(!running.has_ended(), "the run ended by itself");
        (stage.processes().iter().filter(|line| *line == DAEMON).count() == 2).then_some(())
    });
    running
}

#[test]
fn run_cut_short_by_its_budget_is_incomplete() {
    expect_incomplete(&check("forking", UNPATCHED, &[ENDLESS, ["--budget", "8s"]].concat()));
}

#[test]
fn budget_too_small_for_a_start_is_incomplete() {
    expect_incomplete(&check("counter", UNPATCHED, &["--budget", "1ms"]));
}

#[test]
fn ctrl_c_gives_a_report_and_leaves_no_process() {
    let stage = Stage::with_jars("forking", UNPATCHED);
    let running = forked(&stage);
    running.press_ctrl_c();
    let run = running.finish();
    expect_incomplete(&run);
    assert!(!run.tours().is_empty());
}

#[test]
fn kill_leaves_no_process_and_the_next_run_works() {
    let stage = Stage::with_jars("forking", UNPATCHED);
    let running = forked(&stage);
    running.kill();
    assert_eq!(running.finish().code, None);
    stage.check(BY_EVENT).expect_clean();
}
