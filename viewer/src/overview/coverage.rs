//! How much was tested, and what was not.

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::wording::{deeds, duration, many, number};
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
    let done = summary.tasks.iter().filter(|task| task.done).count();
    let patch = summary.patch_coverage().and(summary.coverage.patch);
    let gaps = summary.untested.iter().map(|untested| untested.why.as_str()).collect::<Vec<_>>().join("; ");
    view! {
        <section class="card coverage" aria-label="What was tested">
            {(!summary.tasks.is_empty()).then(|| meter("Main tasks", "what the application is for", done, summary.tasks.len()))}
            {tallied("Events", "things that a user can do", events)}
            {tallied("Edges", "one event after another", summary.coverage.edges)}
            {patch.map(|tally| meter("The patch", "changed functions that ran", tally.covered, tally.total))}
            {deeds(summary).map(|deeds| view! { <p class="note">{deeds}</p> })}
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
        let (events, advice) = (untested.events.clone(), &untested.advice);
        let advice = if advice.is_empty() { String::new() } else { format!("To get further, {advice}.") };
        view! { <Folded title=untested.why.clone() note=advice count=events.len() bare=true>{plain_list(&events)}</Folded> }
    };
    let groups = &digest.summary.untested;
    (!groups.is_empty()).then(|| view! { <h2>"Not tested"</h2> {groups.iter().map(group).collect_view()} }.into_any())
}

pub fn patch(digest: &Digest) -> Option<AnyView> {
    let summary = &digest.summary;
    let list = |title: String, note: &'static str, lines: Vec<String>| {
        view! { <Folded title note count=lines.len()>{plain_list(&lines)}</Folded> }
    };
    let open = summary.functions_that_did_not_run().into_iter().map(|(place, names)| {
        list(format!("Did not run, in {place}"), "", names.into_iter().map(str::to_owned).collect())
    });
    let ran =
        summary.changes.iter().filter(|change| change.ran).map(|change| format!("{} · {}", change.name, change.file));
    let lists = open.chain([
        list(
            "Not measured".to_owned(),
            "These files of code have changed, but could not be probed.",
            summary.unmeasured.clone(),
        ),
        list("Ran".to_owned(), "", ran.collect()),
    ]);
    let has_code = !summary.changes.is_empty() || !summary.unmeasured.is_empty();
    has_code.then(|| view! { <h2>"Changed code"</h2> {lists.collect_view()} }.into_any())
}

pub fn tasks(digest: &Digest) -> Option<AnyView> {
    let tasks = &digest.summary.tasks;
    let list = |(title, done): (&'static str, bool)| {
        let titles = Vec::from_iter(tasks.iter().filter(|task| task.done == done).map(|task| task.title.clone()));
        view! { <Folded title note="" count=titles.len()>{plain_list(&titles)}</Folded> }
    };
    let lists = [("Not done", false), ("Done", true)].map(list);
    (!tasks.is_empty()).then(|| view! { <h2>"Main tasks"</h2> {lists} }.into_any())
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

fn tallied(name: &'static str, meaning: &'static str, tally: Tally) -> AnyView {
    meter(name, meaning, tally.covered, tally.total.saturating_sub(tally.infeasible))
}

fn meter(name: &'static str, meaning: &'static str, done: usize, possible: usize) -> AnyView {
    let part = |class, amount: usize| view! { <i class=class style=format!("flex-grow:{amount}")></i> };
    view! {
        <div class="meter">
            <span><b>{name}</b> <small>{meaning}</small></span>
            <span class="amount">{format!("{} of {}", number(done), number(possible))}</span>
            <span class="bar">{part("done", done)} {part("open", possible.saturating_sub(done))}</span>
        </div>
    }
    .into_any()
}
