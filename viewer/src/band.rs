//! One test as a row of cells, a cell for each step.

use leptos::prelude::*;
use patchwalk_core::present::listing::Column;
use patchwalk_core::summary::bands::{Band, Bands, Mark};
use patchwalk_core::trace::At;

use crate::navigation::go;

/// Beyond this many steps, cells are narrow.
pub const LONG_BAND: usize = 40;
const MARKS: [Mark; 6] =
    [Mark::Match, Mark::Transient, Mark::Persistent, Mark::Inherited, Mark::Overlooked, Mark::Alone];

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

/// `href` makes the address of a step.
pub fn band(bands: &Bands, band: &Band, current: Option<At>, href: &dyn Fn(At) -> String) -> AnyView {
    // One stop of the Tab key for each band; the step's own page has the arrow keys.
    let stop = band.cells().find(|(_, mark)| *mark >= Mark::Transient).map_or(*band.steps.start(), |(at, _)| at.step);
    let cell = |(at, mark): (At, Mark)| {
        let (class, meaning) = look(mark);
        let title = format!("{}: {meaning}", bands.words(at));
        view! {
            <a class=format!("cell {class}") href=href(at) title=title
                tabindex=(at.step != stop).then_some("-1") aria-current=(current == Some(at)).then_some("step")></a>
        }
    };
    view! { <span class="band" class:dense={band.marks.len() > LONG_BAND}>{band.cells().map(cell).collect_view()}</span> }.into_any()
}

/// All the tests of a listing as one picture, a column for each few. A click turns to their page.
pub fn panorama(columns: Vec<Column>, page: usize, href: impl Fn(usize) -> String + 'static) -> AnyView {
    let (width, height) = (columns.len(), columns.iter().map(|column| column.marks.len()).max().unwrap_or(1));
    let shape = |mark: Mark| {
        let mut path = String::new();
        for (x, column) in columns.iter().enumerate() {
            let mut y = height;
            for run in column.marks.chunk_by(|one, next| one == next) {
                y -= run.len();
                path.extend((run[0] == mark).then(|| format!("M{x} {y}h1v{}h-1z", run.len())));
            }
        }
        view! { <path class=look(mark).0 d=path /> }
    };
    let shapes = MARKS.map(shape);
    let first = columns.iter().rposition(|column| column.page < page).map_or(0, |earlier| earlier + 1);
    let shown = columns.iter().filter(|column| column.page == page).count().max(1);
    let turn = move |event: web_sys::MouseEvent| {
        let area = event_target::<web_sys::Element>(&event).get_bounding_client_rect();
        let share = (f64::from(event.client_x()) - area.x()) / area.width();
        go(&href(columns[((share * width as f64) as usize).min(width - 1)].page));
    };
    view! {
        <figure class="card padded panorama">
            <svg role="img" aria-label="All tests in this order, from left to right" preserveAspectRatio="none"
                viewBox=format!("0 0 {width} {height}") on:click=turn>
                {shapes}
                <rect x=first.min(width - 1) width=shown height=height />
            </svg>
            <figcaption>
                "All tests in this order, each with its first step at the bottom. The frame is this page; click to move it."
            </figcaption>
        </figure>
    }
    .into_any()
}

pub fn legend() -> impl IntoView {
    let entry = |(class, meaning)| view! { <li><i class=format!("cell {class}")></i> {meaning}</li> };
    view! { <ul class="legend">{MARKS.map(look).map(entry)}</ul> }
}
