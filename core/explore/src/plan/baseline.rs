//! A BEFORE that is played from a record. It can take only the steps that it once took, so AFTER follows those.

use std::sync::Arc;

use super::guide::{stumbles_at, tries_at};
use super::{Plan, slots};
use crate::evidence::Evidence;
use crate::remaining::{Goal, Link, RipTargets};
use crate::state::{EventKey, Side, Snapshot};
use crate::trace::{Purpose, Trace};

const TRIES_AT_A_ROUTE: usize = 10;
/// Once may be chance. After this many times, AFTER sits the event out.
const STUMBLES: usize = 2;
/// It takes three values to show that a text is arbitrary.
const LAUNCHES_IF_NOISY: usize = 3;
const QUIET_MILLIS_IN_A_REPEAT: u64 = 2000;
const LONGEST_QUIET_MILLIS: u64 = 120;

/// What BEFORE shows at the start and after each event of a tour.
#[derive(Clone, Debug)]
pub struct Playback {
    pub states: Arc<[Snapshot]>,
    /// The events that AFTER is not to perform.
    pub shunned: Vec<EventKey>,
}

struct Launch {
    events: Vec<EventKey>,
    states: Arc<[Snapshot]>,
}

/// One recorded tour, and then its repeats.
struct Route {
    purpose: Purpose,
    is_required: bool,
    launches: Vec<Launch>,
}

pub struct Baseline(Vec<Route>);

impl Baseline {
    /// `is_all_required` if the record was made for a criterion, rather than for as long as its budget lasted.
    pub fn new(traces: &[Trace], is_all_required: bool) -> Self {
        let launch = |trace: &Trace| {
            let moments = trace.steps[..1].iter().chain(trace.steps.iter().filter(|step| step.acts.before.is_some()));
            Launch {
                events: trace.events_of_before(),
                states: moments.map(|step| step.states.before.clone()).collect(),
            }
        };
        let routes = originals(traces.iter()).map(|(number, trace)| {
            let (purpose, repeats) =
                (trace.request.purpose, traces.iter().filter(|it| it.request.route == Some(number)));
            let launches = [trace].into_iter().chain(repeats).filter(|trace| has_started(trace)).map(launch).collect();
            Route {
                purpose,
                is_required: is_all_required || matches!(purpose, Purpose::Rip | Purpose::Survey),
                launches,
            }
        });
        Self(routes.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many of the tours that the verdict waits for were not followed to their end.
    pub fn unfollowed(&self, evidence: &Evidence) -> usize {
        (0..self.0.len()).filter(|route| self.0[*route].is_required && self.passes(*route, evidence) == 0).count()
    }

    fn passes(&self, route: usize, evidence: &Evidence) -> usize {
        let length = self.0[route].launches[0].events.len();
        let events = |trace: &Trace| trace.steps.iter().filter(|step| step.acts.before.is_some()).count();
        tries_at(route, &evidence.tours).filter(|trace| events(trace) == length).count()
    }

    /// Tours along the routes, required or not, that none has come through yet.
    pub(super) fn first_passes(&self, are_required: bool, evidence: &Evidence) -> Vec<Plan> {
        self.plans(evidence, |number, route| route.is_required == are_required && self.passes(number, evidence) == 0)
    }

    /// A route is taken once more if AFTER has since turned out to have one of its events elsewhere.
    pub(super) fn second_passes(&self, evidence: &Evidence) -> Vec<Plan> {
        let is_wanted = |key: &EventKey| {
            let event = evidence.graphs.before.event(*key);
            event
                .is_some_and(|event| event.matching.relocated.is_some() && RipTargets::all(None).wants(event, evidence))
        };
        self.plans(evidence, |number, route| {
            self.passes(number, evidence) == 1 && route.launches[0].events.iter().any(is_wanted)
        })
    }

    fn plans(&self, evidence: &Evidence, is_due: impl Fn(usize, &Route) -> bool) -> Vec<Plan> {
        let open = self
            .0
            .iter()
            .enumerate()
            .filter(|(number, _)| tries_at(*number, &evidence.tours).count() < TRIES_AT_A_ROUTE);
        let plan = |(number, route): (usize, &Route)| {
            let mut plan = Plan::new(route.purpose, None);
            plan.request.route = Some(number);
            route.play(0, &route.launches[0].events, plan, evidence)
        };
        open.filter(|(number, route)| is_due(*number, route)).take(slots(&evidence.settings)).map(plan).collect()
    }

    /// The launches that began with these events, each as its route and its number in that.
    fn takes<'a>(&'a self, script: &'a [EventKey]) -> impl Iterator<Item = (&'a Route, usize)> {
        let all = self.0.iter().flat_map(|route| (0..route.launches.len()).map(move |launch| (route, launch)));
        all.filter(|(route, launch)| route.launches[*launch].events.starts_with(script))
    }

    pub(super) fn has(&self, script: &[EventKey]) -> bool {
        self.takes(script).next().is_some()
    }

    /// Each replay gets another launch, so that BEFORE's noise shows as it would if BEFORE ran.
    pub(super) fn replay(&self, plan: Plan, evidence: &Evidence) -> Option<Plan> {
        let script = plan.request.script.clone();
        let takes = Vec::from_iter(self.takes(&script));
        let turn = 1 + evidence.replays.spent_on(plan.request.suspects[0], plan.request.purpose);
        let (route, launch) = takes[turn.checked_rem(takes.len())?];
        (plan.request.purpose != Purpose::Watch).then(|| route.play(launch, &script, plan, evidence))
    }
}

impl Route {
    fn play(&self, launch: usize, script: &[EventKey], mut plan: Plan, evidence: &Evidence) -> Plan {
        let shared = |other: &Launch| other.events.iter().zip(script).take_while(|(own, their)| own == their).count();
        let others = self.launches.iter().enumerate().filter(|(number, _)| *number != launch);
        plan.request.witnessed = Some(others.map(|(_, other)| shared(other)).max().unwrap_or_default());
        // A confirmation is about its last event.
        let is_the_point = |event: &EventKey| plan.request.purpose.is_confirmation() && script.last() == Some(event);
        let shunned =
            script.iter().filter(|event| stumbles_at(**event, &evidence.tours) >= STUMBLES && !is_the_point(event));
        let playback = Playback { states: self.launches[launch].states.clone(), shunned: shunned.copied().collect() };
        Plan { opening: vec![Goal::new(script.to_vec(), Link::Recorded)], playback: Some(playback), ..plan }
    }
}

fn has_started(trace: &Trace) -> bool {
    trace.steps[0].states.before.is_running()
}

fn originals<'a>(traces: impl Iterator<Item = &'a Trace>) -> impl Iterator<Item = (usize, &'a Trace)> {
    traces.enumerate().filter(|(_, trace)| !trace.request.purpose.is_confirmation() && has_started(trace))
}

/// While a baseline is recorded: the tours that repeat another at a slower pace, which shows what is noise.
pub(super) fn repeats(evidence: &Evidence) -> Vec<Plan> {
    let is_due = |(number, trace): &(usize, &Trace)| {
        let repeats = Vec::from_iter(tries_at(*number, &evidence.tours));
        let varies = |repeat: &&Trace| {
            let mut steps = trace.steps.iter().zip(&repeat.steps);
            steps.any(|(one, other)| !one.states.before.is_like(&other.states.before))
        };
        repeats.is_empty() || (1 + repeats.len() < LAUNCHES_IF_NOISY && repeats.iter().any(varies))
    };
    let plan = |(number, trace): (usize, &Trace)| {
        let (mut plan, events) = (Plan::new(Purpose::Replay, Some(Side::Before)), trace.events_of_before());
        plan.quiet_millis = LONGEST_QUIET_MILLIS.min(QUIET_MILLIS_IN_A_REPEAT / events.len().max(1) as u64);
        (plan.request.route, plan.request.script) = (Some(number), events.clone());
        Plan { opening: vec![Goal::new(events, Link::Free)], ..plan }
    };
    let traces = evidence.tours.traces();
    originals(traces).filter(is_due).take(slots(&evidence.settings)).map(plan).collect()
}
