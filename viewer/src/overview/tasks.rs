//! The main tasks as a checklist, each with a picture of where it led.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{deeds, many};
use patchwalk_core::summary::glance::{self, CheckedTask};

use super::coverage::meter;
use crate::session::Session;
use crate::sketch::miniature;

const AT_FIRST: usize = 6;
const AT_A_TIME: usize = 20;

pub fn checklist(session: Session, digest: Arc<Digest>) -> Option<AnyView> {
    let tasks = &digest.summary.tasks;
    let (all, done) = (tasks.len(), tasks.iter().filter(|task| task.done).count());
    let deeds = deeds(&digest.summary).map(|deeds| view! { <p class="note">{deeds}</p> });
    let shown = RwSignal::new(AT_FIRST);
    let row = move |index: usize| task(session, &digest, &glance::checklist(&digest.summary)[index]);
    (all > 0).then(|| {
        view! {
            <section class="card padded tasks" aria-label="Main tasks">
                {meter("Main tasks", "done", done, all)}
                {deeds}
                <ul class="checklist"><For each=move || 0..shown.get().min(all) key=Clone::clone children=row /></ul>
                <button class="more" hidden=move || all <= shown.get() on:click=move |_| *shown.write() += AT_A_TIME>
                    {move || many(all.saturating_sub(shown.get()), "more task")} "…"
                </button>
            </section>
        }
        .into_any()
    })
}

fn task(session: Session, digest: &Digest, task: &CheckedTask<'_>) -> AnyView {
    let (class, sign, state) = match (task.findings.len(), task.is_done) {
        (0, true) => ("clean", "✓", "Done".to_owned()),
        (0, false) => ("info", "–", "Not tested".to_owned()),
        (findings, _) => ("regressed", "!", many(findings, "finding")),
    };
    let at = task.at;
    let page = task.findings.first().map(|finding| Page::finding(&finding.id)).or(at.map(Page::step));
    view! {
        <li>
            <a class=format!("task {class}") href=page.map(|page| digest.href(page))>
                <i class="sign" aria-hidden="true">{sign}</i>
                <span class="what"><span>{task.title.to_owned()}</span> <small>{state}</small></span>
                {at.map(|at| view! {
                    <div class="miniature" aria-hidden="true">{move || session.report().and_then(|report| miniature(&report, at))}</div>
                })}
            </a>
        </li>
    }
    .into_any()
}
