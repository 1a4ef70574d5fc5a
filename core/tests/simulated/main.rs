//! The whole pipeline on applications that exist only in memory, so that hundreds of runs take seconds.

mod application;
mod baselines;
mod cases;
mod parts;
mod properties;
mod redesigns;
mod review;
mod thrift;

use std::collections::BTreeSet;
use std::iter::repeat_with;

use application::{Application, Running};
use patchwalk_core::Summary;
use patchwalk_core::bundle::About;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Phase, Plan, next_round};
use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::{Pair, Side, Snapshot};
use patchwalk_core::summary::judge;
use patchwalk_core::trace::Trace;
use patchwalk_core::walk::{Move, Walker};

const MOST_TOURS: usize = 3000;

fn event_coverage() -> Settings {
    Settings { coverage: Some(Criterion::Event), ..Settings::default() }
}

fn gather(applications: Pair<&Application>, settings: &Settings) -> Evidence {
    go_on(Evidence::new(settings.clone(), settings.oracle), applications, |_, _| {})
}

/// `keep` is told of each round's end, with how many tours there were before it.
fn go_on(mut evidence: Evidence, applications: Pair<&Application>, mut keep: impl FnMut(&Evidence, usize)) -> Evidence {
    let mut chance = fastrand::Rng::with_seed(evidence.settings.seed);
    loop {
        let (round, tours) = (next_round(&evidence, Phase::Open), evidence.tours.len());
        if round.plans.is_empty() {
            return evidence;
        }
        let traces = round.plans.iter().filter_map(|plan| {
            let running = applications.map(|application| Running::start(application, chance.u64(..)));
            tour(plan, Walker::new(plan, &round, &evidence), running)
        });
        traces.collect::<Vec<_>>().into_iter().for_each(|trace| evidence.absorb(trace));
        keep(&evidence, tours);
        assert!(evidence.tours.len() < MOST_TOURS, "the run does not end by itself");
    }
}

fn tour(plan: &Plan, mut walker: Walker<'_>, mut running: Pair<Running<'_>>) -> Option<Trace> {
    let (mut made, mut played) = (None::<Move>, 0);
    let recorded = |side: Side| plan.playback.as_ref().filter(|_| side == Side::Before);
    loop {
        let states = Pair::from_fn(|side| match recorded(side) {
            _ if !plan.errand.runs(side) => Snapshot::default(),
            Some(_) if made.as_ref().is_some_and(|made| made.orders.before.is_none()) => walker.resting(side),
            Some(playback) => playback.states[played].clone(),
            None => running[side].snapshot(),
        });
        let sight = walker.look(states);
        walker.record(made, sight);
        let Some(next) = walker.next_move() else { return walker.finish(false) };
        for side in Side::BOTH {
            match (&next.orders[side], recorded(side)) {
                (Some(_), Some(_)) => played += 1,
                (Some(order), None) => running[side].perform(&order.path, order.action),
                (None, _) => {}
            }
        }
        made = Some(next);
    }
}

fn about(settings: &Settings) -> About {
    About { settings: settings.clone(), ..About::default() }
}

fn check(before: &Application, after: &Application, settings: &Settings) -> Summary {
    judge(&gather(Pair::new(before, after), settings), &about(settings))
}

/// The same check with the seeds from 0 up, which decide the applications' races too.
fn checks<'a>(before: &'a Application, after: &'a Application) -> impl Iterator<Item = Summary> + 'a {
    let mut seeds = 0..;
    repeat_with(move || check(before, after, &Settings { seed: seeds.next().unwrap(), ..event_coverage() }))
}

fn titles(summary: &Summary) -> Vec<String> {
    summary.findings.iter().map(|finding| format!("{}: {}", finding.severity, finding.title)).collect()
}

fn ids(summary: &Summary) -> BTreeSet<String> {
    summary.findings.iter().map(|finding| finding.id.clone()).collect()
}
