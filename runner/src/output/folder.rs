//! The folder of `--out`. Nothing in it is replaced that is the user's, is being read, or would be missed.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use patchwalk_core::present::page;

use super::ownership::{first_place, is_own_file, is_vacant, own_files};
use super::{BUNDLE, JOURNAL, JUNIT, MARKDOWN, PART, PREVIOUS, REPORT, SUMMARY};
use crate::failure::Failure;

/// The outputs that state a verdict.
pub(super) const VERDICTS: [&str; 4] = [SUMMARY, JUNIT, MARKDOWN, REPORT];
const ELSEWHERE: &str = "name another folder with --out";

pub(crate) struct Folder {
    pub path: PathBuf,
    /// The real paths of the files that the command reads.
    inputs: Vec<PathBuf>,
    is_new: bool,
    _lock: File,
}

impl Folder {
    /// Fails now, rather than after the run, if the folder cannot be written.
    pub fn lock(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let is_new = is_vacant(path);
        let opened = fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).and(File::open(path));
        let lock =
            opened.map_err(|error| Failure::new(format!("cannot write to {}: {error}", path.display()), ELSEWHERE))?;
        // Not every file system has locks.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!(Failure::new(format!("another run is writing to {}", path.display()), ELSEWHERE));
        }
        let inputs = inputs.iter().flat_map(|input| input.canonicalize()).collect();
        Ok(Self { path: path.to_owned(), inputs, is_new, _lock: lock })
    }

    /// Scripts look for the outputs by name, so none can go elsewhere for the sake of a file of the user's.
    pub(super) fn require_room_for(&self, names: &[&str]) -> Result<(), Failure> {
        match names.iter().map(|name| self.path.join(name)).find(|path| !is_vacant(path) && !is_own(path)) {
            Some(path) => Err(Failure::new(
                format!("{} is in the way, and is not an output of Patchwalk", path.display()),
                format!("move it, or {ELSEWHERE}"),
            )),
            None => Ok(()),
        }
    }

    pub fn is_input(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }

    /// Patchwalk's files of this name in `folder`, but for those that the command reads.
    pub fn leftovers(&self, folder: &Path, name: &str) -> Vec<PathBuf> {
        own_files(folder, name).into_iter().filter(|path| !self.is_input(path)).collect()
    }

    /// Moves the last run's verdict to where nothing takes it for this run's.
    pub(super) fn set_verdicts_aside(&self) -> Result<(), Failure> {
        let mut verdicts =
            VERDICTS.iter().flat_map(|name| self.leftovers(&self.path, name).into_iter().map(move |path| (path, name)));
        verdicts.try_for_each(|(path, name)| self.set_aside(&path, name))
    }

    pub(super) fn bring_verdicts_back(&self) -> io::Result<()> {
        for name in VERDICTS {
            let files = self.leftovers(&self.previous(), name).into_iter();
            let latest = files.max_by_key(|path| path.metadata().and_then(|facts| facts.modified()).ok());
            fs::rename(latest.ok_or(io::ErrorKind::NotFound)?, self.path.join(name))?;
        }
        let _ = fs::remove_dir(self.previous());
        Ok(())
    }

    /// Moves the bundle and the journals in `folder` to where `--resume` does not look.
    pub fn set_run_aside(&self, folder: &Path) -> Result<()> {
        self.leftovers(folder, BUNDLE).iter().try_for_each(|bundle| self.set_aside(bundle, BUNDLE))?;
        for journal in self.leftovers(folder, JOURNAL) {
            let shelf = first_place(folder, "unfinished", |_| false);
            fs::create_dir(&shelf).and_then(|()| fs::rename(journal, shelf.join(JOURNAL)))?;
        }
        Ok(())
    }

    fn set_aside(&self, path: &Path, name: &str) -> Result<(), Failure> {
        let previous = self.previous();
        let moved =
            fs::create_dir_all(&previous).and_then(|()| fs::rename(path, first_place(&previous, name, |_| false)));
        moved.map_err(|error| Failure::new(format!("cannot move {}: {error}", path.display()), ELSEWHERE))
    }

    /// Deletes what was set aside, now that a run has taken its place.
    pub(super) fn forget_the_previous_run(&self, names: &[&str]) {
        let previous = self.previous();
        for path in names.iter().flat_map(|name| self.leftovers(&previous, name)) {
            if has_a_review(&path) {
                eprintln!("note: {} is kept, since it has a review", path.display());
            } else {
                let _ = fs::remove_file(path);
            }
        }
        let _ = fs::remove_dir(previous);
    }

    pub fn previous(&self) -> PathBuf {
        first_place(&self.path, PREVIOUS, |place| place.symlink_metadata().is_ok_and(|facts| facts.is_dir()))
    }

    /// Writes under a numbered name if the usual one is that of an input.
    pub(super) fn save(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let path = first_place(&self.path, name, |place| is_own(place) && !self.is_input(place));
        match self.replace(&path, bytes) {
            Ok(_) => Ok(path),
            Err(error) => Err(Failure::new(
                format!("cannot write {}: {error}", path.display()),
                "make room there; a check then goes on with --resume",
            )),
        }
    }

    /// The old file stays until the new one is whole. Gives the new one, open at its end.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<File> {
        // Its name is fixed, so that what a kill has left goes with the next run.
        let part = self.path.join(PART);
        let _ = fs::remove_file(&part);
        let mut file = File::create_new(&part)?;
        file.write_all(bytes).and_then(|()| fs::rename(&part, path)).inspect_err(|_| drop(fs::remove_file(&part)))?;
        Ok(file)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // This fails unless it is empty: a command that wrote nothing leaves no folder.
        let _ = self.is_new.then(|| fs::remove_dir(&self.path));
    }
}

fn is_own(path: &Path) -> bool {
    path.is_file() && is_own_file(path)
}

fn has_a_review(path: &Path) -> bool {
    let is_a_page = path.extension().is_some_and(|extension| extension == "html");
    let review = is_a_page.then(|| fs::read(path).ok()).flatten().and_then(|file| page::unpack(file).1);
    review.is_some_and(|review| !review.0.is_empty())
}
