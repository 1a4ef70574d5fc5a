//! Takes tours from the queue, and makes them one after another.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;

use anyhow::{Result, anyhow};
use patchwalk_core::lockstep;
use patchwalk_core::plan::Guidance;
use patchwalk_core::queue::{Assignment, Record, Ticket};
use patchwalk_core::state::words::brief;
use patchwalk_core::verdict::{Suspect, suspects};
use tracing::{Level, debug, debug_span, enabled};

use super::Budget;
use super::launches::{Drivers, Launches, SpareTimer};
use super::lockstep::Sandboxed;
use crate::cancel::cancelled;

pub(super) enum News {
    Step(Ticket, String),
    End(Ticket, Result<Option<Box<Record>>>),
}

/// What all the workers of a run share.
pub(super) struct Crew<'a, 'l> {
    pub launches: &'a Launches<'l>,
    pub guidance: &'a Guidance,
    pub budget: &'a Budget,
    pub assignments: Mutex<Receiver<Assignment>>,
    /// After an error, no more tours begin.
    pub is_halted: AtomicBool,
}

impl Crew<'_, '_> {
    /// Works until there can be no more assignments.
    pub fn work(&self, news: &Sender<News>) {
        while let Some(assignment) = self.next() {
            let ticket = assignment.ticket;
            // The queue would wait for this tour forever. The panic itself has been printed.
            let outcome = catch_unwind(AssertUnwindSafe(|| self.make(assignment, news)));
            let outcome = outcome.unwrap_or_else(|_| Err(anyhow!("a tour failed by a fault in Patchwalk")));
            self.is_halted.fetch_or(outcome.is_err(), Relaxed);
            let _ = news.send(News::End(ticket, outcome.map(|record| record.map(Box::new))));
        }
    }

    fn next(&self) -> Option<Assignment> {
        self.assignments.lock().unwrap().recv().ok()
    }

    fn make(&self, assignment: Assignment, news: &Sender<News>) -> Result<Option<Record>> {
        let Assignment { ticket, plan, phase, briefing, evidence } = assignment;
        let purpose = plan.request.purpose;
        if self.is_halted.load(Relaxed) || !self.budget.has_time_for(purpose, phase) {
            return Ok(None);
        }
        let _span = debug_span!("tour", number = %ticket).entered();
        debug!(?purpose, alone = ?plan.request.alone, goals = plan.opening.len() + plan.goals.len(), "begins");
        if let Some(key) = plan.request.suspects.first().filter(|_| enabled!(Level::DEBUG)) {
            for mismatch in suspects(&evidence).iter().filter(|it| it.key == *key).map(Suspect::mismatch) {
                let values = mismatch.values.as_ref().map(|value| brief(value));
                debug!(kind = ?mismatch.kind, severity = ?mismatch.severity, ?values, "its suspect");
            }
        }
        let (record, outcome) = thread::scope(|scope| {
            let mut spare_timer = SpareTimer::new(&plan, &briefing);
            let mut onlooker = |words: Option<&str>, _: &mut Drivers<'_>| {
                if let Some(words) = words {
                    debug!("{words}");
                    let _ = news.send(News::Step(ticket, words.to_owned()));
                }
                if spare_timer.sees_the_end() {
                    scope.spawn(|| self.launches.make_a_spare(&plan));
                }
                Ok(self.budget.grants_a_step(purpose, phase))
            };
            let mut applications = Sandboxed::new(self.launches, &plan, evidence.tours.is_empty(), &mut onlooker);
            lockstep::tour(&plan, &briefing, &evidence, self.guidance, &mut applications)
        });
        if cancelled() { Ok(record) } else { outcome.map(|()| record) }
    }
}
