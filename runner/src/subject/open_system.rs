//! A sandbox in which a command may change the system, and what it has changed.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustix::fs::{AtFlags, CWD, MemfdFlags, StatxFlags, memfd_create, statx};
use walkdir::{DirEntry, WalkDir};

use super::list;
use super::progress::Task;
use crate::sandbox::{OVERLAID, Sandbox, Scratch, View};

/// An overlay's folder belongs to whoever has its top copy, and only that one may write in it. So for any user but
/// root, this has an empty copy of each folder of the system.
pub(super) struct OpenSystem(Option<Scratch>);

impl OpenSystem {
    pub fn new() -> Result<Self> {
        if fs::metadata("/usr")?.uid() == rustix::process::getuid().as_raw() {
            return Ok(Self(None));
        }
        let (folders, mut task) = (Scratch::new()?, Task::begin("cloning the system's folders"));
        let entries = tops().flat_map(|top| WalkDir::new(Path::new("/").join(top)).same_file_system(true)).flatten();
        for folder in entries.filter(|entry| entry.file_type().is_dir()) {
            task.count_file()?;
            fs::create_dir_all(folders.path().join(folder.path().strip_prefix("/")?))?;
        }
        Ok(Self(Some(folders)))
    }

    /// Has `run` start a sandbox on the system with these layers. Puts what is written there into `staging`, and
    /// gives what is removed.
    pub fn harvest(
        &self,
        layers: &[PathBuf],
        staging: &Path,
        run: impl FnOnce(View) -> Result<Sandbox>,
    ) -> Result<Vec<PathBuf>> {
        let mut view = View::headless();
        view.layers.extend(self.0.iter().map(|folders| folders.path().to_owned()).chain(layers.iter().cloned()));
        (view.has_open_system, view.working_folder) = (true, Some("/".into()));
        // The kernel dates files by a clock of its own, which only a new file shows.
        let changed = |facts: fs::Metadata| (facts.ctime(), facts.ctime_nsec());
        let began = changed(fs::File::from(memfd_create("clock", MemfdFlags::CLOEXEC)?).metadata()?);
        let sandbox = run(view)?;

        let (root, mut removed) = (sandbox.root().context("the sandbox has gone")?, Vec::new());
        let sources = || layers.iter().map(PathBuf::as_path).chain([Path::new("/")]);
        let mount = |path: &Path| {
            statx(CWD, path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::MNT_ID).ok().map(|facts| facts.stx_mnt_id)
        };
        for top in tops().map(|top| root.join(top)) {
            // An overlay makes a new copy of each folder above a change. The sandbox has stand-ins of its own mounted.
            let is_touched = |entry: &DirEntry| {
                entry.metadata().is_ok_and(|facts| changed(facts) >= began) && mount(entry.path()) == mount(&top)
            };
            for entry in WalkDir::new(&top).into_iter().filter_entry(is_touched).flatten() {
                let path = entry.path().strip_prefix(&root)?;
                if !entry.file_type().is_dir() {
                    copy(entry.path(), &staging.join(path))?;
                    continue;
                }
                if !sources().any(|source| source.join(path).is_dir()) {
                    fs::create_dir_all(staging.join(path))?;
                }
                let names = sources().flat_map(|source| list(&source.join(path)).unwrap_or_default());
                let paths = names.filter_map(|name| Some(path.join(name.file_name()?)));
                removed.extend(paths.filter(|path| root.join(path).symlink_metadata().is_err()));
            }
        }
        Ok(removed)
    }
}

fn tops() -> impl Iterator<Item = &'static &'static str> {
    OVERLAID.iter().filter(|top| Path::new("/").join(top).symlink_metadata().is_ok_and(|top| top.is_dir()))
}

/// Copies a file, or a link as a link.
pub(super) fn copy(source: &Path, target: &Path) -> Result<()> {
    fs::create_dir_all(target.with_file_name(""))?;
    match fs::read_link(source) {
        _ if target.symlink_metadata().is_ok() => {}
        Ok(link) => std::os::unix::fs::symlink(link, target)?,
        Err(_) if source.is_file() => {
            fs::copy(source, target).with_context(|| format!("cannot read {}", source.display()))?;
        }
        Err(_) => {}
    }
    Ok(())
}
