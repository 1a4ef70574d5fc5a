//! The page's own run and those that were opened on it. The address says which of them shows.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Run;
use patchwalk_core::present::page::Front;

use crate::app::App;
use crate::browser::{choose_file, set_unsaved};
use crate::draft::DraftStore;
use crate::navigation::watch_route;
use crate::session::Session;

pub struct OpenRun {
    pub run: Arc<Run>,
    pub front: Option<Front>,
    pub draft: DraftStore,
}

type Runs = RwSignal<Vec<Arc<OpenRun>>>;

thread_local! {
    static RUNS: Runs = RwSignal::new(Vec::new());
}

pub fn add(run: Run, front: Option<Front>) {
    let runs = RUNS.with(|runs| *runs);
    let draft = DraftStore::new(&run);
    runs.write().push(Arc::new(OpenRun { run: run.into(), front, draft }));
    if runs.read_untracked().len() == 1 {
        leptos::mount::mount_to(gloo::utils::body(), move || chosen_run(runs)).forget();
    }
}

fn chosen_run(runs: Runs) -> impl IntoView {
    let route = watch_route();
    let chosen = Memo::new(move |_| {
        let named = route.read().run;
        runs.read().iter().rposition(|open| named.map_or(!open.run.is_opened, |key| key == open.run.key))
    });
    Effect::new(move |_| set_unsaved(runs.read().iter().any(|open| open.draft.is_at_risk())));
    let show = move |index: Option<usize>| match index {
        Some(index) => {
            let open = runs.read_untracked()[index].clone();
            view! { <App session=Session::begin(&open, route) /> }.into_any()
        }
        None => another_run(),
    };
    view! { <For each=move || [chosen.get()] key=Clone::clone children=show /> }
}

fn another_run() -> AnyView {
    view! {
        <main class="elsewhere">
            <h1>"This link is to another run"</h1>
            <p>"That run was opened from a file of its own. Open the file again, and the link leads on."</p>
            <p class="tally">
                <button class="primary" on:click=|_| choose_file()>"Open…"</button>
                <a class="button" href="#/">"Show this page's own run"</a>
            </p>
        </main>
    }
    .into_any()
}
