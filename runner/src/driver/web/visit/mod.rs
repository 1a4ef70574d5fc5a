//! One tour's use of a browser: commands go out, and events are dealt with while their answers are awaited.

mod coverage;
mod drawing;
mod events;
mod hang;
mod sockets;
mod tabs;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use patchwalk_core::state::words::brief;
use patchwalk_core::state::{Incident, IncidentKind, Status};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::coverage::Coverage;
pub(super) use self::drawing::Drawing;
use self::hang::Stack;
pub(super) use self::tabs::{FULL_WIDTH, screen};
use super::browser::Browser;
use super::connection::Message;
use super::downloads::Downloads;
use super::guard::is_network_error;
use super::prompt::Prompt;
use super::protocol::{Evaluation, ResolvedNode};
use super::tab::Tab;
use super::traffic::Traffic;
use crate::cancel::unless_cancelled;
use crate::driver::Conditions;
use crate::failure::Failure;
use crate::site::Site;

/// How far the pages' clocks move in a step.
pub(super) const STEP_MILLIS: u64 = 2000;
const TICK: Duration = Duration::from_millis(10);
/// A pop-up or a download that was announced may never come.
const NEWCOMER_TIMEOUT: Duration = Duration::from_millis(1500);

/// Why a command got no answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Interruption {
    #[error("a dialog stops the page")]
    Question,
    #[error("the page has moved on: {0}")]
    Gone(String),
    #[error("Patchwalk's own script failed in it: {0}")]
    OwnFailure(String),
    #[error("the application {}", .0.words())]
    Ended(Status),
}

pub(super) struct Visit<'a> {
    pub browser: Browser,
    pub site: Option<&'a Site>,
    pub conditions: Conditions,
    /// The browser's context for this tour's cookies and storage.
    pub browser_context: Option<String>,
    pub tabs: Vec<Tab>,
    /// The sessions of their workers.
    workers: Vec<String>,
    pub traffic: Traffic<'a>,
    pub coverage: Coverage<'a>,
    frame: Option<drawing::Pending>,
    downloads: Downloads,
    /// By the browser's id, since a rejection that is handled late is taken back.
    exceptions: Vec<(Option<u64>, Incident)>,
    /// Until when each pop-up or download that was announced is awaited.
    newcomers: Vec<Instant>,
    /// How many came before they were announced.
    early_newcomers: usize,
    /// How many events have shown that a page is still busy.
    pub activity_count: usize,
    /// Something may speak to a page unasked: a socket, a worker, or an application's main process.
    pub has_feeds: bool,
    /// Where a page that does not answer was interrupted.
    stack: Option<Stack>,
    step: u64,
    pub hang_limit: Duration,
    pub dice: u16,
}

impl<'a> Visit<'a> {
    pub fn new(browser: Browser, site: Option<&'a Site>, conditions: Conditions) -> Self {
        Self {
            browser,
            site,
            conditions,
            browser_context: None,
            tabs: Vec::new(),
            workers: Vec::new(),
            traffic: Traffic::new(site),
            coverage: Coverage::default(),
            frame: None,
            downloads: Downloads::default(),
            exceptions: Vec::new(),
            newcomers: Vec::new(),
            early_newcomers: 0,
            activity_count: 0,
            has_feeds: site.is_none(),
            stack: None,
            step: 0,
            hang_limit: Duration::ZERO,
            dice: 0,
        }
    }

    /// The pages' time at the start of this step.
    pub fn time(&self) -> u64 {
        self.conditions.clock * 1000 + self.step * STEP_MILLIS
    }

    pub fn begin_step(&mut self) {
        (self.step, self.early_newcomers) = (self.step + 1, 0);
        (0..self.tabs.len()).for_each(|tab| self.set_clock_of_new_documents(tab));
    }

    pub fn tab(&mut self, session: &str) -> Result<&mut Tab> {
        let tab = self.tabs.iter_mut().find(|tab| tab.session == session);
        Ok(tab.ok_or_else(|| Interruption::Gone("its tab is closed".to_owned()))?)
    }

    pub fn is_stopped_by_a_question(&self) -> bool {
        self.tabs.iter().any(|tab| matches!(tab.prompt, Some(Prompt::Question { .. })))
    }

    pub fn is_busy(&self) -> bool {
        let now = Instant::now();
        self.tabs.iter().any(Tab::is_loading)
            || self.downloads.is_busy()
            || self.newcomers.iter().any(|until| *until > now)
    }

    pub fn expect_newcomer(&mut self) {
        match self.early_newcomers.checked_sub(1) {
            Some(left) => self.early_newcomers = left,
            None => self.newcomers.push(Instant::now() + NEWCOMER_TIMEOUT),
        }
    }

    /// Notes that the script has failed, so that the page may be misread.
    pub fn note_own_failure(&mut self, description: &str) {
        let failure = Incident::new(IncidentKind::Unread, brief(description.lines().next().unwrap_or_default()), "");
        self.traffic.incidents.extend((!self.traffic.incidents.contains(&failure)).then_some(failure));
    }

    pub fn take_incidents(&mut self) -> Vec<Incident> {
        if self.traffic.incidents.iter().any(|incident| incident.kind.is_withheld()) {
            self.exceptions.retain(|(_, exception)| !is_network_error(exception));
        }
        self.exceptions.drain(..).map(|(_, exception)| exception).chain(self.traffic.incidents.drain(..)).collect()
    }

    pub fn send(&mut self, session: &str, method: &str, params: Value) {
        self.browser.connection.send(session, method, params);
    }

    /// Sends a command and waits for its answer. The session is a tab's, or empty for the browser's.
    pub fn call(&mut self, session: &str, method: &str, params: Value) -> Result<Value> {
        let id = self.browser.connection.send(session, method, params);
        let mut deadline = Instant::now() + self.hang_limit;
        loop {
            match self.pump()? {
                Some(Message { error: Some(error), id: Some(own), .. }) if own == id => {
                    bail!(Interruption::Gone(error.message))
                }
                Some(answer) if answer.id == Some(id) => return Ok(answer.result),
                _ if !session.is_empty() => {
                    self.tab(session)?;
                    ensure!(!self.is_stopped_by_a_question(), Interruption::Question);
                }
                _ => {}
            }
            if self.traffic.release(&mut self.browser.connection) {
                deadline = Instant::now() + self.hang_limit;
            }
            if Instant::now() >= deadline {
                return Err(self.hang_of(session)?);
            }
        }
    }

    /// The same, for an answer that is read.
    pub fn query<T: DeserializeOwned>(&mut self, session: &str, method: &str, params: Value) -> Result<T> {
        serde_json::from_value(self.call(session, method, params)?)
            .with_context(|| format!("the browser's answer to {method} is garbled"))
    }

    /// Calls a function of the script in a frame's document.
    pub fn ask(&mut self, session: &str, frame: &str, function: &str, arguments: Value) -> Result<Value> {
        let context = self.tab(session)?.frames.get(frame).and_then(|frame| frame.context.clone());
        let context = context.ok_or_else(|| Interruption::Gone("its document is gone".to_owned()))?;
        let expression = format!("__patchwalk.beginStep({}), __patchwalk.{function}(...{arguments})", self.moment());
        let params =
            json!({"expression": expression, "uniqueContextId": context, "awaitPromise": true, "returnByValue": true});
        let answer: Evaluation = self.query(session, "Runtime.evaluate", params)?;
        if let Some(details) = answer.exception_details {
            let description = details.exception.description.unwrap_or_default();
            // A document that is still empty has no script yet.
            let is_early = description.starts_with("ReferenceError: __patchwalk ");
            bail!(if is_early { Interruption::Gone(description) } else { Interruption::OwnFailure(description) });
        }
        Ok(answer.result.value)
    }

    /// Asks a tab's main frame, if it can answer.
    pub fn ask_tab(&mut self, session: &str, function: &str, arguments: Value) -> Option<Value> {
        let frame = self.tab(session).ok()?.target.clone();
        self.ask(session, &frame, function, arguments).ok()
    }

    /// Runs `function` with one of the protocol's nodes as `this`.
    pub fn apply(&mut self, session: &str, node: u64, function: &str) -> Result<Value> {
        let ResolvedNode { object } = self.query(session, "DOM.resolveNode", json!({"backendNodeId": node}))?;
        let params = json!({"objectId": object.object_id, "functionDeclaration": function, "returnByValue": true});
        Ok(self.query::<Evaluation>(session, "Runtime.callFunctionOn", params)?.result.value)
    }

    /// Deals with events for as long as `condition` holds.
    pub fn wait_while(&mut self, condition: impl Fn(&Self) -> bool) -> Result<()> {
        while condition(self) {
            self.pump()?;
        }
        Ok(())
    }

    /// Waits a moment for a message. An event is dealt with, and an answer is given back.
    fn pump(&mut self) -> Result<Option<Message>> {
        unless_cancelled()?;
        if self.traffic.release(&mut self.browser.connection) {
            self.tabs.iter_mut().for_each(Tab::extend_loads);
        }
        self.begin_due_frame();
        let Some(mut message) = self.browser.connection.receive()? else {
            let progress = self.browser.sandbox.progress()?;
            if progress.deserted {
                let output = self.browser.sandbox.output();
                // A page can end only its own process.
                let is_not_its_doing = self.browser_context.is_some() && !self.browser.sandbox.was_greedy();
                let failure = Failure::new("the browser has ended", "see whether the machine ran out of memory");
                ensure!(!is_not_its_doing, failure.with_output(&output));
                bail!(Interruption::Ended(Status::Exited { code: progress.status, output }));
            }
            self.browser.connection.wait(TICK);
            return Ok(None);
        };
        if let Some(tab) = self.tabs.iter_mut().find(|tab| Some(tab.clock_script.0) == message.id) {
            tab.clock_script.1 = Some(message.result["identifier"].clone());
        }
        if message.id.is_some() {
            self.note_drawn_frame(&message);
            self.coverage.note_answer(&message);
            return Ok(Some(message));
        }
        if let Some(event) = message.take_event() {
            self.observe(&message.session_id, &event);
        }
        let output = "The page's process crashed.".to_owned();
        ensure!(
            !self.tabs.iter().any(|tab| tab.has_crashed),
            Interruption::Ended(Status::Exited { code: Some(1), output })
        );
        Ok(None)
    }
}

/// Gives `None` in the place of an interruption after which the application still runs.
pub(super) fn unless_interrupted<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.downcast_ref().is_some_and(|why| !matches!(why, Interruption::Ended(_))) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// What the script threw, if that is why a question got no answer.
pub(super) fn own_failure<T>(outcome: &Result<T>) -> Option<String> {
    match outcome.as_ref().err()?.downcast_ref()? {
        Interruption::OwnFailure(description) => Some(description.clone()),
        _ => None,
    }
}
