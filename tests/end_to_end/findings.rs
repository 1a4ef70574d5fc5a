//! One finding for each cause, with its shortest steps.

use crate::support::{BY_EVENT, ONCE, PATCHED, Stage, UNPATCHED, check};

#[test]
fn identical_pair_is_clean() {
    let run = check("editor", UNPATCHED, &[]);
    run.expect_clean();
    assert_eq!(run.coverage("events"), [6, 0, 6]);
    let [covered, infeasible, total] = run.coverage("edges");
    assert_eq!(covered + infeasible, total);
}

#[test]
fn fault_after_a_hidden_sequence_of_four() {
    check("combination", PATCHED, BY_EVENT).expect_clean();
    let [fault] =
        check("combination", PATCHED, &["--coverage", "length:4"]).expect(1, ["transient changed text: Ready"]);
    assert_eq!(fault.values(), ("Ready", "Jammed"));
    assert_eq!(fault.steps, ["Right", "Left", "Left", "Right"].map(|name| format!("click button \"{name}\"")));
}

#[test]
fn crash_behind_an_added_control() {
    let crash = check("editor", "added export", ONCE).expect_seen("crash exception");
    assert_eq!(crash.after, "java.lang.UnsupportedOperationException: no exporter");
    assert_eq!(crash.steps.last().unwrap(), r#"click menu item "Export" (new version only)"#);
}

#[test]
fn fail_on_moves_the_threshold_and_keeps_the_finding() {
    let check = |page, patch, least| Stage::with_pages(page, patch).check(&[BY_EVENT, &["--fail-on", least]].concat());
    let [changed] = check("counter", PATCHED, "broken").expect(0, ["transient changed text: Two words"]);
    assert!(changed.confirmed);
    check("editor", "renamed sort", "info").expect(1, ["persistent info renamed: Sort"]);
}
