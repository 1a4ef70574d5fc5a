//! Coverage beside that of a monkey, which draws each step evenly from all that can be done.

use std::collections::BTreeSet;

use crate::applications::installed;
use crate::lab::{Lab, Run, in_parallel};
use crate::mutants::APPLICATIONS;
use crate::quiet::{SEEDS, STEPS, against_itself};
use crate::table::{head, row};
use patchwalk_core::state::EventKey;

pub fn study(lab: &Lab) {
    let seeds = Vec::from_iter(0..lab.each.unwrap_or(SEEDS));
    head(&["Application", "Steps", "Events", "The monkey's", "Edges", "The monkey's"]);
    for application in APPLICATIONS.into_iter().chain([installed("gpsprune")]) {
        let runs = in_parallel(&seeds, |seed| {
            [&[][..], &["--monkey"]].map(|guide| tours(&against_itself(lab, application, *seed, guide)))
        });
        let steps = runs.iter().flatten().map(|tours| tours.iter().map(Vec::len).sum()).fold(STEPS, usize::min);
        let range = |guide: usize, length: usize| {
            let counts = BTreeSet::from_iter(runs.iter().map(|both| distinct(&both[guide], steps, length)));
            let ends = BTreeSet::from_iter([counts.first().unwrap(), counts.last().unwrap()]);
            Vec::from_iter(ends.iter().map(|count| count.to_string())).join(" to ")
        };
        row(&[&application.name, &steps, &range(0, 1), &range(1, 1), &range(0, 2), &range(1, 2)]);
    }
}

/// What BEFORE did, confirmations aside.
fn tours(run: &Run) -> Vec<Vec<EventKey>> {
    let bundle = run.bundle();
    let exploring = bundle.traces().iter().filter(|trace| !trace.request.purpose.is_confirmation());
    exploring.map(|trace| trace.events_of_before()).collect()
}

/// How many different sequences of this length the first so many steps hold.
fn distinct(tours: &[Vec<EventKey>], mut steps: usize, length: usize) -> usize {
    let sequences = tours.iter().flat_map(|tour| {
        let taken = tour.len().min(steps);
        steps -= taken;
        tour[..taken].windows(length)
    });
    BTreeSet::from_iter(sequences).len()
}
