//! A run is a series of rounds: plan, walk in lockstep, absorb.

mod budget;
mod lockstep;
mod progress;
mod start;

use anyhow::Result;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::next_round;
use patchwalk_core::settings::Settings;

pub(crate) use budget::Budget;
pub(crate) use lockstep::Lockstep;
use progress::Progress;

/// After this many tours in a row in which BEFORE did not start, more would only use up the budget.
const FAILED_STARTS: usize = 5;

pub(crate) fn gather(settings: Settings, lockstep: &Lockstep<'_>, budget: &Budget) -> Result<Evidence> {
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    let progress = Progress::new(budget);
    while let Some(phase) = budget.phase().filter(|_| is_starting(&evidence)) {
        let round = next_round(&evidence, phase);
        if round.plans.is_empty() {
            break;
        }
        progress.begin(&round, &evidence);
        let tours = lockstep.run(&round, &evidence, &|purpose| budget.allows(purpose, phase), &progress)?;
        for (trace, screenshots) in tours {
            evidence.absorb(trace);
            evidence.illustrate(screenshots);
        }
    }
    Ok(evidence)
}

fn is_starting(evidence: &Evidence) -> bool {
    let traces = evidence.tours.iter().rev().map(|tour| &tour.trace);
    traces.take_while(|trace| !trace.steps[0].states[trace.errand.lead()].is_running()).count() < FAILED_STARTS
}
