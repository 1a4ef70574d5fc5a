//! A timeline for each error: where in its launch it lived, what revealed it and what hid it.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::errors::{self, Errors};
use patchwalk_core::present::listing::{Filter, Order, Query};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{self, many, number};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::summary::bands::Life;
use patchwalk_core::trace::At;

use crate::parts::{no_such_finding, not_confirmed, pager, severity_badge};
use crate::tests_page::Controls;

#[component]
pub fn ErrorsPage(report: Arc<Report>, id: Option<String>, page: Memo<Page>) -> impl IntoView {
    let finding = id.as_ref().and_then(|id| report.finding(id)).cloned();
    if id.is_some() && finding.is_none() {
        return no_such_finding();
    }
    let query = Memo::new(move |last| match page.get() {
        Page::Errors(query, _) => query,
        _ => last.copied().unwrap_or_default(),
    });
    let origin = finding.as_ref().map(|finding| {
        view! { <p>"Those of " <a href=report.href(Page::finding(&finding.id))>{finding.title.clone()}</a></p> }
    });
    let (report, id) = (StoredValue::new(report), StoredValue::new(id));
    let href = move |query: Query| report.read_value().href(Page::Errors(query, id.get_value()));
    let list = move || {
        let (report, query) = (report.get_value(), query.get());
        let Errors { lives, unconfirmed } = errors::list(&report, query, finding.as_ref());
        let parts = (unconfirmed > 0).then(|| {
            format!("{} of findings, and {} not confirmed", number(lives.found - unconfirmed), number(unconfirmed))
        });
        view! {
            <div class="toolbar pager">
                <b class="found">{many(lives.found, "error")}</b> <span class="note apart">{parts}</span>
                {pager(&lives, &|page| href(Query { page, ..query }))}
            </div>
            <ul class="card lives">{lives.items.iter().map(|life| timeline(&report, life)).collect_view()}</ul>
        }
    };
    let filters = [(Filter::All, "All"), (Filter::Transient, "Hidden again"), (Filter::Persistent, "Never hidden")];
    let orders = [(Order::Onset, "Worst first"), (Order::Length, "Longest first"), (Order::Run, "As they came")];
    view! {
        <h1>"Errors"</h1>
        {origin}
        <p class="note">
            "An error is one difference, for as long as it lasts. Each line is a launch from its start to its end, \
            and the bar on it is the error."
        </p>
        <Controls query href filters=filters.map(|(filter, words)| (filter.code(), words)).into()
            orders=orders.map(|(order, words)| (order.code(), words)).into() />
        {list}
    }
    .into_any()
}

fn timeline(report: &Report, life: &Life) -> AnyView {
    let (finding, steps) = (life.finding(report), report.evidence.tours.trace(life.tour).steps.len());
    let event = |step: usize| {
        let at = At { tour: life.tour, step };
        let class = report.evidence.class_at(at).map(|class| format!(" · {}", class.words()));
        view! {
            <a href=report.href(Page::step_of(at, finding.map(|finding| finding.id.clone())))>
                {capitalise(&wording::step(report.evidence.tours.step(at), false))}
            </a>
            <small>{format!("step {step}")} {class}</small>
        }
        .into_any()
    };
    let title = match finding {
        Some(finding) => {
            view! { <a href=report.href(Page::finding(&finding.id))>{finding.title.clone()}</a> }.into_any()
        }
        None => view! { <span>"A difference that is part of no finding"</span> }.into_any(),
    };
    let ending = match life.has_ended {
        true => event(life.steps.end),
        false => view! { <span class="absent">"Nothing"</span> }.into_any(),
    };
    let span = format!("--from:{};--length:{};--steps:{steps}", life.steps.start, life.steps.len());
    view! {
        <li>
            <p>{severity_badge(life.severity)} " " {title} {(!life.is_confirmed(report)).then(not_confirmed)}</p>
            <div class="lifeline">
                <span class="track"><i class=if life.has_ended { "transient" } else { "persistent" } style=span></i></span>
                <small>{format!("{} of {steps} in launch {}", many(life.steps.len(), "step"), life.tour + 1)}</small>
            </div>
            <dl>
                <div><dt>"Revealed by"</dt> <dd class="revealer">{event(life.steps.start)}</dd></div>
                <div><dt>"Hidden by"</dt> <dd class="hider">{ending}</dd></div>
            </dl>
        </li>
    }
    .into_any()
}
