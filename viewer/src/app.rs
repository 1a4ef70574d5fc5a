//! The frame around every page, and the choice of page.

use leptos::html::Main;
use leptos::prelude::*;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording;

use crate::errors_page::ErrorsPage;
use crate::finding::FindingPage;
use crate::graph::{GraphPage, PathPage};
use crate::oracles_page::OraclesPage;
use crate::overview::Overview;
use crate::parts::not_found;
use crate::patch_page::PatchPage;
use crate::session::Session;
use crate::step::StepPage;
use crate::tests_page::TestsPage;
use crate::top::Top;

#[component]
pub fn App(session: Session) -> impl IntoView {
    document().set_title(&format!("{} · Patchwalk", wording::subjects(&session.run.read_value().about)));

    let frame = Memo::new(move |_| session.page.read().frame());
    let is_ready = Memo::new(move |_| match session.page.get() {
        Page::Overview(_) | Page::Finding(..) | Page::Patch(_) => session.digest().is_some(),
        Page::Tests(query) if !query.needs_evidence() => session.digest().is_some(),
        Page::Oracles => session.scores.read().is_some(),
        _ => session.report().is_some(),
    });
    let main = NodeRef::<Main>::new();
    let content = move || {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        is_ready.get().then(|| page(session, frame.get())).flatten().unwrap_or_else(|| waiting(session))
    };
    // The link that had the focus is gone with its page.
    Effect::watch(move || frame.track(), move |_, _, _| focus_quietly(main), false);

    view! {
        <button class="skip" on:click=move |_| focus_quietly(main)>"Skip to the content"</button>
        <Top session />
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
        Page::Finding(id, _, selection) => {
            digest.map(|digest| view! { <FindingPage session digest id selection /> })?.into_any()
        }
        Page::Patch(_) => digest.map(|digest| view! { <PatchPage session digest /> })?.into_any(),
        Page::Graph { .. } => report.map(|report| view! { <GraphPage report page=session.page /> })?.into_any(),
        Page::Path(id) => report.map(|report| view! { <PathPage report id /> })?.into_any(),
        Page::Tests(_) => digest.map(|digest| view! { <TestsPage session digest /> })?.into_any(),
        Page::Errors(_, id) => report.map(|report| view! { <ErrorsPage report id page=session.page /> })?.into_any(),
        Page::Step { at, finding, unit, detail } => {
            report.map(|report| view! { <StepPage report at finding unit detail /> })?.into_any()
        }
        Page::Oracles => {
            let (usual, scores) = session.usual.get().zip(session.scores.get())?;
            view! { <OraclesPage session usual scores /> }.into_any()
        }
    })
}

fn waiting(session: Session) -> AnyView {
    let state = move || match session.is_damaged.get() {
        true => not_found("The file is damaged, and this view needs a part that cannot be read."),
        false => view! {
            <div class="waiting" role="status">
                <h1>"Going through the run…"</h1>
                <progress aria-label="Share of the run" value=move || session.progress.get()></progress>
            </div>
        }
        .into_any(),
    };
    state.into_any()
}

fn focus_quietly(main: NodeRef<Main>) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(main) = main.get_untracked() {
        main.focus_with_options(&options).ok();
    }
}
