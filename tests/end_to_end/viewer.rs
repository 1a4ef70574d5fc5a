//! `report.html`, opened from `file://` in a real browser.

use crate::support::{BY_EVENT, Browser, HOSTILE, PATCHED, check, sorted};

fn open_view(browser: &mut Browser, number: usize) {
    browser.click(&format!("nav[aria-label=Views] a:nth-child({number})"));
}

#[test]
fn from_a_finding_to_its_widget_diff_the_graph_and_the_bands() {
    let run = check("counter", PATCHED, BY_EVENT);
    let [finding] = run.expect(1, ["transient changed text: Two words"]);
    let mut browser = Browser::open(&run.files["report.html"]);
    assert_eq!(browser.texts(".finding b"), [finding.title]);

    browser.click(".finding");
    assert_eq!(browser.texts(".steps li"), [r#"Click button "Count""#]);
    browser.click(".widget-diff");
    let [before, after] = &browser.texts(".mismatch > *")[..] else { panic!("not exactly one row differs") };
    assert!(before.contains("Two words") && !before.contains("Three words"), "{before}");
    assert!(after.contains("Three words") && !after.contains("Two words"), "{after}");

    open_view(&mut browser, 2);
    let events = sorted(browser.texts(".event text"));
    assert_eq!(events, ["Clear", "Count"]);

    open_view(&mut browser, 3);
    browser.click(".tests .band .cell:is(.transient, .persistent)");
    assert!(browser.texts(".mismatch").concat().contains("Three words"));
    browser.expect_no_trouble();
}

#[test]
fn hostile_text_stays_text() {
    let markup = HOSTILE.trim_end_matches(|letter| letter != '`');
    let mut browser = Browser::open(&check("parrot", HOSTILE, BY_EVENT).files["report.html"]);
    for (shown, link) in [(".finding", ".finding"), (".halves .new", ".widget-diff"), (".mismatch", ".band .cell")] {
        assert!(browser.texts(shown).concat().contains(markup), "{shown}");
        assert_eq!(browser.evaluate("document.images.length"), 0);
        browser.click(link);
    }
    browser.expect_no_trouble();
}
