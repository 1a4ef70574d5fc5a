//! Sorts the events into main tasks, other commands and the rest.

use std::iter::repeat;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Event, Graph, Usage};
use crate::settings::Tier;
use crate::state::{Action, Key, Sample, WidgetKey, page_key, route};

/// The main navigation is what the first window offers, and what the windows behind that offer. A menu is a level too.
const LEVELS_OF_NAVIGATION: usize = 2;
/// A list is opened, and its form reached, from the last of those.
const LEVELS_OF_WORK: usize = LEVELS_OF_NAVIGATION + 1;
/// Each of a page's like panels may do something else, but a page can make them up without end.
const LIKE_COMMANDS: usize = 12;

/// Where the windows lie, and what has been done in them on both sides.
#[derive(Clone, Debug, Default)]
pub(super) struct Map {
    /// How many levels from the start each window is.
    levels: FxHashMap<WidgetKey, usize>,
    visited: FxHashSet<WidgetKey>,
    /// How many events of each command have been compared.
    given: FxHashMap<Key, usize>,
    /// The parts of each route, and which of them name what a test has made.
    routes: FxHashMap<WidgetKey, Vec<(String, bool)>>,
    /// The pages of such records that other records have too.
    copies: FxHashSet<WidgetKey>,
    pub has_saved: bool,
    /// The pages that change their address as their sections unfold.
    pub folding: FxHashSet<WidgetKey>,
}

impl Map {
    pub fn place(&mut self, window: WidgetKey, level: usize) {
        self.levels.entry(window).and_modify(|known| *known = level.min(*known)).or_insert(level);
    }

    pub fn level_of_window(&self, window: WidgetKey) -> Option<usize> {
        self.levels.get(&window).copied()
    }

    pub fn level(&self, event: &Event) -> usize {
        self.level_of_window(event.window).unwrap_or_default().max(event.reach.behind) + 1 + event.kin.menus
    }

    pub fn visit(&mut self, window: WidgetKey) {
        self.visited.insert(window);
    }

    pub fn give(&mut self, event: &Event) {
        self.visited.extend(event.kin.page);
        *self.given.entry(event.kin.command).or_default() += usize::from(!event.history.was_compared);
    }

    pub fn has_route(&self, page: WidgetKey) -> bool {
        self.routes.contains_key(&page)
    }

    pub fn add_route(&mut self, address: &str) {
        let route = route(address);
        let (page, path) = (page_key(&route), address.split(['?', '#']).next().unwrap_or_default());
        let is_made = path.split('/').map(|part| part.starts_with(Action::TypeText.text())).chain(repeat(false));
        let parts = Vec::from_iter(route.split('/').map(str::to_owned).zip(is_made));
        if self.routes.contains_key(&page) {
            return;
        }
        let is_a_copy_of = |copy: &[(String, bool)], original: &[(String, bool)]| {
            let agrees = |(own, their): (&(String, bool), &(String, bool))| !their.1 && (own.1 || own.0 == their.0);
            copy.len() == original.len() && copy.iter().zip(original).all(agrees)
        };
        for (other, known) in &self.routes {
            self.copies.extend(is_a_copy_of(&parts, known).then_some(page));
            self.copies.extend(is_a_copy_of(known, &parts).then_some(*other));
        }
        self.routes.insert(page, parts);
    }

    fn is_made(&self, page: WidgetKey) -> bool {
        self.routes.get(&page).is_some_and(|parts| parts.iter().any(|(_, is_made)| *is_made))
    }
}

impl Graph {
    pub fn tier(&self, event: &Event) -> Tier {
        event.history.tier.unwrap_or_else(|| self.tier_if_new(event))
    }

    fn tier_if_new(&self, event: &Event) -> Tier {
        let (kin, level) = (&event.kin, self.map.level(event));
        let page = kin.page.filter(|_| !(kin.stays_in_its_document && self.map.folding.contains(&event.window)));
        let is_visited = page.map(|page| self.map.visited.contains(&page) && !kin.has_another_target);
        let given = self.map.given.get(&kin.command).copied().unwrap_or(0);
        let is_a_variation = kin.page.is_some() || kin.is_in_a_record || event.usage == Usage::Language;
        let is_routine = given >= if is_a_variation { 1 } else { LIKE_COMMANDS };
        let place = kin.page.unwrap_or(event.window);
        let is_routine = is_routine && is_visited != Some(false) && !event.usage.is_for_a_document();
        // It was enabled only for as long as its menu was closed.
        let is_a_mirage =
            event.reach.is_enabled_at_first && event.reach.opener.is_some() && !self.may_be_feasible(event);
        if self.map.copies.contains(&place) || is_routine || is_a_mirage {
            return Tier::Events;
        }
        // "Save" may have nothing to do, where "Save As" has.
        let tries = if event.usage == Usage::Save && !self.map.has_saved { 2 } else { 1 };
        let is_a_task = match event.usage {
            _ if is_visited == Some(true) || (given >= tries && is_visited.is_none()) => false,
            _ if kin.sample > Sample::IfAtOnce && page != kin.page => return Tier::Events,
            _ if kin.sample > Sample::IfAtOnce || page != kin.page || self.map.is_made(place) => false,
            Usage::Write | Usage::Export | Usage::Print | Usage::Rewrite | Usage::Save => {
                level - kin.menus <= LEVELS_OF_NAVIGATION
            }
            Usage::Form => level <= LEVELS_OF_WORK + 1,
            Usage::Composing if kin.page.is_some() => level <= LEVELS_OF_WORK,
            Usage::Composing => {
                level <= if kin.is_beside_a_submit_button { LEVELS_OF_WORK + 1 } else { LEVELS_OF_NAVIGATION }
            }
            Usage::Member => level <= LEVELS_OF_NAVIGATION && !event.reach.is_in_layer,
            Usage::Navigation if event.reach.needs_enabling || (event.is_menu() && kin.menus > 0) => false,
            Usage::Navigation if kin.page.is_some() => {
                level <= if event.names_a_record() { LEVELS_OF_WORK } else { LEVELS_OF_NAVIGATION }
            }
            Usage::Navigation => {
                level <= LEVELS_OF_NAVIGATION && (event.reach.is_there_at_start || event.is_a_signpost())
            }
            Usage::Command | Usage::Language => false,
            Usage::Other
                if kin.collection.is_some_and(|collection| self.navigates(collection))
                    && event.action == Action::Select =>
            {
                false
            }
            Usage::Other => return Tier::Events,
        };
        if is_a_task { Tier::Tasks } else { Tier::Commands }
    }

    pub fn level(&self, event: &Event) -> usize {
        self.map.level(event)
    }

    /// How many levels from the start a window is.
    pub fn level_of_window(&self, window: WidgetKey) -> Option<usize> {
        self.map.level_of_window(window)
    }
}
