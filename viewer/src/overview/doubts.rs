//! What was seen but does not count, and how widgets were matched.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::compare::Mask;
use patchwalk_core::present::wording::clip;
use patchwalk_core::present::{Digest, Report};

use super::findings::finding_list;
use crate::parts::{Folded, plain_list};
use crate::session::Session;

const EXAMPLES: usize = 3;
const EXAMPLE_LENGTH: usize = 80;

#[component]
pub fn Doubts(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let (unconfirmed, flaky) = (digest.summary.unconfirmed.len(), digest.summary.flaky.len());
    let (stale, digest) = (digest.summary.stale.clone(), StoredValue::new(digest));
    view! {
        <h2>{if unconfirmed + flaky + stale.len() > 0 { "Set apart" } else { "Method" }}</h2>
        <Folded title="Unconfirmed differences" count=unconfirmed printed=true
            note="These were seen, but the run could not confirm them or rule them out.">
            {digest.with_value(|digest| finding_list(session, digest, &digest.summary.unconfirmed, 0))}
        </Folded>
        <Folded title="Flaky differences" count=flaky note="These did not come back when their steps were repeated.">
            {digest.with_value(|digest| finding_list(session, digest, &digest.summary.flaky, 0))}
        </Folded>
        <Folded title="Stale entries of the accept file" count=stale.len()
            note="This run saw no such difference. If it tested that part, the entry can go.">
            {plain_list(&stale)}
        </Folded>
        {move || session.report().filter(|report| report.run.can_be_judged()).map(method)}
    }
}

fn method(report: Arc<Report>) -> AnyView {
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
