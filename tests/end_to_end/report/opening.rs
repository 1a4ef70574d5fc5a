//! **Open…**, and a file that is dropped on the page.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use zip::ZipArchive;

use super::notes::{self, NOTES};
use crate::support::Browser;

const OLD: &[u8] = include_bytes!("../../../core/tests/formats/1.pwalk");

#[test]
fn a_link_into_an_opened_run_shows_that_run_or_asks_for_it() {
    let mut browser = notes::open();
    browser.drop_file("old.pwalk", OLD);
    browser.click(".finding[href*='2ac002daafef']");
    assert_eq!(browser.texts(".halves .sketch").len(), 2, "a run without screenshots has sketches");
    assert_eq!(browser.texts(".top").len(), 1);
    browser.click(".widget-diff");
    let step = browser.texts(".diff");

    browser.reload();
    browser.texts(".elsewhere");
    browser.drop_file("old.pwalk", OLD);
    assert_eq!(browser.texts(".diff"), step);
    browser.go("");
    browser.expect_texts(".versions", &["Notes 1.2 → 1.3"]);
    browser.expect_no_trouble();
}

#[test]
fn a_damaged_bundle_is_refused_with_nothing_lost() {
    let (whole, mut browser) = (&NOTES.files["run.pwalk"], notes::open());
    browser.click(".finding");
    browser.click(".mark.bug");
    let mut damaged = whole.clone();
    let middle = ZipArchive::new(Cursor::new(whole)).unwrap().by_name("tours/6.json").unwrap().data_start() as usize;
    damaged[middle + 20..middle + 60].fill(0);
    for (name, bytes) in [("cut.pwalk", &whole[..500]), ("holed.pwalk", &damaged)] {
        browser.drop_file(name, bytes);
        browser.expect(&format!("document.querySelector('.notice[role=alert]')?.textContent.includes('{name}')"));
        browser.texts(".mark.bug[aria-pressed=true]");
    }
    browser.go("step/7/1");
    browser.texts(".diff");
    browser.expect_no_trouble();

    // A page whose own bundle is damaged shows what it has stored, and waits for nothing else.
    let page = NOTES.text("report.html").replace(&STANDARD.encode(whole), &STANDARD.encode(damaged));
    let mut browser = Browser::open(page.as_bytes());
    browser.texts(".notice[role=alert]");
    browser.go("tests");
    assert_eq!(NOTES.summary()["tests"], browser.texts(".tests tbody tr").len());
    browser.go("step/7/1");
    browser.expect("document.querySelector('main').textContent.includes('damaged')");
}
