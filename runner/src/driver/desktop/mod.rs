//! The driver for Swing, AWT, GTK and Qt: the client of an agent in the sandbox. `docs/swing-agent.md` has the protocol.

mod channel;
mod effects;
mod jvm;
mod reply;

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::gallery::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::screen::{Area, Capture, Encoded};
use patchwalk_core::state::{Action, Interner, Snapshot, StartFailure, Status};

pub(crate) use self::channel::AGENT_JAR;
use self::channel::{Channel, Message};
use self::effects::Effects;
pub(crate) use self::jvm::Runtimes;
use self::reply::Decoder;
use super::display::Display;
use super::{Driver, IsOf, Pace};
use crate::cancel::unless_cancelled;
use crate::sandbox::{self, CHANNEL, HOME, OWN_PROGRAM, Program, Sandbox, Scratch, Toolkit, is_chromium_launcher};
use crate::stopwatch::Stage;
use crate::subject::{self};

/// How often a wait looks up from its pipe.
const TICK: Duration = Duration::from_millis(20);
/// To guess the toolkit is to read every memory map, which slows a starting application.
const BETWEEN_GUESSES: Duration = Duration::from_millis(100);
/// A window that has shown for this long, with no word from the agent, is not one of Swing or AWT.
const PATIENCE: Duration = Duration::from_millis(500);
const PATIENCE_WITH_JAVA: Duration = Duration::from_secs(6);
/// The agent reports a hang itself; this much more silence means that the whole JVM is stuck.
const SILENCE_MARGIN: Duration = Duration::from_secs(50);
/// How long a wrapper script may take to pass on the JVM's exit status.
const WRAPPER_TIMEOUT: Duration = Duration::from_secs(1);
/// How long an application that was asked to quit may take to store its settings.
const QUIT_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(PartialEq)]
enum Agent {
    Listening,
    /// It owes a reply, which would be taken for the next one's. So it stays hung.
    Silent,
    /// It ended at a question between two steps.
    Gone,
}

pub(crate) struct Desktop {
    toolkit: Toolkit,
    effects: Effects,
    sandbox: Sandbox,
    channel: Channel,
    interner: Arc<Mutex<Interner>>,
    decoder: Decoder,
    /// The command exited while the JVM ran on, so its status is not the JVM's.
    detached: bool,
    has_met_agent: bool,
    agent: Agent,
    status: Status,
    /// The connection that captures go through.
    screen: Option<Display>,
}

impl Desktop {
    pub fn of_native(mut program: Program, interner: &Arc<Mutex<Interner>>) -> Result<Self> {
        program.view.show_tool(&sandbox::find("dbus-daemon", "dbus-daemon")?);
        program.command = format!("exec {OWN_PROGRAM} agent {CHANNEL} {}", shlex::try_quote(&program.command)?);
        Self::launch(Toolkit::Native, program, Scratch::new()?, interner)
    }

    pub fn of_java(mut program: Program, runtimes: &Runtimes, interner: &Arc<Mutex<Interner>>) -> Result<Self> {
        let folder = Scratch::new()?;
        runtimes.equip(&mut program.view, folder.path(), true).context("cannot write the wrappers for Java")?;
        Self::launch(Toolkit::Java, program, folder, interner)
    }

    fn launch(toolkit: Toolkit, program: Program, folder: Scratch, interner: &Arc<Mutex<Interner>>) -> Result<Self> {
        let channel = Channel::create(folder.path()).context("cannot make the pipes to the agent")?;
        let Program { view, command } = program;
        Ok(Self {
            toolkit,
            effects: Effects::new(view.working_folder.as_deref()),
            sandbox: Sandbox::spawn(view, &command, folder)?,
            channel,
            interner: Arc::clone(interner),
            decoder: Decoder::new(interner),
            detached: false,
            has_met_agent: false,
            agent: Agent::Listening,
            status: Status::Running,
            screen: None,
        })
    }

    /// Gives `None` at the deadline, or once all of the application's processes have ended.
    fn receive(&mut self, deadline: Instant) -> Result<Option<Message>> {
        let (mut next_guess, mut shows_since) = (Instant::now(), None);
        loop {
            unless_cancelled()?;
            let deserted = self.sandbox.progress()?.deserted;
            let message = self.channel.receive()?;
            self.has_met_agent |= message.is_some();
            // Electron loads GTK before it shows itself, so the guesses only ever go one way.
            let is_news = |toolkit: &Toolkit| ![Toolkit::Java, self.toolkit].contains(toolkit);
            if !self.has_met_agent && Instant::now() >= next_guess {
                if let Some(toolkit) = self.sandbox.toolkit().filter(is_news) {
                    bail!(IsOf(toolkit));
                }
                let display = (self.toolkit == Toolkit::Java).then(|| self.display()).flatten();
                let shows = display.is_some_and(|it| {
                    it.top_levels().iter().any(|window| !window.is_popup && !window.title.is_empty())
                });
                shows_since = shows_since.or(Some(Instant::now())).filter(|_| shows);
                let patience = if self.sandbox.toolkit().is_some() { PATIENCE_WITH_JAVA } else { PATIENCE };
                ensure!(shows_since.is_none_or(|since| since.elapsed() < patience), IsOf(Toolkit::Native));
                next_guess = Instant::now() + BETWEEN_GUESSES;
            }
            if message.is_some() || deserted || Instant::now() >= deadline {
                return Ok(message);
            }
            self.channel.wait(TICK);
        }
    }

    fn first_snapshot(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let window_deadline = Instant::now() + limit;
        let mut reply_deadline = None;
        let mut incidents = Vec::new();
        loop {
            match self.receive(reply_deadline.unwrap_or(window_deadline))? {
                Some(Message::Ready) => self.decoder = Decoder::new(&self.interner),
                Some(Message::Reply(line)) => {
                    let mut snapshot = self.decoder.decode(&line)?.context("the agent refused to start")?;
                    incidents.append(&mut snapshot.incidents);
                    if !snapshot.is_running() || snapshot.visible_windows().next().is_some() {
                        return Ok(Snapshot { incidents, ..snapshot });
                    }
                    // A splash screen has closed, and the main window is still to come.
                    if Instant::now() >= window_deadline {
                        break;
                    }
                    self.channel.wait(TICK);
                }
                // It may have handed over to another JVM.
                Some(Message::Gone) => {
                    reply_deadline = None;
                    continue;
                }
                None if reply_deadline.is_some() => return Ok(silent()),
                None => break,
            }
            self.channel.send(&request("start", pace))?;
            reply_deadline = Some(window_deadline.max(silence_deadline(pace)));
        }
        Ok(Snapshot { incidents, ..Snapshot::ended(self.not_started(limit)?) })
    }

    fn not_started(&mut self, limit: Duration) -> Result<Status> {
        let progress = self.sandbox.progress()?;
        let (cause, reason) = match progress.status.filter(|_| progress.deserted) {
            Some(status) => (StartFailure::Exited, format!("exited with status {status} before it showed a window")),
            None if self.display().is_some_and(|display| !display.top_levels().is_empty()) => {
                (StartFailure::NoWidget, "shows a window, but exposes no widget".to_owned())
            }
            None => (StartFailure::NoWindow, format!("showed no window within {} s", limit.as_secs_f32())),
        };
        Ok(Status::NotStarted { cause, reason, output: self.sandbox.output() })
    }

    fn display(&self) -> Option<Display> {
        Display::of_sandbox(&self.sandbox.root()?).ok()
    }

    fn ask(&mut self, request: &str, pace: Pace) -> Result<Option<Snapshot>> {
        // An application that hung may have come back.
        if !matches!(self.status, Status::Running | Status::Hung { .. }) {
            return Ok(Some(Snapshot::ended(self.status.clone())));
        }
        match self.agent {
            Agent::Listening => self.channel.send(request)?,
            Agent::Silent => return Ok(Some(silent())),
            Agent::Gone => return self.exited().and_then(|snapshot| self.complete(snapshot)).map(Some),
        }
        let message = self.receive(silence_deadline(pace))?;
        let snapshot = match message {
            Some(Message::Reply(line)) => self.decoder.decode(&line)?,
            // Another JVM can be ready only once the first has let go of the lock.
            Some(Message::Gone | Message::Ready) => Some(self.exited()?),
            None => {
                self.agent = Agent::Silent;
                Some(silent())
            }
        };
        snapshot.map(|snapshot| Stage::Snapshot.time(|| self.complete(snapshot))).transpose()
    }

    /// Asks what changes nothing. If the application ends meanwhile, the next step says so.
    fn inquire(&mut self, request: &str) -> Option<String> {
        (self.status == Status::Running && self.agent == Agent::Listening).then(|| self.channel.send(request))?.ok()?;
        self.agent = match self.receive(Instant::now() + SILENCE_MARGIN).ok()? {
            Some(Message::Reply(line)) => return Some(line),
            None if !self.sandbox.progress().ok()?.deserted => Agent::Silent,
            _ => Agent::Gone,
        };
        None
    }

    fn exited(&mut self) -> Result<Snapshot> {
        let progress = self.sandbox.wait_until(WRAPPER_TIMEOUT, |progress| progress.status.is_some())?;
        let code = progress.status.filter(|_| !self.detached);
        Ok(Snapshot::ended(Status::Exited { code, output: self.sandbox.output() }))
    }

    /// Adds what the sandbox saw of a step to what the agent saw.
    fn complete(&mut self, mut snapshot: Snapshot) -> Result<Snapshot> {
        self.detached = self.sandbox.progress()?.status.is_some();
        self.status = snapshot.status.clone();
        snapshot.incidents.extend(self.sandbox.take_launches()?);
        if let Some(root) = self.sandbox.root() {
            snapshot.incidents.extend(self.effects.take(&root, snapshot.is_running()));
        }
        snapshot.incidents.extend(self.sandbox.probe()?);
        Ok(snapshot)
    }
}

impl Driver for Desktop {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let snapshot = self.first_snapshot(limit, pace)?;
        let mut snapshot = self.complete(snapshot)?;
        snapshot.incidents.extend(self.sandbox.hooks());
        // A script that does nothing but open a browser's window is an application on that browser.
        let opens_a_browser = snapshot.incidents.iter().any(|launch| is_chromium_launcher(&launch.name));
        ensure!(self.has_met_agent || !opens_a_browser, IsOf(Toolkit::Chromium));
        // A program may fail for lack of a bus before it has been seen to load its toolkit.
        let has_failed = matches!(snapshot.status, Status::NotStarted { cause: StartFailure::Exited, .. });
        let may_need_a_bus = has_failed && !self.has_met_agent && self.toolkit == Toolkit::Java;
        ensure!(!may_need_a_bus || which::which("dbus-daemon").is_err(), IsOf(Toolkit::Native));
        Ok(snapshot)
    }

    fn look(&mut self, pace: Pace) -> Result<Snapshot> {
        self.ask(&request("look", pace), pace)?.context("the agent refused to look")
    }

    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>> {
        // A request is one line.
        let (path, text) = (dotted(path), text.replace(['\n', '\r'], " "));
        self.ask(&format!("{}\t{path}\t{}\t{text}", request("perform", pace), action.code()), pace)
    }

    fn memory(&self) -> u64 {
        self.sandbox.memory()
    }

    fn log(&self) -> String {
        self.sandbox.log()
    }

    fn photograph(&mut self) -> Option<Photo> {
        let reply = self.inquire("photograph")?;
        let (area, file) = reply.rsplit_once(' ')?;
        Some(Photo { area: rect(area)?, png: STANDARD.decode(file).ok()?.into() })
    }

    fn locate(&mut self, path: &[usize]) -> Option<Rect> {
        rect(&self.inquire(&format!("locate\t{}", dotted(path)))?)
    }

    fn capture(&mut self) -> Option<Capture> {
        self.screen = self.screen.take().or_else(|| self.display());
        let display = self.screen.as_ref()?;
        let pixels = display.pixels(display.top_levels().iter().map(|window| window.area).reduce(Rect::union)?)?;
        Some(Capture { area: pixels.area, pixels: Encoded::Bgrx(pixels.bytes) })
    }

    fn areas(&mut self, _: Range<i32>) -> Vec<Area> {
        self.inquire("areas").and_then(|reply| serde_json::from_str(&reply).ok()).unwrap_or_default()
    }

    fn quit(&mut self) -> Result<Option<Scratch>> {
        if let Some(display) = self.display() {
            display.top_levels().iter().rev().for_each(|window| display.close(window.id));
        }
        self.sandbox.wait_until(QUIT_TIMEOUT, |progress| progress.deserted)?;
        let (Some(root), copy) = (self.sandbox.root(), Scratch::new()?) else { return Ok(None) };
        // An application that has not quit may still be changing its files, and what could be copied will do.
        let _ = subject::copy_into(&root.join(&HOME[1..]), copy.path());
        Ok(Some(copy))
    }
}

fn dotted(path: &[usize]) -> String {
    path.iter().map(usize::to_string).collect::<Vec<_>>().join(".")
}

fn rect(numbers: &str) -> Option<Rect> {
    let mut numbers = numbers.split(' ').map(|number| number.parse::<i32>().ok().map(f64::from));
    Some(Rect::new(numbers.next()??, numbers.next()??, numbers.next()??, numbers.next()??))
}

fn request(verb: &str, pace: Pace) -> String {
    format!("{verb}\t{}\t{}", pace.quiet.as_millis(), pace.hang_limit.as_millis())
}

fn silence_deadline(pace: Pace) -> Instant {
    Instant::now() + pace.quiet + pace.hang_limit + SILENCE_MARGIN
}

fn silent() -> Snapshot {
    Snapshot::ended(Status::Hung { stack: String::new() })
}
