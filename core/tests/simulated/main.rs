//! The whole pipeline on applications that exist only in memory, so that hundreds of runs take seconds.

mod application;
mod cases;
mod properties;
mod redesigns;
mod review;

use std::iter::repeat_with;

use application::{Application, Running};
use patchwalk_core::Summary;
use patchwalk_core::bundle::About;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Phase, next_round};
use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::{Pair, Snapshot};
use patchwalk_core::summary::judge;
use patchwalk_core::walk::Walker;

const MOST_TOURS: usize = 3000;

fn event_coverage() -> Settings {
    Settings { coverage: Some(Criterion::Event), ..Settings::default() }
}

fn gather(applications: Pair<&Application>, settings: &Settings) -> Evidence {
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    let mut chance = fastrand::Rng::with_seed(settings.seed);
    loop {
        let round = next_round(&evidence, Phase::Open);
        if round.plans.is_empty() {
            return evidence;
        }
        let traces = round.plans.iter().filter_map(|plan| {
            let mut running = applications.map(|application| Running::start(application, chance.u64(..)));
            let mut walker = Walker::new(plan, &round, &evidence);
            let mut made = None;
            loop {
                let states =
                    Pair::from_fn(
                        |side| if plan.errand.runs(side) { running[side].snapshot() } else { Snapshot::default() },
                    );
                let sight = walker.look(states);
                walker.record(made, sight);
                let Some(next) = walker.next_move() else { return walker.finish(false) };
                Pair::from_fn(|side| {
                    next.orders[side].as_ref().map(|order| running[side].perform(&order.path, order.action))
                });
                made = Some(next);
            }
        });
        traces.collect::<Vec<_>>().into_iter().for_each(|trace| evidence.absorb(trace));
        assert!(evidence.tours.len() < MOST_TOURS, "the run does not end by itself");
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
