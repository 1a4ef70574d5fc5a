//! Finds the way to an event from the present state, by what is known to reveal and enable it.
//!
//! May-follow edges would mislead here: they record all that was available after an event, not what it brought about.

use rustc_hash::FxHashMap;

use super::Scene;
use crate::graph::{Event, Graph, Usage};
use crate::state::words::{sounds_like_cancelling, sounds_like_closing};
use crate::state::{Action, EventClass, EventKey, Key, Meaning, Offer, Role, View, WidgetKey};

/// Dialogs of one kind can be stacked, so one way out may be needed more than once.
const TRIES_AT_AN_ESCAPE: usize = 2;
const MAX_STEPS_BACK: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Hop {
    /// The first thing to do.
    pub offer: Offer,
    /// About how many steps come before the target.
    pub cost: usize,
}

pub struct Router<'a> {
    /// In lockstep: the scene, in which the other side must be able to follow.
    scene: Option<&'a Scene<'a>>,
    graph: &'a Graph,
    view: &'a View,
    /// How often each event has already been performed on the way to this target.
    tried: &'a FxHashMap<EventKey, usize>,
    only_reaching: bool,
    known: FxHashMap<EventKey, Option<Hop>>,
    escape: Option<Offer>,
    /// The events of this view that have not been tried: by what they share with their twins, and by where they lead.
    twins: FxHashMap<Key, EventKey>,
    links: FxHashMap<WidgetKey, EventKey>,
}

impl<'a> Router<'a> {
    pub fn new(scene: &'a Scene<'a>, tried: &'a FxHashMap<EventKey, usize>, only_reaching: bool) -> Self {
        Self::on(Some(scene), &scene.graph, scene.view(), tried, only_reaching)
    }

    /// For AFTER's own way, on which BEFORE stands still.
    pub fn of_after(scene: &'a Scene<'a>) -> Self {
        Self::on(None, &scene.evidence.graphs.after, &scene.now.views.after, &scene.detour, false)
    }

    fn on(
        scene: Option<&'a Scene<'a>>,
        graph: &'a Graph,
        view: &'a View,
        tried: &'a FxHashMap<EventKey, usize>,
        only_reaching: bool,
    ) -> Self {
        let offers = view.offers().iter().rev().filter(|offer| offer.enabled && !tried.contains_key(&offer.event));
        let events = offers.filter_map(|offer| graph.event(offer.event)).filter(|event| !event.history.ends_tour);
        let twins = events.clone().filter_map(|event| Some((event.twin()?, event.key))).collect();
        let links = events
            .filter(|event| event.usage != Usage::Language)
            .filter_map(|event| Some((event.page()?, event.key)))
            .collect();
        let known = FxHashMap::default();
        let mut router = Self { scene, graph, view, tried, only_reaching, known, escape: None, twins, links };
        router.escape = router.escape();
        router
    }

    fn can_be_followed(&self, offer: &Offer) -> bool {
        self.scene.is_none_or(|scene| scene.mirror(offer).is_some())
    }

    pub fn toward(&mut self, target: EventKey) -> Option<Hop> {
        if let Some(known) = self.known.get(&target) {
            return *known;
        }
        // A way that leads through its own target is no way.
        self.known.insert(target, None);
        let hop = self.search(target);
        self.known.insert(target, hop);
        hop
    }

    fn search(&mut self, target: EventKey) -> Option<Hop> {
        let (graph, view) = (self.graph, self.view);
        let Some(offer) = view.offer(target) else {
            let event = graph.event(target)?;
            // A page that has just been entered will have no more on it the next time.
            let is_a_way_in =
                |key: &EventKey| graph.event(*key).is_some_and(|it| it.window != event.window || it.page().is_some());
            let has_entered = self.view.is_of_a_page() && view.shows_window(event.window) && self.has_left_a_page();
            let revealers =
                Vec::from_iter(event.reach.revealers.iter().copied().filter(|key| !(has_entered && is_a_way_in(key))));
            let ways = [self.toward_page(event.window), self.through(&revealers)];
            return ways.into_iter().flatten().min_by_key(|hop| hop.cost);
        };
        let opener = view.opener(offer.place);
        if !offer.enabled {
            // Some menus bring their items up to date only as they open, which makes the opener an enabler.
            self.through(&graph.event(target)?.reach.enablers)
        } else if !offer.showing {
            self.toward(opener?.event).map(|hop| Hop { cost: hop.cost + 1, ..hop })
        } else if offer.blocked {
            self.escape.map(|offer| Hop { offer, cost: 1 })
        } else {
            (offer.is_available() && self.can_be_followed(offer)).then_some(Hop { offer: *offer, cost: 0 })
        }
    }

    fn through(&mut self, helpers: &[EventKey]) -> Option<Hop> {
        let (graph, tried, only_reaching) = (self.graph, self.tried, self.only_reaching);
        let helpers = helpers.iter().filter_map(|helper| graph.event(*helper)).filter(|helper| {
            let is_allowed = !only_reaching || helper.class != Some(EventClass::SystemInteraction);
            is_allowed
                && !helper.history.ends_tour
                && tried.get(&helper.key).copied().unwrap_or(0) <= usize::from(helper.is_menu())
        });
        helpers
            .filter_map(|helper| self.toward_input_of(helper).or_else(|| self.toward_any_twin(helper)))
            .min_by_key(|hop| hop.cost)
            .map(|hop| Hop { cost: hop.cost + 1, ..hop })
    }

    fn has_left_a_page(&self) -> bool {
        let mut tried = self.tried.keys().filter_map(|key| self.graph.event(*key));
        tried.any(|event| event.page().is_some() || event.action == Action::Back)
    }

    /// On the way somewhere, the same control of the present page will do.
    fn toward_any_twin(&mut self, helper: &Event) -> Option<Hop> {
        let twin = helper.twin().and_then(|twin| self.twins.get(&twin)).copied();
        let twin = twin.filter(|_| self.view.offer(helper.key).is_none());
        twin.and_then(|twin| self.toward(twin)).or_else(|| self.toward(helper.key))
    }

    /// By any link to it, or by going back.
    fn toward_page(&mut self, page: WidgetKey) -> Option<Hop> {
        if self.view.shows_window(page) || self.only_reaching {
            return None;
        }
        let by_link = self.links.get(&page).copied().and_then(|link| self.toward(link));
        let by_link = by_link.map(|hop| Hop { cost: hop.cost + 1, ..hop });
        by_link.or_else(|| {
            let backs = self
                .tried
                .iter()
                .filter(|(key, _)| self.graph.event(**key).is_some_and(|it| it.action == Action::Back));
            let left = MAX_STEPS_BACK.saturating_sub(backs.map(|(_, times)| times).sum());
            let steps = 1 + self.scene?.pages.iter().rev().take(left).position(|earlier| *earlier == page)?;
            let back = self.view.offers().iter().find(|offer| offer.action == Action::Back)?.event;
            self.toward(back).map(|hop| Hop { cost: hop.cost + steps, ..hop })
        })
    }

    /// The way to fill a field that a helper needs. What AFTER does on its own way must leave no trace.
    fn toward_input_of(&mut self, helper: &Event) -> Option<Hop> {
        let may_type = self.scene.is_some() && !self.only_reaching;
        let is_due = |input: &&EventKey| {
            may_type && self.view.is_blank(**input) == Some(true) && !self.tried.contains_key(input)
        };
        let input = *helper.reach.inputs.iter().find(is_due)?;
        self.toward(input).map(|hop| Hop { cost: hop.cost + 1, ..hop })
    }

    /// The likeliest way out of an open menu, a layer or a modal window.
    fn escape(&self) -> Option<Offer> {
        let (view, tried) = (self.view, self.tried);
        if view.has_open_menu() {
            return view.dismissal();
        }
        // Then "Cancel" is a command to give once, and needs no visit of its own.
        let is_tiered = self.scene.is_some_and(|scene| scene.evidence.settings.is_tiered());
        let rank = |offer: &Offer| {
            let (event, tries) = (self.graph.event(offer.event)?, tried.get(&offer.event).copied().unwrap_or(0));
            // To stay, when a page asks whether to leave it, would undo the step.
            if self.view.is_of_a_page() && Meaning::Staying.is_all_of(&event.wording.caption) {
                return None;
            }
            let is_known = event.class == Some(EventClass::Termination);
            let is_likely = offer.action.puts_away() || sounds_like_closing(&event.wording.caption);
            let is_unknown = !event.history.was_performed && offer.action == Action::Click;
            let is_way_out =
                (is_known || is_likely || is_unknown) && !event.history.ends_tour && tries < TRIES_AT_AN_ESCAPE;
            (is_way_out && self.can_be_followed(offer)).then_some((
                !is_known && !is_likely,
                tries,
                // A layer lies over whatever else there is.
                event.role != Role::Layer,
                !(is_tiered && !event.history.was_performed && sounds_like_cancelling(&event.wording.caption)),
                !is_known,
                !offer.action.puts_away(),
            ))
        };
        let in_front = view.available().filter(|offer| {
            Some(offer.place.window) == view.active() || view.widget(offer.place).node.role == Role::Layer
        });
        in_front.filter_map(|offer| Some((rank(offer)?, *offer))).min_by_key(|(rank, _)| *rank).map(|(_, offer)| offer)
    }
}
