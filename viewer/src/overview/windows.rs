//! What a rip found, in place of findings.

use leptos::prelude::*;
use patchwalk_core::present::Report;
use patchwalk_core::present::map::{MappedWindow, Scope};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::many;

pub fn windows(report: &Report) -> AnyView {
    let item = |window: &MappedWindow| {
        let href = report.href(Page::graph(Scope::Window(window.key), None));
        view! { <li><a href=href>{window.title.clone()}</a> <small>{many(window.events.len(), "event")}</small></li> }
    };
    view! {
        <h2>"Windows"</h2>
        <ul class="card padded windows">{report.map().windows.iter().map(item).collect_view()}</ul>
    }
    .into_any()
}
