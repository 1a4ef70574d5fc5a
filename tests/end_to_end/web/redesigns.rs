//! Controls that an update has put elsewhere. `core/tests/simulated/redesigns.rs` has the cases that need no browser.

use crate::support::{BY_EVENT, Stage, check_page, sorted};

#[test]
fn controls_that_moved_into_a_dialog_and_broke_there() {
    let run = check_page("redesign", "moved");
    let serious = run.findings().into_iter().filter(|found| found.severity != "info");
    let titles = sorted(serious.map(|found| found.title));
    assert_eq!(titles.len(), 3);
    assert!(titles[0].ends_with(r#"shows "Total is 7" instead of "Total is 5""#));
    assert!(titles[1].ends_with(r#"where "Keep backups" begins as "off" instead of "on""#));
    assert!(titles[2].starts_with(r#"Check box "Play sounds" is missing"#));
}

#[test]
fn command_that_has_come_to_need_a_second_step() {
    let run = Stage::with_pages("redesign", "question").check(BY_EVENT);
    let [step] = run.expect_kinds(1, ["persistent changed second-step"]);
    assert_eq!(step.title, r#"Button "Erase" does its job only if you then click button "Do it""#);
}
