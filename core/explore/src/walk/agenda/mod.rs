//! Chooses which goal to pursue next.

mod leads;
mod ripping;

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use self::leads::Pursuit;
use super::Scene;
use super::errand::Errand;
use super::goal_progress::GoalProgress;
use super::route::Router;
use crate::graph::{Event, Usage};
use crate::plan::Plan;
use crate::remaining::{Goal, Link, RipTargets};
use crate::settings::Tier;
use crate::state::{Action, EventClass, EventKey, GoalKey, Key, Role, View, WidgetKey};
use crate::trace::{Purpose, Step};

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
    /// Those of them to which no way led from the very start.
    pub unapproachable: Vec<GoalKey>,
    /// The events that could not be brought back, such as the button of a row that has been deleted.
    gone: FxHashSet<EventKey>,
    /// The latest goal was one of `goals`.
    has_chosen: bool,
    /// For each event, whether there is a reason to try it early.
    leads: FxHashMap<EventKey, bool>,
    pursuit: Pursuit,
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
            unapproachable: Vec::new(),
            gone: FxHashSet::default(),
            has_chosen: false,
            leads: FxHashMap::default(),
            pursuit: Pursuit::default(),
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

    pub fn tier(&self) -> Option<Tier> {
        self.rip?.tier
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
        self.pursuit.note_step();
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
            if let Some(goal) = self.pursuit.turn_to(event, targets, scene) {
                return Some(GoalProgress::new(goal, 0));
            }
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
        let may_quit = !event.history.was_performed
            && (closes_main_window || event.usage == Usage::Language || event.wording.sounds_like_leaving);
        event.history.ends_tour || may_quit || self.is_in_doubt(event.key)
    }
}
