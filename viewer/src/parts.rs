//! Small pieces that several pages use.

use leptos::prelude::*;
use patchwalk_core::present::Digest;
use patchwalk_core::present::listing::Paged;
use patchwalk_core::present::route::{Page, Route};
use patchwalk_core::present::sketch::colour;
use patchwalk_core::present::word_diff::Span;
use patchwalk_core::present::wording::{self, number};
use patchwalk_core::state::words::capitalise;
use patchwalk_core::{Finding, Severity};

use crate::navigation::{amend, current_route};

/// A longer value may have to be scrolled, by keyboard too.
const LONG_VALUE: usize = 150;

pub fn severity_badge(severity: Severity) -> impl IntoView {
    view! { <span class=format!("badge {severity}") title=wording::severity(severity)>{severity.to_string()}</span> }
}

/// A widget's own picture, which is a PNG file in Base64, or else one side of a word diff.
pub fn picture_or_value(picture: Option<&str>, spans: Vec<Span>) -> AnyView {
    match picture.map(|file| format!("data:image/png;base64,{file}")) {
        Some(source) => view! { <img class="pixels" alt="The widget's picture" src=source /> }.into_any(),
        None => value(spans).into_any(),
    }
}

fn value(spans: Vec<Span>) -> impl IntoView {
    let whole: String = spans.iter().map(|span| span.text.as_str()).collect();
    let span =
        |span: Span| if span.is_changed { view! { <mark>{span.text}</mark> }.into_any() } else { span.text.into_any() };
    view! {
        <span class="value" tabindex=(whole.len() > LONG_VALUE).then_some("0")>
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
    /// The title says how many there are.
    #[prop(optional)]
    bare: bool,
    /// It is built at once, and so is there on paper.
    #[prop(optional)]
    printed: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let is_built = RwSignal::new(open || printed);
    (count > 0).then(|| {
        view! {
            <details class="card" class:printed=printed open=open>
                <summary on:click=move |_| if !is_built.get() { is_built.set(true) }>
                    {title} {(!bare).then(|| view! { <span class="count">{number(count)}</span> })}
                </summary>
                {(!note.is_empty()).then(|| view! { <p class="note">{note}</p> })}
                {move || is_built.get().then(|| children())}
            </details>
        }
    })
}

/// A link that looks like a button, and is greyed out if it leads nowhere.
pub fn button_link(href: Option<String>, text: &'static str) -> impl IntoView {
    view! { <a class="button" role="link" aria-disabled=href.is_none().then_some("true") href=href>{text}</a> }
}

/// Where a list is, and the ways to its other pages.
pub fn pager<T>(paged: &Paged<T>, href: &dyn Fn(usize) -> String) -> AnyView {
    let turn = |page: Option<usize>| page.filter(|page| *page < paged.pages).map(href);
    let links = (paged.pages > 1).then(|| {
        view! {
            <span class="note">{format!("Page {} of {}", number(paged.page + 1), number(paged.pages))}</span>
            {button_link(turn(paged.page.checked_sub(1)), "Previous")}
            {button_link(turn(Some(paged.page + 1)), "Next")}
        }
    });
    view! { <span class="spacer"></span> {links} }.into_any()
}

/// A drop-down list of codes and their words.
#[component]
pub fn Choice(
    label: &'static str,
    options: Vec<(&'static str, &'static str)>,
    #[prop(into)] chosen: Signal<String>,
    #[prop(into)] choose: Callback<(String,)>,
) -> impl IntoView {
    let option = |(code, words): (&'static str, &'static str)| {
        view! { <option value=code prop:selected=move || chosen.get() == code>{words}</option> }
    };
    view! {
        <label>
            {label}
            <select on:change=move |event| choose.run((event_target_value(&event),))>
                {options.into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

/// A search that lives in the address. `href` makes the address of a text.
#[component]
pub fn Search(
    label: &'static str,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] href: Callback<(String,), String>,
) -> impl IntoView {
    let field = NodeRef::<leptos::html::Input>::new();
    // The address lags behind the keys, and must not undo them.
    Effect::new(move |_| {
        let (text, field) = (text.get(), field.get()?);
        let is_in_the_address = current_route() == Route::parse(&untrack(|| href.run((text.clone(),))));
        (is_in_the_address || field.value().is_empty()).then(|| field.set_value(&text))
    });
    view! {
        <input type="search" node_ref=field placeholder=label aria-label=label
            on:input=move |event| amend(&href.run((event_target_value(&event),))) />
    }
}

/// A line for each, that leads to it.
pub fn finding_links(digest: &Digest, findings: &[&Finding]) -> AnyView {
    let link = |finding: &&Finding| {
        view! {
            <a class="finding-link" href=digest.href(Page::finding(&finding.id))>
                {severity_badge(finding.severity)} " " {finding.title.clone()}
                {(!finding.confirmed).then(not_confirmed)}
            </a>
        }
    };
    findings.iter().map(link).collect_view().into_any()
}

pub fn not_confirmed() -> impl IntoView {
    view! { <span class="tag unconfirmed">"not confirmed"</span> }
}

pub fn no_such_finding() -> AnyView {
    not_found("This oracle does not report that finding. Another one may.")
}

pub fn not_found(message: &'static str) -> AnyView {
    view! { <h1>"Not in this report"</h1> <p class="note">{message}</p> }.into_any()
}
