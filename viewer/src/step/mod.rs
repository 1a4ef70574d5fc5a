//! One step: what was done, what the application did, and the two widget trees.

mod tree;

use std::sync::Arc;

use leptos::ev::keydown;
use leptos::prelude::*;
use patchwalk_core::present::alignment::{Row, align, real_spots, rows};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::sketch::sketches;
use patchwalk_core::present::{Report, wording};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::state::{Side, Snapshot, Status};
use patchwalk_core::summary::bands::{Detail, Unit};
use patchwalk_core::trace::At;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::band::{LONG_BAND, band};
use crate::navigation::go;
use crate::parts::{Folded, button_link, not_found};
use crate::sketch::both_sides;

#[component]
pub fn StepPage(report: Arc<Report>, at: At, finding: Option<String>, unit: Unit, detail: Detail) -> impl IntoView {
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

    let is_calm = !happenings_differ && windows.iter().flat_map(|lines| rows(lines)).all(|row| row.worst().is_none());
    let (shared, screens) = (report.clone(), sketches(&comparison, focus));
    let news = news(Vec::from_iter(windows.iter().flat_map(|lines| rows(lines))));

    let href = |at: At| report.href(Page::Step { at, finding: finding.clone(), unit, detail });
    let neighbour = |step: Option<usize>| {
        let at = At { step: step?, ..at };
        report.has_step(at).then(|| href(at))
    };
    let (previous, next) = (neighbour(at.step.checked_sub(1)), neighbour(Some(at.step + 1)));
    follow_arrow_keys(previous.clone(), next.clone());
    // What the application did is at the top.
    let opening = if happenings_differ { ".row.focused" } else { ".row.focused, .diff:not(:has(.focused)) .row.fresh" };
    Effect::new(move || scroll_to(opening));

    let bands = report.bands(detail);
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
        <div class="timeline" class:dense={last > LONG_BAND}>
            {bands.within(at.tour, unit).into_iter().map(|part| band(bands, part, Some(at), &href)).collect_view()}
        </div>
        {news.map(|news| view! { <p class="note news">{news}</p> })}
        {is_skipped.then(|| view! { <p class="note">"This oracle does not check this step."</p> })}
        <Folded title="Both screens" count=usize::from(sides.len() > 1) bare=true open=is_calm>
            {both_sides(&shared, at, &screens)}
        </Folded>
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

fn news(rows: Vec<&Row>) -> Option<String> {
    let new = rows.iter().filter(|row| row.is_new()).count();
    let old = rows.iter().filter(|row| row.worst().is_some()).count() - new;
    (old > 0).then(|| format!("Widgets that differ: {new} new at this step, and {old} from earlier steps."))
}

/// A row that is in view already stays where it is.
fn scroll_to(selector: &str) {
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    if let Ok(Some(row)) = document().query_selector(selector)
        && row.get_bounding_client_rect().bottom() > height
    {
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
