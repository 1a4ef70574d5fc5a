//! Downloads, which are compared by their name and content.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use serde_json::Value;

use super::connection::text;
use super::payload::bounded;

/// In the browser's sandbox.
pub(super) const FOLDER: &str = "/tmp/downloads";
const MOST_BYTES_READ: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Downloads {
    /// The names of those under way.
    running: HashMap<String, String>,
}

impl Downloads {
    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn begin(&mut self, event: &Value) {
        self.running.insert(text(&event["guid"]).to_owned(), text(&event["suggestedFilename"]).to_owned());
    }

    /// Describes the download if it has ended. `root` is where the sandbox's files can be seen.
    pub fn progress(&mut self, event: &Value, root: Option<PathBuf>) -> Option<String> {
        let id = Some(text(&event["guid"])).filter(|_| event["state"] != "inProgress")?;
        let name = self.running.remove(id)?;
        if event["state"] != "completed" {
            return Some(format!("{name} (failed)"));
        }
        let path = root?.join(&FOLDER[1..]).join(id);
        let mut content = String::new();
        let is_text =
            File::open(&path).and_then(|file| file.take(MOST_BYTES_READ).read_to_string(&mut content)).is_ok();
        // The browser outlives the tour, and its files take memory.
        let _ = std::fs::remove_file(path);
        // Archives and documents hold the time, and are packed differently by each version.
        Some(if is_text && !content.contains('\0') { format!("{name}\n{}", bounded(&content)) } else { name })
    }
}
