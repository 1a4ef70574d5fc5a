//! The tours of a run, and what can be read from them without comparing anything.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use crate::compare::Timeline;
use crate::state::{IncidentKind, Side, Snapshot, WidgetKey};
use crate::trace::{At, Step, Trace};

/// A trace, with what was worked out from it.
pub struct Tour {
    /// Without the text that the user has masked.
    pub trace: Trace,
    pub(super) unmasked: Option<Trace>,
    pub timeline: Timeline,
    /// For each step, the windows that BEFORE showed.
    pub windows: Vec<Vec<WidgetKey>>,
}

impl Tour {
    /// As a bundle keeps it.
    pub fn recorded(&self) -> &Trace {
        self.unmasked.as_ref().unwrap_or(&self.trace)
    }
}

#[derive(Clone, Default)]
pub struct Tours(pub(super) Vec<Arc<Tour>>);

impl Deref for Tours {
    type Target = [Arc<Tour>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl FromIterator<Arc<Tour>> for Tours {
    fn from_iter<All: IntoIterator<Item = Arc<Tour>>>(tours: All) -> Self {
        Self(Vec::from_iter(tours))
    }
}

impl Tours {
    pub fn trace(&self, tour: usize) -> &Trace {
        &self[tour].trace
    }

    pub fn traces(&self) -> impl Iterator<Item = &Trace> + Clone {
        self.iter().map(|tour| &tour.trace)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.traces().flat_map(|trace| &trace.steps)
    }

    pub fn step(&self, at: At) -> &Step {
        &self.trace(at.tour).steps[at.step]
    }

    pub fn state(&self, at: At, side: Side) -> &Snapshot {
        &self.step(at).states[side]
    }

    /// Whether a side got as far as showing a window in any tour.
    pub fn ever_started(&self, side: Side) -> bool {
        self.traces().any(|trace| !trace.steps[0].states[side].windows.is_empty())
    }

    /// The names of either side's incidents of some kinds.
    pub fn incident_names(&self, takes: impl Fn(IncidentKind) -> bool) -> BTreeSet<&str> {
        let incidents = self.steps().flat_map(|step| Side::BOTH.map(|side| &step.states[side].incidents)).flatten();
        incidents.filter(|incident| takes(incident.kind)).map(|incident| incident.name.as_str()).collect()
    }

    /// The requests that were kept from real hosts.
    pub fn withheld(&self) -> BTreeSet<&str> {
        self.incident_names(IncidentKind::is_withheld)
    }
}
