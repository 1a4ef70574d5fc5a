//! The first page: the verdict and what it rests on.

mod coverage;
mod doubts;
mod findings;
mod windows;

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::{Report, wording};
use patchwalk_core::state::words::capitalise;

use coverage::Coverage;
use doubts::Doubts;
use findings::Findings;

#[component]
pub fn Overview(report: Arc<Report>) -> impl IntoView {
    let summary = &report.summary;
    let about = &summary.about;
    let reasons = summary.unfinished.iter().map(|reason| view! { <li>{capitalise(reason)} "."</li> }).collect_view();
    let subject = match report.is_rip() {
        true => view! {
            <p>
                "Patchwalk explored " <b>{about.subjects.before.clone()}</b> " and compared nothing. "
                <a href=report.href(Page::GRAPH)>"Open its event graph"</a> "."
            </p>
        }
        .into_any(),
        false => view! {
            <p>
                "Patchwalk did the same things to " <b>{about.subjects.before.clone()}</b> " (old) and "
                <b>{about.subjects.after.clone()}</b> " (new), and compared " {wording::oracle(summary.oracle)} "."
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
    let footer = format!(
        "Patchwalk {} · seed {} · fails on “{}” or worse",
        about.version, about.settings.seed, about.settings.fail_on
    );
    view! {
        <section class=format!("verdict {}", summary.verdict)>
            <h1>{summary.headline()}</h1>
            {subject}
            {other_oracle}
            <ul class="reasons">{reasons}</ul>
        </section>
        <Findings report=report.clone() />
        {report.is_rip().then(|| windows::windows(&report))}
        <Coverage report=report.clone() />
        <Doubts report=report.clone() />
        <footer>{footer}</footer>
    }
}
