//! Whatever a person can do is an event, and its answer is awaited.

use crate::support::{BY_EVENT, Echo, PATCHED, Stage, UNPATCHED, check_page, explore_page};

#[track_caller]
fn expect_answers(page: &str, answers: &[Echo]) {
    let run = check_page(page, UNPATCHED);
    run.expect_answers(answers);
    run.expect_clean();
}

#[test]
fn plain_listeners_and_delegated_handlers() {
    let answers = [
        (r#"click label "Plain""#, "Heard plain"),
        (r#"click label "Property""#, "Heard property"),
        (r#"click label "Near""#, "Heard near"),
        (r#"click label "Far""#, "Heard far"),
        (r#"click label "Kept apart""#, "Heard kept"),
    ];
    expect_answers("listeners", &answers);
}

#[test]
fn hover_keys_and_a_click_outside() {
    let answers = [
        (r#"point at label "Info""#, "Shown by script"),
        ("point at ", "Shown by style"),
        (r#"press Enter in text field "Search""#, "Heard Enter"),
        (r#"press Tab in text field "Search""#, "Heard Tab"),
        (r#"press Enter in text field "New task""#, "Added"),
        ("double-click ", "Editing"),
        ("press Escape in ", "Closed by Escape"),
        ("click outside ", "Closed by a click"),
    ];
    expect_answers("keys", &answers);
}

#[test]
fn form_is_filled_so_that_it_submits() {
    // Only from a fresh start has no earlier step filled a field.
    let stage = Stage::with_pages("form", UNPATCHED);
    stage.write("tests.txt", r#"fill in the form and click button "Book""#);
    let run = stage.check(&[BY_EVENT, &["--tests", "tests.txt"]].concat());
    run.expect_answers(&[(r#"fill in the form and click button "Book""#, "Booked")]);
    run.expect_clean();
}

#[test]
fn field_that_a_command_empties_is_filled_again_on_the_way() {
    let run = explore_page("chores", PATCHED);
    assert_eq!(run.expect_seen("changed text").trigger(), "Drop");
    let first_tour = run.tours().remove(0).join("\n");
    assert!(first_tour.contains("Finish") && first_tour.contains("Drop"), "{first_tour}");
}

#[test]
fn worker_slow_request_timer_and_upload_are_awaited() {
    let answers = [
        (r#"click button "Work""#, "Worked"),
        (r#"click button "Fetch""#, "Fetched"),
        (r#"click button "Wait""#, "Waited"),
        (r#"choose the file "sample" in "#, "Uploaded"),
    ];
    expect_answers("late_answers", &answers);
}

#[test]
fn long_table_flat_wrapper_text_off_the_page_and_busy_wait() {
    let answers = [
        (r#"click button "Pinned""#, "Heard pinned"),
        (r#"click label "Next""#, "Heard next"),
        (r#"click button "Wait""#, "Waited"),
    ];
    expect_answers("awkward", &answers);
}

#[test]
fn page_that_is_too_large_to_read_is_incomplete() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.write_both("index.html", &format!("<title>Vast</title><button>Go</button>{}", "<i></i>".repeat(60_000)));
    let run = stage.check(BY_EVENT);
    run.expect(3, []);
    assert_eq!(run.sentences("unfinished"), r#"the window "Vast" could not be read whole"#);
}

#[test]
fn like_panels_keep_their_identity_when_edited_and_wait_for_what_is_new() {
    let run = check_page("cards", UNPATCHED);
    run.expect_clean();
    let steps = run.tours().concat();
    let shares = |steps: &[String]| steps.iter().filter(|step| step.starts_with(r#"click button "Share""#)).count();
    let link = steps.iter().position(|step| step == r#"click link "Terms""#).unwrap();
    assert_eq!((shares(&steps[..link]), shares(&steps)), (3, 10));
}

#[test]
fn routes_of_a_single_page_are_followed_reloaded_and_left() {
    let answers = [
        (r#"click link "Cart""#, "Cart by link"),
        (r#"click button "Reload""#, "Cart by loading"),
        ("go back from window ", "Home by history"),
    ];
    expect_answers("routes", &answers);
}
