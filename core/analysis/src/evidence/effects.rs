//! What a step did to one side, and what that says about a doubtful match.

use super::Evidence;
use crate::Severity;
use crate::compare::{Comparer, Facts, Kind, Mismatch};
use crate::graph::Doubt;
use crate::rules::thresholds::renaming::FAULTS_IN_THE_SAME_DIALOG;
use crate::state::{Action, EventKey, Pair, Prop, Role, Side};
use crate::trace::At;

impl Evidence {
    /// How one side differs from itself a step earlier, menus and noise aside.
    pub fn effects(&self, comparer: &mut Comparer, at: At, side: Side) -> Vec<Mismatch> {
        let acted = self.tours.step(at).acts[side].as_ref().and_then(|act| self.graphs[side].event(act.event));
        let states = Pair::new(self.tours.state(At { step: at.step - 1, ..at }, side), self.tours.state(at, side));
        let mut changes = comparer.compare(states).mismatches;
        changes.retain(|change| {
            // The toolkit moves the check mark, and goes back to an address, whatever the application then does.
            let is_own_mark = match change.kind {
                Kind::Differs(Prop::Checked) => change.role == acted.map(|event| event.role),
                Kind::Differs(Prop::Address | Prop::Id) => acted.is_some_and(|event| event.action == Action::Back),
                _ => false,
            };
            let is_passing = change.role == Some(Role::Popup)
                || change.kind == Kind::Fixed
                || change.is_of_layout()
                || matches!(change.kind, Kind::Differs(Prop::Focused | Prop::TabStop))
                || matches!(change.facts.as_deref(), Some(Facts::Unasked { .. }));
            !is_own_mark && !is_passing && !self.noise.explains(change, self.tours.step(at).aim)
        });
        changes
    }

    /// Judges each doubtful match by the first trial that showed anything.
    pub(super) fn settle_doubts(&mut self) {
        let mut comparer = self.comparer();
        let doubtful = self.graphs.before.events().filter(|event| event.matching.doubt != Doubt::None);
        let verdicts: Vec<(EventKey, Doubt)> = doubtful
            .map(|event| {
                let is_in_place = |at: &&At| {
                    self.tours.step(**at).acts.after.as_ref().map(|act| act.event) != event.matching.relocated
                };
                let mut trials = self.performances.get(&event.key).into_iter().flatten().filter(is_in_place);
                (event.key, trials.find_map(|at| self.trial(&mut comparer, *at)).unwrap_or(Doubt::Open))
            })
            .collect();
        verdicts.into_iter().for_each(|(event, doubt)| self.graphs.before.settle_doubt(event, doubt));
    }

    fn trial(&self, comparer: &mut Comparer, at: At) -> Option<Doubt> {
        let born = self.episodes(at.tour).into_iter().filter(|episode| episode.start == at);
        let harm: Vec<_> = born
            .map(|episode| episode.mismatch())
            .filter(|mismatch| mismatch.severity >= Severity::Visual && !mismatch.is_of_layout())
            .collect();
        let open_before = &self.tours[at.tour].windows[at.step - 1];
        let is_inside_new_window = |mismatch: &&Mismatch| {
            !mismatch.is_upheaval()
                && mismatch.kind != Kind::Differs(Prop::Text)
                && !open_before.contains(&mismatch.window)
        };
        let faults = harm.iter().filter(|mismatch| mismatch.severity >= Severity::Changed).count();
        if faults > FAULTS_IN_THE_SAME_DIALOG || !harm.iter().all(is_inside_new_window) {
            return Some(Doubt::Refuted);
        }
        (!self.effects(comparer, at, Side::Before).is_empty()).then_some(Doubt::Trusted)
    }
}
