//! Runs that end early. `Running::finish` checks that no process and no temporary file is left.

use crate::support::{Outcome, Stage, UNPATCHED, check, wait_for};

/// Five buttons give 390,625 such tests.
pub const ENDLESS: [&str; 2] = ["--coverage", "length:8"];

pub fn expect_incomplete(run: &Outcome) {
    run.expect(3, []);
    assert_eq!(run.summary()["verdict"], "incomplete");
    assert!(run.stdout.contains("Not finished: "));
    assert!(run.text("junit.xml").contains(r#"errors="1""#));
    assert!(run.files.contains_key("report.html"));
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
fn download_that_never_ends_is_stopped_by_the_budget_and_by_a_signal() {
    for budget in ["2s", "1h"] {
        let stage = Stage::new();
        // Its command line names the stage, so the run is not over while it lives.
        stage.script("tools/apt-get", "while :; do sleep 1; done");
        let path = format!("{}:{}", stage.path("tools").display(), std::env::var("PATH").unwrap());
        let stage = stage.env("PATH", path);
        let running = stage.spawn(&["check", "true", "--upgrade", "dpkg", "--budget", budget]);
        if budget == "1h" {
            wait_for("apt", || stage.processes().iter().any(|line| line.contains("apt-get")).then_some(()));
            running.press_ctrl_c();
        }
        assert_eq!(running.finish().code, Some(2));
    }
}
