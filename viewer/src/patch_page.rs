//! What the patch changed: whether each function ran, in which steps, and with which findings.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::patch::Fate;
use patchwalk_core::present::patch::{self, FileRow, FunctionRow, Outcome, PatchListing, PatchQuery, Visits};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{many, number};
use patchwalk_core::present::{Digest, Report};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::trace::At;

use crate::navigation::go;
use crate::parts::{Choice, Folded, Search, finding_links, pager, plain_list};
use crate::session::Session;

/// If no more than this many functions are found, all files are unfolded.
const FEW_FUNCTIONS: usize = 40;
const STEPS_NAMED: usize = 3;
const FINDINGS_NAMED: usize = 3;

#[component]
pub fn PatchPage(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let query = Memo::new(move |last| match session.page.get() {
        Page::Patch(query) => query,
        _ => last.cloned().unwrap_or_default(),
    });
    let summary = &digest.summary;
    let remarks = summary.patch_coverage().into_iter().chain(summary.unguided.clone());
    let remarks = String::from_iter(remarks.map(|remark| format!("{}. ", capitalise(&remark))));
    let patched = summary.patched.clone();
    let has_files = !summary.about.settings.changes.files.is_empty();
    let digest = StoredValue::new(digest);
    let href = move |query: PatchQuery| digest.read_value().href(Page::Patch(query));
    let choose = move |code: String| {
        go(&href(PatchQuery { outcome: Outcome::from_code(&code).unwrap_or_default(), page: 0, ..query.get() }));
    };
    let list = move || {
        let (shared, query) = (digest.get_value(), query.get());
        let PatchListing { files, functions } = patch::list(&shared.summary, &query);
        let package = |rows: &[FileRow<'_>]| {
            let rows_shown =
                rows.iter().map(|row| file(session, &shared, row, functions <= FEW_FUNCTIONS || files.found == 1));
            view! {
                {rows[0].file.package.clone().map(|name| view! { <h2>{name}</h2> })}
                <div class="card files">{rows_shown.collect_view()}</div>
            }
        };
        view! {
            <div class="toolbar pager">
                <b class="found">{format!("{} in {}", many(functions, "function"), many(files.found, "file"))}</b>
                {pager(&files, &|page| href(PatchQuery { page, ..query.clone() }))}
            </div>
            {files.items.chunk_by(|one, next| one.file.package == next.file.package).map(package).collect_view()}
        }
    };
    view! {
        <h1>"Patch"</h1>
        <p class="extent">
            <b>{remarks}</b>
            {if has_files { "Code that did not run was not tested." } else { "This run has no record of changed code." }}
        </p>
        {has_files.then(|| view! {
            <div class="toolbar controls">
                <Choice label="Show" options=Outcome::options() choose
                    chosen=Signal::derive(move || query.read().outcome.code().to_owned()) />
                <Search label="Search the patch" text=Signal::derive(move || query.get().search)
                    href=move |search| href(PatchQuery { search, page: 0, ..query.get() }) />
            </div>
            {list}
        })}
        <Folded title="Files that the patch was applied to" count=patched.len() open=!has_files
            note="The real installation was not touched.">
            {plain_list(&patched)}
        </Folded>
    }
}

fn file(session: Session, digest: &Arc<Digest>, row: &FileRow<'_>, is_open: bool) -> AnyView {
    let counts = [
        (Outcome::Suspected, "suspected"),
        (Outcome::Ran, "ran"),
        (Outcome::Idle, "did not run"),
        (Outcome::Unmeasured, "not measured"),
    ];
    let counts = counts.into_iter().filter(|(outcome, _)| row.count(*outcome) > 0);
    let mut tags =
        Vec::from_iter(counts.map(|(outcome, words)| (outcome, format!("{} {words}", number(row.count(outcome))))));
    match row.file.fate {
        Fate::Added => tags.insert(0, (Outcome::Any, "new".to_owned())),
        Fate::Removed => tags.insert(0, (Outcome::Any, "removed".to_owned())),
        Fate::Changed => {}
    }
    if row.is_unmeasured && row.functions.is_empty() {
        tags.push((Outcome::Unmeasured, "not measured".to_owned()));
    }
    let tags = tags.into_iter().map(|(outcome, words)| tag(outcome, words)).collect_view();
    let (name, id) = (view! { <code>{row.file.path.clone()}</code> {tags} }, row.id);
    if row.functions.is_empty() {
        return view! { <div class="file">{name} {steps(session, "Read", move |all| all.of_file(id))}</div> }
            .into_any();
    }
    let (is_built, digest) = (RwSignal::new(is_open), digest.clone());
    let functions = StoredValue::new(row.functions.clone());
    view! {
        <details open=is_open>
            <summary class="file" on:click=move |_| if !is_built.get() { is_built.set(true) }>{name}</summary>
            {move || is_built.get().then(|| view! {
                <ul class="plain functions">
                    {functions.read_value().iter().map(|row| function(session, &digest, row)).collect_view()}
                </ul>
            })}
        </details>
    }
    .into_any()
}

fn function(session: Session, digest: &Digest, row: &FunctionRow) -> AnyView {
    let id = row.id;
    let findings = Vec::from_iter(row.findings.iter().filter_map(|id| digest.finding(id)));
    let (worst, rest) = findings.split_at(findings.len().min(FINDINGS_NAMED));
    view! {
        <li>
            <code>{row.name.clone()}</code>
            {row.is_new.then(|| tag(Outcome::Any, "new".to_owned()))}
            {tag(row.outcome, row.outcome.words().to_lowercase())}
            {steps(session, "Ran", move |all| all.of_function(id))}
            {finding_links(digest, worst)}
            {(!rest.is_empty()).then(|| view! {
                <details><summary>{many(rest.len(), "more finding")}</summary> {finding_links(digest, rest)}</details>
            })}
        </li>
    }
    .into_any()
}

fn tag(outcome: Outcome, words: String) -> AnyView {
    view! { <span class=format!("tag {}", outcome.code())>{words}</span> }.into_any()
}

/// They show once the run has been gone through.
fn steps(session: Session, verb: &'static str, of: impl Fn(&Visits) -> &[At] + Send + 'static) -> AnyView {
    (move || session.report().and_then(|report| step_links(&report, verb, of(report.visits())))).into_any()
}

/// Names the first few steps that differ in what was done.
fn step_links(report: &Report, verb: &str, steps: &[At]) -> Option<AnyView> {
    let mut named: Vec<(At, &str)> = Vec::new();
    for (at, words) in steps.iter().map(|at| (*at, report.summary.bands.words(*at))) {
        if named.len() <= STEPS_NAMED && named.iter().all(|(_, known)| *known != words) {
            named.push((at, words));
        }
    }
    let link = |(at, words): &(At, &str)| view! { <a href=report.href(Page::step(*at))>{capitalise(words)}</a> };
    let links = named.iter().take(STEPS_NAMED).map(link).collect_view();
    let lead = format!(
        "{verb} in {}{} ",
        many(steps.len(), "step"),
        if named.len() > STEPS_NAMED { ", such as:" } else { ":" }
    );
    (!steps.is_empty()).then(|| view! { <small class="visits">{lead} {links}</small> }.into_any())
}
