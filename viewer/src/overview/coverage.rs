//! How much was tested, and what was not.

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::wording::{duration, many, number};
use patchwalk_core::{Tally, Untested};

use crate::parts::{Folded, plain_list};

pub fn extent(digest: &Digest) -> AnyView {
    let (summary, events) = (&digest.summary, digest.summary.coverage.events);
    let launches = match digest.run.launches {
        _ if digest.run.about.excerpt.is_some() => String::new(),
        1 => " and one launch".to_owned(),
        launches => format!(" and {} launches", number(launches)),
    };
    let (steps, tests) = (many(summary.steps, "step"), many(summary.tests, "test"));
    let gaps = summary.untested.iter().map(|untested| untested.why.as_str()).collect::<Vec<_>>().join("; ");
    view! {
        <section class="card coverage" aria-label="What was tested">
            {meter("Events", "things that a user can do", events)}
            {meter("Edges", "one event after another", summary.coverage.edges)}
            <p class="note">
                {format!("{steps} in {tests}{launches}, in {}. ", duration(summary.seconds))}
                {(!gaps.is_empty()).then(|| view! { <b>"Not tested: "</b> {gaps} "." })}
            </p>
        </section>
    }
    .into_any()
}

pub fn untested(digest: &Digest) -> Option<AnyView> {
    let group = |untested: &Untested| {
        let (events, advice) = (untested.events.clone(), format!("To get further, {}.", untested.advice));
        view! { <Folded title=untested.why.clone() note=advice count=events.len() bare=true>{plain_list(&events)}</Folded> }
    };
    let groups = &digest.summary.untested;
    (!groups.is_empty()).then(|| view! { <h2>"Not tested"</h2> {groups.iter().map(group).collect_view()} }.into_any())
}

pub fn files(digest: &Digest) -> Option<AnyView> {
    let lists = [
        ("Files that the patch changed", "The real installation was not touched.", &digest.summary.patched),
        ("Exports that came out identical", "Both versions put out the same, dates aside.", &digest.summary.identical),
    ];
    let list = |(title, note, lines): (&'static str, &'static str, &Vec<String>)| {
        let lines = lines.clone();
        view! { <Folded title note count=lines.len()>{plain_list(&lines)}</Folded> }
    };
    let has_lines = lists.iter().any(|(.., lines)| !lines.is_empty());
    has_lines.then(|| view! { <h2>"Files"</h2> {lists.into_iter().map(list).collect_view()} }.into_any())
}

fn meter(name: &'static str, meaning: &'static str, tally: Tally) -> AnyView {
    let possible = tally.total.saturating_sub(tally.infeasible);
    let part = |class, amount: usize| view! { <i class=class style=format!("flex-grow:{amount}")></i> };
    view! {
        <div class="meter">
            <span><b>{name}</b> <small>{meaning}</small></span>
            <span class="amount">{format!("{} of {}", number(tally.covered), number(possible))}</span>
            <span class="bar">{part("done", tally.covered)} {part("open", possible.saturating_sub(tally.covered))}</span>
        </div>
    }
    .into_any()
}
