//! One step: what was done, what the application did, and the two widget trees.

mod tree;

use std::sync::Arc;

use leptos::ev::keydown;
use leptos::prelude::*;
use patchwalk_core::present::alignment::{align, real_spots};
use patchwalk_core::present::bands::Detail;
use patchwalk_core::present::route::Page;
use patchwalk_core::present::{Report, wording};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::state::{Side, Snapshot, Status};
use patchwalk_core::trace::At;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::band::band;
use crate::navigation::go;
use crate::parts::{button_link, not_found};

#[component]
pub fn StepPage(report: Arc<Report>, at: At, finding: Option<String>) -> impl IntoView {
    if !report.has_step(at) {
        return not_found("The run has no such step.");
    }
    let (trace, step, sides) =
        (report.evidence.tours.trace(at.tour), report.evidence.tours.step(at), report.sides(at.tour));
    let origin = finding.as_ref().and_then(|id| report.finding(id));
    let focus = origin.filter(|origin| origin.basis.at == at).map(|origin| origin.basis.places).unwrap_or_default();
    let comparison = report.compare(at);
    let happenings_differ = comparison.mismatches.iter().any(|mismatch| mismatch.role.is_none());
    let windows = align(&comparison, &real_spots(&report.evidence, at), focus);

    let neighbour = |step: Option<usize>| {
        let at = At { step: step?, ..at };
        report.has_step(at).then(|| report.href(Page::Step { at, finding: finding.clone() }))
    };
    let (previous, next) = (neighbour(at.step.checked_sub(1)), neighbour(Some(at.step + 1)));
    follow_arrow_keys(previous.clone(), next.clone());
    Effect::new(scroll_to_focus);

    let bands = report.bands(Detail::Telling);
    let test = bands.containing(at).map(|test| format!(", test {}", wording::number(test.number))).unwrap_or_default();
    let (purpose, last) = (trace.request.purpose.words(), trace.steps.len() - 1);
    let position = format!("Launch {} ({purpose}), step {} of {last}{test}", at.tour + 1, at.step);
    let is_skipped = sides.len() > 1 && !report.evidence.is_checked(at);
    let heading = |side: &Side| {
        let name = if report.is_rip() { "Application" } else { wording::side(*side) };
        view! { <div><b>{name}</b> " " <small>{report.summary.about.subjects[*side].clone()}</small></div> }
    };
    view! {
        <div class="toolbar pager">
            {origin.map(|origin| view! { <a href=report.href(Page::finding(&origin.id))>"← The finding"</a> })}
            <span class="spacer"></span>
            <span class="note">{position}</span>
            {button_link(previous, "← Previous")}
            {button_link(next, "Next →")}
        </div>
        <h1>{capitalise(&wording::step(step, report.is_rip()))}</h1>
        <div class="timeline">{band(&report, &bands.launches[at.tour], Some(at))}</div>
        {is_skipped.then(|| view! { <p class="note">"This oracle does not check this step."</p> })}
        <div class="diff" class:single=sides.len() == 1>
            <div class="sides heading">{sides.iter().map(heading).collect_view()}</div>
            {happenings(sides.iter().map(|side| &step.states[*side]), happenings_differ)}
            {windows.into_iter().map(|lines| tree::window(&report, at, lines, &sides)).collect_view()}
        </div>
    }
    .into_any()
}

fn follow_arrow_keys(previous: Option<String>, next: Option<String>) {
    let listener = window_event_listener(keydown, move |event| {
        let is_taken = event.alt_key()
            || event.ctrl_key()
            || event.meta_key()
            || event.shift_key()
            || matches!(event_target::<HtmlElement>(&event).tag_name().as_str(), "SELECT" | "PRE");
        match (event.key().as_str(), &previous, &next) {
            ("ArrowLeft", Some(href), _) | ("ArrowRight", _, Some(href)) if !is_taken => go(href),
            _ => {}
        }
    });
    on_cleanup(move || listener.remove());
}

fn scroll_to_focus() {
    if let Ok(Some(row)) = document().query_selector(".row.focused") {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Center);
        row.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// What each side did outside its windows, if either did anything.
fn happenings<'a>(states: impl Iterator<Item = &'a Snapshot>, differ: bool) -> AnyView {
    let sides: Vec<_> = states.map(happenings_of).collect();
    let entry = |(title, detail): (String, String)| {
        view! { <p><b>{title}</b></p> {(!detail.is_empty()).then(|| view! { <pre tabindex="0">{detail}</pre> })} }
    };
    let side = |entries: Vec<_>| {
        let calm = entries.is_empty().then(|| view! { <p class="absent">"Keeps running, with no exception."</p> });
        view! { <div>{calm} {entries.into_iter().map(entry).collect_view()}</div> }
    };
    if sides.iter().all(Vec::is_empty) {
        return ().into_any();
    }
    let sides = sides.into_iter().map(side).collect_view();
    view! { <div class="card sides happenings" class:mismatch=differ>{sides}</div> }.into_any()
}

/// A title and a detail for each.
fn happenings_of(state: &Snapshot) -> Vec<(String, String)> {
    let ending = match &state.status {
        Status::Running => None,
        Status::Exited { output, .. } | Status::NotStarted { output, .. } | Status::Hung { stack: output } => {
            Some((format!("The application {}.", state.status.words()), output.clone()))
        }
    };
    let incidents = state.incidents.iter().map(|incident| {
        let title = format!("{} {}: {}", incident.kind.words(), incident.name, incident.message);
        (title.trim_end_matches([':', ' ']).to_owned(), incident.detail.clone())
    });
    ending.into_iter().chain(incidents).collect()
}
