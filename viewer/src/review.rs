//! Marking findings, and taking the marks away as a file.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::findings::Mark;
use patchwalk_core::present::wording::many;
use patchwalk_core::present::{Digest, page};
use patchwalk_core::verdict::Accepted;

use crate::browser::{save_file, save_page, set_unsaved};
use crate::session::Session;

#[component]
pub fn Marks(session: Session, digest: Arc<Digest>, id: String) -> impl IntoView {
    let id = StoredValue::new(id);
    let remark = move || session.review.read().of(&id.read_value());
    let button = |(mark, name): (Mark, &'static str)| {
        let toggle = move |_| {
            session.review.write().amend(&id.read_value(), |own| own.mark = (own.mark != Some(mark)).then_some(mark));
        };
        let is_set = move || (remark().mark == Some(mark)).to_string();
        view! { <button class=format!("mark {}", mark.words()) aria-pressed=is_set on:click=toggle>{name}</button> }
    };
    let comment = move |event| {
        session.review.write().amend(&id.read_value(), |own| own.comment = event_target_value(&event));
    };
    view! {
        <section class="card padded review">
            <h2>"Your review"</h2>
            <div class="toolbar">{[(Mark::Bug, "It is a bug"), (Mark::Intended, "It is intended")].map(button)}</div>
            <textarea aria-label="Comment" placeholder="Comment, or the reason why it is intended" rows="2"
                prop:value=untrack(remark).comment on:input=comment></textarea>
            <Exports session digest />
        </section>
    }
}

/// Shows once there is something to take away.
#[component]
pub fn Exports(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let digest = StoredValue::new(digest);
    let count = move |mark| session.review.read().count(digest.read_value().summary.all_findings(), mark);
    let export = move |_| {
        let summary = &digest.read_value().summary;
        let (entries, new_version) = (&summary.about.accepted, &summary.about.subjects.after);
        save_file(
            Accepted::FILE_NAME,
            &session.review.read().accept_file(summary.all_findings(), entries, new_version),
        );
    };
    let save = move |_| {
        // Trying another oracle does not change which one the report opens with.
        let digest = session.usual.get().unwrap_or_else(|| digest.get_value());
        save_page("report-reviewed.html", &page::body(&digest.summary, &session.review.read(), &digest.run.bundle));
        set_unsaved(false);
    };
    view! {
        <div class="toolbar exports" hidden=move || session.review.read().0.is_empty()>
            <span class="note" role="status">
                {move || format!("Marked: {}, {} intended", many(count(Mark::Bug), "bug"), count(Mark::Intended))}
            </span>
            <button class="export" on:click=export>"Export accept file"</button>
            <button class="save" on:click=save>"Save reviewed report"</button>
        </div>
    }
}
