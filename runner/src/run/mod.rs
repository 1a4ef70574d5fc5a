//! A run is a series of rounds: plan, walk in lockstep, absorb.

mod budget;
mod journal;
mod launches;
mod lockstep;
mod progress;
mod start;

use anyhow::Result;
use patchwalk_core::evidence::{Evidence, Tour};
use patchwalk_core::plan::next_round;

pub(crate) use budget::Budget;
pub(crate) use journal::{JOURNAL, Journal};
pub(crate) use lockstep::Lockstep;
use progress::Progress;

use crate::stopwatch::Stage;

/// After this many tours in a row in which BEFORE did not start, more would only use up the budget.
const FAILED_STARTS: usize = 5;

pub(crate) fn gather(
    evidence: &mut Evidence,
    lockstep: &Lockstep<'_>,
    budget: &Budget,
    journal: &mut Journal<'_>,
) -> Result<()> {
    let (progress, resumed) = (Progress::new(budget), evidence.tours.len());
    journal.keep(evidence)?;
    while let Some(phase) = budget.phase().filter(|_| is_starting(&evidence.tours[resumed..])) {
        let round = Stage::Planning.time(|| next_round(evidence, phase));
        if budget.ends_before(&round) {
            break;
        }
        progress.begin(&round, evidence);
        let tours = lockstep.run(&round, evidence, &|purpose| budget.grants_a_step(purpose, phase), &progress);
        let mut errors = Vec::new();
        Stage::Storing.time(|| {
            for (trace, screenshots) in tours.into_iter().filter_map(|tour| tour.map_err(|it| errors.push(it)).ok()) {
                evidence.absorb(trace);
                evidence.illustrate(screenshots);
            }
            journal.keep(evidence)
        })?;
        errors.into_iter().next().map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn is_starting(tours: &[Tour]) -> bool {
    let traces = tours.iter().rev().map(|tour| &tour.trace);
    traces.take_while(|trace| !trace.steps[0].states[trace.errand.lead()].is_running()).count() < FAILED_STARTS
}
