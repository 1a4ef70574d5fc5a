//! What a commit only points to: its submodules, and its files in Git LFS.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::repository::Repository;
use crate::subject::progress::Task;

const SUBMODULE_MODE: &str = "160000";
const LONGEST_POINTER: u64 = 1024;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub path: PathBuf,
    pub content: Content,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    Submodule { commit: String },
    LargeFile { hash: String, size: u64 },
}

/// Checks a commit out, with all of its parts that this machine has.
pub(super) fn check_out(repository: &Repository, commit: &str, root: &Path) -> Result<()> {
    repository.check_out(commit, root)?;
    let (store, mut task) = (repository.large_files()?, Task::begin("copying the files of Git LFS"));
    for Part { path, content } in parts(repository, root)? {
        match content {
            Content::Submodule { commit } => {
                if let Some(inner) = repository.submodule(&name(repository, root, &path)?, &path, &commit)? {
                    check_out(&inner, &commit, &root.join(path))?;
                }
            }
            Content::LargeFile { hash, size } => {
                let stored = store.join(&hash[..2]).join(&hash[2..4]).join(&hash);
                if stored.metadata().is_ok_and(|facts| facts.len() == size) {
                    task.count_file()?;
                    io::copy(&mut task.watch(File::open(stored)?), &mut File::create(root.join(path))?)?;
                }
            }
        }
    }
    Ok(())
}

/// Gives the parts that a checkout still lacks, and removes git's own files, which differ from one run to the next.
pub(super) fn finish(repository: &Repository, root: &Path) -> Result<BTreeSet<Part>> {
    let mut lacking = BTreeSet::new();
    for part in parts(repository, root)? {
        let inner = root.join(&part.path);
        if inner.join(".git").exists() && fs::read_dir(&inner)?.count() > 1 {
            let within = |own: Part| Part { path: part.path.join(own.path), ..own };
            lacking.extend(finish(repository, &inner)?.into_iter().map(within));
        } else {
            lacking.insert(part);
        }
    }
    let own = root.join(".git");
    if own.is_dir() { fs::remove_dir_all(own) } else { fs::remove_file(own) }?;
    Ok(lacking)
}

/// A checkout's submodules, and its files that are only pointers.
fn parts(repository: &Repository, root: &Path) -> Result<Vec<Part>> {
    let (mut parts, mut task) = (Vec::new(), Task::begin("checking out a revision"));
    for entry in repository.in_checkout(root, &["ls-files", "--stage", "-z"])? {
        task.count_file()?;
        // An entry is "MODE OBJECT STAGE", a tab, and the path.
        let mut halves = entry.as_os_str().as_bytes().splitn(2, |byte| *byte == b'\t');
        let (Some(facts), Some(path)) = (halves.next(), halves.next()) else { continue };
        let path = PathBuf::from(OsStr::from_bytes(path));
        let content = match Vec::from_iter(str::from_utf8(facts)?.split(' '))[..] {
            [SUBMODULE_MODE, commit, _] => Some(Content::Submodule { commit: commit.to_owned() }),
            _ => pointer_in(&root.join(&path)),
        };
        parts.extend(content.map(|content| Part { path, content }));
    }
    Ok(parts)
}

fn pointer_in(file: &Path) -> Option<Content> {
    file.symlink_metadata().ok().filter(|facts| facts.is_file() && facts.len() < LONGEST_POINTER)?;
    parse_pointer(&fs::read_to_string(file).ok()?)
}

fn parse_pointer(text: &str) -> Option<Content> {
    let field = |name: &str| text.lines().find_map(|line| line.strip_prefix(name));
    let hash = field("oid sha256:").filter(|hash| hash.len() == 64 && hash.bytes().all(|it| it.is_ascii_hexdigit()))?;
    let size = field("size ")?.parse().ok()?;
    text.starts_with("version https://").then(|| Content::LargeFile { hash: hash.to_owned(), size })
}

/// Git stores a submodule under its name, which stays when it is moved.
fn name(repository: &Repository, root: &Path, path: &Path) -> Result<PathBuf> {
    if !root.join(".gitmodules").is_file() {
        return Ok(path.to_owned());
    }
    let settings = repository.in_checkout(root, &["config", "--null", "--file=.gitmodules", "--list"])?;
    let end = format!(".path\n{}", path.display());
    let name = settings.iter().find_map(|setting| setting.to_str()?.strip_prefix("submodule.")?.strip_suffix(&end));
    Ok(name.map_or(path, Path::new).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_pointer_names_no_path_outside_the_store() {
        let clean = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 12\n", "0f".repeat(32));
        assert!(parse_pointer(&clean).is_some());
        crate::damage::check(&clean, |text| {
            if let Some(Content::LargeFile { hash, .. }) = parse_pointer(text) {
                assert!(hash.len() == 64 && hash.chars().all(char::is_alphanumeric));
            }
        });
    }
}
