//! The bands of all tests, a page at a time.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::bands::{Band, Bands, Detail, Unit};
use patchwalk_core::present::listing::{Filter, Listing, Order, Query};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{self, many, number};
use patchwalk_core::state::EventClass;
use patchwalk_core::state::words::capitalise;
use patchwalk_core::trace::At;

use crate::band::{band, legend, panorama};
use crate::navigation::go;
use crate::parts::{Choice, figure, pager};

#[component]
pub fn TestsPage(report: Arc<Report>, page: Memo<Page>) -> impl IntoView {
    let query = Memo::new(move |last| match page.get() {
        Page::Tests(query) => query,
        _ => last.copied().unwrap_or_default(),
    });
    let compares = !report.is_rip();
    let report = StoredValue::new(report);
    view! {
        <div class="toolbar"><h1>"Tests"</h1> {move || units(&report.read_value(), query.get())}</div>
        {compares.then(|| view! {
            <p class="note">
                "Each row is a test and each cell a step. An error is persistent if it lasts to the end of its test, \
                and transient if it goes away before that. Many tests share one launch of the application."
            </p>
            {move || totals(report.read_value().bands(query.get().detail), query.get().unit)}
            <Controls query filters=Filter::options() orders=Order::options()
                href=move |query| report.read_value().href(Page::Tests(query)) />
            {legend()}
        })}
        {move || table(&report.read_value(), query.get())}
    }
}

fn units(report: &Report, query: Query) -> AnyView {
    let link = |(unit, name): (Unit, &'static str)| {
        let href = report.href(Page::Tests(Query { unit, page: 0, ..query }));
        view! { <a href=href aria-current=(unit == query.unit).then_some("true")>{name}</a> }
    };
    let units = [(Unit::Test, "Each test"), (Unit::Launch, "Each launch as one test")];
    view! { <nav class="segments" aria-label="Rows">{units.map(link)}</nav> }.into_any()
}

fn totals(bands: &Bands, unit: Unit) -> AnyView {
    let row = |class: EventClass| {
        let transitions = bands.transitions.get(&class).copied().unwrap_or_default();
        view! {
            <tr>
                <th scope="row" title=class.name()>{class.words()}</th>
                <td>{number(transitions.revealed)}</td>
                <td>{number(transitions.concealed)}</td>
            </tr>
        }
    };
    view! {
        <div class="halves">
            <div class="card padded figures square">
                {figure(number(bands.of(unit).len()), if unit == Unit::Test { "tests" } else { "launches" })}
                {figure(number(bands.total(unit, |band| usize::from(band.errors() > 0))), "with errors")}
                {figure(number(bands.total(unit, |band| band.transient)), "transient errors")}
                {figure(number(bands.total(unit, |band| band.persistent)), "persistent errors")}
            </div>
            <div class="card padded">
                <table class="transitions">
                    <thead>
                        <tr>
                            <th>"Errors, by an event that…"</th>
                            <th>"Revealed"</th>
                            <th>"Hidden"</th>
                        </tr>
                    </thead>
                    <tbody>{EventClass::ALL.map(row)}</tbody>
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

fn table(report: &Arc<Report>, query: Query) -> AnyView {
    let Listing { bands, panorama: columns } = Listing::new(report.bands(query.detail), &report.evidence, query);
    let own = report.clone();
    let href = move |page: usize| own.href(Page::Tests(Query { page, ..query }));
    let event = query.event.and_then(|event| report.map().index(event)).map(|index| {
        view! {
            <span>"with the event " <b>{report.map().events[index].event.wording.words.clone()}</b></span>
            <a href=report.href(Page::Tests(Query { event: None, page: 0, ..query }))>"Show all"</a>
        }
    });
    let headings = match query.unit {
        Unit::Test => ["Test", "Steps", "Last step", "Transient", "Persistent"],
        Unit::Launch => ["Launch", "Steps", "Purpose", "Transient", "Persistent"],
    };
    view! {
        {(bands.pages > 1 && !report.is_rip()).then(|| panorama(columns, bands.page, href.clone()))}
        <div class="toolbar pager"><b class="found">{many(bands.found, "test")}</b> {event} {pager(&bands, &href)}</div>
        <div class="card">
            <table class="tests" class:uncompared=report.is_rip() class:dense=query.unit == Unit::Launch>
                <thead><tr>{headings.map(|heading| view! { <th>{heading}</th> })}</tr></thead>
                <tbody>{bands.items.iter().map(|test| row(report, test, query.unit)).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn row(report: &Report, test: &Band, unit: Unit) -> AnyView {
    let last = report.evidence.tours.step(At { tour: test.tour, step: *test.steps.end() });
    let about = match unit {
        Unit::Test => wording::step(last, report.is_rip()),
        Unit::Launch => report.evidence.tours.trace(test.tour).request.purpose.words().to_owned(),
    };
    let errors = |count: usize| (count > 0).then(|| number(count));
    view! {
        <tr>
            <th scope="row">{number(test.number)}</th>
            <td>{band(report, test, None)}</td>
            <td>{capitalise(&about)}</td>
            <td>{errors(test.transient)}</td>
            <td>{errors(test.persistent)}</td>
        </tr>
    }
    .into_any()
}
