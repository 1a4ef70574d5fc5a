//! Chooses which goal to pursue next.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Scene;
use super::errand::Errand;
use super::goal_progress::GoalProgress;
use super::route::Router;
use crate::graph::{Event, PRECEDENTS_OF_A_ROUTINE, Usage};
use crate::plan::Plan;
use crate::remaining::{Goal, Link, RipTargets};
use crate::settings::Tier;
use crate::state::words::{sounds_like_advancing, sounds_like_cancelling, sounds_like_closing, sounds_like_quitting};
use crate::state::{Action, EventClass, EventKey, GoalKey, Key, Meaning, Prop, Role, View, Widget, WidgetKey};
use crate::trace::{Purpose, Step, typing};

pub struct Agenda {
    opening: VecDeque<Goal>,
    /// The other goals, by their first event.
    goals: BTreeMap<EventKey, Vec<Goal>>,
    /// Each length and link that some of them have.
    shapes: FxHashSet<(usize, Link)>,
    rip: Option<RipTargets>,
    /// Known events of earlier tiers than the plan's are for other tours.
    first_tier: Option<Tier>,
    /// The command of the latest goal, if it begins an errand; and the errand that is under way.
    awaited: Option<Key>,
    errand: Option<Errand>,
    /// The windows that it has tried to close.
    tidied: FxHashSet<WidgetKey>,
    given_up: FxHashSet<GoalKey>,
    /// The events that could not be brought back, such as the button of a row that has been deleted.
    gone: FxHashSet<EventKey>,
    /// The latest goal was one of `goals`.
    has_chosen: bool,
    /// For each event, whether there is a reason to try it early.
    leads: FxHashMap<EventKey, bool>,
    /// The events compared since the sides last went separate ways. A goal that begins with them is partly done.
    history: Vec<EventKey>,
    length: usize,
    answers_choosers: bool,
    has_wound_up: bool,
    seed: Key,
}

impl Agenda {
    pub fn new(plan: &Plan) -> Self {
        let (mut opening, mut goals) = (VecDeque::from(plan.opening.clone()), BTreeMap::<_, Vec<_>>::new());
        for goal in plan.goals.iter().cloned() {
            match goal.events.first() {
                Some(first) => goals.entry(*first).or_default().push(goal),
                None => opening.push_back(goal),
            }
        }
        let (rip, length, seed) = (plan.rip, plan.length, Key(plan.seed));
        Self {
            opening,
            shapes: goals.values().flatten().map(|goal| (goal.events.len(), goal.link)).collect(),
            goals,
            rip,
            first_tier: rip.and_then(|targets| targets.tier),
            awaited: None,
            errand: None,
            tidied: FxHashSet::default(),
            given_up: FxHashSet::default(),
            gone: FxHashSet::default(),
            has_chosen: false,
            leads: FxHashMap::default(),
            history: Vec::new(),
            length,
            answers_choosers: plan.request.purpose == Purpose::Rip && plan.request.alone.is_none(),
            has_wound_up: false,
            seed,
        }
    }

    pub fn rips(&self) -> bool {
        self.rip.is_some()
    }

    pub fn shorten(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    pub fn note(&mut self, step: &Step, earlier: &View, scene: &Scene<'_>) {
        let performed = step.acts[scene.lead()].as_ref().map(|act| act.event);
        if let Some(event) = performed.and_then(|event| scene.graph.event(event))
            && self.awaited.take_if(|command| *command == event.command()).is_some()
        {
            self.errand = Some(Errand::after(event, earlier, &self.history));
        }
        self.errand.iter_mut().for_each(|errand| errand.note(&step.states[scene.lead()]));
        self.tidied.retain(|window| scene.view().shows_window(*window));
        self.gone.retain(|event| scene.view().offer(*event).is_none());
        match (&step.acts[scene.lead()], step.aim) {
            (Some(act), Some(_)) => self.history.push(act.event),
            (Some(_), None) => self.history.clear(),
            (None, _) => {}
        }
    }

    /// Says whether that counts as a try. It does not if the tour's earlier tests may have used up what this one needs,
    /// or if the test has had its tries and was only taken in passing.
    pub fn give_up(&mut self, progress: &GoalProgress, scene: &Scene<'_>, has_reached_others: bool) -> bool {
        self.given_up.insert(progress.goal.id);
        let gone = progress.awaited().filter(|event| self.has_chosen && scene.view().offer(*event).is_none());
        self.gone.extend(gone);
        !(self.has_chosen && (scene.has_lost(&progress.goal) || (gone.is_some() && has_reached_others)))
    }

    pub fn next(&mut self, scene: &Scene<'_>, steps: usize) -> Option<GoalProgress> {
        (self.has_chosen, self.awaited) = (false, None);
        if let Some(progress) = self.go_on_with_the_errand(scene) {
            return Some(progress);
        }
        if steps > self.length {
            // A tour that is ending anyway can afford an event that ends it.
            let is_first_time = !std::mem::replace(&mut self.has_wound_up, true);
            return is_first_time.then(|| self.choose(scene, true))?;
        }
        let opening = self.opening.pop_front().map(|goal| GoalProgress::new(goal, 0));
        opening
            .or_else(|| self.answer(scene))
            .or_else(|| self.choose_tier_by_tier(scene))
            .or_else(|| self.choose(scene, true))
    }

    fn go_on_with_the_errand(&mut self, scene: &Scene<'_>) -> Option<GoalProgress> {
        let mut errand = self.errand.take()?;
        let (event, is_the_last) = errand.next(scene)?;
        self.errand = (!is_the_last).then_some(errand);
        Some(GoalProgress::new(in_passing(event), 0))
    }

    /// A tour goes on to the next tier, unless it has left events that a fresh start may reach.
    fn choose_tier_by_tier(&mut self, scene: &Scene<'_>) -> Option<GoalProgress> {
        loop {
            if let Some(progress) = self.choose(scene, false) {
                return Some(progress);
            }
            let targets = self.rip?;
            let next = targets.tier?.next().filter(|next| *next <= scene.evidence.settings.last_tier())?;
            let is_pressing = |event: &&Event| self.history.is_empty() || !scene.may_end_tour(event);
            let mut left = self.sought(scene).filter(is_pressing).map(|event| targets.goal(event.key).id);
            if left.any(|goal| !self.given_up.contains(&goal)) {
                return None;
            }
            drop(left);
            self.rip = Some(targets.up_to(next));
        }
    }

    fn sought<'a>(&'a self, scene: &'a Scene<'_>) -> impl Iterator<Item = &'a Event> {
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
        targets.seeks(event, scene.evidence) && !self.first_tier.is_some_and(is_anothers)
    }

    /// The goal for an event of the rip. A form is filled first.
    fn goal_for(&mut self, event: &Event, targets: RipTargets, scene: &Scene<'_>) -> Goal {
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

    /// All of an application's choosers look alike, so one is answered at once whenever a new event has opened it.
    fn answer(&self, scene: &Scene<'_>) -> Option<GoalProgress> {
        let (opener, chooser) =
            (*self.history.last()?, scene.view().available().find(|offer| offer.action == Action::ChooseFile)?.event);
        let goal =
            Goal { id: GoalKey(opener.and(chooser).with("answer")), events: vec![chooser], link: Link::Adjacent };
        let is_new = opener != chooser && scene.graph.edge(opener, chooser).is_some_and(|edge| !edge.covered);
        (self.answers_choosers && scene.evidence.settings.has_documents && is_new && !self.given_up.contains(&goal.id))
            .then(|| GoalProgress::new(goal, 0))
    }

    /// The next goal, among those that may end the tour or among the others.
    fn choose(&mut self, scene: &Scene<'_>, ending: bool) -> Option<GoalProgress> {
        let untried = FxHashMap::default();
        let mut router = Router::new(scene, &untried, false);
        for event in scene.graph.all_events().skip(self.leads.len()) {
            self.leads.insert(event.key, scene.is_a_lead(event));
        }
        if let Some(targets) = self.rip
            && let Some(event) = self.uncovered_event(targets, scene, &mut router, ending)
        {
            let (goal, is_a_command) = (self.goal_for(event, targets, scene), scene.graph.tier(event) < Tier::Events);
            return Some(if targets.tier.is_some() && is_a_command {
                GoalProgress::taking_the_like(goal)
            } else {
                GoalProgress::new(goal, 0)
            });
        }
        let is_due = |goal: &Goal| {
            let ends =
                goal.events.iter().filter_map(|key| scene.graph.event(*key)).any(|event| event.history.ends_tour);
            ends == ending
                && !self.needs_what_is_gone(goal)
                && !goal.is_covered_in_passing(&scene.graph, scene.evidence)
        };
        let (first, index, done) = self.continuation(scene, is_due).or_else(|| {
            let routed = self.goals.iter().filter_map(|(first, goals)| {
                let cost = router.toward(*first)?.cost;
                let is_at_hand =
                    |goal: &Goal| cost == 0 && goal.events.iter().all(|it| scene.performable(*it).is_some());
                let index =
                    goals.iter().position(|goal| is_due(goal) && (!scene.has_lost(goal) || is_at_hand(goal)))?;
                Some(((cost, self.seed.and(*first)), *first, index))
            });
            routed.min().map(|(_, first, index)| (first, index, 0))
        })?;
        self.has_chosen = true;
        Some(GoalProgress::new(self.goals.get_mut(&first)?.swap_remove(index), done))
    }

    fn needs_what_is_gone(&self, goal: &Goal) -> bool {
        goal.events.iter().any(|event| self.gone.contains(event))
    }

    /// A goal of which all but the last event has just been performed: its first event, its index, and how much is done.
    fn continuation(&self, scene: &Scene<'_>, is_due: impl Fn(&Goal) -> bool) -> Option<(EventKey, usize, usize)> {
        let untried = FxHashMap::default();
        let mut router = Router::new(scene, &untried, true);
        let begun = self.shapes.iter().filter_map(|&(length, link)| {
            let recent = self.latest(length - 1, link, scene)?;
            let goals = self.goals.get(recent.first()?)?.iter().enumerate();
            Some(goals.filter(move |(_, goal)| {
                goal.link == link && goal.events.len() == length && goal.events.starts_with(recent)
            }))
        });
        let ranked = begun.flatten().filter(|(_, goal)| is_due(goal)).filter_map(|(index, goal)| {
            let (last, done) = goal.events.split_last()?;
            let cost = router.toward(*last)?.cost;
            let rank = (cost, self.seed.and(goal.id));
            (cost == 0 || goal.link == Link::Reaching).then_some((rank, (goal.events[0], index, done.len())))
        });
        ranked.min().map(|(_, found)| found)
    }

    /// The latest events that count toward a goal with this link.
    fn latest(&self, count: usize, link: Link, scene: &Scene<'_>) -> Option<&[EventKey]> {
        if link == Link::Reaching {
            let is_system = |key: &&EventKey| {
                scene.graph.event(**key).is_some_and(|event| event.class == Some(EventClass::SystemInteraction))
            };
            return self.history.iter().rfind(is_system).map(std::slice::from_ref).filter(|_| count == 1);
        }
        self.history.get(self.history.len().checked_sub(count)?..)
    }

    /// Depth first: the window in front before the others, and what closes it last.
    fn uncovered_event<'a>(
        &self,
        targets: RipTargets,
        scene: &'a Scene<'_>,
        router: &mut Router<'_>,
        ending: bool,
    ) -> Option<&'a Event> {
        let view = scene.view();
        let front = view.active().map(|window| view.windows[window].root().key);
        let is_encore = |event: &Event| {
            let is_due =
                targets.tier.is_none_or(|tier| tier == Tier::Events) || sounds_like_advancing(&event.wording.caption);
            event.history.encores > 0 && event.is_covered() && is_due && scene.performable(event.key).is_some()
        };
        let wanted = scene.graph.events().filter(|event| {
            ((targets.wants(event, scene.evidence) && targets.takes(event, &scene.graph)) || is_encore(event))
                && scene.may_end_tour(event) == ending
        });
        let ranked = wanted.filter(|event| !self.given_up.contains(&targets.goal(event.key).id)).filter_map(|event| {
            let cost = router.toward(event.key)?.cost;
            let is_lost = targets.misses(event, scene.evidence) >= RipTargets::ROUTED_TRIES;
            if !(self.seeks(targets, event, scene) || (cost == 0 && is_lost) || is_encore(event)) {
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
            let urgency = (
                !goes_on_scrolling,
                task,
                // The plainest caption is that of the usual way.
                if task.is_for_a_document() { event.wording.caption.len() } else { 0 },
                routine,
                is_elsewhere,
                closes,
                is_encore(event),
                !is_fleeting,
                !self.leads[&event.key],
            );
            let level = targets.tier.map(|_| scene.graph.level(event));
            Some(((urgency, cost, turn, level, self.seed.and(event.key)), event))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, event)| event)
    }

    /// The goals that a tour which reached none has not attempted: all, or those that need what it found gone.
    pub fn left_over(&self, scene: &Scene<'_>, has_attempted_some: bool) -> Vec<GoalKey> {
        let goals = self.goals.values().flatten().filter(|goal| !scene.has_lost(goal));
        if has_attempted_some {
            return goals.filter(|goal| self.needs_what_is_gone(goal)).map(|goal| goal.id).collect();
        }
        let sought = self.sought(scene).filter_map(|event| Some(self.rip?.goal(event.key).id));
        self.opening.iter().chain(goals).map(|goal| goal.id).chain(sought).collect()
    }
}

/// A goal whose outcome counts neither for nor against the event's own.
fn in_passing(event: EventKey) -> Goal {
    Goal { id: GoalKey(event.with("in passing")), events: vec![event], link: Link::Free }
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

impl Scene<'_> {
    /// Whether routing has had its tries at a goal.
    fn has_lost(&self, goal: &Goal) -> bool {
        self.evidence.attempts.misses(goal.id) >= RipTargets::ROUTED_TRIES
    }

    /// A command or page that the release notes name, or that looks different. A form's controls keep their order.
    fn is_a_lead(&self, event: &Event) -> bool {
        let differs = || self.now.mismatches.iter().any(|mismatch| mismatch.widget == event.widget);
        (event.reach.opener.is_some() || matches!(event.role, Role::Tab | Role::TreeItem | Role::Link))
            && (differs() || self.mentions.has_all_of(&event.wording.caption))
    }

    pub(super) fn may_end_tour(&self, event: &Event) -> bool {
        let closes_main_window =
            event.action == Action::Close && event.role == Role::Window && event.reach.is_there_at_start;
        let leaves = event.usage == Usage::Language || Meaning::SigningOut.is_all_of(&event.wording.caption);
        let may_quit = !event.history.was_performed
            && (closes_main_window || leaves || sounds_like_quitting(&event.wording.caption));
        event.history.ends_tour || may_quit || self.is_in_doubt(event.key)
    }
}
