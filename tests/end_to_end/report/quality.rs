use std::fs;

use serde_json::json;

use super::{RUN, findings, open, views};
use crate::support::{Browser, Stage};

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../www/node_modules/axe-core/axe.min.js");
const GRAVE_VIOLATIONS: &str =
    "axe.run({preload: false, resultTypes: ['violations']}).then(({violations}) => violations
    .filter(({impact}) => ['serious', 'critical'].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`)))";

#[test]
fn every_view_is_accessible_and_fits_a_desktop_in_light_and_a_phone_in_dark() {
    let mut browser = open();
    browser.texts(".finding");
    browser.evaluate(&fs::read_to_string(AXE).expect("these tests need axe-core; scripts/setup installs it"));
    for (width, scheme) in [(1280, "light"), (360, "dark")] {
        browser.resize(width, 800);
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        for (address, shown) in views() {
            browser.go(&address);
            browser.texts(shown);
            assert_eq!(browser.evaluate(GRAVE_VIOLATIONS), json!([]), "#/{address} in {scheme}");
            assert_eq!(
                browser.evaluate("document.documentElement.scrollWidth > innerWidth"),
                false,
                "#/{address} at {width}"
            );
        }
    }
    browser.expect_no_trouble();
}

#[test]
fn the_page_can_make_no_request() {
    let mut browser = open();
    browser.texts(".finding");
    let refusal = "new Promise(done => {
        addEventListener('securitypolicyviolation', event => done([event.effectiveDirective, event.disposition]));
        fetch('report.html').catch(() => {});
    })";
    assert_eq!(browser.evaluate(refusal), json!(["connect-src", "enforce"]));
}

#[test]
fn without_webassembly_or_with_a_damaged_bundle_the_plain_form_shows() {
    let page = RUN.text("report.html");
    let removal = json!({"source": "delete globalThis.WebAssembly"});
    let without =
        Browser::open_after(page.as_bytes(), |it| drop(it.call("Page.addScriptToEvaluateOnNewDocument", removal)));
    let cut = Browser::open(&page.as_bytes()[..page.len() - 2000]);
    for (mut browser, cause) in [(without, "WebAssembly turned off"), (cut, "damaged")] {
        assert!(browser.texts("#status[role=alert]")[0].contains(cause));
        assert!(browser.texts("#plain h1")[0].contains("3 findings"));
        assert_eq!(browser.texts("#plain h2"), findings().map(|found| format!("{} {}", found.severity, found.title)));
        browser.expect("document.getElementById('plain').checkVisibility({visibilityProperty: true})");
    }
}

#[test]
fn patchwalk_finds_nothing_in_its_own_report() {
    let stage = Stage::new().comparing(&["report.html", "report.html"]);
    stage.write("report.html", &RUN.files["report.html"]);
    let run = stage.check(&["--steps", "20"]);
    assert_eq!((run.findings(), run.evidence().failures.thrown_by_before.len()), (Vec::new(), 0));
    assert_eq!(run.summary()["unconfirmed"], json!([]));
    assert!(run.coverage("events")[0] > 10);
}
