//! The list of findings, and the means to narrow it.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::selection::{Progress, Selection};
use patchwalk_core::present::wording::{lifetime_in_brief, many};
use patchwalk_core::{Finding, Severity};

use crate::navigation::{amend, go};
use crate::parts::{Choice, Folded, severity_badge};
use crate::review::Exports;
use crate::screenshots::thumbnails;
use crate::session::Session;

/// So many of the worst have pictures in the list.
const ILLUSTRATED: usize = 5;

#[component]
pub fn Findings(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let selection = Memo::new(move |last| match session.page.get() {
        Page::Overview(selection) => selection,
        _ => last.cloned().unwrap_or_default(),
    });
    let shared = StoredValue::new(digest.clone());
    let lists = move || match selection.get() {
        all if all == Selection::default() => major_and_minor(session, shared.get_value()),
        some => selected(session, &shared.read_value(), &some),
    };
    let has_any = digest.summary.all_findings().next().is_some();
    has_any.then(|| {
        view! {
            <div class="toolbar filters"><h2>"Findings"</h2> <Filters session digest=digest.clone() selection /></div>
            <Exports session digest />
            {lists}
        }
    })
}

#[component]
fn Filters(session: Session, digest: Arc<Digest>, selection: Memo<Selection>) -> impl IntoView {
    let href = move |selection: Selection| session.href(Page::Overview(selection));
    let tally = Severity::WORST_FIRST.map(|severity| {
        let count = digest.summary.findings.iter().filter(|finding| finding.severity == severity).count();
        let is_chosen = move || selection.read().severity == Some(severity);
        let toggled = move || href(Selection { severity: (!is_chosen()).then_some(severity), ..selection.get() });
        (count > 0).then(|| {
            view! {
                <a class=format!("badge {severity}") href=toggled aria-current=move || is_chosen().then_some("true")>
                    {format!("{count} {severity}")}
                </a>
            }
        })
    });
    let search = move |event| amend(&href(Selection { search: event_target_value(&event), ..selection.get() }));
    // The address lags behind the keys, and must not undo them.
    let field = NodeRef::<leptos::html::Input>::new();
    Effect::new(move |_| {
        let (search, field) = (selection.get().search, field.get()?);
        let is_in_the_address = window().location().hash().is_ok_and(|hash| hash == untrack(|| href(selection.get())));
        (is_in_the_address || field.value().is_empty()).then(|| field.set_value(&search))
    });
    let choose = move |code: String| {
        go(&href(Selection { progress: Progress::from_code(&code).unwrap_or_default(), ..selection.get() }));
    };
    view! {
        <nav class="tally" aria-label="Severities">{tally}</nav>
        <span class="spacer"></span>
        <Choice label="Show" options=Progress::options() choose
            chosen=Signal::derive(move || selection.read().progress.code().to_owned()) />
        <input type="search" node_ref=field placeholder="Search findings" aria-label="Search findings" on:input=search />
    }
}

fn major_and_minor(session: Session, digest: Arc<Digest>) -> AnyView {
    let findings = &digest.summary.findings;
    let major: Vec<_> = findings.iter().filter(|finding| digest.is_major(finding)).collect();
    let (count, has_major) = (findings.len() - major.len(), !major.is_empty());
    let major =
        has_major.then(|| view! { <div class="card">{finding_list(session, &digest, major, ILLUSTRATED)}</div> });
    let has_accepted = findings.iter().any(|finding| finding.accepted);
    let title = if has_accepted { "Minor and accepted findings" } else { "Minor findings" };
    view! {
        {major}
        <Folded title count printed=true open=!has_major>
            {finding_list(session, &digest, digest.summary.findings.iter().filter(|one| !digest.is_major(one)), 0)}
        </Folded>
    }
    .into_any()
}

fn selected(session: Session, digest: &Digest, selection: &Selection) -> AnyView {
    let review = session.review.get_untracked();
    let found: Vec<_> = digest.summary.all_findings().filter(|finding| selection.has(finding, &review)).collect();
    let caption = format!("{} of {}. ", found.len(), many(digest.summary.all_findings().count(), "finding"));
    view! {
        <p class="note found" role="status">{caption} <a href=digest.href(Page::default())>"Show all"</a></p>
        {(!found.is_empty()).then(|| view! { <div class="card">{finding_list(session, digest, found, ILLUSTRATED)}</div> })}
    }
    .into_any()
}

/// The first few that have screenshots, as many as `illustrated`, show them.
pub fn finding_list<'a>(
    session: Session,
    digest: &Digest,
    findings: impl IntoIterator<Item = &'a Finding>,
    mut illustrated: usize,
) -> AnyView {
    let item = |finding: &Finding| {
        let when = match finding.steps.len() {
            0 => "from the start".to_owned(),
            steps => format!("after {}", many(steps, "step")),
        };
        let mut facts = vec![finding.window.clone(), when, lifetime_in_brief(finding)];
        facts.retain(|fact| !fact.is_empty());
        let note = finding.notes.first().map(|note| note.text.clone());
        let remark = session.review.read_untracked().of(&finding.id);
        let tags = [
            remark.mark.map(|mark| (mark.words(), format!("marked: {}", mark.words()))),
            finding.accepted.then(|| ("", "accepted".to_owned())),
            (!finding.confirmed).then(|| ("", "not confirmed".to_owned())),
        ];
        let tag = |(class, text): (&str, String)| view! { <span class=format!("tag {class}")>{text}</span> };
        let pictures = digest.screenshot(finding).filter(|_| illustrated > 0);
        illustrated -= usize::from(pictures.is_some());
        view! {
            <li>
                <a class="finding" href=digest.href(Page::finding(&finding.id))>
                    {severity_badge(finding.severity)}
                    <span class="what">
                        <b>{finding.title.clone()}</b> {tags.into_iter().flatten().map(tag).collect_view()}
                        <small>{facts.join(" · ")}</small>
                        {note.map(|note| view! { <small>"Release notes: " <q>{note}</q></small> })}
                        {(!remark.comment.is_empty()).then(|| view! { <small>"Comment: " {remark.comment}</small> })}
                    </span>
                    {pictures.map(|(screenshot, motif)| thumbnails(screenshot, motif))}
                </a>
            </li>
        }
        .into_any()
    };
    view! { <ul class="findings">{findings.into_iter().map(item).collect_view()}</ul> }.into_any()
}
