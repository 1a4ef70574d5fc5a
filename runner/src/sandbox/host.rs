//! Which parts of this machine a sandbox always shows, and which it never does.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rustix::fs::{Access, access};
use walkdir::WalkDir;

pub(super) const SYSTEM: &[&str] =
    &["/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/var/cache/fontconfig"];

/// Folders that hold everybody's things, so none is one application's own.
const SHARED: &[&str] = &["/tmp", "/var/tmp", "/var/lib", "/root", "/home", "/mnt", "/media", "/srv", "/run/media"];

pub(crate) fn home() -> Option<&'static Path> {
    static HOME: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::home_dir()?.canonicalize().ok());
    HOME.as_deref()
}

/// The user's home, if showing the system would show it too.
pub(super) fn home_inside_system() -> Option<&'static Path> {
    // Service accounts often have a part of the system itself as their nominal home.
    let nominal = ["/usr/bin", "/usr/sbin", "/usr/lib", "/usr/share", "/usr/local", "/usr/games"];
    home().filter(|home| {
        SYSTEM.iter().any(|folder| home.starts_with(folder))
            && !SYSTEM.iter().chain(&nominal).any(|folder| *home == Path::new(folder))
    })
}

/// Whether every sandbox shows this path.
pub(crate) fn is_system(path: &Path) -> bool {
    SYSTEM.iter().any(|folder| path.starts_with(folder))
        && !home_inside_system().is_some_and(|home| path.starts_with(home))
}

/// Whether every sandbox shows all of it, so that a copy tells nothing new.
pub(crate) fn is_public(path: &Path) -> bool {
    let mut hidden = secrets().iter().map(PathBuf::as_path).chain(home_inside_system());
    is_system(path) && !hidden.any(|hidden| hidden.starts_with(path) || path.starts_with(hidden))
}

/// Whether this is a file or folder in the system that every sandbox covers up.
pub(crate) fn is_hidden(path: &Path) -> bool {
    home_inside_system() == Some(path) || path.starts_with("/etc") && secrets().iter().any(|secret| secret == path)
}

/// Whether showing this folder would show a whole home, or far more than an application.
pub(crate) fn is_too_broad(folder: &Path) -> bool {
    SHARED.iter().map(Path::new).chain(home()).any(|private| private.starts_with(folder))
        || folder.parent() == Some(Path::new("/home"))
}

/// Whether the path belongs to the running machine, of which a sandbox has its own.
pub(crate) fn is_runtime(path: &Path) -> bool {
    ["/proc", "/sys", "/dev", "/run"].iter().any(|folder| path.starts_with(folder))
        && !["/run/media", "/dev/shm"].iter().any(|folder| path.starts_with(folder))
}

/// What the caller can read in `/etc` but others cannot. The sandbox's user has the caller's rights to files. In a copy
/// of `/etc`, all belongs to the caller.
pub(super) fn secrets() -> &'static [PathBuf] {
    static SECRETS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let mut secrets = Vec::new();
        let mut walk = WalkDir::new("/etc").min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let Ok(entry) = entry else { continue };
            if entry.metadata().is_ok_and(|metadata| metadata.mode() & 0o004 == 0) {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                if access(entry.path(), Access::READ_OK).is_ok() || super::etc::has_mounts() {
                    secrets.push(entry.into_path());
                }
            }
        }
        secrets
    });
    &SECRETS
}
