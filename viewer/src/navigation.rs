//! The address bar says which view shows and how, so every view has a link and Back always works.

use leptos::ev::hashchange;
use leptos::prelude::*;
use patchwalk_core::present::route::Route;

pub fn current_route() -> Route {
    Route::parse(&window().location().hash().unwrap_or_default())
}

pub fn watch_route() -> ReadSignal<Route> {
    let (route, set_route) = signal(current_route());
    let listener = window_event_listener(hashchange, move |_| set_route.set(current_route()));
    on_cleanup(move || listener.remove());
    route
}

// These fail only in a sandboxed frame, where there is nothing else to try.

pub fn go(href: &str) {
    window().location().set_hash(href).ok();
}

/// Leaves no trace in the history, as suits each letter of a search.
pub fn amend(href: &str) {
    window().location().replace(href).ok();
}
