//! Test generation: which tours to make next. The same seed and evidence give the same tours.

mod baseline;
mod close_look;
mod confirm;
mod guide;
mod planner;
mod rip;
mod shard;
mod strategy;
mod suites;
mod variants;

use crate::evidence::Evidence;
use crate::remaining::{Goal, RipTargets, Share};
use crate::settings::{Settings, Tier};
use crate::state::{EventKey, GoalKey, Side};
use crate::trace::{Purpose, TourRequest};
pub use baseline::{Baseline, Playback};
pub use confirm::replay_of;
pub use guide::{Guidance, Guide, WrittenTest};
pub use planner::{Briefing, Phase, next_tours};
pub use shard::Routes;

/// Old state can mask a fault, so a tour starts afresh after this many steps.
const TOUR_LENGTH: usize = 200;
/// A launch takes about as long as this many steps. Effort is counted in steps, which unlike time are repeatable.
pub(crate) const LAUNCH_COST: usize = 40;

/// How many tours may be planned and not yet taken in. Those beyond the jobs wait, so that no job has to.
pub(crate) fn slots(settings: &Settings) -> usize {
    (2 * settings.jobs).saturating_sub(1)
}

/// The orders for one tour.
#[derive(Clone, Debug)]
pub struct Plan {
    pub request: TourRequest,
    /// Pursued first, in this order.
    pub opening: Vec<Goal>,
    /// Pursued in whatever order wastes the fewest steps.
    pub goals: Vec<Goal>,
    /// Which uncovered events it goes looking for.
    pub rip: Option<RipTargets>,
    /// Its part of the goals or the events of its kind.
    pub share: Share,
    /// Whether each goal is a test of its own, or the tour is one long test.
    pub marks_tests: bool,
    pub length: usize,
    /// How long the applications must stay idle after each step, beyond the driver's signals.
    pub quiet_millis: u64,
    /// Which random numbers the applications draw, where those can be pinned.
    pub dice: u16,
    pub seed: u64,
    /// Takes the place of a running BEFORE.
    pub playback: Option<Playback>,
}

impl Plan {
    pub fn new(purpose: Purpose, alone: Option<Side>) -> Self {
        Self {
            request: TourRequest::new(purpose, alone),
            opening: Vec::new(),
            goals: Vec::new(),
            rip: None,
            share: Share::WHOLE,
            marks_tests: !purpose.is_confirmation(),
            length: TOUR_LENGTH,
            quiet_millis: 0,
            dice: 0,
            seed: 0,
            playback: None,
        }
    }

    fn for_purpose(mut self, purpose: Purpose) -> Self {
        self.request.purpose = purpose;
        self
    }

    fn finds_events(&self) -> bool {
        matches!(self.request.purpose, Purpose::Rip | Purpose::Survey | Purpose::Written)
    }

    /// Whether the sandboxes of this side have to be started.
    pub fn launches(&self, side: Side) -> bool {
        self.request.runs(side) && !(side == Side::Before && self.playback.is_some())
    }

    /// Whether the two would do some of the same work, so that one must wait for what the other finds.
    fn overlaps(&self, other: &Self) -> bool {
        self.job() == other.job() && self.share.overlaps(other.share)
    }

    fn job(&self) -> Job<'_> {
        let TourRequest { purpose, route, written, ref script, .. } = self.request;
        let side = self.rip.and_then(|targets| targets.alone);
        match (route, written, self.opening.first()) {
            (Some(route), ..) => Job::Route(route),
            (_, Some(test), _) => Job::UserTest(test),
            _ if purpose.is_confirmation() => Job::Script(script),
            (.., Some(goal)) if !matches!(purpose, Purpose::Survey | Purpose::OldSettings) => Job::Goal(goal.id),
            _ => Job::AllOf(purpose, side, self.rip.and_then(|targets| targets.tier)),
        }
    }

    /// In steps, if it goes as planned.
    fn expected_effort(&self) -> usize {
        let script = self.opening.iter().map(|goal| goal.events.len()).sum();
        LAUNCH_COST + if self.goals.is_empty() && self.rip.is_none() { script } else { self.length }
    }
}

#[derive(PartialEq)]
enum Job<'a> {
    Route(usize),
    UserTest(usize),
    Script(&'a [EventKey]),
    Goal(GoalKey),
    AllOf(Purpose, Option<Side>, Option<Tier>),
}

/// What a planner goes by.
#[derive(Clone, Copy)]
struct Situation<'a> {
    evidence: &'a Evidence,
    guidance: &'a Guidance,
    phase: Phase,
    /// The tours that are planned, and not yet part of the evidence.
    open: &'a [&'a Plan],
}

impl Situation<'_> {
    /// What the tours of some kind have cost, and will.
    fn effort(self, counts: impl Fn(&TourRequest) -> bool) -> usize {
        let made = self
            .evidence
            .tours
            .traces()
            .filter(|trace| counts(&trace.request))
            .map(|trace| LAUNCH_COST + trace.steps.len());
        made.chain(self.open.iter().filter(|plan| counts(&plan.request)).map(|plan| plan.expected_effort())).sum()
    }

    /// Whether a tour is under way that may still find events.
    fn is_ripping(self) -> bool {
        self.open.iter().any(|plan| plan.finds_events())
    }
}
