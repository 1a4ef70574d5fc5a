//! What was seen but does not count, and how widgets were matched.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::oracle::Mask;
use patchwalk_core::present::Report;
use patchwalk_core::present::wording::clip;

use super::findings::finding_list;
use crate::parts::{Folded, plain_list};

const EXAMPLES: usize = 3;
const EXAMPLE_LENGTH: usize = 80;

#[component]
pub fn Doubts(report: Arc<Report>) -> impl IntoView {
    let (unconfirmed, flaky) = (report.summary.unconfirmed.len(), report.summary.flaky.len());
    let (masks, stale) = (report.masks().count(), report.summary.stale.clone());
    let (weights, is_rip) = (report.evidence.weights.0.len(), report.is_rip());
    let report = StoredValue::new(report);
    (!is_rip).then(|| view! {
        <h2>{if unconfirmed + flaky + masks + stale.len() > 0 { "Set apart" } else { "Method" }}</h2>
        <Folded title="Unconfirmed differences" count=unconfirmed
            note="These were seen, but there was no time to repeat them.">
            {report.with_value(|report| finding_list(report, &report.summary.unconfirmed))}
        </Folded>
        <Folded title="Flaky differences" count=flaky note="These did not come back when their steps were repeated.">
            {report.with_value(|report| finding_list(report, &report.summary.flaky))}
        </Folded>
        <Folded title="Stale entries of the accept file" count=stale.len()
            note="This run saw no such difference. If it tested that part, the entry can go.">
            {plain_list(&stale)}
        </Folded>
        <Folded title="Masked noise" count=masks
            note="These vary from one launch of the old version to the next, so that much variation is ignored.">
            <ul class="plain">{report.with_value(|report| report.masks().map(mask).collect_view())}</ul>
        </Folded>
        <Folded title="Properties used to match widgets" count=weights
            note="A property weighs more the steadier it is and the better it tells widgets apart.">
            <ul class="weights">
                {report.with_value(|report| report.evidence.weights.0.iter().map(|(prop, weight)| {
                    view! { <li>{prop.words()} <b>{format!("{weight:.2}")}</b></li> }
                }).collect_view())}
            </ul>
        </Folded>
    })
}

fn mask(mask: &Mask) -> AnyView {
    let place = [&mask.window, &mask.widget, &mask.property].map(String::as_str);
    let place: Vec<_> = place.into_iter().filter(|part| !part.is_empty()).collect();
    let examples = mask.examples.iter().take(EXAMPLES).map(|value| format!("“{}”", clip(value, EXAMPLE_LENGTH)));
    view! { <li>{place.join(" · ")} <small>{examples.collect::<Vec<_>>().join(", ")}</small></li> }.into_any()
}
