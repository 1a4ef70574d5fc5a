//! One timed run of `patchwalk`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use patchwalk_core::evidence::Evidence;
use patchwalk_core::{Bundle, Summary};
use serde::Deserialize;

use crate::footprint::{self, Footprint};
use crate::table::{head, row};

pub const PATCHWALK: &str = env!("CARGO_BIN_EXE_patchwalk");
const STAGES: [&str; 8] = ["rounds", "input", "settling", "snapshot", "matching", "planning", "storing", "launch"];
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pixels {
    Off,
    On,
}

impl Pixels {
    pub fn word(self) -> &'static str {
        if self == Self::Off { "off" } else { "on" }
    }

    pub fn option(self) -> Option<&'static str> {
        (self == Self::Off).then_some("--no-pixels")
    }
}

#[derive(Deserialize)]
pub struct Timings {
    seconds: BTreeMap<String, f64>,
    #[serde(default)]
    pub kilobytes: u64,
}

impl Timings {
    pub fn of(&self, stage: &str) -> f64 {
        self.seconds.get(stage).copied().unwrap_or_default()
    }

    /// Milliseconds for each of `STAGES`.
    pub fn of_a_step(&self, steps: usize, sides: usize) -> [String; STAGES.len()] {
        STAGES.map(|stage| {
            let is_of_each_side = ["input", "settling", "snapshot"].contains(&stage);
            format!("{:.1}", 1000.0 * self.of(stage) / (steps * if is_of_each_side { sides } else { 1 }) as f64)
        })
    }
}

pub struct Run {
    pub seconds: f64,
    /// Of the whole machine, since a sandbox that is killed hands on no account of its own.
    pub cpu_seconds: f64,
    pub timings: Timings,
    pub summary: Summary,
    pub folder: PathBuf,
    pub footprints: Vec<Footprint>,
}

pub fn folder(name: &str, pixels: Pixels) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("speed/{name}-{}", pixels.word()))
}

pub fn run(name: &str, pixels: Pixels, arguments: &[&str]) -> Run {
    let (folder, began, busy) = (folder(name, pixels), Instant::now(), busy_seconds());
    let (mut command, timings) = (Command::new(PATCHWALK), folder.join("timings.json"));
    command
        .args(arguments)
        .args(["--jobs", "1"])
        .args(pixels.option())
        .arg("--out")
        .arg(&folder)
        .arg("--timings")
        .arg(&timings);
    let log = folder.with_extension("log");
    fs::create_dir_all(&folder).unwrap();
    let mut child = command.stdout(Stdio::null()).stderr(File::create(&log).unwrap()).spawn().unwrap();
    let footprints = footprint::watch(&mut child);
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 1 | 3)), "see {}", log.display());
    Run {
        seconds: began.elapsed().as_secs_f64(),
        cpu_seconds: busy_seconds() - busy,
        timings: serde_json::from_slice(&fs::read(timings).unwrap()).unwrap(),
        summary: serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap(),
        folder,
        footprints,
    }
}

pub fn evidence_in(folder: &Path) -> Evidence {
    let bundle = Bundle::open(&fs::read(folder.join("run.pwalk")).unwrap()).unwrap();
    bundle.evidence(bundle.oracle())
}

/// What each run covered, and where the time of its steps went. Of a resumed run, `steps` are the new ones.
pub fn tables<'a>(runs: impl IntoIterator<Item = (String, &'a Run, usize)>) {
    let runs = Vec::from_iter(runs);
    head(&["Run", "Seconds", "Events", "Edges", "Steps", "Findings", "Verdict", "The runner's MB"]);
    for (name, run, steps) in &runs {
        let Summary { coverage, findings, verdict, .. } = &run.summary;
        let [events, edges] =
            [coverage.events, coverage.edges].map(|it| format!("{} of {}", it.covered, it.total - it.infeasible));
        let megabytes = run.timings.kilobytes / 1000;
        row(&[name, &run.seconds.round(), &events, &edges, steps, &findings.len(), verdict, &megabytes]);
    }
    head(&[&["Milliseconds a step", "all"], &STAGES[1..]].concat());
    for (name, run, steps) in &runs {
        let times = run.timings.of_a_step(*steps, 2);
        row(&Vec::from_iter([name].into_iter().chain(&times).map(|cell| cell as _)));
    }
}

fn busy_seconds() -> f64 {
    let times = fs::read_to_string("/proc/stat").unwrap();
    // User, nice and system time.
    times.split_whitespace().skip(1).take(3).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}
