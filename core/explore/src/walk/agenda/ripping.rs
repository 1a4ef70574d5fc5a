//! Chooses the rip's next event.

use super::{Agenda, in_passing};
use std::cmp::Reverse;

use crate::graph::{Event, Promise, Usage};
use crate::remaining::{Goal, Link, RipTargets};
use crate::settings::Tier;
use crate::state::words::{sounds_like_cancelling, sounds_like_closing};
use crate::state::{Action, EventKey, Prop, Role, Widget};
use crate::trace::typing;
use crate::walk::Scene;
use crate::walk::goal_progress::GoalProgress;
use crate::walk::route::Router;

const PRECEDENTS_OF_A_ROUTINE: usize = 3;

impl Agenda {
    /// A tour goes on to the next tier, unless it has left events that a fresh start may reach, or that other tours
    /// have yet to hear of.
    pub(super) fn choose_tier_by_tier(&mut self, scene: &Scene<'_>) -> Option<GoalProgress> {
        loop {
            if let Some(progress) = self.choose(scene, false) {
                return Some(progress);
            }
            let targets = self.rip?;
            // An application with no tasks must still be tried.
            let is_untried = self.history.is_empty() && scene.evidence.performances.is_empty();
            let next =
                targets.tier?.next().filter(|next| *next <= scene.evidence.settings.last_tier() || is_untried)?;
            let is_pressing = |event: &&Event| !scene.may_end_tour(event);
            if self.history.is_empty() && self.sought(scene).any(|event| !is_pressing(&event)) {
                return None;
            }
            let is_a_find = |event: &&Event| {
                scene.evidence.graphs[targets.side()].event(event.key).is_none()
                    && targets.wants(event, scene.evidence)
                    && targets.takes(event, &scene.graph)
            };
            let left = self.sought(scene).chain(scene.graph.events().filter(is_a_find)).filter(is_pressing);
            let left = left.map(|event| targets.goal(event.key).id).filter(|goal| !self.given_up.contains(goal));
            let left = Vec::from_iter(left);
            if !left.is_empty() && !self.history.is_empty() {
                return None;
            }
            self.given_up.extend(&left);
            self.unapproachable.extend(left);
            self.rip = Some(targets.up_to(next));
        }
    }

    pub(super) fn sought<'a>(&'a self, scene: &'a Scene<'_>) -> impl Iterator<Item = &'a Event> {
        let is_sought = |event: &&Event| {
            self.rip.is_some_and(|targets| {
                targets.wants(event, scene.evidence)
                    && targets.takes(event, &scene.graph)
                    && self.seeks(targets, event, scene)
            })
        };
        scene.graph.events().filter(is_sought)
    }

    fn seeks(&self, targets: RipTargets, event: &Event, scene: &Scene<'_>) -> bool {
        let is_anothers = |first: Tier| {
            scene.graph.tier(event) < first && scene.evidence.graphs[targets.side()].event(event.key).is_some()
        };
        targets.seeks(event, &scene.graph, scene.evidence) && !self.first_tier.is_some_and(is_anothers)
    }

    /// The goal for an event of the rip. A form is filled first.
    pub(super) fn goal_for(&mut self, event: &Event, targets: RipTargets, scene: &Scene<'_>) -> Goal {
        let goal = targets.goal(event.key);
        if targets.tier.is_none() {
            return goal;
        }
        if let Some(close) = self.leftover_window(event, scene) {
            return in_passing(close);
        }
        if !event.usage.is_an_errand() || event.is_covered() {
            return goal;
        }
        self.awaited = Some(event.command());
        let is_blank = |entry: &&(EventKey, String)| scene.view().is_blank(entry.0) != Some(false);
        let entries = event.entries.iter().filter(is_blank).map(|(field, text)| typing(*field, Some(text)));
        Goal { events: entries.chain([event.key]).collect(), link: Link::Free, ..goal }
    }

    /// The event that closes a window which is in the way: one that an earlier event has opened, or a tip at the start.
    fn leftover_window(&mut self, next: &Event, scene: &Scene<'_>) -> Option<EventKey> {
        let (view, level) = (scene.view(), |window| scene.graph.level_of_window(window));
        let is_a_tip = |root: &Widget| {
            root.node.role == Role::Dialog
                && scene.graph.tier(next) == Tier::Tasks
                && self.sought(scene).all(|event| event.window != root.key)
        };
        let is_spare = |root: &&Widget| {
            root.key != next.window
                && !root.node.is(Prop::Modal)
                && !self.tidied.contains(&root.key)
                && (level(next.window) < level(root.key) || is_a_tip(root))
        };
        let spare = view
            .visible()
            .rev()
            .map(|(_, window)| window.root())
            .find(is_spare)
            .filter(|_| view.shows_window(next.window))?;
        let close = scene.performable(Action::Close.on(spare.key))?.event;
        self.tidied.insert(spare.key);
        scene.graph.event(close).is_none_or(|it| !scene.may_end_tour(it)).then_some(close)
    }

    /// Depth first: the window in front before the others, and what closes it last.
    pub(super) fn uncovered_event<'a>(
        &self,
        targets: RipTargets,
        scene: &'a Scene<'_>,
        router: &mut Router<'_>,
        ending: bool,
    ) -> Option<&'a Event> {
        let view = scene.view();
        let front = view.active().map(|window| view.windows[window].root().key);
        let is_encore = |event: &Event| {
            let is_due = targets.tier.is_none_or(|tier| tier == Tier::Events) || event.wording.sounds_like_advancing;
            event.history.encores > 0 && event.is_covered() && is_due && scene.performable(event.key).is_some()
        };
        let promise = |event: &Event| self.pursuit.promise(event, targets, scene);
        let is_a_lead = |event: &Event| promise(event) >= Promise::Fair;
        let wanted = scene.graph.events().filter(|event| {
            let is_taken = || targets.takes(event, &scene.graph) || is_a_lead(event);
            ((targets.wants(event, scene.evidence) && is_taken()) || is_encore(event))
                && scene.may_end_tour(event) == ending
        });
        let ranked = wanted.filter(|event| !self.given_up.contains(&targets.goal(event.key).id)).filter_map(|event| {
            let cost = router.toward(event.key)?.cost;
            let is_found_again = cost == 0 && targets.is_lost(event, scene.evidence);
            if !(self.seeks(targets, event, scene) || is_found_again || is_encore(event)) {
                return None;
            }
            let (closes, turn) = manners(event);
            // What some earlier event enabled may not stay enabled for long.
            let is_fleeting =
                !event.reach.is_enabled_at_first && view.offer(event.key).is_some_and(|offer| offer.enabled);
            let is_in_open_layer = event.reach.is_in_layer && !event.reach.is_there_at_start && cost == 0;
            let is_elsewhere = (scene.graph.leads_nowhere_new(event), Some(event.window) != front, !is_in_open_layer);
            // In a row of like panels, what has been done in a few is less likely to bring news than anything else.
            let routine = scene.graph.precedents(event) / PRECEDENTS_OF_A_ROUTINE;
            // Any other event might scroll back up.
            let goes_on_scrolling = event.action == Action::PageDown && self.history.last() == Some(&event.key);
            // The work on a document comes first and in its order, and a form is filled while it is there.
            let tier = targets.tier.map(|_| scene.graph.tier(event));
            let is_due = event.usage.is_for_a_document() || (cost == 0 && event.usage <= Usage::Member);
            let task = if tier == Some(Tier::Tasks) && is_due { event.usage } else { Usage::Other };
            // A person finishes what the last click has begun, and a section that was unfolded is there to be used.
            let goes_on = tier == Some(Tier::Commands)
                && self
                    .history
                    .last()
                    .is_some_and(|last| event.reach.revealers.contains(last) || event.reach.enablers.contains(last));
            let urgency = (
                !goes_on_scrolling,
                // The leads that are at hand go before the better ones that are not.
                is_a_lead(event).then(|| (cost == 0, promise(event))).map(Reverse).ok_or(()),
                task,
                // The plainest caption is that of the usual way.
                if task.is_for_a_document() { event.wording.caption.len() } else { 0 },
                routine,
                is_elsewhere,
                closes,
                !goes_on,
                is_encore(event),
                !is_fleeting,
                !self.leads[&event.key] && promise(event) == Promise::None,
            );
            let level = targets.tier.map(|_| scene.graph.level(event));
            Some(((urgency, cost, turn, level, self.seed.and(event.key)), event))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, event)| event)
    }
}

/// The order in which a person goes through a form: how finally an event closes it, and then the event's turn.
fn manners(event: &Event) -> (u8, u8) {
    let closes = match event.action {
        // What was filled in must be submitted before it is thrown away.
        action
            if action.puts_away()
                || matches!(action, Action::Back | Action::Scroll | Action::Reload | Action::Shrink) =>
        {
            2
        }
        action if action.only_looks() => 2,
        _ if event.role == Role::Link => 2,
        _ if sounds_like_cancelling(&event.wording.caption) => 2,
        Action::Submit => 1,
        _ => u8::from(sounds_like_closing(&event.wording.caption)),
    };
    // What a field is most likely to accept goes in last.
    let turn = match event.action {
        Action::TypeUnfit => 0,
        Action::TypeLong | Action::TypeForeign => 1,
        Action::Clear => 2,
        Action::TypeText => 3,
        Action::TypeNumber => 4,
        // A selection is made for the commands that follow.
        Action::SelectAll => 5,
        // Each way of looking begins with the window as it was, and is undone before anything leaves it.
        Action::Lighten | Action::Restore | Action::PageDown => 0,
        Action::TabThrough => 1,
        Action::Darken => 2,
        Action::Narrow => 5,
        Action::Back => 8,
        _ if event.is_menu() => 7,
        _ => 6,
    };
    (closes, turn)
}
