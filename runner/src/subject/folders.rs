//! Lists and copies an application's folder, without the outputs of Patchwalk that lie in it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use super::progress::Task;
use super::{file_name, tool};
use crate::failure::Failure;
use crate::output::is_own_file;

const COPY: &str = r#"cp -R --reflink=auto --preserve=mode,timestamps,links --no-dereference -- "$1/." "$2"
    status=$?; chmod -R u+rwX "$2" && exit $status"#;

/// All in a folder but its folders, sorted by the bytes of the paths.
pub(super) fn files_in(folder: &Path, task: &mut Task) -> Result<Vec<DirEntry>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().flatten() {
        task.count_file()?;
        if !entry.file_type().is_dir() && !is_own_file(entry.path()) {
            files.push(entry);
        }
    }
    files.sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
    Ok(files)
}

/// Copies what a folder holds, with its links, modes and dates. The copy is the caller's own, to change and to remove.
pub(crate) fn copy_into(folder: &Path, copy: &Path) -> Result<()> {
    let mut task = Task::begin(format!("copying {}", file_name(folder)));
    let mut shell = tool::command("/bin/sh");
    shell.env("PATH", "/usr/bin:/bin").args(["-c", COPY, "sh"]).args([folder, copy]);
    let failure = Failure::new(format!("cannot copy {}", folder.display()), "check its permissions, and TMPDIR's room");
    tool::output(&mut shell, &mut task, failure)?;
    for entry in WalkDir::new(folder).min_depth(1).into_iter().flatten() {
        task.count_file()?;
        if entry.file_type().is_file() && is_own_file(entry.path()) {
            // It may have been written since.
            let _ = fs::remove_file(copy.join(entry.path().strip_prefix(folder)?));
        }
    }
    Ok(())
}
