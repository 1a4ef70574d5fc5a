//! A finding's two screenshots: side by side, one over the other, or as their difference.

use leptos::prelude::*;
use patchwalk_core::gallery::{Motif, Screenshot};
use patchwalk_core::geometry::Rect;
use patchwalk_core::present::framing::{Viewing, close_up, whole};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::selection::Selection;
use patchwalk_core::present::wording;
use patchwalk_core::state::{Pair, Side};

use crate::session::Session;

/// The least sizes of close-ups, in the screen's pixels.
const THUMBNAIL: (f64, f64) = (300.0, 150.0);
const CLOSE_UP: (f64, f64) = (640.0, 400.0);

type Titles = Pair<Option<String>>;

pub fn thumbnails(screenshot: &Screenshot, motif: &Motif, titles: &Titles) -> AnyView {
    let frame = close_up(screenshot, motif, THUMBNAIL.0, THUMBNAIL.1);
    let half = |side: Side| {
        let name = if side == Side::Before { "Old" } else { "New" };
        view! { <span>{picture(screenshot, motif, side, frame)} {title_bar(titles, side)} <small>{name}</small></span> }
    };
    view! { <span class="thumbnails" aria-hidden="true">{Side::BOTH.map(half)}</span> }.into_any()
}

#[component]
pub fn Screenshots(
    session: Session,
    id: String,
    selection: Selection,
    screenshot: Screenshot,
    motif: Motif,
    titles: Titles,
) -> impl IntoView {
    let viewing = Memo::new(move |last| match session.page.get() {
        Page::Finding(_, viewing, _) => viewing,
        _ => last.copied().unwrap_or_default(),
    });
    let (near, far) = (close_up(&screenshot, &motif, CLOSE_UP.0, CLOSE_UP.1), whole(&screenshot));
    let (is_whole, has_both) = (RwSignal::new(false), screenshot.photos.is_full());
    let link = |&choice: &Viewing| {
        let href = untrack(|| session.href(Page::Finding(id.clone(), choice, selection.clone())));
        view! { <a href=href aria-current=move || (viewing.get() == choice).then_some("true")>{choice.words()}</a> }
    };
    let links = has_both.then(|| {
        view! { <nav class="segments" aria-label="Ways to compare">{Viewing::ALL.iter().map(link).collect_view()}</nav> }
    });
    let pictures = move || {
        let frame = if is_whole.get() { far } else { near };
        let layer = |side: Side| picture(&screenshot, &motif, side, frame);
        match viewing.get() {
            Viewing::Slider if has_both => slider(Side::BOTH.map(layer), frame),
            Viewing::Difference if has_both => difference([Side::Before, Side::After, Side::After].map(layer), frame),
            _ => side_by_side(Side::BOTH.map(|side| (side, layer(side))), &titles, frame),
        }
    };
    view! {
        <section class="screenshots" aria-label="Screenshots">
            <div class="toolbar">
                {links}
                {(near != far).then(|| view! { <label><input type="checkbox" bind:checked=is_whole />"Whole screen"</label> })}
            </div>
            {pictures}
        </section>
    }
}

/// The applications run with no window manager, so no screenshot has a title bar of its own.
fn title_bar(titles: &Titles, side: Side) -> Option<AnyView> {
    titles.first()?;
    let title = titles[side].clone();
    Some(view! { <span class="title-bar" class:none=title.is_none()>{title.clone()}</span> }.into_any())
}

fn size(frame: Rect) -> String {
    format!("--width:{};--height:{}", frame.width, frame.height)
}

fn side_by_side(layers: [(Side, AnyView); 2], titles: &Titles, frame: Rect) -> AnyView {
    let half = |(side, layer): (Side, AnyView)| {
        view! {
            <figure class="easel">
                <figcaption>{wording::side(side)}</figcaption>
                <div class="framed" style=size(frame)>{title_bar(titles, side)} <div class="layers">{layer}</div></div>
            </figure>
        }
    };
    view! { <div class="halves">{layers.map(half)}</div> }.into_any()
}

fn slider([before, after]: [AnyView; 2], frame: Rect) -> AnyView {
    let share = RwSignal::new("50".to_owned());
    view! {
        <figure class="easel">
            <figcaption>"The old version is left of the line, and the new one right of it"</figcaption>
            <div class="layers slider" style=move || format!("{};--share:{}%", size(frame), share.get())>
                {before} {after}
                <input type="range" aria-label="How much of the old version shows" bind:value=share />
            </div>
        </figure>
    }
    .into_any()
}

fn difference([before, after, context]: [AnyView; 3], frame: Rect) -> AnyView {
    view! {
        <figure class="easel">
            <figcaption>"What is the same in both is pale"</figcaption>
            <div class="layers difference" style=size(frame)><div>{before} {after}</div> {context}</div>
        </figure>
    }
    .into_any()
}

fn picture(screenshot: &Screenshot, motif: &Motif, side: Side, frame: Rect) -> AnyView {
    let Some(photo) = &screenshot.photos[side] else {
        return view! { <span class="absent">"Nothing to show"</span> }.into_any();
    };
    let outline = motif.outlines[side].map(|outline| {
        let Rect { x, y, width, height } = outline.padded(2.0).overlap(frame.padded(-1.5)).unwrap_or(outline);
        let rect = |class| view! { <rect class=class x=x y=y width=width height=height rx="3" /> };
        [rect("halo"), rect("outline")]
    });
    let Rect { x, y, width, height } = photo.area;
    let name = format!(
        "{}: a screenshot{}",
        wording::side(side),
        if outline.is_some() { ", the widget outlined" } else { "" }
    );
    view! {
        <svg role="img" aria-label=name viewBox=format!("{} {} {} {}", frame.x, frame.y, frame.width, frame.height)>
            <image href=photo.url() x=x y=y width=width height=height />
            {outline}
        </svg>
    }
    .into_any()
}
