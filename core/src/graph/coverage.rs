use serde::{Deserialize, Serialize};

use super::{Event, Graph};

/// How much of BEFORE's event-flow graph was tested.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    pub events: Tally,
    pub edges: Tally,
}

/// A count of events or of edges.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    pub covered: usize,
    /// Those that BEFORE never let a user do, such as an item that stayed disabled.
    pub infeasible: usize,
    pub total: usize,
}

impl Tally {
    fn add(&mut self, is_covered: bool, is_feasible: bool) {
        self.total += 1;
        self.covered += usize::from(is_covered);
        self.infeasible += usize::from(!is_covered && !is_feasible);
    }
}

impl Graph {
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for event in self.events() {
            coverage.events.add(event.is_covered(), self.may_be_feasible(event));
            for (_, edge) in self.edges(event.key) {
                coverage.edges.add(edge.covered, edge.witness.is_some());
            }
        }
        coverage
    }

    /// Whether the event was ever available, or was enabled in a menu that nobody has opened yet.
    pub fn may_be_feasible(&self, event: &Event) -> bool {
        let opener = event.opener.and_then(|opener| self.event(opener));
        event.is_feasible || (event.witness.is_some() && opener.is_some_and(|opener| !opener.was_performed))
    }
}
