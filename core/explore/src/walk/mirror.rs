//! Keeps AFTER in step with BEFORE.

use rustc_hash::FxHashMap;

use super::Scene;
use super::route::Router;
use crate::graph::Doubt;
use crate::state::words::sounds_like_closing;
use crate::state::{Action, EventKey, Offer, Pair, Prop, Role, Side, WidgetKey};

/// A window may come up again and again, but one that outlasts this many tries at closing it is there to stay.
const TRIES_AT_CLOSING: usize = 3;
/// Dialogs can take turns for ever, like a question and the complaint that it was not answered.
const CLOSINGS_IN_A_ROW: usize = 12;

impl Scene<'_> {
    /// What each side must do next so that the leading side's available `offer` gets performed on both. It is none
    /// if AFTER cannot follow.
    pub(super) fn mirror(&self, offer: &Offer) -> Option<Pair<Option<Offer>>> {
        if let Some(side) = self.alone {
            return Some(Pair::only(side, *offer));
        }
        let after = &self.now.views.after;
        if offer.action == Action::Dismiss {
            return Some(Pair::new(Some(*offer), after.dismissal()));
        }
        let event = self.graph.event(offer.event);
        if let Some(partner) = event.and_then(|event| event.matching.relocated) {
            let hop = Router::of_after(self).toward(partner)?;
            return Some(Pair::new((hop.offer.event == partner).then_some(*offer), Some(hop.offer)));
        }
        if event.is_some_and(|event| event.matching.leads_to_relocated) {
            return Some(Pair::only(Side::Before, *offer));
        }
        if event.is_some_and(|event| event.matching.doubt == Doubt::Refuted) {
            return None;
        }
        let is_menu = self.view().widget(offer.place).node.role == Role::Menu;
        let Some(partner) = self.now.counterpart(Side::Before, offer) else {
            // Opening a menu changes nothing, and what it holds may have partners elsewhere.
            return is_menu.then(|| Pair::only(Side::Before, *offer));
        };
        if partner.is_available() {
            return Some(Pair::new(Some(*offer), Some(partner)));
        }
        if is_menu && after.widget(partner.place).node.is(Prop::Expanded) {
            return Some(Pair::only(Side::Before, *offer));
        }
        let own_way = after.opener(partner.place).filter(Offer::is_available).or(after.dismissal());
        own_way.filter(|_| partner.enabled).map(|offer| Pair::only(Side::After, offer))
    }

    /// Whether a detour has left the sides different in a window that is in use.
    pub(super) fn is_parted(&self) -> bool {
        let windows = &self.now.views.before.windows;
        self.now.parted.before.iter().any(|window| !windows[*window].root().node.is(Prop::Blocked))
    }

    /// The leading side's event, if it is available and AFTER can follow.
    pub(super) fn performable(&self, event: EventKey) -> Option<Offer> {
        self.view().offer(event).filter(|offer| offer.is_available() && self.mirror(offer).is_some()).copied()
    }
}

/// Closes the windows that only one side has, and those that a detour has made different, so that the tour can go on.
#[derive(Default)]
pub struct Resync {
    tries: FxHashMap<(Side, WidgetKey), usize>,
    in_a_row: usize,
}

/// A modal window that only one side has will not close.
pub struct Diverged;

impl Resync {
    /// A BEFORE that `is_played` takes no orders, and comes back into step by itself or not at all.
    pub fn next(&mut self, scene: &Scene<'_>, is_played: bool) -> Result<Option<(Side, Offer)>, Diverged> {
        let now = &scene.now;
        self.tries.retain(|(side, window), _| now.views[*side].shows_window(*window));
        for side in Side::BOTH.into_iter().filter(|side| scene.alone.is_none() && !(is_played && *side == Side::Before))
        {
            let view = &now.views[side];
            let is_stray = |index: usize| {
                now.pairing.window(side, index).is_none()
                    || (!is_played && index > 0 && now.parted[side].contains(&index))
            };
            for (index, window) in view.visible().rev().filter(|(index, _)| is_stray(*index)) {
                let root = window.root();
                if root.node.is(Prop::Blocked) {
                    continue;
                }
                let tries = self.tries.entry((side, root.key)).or_default();
                let is_closer = |offer: &&Offer| {
                    offer.action.puts_away() || sounds_like_closing(view.widget(offer.place).node.caption())
                };
                let mut closers: Vec<_> =
                    view.available().filter(|offer| offer.place.window == index).filter(is_closer).copied().collect();
                // A click on the page would take the selection away, on this side alone.
                closers.sort_by_key(|offer| offer.action == Action::ClickOutside);
                let closer = closers
                    .get(*tries)
                    .or(closers.last())
                    .copied()
                    .or(view.dismissal().filter(|_| !root.node.actions.is_empty()));
                match closer.filter(|_| *tries < TRIES_AT_CLOSING && self.in_a_row < CLOSINGS_IN_A_ROW) {
                    Some(closer) => {
                        (*tries, self.in_a_row) = (*tries + 1, self.in_a_row + 1);
                        return Ok(Some((side, closer)));
                    }
                    None if root.node.is(Prop::Modal) => return Err(Diverged),
                    None => {}
                }
            }
        }
        self.in_a_row = 0;
        Ok(None)
    }
}
