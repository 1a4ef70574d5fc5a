//! Which tests are listed, and in what order.

use std::cmp::Reverse;

use super::bands::{Band, Bands, Detail, Mark, Unit};
use crate::evidence::Evidence;
use crate::state::{Key, Side};

const TESTS_A_PAGE: usize = 100;
const LAUNCHES_A_PAGE: usize = 30;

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

            pub fn from_code(code: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.code() == code)
            }

            pub fn words(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}

choices!(Filter {
    All = "all", "All";
    Failing = "errors", "With errors";
    Transient = "transient", "With transient errors";
    Persistent = "persistent", "With persistent errors";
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
    pub event: Option<Key>,
    pub page: usize,
}

/// One page of the tests that a query finds.
pub struct Listing<'a> {
    pub bands: Vec<&'a Band>,
    pub found: usize,
    pub page: usize,
    pub pages: usize,
}

impl<'a> Listing<'a> {
    pub fn new(bands: &'a Bands, evidence: &Evidence, query: Query) -> Self {
        let is_wanted = |band: &&Band| match query.filter {
            Filter::All => true,
            Filter::Failing => band.errors() > 0,
            Filter::Transient => band.transient > 0,
            Filter::Persistent => band.persistent > 0,
            Filter::Passing => band.errors() == 0,
        };
        let mut found: Vec<_> = bands.of(query.unit).iter().filter(is_wanted).collect();
        found.retain(|band| query.event.is_none_or(|event| performs(band, event, evidence)));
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
        let pages = found.len().div_ceil(length).max(1);
        let page = query.page.min(pages - 1);
        Self { found: found.len(), bands: found.into_iter().skip(page * length).take(length).collect(), page, pages }
    }
}

fn performs(band: &Band, event: Key, evidence: &Evidence) -> bool {
    let steps = &evidence.trace(band.tour).steps[band.steps.clone()];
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

    fn numbers(tests: &[&str], query: Query) -> Vec<usize> {
        let evidence = evidence_of("default", tests);
        let bands = Bands::new(&evidence, query.detail, &Default::default());
        Listing::new(&bands, &evidence, query).bands.iter().map(|band| band.number).collect()
    }

    #[test]
    fn tests_with_errors_come_first() {
        let tests = [".", "..", ".x.", "x."];
        assert_eq!(numbers(&tests, Query::default()), [2, 3, 1]);
        assert_eq!(numbers(&tests, Query { filter: Filter::Passing, ..Query::default() }), [1]);
        assert_eq!(numbers(&tests, Query { event: Some(Key(7)), ..Query::default() }), [0; 0]);
    }

    #[test]
    fn a_page_past_the_end_is_the_last() {
        assert_eq!(numbers(&["."; TESTS_A_PAGE + 2], Query { page: 9, ..Query::default() }), [TESTS_A_PAGE + 1]);
    }
}
