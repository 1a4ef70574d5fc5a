//! Runs a check: workers make the queue's tours, and each tour goes to the evidence and the journal.

mod budget;
mod costs;
mod journal;
mod launches;
mod lockstep;
mod progress;
mod start;
mod worker;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::Result;
use patchwalk_core::bundle::RunInfo;
use patchwalk_core::evidence::{Evidence, Tours};
use patchwalk_core::plan::{Briefing, Guidance, Plan};
use patchwalk_core::queue::{Assignment, Queue};
use patchwalk_core::state::Side;
use patchwalk_core::trace::Trace;
use tracing::debug;

pub(crate) use self::budget::Budget;
pub(crate) use self::journal::Journal;
use self::launches::Drivers;
pub(crate) use self::launches::Launches;
use self::lockstep::{Sandboxed, photograph};
use self::progress::Progress;
use self::worker::{Crew, News};
use crate::cancel::{cancel_all, cancelled};
use crate::output::Watch;
use crate::stopwatch::Stage;

/// After this many tours in a row in which BEFORE did not start, more would only use up the budget.
const FAILED_STARTS: usize = 5;

/// After an error, the tours that are under way are finished and kept.
pub(crate) fn gather(
    queue: &mut Queue,
    guidance: &Guidance,
    launches: &Launches<'_>,
    budget: &Budget,
    about: &RunInfo,
    journal: &mut Journal<'_>,
) -> Result<()> {
    journal.keep(queue.evidence())?;
    let ((assign, assignments), (tell, news)) = (channel(), channel());
    let crew = Crew { launches, guidance, budget, assignments: assignments.into(), is_halted: false.into() };
    thread::scope(|scope| {
        for _ in 0..queue.evidence().settings.jobs {
            let (crew, tell) = (&crew, tell.clone());
            scope.spawn(move || crew.work(&tell));
        }
        dispatch(queue, &crew, Progress::new(budget, about), journal, assign, &news)
    })
}

/// The workers end when `assign` is dropped.
fn dispatch(
    queue: &mut Queue,
    crew: &Crew<'_, '_>,
    mut progress: Progress<'_>,
    journal: &mut Journal<'_>,
    assign: Sender<Assignment>,
    news: &Receiver<News>,
) -> Result<()> {
    let (resumed, mut outcome) = (queue.evidence().tours.len(), Ok(()));
    loop {
        if let Some(phase) =
            crew.budget.phase().filter(|_| outcome.is_ok() && is_starting(&queue.evidence().tours, resumed))
        {
            let goes_on = |briefing: &Briefing| {
                if crew.budget.breaks_off_at(briefing) {
                    cancel_all();
                }
                !crew.budget.ends_at(briefing)
            };
            for assignment in Stage::Planning.time(|| queue.plan(crew.guidance, phase, goes_on)) {
                let Briefing { findings, has_suspects, .. } = *assignment.briefing;
                debug!(number = %assignment.ticket, ?phase, findings, has_suspects, "a tour is planned");
                progress.begin(&assignment);
                let _ = assign.send(assignment);
            }
        }
        if queue.is_empty() {
            return outcome;
        }
        while !Stage::Storing.time(|| queue.take_in()) {
            match news.recv()? {
                News::Step(ticket, words) => {
                    queue.note_step(ticket);
                    progress.step(&words);
                }
                News::End(ticket, Ok(record)) => {
                    debug!(number = %ticket, steps = record.as_ref().map(|it| it.trace.steps.len() - 1), "a tour has ended");
                    queue.note_end(ticket, record.map(|record| *record));
                }
                News::End(ticket, Err(error)) => {
                    queue.note_end(ticket, None);
                    outcome = outcome.and(Err(error));
                }
            }
        }
        outcome = outcome.and(Stage::Storing.time(|| Ok(journal.keep(queue.evidence())?)));
    }
}

/// `resumed` is how many tours an earlier run has made.
fn is_starting(tours: &Tours, resumed: usize) -> bool {
    let traces = tours[resumed..].iter().rev().map(|tour| &tour.trace);
    traces.take_while(|trace| !trace.steps[0].states[trace.request.lead()].is_running()).count() < FAILED_STARTS
}

/// One tour by itself.
pub(crate) fn replay(
    plan: &Plan,
    evidence: &Evidence,
    launches: &Launches<'_>,
    mut watch: Option<&mut Watch>,
) -> Result<Option<Trace>> {
    let mut show = |words: Option<&str>, drivers: &mut Drivers<'_>| {
        watch.as_mut().map_or(Ok(()), |watch| watch.show(words, photograph(drivers)))?;
        Ok(!cancelled())
    };
    let mut applications = Sandboxed::new(launches, plan, plan.request.runs(Side::Before), &mut show);
    let (briefing, guidance) = (Briefing::default(), Guidance::default());
    let (record, outcome) = patchwalk_core::lockstep::tour(plan, &briefing, evidence, &guidance, &mut applications);
    if !cancelled() {
        outcome?;
    }
    Ok(record.map(|record| record.trace))
}
