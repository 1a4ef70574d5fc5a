//! A running sandbox: its start, what it reports, and its end.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use patchwalk_core::state::{Incident, IncidentKind};
use rustix::process::{Pid, Signal, kill_process};
use serde::Deserialize;

use super::layout::Layout;
use super::limits::{self, Limits};
use super::pipe::{Lines, Tail};
use super::probes::Probes;
use super::recorders::Recorders;
use super::{OWN_PROGRAM, Scratch, SocketBroker, Toolkit, View, parent, preamble, socket_broker, tools};
use crate::cancel::unless_cancelled;
use crate::content;

const SUPERVISOR: &str = include_str!("supervisor.sh");
/// Makes standard output the descriptors that bubblewrap and the supervisor report on, and joins all else in one.
const REDIRECT: &str = r#"exec "$@" 3>&1 4>&1 1>&2"#;
const LONGEST_REPORT: usize = 4096;
const RECORDER_TIMEOUT: Duration = Duration::from_millis(80);
/// What a shell makes of SIGKILL.
const KILLED: i32 = 137;
const TICK: Duration = Duration::from_millis(20);
const SETUP_TIMEOUT: Duration = Duration::from_secs(2);

/// Dropping it ends every process inside. It also dies with Patchwalk.
pub(crate) struct Sandbox {
    bubblewrap: Child,
    reports: Lines,
    known: Report,
    output: Tail,
    recorders: Recorders,
    probes: Probes,
    limits: Limits,
    /// Its throwaway copies, by their paths inside.
    copies: Vec<PathBuf>,
    /// Why it was ended, if it took too much.
    excess: Option<String>,
    /// It is the sandbox's input, whose end would end the sandbox.
    broker: Option<SocketBroker>,
    _channel: Scratch,
}

/// One line from bubblewrap or the supervisor, or the sum of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Report {
    /// The sandbox's process 1, as the host numbers it.
    child_pid: Option<i32>,
    /// Until then, that process still has the host's files, and sees the host's processes.
    entered: bool,
    display_status: Option<i32>,
    command_status: Option<i32>,
    /// The latest round of probes that is over.
    probed: usize,
    deserted: bool,
}

/// How far the application's command has got.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// Present once the command has exited, even if it left processes behind.
    pub status: Option<i32>,
    /// Nothing that the command started is running any more.
    pub deserted: bool,
}

impl Sandbox {
    /// Starts a shell command line, without waiting for it. The sandbox sees `channel` at [`super::CHANNEL`].
    pub fn spawn(view: View, command: &str, channel: Scratch) -> Result<Self> {
        Self::start(view, command, channel, None)
    }

    /// Runs a command to its end. It has no status if it took longer than `limit`.
    pub fn run(view: View, command: &str, limit: Duration) -> Result<(Self, Option<i32>)> {
        let mut sandbox = Self::spawn(view, command, Scratch::new()?)?;
        let status = sandbox.wait_until(limit, |progress| progress.status.is_some())?.status;
        Ok((sandbox, status))
    }

    /// The same as `spawn`, with a way into the sandbox's network.
    pub fn spawn_with_broker(view: View, command: &str, channel: Scratch) -> Result<(Self, SocketBroker)> {
        let (outside, inside) = UnixStream::pair()?;
        let mut sandbox = Self::start(view, command, channel, Some(inside.into()))?;
        let broker = sandbox.broker.insert(SocketBroker::new(outside)).clone();
        Ok((sandbox, broker))
    }

    fn start(mut view: View, command: &str, channel: Scratch, broker: Option<OwnedFd>) -> Result<Self> {
        let xvfb = (!view.is_headless).then(tools::find_xvfb).transpose()?;
        xvfb.iter().for_each(|xvfb| view.show_tool(xvfb));
        if view.root.is_some() {
            view.show_tool(&tools::find_bubblewrap()?);
        }
        let preamble = preamble::install(&view, channel.path())?;
        let recorders = Recorders::install(&view, channel.path()).context("cannot write the sandbox's recorders")?;
        let probes = Probes::install(&view, channel.path()).context("cannot write the sandbox's probes")?;
        let layout = Layout::of(&view, channel.path())?;
        let (reports, reports_writer) = std::io::pipe()?;
        let (output, output_writer) = std::io::pipe()?;
        let (reports, output) = (Lines::new(reports, LONGEST_REPORT)?, Tail::follow(output)?);
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", REDIRECT, "sh"]).arg(tools::find_bubblewrap()?).args(["--json-status-fd", "4"]);
        layout.apply_to(&mut shell);
        shell
            .args(["/bin/sh", "-c", SUPERVISOR, "sh"])
            .arg(xvfb.unwrap_or_default())
            .arg(if broker.is_some() { format!("{OWN_PROGRAM} {}", socket_broker::ARGUMENTS) } else { String::new() })
            .arg(preamble + command)
            .stdin(broker.map_or_else(Stdio::piped, Stdio::from))
            .stdout(reports_writer)
            .stderr(output_writer)
            .process_group(0);
        let bubblewrap = parent::spawn(shell).context("cannot run bwrap")?;
        let known = Report::default();
        Ok(Self {
            bubblewrap,
            reports,
            known,
            output,
            recorders,
            probes,
            limits: Limits::new(),
            copies: view.places_of_copies().map(Into::into).collect(),
            excess: None,
            broker: None,
            _channel: channel,
        })
    }

    /// Fails if bubblewrap or the display has ended, which is never the application's doing.
    pub fn progress(&mut self) -> Result<Progress> {
        self.end_if_greedy();
        if self.excess.is_some() {
            return Ok(Progress { status: Some(KILLED), deserted: true });
        }
        let ended = self.bubblewrap.try_wait()?.is_some();
        self.read_reports()?;
        match self.known.display_status {
            Some(status) => Err(tools::display_failure(status, &self.output()).into()),
            None if ended => Err(tools::bubblewrap_failure(&self.output()).into()),
            None => Ok(Progress { status: self.known.command_status, deserted: self.known.deserted }),
        }
    }

    fn end_if_greedy(&mut self) {
        let Some(root) = self.root().filter(|_| self.limits.is_due()) else { return };
        // All the throwaway copies are on one file system.
        let copy = self.copies.first().and_then(|copy| Some(root.join(copy.strip_prefix("/").ok()?)));
        let folders = Vec::from_iter([&root].into_iter().chain(&copy).map(PathBuf::as_path));
        self.excess = limits::excess(self.about_processes("statm"), &folders);
        if self.excess.is_some() {
            self.end();
        }
    }

    /// In bytes.
    pub fn memory(&self) -> u64 {
        self.about_processes("statm").map(limits::own_bytes).sum()
    }

    pub fn was_greedy(&self) -> bool {
        self.excess.is_some()
    }

    /// Waits until there may be more progress.
    pub fn wait(&self, limit: Duration) {
        self.reports.wait(limit);
    }

    /// Gives the progress at that moment, or at the limit.
    pub fn wait_until(&mut self, limit: Duration, is_done: impl Fn(&Progress) -> bool) -> Result<Progress> {
        let deadline = Instant::now() + limit;
        loop {
            let progress = self.progress()?;
            if is_done(&progress) || Instant::now() >= deadline {
                return Ok(progress);
            }
            unless_cancelled()?;
            self.wait(TICK);
        }
    }

    /// The last lines that the application wrote.
    pub fn output(&self) -> String {
        self.excess.clone().unwrap_or_else(|| self.output.text())
    }

    /// Far more of that, for a file.
    pub fn log(&self) -> String {
        self.output.log()
    }

    /// The browser, mail and print programs that were asked for since the last call.
    pub fn take_launches(&mut self) -> Result<Vec<Incident>> {
        // An application does not wait for its launcher, so the call could land in this step or the next by chance.
        let deadline = Instant::now() + RECORDER_TIMEOUT;
        while self.is_recording() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(self.recorders.take_calls(&self.root().unwrap_or_default())?)
    }

    /// What the hooks printed before the application started.
    pub fn hooks(&self) -> Vec<Incident> {
        self.outputs_of(&self.probes.hooks)
    }

    /// What the probes print now. The supervisor gives each a time limit.
    pub fn probe(&mut self) -> Result<Vec<Incident>> {
        self.probes.order_a_round()?;
        while self.progress().map(|_| self.known.probed < self.probes.rounds && !self.was_greedy())? {
            unless_cancelled()?;
            self.wait(TICK);
        }
        Ok(self.outputs_of(&self.probes.probes))
    }

    fn outputs_of(&self, commands: &[(String, String)]) -> Vec<Incident> {
        let output = |name: &str| content::of_file(&self.root()?.join("run").join(name));
        let incident = |(command, name): &(String, String)| {
            Incident::new(IncidentKind::Probed, command.replace('\n', " "), output(name).unwrap_or_default())
        };
        commands.iter().map(incident).collect()
    }

    /// Where the host sees the sandbox's files. It is known once [`Self::progress`] has heard from the sandbox.
    pub fn root(&self) -> Option<PathBuf> {
        self.known
            .child_pid
            .filter(|_| self.known.entered && !self.was_greedy())
            .map(|init| format!("/proc/{init}/root").into())
    }

    pub fn toolkit(&self) -> Option<Toolkit> {
        Toolkit::of(self.about_processes("cmdline"), &String::from_iter(self.about_processes("maps")))
    }

    fn is_recording(&self) -> bool {
        self.about_processes("stat").any(|stat| self.recorders.is_recording(&stat))
    }

    /// This file of `/proc` for each process inside.
    fn about_processes(&self, file: &str) -> impl Iterator<Item = String> {
        let processes = self.root().and_then(|root| fs::read_dir(root.join("proc")).ok());
        processes
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit())
            .filter_map(move |process| fs::read(process.path().join(file)).ok())
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    fn read_reports(&mut self) -> Result<()> {
        while let Some(line) = self.reports.take()? {
            let report: Report = serde_json::from_str(&line).context("the sandbox sent a garbled report")?;
            // The first word counts: bubblewrap names the pid before anything inside has run.
            self.known = Report {
                child_pid: self.known.child_pid.or(report.child_pid),
                entered: self.known.entered || report.entered,
                display_status: self.known.display_status.or(report.display_status),
                command_status: self.known.command_status.or(report.command_status),
                probed: self.known.probed.max(report.probed),
                deserted: self.known.deserted || report.deserted,
            };
        }
        Ok(())
    }

    /// The sandbox's process 1, for as long as bubblewrap runs and so keeps that pid from being reused.
    fn init(&mut self) -> Option<Pid> {
        let deadline = Instant::now() + SETUP_TIMEOUT;
        while self.known.child_pid.is_none() && !self.reports.is_closed() && Instant::now() < deadline {
            self.wait(Duration::from_millis(5));
            self.read_reports().ok()?;
        }
        let running = matches!(self.bubblewrap.try_wait(), Ok(None));
        self.known.child_pid.filter(|_| running).and_then(Pid::from_raw)
    }

    fn end(&mut self) {
        // The kernel ends a namespace's other processes before its first, and bubblewrap waits for that one.
        if self.init().is_none_or(|init| kill_process(init, Signal::KILL).is_err()) {
            let _ = self.bubblewrap.kill();
        }
        // Closing the input would make bubblewrap leave early.
        let _input = self.bubblewrap.stdin.take();
        let _ = self.bubblewrap.wait();
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.end();
    }
}
