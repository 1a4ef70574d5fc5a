//! One finding for each cause, with its shortest steps.

use crate::support::{BY_EVENT, ONCE, PATCHED, Stage, UNPATCHED, check};

#[test]
fn identical_pair_is_clean() {
    let run = Stage::with_pages("editor", UNPATCHED).check(&[]);
    run.expect_clean();
    assert_eq!(run.coverage("events"), [7, 0, 7]);
    let [covered, infeasible, total] = run.coverage("edges");
    assert_eq!(covered + infeasible, total);
}

#[test]
fn crash_behind_an_added_control() {
    let crash = check("editor", "added export", ONCE).expect_seen("crash exception");
    assert_eq!(crash.after, "java.lang.UnsupportedOperationException: no exporter");
    assert_eq!(crash.steps.last().unwrap(), r#"click menu item "Export" (new version only)"#);
}

#[test]
fn fail_on_moves_the_threshold_and_keeps_the_finding() {
    let run = Stage::with_pages("counter", PATCHED).check(&[BY_EVENT, &["--fail-on", "broken"]].concat());
    let [changed] = run.expect(0, ["transient changed text: Two words"]);
    assert!(changed.confirmed);
}
