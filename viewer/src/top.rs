//! The bar at the top of every page, and the one below it that only the details have.

use leptos::prelude::*;
use patchwalk_core::Oracle;
use patchwalk_core::present::listing::Query;
use patchwalk_core::present::patch::PatchQuery;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording;

use crate::browser::choose_file;
use crate::navigation::go;
use crate::session::Session;

#[component]
pub fn Top(session: Session) -> impl IntoView {
    let run = session.run.get_value();
    let subjects = wording::subjects(&run.about);
    let section = Memo::new(move |_| section(&session.page.read()));
    let is_in_details = Memo::new(move |_| !matches!(section.get(), Page::Overview(_) | Page::Patch(_)));
    let tab = move |(page, name): (Page, &'static str)| {
        let target = page.clone();
        let href = move || session.href(target.clone());
        view! { <a href=href aria-current=move || (section.get() == page).then_some("page")>{name}</a> }
    };
    let mut details = Vec::new();
    // An excerpt has the steps of its findings, and no tests.
    details.extend(run.about.excerpt.is_none().then_some((Page::Tests(Query::default()), "Tests")));
    details.push((Page::GRAPH, "Graph"));
    if run.can_be_judged() {
        details.extend([(Page::Errors(Query::default(), None), "Errors"), (Page::Oracles, "Oracles")]);
    }
    let (first, usual_oracle) = (details[0].0.clone(), run.usual_oracle);
    view! {
        <header class="top">
            <span class="brand">"Patchwalk"</span>
            <span class="subjects" title=subjects.clone()>{subjects.clone()}</span>
            <nav class="tabs" aria-label="Views">
                {tab((Page::default(), "Overview"))}
                {run.has_a_patch().then(|| tab((Page::Patch(PatchQuery::default()), "Patch")))}
                <a href=move || session.href(first.clone()) aria-current=move || is_in_details.get().then_some("true")>
                    "Details"
                </a>
            </nav>
            <button class="open" title="Open another run.pwalk or report.html, or drop it on this page"
                on:click=|_| choose_file()>"Open…"</button>
        </header>
        <nav class="tabs details" aria-label="Details"
            hidden=move || !is_in_details.get() && session.oracle.get() == usual_oracle>
            {details.into_iter().map(tab).collect_view()}
            <span class="spacer"></span>
            {run.can_be_judged().then(|| view! { <OracleSelector session /> })}
        </nav>
    }
}

/// The page of the tab that a page belongs to.
fn section(page: &Page) -> Page {
    match page {
        Page::Overview(_) | Page::Finding(..) => Page::default(),
        Page::Graph { .. } | Page::Path(_) => Page::GRAPH,
        Page::Tests(_) | Page::Step { .. } => Page::Tests(Query::default()),
        Page::Errors(..) => Page::Errors(Query::default(), None),
        Page::Patch(_) | Page::Oracles => page.frame(),
    }
}

#[component]
fn OracleSelector(session: Session) -> impl IntoView {
    let choose = move |event| {
        if let Ok(chosen) = event_target_value(&event).parse() {
            go(&session.run.read_value().href(session.page.get(), chosen));
        }
    };
    let option = |choice: Oracle| {
        view! {
            <option value=choice.to_string() title=wording::oracle(choice)
                prop:selected=move || session.oracle.get() == choice>
                {choice.to_string()}
            </option>
        }
    };
    view! {
        <label class="oracle" title="The rule for what counts as a difference">
            <span>"Judged by"</span> <select on:change=choose>{Oracle::all().map(option).collect_view()}</select>
        </label>
    }
}
