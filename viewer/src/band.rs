//! One test as a row of cells, a cell for each step.

use leptos::prelude::*;
use patchwalk_core::present::bands::{Band, Mark};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::{Report, wording};
use patchwalk_core::trace::At;

/// Its class in the style sheet, and its meaning.
fn look(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Match => ("same", "the versions match"),
        Mark::Transient => ("transient", "transient error"),
        Mark::Persistent => ("persistent", "persistent error"),
        Mark::Inherited => ("inherited", "left by an earlier test"),
        Mark::Overlooked => ("overlooked", "missed by this oracle"),
        Mark::Alone => ("alone", "only one version ran"),
    }
}

pub fn band(report: &Report, band: &Band, current: Option<At>) -> AnyView {
    // One stop of the Tab key for each band; the step's own page has the arrow keys.
    let stop = band.cells().find(|(_, mark)| *mark >= Mark::Transient).map_or(*band.steps.start(), |(at, _)| at.step);
    let cell = |(at, mark): (At, Mark)| {
        let (class, meaning) = look(mark);
        let title = format!("{}: {meaning}", wording::step(report.evidence.step(at), report.is_rip()));
        view! {
            <a class=format!("cell {class}") href=report.href(Page::step(at)) title=title
                tabindex=(at.step != stop).then_some("-1") aria-current=(current == Some(at)).then_some("step")></a>
        }
    };
    view! { <span class="band">{band.cells().map(cell).collect_view()}</span> }.into_any()
}

pub fn legend() -> impl IntoView {
    let marks = [Mark::Match, Mark::Transient, Mark::Persistent, Mark::Inherited, Mark::Overlooked, Mark::Alone];
    let entry = |(class, meaning)| view! { <li><i class=format!("cell {class}")></i> {meaning}</li> };
    view! { <ul class="legend">{marks.map(look).map(entry)}</ul> }
}
