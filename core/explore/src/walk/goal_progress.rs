//! The steps toward one goal.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Scene;
use super::route::Router;
use crate::graph::Event;
use crate::remaining::{Goal, Link};
use crate::state::{EventKey, Offer, WidgetKey};
use crate::trace::RESTART;

/// How many moves may be spent on the way to one event.
const LONGEST_DETOUR: usize = 24;

pub struct GoalProgress {
    pub goal: Goal,
    /// How many of its events have been performed.
    done: usize,
    tried: FxHashMap<EventKey, usize>,
    detour: usize,
    /// Another event of the same command may stand in for one that is not there.
    takes_the_like: bool,
    /// So the goal's own event is still to be tested, unless its command needs no more.
    pub has_taken_the_like: bool,
}

impl GoalProgress {
    pub fn new(goal: Goal, done: usize) -> Self {
        Self { goal, done, tried: FxHashMap::default(), detour: 0, takes_the_like: false, has_taken_the_like: false }
    }

    pub fn taking_the_like(goal: Goal) -> Self {
        Self { takes_the_like: true, ..Self::new(goal, 0) }
    }

    pub fn is_reached(&self) -> bool {
        match self.goal.link {
            Link::Walk { steps, .. } | Link::Blind(steps) => self.done == steps,
            _ => self.done == self.goal.events.len(),
        }
    }

    /// Notes that the leading side performed an event.
    pub fn note(&mut self, event: EventKey, scene: &Scene<'_>) {
        *self.tried.entry(event).or_default() += 1;
        if matches!(self.goal.link, Link::Walk { .. } | Link::Blind(_)) {
            (self.done, self.detour) = (self.done + 1, 0);
        } else if self.awaited().map(|key| scene.event_of(key)) == Some(event) {
            self.advance();
        }
    }

    fn advance(&mut self) {
        (self.done, self.detour) = (self.done + 1, 0);
        self.tried.clear();
    }

    /// Whether too many moves have gone into the next event.
    pub fn is_weary(&self) -> bool {
        self.detour > LONGEST_DETOUR
    }

    pub fn awaits_restart(&self) -> bool {
        self.awaited() == Some(RESTART)
    }

    /// The next of the goal's events.
    pub fn awaited(&self) -> Option<EventKey> {
        self.goal.events.get(self.done).copied()
    }

    /// The leading side's next event, or none if the goal is out of reach or awaits a restart.
    pub fn next(&mut self, scene: &Scene<'_>) -> Option<Offer> {
        self.detour += 1;
        if self.goal.link == Link::Recorded {
            return scene.view().offer(scene.event_of(self.awaited()?)).copied();
        }
        while !self.awaits_restart() {
            if let Some(like) =
                self.awaited().filter(|_| self.takes_the_like).and_then(|key| scene.stand_in(key, self.done > 0))
            {
                self.goal.events[self.done] = like;
                self.has_taken_the_like = true;
            }
            let offer = if self.is_weary() { None } else { self.choose(scene) };
            if offer.is_some() || self.goal.link != Link::Free || self.done + 1 >= self.goal.events.len() {
                return offer;
            }
            self.advance();
        }
        None
    }

    fn choose(&self, scene: &Scene<'_>) -> Option<Offer> {
        match self.goal.link {
            Link::Walk { window, .. } => return self.wander(scene, window),
            Link::Blind(_) => return self.chance(scene).choice(Vec::from_iter(scene.view().available().copied())),
            _ => {}
        }
        let target = scene.event_of(self.awaited()?);
        let has_begun = self.done > 0;
        if has_begun && self.goal.link == Link::Adjacent {
            return scene.performable(target);
        }
        let mut router = Router::new(scene, &self.tried, has_begun && self.goal.link == Link::Reaching);
        let prerequisite =
            self.unprepared(scene).find_map(|event| router.toward(event)).filter(|hop| hop.offer.event != target);
        prerequisite.or_else(|| router.toward(target)).map(|hop| hop.offer)
    }

    /// Later events of the goal that must be made ready before its first, because nothing may come between.
    fn unprepared<'a>(&'a self, scene: &'a Scene<'_>) -> impl Iterator<Item = EventKey> + 'a {
        let events = if self.done == 0 && self.goal.link != Link::Free { &self.goal.events[..] } else { &[] };
        let later = events.iter().skip(1).filter_map(|key| scene.graph.event(*key));
        let unready = later.filter(|event| scene.view().offer(event.key).is_none_or(|offer| !offer.enabled));
        unready
            .filter(|event| {
                !event.reach.revealers.iter().chain(&event.reach.enablers).any(|helper| events.contains(helper))
            })
            .map(|event| event.key)
    }

    fn chance(&self, scene: &Scene<'_>) -> Rng {
        Rng::with_seed(self.goal.id.nth(self.done).0 ^ scene.evidence.settings.seed)
    }

    /// A random event, of those that this walk has performed least.
    fn wander(&self, scene: &Scene<'_>, window: Option<WidgetKey>) -> Option<Offer> {
        let mut rng = self.chance(scene);
        let events = scene.view().available().filter_map(|offer| scene.graph.event(offer.event));
        let harmless = events.filter(|event| scene.graph.is_vertex(event) && !scene.may_end_tour(event));
        let ranked = harmless.filter_map(|event| {
            let rank = (window.is_some_and(|window| window != event.window), self.tried.get(&event.key), rng.u32(..));
            Some((rank, scene.performable(event.key)?))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, offer)| offer)
    }
}

impl Scene<'_> {
    /// What gives the command of an event that is not there.
    fn stand_in(&self, key: EventKey, has_typed: bool) -> Option<EventKey> {
        let event = self.graph.event(key).filter(|_| self.view().offer(key).is_none())?;
        let mut others = self.view().available().filter_map(|offer| self.graph.event(offer.event));
        // A page that saves a draft by itself moves to the draft's address.
        let is_its_like =
            |other: &Event| has_typed && other.usage == event.usage && other.wording.caption == event.wording.caption;
        let is_of_use = |other: &Event| has_typed || !other.is_covered();
        others
            .find(|other| (other.command() == event.command() || is_its_like(other)) && is_of_use(other))
            .map(|other| other.key)
    }
}
