//! The tours that are planned and not yet taken in. Workers make them in any order, and none waits for another.
//!
//! A run must not depend on which worker is quicker. So the queue has a clock that counts steps: a tour ends at the
//! time when it was planned, plus its launch and its steps. Tours are taken in by that clock, and each is followed by
//! planning. A finished tour waits only until every other has got past its end.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::evidence::Evidence;
use crate::gallery::Screenshot;
use crate::plan::{Briefing, Guidance, LAUNCH_COST, Phase, Plan, next_tours};
use crate::trace::Trace;

/// Names one tour of a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(usize);

impl fmt::Display for Ticket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0 + 1)
    }
}

/// All that a worker needs for one tour.
pub struct Assignment {
    pub ticket: Ticket,
    pub plan: Arc<Plan>,
    pub phase: Phase,
    pub briefing: Arc<Briefing>,
    /// As it was when the tour was planned.
    pub evidence: Arc<Evidence>,
}

/// What came of a tour that got as far as a start.
pub struct Record {
    pub trace: Trace,
    pub screenshots: Vec<Screenshot>,
}

pub struct Queue {
    evidence: Arc<Evidence>,
    open: BTreeMap<Ticket, Tour>,
    issued: usize,
    clock: usize,
}

struct Tour {
    plan: Arc<Plan>,
    /// The time that it has got to.
    time: usize,
    is_over: bool,
    record: Option<Record>,
}

impl Queue {
    pub fn new(evidence: Evidence) -> Self {
        Self { evidence: evidence.into(), open: BTreeMap::new(), issued: 0, clock: 0 }
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub fn into_evidence(self) -> Evidence {
        Arc::unwrap_or_clone(self.evidence)
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Plans more tours, unless `goes_on` turns down how the run stands. It is due at the start and after `take_in`.
    pub fn plan(
        &mut self,
        guidance: &Guidance,
        phase: Phase,
        goes_on: impl FnOnce(&Briefing) -> bool,
    ) -> Vec<Assignment> {
        let open = Vec::from_iter(self.open.values().map(|tour| &*tour.plan));
        let (plans, briefing) = next_tours(&self.evidence, guidance, phase, &open);
        if !goes_on(&briefing) {
            return Vec::new();
        }
        let briefing = Arc::new(briefing);
        let assign = |plan: Plan| {
            let (ticket, plan) = (Ticket(self.issued), Arc::new(plan));
            self.issued += 1;
            let time = self.clock + LAUNCH_COST;
            self.open.insert(ticket, Tour { plan: Arc::clone(&plan), time, is_over: false, record: None });
            Assignment { ticket, plan, phase, briefing: Arc::clone(&briefing), evidence: Arc::clone(&self.evidence) }
        };
        plans.into_iter().map(assign).collect()
    }

    pub fn note_step(&mut self, ticket: Ticket) {
        self.open.entry(ticket).and_modify(|tour| tour.time += 1);
    }

    pub fn note_end(&mut self, ticket: Ticket, record: Option<Record>) {
        self.open.entry(ticket).and_modify(|tour| (tour.is_over, tour.record) = (true, record));
    }

    /// Adds the next tour to the evidence, and says whether its turn had come.
    pub fn take_in(&mut self) -> bool {
        let earliest = self.open.iter().min_by_key(|(ticket, tour)| (tour.time, **ticket));
        let Some(ticket) = earliest.filter(|(_, tour)| tour.is_over).map(|(ticket, _)| *ticket) else { return false };
        let Tour { time, record, .. } = self.open.remove(&ticket).expect("it was just found");
        self.clock = time;
        if let Some(Record { trace, screenshots }) = record {
            let evidence = Arc::make_mut(&mut self.evidence);
            evidence.absorb(trace);
            evidence.illustrate(screenshots);
        }
        true
    }
}
