//! Takes the steps of a login on one launch.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::state::words::quote;
use patchwalk_core::state::{IncidentKind, Node, Prop, Role, Snapshot, StartFailure, Status, View, Views};

use super::steps::Step;
use crate::driver::{Driver, Pace};

/// A form may come late, and so may the answer to it.
const LOOKS: usize = 5;
const QUIET: Duration = Duration::from_millis(400);

pub(super) struct Attempt<'a> {
    pub driver: &'a mut dyn Driver,
    pub pace: Pace,
    /// With every incident since the start.
    pub state: Snapshot,
    /// Messages cut long texts short, so secrets must be gone before they are put into words.
    pub redact: &'a dyn Fn(Snapshot) -> Snapshot,
    /// It may remember an earlier login, and not ask again.
    pub is_returning: bool,
}

/// Why a login failed.
struct Setback {
    cause: String,
    output: String,
}

impl Attempt<'_> {
    /// Gives the state after the last step, or that of an application that did not start.
    pub fn make(mut self, steps: &[Step]) -> Result<Snapshot> {
        if steps.is_empty() || !self.state.is_running() {
            return Ok(self.state);
        }
        self.driver.set_logging_in(true);
        let outcome = self.take_all(steps)?;
        self.driver.set_logging_in(false);
        Ok(match outcome {
            Ok(()) => self.state,
            Err(Setback { cause, output }) => {
                let withheld = self.state.incidents.iter().filter(|incident| incident.kind == IncidentKind::Awaited);
                let withheld = withheld.map(|request| format!("\n{} was kept from a real host", request.name));
                let output = [output].into_iter().chain(withheld).collect::<String>().trim().to_owned();
                Snapshot::ended(Status::NotStarted {
                    cause: StartFailure::Login,
                    reason: format!("could not be logged in to: {cause}"),
                    output,
                })
            }
        })
    }

    fn take_all(&mut self, steps: &[Step]) -> Result<Result<(), Setback>> {
        let (mut filled, mut earlier) = (Vec::new(), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            earlier = self.texts();
            // Until the last step, a server is right to turn requests down.
            self.state.incidents.retain(|incident| !incident.is_refusal());
            match self.patiently(step, |attempt| attempt.take(step))? {
                Ok(node) => filled.extend(node.is(Prop::Secret).then_some(node)),
                Err(_) if index == 0 && self.is_returning => return Ok(Ok(())),
                Err(setback) => return Ok(Err(setback)),
            }
        }
        self.patiently(&steps[steps.len() - 1], |attempt| Ok(attempt.require_no_form(&filled, &earlier)))
    }

    fn patiently<T>(
        &mut self,
        step: &Step,
        mut work: impl FnMut(&mut Self) -> Result<Result<T, Setback>>,
    ) -> Result<Result<T, Setback>> {
        let mut looks = 0;
        loop {
            let outcome = work(self)?;
            if !self.state.is_running() {
                let cause = format!("at {}, it {}", step.place, self.state.status.words());
                return Ok(Err(Setback { cause, output: self.state.status.output().to_owned() }));
            }
            if outcome.is_ok() || looks == LOOKS {
                return Ok(outcome);
            }
            looks += 1;
            let state = self.driver.look(Pace { quiet: self.pace.quiet.max(QUIET), ..self.pace })?;
            self.absorb(state);
        }
    }

    /// Gives the widget that was acted on.
    fn take(&mut self, step: &Step) -> Result<Result<Arc<Node>, Setback>> {
        let view = Views::default().of(&self.state);
        let why = match step.phrase.resolve(&view) {
            Ok(target) => {
                match self.driver.perform(&view.path(target.place), target.action, &step.phrase.text, self.pace)? {
                    Some(state) => {
                        self.absorb(state);
                        return Ok(Ok(view.widget(target.place).node.clone()));
                    }
                    None => "its control is covered or gone".to_owned(),
                }
            }
            Err(unresolved) => unresolved.words(&self.redacted()),
        };
        Ok(Err(Setback { cause: format!("at {}, {why}", step.place), output: String::new() }))
    }

    /// A refused login may come back at another address, so its fields are known by their names alone.
    fn require_no_form(&self, filled: &[Arc<Node>], earlier: &[String]) -> Result<(), Setback> {
        let is_twin = |one: &Node, other: &Node| {
            one.is(Prop::Secret) && one.caption() == other.caption() && one.get(Prop::Id) == other.get(Prop::Id)
        };
        if !showing(&Views::default().of(&self.state)).any(|node| filled.iter().any(|field| is_twin(node, field))) {
            return Ok(());
        }
        let new: Vec<_> = self.texts().into_iter().filter(|text| !earlier.contains(text)).collect();
        let says = new.first().map(|text| format!(", and says {}", quote(text))).unwrap_or_default();
        Err(Setback { cause: format!("the form is still there after the last step{says}"), output: new.join("\n") })
    }

    fn absorb(&mut self, mut state: Snapshot) {
        state.incidents.splice(..0, take(&mut self.state.incidents));
        self.state = state;
    }

    fn redacted(&self) -> Arc<View> {
        Views::default().of(&(self.redact)(self.state.clone()))
    }

    fn texts(&self) -> Vec<String> {
        let view = self.redacted();
        let labels = showing(&view).filter(|node| node.role == Role::Label && !node.caption().is_empty());
        labels.map(|label| label.caption().to_owned()).collect()
    }
}

fn showing(view: &View) -> impl Iterator<Item = &Node> {
    view.visible().flat_map(|(_, window)| &window.widgets).filter(|widget| widget.showing).map(|widget| &*widget.node)
}
