use serde_json::json;

use super::{RUN, findings, open, views};
use crate::support::{Browser, Firefox};

fn open_tab(browser: &mut Browser, address: &str) {
    browser.click(&format!("nav[aria-label=Details] a[href='#/{address}']"));
}

#[test]
fn overview_and_a_finding() {
    let ([lost, count, address], mut browser) = (findings(), open());
    assert_eq!(browser.texts(".finding b"), [&lost, &count, &address].map(|finding| finding.title.clone()));
    assert!(browser.texts(".front h1")[0].starts_with("!Look before you roll out: 3 findings that can affect users."));
    let [covered, _, total] = RUN.coverage("events");
    let tasks = RUN.summary()["tasks"].as_array().unwrap().len();
    assert_eq!(browser.texts(".tasks .amount"), [format!("{tasks} of {tasks}")]);
    assert_eq!(browser.texts(".method .amount")[0], format!("{covered} of {total}"));
    assert_eq!(browser.texts(".thumbnails image").len(), 6);

    browser.click(".finding");
    assert_eq!(browser.texts(".layers .outline").len(), 1, "only the old version has the button");
    browser.go(&format!("finding/{}", count.id));
    assert_eq!(browser.texts(".steps li"), [r#"Click button "Count""#]);
    assert_eq!(browser.texts(".value mark"), ["Two", "Three"]);
    // Within the outline the two screenshots differ, and outside it they do not.
    let differences = "(async () => {
        const [outline] = document.querySelectorAll('.layers .outline'), sheets = [];
        for (const image of document.querySelectorAll('.layers image')) {
            const picture = Object.assign(new Image(), {src: image.href.baseVal});
            await picture.decode();
            const sheet = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
            sheets.push((sheet.drawImage(picture, 0, 0), sheet));
        }
        const same = (...area) => new Set(sheets.map(sheet => sheet.getImageData(...area).data.join())).size === 1;
        const {x, y, width, height} = outline.getBBox();
        return [same(x, y, width, height), same(x, y + height, width, height)];
    })()";
    assert_eq!(browser.evaluate(differences), json!([false, true]));
    let recipe = browser.texts(".recipe").concat();
    for part in ["SHA-256 ", "Chromium ", &format!("patchwalk replay report.html {} OLD NEW", count.id)] {
        assert!(recipe.contains(part), "{recipe}");
    }

    browser.click(".segments a[href$=slider]");
    browser.click(".slider input");
    browser.press("End", 35);
    browser.expect("document.querySelector('.slider').style.getPropertyValue('--share') === '100%'");
    browser.click(".segments a[href$=difference]");
    assert_eq!(browser.texts(".difference image").len(), 3);
    browser.evaluate("history.back()");
    browser.texts(".slider");

    browser.call("Browser.grantPermissions", json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}));
    browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
    browser.click(".copy");
    assert_eq!(browser.texts(".notice"), ["Copied, as Markdown."]);
    let copied = browser.evaluate("navigator.clipboard.readText()");
    let expected = "1. Start the application\n2. Click button \"Count\"\n\n## Expected, as in the old version\n\n```\nTwo people\n```";
    assert!(copied.as_str().unwrap().contains(expected), "{copied}");
    browser.expect_no_trouble();
}

#[test]
fn from_a_finding_to_its_step_its_path_and_its_timelines() {
    let ([_, count, address], mut browser) = (findings(), open());
    browser.go(&format!("finding/{}", count.id));
    browser.click(".widget-diff");
    let [before, after] = &browser.texts(".focused.mismatch > *")[..] else { panic!("not exactly one row is meant") };
    assert!(before.contains("Two people") && !before.contains("Three people"), "{before}");
    assert!(after.contains("Three people") && !after.contains("Two people"), "{after}");
    browser.press("ArrowLeft", 37);
    browser.expect("document.querySelector('h1').textContent === 'Start the application'");
    browser.press("ArrowRight", 39);
    browser.expect(r#"document.querySelector('h1').textContent === 'Click button "Count"'"#);

    browser.go(&format!("finding/{}", address.id));
    browser.click(".in-graph");
    assert_eq!(browser.texts(".path a")[0], r#"Click button "Details""#);
    assert_eq!(browser.texts(".lit .event").len(), address.steps.len());
    browser.expect("document.querySelector('.route').getAttribute('d').length > 0");

    browser.go(&format!("finding/{}", count.id));
    browser.click(".timelines");
    assert!(browser.texts(".revealer a").iter().all(|event| event == r#"Click button "Count""#));
    browser.go(&format!("errors/{}?show=transient", count.id));
    assert_eq!(browser.texts(".hider a")[0], r#"Click button "Clear""#);
    browser.expect_no_trouble();
}

#[test]
fn graph_bands_and_oracles() {
    let mut browser = open();
    browser.click("nav[aria-label=Views] a:last-child");
    open_tab(&mut browser, "graph");
    assert_eq!(browser.texts(".event.removed text"), ["− Export everything"]);
    let frame = "document.querySelector('.stage > svg').getAttribute('viewBox')";
    let fitted = browser.evaluate(frame);
    browser.click("[aria-label='Zoom in']");
    browser.expect(&format!("{frame} !== {fitted}"));
    browser.type_into("aside input", "CLICK \"count\"");
    browser.expect("document.querySelector('.panel [role=status]')?.textContent === '1 event found'");
    browser.click(".panel li a");
    browser.click(".panel a[href^='#/tests']");
    browser.click(".tests .band .cell:is(.transient, .persistent)");
    assert!(browser.texts(".mismatch").concat().contains("Three people"));

    open_tab(&mut browser, "tests");
    assert_eq!(browser.texts(".found"), [format!("{} tests", RUN.summary()["tests"])]);
    browser.go("tests?show=clean");
    browser.expect(
        "document.querySelector('.tests .cell') && !document.querySelector('.tests :is(.transient, .persistent)')",
    );

    open_tab(&mut browser, "oracles");
    let catches = browser.texts(".catches b");
    assert_eq!((catches.len(), &*catches[0], &*catches[1], &*catches[3]), (16, "3 of 3", "1 of 3", "3 of 3"));
    browser.click(".oracles a[href$='oracle=L1']");
    let titles = browser.texts(".finding b");
    assert!(titles[0] == findings()[0].title && !titles.concat().contains("people"), "{titles:?}");
    browser.expect_no_trouble();
}

#[test]
fn every_view_shows_in_firefox() {
    let mut firefox = Firefox::open(&RUN.files["report.html"]);
    assert_eq!(firefox.text(".finding b"), findings()[0].title);
    for (address, shown) in views() {
        firefox.go(&address);
        firefox.text(shown);
    }
}
