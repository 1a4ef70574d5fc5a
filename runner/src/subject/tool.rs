//! Programs that run while the versions are prepared. They end when the run is stopped.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::progress::Task;
use crate::failure::Failure;
use crate::sandbox::{Sandbox, Scratch, View};

const TICK: Duration = Duration::from_millis(50);

/// Runs its arguments, and ends its own process group at the end of its input, which comes however Patchwalk ends.
const WARDEN: &str = r#"exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & "$@" 3<&-"#;

/// A command for [`output`] or [`wait`].
pub(super) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WARDEN, "sh"]).arg(program).stdin(Stdio::piped()).process_group(0);
    shell
}

/// Gives what a program prints, or else the failure with the program's complaint.
pub(super) fn output(command: &mut Command, task: &mut Task, failure: Failure) -> Result<Vec<u8>> {
    task.check()?;
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().context("cannot run /bin/sh")?;
    let result = wait(child, task)?;
    ensure!(result.status.success(), failure.with_output(&String::from_utf8_lossy(&result.stderr)));
    Ok(result.stdout)
}

pub(super) fn text(command: &mut Command, task: &mut Task, failure: Failure) -> Result<String> {
    Ok(String::from_utf8_lossy(&output(command, task, failure)?).into_owned())
}

pub(super) fn wait(mut child: Child, task: &mut Task) -> Result<Output> {
    // Returning closes it, and so ends all that the program has started.
    let _input = child.stdin.take();
    let (sender, result) = channel();
    thread::spawn(move || sender.send(child.wait_with_output()));
    loop {
        if let Ok(result) = result.recv_timeout(TICK) {
            return Ok(result?);
        }
        task.check()?;
    }
}

/// Runs a command to its end. It has no status if it took longer than `limit`.
pub(super) fn run_in_a_sandbox(
    view: View,
    command: &str,
    limit: Duration,
    task: &mut Task,
) -> Result<(Sandbox, Option<i32>)> {
    let (mut sandbox, deadline) = (Sandbox::spawn(view, command, Scratch::new()?)?, Instant::now() + limit);
    loop {
        let status = sandbox.progress()?.status;
        if status.is_some() || Instant::now() >= deadline {
            return Ok((sandbox, status));
        }
        task.check()?;
        sandbox.wait(TICK);
    }
}
