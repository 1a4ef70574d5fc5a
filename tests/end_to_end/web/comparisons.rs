//! What is compared beside the widgets, and controls that only a listener makes.

use crate::support::{BY_EVENT, ONCE, PATCHED, Stage, check_page, explore_page};

#[test]
fn lost_listener() {
    let fault = explore_page("listeners", "plain").expect_seen("broken no-effect");
    assert_eq!(fault.trigger(), "Plain");
}

#[test]
fn lost_delegated_handler() {
    let fault = explore_page("listeners", "far").expect_seen("broken no-effect");
    assert_eq!(fault.trigger(), "Far");
}

#[test]
fn logged_mistake_is_an_exception_and_another_logged_error_a_change() {
    assert_eq!(explore_page("subtle", "logged").expect_seen("crash exception").after, "TypeError: item is null");
    assert_eq!(explore_page("subtle", "warning").expect_seen("changed logged").after, "Error: the draft was not kept");
}

#[test]
fn old_exception_does_not_hide_a_new_one_of_its_class() {
    let run = Stage::with_pages("subtle", "second").check(&[ONCE, &["--url", "http://app.localhost/?faulty"]].concat());
    assert_eq!(run.expect_seen("crash exception").after, "TypeError: list is null");
}

#[test]
fn message_that_is_no_longer_put_away() {
    let change = explore_page("subtle", "stale").expect_seen("changed added");
    assert_eq!(change.widget, "Nothing is saved yet");
}

#[test]
fn new_error_message() {
    assert_eq!(explore_page("subtle", "alert").expect_seen("crash error-message").widget, "Something went wrong");
}

#[test]
fn backdrop_that_is_left_behind() {
    assert_eq!(explore_page("subtle", "backdrop").expect_seen("broken disabled").trigger(), "Save");
}

#[test]
fn text_that_comes_only_with_scrolling() {
    explore_page("subtle", "far").expect_seen_changes(&[[
        r#"scroll one screen down in window "Subtle""#,
        "Total: twelve",
        "Total: none",
    ]]);
}

#[test]
fn message_on_a_socket() {
    let change = explore_page("socket", PATCHED).expect_seen("changed sent-data");
    let title = r#"WebSocket /orders sends "cups: null" instead of "cups: 2" when you click button "Order""#;
    assert_eq!(change.title, title);
}

#[test]
fn toast_that_is_gone_before_the_step_ends_a_weakened_validation_and_the_down_arrow() {
    explore_page("settings", "toast validation arrow").expect_seen_changes(&[
        [r#"click button "Save""#, "Saved", "Save failed"],
        [r#"type "x" into text field "Email""#, "Invalid", "Valid"],
        [r#"press the down arrow in text field "Town""#, "Two towns", "No towns"],
    ]);
}

#[test]
fn longer_toast_and_slower_answer_are_no_findings() {
    check_page("settings", "timing").expect_clean();
}

#[test]
fn setting_that_a_reload_loses() {
    assert_eq!(explore_page("settings", "storage").expect_seen("changed state").trigger(), "Settings");
}

#[test]
fn setting_of_the_old_version_that_the_new_one_does_not_read() {
    let lost = explore_page("settings", "key").expect_seen("changed state");
    assert_eq!(lost.steps.last().unwrap(), patchwalk_core::trace::RESTART_WORDS);
}

#[test]
fn scroll_lock_that_stays_on() {
    assert_eq!(
        explore_page("settings", "lock").expect_seen("changed state").title,
        r#"Window "Settings" is stuck: it no longer scrolls"#
    );
}

#[test]
fn link_that_leaves_no_way_back() {
    let fault = explore_page("routes", "replace").expect_seen("broken missing");
    assert_eq!(fault.steps.last().unwrap(), r#"go back from window "Routes""#);
}

#[test]
fn sent_data() {
    let change = explore_page("requests", "data").expect_seen("changed sent-data");
    assert_eq!(change.trigger(), "Order");
    assert!(change.after.contains("two") && !change.before.contains("two"));
}

#[test]
fn failed_request() {
    let failure = explore_page("requests", "failure").expect_seen("broken failed-request");
    assert_eq!(failure.trigger(), "Track");
    assert!(failure.after.contains("/parcel") && failure.after.contains("500"));
}

#[test]
fn ignored_request() {
    Stage::with_pages("requests", "failure")
        .check(&[BY_EVENT, &["--ignore-request", "/parcel"]].concat())
        .expect_clean();
}

#[test]
fn address() {
    let change = explore_page("routes", "address").expect_seen("changed address");
    assert_eq!(change.trigger(), "Cart");
    assert!(change.before.ends_with("/shop/cart") && change.after.ends_with("/shop/undefined"));
}

#[test]
fn back_that_leaves_the_page_as_it_was() {
    let differences = explore_page("routes", "back").differences();
    assert!(differences.iter().any(|it| it.steps.last().is_some_and(|last| last == r#"go back from window "Routes""#)));
}
