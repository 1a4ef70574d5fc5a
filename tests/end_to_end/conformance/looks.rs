//! Pixels and layout.

use super::Toolkit;
use crate::support::{Outcome, sorted};

on_every_driver! {
    faults_for_the_eye_among_smoothing_a_caret_and_a_spinner,
    new_theme_is_one_finding,
}

/// Looks alone fail no update.
fn visual_titles(run: &Outcome) -> Vec<String> {
    assert_eq!(run.code, Some(0));
    sorted(run.findings().into_iter().inspect(|found| assert_eq!(found.severity, "visual")).map(|found| found.title))
}

fn faults_for_the_eye_among_smoothing_a_caret_and_a_spinner(toolkit: Toolkit) {
    let expected = [
        "broken layout: Amount due today",
        "broken layout: Street",
        "broken picture: Chart",
        "changed picture: Digit",
        "visual picture: Save",
    ];
    let run = toolkit.check("looks", "faults");
    let found = run.findings().into_iter().map(|it| format!("{} {}: {}", it.severity, it.kind, it.widget));
    assert_eq!((run.code, sorted(found)), (Some(1), expected.map(String::from).to_vec()));
}

fn new_theme_is_one_finding(toolkit: Toolkit) {
    toolkit.explore("looks", "theme").expect_seen("visual theme");
}

#[test]
fn text_that_wraps_in_every_row_and_a_lost_logo_are_two_findings() {
    let expected = [
        r#"The picture in window "Looks" is blank"#,
        r#"The text of list item "Green tea" breaks onto 2 lines instead of one (and 2 more like it)"#,
    ];
    assert_eq!(visual_titles(&Toolkit::Web.check("looks", "wrap")), expected);
}

#[test]
fn shifted_panel_is_one_finding() {
    let [shift] = Toolkit::Web.check("looks", "shift").expect_kinds(0, ["persistent visual layout"]);
    assert!(shift.title.ends_with("is 90 pixels further right"));
}

#[test]
fn new_title_or_text_of_the_same_size_does_not_hide_a_shift() {
    for patch in ["shift retitled", "shift reworded"] {
        let findings = Toolkit::Web.explore("looks", patch).differences();
        assert!(findings.iter().any(|found| found.title.ends_with("is 90 pixels further right")), "{findings:?}");
    }
}
