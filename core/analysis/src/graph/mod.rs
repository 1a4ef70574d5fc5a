//! The event-flow graph of one side, learned by watching what each event does.

mod coverage;
mod edges;
mod event;
mod form;
mod kin;
mod leads;
mod learn;
mod outcome;
mod outline;
mod routes;
mod sampling;
mod steering;
mod templates;
mod tiers;
mod tour;
mod usage;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::settings::{Criterion, Settings};
use crate::state::{EventClass, EventKey, Key, Sample, Side, WidgetKey};
pub use coverage::{Coverage, PatchTally, Tally};
pub use edges::Edge;
use edges::Edges;
pub use event::{Doubt, Event, Failure};
pub use kin::page_of;
pub use leads::{Change, Promise};
pub use outcome::Outcome;
use sampling::Series;
use steering::Steering;
use tiers::Map;
use tour::Tour;
pub use usage::Usage;

/// Sections are dealt out by chance, so it takes several to even the work out.
const SECTIONS_FOR_A_JOB: usize = 4;

#[derive(Clone, Debug)]
pub struct Graph {
    side: Side,
    /// There is no other side, so to perform an event is to cover it.
    is_sole: bool,
    /// Of repeated structures, only a part is tested.
    samples: bool,
    /// A control that several windows have is one event, unless what follows it is to be tested.
    joins_twins: bool,
    /// The user has given a login, so there is no way back from signing out.
    has_session: bool,
    events: Vec<Event>,
    indices: FxHashMap<EventKey, usize>,
    may_follow: Edges,
    /// For each collection, the members that brought up events never seen before.
    navigators: FxHashMap<WidgetKey, BTreeSet<EventKey>>,
    /// The names of the collections and repeated controls of which some may go untested, and which kind of sample.
    sampled: BTreeMap<WidgetKey, (String, Sample)>,
    series: Series,
    /// The events that tests must leave alone, in words.
    skipped: BTreeMap<EventKey, String>,
    /// Where the links lead that have been followed.
    followed: FxHashSet<Key>,
    /// For each pattern of repeated panels, how many of its events have been performed.
    patterns: FxHashMap<Key, usize>,
    map: Map,
    /// For each control that several windows have, the index of the event that stands for all.
    twins: FxHashMap<Key, usize>,
    /// The event and the text that each key of a form's entries stands for.
    typings: FxHashMap<EventKey, (EventKey, String)>,
    steering: Steering,
    tour: Tour,
}

impl Graph {
    pub fn new(side: Side, settings: &Settings) -> Self {
        Self {
            side,
            is_sole: settings.mode.has_one_side(),
            samples: !settings.no_sampling,
            joins_twins: !settings.no_sampling
                && matches!(settings.coverage, None | Some(Criterion::Tasks | Criterion::Event)),
            has_session: settings.has_session,
            events: Vec::new(),
            indices: FxHashMap::default(),
            may_follow: Edges::default(),
            navigators: FxHashMap::default(),
            sampled: BTreeMap::new(),
            series: Series::default(),
            skipped: BTreeMap::new(),
            followed: FxHashSet::default(),
            patterns: FxHashMap::default(),
            map: Map::default(),
            twins: FxHashMap::default(),
            typings: FxHashMap::default(),
            steering: Steering::new(settings),
            tour: Tour::default(),
        }
    }

    pub fn event(&self, key: EventKey) -> Option<&Event> {
        self.indices.get(&key).map(|index| &self.events[*index])
    }

    /// The vertices, in the order of their discovery.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| self.is_vertex(event))
    }

    /// Those outside the sample too.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter()
    }

    /// Whether an event is in the sample that gets tested.
    pub fn is_vertex(&self, event: &Event) -> bool {
        let is_sampled = event.kin.sample <= Sample::IfAtOnce
            || event.history.was_performed
            || event.kin.page.is_some()
            || event.kin.collection.is_some_and(|collection| self.navigates(collection));
        let standing = event.kin.twin.filter(|_| self.joins_twins).and_then(|twin| self.twins.get(&twin));
        is_sampled && standing.is_none_or(|standing| self.events[*standing].window == event.window)
    }

    /// The event and the text that a key stands for, if it is one of a form's entries.
    pub fn typing(&self, key: EventKey) -> Option<&(EventKey, String)> {
        self.typings.get(&key)
    }

    /// Whether the latest tour has signed out or changed the language.
    pub fn has_left(&self) -> bool {
        self.tour.has_left
    }

    /// One member that reveals a details panel is data; a second with a panel of its own is navigation.
    fn navigates(&self, collection: WidgetKey) -> bool {
        self.navigators.get(&collection).is_some_and(|members| members.len() > 1)
    }

    pub(crate) fn settle_doubt(&mut self, key: EventKey, doubt: Doubt) {
        self.events[self.indices[&key]].matching.doubt = doubt;
    }

    /// Takes each event that AFTER has elsewhere, with its partner and whether the two have been compared.
    pub(crate) fn relocate(&mut self, relocations: &BTreeMap<EventKey, (EventKey, bool)>) {
        let ways: FxHashSet<_> = relocations.keys().flat_map(|event| self.reaching_path(*event)).collect();
        for event in &mut self.events {
            let relocation = relocations.get(&event.key);
            event.matching.relocated = relocation.map(|(partner, _)| *partner);
            event.history.was_compared =
                relocation.map_or(event.history.was_compared, |(_, was_compared)| *was_compared);
            event.matching.leads_to_relocated = ways.contains(&event.key) && event.partner().is_none();
        }
    }

    pub fn edge(&self, from: EventKey, to: EventKey) -> Option<&Edge> {
        self.may_follow.get(*self.indices.get(&from)?, *self.indices.get(&to)?)
    }

    /// The edges that leave an event, feasible or not.
    pub fn edges(&self, from: EventKey) -> impl Iterator<Item = (&Event, &Edge)> {
        let edges = self.indices.get(&from).into_iter().flat_map(|from| self.may_follow.leaving(*from));
        edges.map(|(to, edge)| (&self.events[to], edge)).filter(|(to, _)| self.is_vertex(to))
    }

    /// The events that may follow an event.
    pub fn followers(&self, from: EventKey) -> impl Iterator<Item = &Event> {
        self.edges(from).filter(|(_, edge)| edge.witness().is_some()).map(|(event, _)| event)
    }

    /// The system-interaction events that may follow an event with only reaching events between.
    pub fn system_followers(&self, from: EventKey) -> Vec<&Event> {
        let (mut seen, mut frontier, mut found) = (FxHashSet::default(), vec![from], Vec::new());
        while let Some(key) = frontier.pop() {
            for event in self.followers(key).filter(|event| seen.insert(event.key)) {
                match event.class {
                    Some(EventClass::SystemInteraction) => found.push(event),
                    Some(_) => frontier.push(event.key),
                    None => {}
                }
            }
        }
        found
    }

    /// The events that make an event available after a fresh start.
    pub fn reaching_path(&self, key: EventKey) -> Vec<EventKey> {
        let mut path = Vec::new();
        self.reach(key, &mut vec![key], &mut path);
        path
    }

    fn reach(&self, key: EventKey, pending: &mut Vec<EventKey>, path: &mut Vec<EventKey>) {
        let Some(event) = self.event(key) else { return };
        let is_menu = |key: EventKey| self.event(key).is_some_and(Event::is_menu);
        // A menu that fills as it opens is on the way to the item's own menu anyway.
        let revealer =
            event.reach.revealers.first().filter(|revealer| !event.reach.is_there_at_start && !is_menu(**revealer));
        let enabler =
            event.reach.enablers.first().filter(|enabler| !event.reach.is_enabled_at_first && !is_menu(**enabler));
        for &need in revealer.into_iter().chain(enabler).chain(&event.reach.opener) {
            // Menus close again, whereas the effects of other events last.
            if !pending.contains(&need) && (is_menu(need) || !path.contains(&need)) {
                pending.push(need);
                self.reach(need, pending, path);
                pending.pop();
                path.push(need);
            }
        }
    }

    /// Names the events that are best tested by one tour, since they lie near each other. `known` is the graph that the
    /// tours were planned from. An event that only its finder can have seen has none.
    pub fn neighbourhood(&self, event: &Event, known: &Self, jobs: usize) -> Option<Key> {
        let page = event.kin.page.unwrap_or(event.kin.home);
        let section = self.map.routes.section(page, &known.map.routes, SECTIONS_FOR_A_JOB * jobs);
        let twin = || Some(&known.events[*known.twins.get(&event.kin.twin.filter(|_| self.joins_twins)?)?]);
        match (section, known.event(event.key).or_else(twin)) {
            (Some(_), None) if event.kin.page.is_none() => None,
            (Some(section), _) => Some(section),
            (None, None) => None,
            (None, Some(old)) if old.reach.is_there_at_start => Some(old.key.0),
            (None, Some(old)) => Some(old.reach.revealers.first().unwrap_or(&old.key).0),
        }
    }

    /// Whether it is a link to where another has led already.
    pub fn leads_nowhere_new(&self, event: &Event) -> bool {
        event.kin.target.is_some_and(|target| self.followed.contains(&target))
    }

    /// In how many other panels of its row the same thing has been done, or how many pages like its target were seen.
    pub fn precedents(&self, event: &Event) -> usize {
        let in_panels = event.kin.pattern.and_then(|pattern| self.patterns.get(&pattern)).copied().unwrap_or(0);
        in_panels.max(event.kin.folder.map_or(0, |folder| self.map.templates.repeats_in(folder)))
    }

    pub fn skipped(&self) -> BTreeSet<&str> {
        self.skipped.values().map(String::as_str).collect()
    }

    /// The collections and repeated controls of which only the first were tested.
    pub fn sampled(&self) -> impl Iterator<Item = &str> {
        let is_cut = |key: WidgetKey, sample: Sample| sample == Sample::Never || !self.navigates(key);
        self.sampled.iter().filter(move |(key, (_, sample))| is_cut(**key, *sample)).map(|(_, (name, _))| name.as_str())
    }
}
