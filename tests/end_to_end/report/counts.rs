//! Each count agrees with its list, and with `summary.json`.

use serde_json::json;

use super::notes::{self, NOTES};
use crate::support::Browser;

fn numbers(browser: &mut Browser, selector: &str) -> Vec<usize> {
    browser.texts(selector).iter().map(|text| text.split(' ').next().unwrap().parse().unwrap()).collect()
}

/// The tests or launches, those with errors, the transient errors, the persistent ones, and any that are missed.
fn totals(browser: &mut Browser) -> Vec<usize> {
    numbers(browser, ".figure b")
}

#[test]
fn the_overview_has_one_number_for_one_thing() {
    let (findings, mut browser) = (NOTES.findings(), notes::open());
    let changed = findings.iter().filter(|finding| finding.severity == "changed").count();
    let unconfirmed = NOTES.differences().split_off(findings.len());
    assert!(unconfirmed.iter().any(|difference| difference.severity == "changed"));
    assert_eq!(numbers(&mut browser, ".apart .count"), [unconfirmed.len()]);
    assert!(browser.texts(".verdict .reasons").concat().contains(&format!("{} difference", unconfirmed.len())));
    assert_eq!(numbers(&mut browser, ".filters .badge.changed"), [changed]);
    browser.click(".filters .badge.changed");
    assert_eq!(browser.texts(".found + * .finding").len(), changed);
    for (finding, place) in [
        (&findings[0], format!("1 of {} findings", findings.len())),
        (&unconfirmed[0], format!("1 of {} unconfirmed difference", unconfirmed.len())),
    ] {
        browser.go(&format!("finding/{}", finding.id));
        browser.expect_texts(".pager .note", &[&place]);
    }

    // This oracle compares more than the run did, and has confirmed none of that.
    let other = notes::report(&["--oracle", "O_all"]);
    let (confirmed, others): (Vec<_>, Vec<_>) = other.differences().into_iter().partition(|it| it.confirmed);
    browser.go("?oracle=O_all");
    browser.expect("document.querySelector('.verdict .note')");
    let failing = confirmed.iter().filter(|finding| !["info", "visual"].contains(&finding.severity.as_str())).count();
    assert!(browser.texts(".verdict h1")[0].contains(&format!(" {failing} findings")));
    assert_eq!(browser.texts(".worst .finding").len(), confirmed.len());
    assert_eq!(browser.texts(".apart .finding .unconfirmed").len(), others.len());
    browser.expect_no_trouble();
}

#[test]
fn errors_tests_and_steps_tell_the_same() {
    let mut browser = notes::open();
    let mut errors = Vec::new();
    for (address, shown) in [("tests", ".tests:not(.dense)"), ("tests?rows=launches", ".tests.dense")] {
        browser.go(address);
        browser.texts(shown);
        let [_, _, transient, persistent] = totals(&mut browser)[..] else { panic!("it has not four totals") };
        let sums = [2, 3]
            .map(|column| numbers(&mut browser, &format!(".transitions td:nth-child({column})")).iter().sum::<usize>());
        assert_eq!(sums, [transient + persistent, transient], "{address}");
        errors.push((transient, persistent));
    }
    assert!(errors[0].0 < errors[1].0, "an error that a later test hides is transient only within its launch");

    // This step ends its test with an error, which the next test hides.
    for (address, mark) in [("tests", "persistent"), ("tests?rows=launches", "transient")] {
        browser.go(address);
        browser.click(&format!(".tests .cell.{mark}[href^='#/step/1/4']"));
        browser.texts(&format!(".timeline .{mark}[aria-current]"));
    }

    browser.go("errors");
    let all = browser.texts(".lives li").len();
    assert_eq!((numbers(&mut browser, ".found"), all), (vec![all], errors[0].0 + errors[0].1));
    assert_eq!(browser.texts(".pager .apart"), [format!("{} of findings, and 1 not confirmed", all - 1)]);
    let unconfirmed = browser.texts(".lives li:has(.unconfirmed)");
    assert!(unconfirmed.len() == 1 && unconfirmed[0].contains("Never save"));
    browser.go(&format!("errors/{}?sort=run", notes::finding("Three words").id));
    browser.expect(r#"document.querySelector('.hider a')?.textContent === 'Click button "Help"'"#);

    browser.go("tests?oracle=O_last");
    browser.click(".misses");
    browser.expect("document.querySelector('.controls select').value === 'missed'");
    // "Count" and "Help", in the first test of each of five launches.
    assert_eq!((totals(&mut browser)[4], numbers(&mut browser, ".tests .missed")), (10, vec![2; 5]));
    assert_eq!(browser.texts(".tests .cell.overlooked").len(), 10);

    browser.resize(1280, 400);
    browser.go("step/3/3");
    assert!(browser.texts(".row.mismatch").len() > 3);
    assert_eq!(browser.evaluate("document.querySelectorAll('.row.fresh').length"), json!(1));
    assert!(browser.texts(".tree:first-of-type .row.fresh")[0].contains("Error - Notes"));
    browser.expect_in_view(".row.fresh");
    browser.expect_no_trouble();
}
