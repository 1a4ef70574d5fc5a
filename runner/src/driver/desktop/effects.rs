//! What a step leaves outside the windows: documents, settings and the clipboard.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use patchwalk_core::state::{Incident, IncidentKind};
use walkdir::WalkDir;

use crate::content;
use crate::driver::display::Display;
use crate::sandbox::HOME;

/// A folder is looked through after every step, so only this far.
const MOST_ENTRIES: usize = 2000;
const MOST_FILES_IN_A_STEP: usize = 20;
const CACHES: [&str; 5] = [".cache", ".java/fonts", ".dbus", ".fontconfig", ".hotspotrc"];
/// What an application writes for itself, under a name that is not hidden.
const CHAFF: [&str; 8] = [".log", ".lock", ".lck", ".pid", ".tmp", ".bak", ".pyc", "~"];

pub(super) struct Effects {
    /// Each with how deep it is watched.
    folders: Vec<(PathBuf, usize)>,
    /// Each file's size and time of change. There are none until the application has started.
    stamps: Option<BTreeMap<PathBuf, (u64, i64, i64)>>,
    display: Option<Display>,
    clipboard: Option<Vec<u8>>,
}

impl Effects {
    pub fn new(working_folder: Option<&Path>) -> Self {
        let own = working_folder.filter(|folder| !folder.starts_with(HOME)).map(|folder| (folder.to_owned(), 2));
        let folders = [(PathBuf::from(HOME), 8)].into_iter().chain(own).collect();
        Self { folders, stamps: None, display: None, clipboard: None }
    }

    /// What has happened since the last call. `root` is where the sandbox's files can be seen.
    pub fn take(&mut self, root: &Path, is_running: bool) -> Vec<Incident> {
        let stamps = self.look(root);
        let changed =
            stamps.iter().filter(|(path, stamp)| self.stamps.as_ref().and_then(|old| old.get(*path)) != Some(stamp));
        let (settings, documents): (Vec<_>, Vec<_>) = changed.map(|(path, _)| path).partition(|path| is_hidden(path));
        let written = documents.iter().filter(|_| self.stamps.is_some()).filter_map(|path| {
            let content = content::of_file(&root.join(path.strip_prefix("/").ok()?))?;
            Some(Incident::new(IncidentKind::Written, name_of(path), content))
        });
        let mut incidents = Vec::from_iter(written.take(MOST_FILES_IN_A_STEP));
        let stored = settings.iter().find(|path| path.starts_with(HOME));
        incidents.extend(stored.map(|path| Incident::new(IncidentKind::Settings, name_of(path), "")));
        self.stamps = Some(stamps);
        incidents.extend(is_running.then(|| self.copied(root)).flatten());
        incidents
    }

    fn look(&self, root: &Path) -> BTreeMap<PathBuf, (u64, i64, i64)> {
        let entries = self.folders.iter().flat_map(|(folder, depth)| {
            let walk = WalkDir::new(root.join(folder.strip_prefix("/").unwrap_or(folder))).follow_root_links(false);
            let walk = walk.max_depth(*depth).sort_by_file_name().into_iter();
            walk.filter_entry(|entry| !CACHES.iter().any(|cache| entry.path().ends_with(cache))).take(MOST_ENTRIES)
        });
        let files = entries.flatten().filter(|entry| entry.file_type().is_file());
        let kept = files.filter(|file| !CHAFF.iter().any(|end| file.file_name().to_string_lossy().ends_with(end)));
        let stamp = |file: walkdir::DirEntry| {
            let (facts, path) = (file.metadata().ok()?, Path::new("/").join(file.path().strip_prefix(root).ok()?));
            Some((path, (facts.len(), facts.mtime(), facts.mtime_nsec())))
        };
        kept.filter_map(stamp).collect()
    }

    fn copied(&mut self, root: &Path) -> Option<Incident> {
        self.display = self.display.take().or_else(|| Display::of_sandbox(root).ok());
        let text = self.display.as_ref()?.clipboard().filter(|text| Some(text) != self.clipboard.as_ref())?;
        Some(Incident::new(IncidentKind::Copied, "the clipboard", content::of_bytes(self.clipboard.insert(text))))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

fn name_of(path: &Path) -> String {
    let name = path.strip_prefix(HOME).map_or_else(|_| path.to_owned(), |inside| Path::new("~").join(inside));
    name.to_string_lossy().replace('\n', " ")
}
