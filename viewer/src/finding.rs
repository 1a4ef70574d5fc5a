//! One finding: what differs, how to see it, and how sure that is.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::listing::Query;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::word_diff::word_diff;
use patchwalk_core::present::{Digest, bug_report, wording};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::state::{Pair, Side};
use patchwalk_core::{Finding, Note};

use crate::browser::copy_text;
use crate::parts::{Folded, button_link, no_such_finding, picture_or_value, plain_list, severity_badge};
use crate::review::Marks;
use crate::screenshots::Screenshots;
use crate::session::Session;
use crate::sketch::sketches;

/// Up to this many members are shown unfolded.
const FEW_MEMBERS: usize = 8;
/// Of a long way to a finding, this many steps are shown unfolded.
const LAST_STEPS: usize = 6;

#[component]
pub fn FindingPage(session: Session, digest: Arc<Digest>, id: String) -> impl IntoView {
    let findings: Vec<_> = digest.summary.all_findings().collect();
    let Some(index) = findings.iter().position(|finding| finding.id == id) else {
        return no_such_finding();
    };
    let finding = findings[index];
    let neighbour = |index: Option<usize>| Some(digest.href(Page::finding(&findings.get(index?)?.id)));
    let members: Vec<_> = finding.widget.split("; ").filter(|name| !name.is_empty()).map(str::to_owned).collect();
    let (count, detail, obsolete) = (members.len(), finding.detail.clone(), finding.obsolete.clone());
    let code = finding.code.clone();
    let (own, shared) = (StoredValue::new(finding.clone()), StoredValue::new(digest.clone()));
    let markdown = move || {
        let finding = own.read_value();
        bug_report::in_markdown(&finding, &shared.read_value().summary, &session.review.read().of(&finding.id).comment)
    };
    let pictures = match digest.screenshot(finding).map(|(screenshot, motif)| (screenshot.clone(), motif.clone())) {
        Some((screenshot, motif)) => view! { <Screenshots session id=id.clone() screenshot motif /> }.into_any(),
        None => (move || session.report().map(|report| sketches(&report, &own.read_value()))).into_any(),
    };

    view! {
        <div class="toolbar pager">
            <a href=digest.href(Page::default())>"← All findings"</a>
            <span class="spacer"></span>
            <span class="note">{format!("{} of {}", index + 1, findings.len())}</span>
            {button_link(neighbour(index.checked_sub(1)), "Previous")}
            {button_link(neighbour(Some(index + 1)), "Next")}
        </div>
        <div class="title">
            <h1>{severity_badge(finding.severity)} " " {finding.title.clone()}</h1>
            <button class="primary copy" on:click=move |_| copy_text(&markdown())>"Copy as bug report"</button>
        </div>
        {notes(finding)}
        {pictures}
        <div class="halves">
            <section class="card padded">
                <h2>"Steps from a fresh start"</h2>
                {steps(&finding.steps)}
                {further_links(&digest, finding)}
            </section>
            <section class="card padded">{facts(&digest, finding)}</section>
        </div>
        <h2>"What differs" <span class="tag">{finding.property.clone()}</span></h2>
        {move || {
            let pictures = session.report().map(|report| report.pictures(&own.read_value()));
            values(&own.read_value(), &pictures.unwrap_or_default())
        }}
        {(!detail.is_empty()).then(|| view! { <pre class="card detail" tabindex="0">{detail}</pre> })}
        <Folded title="Widgets involved" count={if count > 1 { count } else { 0 }} open={count <= FEW_MEMBERS}>
            {plain_list(&members)}
        </Folded>
        <Folded title="Suspected code" count=code.len() open=true
            note="These changed functions ran on the way. The likeliest is first.">
            {plain_list(&code)}
        </Folded>
        <Folded title="Obsolete tests" count=obsolete.len()
            note="Because of this, these cannot run on the new version.">
            {plain_list(&obsolete)}
        </Folded>
        <Marks session digest=digest.clone() id />
        <h2>"For the vendor"</h2>
        {recipe(&digest, finding)}
        <details class="card markdown">
            <summary>"The bug report, in Markdown"</summary> <pre tabindex="0">{markdown}</pre>
        </details>
    }
    .into_any()
}

fn further_links(digest: &Digest, finding: &Finding) -> AnyView {
    let id = || finding.id.clone();
    let timelines = digest.run.can_be_judged().then(|| digest.href(Page::Errors(Query::default(), Some(id()))));
    view! {
        <p class="tally">
            <a class="button widget-diff" href=digest.href(Page::Step { at: finding.basis.at, finding: Some(id()) })>
                "Widget diff"
            </a>
            <a class="button in-graph" href=digest.href(Page::Path(id()))>"Path in the graph"</a>
            {timelines.map(|href| view! { <a class="button timelines" href=href>"Timelines"</a> })}
        </p>
    }
    .into_any()
}

fn recipe(digest: &Digest, finding: &Finding) -> AnyView {
    let about = &digest.run.about;
    let fact = |(name, lines): (&'static str, Vec<String>)| {
        view! { <dt>{name}</dt> <dd>{lines.into_iter().map(|line| view! { <div>{line}</div> }).collect_view()}</dd> }
    };
    view! {
        <section class="card padded recipe">
            <dl>
                {bug_report::recipe(about).into_iter().map(fact).collect_view()}
                <dt>"To replay it"</dt>
                <dd>
                    <code>{bug_report::replay_command(finding, about)}</code>
                    <div>"Give it this file and the two versions. With --watch it shows each step."</div>
                </dd>
            </dl>
        </section>
    }
    .into_any()
}

fn notes(finding: &Finding) -> Option<AnyView> {
    let note = |note: &Note| view! { <li>{note.text.clone()} <small>{note.source.clone()}</small></li> };
    (!finding.notes.is_empty()).then(|| {
        view! {
            <section class="card padded release-notes">
                <h2>"The release notes may explain it"</h2>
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

fn facts(digest: &Digest, finding: &Finding) -> AnyView {
    let facts = [
        ("Severity", wording::severity(finding.severity).to_owned()),
        ("Lifetime", wording::lifetime(finding).to_owned()),
        ("Recurrence", wording::recurrence(finding, &digest.summary)),
        ("Window", finding.window.clone()),
        ("Widget", Some(finding.widget.clone()).filter(|names| !names.contains("; ")).unwrap_or_default()),
        ("Accepted", finding.reason.clone()),
        ("Id", finding.id.clone()),
    ];
    let facts = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    view! { <dl>{facts.map(|(name, fact)| view! { <dt>{name}</dt> <dd>{fact}</dd> }).collect_view()}</dl> }.into_any()
}

fn values(finding: &Finding, pictures: &Pair<Option<String>>) -> AnyView {
    let spans = word_diff(Pair::new(&finding.before, &finding.after));
    let half = |side: Side| {
        view! {
            <section class="card padded" class:old=side == Side::Before class:new=side == Side::After>
                <h3>{wording::side(side)}</h3>
                {picture_or_value(pictures[side].as_deref(), spans[side].clone())}
            </section>
        }
    };
    view! { <div class="halves">{Side::BOTH.map(half)}</div> }.into_any()
}
