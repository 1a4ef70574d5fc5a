//! The picture of one scope of the map.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{EventMap, Scope, layout};
use crate::geometry::{Arrow, Rect};
use crate::present::wording::clip;
use crate::state::{EventClass, EventKey};

const RING_EVENTS: usize = 12;
/// More edges than this are a grey smear, so they are drawn only for the selected event.
const LEGIBLE_EDGES: usize = 150;
/// On either side of each event of a path.
const NEIGHBOURS: usize = 3;
const EVENT_WIDTH: f64 = 168.0;
const EVENT_HEIGHT: f64 = 24.0;
const EVENT_LETTERS: usize = 21;
const WINDOW: Rect = Rect { x: 0.0, y: 0.0, width: 200.0, height: 48.0 };
const TITLE_LETTERS: usize = 25;
const FRAME_ROWS: usize = 20;
const FRAME_HEADING: f64 = 26.0;
const FRAME_PADDING: f64 = 8.0;
const GAP: f64 = 4.0;

/// An index into the map's events or windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Event(usize),
    Window(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vertex {
    pub subject: Subject,
    pub rect: Rect,
    pub label: String,
}

/// A box around the events of one menu, page or window.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub rect: Rect,
    pub title: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    pub vertices: Vec<Vertex>,
    pub frames: Vec<Frame>,
    /// From an event to the frame that it opens, or from a window to one that it opens.
    pub openings: Vec<Arrow>,
    /// The may-follow edges, if they are few.
    pub edges: Vec<Arrow>,
    pub hidden_edges: usize,
    pub path: Vec<Arrow>,
    event_rects: FxHashMap<usize, Rect>,
}

impl Diagram {
    pub fn new(map: &EventMap, scope: Scope) -> Self {
        match scope {
            Scope::Windows => Self::of_windows(map),
            Scope::Events => Self::of_events(map, &(0..map.events.len()).collect::<Vec<_>>()),
            Scope::Window(key) => Self::of_events(map, map.window(key).map_or(&[], |window| &window.events)),
        }
    }

    /// Some events among their neighbours, with an arrow from each event to the next.
    pub fn of_path(map: &EventMap, path: &[usize]) -> Self {
        let home = |event: usize| (map.events[event].event.window, map.events[event].entry);
        let mut events = BTreeSet::new();
        for step in path {
            let group: Vec<_> = (0..map.events.len()).filter(|event| home(*event) == home(*step)).collect();
            let first = group.partition_point(|event| event < step).saturating_sub(NEIGHBOURS);
            events.extend(group.into_iter().skip(first).take(2 * NEIGHBOURS + 1));
        }
        let mut diagram = Self::default();
        diagram.add_frames(map, &Vec::from_iter(events));
        let hops = path.windows(2).filter(|hop| hop[0] != hop[1]);
        let edges = hops.filter_map(|hop| Some(Arrow::sideways(diagram.rect_of(hop[0])?, diagram.rect_of(hop[1])?)));
        Self { path: edges.collect(), openings: Vec::new(), ..diagram }
    }

    fn of_windows(map: &EventMap) -> Self {
        let home = |event: usize| map.windows.iter().position(|window| window.key == map.events[event].event.window);
        // Closing a dialog brings back the window behind it, but does not open it.
        let opens = |event: &&EventKey| {
            let class = map.index(**event).and_then(|index| map.events[index].event.class);
            class >= Some(EventClass::UnrestrictedFocus)
        };
        let openers: Vec<BTreeSet<usize>> = (map.windows.iter().enumerate())
            .map(|(own, window)| {
                let revealers = map.events[window.events[0]].event.reach.revealers.iter().filter(opens);
                revealers.filter_map(|event| home(map.index(*event)?)).filter(|opener| *opener != own).collect()
            })
            .collect();
        let mut rects = vec![WINDOW; map.windows.len()];
        layout::layers(&mut rects, &openers.iter().map(|openers| openers.first().copied()).collect::<Vec<_>>());
        let mut diagram = Self::default();
        for (index, window) in map.windows.iter().enumerate() {
            let (rect, label) = (rects[index], clip(&window.title, TITLE_LETTERS));
            diagram.vertices.push(Vertex { subject: Subject::Window(index), rect, label });
            diagram.openings.extend(openers[index].iter().map(|opener| Arrow::sideways(rects[*opener], rect)));
        }
        diagram
    }

    fn of_events(map: &EventMap, events: &[usize]) -> Self {
        let mut diagram = Self::default();
        if events.len() <= RING_EVENTS {
            let rects = layout::ring(events.len(), EVENT_WIDTH, EVENT_HEIGHT + 10.0);
            events.iter().zip(rects).for_each(|(event, rect)| diagram.add_event(map, *event, rect));
        } else {
            diagram.add_frames(map, events);
        }
        let followers = events.iter().flat_map(|event| &map.events[*event].followers);
        match followers.filter(|follower| diagram.event_rects.contains_key(follower)).count() {
            ..=LEGIBLE_EDGES => {
                diagram.edges = events.iter().flat_map(|event| diagram.edges_from(map, *event)).collect()
            }
            edges => diagram.hidden_edges = edges,
        }
        if diagram.hidden_edges == 0 {
            diagram.openings.clear();
        }
        diagram
    }

    fn add_event(&mut self, map: &EventMap, event: usize, rect: Rect) {
        let is_marked = map.events[event].event.reach.is_initial || map.events[event].only.is_some();
        let label = clip(&map.events[event].label(), EVENT_LETTERS - 2 * usize::from(is_marked));
        self.vertices.push(Vertex { subject: Subject::Event(event), rect, label });
        self.event_rects.insert(event, rect);
    }

    /// Frames the events that come into reach together.
    fn add_frames(&mut self, map: &EventMap, events: &[usize]) {
        let (mut groups, mut numbers, mut homes) =
            (Vec::<Vec<usize>>::new(), FxHashMap::default(), FxHashMap::default());
        for &event in events {
            let kind = (map.events[event].event.window, map.events[event].entry);
            let number = *numbers.entry(kind).or_insert(groups.len());
            groups.resize(groups.len().max(number + 1), Vec::new());
            groups[number].push(event);
            homes.insert(event, number);
        }
        let entry = |group: &[usize]| map.events[group[0]].entry;
        let rows = |group: &[usize]| group.len().div_ceil(group.len().div_ceil(FRAME_ROWS));
        let size = |group: &Vec<usize>| {
            let width = group.len().div_ceil(rows(group)) as f64 * (EVENT_WIDTH + GAP) - GAP + 2.0 * FRAME_PADDING;
            Rect::new(0.0, 0.0, width, rows(group) as f64 * (EVENT_HEIGHT + GAP) - GAP + FRAME_HEADING + FRAME_PADDING)
        };
        let mut rects: Vec<_> = groups.iter().map(size).collect();
        let parents: Vec<_> = groups.iter().map(|group| homes.get(&entry(group)?).copied()).collect();
        layout::layers(&mut rects, &parents);

        for (group, &rect) in groups.iter().zip(&rects) {
            let first = Rect::new(rect.x + FRAME_PADDING, rect.y + FRAME_HEADING, EVENT_WIDTH, EVENT_HEIGHT);
            for (position, &event) in group.iter().enumerate() {
                let (column, row) = ((position / rows(group)) as f64, (position % rows(group)) as f64);
                self.add_event(map, event, first.moved(column * (EVENT_WIDTH + GAP), row * (EVENT_HEIGHT + GAP)));
            }
            let window = map.events[group[0]].event.window;
            let title = match entry(group).map(|entry| &map.events[entry]) {
                Some(entry) if entry.event.window == window => format!("› {}", entry.label()),
                _ => map.window(window).map(|window| window.title.clone()).unwrap_or_default(),
            };
            self.frames.push(Frame { rect, title: clip(&title, TITLE_LETTERS) });
        }
        for (group, rect) in groups.iter().zip(rects) {
            let opener = entry(group).and_then(|entry| self.rect_of(entry));
            self.openings.extend(opener.map(|opener| Arrow::sideways(opener, Rect { height: FRAME_HEADING, ..rect })));
        }
    }

    pub fn rect_of(&self, event: usize) -> Option<Rect> {
        self.event_rects.get(&event).copied()
    }

    /// The may-follow edges from an event to the others in the picture.
    pub fn edges_from(&self, map: &EventMap, event: usize) -> Vec<Arrow> {
        let arrow = if self.frames.is_empty() { Arrow::direct } else { Arrow::sideways };
        let to = |follower: &usize| Some(arrow(self.rect_of(event)?, self.rect_of(*follower)?));
        map.events[event].followers.iter().filter_map(to).collect()
    }

    /// Where to start reading.
    pub fn origin(&self) -> Rect {
        self.frames
            .first()
            .map(|frame| frame.rect)
            .or(self.vertices.first().map(|vertex| vertex.rect))
            .unwrap_or_default()
    }

    pub fn bounds(&self) -> Rect {
        let rects = self.vertices.iter().map(|vertex| vertex.rect).chain(self.frames.iter().map(|frame| frame.rect));
        rects.reduce(Rect::union).unwrap_or_default().padded(36.0)
    }
}
