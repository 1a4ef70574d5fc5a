//! One finding: what differs, how to see it, and how sure that is.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::framing::Viewing;
use patchwalk_core::present::listing::Query;
use patchwalk_core::present::patch::PatchQuery;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::selection::Selection;
use patchwalk_core::present::word_diff::word_diff;
use patchwalk_core::present::{Digest, bug_report, values, wording};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::state::{Pair, Side};
use patchwalk_core::verdict::List;
use patchwalk_core::{Finding, Member, Note};

use crate::browser::copy_text;
use crate::parts::{Folded, button_link, no_such_finding, not_confirmed, picture_or_value, plain_list, severity_badge};
use crate::review::Marks;
use crate::screenshots::Screenshots;
use crate::session::Session;
use crate::sketch::sketches;
use crate::strip::Strip;

/// Up to this many members are shown unfolded.
const FEW_MEMBERS: usize = 12;
/// Of a long way to a finding, this many steps are shown unfolded.
const LAST_STEPS: usize = 6;

#[component]
pub fn FindingPage(session: Session, digest: Arc<Digest>, id: String, selection: Selection) -> impl IntoView {
    let Some(finding) = digest.finding(&id) else {
        return no_such_finding();
    };
    let names: Vec<_> = finding.widget.split("; ").filter(|name| !name.is_empty()).map(str::to_owned).collect();
    let (count, obsolete) = (names.len(), finding.obsolete.clone());
    let texts = [&finding.detail].into_iter().chain(&finding.basis.messages).filter(|text| !text.is_empty());
    let (own, shared) = (StoredValue::new(finding.clone()), StoredValue::new(digest.clone()));
    let markdown = move || {
        let finding = own.read_value();
        bug_report::in_markdown(&finding, &shared.read_value().summary, &session.draft.remark(&finding.id).comment)
    };
    let pictures = match digest.screenshot(finding).map(|(screenshot, motif)| (screenshot.clone(), motif.clone())) {
        Some((screenshot, motif)) => {
            let (id, selection, titles) = (id.clone(), selection.clone(), finding.basis.titles.clone());
            view! { <Screenshots session id selection screenshot motif titles /> }.into_any()
        }
        None => (move || session.report().map(|report| sketches(&report, &own.read_value()))).into_any(),
    };
    let (members, is_one) = (finding.members.len(), finding.members.len() <= 1);

    view! {
        {pager(session, &digest, finding, &selection)}
        <div class="title">
            <h1>{severity_badge(finding.severity)} " " {finding.title.clone()} {(!finding.confirmed).then(not_confirmed)}</h1>
            <button class="primary copy" on:click=move |_| copy_text(&markdown())>"Copy as bug report"</button>
        </div>
        {notes(finding)}
        {pictures}
        <div class="halves">
            <section class="card padded">
                <h2>"Steps from a fresh start"</h2>
                {steps(&finding.steps_by_hand())}
                {shortcut(&finding.basis.shortcut)}
                {further_links(&digest, finding)}
            </section>
            <section class="card padded">{facts(&digest, finding)}</section>
        </div>
        <div class="steps-played">
            <Folded title="Play the steps on both screens" count=finding.steps.len() bare=true>
                {move || session.report().map(|report| view! { <Strip report finding=own /> })}
            </Folded>
        </div>
        <h2>"What differs" <span class="tag">{values::property(&finding.property).to_owned()}</span></h2>
        {move || {
            let pictures = session.report().map(|report| report.pictures(&own.read_value()));
            both_values(&own.read_value(), &pictures.unwrap_or_default())
        }}
        {texts.map(|text| view! { <pre class="card detail" tabindex="0">{text.clone()}</pre> }).collect_view()}
        <Folded title="What happened to each part" count={if is_one { 0 } else { members }} open={members <= FEW_MEMBERS}>
            {member_table(&own.read_value().members)}
        </Folded>
        <Folded title="Widgets involved" count={if is_one && count > 1 { count } else { 0 }} open={count <= FEW_MEMBERS}>
            {plain_list(&names)}
        </Folded>
        <Folded title="Suspected code" count=finding.code.len() open=true
            note="These changed functions ran on the way. The likeliest is first.">
            {functions(&shared.read_value(), &own.read_value())}
        </Folded>
        <Folded title="Obsolete tests" count=obsolete.len()
            note="Because of this, these cannot run on the new version.">
            {plain_list(&obsolete)}
        </Folded>
        <Marks session digest=digest.clone() id />
        <h2>"For the vendor"</h2>
        {recipe(&digest, finding)}
        <details class="card markdown">
            <summary>"The bug report, in Markdown"</summary> <pre tabindex="0">{markdown}</pre>
        </details>
    }
    .into_any()
}

/// Goes through the list that the finding was opened from, and notes the place in it.
fn pager(session: Session, digest: &Digest, finding: &Finding, selection: &Selection) -> AnyView {
    let list = selection.around(finding, &digest.summary, &session.draft.review());
    let index = list.iter().position(|other| other.id == finding.id).unwrap_or_default();
    session.place.set_value(list.iter().skip(index).take(2).map(|finding| finding.id.clone()).collect());
    let neighbour = |index: Option<usize>| {
        Some(digest.href(Page::Finding(list.get(index?)?.id.clone(), Viewing::default(), selection.clone())))
    };
    let noun = match digest.summary.list_of(finding) {
        List::Findings => "finding",
        List::Unconfirmed => "unconfirmed difference",
        List::Flaky => "flaky difference",
    };
    view! {
        <div class="toolbar pager">
            <a class="back" href=digest.href(Page::Overview(selection.clone()))>"← The list"</a>
            <span class="spacer"></span>
            <span class="note">{format!("{} of {}", index + 1, wording::many(list.len(), noun))}</span>
            {button_link(neighbour(index.checked_sub(1)), "Previous")}
            {button_link(neighbour(Some(index + 1)), "Next")}
        </div>
    }
    .into_any()
}

fn member_table(members: &[Member]) -> AnyView {
    let row = |member: &Member| {
        let spans = word_diff(values::of_member(member).as_ref().map(String::as_str));
        view! {
            <tr>
                <th scope="row">
                    {wording::member(member).to_owned()} <small>{values::property(&member.property).to_owned()}</small>
                </th>
                <td class="old">{picture_or_value(None, spans.before)}</td>
                <td class="new">{picture_or_value(None, spans.after)}</td>
            </tr>
        }
    };
    view! {
        <table class="members">
            <thead><tr><th>"Part"</th> {Side::BOTH.map(|side| view! { <th>{wording::side(side)}</th> })}</tr></thead>
            <tbody>{members.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// Each leads to its place in the patch, which an excerpt does not have.
fn functions(digest: &Digest, finding: &Finding) -> AnyView {
    let changes = &digest.run.about.settings.changes;
    let item = |(index, name): (usize, &String)| {
        let function = finding.basis.suspects.get(index).and_then(|id| changes.function(*id));
        let path = function.and_then(|function| changes.file(function.file)).map(|file| file.path.clone());
        let query = |path: &String| PatchQuery { search: format!("{name} {path}"), ..PatchQuery::default() };
        let href = path.as_ref().map(|path| digest.href(Page::Patch(query(path))));
        view! { <li><a href=href><code>{name.clone()}</code></a> <small>{path}</small></li> }
    };
    view! { <ul class="plain suspects">{finding.code.iter().enumerate().map(item).collect_view()}</ul> }.into_any()
}

fn further_links(digest: &Digest, finding: &Finding) -> AnyView {
    let id = || finding.id.clone();
    let timelines = digest.run.can_be_judged().then(|| digest.href(Page::Errors(Query::default(), Some(id()))));
    view! {
        <p class="tally">
            <a class="button widget-diff" href=digest.href(Page::step_of(finding.basis.at, Some(id())))>
                "Widget diff"
            </a>
            <a class="button in-graph" href=digest.href(Page::Path(id()))>"Path in the graph"</a>
            {timelines.map(|href| view! { <a class="button timelines" href=href>"Timelines"</a> })}
        </p>
    }
    .into_any()
}

fn recipe(digest: &Digest, finding: &Finding) -> AnyView {
    let about = &digest.run.about;
    let fact = |(name, lines): (&'static str, Vec<String>)| {
        view! { <dt>{name}</dt> <dd>{lines.into_iter().map(|line| view! { <div>{line}</div> }).collect_view()}</dd> }
    };
    view! {
        <section class="card padded recipe">
            <dl>
                {bug_report::recipe(about).into_iter().map(fact).collect_view()}
                <dt>"To replay it"</dt>
                <dd>
                    <code>{bug_report::replay_command(finding, about)}</code>
                    <div>"Give it this file and the two versions. With --watch it shows each step."</div>
                </dd>
            </dl>
        </section>
    }
    .into_any()
}

fn notes(finding: &Finding) -> Option<AnyView> {
    let note = |note: &Note| view! { <li>{note.text.clone()} <small>{note.source.clone()}</small></li> };
    (!finding.notes.is_empty()).then(|| {
        view! {
            <section class="card padded release-notes">
                <h2>"The release notes may explain it"</h2>
                <ul>{finding.notes.iter().map(note).collect_view()}</ul>
            </section>
        }
        .into_any()
    })
}

fn steps(steps: &[String]) -> AnyView {
    let folded = if steps.len() > 2 * LAST_STEPS { steps.len() - LAST_STEPS } else { 0 };
    let list = |steps: &[String], first: usize| {
        let items = steps.iter().map(|step| view! { <li>{capitalise(step)}</li> }).collect_view();
        view! { <ol class="steps" start=first>{items}</ol> }.into_any()
    };
    let earlier = (folded > 0).then(|| {
        let title = wording::many(folded, "earlier step");
        view! { <details class="earlier"><summary>{title}</summary> {list(&steps[..folded], 1)}</details> }
    });
    match steps {
        [] => view! { <p>"None: it is there as soon as the application has started."</p> }.into_any(),
        _ => view! { {earlier} {list(&steps[folded..], folded + 1)} }.into_any(),
    }
}

fn shortcut(steps: &[String]) -> Option<AnyView> {
    let way = Vec::from_iter(steps.iter().map(|step| capitalise(step))).join(" › ");
    (!steps.is_empty())
        .then(|| view! { <p class="shortcut"><b>"Fewer steps may do, but were not tried: "</b> {way}</p> }.into_any())
}

fn facts(digest: &Digest, finding: &Finding) -> AnyView {
    let facts = [
        ("Severity", wording::severity(finding.severity).to_owned()),
        ("Lifetime", wording::lifetime(finding).to_owned()),
        ("Recurrence", wording::recurrence(finding, &digest.summary)),
        ("Window", finding.window.clone()),
        ("Widget", Some(finding.widget.clone()).filter(|names| !names.contains("; ")).unwrap_or_default()),
        ("Accepted", finding.reason.clone()),
        ("Id", finding.id.clone()),
    ];
    let facts = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    view! { <dl>{facts.map(|(name, fact)| view! { <dt>{name}</dt> <dd>{fact}</dd> }).collect_view()}</dl> }.into_any()
}

fn both_values(finding: &Finding, pictures: &Pair<Option<String>>) -> AnyView {
    let spans = word_diff(values::of_finding(finding).as_ref().map(String::as_str));
    let half = |side: Side| {
        view! {
            <section class="card padded" class:old=side == Side::Before class:new=side == Side::After>
                <h3>{wording::side(side)}</h3>
                {picture_or_value(pictures[side].as_deref(), spans[side].clone())}
            </section>
        }
    };
    view! { <div class="halves">{Side::BOTH.map(half)}</div> }.into_any()
}
