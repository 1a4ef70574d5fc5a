//! Holds an application back until its probes are in place, which can be done only once its sandbox exists.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rustix::net::{Shutdown, shutdown, sockopt};

use super::native;
use crate::sandbox::{INSTRUMENTS, OWN_PROGRAM, Program};

const SOCKET: &str = "gate";

/// Dropping it, or a clone, ends the wait.
pub(super) struct Gate(UnixListener);

/// The process that will become the application's shell. It goes on when this is dropped, too.
pub(super) struct Arrival {
    pub pid: i32,
    stream: UnixStream,
}

impl Gate {
    /// `variables` are assignments for the shell. Words that are added to the new command reach the old one.
    pub fn put_before(program: &mut Program, variables: &[String], folder: &Path) -> Result<Self> {
        let exports = String::from_iter(variables.iter().map(|variable| format!("export {variable}; ")));
        program.command = format!("{exports}exec {OWN_PROGRAM} gate -- {}", shlex::try_quote(&program.command)?);
        program.view.instruments = Some(folder.to_owned());
        Ok(Self(listen(folder, SOCKET)?))
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    /// Gives none if the launch ends first.
    pub fn wait(self) -> Option<Arrival> {
        let (stream, _) = self.0.accept().ok()?;
        Some(Arrival { pid: sockopt::socket_peercred(&stream).ok()?.pid.as_raw_pid(), stream })
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        let _ = shutdown(&self.0, Shutdown::Both);
    }
}

impl Arrival {
    pub fn admit(mut self, is_traced: bool) {
        // The sandbox may have ended.
        let _ = self.stream.write_all(&[is_traced.into()]);
    }
}

/// A socket's path may have only 107 bytes, so the folder goes by a descriptor.
pub(super) fn listen(folder: &Path, name: &str) -> io::Result<UnixListener> {
    let folder = File::open(folder)?;
    UnixListener::bind(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()))
}

/// Runs in the sandbox: waits, and then becomes the shell of a command line. It returns only if that fails.
pub(crate) fn pass(command: &str, words: &[String]) -> Result<()> {
    let mut is_traced = [0];
    let answer = UnixStream::connect(Path::new(INSTRUMENTS).join(SOCKET)).and_then(|mut own| own.read(&mut is_traced));
    if answer.is_ok() && is_traced == [1] {
        // Without it, only the programs are probed, and not the libraries.
        let _ = native::stop_at_calls_of_interest();
    }
    let words = shlex::try_join(words.iter().map(String::as_str))?;
    let line = if words.is_empty() { command.to_owned() } else { format!("{} {words}", command.trim_end()) };
    Err(Command::new("/bin/sh").args(["-c", &line]).exec().into())
}
