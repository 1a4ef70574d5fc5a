//! The frame around every page, and the choice of page.

use leptos::html::Main;
use leptos::prelude::*;
use patchwalk_core::Oracle;
use patchwalk_core::present::listing::Query;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording;

use crate::browser::choose_file;
use crate::errors_page::ErrorsPage;
use crate::finding::FindingPage;
use crate::graph::{GraphPage, PathPage};
use crate::navigation::go;
use crate::oracles_page::OraclesPage;
use crate::overview::Overview;
use crate::session::Session;
use crate::step::StepPage;
use crate::tests_page::TestsPage;

#[component]
pub fn App(session: Session) -> impl IntoView {
    let run = session.run.get_value();
    let subjects = wording::subjects(&run.about);
    document().set_title(&format!("{subjects} · Patchwalk"));

    let frame = Memo::new(move |_| session.page.read().frame());
    let is_ready = Memo::new(move |_| match frame.get() {
        Page::Overview(_) | Page::Finding(..) => session.digest().is_some(),
        Page::Oracles => session.scores.read().is_some(),
        _ => session.report().is_some(),
    });
    let main = NodeRef::<Main>::new();
    let content = move || {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        page(session, frame.get()).unwrap_or_else(|| waiting(session))
    };
    // The link that had the focus is gone with its page.
    Effect::watch(move || frame.track(), move |_, _, _| focus_quietly(main), false);

    view! {
        <header class="top">
            <button class="skip" on:click=move |_| focus_quietly(main)>"Skip to the content"</button>
            <span class="brand">"Patchwalk"</span>
            <span class="subjects" title=subjects.clone()>{subjects.clone()}</span>
            <Tabs session />
            {run.can_be_judged().then(|| view! { <OracleSelector session /> })}
            <button class="open" title="Open another run.pwalk or report.html, or drop it on this page"
                on:click=|_| choose_file()>"Open…"</button>
        </header>
        // A keyed list builds each page afresh, where a plain closure would patch the last one's elements.
        <main node_ref=main tabindex="-1">
            <For each=move || [(session.href(frame.get()), is_ready.get())] key=Clone::clone
                children=move |_| untrack(content) />
        </main>
    }
}

/// There is none until enough of the run has been judged.
fn page(session: Session, frame: Page) -> Option<AnyView> {
    let (digest, report) = (session.digest(), session.report());
    Some(match frame {
        Page::Overview(_) => digest.map(|digest| view! { <Overview session digest /> })?.into_any(),
        Page::Finding(id, _) => digest.map(|digest| view! { <FindingPage session digest id /> })?.into_any(),
        Page::Graph { .. } => report.map(|report| view! { <GraphPage report page=session.page /> })?.into_any(),
        Page::Path(id) => report.map(|report| view! { <PathPage report id /> })?.into_any(),
        Page::Tests(_) => report.map(|report| view! { <TestsPage report page=session.page /> })?.into_any(),
        Page::Errors(_, id) => report.map(|report| view! { <ErrorsPage report id page=session.page /> })?.into_any(),
        Page::Step { at, finding } => report.map(|report| view! { <StepPage report at finding /> })?.into_any(),
        Page::Oracles => {
            let (usual, scores) = session.usual.get().zip(session.scores.get())?;
            view! { <OraclesPage session usual scores /> }.into_any()
        }
    })
}

fn waiting(session: Session) -> AnyView {
    view! {
        <div class="waiting" role="status">
            <h1>"Going through the run…"</h1>
            <progress aria-label="Share of the run" value=move || session.progress.get()></progress>
        </div>
    }
    .into_any()
}

fn focus_quietly(main: NodeRef<Main>) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(main) = main.get_untracked() {
        main.focus_with_options(&options).ok();
    }
}

#[component]
fn Tabs(session: Session) -> impl IntoView {
    let (tests, errors) = (Page::Tests(Query::default()), Page::Errors(Query::default(), None));
    let section = move || match session.page.get() {
        Page::Overview(_) | Page::Finding(..) => Page::default(),
        Page::Graph { .. } | Page::Path(_) => Page::GRAPH,
        Page::Tests(_) | Page::Step { .. } => Page::Tests(Query::default()),
        Page::Errors(..) => Page::Errors(Query::default(), None),
        Page::Oracles => Page::Oracles,
    };
    let tab = |(page, name): (Page, &'static str)| {
        let target = page.clone();
        let href = move || session.href(target.clone());
        view! { <a href=href aria-current=move || (section() == page).then_some("page")>{name}</a> }
    };
    let run = session.run.get_value();
    let mut tabs = vec![(Page::default(), "Overview"), (Page::GRAPH, "Graph")];
    // An excerpt has the steps of its findings, and no tests.
    tabs.extend(run.about.excerpt.is_none().then_some((tests, "Tests")));
    tabs.extend([(errors, "Errors"), (Page::Oracles, "Oracles")].into_iter().filter(|_| run.can_be_judged()));
    view! { <nav aria-label="Views">{tabs.into_iter().map(tab).collect_view()}</nav> }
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
