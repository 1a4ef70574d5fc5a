//! The address bar is the only state that views share, so Back always works.

use gloo::events::EventListener;
use gloo::utils::window;
use leptos::prelude::*;
use patchwalk_core::present::route::Route;

pub fn watch_route() -> ReadSignal<Route> {
    let current = || Route::parse(&window().location().hash().unwrap_or_default());
    let (route, set_route) = signal(current());
    EventListener::new(&window(), "hashchange", move |_| set_route.set(current())).forget();
    route
}

pub fn go(href: &str) {
    // It fails only in a sandboxed frame, where there is nothing else to try.
    window().location().set_hash(href).ok();
}
