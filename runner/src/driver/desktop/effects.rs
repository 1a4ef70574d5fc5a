//! What a step leaves outside the windows: documents, settings and the clipboard.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use patchwalk_core::state::{Incident, IncidentKind};
use walkdir::{DirEntry, WalkDir};

use crate::content;
use crate::driver::display::Display;
use crate::sandbox::HOME;

/// A folder is looked through after every step, so only this far.
const MAX_ENTRIES: usize = 2000;
const DEPTH_IN_THE_HOME: usize = 8;
const MAX_FILES_IN_A_STEP: usize = 20;
const CACHES: [&str; 5] = [".cache", ".java/fonts", ".dbus", ".fontconfig", ".hotspotrc"];
/// What an application writes for itself, under a name that is not hidden.
const IGNORED_SUFFIXES: [&str; 8] = [".log", ".lock", ".lck", ".pid", ".tmp", ".bak", ".pyc", "~"];

/// Each file's size and time of change.
type Stamps = BTreeMap<PathBuf, (u64, i64, i64)>;

pub(super) struct Effects {
    /// Each with how deep it is watched for documents.
    folders: Vec<(PathBuf, usize)>,
    /// There are none until the application has started.
    documents: Option<Stamps>,
    settings: Stamps,
    display: Option<Display>,
    clipboard: Option<Vec<u8>>,
}

impl Effects {
    pub fn new(working_folder: Option<&Path>) -> Self {
        let own = working_folder.filter(|folder| !folder.starts_with(HOME)).map(|folder| (folder.to_owned(), 2));
        let folders = [(PathBuf::from(HOME), DEPTH_IN_THE_HOME)].into_iter().chain(own).collect();
        Self { folders, documents: None, settings: Stamps::new(), display: None, clipboard: None }
    }

    /// What has happened since the last call. `root` is where the sandbox's files can be seen.
    pub fn take(&mut self, root: &Path, is_running: bool) -> Vec<Incident> {
        let documents =
            Stamps::from_iter(self.folders.iter().flat_map(|(folder, depth)| look(root, folder, *depth, false)));
        let written = self.documents.iter().flat_map(|old| changed(old, &documents)).filter_map(|path| {
            let content = content::of_file(&root.join(path.strip_prefix("/").ok()?))?;
            Some(Incident::new(IncidentKind::Written, name_of(path), content))
        });
        // The files of an application that has ended may have gone with its sandbox.
        let absent =
            self.documents.iter().flat_map(Stamps::keys).filter(|path| is_running && !documents.contains_key(*path));
        let removed =
            absent.filter(|path| path.strip_prefix("/").is_ok_and(|path| root.join(path).symlink_metadata().is_err()));
        let removed = removed.map(|path| Incident::new(IncidentKind::Written, name_of(path), Incident::REMOVED));
        let mut incidents = Vec::from_iter(written.chain(removed).take(MAX_FILES_IN_A_STEP));
        let settings = look(root, Path::new(HOME), DEPTH_IN_THE_HOME, true);
        let stored = changed(&self.settings, &settings).next();
        incidents.extend(stored.map(|path| Incident::new(IncidentKind::Settings, name_of(path), "")));
        (self.documents, self.settings) = (Some(documents), settings);
        incidents.extend(is_running.then(|| self.copied(root)).flatten());
        incidents
    }

    fn copied(&mut self, root: &Path) -> Option<Incident> {
        self.display = self.display.take().or_else(|| Display::of_sandbox(root).ok());
        let text = self.display.as_ref()?.clipboard().filter(|text| Some(text) != self.clipboard.as_ref())?;
        Some(Incident::new(IncidentKind::Copied, "the clipboard", content::of_bytes(self.clipboard.insert(text))))
    }
}

/// Either what is under a folder's hidden names, or all that has no hidden name.
fn look(root: &Path, folder: &Path, depth: usize, wants_hidden: bool) -> Stamps {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let fits = is_hidden == wants_hidden || (wants_hidden && entry.depth() > 1);
        fits && !CACHES.iter().any(|cache| entry.path().ends_with(cache))
    };
    let walk = WalkDir::new(root.join(folder.strip_prefix("/").unwrap_or(folder))).follow_root_links(false);
    let entries = walk.min_depth(1).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let files = entries.take(MAX_ENTRIES).flatten().filter(|entry| entry.file_type().is_file());
    let kept =
        files.filter(|file| !IGNORED_SUFFIXES.iter().any(|end| file.file_name().to_string_lossy().ends_with(end)));
    let stamp = |file: DirEntry| {
        let (facts, path) = (file.metadata().ok()?, Path::new("/").join(file.path().strip_prefix(root).ok()?));
        Some((path, (facts.len(), facts.mtime(), facts.mtime_nsec())))
    };
    kept.filter_map(stamp).collect()
}

fn changed<'a>(old: &'a Stamps, new: &'a Stamps) -> impl Iterator<Item = &'a PathBuf> {
    new.iter().filter(|(path, stamp)| old.get(*path) != Some(stamp)).map(|(path, _)| path)
}

fn name_of(path: &Path) -> String {
    let name = path.strip_prefix(HOME).map_or_else(|_| path.to_owned(), |inside| Path::new("~").join(inside));
    name.to_string_lossy().replace('\n', " ")
}
