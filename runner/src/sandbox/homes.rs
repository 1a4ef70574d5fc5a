//! Which folders of a home hold the user's things, and which hold one application.

use std::fs;
use std::path::{Path, PathBuf};

use super::host;
use crate::files::file_name;

/// Where people and their tools put things that have nothing to do with each other.
#[rustfmt::skip]
const COMMON: &[&str] = &[
    "Desktop", "Documents", "Downloads", "Music", "Pictures", "Public", "Templates", "Videos",
    "Applications", "apps", "bin", "opt", "scripts", "snap", "tmp", "Dropbox", "Nextcloud", "OneDrive",
    ".local", ".local/bin", ".local/lib", ".local/opt", ".local/share", ".local/state", ".var/app",
];
/// A folder with one of these is the installation of a Python, a conda environment or a Java.
const RUNTIME_MARKS: &[&str] = &["pyvenv.cfg", "conda-meta", "release"];
/// The names and extensions of what lies beside a program in a folder of its own.
#[rustfmt::skip]
const APPLICATION_MARKS: &[&str] = &[
    "lib", "lib64", "libs", "libexec", "share", "resources", "assets", "static", "node_modules", "package.json", ".git",
    "jar", "class", "so", "pak", "py", "js", "mjs", "cjs", "css", "rb", "php", "tcl", "ui", "qml", "db", "sqlite3",
];

/// Whether a folder is known to hold more than one application's things.
pub(crate) fn is_common(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    host::is_too_broad(&folder) || homes_of(&folder).any(|home| is_common_in(home, &folder))
}

/// Whether a file may bring this folder above it along, though nobody has named the folder.
pub(crate) fn belongs_to(folder: &Path, file: &Path) -> bool {
    let Ok(real) = folder.canonicalize() else { return false };
    // People name the folders at the top of their home as they like, so one of those must show what it is.
    let is_at_the_top = homes_of(&real).any(|home| real.parent() == Some(home));
    !is_common(&real) && (!is_at_the_top || looks_like_an_application(&real, file))
}

/// The user's own home, and the one that a path lies in, which under `sudo` is another.
fn homes_of(path: &Path) -> impl Iterator<Item = &Path> {
    let around = path.ancestors().find(|above| above.parent() == Some(Path::new("/home")));
    around.into_iter().chain(host::home()).chain([Path::new("/root")])
}

fn is_common_in(home: &Path, folder: &Path) -> bool {
    let is_hidden = folder.parent() == Some(home) && file_name(folder).starts_with('.');
    let is_listed = folder
        .strip_prefix(home)
        .is_ok_and(|inside| COMMON.iter().any(|name| inside.as_os_str().eq_ignore_ascii_case(name)));
    // Any of them may be a link to another disk.
    let mut elsewhere = COMMON.iter().map(|name| home.join(name)).chain(user_dirs(home));
    (is_hidden && !has_any(folder, RUNTIME_MARKS, ""))
        || is_listed
        || elsewhere.any(|common| common.canonicalize().is_ok_and(|real| real == folder))
}

/// The desktop's folders, which have the names of the user's language.
fn user_dirs(home: &Path) -> Vec<PathBuf> {
    let settings = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).into_iter().chain([home.join(".config")]);
    let texts = settings.flat_map(|folder| fs::read_to_string(folder.join("user-dirs.dirs")));
    texts.flat_map(|text| parse_user_dirs(&text, home)).collect()
}

fn parse_user_dirs(text: &str, home: &Path) -> Vec<PathBuf> {
    let values =
        text.lines().filter_map(|line| shlex::split(line.trim().strip_prefix("XDG_")?.split_once('=')?.1)?.pop());
    values.map(|value| home.join(value.strip_prefix("$HOME/").unwrap_or(&value))).collect()
}

fn looks_like_an_application(folder: &Path, file: &Path) -> bool {
    let (name, own) = (file_name(folder).to_lowercase(), file_name(file));
    let stem = own.split('.').next().unwrap_or_default().to_lowercase();
    let has_version = name.as_bytes().windows(3).any(|part| matches!(part, [b'0'..=b'9', b'.', b'0'..=b'9']));
    has_version
        || name.split(['-', '_', ' ']).any(|word| word == stem)
        || name == stem
        || has_any(folder, RUNTIME_MARKS, "")
        || [folder, &file.with_file_name("")].iter().any(|folder| has_any(folder, APPLICATION_MARKS, &own))
}

/// Whether a folder has an entry with one of these names or extensions, other than `except`.
fn has_any(folder: &Path, marks: &[&str], except: &str) -> bool {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| PathBuf::from(entry.file_name()));
    names.filter(|name| name != Path::new(except)).any(|name| {
        marks.iter().any(|mark| name == Path::new(mark) || name.extension().is_some_and(|extension| extension == *mark))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_user_dirs_name_whole_paths() {
        let (clean, home) =
            ("# a\nXDG_DOWNLOAD_DIR=\"$HOME/Télé chargés\"\nXDG_MUSIC_DIR=\"/disk\"\n", Path::new("/h"));
        assert_eq!(parse_user_dirs(clean, home), ["/h/Télé chargés", "/disk"].map(PathBuf::from));
        crate::damage::check(clean, |text| assert!(parse_user_dirs(text, home).iter().all(|path| path.is_absolute())));
    }
}
