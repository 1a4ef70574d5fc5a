use serde_json::json;

use super::notes;

#[test]
fn a_search_finds_new_names_and_outlasts_back_and_a_pinch_zooms() {
    let mut browser = notes::open();
    browser.go("graph");
    browser.type_into("aside input", "arrange");
    browser.expect_texts(".panel li a", &[r#"Click button "Sort""#]);
    browser.click(".panel li a");
    browser.expect_texts(".panel h2", &[r#"Click button "Sort""#]);
    browser.evaluate("history.back()");
    browser.expect("document.querySelector('aside input').value === 'arrange'");
    browser.expect_texts(".panel li a", &[r#"Click button "Sort""#]);

    // One event reveals a finding, and the other is its subject.
    for (search, title) in [("count", "Three words"), ("print", "Print")] {
        browser.go(&format!("graph?q={search}"));
        browser.expect(&format!(
            "document.querySelector('.panel [role=status] + ul')?.textContent.toLowerCase().includes('{search}')"
        ));
        browser.click(".panel li a");
        assert!(browser.texts(".panel .finding-link").concat().contains(&notes::finding(title).title));
    }

    let width = "document.querySelector('.stage > svg').viewBox.baseVal.width";
    let before = browser.evaluate(width);
    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true, "maxTouchPoints": 2}));
    let fingers = |gap: u32| json!([{"id": 0, "x": 300, "y": 400}, {"id": 1, "x": 300 + gap, "y": 400}]);
    for (kind, points) in [("touchStart", fingers(100)), ("touchMove", fingers(200)), ("touchEnd", json!([]))] {
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
    browser.expect(&format!("Math.abs({width} / {before} - 0.5) < 0.01"));
    browser.expect_no_trouble();
}
