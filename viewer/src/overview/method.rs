//! How the run was made, in the field's own terms. All of it is folded.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::Tally;
use patchwalk_core::compare::Mask;
use patchwalk_core::present::wording::{self, clip, duration, many, number};
use patchwalk_core::present::{Digest, Report};
use patchwalk_core::state::words::capitalise;

use super::coverage::meter;
use crate::parts::{Folded, plain_list};
use crate::session::Session;

const EXAMPLES: usize = 3;
const EXAMPLE_LENGTH: usize = 80;

pub fn method(session: Session, digest: &Digest) -> AnyView {
    let summary = &digest.summary;
    let identical = summary.identical.clone();
    let remarks = summary.remarks.iter().chain(&summary.unguided);
    let tallied =
        |name, meaning, tally: Tally| meter(name, meaning, tally.covered, tally.total.saturating_sub(tally.infeasible));
    view! {
        <h2>"Method"</h2>
        <details class="card printed method">
            <summary>"How this was checked"</summary>
            <div class="padded">
                <p>{procedure(digest)}</p>
                {tallied("Events", "actions that were not always disabled", summary.coverage.events)}
                {tallied("Edges", "pairs of one event after another", summary.coverage.edges)}
                <ul class="reasons">{remarks.map(|remark| view! { <li>{capitalise(remark)} "."</li> }).collect_view()}</ul>
            </div>
        </details>
        <Folded title="Exports that came out identical" count=identical.len()
            note="Both versions put out the same, dates aside.">
            {plain_list(&identical)}
        </Folded>
        {move || session.report().filter(|report| report.run.can_be_judged()).map(matching)}
    }
    .into_any()
}

fn procedure(digest: &Digest) -> String {
    let (summary, subjects) = (&digest.summary, &digest.run.about.subjects);
    let what = match digest.is_rip() {
        true => format!("Patchwalk explored {}.", subjects.before),
        false => format!(
            "Patchwalk did the same things to the old version, {}, and the new one, {}. It compared {}.",
            subjects.before,
            subjects.after,
            wording::oracle(summary.oracle)
        ),
    };
    let launches = match digest.run.launches {
        _ if digest.run.about.excerpt.is_some() => String::new(),
        1 => " and one launch".to_owned(),
        launches => format!(" and {} launches", number(launches)),
    };
    let (steps, tests) = (many(summary.steps, "step"), many(summary.tests, "test"));
    format!("{what} That took {steps} in {tests}{launches}, in {}.", duration(summary.seconds))
}

fn matching(report: Arc<Report>) -> AnyView {
    let (masks, weights, report) =
        (report.masks().count(), report.evidence.weights.0.clone(), StoredValue::new(report));
    view! {
        <Folded title="Masked noise" count=masks
            note="These vary from one launch of the old version to the next, so that much variation is ignored.">
            <ul class="plain">{report.with_value(|report| report.masks().map(mask).collect_view())}</ul>
        </Folded>
        <Folded title="Properties used to match widgets" count=weights.len()
            note="A property weighs more the steadier it is and the better it tells widgets apart.">
            <ul class="weights">
                {weights.iter().map(|(prop, weight)| {
                    view! { <li>{prop.words()} <b>{format!("{weight:.2}")}</b></li> }
                }).collect_view()}
            </ul>
        </Folded>
    }
    .into_any()
}

fn mask(mask: &Mask) -> AnyView {
    let place = [&mask.window, &mask.widget, &mask.property].map(String::as_str);
    let place: Vec<_> = place.into_iter().filter(|part| !part.is_empty()).collect();
    let examples = mask.examples.iter().take(EXAMPLES).map(|value| format!("“{}”", clip(value, EXAMPLE_LENGTH)));
    view! { <li>{place.join(" · ")} <small>{examples.collect::<Vec<_>>().join(", ")}</small></li> }.into_any()
}
