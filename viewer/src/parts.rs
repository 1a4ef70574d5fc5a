//! Small pieces that several pages use.

use leptos::prelude::*;
use patchwalk_core::Severity;
use patchwalk_core::present::sketch::colour;
use patchwalk_core::present::word_diff::Span;
use patchwalk_core::present::wording::{self, number};
use patchwalk_core::state::words::capitalise;

pub fn severity_badge(severity: Severity) -> impl IntoView {
    view! { <span class=format!("badge {severity}") title=wording::severity(severity)>{severity.to_string()}</span> }
}

/// One side of a word diff.
pub fn value(spans: Vec<Span>) -> impl IntoView {
    let whole: String = spans.iter().map(|span| span.text.as_str()).collect();
    let span =
        |span: Span| if span.is_changed { view! { <mark>{span.text}</mark> }.into_any() } else { span.text.into_any() };
    view! {
        <span class="value">
            {colour(&whole).map(|colour| view! { <i class="swatch" style=format!("background:{colour}")></i> })}
            {whole.is_empty().then(|| view! { <span class="absent">"nothing"</span> })}
            {spans.into_iter().map(span).collect_view()}
        </span>
    }
}

pub fn plain_list(lines: &[String]) -> AnyView {
    view! { <ul class="plain">{lines.iter().map(|line| view! { <li>{capitalise(line)}</li> }).collect_view()}</ul> }
        .into_any()
}

pub fn figure(amount: String, caption: &'static str) -> impl IntoView {
    view! { <div class="figure"><b>{amount}</b> <span>{caption}</span></div> }
}

/// A folded list, which is built only when it is first opened. An empty one is left out.
#[component]
pub fn Folded(
    #[prop(into)] title: String,
    count: usize,
    #[prop(optional, into)] note: String,
    #[prop(optional)] open: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let is_built = RwSignal::new(open);
    (count > 0).then(|| {
        view! {
            <details class="card" open=open>
                <summary on:click=move |_| if !is_built.get() { is_built.set(true) }>
                    {title} <span class="count">{number(count)}</span>
                </summary>
                {(!note.is_empty()).then(|| view! { <p class="note">{note}</p> })}
                {move || is_built.get().then(|| children())}
            </details>
        }
    })
}

/// A link that looks like a button, and is greyed out if it leads nowhere.
pub fn button_link(href: Option<String>, text: &'static str) -> impl IntoView {
    view! { <a class="button" aria-disabled=href.is_none().then_some("true") href=href>{text}</a> }
}

pub fn not_found(message: &'static str) -> AnyView {
    view! { <h1>"Not in this report"</h1> <p class="note">{message}</p> }.into_any()
}
