use patchwalk_core::findings::Review;
use patchwalk_core::present::page;
use serde_json::json;

use super::notes::{self, JUDGED, NOTES};
use super::{findings, open};
use crate::support::{Browser, Firefox, HOSTILE, Stage};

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
fn a_review_outlasts_a_reload_and_its_tab_and_can_be_withdrawn() {
    let mut browser = notes::open();
    browser.click(".finding");
    browser.click(".mark.intended");
    browser.type_into(".review textarea", "Known");
    browser.texts(".keeping.kept");
    browser.reload();
    browser.texts(".mark.intended[aria-pressed=true]");
    browser.expect("document.querySelector('textarea').value === 'Known'");
    browser.reopen();
    browser.texts(JUDGED);
    assert!(browser.texts(".finding")[0].contains("Comment: Known"));

    let saved = browser.download(".save", "report-reviewed.html");
    browser.texts(".keeping.saved");
    browser.click(".finding");
    browser.click(".mark.intended");
    browser.evaluate("document.querySelector('textarea').focus(), document.querySelector('textarea').select()");
    browser.press("Delete", 46);
    browser.expect_texts(".exports:not([hidden]) .note", &["Marked: 0 bugs, 0 intended"]);
    browser.texts(".keeping.kept");
    assert_eq!(page::unpack(browser.download(".save", "report-reviewed.html")).1, Some(Review::default()));

    // A file that comes with a review shows that one, whatever has been made of the first since.
    browser.drop_file("theirs.html", &saved);
    assert!(browser.texts(".finding")[0].contains("Comment: Known"));
    browser.expect_no_trouble();
}

#[test]
fn a_changed_reason_is_exported_where_the_browser_keeps_nothing() {
    let (stage, lost) = (Stage::new(), notes::finding("Print"));
    stage.write("whole.html", &NOTES.files["report.html"]);
    let file = ["--accepted", "patchwalk-out/accepted.toml"];
    stage.write(file[1], "");
    stage.run(&[&["accept", "whole.html", &lost.id, "--reason", "Dropped"], &file[..]].concat());
    let accepted = stage.run(&[&["report", "whole.html"], &file[..]].concat());
    let refusal = json!({"source": "Storage.prototype.setItem = () => { throw new Error('full') }"});
    let mut browser = Browser::open_after(&accepted.files["report.html"], |it| {
        it.call("Page.addScriptToEvaluateOnNewDocument", refusal);
    });
    browser.texts(JUDGED);
    browser.go(&format!("finding/{}", lost.id));
    browser.type_into(".review textarea", "Back in 1.4");
    browser.texts(".keeping.unsaved");
    let asks = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))";
    browser.expect(asks);
    let exported = String::from_utf8(browser.download(".export", "patchwalk-accepted.toml")).unwrap();
    assert!(exported.contains(r#"reason = "Back in 1.4""#) && !exported.contains("Dropped"), "{exported}");
    browser.expect_no_trouble();
}

#[test]
fn the_filter_and_the_place_in_the_list_outlast_next_and_back() {
    let (findings, mut browser) = (NOTES.findings(), notes::open());
    browser.resize(1280, 300);
    browser.click(".finding");
    browser.click(".mark.bug");
    let open = &findings[1..];
    browser.go("?show=open");
    browser.click(".found + * .finding");
    browser.click(".pager .button:last-child");
    browser.expect_texts(".pager .note", &[&format!("2 of {} findings", open.len())]);
    browser.click(".back");
    browser.expect_texts(".finding:focus b", &[&open[1].title]);
    browser.expect_in_view(".finding:focus");
    assert_eq!(browser.evaluate("location.hash"), "#/?show=open");

    // A marked finding leaves this list, and the next takes its place.
    browser.click(".finding:focus");
    browser.click(".mark.bug");
    browser.evaluate("history.back()");
    browser.expect_texts(".finding:focus b", &[&open[2].title]);
    browser.expect_no_trouble();
}

#[test]
fn the_review_the_clipboard_and_the_downloads_work_in_firefox() {
    let (first, mut firefox) = (&NOTES.findings()[0], Firefox::open(&NOTES.files["report.html"]));
    firefox.text(JUDGED);
    firefox.click(".finding");
    firefox.click(".mark.intended");
    firefox.type_into(".review textarea", "Known");
    firefox.reload();
    firefox.text(JUDGED);
    firefox.text(".mark.intended[aria-pressed=true]");
    firefox.click(".copy");
    firefox.text(".notice");
    assert!(firefox.clipboard().contains("## Comment\n\nKnown"));
    let exported = String::from_utf8(firefox.download(".export", "patchwalk-accepted.toml")).unwrap();
    assert!(exported.contains(&first.id) && exported.contains(r#"reason = "Known""#), "{exported}");
    let (bundle, review) = page::unpack(firefox.download(".save", "report-reviewed.html"));
    assert!(bundle == NOTES.files["run.pwalk"] && review.unwrap().of(&first.id).comment == "Known");
}
