//! Runs the applications' checks as one array of Slurm.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::child::Log;
use crate::commands::slurm;
use crate::subject::upgrade::Update;

/// The packages were chosen for this machine, so a node that has other versions would check another update.
const GUARD: &str = r#"has() {
    [ "$(dpkg-query --show --showformat='${Version}\n' -- "$1" | sort -u)" = "$2" ] && return
    printf 'error: the node %s does not have %s %s\n' "$(uname -n)" "$1" "$2"
    exit 2
}"#;

/// The script of one task.
pub(super) fn task(arguments: &[OsString], updates: &[Update], log: &Log) -> Result<String> {
    let mut lines = vec![format!("exec >>{} 2>&1", slurm::line([log.path.clone().into()])?), GUARD.to_owned()];
    for (name, version) in updates.iter().filter_map(|update| Some((&update.name, update.before.as_ref()?))) {
        lines.push(slurm::line(["has".into(), name.into(), version.into()])?);
    }
    let command = [env::current_exe()?.into()].into_iter().chain(arguments.iter().cloned());
    lines.push(format!("exec {}\n", slurm::line(command)?));
    Ok(lines.join("\n"))
}

/// Waits for them all. `folder` takes their scripts.
pub(super) fn run(tasks: &[String], folder: &Path, jobs: usize) -> Result<()> {
    if tasks.is_empty() {
        return Ok(());
    }
    // The user's options may hold secrets, and so the scripts are private and do not stay.
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    let scripts = tempfile::Builder::new().permissions(private).tempdir_in(folder)?;
    for (number, script) in (1..).zip(tasks) {
        fs::write(scripts.path().join(format!("{number}")), script)?;
    }
    let command = format!("/bin/sh {}/\"$SLURM_ARRAY_TASK_ID\"", slurm::line([scripts.path().into()])?);
    let array = slurm::submit(&format!("1-{}", tasks.len()), &command, None, folder, jobs)?;
    eprintln!("The checks are Slurm's job {}.", array.id);
    slurm::wait_for(&[array])
}
