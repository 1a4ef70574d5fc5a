//! What stands beside the picture: its key, the results of a search, or the selected event.

use leptos::prelude::*;
use patchwalk_core::present::listing::Query;
use patchwalk_core::present::map::{MappedEvent, Reach, Scope};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::many;
use patchwalk_core::present::{Report, Run};
use patchwalk_core::state::EventClass;
use patchwalk_core::state::words::capitalise;

use super::picture::{look, symbol};
use crate::parts::{button_link, finding_links};

/// Links that select each of `events` in the graph.
fn event_list(report: &Report, scope: Scope, events: &[usize]) -> AnyView {
    let item = |index: &usize| {
        let mapped = &report.map().events[*index];
        let event = &mapped.event;
        view! {
            <li>
                <a href=report.href(Page::graph(scope, Some(event.key)))>
                    {capitalise(&event.wording.words)}
                </a>
                <small>{format!("{} · {}", event.wording.window_title, event.wording.trail)}</small>
                {new_words(mapped)}
            </li>
        }
    };
    view! { <ul class="plain">{events.iter().map(item).collect_view()}</ul> }.into_any()
}

fn new_words(mapped: &MappedEvent) -> Option<AnyView> {
    mapped
        .new_words
        .clone()
        .map(|words| view! { <small class="renamed">"In the new version: " {words}</small> }.into_any())
}

pub fn path(report: &Report, events: &[usize]) -> AnyView {
    let list = match events {
        [] => view! { <p class="note">"It needs no event, and its widget offers none."</p> }.into_any(),
        _ => event_list(report, Scope::Windows, events),
    };
    view! { <h2 class="minor">"From a fresh start"</h2> <div class="path">{list}</div> }.into_any()
}

pub fn results(report: &Report, scope: Scope, found: &[usize]) -> AnyView {
    view! { <p class="minor" role="status">{many(found.len(), "event")} " found"</p> {event_list(report, scope, found)} }.into_any()
}

pub fn event(report: &Report, scope: Scope, index: usize) -> AnyView {
    let mapped = &report.map().events[index];
    let event = &mapped.event;
    let tests = (event.history.was_performed && report.run.about.excerpt.is_none())
        .then(|| report.href(Page::Tests(Query { event: Some(event.key), ..Query::default() })));
    let followers = match event.history.was_performed {
        true => format!("{} may follow", many(mapped.followers.len(), "event")),
        false => "What may follow is unknown".to_owned(),
    };
    view! {
        <h2>{capitalise(&event.wording.words)}</h2>
        <p class="note">{format!("{} · {}", event.wording.window_title, event.wording.trail)}</p>
        {new_words(mapped)}
        {finding_links(report, &report.findings_of(event))}
        <p class="tally">{mapped.traits().into_iter().map(|tag| view! { <span class="tag">{tag}</span> }).collect_view()}</p>
        {event.history.failure.as_ref().map(patchwalk_core::summary::failure).map(|failure| view! { <p>{format!("It {failure} every time.")}</p> })}
        <p class="tally">
            {button_link(tests, "Its tests")}
            {button_link(Some(report.href(Page::graph(scope, None))), "Deselect")}
        </p>
        {(!mapped.path.is_empty()).then(|| view! {
            <h3>"To reach it"</h3>
            <div class="path">{event_list(report, scope, &mapped.path)}</div>
        })}
        <h3>{followers}</h3>
        {event_list(report, scope, &mapped.followers)}
    }
    .into_any()
}

pub fn legend(run: &Run) -> AnyView {
    let class = |class: EventClass| {
        view! {
            <li>
                <svg class=format!("symbol {}", class.name()) viewBox="-7 -7 14 14" aria-hidden="true">
                    <path d=symbol(Some(class)) />
                </svg>
                {class.words()} <small>{class.name()}</small>
            </li>
        }
    };
    let state = |(class, meaning)| view! { <li><i class=format!("pill {class}")></i> {meaning}</li> };
    let reaches: &[Reach] = match run.about.excerpt {
        Some(_) => &[Reach::Covered, Reach::LeftOut],
        None => &[Reach::Covered, Reach::NotCovered, Reach::Infeasible],
    };
    let changes = [("added", "+ new version only"), ("removed", "− old version only")];
    view! {
        <h2 class="minor">"What an event does"</h2>
        <ul class="legend">{EventClass::ALL.map(class)}</ul>
        <h2 class="minor">"How it fared"</h2>
        <ul class="legend">
            {reaches.iter().map(|reach| state((look(*reach), reach.words()))).collect_view()}
            {(!run.is_rip()).then(|| changes.map(state))}
            <li><i class="start"></i> "available at the start"</li>
        </ul>
        <p class="note">"Drag or use the arrow keys to pan. Scroll, pinch, or press + and −, to zoom."</p>
    }
    .into_any()
}
