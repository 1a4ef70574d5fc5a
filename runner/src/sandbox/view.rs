//! What one application's sandbox shows beyond the system.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::{Root, homes, host};

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// A command line for the sandbox's shell.
    pub command: String,
    pub view: View,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// Unpacked packages and patches, laid over the system one after another.
    pub layers: Vec<PathBuf>,
    /// The system can be written to, though that is thrown away.
    pub has_open_system: bool,
    /// What the home holds at the start.
    pub home: Option<PathBuf>,
    /// The user's commands, to be run before the application starts and after each step.
    pub hooks: Vec<String>,
    pub probes: Vec<String>,
    /// The folder to show at [`super::INHERITED`], and the shell commands that put its files in place after the hooks.
    pub inheritance: Option<(PathBuf, String)>,
    /// The user's command, to be run last of all before the application.
    pub migration: Option<String>,
    /// The files of an image or a runtime, which the application sees in the place of the system.
    pub root: Option<Root>,
    /// The sandbox's home if absent.
    pub working_folder: Option<PathBuf>,
    /// Folders that the command enters, and that are not shown whole.
    pub entered: Vec<PathBuf>,
    /// Folders of the sandbox, each with one of Patchwalk's whose files are laid over it.
    pub additions: Vec<(PathBuf, PathBuf)>,
    /// Browsers, mail and print programs are all the real ones.
    pub has_no_recorders: bool,
    /// Searched for programs before the system's folders.
    pub search_path: Vec<PathBuf>,
    pub environment: BTreeMap<&'static str, OsString>,
    /// For the application and the user's commands alone. They may be secret, so no command line has them.
    pub variables: BTreeMap<String, String>,
    /// A folder of compiled locales.
    pub locales: Option<PathBuf>,
    /// The locale as browsers name it, such as `de-DE`.
    pub language: Option<String>,
    /// It may listen on the ports below 1024.
    pub has_low_ports: bool,
    /// The folder to show at [`super::INSTRUMENTS`].
    pub instruments: Option<PathBuf>,
    /// An option for each JVM that can load an agent.
    pub java_agent: Option<String>,
    /// It has no display.
    pub is_headless: bool,
    /// Chromium and its relatives are the real ones, not recorders.
    pub keeps_browsers: bool,
    /// The names of the programs that the application consists of, which no recorder replaces.
    pub own_programs: BTreeSet<String>,
    /// By path in the sandbox, so a folder comes before what is inside it.
    mounts: BTreeMap<PathBuf, Mount>,
}

#[derive(Clone, Debug)]
pub(super) struct Mount {
    pub source: PathBuf,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    ReadOnly,
    /// The application may write to it, and its changes are thrown away.
    Throwaway,
    /// Only for Patchwalk's own temporary folders.
    Writable,
}

impl Mount {
    fn is_tool(&self) -> bool {
        self.access == Access::ReadOnly && self.source.is_dir()
    }
}

impl View {
    pub fn headless() -> Self {
        Self { is_headless: true, ..Self::default() }
    }

    /// Shows a file read-only, or a folder as a throwaway copy, at `target`. What must stay hidden is left out.
    pub fn show_at(&mut self, source: &Path, target: &Path) {
        self.mount(source, target, source.is_dir());
    }

    /// Shows a folder read-only at `target`, as something that the application runs on.
    pub fn show_tool_at(&mut self, source: &Path, target: &Path) {
        self.mount(source, target, false);
    }

    /// Shows a temporary folder at `target`, to be changed for real.
    pub fn hand_over(&mut self, folder: &Path, target: &Path) {
        self.mounts.insert(target.to_owned(), Mount { source: folder.to_owned(), access: Access::Writable });
    }

    /// Each file and folder that is shown besides the system, with its path in the sandbox.
    pub fn shown(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.mounts().map(|(target, mount)| (mount.source.as_path(), target))
    }

    /// What makes up a path in the sandbox, the lowest layer first.
    pub fn sources_of(&self, target: &Path) -> Vec<PathBuf> {
        let under =
            |root: &Path, place: &Path| Some(root.join(target.strip_prefix(place).ok()?).components().collect());
        let mut sources = match self.mounts().filter_map(|(place, mount)| under(&mount.source, place)).last() {
            Some(shown) => vec![shown],
            None if host::is_system(target) => {
                let roots = [Path::new("/")].into_iter().chain(self.layers.iter().map(PathBuf::as_path));
                roots.filter_map(|root| under(root, Path::new("/"))).collect()
            }
            None => Vec::new(),
        };
        sources.retain(|source: &PathBuf| source.exists());
        sources
    }

    /// The folders of which it has a throwaway copy.
    pub fn copies(&self) -> impl Iterator<Item = &Path> {
        self.mounts().filter(|(_, mount)| mount.access == Access::Throwaway).map(|(_, mount)| mount.source.as_path())
    }

    /// The files and folders that make this application what it is, without the tools that run it.
    pub fn own_files(&self) -> impl Iterator<Item = &Path> {
        let shown = self.mounts().map(|(_, mount)| mount).filter(|mount| !mount.is_tool());
        shown.map(|mount| &mount.source).chain(&self.layers).chain(&self.home).map(PathBuf::as_path)
    }

    /// The rest of what it sees: the system, and those tools.
    pub fn installations(&self) -> impl Iterator<Item = &Path> {
        let tools = self.mounts().filter(|(_, mount)| mount.is_tool()).map(|(_, mount)| mount.source.as_path());
        host::SYSTEM.iter().map(Path::new).filter(|folder| !folder.starts_with("/var")).chain(tools)
    }

    /// Where it sees its throwaway copies.
    pub fn places_of_copies(&self) -> impl Iterator<Item = &Path> {
        self.mounts().filter(|(_, mount)| mount.access == Access::Throwaway).map(|(target, _)| target)
    }

    /// Shows a copy at a folder's own path, and wherever else that, or something in it, was shown.
    pub fn substitute(&mut self, folder: &Path, copy: &Path) {
        for mount in self.mounts.values_mut() {
            if let Ok(rest) = mount.source.strip_prefix(folder) {
                mount.source = copy.join(rest).components().collect();
            }
        }
        self.mounts.insert(folder.to_owned(), Mount { source: copy.to_owned(), access: Access::Throwaway });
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
        for part in installation(program) {
            let shared = part.ancestors().find(|above| program.starts_with(above)).unwrap_or(&part);
            let depth = program.components().count() - shared.components().count();
            if let (Some(base), Ok(rest)) = (target.ancestors().nth(depth), part.strip_prefix(shared)) {
                self.show_at(&part, &base.join(rest));
            }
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
            let access = if throwaway { Access::Throwaway } else { Access::ReadOnly };
            let mount = self.mounts.entry(target).or_insert(Mount { source, access });
            mount.access = mount.access.max(access);
        }
    }
}

/// The installation of a program as it was named, and that of the program it links to.
fn installations(program: &Path) -> impl Iterator<Item = PathBuf> {
    [Some(normalize(program)), program.canonicalize().ok()].into_iter().flatten().flat_map(|path| installation(&path))
}

/// The widest of the folder above `bin`, the program's folder and the program itself that holds nothing else.
fn installation(program: &Path) -> Vec<PathBuf> {
    let folder = program.parent();
    // A conda environment keeps its programs' libraries at its top.
    let environment = program.ancestors().find(|above| above.join("conda-meta").is_dir());
    let prefix = folder.filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let is_own = |folder: &&Path| homes::belongs_to(folder, program);
    if let Some(whole) = environment.into_iter().chain(prefix).find(is_own) {
        return vec![whole.to_owned()];
    }
    let Some(folder) = folder.filter(is_own) else { return vec![program.to_owned()] };
    let Some(prefix) = prefix.filter(|prefix| !host::is_too_broad(prefix)) else { return vec![folder.to_owned()] };
    // A tool keeps its passwords beside `bin`, as in `~/.cargo`. With no code there, `bin` holds unrelated programs.
    let code = ["lib", "lib64", "libexec", "share"].map(|name| prefix.join(name));
    let mut parts = Vec::from_iter(code.into_iter().filter(|part| part.is_dir()));
    parts.push(if parts.is_empty() { program } else { folder }.to_owned());
    parts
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
