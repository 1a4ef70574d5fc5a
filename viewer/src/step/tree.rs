//! The aligned rows of one window.

use leptos::prelude::*;
use patchwalk_core::Finding;
use patchwalk_core::present::alignment::{Difference, Line, Row};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::word_diff::word_diff;
use patchwalk_core::present::wording::many;
use patchwalk_core::present::{Report, values};
use patchwalk_core::state::Side;
use patchwalk_core::trace::At;

use crate::parts::{not_confirmed, picture_or_value, severity_badge};

pub fn window(report: &Report, at: At, lines: Vec<Line>, sides: &[Side]) -> AnyView {
    let finding_of = report.findings_at(at);
    let line = |line| match line {
        Line::Row(one) => row(&one, sides, verdict(report, &one, one.worst().and_then(&finding_of))),
        Line::Fold(rows) => fold(rows, sides.to_vec()),
    };
    view! { <section class="card tree">{lines.into_iter().map(line).collect_view()}</section> }.into_any()
}

fn fold(rows: Vec<Row>, sides: Vec<Side>) -> AnyView {
    // With one side, there is no difference for the rest to hide.
    let is_open = RwSignal::new(sides.len() == 1);
    let is_unchanged = rows.iter().all(|row| row.labels.is_full());
    let text = many(rows.len(), if is_unchanged { "unchanged widget" } else { "more widget" });
    view! {
        <button class="fold" style=format!("--depth:{}", rows[0].depth) aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.set(!is_open.get())>
            {text}
        </button>
        {move || is_open.get().then(|| rows.iter().map(|one| row(one, &sides, None)).collect_view())}
    }
    .into_any()
}

/// How much a row's differences matter, with a link to their finding.
fn verdict(report: &Report, row: &Row, finding: Option<&Finding>) -> Option<AnyView> {
    let Some(mismatch) = row.worst() else {
        return (!row.differences.is_empty()).then(|| view! { <span class="tag">"noise"</span> }.into_any());
    };
    // A control that seems to be missing may have turned out to be only renamed.
    let severity = finding.map_or(mismatch.severity, |finding| finding.severity.min(mismatch.severity));
    let href = finding.map(|finding| report.href(Page::finding(&finding.id)));
    let news = row.is_new().then(|| view! { <span class="tag">"new at this step"</span> });
    let doubt = finding.is_some_and(|finding| !finding.confirmed).then(not_confirmed);
    Some(view! { <a href=href>{severity_badge(severity)}</a> {doubt} {news} }.into_any())
}

fn row(row: &Row, sides: &[Side], mut verdict: Option<AnyView>) -> AnyView {
    let half = |&side: &Side| {
        let content = match &row.labels[side] {
            None => view! { <span class="absent">"not there"</span> }.into_any(),
            Some(label) => view! {
                <span class="role">{label.role.words()}</span> " " <b>{label.caption.clone()}</b> " "
                <small>{label.remarks.clone()}</small>
            }
            .into_any(),
        };
        let verdict = verdict.take_if(|_| Some(&side) == sides.last());
        let changes = row.differences.iter().filter(|difference| difference.mismatch.places.is_full());
        view! {
            <div class:old=side == Side::Before class:new=side == Side::After>
                {verdict}
                {content}
                {changes.map(|difference| change(difference, side)).collect_view()}
            </div>
        }
    };
    view! {
        <div class="row sides" class:mismatch=row.worst().is_some()
            class:fresh=row.is_new() class:focused=row.is_focused style=format!("--depth:{}", row.depth)>
            {sides.iter().map(half).collect_view()}
        </div>
    }
    .into_any()
}

fn change(difference: &Difference, side: Side) -> AnyView {
    let mismatch = &difference.mismatch;
    let values = values::in_words(mismatch.kind.property(), mismatch.values.as_ref().map(String::as_str));
    let spans = word_diff(values.as_ref().map(String::as_str));
    view! {
        <div class="change" class:noise=difference.is_noise>
            <small>{difference.subject()}</small>
            {picture_or_value(difference.pictures[side].as_deref(), spans[side].clone())}
        </div>
    }
    .into_any()
}
