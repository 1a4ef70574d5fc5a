//! Marking findings, and taking the marks away as a file.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::findings::Mark;
use patchwalk_core::present::wording::many;
use patchwalk_core::present::{Digest, page};
use patchwalk_core::verdict::Accepted;

use crate::browser::{save_file, save_page};
use crate::session::Session;

#[component]
pub fn Marks(session: Session, digest: Arc<Digest>, id: String) -> impl IntoView {
    let id = StoredValue::new(id);
    let remark = Memo::new(move |_| session.draft.remark(&id.read_value()));
    let button = |(mark, name): (Mark, &'static str)| {
        let toggle = move |_| {
            session.draft.amend(&id.read_value(), |own| own.mark = (own.mark != Some(mark)).then_some(mark));
        };
        let is_set = move || (remark.read().mark == Some(mark)).to_string();
        view! { <button class=format!("mark {}", mark.words()) aria-pressed=is_set on:click=toggle>{name}</button> }
    };
    let comment = move |event| {
        session.draft.amend(&id.read_value(), |own| own.comment = event_target_value(&event));
    };
    view! {
        <section class="card padded review">
            <h2>"Your review"</h2>
            <div class="toolbar">{[(Mark::Bug, "It is a bug"), (Mark::Intended, "It is intended")].map(button)}</div>
            <textarea aria-label="Comment" placeholder="Comment, or the reason why it is intended" rows="2"
                prop:value=move || remark.get().comment on:input=comment></textarea>
            <Exports session digest />
        </section>
    }
}

/// Shows once there is something to take away, which may be that the last mark was withdrawn.
#[component]
pub fn Exports(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let digest = StoredValue::new(digest);
    let count = move |mark| session.draft.review().count(digest.read_value().summary.all_findings(), mark);
    let export = move |_| {
        let summary = &digest.read_value().summary;
        let (entries, new_version) = (&summary.about.accepted, &summary.about.subjects.after);
        save_file(
            Accepted::FILE_NAME,
            &session.draft.review().accept_file(summary.all_findings(), entries, new_version),
        );
    };
    let save = move |_| {
        // Trying another oracle does not change which one the report opens with.
        let digest = session.usual.get().unwrap_or_else(|| digest.get_value());
        save_page("report-reviewed.html", &page::body(&digest.summary, &session.draft.review(), &digest.run.bundle));
        session.draft.note_saving();
    };
    let state = move || match (session.draft.is_saved(), session.draft.is_at_risk()) {
        (true, _) => ("tag keeping saved", "Saved in a file"),
        (false, false) => ("tag keeping kept", "Kept in this browser, not yet in a file"),
        (false, true) => ("tag keeping unsaved", "Not saved, and this browser will not keep it"),
    };
    view! {
        <div class="toolbar exports" hidden=move || session.draft.review().0.is_empty() && session.draft.is_saved()>
            <span class="note" role="status">
                {move || format!("Marked: {}, {} intended", many(count(Mark::Bug), "bug"), count(Mark::Intended))}
            </span>
            <span class=move || state().0 role="status">{move || state().1}</span>
            <button class="export" on:click=export>"Export accept file"</button>
            <button class="save" on:click=save>"Save reviewed report"</button>
        </div>
    }
}
