//! Whether to roll out, which versions that is about, and what it does not vouch for.

use leptos::prelude::*;
use patchwalk_core::Verdict;
use patchwalk_core::present::Digest;
use patchwalk_core::present::route::Page;
use patchwalk_core::state::Side;
use patchwalk_core::state::words::capitalise;
use patchwalk_core::summary::glance;

pub fn verdict(digest: &Digest) -> AnyView {
    let summary = &digest.summary;
    let sign = match summary.verdict {
        Verdict::Clean => "✓",
        Verdict::Regressed => "!",
        _ => "?",
    };
    let omissions = glance::omissions(summary);
    let omissions = (!omissions.is_empty())
        .then(|| view! { <p class="omissions"><b>"Not tested: "</b> {omissions.join(", ")} "."</p> });
    let rip = digest.is_rip().then(|| {
        view! { <p>"Nothing was compared. " <a href=digest.href(Page::GRAPH)>"Open the map of the application"</a> "."</p> }
    });
    view! {
        <section class=format!("verdict {}", summary.verdict)>
            <h1><i class="sign" aria-hidden="true">{sign}</i> {summary.verdict_in_words()}</h1>
            {versions(digest)}
            {rip}
            {other_oracle(digest)}
            {omissions}
            {reasons(digest)}
        </section>
    }
    .into_any()
}

fn versions(digest: &Digest) -> AnyView {
    let (glance, subjects) = (&digest.summary.glance, &digest.run.about.subjects);
    let version = |side: Side| {
        let (number, subject) = (&glance.versions[side], &subjects[side]);
        let name = if number.is_empty() { subject } else { number };
        view! { <span class="version" title=subject.clone()>{name.clone()}</span> }
    };
    view! {
        <p class="versions">
            <b>{glance.name.clone()}</b> " " {version(Side::Before)}
            {(!digest.is_rip()).then(|| view! { " → " {version(Side::After)} })}
        </p>
    }
    .into_any()
}

fn other_oracle(digest: &Digest) -> Option<AnyView> {
    let (now, then) = (digest.summary.oracle, digest.run.about.settings.oracle);
    let note = format!(
        "This is the oracle {now}, and the run was made with {then}. What only {now} finds was never repeated, so it is \
        set apart as unconfirmed."
    );
    (now != then).then(|| view! { <p class="note">{note}</p> }.into_any())
}

/// They are folded where the findings decide.
fn reasons(digest: &Digest) -> Option<AnyView> {
    let summary = &digest.summary;
    let is_open = summary.verdict == Verdict::Incomplete || summary.about.excerpt.is_some();
    let reasons = summary.unfinished.iter().map(|reason| view! { <li>{capitalise(reason)} "."</li> });
    (!summary.unfinished.is_empty()).then(|| {
        view! {
            <details open=is_open>
                <summary>"Why the check is incomplete"</summary> <ul class="reasons">{reasons.collect_view()}</ul>
            </details>
        }
        .into_any()
    })
}
