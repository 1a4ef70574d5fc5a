//! The life of each error in the tests: the event that revealed it, and the one that hid it.

use std::cmp::Reverse;

use super::Report;
use super::listing::{Filter, Order, Paged, Query};
use crate::Finding;
use crate::summary::bands::{Detail, Life};
use crate::verdict::List;

const ERRORS_A_PAGE: usize = 50;

impl Life {
    pub fn finding<'a>(&self, report: &'a Report) -> Option<&'a Finding> {
        report.finding_with(self.key)
    }

    /// Whether it is part of a finding, and not only of a difference that is set apart.
    pub fn is_confirmed(&self, report: &Report) -> bool {
        report.list_with(self.key) == Some(List::Findings)
    }
}

pub struct Errors<'a> {
    pub lives: Paged<&'a Life>,
    /// How many of all that were found are not confirmed.
    pub unconfirmed: usize,
}

/// Here an error is transient if it ended before its launch did.
pub fn list<'a>(report: &'a Report, query: Query, finding: Option<&Finding>) -> Errors<'a> {
    let is_wanted = |life: &&Life| {
        finding.is_none_or(|finding| finding.basis.keys.contains(&life.key))
            && query.filter != if life.has_ended { Filter::Persistent } else { Filter::Transient }
    };
    let detail = if finding.is_some() { Detail::Full } else { query.detail };
    let mut lives: Vec<_> = report.bands(detail).lives.iter().filter(is_wanted).collect();
    lives.sort_by_key(|life| (life.tour, life.steps.start));
    match query.order {
        Order::Onset | Order::Errors => lives.sort_by_key(|life| Reverse((life.is_confirmed(report), life.severity))),
        Order::Length => lives.sort_by_key(|life| Reverse(life.steps.len())),
        Order::Run => {}
    }
    let unconfirmed = lives.iter().filter(|life| !life.is_confirmed(report)).count();
    Errors { lives: Paged::new(lives, query.page, ERRORS_A_PAGE), unconfirmed }
}
