//! The bands of all tests, a page at a time.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::graph::EventClass;
use patchwalk_core::present::Report;
use patchwalk_core::present::bands::{Band, Bands, Detail, Unit};
use patchwalk_core::present::listing::{Filter, Listing, Order, Query};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{self, many, number};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::trace::At;

use crate::band::{band, legend};
use crate::navigation::go;
use crate::parts::{button_link, figure};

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
            <Controls report query />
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
                            <th>"In tests, after an event that…"</th>
                            <th>"Errors began"</th>
                            <th>"Errors ended"</th>
                        </tr>
                    </thead>
                    <tbody>{EventClass::ALL.map(row)}</tbody>
                </table>
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn Controls(report: StoredValue<Arc<Report>>, query: Memo<Query>) -> impl IntoView {
    let ask = move |query: Query| go(&report.read_value().href(Page::Tests(Query { page: 0, ..query })));
    let filters = Filter::ALL.iter().map(|&filter| {
        let is_chosen = move || query.get().filter == filter;
        view! { <option value=filter.code() prop:selected=is_chosen>{filter.words()}</option> }
    });
    let orders = Order::ALL.iter().map(|&order| {
        view! { <option value=order.code() prop:selected=move || query.get().order == order>{order.words()}</option> }
    });
    let set_filter = move |event| {
        ask(Query { filter: Filter::from_code(&event_target_value(&event)).unwrap_or_default(), ..query.get() })
    };
    let set_order = move |event| {
        ask(Query { order: Order::from_code(&event_target_value(&event)).unwrap_or_default(), ..query.get() })
    };
    let set_detail = move |event| {
        ask(Query { detail: if event_target_checked(&event) { Detail::Full } else { Detail::Telling }, ..query.get() })
    };
    view! {
        <div class="toolbar">
            <label>"Show" <select on:change=set_filter>{filters.collect_view()}</select></label>
            <label>"Sort" <select on:change=set_order>{orders.collect_view()}</select></label>
            <label>
                <input type="checkbox" prop:checked=move || query.get().detail == Detail::Full on:change=set_detail />
                "Include differences that are there from the start, or only informative"
            </label>
        </div>
    }
}

fn table(report: &Report, query: Query) -> AnyView {
    let listing = Listing::new(report.bands(query.detail), &report.evidence, query);
    let turn = |page: Option<usize>| {
        page.filter(|page| *page < listing.pages).map(|page| report.href(Page::Tests(Query { page, ..query })))
    };
    let event = query.event.and_then(|event| report.map().index(event)).map(|index| {
        view! {
            <span>"with the event " <b>{report.map().events[index].event.words.clone()}</b></span>
            <a href=report.href(Page::Tests(Query { event: None, page: 0, ..query }))>"Show all"</a>
        }
    });
    let headings = match query.unit {
        Unit::Test => ["Test", "Steps", "Last step", "Transient", "Persistent"],
        Unit::Launch => ["Launch", "Steps", "Purpose", "Transient", "Persistent"],
    };
    view! {
        <div class="toolbar">
            <b>{many(listing.found, "test")}</b>
            {event}
            <span class="spacer"></span>
            <span class="note">{format!("Page {} of {}", listing.page + 1, listing.pages)}</span>
            {button_link(turn(listing.page.checked_sub(1)), "Previous")}
            {button_link(turn(Some(listing.page + 1)), "Next")}
        </div>
        <div class="card">
            <table class="tests" class:uncompared=report.is_rip() class:dense=query.unit == Unit::Launch>
                <thead><tr>{headings.map(|heading| view! { <th>{heading}</th> })}</tr></thead>
                <tbody>{listing.bands.iter().map(|test| row(report, test, query.unit)).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn row(report: &Report, test: &Band, unit: Unit) -> AnyView {
    let last = report.evidence.step(At { tour: test.tour, step: *test.steps.end() });
    let about = match unit {
        Unit::Test => wording::step(last, report.is_rip()),
        Unit::Launch => report.evidence.trace(test.tour).errand.purpose.words().to_owned(),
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
