use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Event, Graph};
use crate::state::EventKey;

/// How much of BEFORE's event-flow graph was tested.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// Each is one action on one widget.
    pub events: Tally,
    /// Each is one event right after another.
    pub edges: Tally,
    /// The functions that the patch changes, if the two versions' files tell them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<PatchTally>,
}

/// A count of the functions that a patch changes or adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PatchTally {
    /// Those that were seen to run in the new version.
    pub covered: usize,
    /// All of them, those that could not be probed too.
    pub total: usize,
}

/// A count of events or of edges.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Those that were tested on both sides.
    pub covered: usize,
    /// Those that BEFORE never let a user do, such as an item that stayed disabled.
    pub infeasible: usize,
    /// All that were found, the infeasible ones too.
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
            coverage.events.add(event.history.was_compared, self.may_be_feasible(event));
            for (_, edge) in self.edges(event.key) {
                coverage.edges.add(edge.covered, edge.witness().is_some());
            }
        }
        coverage
    }

    /// No tours could cover the covered edges in fewer steps: an event is performed once for each edge that leaves it,
    /// and for each that enters it, and a menu is opened for each time that one of its items is.
    pub fn fewest_steps(&self) -> usize {
        let mut degrees: FxHashMap<EventKey, (usize, usize)> = FxHashMap::default();
        for from in self.events() {
            for (to, _) in self.edges(from.key).filter(|(_, edge)| edge.covered) {
                degrees.entry(from.key).or_default().0 += 1;
                degrees.entry(to.key).or_default().1 += 1;
            }
        }
        let own = |event: &Event| degrees.get(&event.key).map_or(0, |(leaving, entering)| *leaving.max(entering));
        let for_its_items =
            |menu: &Event| self.events().filter(|item| item.reach.opener == Some(menu.key)).map(own).sum();
        self.events().map(|event| own(event).max(if event.is_menu() { for_its_items(event) } else { 0 })).sum()
    }

    /// Whether the event was ever available, or was enabled in a menu that nobody has opened yet.
    pub fn may_be_feasible(&self, event: &Event) -> bool {
        let opener = event.reach.opener.and_then(|opener| self.event(opener));
        event.reach.is_feasible
            || (event.reach.witness.is_some() && opener.is_some_and(|opener| !opener.history.was_performed))
    }
}
