//! What is compared beside the widgets, and controls that only a listener makes.

use crate::support::{BY_EVENT, Finding, Outcome, PATCHED, Stage, check_page};

#[track_caller]
fn sole(run: &Outcome, kind: &str) -> Finding {
    assert_eq!(run.code, Some(1));
    let [finding] = <[Finding; 1]>::try_from(run.findings()).expect("there is not exactly one finding");
    assert_eq!((finding.kind.as_str(), finding.confirmed), (kind, true));
    finding
}

#[test]
fn lost_listener() {
    let fault = sole(&check_page("listeners", "plain"), "no-effect");
    assert_eq!((fault.severity.as_str(), fault.route()), ("broken", vec!["Plain"]));
}

#[test]
fn lost_delegated_handler() {
    let fault = sole(&check_page("listeners", "far"), "no-effect");
    assert_eq!((fault.severity.as_str(), fault.route()), ("broken", vec!["Far"]));
}

#[test]
fn mistake_that_a_framework_only_logs_is_an_exception_but_a_warning_is_not() {
    assert_eq!(sole(&check_page("subtle", "logged"), "exception").after, "TypeError: item is null");
    check_page("subtle", "warning").expect_clean();
}

#[test]
fn old_exception_does_not_hide_a_new_one_of_its_class() {
    let run =
        Stage::with_pages("subtle", "second").check(&[BY_EVENT, &["--url", "http://app.localhost/?faulty"]].concat());
    assert_eq!(sole(&run, "exception").after, "TypeError: list is null");
}

#[test]
fn message_that_is_no_longer_put_away() {
    let change = sole(&check_page("subtle", "stale"), "added");
    assert_eq!((change.severity.as_str(), change.widget.as_str()), ("changed", "Nothing is saved yet"));
}

#[test]
fn new_error_message() {
    assert_eq!(sole(&check_page("subtle", "alert"), "added").widget, "Something went wrong");
}

#[test]
fn backdrop_that_is_left_behind() {
    assert_eq!(sole(&check_page("subtle", "backdrop"), "disabled").route(), ["Save"]);
}

#[test]
fn text_that_comes_only_with_scrolling() {
    check_page("subtle", "far").expect_changes(&[[
        r#"scroll down in window "Subtle""#,
        "Total: twelve",
        "Total: none",
    ]]);
}

#[test]
fn message_on_a_socket() {
    let change = sole(&check_page("socket", PATCHED), "sent-data");
    let title = r#"WebSocket /orders sends "cups: null" instead of "cups: 2" when you click button "Order""#;
    assert_eq!(change.title, title);
}

#[test]
fn toast_that_is_gone_before_the_step_ends() {
    check_page("settings", "toast").expect_changes(&[[r#"click button "Save""#, "Saved", "Save failed"]]);
}

#[test]
fn longer_toast_and_slower_answer_are_no_findings() {
    check_page("settings", "timing").expect_clean();
}

#[test]
fn weakened_validation() {
    check_page("settings", "validation").expect_changes(&[[r#"type "x" into text field "Email""#, "Invalid", "Valid"]]);
}

#[test]
fn down_arrow() {
    let step = r#"press the down arrow in text field "Town""#;
    check_page("settings", "arrow").expect_changes(&[[step, "Two towns", "No towns"]]);
}

#[test]
fn setting_that_a_reload_loses() {
    assert_eq!(sole(&check_page("settings", "storage"), "state").route(), ["Dark", "Settings"]);
}

#[test]
fn setting_of_the_old_version_that_the_new_one_does_not_read() {
    let lost = sole(&check_page("settings", "key"), "state");
    assert_eq!(lost.steps, [r#"click check box "Dark""#, patchwalk_core::trace::RESTART_WORDS]);
}

#[test]
fn scroll_lock_that_stays_on() {
    assert_eq!(
        sole(&check_page("settings", "lock"), "state").title,
        r#"Window "Settings" is stuck: it no longer scrolls"#
    );
}

#[test]
fn link_that_leaves_no_way_back() {
    let fault = sole(&check_page("routes", "replace"), "missing");
    assert_eq!(fault.steps, [r#"click link "Cart""#, r#"go back from window "Routes""#]);
}

#[test]
fn one_rewording_behind_several_events_is_one_finding() {
    let change = sole(&check_page("sections", PATCHED), "text");
    assert!(change.title.ends_with("(and 1 more like it)") && change.values().1 == "Prices without tax");
}

#[test]
fn sent_data() {
    let change = sole(&check_page("requests", "data"), "sent-data");
    assert_eq!(change.route(), ["Order"]);
    assert!(change.after.contains("two") && !change.before.contains("two"));
}

#[test]
fn failed_request() {
    let failure = sole(&check_page("requests", "failure"), "failed-request");
    assert_eq!(failure.route(), ["Track"]);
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
    let change = sole(&check_page("routes", "address"), "address");
    assert_eq!(change.route(), ["Cart"]);
    assert!(change.before.ends_with("/shop/cart") && change.after.ends_with("/shop/undefined"));
}

#[test]
fn back_that_leaves_the_page_as_it_was() {
    let run = check_page("routes", "back");
    assert_eq!(run.code, Some(1));
    let [fault] = &run.findings()[..] else { panic!("there is not exactly one finding") };
    assert_eq!(fault.steps, [r#"click link "Cart""#, r#"go back from window "Routes""#]);
}

#[test]
fn dialog_that_answers_typed_text_is_one_finding() {
    let [answer] = check_page("paste", PATCHED).expect_kinds(1, ["transient changed text"]);
    assert_eq!(answer.widget, "One field; Split at spaces");
}
