//! `--tests`.

use crate::support::{BY_EVENT, ONCE, PATCHED, Stage};

const TESTS: &str = r#"
Test: A coupon
1. Type "SPRING" into text field "Coupon"
2. Click button "Redeem"
Test: A slip
click button "Redem all"
"#;

#[test]
fn test_finds_what_generated_ones_cannot_and_leads_to_more() {
    let stage = Stage::with_pages("coupons", PATCHED);
    stage.write("my tests.txt", format!("\u{feff}{}", TESTS.replace('\n', "\r\n")));
    let run = stage.check(&[ONCE, &["--tests", "my tests.txt"]].concat());
    let findings = run.differences();
    let saved = findings.iter().find(|finding| finding.values() == ("Saved €5", "Saved €1")).unwrap();
    assert_eq!(saved.steps, [r#"type "SPRING" into text field "Coupon""#, r#"click button "Redeem""#]);
    assert!(run.tours().concat().contains(&r#"click button "Say thanks""#.to_owned()));
    let slip = "the test \"A slip\" did not run to its end: at line 6 of my tests.txt, there is no such control; \
                the nearest: button \"Redeem\"";
    assert!(run.sentences("unfinished").starts_with(slip));
    assert_eq!(stage.run(&["replay", "patchwalk-out/run.pwalk", &saved.id]).code, Some(1));
}

#[test]
fn test_follows_its_controls_into_a_new_dialog() {
    let stage = Stage::with_pages("redesign", "moved");
    stage.write("tests.txt", "click check box \"Keep backups\"\nclick button \"Compute\"\nclick button \"Erase\"");
    let run = stage.check(&[BY_EVENT, &["--tests", "tests.txt"]].concat());
    let evidence = run.evidence();
    let own = evidence.tours.iter().rfind(|tour| tour.trace.request.written.is_some()).unwrap();
    let on_both = own.trace.steps.iter().filter(|step| step.acts.is_full());
    let captions = Vec::from_iter(on_both.filter_map(|step| step.acts.after.as_ref()?.words.split('"').nth(1)));
    assert_eq!(captions[..3], ["Keep backups", "Compute", "Erase"]);
    assert_eq!(run.sentences("unfinished"), "");
}
