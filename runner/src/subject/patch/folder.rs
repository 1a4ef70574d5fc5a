//! Patches the clone of an application's own folder.

use std::cmp::Reverse;
use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use patchwalk_core::state::words::{count, has_digit};
use walkdir::WalkDir;

use super::form::{Form, workshop};
use super::{diff, leaves_the_clone};
use crate::cancel::cancelled;
use crate::failure::Failure;
use crate::sandbox::{Scratch, is_system};
use crate::subject::packages::Unpacked;
use crate::subject::progress::Task;
use crate::subject::{file_name, has_extension, list};

const DEEPEST_IN_A_PACKAGE: usize = 5;

/// `original` is the folder that was cloned, and `jar` the application if it is one. Gives what a real installation
/// would have done besides.
pub(super) fn patch(clone: &Path, original: &Path, jar: Option<&Path>, form: &Form) -> Result<Option<String>> {
    let staging = Scratch::new()?;
    match form {
        Form::Files(file) if file.is_file() && has_extension(file, "jar") => {
            let place = place_of_jar(file, clone, jar)?;
            let _ = fs::remove_file(&place);
            fs::copy(file, place)?;
        }
        Form::Files(_) => {
            form.unpack(staging.path(), false)?;
            lay_over(&unwrapped(staging.path(), clone), clone)?;
        }
        Form::Packages(files) => {
            form.unpack(staging.path(), false)?;
            lay_over(&counterpart(staging.path(), clone, original), clone)?;
            let left =
                WalkDir::new(staging.path()).into_iter().flatten().filter(|entry| !entry.file_type().is_dir()).count();
            let left = (left > 0)
                .then(|| format!("{} outside the application's folder went untested", count(left, "packaged file")));
            let remarks = Vec::from_iter(Unpacked::new(files, false)?.remark().into_iter().chain(left));
            return Ok((!remarks.is_empty()).then(|| remarks.join("; ")));
        }
        Form::Diff(file) => {
            let diff = diff::fit(file, |path| clone.join(path).symlink_metadata().is_ok())?;
            diff.paths.iter().try_for_each(|path| require_inside(clone, path))?;
            form.run_in(workshop(clone), diff.strip)?;
            diff.require_applied(clone)?;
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
    Ok(None)
}

/// A jar takes the place of its namesake, or else of the application's own jar.
fn place_of_jar(new: &Path, clone: &Path, jar: Option<&Path>) -> Result<PathBuf> {
    let namesakes =
        WalkDir::new(clone).into_iter().flatten().filter(|entry| Some(entry.file_name()) == new.file_name());
    match (&Vec::from_iter(namesakes.map(walkdir::DirEntry::into_path))[..], jar) {
        ([only], _) => Ok(only.clone()),
        ([], Some(jar)) => Ok(jar.to_owned()),
        _ => bail!(Failure::new(
            format!("the application does not have exactly one {}, so it is not clear where it goes", file_name(new)),
            "give a folder that has it at its place in the application",
        )),
    }
}

/// Takes off the folders that hold nothing but the next one, unless the application has them too.
fn unwrapped(staging: &Path, clone: &Path) -> PathBuf {
    let inner = |folder: &PathBuf| match &list(folder).ok()?[..] {
        [only] if only.symlink_metadata().is_ok_and(|facts| facts.is_dir()) => Some(only.clone()),
        _ => None,
    };
    // With nothing in common, only a version number tells a wrapper from a new folder.
    let rank = |(depth, folder): &(usize, PathBuf)| {
        (shared(folder, clone), *depth == 1 && has_digit(&file_name(folder)), Reverse(*depth))
    };
    successors(Some(staging.to_owned()), inner)
        .enumerate()
        .max_by_key(rank)
        .map_or_else(|| staging.to_owned(), |(_, folder)| folder)
}

/// The folder in a package that stands for the application's.
fn counterpart(staging: &Path, clone: &Path, original: &Path) -> PathBuf {
    let installed = staging.join(original.strip_prefix("/").unwrap_or(original));
    let folders = WalkDir::new(staging).max_depth(DEEPEST_IN_A_PACKAGE).sort_by_file_name().into_iter().flatten();
    let rank = |folder: &walkdir::DirEntry| {
        (folder.path() == installed, shared(folder.path(), clone), Reverse(folder.depth()))
    };
    folders
        .filter(|entry| entry.file_type().is_dir())
        .max_by_key(rank)
        .map_or_else(|| staging.to_owned(), walkdir::DirEntry::into_path)
}

/// How many of a folder's paths the clone has too.
fn shared(folder: &Path, clone: &Path) -> usize {
    // The caller's next step finds that the run was stopped.
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten().take_while(|_| !cancelled());
    entries.filter(|entry| entry.path().strip_prefix(folder).is_ok_and(|inside| clone.join(inside).exists())).count()
}

fn lay_over(source: &Path, clone: &Path) -> Result<()> {
    let mut task = Task::begin("applying the patch");
    task.check()?;
    for entry in WalkDir::new(source).min_depth(1).sort_by_file_name() {
        task.count_file()?;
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
