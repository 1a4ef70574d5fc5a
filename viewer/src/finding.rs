//! One finding: what differs, how to see it, and how sure that is.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::word_diff::word_diff;
use patchwalk_core::present::{Report, wording};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::state::{Pair, Side};
use patchwalk_core::{Finding, Note};

use crate::parts::{Folded, button_link, not_found, plain_list, severity_badge, value};
use crate::sketch::sketches;

/// Up to this many members are shown unfolded.
const FEW_MEMBERS: usize = 8;
/// Of a long way to a finding, this many steps are shown unfolded.
const LAST_STEPS: usize = 6;

#[component]
pub fn FindingPage(report: Arc<Report>, id: String) -> impl IntoView {
    let findings: Vec<_> = report.findings().collect();
    let Some(index) = findings.iter().position(|finding| finding.id == id) else {
        return not_found("This oracle does not report that finding. Another one may.");
    };
    let finding = findings[index];
    let neighbour = |index: Option<usize>| Some(report.href(Page::Finding(findings.get(index?)?.id.clone())));
    let members: Vec<_> = finding.widget.split("; ").filter(|name| !name.is_empty()).map(str::to_owned).collect();
    let (count, detail, obsolete) = (members.len(), finding.detail.clone(), finding.obsolete.clone());

    view! {
        <div class="toolbar">
            <a href=report.href(Page::Overview)>"← All findings"</a>
            <span class="spacer"></span>
            <span class="note">{format!("{} of {}", index + 1, findings.len())}</span>
            {button_link(neighbour(index.checked_sub(1)), "Previous")}
            {button_link(neighbour(Some(index + 1)), "Next")}
        </div>
        <h1>{severity_badge(finding.severity)} " " {finding.title.clone()}</h1>
        {notes(finding)}
        <div class="halves">
            <section class="card padded">
                <h3>"Steps from a fresh start"</h3>
                {steps(&finding.steps)}
                <a class="button primary widget-diff"
                    href=report.href(Page::Step { at: finding.at, finding: Some(id) })>
                    "Widget diff"
                </a>
            </section>
            <section class="card padded">{facts(&report, finding)}</section>
        </div>
        <h2>"What differs" <span class="tag">{finding.property.clone()}</span></h2>
        {values(&report, finding)}
        {(!detail.is_empty()).then(|| view! { <pre class="card" tabindex="0">{detail}</pre> })}
        {sketches(&report, finding)}
        <Folded title="Widgets involved" count open={count <= FEW_MEMBERS}>
            {plain_list(&members)}
        </Folded>
        <Folded title="Obsolete tests" count=obsolete.len()
            note="Because of this, these cannot run on the new version.">
            {plain_list(&obsolete)}
        </Folded>
    }
    .into_any()
}

fn notes(finding: &Finding) -> Option<AnyView> {
    let note = |note: &Note| view! { <li>{note.text.clone()} <small>{note.source.clone()}</small></li> };
    (!finding.notes.is_empty()).then(|| {
        view! {
            <section class="card padded release-notes">
                <h3>"The release notes may explain it"</h3>
                <ul>{finding.notes.iter().map(note).collect_view()}</ul>
            </section>
        }
        .into_any()
    })
}

fn steps(steps: &[String]) -> AnyView {
    let folded = if steps.len() > 2 * LAST_STEPS { steps.len() - LAST_STEPS } else { 0 };
    let list = |steps: &[String], first: usize| {
        let items = steps.iter().map(|step| view! { <li>{capitalise(step)}</li> }).collect_view();
        view! { <ol class="steps" start=first>{items}</ol> }.into_any()
    };
    let earlier = (folded > 0).then(|| {
        let title = wording::many(folded, "earlier step");
        view! { <details class="earlier"><summary>{title}</summary> {list(&steps[..folded], 1)}</details> }
    });
    match steps {
        [] => view! { <p>"None: it is there as soon as the application has started."</p> }.into_any(),
        _ => view! { {earlier} {list(&steps[folded..], folded + 1)} }.into_any(),
    }
}

fn facts(report: &Report, finding: &Finding) -> AnyView {
    let standing = match (finding.confirmed, report.summary.flaky.iter().any(|flaky| flaky.id == finding.id)) {
        (true, _) => "Confirmed",
        (false, true) => "Flaky",
        (false, false) => "Not confirmed",
    };
    let (seen, tries) = (finding.recurrence.seen, finding.recurrence.tries);
    let recurrence = match tries {
        0 | 1 => format!("{standing}: it was tried only once."),
        _ => format!("{standing}: seen in {seen} of the {tries} launches that tried for it."),
    };
    let facts = [
        ("Severity", wording::severity(finding.severity).to_owned()),
        ("Lifetime", wording::lifetime(finding).to_owned()),
        ("Recurrence", recurrence),
        ("Window", finding.window.clone()),
        ("Accepted", finding.reason.clone()),
        ("Id", finding.id.clone()),
    ];
    let facts = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    view! { <dl>{facts.map(|(name, fact)| view! { <dt>{name}</dt> <dd>{fact}</dd> }).collect_view()}</dl> }.into_any()
}

fn values(report: &Report, finding: &Finding) -> AnyView {
    let pictures = report.pictures(finding);
    let spans = word_diff(Pair::new(&finding.before, &finding.after));
    let half = |side: Side| {
        view! {
            <section class="card padded" class:old=side == Side::Before class:new=side == Side::After>
                <h3>{wording::side(side)}</h3>
                {match &pictures[side] {
                    Some(file) => {
                        let source = format!("data:image/png;base64,{file}");
                        view! { <img class="pixels" alt=finding.widget.clone() src=source /> }.into_any()
                    }
                    None => value(spans[side].clone()).into_any(),
                }}
            </section>
        }
    };
    view! { <div class="halves">{Side::BOTH.map(half)}</div> }.into_any()
}
