//! `report.html`, opened from `file://` in real browsers.

mod counts;
mod finding;
mod first_screen;
mod graph;
mod notes;
mod opening;
mod quality;
mod review;
mod sharing;
mod views;

use std::sync::LazyLock;

use crate::support::{Browser, Finding, Outcome, PATCHED, check_page};

/// One run serves all these tests.
pub static RUN: LazyLock<Outcome> = LazyLock::new(|| Outcome::shared("contacts", || check_page("contacts", PATCHED)));

/// The lost button, the wrong count and the wrong address.
fn findings() -> [Finding; 3] {
    RUN.expect_kinds(1, ["persistent broken missing", "transient changed text", "transient changed text"])
}

fn open() -> Browser {
    Browser::open(&RUN.files["report.html"])
}

/// Each view's address, and something that only it shows.
fn views() -> Vec<(String, &'static str)> {
    let id = &findings()[1].id;
    vec![
        (format!("finding/{id}"), ".halves .layers"),
        (format!("finding/{id}?view=slider"), ".slider"),
        (format!("finding/{id}?view=difference"), ".difference"),
        (format!("graph/path/{id}"), ".path"),
        ("patch".to_owned(), ".files"),
        ("graph/windows".to_owned(), ".window"),
        ("graph".to_owned(), ".event"),
        ("tests".to_owned(), ".tests"),
        ("step/1/1".to_owned(), ".diff"),
        ("errors".to_owned(), ".lives li"),
        ("oracles".to_owned(), ".oracles"),
        (String::new(), ".finding"),
    ]
}
