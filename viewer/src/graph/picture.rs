//! The vertices, frames and arrows of a diagram.

use std::collections::BTreeSet;
use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::geometry::{Arrow, Rect};
use patchwalk_core::present::Report;
use patchwalk_core::present::map::{Diagram, Frame, MappedEvent, Reach, Scope, Subject, Vertex};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::many;
use patchwalk_core::state::{EventClass, Side};

/// The events that stand out, if any do.
type Lit = Memo<Option<BTreeSet<usize>>>;

#[component]
pub fn Picture(
    report: StoredValue<Arc<Report>>,
    diagram: Memo<Diagram>,
    scope: Memo<Scope>,
    selected: Memo<Option<usize>>,
    found: Memo<Option<Vec<usize>>>,
) -> impl IntoView {
    let lit = Memo::new(move |_| {
        let followers = |event: usize| [&report.read_value().map().events[event].followers, &[event][..]].concat();
        found.get().or_else(|| selected.get().map(followers)).map(BTreeSet::from_iter)
    });
    let selected_edges = move || {
        selected
            .get()
            .map(|event| paths(&diagram.read().edges_from(report.read_value().map(), event)))
            .unwrap_or_default()
    };
    let vertices = move || {
        let report = report.read_value();
        let draw = |vertex: &Vertex| match vertex.subject {
            Subject::Event(index) => event(&report, scope.get(), vertex, index, selected, lit),
            Subject::Window(index) => window(&report, vertex, index, lit),
        };
        diagram.read().vertices.iter().map(draw).collect_view()
    };
    view! {
        <g class:focused=move || lit.read().is_some()>
            <g>{move || diagram.read().frames.iter().map(frame).collect_view()}</g>
            <path class="edges" d=move || paths(&diagram.read().edges) />
            <path class="edges openings" d=move || paths(&diagram.read().openings) />
            <path class="edges chosen" d=selected_edges />
            <path class="edges chosen route" d=move || paths(&diagram.read().path) />
            <g>{vertices}</g>
        </g>
    }
}

fn paths(arrows: &[Arrow]) -> String {
    arrows.iter().map(|arrow| arrow.path()).collect()
}

fn translate(rect: Rect) -> String {
    format!("translate({} {})", rect.x, rect.y)
}

fn frame(frame: &Frame) -> AnyView {
    view! {
        <g class="frame" transform=translate(frame.rect)>
            <rect width=frame.rect.width height=frame.rect.height rx="8" />
            <text x="10" y="14">{frame.title.clone()}</text>
        </g>
    }
    .into_any()
}

/// Each class has a shape as well as a colour. It is drawn around the origin.
pub fn symbol(class: Option<EventClass>) -> &'static str {
    match class {
        None | Some(EventClass::SystemInteraction) => "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        Some(EventClass::MenuOpen) => "M-4.5-3.5h9L0 4.5z",
        Some(EventClass::RestrictedFocus) => "M-4-4h8v8h-8z",
        Some(EventClass::UnrestrictedFocus) => "M0-5L5 0L0 5L-5 0z",
        Some(EventClass::Termination) => "M-4.5-3l1.5-1.5 3 3 3-3 1.5 1.5-3 3 3 3-1.5 1.5-3-3-3 3-1.5-1.5 3-3z",
    }
}

pub fn look(reach: Reach) -> &'static str {
    match reach {
        Reach::Covered => "covered",
        Reach::NotCovered => "uncovered",
        Reach::Infeasible | Reach::LeftOut => "infeasible",
    }
}

/// The classes that give an event its looks.
fn looks(mapped: &MappedEvent) -> String {
    let reach = look(mapped.reach);
    let only = mapped.only.map_or("", |side| if side == Side::Before { "removed" } else { "added" });
    format!("{} {reach} {only}", mapped.event.class.map_or("", EventClass::name))
}

fn event(
    report: &Report,
    scope: Scope,
    vertex: &Vertex,
    index: usize,
    selected: Memo<Option<usize>>,
    lit: Lit,
) -> AnyView {
    let (mapped, Rect { width, height, .. }) = (&report.map().events[index], vertex.rect);
    let sign = mapped.only.map_or("", |side| if side == Side::Before { "− " } else { "+ " });
    let initial =
        mapped.event.reach.is_initial.then(|| format!("M{} {}l7 4.5-7 4.5z", width - 14.0, height / 2.0 - 4.5));
    view! {
        <g transform=translate(vertex.rect) class:selected=move || selected.get() == Some(index)
            class:lit=move || lit.read().as_ref().is_some_and(|lit| lit.contains(&index))>
            <a class=format!("event {}", looks(mapped))
                href=report.href(Page::graph(scope, Some(mapped.event.key)))>
                <title>{mapped.description()}</title>
                <rect width=width height=height rx=height / 2.0 />
                <path class="symbol" transform=format!("translate(12 {})", height / 2.0) d=symbol(mapped.event.class) />
                <text x="22" y=height / 2.0>{format!("{sign}{}", vertex.label)}</text>
                <path d=initial />
            </a>
        </g>
    }
    .into_any()
}

fn window(report: &Report, vertex: &Vertex, index: usize, lit: Lit) -> AnyView {
    let (map, Rect { width, height, .. }) = (report.map(), vertex.rect);
    let (window, events) = (&map.windows[index], map.windows[index].events.clone());
    let covered = map.count(window, |event| event.reach == Reach::Covered);
    let possible = map.count(window, |event| event.reach != Reach::Infeasible);
    let lone = |side, sign| match map.count(window, |event| event.only == Some(side)) {
        0 => String::new(),
        count => format!(" {sign}{count}"),
    };
    let initial = (map.count(window, |event| event.event.reach.is_initial) > 0)
        .then(|| format!("M{} 11l7 4.5-7 4.5z", width - 15.0));
    view! {
        <g transform=translate(vertex.rect)
            class:lit=move || lit.read().as_ref().is_some_and(|lit| events.iter().any(|event| lit.contains(event)))>
            <a class="window" href=report.href(Page::graph(Scope::Window(window.key), None))>
                <title>{window.title.clone()}</title>
                <rect width=width height=height rx="7" />
                <text class="name" x="10" y="15">{vertex.label.clone()}</text>
                <text class="facts" x="10" y="31">
                    {format!("{covered} of {} tested", many(possible, "event"))}
                    <tspan class="gained">{lone(Side::After, '+')}</tspan>
                    <tspan class="lost">{lone(Side::Before, '−')}</tspan>
                </text>
                <rect class="progress" x="10" y="40" height="3"
                    width=(width - 20.0) * covered as f64 / possible.max(1) as f64 />
                <path d=initial />
            </a>
        </g>
    }
    .into_any()
}
