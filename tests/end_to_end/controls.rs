//! Java's own kinds of control, and its oldest version.

use patchwalk_core::state::Side;

use crate::conformance::controls::{COMMON, SWING_ONLY};
use crate::support::{BY_EVENT, Echo, ONCE, PATCHED, Stage, cached, check, expect_echoes};

const AWT: &[Echo] = &[
    (r#"click menu item "Open""#, "menu item"),
    (r#"click menu item "Wrap""#, "check menu item"),
    (r#"click button "Run""#, "button"),
    (r#"click check box "Bold""#, "check box"),
    (r#"click radio button "Left""#, "radio button"),
    (r#"select choice "Green" in the drop-down list"#, "choice Green"),
    (r#"select list item "Pear" in the list"#, "list item Pear"),
    ("increase the slider", "up"),
    ("decrease the slider", "down"),
    (r#"type "sample" into the text field"#, "typed sample"),
    (r#"type "12" into the text field"#, "typed 12"),
    (r#"close window "AWT""#, "closing"),
];

#[test]
fn swing_on_java_8() {
    expect_echoes(
        &Stage::with_jars("swing_controls", PATCHED).env("JAVA_HOME", cached("java8")),
        &[COMMON, SWING_ONLY].concat(),
    );
}

#[test]
fn side_that_has_yet_to_poll_is_no_finding() {
    let run = check("polling", PATCHED, BY_EVENT);
    run.expect(0, []);
    assert!(run.labels().contains(&"Chosen".to_owned()));
}

#[test]
fn slow_timer_runs_by_steps_on_both_sides() {
    let stage = Stage::with_jars("fading", PATCHED);
    stage.write("tests.txt", format!("click button \"Save\"{}", "\nclick button \"Idle\"".repeat(5)));
    let evidence = stage.check(&[ONCE, &["--tests", "tests.txt"]].concat()).evidence();
    let steps = &evidence.tours.traces().next().unwrap().steps;
    let faded = Side::BOTH.map(|side| steps.iter().position(|it| format!("{:?}", it.states[side]).contains("Faded")));
    assert_eq!(faded, [Some(5); 2]);
}

#[test]
fn context_menu_in_the_wrong_place_is_a_finding() {
    let shift = check("context_menu", PATCHED, ONCE).expect_seen("visual layout");
    assert!(shift.title.contains("is 50 pixels further right"), "{shift:?}");
}

#[test]
fn swapped_numbers_the_colour_of_a_word_and_the_size_of_a_dialog_are_findings() {
    let findings = check("offsets", "swap colour size", ONCE).differences();
    let titles = Vec::from_iter(findings.iter().map(|found| found.title.as_str()));
    let expected = [
        r#"A label in window "Offsets" shows "12 east" instead of "11 east""#,
        r##"The text colour of the text area beside "About" is "#333333 and #ff0000" instead of "#0000ff and #333333""##,
        r#"Dialog "About" is 90 pixels high instead of 40"#,
    ];
    assert!(expected.iter().all(|title| titles.contains(title)));
}

#[test]
fn awt() {
    expect_echoes(&Stage::with_jars("awt_controls", PATCHED), AWT);
}

#[test]
fn awt_on_java_8() {
    expect_echoes(&Stage::with_jars("awt_controls", PATCHED).env("JAVA_HOME", cached("java8")), AWT);
}

#[test]
fn java_home_chooses_the_java() {
    let stage = Stage::new().env("JAVA_HOME", cached("java8"));
    stage.run(&["rip", "java -version"]).expect_refusal("version \"1.8.", "");
}

#[test]
fn hidden_window_is_read() {
    let change = check("hidden_window", PATCHED, ONCE).expect_seen("changed text");
    assert_eq!((change.window.as_str(), change.values()), ("Licence", ("Valid", "Expired")));
}

#[test]
fn cell_past_the_limit_painted_mark_and_error_in_a_dialog_of_any_class() {
    let run = Stage::with_jars("ledger", PATCHED).check(ONCE);
    assert_eq!(run.expect_seen("changed text").values(), ("84", "NaN"));
    assert_eq!(run.expect_seen("changed screen").widget, "Balance");
    assert_eq!(run.expect_seen("crash error-dialog").detail, "java.lang.IllegalStateException: no year");
}

#[test]
fn work_on_a_virtual_thread_is_waited_for() {
    Stage::with_jars("virtual_thread", PATCHED).env("JAVA_HOME", cached("java21")).check(ONCE).expect_miscount();
}
