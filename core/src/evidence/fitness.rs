//! Whether BEFORE worked well enough to be a yardstick.

use std::collections::BTreeSet;

use super::Evidence;
use crate::graph::EventClass;
use crate::state::words::{count, quote};
use crate::state::{IncidentKind, Prop, Role, Side, View, Views};
use crate::trace::{Act, At};

const REQUESTS_NAMED: usize = 8;
const TRIES_AT_A_DOOR: usize = 200;
/// A first window with a password field and more fields than this is not only a door.
const FIELDS_OF_A_LOGIN: usize = 3;

impl Evidence {
    /// Why BEFORE is no yardstick, if it plainly isn't.
    pub fn shortcomings(&self) -> Vec<String> {
        if self.tours.is_empty() {
            return vec!["the run ended before the application had started".to_owned()];
        }
        let start = &Views::default().of(self.state(At::default(), Side::Before));
        [self.unanswered_requests(), self.partial_window(), self.locked_door(start), self.failures(start)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn failures(&self, start: &View) -> Option<String> {
        let shown: Vec<_> = start.visible().map(|(_, window)| window).collect();
        let working = self.graphs.before.events().filter(|event| {
            event.was_performed && !matches!(event.class, Some(EventClass::MenuOpen | EventClass::Termination))
        });
        let (failed, worked): (Vec<_>, Vec<_>) = working.partition(|event| event.failure.is_some());
        let shows_only_errors = worked.is_empty() && shown.iter().all(|window| window.root().node.role == Role::Alert);
        if let Some(alert) = shown.first().filter(|_| shows_only_errors) {
            return Some(format!("the old version shows nothing but the error {}", quote(alert.message())));
        }
        if failed.len() > worked.len() {
            let tried = count(failed.len() + worked.len(), "event");
            let example =
                format!("when you {}, it {}", failed[0].words, failed[0].failure.as_deref().unwrap_or_default());
            return Some(format!("the old version itself fails on {} of the {tried} tried ({example})", failed.len()));
        }
        (self.compared_steps() == 0).then(|| "no event was performed on both sides".to_owned())
    }

    fn partial_window(&self) -> Option<String> {
        let window =
            self.steps().flat_map(|step| &step.states.before.windows).find(|window| window.is(Prop::Partial))?;
        Some(format!("the window {} could not be read whole", quote(window.caption())))
    }

    fn unanswered_requests(&self) -> Option<String> {
        let states = self.steps().map(|step| &step.states.before);
        let requests =
            states.flat_map(|state| &state.incidents).filter(|incident| incident.kind == IncidentKind::Unanswered);
        let names: BTreeSet<_> = requests.map(|request| request.name.as_str()).collect();
        let mut named: Vec<_> = names.iter().take(REQUESTS_NAMED).map(|name| (*name).to_owned()).collect();
        named.extend(names.len().checked_sub(REQUESTS_NAMED + 1).map(|more| format!("and {} more", more + 1)));
        (!names.is_empty()).then(|| {
            format!(
                "nothing answered {} of the old version ({}); see --api, --har, --allow-host and --ignore-request",
                count(names.len(), "request"),
                named.join(", ")
            )
        })
    }

    /// The application opens with a login form, and no event of that window ever made the form go away by logging in.
    fn locked_door(&self, start: &View) -> Option<String> {
        let window = &start.windows[start.active()?];
        let mut fields = window.widgets.iter().filter(|widget| widget.node.role.family() == Role::TextField);
        let password = fields.clone().find(|field| field.node.is(Prop::Secret))?;
        let mut views = Views::default();
        let is_command = |act: &Act| {
            self.graphs
                .before
                .event(act.event)
                .is_some_and(|it| it.window == window.root().key && it.role != Role::Link)
        };
        let mut tries =
            self.steps().filter(|step| step.acts.before.as_ref().is_some_and(is_command)).take(TRIES_AT_A_DOOR);
        let got_past = tries.any(|step| {
            let view = views.of(&step.states.before);
            let asks_again =
                view.visible().flat_map(|(_, window)| &window.widgets).any(|field| field.node.is(Prop::Secret));
            !asks_again
                && !view.has_widget(password.key)
                && view.visible().all(|(_, window)| window.root().node.role != Role::Alert)
        });
        let is_only_a_door = fields.nth(FIELDS_OF_A_LOGIN).is_none() && start.offers().len() <= 10 * FIELDS_OF_A_LOGIN;
        (is_only_a_door && !got_past).then(|| {
            format!("no tour got past the login form of {}; see --login and --storage-state", window.describe(0))
        })
    }
}
