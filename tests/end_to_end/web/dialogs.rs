//! The browser's own dialogs are windows or effects, and none of them blocks a run.

use crate::support::{PATCHED, UNPATCHED, check_page, explore_page, sorted};

#[test]
fn both_answers_are_tried() {
    let run = check_page("native_dialogs", UNPATCHED);
    run.expect_clean();
    run.expect_answers(&[
        (r#"click button "Greet""#, "Hello"),
        (r#"click button "OK""#, "Greeted"),
        (r#"click button "OK""#, "Agreed"),
        (r#"click button "Cancel""#, "Declined"),
        (r#"click button "OK""#, "Renamed"),
        (r#"click button "Cancel""#, "Not renamed"),
        (r#"click button "Leave""#, "Left"),
    ]);
    assert!(run.tours().concat().contains(&r#"click button "Stay""#.to_owned()));
}

#[test]
fn download_print_and_external_link_are_effects() {
    let run = explore_page("effects", PATCHED);
    let findings = run.differences();
    let effects = sorted(findings.iter().map(|found| (found.kind.as_str(), found.trigger())));
    assert!([("effect", "Export"), ("effect", "Manual"), ("no-effect", "Print")].iter().all(|it| effects.contains(it)));
    let title = r#""notes.txt" comes with "other notes" instead of "notes" when you click link "Export""#;
    assert!(findings.iter().any(|found| found.title == title));
    let link = findings.iter().find(|found| found.trigger() == "Manual").unwrap();
    assert!(link.before.contains("manual.example/start") && link.after.contains("manual.example/gone"));
}

#[test]
fn prompt_for_a_password_does_not_hang() {
    let run = check_page("guarded", UNPATCHED);
    assert_eq!(run.findings(), []);
    run.expect_answers(&[(r#"click button "Peek""#, "Status 401"), (r#"click button "Run""#, "Ran")]);
    assert!(run.tours().concat().contains(&r#"click link "Private""#.to_owned()));
    let [covered, _, total] = run.coverage("events");
    assert_eq!(covered, total);
}
