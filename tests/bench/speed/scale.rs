//! How the time and the runner's memory grow with the number of widgets and the length of a text, on each driver.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::run::{Pixels, run};
use crate::table::{head, row};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/bench/speed/scale");
/// Labels, and lines of 50 bytes.
const SIZES: [[(usize, usize); 2]; 2] = [[(2_000, 0), (20_000, 0)], [(0, 10_000), (0, 100_000)]];

pub fn growth(_: &[Pixels]) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scale");
    assert!(
        Command::new("javac").arg("-d").arg(&folder).arg(format!("{SOURCES}/Scale.java")).status().unwrap().success()
    );
    let script = Path::new(SOURCES).join("scale.py").canonicalize().unwrap();
    head(&["Driver", "Ten times", "Times the time", "Times the memory", "The last word's change is seen"]);
    for (driver, sizes) in ["web", "swing", "gtk"].into_iter().flat_map(|driver| SIZES.map(|sizes| (driver, sizes))) {
        let [small, large] = sizes.map(|(labels, lines)| {
            let [before, after] = ["Nails", "Bolts"].map(|last| match driver {
                "web" => page(&folder, labels, lines, last),
                "swing" => format!("java -cp {} Scale {labels} {lines} {last}", folder.display()),
                _ => format!("/usr/bin/python3 {} {labels} {lines} {last}", script.display()),
            });
            run(driver, Pixels::On, &["check", &before, &after, "--steps", "1", "--only-explore", "--budget", "2m"])
        });
        let is_seen = [&small, &large].iter().all(|run| run.summary.all_findings().any(|it| it.property == "text"));
        let memory = large.timings.kilobytes as f64 / small.timings.kilobytes as f64;
        let [time, memory] = [large.seconds / small.seconds, memory].map(|ratio| format!("{ratio:.1}"));
        let input = if sizes[0].0 > 0 { "2,000 labels" } else { "0.5 MB of text" };
        row(&[&driver, &input, &time, &memory, &if is_seen { "Yes" } else { "No" }]);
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
