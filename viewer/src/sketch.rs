//! The wireframes of a finding's window.

use leptos::prelude::*;
use patchwalk_core::Finding;
use patchwalk_core::findings::Basis;
use patchwalk_core::geometry::Rect;
use patchwalk_core::present::sketch::{self, Shape, Sketch};
use patchwalk_core::present::{Report, wording};
use patchwalk_core::state::{Pair, Side};
use patchwalk_core::trace::At;

pub fn sketches(report: &Report, finding: &Finding) -> AnyView {
    let Basis { at, places, .. } = finding.basis;
    both_sides(report, at, &sketch::sketches(&report.compare(at), places))
}

/// The active window of the last side that ran, after a step.
pub fn miniature(report: &Report, at: At) -> Option<AnyView> {
    let side = *report.has_step(at).then(|| report.sides(at.tour))?.last()?;
    let alone = report.evidence.comparer().compare_step(&report.evidence.tours.step(at).states, Some(side));
    let sketch = sketch::sketches(&alone, Pair::default())[side].take()?;
    Some(drawing(&sketch, sketch.bounds.width, side))
}

pub fn both_sides(report: &Report, at: At, sketches: &Pair<Option<Sketch>>) -> AnyView {
    // One scale for both, so that a change of size shows.
    let widths = Side::BOTH.into_iter().filter_map(|side| Some(sketches[side].as_ref()?.bounds.width));
    let Some(width) = widths.reduce(f64::max) else { return ().into_any() };
    let half = |side: Side| {
        let state = report.evidence.tours.state(at, side);
        let message = match (report.sides(at.tour).contains(&side), state.is_running()) {
            (false, _) => "This version took no part in these steps.".to_owned(),
            (true, true) => "No window shows.".to_owned(),
            (true, false) => format!("The application {}.", state.status.words()),
        };
        let picture = match &sketches[side] {
            Some(sketch) => drawing(sketch, width, side),
            None => view! { <p class="absent">{message}</p> }.into_any(),
        };
        view! { <div class="easel"><p class="note">{wording::side(side)}</p> {picture}</div> }
    };
    view! {
        <figure>
            <div class="halves">{Side::BOTH.map(half)}</div>
            <figcaption>
                "A sketch from the widget tree, not a screenshot. A menu that holds the widget is drawn open."
            </figcaption>
        </figure>
    }
    .into_any()
}

fn drawing(sketch: &Sketch, width: f64, side: Side) -> AnyView {
    let origin = sketch.bounds;
    let place = |rect: Rect| {
        let Rect { x, y, width, height } = rect.moved(-origin.x, -origin.y);
        format!("--x:{x};--y:{y};--w:{width};--h:{height}")
    };
    let shape = |shape: &Shape| {
        let colours = [("ink", &shape.foreground), ("paper", &shape.background)];
        let colours = colours.map(|(name, colour)| colour.as_ref().map(|colour| format!(";--{name}:{colour}")));
        let style = place(shape.rect) + &colours.into_iter().flatten().collect::<String>();
        view! {
            <div data-role=shape.role.code() class:on=shape.is_on aria-disabled=(!shape.is_enabled).then_some("true")
                style=style>
                {shape.text.clone()}
            </div>
        }
    };
    view! {
        <div class="sketch" role="img" aria-label=format!("{}: a sketch of the window", wording::side(side))
            style=format!("--width:{width};--height:{}", origin.height)>
            {sketch.shapes.iter().map(shape).collect_view()}
            {sketch.outline.map(|rect| view! { <div class="outline" style=place(rect)></div> })}
        </div>
    }
    .into_any()
}
