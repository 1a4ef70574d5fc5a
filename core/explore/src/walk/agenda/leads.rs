//! Lets a rip follow the patch's leads before its other events.

use super::in_passing;
use crate::graph::{Event, Promise};
use crate::remaining::{Goal, RipTargets};
use crate::settings::Tier;
use crate::state::words::sounds_like_accepting;
use crate::state::{Action, EventKey, Offer, Role};
use crate::walk::Scene;

/// A large patch points everywhere, so the main tasks keep one step in so many.
const STEPS_FOR_ONE_OF_A_TASK: usize = 3;
const HEAD_START: usize = 20;

#[derive(Default)]
pub(super) struct Pursuit {
    steps: usize,
    steps_after_leads: usize,
    is_after_a_lead: bool,
    /// The latest lead in a dialog whose OK is yet to be pressed.
    unconfirmed: Option<EventKey>,
}

impl Pursuit {
    pub fn note_step(&mut self) {
        self.steps += 1;
        self.steps_after_leads += usize::from(self.is_after_a_lead);
    }

    pub fn promise(&self, event: &Event, targets: RipTargets, scene: &Scene<'_>) -> Promise {
        let others = self.steps - self.steps_after_leads;
        let has_its_turn = self.steps_after_leads < HEAD_START + (STEPS_FOR_ONE_OF_A_TASK - 1) * others;
        let may_go_first = (has_its_turn || targets.tier != Some(Tier::Tasks))
            && (scene.evidence.settings.last_tier() > Tier::Tasks || scene.graph.tier(event) == Tier::Tasks);
        match targets.tier {
            None => Promise::None,
            Some(_) if may_go_first => scene.graph.promise(event),
            Some(_) => scene.graph.promise(event).min(Promise::Faint),
        }
    }

    /// Takes the rip's next event. What leads have set in a dialog counts only after its OK, so that may have to go
    /// first, and then the dialog is looked at again.
    pub fn turn_to(&mut self, next: &Event, targets: RipTargets, scene: &Scene<'_>) -> Option<Goal> {
        self.is_after_a_lead = self.promise(next, targets, scene) >= Promise::Fair;
        let earlier = self.unconfirmed.take().and_then(|key| scene.graph.event(key));
        if let Some(earlier) = earlier.filter(|earlier| !self.is_after_a_lead || earlier.window != next.window)
            && let Some(ok) = ok_beside(earlier, scene).filter(|ok| *ok != next.key)
        {
            self.is_after_a_lead = true;
            return Some(Goal { events: vec![ok, earlier.key], ..in_passing(ok) });
        }
        let sets_something = next.setting().is_some() || next.action.types() || next.action == Action::Select;
        self.unconfirmed = (self.is_after_a_lead && sets_something).then_some(next.key).or(earlier.map(|it| it.key));
        None
    }
}

fn ok_beside(event: &Event, scene: &Scene<'_>) -> Option<EventKey> {
    let view = scene.view();
    let is_its_ok = |offer: &&Offer| {
        let (root, node) = (view.windows[offer.place.window].root(), &view.widget(offer.place).node);
        root.key == event.window
            && root.node.role != Role::Window
            && (node.role, offer.action) == (Role::Button, Action::Click)
            && sounds_like_accepting(node.caption())
    };
    view.available().find(is_its_ok).map(|offer| offer.event)
}
