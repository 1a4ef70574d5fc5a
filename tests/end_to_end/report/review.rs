use serde_json::json;

use super::{RUN, findings, open};
use crate::support::{Browser, HOSTILE, Stage};

#[test]
fn findings_are_filtered_and_searched_by_their_link() {
    let ([lost, count, _], mut browser) = (findings(), open());
    browser.click(".filters .badge.broken");
    assert_eq!(browser.texts(".found + * .finding b"), [lost.title]);
    browser.evaluate("history.back()");
    browser.expect("!document.querySelector('.found')");
    browser.type_into(".filters input", "THREE people");
    assert_eq!(browser.texts(".found + * .finding b"), [count.title]);
    assert_eq!(browser.evaluate("location.hash"), "#/?q=THREE%20people");
    browser.click(".found a");
    browser.expect("document.querySelector('.filters input').value === ''");
    browser.expect_no_trouble();
}

#[test]
fn a_review_becomes_an_accept_file_and_a_report() {
    let ([lost, count, _], mut browser) = (findings(), open());
    let comment = HOSTILE.trim_end_matches(|letter| letter != '`');
    for (finding, mark) in [(&count, ".mark.bug"), (&lost, ".mark.intended")] {
        browser.go(&format!("finding/{}", finding.id));
        browser.expect(&format!("document.querySelector('h1').textContent.includes({})", json!(finding.title)));
        browser.click(mark);
    }
    browser.type_into(".review textarea", comment);
    let stage = Stage::new();
    stage.write("patchwalk-accepted.toml", browser.download(".export", "patchwalk-accepted.toml"));
    let saved = browser.download(".save", "report-reviewed.html");
    browser.expect_no_trouble();

    stage.write("reviewed.html", &saved);
    let again = stage.run(&["report", "reviewed.html"]);
    let last = &again.summary()["findings"][2];
    assert_eq!([&last["id"], &last["accepted"], &last["reason"]], [&json!(lost.id), &json!(true), &json!(comment)]);
    assert_eq!(again.findings().iter().filter(|finding| finding.accepted).count(), 1);
    for page in [&saved, &again.files["report.html"]] {
        let mut browser = Browser::open(page);
        assert_eq!(browser.texts(".exports .note"), ["Marked: 1 bug, 1 intended"]);
        browser.go("?show=intended");
        assert!(browser.texts(".found + * .finding").concat().contains(&format!("Comment: {comment}")));
        browser.expect_no_trouble();
    }
}

#[test]
fn another_run_is_dropped_on_the_page() {
    let mut browser = open();
    browser.texts(".finding");
    browser.drop_file("cut.pwalk", &RUN.files["run.pwalk"][..500]);
    assert!(browser.texts(".notice[role=alert]")[0].starts_with("Cannot open cut.pwalk: it is not a Patchwalk bundle"));
    assert_eq!(browser.texts(".finding").len(), 3);

    browser.drop_file("old.pwalk", include_bytes!("../../../core/tests/formats/1.pwalk"));
    browser.click(".finding[href$='2ac002daafef']");
    assert_eq!(browser.texts(".sketch").len(), 2, "a run without screenshots has sketches");
    assert_eq!(browser.texts(".top").len(), 1);
    browser.expect_no_trouble();
}
