//! The application's command, as a child of the agent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use rustix::process::{Pid, WaitOptions, getpid, set_child_subreaper, waitpid};
use serde::Serialize;

use super::processes;
use super::session::Session;

const LONGEST_LINE: u64 = 4096;
const MAX_KEPT: usize = 64;

#[derive(Serialize)]
pub struct Exception {
    name: String,
    message: String,
    stack: String,
}

pub struct Application {
    command: u32,
    /// The command's, as a shell would give it.
    pub status: Option<u8>,
    exceptions: Arc<Mutex<Vec<Exception>>>,
}

impl Application {
    pub fn start(command_line: &str) -> Result<Self> {
        // Only an ancestor may see what a process waits for.
        set_child_subreaper(Some(getpid()))?;
        let mut command = Command::new("setsid");
        Session::admit(command.args(["/bin/sh", "-c", command_line]).stderr(Stdio::piped()));
        let mut child = command.spawn().context("cannot run setsid")?;
        let (errors, exceptions) = (child.stderr.take().context("it has no output")?, Arc::default());
        let shared = Arc::clone(&exceptions);
        thread::spawn(move || pass_on(errors, &shared));
        Ok(Self { command: child.id(), status: None, exceptions })
    }

    /// Whether nothing that the command started is running any more.
    pub fn is_over(&mut self, session: &Session) -> bool {
        let mut children = processes::children();
        children.retain(|child| {
            let waited = Pid::from_raw(*child as i32)
                .filter(|_| *child != session.daemon.id())
                .map(|pid| waitpid(Some(pid), WaitOptions::NOHANG));
            if let Some(Ok(Some((_, end)))) = waited.filter(|_| *child == self.command) {
                self.status =
                    end.exit_status().or(end.terminating_signal().map(|signal| 128 + signal)).map(|code| code as u8);
            }
            matches!(waited, Some(Ok(None)))
        });
        if self.status.is_none() {
            return false;
        }
        // A command that has succeeded may only have asked the bus to start the application.
        let services = session.services();
        children.iter().all(|child| services.contains(child)) && (services.is_empty() || self.status != Some(0))
    }

    pub fn take_exceptions(&self) -> Vec<Exception> {
        std::mem::take(&mut self.exceptions.lock().unwrap())
    }
}

/// An application in Python prints what nothing caught, and goes on.
fn pass_on(errors: impl Read, exceptions: &Mutex<Vec<Exception>>) {
    let (mut errors, mut bytes) = (BufReader::new(errors), Vec::new());
    let mut frames: Option<Vec<String>> = None;
    while errors.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        let _ = io::stderr().write_all(&bytes);
        let line = String::from_utf8_lossy(&bytes).trim_end().to_owned();
        bytes.clear();
        match &mut frames {
            _ if line == "Traceback (most recent call last):" => frames = Some(Vec::new()),
            Some(frames) if line.starts_with(' ') => {
                let frame = line.trim().strip_prefix("File ").and_then(|frame| frame.rsplit_once(", in "));
                frames.extend(
                    frame
                        .filter(|_| frames.len() < MAX_KEPT)
                        .map(|(place, function)| format!("\tat {function}({place})")),
                );
            }
            Some(_) => {
                let (name, message) = line.split_once(": ").unwrap_or((&line, ""));
                let stack = Vec::from_iter([line.clone()].into_iter().chain(frames.take().into_iter().flatten().rev()))
                    .join("\n");
                let mut exceptions = exceptions.lock().unwrap();
                exceptions.push(Exception { name: name.to_owned(), message: message.to_owned(), stack });
                exceptions.truncate(MAX_KEPT);
            }
            None => {}
        }
    }
}
