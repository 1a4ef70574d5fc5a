//! Times a snapshot of a GTK 3 and of a Qt application against pyatspi. `docs/results.md` has its figures.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../table.rs"]
mod table;

use std::process::Command;

use serde::Deserialize;
use table::{head, row};

const SNAPSHOTS: &str = "21";
const PATCHWALK: &str = env!("CARGO_BIN_EXE_patchwalk");
const WALK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/bench/walk.py");

#[derive(Deserialize)]
struct Timing {
    objects: usize,
    milliseconds: Vec<f64>,
    #[serde(default)]
    of_cache: Vec<f64>,
}

fn main() {
    head(&["Milliseconds for a snapshot", "Objects", "Patchwalk", "Of those, for GTK's cache", "A walk with pyatspi"]);
    for (toolkit, application) in [("GTK 3", "mousepad"), ("Qt 5", "featherpad")] {
        let own = time(PATCHWALK, &["/tmp/program", "time-snapshots", SNAPSHOTS, application]);
        let peer = time(WALK, &["dbus-run-session", "/usr/bin/python3", "/tmp/program", SNAPSHOTS, application]);
        let [snapshot, cache, walk] = [own.milliseconds, own.of_cache, peer.milliseconds].map(median);
        let [snapshot, cache, walk] = [snapshot, cache, walk].map(|time| format!("{time:.1}"));
        row(&[&format!("{application} ({toolkit})"), &own.objects, &snapshot, &cache, &walk]);
    }
}

/// Runs a program on a display of its own, with no network and an empty home.
fn time(program: &str, command: &[&str]) -> Timing {
    let mut sandbox = Command::new("bwrap");
    sandbox.args(
        "--ro-bind / / --dev /dev --proc /proc --tmpfs /tmp --tmpfs /run --unshare-all --die-with-parent".split(' '),
    );
    sandbox.args(["--ro-bind", program, "/tmp/program", "--setenv", "HOME", "/tmp", "timeout", "120"]);
    let output =
        sandbox.args(["xvfb-run", "--server-args=-screen 0 1280x1024x24 -noreset"]).args(command).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let line = printed.lines().find(|line| line.starts_with('{')).unwrap_or_else(|| panic!("no figures in {output:?}"));
    serde_json::from_str(line).unwrap()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
