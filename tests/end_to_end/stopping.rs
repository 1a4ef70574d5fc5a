//! Runs that end early. `Running::finish` checks that no process and no temporary file is left.

use crate::support::{Outcome, UNPATCHED, check};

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
