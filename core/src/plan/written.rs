//! The tours of the user's own tests.

use super::explore::rip_plan;
use super::{Plan, RipTargets};
use crate::evidence::Evidence;
use crate::phrase::Phrase;
use crate::state::words::quote;
use crate::trace::{Errand, Purpose};

/// Its steps, each with where it stands, such as "line 3 of tests.txt".
pub type WrittenTest = Vec<(String, Phrase)>;

/// The tests that have not come to their end in so many tries. Each goes on to explore from where it ends.
pub(super) fn plans(evidence: &Evidence, most_tries: usize) -> Vec<Plan> {
    let is_due = |number: &usize| {
        tries(*number, evidence).count() < most_tries && tries(*number, evidence).all(|one| one.complaint.is_some())
    };
    let plan = |number: usize| {
        let mut plan = rip_plan(evidence, RipTargets::all(None));
        (plan.errand.purpose, plan.errand.written) = (Purpose::Written, Some(number));
        plan
    };
    (0..evidence.written.len()).filter(is_due).take(evidence.settings.jobs).map(plan).collect()
}

/// Why each test that has not come to its end has not.
pub(super) fn unfinished(evidence: &Evidence) -> impl Iterator<Item = String> {
    evidence.settings.written.iter().enumerate().filter_map(|(number, name)| {
        let why = match tries(number, evidence).last() {
            Some(errand) => errand.complaint.as_deref()?,
            None => "it had no turn",
        };
        Some(format!("the test {} did not run to its end: {why}", quote(name)))
    })
}

fn tries(number: usize, evidence: &Evidence) -> impl Iterator<Item = &Errand> {
    let errands = evidence.tours.iter().map(|tour| &tour.trace.errand);
    errands.filter(move |errand| errand.written == Some(number) && !errand.interrupted)
}
