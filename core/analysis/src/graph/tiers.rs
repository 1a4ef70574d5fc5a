//! Sorts the events into main tasks, other commands and the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Event, Graph, Usage};
use crate::settings::Tier;
use crate::state::{ANY_RECORD, Action, Key, Sample, WidgetKey, page_key, route};

/// The main navigation is what the first window offers, and what the windows behind that offer. A menu is a level too.
const LEVELS_OF_NAVIGATION: usize = 2;
/// A list is opened, and its form reached, from the last of those.
const LEVELS_OF_WORK: usize = LEVELS_OF_NAVIGATION + 1;
/// What has been done in so many like panels is routine.
pub const PRECEDENTS_OF_A_ROUTINE: usize = 3;

/// Where the windows lie, and what has been done in them on both sides.
#[derive(Clone, Debug, Default)]
pub(super) struct Map {
    /// How many levels from the start each window is.
    levels: FxHashMap<WidgetKey, usize>,
    visited: FxHashSet<WidgetKey>,
    given: FxHashSet<Key>,
    /// The parts of each route that a link leads to.
    routes: FxHashMap<WidgetKey, Vec<String>>,
}

impl Map {
    pub fn place(&mut self, window: WidgetKey, level: usize) {
        self.levels.entry(window).and_modify(|known| *known = level.min(*known)).or_insert(level);
    }

    pub fn level_of_window(&self, window: WidgetKey) -> Option<usize> {
        self.levels.get(&window).copied()
    }

    pub fn level(&self, event: &Event) -> usize {
        self.level_of_window(event.window).unwrap_or_default() + 1 + event.kin.menus
    }

    pub fn visit(&mut self, window: WidgetKey) {
        self.visited.insert(window);
    }

    pub fn give(&mut self, event: &Event) {
        self.visited.extend(event.kin.like_page);
        self.given.extend(event.kin.command);
    }

    pub fn has_route(&self, page: WidgetKey) -> bool {
        self.routes.contains_key(&page)
    }

    /// Gives the page that a link counts as. What a test has named has the pages of the records that were there before.
    pub fn add_route(&mut self, target: &str) -> WidgetKey {
        let path = target.split(['?', '#']).next().unwrap_or_default();
        let (route, made) = (route(target), path.split('/').position(|part| part.starts_with(Action::TypeText.text())));
        let parts = Vec::from_iter(route.split('/').map(str::to_owned));
        let is_like = |known: &[String]| {
            let agrees = |(index, (own, their))| own == their || (Some(index) == made && their != ANY_RECORD);
            made.is_some()
                && known.len() == parts.len()
                && parts.iter().zip(known).enumerate().all(agrees)
                && known != parts
        };
        let like = self.routes.iter().filter(|(_, known)| is_like(known)).map(|(page, _)| *page).min();
        self.routes.insert(page_key(&route), parts);
        like.unwrap_or(page_key(&route))
    }
}

impl Graph {
    pub fn tier(&self, event: &Event) -> Tier {
        event.history.tier.unwrap_or_else(|| self.tier_if_new(event))
    }

    fn tier_if_new(&self, event: &Event) -> Tier {
        let (kin, level) = (&event.kin, self.map.level(event));
        let is_routine = self.precedents(event) >= if kin.is_in_a_record { 1 } else { PRECEDENTS_OF_A_ROUTINE };
        let is_visited = kin.like_page.map(|page| self.map.visited.contains(&page));
        let is_a_copy = kin.like_page != kin.page;
        if is_a_copy
            || kin.command.is_some_and(|command| self.map.given.contains(&command))
            || (is_routine && is_visited != Some(false))
        {
            return Tier::Events;
        }
        let is_a_task = match event.usage {
            _ if is_visited == Some(true) || kin.sample > Sample::IfAtOnce => false,
            Usage::Write | Usage::Save | Usage::Export | Usage::Print => level - kin.menus <= LEVELS_OF_NAVIGATION,
            Usage::Form => level <= LEVELS_OF_WORK + 1,
            Usage::Composing => level <= LEVELS_OF_WORK + usize::from(kin.page.is_none() && event.reach.is_in_a_form),
            Usage::Member => level <= LEVELS_OF_NAVIGATION && !event.reach.is_in_layer,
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

    /// How many levels from the start a window is.
    pub fn level_of_window(&self, window: WidgetKey) -> Option<usize> {
        self.map.level_of_window(window)
    }
}
