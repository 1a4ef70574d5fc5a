//! Playwright and Bombadil, which `scripts/setup bench` installs. They run with no network, as Patchwalk's subjects do.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/bench/speed/peers.mjs");

#[derive(Deserialize)]
pub struct Measure {
    pub seconds: f64,
    /// The steps, tests or actions that those seconds went into.
    pub done: usize,
}

pub fn installed() -> PathBuf {
    let home = || std::env::home_dir().unwrap().join(".cache");
    std::env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("patchwalk/peers")
}

/// `job` is a function of `peers.mjs`.
pub fn measure(job: &str, page: &Path, orders: &Value) -> Measure {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("orders.json");
    fs::write(&file, orders.to_string()).unwrap();
    let mut sandbox = Command::new("bwrap");
    sandbox.args("--ro-bind / / --dev /dev --proc /proc --tmpfs /tmp --unshare-all --die-with-parent".split(' '));
    sandbox.arg("--ro-bind").args([page, Path::new("/tmp/page")]).args(["--setenv", "HOME", "/tmp"]);
    sandbox.args(["--setenv", "CHROME"]).arg(which::which("chromium-headless-shell").unwrap());
    let output = sandbox.args(["node", SCRIPT, job, "/tmp/page"]).args([file, installed()]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}
