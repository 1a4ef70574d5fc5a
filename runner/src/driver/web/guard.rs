//! Decides, from what a tour is doing, which of a page's requests may go to a real host.

mod login;
mod look;

use std::collections::HashSet;
use std::sync::Arc;

use patchwalk_core::state::{Incident, IncidentKind, Meaning, Node, Role};
use serde_json::{Value, json};

use self::login::LoginPass;
pub(super) use self::look::Look;
use crate::site::{Intent, Leave, Request, intent_of};

/// The protocol's kinds of request to which no page can hear an answer.
const BEACONS: &[&str] = &["Ping", "CSPViolationReport"];
/// A question has a few answers. More new buttons than this are another screen.
const MAX_ANSWERS: usize = 4;
/// What the browser and the usual libraries say of a request that got no answer.
const NETWORK_ERRORS: &[&str] =
    &["Failed to fetch", "Network Error", "NetworkError", "Failed to load", "Loading chunk"];

#[derive(Default)]
pub(super) struct Guard {
    /// That of the control of the latest step. It is none while a page loads, when no control is at work.
    look: Option<Look>,
    /// The control may only lead somewhere, as a link or a tab does.
    may_navigate: bool,
    /// The buttons that showed before the latest step.
    buttons: HashSet<String>,
    /// The buttons that a destructive control has brought up, such as the "Yes" of "Are you sure?", and its look.
    answers: (HashSet<String>, Look),
    login: Option<LoginPass>,
}

impl Guard {
    pub fn set_logging_in(&mut self, is_logging_in: bool) {
        self.login = is_logging_in.then(LoginPass::default);
    }

    /// Ends the latest step, whose control is then no longer behind what is sent.
    pub fn end_step(&mut self, windows: &[Arc<Node>]) {
        let mut buttons = HashSet::new();
        windows.iter().for_each(|window| collect_buttons(window, &mut buttons));
        let new = &buttons - &self.buttons;
        self.answers.0.retain(|answer| buttons.contains(answer));
        if let Some(look) = self.look.filter(|look| look.is_destructive() && (1..=MAX_ANSWERS).contains(&new.len())) {
            self.answers = (&self.answers.0 | &new, look);
        }
        (self.buttons, self.look) = (buttons, Some(Look::Plain));
    }

    /// Begins a step on a control that has this look by itself, and types this text.
    pub fn begin_step(&mut self, control: &Node, look: Look, typed: &str) {
        if let Some(login) = &mut self.login {
            return login.begin_step(control, typed);
        }
        let is_answer = control.role == Role::Button && self.answers.0.contains(control.caption());
        self.look = Some(if is_answer { look.max(self.answers.1) } else { look });
        self.may_navigate = control.role.is_content() || matches!(control.role, Role::Link | Role::Tab);
    }

    pub fn note_new_document(&mut self) {
        // A destructive control may have led there without a request, so that the new page does the deed.
        self.look = self.look.filter(|look| look.is_destructive());
        self.may_navigate = true;
        self.login.iter_mut().for_each(LoginPass::close);
    }

    /// Whether nothing at all may leave.
    pub fn is_shut(&self) -> bool {
        self.look.is_some_and(Look::is_destructive)
    }

    /// What the pages' scripts must know.
    pub fn state(&self) -> Value {
        json!({"isShut": self.is_shut(), "login": self.login.as_ref().map_or(&[][..], LoginPass::texts)})
    }

    /// `kind` is the protocol's, such as `XHR`.
    pub fn leave_for(&mut self, request: &Request<'_>, kind: &str) -> Leave {
        let is_login = |login: &mut LoginPass| intent_of(request) != Intent::Reads && login.admits(request);
        match () {
            () if BEACONS.contains(&kind) || self.is_shut() => Leave::None,
            () if self.login.as_mut().is_some_and(is_login) => Leave::Any,
            () => Leave::ToRead,
        }
    }

    /// Whether a request that was withheld is plainly one that changes something, or may be one that the page needs.
    pub fn withholding(&self, request: &Request<'_>, kind: &str) -> IncidentKind {
        let is_no_loss = match (self.look, intent_of(request)) {
            _ if BEACONS.contains(&kind) => true,
            _ if matches!(kind, "Script" | "Stylesheet") => false,
            (None, _) => !matches!(kind, "XHR" | "Fetch" | "Document" | "EventSource"),
            (Some(_), Intent::Writes) => true,
            (Some(look), Intent::Unknown) => look > Look::Plain,
            (Some(look), Intent::Reads) => look == Look::Removing || !self.may_navigate,
        };
        if is_no_loss { IncidentKind::Withheld } else { IncidentKind::Awaited }
    }

    /// The same for a socket's message.
    pub fn withholding_of_message(&self, message: &str) -> IncidentKind {
        let is_no_loss = self.look.is_some_and(|look| look > Look::Plain || Meaning::Removing.is_in(message));
        if is_no_loss { IncidentKind::Withheld } else { IncidentKind::Awaited }
    }
}

/// Whether an exception only tells of a request that failed.
pub(super) fn is_network_error(exception: &Incident) -> bool {
    NETWORK_ERRORS.iter().any(|words| exception.message.contains(words) || exception.name == *words)
}

fn collect_buttons(node: &Node, captions: &mut HashSet<String>) {
    captions.extend((node.role == Role::Button).then(|| node.caption().to_owned()));
    node.children.iter().for_each(|child| collect_buttons(child, captions));
}
