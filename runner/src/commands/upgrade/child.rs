//! Patchwalk's own commands for one application, each in a process of its own, so that no failure reaches the others.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::cancel::cancelled;
use crate::output::LOG_HEADING;

const TICK: Duration = Duration::from_millis(50);
/// For writing its outputs, once it is past its budget or was told to stop.
const GRACE: Duration = Duration::from_secs(30);
const LAST_LINES: usize = 12;
/// Runs its arguments, and asks them to stop at the end of its input, which comes however Patchwalk ends.
const WARDEN: &str = r#"exec 3<&0 </dev/null; { read -r _ <&3; kill -s TERM 0; } >/dev/null 2>&1 & exec "$@" 3<&-"#;

/// The part of an application's log that one command writes.
pub(super) struct Log {
    pub path: PathBuf,
    start: usize,
}

impl Log {
    pub fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::options().create(true).append(true).open(path)?;
        if file.metadata()?.len() == 0 {
            file.write_all(LOG_HEADING.as_bytes())?;
        }
        Ok(Self { path: path.to_owned(), start: file.metadata()?.len() as usize })
    }

    /// Why the command could not run, in its own words.
    pub fn complaint(&self) -> String {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let text = format!("\n{}", String::from_utf8_lossy(bytes.get(self.start..).unwrap_or_default()));
        match text.rsplit_once("\nerror: ") {
            Some((_, error)) => error.trim_end().to_owned(),
            None => {
                let lines = Vec::from_iter(text.trim_end().lines().skip(1));
                let last = lines[lines.len().saturating_sub(LAST_LINES)..].iter().map(|line| format!("\n  {line}"));
                format!("its check was cut off{}", String::from_iter(last))
            }
        }
    }
}

/// Gives its exit code, unless a signal has ended it.
pub(super) fn run(arguments: &[OsString], log: &Log, budget: Option<Duration>) -> Result<Option<i32>> {
    let output = File::options().append(true).open(&log.path)?;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WARDEN, "sh"]).arg(env::current_exe()?).args(arguments).process_group(0);
    shell.stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
    let (mut child, began) = (shell.spawn().context("cannot run /bin/sh")?, Instant::now());
    let mut stopped = None;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status.code());
        }
        if cancelled() || budget.is_some_and(|budget| began.elapsed() > budget + GRACE) {
            drop(child.stdin.take());
            if stopped.get_or_insert_with(Instant::now).elapsed() > GRACE {
                child.kill()?;
            }
        }
        thread::sleep(TICK);
    }
}
