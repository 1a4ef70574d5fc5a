//! What a server stores. That is what users bring from the old version to the new one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use crate::files::file_name;
use crate::sandbox::{HOME, INHERITED, Scratch, View};

/// Where a server may write besides its throwaway copies.
const PLACES: [&str; 5] = [HOME, "/tmp", "/var", "/srv", "/data"];
/// Below a launch's leavings.
const FOLDER: &str = "server";
const REMOVED: &str = "removed.json";
/// What one version has built or cached would cover for the other's own.
#[rustfmt::skip]
const CODE: [&str; 17] = [
    "js", "mjs", "cjs", "map", "wasm", "css", "html", "py", "pyc", "php", "rb", "class", "jar", "so", "pid", "lock", "sock",
];
#[rustfmt::skip]
const CACHES: [&str; 12] = [
    "cache", ".cache", ".npm", ".git", ".next", ".nuxt", ".vite", "__pycache__", "node_modules", "site-packages", "dist",
    "build",
];
/// These parts of an image are its system's.
const SYSTEM: [&str; 8] = ["usr/lib", "usr/share", "lib", "etc", "run", "var/lib/rpm", "var/log", "commands"];
const DATABASES: [&str; 4] = ["db", "sqlite", "sqlite3", "db3"];
const TABLES: [&str; 5] = ["json", "jsonl", "ndjson", "csv", "tsv"];
const JOURNALS: [&str; 2] = ["-wal", "-journal"];

/// A file's size and time of change.
type Stamp = (u64, i64, i64);

/// Follows what one launch writes.
pub(super) struct Data {
    folders: Vec<Folder>,
    /// Files of the user's that are mounted within those.
    shown: Vec<PathBuf>,
    /// How many files each folder's file system had when it was last looked through.
    counts: Vec<u64>,
    /// By their paths in the sandbox.
    written: BTreeMap<PathBuf, Option<Stamp>>,
}

struct Folder {
    place: PathBuf,
    /// What it began as.
    source: Option<PathBuf>,
}

impl Data {
    pub fn new(view: &View) -> Self {
        let shown = view.shown().map(|(_, place)| place.to_owned()).collect();
        Self { folders: folders_of(view), shown, counts: Vec::new(), written: BTreeMap::new() }
    }

    /// Whether it has stored something since the last call. `root` is where the sandbox's files can be seen.
    pub fn has_changed(&mut self, root: &Path) -> bool {
        // An overlay counts only the files that were written, so a large folder is looked through only for a new one.
        let count = |folder: &Folder| {
            rustix::fs::statvfs(under(root, &folder.place)).map_or(0, |system| system.f_files - system.f_ffree)
        };
        let counts = Vec::from_iter(self.folders.iter().map(count));
        let mut paths = Vec::from_iter(self.written.keys().cloned());
        if counts != self.counts {
            for folder in &self.folders {
                let files = self.changes_in(folder, root).into_iter().filter(|(entry, _)| counts_as_stored(entry));
                paths.extend(files.map(|(_, path)| folder.place.join(path)));
            }
        }
        let written = BTreeMap::from_iter(paths.into_iter().map(|path| (path.clone(), stamp(&under(root, &path)))));
        self.counts = counts;
        std::mem::replace(&mut self.written, written) != self.written
    }

    /// Copies all that it has written into `leavings`, and notes what it has removed.
    pub fn leave(&self, root: &Path, leavings: &Path) -> Result<()> {
        for (number, folder) in self.folders.iter().enumerate() {
            let copies = leavings.join(FOLDER).join(number.to_string());
            for (entry, path) in self.changes_in(folder, root) {
                let copy = copies.join(path);
                fs::create_dir_all(copy.with_file_name(""))?;
                // The server still runs, and may have removed it since.
                let _ = match entry.file_type().is_dir() {
                    true => fs::create_dir(&copy).and_then(|()| {
                        let mode = entry.metadata()?.mode() | 0o700;
                        fs::set_permissions(&copy, std::os::unix::fs::PermissionsExt::from_mode(mode))
                    }),
                    false => fs::copy(entry.path(), &copy).map(drop),
                };
            }
        }
        let removed = self.folders.iter().map(|folder| {
            let files =
                folder.source.iter().flat_map(|source| entries(source)).filter(|(it, _)| it.file_type().is_file());
            let is_gone = |path: &PathBuf| under(root, &folder.place).join(path).symlink_metadata().is_err();
            Vec::from_iter(files.map(|(_, path)| path).filter(is_gone).filter(|path| path.to_str().is_some()))
        });
        fs::create_dir_all(leavings.join(FOLDER))?;
        Ok(fs::write(leavings.join(FOLDER).join(REMOVED), serde_json::to_vec(&Vec::from_iter(removed))?)?)
    }

    /// The new folders, and the new and changed files.
    fn changes_in(&self, folder: &Folder, root: &Path) -> Vec<(DirEntry, PathBuf)> {
        let is_covered = folder.source.is_none() && self.shown.iter().any(|shown| folder.place.starts_with(shown));
        let is_a_change = |(entry, path): &(DirEntry, PathBuf)| {
            let old = folder.source.as_ref().and_then(|source| stamp(&source.join(path)));
            let is_own = !self.shown.contains(&folder.place.join(path));
            let is_wanted = folder.place != Path::new("/tmp") || is_a_database(entry.path());
            is_own && is_wanted && if entry.file_type().is_dir() { old.is_none() } else { old != stamp(entry.path()) }
        };
        entries(&under(root, &folder.place)).take_while(|_| !is_covered).filter(is_a_change).collect()
    }
}

/// Has a server start on what a launch of `before` has left.
pub(crate) fn inherit(view: &mut View, before: &View, leavings: &Path) -> Result<()> {
    let folder = leavings.join(FOLDER);
    let Ok(removed) = fs::read(folder.join(REMOVED)) else { return Ok(()) };
    let (removed, mut commands): (Vec<Vec<PathBuf>>, _) = (serde_json::from_slice(&removed)?, String::new());
    for (number, own) in counterparts(&folders_of(before), &folders_of(view)) {
        let place = shlex::try_quote(own.place.to_str().context("a server's folder is not UTF-8")?)?.into_owned();
        if folder.join(number.to_string()).exists() {
            commands += &format!("mkdir -p {place}\ncp -Rf {INHERITED}/{number}/. {place}\n");
        }
        for path in removed.get(number).into_iter().flatten() {
            commands += &format!("rm -f {place}/{}\n", shlex::try_quote(&path.to_string_lossy())?);
        }
    }
    view.inheritance = Some((folder, commands));
    Ok(())
}

/// Gives AFTER the data that BEFORE comes with: its databases, and what looks like data and has no counterpart.
pub(crate) fn share(view: &mut View, before: &View) -> Result<Scratch> {
    let (scratch, theirs) = (Scratch::new()?, folders_of(before));
    for (number, own) in counterparts(&theirs, &folders_of(view)) {
        let (Some(old), Some(new)) = (&theirs[number].source, &own.source) else { continue };
        let copies = scratch.path().join(number.to_string());
        for (entry, path) in entries(old).filter(|(entry, _)| old != new && entry.file_type().is_file()) {
            let looks_like_data = has_one_of(&path, &TABLES) || path.iter().any(|part| part == "data");
            let is_a_database = is_a_database(entry.path());
            if is_a_database || looks_like_data && new.join(&path).symlink_metadata().is_err() {
                fs::create_dir_all(copies.join(&path).with_file_name(""))?;
                fs::copy(entry.path(), copies.join(&path))
                    .with_context(|| format!("cannot read {}", path.display()))?;
                // The journal of AFTER's own database would damage this one.
                let journals = JOURNALS.map(|end| path.with_file_name(file_name(&path) + end));
                for journal in journals.iter().filter(|it| new.join(it).exists() && !old.join(it).exists()) {
                    File::create(copies.join(journal))?;
                }
            }
        }
        view.additions.extend(copies.exists().then(|| (own.place.clone(), copies)));
    }
    Ok(scratch)
}

/// A database that AFTER comes with in another schema. It was migrated beforehand, and BEFORE's could not replace it.
pub(crate) fn migrated_database(view: &View, before: &View) -> Option<PathBuf> {
    // SQLite counts the changes of the schema in one place, and leaves another to the application's own number.
    let schema = |file: &Path| sqlite_header(file).map(|header| [&header[40..44], &header[60..64]].concat());
    let theirs = folders_of(before);
    counterparts(&theirs, &folders_of(view)).into_iter().find_map(|(number, own)| {
        let (old, new) = theirs[number].source.as_ref().zip(own.source.as_ref()).filter(|(old, new)| old != new)?;
        let differs = |path: &PathBuf| {
            schema(&old.join(path)).is_some_and(|it| schema(&new.join(path)).is_some_and(|own| own != it))
        };
        entries(old).map(|(_, path)| path).find(differs)
    })
}

fn folders_of(view: &View) -> Vec<Folder> {
    let usual = PLACES.map(|place| Folder { place: place.into(), source: view.home.clone().filter(|_| place == HOME) });
    let copies = view.places_of_copies().zip(view.copies());
    usual.into_iter().chain(copies.map(|(place, it)| Folder { place: place.into(), source: Some(it.into()) })).collect()
}

/// Pairs the number of each old folder with the new one at its place, or else, as `old/` and `new/`, in its turn.
fn counterparts<'a>(old: &[Folder], new: &'a [Folder]) -> Vec<(usize, &'a Folder)> {
    let mut unshared = new.iter().filter(|own| old.iter().all(|other| other.place != own.place));
    let of_one = |(number, other): (usize, &Folder)| {
        Some((number, new.iter().find(|own| own.place == other.place).or_else(|| unshared.next())?))
    };
    old.iter().enumerate().filter_map(of_one).collect()
}

/// The files and folders that may be data, each with its path within `top`.
fn entries(top: &Path) -> impl Iterator<Item = (DirEntry, PathBuf)> + use<> {
    let walk = WalkDir::new(top).follow_root_links(false).same_file_system(true).min_depth(1);
    let top = top.to_owned();
    let inside = move |entry: &DirEntry| entry.path().strip_prefix(&top).unwrap_or(entry.path()).to_owned();
    let path_of = inside.clone();
    let may_be_data = move |entry: &DirEntry| match entry.file_type() {
        kind if kind.is_dir() => {
            !CACHES.iter().any(|name| entry.file_name() == *name) && !SYSTEM.map(Path::new).contains(&&*inside(entry))
        }
        kind => kind.is_file() && !has_one_of(entry.path(), &CODE),
    };
    walk.into_iter().filter_entry(may_be_data).flatten().map(move |entry| (entry.clone(), path_of(&entry)))
}

/// A log is carried over, since some databases have one, but is no reason to do so.
fn counts_as_stored(entry: &DirEntry) -> bool {
    entry.file_type().is_file() && !has_one_of(entry.path(), &["log"])
}

fn is_a_database(file: &Path) -> bool {
    let name = file_name(file);
    let main = JOURNALS.iter().find_map(|end| name.strip_suffix(end)).map_or(file.into(), |it| file.with_file_name(it));
    has_one_of(&main, &DATABASES) && is_a_file(&main) || sqlite_header(&main).is_some()
}

fn sqlite_header(file: &Path) -> Option<[u8; 100]> {
    let mut header = [0; 100];
    File::open(is_a_file(file).then_some(file)?).ok()?.read_exact(&mut header).ok()?;
    header.starts_with(b"SQLite format 3\0").then_some(header)
}

fn is_a_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|facts| facts.is_file())
}

fn has_one_of(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.symlink_metadata().ok().map(|facts| (facts.len(), facts.mtime(), facts.mtime_nsec()))
}

fn under(root: &Path, place: &Path) -> PathBuf {
    root.join(place.strip_prefix("/").unwrap_or(place))
}
