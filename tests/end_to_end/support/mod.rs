mod apps;
mod browser;
mod echoes;
mod firefox;
mod host;
mod native;
mod outcome;
mod pages;
mod server;
mod shared;
mod stage;
mod tools;

pub use browser::Browser;
pub use echoes::{Echo, expect_echoes, expect_echoes_with};
pub use firefox::Firefox;
pub use host::Host;
pub use native::{PYTHON, control};
pub use outcome::{Finding, Outcome};
pub use server::Server;
pub use stage::{Running, Stage, User};
pub use tools::{cached, output_of, tool, wait_for};

pub const BY_EVENT: &[&str] = &["--coverage", "event"];
/// Every event once, with no launch for confirming: enough to see what a driver or a subject gives. What the rules
/// make of that is tested in `core`, on the simulator and on recorded runs.
pub const ONCE: &[&str] = &["--coverage", "event", "--only-explore"];
/// For an application that has only one patch.
pub const PATCHED: &str = "patched";
pub const UNPATCHED: &str = "";
/// Text that HTML, XML, Markdown or a terminal would obey.
pub const HOSTILE: &str = "</script><img src=x>]]>&lt;\"' *a* [b](c) `d` \u{1b}[2J\u{7}\0";

/// Checks an application of `tests/apps` against its patch.
pub fn check(app: &str, patch: &str, options: &[&str]) -> Outcome {
    Stage::with_jars(app, patch).check(options)
}

/// Checks a web application of `tests/pages` against its patch, with every event once.
pub fn check_page(page: &str, patch: &str) -> Outcome {
    Stage::with_pages(page, patch).check(BY_EVENT)
}

/// The same in `ONCE`'s way.
pub fn explore_page(page: &str, patch: &str) -> Outcome {
    Stage::with_pages(page, patch).check(ONCE)
}

pub fn rip(app: &str) -> Outcome {
    Stage::with_jars(app, UNPATCHED).run(&["rip", "before.jar"])
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}
