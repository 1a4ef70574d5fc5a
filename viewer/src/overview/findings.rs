//! The list of findings, and the means to narrow it.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::framing::Viewing;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::selection::{Progress, Selection};
use patchwalk_core::present::wording::{lifetime_in_brief, many};
use patchwalk_core::verdict::List;
use patchwalk_core::{Finding, Severity};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::navigation::go;
use crate::parts::{Choice, Folded, Search, severity_badge};
use crate::review::Exports;
use crate::screenshots::thumbnails;
use crate::session::Session;

/// So many of the worst have pictures in the list.
const ILLUSTRATED: usize = 5;
/// A longer list is built only when it is unfolded.
const MAX_PRINTED: usize = 200;

#[component]
pub fn Findings(session: Session, digest: Arc<Digest>, selection: Memo<Selection>) -> impl IntoView {
    let shared = StoredValue::new(digest.clone());
    let lists = move || match selection.get() {
        all if all == Selection::default() => major_and_minor(session, &shared.get_value()),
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

/// Brings the finding that was open last into view, or the next if that one has left the list.
pub fn return_to_the_place(session: Session) {
    let focus = move || {
        session.place.try_set_value(Vec::new());
        if let Ok(Some(row)) = document().query_selector(".finding.visited") {
            row.unchecked_into::<HtmlElement>().focus().ok();
        }
    };
    // By then the page is built, and has been given the focus as a whole.
    set_timeout(focus, Duration::ZERO);
}

#[component]
fn Filters(session: Session, digest: Arc<Digest>, selection: Memo<Selection>) -> impl IntoView {
    let href = move |selection: Selection| session.href(Page::Overview(selection));
    let tally = Severity::WORST_FIRST.map(|severity| {
        let count = digest.summary.list(List::Findings).filter(|finding| finding.severity == severity).count();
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
    let choose = move |code: String| {
        go(&href(Selection { progress: Progress::from_code(&code).unwrap_or_default(), ..selection.get() }));
    };
    view! {
        <nav class="tally" aria-label="Severities">{tally}</nav>
        <span class="spacer"></span>
        <Choice label="Show" options=Progress::options() choose
            chosen=Signal::derive(move || selection.read().progress.code().to_owned()) />
        <Search label="Search findings" text=Signal::derive(move || selection.get().search)
            href=move |search| href(Selection { search, ..selection.get() }) />
    }
}

fn major_and_minor(session: Session, digest: &Arc<Digest>) -> AnyView {
    let all = Selection::default();
    let (major, minor): (Vec<_>, Vec<_>) = digest.summary.list(List::Findings).partition(|it| digest.is_major(it));
    let title =
        if minor.iter().any(|finding| finding.accepted) { "Minor and accepted findings" } else { "Minor findings" };
    view! {
        {(!major.is_empty()).then(|| view! { <div class="card">{finding_list(session, digest, &major, &all, ILLUSTRATED)}</div> })}
        {folded_list(session, digest, &minor, &all, title, "", digest.worst_list().is_none())}
        {(major.is_empty() && minor.is_empty()).then(|| view! { <p class="note">"None is confirmed."</p> })}
    }
    .into_any()
}

fn selected(session: Session, digest: &Digest, selection: &Selection) -> AnyView {
    let found = selection.of(&digest.summary, List::Findings, &untrack(|| session.draft.review()));
    let caption = format!("{} of {}. ", found.len(), many(digest.summary.list(List::Findings).count(), "finding"));
    view! {
        <p class="note found" role="status">{caption} <a href=digest.href(Page::default())>"Show all"</a></p>
        {(!found.is_empty()).then(|| view! { <div class="card">{finding_list(session, digest, &found, selection, ILLUSTRATED)}</div> })}
    }
    .into_any()
}

/// It is open anyway if it has the reader's place.
pub fn folded_list(
    session: Session,
    digest: &Arc<Digest>,
    findings: &[&Finding],
    selection: &Selection,
    title: &'static str,
    note: &'static str,
    is_open: bool,
) -> AnyView {
    let has_the_place = findings.iter().any(|finding| session.place.read_value().first() == Some(&finding.id));
    let (count, digest, selection) = (findings.len(), digest.clone(), selection.clone());
    let findings = Vec::from_iter(findings.iter().copied().cloned());
    view! {
        <Folded title note count printed={count <= MAX_PRINTED} open=is_open || has_the_place>
            {finding_list(session, &digest, &Vec::from_iter(&findings), &selection, 0)}
        </Folded>
    }
    .into_any()
}

/// The first few that have screenshots, as many as `illustrated`, show them.
fn finding_list(
    session: Session,
    digest: &Digest,
    findings: &[&Finding],
    selection: &Selection,
    mut illustrated: usize,
) -> AnyView {
    let item = |finding: &Finding| {
        let when = match finding.steps.len() {
            0 => "from the start".to_owned(),
            steps => format!("after {}", many(steps, "step")),
        };
        let mut facts = vec![finding.window.clone(), when, lifetime_in_brief(finding).to_owned()];
        facts.retain(|fact| !fact.is_empty());
        let note = finding.notes.first().map(|note| note.text.clone());
        let remark = untrack(|| session.draft.remark(&finding.id));
        let tags = [
            remark.mark.map(|mark| (mark.words(), format!("marked: {}", mark.words()))),
            finding.accepted.then(|| ("", "accepted".to_owned())),
            (!finding.confirmed).then(|| ("unconfirmed", "not confirmed".to_owned())),
        ];
        let tag = |(class, text): (&str, String)| view! { <span class=format!("tag {class}")>{text}</span> };
        let pictures = digest.screenshot(finding).filter(|_| illustrated > 0);
        illustrated -= usize::from(pictures.is_some());
        view! {
            <li>
                <a class="finding" class:visited=session.place.read_value().contains(&finding.id)
                    href=digest.href(Page::Finding(finding.id.clone(), Viewing::default(), selection.clone()))>
                    {severity_badge(finding.severity)}
                    <span class="what">
                        <b>{finding.title.clone()}</b> {tags.into_iter().flatten().map(tag).collect_view()}
                        <small>{facts.join(" · ")}</small>
                        {note.map(|note| view! { <small>"Release notes: " <q>{note}</q></small> })}
                        {(!remark.comment.is_empty()).then(|| view! { <small>"Comment: " {remark.comment}</small> })}
                    </span>
                    {pictures.map(|(screenshot, motif)| thumbnails(screenshot, motif, &finding.basis.titles))}
                </a>
            </li>
        }
        .into_any()
    };
    view! { <ul class="findings">{findings.iter().copied().map(item).collect_view()}</ul> }.into_any()
}
