//! Measures the report of a long run in Chromium. `make bench` runs it, and `docs/results.md` has its figures.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../end_to_end/support/browser.rs"]
mod browser;
mod long_run;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../table.rs"]
mod table;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../end_to_end/support/tools.rs"]
mod tools;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use browser::Browser;
use patchwalk_core::bundle;
use patchwalk_core::state::Key;
use patchwalk_core::summary::judge;
use table::{head, row};

const LOADS: usize = 5;
/// Scrolls a little in each of 180 frames, and gives the time between frames in milliseconds, shortest first.
const SCROLL: &str = "(async () => {
    const times = [];
    for (let frame = 0; frame <= 180; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        scrollBy(0, frame < 90 ? 30 : -30);
    }
    return times.slice(1).map((time, index) => time - times[index]).sort((one, other) => one - other);
})()";

fn main() {
    let (evidence, about) = long_run::record();
    let summary = judge(&evidence, &about);
    let steps = evidence.tours.iter().flat_map(|tour| &tour.trace.steps);
    let states =
        BTreeSet::from_iter(steps.map(|step| Key::of_all(step.states.before.windows.iter().map(|it| it.hash))));

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("long-run");
    fs::create_dir_all(&folder).unwrap();
    let bundle = bundle::write(&evidence, &about).unwrap();
    fs::write(folder.join("run.pwalk"), &bundle).unwrap();
    let mut patchwalk = Command::new(env!("CARGO_BIN_EXE_patchwalk"));
    patchwalk.args(["report", "run.pwalk", "--out", "."]).current_dir(&folder).output().unwrap();
    let report = fs::read(folder.join("report.html")).unwrap();
    let viewer = ["viewer.built.html", "style.css", "page.html"]
        .map(|name| fs::metadata(Path::new(env!("CARGO_MANIFEST_DIR")).join("../www").join(name)).unwrap().len());
    let megabytes = [report.len() as u64, viewer.iter().sum()].map(|bytes| format!("{:.2}", bytes as f64 / 1e6));
    head(&["Steps", "Tests", "States", "Findings", "The report's MB", "Of those, the viewer"]);
    row(&[&summary.steps, &summary.tests, &states.len(), &summary.findings.len(), &megabytes[0], &megabytes[1]]);

    head(&["Page", "Seconds from opening the file: the median", "The slowest"]);
    for (name, address, shown) in [("Overview", "", ".finding"), ("Tests", "tests", ".tests")] {
        let mut loads = Vec::from_iter((0..LOADS).map(|_| {
            let mut browser = Browser::open(&report);
            browser.texts(".finding");
            browser.go(address);
            browser.texts(shown);
            browser.evaluate("new Promise(requestAnimationFrame).then(() => performance.now())").as_f64().unwrap()
        }));
        loads.sort_by(f64::total_cmp);
        let [median, slowest] = [loads[LOADS / 2], loads[LOADS - 1]].map(|time| format!("{:.1}", time / 1000.0));
        row(&[&name, &median, &slowest]);
    }

    let (mut asked, mut browser) = (Instant::now(), Browser::open(&report));
    browser.texts(".finding");
    head(&["Milliseconds between frames, while the run is gone through", "The median", "95%", "The most"]);
    scroll(&mut browser, "Scrolling the overview");
    browser.go("tests");
    browser.texts(".tests");
    scroll(&mut browser, "Scrolling the tests");
    head(&["Page", "Seconds from opening the file, or from the page before"]);
    for (address, shown) in [("errors", ".lives"), ("graph/events", ".event"), ("oracles", ".oracles")] {
        browser.go(address);
        browser.texts(shown);
        row(&[&format!("`#/{address}`"), &format!("{:.1}", asked.elapsed().as_secs_f64())]);
        asked = Instant::now();
    }
}

fn scroll(browser: &mut Browser, what: &str) {
    let gaps: Vec<f64> = serde_json::from_value(browser.evaluate(SCROLL)).unwrap();
    let [median, slow, slowest] = [50, 95, 100].map(|percent| gaps[(gaps.len() - 1) * percent / 100]);
    row(&[&what, &median.round(), &slow.round(), &slowest.round()]);
}
