use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{lifetime_in_brief, many};
use patchwalk_core::{Finding, Severity};

use crate::parts::{Folded, severity_badge};

#[component]
pub fn Findings(report: Arc<Report>) -> impl IntoView {
    let findings = &report.summary.findings;
    let (major, minor) = report.major_and_minor();
    let tally = Severity::WORST_FIRST.map(|severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        (count > 0).then(|| view! { <span class=format!("badge {severity}")>{format!("{count} {severity}")}</span> })
    });
    let major_list = (!major.is_empty()).then(|| view! { <div class="card">{finding_list(&report, major)}</div> });
    let (minor_count, is_empty) = (minor.len(), findings.is_empty());
    let has_accepted = findings.iter().any(|finding| finding.accepted);
    let minor_title = if has_accepted { "Minor and accepted findings" } else { "Minor findings" };
    (!is_empty).then(move || {
        view! {
            <h2>"Findings" <span class="tally">{tally}</span></h2>
            {major_list}
            <Folded title=minor_title count=minor_count>
                {finding_list(&report, report.major_and_minor().1)}
            </Folded>
        }
    })
}

pub fn finding_list<'a>(report: &Report, findings: impl IntoIterator<Item = &'a Finding>) -> AnyView {
    let item = |finding: &Finding| {
        let when = match finding.steps.len() {
            0 => "from the start".to_owned(),
            steps => format!("after {}", many(steps, "step")),
        };
        let mut facts = vec![finding.window.clone(), when, lifetime_in_brief(finding)];
        facts.retain(|fact| !fact.is_empty());
        let note = finding.notes.first().map(|note| note.text.clone());
        view! {
            <li>
                <a class="finding" href=report.href(Page::Finding(finding.id.clone()))>
                    {severity_badge(finding.severity)}
                    <span class="what">
                        <b>{finding.title.clone()}</b> <small>{facts.join(" · ")}</small>
                        {note.map(|note| view! { <small>"Release notes: " <q>{note}</q></small> })}
                    </span>
                    {finding.accepted.then(|| view! { <span class="tag">"accepted"</span> })}
                    {(!finding.confirmed).then(|| view! { <span class="tag">"not confirmed"</span> })}
                </a>
            </li>
        }
    };
    view! { <ul class="findings">{findings.into_iter().map(item).collect_view()}</ul> }.into_any()
}
