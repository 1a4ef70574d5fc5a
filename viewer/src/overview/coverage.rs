//! How much was tested, and what was not.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::wording::{duration, number};
use patchwalk_core::{Tally, Untested};

use crate::parts::{Folded, figure, plain_list};

#[component]
pub fn Coverage(report: Arc<Report>) -> impl IntoView {
    let summary = &report.summary;
    let (events, launches) = (summary.coverage.events, report.evidence.tours.len());
    let untested = |untested: &Untested| {
        let (events, advice) = (untested.events.clone(), format!("To get further, {}.", untested.advice));
        let title = format!("Not tested: {}", untested.why);
        view! { <Folded title count=events.len() note=advice>{plain_list(&events)}</Folded> }
    };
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
        {summary.untested.iter().map(untested).collect_view()}
    }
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
