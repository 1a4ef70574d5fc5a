//! Measures the report of a long run in Chromium. `make bench` runs it, and `docs/results.md` has its figures.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../end_to_end/support/browser.rs"]
mod browser;
mod long_run;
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
    let (events, edges) = (summary.coverage.events.total, summary.coverage.edges.total);
    println!(
        "{} steps, {} tests, {} states, {events} events, {edges} edges",
        summary.steps,
        summary.tests,
        states.len()
    );

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("long-run");
    fs::create_dir_all(&folder).unwrap();
    let bundle = bundle::write(&evidence, &about).unwrap();
    fs::write(folder.join("run.pwalk"), &bundle).unwrap();
    let mut patchwalk = Command::new(env!("CARGO_BIN_EXE_patchwalk"));
    patchwalk.args(["report", "run.pwalk", "--out", "."]).current_dir(&folder).output().unwrap();
    let report = fs::read(folder.join("report.html")).unwrap();
    let viewer = ["viewer.built.html", "style.css", "page.html"]
        .map(|name| fs::metadata(Path::new(env!("CARGO_MANIFEST_DIR")).join("../www").join(name)).unwrap().len());
    println!(
        "{} findings; the report has {} bytes, the viewer {}",
        summary.findings.len(),
        report.len(),
        viewer.iter().sum::<u64>()
    );

    let mut loads = Vec::from_iter((0..LOADS).map(|_| {
        let mut browser = Browser::open(&report);
        browser.texts(".finding");
        browser.evaluate("new Promise(requestAnimationFrame).then(() => performance.now())").as_f64().unwrap()
    }));
    loads.sort_by(f64::total_cmp);
    println!(
        "the overview shows after {:.0} ms (median of {LOADS}; slowest {:.0})",
        loads[LOADS / 2],
        loads[LOADS - 1]
    );

    let (began, mut browser) = (Instant::now(), Browser::open(&report));
    browser.texts(".finding");
    scroll(&mut browser, "the overview, while the run is gone through");
    for (address, shown) in
        [("tests", ".tests"), ("errors", ".lives"), ("graph/events", ".event"), ("oracles", ".oracles")]
    {
        let asked = if address == "tests" { began } else { Instant::now() };
        browser.go(address);
        browser.texts(shown);
        println!("#/{address} shows after {:.1} s", asked.elapsed().as_secs_f64());
        if address == "tests" {
            scroll(&mut browser, "the tests");
        }
    }
}

fn scroll(browser: &mut Browser, what: &str) {
    let gaps: Vec<f64> = serde_json::from_value(browser.evaluate(SCROLL)).unwrap();
    let [median, slow, slowest] = [50, 95, 100].map(|percent| gaps[(gaps.len() - 1) * percent / 100]);
    println!("scrolling {what}: {median:.0} ms between frames, 95% within {slow:.0}, at most {slowest:.0}");
}
