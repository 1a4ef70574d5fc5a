//! The first page: the verdict and what it rests on.

mod coverage;
mod doubts;
mod findings;
mod windows;

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::Verdict;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::{Digest, wording};
use patchwalk_core::state::Side;
use patchwalk_core::state::words::capitalise;

use crate::session::Session;
use doubts::Doubts;
use findings::Findings;

#[component]
pub fn Overview(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let (summary, about, is_rip) = (&digest.summary, &digest.run.about, digest.is_rip());
    let reasons = summary.unfinished.iter().chain(&summary.remarks).chain(&summary.unguided);
    let reasons = reasons.map(|reason| view! { <li>{capitalise(reason)} "."</li> }).collect_view();
    let name = |side: Side| view! { <b>{about.subjects[side].clone()}</b> };
    let subject = match is_rip {
        true => view! {
            <p>
                "Patchwalk explored " {name(Side::Before)} " and compared nothing. "
                <a href=digest.href(Page::GRAPH)>"Open its event graph"</a> "."
            </p>
        }
        .into_any(),
        false => view! {
            <p>
                "Patchwalk did the same things to the old version, " {name(Side::Before)} ", and the new one, "
                {name(Side::After)} ". It compared " {wording::oracle(summary.oracle)} "."
            </p>
        }
        .into_any(),
    };
    let other_oracle = (summary.oracle != about.settings.oracle).then(|| {
        let (now, then) = (summary.oracle, about.settings.oracle);
        view! {
            <p class="note">
                {format!("This is the oracle {now}, and the run was made with {then}. \
                    What only {now} finds was never repeated, so it is marked “not confirmed”.")}
            </p>
        }
    });
    let sign = match summary.verdict {
        Verdict::Clean => "✓",
        Verdict::Regressed => "!",
        _ => "?",
    };
    let footer = format!(
        "Patchwalk {} · seed {} · fails on “{}” or worse{}",
        about.version,
        about.settings.seed,
        about.settings.fail_on,
        if about.is_redacted { " · some text was redacted" } else { "" }
    );
    view! {
        <div class="front">
            <section class=format!("verdict {}", summary.verdict)>
                <h1><i class="sign" aria-hidden="true">{sign}</i> {summary.headline()}</h1>
                {subject}
                {other_oracle}
                <ul class="reasons">{reasons}</ul>
            </section>
            {coverage::extent(&digest)}
        </div>
        <Findings session digest=digest.clone() />
        {move || session.report().filter(|_| is_rip).map(|report| windows::windows(&report))}
        {coverage::tasks(&digest)}
        {coverage::patch(&digest)}
        {coverage::files(&digest)}
        {coverage::untested(&digest)}
        {(!is_rip).then(|| view! { <Doubts session digest=digest.clone() /> })}
        <footer>{footer}</footer>
    }
}
