//! How much was tested, and what was not.

use leptos::prelude::*;
use patchwalk_core::Untested;
use patchwalk_core::present::Digest;
use patchwalk_core::present::patch::PatchQuery;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{many, number};

use crate::parts::{Folded, plain_list};

pub fn patch(digest: &Digest) -> Option<AnyView> {
    let summary = &digest.summary;
    let files = summary.about.settings.changes.files.len();
    let extent = match summary.patch_coverage().and(summary.coverage.patch) {
        Some(tally) => meter("The patch", "changed functions ran", tally.covered, tally.total),
        None if summary.changes.is_empty() && summary.unmeasured.is_empty() && summary.coverage.patch.is_some() => {
            view! { <p><b>"The patch"</b> " changes no function."</p> }.into_any()
        }
        None => view! { <p><b>"The patch"</b> ": how much of it ran was not measured."</p> }.into_any(),
    };
    let words =
        if files > 0 { format!("See the {}", many(files, "changed file")) } else { "See what changed".to_owned() };
    let link =
        digest.run.has_a_patch().then(|| view! { <a href=digest.href(Page::Patch(PatchQuery::default()))>{words}</a> });
    (!digest.is_rip() && summary.about.excerpt.is_none()).then(|| {
        view! { <section class="card padded patch" aria-label="The patch">{extent} {link}</section> }.into_any()
    })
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

pub fn meter(name: &'static str, meaning: &'static str, done: usize, possible: usize) -> AnyView {
    let part = |class, amount: usize| view! { <i class=class style=format!("flex-grow:{amount}")></i> };
    view! {
        <div class="meter">
            <b>{name}</b>
            <span><span class="amount">{format!("{} of {}", number(done), number(possible))}</span> " " <small>{meaning}</small></span>
            <span class="bar">{part("done", done)} {part("open", possible.saturating_sub(done))}</span>
        </div>
    }
    .into_any()
}
