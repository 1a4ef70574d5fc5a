use super::notes;
use crate::support::Browser;

/// Opens a finding, and gives its bug report.
fn open_finding(browser: &mut Browser, words: &str) -> String {
    let id = notes::finding(words).id;
    browser.go(&format!("finding/{id}"));
    browser.expect(&format!("document.querySelector('.recipe')?.textContent.includes('{id}')"));
    browser.texts(".markdown pre").concat()
}

#[test]
fn a_finding_says_all_that_happened_in_words_and_plays_its_steps() {
    let mut browser = notes::open();
    let report = open_finding(&mut browser, "is disabled");
    assert_eq!(browser.texts(".members tbody td"), ["enabled", "disabled", "enabled", "disabled"]);
    for name in ["Cut", "Copy"] {
        assert!(report.contains(&format!("- {name}, enabled state: enabled → disabled")), "{report}");
    }
    assert!(!report.contains("true") && !browser.texts(".halves .value").concat().contains("true"), "{report}");

    let report = open_finding(&mut browser, "Print");
    assert_eq!(browser.texts(".steps li"), [r#"Open menu "File""#]);
    assert!(report.contains(r#"2. Open menu "File""#) && report.contains(r#"- Click menu item "Print""#), "{report}");

    let report = open_finding(&mut browser, "The search failed");
    assert!(
        browser.texts(".detail").concat().contains("The index is locked") && report.contains("The index is locked")
    );

    let shortcut = r#"Click button "Search""#;
    assert!(browser.texts(".steps li").len() == 3 && browser.texts(".shortcut")[0].ends_with(&format!(": {shortcut}")));
    assert!(report.contains(&format!("\n1. {shortcut}")), "{report}");

    let report = open_finding(&mut browser, "Three words");
    assert!(report.contains("1. notes.Words.count"), "{report}");
    browser.click(".steps-played summary");
    browser.expect_texts(".strip .outline", &["", ""]);
    assert_eq!(browser.texts(".strip .caption"), [r#"Click button "Count""#]);
    assert!(!browser.texts(".strip .sketch").concat().contains(" words"));
    browser.click(".play");
    browser.expect_texts(".strip .caption", &["The result"]);
    let screens = browser.texts(".strip .sketch");
    assert!(screens[0].contains("Two words") && screens[1].contains("Three words"));
    browser.expect_no_trouble();
}

#[test]
fn an_excerpt_shows_a_windows_title_and_says_that_its_graph_is_partial() {
    let excerpt = notes::report(&["--only", &notes::finding("is titled").id]);
    excerpt.expect_hidden("Count");
    let mut browser = Browser::open(&excerpt.files["report.html"]);
    browser.click(".finding");
    browser.expect_texts(".screenshots .title-bar", &["Shopping - Notes", "Lost - Notes"]);
    browser.go("graph");
    browser.texts(".excerpt");
    assert_eq!(browser.texts(".event.covered text"), ["Rename"]);
    assert!(!browser.texts(".graph").concat().contains("never possible"));
    browser.expect_no_trouble();
}
