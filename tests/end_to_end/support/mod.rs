mod apps;
mod browser;
mod echoes;
mod outcome;
mod pages;
mod server;
mod stage;

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use browser::Browser;
pub use echoes::{Echo, expect_echoes};
pub use outcome::{Finding, Outcome};
pub use server::Server;
pub use stage::{Running, Stage};

/// Only ends a test that would never end; no test measures speed.
const PATIENCE: Duration = Duration::from_secs(900);

pub const BY_EVENT: &[&str] = &["--coverage", "event"];
/// For an application that has only one patch.
pub const PATCHED: &str = "patched";
pub const UNPATCHED: &str = "";
/// Text that HTML, XML, Markdown or a terminal would obey.
pub const HOSTILE: &str = "</script><img src=x>]]>&lt; *a* [b](c) `d` \u{1b}[2J\u{7}\0";

/// Checks an application of `tests/apps` against its patch.
pub fn check(app: &str, patch: &str, options: &[&str]) -> Outcome {
    Stage::with_jars(app, patch).check(options)
}

/// Checks a web application of `tests/pages` against its patch, with every event once.
pub fn check_page(page: &str, patch: &str) -> Outcome {
    Stage::with_pages(page, patch).check(BY_EVENT)
}

pub fn rip(app: &str) -> Outcome {
    Stage::with_jars(app, UNPATCHED).run(&["rip", "before.jar"])
}

pub fn tool(name: &str) -> PathBuf {
    which::which(name).unwrap_or_else(|_| panic!("these tests need {name}; scripts/setup installs it"))
}

/// Something that `scripts/setup` installs in the cache folder.
pub fn cached(name: &str) -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|cache| !cache.is_empty());
    let path =
        cache.map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from).join("patchwalk").join(name);
    assert!(path.exists(), "these tests need {}; scripts/setup installs it", path.display());
    path
}

/// Runs a program that must succeed, and gives its output.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}
