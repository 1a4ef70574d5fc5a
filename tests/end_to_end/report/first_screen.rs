use super::notes::{self, NOTES};
use crate::support::{BY_EVENT, Browser, PATCHED, Stage};

#[test]
fn the_first_screen_is_enough_to_decide_from() {
    let (summary, mut browser) = (NOTES.summary(), notes::open());
    assert_eq!(browser.texts(".versions"), ["Notes 1.2 → 1.3"]);
    let tasks = summary["tasks"].as_array().unwrap();
    let done = tasks.iter().filter(|task| task["done"] == true).count();
    assert_eq!(browser.texts(".extent .amount"), ["2 of 3".to_owned(), format!("{done} of {}", tasks.len())]);
    assert_eq!(browser.texts(".task.info").len(), tasks.len() - done);
    let [covered, _, events] = NOTES.coverage("events");
    let omissions = browser.texts(".omissions").concat();
    assert!(omissions.contains(&format!("{} of {events} ", events - covered)) && omissions.contains("1 of 3 "));
    let mut undone = tasks.iter().filter(|task| task["done"] == false);
    assert!(omissions.contains(undone.next().unwrap()["title"].as_str().unwrap()), "{omissions}");
    assert!(browser.texts(".miniature .sketch")[0].contains("Arrange"), "a task's picture is of the new version");
    for part in [".verdict", ".finding", ".patch", ".task"] {
        browser.expect_in_view(part);
    }
    let words = browser.evaluate("document.body.innerText.toLowerCase()");
    for word in ["event", "edge", "oracle", "maintainer"] {
        assert!(!words.as_str().unwrap().contains(word), "{word} is in {words}");
    }

    browser.resize(360, 640);
    assert_eq!(browser.texts(".finding b")[0], notes::finding("The search failed").title);
    for part in [".verdict", ".finding"] {
        browser.expect_in_view(part);
    }
    browser.click(".method summary");
    browser.expect("/Edges[^]*maintainer scripts/.test(document.body.innerText)");
    browser.click(".task.regressed");
    browser.texts(".review");
    browser.expect_no_trouble();
}

#[test]
fn the_patch_page_leads_from_a_function_to_its_steps_and_findings() {
    let mut browser = notes::open();
    browser.click(".patch a");
    browser.expect_texts("main h2", &["notes", "notes-tools"]);
    browser.expect_texts(".file code", &["lib/notes.jar", "bin/helper"]);
    browser.expect_texts(".functions code", &["notes.Words.count", "notes.Lines.sort", "notes.Export.toCsv"]);
    browser.expect_texts(".functions .tag", &["ran", "ran", "new", "did not run"]);
    browser.expect_texts(
        ".visits",
        &[r#"Ran in 15 steps: Click button "Count""#, r#"Ran in 5 steps: Click button "Sort""#],
    );
    browser.click(".visits a");
    assert!(browser.texts(".row.fresh").concat().contains("Three words"));

    browser.go("patch?show=idle");
    browser.expect_texts(".functions code", &["notes.Export.toCsv"]);
    let count = notes::finding("Three words");
    browser.go(&format!("finding/{}", count.id));
    browser.click(".suspects a");
    browser.expect_texts(".functions code", &["notes.Words.count"]);
    assert!(browser.texts(".functions .finding-link").concat().contains(&count.title));
    browser.expect_no_trouble();
}

#[test]
fn a_rip_has_windows_and_tests_and_compares_nothing() {
    let run = Stage::with_pages("counter", PATCHED).run(&["rip", "before"]);
    let mut browser = Browser::open(&run.files["report.html"]);
    assert_eq!(browser.texts(".versions"), ["Counter before"]);
    browser.click(".windows a");
    assert_eq!(browser.texts(".event").len() as u64, run.coverage("events")[2]);
    browser.expect_texts(".details a", &["Tests", "Graph"]);
    browser.go("tests");
    assert_eq!(run.summary()["tests"], browser.texts(".tests tbody tr").len());
    browser.click(".tests .cell");
    browser.texts(".diff.single .row");
    browser.expect_no_trouble();
}

#[test]
fn an_isolated_run_has_a_row_for_each_test_and_each_launch() {
    let run = Stage::with_pages("counter", PATCHED).check(&[BY_EVENT, &["--isolated", "--only-explore"]].concat());
    let mut browser = Browser::open(&run.files["report.html"]);
    browser.texts(".verdict");
    browser.go("tests");
    assert_eq!(run.summary()["tests"], browser.texts(".tests tbody tr").len());
    browser.go("tests?rows=launches");
    assert_eq!(browser.texts(".tests.dense tbody tr").len(), run.tours().len());
    browser.click(".tests .cell:is(.transient, .persistent)");
    assert!(browser.texts(".row.fresh").concat().contains("Three words"));
    browser.expect_no_trouble();
}
