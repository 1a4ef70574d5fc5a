//! Which events have reached the patch, and which promise to reach more of it.

use std::sync::Arc;

use patchwalk_model::patch::Reach;
use rustc_hash::{FxHashMap, FxHashSet};

use super::leads::{Change, Leads, Promise};
use super::{Event, Graph, Usage};
use crate::settings::Settings;
use crate::state::{EventKey, Prop, Widget};

/// A change that more events than this reach is part of every step, and tells nothing of one.
const FEW_EVENTS: usize = 3;
/// After so many events have pointed to a change in vain, only its very caption still does.
const TRIES_AT_A_CHANGE: usize = 4;
/// The changes of a small patch get more tries each.
const TRIES_AT_A_PATCH: usize = 120;

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    is_on: bool,
    leads: Arc<Leads>,
    reached_at_start: FxHashSet<Change>,
    /// The first events that reached each change, up to one more than [`FEW_EVENTS`].
    reached_by: FxHashMap<Change, Vec<EventKey>>,
    tries: FxHashMap<Change, usize>,
    most_tries: usize,
}

/// What ties an event to the patch.
#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    leads: Vec<(Change, Promise)>,
    /// What the event that brought it up has passed on.
    inherited: Promise,
    /// It has reached some change.
    has_reached: bool,
}

impl Steering {
    pub fn new(settings: &Settings) -> Self {
        let is_on = !settings.no_steering && settings.changes.unguided.is_none();
        Self {
            is_on,
            most_tries: TRIES_AT_A_CHANGE.max(TRIES_AT_A_PATCH / settings.changes.functions.len().max(1)),
            leads: Arc::new(if is_on { Leads::of(&settings.changes) } else { Leads::default() }),
            ..Self::default()
        }
    }

    pub fn ties(&self, event: &Event, widget: &Widget) -> Ties {
        Ties { leads: self.leads.to(event, widget.node.get(Prop::Id)), ..Ties::default() }
    }

    fn is_particular(&self, change: Change, reached_by: &[EventKey]) -> bool {
        reached_by.len() <= FEW_EVENTS && !self.reached_at_start.contains(&change)
    }

    fn promise_of_leads(&self, event: &Event) -> Promise {
        let is_open = |(change, promise): &&(Change, Promise)| {
            !self.reached_by.contains_key(change)
                && (*promise == Promise::Sure || self.tries.get(change).is_none_or(|tries| *tries < self.most_tries))
        };
        event.ties.leads.iter().find(is_open).map_or(Promise::None, |(_, promise)| *promise)
    }
}

impl Graph {
    /// Takes the index of a step's event, if it has one, and that of the first event which the step has brought up.
    pub(super) fn note_reach(&mut self, performed: Option<usize>, first_new: usize, reach: &Reach) {
        let steering = &mut self.steering;
        if !steering.is_on {
            return;
        }
        let changes = reach.ran.iter().copied().map(Change::Function);
        let changes = changes.chain(reach.read.iter().copied().map(Change::Resource));
        let Some(index) = performed else { return steering.reached_at_start.extend(changes) };
        let (event, mut is_the_first) = (&mut self.events[index], false);
        for change in changes {
            let events = steering.reached_by.entry(change).or_default();
            let is_particular = !steering.reached_at_start.contains(&change);
            is_the_first |= is_particular && events.is_empty();
            event.ties.has_reached |= is_particular || matches!(change, Change::Function(_));
            if events.len() <= FEW_EVENTS && !events.contains(&event.key) {
                events.push(event.key);
            }
        }
        let promise = steering.promise_of_leads(event);
        let is_on_the_way = promise >= Promise::Fair;
        if !event.history.was_performed {
            event.ties.leads.iter().for_each(|(change, _)| *steering.tries.entry(*change).or_default() += 1);
        }
        let event_was_a_menu = event.is_menu();
        for new in self.events[first_new..].iter_mut().filter(|_| is_the_first || is_on_the_way) {
            new.ties.inherited = match new.usage {
                Usage::Form => Promise::Fair,
                Usage::Composing | Usage::Member if is_on_the_way => Promise::Fair,
                Usage::Other | Usage::Language => Promise::None,
                // The code belongs to what has just opened, but opening was not enough to run it.
                _ if promise >= Promise::Good && !event_was_a_menu => Promise::Fair,
                _ => Promise::Faint,
            };
        }
    }

    pub fn promise(&self, event: &Event) -> Promise {
        self.steering.promise_of_leads(event).max(event.ties.inherited)
    }

    /// Whether an event has reached any of the patch.
    pub fn touches_the_patch(&self, event: EventKey) -> bool {
        self.event(event).is_some_and(|event| event.ties.has_reached)
    }

    /// Whether a step has run changed code that few events do, so that a difference in it is unlikely to be noise.
    pub fn is_particular(&self, reach: &Reach) -> bool {
        let is_particular = |change: Change| {
            self.steering.reached_by.get(&change).is_some_and(|events| self.steering.is_particular(change, events))
        };
        reach.ran.iter().copied().map(Change::Function).any(is_particular)
    }

    /// The changes that few events reach, in their order, each with those events.
    pub fn particular_changes(&self) -> Vec<(Change, &[EventKey])> {
        let all = self.steering.reached_by.iter().map(|(change, events)| (*change, &events[..]));
        let mut changes = Vec::from_iter(all.filter(|(change, events)| self.steering.is_particular(*change, events)));
        changes.sort();
        changes
    }
}
