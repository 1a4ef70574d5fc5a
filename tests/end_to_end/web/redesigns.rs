//! Controls that an update has put elsewhere. `core/tests/simulated/redesigns.rs` has the cases that need no browser.

use crate::support::{BY_EVENT, Stage, explore_page};

#[test]
fn controls_that_moved_into_a_dialog_and_broke_there() {
    let run = explore_page("redesign", "moved");
    run.expect_seen_changes(&[[r#"click button "Compute""#, "Total is 5", "Total is 7"]]);
    let titles = Vec::from_iter(run.differences().into_iter().map(|found| found.title));
    assert!(titles.iter().any(|title| title.ends_with(r#"where "Keep backups" begins as "off" instead of "on""#)));
    assert!(titles.iter().any(|title| title.starts_with(r#"Check box "Play sounds" is missing"#)));
}

#[test]
fn command_that_has_come_to_need_a_second_step() {
    let run = Stage::with_pages("redesign", "question").check(BY_EVENT);
    let [step] = run.expect_kinds(1, ["persistent changed second-step"]);
    assert_eq!(step.title, r#"Button "Erase" does its job only if you then click button "Do it""#);
}
