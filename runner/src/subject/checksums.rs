//! Checksums by which a vendor can tell that they have the very files that were tested.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::file_name;
use super::kind::{Kind, Packaging};

/// Reading more would take a noticeable part of the budget.
const LARGEST_FOLDER: u64 = 200 << 20;
const MOST_FILES: usize = 10_000;

/// Lines as `sha256sum` prints them. What cannot be read has none.
pub(super) fn of(kind: &Kind) -> Vec<String> {
    let paths = match kind {
        Kind::Pages(path) | Kind::Program(Packaging::Jar(path) | Packaging::Tree(path)) => std::slice::from_ref(path),
        Kind::Program(Packaging::Packages(files)) => files,
        Kind::Program(Packaging::CommandLine(_)) | Kind::Live(_) => &[],
    };
    of_paths(paths)
}

pub(super) fn of_paths(paths: &[PathBuf]) -> Vec<String> {
    let line = |path: &PathBuf| match path.is_dir() {
        true => Some(format!("{}  {}/", of_folder(path)?, file_name(&path.canonicalize().ok()?))),
        false => Some(format!("{}  {}", of_file(path)?, file_name(path))),
    };
    paths.iter().filter_map(line).collect()
}

/// A large folder has none.
pub(crate) fn checksum(path: &Path) -> Option<String> {
    if path.is_dir() { of_folder(path) } else { path.is_file().then(|| of_file(path))? }
}

fn of_file(path: &Path) -> Option<String> {
    let mut sum = Sha256::new();
    io::copy(&mut File::open(path).ok()?, &mut sum).ok()?;
    Some(format!("{:x}", sum.finalize()))
}

/// The same as `find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum` in it.
fn of_folder(folder: &Path) -> Option<String> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let mut files: Vec<_> = files.take(MOST_FILES + 1).collect();
    let size: u64 = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    if files.len() > MOST_FILES || size > LARGEST_FOLDER {
        return None;
    }
    files.sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
    let mut sum = Sha256::new();
    for file in &files {
        sum.update(format!("{}  ./{}\n", of_file(file.path())?, file.path().strip_prefix(folder).ok()?.display()));
    }
    Some(format!("{:x}", sum.finalize()))
}
