//! Times a snapshot of a GTK 3 and of a Qt application against pyatspi. `docs/results.md` has its figures.

use std::process::Command;

use serde::Deserialize;

const SNAPSHOTS: &str = "21";
const PATCHWALK: &str = env!("CARGO_BIN_EXE_patchwalk");
const WALK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/bench/walk.py");

#[derive(Deserialize)]
struct Timing {
    objects: usize,
    milliseconds: Vec<f64>,
}

fn main() {
    for (toolkit, application) in [("GTK 3", "mousepad"), ("Qt 5", "featherpad")] {
        let (objects, own) = time(PATCHWALK, &["/tmp/program", "time-snapshots", SNAPSHOTS, application]);
        let (theirs, peer) =
            time(WALK, &["dbus-run-session", "/usr/bin/python3", "/tmp/program", SNAPSHOTS, application]);
        println!(
            "{toolkit}, {application}: a snapshot of {objects} objects takes {own:.1} ms, pyatspi's walk of {theirs} \
             takes {peer:.1} ms: {:.1} times as long (medians of {SNAPSHOTS})",
            peer / own
        );
    }
}

/// Runs a program on a display of its own, with no network and an empty home. Gives the objects and the median.
fn time(program: &str, command: &[&str]) -> (usize, f64) {
    let mut sandbox = Command::new("bwrap");
    sandbox.args(
        "--ro-bind / / --dev /dev --proc /proc --tmpfs /tmp --tmpfs /run --unshare-all --die-with-parent".split(' '),
    );
    sandbox.args(["--ro-bind", program, "/tmp/program", "--setenv", "HOME", "/tmp", "xvfb-run"]).args(command);
    let output = sandbox.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let line = printed.lines().find(|line| line.starts_with('{')).unwrap_or_else(|| panic!("no figures in {output:?}"));
    let Timing { objects, mut milliseconds } = serde_json::from_str(line).unwrap();
    milliseconds.sort_by(f64::total_cmp);
    (objects, milliseconds[milliseconds.len() / 2])
}
