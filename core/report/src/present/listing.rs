//! Which tests are listed, and in what order.

use std::cmp::Reverse;

use crate::evidence::Tours;
use crate::state::{EventKey, Side};
use crate::summary::bands::{Band, Bands, Detail, Mark, Unit};

const TESTS_A_PAGE: usize = 100;
const LAUNCHES_A_PAGE: usize = 30;
const COLUMNS: usize = 250;
const LEAST_ROWS: usize = 8;

macro_rules! choices {
    ($name:ident { $($variant:ident = $code:literal, $words:literal;)* }) => {
        /// The first is the default.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name {
            #[default]
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }

            /// Each one's code and words.
            pub fn options() -> Vec<(&'static str, &'static str)> {
                vec![$(($code, $words),)*]
            }

            pub fn from_code(code: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.code() == code)
            }

            pub fn words(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}
pub(super) use choices;

choices!(Filter {
    All = "all", "All";
    Failing = "errors", "With errors";
    Transient = "transient", "With transient errors";
    Persistent = "persistent", "With persistent errors";
    Overlooked = "missed", "With errors that this oracle misses";
    Passing = "clean", "Without errors";
});

choices!(Order {
    Onset = "onset", "Errors first";
    Errors = "errors", "Most errors first";
    Length = "length", "Longest first";
    Run = "run", "As they ran";
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub unit: Unit,
    pub filter: Filter,
    pub order: Order,
    pub detail: Detail,
    /// Only the tests that perform this event.
    pub event: Option<EventKey>,
    pub page: usize,
}

impl Query {
    /// Whether it asks for more than the bands that a report stores.
    pub fn needs_evidence(self) -> bool {
        self.detail == Detail::Full || self.event.is_some()
    }
}

/// One page of what a query finds.
pub struct Paged<T> {
    pub items: Vec<T>,
    pub found: usize,
    pub page: usize,
    pub pages: usize,
}

impl<T> Paged<T> {
    pub fn new(all: Vec<T>, page: usize, length: usize) -> Self {
        let (found, pages) = (all.len(), all.len().div_ceil(length).max(1));
        let page = page.min(pages - 1);
        Self { items: all.into_iter().skip(page * length).take(length).collect(), found, page, pages }
    }
}

pub struct Listing<'a> {
    pub bands: Paged<&'a Band>,
    /// All that were found, standing side by side as in the second paper's figures.
    pub panorama: Vec<Column>,
}

/// Neighbours in a listing, with the worst that any of them has at each step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub page: usize,
    pub marks: Vec<Mark>,
}

impl<'a> Listing<'a> {
    /// Without `tours`, no test is known to perform the query's event.
    pub fn new(bands: &'a Bands, tours: Option<&Tours>, query: Query) -> Self {
        let is_wanted = |band: &&Band| match query.filter {
            Filter::All => true,
            Filter::Failing => band.errors() > 0,
            Filter::Transient => band.transient > 0,
            Filter::Persistent => band.persistent > 0,
            Filter::Overlooked => band.overlooked > 0,
            Filter::Passing => band.errors() == 0,
        };
        let mut found: Vec<_> = bands.of(query.unit).iter().filter(is_wanted).collect();
        found.retain(|band| query.event.is_none_or(|event| tours.is_some_and(|tours| performs(band, event, tours))));
        match query.order {
            Order::Onset => found.sort_by_cached_key(|band| {
                let onset = band.marks.iter().position(|mark| *mark >= Mark::Transient);
                (onset.is_none(), Reverse(band.marks.len()), onset)
            }),
            Order::Errors => found.sort_by_key(|band| Reverse(band.errors())),
            Order::Length => found.sort_by_key(|band| Reverse(band.marks.len())),
            Order::Run => {}
        }
        let length = if query.unit == Unit::Test { TESTS_A_PAGE } else { LAUNCHES_A_PAGE };
        let width = found.len().div_ceil(COLUMNS).max(1);
        // A few very long tests must not flatten all the others.
        let mut lengths: Vec<_> = found.iter().map(|band| band.marks.len()).collect();
        lengths.sort_unstable();
        let height = lengths.get(lengths.len() * 49 / 50).map_or(1, |long| LEAST_ROWS.max(*long));
        let column = |(index, neighbours): (usize, &[&Band])| {
            let steps = neighbours.iter().map(|band| band.marks.len()).max().unwrap_or(0);
            let worst = |step: usize| neighbours.iter().filter_map(|band| band.marks.get(step)).max().copied();
            let marks: Vec<_> = (0..steps).filter_map(worst).collect();
            let squeezed = marks.chunks(steps.div_ceil(height)).filter_map(|marks| marks.iter().max().copied());
            Column { page: index * width / length, marks: squeezed.collect() }
        };
        let panorama = found.chunks(width).enumerate().map(column).collect();
        Self { bands: Paged::new(found, query.page, length), panorama }
    }
}

fn performs(band: &Band, event: EventKey, tours: &Tours) -> bool {
    let steps = &tours.trace(band.tour).steps[band.steps.clone()];
    steps
        .iter()
        .flat_map(|step| Side::BOTH.map(|side| step.acts[side].as_ref()))
        .flatten()
        .any(|act| act.event == event)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::fixtures::evidence_of;
    use crate::state::Key;

    fn numbers(tests: &[&str], query: Query) -> Vec<usize> {
        let evidence = evidence_of("default", tests);
        let bands = Bands::new(&evidence, query.detail, &Default::default());
        Listing::new(&bands, Some(&evidence.tours), query).bands.items.iter().map(|band| band.number).collect()
    }

    #[test]
    fn tests_with_errors_come_first() {
        let tests = [".", "..", ".x.", "x."];
        assert_eq!(numbers(&tests, Query::default()), [2, 3, 1]);
        assert_eq!(numbers(&tests, Query { filter: Filter::Passing, ..Query::default() }), [1]);
        assert_eq!(numbers(&tests, Query { event: Some(EventKey(Key(7))), ..Query::default() }), [0; 0]);
    }

    #[test]
    fn the_panorama_loses_no_error_among_many_tests() {
        let mut tests = vec![".."; 3 * COLUMNS + 1];
        (tests[0], tests[3 * COLUMNS]) = (".", "x.");
        let evidence = evidence_of("default", &tests);
        let bands = Bands::new(&evidence, Detail::Telling, &Default::default());
        let panorama = Listing::new(&bands, None, Query { order: Order::Run, ..Query::default() }).panorama;
        assert_eq!(panorama.len(), COLUMNS);
        assert_eq!(panorama[COLUMNS - 1], Column { page: 7, marks: vec![Mark::Transient, Mark::Match] });
    }

    #[test]
    fn a_page_past_the_end_is_the_last() {
        assert_eq!(numbers(&["."; TESTS_A_PAGE + 2], Query { page: 9, ..Query::default() }), [TESTS_A_PAGE + 1]);
    }
}
