//! The user's build command. It runs outside the sandbox, because it needs the network.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::failure::Failure;
use crate::sandbox::Tail;
use crate::subject::progress::Task;
use crate::subject::tool;

/// Runs `command` in `shell`, and gives its last output.
pub(super) fn run(mut shell: Command, command: &str, revision: &str) -> Result<String> {
    let (output, writer) = std::io::pipe()?;
    let output = Tail::follow(output)?;
    let build = shell.args(["-c", command]).stderr(writer.try_clone()?).stdout(writer).spawn();
    let status =
        tool::wait(build.context("cannot run /bin/sh")?, &mut Task::begin(format!("building {revision}")))?.status;
    let help = "it runs in a fresh checkout, so it must install what it needs, as in --build 'npm ci && npm run build'";
    let failure = Failure::new(format!("the build of {revision} failed ({status})"), help);
    ensure!(status.success(), failure.with_output(&output.text()));
    Ok(output.text())
}
