//! Checksums by which a vendor can tell that they have the very files that were tested.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::kind::{Kind, Packaging};
use super::progress::Task;
use super::{command_line, file_name, folders};

/// A file's device, inode and size, and the time of its last change.
type Version = ([u64; 3], [i64; 2]);

/// Each file is read once, however many sums it is part of.
static KNOWN: Mutex<BTreeMap<Version, String>> = Mutex::new(BTreeMap::new());

/// Lines as `sha256sum` prints them. What cannot be read has none.
pub(super) fn of(kind: &Kind) -> Result<Vec<String>> {
    match kind {
        Kind::Pages(path) | Kind::Program(Packaging::Jar(path) | Packaging::Tree(path)) => {
            of_paths(std::slice::from_ref(path))
        }
        Kind::Program(Packaging::Packages(files)) => of_paths(files),
        Kind::Program(Packaging::Packed(packed)) => of_paths(packed.files()),
        Kind::Program(Packaging::CommandLine(line)) => of_paths(&command_line::programs(line)),
        Kind::Live(_) => Ok(Vec::new()),
    }
}

pub(super) fn of_paths(paths: &[PathBuf]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for path in paths {
        let name = if path.is_dir() { file_name(&path.canonicalize()?) + "/" } else { file_name(path) };
        lines.extend(checksum(path)?.map(|sum| format!("{sum}  {name}")));
    }
    Ok(lines)
}

/// Fails only if the run is stopped.
pub(crate) fn checksum(path: &Path) -> Result<Option<String>> {
    let mut task = reading(path);
    if path.is_dir() { of_folder(path, &mut task) } else { of_file(path, &mut task) }
}

pub(super) fn reading(path: &Path) -> Task {
    Task::begin(format!("reading {}", file_name(&std::path::absolute(path).unwrap_or_default())))
}

pub(super) fn of_file(path: &Path, task: &mut Task) -> Result<Option<String>> {
    task.count_file()?;
    let Some(facts) = path.metadata().ok().filter(|facts| facts.is_file()) else { return Ok(None) };
    let version = ([facts.dev(), facts.ino(), facts.len()], [facts.ctime(), facts.ctime_nsec()]);
    if let Some(sum) = KNOWN.lock().unwrap().get(&version) {
        return Ok(Some(sum.clone()));
    }
    let mut sum = Sha256::new();
    if File::open(path).and_then(|file| io::copy(&mut task.watch(file), &mut sum)).is_err() {
        task.check()?;
        return Ok(None);
    }
    Ok(Some(KNOWN.lock().unwrap().entry(version).or_insert(format!("{:x}", sum.finalize())).clone()))
}

/// The same as `find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum` in it.
fn of_folder(folder: &Path, task: &mut Task) -> Result<Option<String>> {
    let mut sum = Sha256::new();
    for file in folders::files_in(folder, task)?.iter().filter(|entry| entry.file_type().is_file()) {
        let Some(own) = of_file(file.path(), task)? else { return Ok(None) };
        sum.update(format!("{own}  ./{}\n", file.path().strip_prefix(folder)?.display()));
    }
    Ok(Some(format!("{:x}", sum.finalize())))
}

/// All that matters of a file to an application: where a link leads, or else whether it is a program and what it holds.
pub(super) fn essence(path: &Path, task: &mut Task) -> Result<String> {
    Ok(match path.read_link() {
        Ok(target) => format!("link {}", target.display()),
        Err(_) => {
            let is_program = path.metadata().is_ok_and(|facts| facts.mode() & 0o100 != 0);
            format!("{} {}", if is_program { "program" } else { "file" }, of_file(path, task)?.unwrap_or_default())
        }
    })
}
