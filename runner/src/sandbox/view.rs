//! What one application's sandbox shows beyond the system.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::host;

#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// Unpacked packages, laid over the system.
    pub layer: Option<PathBuf>,
    /// The sandbox's home if absent.
    pub working_folder: Option<PathBuf>,
    /// Searched for programs before the system's folders.
    pub search_path: Vec<PathBuf>,
    pub environment: BTreeMap<&'static str, OsString>,
    /// It has no display.
    pub is_headless: bool,
    /// Chromium and its relatives are the real ones, not recorders.
    pub keeps_browsers: bool,
    /// By path in the sandbox, so a folder comes before what is inside it.
    mounts: BTreeMap<PathBuf, Mount>,
}

#[derive(Clone, Debug)]
pub(super) struct Mount {
    pub source: PathBuf,
    /// The application may write to it, and its changes are thrown away. Otherwise it is read-only.
    pub throwaway: bool,
}

impl View {
    pub fn headless() -> Self {
        Self { is_headless: true, ..Self::default() }
    }

    /// Shows a file read-only, or a folder as a throwaway copy, at `target`. What must stay hidden is left out.
    pub fn show_at(&mut self, source: &Path, target: &Path) {
        self.mount(source, target, source.is_dir());
    }

    /// Shows a file or folder at its own path, and also where that leads if it is a link.
    pub fn show(&mut self, path: &Path) {
        self.mount_in_place(path, path.is_dir());
    }

    /// Shows a program with the folder that it is installed in, as a throwaway copy.
    pub fn show_program(&mut self, program: &Path) {
        installations(program).for_each(|path| self.show(&path));
    }

    /// The same for a program that the sandbox will look for at `target`.
    pub fn show_program_at(&mut self, program: &Path, target: &Path) {
        self.show_program(program);
        let installation = installation(program);
        let depth = program.components().count() - installation.components().count();
        if let Some(target) = target.ancestors().nth(depth) {
            self.show_at(&installation, target);
        }
    }

    /// Shows a program with the folder that it is installed in, read-only.
    pub fn show_tool(&mut self, program: &Path) {
        installations(program).for_each(|path| self.mount_in_place(&path, false));
    }

    /// The mounts in the order to make them, without those that an outer one already shows.
    pub(super) fn mounts(&self) -> impl Iterator<Item = (&Path, &Mount)> {
        self.mounts.iter().map(|(target, mount)| (target.as_path(), mount)).filter(|(target, mount)| {
            !target.ancestors().skip(1).any(|outer| {
                let (Some(folder), Ok(rest)) = (self.mounts.get(outer), target.strip_prefix(outer)) else {
                    return false;
                };
                folder.source.join(rest).canonicalize().is_ok_and(|shown| shown == mount.source)
            })
        })
    }

    fn mount_in_place(&mut self, path: &Path, throwaway: bool) {
        if let Ok(real) = path.canonicalize() {
            self.mount(&real, &real, throwaway);
            self.mount(&real, path, throwaway);
        }
    }

    fn mount(&mut self, source: &Path, target: &Path, throwaway: bool) {
        let Ok(source) = source.canonicalize() else { return };
        let target = normalize(target);
        let showable = source.is_file() || source.is_dir() && !host::is_too_broad(&source);
        let secret = host::secrets().iter().any(|secret| source.starts_with(secret));
        // Applications under /opt often write beside themselves.
        let writable_in_opt = throwaway && source == target && target.parent().is_some_and(|up| up.starts_with("/opt"));
        let needed = !host::is_system(&target) || writable_in_opt;
        if showable && needed && !secret && !host::is_runtime(&source) && !host::is_runtime(&target) {
            self.mounts.entry(target).or_insert(Mount { source, throwaway }).throwaway |= throwaway;
        }
    }
}

/// The installation of a program as it was named, and that of the program it links to.
fn installations(program: &Path) -> impl Iterator<Item = PathBuf> {
    [Some(normalize(program)), program.canonicalize().ok()].into_iter().flatten().map(|path| installation(&path))
}

/// The widest of the folder above `bin`, the program's folder and the program itself that is safe to show.
fn installation(program: &Path) -> PathBuf {
    let folder = program.parent();
    // A conda environment keeps its programs' libraries at its top.
    let environment = program.ancestors().find(|above| above.join("conda-meta").is_dir());
    // Beside its `bin`, `~/.local` holds the user's data.
    let prefix =
        folder.filter(|folder| folder.ends_with("bin") && !folder.ends_with(".local/bin")).and_then(Path::parent);
    let is_safe = |path: &&Path| path.canonicalize().is_ok_and(|real| !host::is_too_broad(&real));
    [environment, prefix, folder].into_iter().flatten().find(is_safe).unwrap_or(program).to_owned()
}

/// Removes `.` and `..` from an absolute path without following links.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}

#[cfg(test)]
impl View {
    pub fn targets(&self) -> Vec<PathBuf> {
        self.mounts().map(|(target, _)| target.to_owned()).collect()
    }
}
