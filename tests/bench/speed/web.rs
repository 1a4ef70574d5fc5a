//! Web pages: the rate of steps, the coverage of edges, and a baseline. `PAGE` names a folder for the last two.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use patchwalk_core::evidence::Evidence;
use patchwalk_core::export::playwright::statement;
use patchwalk_core::state::{EventKey, Views};
use serde_json::{Value, json};

use crate::peers::{self, Measure};
use crate::run::{PATCHWALK, Pixels, Timings, evidence_in, run, tables};
use crate::table::{head, row, share};

const SHOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../runner/src/demo/web");
const STEPS: usize = 200;
/// Playwright runs this many of a page's tests, drawn at random, and its time is scaled to all.
const SAMPLE: usize = 100;

/// The button to click, and the text that Playwright then waits for, to show or to go.
type Step = (&'static str, &'static str, &'static str);

const IN_THE_SHOP: &[Step] = &[
    ("Choose tea", "Ready", "visible"),
    ("Pay", "Thank you", "visible"),
    ("About", "Corner Shop sells", "visible"),
    ("OK", "Corner Shop sells", "hidden"),
];
pub const IN_SWAGGER: &[Step] = &[
    ("get /books", "Try it out", "visible"),
    ("Try it out", "Execute", "visible"),
    ("Cancel", "Execute", "hidden"),
    ("get /books", "Try it out", "hidden"),
];

pub fn steps(pixels: &[Pixels]) {
    head(&["Settled steps a second", "Pixels", "Patchwalk", "Playwright", "Bombadil"]);
    for (name, page, cycle) in [("A small page", SHOP.into(), IN_THE_SHOP), ("Swagger UI", swagger(), IN_SWAGGER)] {
        let steps = || cycle.iter().cycle().take(STEPS);
        let statements = steps().map(|(button, text, state)| {
            // Swagger UI has two buttons for each operation, and hints at line breaks in their names.
            let name = format!("/^{}$/", button.replace('/', "\\W+"));
            format!(
                "await page.getByRole('button', {{ name: {name} }}).click();
                 await page.getByText('{text}').first().waitFor({{ state: '{state}' }});"
            )
        });
        let rate = |Measure { seconds, done }| done as f64 / seconds;
        let playwright = rate(peers::measure("steps", &page, &statements.collect()));
        let bombadil = rate(peers::measure("bombadil", &page, &Value::Null));

        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("steps.txt");
        fs::write(&file, String::from_iter(steps().map(|(button, ..)| format!("click button \"{button}\"\n"))))
            .unwrap();
        for pixels in pixels {
            let output =
                Command::new(PATCHWALK).arg("time-steps").args([&page, &file]).args(pixels.option()).output().unwrap();
            let timings: Timings = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
            let own = STEPS as f64 / timings.of("rounds");
            let [playwright, bombadil] =
                [playwright, bombadil].map(|peer| format!("{peer:.1} ({:.1} times)", own / peer));
            row(&[&name, &pixels.word(), &format!("{own:.1}"), &playwright, &bombadil]);
        }
    }
}

/// Whole runs, since only those compare screens. Without pixels there are no pictures of icons either.
pub fn backstop(_: &[Pixels]) {
    head(&["Steps a second, both sides", "Pixels off", "On", "Cost"]);
    for (name, page) in [("A small page", SHOP.into()), ("Swagger UI", swagger())] {
        let page = page.to_str().unwrap();
        let [off, on] = [Pixels::Off, Pixels::On].map(|pixels| {
            let run = run(name, pixels, &["check", page, page, "--steps", &(2 * STEPS).to_string()]);
            run.summary.steps as f64 / run.seconds
        });
        row(&[&name, &format!("{off:.1}"), &format!("{on:.1}"), &format!("{:.0}%", 100.0 * (1.0 - on / off))]);
    }
}

/// Swagger UI on an API of twelve operations.
pub fn swagger() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("swagger");
    fs::create_dir_all(&folder).unwrap();
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        fs::copy(peers::installed().join("node_modules/swagger-ui-dist").join(name), folder.join(name)).unwrap();
    }
    let operation = json!({
        "parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer"}}],
        "responses": {"200": {"description": "It worked"}, "404": {"description": "There is none"}},
    });
    let paths = ["books", "loans", "readers", "shelves"]
        .map(|name| (format!("/{name}"), json!({"get": operation, "post": operation, "delete": operation})));
    let api =
        json!({"openapi": "3.0.3", "info": {"title": "Library", "version": "1"}, "paths": Value::from_iter(paths)});
    let page = format!(
        "<!doctype html><meta charset=utf-8><title>Library</title><link rel=stylesheet href=swagger-ui.css>
         <div id=docs></div><script src=swagger-ui-bundle.js></script>
         <script>SwaggerUIBundle({{ spec: {api}, dom_id: '#docs', validatorUrl: null }})</script>"
    );
    fs::write(folder.join("index.html"), page).unwrap();
    folder
}

fn page() -> String {
    env::var("PAGE").unwrap_or_else(|_| SHOP.to_owned())
}

pub fn edges(pixels: &[Pixels]) {
    let page = page();
    for &pixels in pixels {
        let run = run("page", pixels, &["check", &page, &page, "--coverage", "edge"]);
        let evidence = evidence_in(&run.folder);
        let sample = fastrand::Rng::with_seed(1).choose_multiple(tests(&evidence), SAMPLE);
        let Measure { seconds, done } = peers::measure("tests", Path::new(&page), &json!(sample));
        let all = seconds / done as f64 * run.summary.coverage.edges.covered as f64;
        tables([(format!("All edges, pixels {}", pixels.word()), &run, run.summary.steps)]);
        head(&["The fewest steps possible", "Playwright's tests that pass", "Its seconds for all", "Times as long"]);
        let fewest = evidence.graphs.before.fewest_steps();
        row(&[&fewest, &share(done, sample.len()), &all.round(), &format!("{:.1}", all / run.seconds)]);
    }
}

/// For each covered edge: the way to its first event, and the two events.
fn tests(evidence: &Evidence) -> Vec<Vec<String>> {
    let (graph, mut views) = (&evidence.graphs.before, Views::default());
    let mut line = |key: EventKey| {
        let view = views.of(&evidence.tours.step(graph.event(key)?.reach.witness?).states.before);
        statement(&view, view.offer(key)?, None)
    };
    let edges = graph
        .events()
        .flat_map(|from| graph.edges(from.key).filter(|(_, edge)| edge.covered).map(|(to, _)| [from.key, to.key]));
    edges.filter_map(|edge| graph.reaching_path(edge[0]).into_iter().chain(edge).map(&mut line).collect()).collect()
}

pub fn baseline(pixels: &[Pixels]) {
    let app = &page();
    head(&["Seconds of CPU", "A live check", "Recording a baseline", "A check against it"]);
    for &pixels in pixels {
        let live = run("live", pixels, &["check", app, app, "--coverage", "event"]);
        let record = run("record", pixels, &["record", app, "--coverage", "event"]);
        let baseline = record.folder.join("run.pwalk");
        let played = run("played", pixels, &["check", baseline.to_str().unwrap(), app, "--coverage", "event"]);
        let [live, record, played] = [live, record, played].map(|run| run.cpu_seconds.round() as usize);
        row(&[&format!("Pixels {}", pixels.word()), &live, &share(record, live), &share(played, live)]);
    }
}
