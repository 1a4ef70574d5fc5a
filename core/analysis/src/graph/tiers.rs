//! Sorts the events into main tasks, other commands and the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::routes::Routes;
use super::templates::Templates;
use super::{Event, Graph, Usage};
use crate::settings::Tier;
use crate::state::{Action, Key, Role, Sample, WidgetKey};

/// The main navigation is what the first window offers, and what the windows behind that offer. A menu is a level too.
const LEVELS_OF_NAVIGATION: usize = 2;
/// A list is opened, and its form reached, from the last of those.
const LEVELS_OF_WORK: usize = LEVELS_OF_NAVIGATION + 1;
/// Each of a page's like panels may do something else, but a page can make them up without end.
const LIKE_COMMANDS: usize = 12;
/// The fields and texts of one name in a window are mostly the same for another kind of record.
const LIKE_FIELDS: usize = 2;

/// Where the windows lie, and what has been done in them on both sides.
#[derive(Clone, Debug, Default)]
pub(super) struct Map {
    /// How many levels from the start each window is.
    levels: FxHashMap<WidgetKey, usize>,
    visited: FxHashSet<WidgetKey>,
    /// How many events of each command have been compared.
    given: FxHashMap<Key, usize>,
    pub routes: Routes,
    pub templates: Templates,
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
}

impl Graph {
    pub fn tier(&self, event: &Event) -> Tier {
        event.history.tier.unwrap_or_else(|| self.tier_if_new(event))
    }

    fn tier_if_new(&self, event: &Event) -> Tier {
        let is_a_copy = self.map.routes.is_a_copy(event.kin.page.unwrap_or(event.window));
        // Otherwise a longer run would owe what a shorter one never meets.
        if !event.reach.is_within_commands || is_a_copy || self.is_routine(event) || self.is_a_mirage(event) {
            return Tier::Events;
        }
        let is_sampled = event.kin.sample <= Sample::IfAtOnce;
        let only_unfolds = self.new_page(event) != event.kin.page;
        match event.usage {
            Usage::Other if !self.swaps_panels(event) => Tier::Events,
            _ if self.has_been_done(event) => Tier::Commands,
            _ if !is_sampled && only_unfolds => Tier::Events,
            _ if !is_sampled || only_unfolds => Tier::Commands,
            _ if self.map.routes.is_made(event.kin.page.unwrap_or(event.window)) => Tier::Commands,
            _ if self.is_near_enough_for_a_task(event) => Tier::Tasks,
            _ => Tier::Commands,
        }
    }

    /// The page that a link leads to, unless it only unfolds a section of its own.
    fn new_page(&self, event: &Event) -> Option<WidgetKey> {
        event.kin.page.filter(|_| !(event.kin.stays_in_its_document && self.map.folding.contains(&event.window)))
    }

    /// For a link: whether both sides have been where it leads.
    fn leads_to_a_visited_page(&self, event: &Event) -> Option<bool> {
        self.new_page(event).map(|page| self.map.visited.contains(&page) && !event.kin.has_another_target)
    }

    /// How many events of its command have run on both sides.
    pub fn times_given(&self, event: &Event) -> usize {
        self.map.given.get(&event.kin.command).copied().unwrap_or(0)
    }

    /// Whether its command has been given often enough with other data.
    fn is_routine(&self, event: &Event) -> bool {
        let enough = match event.role {
            _ if event.kin.page.is_some() || event.kin.is_in_a_record || event.usage == Usage::Language => 1,
            Role::RadioMenuItem => 1,
            Role::Label | Role::TextField | Role::TextArea => LIKE_FIELDS,
            _ => LIKE_COMMANDS,
        };
        self.times_given(event) >= enough
            && self.leads_to_a_visited_page(event) != Some(false)
            && !event.usage.is_for_a_document()
    }

    /// Whether it was enabled only for as long as its menu was closed.
    fn is_a_mirage(&self, event: &Event) -> bool {
        event.reach.is_enabled_at_first && event.reach.opener.is_some() && !self.may_be_feasible(event)
    }

    /// Whether another event has done its task.
    fn has_been_done(&self, event: &Event) -> bool {
        // "Save" may have nothing to do, where "Save As" has.
        let tries = if event.usage == Usage::Save && !self.map.has_saved { 2 } else { 1 };
        self.leads_to_a_visited_page(event).unwrap_or_else(|| self.times_given(event) >= tries)
    }

    fn swaps_panels(&self, event: &Event) -> bool {
        event.action == Action::Select && event.kin.collection.is_some_and(|collection| self.navigates(collection))
    }

    fn is_near_enough_for_a_task(&self, event: &Event) -> bool {
        let kin = &event.kin;
        let deepest = match event.usage {
            Usage::Write | Usage::Export | Usage::Print | Usage::Rewrite | Usage::Save => {
                LEVELS_OF_NAVIGATION + kin.menus
            }
            Usage::Form => LEVELS_OF_WORK + 1,
            Usage::Composing if kin.page.is_some() => LEVELS_OF_WORK,
            Usage::Composing if kin.is_beside_a_submit_button => LEVELS_OF_WORK + 1,
            Usage::Composing | Usage::FileMenu => LEVELS_OF_NAVIGATION,
            Usage::Member if !event.reach.is_in_layer => LEVELS_OF_NAVIGATION,
            Usage::Navigation if event.reach.needs_enabling || (event.is_menu() && kin.menus > 0) => return false,
            Usage::Navigation if kin.page.is_some() && event.names_a_record() => LEVELS_OF_WORK,
            Usage::Navigation if kin.page.is_some() || event.reach.is_there_at_start || event.is_a_signpost() => {
                LEVELS_OF_NAVIGATION
            }
            _ => return false,
        };
        self.map.level(event) <= deepest
    }

    pub fn level(&self, event: &Event) -> usize {
        self.map.level(event)
    }

    /// How many levels from the start a window is.
    pub fn level_of_window(&self, window: WidgetKey) -> Option<usize> {
        self.map.level_of_window(window)
    }
}
