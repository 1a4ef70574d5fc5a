//! Copies of folders.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::failure::Failure;

/// Copies what a folder holds, with its links, modes and dates. The copy is the caller's own, to change and to remove.
pub(crate) fn copy_into(folder: &Path, copy: &Path) -> Result<()> {
    let script = r#"cp -R --reflink=auto --preserve=mode,timestamps,links --no-dereference -- "$1/." "$2"
        status=$?; chmod -R u+rwX "$2" && exit $status"#;
    let mut shell = Command::new("/bin/sh");
    shell.env("PATH", "/usr/bin:/bin").args(["-c", script, "sh"]).args([folder, copy]);
    let result = shell.output().context("cannot run /bin/sh")?;
    let failure = Failure::new(format!("cannot copy {}", folder.display()), "check its permissions, and TMPDIR's room");
    ensure!(result.status.success(), failure.with_output(&String::from_utf8_lossy(&result.stderr)));
    Ok(())
}
