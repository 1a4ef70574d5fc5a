//! Downloads, which are compared by their name and content.

use std::collections::HashMap;
use std::path::PathBuf;

use super::protocol::Download;
use crate::content;

/// In the browser's sandbox.
pub(super) const FOLDER: &str = "/tmp/downloads";

#[derive(Default)]
pub(super) struct Downloads {
    /// The names of those under way.
    running: HashMap<String, String>,
}

impl Downloads {
    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn begin(&mut self, download: &Download) {
        self.running.insert(download.guid.clone(), download.suggested_filename.clone());
    }

    /// Describes the download if it has ended. `root` is where the sandbox's files can be seen, and
    /// `clock` is when the page's own began.
    pub fn progress(&mut self, download: &Download, root: Option<PathBuf>, clock: u64) -> Option<String> {
        let id = Some(&download.guid).filter(|_| download.state != "inProgress")?;
        let name = self.running.remove(id)?;
        if download.state != "completed" {
            return Some(format!("{name} (failed)"));
        }
        let path = root?.join(&FOLDER[1..]).join(id);
        let content = content::of_file_at(&path, clock).unwrap_or_default();
        // The browser outlives the tour, and its files take memory.
        let _ = std::fs::remove_file(path);
        Some(format!("{name}\n{}", content.trim()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_counts_even_if_it_is_no_text_or_differs_only_at_its_far_end() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(root.path().join(&FOLDER[1..])).unwrap();
        let described = |bytes: &[u8]| {
            let (mut downloads, event) =
                (Downloads::default(), Download { guid: "1".into(), state: "completed".into(), ..Download::default() });
            std::fs::write(root.path().join(&FOLDER[1..]).join("1"), bytes).unwrap();
            downloads.begin(&event);
            downloads.progress(&event, Some(root.path().to_owned()), 0).unwrap()
        };
        assert_ne!(described(b"\0one"), described(b"\0two"));
        let long = "a".repeat(2 << 20);
        assert_ne!(described(format!("{long}1").as_bytes()), described(format!("{long}2").as_bytes()));
    }
}
