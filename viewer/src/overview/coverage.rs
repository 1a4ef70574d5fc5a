//! How much was tested, and what was not.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::Tally;
use patchwalk_core::present::Report;
use patchwalk_core::present::map::Reach;
use patchwalk_core::present::wording::{duration, number};
use patchwalk_core::state::words::capitalise;

use crate::graph::event_list;
use crate::parts::{Folded, figure};

#[component]
pub fn Coverage(report: Arc<Report>) -> impl IntoView {
    let summary = &report.summary;
    let (events, launches) = (summary.coverage.events, report.evidence.tours.len());
    let (failed, sampled) = (summary.failed_before.clone(), report.evidence.graphs.before.sampled());
    let sampled: Vec<_> = sampled.map(str::to_owned).collect();
    let skipped = summary.skipped.clone();
    let listed = |reach| {
        let report = report.clone();
        move || event_list(&report, None, &report.map().of_before(reach))
    };
    let (untested, infeasible) = (listed(Reach::NotCovered), listed(Reach::Infeasible));
    let failed_title = if report.is_rip() { "Events that failed" } else { "Events that fail in the old version too" };
    view! {
        <h2>"What was tested"</h2>
        <div class="card coverage">
            <div class="figures">
                {figure(number(summary.tests), "tests")}
                {figure(number(summary.steps), if report.is_rip() { "steps" } else { "steps compared" })}
                {figure(number(launches), if launches == 1 { "launch" } else { "launches" })}
                {figure(duration(summary.seconds), "in all")}
            </div>
            {meter("Events", "each thing that a user can do", events)}
            {meter("Edges", "one event straight after another", summary.coverage.edges)}
        </div>
        <Folded title="Events that were not tested" count=open(events)
            note="The run ended before it got to these, or could not find its way back to them.">
            {untested()}
        </Folded>
        <Folded title="Events that were never possible" count=events.infeasible
            note="These stayed disabled or out of reach throughout, perhaps for want of a document or a selection.">
            {infeasible()}
        </Folded>
        <Folded title=failed_title count=failed.len()
            note="These went wrong every time, so what lies behind them was not tested.">
            <ul class="plain">{failed.iter().map(failure).collect_view()}</ul>
        </Folded>
        <Folded title="Events that were skipped" count=skipped.len()
            note="These could change real data, or belong to another site. --allow-destructive lets tests use the former.">
            <ul class="plain">{skipped.iter().map(|event| view! { <li>{capitalise(event)}</li> }).collect_view()}</ul>
        </Folded>
        <Folded title="Lists that were only sampled" count=sampled.len()
            note="Of a long list, or of many controls that look alike, only the first few were used.">
            <ul class="plain">{sampled.iter().map(|name| view! { <li>{name.clone()}</li> }).collect_view()}</ul>
        </Folded>
    }
}

fn failure((event, failure): &(String, String)) -> AnyView {
    view! { <li>{capitalise(event)} <small>{failure.clone()}</small></li> }.into_any()
}

fn open(tally: Tally) -> usize {
    tally.total - tally.covered - tally.infeasible
}

fn meter(name: &'static str, meaning: &'static str, tally: Tally) -> impl IntoView {
    let part = |class, amount: usize| view! { <i class=class style=format!("flex-grow:{amount}")></i> };
    let words = format!("{} of {} possible", number(tally.covered), number(tally.total - tally.infeasible));
    view! {
        <div class="meter">
            <span><b>{name}</b> <small>{meaning}</small></span>
            <span class="bar">{part("done", tally.covered)} {part("open", open(tally))}</span>
            <span class="amount">{words}</span>
        </div>
    }
}
