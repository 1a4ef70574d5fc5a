use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::cancel::cancelled;
use crate::failure::Failure;

const TIMEOUT: Duration = Duration::from_millis(250);

/// Waits for the end of its input, which comes however Patchwalk ends; a batch system signals all of a job's processes.
/// Packages may hold read-only folders.
const JANITOR: &str = r#"trap '' HUP INT TERM
PATH=/usr/bin:/bin; read -r _; rm -rf "$1" || { chmod -R u+rwX "$1"; rm -rf "$1"; }"#;

/// A private temporary folder that is removed even if Patchwalk is killed.
#[derive(Debug)]
pub(crate) struct Scratch {
    path: PathBuf,
    janitor: Child,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("patchwalk-").permissions(private).tempdir().map_err(|error| {
            Failure::new(format!("cannot make a temporary folder: {error}"), "set TMPDIR to a folder you can write to")
        })?;
        let janitor = Command::new("/bin/sh")
            .args(["-c", JANITOR, "janitor"])
            .arg(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot run /bin/sh")?;
        Ok(Self { path: folder.keep(), janitor })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // The janitor goes on by itself if a stopped run cannot wait for a large folder.
        drop(self.janitor.stdin.take());
        let began = Instant::now();
        while matches!(self.janitor.try_wait(), Ok(None)) && !(cancelled() && began.elapsed() > TIMEOUT) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
