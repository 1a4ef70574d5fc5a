//! Patches the clone of an application's own folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::form::{Form, workshop};
use super::{diff, leaves_the_clone};
use crate::sandbox::{Scratch, is_system};
use crate::subject::packages::Unpacked;

const DEEPEST_WRAPPING: usize = 5;

/// `original` is the folder that was cloned. Gives what a real installation would have done besides.
pub(super) fn patch(clone: &Path, original: &Path, form: &Form) -> Result<Option<String>> {
    match form {
        Form::Packages(_) | Form::Files(_) => {
            let staging = Scratch::new()?;
            form.unpack(staging.path(), false)?;
            lay_over(&counterpart(staging.path(), clone, original), clone)?;
        }
        Form::Diff(file) => {
            let (strip, paths) = diff::fit(file, |path| clone.join(path).symlink_metadata().is_ok())?;
            paths.iter().try_for_each(|path| require_inside(clone, path))?;
            form.run_in(workshop(clone), strip)?;
        }
        Form::Script(_) | Form::Command(_) => {
            let mut view = workshop(clone);
            // A vendor's script names the place where the application is installed.
            if !is_system(original) || original.starts_with("/opt") {
                view.hand_over(clone, original);
            }
            form.run_in(view, 0)?;
        }
    }
    Ok(if let Form::Packages(files) = form { Unpacked::new(files)?.remark() } else { None })
}

/// The folder in a patch that stands for the application's: an archive may wrap it in others, and a package always does.
fn counterpart(staging: &Path, clone: &Path, original: &Path) -> PathBuf {
    let installed = staging.join(original.strip_prefix("/").unwrap_or(original));
    let folders = WalkDir::new(staging).max_depth(DEEPEST_WRAPPING).sort_by_file_name().into_iter().flatten();
    let shared = |folder: &Path| {
        let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
        files.filter(|file| file.path().strip_prefix(folder).is_ok_and(|inside| clone.join(inside).is_file())).count()
    };
    let ranked = folders.filter(|entry| entry.file_type().is_dir()).map(|folder| {
        let rank = (folder.path() == installed, shared(folder.path()), std::cmp::Reverse(folder.depth()));
        (rank, folder.into_path())
    });
    ranked.max().map_or_else(|| staging.to_owned(), |(_, folder)| folder)
}

fn lay_over(source: &Path, clone: &Path) -> Result<()> {
    for entry in WalkDir::new(source).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        let inside = entry.path().strip_prefix(source)?;
        require_inside(clone, inside)?;
        let place = clone.join(inside);
        if !entry.file_type().is_dir() {
            // An archive may not know which files are programs.
            if let Some(old) = place.symlink_metadata().ok().filter(|old| old.is_file() && entry.file_type().is_file())
            {
                fs::set_permissions(entry.path(), old.permissions())?;
            }
            fs::rename(entry.path(), place)?;
        } else if !place.is_dir() {
            fs::create_dir(place)?;
        }
    }
    Ok(())
}

/// A link in the clone may lead back to the real installation.
fn require_inside(clone: &Path, path: &Path) -> Result<()> {
    let real = clone.join(path).ancestors().skip(1).find_map(|folder| folder.canonicalize().ok());
    ensure!(
        real.is_some_and(|real| clone.canonicalize().is_ok_and(|clone| real.starts_with(clone))),
        leaves_the_clone(path)
    );
    Ok(())
}
