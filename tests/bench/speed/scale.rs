//! How the time and the runner's memory grow with the number of widgets and the length of a text, on each driver.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::run::{Pixels, run};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/bench/speed/scale");
/// Labels, and lines of 50 bytes.
const SIZES: [[(usize, usize); 2]; 2] = [[(2_000, 0), (20_000, 0)], [(0, 10_000), (0, 100_000)]];

pub fn growth(_: &[Pixels]) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scale");
    assert!(
        Command::new("javac").arg("-d").arg(&folder).arg(format!("{SOURCES}/Scale.java")).status().unwrap().success()
    );
    let script = Path::new(SOURCES).join("scale.py").canonicalize().unwrap();
    for (driver, sizes) in ["web", "swing", "gtk"].into_iter().flat_map(|driver| SIZES.map(|sizes| (driver, sizes))) {
        let [small, large] = sizes.map(|(labels, lines)| {
            let [before, after] = ["Nails", "Bolts"].map(|last| match driver {
                "web" => page(&folder, labels, lines, last),
                "swing" => format!("java -cp {} Scale {labels} {lines} {last}", folder.display()),
                _ => format!("/usr/bin/python3 {} {labels} {lines} {last}", script.display()),
            });
            let run = run(
                driver,
                Pixels::On,
                &["check", &before, &after, "--steps", "1", "--only-explore", "--budget", "2m"],
            );
            let is_found = run.summary.all_findings().any(|finding| finding.property == "text");
            println!("{driver}, {labels} labels, {lines} lines: the change is seen: {is_found}; {}", run.outcome());
            run
        });
        let memory = large.timings.kilobytes as f64 / small.timings.kilobytes as f64;
        println!("  {:.1} times the time, {memory:.1} times the memory", large.seconds / small.seconds);
    }
}

fn page(folder: &Path, labels: usize, lines: usize, last: &str) -> String {
    let content = match labels {
        0 => format!("<pre>{}{last}</pre>", ("x".repeat(49) + "\n").repeat(lines)),
        _ => String::from_iter((1..labels).map(|number| format!("<p>Bin {number}</p>"))) + &format!("<p>{last}</p>"),
    };
    let site = folder.join(last);
    fs::create_dir_all(&site).unwrap();
    fs::write(site.join("index.html"), format!("<title>Scale</title><button>Go</button>{content}")).unwrap();
    site.display().to_string()
}
