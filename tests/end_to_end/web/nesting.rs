//! Pop-ups, frames, shadow roots and further pages are explored and compared.

use std::fs;

use crate::support::{ONCE, Outcome, PATCHED, Stage, UNPATCHED, explore_page};

/// Each of these buttons says that it works, and the patch makes it say that it fails.
#[track_caller]
fn expect_failing(run: &Outcome, buttons: &[&str]) {
    let change = |name| [format!("click button \"{name}\""), format!("{name} works"), format!("{name} fails")];
    let changes = Vec::from_iter(buttons.iter().map(change));
    run.expect_seen_changes(&Vec::from_iter(changes.iter().map(|change| change.each_ref().map(String::as_str))));
}

#[test]
fn regression_in_a_pop_up() {
    let run = explore_page("pop_up", PATCHED);
    run.expect_miscount();
    let fault = run.expect_seen("changed text");
    assert_eq!((fault.window.as_str(), fault.route()[0]), ("Tools", "Open tools"));
}

#[test]
fn tabs_that_all_keep_drawing_do_not_end_the_browser() {
    let stage = Stage::with_pages("busy_tabs", PATCHED);
    stage.write("tests.txt", ["click link \"Open\"\n".repeat(3), "click link \"Next\"\n".repeat(4)].concat());
    stage.check(&["--tests", "tests.txt", "--coverage", "tasks"]).expect(0, []);
}

#[test]
fn open_closed_and_declared_shadow_roots() {
    expect_failing(&explore_page("shadow_roots", PATCHED), &["Open", "Closed", "Declared"]);
}

#[test]
fn same_origin_and_cross_origin_frames() {
    expect_failing(&explore_page("frames", PATCHED), &["Near", "Far"]);
}

#[test]
fn frameset() {
    let stage = Stage::with_pages("frames", PATCHED);
    stage.write_both("index.html", &fs::read_to_string(stage.path("before/frameset.html")).unwrap());
    expect_failing(&stage.check(ONCE), &["Left", "Right"]);
}

#[test]
fn same_link_on_two_pages_has_both_edges() {
    let run = Stage::with_pages("two_screens", UNPATCHED).check(&["--coverage", "edge"]);
    run.expect_clean();
    let graph = &run.evidence().graphs.before;
    for way_in in [r#"click link "Shop""#, r#"click link "Home""#] {
        let event = graph.events().find(|event| event.wording.words == way_in).unwrap();
        assert!(graph.followers(event.key).any(|next| next.wording.words == r#"click link "Help""#), "after {way_in}");
    }
}
