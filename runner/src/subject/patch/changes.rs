//! Which files a patch has changed.

use std::collections::BTreeSet;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::subject::checksums::essence;
use crate::subject::folders;
use crate::subject::progress::Task;

const MAX_LISTED: usize = 1000;

pub(super) fn between_folders(old: &Path, new: &Path) -> Result<Vec<String>> {
    let inside = |folder: &Path, path: &Path| Some(folder.join(path)).filter(|file| file.symlink_metadata().is_ok());
    list(&files_in(&[old, new])?, "", |path| [inside(old, path), inside(new, path)])
}

/// Each is the system with some layers over it.
pub(super) fn between_systems(old: &[PathBuf], new: &[PathBuf]) -> Result<Vec<String>> {
    let mut paths = paths_in_layers(old, new)?;
    // These are made anew from the files beside them.
    paths.retain(|path| !path.ends_with("gschemas.compiled") && !path.iter().any(|part| part == "__pycache__"));
    list(&paths, "/", |path| [find(path, old), find(path, new)])
}

/// The paths at which two such systems may differ, each with what it leads to in either.
pub(in crate::subject) fn in_layers(old: &[PathBuf], new: &[PathBuf]) -> Result<Vec<(PathBuf, [Option<PathBuf>; 2])>> {
    let sources = |path: &Path| [find(path, old), find(path, new)];
    Ok(paths_in_layers(old, new)?.into_iter().map(|path| (path.clone(), sources(&path))).collect())
}

fn paths_in_layers(old: &[PathBuf], new: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let own = old.iter().chain(new).filter(|layer| !(old.contains(layer) && new.contains(layer)));
    files_in(&Vec::from_iter(own.map(PathBuf::as_path)))
}

/// The file that a path leads to in the system with some layers over it.
pub(super) fn find(path: &Path, layers: &[PathBuf]) -> Option<PathBuf> {
    let places = layers.iter().rev().map(PathBuf::as_path).chain([Path::new("/")]).map(|layer| layer.join(path));
    let (place, facts) = places.filter_map(|place| place.symlink_metadata().ok().map(|facts| (place, facts))).next()?;
    (!facts.file_type().is_char_device()).then_some(place)
}

fn files_in(folders: &[&Path]) -> Result<BTreeSet<PathBuf>> {
    let (mut paths, mut task) = (BTreeSet::new(), Task::begin("listing the patched files"));
    for folder in folders {
        for entry in folders::files_in(folder, &mut task)? {
            task.count_file()?;
            paths.insert(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(paths)
}

fn list(
    paths: &BTreeSet<PathBuf>,
    prefix: &str,
    locate: impl Fn(&Path) -> [Option<PathBuf>; 2],
) -> Result<Vec<String>> {
    let (mut changes, mut task) = (Vec::new(), Task::begin("comparing the patched files with the old ones"));
    for path in paths {
        task.count_file()?;
        let verb = match locate(path) {
            [None, Some(_)] => "added",
            [Some(_), None] => "removed",
            [Some(old), Some(new)] if essence(&old, &mut task)? != essence(&new, &mut task)? => "changed",
            _ => continue,
        };
        changes.push(format!("{verb} {prefix}{}", path.display()));
    }
    if changes.len() > MAX_LISTED {
        let rest = changes.split_off(MAX_LISTED).len();
        changes.push(format!("and {rest} more"));
    }
    Ok(changes)
}
