//! The first page: the verdict and what it rests on.

mod coverage;
mod doubts;
mod findings;
mod method;
mod tasks;
mod verdict;
mod windows;

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::route::Page;
use patchwalk_core::verdict::List;

use crate::session::Session;
use doubts::Doubts;
use findings::Findings;

#[component]
pub fn Overview(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let (about, is_rip) = (&digest.run.about, digest.is_rip());
    let selection = Memo::new(move |last| match session.page.get() {
        Page::Overview(selection) => selection,
        _ => last.cloned().unwrap_or_default(),
    });
    let footer = format!(
        "Patchwalk {} · seed {} · fails on “{}” or worse{}",
        about.version,
        about.settings.seed,
        about.settings.fail_on,
        if about.is_redacted { " · some text was redacted" } else { "" }
    );
    let doubts = || view! { <Doubts session digest=digest.clone() selection /> };
    let doubts_are_worst = digest.worst_list() == Some(List::Unconfirmed);
    findings::return_to_the_place(session);
    view! {
        <div class="front">
            {verdict::verdict(&digest)}
            <div class="worst">
                <Findings session digest=digest.clone() selection />
                {move || session.report().filter(|_| is_rip).map(|report| windows::windows(&report))}
                {doubts_are_worst.then(doubts)}
            </div>
            <div class="extent">{coverage::patch(&digest)} {tasks::checklist(session, digest.clone())}</div>
            <div class="rest">
                {(!doubts_are_worst).then(doubts)}
                {coverage::untested(&digest)}
                {method::method(session, &digest)}
                <footer>{footer}</footer>
            </div>
        </div>
    }
}
