//! The bands of all tests, a page at a time.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::listing::{Filter, Listing, Order, Query};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{many, number};
use patchwalk_core::present::{Digest, Report};
use patchwalk_core::state::EventClass;
use patchwalk_core::state::words::capitalise;
use patchwalk_core::summary::bands::{Band, Bands, Detail, Transitions, Unit};
use patchwalk_core::trace::At;

use crate::band::{band, legend, panorama};
use crate::navigation::go;
use crate::parts::{Choice, figure, pager};
use crate::session::Session;

#[component]
pub fn TestsPage(session: Session, digest: Arc<Digest>) -> impl IntoView {
    let query = Memo::new(move |last| match session.page.get() {
        Page::Tests(query) => query,
        _ => last.copied().unwrap_or_default(),
    });
    let compares = !digest.is_rip();
    let digest = StoredValue::new(digest);
    // Most queries need only the stored bands, and so need not wait for the report.
    let draw = move |part: fn(&Arc<Digest>, &Bands, Option<&Report>, Query) -> AnyView| {
        let (digest, query) = (digest.get_value(), query.get());
        if !query.needs_evidence() {
            return Some(part(&digest, &digest.summary.bands, None, query));
        }
        session.report().map(|report| part(&digest, report.bands(query.detail), Some(&report), query))
    };
    view! {
        <div class="toolbar"><h1>"Tests"</h1> {move || units(&digest.read_value(), query.get())}</div>
        {compares.then(|| view! {
            <p class="note">
                "Each row is a test and each cell a step. An error is persistent if it lasts to the end of its test, \
                and transient if it goes away before that."
                {(!digest.read_value().run.about.settings.isolated).then_some(" Many tests share one launch of the application.")}
            </p>
            {move || draw(|digest, bands, _, query| totals(digest, bands, query))}
            <Controls query filters=Filter::options() orders=Order::options()
                href=move |query| digest.read_value().href(Page::Tests(query)) />
            {legend()}
        })}
        {move || draw(table)}
    }
}

fn units(digest: &Digest, query: Query) -> AnyView {
    let link = |(unit, name): (Unit, &'static str)| {
        let href = digest.href(Page::Tests(Query { unit, page: 0, ..query }));
        view! { <a href=href aria-current=(unit == query.unit).then_some("true")>{name}</a> }
    };
    let units = [(Unit::Test, "Each test"), (Unit::Launch, "Each launch as one test")];
    view! { <nav class="segments" aria-label="Rows">{units.map(link)}</nav> }.into_any()
}

fn totals(digest: &Digest, bands: &Bands, query: Query) -> AnyView {
    let unit = query.unit;
    let row = |(class, transitions): (Option<EventClass>, Transitions)| {
        view! {
            <tr>
                <th scope="row" title=class.map(EventClass::name)>{class.map_or("starts the application", EventClass::words)}</th>
                <td>{number(transitions.revealed)}</td>
                <td>{number(transitions.concealed)}</td>
            </tr>
        }
    };
    let overlooked = bands.total(unit, |band| band.overlooked);
    let missed = (overlooked > 0).then(|| {
        let href = digest.href(Page::Tests(Query { filter: Filter::Overlooked, page: 0, ..query }));
        view! { <a class="misses" href=href>{figure(number(overlooked), "missed by this oracle")}</a> }
    });
    view! {
        <div class="halves">
            <div class="card padded figures square">
                {figure(number(bands.of(unit).len()), if unit == Unit::Test { "tests" } else { "launches" })}
                {figure(number(bands.total(unit, |band| usize::from(band.errors() > 0))), "with errors")}
                {figure(number(bands.total(unit, |band| band.transient)), "transient errors")}
                {figure(number(bands.total(unit, |band| band.persistent)), "persistent errors")}
                {missed}
            </div>
            <div class="card padded">
                <table class="transitions">
                    <thead>
                        <tr>
                            <th>"Errors, by an event that…"</th>
                            <th>"Revealed"</th>
                            <th>"Transient, and hidden"</th>
                        </tr>
                    </thead>
                    <tbody>{bands.by_class(unit).into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        </div>
    }
    .into_any()
}

/// The choices that the lists of tests and of errors share. `href` makes the address of a query.
#[component]
pub fn Controls(
    query: Memo<Query>,
    filters: Vec<(&'static str, &'static str)>,
    orders: Vec<(&'static str, &'static str)>,
    #[prop(into)] href: Callback<(Query,), String>,
) -> impl IntoView {
    let ask = move |query: Query| go(&href.run((Query { page: 0, ..query },)));
    let set_filter =
        move |code: String| ask(Query { filter: Filter::from_code(&code).unwrap_or_default(), ..query.get() });
    let set_order =
        move |code: String| ask(Query { order: Order::from_code(&code).unwrap_or_default(), ..query.get() });
    let set_detail = move |event| {
        ask(Query { detail: if event_target_checked(&event) { Detail::Full } else { Detail::Telling }, ..query.get() })
    };
    view! {
        <div class="toolbar controls">
            <Choice label="Show" options=filters choose=set_filter
                chosen=Signal::derive(move || query.get().filter.code().to_owned()) />
            <Choice label="Sort" options=orders choose=set_order
                chosen=Signal::derive(move || query.get().order.code().to_owned()) />
            <label>
                <input type="checkbox" prop:checked=move || query.get().detail == Detail::Full on:change=set_detail />
                "Include differences that are there from the start, or only informative"
            </label>
        </div>
    }
}

fn table(digest: &Arc<Digest>, all: &Bands, report: Option<&Report>, query: Query) -> AnyView {
    let Listing { bands, panorama: columns } = Listing::new(all, report.map(|report| &report.evidence.tours), query);
    let own = digest.clone();
    let href = move |page: usize| own.href(Page::Tests(Query { page, ..query }));
    let event = query.event.zip(report).and_then(|(event, report)| report.map().events.get(report.map().index(event)?));
    let event = event.map(|mapped| {
        view! {
            <span>"with the event " <b>{mapped.event.wording.words.clone()}</b></span>
            <a href=digest.href(Page::Tests(Query { event: None, page: 0, ..query }))>"Show all"</a>
        }
    });
    let headings = match query.unit {
        Unit::Test => ["Test", "Steps", "Last step", "Transient", "Persistent"],
        Unit::Launch => ["Launch", "Steps", "Purpose", "Transient", "Persistent"],
    };
    view! {
        {(bands.pages > 1 && !digest.is_rip()).then(|| panorama(columns, bands.page, href.clone()))}
        <div class="toolbar pager"><b class="found">{many(bands.found, "test")}</b> {event} {pager(&bands, &href)}</div>
        <div class="card">
            <table class="tests" class:uncompared=digest.is_rip() class:dense=query.unit == Unit::Launch>
                <thead><tr>{headings.map(|heading| view! { <th>{heading}</th> })}</tr></thead>
                <tbody>{bands.items.iter().map(|test| row(digest, all, test, query)).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn row(digest: &Digest, bands: &Bands, test: &Band, Query { unit, detail, .. }: Query) -> AnyView {
    let about = match unit {
        Unit::Test => bands.words(At { tour: test.tour, step: *test.steps.end() }),
        Unit::Launch => bands.purpose(test.tour),
    };
    let errors = |count: usize| (count > 0).then(|| number(count));
    let missed = errors(test.overlooked).map(|count| view! { <span class="tag missed">{count} " missed"</span> });
    view! {
        <tr>
            <th scope="row">{number(test.number)}</th>
            <td>{band(bands, test, None, &|at| digest.href(Page::Step { at, finding: None, unit, detail }))}</td>
            <td>{missed} {capitalise(about)}</td>
            <td>{errors(test.transient)}</td>
            <td>{errors(test.persistent)}</td>
        </tr>
    }
    .into_any()
}
