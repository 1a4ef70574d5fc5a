//! What was seen but does not count.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::selection::Selection;
use patchwalk_core::verdict::List;

use super::findings::folded_list;
use crate::parts::{Folded, plain_list};
use crate::session::Session;

const LISTS: [(List, &str, &str); 2] = [
    (
        List::Unconfirmed,
        "Unconfirmed differences",
        "These were seen, but the run could not confirm them or rule them out.",
    ),
    (List::Flaky, "Flaky differences", "These did not come back when their steps were repeated."),
];

#[component]
pub fn Doubts(session: Session, digest: Arc<Digest>, selection: Memo<Selection>) -> impl IntoView {
    let stale = digest.summary.stale.clone();
    let has_any = !stale.is_empty() || LISTS.iter().any(|(list, ..)| digest.summary.list(*list).next().is_some());
    let lists = move || {
        let (selection, review) = (selection.get(), untrack(|| session.draft.review()));
        LISTS.map(|(list, title, note)| {
            let found = selection.of(&digest.summary, list, &review);
            let is_open = !selection.search.is_empty() || digest.worst_list() == Some(list);
            folded_list(session, &digest, &found, &selection, title, note, is_open)
        })
    };
    has_any.then(|| {
        view! {
            <h2>"Not counted as findings"</h2>
            <div class="apart">{lists}</div>
            <Folded title="Stale entries of the accept file" count=stale.len()
                note="This run saw no such difference. If it tested that part, the entry can go.">
                {plain_list(&stale)}
            </Folded>
        }
    })
}
