//! What the probes of a patch cost: the same steps on an update, and on its new version against itself.
//! `APP` names one of the applications.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::applications;
use crate::run::{Pixels, run};
use crate::table::{head, row};
use crate::web::{IN_SWAGGER, swagger};

const STEPS: usize = 120;
const ROUNDS: usize = 3;

pub fn cost(pixels: &[Pixels]) {
    let in_swagger = Vec::from_iter(IN_SWAGGER.iter().map(|(button, ..)| *button));
    let cases: [(&str, &[&str]); 5] = [
        ("page", &["Count", "Idle", "Work", "Read"]),
        ("swagger", &in_swagger),
        ("server", &["Count", "Idle", "Again", "Child"]),
        ("swing", &["Count", "Idle", "Read", "Plug"]),
        ("gtk", &["Count", "Idle", "Read", "Plug"]),
    ];
    head(&["Application", "Pixels", "Milliseconds a step", "With probes", "Of the rate, lost"]);
    for (app, buttons) in cases.into_iter().filter(|(app, _)| env::var("APP").ok().is_none_or(|only| only == *app)) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("probes").join(app);
        let [before, after, tests] = prepare(app, buttons, &folder).map(|path| path.display().to_string());
        for &pixels in pixels {
            let milliseconds = |before: &str| {
                let steps = STEPS.to_string();
                let command = ["check", before, &after, "--tests", &tests, "--steps", &steps, "--only-explore"];
                let run = run("probes", pixels, &[&command, applications::options(app)].concat());
                1000.0 * run.timings.of("rounds") / run.summary.steps as f64
            };
            // They take turns, and the quickest of each is the least disturbed.
            let rounds = Vec::from_iter((0..ROUNDS).map(|_| [milliseconds(&after), milliseconds(&before)]));
            let [plain, probed] = [0, 1].map(|side| rounds.iter().map(|round| round[side]).fold(f64::MAX, f64::min));
            let loss = format!("{:.0}%", 100.0 * (1.0 - plain / probed));
            row(&[&app, &pixels.word(), &format!("{plain:.1}"), &format!("{probed:.1}"), &loss]);
        }
    }
}

/// Gives BEFORE, AFTER and the file of tests.
fn prepare(app: &str, buttons: &[&str], folder: &Path) -> [PathBuf; 3] {
    let _ = fs::remove_dir_all(folder);
    let [before, after, tests] = ["before", "after", "tests.txt"].map(|name| folder.join(name));
    if app == "swagger" {
        let source = swagger();
        for (side, added) in [(&before, ""), (&after, "\nfunction added() {}")] {
            fs::create_dir_all(side).unwrap();
            for name in ["index.html", "swagger-ui.css", "swagger-ui-bundle.js"] {
                let text = fs::read_to_string(source.join(name)).unwrap();
                fs::write(side.join(name), text + if name.ends_with(".js") { added } else { "" }).unwrap();
            }
        }
    } else {
        applications::lay_out(app, folder);
    }
    let steps = buttons.iter().cycle().take(STEPS).map(|button| format!("click button \"{button}\"\n"));
    fs::write(&tests, String::from_iter(steps)).unwrap();
    [before, after, tests]
}
