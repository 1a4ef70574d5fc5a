//! The frame around every page, and the choice of page.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::html::Main;
use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::listing::Query;
use patchwalk_core::present::route::{Page, Route};
use patchwalk_core::present::wording;
use patchwalk_core::{Bundle, Oracle};

use crate::finding::FindingPage;
use crate::graph::GraphPage;
use crate::navigation::{go, watch_route};
use crate::overview::Overview;
use crate::step::StepPage;
use crate::tests_page::TestsPage;

/// Long enough for the browser to show that judging has begun.
const PAINT_MILLISECONDS: u32 = 40;

#[component]
pub fn App(bundle: Arc<Bundle>, usual_oracle: Oracle) -> impl IntoView {
    let route = watch_route();
    let page = Memo::new(move |_| route.read().page.clone());
    let frame = Memo::new(move |_| page.read().frame());
    let oracle = Memo::new(move |_| route.read().oracle.unwrap_or(usual_oracle));

    let subjects = &bundle.about().subjects;
    let title = match bundle.about().settings.rip_only {
        true => subjects.before.clone(),
        false => format!("{} → {}", subjects.before, subjects.after),
    };
    document().set_title(&format!("{title} · Patchwalk"));

    let judge = move || Arc::new(Report::new(&bundle, oracle.get_untracked(), usual_oracle));
    let report = RwSignal::new(judge());
    let is_stale = Memo::new(move |_| report.read().evidence.oracle != oracle.get());
    Effect::new(move |_| {
        is_stale.get().then(|| {
            let judge = judge.clone();
            Timeout::new(PAINT_MILLISECONDS, move || report.set(judge()))
        })
    });

    let main = NodeRef::<Main>::new();
    let content = move || {
        let report = report.get();
        window().scroll_to_with_x_and_y(0.0, 0.0);
        match frame.get() {
            Page::Overview => view! { <Overview report /> }.into_any(),
            Page::Finding(id) => view! { <FindingPage report id /> }.into_any(),
            Page::Graph { .. } => view! { <GraphPage report page /> }.into_any(),
            Page::Tests(_) => view! { <TestsPage report page /> }.into_any(),
            Page::Step { at, finding } => view! { <StepPage report at finding /> }.into_any(),
        }
    };
    // The link that had the focus is gone with its page.
    Effect::watch(move || frame.track(), move |_, _, _| focus_quietly(main), false);

    view! {
        <header class="top">
            <span class="brand">"Patchwalk"</span>
            <span class="subjects" title=title.clone()>{title.clone()}</span>
            <Tabs route />
            <Show when=move || !report.read().is_rip()>
                <OracleSelector report page oracle />
            </Show>
        </header>
        <p class="busy" role="status" hidden=move || !is_stale.get()>"Judging the run again…"</p>
        // A keyed list builds each page afresh, where a plain closure would patch the last one's elements.
        <main node_ref=main tabindex="-1">
            <For each=move || [Route { page: frame.get(), oracle: Some(report.read().evidence.oracle) }.to_string()]
                key=String::clone children=move |_| untrack(content) />
        </main>
    }
}

fn focus_quietly(main: NodeRef<Main>) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(main) = main.get_untracked() {
        main.focus_with_options(&options).ok();
    }
}

#[component]
fn Tabs(route: ReadSignal<Route>) -> impl IntoView {
    let section = move || match route.read().page {
        Page::Overview | Page::Finding(_) => Page::Overview,
        Page::Graph { .. } => Page::GRAPH,
        Page::Tests(_) | Page::Step { .. } => Page::Tests(Query::default()),
    };
    let tab = |(page, name): (Page, &'static str)| {
        let target = page.clone();
        let href = move || Route { page: target.clone(), oracle: route.read().oracle }.to_string();
        view! { <a href=href aria-current=move || (section() == page).then_some("page")>{name}</a> }
    };
    let tabs = [(Page::Overview, "Overview"), (Page::GRAPH, "Event graph"), (Page::Tests(Query::default()), "Tests")];
    view! { <nav aria-label="Views">{tabs.map(tab)}</nav> }
}

#[component]
fn OracleSelector(report: RwSignal<Arc<Report>>, page: Memo<Page>, oracle: Memo<Oracle>) -> impl IntoView {
    let choose = move |event| {
        if let Ok(chosen) = event_target_value(&event).parse() {
            go(&report.read().href_with(page.get(), chosen));
        }
    };
    let option = |choice: Oracle| {
        view! {
            <option value=choice.to_string() prop:selected=move || oracle.get() == choice>
                {format!("{choice}: {}", wording::oracle(choice))}
            </option>
        }
    };
    view! {
        <label class="oracle" title="The rule for what counts as a difference">
            "Oracle" <select on:change=choose>{Oracle::all().map(option).collect_view()}</select>
        </label>
    }
}
