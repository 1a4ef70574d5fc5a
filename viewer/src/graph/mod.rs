//! The event-flow graph: a picture to pan and zoom, and a panel about the selected event.

mod camera;
mod panel;
mod picture;

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::map::{Diagram, Scope};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{many, number};

use crate::parts::{Search, no_such_finding};
use camera::Viewport;

#[component]
pub fn GraphPage(report: Arc<Report>, page: Memo<Page>) -> impl IntoView {
    let report = StoredValue::new(report);
    let asked = Memo::new(move |last| match page.get() {
        Page::Graph { scope, event, .. } => (scope, event),
        _ => last.copied().unwrap_or_default(),
    });
    let scope = Memo::new(move |_| report.read_value().map().scope(asked.get().0, asked.get().1));
    let selected = Memo::new(move |_| report.read_value().map().index(asked.get().1?));
    let diagram = Memo::new(move |_| Diagram::new(report.read_value().map(), scope.get()));
    let search = Memo::new(move |_| match page.get() {
        Page::Graph { search, .. } => search,
        _ => String::new(),
    });
    let href = move |search| {
        let (scope, event) = asked.get();
        report.read_value().href(Page::Graph { scope, event, search })
    };
    let found = Memo::new(move |_| {
        let text = search.get();
        (!text.trim().is_empty()).then(|| report.read_value().map().search(&text))
    });

    let panel = move || {
        let report = report.read_value();
        match (found.get(), selected.get()) {
            (Some(found), _) => panel::results(&report, scope.get(), &found),
            (None, Some(event)) => panel::event(&report, scope.get(), event),
            (None, None) => panel::legend(&report.run),
        }
    };
    view! {
        <div class="toolbar">
            <h1>"Event graph"</h1>
            {move || scopes(&report.read_value(), scope.get())}
            <span class="spacer"></span>
            <span class="note">{move || caption(scope.get(), &diagram.read())}</span>
        </div>
        {excerpt_note(&report.read_value())}
        <div class="graph">
            <Viewport diagram selected>
                <picture::Picture report diagram scope selected found />
            </Viewport>
            <aside class="card" aria-label="Events">
                <Search label="Search events" text=search href />
                <div class="panel" tabindex="0">{panel}</div>
            </aside>
        </div>
    }
}

/// The part of the graph that leads to a finding.
#[component]
pub fn PathPage(report: Arc<Report>, id: String) -> impl IntoView {
    let Some(finding) = report.finding(&id) else {
        return no_such_finding();
    };
    let path = report.path(finding);
    let (back, title, steps) = (report.href(Page::finding(&id)), finding.title.clone(), panel::path(&report, &path));
    let (report, path) = (StoredValue::new(report), StoredValue::new(path));
    let diagram = Memo::new(move |_| Diagram::of_path(report.read_value().map(), &path.read_value()));
    let (scope, selected) = (Memo::new(|_| Scope::Windows), Memo::new(|_| None));
    let found = Memo::new(move |_| Some(path.get_value()));
    view! {
        <div class="toolbar"><h1>"Path to a finding"</h1> <a href=back>{title}</a></div>
        {excerpt_note(&report.read_value())}
        <div class="graph">
            <Viewport diagram selected>
                <picture::Picture report diagram scope selected found />
            </Viewport>
            <aside class="card" aria-label="Steps"><div class="panel" tabindex="0">{steps}</div></aside>
        </div>
    }
    .into_any()
}

fn excerpt_note(report: &Report) -> Option<AnyView> {
    let note =
        "This is an excerpt. It has only the events on the way to its findings, and not all that the run tested.";
    report.run.about.excerpt.is_some().then(|| view! { <p class="note excerpt">{note}</p> }.into_any())
}

fn scopes(report: &Report, current: Scope) -> AnyView {
    let map = report.map();
    let mut scopes = vec![
        (Scope::Windows, many(map.windows.len(), "window")),
        (Scope::Events, format!("All {}", many(map.events.len(), "event"))),
    ];
    if let Scope::Window(key) = current {
        scopes.extend(map.window(key).map(|window| (current, window.title.clone())));
    }
    let link = |(scope, name): (Scope, String)| {
        let href = report.href(Page::graph(scope, None));
        view! { <a href=href aria-current=(scope == current).then_some("true")>{name}</a> }
    };
    view! { <nav class="segments" aria-label="Scope">{scopes.into_iter().map(link).collect_view()}</nav> }.into_any()
}

fn caption(scope: Scope, diagram: &Diagram) -> String {
    match (scope, diagram.hidden_edges) {
        (Scope::Windows, _) => {
            "An arrow leads to a window that can be opened. Choose a window to see its events.".to_owned()
        }
        (_, 0) => "An arrow leads to an event that may follow.".to_owned(),
        (_, edges) => {
            format!("Arrows show what opens what. Choose an event to see its share of the {} edges.", number(edges))
        }
    }
}
