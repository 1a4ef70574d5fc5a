//! Lays out the web applications of `tests/pages`.

use std::fs;
use std::path::Path;

use super::{Stage, UNPATCHED, apps};

const PAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/pages");
/// The port is one of the server's own sandbox, so tests cannot meet on it.
const SERVED: [&str; 4] = ["--run", "node server.mjs", "--url", "http://localhost:8000/"];

impl Stage {
    /// With the folders `before` and `after`. A page that has a server is served by it.
    pub fn with_pages(page: &str, patch: &str) -> Self {
        let stage = Self::new();
        stage.page("before", page, UNPATCHED);
        stage.page("after", page, patch);
        let server = if stage.path("before/server.mjs").exists() { &SERVED[..] } else { &[] };
        stage.comparing(&[&["before", "after"], server].concat())
    }

    pub fn page(&self, folder: &str, page: &str, patch: &str) {
        for source in ["shared", page].map(|name| Path::new(PAGES).join(name)) {
            for file in apps::files(&source) {
                self.write(Path::new(folder).join(file.strip_prefix(&source).unwrap()), fs::read(&file).unwrap());
            }
        }
        self.write(Path::new(folder).join("patch.js"), format!("export const PATCH = {patch:?};\n"));
    }

    /// Puts the same file in both folders.
    pub fn write_both(&self, name: &str, content: &str) {
        for folder in ["before", "after"] {
            self.write(Path::new(folder).join(name), content);
        }
    }
}
