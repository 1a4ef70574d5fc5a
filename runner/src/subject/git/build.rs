//! The user's build command. It runs outside the sandbox, because it needs the network.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::cancel::cancelled;
use crate::failure::Failure;
use crate::sandbox::Tail;

const TICK: Duration = Duration::from_millis(20);

/// Runs `$1`, and ends its own process group at the end of its input, which comes however Patchwalk ends.
const WARDEN: &str = r#"exec 3<&0 </dev/null 2>&1; { read -r _ <&3; kill -s KILL 0; } & /bin/sh -c "$1" 3<&-"#;

/// Runs `command` in `shell`, and gives its last output.
pub(super) fn run(mut shell: Command, command: &str, revision: &str) -> Result<String> {
    let (output, writer) = std::io::pipe()?;
    let output = Tail::follow(output)?;
    shell.args(["-c", WARDEN, "sh", command]).stdin(Stdio::piped()).stdout(writer).process_group(0);
    let mut build = shell.spawn().context("cannot run /bin/sh")?;
    let status = loop {
        if let Some(status) = build.try_wait()? {
            break status;
        }
        if cancelled() {
            kill_process_group(Pid::from_child(&build), Signal::KILL)?;
            build.wait()?;
            let help = "builds count against --budget; if that ran out, give a longer one";
            bail!(Failure::new(format!("the build of {revision} was stopped"), help).with_output(&output.text()));
        }
        thread::sleep(TICK);
    };
    let help = "it runs in a fresh checkout, so it must install what it needs, as in --build 'npm ci && npm run build'";
    let failure = Failure::new(format!("the build of {revision} failed ({status})"), help);
    ensure!(status.success(), failure.with_output(&output.text()));
    Ok(output.text())
}
