//! The event-flow graphs of both sides as one map: BEFORE's events and those that only AFTER has, by window.

mod diagram;
mod layout;

use rustc_hash::{FxHashMap, FxHashSet};

use super::wording;
use crate::evidence::Tours;
use crate::graph::{Event, Graph};
use crate::state::{Action, EventKey, Pair, Side, WidgetKey};
pub use diagram::{Diagram, Frame, Subject, Vertex};

/// Up to this many events are shown all at once.
const FEW_EVENTS: usize = 80;

/// How much of the map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Windows,
    Events,
    Window(WidgetKey),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Covered,
    NotCovered,
    Infeasible,
    /// An excerpt does not tell.
    LeftOut,
}

#[derive(Clone, Debug)]
pub struct MappedEvent {
    pub event: Event,
    pub reach: Reach,
    /// The side that has it, if the other never did.
    pub only: Option<Side>,
    /// Its words in AFTER, if they are others.
    pub new_words: Option<String>,
    /// These are indices into the map's events.
    pub followers: Vec<usize>,
    pub path: Vec<usize>,
    /// The event that opens its menu, page or window.
    pub entry: Option<usize>,
}

impl Reach {
    pub fn words(self) -> &'static str {
        match self {
            Self::Covered => "tested",
            Self::NotCovered => "not tested",
            Self::Infeasible => "never possible",
            Self::LeftOut => "not in this excerpt",
        }
    }
}

impl MappedEvent {
    /// All that a vertex shows by its looks.
    pub fn traits(&self) -> Vec<String> {
        let traits = [
            self.event.class.map(|class| class.words().to_owned()),
            Some(self.reach.words().to_owned()),
            self.event.reach.is_initial.then(|| "available at the start".to_owned()),
            self.only.map(|side| format!("{} only", wording::side(side).to_lowercase())),
        ];
        traits.into_iter().flatten().collect()
    }

    pub fn description(&self) -> String {
        format!("{} ({})", self.event.wording.words, self.traits().join(", "))
    }

    /// Short enough for a vertex.
    pub fn label(&self) -> String {
        let event = &self.event;
        let name = if event.wording.caption.is_empty() { event.role.words() } else { &event.wording.caption };
        match event.action {
            Action::Click | Action::Select => name.to_owned(),
            Action::Dismiss => "close the menu".to_owned(),
            action => format!("{}: {name}", action.code().replace('-', " ")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct MappedWindow {
    pub key: WidgetKey,
    pub title: String,
    pub events: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct EventMap {
    pub events: Vec<MappedEvent>,
    /// In the order of their discovery.
    pub windows: Vec<MappedWindow>,
    indices: FxHashMap<EventKey, usize>,
}

impl EventMap {
    pub fn new(graphs: &Pair<Graph>) -> Self {
        let is_lone = |side: Side, event: &Event| {
            event.matching.was_alone && !event.matching.is_shared && graphs[side.other()].event(event.key).is_none()
        };
        let added = graphs.after.events().filter(|event| is_lone(Side::After, event)).map(|event| (Side::After, event));
        let events: Vec<_> = graphs.before.events().map(|event| (Side::Before, event)).chain(added).collect();
        let indices: FxHashMap<_, _> =
            events.iter().enumerate().map(|(index, (_, event))| (event.key, index)).collect();
        let index_of = |key: &EventKey| indices.get(key).copied();

        let mut map = Self::default();
        for (index, &(side, event)) in events.iter().enumerate() {
            let graph = &graphs[side];
            let of = |side: Side| graphs[side].followers(event.key).filter_map(|follower| index_of(&follower.key));
            let is_news = |follower: &usize| side == Side::After || events[*follower].0 == Side::After;
            let mut followers: Vec<_> = of(Side::Before).chain(of(Side::After).filter(is_news)).collect();
            followers.sort_unstable();
            let revealer = event.reach.revealers.first().filter(|_| !event.reach.is_there_at_start);
            let partner = event.partner().filter(|_| side == Side::Before).and_then(|key| graphs.after.event(key));
            map.events.push(MappedEvent {
                new_words: partner.map(|it| it.wording.words.clone()).filter(|words| *words != event.wording.words),
                event: event.clone(),
                reach: reach(graph, event),
                only: is_lone(side, event).then_some(side),
                followers,
                path: graph.reaching_path(event.key).iter().filter_map(index_of).collect(),
                entry: event.reach.opener.as_ref().or(revealer).and_then(index_of),
            });
            map.window_of(event).events.push(index);
        }
        Self { indices, ..map }
    }

    /// An excerpt has too few steps to tell what was possible, and what the run has tested.
    pub fn of_excerpt(graphs: &Pair<Graph>, tours: &Tours) -> Self {
        let acts = tours.steps().flat_map(|step| [&step.acts.before, &step.acts.after]).flatten();
        let performed = FxHashSet::from_iter(acts.map(|act| act.event));
        let mut map = Self::new(graphs);
        for mapped in &mut map.events {
            mapped.reach = if performed.contains(&mapped.event.key) { Reach::Covered } else { Reach::LeftOut };
        }
        map
    }

    fn window_of(&mut self, event: &Event) -> &mut MappedWindow {
        let index = self.windows.iter().position(|window| window.key == event.window).unwrap_or_else(|| {
            let title =
                if event.wording.window_title.is_empty() { "Untitled window" } else { &event.wording.window_title };
            self.windows.push(MappedWindow { key: event.window, title: title.to_owned(), events: Vec::new() });
            self.windows.len() - 1
        });
        &mut self.windows[index]
    }

    pub fn index(&self, event: EventKey) -> Option<usize> {
        self.indices.get(&event).copied()
    }

    pub fn window(&self, key: WidgetKey) -> Option<&MappedWindow> {
        self.windows.iter().find(|window| window.key == key)
    }

    /// How many of a window's events pass a test.
    pub fn count(&self, window: &MappedWindow, test: impl Fn(&MappedEvent) -> bool) -> usize {
        window.events.iter().filter(|event| test(&self.events[**event])).count()
    }

    /// The scope to draw: the one asked for if it can show the selected event, else one that suits the map's size.
    pub fn scope(&self, asked: Option<Scope>, selected: Option<EventKey>) -> Scope {
        let home = selected.and_then(|event| self.index(event)).map(|index| self.events[index].event.window);
        match (asked, home) {
            (Some(Scope::Events), _) => Scope::Events,
            (None, _) if self.events.len() <= FEW_EVENTS || self.windows.len() == 1 => Scope::Events,
            (_, Some(home)) => Scope::Window(home),
            (Some(Scope::Window(window)), None) if self.window(window).is_some() => Scope::Window(window),
            _ => Scope::Windows,
        }
    }

    /// The events in whose description, on either side, every word of `text` occurs.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let text = text.to_lowercase();
        let matches = |index: &usize| {
            let MappedEvent { event: Event { wording, .. }, new_words, .. } = &self.events[*index];
            let new_words = new_words.as_deref().unwrap_or_default();
            let description =
                [&wording.words, &wording.trail, &wording.window_title, new_words].join(" ").to_lowercase();
            text.split_whitespace().all(|word| description.contains(word))
        };
        (0..self.events.len()).filter(matches).collect()
    }
}

fn reach(graph: &Graph, event: &Event) -> Reach {
    match (event.history.was_compared, graph.may_be_feasible(event)) {
        (true, _) => Reach::Covered,
        (false, true) => Reach::NotCovered,
        (false, false) => Reach::Infeasible,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::fixtures::evidence_of;
    use crate::state::Key;

    #[test]
    fn a_small_map_shows_its_events_and_all_their_edges() {
        let map = EventMap::new(&evidence_of("default", &[".", ".."]).graphs);
        assert_eq!((map.events[0].reach, map.events[0].only), (Reach::Covered, None));
        assert_eq!((map.search("notes GO"), map.search("stop")), (vec![0], vec![]));
        assert_eq!(map.scope(None, None), Scope::Events);
        assert_eq!(map.scope(Some(Scope::Window(WidgetKey(Key(7)))), None), Scope::Windows);
        let diagram = Diagram::new(&map, Scope::Events);
        assert_eq!((diagram.vertices.len(), diagram.edges.len(), diagram.hidden_edges), (1, 1, 0));
    }
}
